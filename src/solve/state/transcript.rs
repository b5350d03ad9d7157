//! From the search's moves back to a route, with the swings that were put off in their places.

use super::transition::{Answers, Transition};
use super::{Domain, Move, SearchState, Successors};
use crate::level::{CELLS, Cell, Trick};
use crate::rules::{Problem, Route, Step};

/// Hears what happens in each step.
pub trait Recorder {
    fn step(&mut self, _: Step) {}
    fn visit(&mut self, _: Cell) {}
    fn sink(&mut self, _from: Cell, _to: Cell) {}
    fn swing_at_last_visit(&mut self, _: Cell, _swings: u32) {}
}

/// The search keeps no transcript: a route is written out only when it is the best so far.
impl Recorder for () {}

struct Transcript {
    /// Each step, and the swings put in after it. The first entry is the start.
    entries: Vec<(Option<Step>, u32)>,
    /// For the tile now on each cell, the entry of the last visit to it.
    last_visit: [usize; CELLS],
}

impl Recorder for &mut Transcript {
    fn step(&mut self, step: Step) {
        self.entries.push((Some(step), 0));
    }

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

    fn open<R: Recorder>(&self, problem: &Problem, recorder: R) -> Transition<'_, R> {
        let mut transition = Transition::new(self, SearchState::new(&problem.start), Answers::default(), recorder);
        transition.state.can_ride &=
            transition.state.player != transition.state.player.bottom() && self.allows(Trick::KnockDown);
        transition.arrive();
        transition
    }
}

/// The route of `moves`, which lead from the opening to a state with nothing pending.
pub fn transcribe(problem: &Problem, domain: &Domain, moves: &[Move]) -> Route {
    let mut transcript = Transcript { entries: vec![(None, 0)], last_visit: [0; CELLS] };
    let mut state = domain.open(problem, &mut transcript).state;
    let mut successors = Successors::new();
    for &next in moves {
        for (from, step) in successors.walk_to(domain, &state, next.from) {
            Move::plain(from, step).record(domain, &state, &mut transcript);
        }
        state = next.record(domain, &state, &mut transcript);
    }
    let mut finish = Transition::new(domain, state, Answers::default(), &mut transcript);
    for cell in state.walls() {
        finish.redeem(cell);
    }
    let mut steps = Vec::new();
    for (step, swings) in transcript.entries {
        steps.extend(step.into_iter().chain((0..swings).map(|_| Step::Swing)));
    }
    // With the swings put in, the level may be cleared before the last moves.
    let mut plain = problem.start.clone();
    let needed = steps.iter().take_while(|&&step| {
        let goes_on = !plain.grid.is_cleared();
        if let Ok(turn) = problem.model.step(&plain, step) {
            plain = turn.after;
        }
        goes_on
    });
    Route(needed.copied().collect())
}
