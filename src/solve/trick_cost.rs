//! What it costs to do without tricks: the same search again, with them allowed.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::{Solution, SolveOptions, search_after};
use crate::anytime::{OnProgress, Verdict};
use crate::host::text::counted;
use crate::rules::{PricedRoute, Problem, Route, RouteError};

/// The frames that the forbidden tricks would save. It displays as a sentence.
///
/// Each optimum lies between its bound and its best route, so their difference lies between `at_least` and `at_most`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TrickCost {
    /// The cost, if it is proved.
    pub frames: Option<u32>,
    /// None unless there is a route without the tricks.
    pub at_least: Option<u32>,
    /// The same.
    pub at_most: Option<u32>,
    /// What was proved with every trick allowed.
    pub verdict: Verdict,
    /// No route is faster even then.
    pub lower_bound: u32,
    /// The fastest route found then.
    pub best: Option<PricedRoute>,
}

/// Searches as [`search_after`] does, and prices the forbidden tricks if there are any. That takes the last quarter of the
/// time limit, and whatever the first search leaves.
pub fn search_with_cost(
    problem: &Problem,
    begin: &Route,
    options: &SolveOptions,
    observer: OnProgress<PricedRoute>,
) -> Result<(Solution, Option<TrickCost>), RouteError> {
    if problem.tricks_forgone().is_empty() {
        let solution = search_after(problem, begin, options, observer)?;
        let nothing = solution.best.as_ref().map(|_| 0);
        let cost = TrickCost { frames: nothing, at_most: nothing, ..TrickCost::new(&solution, &solution) };
        return Ok((solution, Some(cost).filter(|_| !problem.model.forbidden.is_empty())));
    }
    let free = problem.allowing(problem.model.forbidden);
    let within = |time_limit| SolveOptions { time_limit, ..options.clone() };
    let mut solution = search_after(problem, begin, &within(options.time_limit / 4 * 3), observer)?;
    let left = options.time_limit.saturating_sub(Duration::from_secs_f64(solution.seconds));
    let mut unrestricted = search_after(&free, begin, &SolveOptions { top: 1, ..within(left) }, &|_| ())?;
    if solution.verdict != Verdict::Unclearable && unrestricted.verdict != Verdict::Unclearable {
        // A bound on all routes is one on some of them.
        solution.lower_bound = solution.lower_bound.max(unrestricted.lower_bound);
        adopt(&mut solution, problem, unrestricted.best.as_ref());
        adopt(&mut unrestricted, &free, solution.best.as_ref());
    }
    let cost = TrickCost::new(&solution, &unrestricted);
    Ok((solution, Some(cost)))
}

/// Takes the other search's route if it is legal and faster.
fn adopt(solution: &mut Solution, problem: &Problem, other: Option<&PricedRoute>) {
    let is_faster = |other: &PricedRoute| solution.best.as_ref().is_none_or(|best| other.frames < best.frames);
    let faster = other.and_then(|other| problem.check(&other.route).ok()).filter(is_faster);
    solution.take_in(problem, faster, solution.top.len());
}

impl TrickCost {
    /// The same, now that the search without the tricks may have a faster route, which is one with them too.
    pub(crate) fn with_best_of(self, restricted: &Solution) -> Self {
        let Some(own) = restricted.best.as_ref().filter(|_| self.frames.is_none()) else { return self };
        let best = self.best.filter(|best| best.frames <= own.frames).unwrap_or_else(|| own.clone());
        let verdict = if best.frames <= self.lower_bound { Verdict::Optimal } else { Verdict::Feasible };
        Self::new(
            restricted,
            &Solution { verdict, lower_bound: self.lower_bound, best: Some(best), ..Solution::default() },
        )
    }

    fn new(restricted: &Solution, Solution { verdict, lower_bound, best, .. }: &Solution) -> Self {
        let both = restricted.best.as_ref().zip(best.as_ref());
        let at_least = both.map(|(_, free)| restricted.lower_bound.saturating_sub(free.frames));
        let at_most = both.map(|(own, _)| own.frames - lower_bound);
        let frames = at_least.filter(|_| at_least == at_most);
        Self { frames, at_least, at_most, verdict: *verdict, lower_bound: *lower_bound, best: best.clone() }
    }
}

impl fmt::Display for TrickCost {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.frames, self.at_least.zip(self.at_most)) {
            (Some(0), _) => return out.write_str("nothing: no route is faster with every trick allowed"),
            (Some(frames), _) => write!(out, "{}: ", counted(frames, "frame"))?,
            (None, Some((least, most))) => write!(out, "from {least} to {}, not settled: ", counted(most, "frame"))?,
            (None, None) => out.write_str("no figure, for want of a route; ")?,
        }
        out.write_str("with every trick allowed, ")?;
        match (&self.best, self.verdict) {
            (Some(best), Verdict::Optimal) => write!(out, "the optimum is {}", counted(best.frames, "frame")),
            (Some(best), _) => write!(out, "the best found is {}", counted(best.frames, "frame")),
            (None, Verdict::Unclearable) => out.write_str("there is no route either"),
            (None, _) => out.write_str("no route was found either"),
        }
    }
}
