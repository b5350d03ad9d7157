//! What a search found and proved.

use itertools::Itertools;

use super::{BACKTRACKING, NEAREST, Stranding};
use crate::anytime::{self, Progress, Verdict};
use crate::host::Stop;
use crate::level::Cells;
use crate::rules::{PricedRoute, Problem, Route};

/// The result of a search. Every route in it has passed the rules' checker.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// The steps that every route was made to begin with. The verdict and the bound speak only of such routes.
    pub begin: Route,
    /// What was proved.
    pub verdict: Verdict,
    /// No route takes fewer frames. It is 0 if there is proved to be none.
    pub lower_bound: u32,
    /// Why there is no route, in words, if that is proved.
    pub reason: Option<String>,
    /// The tiles that the reason names.
    pub(crate) reason_cells: Cells,
    /// Under the `game` rules: the level has Spike, whose help may allow a play that is faster than any route.
    pub leaves_out_spike: bool,
    /// The nodes that the search expanded.
    pub nodes: u64,
    /// The time that the search took.
    pub seconds: f64,
    /// The nearest-neighbour route, unless it strands itself.
    pub nearest: Option<PricedRoute>,
    /// How it does so, once [`Solution::with_stranding`] has looked.
    pub(crate) stranding: Option<Stranding>,
    /// The fastest route found.
    pub best: Option<PricedRoute>,
    /// The fastest routes that differ in their order of targets, starting with `best`.
    pub top: Vec<PricedRoute>,
    /// Whether it is proved that no other order beats a route of `top`.
    pub top_proved: bool,
    /// The best route and the bound at each improvement.
    pub history: Vec<Progress>,
}

impl Solution {
    /// The share of the best route's frames that is not proved necessary, from 0 to 1.
    #[must_use]
    pub fn gap(&self) -> Option<f64> {
        self.best.as_ref().map(|best| anytime::gap(best.frames, self.lower_bound))
    }

    /// Adds how nearest neighbour strands itself, if it does. A search that was cut short may have no route as good as
    /// the backtracking player's, which then becomes the best.
    pub(crate) fn with_stranding(mut self, problem: &Problem, most: usize, stop: &Stop) -> Self {
        if self.nearest.is_none() && self.reason.is_none() {
            self.stranding = Stranding::beside(problem, &self.begin, self.best.as_ref(), stop);
        }
        let is_better = |route: &PricedRoute| self.best.as_ref().is_none_or(|best| route.frames < best.frames);
        if let Some(route) = self.stranding.as_ref().map(|it| it.backtracking.clone()).filter(is_better) {
            self.take_in(problem, [route], most);
        }
        self
    }

    /// The greedy player that the best route is held against, by name: nearest neighbour, unless it strands itself.
    #[must_use]
    pub fn greedy(&self) -> Option<(&'static str, &PricedRoute)> {
        let backtracking = self.stranding.as_ref().map(|stranding| (BACKTRACKING, &stranding.backtracking));
        self.nearest.as_ref().map(|nearest| (NEAREST, nearest)).or(backtracking)
    }

    /// Takes in more routes, keeps the `most` fastest orders, and judges the best by the bound.
    pub(super) fn take_in(&mut self, problem: &Problem, routes: impl IntoIterator<Item = PricedRoute>, most: usize) {
        let all = self.top.drain(..).chain(routes).sorted_by_key(|it| it.frames);
        self.top = all.unique_by(|it| problem.target_order(&it.route)).take(most.max(1)).collect();
        self.best = self.top.first().cloned();
        self.verdict = match &self.best {
            Some(best) if best.frames <= self.lower_bound => Verdict::Optimal,
            Some(_) => Verdict::Feasible,
            None => Verdict::Unknown,
        };
    }

    /// For a sentence: the routes that the verdict speaks of, after "no".
    pub(crate) fn scope(&self) -> &'static str {
        if self.begin.steps().is_empty() { "route" } else { "route that begins so" }
    }
}
