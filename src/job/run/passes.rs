//! The passes of a run: to finish it, to redo phases, to spend a budget, and with the other timing.

use std::time::Duration;

use super::Runner;
use super::budget::{Budget, Shares};
use super::checkpoint::Checkpoint;
use super::pass::RunPass;
use super::phase::{PhaseToPlay, has_hammer};
use super::record::{Record, inputs};
use crate::console::Timing;
use crate::game::Attempt;
use crate::host::Timer;
use crate::host::files::shown;
use crate::host::text::counted;
use crate::job::event::share;
use crate::job::{Activity, Event, Result};
use crate::movie::Buttons;
use crate::play::Failure;

/// How the passes through the phases ended.
pub struct Ending {
    /// The phases that did not have to be played.
    pub resumed: usize,
    /// The phases as they were before any was searched again: in the user's movie, or in the checkpoint.
    pub before: Vec<Attempt>,
    /// In the phase after the checkpoint's last.
    pub failure: Option<Box<Failure>>,
    /// The phases with the other timing, as far as they were cleared.
    pub other: Vec<Record>,
    pub emulated_frames: u64,
    pub seconds: f64,
}

impl Runner<'_> {
    /// `settle` is told the buttons that the reference core is to play, as far as no later pass will change them.
    pub(super) fn play(&self, checkpoint: &mut Checkpoint, settle: &dyn Fn(Vec<Buttons>)) -> Result<Ending> {
        let (timer, settings) = (Timer::start(), self.settings);
        let (resumed, mut before) = self.restore(checkpoint);
        let was_finished = checkpoint.best().len() == self.phases.len();
        let goes_back = self.goes_back();
        let busy = self.job.begin(Activity::Running);
        let (mut on_hardware, mut failure) = (vec![self.maker.game(self.maker.checked_timing())], None);
        if !(was_finished && goes_back) {
            let mut progress = |records: &[Record]| {
                if self.budget.is_none() {
                    busy.reach(0, share(records.len().saturating_sub(resumed), self.phases.len() - resumed));
                }
                on_hardware.truncate(if goes_back { 1 } else { on_hardware.len().min(records.len()).max(1) });
                self.play_on(&mut on_hardware, if goes_back { &[] } else { records });
                settle(inputs(&records[..on_hardware.len() - 1]));
            };
            let left = self.left(checkpoint);
            // A first run through all phases may take half of a budget. A phase takes about twice its effort.
            let open = u32::try_from(self.phases.len() - resumed).unwrap_or(1).max(1);
            let time = left.map_or(self.effort.time, |left| self.effort.time.min(left / 4 / open));
            checkpoint.lower_effort(if resumed < self.phases.len() { time.as_secs_f64() } else { f64::MAX });
            let stop = left.map_or(self.job.stop.clone(), |left| self.job.stop.within(left));
            let effort = |index| {
                self.may_search(index).then_some(time).filter(|_| settings.redo.is_empty() || self.own.is_none())
            };
            failure = self.pass(checkpoint, &mut RunPass { effort: &effort, stop, progress: &mut progress })?;
        }
        if goes_back && checkpoint.best().len() == self.phases.len() {
            if before.is_empty() {
                before = self.attempts(checkpoint);
            }
            match &self.budget {
                Some(budget) => self.spend(checkpoint, budget, &|share| busy.reach(0, share))?,
                None => self.redo(checkpoint, &|share| busy.reach(0, share))?,
            }
        }
        drop(busy);
        let other = self.play_other(checkpoint, settle)?;
        let (emulated_frames, seconds) = (self.cores.emulated_frames(), timer.elapsed().as_secs_f64());
        Ok(Ending { resumed, before, failure, other, emulated_frames, seconds })
    }

    /// Whether phases of the finished run are to be searched again.
    fn goes_back(&self) -> bool {
        self.budget.is_some() || !self.settings.redo.is_empty()
    }

    /// Drops what does not play as the checkpoint says, and takes in the user's movie. Returns how many phases are done, and
    /// how the user played his.
    fn restore(&self, checkpoint: &mut Checkpoint) -> (usize, Vec<Attempt>) {
        let listed = checkpoint.best().len();
        if listed == 0 || self.maker.fm2_timing() == Timing::Hardware {
            checkpoint.timing = self.maker.first_timing();
        }
        let [current, earlier] =
            [&checkpoint.current, &checkpoint.earlier].map(|it| self.games(checkpoint.timing, it).len() - 1);
        checkpoint.current.truncate(current);
        checkpoint.earlier.truncate(earlier);
        if !self.goes_back() {
            checkpoint.raise_effort(self.effort.time.as_secs_f64());
        }
        if let Some(path) = self.checkpoint_path().filter(|_| listed > 0) {
            self.tell_of_checkpoint(&shown(&path), listed, checkpoint);
        }
        let (resumed, own) = (checkpoint.current.len(), self.own.as_ref());
        if let Some(own) = own.filter(|own| own.movie.records.len() > resumed) {
            checkpoint.current.clone_from(&own.movie.records);
        }
        (resumed, own.map(|own| own.attempts.iter().copied().filter(|it| it.cleared).collect()).unwrap_or_default())
    }

    /// Each phase of the best pass.
    fn attempts(&self, checkpoint: &Checkpoint) -> Vec<Attempt> {
        let games = self.games(checkpoint.timing, checkpoint.best()).into_iter().skip(1);
        games
            .zip(checkpoint.best())
            .map(|(game, record)| game.after(&record.play.0[record.play.0.len() - 1..]).attempt)
            .collect()
    }

    /// Whether the phase of this index is one to redo, or is not the user's own.
    pub(super) fn may_search(&self, index: usize) -> bool {
        let is_own = self.own.as_ref().is_some_and(|own| index < own.movie.records.len());
        self.is_redone(index) || !is_own
    }

    fn is_redone(&self, index: usize) -> bool {
        self.phases.clone().nth(index).is_some_and(|phase| self.settings.redo.contains(&phase))
    }

    fn redo(&self, checkpoint: &mut Checkpoint, progress: &dyn Fn(f64)) -> Result<()> {
        checkpoint.reopen_at((0..self.phases.len()).find(|&index| self.is_redone(index)).unwrap_or(0));
        let effort = |index| self.is_redone(index).then_some(self.effort.time);
        let progress = &mut |records: &[Record]| progress(share(records.len(), self.phases.len()));
        self.pass(checkpoint, &mut RunPass { effort: &effort, stop: self.job.stop.clone(), progress }).map(drop)
    }

    /// The time of the budget that is left for searches with the first timing.
    fn left(&self, checkpoint: &Checkpoint) -> Option<Duration> {
        let phases = if checkpoint.other.is_empty() { 0 } else { u32::try_from(self.phases.len()).unwrap_or(0) };
        let for_other = self.effort.for_second_movie().time.saturating_mul(2 * phases);
        Some(self.budget.as_ref()?.left(checkpoint.best(), self.phases.len(), for_other))
    }

    fn spend(&self, checkpoint: &mut Checkpoint, budget: &Budget, progress: &dyn Fn(f64)) -> Result<()> {
        let is_open =
            |index| if self.settings.redo.is_empty() { self.may_search(index) } else { self.is_redone(index) };
        for number in 0.. {
            let left = self.left(checkpoint).unwrap_or_default();
            let shares = Shares::new(checkpoint.best(), is_open, number, self.effort.time, left);
            let Some(shares) = shares.filter(|_| !self.is_called_off(&self.effort)) else { break };
            checkpoint.reopen_at(shares.first());
            let (effort, stop) = (&|index| shares.effort(index), self.job.stop.within(left));
            self.pass(checkpoint, &mut RunPass { effort, stop, progress: &mut |_| progress(budget.share_spent()) })?;
        }
        // Nothing is left half done for a later command to take up.
        checkpoint.current = checkpoint.best().to_vec();
        checkpoint.earlier.clear();
        self.save(checkpoint)
    }

    /// The same phases with the other timing. A phase is searched only if no known buttons clear it.
    fn play_other(&self, checkpoint: &mut Checkpoint, settle: &dyn Fn(Vec<Buttons>)) -> Result<Vec<Record>> {
        let Some(timing) = self.maker.other_timing(checkpoint.timing) else { return Ok(Vec::new()) };
        let (first, saved) = (checkpoint.best().to_vec(), checkpoint.other.clone());
        let (models, effort) = (self.games(checkpoint.timing, &first), self.effort.for_second_movie());
        let (mut game, mut records, busy) = (self.maker.game(timing), Vec::new(), self.job.begin(Activity::Running));
        for (index, (own, number)) in first.iter().zip(self.phases.clone()).enumerate() {
            busy.reach(0, share(index, first.len()));
            let wants_hammer = models.get(index + 1).is_some_and(has_hammer);
            let replayed = |record: &Record| Some((record.clone(), record.last_frame(&game, number)?));
            let known = replayed(own)
                .filter(|(_, game)| has_hammer(game) == wants_hammer)
                .or_else(|| replayed(saved.get(index)?));
            let is_new = known.is_none();
            let played = known.map_or_else(
                || {
                    let heading = format!("phase {number} again, with {} timing", timing.owner());
                    self.play_phase(&PhaseToPlay {
                        number,
                        before: &game,
                        kept: &[],
                        known: Some(own),
                        wants_hammer: Some(wants_hammer),
                        effort: &effort,
                        heading,
                    })
                },
                Ok,
            );
            let Some((record, next)) = played.ok().filter(|_| !(is_new && self.is_called_off(&effort))) else { break };
            records.push(record);
            game = next;
            if is_new {
                if timing == Timing::Hardware {
                    settle(inputs(&records));
                }
                checkpoint.other.clone_from(&records);
                self.save(checkpoint)?;
            }
        }
        Ok(records)
    }

    fn tell_of_checkpoint(&self, name: &str, listed: usize, checkpoint: &Checkpoint) {
        let (sound, done) = (checkpoint.best().len(), checkpoint.current.len());
        if sound < listed {
            self.job.warn(format_args!("{name}: only {sound} of its {} play as it says", counted(listed, "phase")));
        }
        let note = match done {
            _ if sound == self.phases.len() && self.goes_back() => {
                format!("Improving the run in {name}.")
            }
            _ if done == self.phases.len() => {
                format!("The run in {name} is complete; --budget or a higher --effort improves it.")
            }
            0 => format!("Improving the run in {name}."),
            _ => format!("Going on from {name}, after {}.", counted(done, "phase")),
        };
        self.job.emit(Event::Note(&note));
    }
}
