//! Whether a state can still be cleared, by the cheapest test that settles it.

use rustc_hash::FxHashMap;

use super::bound::Bounder;
use super::{SolveOptions, Technique, best_first, route_along, work};
use crate::anytime::{Incumbent, NEVER, Verdict};
use crate::host::Stop;
use crate::level::{Cell, Cells, Grid};
use crate::rules::{Model, Problem, Route, State, Step};

/// Searches are cut by counts of nodes, so that the answers are the same on every machine.
#[derive(Clone, Copy)]
pub struct NodeBudget {
    pub a_question: u64,
    pub in_all: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// By these steps.
    Clearable(Route),
    /// It is proved that no steps clear it.
    Lost,
    Unsettled,
}

impl Outlook {
    pub fn route(self) -> Option<Route> {
        if let Self::Clearable(route) = self { Some(route) } else { None }
    }
}

/// Judges the states that follow from one start, none of them on a run.
pub struct Oracle {
    model: Model,
    bounder: Bounder,
    options: SolveOptions,
    left: NodeBudget,
    /// The hits of the route that was found last. Most of them tend to fit the next state too.
    hits: Vec<Cell>,
    known: FxHashMap<Position, Outlook>,
}

/// All of a state but its times, which decide only what a route costs.
type Position = (Grid, Cell, bool);

fn position(state: &State) -> Position {
    (state.grid.clone(), state.player, state.can_ride)
}

impl Oracle {
    pub fn new(problem: &Problem, budget: NodeBudget, stop: &Stop) -> Self {
        let (memory_limit, stop) = (200 << 20, stop.clone());
        let options = SolveOptions { memory_limit, stop, is_any_route_enough: true, ..SolveOptions::default() };
        let bounder = Bounder::of(problem, &SolveOptions { without: vec![Technique::Landmarks], ..options.clone() });
        let (hits, known) = Default::default();
        Self { model: problem.model, bounder, options, left: budget, hits, known }
    }

    /// Lets it try again at what it could not settle.
    pub fn renew(&mut self, budget: NodeBudget) {
        self.known.retain(|_, outlook| *outlook != Outlook::Unsettled);
        self.left = budget;
    }

    /// Whether `state` is worth going on from, as far as the bounds and the answers so far show. Once no search is
    /// left to show a mistake up, it takes a known route.
    pub fn is_hopeful(&mut self, state: &State) -> bool {
        match self.known.get(&position(state)) {
            Some(outlook) => matches!(outlook, Outlook::Clearable(_)),
            None if self.left.in_all == 0 => matches!(self.judge(state), Outlook::Clearable(_)),
            None => self.bounder.dead_end(state).is_none(),
        }
    }

    /// Whether every answer so far is proved.
    pub fn has_settled_all(&self) -> bool {
        self.known.values().all(|outlook| *outlook != Outlook::Unsettled)
    }

    /// Takes in what was found out elsewhere.
    pub fn learn(&mut self, state: &State, outlook: Outlook) {
        if let Outlook::Clearable(route) = &outlook {
            self.hits = self.problem(state).hits(route);
        }
        self.known.insert(position(state), outlook);
    }

    pub fn judge(&mut self, state: &State) -> Outlook {
        if let Some(known) = self.known.get(&position(state)) {
            return known.clone();
        }
        let problem = self.problem(state);
        let outlook = if self.bounder.dead_end(state).is_some() {
            Outlook::Lost
        } else if let Some(route) = self.along_known_hits(&problem) {
            Outlook::Clearable(route)
        } else {
            self.search_briefly(&problem)
        };
        self.learn(state, outlook.clone());
        outlook
    }

    fn problem(&self, state: &State) -> Problem {
        Problem { model: self.model, start: state.clone() }
    }

    /// Those of the known hits that still find a tile, if they clear it and he can get from each to the next.
    fn along_known_hits(&self, problem: &Problem) -> Option<Route> {
        let (mut state, mut hits) = (problem.start.clone(), self.hits.clone());
        hits.retain(|&player| {
            let swing = self.model.step(&State { player, ..state.clone() }, Step::Swing);
            swing.map(|turn| state = turn.after).is_ok()
        });
        state.grid.is_cleared().then(|| route_along(problem, &hits)).filter(|route| problem.check(route).is_ok())
    }

    fn search_briefly(&mut self, problem: &Problem) -> Outlook {
        let nodes = self.left.a_question.min(self.left.in_all);
        if nodes == 0 {
            return Outlook::Unsettled;
        }
        // With every wall taken for visited there are far fewer states, and most dead ends are still dead.
        let options = SolveOptions { node_limit: Some(nodes), ..self.options.clone() };
        let (is_refuted, spent) = best_first::refute(problem, &options, !Cells::NONE);
        let (outlook, more) = if is_refuted == Some(true) { (Outlook::Lost, 0) } else { self.search(problem, nodes) };
        self.left.in_all = self.left.in_all.saturating_sub(1 + spent / work::NODE + more);
        outlook
    }

    /// A search outside the budget, and the nodes that it took.
    pub fn search(&self, problem: &Problem, nodes: u64) -> (Outlook, u64) {
        let incumbent = Incumbent::new(NEVER, &|_| ());
        best_first::search(problem, &SolveOptions { node_limit: Some(nodes), ..self.options.clone() }, &incumbent);
        let outlook = match incumbent.best() {
            Some(best) => Outlook::Clearable(best.route),
            None if incumbent.verdict() == Verdict::Unclearable => Outlook::Lost,
            None => Outlook::Unsettled,
        };
        (outlook, incumbent.nodes())
    }
}
