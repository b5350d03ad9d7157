//! The scroll registers, which are also the address of `$2007`. An address is `yyy NN YYYYY XXXXX`: fine Y, nametable,
//! coarse Y and coarse X.

use crate::movie::savestate::SavedPpu;

const COARSE_X: u16 = 0x001F;
const COARSE_Y: u16 = 0x03E0;
const NAMETABLE_X: u16 = 0x0400;
const NAMETABLE_Y: u16 = 0x0800;
const FINE_Y: u16 = 0x7000;
const HORIZONTAL: u16 = NAMETABLE_X | COARSE_X;
const VERTICAL: u16 = FINE_Y | NAMETABLE_Y | COARSE_Y;
const LAST_ROW: u16 = 29 << 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Scroll {
    /// `v` in the usual notation. In the reference core it has a sixteenth bit, which `$2007` can carry into.
    pub current: u16,
    /// `t`.
    temporary: u16,
    pub fine_x: u8,
    pub second_write: bool,
    /// The dots until a write to `$2006` reaches `current`.
    delay: u8,
}

impl Scroll {
    pub fn of(saved: &SavedPpu) -> Self {
        let SavedPpu { address, temporary_address, fine_x, second_write, .. } = *saved;
        Self { current: address, temporary: temporary_address, fine_x, second_write, delay: 0 }
    }

    pub fn is_settled(self) -> bool {
        self.delay == 0
    }

    #[inline]
    pub fn settle_for_a_dot(&mut self) {
        if self.delay == 1 {
            self.current = self.temporary;
        }
        self.delay = self.delay.saturating_sub(1);
    }

    pub fn select_nametable(&mut self, control: u8) {
        self.set_temporary(NAMETABLE_X | NAMETABLE_Y, u16::from(control) << 10);
    }

    pub fn write_scroll(&mut self, value: u8) {
        if self.second_write {
            self.set_temporary(COARSE_Y, u16::from(value) << 2);
            self.set_temporary(FINE_Y, u16::from(value) << 12);
        } else {
            self.set_temporary(COARSE_X, u16::from(value) >> 3);
            self.fine_x = value % 8;
        }
        self.second_write ^= true;
    }

    pub fn write_address(&mut self, value: u8) {
        if self.second_write {
            self.set_temporary(0x00FF, value.into());
            self.delay = 2;
        } else {
            self.set_temporary(0xFF00, u16::from(value & 0x3F) << 8);
        }
        self.second_write ^= true;
    }

    /// Moves right by `tiles`, of which there are 64 across two nametables.
    #[inline]
    pub fn move_right(&mut self, tiles: u16) {
        let column = (self.current & COARSE_X) + tiles;
        self.current = (self.current & !COARSE_X | column & COARSE_X) ^ (column << 5 & NAMETABLE_X);
    }

    /// Moves down by `lines`. Rows 30 and 31 can only be reached by a write, and wrap within their nametable.
    #[inline]
    pub fn move_down(&mut self, lines: u16) {
        let fine = (self.current >> 12 & 7) + lines;
        let mut row = self.current & (NAMETABLE_Y | COARSE_Y);
        for _ in 0..fine / 8 {
            row = match row & COARSE_Y {
                LAST_ROW => !row & NAMETABLE_Y,
                COARSE_Y => row & NAMETABLE_Y,
                _ => row + (1 << 5),
            };
        }
        self.current = self.current & !VERTICAL | (fine % 8) << 12 | row;
    }

    #[inline]
    pub fn return_to_left(&mut self) {
        self.current = self.current & !HORIZONTAL | self.temporary & HORIZONTAL;
    }

    #[inline]
    pub fn return_to_top(&mut self) {
        self.current = self.current & !VERTICAL | self.temporary & VERTICAL;
    }

    pub fn reset(&mut self) {
        *self = Self { current: self.current, temporary: self.temporary, ..Self::default() };
    }

    fn set_temporary(&mut self, field: u16, bits: u16) {
        self.temporary = self.temporary & !field | bits & field;
    }
}
