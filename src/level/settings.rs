//! What a level chooses besides its tiles: the rule set, the hammer and the frame costs.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::Serialize;
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use crate::host::text::{Fault, listed};

/// Which tiles may be hit, and with which hammer.
// These are the names. What each means is a row in `rules/table.rs`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Display, IntoStaticStr, EnumMessage, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Rules {
    /// Walls, and a breakable ladder at its foot. Bombs and pillars are scenery.
    Classic,
    /// Walls, any tile of a breakable ladder, bombs and pillars.
    Full,
    /// As `Full`, with the golden hammer: one quick swing a wall, and air-walking.
    Golden,
    /// The real game as its recordings show it, with either hammer.
    #[default]
    Game,
}

/// What the player swings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Display, IntoStaticStr, EnumMessage, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Hammer {
    /// A wall takes a swing for each of its hits
    Plain,
    /// Any wall takes one swing, and its bearer can walk on air
    Golden,
}

impl Rules {
    /// The hammer that these rules prescribe. `Game` takes either, and the plain one unless a level says otherwise.
    #[must_use]
    pub const fn hammer(self) -> Hammer {
        if matches!(self, Self::Golden) { Hammer::Golden } else { Hammer::Plain }
    }

    /// The rules that take the place of these once the player has the golden hammer.
    #[must_use]
    pub const fn with_golden_hammer(self) -> Self {
        self.with_hammer(Hammer::Golden)
    }

    /// The nearest rules under which the player can have `hammer`.
    pub(crate) const fn with_hammer(self, hammer: Hammer) -> Self {
        match (self, hammer) {
            (Self::Classic | Self::Full, Hammer::Golden) => Self::Golden,
            (Self::Golden, Hammer::Plain) => Self::Full,
            _ => self,
        }
    }

    /// Whether the name leaves the hammer open, so that it has to be given beside it.
    pub(crate) const fn takes_either_hammer(self) -> bool {
        matches!(self, Self::Game)
    }

    /// For a sentence: `full rules`, or `game rules with the plain hammer`.
    pub(crate) fn in_words(self, hammer: Hammer) -> String {
        if self.takes_either_hammer() {
            format!("{self} rules with the {hammer} hammer")
        } else {
            format!("{self} rules")
        }
    }

    /// For a table: `full`, or `game, plain`.
    pub(crate) fn label(self, hammer: Hammer) -> String {
        if self.takes_either_hammer() { format!("{self}, {hammer}") } else { self.to_string() }
    }

    pub(crate) const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.first_chunk().unwrap();

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

impl FromStr for Rules {
    type Err = Fault;

    fn from_str(word: &str) -> Result<Self, Fault> {
        let meant = Self::ALL.into_iter().find(|rules| rules.name().eq_ignore_ascii_case(word.trim()));
        meant.ok_or_else(|| Fault::new(format!("unknown rules `{word}`; there are {}", listed(Self::ALL, "and"))))
    }
}

/// The most frames that a level may charge for one move. It keeps every sum far from overflow.
pub const MAX_COST: u32 = 10_000;

/// Frames for a column walked, a row climbed, a row fallen, a swing and a column air-walked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the frames of the move that it names")]
pub struct Costs<T = u32> {
    pub walk: T,
    pub climb: T,
    pub fall: T,
    pub swing: T,
    pub air_walk: T,
}

/// A level's `costs`: each one that is given replaces the default.
pub type CostOverrides = Costs<Option<u32>>;

impl<T> Costs<T> {
    pub(crate) const NAMES: [&'static str; 5] = ["walk", "climb", "fall", "swing", "air_walk"];

    pub(crate) fn from_values([walk, climb, fall, swing, air_walk]: [T; 5]) -> Self {
        Self { walk, climb, fall, swing, air_walk }
    }

    pub(crate) fn values(self) -> [T; 5] {
        [self.walk, self.climb, self.fall, self.swing, self.air_walk]
    }
}

/// Displays as in a level file: `(walk: 17, climb: 53)`.
impl fmt::Display for CostOverrides {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let given = |(name, value): (&str, Option<u32>)| Some(format!("{name}: {}", value?));
        write!(out, "({})", Self::NAMES.into_iter().zip(self.values()).filter_map(given).format(", "))
    }
}
