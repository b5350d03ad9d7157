//! Where nearest neighbour goes wrong on a level that it does not clear.

use std::fmt;

use serde::Serialize;

use super::backtracking::backtracking_route;
use super::outlook::{NodeBudget, Oracle, Outlook};
use super::reason::why_unclearable;
use super::{nearest_route, priced};
use crate::host::Stop;
use crate::host::text::counted;
use crate::level::Cell;
use crate::rules::{PricedRoute, Problem, Route, Turn};

/// The names of the two greedy players.
pub const NEAREST: &str = "Nearest neighbour";
pub const BACKTRACKING: &str = "Backtracking greedy";

/// The backtracking player asks many questions, and the fatal step takes few.
pub(super) const FOR_BACKTRACKING: NodeBudget = NodeBudget { a_question: 300, in_all: 3_000 };
const FOR_THE_FATAL_STEP: NodeBudget = NodeBudget { a_question: 1_000, in_all: 3_000 };
/// He looks for a first route himself, since the main search's depends on its threads and its clock.
const NODES_FOR_A_FIRST_ROUTE: u64 = 30_000;

/// How nearest neighbour strands itself on a level that has a route. It displays as a few sentences.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stranding {
    /// As far as it gets.
    pub steps: Route,
    /// The target tiles that then stand.
    pub left: Vec<Cell>,
    /// Whether the level could be cleared from there, by hits on bombs or pillars. None if that is not settled.
    pub clearable: Option<bool>,
    /// The step after which it could not.
    pub fatal: Option<FatalStep>,
    /// The route of a player who chooses as nearest neighbour does, but backs out of dead ends, and makes another
    /// kind of hit where no target is safe to break.
    #[serde(skip)]
    pub backtracking: PricedRoute,
    /// Whether each choice that he passed over is proved to be a dead end.
    pub dead_ends_proved: bool,
}

/// A step after which it is proved that there is no route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FatalStep {
    /// Counted from 1.
    pub step: usize,
    /// The tile that it hits or enters.
    pub at: Cell,
    /// What it does, in words.
    pub action: String,
    /// Whether a route is known from just before it. Otherwise the level may have been lost earlier.
    pub proved: bool,
    /// The target that is lost, or two of which one is.
    pub lost: Vec<Cell>,
    /// Why, in words.
    pub reason: String,
}

impl Stranding {
    /// None if nearest neighbour clears the level, or if no route is found.
    pub(crate) fn find(problem: &Problem, stop: &Stop) -> Option<Self> {
        Self::after(problem, &Route::default(), NODES_FOR_A_FIRST_ROUTE, None, stop)
    }

    /// The same after a search, and after its opening. None too if that ends on a run.
    pub(super) fn beside(problem: &Problem, begin: &Route, best: Option<&PricedRoute>, stop: &Stop) -> Option<Self> {
        // A search that found no route has used up the user's time.
        let nodes = if best.is_some() { NODES_FOR_A_FIRST_ROUTE } else { FOR_BACKTRACKING.a_question };
        Self::after(problem, begin, nodes, best.map(|best| &best.route), stop)
    }

    fn after(problem: &Problem, begin: &Route, nodes: u64, known: Option<&Route>, stop: &Stop) -> Option<Self> {
        let rest = Some(problem.after(&problem.turns(begin).ok()?)).filter(|rest| rest.start.run.is_none())?;
        let steps = begin.then(nearest_route(&rest).steps());
        let turns = problem.turns(&steps).expect("nearest neighbour takes only legal steps");
        let end = Some(problem.state_after(&turns)).filter(|end| !end.grid.is_cleared())?;

        let mut oracle = Oracle::new(&rest, FOR_BACKTRACKING, stop);
        let spare = known.map(|route| Route(route.steps()[begin.steps().len()..].to_vec()));
        let route = begin.then(backtracking_route(&rest, &mut oracle, nodes, spare.as_ref())?.steps());
        let dead_ends_proved = oracle.has_settled_all();
        oracle.renew(FOR_THE_FATAL_STEP);

        let shared = steps.steps().iter().zip(route.steps()).take_while(|(own, other)| own == other).count();
        let way_on = Route(route.steps()[shared..].to_vec());
        oracle.learn(problem.state_after(&turns[..shared]), Outlook::Clearable(way_on));
        let (mut clearable, mut fatal) = (Some(true), None);
        for (turn, number) in turns.iter().zip(1..).skip(shared) {
            let outlook = oracle.judge(&turn.after);
            if outlook == Outlook::Lost {
                fatal = Some(FatalStep::new(problem, turn, number, clearable == Some(true)));
                clearable = Some(false);
                break;
            }
            clearable = (outlook != Outlook::Unsettled).then_some(true);
        }
        let (left, backtracking) = (end.grid.targets().iter().collect(), priced(problem, &route));
        Some(Self { steps, left, clearable, fatal, backtracking, dead_ends_proved })
    }

    /// The targets to point at: those that are lost, or else all that are left.
    pub(crate) fn missed(&self) -> &[Cell] {
        self.fatal.as_ref().map_or(&self.left, |fatal| &fatal.lost)
    }
}

impl FatalStep {
    fn new(problem: &Problem, turn: &Turn, step: usize, proved: bool) -> Self {
        let (reason, named) = why_unclearable(&Problem { start: turn.after.clone(), ..*problem });
        let (at, lost) = (turn.entered, (named & turn.after.grid.targets()).iter().collect());
        let action = match turn.fallen_rows() {
            _ if turn.step.is_swing() => format!("the hit on the {} at {at}", turn.before.grid[at]),
            0 => format!("the move to {at}"),
            rows => format!("the fall of {} from {at}", counted(rows, "row")),
        };
        Self { step, at, action, proved, lost, reason }
    }
}

impl fmt::Display for FatalStep {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { step, action, proved, .. } = self;
        write!(out, "It goes wrong at step {step}{}, {action}.", if *proved { "" } else { " at the latest" })
    }
}

impl fmt::Display for Stranding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (steps, left) = (counted(self.steps.steps().len(), "step"), counted(self.left.len(), "target tile"));
        write!(out, "{NEAREST} has no route: it stops after {steps}, with {left} out of reach. ")?;
        match &self.fatal {
            Some(fatal @ FatalStep { proved: true, reason, .. }) => {
                write!(
                    out,
                    "{fatal} Proved: there is a route before that step, and none after it. From then on, {reason}."
                )
            }
            Some(fatal) => write!(out, "{fatal} There is no route after that step. From then on, {}.", fatal.reason),
            None if self.clearable == Some(true) => {
                out.write_str("No step was fatal: the way on takes a bomb or a pillar, which it never uses.")
            }
            None => out.write_str("It is not settled whether a bomb or a pillar would lead on from there."),
        }
    }
}
