//! The work that the threads share: they take a board from here and hand back its successors.

use super::frontier::{Frontier, Lead};
use super::tree::{Node, NodeId, Precedent, Tree, core_hash};
use crate::level::CELLS;
use crate::solve::board::{Board, Game};
use crate::solve::bound::Tolls;
use crate::solve::scoreboard::NEVER;
use crate::solve::{SolveOptions, Technique};

/// A board to bound and expand.
pub struct Job {
    pub id: NodeId,
    pub board: Board,
    pub frames: u32,
    /// No route through it is faster.
    pub bound: u32,
    pub tolls: Tolls,
    /// The tolls were already tuned for this very board.
    pub is_tuned: bool,
}

pub struct Pool {
    game: Game,
    pub tree: Tree,
    frontier: Frontier,
    uses_dominance: bool,
    /// The bounds of the jobs that are out.
    running: Vec<u32>,
    /// The lowest bound of anything left unsearched for lack of room. No proof can pass it.
    forgotten: u32,
    most_bytes: usize,
    is_full: bool,
}

impl Pool {
    /// The pool, and the first job, which is out from the start.
    pub fn new(game: Game, (board, frames): (Board, u32), options: &SolveOptions) -> (Self, Job) {
        let mut tree = Tree::default();
        let root = Node { board, frames, remaining: 0, arrival: None, tolls: None, is_outdone: false };
        let id = tree.add(root, Some(core_hash(&board)));
        let pool = Self {
            game,
            tree,
            frontier: Frontier::new(options.uses(Technique::Sweeps)),
            uses_dominance: options.uses(Technique::Dominance),
            running: vec![0],
            forgotten: NEVER,
            // The rest is for the distance tables, and for making room.
            most_bytes: options.memory_limit / 4 * 3,
            is_full: false,
        };
        (pool, Job { id, board, frames, bound: 0, tolls: [0; CELLS], is_tuned: false })
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_empty()
    }

    /// Whether other threads may be waiting for work.
    pub fn is_starving(&self, best_frames: u32) -> bool {
        self.is_full || self.frontier.lowest_bound() >= best_frames
    }

    /// Every route that could beat the best so far passes through a lead, a running job or something forgotten.
    pub fn lower_bound(&self) -> u32 {
        self.running.iter().copied().fold(self.frontier.lowest_bound().min(self.forgotten), u32::min)
    }

    pub fn forget(&mut self, bound: u32) {
        self.forgotten = self.forgotten.min(bound);
    }

    /// The next job, if there is one now.
    pub fn take(&mut self, best_frames: u32) -> Option<Job> {
        if self.is_full {
            // Making room renumbers the nodes, so it waits for the jobs that are out.
            self.is_idle().then(|| self.make_room(best_frames))?;
        }
        let Self { game, tree, uses_dominance, .. } = self;
        let job = self.frontier.next(best_frames, |lead| follow(game, tree, *uses_dominance, lead, best_frames))?;
        self.running.push(job.bound);
        Some(job)
    }

    /// Takes a job back, with its own bound on the remaining frames and its successors by their pending targets.
    pub fn hand_in(&mut self, job: &Job, remaining: u32, leads: &mut Vec<(usize, Lead)>) {
        if let Some(index) = self.running.iter().position(|&bound| bound == job.bound) {
            self.running.swap_remove(index);
        }
        self.tree.nodes[job.id as usize].remaining = remaining;
        if !leads.is_empty() {
            self.tree.keep_tolls(job.id, &job.tolls);
        }
        for (pending, lead) in leads.drain(..) {
            self.frontier.push(pending, lead);
        }
        self.is_full |= job.id.is_multiple_of(64) && self.tree.bytes() + self.frontier.bytes() > self.most_bytes;
    }

    fn make_room(&mut self, best_frames: u32) {
        let lost = self.frontier.thin_out(best_frames);
        self.forget(lost);
        let new_id = self.tree.keep_only(self.frontier.parents(), self.uses_dominance);
        self.frontier.renumber(&new_id);
        self.is_full = false;
    }
}

/// Makes a lead's board and enters it in the tree, unless what is there makes it needless.
fn follow(game: &Game, tree: &mut Tree, uses_dominance: bool, lead: Lead, best_frames: u32) -> Option<Job> {
    let parent = &tree.nodes[lead.parent as usize];
    if parent.is_outdone {
        return None;
    }
    let (board, frames) = (lead.by.apply(game, &parent.board), lead.frames);
    let hash = uses_dominance.then(|| core_hash(&board));
    let earlier = match hash.map_or(Precedent::None, |hash| tree.compare(&board, hash, frames)) {
        Precedent::Dominated => return None,
        Precedent::Slower(id) => Some(&tree.nodes[id as usize]),
        Precedent::None => None,
    };
    let remaining = earlier.map_or(0, |node| node.remaining);
    let tuned = earlier.and_then(|node| node.tolls.as_deref());
    let is_tuned = tuned.is_some();
    let tolls = tuned.or(tree.nodes[lead.parent as usize].tolls.as_deref()).copied().unwrap_or([0; CELLS]);
    let arrival = Some((lead.parent, lead.by));
    let id = tree.add(Node { board, frames, remaining, arrival, tolls: None, is_outdone: false }, hash);
    let bound = lead.bound.max(frames + remaining);
    (bound < best_frames).then_some(Job { id, board, frames, bound, tolls, is_tuned })
}
