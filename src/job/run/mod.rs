//! One movie from power-on through many phases.

mod checkpoint;
mod files;
mod phase;
mod record;
mod result;
mod settings;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use result::{Fetched, GameRun, PhaseRun, Stuck};
pub use settings::{HammerUse, RunSettings};

use self::checkpoint::Checkpoint;
use self::phase::PhaseJob;
use self::record::Record;
use super::event::share;
use super::recorder::Recorder;
use super::trust::Trust;
use super::witness::Witness;
use super::{Activity, Event, Job, OffsetSource, Result};
use crate::console::Console;
use crate::game::rom::Rom;
use crate::game::stopwatch;
use crate::host::files::shown;
use crate::host::text::counted;
use crate::play::{Failure, Fetch};
use crate::rules::{Problem, State};
use crate::solve::quick_frames;

/// A run that is stuck goes back to at most this many prize bombs.
const MOST_BACK_UPS: usize = 2;

/// Valid settings, with their cartridge.
struct Runner<'a> {
    job: &'a Job,
    settings: RunSettings,
    rom: Rom,
    phases: RangeInclusive<u8>,
    trust: Trust,
    witness: Witness<'a>,
    offset: (i8, OffsetSource),
    /// The length of the movie so far.
    frames: AtomicUsize,
}

/// How a pass through the phases ended.
struct Ending {
    /// The phases that it did not have to play.
    resumed: usize,
    /// In the phase after the checkpoint's last.
    failure: Option<Box<Failure>>,
}

impl Job {
    /// Makes one movie through many phases, with the fewest frames from power-on to the last clear that it can find.
    ///
    /// With a folder it writes a checkpoint after each phase, and goes on from one that it finds there. The job's stop,
    /// or a phase that cannot be cleared, ends it with the movie so far.
    ///
    /// # Errors
    ///
    /// If the settings do not go together, the checkpoint is damaged, a file cannot be written, or FCEUX is required
    /// and fails.
    pub fn run(&self, mut settings: RunSettings) -> Result<GameRun> {
        let ((rom, phases), mut witness) = (settings.cartridge()?, Witness::new(self, settings.fceux)?);
        let offset = witness.offset(settings.offset, Some(&rom), None)?;
        let (trust, frames) = (Trust::new(settings.core), AtomicUsize::new(0));
        let runner = Runner { job: self, settings, rom, phases, trust, witness, offset, frames };
        runner.prepare_files()?;
        let mut checkpoint =
            Checkpoint::open(runner.checkpoint_path().as_deref(), runner.settings.effort.as_secs_f64())?;
        self.trusting(&runner.trust, || {
            let ending = runner.play(&mut checkpoint)?;
            runner.finish(&checkpoint, &ending)
        })
    }
}

impl Runner<'_> {
    /// Its name stands for all that decides which run it is, so that other runs in the same folder leave it alone.
    fn checkpoint_path(&self) -> Option<PathBuf> {
        let (hammer, forbid): (&str, _) = (self.settings.hammer.into(), self.settings.forbid);
        let key = format!("{} {} {} {hammer} {forbid}", self.rom.md5().hex(), self.phases.start(), self.phases.end());
        Some(self.settings.out.as_ref()?.join(format!("run-{:08x}.checkpoint", crc32fast::hash(key.as_bytes()))))
    }

    /// The console at power-on, and then at the brink of each phase for as long as the records lead to one.
    fn brinks(&self, records: &[Record]) -> Vec<Box<dyn Console>> {
        let mut brinks = vec![self.trust.power_on(&self.rom, Recorder::INITIAL_RAM)];
        for (record, phase) in records.iter().zip(self.phases.clone()) {
            let Some(brink) = record.brink(&brinks[brinks.len() - 1], phase) else { break };
            brinks.push(brink);
        }
        brinks
    }

    fn play(&self, checkpoint: &mut Checkpoint) -> Result<Ending> {
        let (busy, path, listed) = (self.job.begin(Activity::Running), self.checkpoint_path(), checkpoint.best().len());
        let (mut brinks, earlier) = (self.brinks(&checkpoint.current), self.brinks(&checkpoint.earlier).len() - 1);
        let resumed = brinks.len() - 1;
        checkpoint.current.truncate(resumed);
        checkpoint.earlier.truncate(earlier);
        if let Some(path) = path.as_ref().filter(|_| listed > 0) {
            self.tell_of_checkpoint(&shown(path), listed, checkpoint);
        }
        let mut backed_up_to = Vec::new();
        while let Some(number) = self.phases.clone().nth(checkpoint.current.len()) {
            let (done, effort) = (checkpoint.current.len(), self.settings.effort.as_secs_f64());
            self.frames.store(checkpoint.current.iter().flat_map(Record::inputs).count(), Ordering::Relaxed);
            busy.reach(0, share(done.saturating_sub(resumed), self.phases.len() - resumed));
            let was_fetched_here = checkpoint.earlier_at_next().is_some_and(|record| record.fetched.is_some());
            let (before, needs_hammer) = (&brinks[done], backed_up_to.contains(&done) || was_fetched_here);
            let played =
                PhaseJob { runner: self, number, before, earlier: checkpoint.earlier_at_next(), needs_hammer }.play();
            // A phase that was cut short is played again with its whole effort.
            if self.job.stop.is_due() || self.trust.is_in_new_doubt() {
                break;
            }
            let failure = match played.map(|record| (record.brink(before, number), record)) {
                Ok((brink, record)) => {
                    brinks.push(brink.expect("the buttons have just cleared this phase"));
                    checkpoint.add(record, effort);
                    path.iter().try_for_each(|path| self.job.write(path, checkpoint.to_json()))?;
                    continue;
                }
                Err(failure) => failure,
            };
            let has_hammer = checkpoint.current.iter().any(|record| record.fetched.is_some());
            let prize =
                (0..done).rfind(|index| checkpoint.current[*index].leaves_hammer && !backed_up_to.contains(index));
            let Some(prize) = prize.filter(|_| !has_hammer && backed_up_to.len() < MOST_BACK_UPS) else {
                return Ok(Ending { resumed, failure: Some(failure) });
            };
            let back = usize::from(*self.phases.start()) + prize;
            self.job.emit(Event::Note(&format!(
                "Phase {number} was not cleared: going back to phase {back} for the hammer."
            )));
            backed_up_to.push(prize);
            checkpoint.back_up_to(prize);
            brinks.truncate(prize + 1);
        }
        Ok(Ending { resumed, failure: None })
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

    fn tell(&self, phase: u8, doing: &str) {
        let so_far = stopwatch(self.frames.load(Ordering::Relaxed));
        self.job
            .emit(Event::Doing(&format!("phase {phase} of {}, {so_far} into the movie: {doing}", self.phases.end())));
    }

    /// Whether the rest of the run saves more in the model than `way` costs in `phase`, which is `problem`.
    fn hammer_pays(&self, phase: u8, problem: &Problem, way: &Fetch) -> bool {
        let Some(plain) = quick_frames(problem) else { return true };
        let mut balance = i64::from(plain) - i64::from(way.phase_frames);
        let mut later = self.phases.clone().filter(|&other| other > phase).filter_map(|it| self.rom.phase(it).ok());
        balance > 0
            || later.any(|level| {
                let start = State::new(level.grid().clone(), level.start());
                let models = [problem.model, problem.model.with_golden_hammer()];
                match models.map(|model| quick_frames(&Problem { model, start: start.clone() })) {
                    [Some(plain), Some(golden)] => balance += i64::from(plain) - i64::from(golden),
                    [None, Some(_)] => return true,
                    [_, None] => {}
                }
                balance > 0
            })
    }
}
