//! Putting levels into a practice cartridge, and taking them out of any ROM.

use std::path::Path;

use super::core_choice::CoreChoice;
use super::error::require;
use super::event::share;
use super::{Activity, Job, OutputFile, Result};
use crate::console::{Core, Timing};
use crate::game::level_table::PHASES;
use crate::game::practice::{PracticeOptions, practice_cartridge};
use crate::game::rom::Rom;
use crate::game::with_any_prize;
use crate::host::output::{self, Worth};
use crate::level::{Level, Rules, Tile};
use crate::movie::{Buttons, InitialRam};
use crate::play::LoggedConsole;
use crate::play::passage::title;

/// A phase's map has surely been laid out this far into its intro.
const LAYOUT_FRAMES: usize = 16;

/// A ROM's phases, by their numbers.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Imported {
    /// Those that were written as level files.
    pub written: Vec<u8>,
    /// Those that have no readable layout with one player.
    pub missing: Vec<u8>,
}

impl Job {
    /// Writes a practice cartridge whose phases are `levels`, and returns the options that it was made with: the first
    /// level brings its hammer.
    ///
    /// # Errors
    ///
    /// If there is no level or more than 100, or the file cannot be written.
    pub fn write_cartridge(&self, path: &Path, levels: &[Level], options: PracticeOptions) -> Result<PracticeOptions> {
        let count = levels.len();
        require!((1..=PHASES.into()).contains(&count), "{count} levels were given, and a cartridge holds {PHASES}");
        let options = options.for_level(&levels[0]);
        self.write_all([&OutputFile::unique(path, &practice_cartridge(levels, options))], &[]).map(|()| options)
    }

    /// Writes a ROM's phases into a folder, as `phase001.ron` to `phase100.ron`, under the `game` rules.
    /// The level table does not hold the prize bomb, so each phase with a bomb is started.
    ///
    /// # Errors
    ///
    /// If a file cannot be written, or the job is cancelled.
    pub fn import(&self, rom: &Rom, folder: &Path) -> Result<Imported> {
        output::prepare_folder(folder)?;
        let cores = CoreChoice::new(Core::Search);
        let shown_in_ram = |phase: u8| {
            self.on_sound_core(&cores, || {
                let console = LoggedConsole::new(cores.start(rom, InitialRam::Pattern, Timing::Hardware));
                let mut intro = title::start(&console, Some(phase.into())).ok()?;
                intro.hold(Buttons::NONE, LAYOUT_FRAMES);
                intro.ram().level()
            })
        };
        let starts = shown_in_ram(1).is_some();
        if !starts {
            self.warn("phase 1 could not be started, so the level table is taken on trust, with no prize bombs");
        }
        let (busy, mut imported, mut files) = (self.begin(Activity::Importing), Imported::default(), Vec::new());
        for phase in 1..=PHASES {
            self.unless_cancelled()?;
            let listed = rom.phase(phase).ok();
            let is_whole =
                listed.as_ref().is_some_and(|level| level.grid().cells_where(|tile| tile == Tile::Bomb).is_empty());
            let shown = (starts && !is_whole).then(|| shown_in_ram(phase)).flatten();
            let prize = shown.as_ref().and_then(Level::prize);
            if let Some(level) = listed.or(shown) {
                let text = with_any_prize(level, prize).with_rules(Rules::Game).to_string();
                let file = OutputFile::new(folder.join(format!("phase{phase:03}.ron")), text);
                files.push(file.worth(Worth { subject: rom.md5().hex(), ..Worth::default() }));
                imported.written.push(phase);
            } else {
                imported.missing.push(phase);
            }
            busy.reach(0, share(phase.into(), PHASES.into()));
        }
        self.write_all(&files, &[]).map(|()| imported)
    }
}
