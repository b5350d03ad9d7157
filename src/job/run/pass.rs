//! The loop over the phases, with one timing and then with the other.

use super::Runner;
use super::checkpoint::Checkpoint;
use super::record::Record;
use super::settings::HammerUse;
use crate::console::Timing;
use crate::game::{Game, stopwatch};
use crate::host::Timer;
use crate::host::files::shown;
use crate::host::text::counted;
use crate::job::event::share;
use crate::job::{Activity, Event, Result};
use crate::movie::Buttons;
use crate::play::{Attempted, Effort, Entry, Failure, Fetch, PlayEvent, Task, with_golden_hammer};
use crate::rules::{Problem, State};
use crate::solve::quick_frames;

/// A run that is stuck goes back to at most this many prize bombs.
const MOST_BACK_UPS: usize = 2;

/// How the passes through the phases ended.
pub struct Ending {
    /// The phases that did not have to be played.
    pub resumed: usize,
    /// In the phase after the checkpoint's last.
    pub failure: Option<Box<Failure>>,
    /// The phases with the other timing, as far as they were cleared.
    pub other: Vec<Record>,
    pub emulated_frames: u64,
    pub seconds: f64,
}

/// One phase to play.
struct Assignment<'a> {
    number: u8,
    before: &'a Game,
    known: Option<&'a Record>,
    /// None if the model is to decide.
    wants_hammer: Option<bool>,
    effort: &'a Effort,
    /// The start of the line of progress.
    heading: String,
}

impl Runner<'_> {
    /// The game at the start, and then in the last frame of each phase for as long as the records lead to one.
    pub(super) fn games(&self, timing: Timing, records: &[Record]) -> Vec<Game> {
        let mut games = vec![self.maker.game(timing)];
        self.play_on(&mut games, records);
        games
    }

    fn play_on(&self, games: &mut Vec<Game>, records: &[Record]) {
        for (record, phase) in records.iter().zip(self.phases.clone()).skip(games.len() - 1) {
            let Some(next) = record.last_frame(&games[games.len() - 1], phase) else { break };
            games.push(next);
        }
    }

    /// `settle` is told the buttons that clear with the hardware's timing, after each phase.
    pub(super) fn play(&self, checkpoint: &mut Checkpoint, settle: &dyn Fn(Vec<Buttons>)) -> Result<Ending> {
        let (listed, timer) = (checkpoint.best().len(), Timer::start());
        if listed == 0 || self.maker.fm2_timing() == Timing::Hardware {
            checkpoint.timing = self.maker.first_timing();
        }
        let [mut games, earlier] =
            [&checkpoint.current, &checkpoint.earlier].map(|it| self.games(checkpoint.timing, it));
        let resumed = games.len() - 1;
        checkpoint.current.truncate(resumed);
        checkpoint.earlier.truncate(earlier.len() - 1);
        if let Some(path) = self.checkpoint_path().filter(|_| listed > 0) {
            self.tell_of_checkpoint(&shown(&path), listed, checkpoint);
        }

        let (busy, mut backed_up_to, mut failure) = (self.job.begin(Activity::Running), Vec::new(), None);
        let mut on_hardware = vec![self.maker.game(Timing::Hardware)];
        while let Some(number) = self.phases.clone().nth(checkpoint.current.len()).filter(|_| failure.is_none()) {
            let done = checkpoint.current.len();
            self.play_on(&mut on_hardware, &checkpoint.current);
            settle(inputs(&checkpoint.current[..on_hardware.len() - 1]));
            busy.reach(0, share(done.saturating_sub(resumed), self.phases.len() - resumed));
            let had_hammer = earlier.get(done + 1).is_some_and(has_hammer);
            let so_far = stopwatch(inputs(&checkpoint.current).len());
            let played = self.play_phase(&Assignment {
                number,
                before: &games[done],
                known: checkpoint.earlier_at_next(),
                wants_hammer: (backed_up_to.contains(&done) || had_hammer).then_some(true),
                effort: &self.effort,
                heading: format!("phase {number} of {}, {so_far} into the movie", self.phases.end()),
            });
            match played {
                // A phase that was cut short is played again with its whole effort.
                _ if self.is_called_off() => break,
                Ok((record, game)) => {
                    games.push(game);
                    checkpoint.add(record, self.effort.time.as_secs_f64());
                    self.save(checkpoint)?;
                }
                Err(failed) => match self.prize_to_go_back_to(&games, &backed_up_to) {
                    None => failure = Some(failed),
                    Some(prize) => {
                        let back = usize::from(*self.phases.start()) + prize;
                        self.job.emit(Event::Note(&format!(
                            "Phase {number} was not cleared: going back to phase {back} for the hammer."
                        )));
                        backed_up_to.push(prize);
                        checkpoint.back_up_to(prize);
                        games.truncate(prize + 1);
                        on_hardware.truncate(prize + 1);
                    }
                },
            }
        }
        drop(busy);
        let other = self.play_other(checkpoint, settle)?;
        Ok(Ending {
            resumed,
            failure,
            other,
            emulated_frames: self.cores.emulated_frames(),
            seconds: timer.elapsed().as_secs_f64(),
        })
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
                    self.play_phase(&Assignment {
                        number,
                        before: &game,
                        known: Some(own),
                        wants_hammer: Some(wants_hammer),
                        effort: &effort,
                        heading,
                    })
                },
                Ok,
            );
            let Some((record, next)) = played.ok().filter(|_| !(is_new && self.is_called_off())) else { break };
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

    fn is_called_off(&self) -> bool {
        self.job.stop.is_due() || self.cores.has_just_parted()
    }

    /// Its record, and the game in its last frame.
    fn play_phase(
        &self,
        &Assignment { number, before, known, wants_hammer, effort, ref heading }: &Assignment,
    ) -> Attempted<(Record, Game)> {
        let tell = |doing: &str| self.job.emit(Event::Doing(&format!("{heading}: {doing}")));
        let observer = |event| match event {
            PlayEvent::Fetching => tell("fetching the hammer"),
            PlayEvent::Routing => tell("searching for the route"),
            PlayEvent::Trying(1) => tell("playing"),
            PlayEvent::Trying(number) => tell(&format!("playing, try {number}")),
            PlayEvent::Tightening => tell("tightening"),
            PlayEvent::Searched(_) => {}
        };
        let pays = |problem: &Problem, way: &Fetch| {
            wants_hammer.unwrap_or_else(|| self.hammer_pays(number, before, problem, way))
        };
        let steps = known.map(Record::timed_steps).unwrap_or_default();
        let play = Entry::new(before.clone(), Some(number.into()))?.play(&Task {
            fetch: (self.settings.hammer == HammerUse::Fetch).then_some(&pays),
            known: known.map(|record| (&record.play.0[..], &steps[..])),
            has_next: number != *self.phases.end(),
            observer: &observer,
            ..self.task(effort)
        });
        let take = play.fastest().map_err(|failure| Box::new(failure.clone()))?;
        if play.missed_hammer == Some(true) && !self.is_called_off() {
            self.job.warn(format_args!(
                "phase {number}: the golden hammer would pay, but no play got to it; the run goes on without"
            ));
        }
        let record = Record::new(&play, take);
        let game = before.clone().after(&record.inputs().collect::<Vec<_>>());
        Ok((record, game))
    }

    pub(super) fn task<'a>(&self, effort: &'a Effort) -> Task<'a> {
        Task { wants_bound: true, ..Task::new(self.rom.rules(), self.settings.forbid, effort) }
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
        let phases: Vec<_> =
            (0..games.len() - 1).zip(self.phases.clone()).filter(|it| may_go_back && !tried.contains(&it.0)).collect();
        phases.into_iter().rfind(has_prize).map(|(index, _)| index)
    }

    fn tell_of_checkpoint(&self, name: &str, listed: usize, checkpoint: &Checkpoint) {
        let (sound, done) = (checkpoint.best().len(), checkpoint.current.len());
        if sound < listed {
            self.job.warn(format_args!("{name}: only {sound} of its {} play as it says", counted(listed, "phase")));
        }
        let note = match done {
            _ if done == self.phases.len() => format!("The run in {name} is complete; a higher --effort improves it."),
            0 => format!("Improving the run in {name}."),
            _ => format!("Going on from {name}, after {}.", counted(done, "phase")),
        };
        self.job.emit(Event::Note(&note));
    }

    /// Whether the rest of the run saves more in the model than `way` costs in `phase`, which is `problem`.
    fn hammer_pays(&self, phase: u8, game: &Game, problem: &Problem, way: &Fetch) -> bool {
        let Some(plain) = quick_frames(problem) else { return true };
        let (mut balance, models) =
            (i64::from(plain) - i64::from(way.phase_frames), [problem.model, with_golden_hammer(&problem.model, game)]);
        let mut later = self.phases.clone().filter(|&other| other > phase).filter_map(|it| self.rom.phase(it).ok());
        balance > 0
            || later.any(|level| {
                let start = State::new(level.grid().clone(), level.start());
                match models.map(|model| quick_frames(&Problem { model, start: start.clone() })) {
                    [Some(plain), Some(golden)] => balance += i64::from(plain) - i64::from(golden),
                    [None, Some(_)] => return true,
                    [_, None] => {}
                }
                balance > 0
            })
    }
}

fn inputs(records: &[Record]) -> Vec<Buttons> {
    records.iter().flat_map(Record::inputs).collect()
}

fn has_hammer(game: &Game) -> bool {
    game.attempt.has_golden_hammer
}
