//! The moves from a state: a shortest walk that changes nothing, then one step that changes something.

use itertools::chain;

use super::runs::{Collapse, KnownRuns};
use super::terrain::Terrain;
use super::transition::{Answers, StepLog, Transition};
use super::walks::{Approach, Walks};
use super::{Domain, SearchState};
use crate::level::Cell;
use crate::rules::{Landing, Settling, Step};
use crate::solve::work;

/// One blast over many marked tiles can end in exponentially many ways. Past this many the rest are not listed.
const MOST_OUTCOMES: usize = 1 << 14;

/// A walk to `from` and the step taken there. [`Step::HitAndRun`] stands for the whole run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MacroMove {
    pub from: Cell,
    pub step: Step,
    answers: Answers,
    /// Where the player is after it.
    pub end: Cell,
    /// At `from`, and at the end.
    pub leans: [i8; 2],
    settling: Settling,
}

impl MacroMove {
    /// The last cell that it gets to before it has done anything there, and the lean there.
    pub fn scene(self) -> (Cell, i8) {
        if self.step == Step::HitAndRun { (self.from, self.leans[0]) } else { (self.end, self.leans[1]) }
    }

    /// The steps of its walk, each with the cell that it is taken from.
    pub(super) fn walk(self, walks: &Walks) -> Vec<(Cell, Step)> {
        let stop = walks.stop(self.from, self.leans[0]).filter(|_| self.step.is_swing());
        walks.path(stop.unwrap_or_else(|| walks.passing(self.from)))
    }

    /// The state after this move, which must be one that [`Successors`] listed for `state`.
    pub fn apply(self, domain: &Domain, state: &SearchState) -> SearchState {
        self.play(domain, state, ())
    }

    /// The steps that it takes after its walk.
    pub(super) fn steps(self, domain: &Domain, state: &SearchState) -> Vec<Step> {
        if self.step != Step::HitAndRun {
            return vec![self.step];
        }
        let arrived = SearchState { player: self.from, lean: self.leans[0], ..*state };
        let mut hit = Transition::new(domain, arrived, self.answers, ());
        hit.hit_to_run();
        let runs = Collapse::new(&arrived, hit).runs(domain).0;
        let ends = runs.iter().filter_map(|runs| Some((runs, runs.stop(self.end, self.leans[1])?)));
        let run = ends.min_by_key(|(_, end)| end.frames).map(|(runs, end)| runs.path(end)).unwrap_or_default();
        chain!([self.step], run.into_iter().map(|(_, step)| step), [Step::EndRun]).collect()
    }

    /// As [`apply`](Self::apply), telling `log` what happens to the tiles.
    pub(super) fn play(self, domain: &Domain, state: &SearchState, log: impl StepLog) -> SearchState {
        let mut taken = Transition::new(
            domain,
            SearchState { player: self.from, lean: self.leans[0], ..*state },
            self.answers,
            log,
        );
        if self.step == Step::HitAndRun {
            taken.hit_to_run();
            taken.end_run(self.end);
        } else {
            taken.take(self.step).expect("the move was legal when it was listed");
        }
        SearchState { settling: self.settling, lean: self.leans[1], ..taken.state }
    }
}

/// What a move takes.
#[derive(Clone, Copy)]
pub struct MoveFrames {
    /// Up to its [scene](MacroMove::scene).
    pub going: u32,
    pub swinging: u32,
    pub running: u32,
}

impl MoveFrames {
    pub fn total(self) -> u32 {
        self.going + self.swinging + self.running
    }
}

/// Lists moves. It is kept between calls for its buffers.
#[derive(Default)]
pub struct Successors {
    /// Steps that change more than the player's place.
    eventful: Vec<(Cell, Step)>,
    runs: KnownRuns,
    /// The [`work`] of all lists so far.
    pub work: u64,
}

impl Successors {
    /// Calls `found` with each move, the state after it, and its frames.
    ///
    /// Returns false if there were too many to list.
    pub fn list(
        &mut self,
        domain: &Domain,
        state: &SearchState,
        found: impl FnMut(MacroMove, &SearchState, MoveFrames),
    ) -> bool {
        self.list_if(domain, state, |_, _| true, found)
    }

    /// The same for the moves that are `wanted`, by the end of their walk and the step after it.
    pub fn list_if(
        &mut self,
        domain: &Domain,
        state: &SearchState,
        wanted: impl Fn(Approach, Step) -> bool,
        mut found: impl FnMut(MacroMove, &SearchState, MoveFrames),
    ) -> bool {
        let walks = self.explore(domain, state);
        self.work += work::PATHS;
        let mut complete = true;
        let approaches = self.eventful.iter().flat_map(|&(from, step)| {
            let stops = step.is_swing().then(|| walks.stopping(from)).into_iter().flatten();
            stops.chain((!step.is_swing()).then(|| walks.passing(from))).map(move |approach| (approach, step))
        });
        for (Approach { cell: from, lean, frames: walk, .. }, step) in approaches.filter(|&(it, step)| wanted(it, step))
        {
            let arrived = SearchState { player: from, lean, ..*state };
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
                let settled = walk + if step.is_swing() { domain.model.settled_by_a_swing() } else { 0 };
                let settling = state.settling.after(settled).or_until(taken.duration);
                let mut offer = |mut after: SearchState, going: u32, swinging: u32, running: u32| {
                    after.settling = settling.after(going + running);
                    let (end, leans, settling) = (after.player, [lean, after.lean], after.settling);
                    let by = MacroMove { from, step, answers, end, leans, settling };
                    found(by, &after, MoveFrames { going: walk + going, swinging, running });
                };
                if step != Step::HitAndRun {
                    let moved =
                        domain.model.leaning(lean, from, step, Landing::on(taken.state.player, taken.move_frames));
                    let (going, lean) = if step == Step::Swing { (taken.move_frames, lean) } else { moved };
                    offer(SearchState { lean, ..taken.state }, going, taken.swing_frames, 0);
                    continue;
                }
                let (hit, swinging, duration) = (taken.state, taken.swing_frames, taken.duration);
                for end in self.runs.ends(domain, Collapse::new(&arrived, taken)) {
                    let mut ran = Transition::new(domain, hit, answers, ());
                    ran.duration = duration;
                    ran.end_run(end.cell);
                    offer(SearchState { lean: end.lean, ..ran.state }, 0, swinging + ran.swing_frames, end.frames);
                    self.work += work::OUTCOME;
                }
            }
            complete &= next.is_none();
        }
        complete
    }

    /// Finds the shortest walks that change nothing, and notes the steps that end them.
    pub(super) fn explore<'a>(&mut self, domain: &'a Domain, state: &SearchState) -> Walks<'a> {
        let terrain = Terrain::new(domain, state);
        self.eventful.clear();
        self.eventful.extend(state.can_ride.then_some((state.player, Step::Knock)));
        let walks = Walks::search(&domain.model, (state.player, state.lean), |walks, from| {
            terrain.each_move(domain, from, |step, landing| match landing {
                Some(landing) => walks.offer((from, step), landing, |_| true),
                None => self.eventful.extend((!walks.reached.contains(from)).then_some((from, step))),
            });
        });
        self.eventful.extend((walks.reached & terrain.worth_a_swing).iter().map(|cell| (cell, Step::Swing)));
        self.eventful.extend((walks.reached & terrain.worth_a_run).iter().map(|cell| (cell, Step::HitAndRun)));
        walks
    }
}

fn is_same_but_for_player(state: &SearchState, other: &SearchState) -> bool {
    SearchState { player: other.player, lean: other.lean, can_ride: other.can_ride, ..*state } == *other
}
