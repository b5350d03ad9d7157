//! The question that a method works on, and its answer so far.

use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::board::{Board, CellIndex, Range};
use super::state::BoardState;
use crate::anytime::{Cost, Incumbent, NEVER, OnProgress};
use crate::host::Stop;

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray, serde::Serialize)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Branch and cut, with a beam and annealing for good clearings early
    #[default]
    Exact,
    /// Always the bomb that destroys most crates
    Greedy,
    /// Breadth-first search over every position; for about 30 crates at most
    Brute,
}

/// Choices for a search. Start from [`Options::default`] and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// [`Method::Exact`] by default.
    pub method: Method,
    /// Stop as soon as it is known whether this many bombs are enough.
    pub budget: Option<usize>,
    /// Ends the search early. There is no time limit but one given by [`Stop::within`].
    pub stop: Stop,
}

impl Cost for Vec<CellIndex> {
    const IS_KEPT: bool = false;

    fn cost(&self) -> u32 {
        self.len().try_into().unwrap_or(NEVER)
    }
}

pub struct Instance<'a> {
    pub start: BoardState<'a>,
    pub incumbent: Incumbent<'a, Vec<CellIndex>>,
    pub budget: Option<usize>,
    pub stop: &'a Stop,
}

impl<'a> Instance<'a> {
    pub fn new(board: &'a Board, range: Range, options: &'a Options, observer: OnProgress<'a, Vec<CellIndex>>) -> Self {
        let (start, incumbent) = (BoardState::new(board, range), Incumbent::new(NEVER, observer));
        Self { start, incumbent, budget: options.budget, stop: &options.stop }
    }

    /// Whether the question has been answered, or it is time to stop.
    pub fn is_over(&self) -> bool {
        let undecided = self.incumbent.lower_bound() as usize..self.incumbent.cost() as usize;
        undecided.is_empty() || self.budget.is_some_and(|budget| !undecided.contains(&budget)) || self.stop.is_due()
    }

    /// Takes a proof that no clearing is shorter than `bound`.
    pub fn prove(&self, bound: usize) {
        let bound = u32::try_from(bound).ok().filter(|&bound| bound <= self.incumbent.cost());
        self.incumbent.raise_bound(bound.expect("no clearing beats a lower bound"));
    }
}
