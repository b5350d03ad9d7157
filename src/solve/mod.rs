//! Finding routes and proving them.

mod backtracking;
mod begin;
mod best_first;
mod bound;
mod branch_and_bound;
mod options;
mod orders;
mod outlook;
mod reason;
mod solution;
mod state;
mod stranding;
mod strikes;
#[cfg(test)]
mod tests;
mod trick_cost;
mod verdicts;
mod work;

pub use begin::search_after;
use bound::Bounder;
pub use branch_and_bound::{Branch, BranchStatus};
pub use options::{Method, SolveOptions, Technique};
pub use orders::Orders;
use reason::why_unclearable;
pub use solution::Solution;
pub use stranding::{BACKTRACKING, FatalStep, NEAREST, Stranding};
pub use strikes::{nearest_route, route_along};
pub use trick_cost::{TrickCost, search_with_cost};
pub use verdicts::for_level;

use crate::anytime::{Cost, Incumbent, NEVER, OnProgress, Verdict};
use crate::host::Stop;
use crate::level::Cell;
use crate::rules::{Model, PricedRoute, Problem, Route, State};

impl Cost for PricedRoute {
    /// The search for other orders starts from the beaten routes.
    const IS_KEPT: bool = true;

    fn cost(&self) -> u32 {
        self.frames
    }
}

/// Searches for the fastest route, telling `observer` of each improvement.
pub fn search(problem: &Problem, options: &SolveOptions, observer: OnProgress<PricedRoute>) -> Solution {
    run_method(problem, options, observer, |options, incumbent| match options.method {
        Method::Anytime => best_first::search(problem, options, incumbent),
        Method::Beam => best_first::plain_beam(problem, options, incumbent),
        Method::Mst => branch_and_bound::search(problem, options, incumbent, &mut |_| {}),
    })
}

/// Whether the bounds alone prove that there is no route, which takes microseconds.
pub fn is_dead_end(model: Model, state: &State) -> bool {
    let problem = &Problem { model, start: state.clone() };
    let options =
        SolveOptions { without: vec![Technique::DistanceCache, Technique::Landmarks], ..SolveOptions::default() };
    Bounder::of(problem, &options).dead_end(state).is_some()
}

/// Runs the plain branch and bound, showing `observer` every branch.
pub fn trace_branches(problem: &Problem, options: &SolveOptions, observer: &mut dyn FnMut(&Branch)) -> Solution {
    run_method(problem, options, &|_| {}, |options, incumbent| {
        branch_and_bound::search(problem, options, incumbent, observer);
    })
}

/// The best route that a search finds, without the work of saying why there is none.
pub fn any_route(problem: &Problem, options: &SolveOptions) -> Option<Route> {
    let incumbent = Incumbent::new(NEVER, &|_| ());
    best_first::search(problem, options, &incumbent);
    incumbent.best().map(|best| best.route)
}

/// The route that makes the hits of one for another problem, put into a better order. None if they do not clear this one.
pub fn adapted(problem: &Problem, hits: &[Cell], stop: &Stop) -> Option<PricedRoute> {
    Some(best_first::polished(problem, problem.check(&route_along(problem, hits)).ok()?, stop).0)
}

/// The frames of the best route that a brief search finds. It is enough to weigh one problem against another.
pub fn quick_frames(problem: &Problem) -> Option<u32> {
    let options = SolveOptions { node_limit: Some(200), ..SolveOptions::default() };
    search(problem, &options, &|_| ()).best.map(|best| best.frames)
}

/// The fastest route of each order of targets that takes at most `max_frames`; the `most` fastest if there are more.
pub fn routes_within(
    problem: &Problem,
    options: &SolveOptions,
    known: &[PricedRoute],
    max_frames: u32,
    most: usize,
) -> Orders {
    // One more than is wanted tells whether there are more.
    let mut orders = orders::fastest(problem, options, known, max_frames, most.saturating_add(1));
    orders.complete &= orders.routes.len() <= most;
    orders.routes.truncate(most);
    orders
}

/// What surrounds every method: nearest neighbour first, then the alternatives and the verdict.
fn run_method(
    problem: &Problem,
    options: &SolveOptions,
    observer: OnProgress<PricedRoute>,
    method: impl FnOnce(&SolveOptions, &Incumbent<PricedRoute>),
) -> Solution {
    let incumbent = Incumbent::new(NEVER, observer);
    let options = &options.within(options.time_limit);
    let nearest = problem.check(&nearest_route(problem)).ok();
    if let Some(nearest) = &nearest {
        incumbent.offer(nearest);
    }
    let wants_alternatives = options.top > 1;
    method(&if wants_alternatives { options.within(options.time_limit / 4 * 3) } else { options.clone() }, &incumbent);

    let Orders { routes: top, complete } = if wants_alternatives && incumbent.cost() < NEVER {
        let orders = orders::fastest(problem, options, &incumbent.answers(), NEVER, options.top);
        orders.routes.iter().take(1).for_each(|fastest| incumbent.offer(fastest));
        incumbent.raise_bound(if orders.complete { NEVER } else { 0 });
        orders
    } else {
        Orders { routes: Vec::from_iter(incumbent.best()), complete: true }
    };
    let (verdict, progress) = (incumbent.verdict(), incumbent.progress());
    let (reason, reason_cells) = (verdict == Verdict::Unclearable).then(|| why_unclearable(problem)).unzip();
    Solution {
        verdict,
        lower_bound: progress.lower_bound,
        reason,
        reason_cells: reason_cells.unwrap_or_default(),
        nodes: progress.nodes,
        seconds: progress.seconds,
        nearest,
        best: top.first().cloned(),
        top,
        top_proved: complete && incumbent.is_settled(),
        history: [incumbent.history(), vec![progress]].concat(),
        ..Solution::default()
    }
}

/// Checks and prices a route that a search made.
fn priced(problem: &Problem, route: &Route) -> PricedRoute {
    problem.check(route).unwrap_or_else(|error| panic!("the search made an illegal route, {route}: {error}"))
}
