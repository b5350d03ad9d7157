//! What every search here has in common: it can be stopped at any time, and says what it proved.

mod incumbent;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub use incumbent::{Cost, Incumbent, NEVER, Observer, unless_never};
use serde::{Deserialize, Serialize};

/// What a search proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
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
    Unknown,
}

/// Tells work when to stop: on request, from any clone, or at a deadline.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    requested: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Stop {
    /// The same signal, also due once `limit` has passed from now.
    #[must_use]
    pub fn within(&self, limit: Duration) -> Self {
        let deadline = Instant::now().checked_add(limit).into_iter().chain(self.deadline).min();
        Self { requested: Arc::clone(&self.requested), deadline }
    }

    /// Asks all work that holds this signal to stop.
    pub fn request(&self) {
        self.requested.store(true, Ordering::Relaxed);
    }

    /// Whether a stop was asked for, as opposed to time running out.
    #[must_use]
    pub fn is_requested(&self) -> bool {
        self.requested.load(Ordering::Relaxed)
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Whether it is time to stop.
    #[must_use]
    pub fn is_due(&self) -> bool {
        self.is_requested() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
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

/// The share of `best` that lies above `lower_bound`.
pub fn gap(best: u32, lower_bound: u32) -> f64 {
    f64::from(best.saturating_sub(lower_bound)) / f64::from(best.max(1))
}
