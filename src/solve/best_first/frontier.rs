//! The moves that wait to be tried, in a queue for each depth.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tree::NodeId;
use crate::solve::board::Move;
use crate::solve::knob;
use crate::solve::scoreboard::NEVER;

/// A move not yet tried. Its board is made only when its turn comes, and most turns never do.
#[derive(Clone, Copy)]
pub struct Lead {
    /// No route that takes this move is faster.
    pub bound: u32,
    /// The frames from the start to the end of this move.
    pub frames: u32,
    pub parent: NodeId,
    pub by: Move,
}

impl Lead {
    /// Of equal bounds, the one that leaves least to estimate goes first.
    fn rank(&self) -> (Reverse<u32>, u32) {
        (Reverse(self.bound), self.frames)
    }
}

impl Ord for Lead {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Lead {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Lead {
    fn eq(&self, other: &Self) -> bool {
        self.rank() == other.rank()
    }
}

impl Eq for Lead {}

/// Hands out leads in two ways by turns.
///
/// A *sweep* takes the best lead of each depth, from the start to the finish, so that it often ends in a route. Many
/// sweeps together are a beam search that keeps widening and never repeats itself. Between sweeps it takes the leads
/// with the lowest bound of all, as A* does, and that raises the lower bound.
pub struct Frontier {
    /// Indexed by the targets that are pending after the move.
    queues: Vec<BinaryHeap<Lead>>,
    /// The bound of each queue's best lead, side by side for a quick scan.
    heads: Vec<u32>,
    sweeps: bool,
    /// The sweep goes on below this queue.
    sweep_at: usize,
    /// How many more leads to take by lowest bound before the next sweep.
    lowest_due: u32,
    swept: u32,
}

impl Frontier {
    pub fn new(sweeps: bool) -> Self {
        Self { queues: Vec::new(), heads: Vec::new(), sweeps, sweep_at: usize::MAX, lowest_due: 0, swept: 0 }
    }

    pub fn push(&mut self, pending: usize, lead: Lead) {
        if pending >= self.queues.len() {
            self.queues.resize(pending + 1, BinaryHeap::new());
            self.heads.resize(pending + 1, NEVER);
        }
        self.heads[pending] = self.heads[pending].min(lead.bound);
        self.queues[pending].push(lead);
    }

    pub fn lowest_bound(&self) -> u32 {
        self.heads.iter().copied().min().unwrap_or(NEVER)
    }

    pub fn bytes(&self) -> usize {
        self.queues.iter().map(BinaryHeap::capacity).sum::<usize>() * size_of::<Lead>()
    }

    /// The next lead that `is_worthwhile` accepts, among those that could beat `best_frames`.
    pub fn next<T>(&mut self, best_frames: u32, mut is_worthwhile: impl FnMut(Lead) -> Option<T>) -> Option<T> {
        loop {
            let is_sweeping = self.sweeps && self.lowest_due == 0;
            let queue = if is_sweeping {
                let ahead = &self.heads[..self.sweep_at.min(self.heads.len())];
                let Some(queue) = ahead.iter().rposition(|&bound| bound < best_frames) else {
                    self.lowest_due = (std::mem::take(&mut self.swept) as f32 * knob!("ASTAR", 1.0)) as u32 + 1;
                    self.sweep_at = usize::MAX;
                    continue;
                };
                queue
            } else {
                let lowest = self.lowest_bound();
                self.heads.iter().position(|&bound| bound == lowest && bound < best_frames)?
            };
            let lead = self.queues[queue].pop()?;
            self.heads[queue] = self.queues[queue].peek().map_or(NEVER, |lead| lead.bound);
            if let Some(accepted) = is_worthwhile(lead) {
                if is_sweeping {
                    (self.sweep_at, self.swept) = (queue, self.swept + 1);
                } else {
                    self.lowest_due = self.lowest_due.saturating_sub(1);
                }
                return Some(accepted);
            }
        }
    }

    /// Keeps the best leads of each depth and of all, about an eighth of each. Returns the lowest bound thrown away.
    pub fn thin_out(&mut self, best_frames: u32) -> u32 {
        let mut bounds: Vec<u32> = self.queues.iter().flatten().map(|lead| lead.bound).collect();
        let eighth = bounds.len() / 8;
        let cutoff = if bounds.is_empty() { NEVER } else { *bounds.select_nth_unstable(eighth).1 };
        let mut lowest_lost = NEVER;
        for queue in &mut self.queues {
            let mut leads = std::mem::take(queue).into_vec();
            leads.retain(|lead| lead.bound < best_frames);
            leads.sort_unstable_by(|one, other| other.cmp(one));
            let kept = leads.partition_point(|lead| lead.bound < cutoff).max(leads.len().div_ceil(8));
            lowest_lost = lowest_lost.min(leads.get(kept).map_or(NEVER, |lead| lead.bound));
            *queue = leads[..kept].to_vec().into();
        }
        self.heads = self.queues.iter().map(|queue| queue.peek().map_or(NEVER, |lead| lead.bound)).collect();
        lowest_lost
    }

    pub fn parents(&self) -> impl Iterator<Item = NodeId> {
        self.queues.iter().flatten().map(|lead| lead.parent)
    }

    pub fn renumber(&mut self, new_id: &[NodeId]) {
        for queue in &mut self.queues {
            let renumbered = |lead: Lead| Lead { parent: new_id[lead.parent as usize], ..lead };
            *queue = std::mem::take(queue).into_iter().map(renumbered).collect();
        }
    }
}
