//! How one assumption about a cartridge fared. A finding quotes RAM, and never the ROM's bytes, so it can be shared.

use serde::{Deserialize, Serialize};

/// How one assumption fared.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// What is assumed, in words.
    pub assumption: String,
    /// Whether it holds.
    pub status: Status,
    /// What was seen.
    pub seen: String,
    /// No movie can be made if it does not hold.
    pub vital: bool,
    /// What movies do without, because the truth could not be learnt.
    pub given_up: Option<String>,
}

/// Whether an assumption holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Status {
    Holds,
    Differs,
    Unchecked,
}

impl Finding {
    pub(crate) fn new(assumption: impl Into<String>, holds: bool, seen: impl Into<String>) -> Self {
        let status = if holds { Status::Holds } else { Status::Differs };
        Self { assumption: assumption.into(), status, seen: seen.into(), vital: false, given_up: None }
    }

    /// It holds if what was `seen` is what is `documented`.
    pub(crate) fn compare<T: PartialEq + ToString>(subject: &str, documented: &T, seen: &T) -> Self {
        Self::new(format!("{subject}: {}", documented.to_string()), documented == seen, seen.to_string())
    }

    pub(crate) fn unchecked(assumption: impl Into<String>, why: impl Into<String>) -> Self {
        Self { status: Status::Unchecked, ..Self::new(assumption, false, why) }
    }

    pub(crate) fn vital(self) -> Self {
        Self { vital: true, ..self }
    }

    pub(crate) fn giving_up(self, what: &str) -> Self {
        Self { given_up: Some(what.into()), ..self }
    }

    /// Whether no movie can be made because of it.
    #[must_use]
    pub fn fails(&self) -> bool {
        self.vital && self.status != Status::Holds
    }
}
