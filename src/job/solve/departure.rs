//! Where play sets out on a route. The user's own first steps are steered as they stand, and no search changes them.

use crate::play::{Control, Failure, Limits, PlayProgress, Search};
use crate::rules::{PricedRoute, Problem, Route};

pub struct Departure {
    control: Control,
    problem: Problem,
    route: Option<PricedRoute>,
}

impl Departure {
    /// `route` begins with `begin`.
    pub fn new(
        control: &Control,
        problem: &Problem,
        route: Option<&PricedRoute>,
        begin: &Route,
    ) -> Result<Self, Box<Failure>> {
        let Some(whole) = route.filter(|_| !begin.steps().is_empty()) else {
            return Ok(Self { control: control.clone(), problem: problem.clone(), route: route.cloned() });
        };
        let turns = problem.turns(&whole.route).expect("the route has passed the checker");
        // No search sets out in the middle of a run from a hit.
        let running = turns[begin.steps().len() - 1..].iter().take_while(|turn| turn.after.run.is_some());
        let (kept, rest) = turns.split_at(begin.steps().len() + running.count());
        let (control, problem) = (control.steered(&problem.model, kept)?.0, problem.after(kept));
        let route = problem.check(&Route(rest.iter().map(|turn| turn.step).collect())).ok();
        Ok(Self { control, problem, route })
    }

    pub fn search<'a>(&'a self, limits: &'a Limits, observer: &'a (dyn Fn(PlayProgress) + Sync)) -> Search<'a> {
        Search { control: &self.control, problem: &self.problem, route: self.route.as_ref(), limits, observer }
    }
}
