//! The work that the threads share: they take a state from here and hand back the candidates from it.

use std::sync::Arc;

use super::Aim;
use super::open_list::{CandidateMove, OpenList, Strategy};
use super::tree::{Dominance, Node, NodeId, SearchTree};
use crate::anytime::NEVER;
use crate::solve::bound::Hints;
use crate::solve::state::{Domain, SearchState};
use crate::solve::{SolveOptions, Technique};

/// A state to bound and expand.
#[derive(Default)]
pub struct NodeTask {
    pub id: NodeId,
    pub state: SearchState,
    pub frames: u32,
    /// No route through it is faster.
    pub bound: u32,
    pub hints: Arc<Hints>,
    /// The hints come from a state with the same tiles and pending targets, reached more slowly before.
    pub is_tuned: bool,
    /// What the thread found: a bound on the frames that remain, and hints if there are successors to start from them.
    pub remaining: u32,
    pub learnt: Option<Arc<Hints>>,
}

pub struct Pool {
    domain: Domain,
    pub tree: SearchTree,
    open_list: OpenList,
    ranks_are_bounds: bool,
    /// The bounds of the tasks that are out.
    running: Vec<u32>,
    /// The lowest bound of anything left unsearched. No proof can pass it.
    forgotten: u32,
    most_bytes: usize,
    is_full: bool,
}

impl Pool {
    /// The pool, and the first task, which is out from the start.
    pub fn new(domain: Domain, state: SearchState, frames: u32, options: &SolveOptions, aim: Aim) -> (Self, NodeTask) {
        let is_symmetric = options.uses(Technique::Symmetry) && domain.is_symmetric(&state);
        let mut tree = SearchTree::new(options.uses(Technique::Dominance), is_symmetric, domain.idly_marked(&state));
        let id = tree.add(Node { state, frames, ..Node::default() });
        let strategy = match aim {
            Aim::Route(_) => Strategy::Sweeps,
            _ if options.uses(Technique::Sweeps) => Strategy::ByTurns,
            _ => Strategy::LowestFirst,
        };
        let ranks_are_bounds = strategy != Strategy::Sweeps;
        let pool = Self {
            domain,
            tree,
            open_list: OpenList::new(strategy),
            ranks_are_bounds,
            running: vec![0],
            forgotten: if ranks_are_bounds { NEVER } else { 0 },
            // The rest is for scouts, for the distance tables, and for making room.
            most_bytes: options.memory_limit / 8 * 5,
            is_full: false,
        };
        (pool, NodeTask { id, state, frames, ..NodeTask::default() })
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_empty()
    }

    /// Whether other threads may be waiting for work.
    pub fn is_starving(&self, best_frames: u32) -> bool {
        self.is_full || self.open_list.lowest_rank() >= best_frames
    }

    /// Every route that could beat the best so far passes through a candidate, a running task or something forgotten.
    pub fn lower_bound(&self) -> u32 {
        self.running.iter().copied().fold(self.open_list.lowest_rank().min(self.forgotten), u32::min)
    }

    pub fn forget(&mut self, bound: u32) {
        self.forgotten = self.forgotten.min(bound);
    }

    /// Hands out the next tasks, up to `most`. A sweep goes on from what its last task finds, so that ends the batch.
    pub fn take(&mut self, best_frames: u32, most: usize, tasks: &mut Vec<NodeTask>) {
        let ceiling = if self.ranks_are_bounds { best_frames } else { NEVER };
        // Making room renumbers the nodes, so it waits for the tasks that are out.
        if self.is_full && self.is_idle() {
            self.make_room(ceiling);
        }
        while !self.is_full && tasks.len() < most {
            let next = self.open_list.next(ceiling, |candidate| {
                let bound = if self.ranks_are_bounds { candidate.rank } else { 0 };
                follow(&self.domain, &mut self.tree, candidate, bound, best_frames)
            });
            let Some(task) = next else { break };
            self.running.push(task.bound);
            tasks.push(task);
            if self.open_list.is_sweeping() {
                break;
            }
        }
    }

    /// Takes tasks back, with their candidates by their pending targets.
    pub fn hand_in(&mut self, tasks: &mut Vec<NodeTask>, candidates: &mut Vec<(usize, CandidateMove)>) {
        let mut is_worth_counting = candidates.len() > 256;
        for task in tasks.drain(..) {
            if let Some(index) = self.running.iter().position(|&bound| bound == task.bound) {
                self.running.swap_remove(index);
            }
            self.tree.conclude(task.id, task.remaining, task.learnt);
            is_worth_counting |= task.id.is_multiple_of(64);
        }
        for (pending, candidate) in candidates.drain(..) {
            self.open_list.push(pending, candidate);
        }
        self.is_full |= is_worth_counting && self.tree.bytes() + self.open_list.bytes() > self.most_bytes;
    }

    fn make_room(&mut self, ceiling: u32) {
        let lost = self.open_list.thin_out(ceiling);
        self.forget(lost);
        let new_id = self.tree.keep_only(self.open_list.candidates().map(|candidate| candidate.parent));
        self.open_list.renumber(&new_id);
        self.is_full = false;
    }
}

/// Makes a candidate's state and enters it in the tree, unless what is there makes it needless.
fn follow(
    domain: &Domain,
    tree: &mut SearchTree,
    candidate: CandidateMove,
    bound: u32,
    best_frames: u32,
) -> Option<NodeTask> {
    if tree[candidate.parent].is_outdone {
        return None;
    }
    let (state, frames) = (candidate.by.apply(domain, &tree[candidate.parent].state), candidate.frames);
    let Dominance::Undominated { slower: earlier } = tree.compare(&state, frames) else { return None };
    let remaining = earlier.map_or(0, |id| tree[id].remaining);
    let arrival = Some((candidate.parent, candidate.by));
    let id = tree.add(Node { state, frames, remaining, arrival, hints: None, is_outdone: false });
    let bound = bound.max(frames + remaining);
    (bound < best_frames).then(|| {
        let tuned =
            earlier.filter(|&id| tree[id].state.pending() == state.pending()).and_then(|id| tree[id].hints.as_ref());
        let hints = tuned.or(tree[candidate.parent].hints.as_ref()).cloned().unwrap_or_default();
        NodeTask { id, state, frames, bound, hints, is_tuned: tuned.is_some(), remaining, learnt: None }
    })
}
