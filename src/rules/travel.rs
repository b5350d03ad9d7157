//! Where a move leads while the tiles stay as they are.

use super::{Illegal, Model, Step};
use crate::level::{Cell, Costs, Grid, Tile, Trick};

/// Where a move ends, after its fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landing {
    /// The cell stepped onto, before any fall.
    pub entered: Cell,
    pub cell: Cell,
    pub frames: u32,
}

impl Landing {
    pub fn on(cell: Cell, frames: u32) -> Self {
        Self { entered: cell, cell, frames }
    }

    /// The cells from the one stepped onto down to the last.
    #[inline]
    pub fn path(self) -> impl Iterator<Item = Cell> {
        (self.entered.row()..=self.cell.row()).map(move |row| Cell::new(row, self.cell.column()))
    }
}

/// Whether the player can stand on `cell`, if he has climbed there.
pub fn is_supported(grid: &Grid, cell: Cell) -> bool {
    is_floored(grid, cell) || ladder_below(grid, cell).is_some()
}

fn is_floored(grid: &Grid, cell: Cell) -> bool {
    grid[cell] != Tile::Gap || cell.below().is_none_or(|below| grid[below] == Tile::Drum)
}

fn ladder_below(grid: &Grid, cell: Cell) -> Option<Cell> {
    cell.below().filter(|&below| grid[below].is_ladder())
}

/// Comes to `cell` from above or below, as he never can to a drum.
fn enter(grid: &Grid, cell: Cell, frames: u32) -> Result<Landing, Illegal> {
    if grid[cell] == Tile::Drum { Err(Illegal::Drum) } else { Ok(Landing::on(cell, frames)) }
}

impl Model {
    /// Where one of [`Step::MOVES`] leads from `from`.
    pub fn travel(&self, grid: &Grid, from: Cell, step: Step) -> Result<Landing, Illegal> {
        let (Costs { walk, climb, air_walk, .. }, physics) = (self.costs, self.physics());
        let beside = step.beside(from);
        self.unless_forbidden(step.wraps(from).then_some(Trick::Wrap))?;
        self.unless_forbidden(step.is_air_walk().then_some(Trick::AirWalk))?;
        match step {
            Step::Left | Step::Right => {
                let is_inside_drums = physics.passes_drums && grid[from] == Tile::Drum;
                if grid[beside] == Tile::Drum && !is_inside_drums {
                    return Err(Illegal::Drum);
                }
                Ok(self.fall(grid, beside, walk))
            }
            Step::Up => enter(grid, from.above().filter(|_| grid[from].is_ladder()).ok_or(Illegal::NoLadderUp)?, climb),
            Step::Down if physics.fells_whole_ladders && !is_supported(grid, from) => {
                Ok(self.fall(grid, from, self.delays().letting_go))
            }
            Step::Down => Ok(Landing::on(ladder_below(grid, from).ok_or(Illegal::NoLadderDown)?, self.descent())),
            Step::AirLeft | Step::AirRight if !self.hammer.air_walks() => Err(Illegal::NoGoldenHammer),
            Step::AirLeft | Step::AirRight => {
                let passes_drum = physics.passes_drums && grid[from] == Tile::Gap && grid[beside] == Tile::Drum;
                let is_air = passes_drum || !self.bears_walker(grid, beside);
                is_air.then_some(Landing::on(beside, air_walk)).ok_or(Illegal::NotAir)
            }
            Step::DownLeft | Step::DownRight if !physics.falls_through_ladders => Err(Illegal::OnlyInGame),
            Step::DownLeft | Step::DownRight => {
                let ladder = ladder_below(grid, beside).filter(|_| grid[beside] == Tile::Gap);
                Ok(Landing::on(ladder.ok_or(Illegal::NoLadderTop)?, walk + self.descent()))
            }
            Step::Swing | Step::Knock | Step::HitAndRun | Step::EndRun => {
                unreachable!("{step} is not one of the moves")
            }
        }
    }

    /// Where a blast knocks him from `from`.
    pub(super) fn knock(&self, grid: &Grid, from: Cell) -> Result<Landing, Illegal> {
        enter(grid, from.bottom(), self.knocked(from))
    }

    fn bears_walker(&self, grid: &Grid, cell: Cell) -> bool {
        if self.physics().falls_through_ladders { is_floored(grid, cell) } else { is_supported(grid, cell) }
    }

    fn ends_fall(&self, grid: &Grid, cell: Cell) -> bool {
        let is_mid_ladder = grid[cell].is_ladder() && ladder_below(grid, cell).is_some();
        self.bears_walker(grid, cell) && !(is_mid_ladder && self.physics().falls_through_ladders)
    }

    /// Falls from `entered`, unless it bears him.
    fn fall(&self, grid: &Grid, entered: Cell, frames: u32) -> Landing {
        let mut cell = entered;
        if !self.bears_walker(grid, entered) {
            while let Some(below) = cell.below().filter(|_| !self.ends_fall(grid, cell)) {
                cell = below;
            }
        }
        Landing { entered, cell, frames: frames + self.falling(entered, cell.row() - entered.row()) }
    }
}
