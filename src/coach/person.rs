//! A person's hands, tried on the console: he goes from tile centre to tile centre, and his presses come late.

use itertools::Itertools;

use super::legs::count;
use super::savings::without_each_trick;
use crate::level::Costs;
use crate::play::{Blame, Control, Effort, Entry, Failure, Lateness};
use crate::rules::{Model, PricedRoute, Problem};

/// A route is for a person if it works however late each press is, up to this many frames.
pub const LATEST_PRESS: u8 = 4;
/// The first is the usual one, by which a route is timed.
const TRIALS: [Lateness; 4] = [&[LATEST_PRESS / 2], &[LATEST_PRESS], &[0], &[4, 0, 1, 4, 3, 0, 2]];

/// A route that leaves no time is sought again for players who take so many quarters longer over each move.
const SLOWER: [u32; 2] = [1, 4];

/// Where a person stands, in each trial.
#[derive(Clone)]
pub struct Person([Control; TRIALS.len()]);

impl Person {
    pub fn at(control: &Control) -> Self {
        Self(TRIALS.map(|lateness| control.pressing_late(lateness)))
    }

    /// In the same place with no enemies, as far as the cartridge allows that.
    pub fn undisturbed(control: &Control) -> Self {
        let calm = control.has_enemies.then(|| Entry::new(control.game().clone().without_enemies(), None).ok());
        Self::at(calm.flatten().as_ref().map_or(control, Entry::control))
    }

    /// The trial by which a route is timed.
    pub fn usual(&self) -> &Control {
        &self.0[0]
    }

    /// Where he stands after a move, if it works in every trial.
    pub fn after(&self, make: impl Fn(&Control) -> Option<Control>) -> Option<Self> {
        self.0.iter().map(make).collect::<Option<Vec<_>>>()?.try_into().ok().map(Self)
    }

    /// What goes wrong with the route in the first trial that fails. A fireball is not the route's fault.
    pub fn trouble(&self, problem: &Problem, route: &PricedRoute) -> Option<String> {
        let mut failures = self.0.iter().filter_map(|control| control.steer(problem, &route.route).err());
        failures.find(|failure| !is_enemys_doing(failure))?.take.differences.pop().map(|met| met.what)
    }

    /// The fastest route with no trouble, of those for a slower player and those without one of the tricks of `best`.
    pub fn easier(&self, problem: &Problem, best: &PricedRoute, effort: &Effort) -> Option<PricedRoute> {
        let slower = SLOWER.map(|quarters| slowed(problem, quarters)).into_iter();
        let easier = slower.chain(without_each_trick(problem, best).map(|(_, without)| without));
        let routes = easier.filter_map(|easier| problem.check(&effort.solve_briefly(&easier).best?.route).ok());
        routes.sorted_by_key(|route| route.frames).find(|route| self.trouble(problem, route).is_none())
    }

    /// The phase's clock at the end of the route, and whether all of it was played. From where he is stopped on, the model
    /// prices it.
    pub fn time(&self, problem: &Problem, route: &PricedRoute) -> (u32, bool) {
        let failure = match self.usual().steer(problem, &route.route) {
            Ok(take) => return (take.clock(), true),
            Err(failure) => failure,
        };
        let (turns, taken) = (problem.turns(&route.route).unwrap_or_default(), self.last_turn(&failure).unwrap_or(0));
        let until = failure.take.steps.last().map_or(0, |last| last.frame.saturating_sub(self.usual().frames()));
        let rest: u32 = turns.iter().skip(taken).map(|turn| turn.frames).sum();
        (self.usual().game().attempt.frames + count(until) + rest, false)
    }

    /// The index of the route's turn in which an enemy first stops him.
    pub fn threat(&self, problem: &Problem, route: &PricedRoute) -> Option<usize> {
        self.last_turn(self.usual().steer(problem, &route.route).err().as_ref().filter(|it| is_enemys_doing(it))?)
    }

    fn last_turn(&self, failure: &Failure) -> Option<usize> {
        failure.take.steps.len().checked_sub(self.usual().so_far().steps.len() + 1)
    }
}

pub fn is_enemys_doing(failure: &Failure) -> bool {
    failure.take.differences.iter().any(|met| matches!(met.blame, Blame::LostLife | Blame::Enemy))
}

fn slowed(problem: &Problem, quarters: u32) -> Problem {
    let costs = Costs::from_values(problem.model.costs.values().map(|frames| frames + frames * quarters / 4));
    Problem { model: Model { costs, ..problem.model }, start: problem.start.clone() }
}
