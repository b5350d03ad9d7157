//! What every search here has in common: it can be stopped at any time, and says what it proved.

mod incumbent;

use std::fmt;

pub use incumbent::{Cost, Improvement, Incumbent, NEVER, OnProgress, lock, unless_never};
use serde::{Deserialize, Serialize};

/// What a search proved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    /// The best answer is proved: none is better.
    Optimal,
    /// There is an answer and a true lower bound, with a gap between them.
    Feasible,
    /// It is proved that there is no answer.
    Unclearable,
    /// No answer was found, and none was ruled out.
    #[default]
    Unknown,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// Time since the search began.
    pub seconds: f64,
    /// The cost of the best answer so far.
    pub best: Option<u32>,
    /// No answer costs less than this.
    pub lower_bound: u32,
    /// Nodes expanded so far.
    pub nodes: u64,
}

impl Progress {
    /// The share of the best answer's cost that is not proved necessary, from 0 to 1.
    #[must_use]
    pub fn gap(&self) -> Option<f64> {
        self.best.map(|best| gap(best, self.lower_bound))
    }
}

/// Displays as `best 930, bound 900, gap 3.2%`.
impl fmt::Display for Progress {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = self.lower_bound;
        match self.best.zip(self.gap()) {
            Some((best, gap)) => write!(out, "best {best}, bound {bound}, gap {:.1}%", 100.0 * gap),
            None => write!(out, "nothing found yet, bound {bound}"),
        }
    }
}

/// The path that ends with `last`, from its start, given the link `before` each.
pub fn trace_back<T>(last: Option<T>, before: impl FnMut(&T) -> Option<T>) -> Vec<T> {
    let mut path: Vec<T> = std::iter::successors(last, before).collect();
    path.reverse();
    path
}

/// The share of `best` that lies above `lower_bound`.
pub fn gap(best: u32, lower_bound: u32) -> f64 {
    f64::from(best.saturating_sub(lower_bound)) / f64::from(best.max(1))
}
