//! What a level chooses besides its tiles: the rule set and the frame costs.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::text::Fault;

/// Which tiles may be hit, and with which hammer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rules {
    /// Walls, and a breakable ladder at its foot. Bombs and pillars are scenery.
    Classic,
    /// Walls, any tile of a breakable ladder, bombs and pillars.
    #[default]
    Full,
    /// As `Full`, with the golden hammer: one quick swing a wall, and air-walking.
    Golden,
}

impl Rules {
    pub(crate) const ALL: [Self; 3] = [Self::Classic, Self::Full, Self::Golden];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Full => "full",
            Self::Golden => "golden",
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for Rules {
    type Err = Fault;

    fn from_str(word: &str) -> Result<Self, Fault> {
        Self::ALL
            .into_iter()
            .find(|rules| rules.name().eq_ignore_ascii_case(word.trim()))
            .ok_or_else(|| Fault::new(format!("unknown rules `{word}`; there are classic, full and golden")))
    }
}

/// The most frames that a level may charge for one move. It keeps every sum far from overflow.
pub const MAX_COST: u32 = 10_000;

/// A level's `costs`: each one that is given replaces the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CostOverrides {
    pub walk: Option<u32>,
    pub climb: Option<u32>,
    pub fall: Option<u32>,
    pub swing: Option<u32>,
    pub air_walk: Option<u32>,
}

impl CostOverrides {
    pub const NAMES: [&str; 5] = ["walk", "climb", "fall", "swing", "air_walk"];

    pub fn from_values([walk, climb, fall, swing, air_walk]: [Option<u32>; 5]) -> Self {
        Self { walk, climb, fall, swing, air_walk }
    }
}

/// Displays as in a level file: `(walk: 17, climb: 53)`.
impl fmt::Display for CostOverrides {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values = [self.walk, self.climb, self.fall, self.swing, self.air_walk];
        let given = Self::NAMES.iter().zip(values).filter_map(|(name, value)| Some(format!("{name}: {}", value?)));
        write!(out, "({})", given.collect::<Vec<_>>().join(", "))
    }
}
