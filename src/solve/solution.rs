//! What a search found and proved.

use itertools::Itertools;

use crate::anytime::{self, Progress, Verdict};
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
