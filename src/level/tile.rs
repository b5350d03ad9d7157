//! What can stand on a cell, and the marks that level files use for it.

use std::fmt;
use std::ops::{Index, IndexMut};

use itertools::Itertools;
use strum::VariantArray;

use super::{CELLS, COLUMNS, Cell, Cells};

/// What stands on a cell. It displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Tile {
    /// The only tile with no floor.
    Gap,
    /// Nothing but floor.
    Floor,
    /// A ladder that cannot be broken.
    Ladder,
    /// One tile of a ladder that has to be broken.
    #[strum(to_string = "breakable ladder")]
    BreakableLadder,
    /// A wall, with the hits that it still takes, 1 to 3.
    Wall(u8),
    /// When it is hit, a blast runs along its row.
    Bomb,
    /// When it is hit, what stands on it drops a row.
    Pillar,
    /// The player can stand on it, but not walk through it.
    Drum,
    /// It changes nothing for the player, but carries a blast.
    Door,
}

impl Tile {
    pub(crate) const ALL: [Self; 11] = {
        use Tile::{Bomb, BreakableLadder, Door, Drum, Floor, Gap, Ladder, Pillar, Wall};
        [Gap, Floor, Ladder, BreakableLadder, Wall(1), Wall(2), Wall(3), Bomb, Pillar, Drum, Door]
    };

    /// The tile for a mark. The player and the enemies stand on floor.
    pub(crate) fn from_mark(mark: char) -> Option<Self> {
        let is_floor = mark == '=' || mark == PLAYER_MARK || Enemy::from_mark(mark).is_some();
        Self::ALL.into_iter().find(|tile| tile.mark() == mark).or(is_floor.then_some(Self::Floor))
    }

    /// Its character in a level file.
    #[must_use]
    pub fn mark(self) -> char {
        match self {
            Self::Gap => '.',
            Self::Floor => '_',
            Self::Ladder => 'H',
            Self::BreakableLadder => 'L',
            Self::Wall(hits) => char::from(b'0' + hits % 10),
            Self::Bomb => 'B',
            Self::Pillar => 'T',
            Self::Drum => 'O',
            Self::Door => 'D',
        }
    }

    /// Whether it has to go for the level to be cleared.
    #[must_use]
    pub fn is_target(self) -> bool {
        matches!(self, Self::Wall(_) | Self::BreakableLadder)
    }

    pub(crate) fn is_ladder(self) -> bool {
        matches!(self, Self::Ladder | Self::BreakableLadder)
    }
}

pub const PLAYER_MARK: char = 'M';

/// An enemy's start. The tile model ignores enemies; only cartridges and pictures use them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
#[non_exhaustive]
pub enum Enemy {
    /// The red chaser.
    RedChaser,
    /// The purple chaser.
    PurpleChaser,
    /// The wanderer.
    Wanderer,
    /// The foreman.
    Foreman,
}

impl Enemy {
    pub(crate) fn from_mark(mark: char) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|enemy| enemy.mark() == mark)
    }

    /// Its character in a level file.
    #[must_use]
    pub fn mark(self) -> char {
        match self {
            Self::RedChaser => 'r',
            Self::PurpleChaser => 'p',
            Self::Wanderer => 'e',
            Self::Foreman => 'S',
        }
    }
}

/// A tile for every cell: `grid[cell]`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid([Tile; CELLS]);

impl Grid {
    pub(crate) fn from_fn(mut tile_at: impl FnMut(Cell) -> Tile) -> Self {
        let mut grid = Self([Tile::Floor; CELLS]);
        for cell in Cell::all() {
            grid[cell] = tile_at(cell);
        }
        grid
    }

    pub(crate) fn cells_where(&self, wanted: impl Fn(Tile) -> bool) -> Cells {
        Cell::all().filter(|&cell| wanted(self[cell])).collect()
    }

    pub(crate) fn targets(&self) -> Cells {
        self.cells_where(Tile::is_target)
    }

    pub(crate) fn is_cleared(&self) -> bool {
        !self.0.iter().any(|tile| tile.is_target())
    }
}

impl Index<Cell> for Grid {
    type Output = Tile;

    fn index(&self, cell: Cell) -> &Tile {
        &self.0[cell.index()]
    }
}

impl IndexMut<Cell> for Grid {
    fn index_mut(&mut self, cell: Cell) -> &mut Tile {
        &mut self.0[cell.index()]
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chunks(COLUMNS.into()).try_for_each(|row| write!(out, "\n{}", row.iter().map(|it| it.mark()).format("")))
    }
}
