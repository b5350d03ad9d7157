//! The moves from a state: a shortest walk that changes nothing, then one step that changes something.

use super::runs::Runs;
use super::terrain::{Effect, Terrain};
use super::transcript::Recorder;
use super::transition::{Answers, Transition};
use super::{Domain, SearchState};
use crate::level::{CELLS, Cell, Cells};
use crate::rules::{Settling, Step};

/// One blast over many marked tiles can end in exponentially many ways. Past this many the rest are not listed.
const MOST_OUTCOMES: usize = 1 << 14;

/// A walk to `from` and the step taken there. [`Step::HitAndRun`] stands for the whole run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    pub from: Cell,
    pub step: Step,
    answers: Answers,
    /// Where the player is after it.
    end: Cell,
    settling: Settling,
}

impl Move {
    /// One step of a walk that changes nothing.
    pub(super) fn plain(from: Cell, step: Step) -> Self {
        Self { from, step, answers: Answers::default(), end: from, settling: Settling::default() }
    }

    /// The last cell that it gets to before it has done anything there.
    pub fn scene(self) -> Cell {
        if self.step == Step::HitAndRun { self.from } else { self.end }
    }

    /// The state after this move, which must be one that [`Successors`] listed for `state`.
    pub fn apply(self, domain: &Domain, state: &SearchState) -> SearchState {
        self.play(domain, state, &[], ())
    }

    /// The same, with every step told to `recorder`.
    pub(super) fn record(self, domain: &Domain, state: &SearchState, recorder: impl Recorder) -> SearchState {
        let standing = SearchState { player: self.from, ..*state };
        let run = (self.step == Step::HitAndRun).then(|| {
            let mut hit = Transition::new(domain, standing, self.answers, ());
            hit.swing(self.from);
            Runs::new(&standing, &hit).steps_to(self.end)
        });
        self.play(domain, state, &run.unwrap_or_default(), recorder)
    }

    fn play(self, domain: &Domain, state: &SearchState, run: &[Step], recorder: impl Recorder) -> SearchState {
        let mut taken = Transition::new(domain, SearchState { player: self.from, ..*state }, self.answers, recorder);
        if self.step == Step::HitAndRun {
            taken.hit_and_run(run, self.end);
        } else {
            taken.take(self.step).expect("the move was legal when it was listed");
        }
        SearchState { settling: self.settling, ..taken.state }
    }
}

/// Lists moves. It is kept between calls for its buffers.
pub struct Successors {
    frames: [u32; CELLS],
    came_by: [(Cell, Step); CELLS],
    /// Steps that change more than the player's place.
    eventful: Vec<(Cell, Step)>,
}

impl Successors {
    pub fn new() -> Self {
        Self { frames: [0; CELLS], came_by: [(Cell::default(), Step::Left); CELLS], eventful: Vec::new() }
    }

    /// Calls `found` with each move, the state after it, its frames up to its [scene](Move::scene), and its other frames.
    ///
    /// Returns false if there were too many to list.
    pub fn list(
        &mut self,
        domain: &Domain,
        state: &SearchState,
        mut found: impl FnMut(Move, &SearchState, u32, u32),
    ) -> bool {
        self.explore(domain, state);
        let mut complete = true;
        for &(from, step) in &self.eventful {
            let walk = self.frames[from.index()];
            let standing = SearchState { player: from, ..*state };
            let (mut next, mut outcomes) = (Some(Answers::default()), 0);
            while let Some(answers) = next.filter(|_| outcomes < MOST_OUTCOMES) {
                let mut taken = Transition::new(domain, standing, answers, ());
                if taken.take(step).is_some() && (step == Step::Knock || !is_same_but_for_player(&taken.state, state)) {
                    let settling = state.settling.after(walk).or_until(taken.duration);
                    taken.state.settling = settling.after(taken.move_frames);
                    let by = Move { from, step, answers, end: taken.state.player, settling: taken.state.settling };
                    found(by, &taken.state, walk + taken.move_frames, taken.swing_frames);
                    if !taken.giving_way.is_empty() && (state.bombs | state.pillars).contains(from) {
                        let runs = Runs::new(&standing, &taken);
                        for end in runs.ends {
                            let mut ran = Transition::new(domain, standing, answers, ());
                            ran.hit_and_run(&[], end);
                            ran.state.settling = settling.after(runs.frames_to(end));
                            let by = Move { step: Step::HitAndRun, end, settling: ran.state.settling, ..by };
                            found(by, &ran.state, walk, runs.frames_to(end) + ran.swing_frames);
                        }
                    }
                }
                complete &= taken.asked <= u32::BITS;
                (next, outcomes) = (answers.next(taken.asked), outcomes + 1);
            }
            complete &= next.is_none();
        }
        complete
    }

    /// The walk of a move listed for `state`, as each step and the cell that it is taken from.
    pub(super) fn walk_to(&mut self, domain: &Domain, state: &SearchState, end: Cell) -> Vec<(Cell, Step)> {
        self.explore(domain, state);
        let before = |cell: Cell| (cell != state.player).then(|| self.came_by[cell.index()]);
        let mut walk: Vec<_> = std::iter::successors(before(end), |&(cell, _)| before(cell)).collect();
        walk.reverse();
        walk
    }

    /// Finds the shortest walks that change nothing, by label correction, and the steps that end them.
    fn explore(&mut self, domain: &Domain, state: &SearchState) {
        let terrain = Terrain::new(domain, state);
        self.frames.fill(u32::MAX);
        self.frames[state.player.index()] = 0;
        self.eventful.clear();
        if state.can_ride {
            self.eventful.push((state.player, Step::Knock));
        }
        let (mut wave, mut seen) = (Cells::only(state.player), Cells::NONE);
        while !wave.is_empty() {
            for from in std::mem::take(&mut wave) {
                for step in domain.moves(from) {
                    match terrain.effect(domain, state, from, step) {
                        Effect::Plain(to, frames) if self.frames[from.index()] + frames < self.frames[to.index()] => {
                            self.frames[to.index()] = self.frames[from.index()] + frames;
                            self.came_by[to.index()] = (from, step);
                            wave.insert(to);
                        }
                        Effect::Eventful if !seen.contains(from) => self.eventful.push((from, step)),
                        _ => {}
                    }
                }
                seen.insert(from);
            }
        }
        self.eventful.extend((seen & terrain.worth_a_swing).iter().map(|cell| (cell, Step::Swing)));
    }
}

fn is_same_but_for_player(state: &SearchState, other: &SearchState) -> bool {
    SearchState { player: other.player, can_ride: other.can_ride, ..*state } == *other
}
