//! What can stand on a cell, and the marks that level files use for it.

use std::fmt;
use std::ops::{Index, IndexMut};

use super::{CELLS, COLUMNS, Cell, Cells};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// The only tile with no floor.
    Gap,
    Floor,
    Ladder,
    BreakableLadder,
    /// With the hits that it still takes, 1 to 3.
    Wall(u8),
    Bomb,
    Pillar,
    Drum,
    Door,
}

impl Tile {
    /// The tile for a mark. The player and the enemies stand on floor.
    pub fn from_mark(mark: char) -> Option<Self> {
        Some(match mark {
            '.' => Self::Gap,
            '_' | '=' | PLAYER_MARK => Self::Floor,
            'H' => Self::Ladder,
            'L' => Self::BreakableLadder,
            '1' => Self::Wall(1),
            '2' => Self::Wall(2),
            '3' => Self::Wall(3),
            'B' => Self::Bomb,
            'T' => Self::Pillar,
            'O' => Self::Drum,
            'D' => Self::Door,
            _ => Enemy::from_mark(mark).map(|_| Self::Floor)?,
        })
    }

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
    pub fn is_target(self) -> bool {
        matches!(self, Self::Wall(_) | Self::BreakableLadder)
    }

    pub fn is_ladder(self) -> bool {
        matches!(self, Self::Ladder | Self::BreakableLadder)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Gap => "gap",
            Self::Floor => "floor",
            Self::Ladder => "ladder",
            Self::BreakableLadder => "breakable ladder",
            Self::Wall(_) => "wall",
            Self::Bomb => "bomb",
            Self::Pillar => "pillar",
            Self::Drum => "drum",
            Self::Door => "door",
        })
    }
}

pub const PLAYER_MARK: char = 'M';

/// An enemy's start. The tile model ignores enemies; only cartridges and pictures use them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Enemy {
    RedChaser,
    PurpleChaser,
    Wanderer,
    Foreman,
}

impl Enemy {
    pub fn from_mark(mark: char) -> Option<Self> {
        [Self::RedChaser, Self::PurpleChaser, Self::Wanderer, Self::Foreman]
            .into_iter()
            .find(|enemy| enemy.mark() == mark)
    }

    pub fn mark(self) -> char {
        match self {
            Self::RedChaser => 'r',
            Self::PurpleChaser => 'p',
            Self::Wanderer => 'e',
            Self::Foreman => 'S',
        }
    }
}

/// A tile for every cell.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid([Tile; CELLS]);

impl Grid {
    pub fn from_fn(mut tile_at: impl FnMut(Cell) -> Tile) -> Self {
        let mut grid = Self([Tile::Floor; CELLS]);
        for cell in Cell::all() {
            grid[cell] = tile_at(cell);
        }
        grid
    }

    pub fn cells_where(&self, wanted: impl Fn(Tile) -> bool) -> Cells {
        Cell::all().filter(|&cell| wanted(self[cell])).collect()
    }

    pub fn targets(&self) -> Cells {
        self.cells_where(Tile::is_target)
    }

    pub fn is_cleared(&self) -> bool {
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
        self.0
            .chunks(COLUMNS.into())
            .try_for_each(|row| write!(out, "\n{}", row.iter().map(|tile| tile.mark()).collect::<String>()))
    }
}
