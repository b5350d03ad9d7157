//! States, and the step from one to the next.

use super::{Settling, Step};
use crate::level::{Cell, Cells, Grid};

/// Everything that decides what can happen next.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub grid: Grid,
    pub player: Cell,
    /// The frames of walking by which he is right of the centre of his tile. It is 0 under the tile rules.
    pub lean: i8,
    /// The last step hit a bomb, so [`Step::Knock`] is allowed.
    pub can_ride: bool,
    pub settling: Settling,
    /// From [`Step::HitAndRun`] to [`Step::EndRun`]. The grid does not show that hit yet.
    pub run: Option<Run>,
}

/// A hit that the player is running ahead of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    pub hit: Cell,
    /// The frames that he has moved since, from centre to centre. Deadlines go by these.
    pub frames: u32,
    /// The same from lean to lean.
    pub elapsed: u32,
}

impl State {
    /// With nothing under way.
    pub fn new(grid: Grid, player: Cell) -> Self {
        Self { grid, player, lean: 0, can_ride: false, settling: Settling::default(), run: None }
    }

    pub fn has_fewer_targets_than(&self, other: &Self) -> bool {
        self.grid.targets().len() < other.grid.targets().len()
    }
}

/// One step taken.
#[derive(Clone, Debug)]
pub struct Turn {
    pub step: Step,
    pub before: State,
    pub after: State,
    /// The cell stepped onto, before any fall; for a swing, the cell hit.
    pub entered: Cell,
    /// For the turn that clears the level, until the clock stops.
    pub frames: u32,
    /// For a swing, the cells that its blasts cover, bombs included.
    pub blasted: Cells,
}

impl Turn {
    /// The rows fallen after the step.
    pub fn fallen_rows(&self) -> u8 {
        self.after.player.row() - self.entered.row()
    }

    /// Whether it is a [swing at nothing](super::Model::swing_at_nothing).
    pub fn is_swing_at_nothing(&self) -> bool {
        self.step == Step::Swing && self.before.grid == self.after.grid
    }

    /// The cell of the hit, if this turn is the one that changes the tiles.
    pub fn struck(&self) -> Cell {
        self.before.run.map_or(self.entered, |run| run.hit)
    }
}
