//! The practice cartridge's versions. A movie holds its cartridge's checksum, so a version's bytes never change.

use std::fmt;
use std::str::FromStr;

use super::{Alteration, version_1, version_2};
use crate::host::text::Fault;

/// A version of the practice cartridge. It parses from its number, and displays as it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
#[non_exhaustive]
pub enum CartridgeVersion {
    /// The first, which plays by the rules `full` and `golden`.
    One = 1,
    /// The newest, which plays by the rules found in recordings of the real game.
    #[default]
    Two,
}

impl CartridgeVersion {
    /// Its `.nes` file, with no levels in it.
    pub(super) fn image(self) -> &'static [u8] {
        match self {
            Self::One => version_1::IMAGE,
            Self::Two => version_2::IMAGE,
        }
    }

    /// The bytes of its program that an alteration changes, each after its offset.
    pub(super) fn patch(self, alteration: Alteration) -> Vec<(usize, u8)> {
        match self {
            Self::One => version_1::patch(alteration),
            Self::Two => version_2::patch(alteration),
        }
    }
}

impl fmt::Display for CartridgeVersion {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        (*self as u8).fmt(out)
    }
}

impl FromStr for CartridgeVersion {
    type Err = Fault;

    fn from_str(number: &str) -> Result<Self, Fault> {
        number.parse().ok().and_then(Self::from_repr).ok_or_else(|| {
            Fault::new(format!("version {number:.20} of the practice cartridge is unknown here"))
                .hint(format!("the newest that this wreck has is {}; a later release may have more", Self::default()))
        })
    }
}
