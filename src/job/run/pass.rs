//! One pass through the phases, from where the checkpoint's current one has come.

use std::time::Duration;

use super::Runner;
use super::checkpoint::{Checkpoint, cost};
use super::phase::{PhaseToPlay, has_hammer};
use super::record::{Record, inputs};
use super::settings::HammerUse;
use crate::console::Timing;
use crate::game::{Game, stopwatch};
use crate::host::Stop;
use crate::host::text::counted;
use crate::job::{Event, Result};
use crate::movie::Buttons;
use crate::play::{Attempted, Effort, Entry, Failure};

/// A run that is stuck goes back to at most this many prize bombs.
const MOST_BACK_UPS: usize = 2;

pub struct RunPass<'a> {
    /// For the phase of this index: how long to search, or none to keep its buttons if they still clear it.
    pub effort: &'a dyn Fn(usize) -> Option<Duration>,
    pub stop: Stop,
    /// Told the phases so far, before each one.
    pub progress: &'a mut dyn FnMut(&[Record]),
}

impl Runner<'_> {
    /// The game at the start, and then in the last frame of each phase for as long as the records lead to one.
    pub(super) fn games(&self, timing: Timing, records: &[Record]) -> Vec<Game> {
        let mut games = vec![self.maker.game(timing)];
        self.play_on(&mut games, records);
        games
    }

    pub(super) fn play_on(&self, games: &mut Vec<Game>, records: &[Record]) {
        for (record, phase) in records.iter().zip(self.phases.clone()).skip(games.len() - 1) {
            let Some(next) = record.last_frame(&games[games.len() - 1], phase) else { break };
            games.push(next);
        }
    }

    /// Returns the failure that ended it, if one did.
    pub(super) fn pass(&self, checkpoint: &mut Checkpoint, pass: &mut RunPass) -> Result<Option<Box<Failure>>> {
        let [mut games, mut earlier] =
            [&checkpoint.current, &checkpoint.earlier].map(|it| self.games(checkpoint.timing, it));
        let mut backed_up_to = Vec::new();
        while let Some(number) = self.phases.clone().nth(checkpoint.current.len()) {
            let (done, time) = (checkpoint.current.len(), (pass.effort)(checkpoint.current.len()));
            (pass.progress)(&checkpoint.current);
            let seed = self.effort.seed.wrapping_add(checkpoint.improvements << 32);
            let effort =
                Effort { time: time.unwrap_or(self.effort.time), seed, stop: pass.stop.clone(), ..self.effort.clone() };
            let effort = Effort { tightens: !effort.time.is_zero(), ..effort };
            let wants_hammer =
                (backed_up_to.contains(&done) || earlier.get(done + 1).is_some_and(has_hammer)).then_some(true);
            let searches = time.is_some() || backed_up_to.contains(&done);
            let played = self.keep_or_play(checkpoint, &games[done], number, (searches, wants_hammer), &effort);
            let is_finished = checkpoint.earlier.len() == self.phases.len();
            let is_cut_short = self.is_called_off(&effort);
            match played {
                // A phase that was cut short is played again with its whole effort, but what it has gained is kept.
                Ok((record, game)) if is_cut_short && is_finished && !self.cores.has_just_parted() => {
                    self.splice(checkpoint, record, &game)?;
                    break;
                }
                _ if is_cut_short => break,
                Ok((record, game)) => {
                    let is_new = record.routing.is_some() && searches;
                    if is_new && is_finished && self.splice(checkpoint, record.clone(), &game)? {
                        earlier = self.games(checkpoint.timing, &checkpoint.earlier);
                    }
                    games.push(game);
                    checkpoint.add(record);
                    self.catch_up(checkpoint, &mut games, &earlier);
                    if is_new || checkpoint.earlier.is_empty() {
                        self.save(checkpoint)?;
                    }
                }
                // The run that it set out to improve still stands, and is taken up again.
                Err(_) if is_finished => {
                    checkpoint.current = checkpoint.earlier[..=done].into();
                    games = earlier[..=done + 1].into();
                }
                Err(failed) => {
                    let Some(prize) = self.prize_to_go_back_to(&games, &backed_up_to) else { return Ok(Some(failed)) };
                    let back = usize::from(*self.phases.start()) + prize;
                    let note = format!("Phase {number} was not cleared: going back to phase {back} for the hammer.");
                    self.job.emit(Event::Note(&note));
                    backed_up_to.push(prize);
                    checkpoint.back_up_to(prize);
                    games.truncate(prize + 1);
                }
            }
        }
        Ok(None)
    }

    fn keep_or_play(
        &self,
        checkpoint: &Checkpoint,
        before: &Game,
        number: u8,
        (searches, wants_hammer): (bool, Option<bool>),
        effort: &Effort,
    ) -> Attempted<(Record, Game)> {
        let done = checkpoint.current.len();
        let known = checkpoint.earlier_at_next().cloned().or_else(|| self.play_out_of_step(before, number));
        if let Some(kept) = known.as_ref().filter(|_| !searches).and_then(|known| known.in_step(before, number)) {
            return Ok(kept);
        }
        let length = |records: &[Record]| stopwatch(cost(records).1);
        let heading = if checkpoint.earlier.len() == self.phases.len() {
            format!("the movie takes {}; phase {number}", length(checkpoint.best()))
        } else {
            format!("phase {number} of {}, {} into the movie", self.phases.end(), length(&checkpoint.current))
        };
        let (kept, known) = (&self.last_buttons(done), known.as_ref());
        self.play_phase(&PhaseToPlay { number, before, kept, known, wants_hammer, effort, heading })
    }

    /// The end of the user's movie, if the phase of this index goes on from there.
    fn last_buttons(&self, index: usize) -> Vec<Buttons> {
        let own = self.own.as_ref().filter(|own| own.movie.records.len() == index && self.settings.redo.is_empty());
        own.map(|own| own.movie.rest.clone()).unwrap_or_default()
    }

    /// The user's play of a phase that his movie no longer gets to.
    fn play_out_of_step(&self, before: &Game, number: u8) -> Option<Record> {
        let own = self.own.as_ref().filter(|own| !self.settings.redo.is_empty() && !own.movie.rest.is_empty())?;
        own.movie.take_play(&Entry::new(before.clone(), Some(number.into())).ok()?)
    }

    /// Lets the later phases of the finished run follow `record`, and makes that the run if it is then no longer.
    fn splice(&self, checkpoint: &mut Checkpoint, record: Record, game: &Game) -> Result<bool> {
        let (done, mut game) = (checkpoint.current.len(), game.clone());
        // What the search has shown holds for the old play too.
        checkpoint.earlier[done].prospect.fruitless = record.prospect.fruitless;
        let mut spliced = [&checkpoint.current[..], &[record]].concat();
        for (later, number) in checkpoint.earlier.iter().zip(self.phases.clone()).skip(done + 1) {
            let Some((record, next)) = later.in_step(&game, number) else { return Ok(false) };
            spliced.push(record);
            game = next;
        }
        let (before, now) = (cost(&checkpoint.earlier).1, cost(&spliced).1);
        if now <= before {
            checkpoint.earlier = spliced;
            self.save(checkpoint)?;
        }
        if now < before {
            self.tell_of_gain(before - now, &checkpoint.earlier, done);
        }
        Ok(now <= before)
    }

    /// Where the pass has fallen behind the finished run, it goes on from that.
    fn catch_up(&self, checkpoint: &mut Checkpoint, games: &mut Vec<Game>, earlier: &[Game]) {
        let done = checkpoint.current.len();
        let is_comparable =
            checkpoint.earlier.len() == self.phases.len() && has_hammer(&games[done]) == has_hammer(&earlier[done]);
        if is_comparable && cost(&checkpoint.current) > cost(&checkpoint.earlier[..done]) {
            checkpoint.current = checkpoint.earlier[..done].into();
            *games = earlier[..=done].into();
        }
    }

    fn tell_of_gain(&self, frames: usize, records: &[Record], index: usize) {
        let (phase, length) = (usize::from(*self.phases.start()) + index, inputs(records).len() + 1);
        let (gain, now) = (counted(frames, "frame"), counted(length, "frame"));
        self.job.emit(Event::Note(&format!(
            "Phase {phase}: {gain} gained, and the run takes {} ({now}).",
            stopwatch(length)
        )));
    }

    /// The index of the latest phase whose hammer he has left behind.
    fn prize_to_go_back_to(&self, games: &[Game], tried: &[usize]) -> Option<usize> {
        let may_go_back = self.settings.hammer == HammerUse::Fetch
            && tried.len() < MOST_BACK_UPS
            && !games.iter().skip(1).any(has_hammer);
        let has_prize = |&(index, phase): &(usize, u8)| {
            let entry = Entry::new(games[index].clone(), Some(phase.into()));
            entry.is_ok_and(|entry| !entry.ways_to_hammer(&entry.problem(&self.task(&self.effort))).is_empty())
        };
        let phases: Vec<_> = (0..games.len() - 1)
            .zip(self.phases.clone())
            .filter(|it| may_go_back && !tried.contains(&it.0) && self.may_search(it.0))
            .collect();
        phases.into_iter().rfind(has_prize).map(|(index, _)| index)
    }
}
