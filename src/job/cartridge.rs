//! Putting levels into a practice cartridge, and taking them out of any ROM.

use std::path::Path;

use super::error::require;
use super::event::share;
use super::recorder::Recorder;
use super::trust::Trust;
use super::{Activity, Job, Result};
use crate::console::Core;
use crate::game::level_table::PHASES;
use crate::game::practice::{PracticeOptions, practice_cartridge};
use crate::game::ram::Ram;
use crate::game::rom::Rom;
use crate::host::files;
use crate::level::{Cell, Level, Tile};
use crate::play;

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
        self.write(path, practice_cartridge(levels, options)).map(|()| options)
    }

    /// Writes a ROM's phases into a folder, as `phase001.ron` to `phase100.ron`, under the [ROM's rules](Rom::rules).
    /// The level table does not hold the prize bomb, so each phase with a bomb is started.
    ///
    /// # Errors
    ///
    /// If a file cannot be written, or the job is cancelled.
    pub fn import(&self, rom: &Rom, folder: &Path) -> Result<Imported> {
        files::prepare_folder(folder)?;
        let trust = Trust::new(Core::Search);
        let shown_in_ram = |phase| self.trusting(&trust, || shown_in_ram(&trust, rom, phase));
        let first = shown_in_ram(1);
        let is_table_right =
            first.as_ref().is_none_or(|shown| rom.phase(1).is_ok_and(|listed| listed.has_tiles_of(shown)));
        if first.is_none() {
            self.warn("phase 1 could not be started, so the level table is taken on trust, with no prize bombs");
        } else if !is_table_right {
            self.warn(
                "the level table is not what the game shows in phase 1, so each phase is started and read from RAM",
            );
        }
        let (busy, mut imported) = (self.begin(Activity::Importing), Imported::default());
        for phase in 1..=PHASES {
            self.unless_cancelled()?;
            let listed = rom.phase(phase).ok().filter(|_| is_table_right);
            let is_whole =
                listed.as_ref().is_some_and(|level| level.grid().cells_where(|tile| tile == Tile::Bomb).is_empty());
            let shown = first.as_ref().filter(|_| !is_whole).and_then(|_| shown_in_ram(phase));
            let prize = shown.as_ref().and_then(Level::prize);
            if let Some(level) = listed.or(shown) {
                let level = with_any_prize(level, prize).with_rules(rom.rules());
                self.write(&folder.join(format!("phase{phase:03}.ron")), level.to_string())?;
                imported.written.push(phase);
            } else {
                imported.missing.push(phase);
            }
            busy.reach(0, share(phase.into(), PHASES.into()));
        }
        Ok(imported)
    }
}

/// Starts a phase on the console, and reads its layout and its prize bomb from RAM.
fn shown_in_ram(trust: &Trust, rom: &Rom, phase: u8) -> Option<Level> {
    level_in(play::take_control(trust.power_on(rom, Recorder::INITIAL_RAM), Some(phase.into())).ok()?.ram())
}

fn level_in(ram: Ram) -> Option<Level> {
    Some(with_any_prize(ram.level()?, ram.prize_bomb()))
}

/// A cell that holds no bomb is no prize.
fn with_any_prize(level: Level, prize: Option<Cell>) -> Level {
    prize.and_then(|cell| level.clone().with_prize(cell).ok()).unwrap_or(level)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn real_snapshots_show_their_prize_bombs() {
        let Some(folder) = crate::optional::reference_data("phases") else { return };
        let prize = |phase: u8| {
            let bytes = std::fs::read(folder.join(format!("phase{phase:03}.ram"))).unwrap().try_into().unwrap();
            level_in(Ram(&bytes)).unwrap().prize()
        };
        assert_eq!([1, 4].map(prize), [None, Some(Cell::new(4, 11))]);
        assert_eq!((1..PHASES).filter(|phase| phase % 5 != 0).filter_map(prize).count(), 33);
    }
}
