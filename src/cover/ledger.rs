//! What a search knows so far: its best clearing, its lower bound, and whether that is enough.

use std::time::Instant;

use super::board::Cell;
use crate::anytime::Progress;

pub struct Ledger<'a> {
    pub best: Vec<Cell>,
    pub lower_bound: usize,
    pub nodes: u64,
    /// The number of bombs asked about, if the question is only whether they are enough.
    pub budget: Option<usize>,
    pub began: Instant,
    pub observer: &'a dyn Fn(Progress),
}

impl Ledger<'_> {
    /// Whether the question has been answered.
    pub fn is_settled(&self) -> bool {
        self.lower_bound >= self.best.len()
            || self.budget.is_some_and(|budget| self.best.len() <= budget || self.lower_bound > budget)
    }

    pub fn offer(&mut self, clearing: &[Cell]) {
        if clearing.len() < self.best.len() {
            self.best = clearing.to_vec();
            self.report();
        }
    }

    pub fn raise(&mut self, bound: usize) {
        if bound > self.lower_bound {
            self.lower_bound = bound;
            self.report();
        }
    }

    pub fn report(&self) {
        (self.observer)(Progress {
            seconds: self.began.elapsed().as_secs_f64(),
            best: u32::try_from(self.best.len()).ok(),
            lower_bound: u32::try_from(self.lower_bound).unwrap_or(0),
            nodes: self.nodes,
        });
    }
}
