//! From the search's moves back to a route, with the swings that were put off in their places.

use itertools::chain;

use super::transition::{Answers, StepLog, Transition};
use super::{Domain, MacroMove, SearchState, Successors};
use crate::level::{CELLS, Cell, Trick};
use crate::rules::{Problem, Route, Step};

struct RouteDraft {
    /// Each step, and the swings put in after it. The first entry is the start.
    entries: Vec<(Option<Step>, u32)>,
    /// For the tile now on each cell, the entry of the last visit to it.
    last_visit: [usize; CELLS],
}

impl StepLog for &mut RouteDraft {
    fn visit(&mut self, cell: Cell) {
        self.last_visit[cell.index()] = self.entries.len() - 1;
    }

    fn sink(&mut self, from: Cell, to: Cell) {
        self.last_visit[to.index()] = self.last_visit[from.index()];
    }

    fn swing_at_last_visit(&mut self, cell: Cell, swings: u32) {
        self.entries[self.last_visit[cell.index()]].1 += swings;
    }
}

impl Domain {
    /// The state that a search starts from, and the frames that it has already paid.
    pub fn opening(&self, problem: &Problem) -> (SearchState, u32) {
        let transition = self.open(problem, ());
        (transition.state, transition.swing_frames)
    }

    fn open<R: StepLog>(&self, problem: &Problem, log: R) -> Transition<'_, R> {
        let mut transition = Transition::new(self, SearchState::new(&problem.start), Answers::default(), log);
        transition.state.can_ride &=
            transition.state.player != transition.state.player.bottom() && self.allows(Trick::KnockDown);
        transition.arrive();
        transition
    }
}

/// The route of `moves`, which lead from the opening to a state with nothing pending.
pub fn transcribe(problem: &Problem, domain: &Domain, moves: &[MacroMove]) -> Route {
    let mut draft = RouteDraft { entries: vec![(None, 0)], last_visit: [0; CELLS] };
    let mut state = domain.open(problem, &mut draft).state;
    let mut successors = Successors::default();
    for &next in moves {
        for (from, step) in next.walk(&successors.explore(domain, &state)) {
            (&mut draft).visit(from);
            draft.entries.push((Some(step), 0));
        }
        (&mut draft).visit(next.from);
        draft.entries.extend(next.steps(domain, &state).into_iter().map(|step| (Some(step), 0)));
        state = next.play(domain, &state, &mut draft);
    }
    let mut finish = Transition::new(domain, state, Answers::default(), &mut draft);
    for cell in state.walls() {
        finish.redeem(cell);
    }
    let steps = draft.entries.into_iter().flat_map(|(step, swings)| chain(step, (0..swings).map(|_| Step::Swing)));
    // With the swings put in, the level may be cleared before the last moves.
    let mut plain = problem.start.clone();
    let needed = steps.take_while(|&step| {
        let goes_on = !plain.grid.is_cleared();
        if let Ok(turn) = problem.model.step(&plain, step) {
            plain = turn.after;
        }
        goes_on
    });
    Route(needed.collect())
}
