//! Costs in pixels and frames: each move at the fastest that it was measured on a cartridge.

use serde::{Deserialize, Serialize};

use super::timing::Effects;
use super::{Delays, Physics};
use crate::level::{BOTTOM_ROW, Cell, Cells, Grid, Rules, Tile};

/// For each height, from one row on.
pub type ByRows = [u8; BOTTOM_ROW as usize];

/// The fewest frames of each move with one hammer. A move between floors has what getting on and off adds or saves,
/// against a walk through the centres of its tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PixelCosts {
    /// A column.
    pub walk: u8,
    pub air_walk: u8,
    /// The frames of walking from the furthest place where a swing hits to the tile's centre. It is less than `walk`.
    pub reach: u8,
    /// A row of a ladder.
    pub up: u8,
    pub down: u8,
    pub falls: ByRows,
    /// What a fall saves that begins beside the top of a drum.
    pub off_drum: u8,
    /// From the end of the swing at a bomb, wherever it was made.
    pub knocks: ByRows,
    /// A swing on the move, and the part of it after the strike.
    pub swing: u8,
    pub follow_through: u8,
    /// From the end of the last swing until the clock stops.
    pub finish: u8,
    /// From a strike until a blast hits the next tile; and each further tile of a blast, and of a falling ladder.
    pub first_wave: u8,
    pub wave: u8,
    pub crumble: u8,
    /// From their hits until a bomb goes off, a pillar's tile is down, and a tile of a ladder is gone.
    pub fuse: u8,
    pub drop: u8,
    pub decay: u8,
    /// As in [`Physics`].
    pub drops_one_tile: bool,
    pub falls_through_ladders: bool,
    pub passes_drums: bool,
}

/// Those costs in one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pixels {
    pub costs: PixelCosts,
    /// The cells that may be beside the top of a drum.
    beside_drum_tops: Cells,
    /// The cells where he may have work to do while a bomb's fuse burns: a swing at the next tile, or the way there from
    /// a bomb that lights it. The steps would do one after the other, so there the wait is not charged.
    busy_fuses: Cells,
}

impl Pixels {
    pub(super) fn new(costs: PixelCosts, grid: &Grid) -> Self {
        let pillars = grid.cells_where(|tile| tile == Tile::Pillar);
        let ever = |wanted: fn(Tile) -> bool| {
            let now = grid.cells_where(wanted);
            if costs.drops_one_tile {
                now.spread_down(pillars)
            } else {
                now.spread_down(pillars.spread_up(!Cells::NONE))
            }
        };
        let bombs = ever(|tile| tile == Tile::Bomb);
        let carriers = ever(|tile| tile.is_target() || matches!(tile, Tile::Bomb | Tile::Pillar | Tile::Door));
        let is_chained = |&bomb: &Cell| (Cells::only(bomb).spread_sideways(carriers) & bombs).len() > 1;
        let outlasting = ever(|tile| matches!(tile, Tile::Wall(2..) | Tile::Pillar));
        Self {
            costs,
            beside_drum_tops: ever(|tile| tile == Tile::Drum).up().beside(true),
            busy_fuses: outlasting.beside(true) | bombs.iter().filter(is_chained).collect(),
        }
    }

    pub(super) fn physics(&self) -> Physics {
        let PixelCosts { drops_one_tile, falls_through_ladders, passes_drums, .. } = self.costs;
        Physics { drops_one_tile, falls_through_ladders, passes_drums, ..Rules::Game.physics() }
    }

    /// No wait for a tile is charged, since he can walk or swing meanwhile.
    pub(super) fn delays(&self) -> Delays {
        let costs = &self.costs;
        // For a race he may make the hit from the far edge of its tile.
        let grace = |frames: u8| u32::from(frames) + u32::from(costs.reach);
        let effects = Effects {
            first_wave: costs.first_wave.into(),
            wave: costs.wave.into(),
            crumble: costs.crumble.into(),
            ladder_grace: grace(costs.decay),
            pillar_grace: grace(costs.drop),
            bomb_grace: grace(costs.fuse),
        };
        Delays { follow_through: costs.follow_through.into(), finish: costs.finish.into(), effects, ..Delays::NONE }
    }

    pub(super) fn falling(&self, entered: Cell, rows: u8) -> u32 {
        let saved = if self.beside_drum_tops.contains(entered) { self.costs.off_drum } else { 0 };
        self.costs.falls[usize::from(rows) - 1].saturating_sub(saved).into()
    }

    pub(super) fn knocked(&self, from: Cell) -> u32 {
        let PixelCosts { knocks, fuse, follow_through, .. } = self.costs;
        let spared = if self.busy_fuses.contains(from) { fuse.saturating_sub(follow_through) } else { 0 };
        knocks[usize::from((BOTTOM_ROW - from.row()).max(1)) - 1].saturating_sub(spared).max(self.costs.reach).into()
    }
}
