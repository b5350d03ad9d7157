//! Where pillars may move things, whatever the order of play.

use super::SearchState;
use crate::level::{Cells, ROWS};
use crate::rules::Physics;

/// An overestimate of how far each tile can still sink.
///
/// A tile sinks one row for each pillar that is hit below it, and only through an unbroken column of droppable tiles
/// and pillars, since floor never becomes anything else. Where a pillar drops one tile, it sinks through pillars alone.
#[derive(Clone, Copy, Default)]
pub struct Drops {
    /// Entry `n` holds the cells with more than `n` such pillars below them.
    deeper_than: [Cells; ROWS as usize],
    depth: usize,
    leaves_gaps: bool,
}

impl Drops {
    /// Only the `pillars` given count as ever being hit.
    pub fn new(physics: Physics, state: &SearchState, pillars: Cells) -> Self {
        let mut drops = Self { leaves_gaps: physics.drops_one_tile, ..Self::default() };
        let column = state.droppable() | pillars;
        let mut bases = pillars;
        while !bases.is_empty() {
            let above = (bases.up() & column).spread_up(column.only_if(!drops.leaves_gaps));
            if above.is_empty() {
                break;
            }
            drops.deeper_than[drops.depth] = above;
            drops.depth += 1;
            bases = above & pillars;
        }
        drops
    }

    /// The cells with a pillar below them, whose content may change by a drop.
    pub fn movable(&self) -> Cells {
        self.deeper_than[0]
    }

    /// Every cell where one of `tiles` may be, now or later.
    pub fn places_of(&self, tiles: Cells) -> Cells {
        let sunk = |(sinking, rows): (&Cells, u32)| Cells((tiles & *sinking).0 << (16 * rows));
        self.deeper_than[..self.depth].iter().zip(1..).map(sunk).fold(tiles, |all, more| all | more)
    }

    /// Every cell whose tile may be on one of `places`, now or later.
    pub fn origins_of(&self, places: Cells) -> Cells {
        let raised = |(sinking, rows): (&Cells, u32)| Cells(places.0 >> (16 * rows)) & *sinking;
        self.deeper_than[..self.depth].iter().zip(1..).map(raised).fold(places, |all, more| all | more)
    }

    /// The cells of `tiles` that hold one of them for good: all that can sink onto them is of the same kind.
    pub fn lasting(&self, tiles: Cells) -> Cells {
        if self.leaves_gaps {
            return tiles - self.movable();
        }
        let replaced = |(sinking, rows): (&Cells, u32)| *sinking - Cells(tiles.0 << (16 * rows));
        self.deeper_than[..self.depth].iter().zip(1..).map(replaced).fold(tiles, |kept, lost| kept - lost)
    }
}
