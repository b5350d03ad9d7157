//! The question that a method works on, and its answer so far.

use super::board::CellIndex;
use super::state::BoardState;
use crate::anytime::{Cost, Incumbent, NEVER};
use crate::host::Stop;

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

impl Instance<'_> {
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
