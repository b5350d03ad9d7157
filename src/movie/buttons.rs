//! The buttons of one controller.

use std::fmt;

use derive_more::{BitOr, BitOrAssign};
use serde::{Deserialize, Serialize};

/// The buttons held during one frame, a bit each, in the order that the console reads them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, BitOr, BitOrAssign, Serialize, Deserialize)]
pub struct Buttons(pub u8);

#[allow(missing_docs, reason = "each constant is the button of its name")]
impl Buttons {
    pub const NONE: Self = Self(0);
    pub const A: Self = Self(0x01);
    pub const B: Self = Self(0x02);
    pub const SELECT: Self = Self(0x04);
    pub const START: Self = Self(0x08);
    pub const UP: Self = Self(0x10);
    pub const DOWN: Self = Self(0x20);
    pub const LEFT: Self = Self(0x40);
    pub const RIGHT: Self = Self(0x80);

    /// Whether all of `other` is held.
    #[must_use]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

/// Shows as `RLDUTSBA`, with a dot for each released button. T is Start and S is Select.
impl fmt::Debug for Buttons {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = |(letter, bit): (char, u8)| if self.contains(Self(1 << bit)) { letter } else { '.' };
        out.write_str(&"RLDUTSBA".chars().zip((0..8).rev()).map(mark).collect::<String>())
    }
}
