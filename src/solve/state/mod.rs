//! The search's state: bitboards, with swings put off until they matter.
//!
//! Whether to hit a tile in passing is the choice that multiplies states, and most of the time it changes nothing
//! until much later. So the search does not choose. It *marks* a wall or ladder tile when the player stands on it:
//! "a swing may still be put in here, and everything since stays as it was". The swing is paid for when the route
//! first needs the tile gone (to stop a blast, to cut a falling stack, to fall through a ladder, or to finish), and
//! the mark is lost when the route relies on the tile standing. One state so stands for every mixture of hit and
//! spared tiles along its path, and no route is lost. Pillars under [`drums`] can be marked too.

mod demolition;
mod domain;
mod drops;
mod drums;
mod footing;
mod runs;
mod successors;
mod terrain;
mod transcript;
mod transition;
mod walks;

use std::hash::{Hash, Hasher};

pub use domain::Domain;
pub use drops::Drops;
pub use successors::{MacroMove, MoveFrames, Successors};
pub use transcript::transcribe;
pub use walks::Approach;

use crate::level::{COLUMNS, Cell, Cells, Tile};
use crate::rules::{Settling, State};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchState {
    pub gaps: Cells,
    pub ladders: Cells,
    pub breakable: Cells,
    /// The two bits of each wall's hits left.
    hits_low: Cells,
    hits_high: Cells,
    pub bombs: Cells,
    pub pillars: Cells,
    pub drums: Cells,
    /// Tiles that can be removed by swings put in at the last visit. On a gap it is a ladder tile that can be made
    /// floor that way, before the ladder below it broke.
    pub marked: Cells,
    /// Walls that a pillar moved after a visit. Swings can still be put in there, but must leave one hit.
    pub pinned: Cells,
    pub player: Cell,
    pub lean: i8,
    pub can_ride: bool,
    pub settling: Settling,
}

/// It leaves out `settling`, by which states are compared and not told apart.
impl Hash for SearchState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self { gaps, ladders, breakable, hits_low, hits_high, bombs, pillars, drums, marked, pinned, .. } = self;
        (gaps, ladders, breakable, hits_low, hits_high, bombs, pillars, drums, marked, pinned).hash(hasher);
        (self.player, self.can_ride).hash(hasher);
        if self.lean != 0 {
            self.lean.hash(hasher);
        }
    }
}

impl SearchState {
    pub fn new(plain: &State) -> Self {
        let cells = |wanted: Tile| plain.grid.cells_where(|tile| tile == wanted);
        Self {
            gaps: cells(Tile::Gap),
            ladders: cells(Tile::Ladder),
            breakable: cells(Tile::BreakableLadder),
            hits_low: cells(Tile::Wall(1)) | cells(Tile::Wall(3)),
            hits_high: cells(Tile::Wall(2)) | cells(Tile::Wall(3)),
            bombs: cells(Tile::Bomb),
            pillars: cells(Tile::Pillar),
            drums: cells(Tile::Drum),
            marked: Cells::NONE,
            pinned: Cells::NONE,
            player: plain.player,
            lean: plain.lean,
            can_ride: plain.can_ride,
            settling: plain.settling,
        }
    }

    pub fn walls(&self) -> Cells {
        self.hits_low | self.hits_high
    }

    /// The hits that the wall on `cell` still takes; 0 if there is none.
    pub fn hits(&self, cell: Cell) -> u32 {
        u32::from(self.hits_low.contains(cell)) + 2 * u32::from(self.hits_high.contains(cell))
    }

    /// The hits that all walls still take.
    pub fn all_hits(&self) -> u32 {
        self.hits_low.len() + 2 * self.hits_high.len()
    }

    /// The lowest tile of each breakable ladder. Breaking it takes the rest along.
    pub fn feet(&self) -> Cells {
        self.breakable - self.breakable.up()
    }

    /// The walls and feet that no swing put in earlier can remove.
    pub fn pending(&self) -> Cells {
        (self.walls() - self.marked) | self.feet()
    }

    /// What a pillar brings down.
    pub fn droppable(&self) -> Cells {
        self.walls() | self.ladders | self.breakable | self.bombs | self.drums
    }

    /// The state without its settling, and with no marks but on `kept`. States with equal cores can dominate each other.
    pub fn core(&self, kept: Cells) -> Self {
        Self { marked: self.marked & kept, pinned: Cells::NONE, settling: Settling::default(), ..*self }
    }

    /// Whether it can put in every swing that `other` can. A mark forces none.
    pub fn has_options_of(&self, other: &Self) -> bool {
        (other.marked - self.marked).is_empty() && (other.pinned - self.pinned - self.marked).is_empty()
    }

    pub fn mirrored(&self) -> Self {
        let player = Cell::new(self.player.row(), COLUMNS - 1 - self.player.column());
        let mut image = Self { player, lean: -self.lean, ..*self };
        let Self { gaps, ladders, breakable, hits_low, hits_high, bombs, pillars, drums, marked, pinned, .. } =
            &mut image;
        for plane in [gaps, ladders, breakable, hits_low, hits_high, bombs, pillars, drums, marked, pinned] {
            *plane = plane.mirrored();
        }
        image
    }

    /// The tiles of the breakable ladder from `cell` down; none if `cell` is not one.
    fn run_down_from(&self, cell: Cell) -> Cells {
        (Cells::only(cell) & self.breakable).spread_down(self.breakable)
    }
}
