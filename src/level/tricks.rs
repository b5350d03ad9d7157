//! The moves that a player may want a route to do without.

use itertools::Itertools;
use serde::{Serialize, Serializer};
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use crate::host::text::listed;

/// A move that can be forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Trick {
    /// Walking on air with the golden hammer
    AirWalk,
    /// Letting a blast knock him to the bottom row
    KnockDown,
    /// Hitting a bomb
    Bombs,
    /// Hitting a pillar; a blast may still bring one down
    Pillars,
    /// Walking off one side of the screen and in at the other
    Wrap,
}

/// A set of tricks. It displays as `--forbid` takes it: `air-walk,wrap`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, derive_more::BitOr, derive_more::Display)]
#[display("{}", self.iter().join(","))]
pub struct Tricks(u8);

impl Tricks {
    /// Whether `trick` is one of them.
    #[must_use]
    pub const fn contains(self, trick: Trick) -> bool {
        self.0 >> trick as u8 & 1 == 1
    }

    /// Whether there are none.
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Each of them, in the order of [`Trick`].
    pub fn iter(self) -> impl Iterator<Item = Trick> {
        Trick::VARIANTS.iter().copied().filter(move |&trick| self.contains(trick))
    }

    /// For a sentence: `air-walk, bombs or wrap`.
    pub(crate) fn in_words(self) -> String {
        listed(self.iter(), "or")
    }

    /// `rules` in words, and that these are forbidden, if there are any.
    pub(crate) fn qualify(self, rules: String) -> String {
        if self.is_empty() { rules } else { format!("{rules} without {}", self.in_words()) }
    }
}

impl FromIterator<Trick> for Tricks {
    fn from_iter<I: IntoIterator<Item = Trick>>(tricks: I) -> Self {
        Self(tricks.into_iter().fold(0, |bits, trick| bits | 1 << trick as u8))
    }
}

impl From<Trick> for Tricks {
    fn from(trick: Trick) -> Self {
        Self::from_iter([trick])
    }
}

impl Serialize for Tricks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
