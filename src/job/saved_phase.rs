//! The phase in a savestate's RAM, as a level. This needs no ROM.

use std::path::Path;

use super::opening::situation;
use crate::game::{Observer, Profile, Ram, Stage};
use crate::host::files::shown;
use crate::host::text::{Fault, counted};
use crate::level::{Cell, Grid, Level, Pixel, Rules, Tile};
use crate::movie::Movie;
use crate::rules::is_supported;

/// A player this many pixels from a floor's centre still stands on it.
const FOOTHOLD: i16 = 13;
/// A map with more unknown bytes than this is none.
const MOST_CHANGING: u32 = 32;

/// What a level that was read from a savestate cannot say itself.
#[derive(Clone, Debug)]
pub struct SavedPhase {
    /// Where it came from, in words.
    pub summary: String,
    /// Where the player stands, if no level can start there. The level then has the phase's own start.
    pub stray_player: Option<Cell>,
}

impl SavedPhase {
    /// What is left of the phase, as the real game's RAM shows it, under the real game's rules.
    pub fn read(movie: &Movie, path: &Path) -> Result<(Level, Self), Fault> {
        let state = movie.saved()?;
        let ram = Ram { bytes: &state.ram, profile: &Profile::default() };
        let (observer, changing) = (Observer::resumed(ram), ram.changing().len());
        let no_phase = |why: &str| {
            Fault::new(format!("the savestate holds no phase to route: {why}"))
                .hint("save in a phase or in its intro, or give your ROM with --rom to play on from there")
        };
        let unknown = || no_phase("it was saved outside any, as on the title screen, or in another game");
        match observer.stage {
            _ if changing > MOST_CHANGING => return Err(unknown()),
            Stage::Outside => return Err(unknown()),
            Stage::Dying => return Err(no_phase("the player is losing a life")),
            Stage::Cleared => return Err(no_phase("it was saved between two phases, or in a bonus stage")),
            Stage::Intro | Stage::Playing => {}
        }
        let (grid, start) = (ram.grid(), ram.start().ok_or_else(unknown)?);
        let player = foothold(&grid, observer.place);
        let stray_player = (player.is_side() || grid[player] != Tile::Floor).then_some(player);
        let level = ram.level_from(if stray_player.is_some() { start } else { player }).ok_or_else(unknown)?;

        let mut lines = vec![format!("{}, saved {}", shown(path), situation(&observer, ram))];
        if observer.stage == Stage::Playing {
            lines.push("The route is for the rest of the phase, and its times count from the savestate.".into());
        }
        lines.extend(level.prize().map(|bomb| format!("The bomb at {bomb} hides the golden hammer.")));
        lines.extend((changing > 0).then(|| format!("Taken as gone: {} still changing.", counted(changing, "tile"))));
        lines.push(match stray_player {
            None => "Any movie is for the practice cartridge; with --rom it goes on from the savestate.".into(),
            Some(_) => "The practice cartridge cannot start him there, so a movie needs your ROM, with --rom.".into(),
        });
        Ok((level.with_rules(Rules::Game).with_hammer(ram.hammer()), Self { summary: lines.join("\n"), stray_player }))
    }
}

/// The cell that he stands on, or falls to.
fn foothold(grid: &Grid, place: Pixel) -> Cell {
    let below = std::iter::successors(Some(place.nearest_cell()), |cell| cell.below());
    let mut cells = place.cells_within(FOOTHOLD).chain(below);
    cells.find(|&cell| is_supported(grid, cell)).expect("the bottom row has a floor")
}
