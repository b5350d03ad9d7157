//! The greedy player who backs out of dead ends.
//!
//! His choices are nearest neighbour's, in its order, and after those every other strike, the quickest first. He takes
//! the first from which the level can be cleared, so his route is the first that a depth-first search comes to. That
//! search would try every order of the hits that follow a mistake. Here an [`Oracle`] says how far back the mistake lies.

use super::outlook::{Oracle, Outlook};
use super::strikes::PartialRoute;
use crate::rules::{Model, Problem, Route, Step};

/// None if no route is found. The oracle gets `nodes` to find a first one, and `spare` is for when it does not.
///
/// A choice that the oracle cannot settle is passed over like a dead end.
pub fn backtracking_route(problem: &Problem, oracle: &mut Oracle, nodes: u64, spare: Option<&Route>) -> Option<Route> {
    let (model, mut sure) = (&problem.model, PartialRoute::new(&problem.start));
    // The steps that are known to clear it from `sure`. Most levels are done before any are needed.
    let mut way_on: Option<Route> = None;
    loop {
        let mut line = greedy_line(model, oracle, &sure);
        if line.last().unwrap_or(&sure).after.grid.is_cleared() {
            return Some(line.pop().unwrap_or(sure).steps);
        }
        let mut rest = way_on.or_else(|| oracle.search(problem, nodes).0.route()).or_else(|| spare.cloned())?;
        oracle.learn(&sure.after, Outlook::Clearable(rest.clone()));
        if line.is_empty() {
            // The choice that leads on was among those passed over.
            (sure, rest) = after_first_strike(model, sure, &rest);
        }
        // What follows a lost state is lost, so bisection finds the first.
        let mut doubtful = &line[..];
        while let (earlier, [middle, later @ ..]) = doubtful.split_at(doubtful.len().saturating_sub(1) / 2) {
            doubtful = earlier;
            if let Some(route) = oracle.judge(&middle.after).route() {
                (sure, rest, doubtful) = (middle.clone(), route, later);
            }
        }
        way_on = Some(rest);
    }
}

/// The first hopeful choice, again and again for as long as there is one.
fn greedy_line(model: &Model, oracle: &mut Oracle, from: &PartialRoute) -> Vec<PartialRoute> {
    let mut is_hopeful = |strike: &PartialRoute| oracle.is_hopeful(&strike.after);
    let next = |so_far: &PartialRoute| {
        if so_far.after.grid.is_cleared() {
            return None;
        }
        let nearest = so_far.nearest_strike(model, &mut is_hopeful);
        nearest.or_else(|| so_far.strikes(model).into_iter().find(&mut is_hopeful))
    };
    std::iter::successors(Some(from.clone()), next).skip(1).collect()
}

/// Follows `route` until it has changed the tiles. Returns what is left of it too.
fn after_first_strike(model: &Model, so_far: PartialRoute, route: &Route) -> (PartialRoute, Route) {
    let steps = route.steps();
    let moves = steps.iter().take_while(|step| !matches!(step, Step::Swing | Step::EndRun)).count();
    let after = steps[..=moves].iter().try_fold(so_far, |so_far, &step| so_far.then(model, step));
    (after.expect("the route is legal"), Route(steps[moves + 1..].to_vec()))
}
