//! Places between the cells.

use super::Cell;

pub const COLUMN_WIDTH: u8 = 16;
pub const ROW_HEIGHT: u8 = 32;

/// A place in the game's pixels. On a tile's centre it is the tile's column and row, times their sizes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pixel {
    pub x: u8,
    pub y: i16,
}

impl Pixel {
    /// From two bytes that both wrap. Eight rows fill a byte exactly, so it is cut half a row above the top floor.
    pub fn wrapped(x: u8, y: u8) -> Self {
        let margin = ROW_HEIGHT / 2;
        Self { x, y: i16::from(y.wrapping_add(margin)) - i16::from(margin) }
    }

    pub fn at(cell: Cell) -> Self {
        Self::wrapped(cell.column() * COLUMN_WIDTH, cell.row() * ROW_HEIGHT)
    }

    /// The pixels to the right of the centre of `cell`, the short way round the screen.
    pub fn right_of(self, cell: Cell) -> i16 {
        self.x.wrapping_sub(cell.column() * COLUMN_WIDTH).cast_signed().into()
    }

    /// The pixels below the floor of `cell`.
    pub fn below(self, cell: Cell) -> i16 {
        self.y - i16::from(cell.row() * ROW_HEIGHT)
    }

    /// Whether `other` is within so many pixels across, and so many up or down.
    pub fn is_near(self, other: Self, across: u8, down: u8) -> bool {
        self.x.wrapping_sub(other.x).cast_signed().unsigned_abs() <= across && self.y.abs_diff(other.y) <= down.into()
    }

    pub fn nearest_cell(self) -> Cell {
        let row = u8::try_from((self.y + i16::from(ROW_HEIGHT / 2)) / i16::from(ROW_HEIGHT)).unwrap_or(0);
        Cell::new(row, self.x.wrapping_add(COLUMN_WIDTH / 2) / COLUMN_WIDTH)
    }

    /// The one or two cells of this row whose centres are within so many pixels, the nearer first.
    pub fn cells_within(self, pixels: i16) -> impl Iterator<Item = Cell> + Clone {
        let cell = self.nearest_cell();
        let beside = if self.right_of(cell) < 0 { cell.left() } else { cell.right() };
        [cell, beside].into_iter().filter(move |&cell| self.right_of(cell).abs() <= pixels)
    }
}
