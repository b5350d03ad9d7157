//! The moves from a state: a shortest walk that changes nothing, then one step that changes something.

use super::runs::{Collapse, KnownRuns, Runs};
use super::terrain::{Effect, Terrain};
use super::transcript::Recorder;
use super::transition::{Answers, Transition};
use super::{Domain, SearchState};
use crate::level::{CELLS, Cell, Cells};
use crate::rules::{Settling, Step};
use crate::solve::work;

/// One blast over many marked tiles can end in exponentially many ways. Past this many the rest are not listed.
const MOST_OUTCOMES: usize = 1 << 14;

/// A walk to `from` and the step taken there. [`Step::HitAndRun`] stands for the whole run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    pub from: Cell,
    pub step: Step,
    answers: Answers,
    /// Where the player is after it.
    pub end: Cell,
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
        let arrived = SearchState { player: self.from, ..*state };
        let run = (self.step == Step::HitAndRun).then(|| {
            let mut hit = Transition::new(domain, arrived, self.answers, ());
            hit.hit_to_run();
            Runs::new(domain, &Collapse::new(&arrived, hit)).steps_to(self.end)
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

/// What a move takes.
#[derive(Clone, Copy)]
pub struct Frames {
    /// Up to its [scene](Move::scene).
    pub going: u32,
    pub swinging: u32,
    pub running: u32,
}

impl Frames {
    pub fn total(self) -> u32 {
        self.going + self.swinging + self.running
    }
}

/// Lists moves. It is kept between calls for its buffers.
pub struct Successors {
    frames: [u32; CELLS],
    came_by: [(Cell, Step); CELLS],
    /// Steps that change more than the player's place.
    eventful: Vec<(Cell, Step)>,
    runs: KnownRuns,
    /// The [`work`] of all lists so far.
    pub work: u64,
}

impl Successors {
    pub fn new() -> Self {
        Self {
            frames: [0; CELLS],
            came_by: [(Cell::default(), Step::Left); CELLS],
            eventful: Vec::new(),
            runs: KnownRuns::default(),
            work: 0,
        }
    }

    /// Calls `found` with each move, the state after it, and its frames.
    ///
    /// Returns false if there were too many to list.
    pub fn list(
        &mut self,
        domain: &Domain,
        state: &SearchState,
        found: impl FnMut(Move, &SearchState, Frames),
    ) -> bool {
        self.list_if(domain, state, |_, _, _| true, found)
    }

    /// The same for the moves that are `wanted`, by the cell and the frames of their walk and the step after it.
    pub fn list_if(
        &mut self,
        domain: &Domain,
        state: &SearchState,
        wanted: impl Fn(Cell, u32, Step) -> bool,
        mut found: impl FnMut(Move, &SearchState, Frames),
    ) -> bool {
        self.explore(domain, state);
        self.work += work::PATHS;
        let mut complete = true;
        for &(from, step) in &self.eventful {
            let walk = self.frames[from.index()];
            if !wanted(from, walk, step) {
                continue;
            }
            let arrived = SearchState { player: from, ..*state };
            let (mut next, mut outcomes) = (Some(Answers::default()), 0);
            while let Some(answers) = next.filter(|_| outcomes < MOST_OUTCOMES) {
                let mut taken = Transition::new(domain, arrived, answers, ());
                let is_legal = if step == Step::HitAndRun {
                    taken.hit_to_run();
                    !taken.giving_way.is_empty()
                } else {
                    taken.take(step).is_some() && (step == Step::Knock || !is_same_but_for_player(&taken.state, state))
                };
                self.work += work::OUTCOME;
                complete &= taken.asked <= u32::BITS;
                (next, outcomes) = (answers.next(taken.asked), outcomes + 1);
                if !is_legal {
                    continue;
                }
                let settling = state.settling.after(walk).or_until(taken.duration);
                let mut offer = |mut after: SearchState, going: u32, swinging: u32, running: u32| {
                    after.settling = settling.after(going + running);
                    let by = Move { from, step, answers, end: after.player, settling: after.settling };
                    found(by, &after, Frames { going: walk + going, swinging, running });
                };
                if step != Step::HitAndRun {
                    offer(taken.state, taken.move_frames, taken.swing_frames, 0);
                    continue;
                }
                let (hit, swinging) = (taken.state, taken.swing_frames);
                for &(end, running) in self.runs.ends(domain, Collapse::new(&arrived, taken)) {
                    let mut ran = Transition::new(domain, hit, answers, ());
                    ran.end_run(end);
                    offer(ran.state, 0, swinging + ran.swing_frames, running);
                    self.work += work::OUTCOME;
                }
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
                terrain.each_move(domain, state, from, |step, effect| match effect {
                    Effect::Plain(to, frames) if self.frames[from.index()] + frames < self.frames[to.index()] => {
                        self.frames[to.index()] = self.frames[from.index()] + frames;
                        self.came_by[to.index()] = (from, step);
                        wave.insert(to);
                    }
                    Effect::Eventful if !seen.contains(from) => self.eventful.push((from, step)),
                    _ => {}
                });
                seen.insert(from);
            }
        }
        self.eventful.extend((seen & terrain.worth_a_swing).iter().map(|cell| (cell, Step::Swing)));
        self.eventful.extend((seen & terrain.worth_a_run).iter().map(|cell| (cell, Step::HitAndRun)));
    }
}

fn is_same_but_for_player(state: &SearchState, other: &SearchState) -> bool {
    SearchState { player: other.player, can_ride: other.can_ride, ..*state } == *other
}
