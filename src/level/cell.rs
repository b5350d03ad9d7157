//! Places on the 8 by 16 grid, and sets of them.

use std::ops::{Sub, SubAssign};

use derive_more::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Display, Not};
use serde::{Serialize, Serializer};

pub const ROWS: u8 = 8;
pub const COLUMNS: u8 = 16;
pub const CELLS: usize = ROWS as usize * COLUMNS as usize;
/// The columns at each side that are always floor.
pub const SIDE_COLUMNS: u8 = 2;
pub const BOTTOM_ROW: u8 = ROWS - 1;

/// One place on the grid of 8 rows and 16 columns. Cells order topmost first, then leftmost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[display("row {}, column {}", self.row(), self.column())]
pub struct Cell(u8);

impl Cell {
    /// Rows and columns past the edge wrap around.
    #[must_use]
    pub const fn new(row: u8, column: u8) -> Self {
        Self(row % ROWS * COLUMNS + column % COLUMNS)
    }

    /// The cell numbered `row * 16 + column`, as the game numbers them; the top bit is ignored.
    pub(crate) const fn from_number(number: u8) -> Self {
        Self(number & 127)
    }

    /// All cells, in order.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..ROWS * COLUMNS).map(Self)
    }

    pub(crate) const fn number(self) -> u8 {
        self.0
    }

    pub(crate) const fn index(self) -> usize {
        // The mask changes nothing, but spares a bounds check on every table of cells.
        (self.0 & 127) as usize
    }

    /// From 0 at the top.
    #[must_use]
    pub const fn row(self) -> u8 {
        self.0 / COLUMNS
    }

    /// From 0 at the left. The two columns at each side are always floor.
    #[must_use]
    pub const fn column(self) -> u8 {
        self.0 % COLUMNS
    }

    pub(crate) const fn left(self) -> Self {
        Self::new(self.row(), self.column() + COLUMNS - 1)
    }

    pub(crate) const fn right(self) -> Self {
        Self::new(self.row(), self.column() + 1)
    }

    pub(crate) fn above(self) -> Option<Self> {
        self.0.checked_sub(COLUMNS).map(Self)
    }

    pub(crate) fn below(self) -> Option<Self> {
        (self.row() < BOTTOM_ROW).then_some(Self(self.0 + COLUMNS))
    }

    /// The cell of this column in the bottom row.
    pub(crate) const fn bottom(self) -> Self {
        Self::new(BOTTOM_ROW, self.column())
    }

    pub(crate) const fn is_side(self) -> bool {
        self.column() < SIDE_COLUMNS || self.column() >= COLUMNS - SIDE_COLUMNS
    }
}

/// As `[row, column]`.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row(), self.column()].serialize(serializer)
    }
}

/// A set of cells, a bit each. It iterates in the order of [`Cell`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, BitAnd, BitAndAssign, BitOr, BitOrAssign, Not)]
pub struct Cells(pub u128);

impl Cells {
    pub const NONE: Self = Self(0);

    pub const fn only(cell: Cell) -> Self {
        Self(1 << cell.index())
    }

    /// These cells, or none.
    pub const fn only_if(self, wanted: bool) -> Self {
        if wanted { self } else { Self::NONE }
    }

    pub const fn contains(self, cell: Cell) -> bool {
        // A byte is quicker to pick than 128 bits are to shift.
        self.0.to_le_bytes()[cell.index() / 8] >> (cell.index() % 8) & 1 == 1
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn insert(&mut self, cell: Cell) {
        *self |= Self::only(cell);
    }

    pub fn remove(&mut self, cell: Cell) {
        *self -= Self::only(cell);
    }

    #[expect(clippy::cast_possible_truncation, reason = "a bit's index is below 128")]
    pub fn first(self) -> Option<Cell> {
        (!self.is_empty()).then(|| Cell(self.0.trailing_zeros() as u8))
    }

    pub fn iter(self) -> CellsIter {
        CellsIter(self)
    }
}

#[derive(Clone)]
pub struct CellsIter(Cells);

impl Iterator for CellsIter {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let first = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(first)
    }
}

impl IntoIterator for Cells {
    type Item = Cell;
    type IntoIter = CellsIter;

    fn into_iter(self) -> CellsIter {
        self.iter()
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |set, cell| set | Self::only(cell))
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self & !other
    }
}

impl SubAssign for Cells {
    fn sub_assign(&mut self, other: Self) {
        *self &= !other;
    }
}
