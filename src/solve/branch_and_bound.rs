//! The published method: depth-first branch and bound over the order of targets, bounded by a spanning tree.

use super::bound::Bounder;
use super::strikes::PartialRoute;
use super::{SolveOptions, priced};
use crate::anytime::{Incumbent, NEVER, unless_never};
use crate::host::Stop;
use crate::level::Cell;
use crate::rules::{PricedRoute, Problem, Step};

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
    observer: &mut dyn FnMut(&Branch),
) {
    let (bounder, stop) = (Bounder::of(problem, options), &options.stop);
    let mut search = BranchAndBound { problem, incumbent, stop, observer, bounder, tried: 0 };
    incumbent.raise_bound(search.descend(&PartialRoute::new(&problem.start)));
}

struct BranchAndBound<'a> {
    problem: &'a Problem,
    incumbent: &'a Incumbent<'a, PricedRoute>,
    stop: &'a Stop,
    observer: &'a mut dyn FnMut(&Branch),
    bounder: Bounder,
    tried: u64,
}

impl BranchAndBound<'_> {
    /// Returns a bound on the routes that begin so and that the deadline left unsearched.
    fn descend(&mut self, so_far: &PartialRoute) -> u32 {
        let is_lost = self.bounder.dead_end(&so_far.after).is_some();
        let (remaining, tree) = if is_lost { (NEVER, Vec::new()) } else { self.bounder.spanning_tree() };
        let (cost, bound) = (so_far.frames, so_far.frames + remaining);
        let status = if bound >= self.incumbent.cost() {
            BranchStatus::Pruned
        } else if so_far.after.grid.is_cleared() {
            self.incumbent.offer(&priced(self.problem, &so_far.steps));
            BranchStatus::Improved
        } else {
            BranchStatus::Expanded
        };

        let (number, incumbent) = (self.tried, unless_never(self.incumbent.cost()));
        let (steps, tree) = (so_far.steps.steps(), &tree);
        (self.observer)(&Branch { number, cost, bound: unless_never(bound), incumbent, status, steps, tree });
        self.tried += 1;
        if status != BranchStatus::Expanded {
            return NEVER;
        }
        if steps.is_empty() {
            self.incumbent.raise_bound(bound);
        }
        if self.stop.is_due() {
            return bound;
        }
        self.incumbent.count_nodes(1);
        let strikes = so_far.strikes(&self.problem.model);
        strikes.iter().map(|strike| self.descend(strike)).fold(NEVER, u32::min).max(bound)
    }
}
