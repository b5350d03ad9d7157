//! The moves that wait to be tried, in a queue for each depth.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tree::NodeId;
use crate::anytime::NEVER;
use crate::solve::state::MacroMove;

/// How many candidates are taken lowest first for each one in a sweep.
const LOWEST_PER_SWEPT: u32 = 3;

/// A move not yet tried. Its state is made only when its turn comes, and most turns never do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CandidateMove {
    /// The lowest goes first. In a proof it is a bound: no route that takes this move is faster.
    pub rank: u32,
    pub tiebreak: u32,
    /// The frames from the start to the end of this move.
    pub frames: u32,
    pub parent: NodeId,
    pub by: MacroMove,
}

/// How candidates are handed out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strategy {
    /// The lowest rank of all, as A* does. This is what raises the lower bound.
    LowestFirst,
    /// The best of each depth, from the start to the finish, so that a sweep often ends in a route. Many sweeps
    /// together are a beam search that keeps widening and never repeats itself.
    Sweeps,
    ByTurns,
}

pub struct OpenList {
    /// Indexed by the targets that are pending after the move.
    queues: Vec<BinaryHeap<Reverse<CandidateMove>>>,
    /// The rank of each queue's best candidate, side by side for a quick scan.
    heads: Vec<u32>,
    strategy: Strategy,
    /// The sweep under way goes on below this queue.
    sweep_at: Option<usize>,
    /// The candidates to take lowest first before the next sweep.
    lowest_due: u32,
}

fn head(queue: &BinaryHeap<Reverse<CandidateMove>>) -> u32 {
    queue.peek().map_or(NEVER, |Reverse(candidate)| candidate.rank)
}

impl OpenList {
    pub fn new(strategy: Strategy) -> Self {
        Self { queues: Vec::new(), heads: Vec::new(), strategy, sweep_at: None, lowest_due: 0 }
    }

    pub fn push(&mut self, pending: usize, candidate: CandidateMove) {
        if pending >= self.queues.len() {
            self.queues.resize(pending + 1, BinaryHeap::new());
            self.heads.resize(pending + 1, NEVER);
        }
        self.heads[pending] = self.heads[pending].min(candidate.rank);
        self.queues[pending].push(Reverse(candidate));
    }

    pub fn lowest_rank(&self) -> u32 {
        self.heads.iter().copied().min().unwrap_or(NEVER)
    }

    pub fn bytes(&self) -> usize {
        self.queues.iter().map(BinaryHeap::capacity).sum::<usize>() * size_of::<CandidateMove>()
    }

    /// The next candidate ranked below `ceiling` that `follow` makes something of.
    pub fn next<T>(&mut self, ceiling: u32, mut follow: impl FnMut(CandidateMove) -> Option<T>) -> Option<T> {
        loop {
            let swept = self.next_in_sweep(ceiling);
            let queue = swept.or_else(|| {
                let lowest = self.lowest_rank();
                self.heads.iter().position(|&rank| rank == lowest && rank < ceiling)
            })?;
            let Reverse(candidate) = self.queues[queue].pop()?;
            self.heads[queue] = head(&self.queues[queue]);
            if let Some(made) = follow(candidate) {
                self.sweep_at = swept;
                self.lowest_due =
                    swept.map_or(self.lowest_due.saturating_sub(1), |_| self.lowest_due + LOWEST_PER_SWEPT);
                return Some(made);
            }
        }
    }

    pub fn is_sweeping(&self) -> bool {
        self.sweep_at.is_some()
    }

    /// The queue for the sweep to take from, if it is a sweep's turn.
    fn next_in_sweep(&self, ceiling: u32) -> Option<usize> {
        let below = |end: usize| self.heads[..end].iter().rposition(|&rank| rank < ceiling);
        let may_start =
            self.strategy == Strategy::Sweeps || (self.strategy == Strategy::ByTurns && self.lowest_due == 0);
        self.sweep_at.and_then(below).or_else(|| below(if may_start { self.heads.len() } else { 0 }))
    }

    /// Keeps the best candidates of each depth and of all, about an eighth of each. Returns the lowest rank dropped.
    pub fn thin_out(&mut self, ceiling: u32) -> u32 {
        let mut ranks: Vec<u32> = self.candidates().map(|candidate| candidate.rank).collect();
        let eighth = ranks.len() / 8;
        let cutoff = if ranks.is_empty() { NEVER } else { *ranks.select_nth_unstable(eighth).1 };
        let mut lowest_lost = NEVER;
        for queue in &mut self.queues {
            let mut candidates = std::mem::take(queue).into_vec();
            candidates.retain(|Reverse(candidate)| candidate.rank < ceiling);
            candidates.sort_unstable_by_key(|&Reverse(candidate)| candidate);
            let kept = candidates
                .partition_point(|Reverse(candidate)| candidate.rank < cutoff)
                .max(candidates.len().div_ceil(8));
            lowest_lost = lowest_lost.min(candidates.get(kept).map_or(NEVER, |Reverse(candidate)| candidate.rank));
            *queue = candidates[..kept].to_vec().into();
        }
        self.heads = self.queues.iter().map(head).collect();
        lowest_lost
    }

    pub fn candidates(&self) -> impl Iterator<Item = &CandidateMove> {
        self.queues.iter().flatten().map(|Reverse(candidate)| candidate)
    }

    pub fn renumber(&mut self, new_id: &[NodeId]) {
        for queue in &mut self.queues {
            let renumbered = |Reverse(candidate): Reverse<CandidateMove>| {
                Reverse(CandidateMove { parent: new_id[candidate.parent as usize], ..candidate })
            };
            *queue = std::mem::take(queue).into_iter().map(renumbered).collect();
        }
    }
}
