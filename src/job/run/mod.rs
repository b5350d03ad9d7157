//! One movie through many phases.

mod budget;
mod checkpoint;
mod files;
mod own_movie;
mod pass;
mod passes;
mod phase;
mod record;
mod result;
mod settings;
mod start;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::path::PathBuf;

pub use result::{GameRun, PhaseRun, Stuck};
pub use settings::{HammerUse, RunSettings, later_levels};

use self::budget::Budget;
use self::checkpoint::Checkpoint;
use self::start::Kept;
use super::error::require;
use super::opening::Opening;

use super::core_choice::CoreChoice;
use super::fceux_check::FceuxCheck;
use super::movie_maker::{Emulators, MovieMaker, Prefix};
use super::writing::Folder;
use super::{Job, OutputFile, Result, head_start};
use crate::game::rom::Rom;
use crate::host::files::{numbered, safe_stem};
use crate::host::output::{self, Worth, fingerprint};
use crate::play::Effort;

const STEM: &str = "run";
/// More runs than this are not at work in one folder.
const MOST_RUNS: usize = 64;

/// Valid settings, with their cartridge.
struct Runner<'a> {
    job: &'a Job,
    settings: &'a RunSettings,
    rom: &'a Rom,
    phases: RangeInclusive<u8>,
    effort: Effort,
    budget: Option<Budget>,
    own: Option<Kept>,
    /// What tells the user's movie from others.
    origin: String,
    cores: &'a CoreChoice,
    maker: MovieMaker<'a>,
    folder: Folder<'a>,
    stem: String,
    /// None for a user's ROM, which is never copied.
    cartridge: Option<OutputFile>,
}

impl Job {
    /// Makes one movie through many phases, with the fewest frames from its start to the last clear that it can find.
    ///
    /// With a folder it writes a checkpoint after each phase, and goes on from one that it finds there. The job's stop,
    /// the end of a budget or a phase that cannot be cleared ends it with the best movie so far.
    ///
    /// # Errors
    ///
    /// If the settings do not go together, the checkpoint is damaged or in use, a file cannot be written, or FCEUX is
    /// required and fails.
    pub fn run(&self, mut settings: RunSettings) -> Result<GameRun> {
        let budget = settings.budget.map(Budget::start);
        let ((rom, phases), mut fceux) = (settings.cartridge()?, FceuxCheck::new(self, settings.fceux)?);
        let from = settings.from.take();
        let (settings, rom, folder) = (&settings, &rom, Folder { job: self, path: settings.out.as_deref() });
        if settings.offset.is_none() {
            fceux.measure(rom, from.as_ref().map(|from| &from.movie))?;
        }
        let emulators = Emulators { cores: CoreChoice::new(settings.core), fceux, offset: settings.offset };
        let opening = from.map(|from| Opening::of_user(self, from, &emulators)).transpose()?;
        let phases = opening.as_ref().map_or(Ok(phases.clone()), |opening| opening.phases(settings, &phases))?;
        for phase in &settings.redo {
            require!(
                phases.contains(phase),
                "--redo {phase}: the run has the phases {} to {}",
                phases.start(),
                phases.end()
            );
        }
        folder.path.into_iter().try_for_each(output::prepare_folder)?;
        let name = opening.as_ref().map_or(STEM.into(), |opening| {
            let own = safe_stem(&opening.path.file_stem().unwrap_or_default().to_string_lossy());
            own + if settings.redo.is_empty() { "-continued" } else { "-redone" }
        });
        // A run that is under way in this folder keeps its names.
        let claim =
            |stem: String| Some((folder.path.map(|_| output::claim(&folder.join(&stem))).transpose().ok()?, stem));
        let (_names, stem) = numbered(&name).take(MOST_RUNS).find_map(claim).unwrap_or((None, name.clone()));
        let cartridge = settings.rom.is_none().then(|| folder.cartridge(&stem, rom)).transpose()?;
        let rom_path = settings.rom.as_ref().map(|given| &given.path).or(cartridge.as_ref().map(|file| &file.path));
        let rom_name = rom_path.and_then(|path| path.file_stem()).unwrap_or_default().to_string_lossy();

        let prefix = opening.as_ref().map(|opening| Prefix { movie: &opening.movie, played: &opening.played });
        let mut maker = MovieMaker::new(&emulators, rom, &rom_name, &settings.levels, prefix);
        let own = opening.as_ref().map(|opening| Kept::take(self, opening, &mut maker, settings, &phases));
        let origin = opening.map(|Opening { movie, .. }| {
            format!(" {}{}", fingerprint(format!("{:?} {:?}", movie.frames, settings.redo)), movie.savestate_id())
        });
        maker.recorder.is_for_submission = true;
        maker.recorder.run = Some(u16::from(*phases.start())..=(*phases.end()).into());
        let effort = Effort {
            memory: settings.memory_limit,
            seed: settings.seed,
            ..Effort::new(settings.effort, settings.threads, &self.stop)
        };
        let runner = Runner {
            job: self,
            settings,
            rom,
            phases,
            effort,
            budget,
            own,
            origin: origin.unwrap_or_default(),
            cores: &emulators.cores,
            maker,
            folder,
            stem,
            cartridge,
        };
        let path = runner.checkpoint_path();
        folder
            .prepare(["fm2", "bk2", "lss", "html"].map(|ending| runner.path(ending)).into_iter().chain(path.clone()))?;
        let _checkpoint = folder.path.and(path.as_deref()).map(output::claim).transpose()?;
        let mut checkpoint = Checkpoint::open(
            &self.files,
            path.as_deref(),
            settings.effort.as_secs_f64(),
            runner.maker.recorder.opening.frames.len(),
        )?;
        self.on_sound_core(runner.cores, || {
            let (ending, head_start) =
                head_start::beside(&runner.maker.recorder, emulators.fceux.takes_part(), |settle| {
                    runner.play(&mut checkpoint, settle)
                });
            runner.finish(&checkpoint, &ending?, head_start)
        })
    }
}

impl Runner<'_> {
    fn path(&self, ending: &str) -> PathBuf {
        self.folder.join(&format!("{}.{ending}", self.stem))
    }

    /// All that decides which run it is.
    fn subject(&self) -> String {
        let (hammer, forbid): (&str, _) = (self.settings.hammer.into(), self.settings.forbid);
        format!(
            "{} {} {} {hammer} {forbid}{}",
            self.rom.md5().hex(),
            self.phases.start(),
            self.phases.end(),
            self.origin
        )
    }

    /// Its name stands for the subject, so that other runs in the same folder leave it alone.
    fn checkpoint_path(&self) -> Option<PathBuf> {
        let name = format!("run-{:08x}.checkpoint", crc32fast::hash(self.subject().as_bytes()));
        (self.folder.path.is_some() || self.job.files.is_in_memory()).then(|| self.folder.join(&name))
    }

    fn worth(&self, checkpoint: &Checkpoint) -> Worth {
        Worth { subject: self.subject(), cost: checkpoint::cost(checkpoint.best()), ..Worth::default() }
    }

    fn save(&self, checkpoint: &Checkpoint) -> Result<()> {
        let file = self
            .checkpoint_path()
            .map(|path| OutputFile::new(path, checkpoint.to_json()).worth(self.worth(checkpoint)));
        if let Some(file) = &file {
            self.job.store(&file.path, &file.contents);
        }
        self.folder.write(&file, &[]).map(drop)
    }
}
