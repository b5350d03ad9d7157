//! The published method: depth-first branch and bound over the order of targets, bounded by a spanning tree.

use super::bound::Bounder;
use super::strikes::strikes;
use super::{SolveOptions, priced};
use crate::anytime::{Incumbent, NEVER, unless_never};
use crate::host::Stop;
use crate::level::Cell;
use crate::rules::{PricedRoute, Problem, Route, State, Step};

/// One branch that the search tried.
pub struct Branch<'a> {
    /// Counted from 0, in the order tried.
    pub number: u64,
    /// The frames of the path so far.
    pub cost: u32,
    /// No route that starts with this path is faster; `None` at a dead end.
    pub bound: Option<u32>,
    /// The best route so far, this one included.
    pub incumbent: Option<u32>,
    pub status: BranchStatus,
    /// The path so far.
    pub steps: &'a [Step],
    /// The spanning tree over the player and what is left.
    pub tree: &'a [(Cell, Cell)],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BranchStatus {
    Expanded,
    Pruned,
    /// It clears the level faster than any route before.
    Improved,
}

/// Takes time exponential in the targets, and memory linear in them.
pub fn search(
    problem: &Problem,
    options: &SolveOptions,
    incumbent: &Incumbent<PricedRoute>,
    stop: &Stop,
    observer: &mut dyn FnMut(&Branch),
) {
    let bounder = Bounder::of(problem, options);
    let mut search = BranchAndBound { problem, incumbent, stop, observer, bounder, steps: Vec::new(), tried: 0 };
    let unsearched = search.descend(&problem.start, 0);
    incumbent.raise_bound(unsearched);
}

struct BranchAndBound<'a> {
    problem: &'a Problem,
    incumbent: &'a Incumbent<'a, PricedRoute>,
    stop: &'a Stop,
    observer: &'a mut dyn FnMut(&Branch),
    bounder: Bounder,
    steps: Vec<Step>,
    tried: u64,
}

impl BranchAndBound<'_> {
    /// Returns a bound on the routes through `state` that the deadline left unsearched.
    fn descend(&mut self, state: &State, cost: u32) -> u32 {
        let is_lost = self.bounder.dead_end(state).is_some();
        let (remaining, tree) = if is_lost { (NEVER, Vec::new()) } else { self.bounder.spanning_tree() };
        let bound = cost + remaining;
        let status = if bound >= self.incumbent.cost() {
            BranchStatus::Pruned
        } else if state.grid.is_cleared() {
            self.incumbent.offer(&priced(self.problem, &Route(self.steps.clone())));
            BranchStatus::Improved
        } else {
            BranchStatus::Expanded
        };

        let (number, incumbent) = (self.tried, unless_never(self.incumbent.cost()));
        let (steps, tree) = (&self.steps, &tree);
        (self.observer)(&Branch { number, cost, bound: unless_never(bound), incumbent, status, steps, tree });
        self.tried += 1;
        if status != BranchStatus::Expanded {
            return NEVER;
        }
        if self.steps.is_empty() {
            self.incumbent.raise_bound(bound);
        }
        if self.stop.is_due() {
            return bound;
        }
        self.incumbent.count_nodes(1);
        let depth = self.steps.len();
        let mut unsearched = NEVER;
        for strike in strikes(&self.problem.model, state) {
            self.steps.extend(strike.steps);
            unsearched = unsearched.min(self.descend(&strike.after, cost + strike.frames));
            self.steps.truncate(depth);
        }
        unsearched.max(bound)
    }
}
