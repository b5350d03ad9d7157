//! Moving and spreading whole sets of cells at once.

use super::{COLUMNS, Cells};

const FIRST_COLUMN: u128 = 0x0001_0001_0001_0001_0001_0001_0001_0001;
const LAST_COLUMN: u128 = FIRST_COLUMN << 15;

impl Cells {
    pub const BOTTOM: Self = Self(0xffff << 112);

    /// Each cell moved a row up; the top row is lost.
    pub const fn up(self) -> Self {
        Self(self.0 >> COLUMNS)
    }

    /// Each cell moved a row down; the bottom row is lost.
    pub const fn down(self) -> Self {
        Self(self.0 << COLUMNS)
    }

    /// With left and right exchanged.
    pub const fn mirrored(self) -> Self {
        // Reversing all bits also reverses the rows, and reversing the bytes puts those back with their halves exchanged.
        const LOW_HALVES: u128 = FIRST_COLUMN * 0xff;
        let halves = self.0.reverse_bits().swap_bytes();
        Self((halves & LOW_HALVES) << 8 | halves >> 8 & LOW_HALVES)
    }

    /// The left and right neighbours, and if it `wraps` those across the screen's edge too.
    pub const fn beside(self, wraps: bool) -> Self {
        let within = (self.0 & !FIRST_COLUMN) >> 1 | (self.0 & !LAST_COLUMN) << 1;
        let across = (self.0 & FIRST_COLUMN) << 15 | (self.0 & LAST_COLUMN) >> 15;
        Self(if wraps { within | across } else { within })
    }

    /// These cells and the unbroken runs of `through` directly above them.
    pub fn spread_up(self, through: Self) -> Self {
        self.spread(through, COLUMNS.into(), 3, |bits, by| bits >> by)
    }

    /// These cells and the unbroken runs of `through` directly below them.
    pub fn spread_down(self, through: Self) -> Self {
        self.spread(through, COLUMNS.into(), 3, |bits, by| bits << by)
    }

    /// These cells and the unbroken runs of `through` to their left. `through` must leave out the side columns.
    pub fn spread_left(self, through: Self) -> Self {
        self.spread(through, 1, 4, |bits, by| bits >> by)
    }

    /// These cells and the unbroken runs of `through` to their right. `through` must leave out the side columns.
    pub fn spread_right(self, through: Self) -> Self {
        self.spread(through, 1, 4, |bits, by| bits << by)
    }

    /// Both [`spread_left`](Self::spread_left) and [`spread_right`](Self::spread_right).
    pub fn spread_sideways(self, through: Self) -> Self {
        self.spread_left(through) | self.spread_right(through)
    }

    /// A Kogge-Stone fill: each round doubles the distance covered.
    #[inline]
    fn spread(self, through: Self, stride: u32, rounds: u32, shift: impl Fn(u128, u32) -> u128) -> Self {
        let (mut filled, mut open) = (self.0, through.0);
        for round in 0..rounds {
            filled |= open & shift(filled, stride << round);
            open &= shift(open, stride << round);
        }
        Self(filled)
    }
}
