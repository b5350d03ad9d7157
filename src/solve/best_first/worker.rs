//! One thread of the search: take a state, bound it, hand in the candidates from it.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::open_list::CandidateMove;
use super::pool::NodeTask;
use super::{Aim, BestFirst, scouts};
use crate::anytime::{NEVER, lock};
use crate::rules::Step;
use crate::solve::bound::{Bounder, Hints, Strength};
use crate::solve::state::{Approach, Successors, transcribe};
use crate::solve::{Technique, priced};

/// The tasks that a thread takes at once when others share the pool, so that they seldom wait for it.
const BATCH: usize = 8;
/// Most levels are proved within this many nodes.
const LONG_SEARCH: u64 = 1000;

pub struct Worker<'a> {
    search: &'a BestFirst<'a>,
    bounder: Bounder,
    successors: Successors,
    /// Each with the targets that are pending after it.
    candidates: Vec<(usize, CandidateMove)>,
}

impl<'a> Worker<'a> {
    pub fn new(search: &'a BestFirst<'a>) -> Self {
        let bounder = Bounder::new(search.domain, search.options);
        Self { search, bounder, successors: Successors::default(), candidates: Vec::new() }
    }

    /// Works until the search is over or has expanded `pause_at` nodes.
    pub fn run(&mut self, mut tasks: Vec<NodeTask>, pause_at: u64) {
        let search = self.search;
        let BestFirst { incumbent, handed_in, .. } = search;
        loop {
            for task in &mut tasks {
                task.remaining = self.work_on(task);
            }
            search.work.fetch_add(self.bounder.take_work() + std::mem::take(&mut self.successors.work), Relaxed);
            let mut pool = search.pool();
            let others_may_wait = !tasks.is_empty() && search.options.threads > 1 && pool.is_starving(incumbent.cost());
            pool.hand_in(&mut tasks, &mut self.candidates);
            if others_may_wait {
                handed_in.notify_all();
            }
            incumbent.raise_bound(pool.lower_bound());
            if search.is_over() || incumbent.nodes() >= pause_at {
                return handed_in.notify_all();
            }
            let scout = lock(&search.schedule).due(search);
            if let Some(scout) = scout {
                drop(pool);
                scouts::send(search, scout);
                continue;
            }
            let is_shared = search.options.threads > 1 && pause_at == u64::MAX;
            pool.take(incumbent.cost(), if is_shared { BATCH } else { 1 }, &mut tasks);
            if tasks.is_empty() {
                if pool.is_idle() {
                    incumbent.raise_bound(pool.lower_bound());
                    return handed_in.notify_all();
                }
                // The timeout lets a waiting thread notice the deadline.
                drop(handed_in.wait_timeout(pool, Duration::from_millis(5)));
            }
        }
    }

    /// Bounds a state and lists the candidates from it. Returns the bound on its remaining frames.
    fn work_on(&mut self, task: &mut NodeTask) -> u32 {
        let BestFirst { incumbent, domain, .. } = self.search;
        if task.state.pending().is_empty() {
            self.finish(task);
        }
        let mut hints = Hints::clone(&task.hints);
        if self.bounder.survey(&task.state, &mut hints).is_err() {
            return NEVER;
        }
        let best_frames = incumbent.cost();
        let strength = self.strength_for(task);
        let remaining = self.bounder.strong_bound(&mut hints, strength, best_frames.saturating_sub(task.frames));
        let bound = task.bound.max(task.frames + remaining.max(domain.frames_to_stop(&task.state)));
        if bound < best_frames {
            incumbent.count_nodes(1);
            let known = self.candidates.len();
            self.expand(task, bound, best_frames);
            task.learnt = (self.candidates.len() > known).then(|| hints.into());
        }
        remaining
    }

    /// Offers the route that ends here. The search still goes on from here, since a blast may spare swings.
    fn finish(&self, task: &NodeTask) {
        let BestFirst { problem, incumbent, domain, aim, .. } = self.search;
        if matches!(aim, Aim::Refutation { .. }) {
            incumbent.give_up();
        } else if task.frames + domain.frames_to_finish(&task.state) + domain.frames_to_stop(&task.state)
            < incumbent.cost()
        {
            let moves = self.search.pool().tree.moves_to(task.id);
            incumbent.offer(&priced(problem, &transcribe(problem, domain, &moves)));
        }
    }

    fn strength_for(&self, task: &NodeTask) -> Strength {
        // On either side of these figures, bounds rise more slowly for the time spent. A short search does with less.
        let is_long = self.search.incumbent.nodes() >= LONG_SEARCH;
        let (rounds, tour_budget) = if is_long { (22, 160_000) } else { (14, 40_000) };
        // In pixels a cell is up to three stops.
        let tour_budget = tour_budget * if self.search.domain.model.pixels.is_some() { 8 } else { 1 };
        let new_gates = if self.search.options.uses(Technique::Gates) { 2 } else { 0 };
        let strength = match self.search.aim {
            Aim::Refutation { .. } => Strength::default(),
            // Every other state starts from what the first one learns.
            Aim::Proof if task.id == 0 => {
                Strength { rounds: 300, trials: usize::MAX, tour_budget, new_gates: 2 * new_gates }
            }
            Aim::Route(_) if task.id == 0 => Strength { rounds: 60, trials: 0, tour_budget, new_gates: 0 },
            Aim::Route(_) => Strength { rounds: 3, trials: 0, tour_budget: 5000, new_gates: 0 },
            Aim::Proof => Strength { rounds, trials: task.id.is_multiple_of(3).into(), tour_budget, new_gates },
        };
        let ascends = !task.is_tuned && self.search.options.uses(Technique::HeldKarp);
        if ascends { strength } else { Strength { rounds: 0, trials: 0, ..strength } }
    }

    fn expand(&mut self, task: &NodeTask, bound: u32, best_frames: u32) {
        let BestFirst { options, domain, aim, .. } = self.search;
        let cheap_bound = options.uses(Technique::CheapBound).then(|| self.bounder.cheap_bound());
        let so_far = |frames: u32| if matches!(aim, Aim::Refutation { .. }) { 0 } else { task.frames + frames };
        let is_wanted = |Approach { cell, lean, frames, .. }, step: Step| {
            cheap_bound
                .as_ref()
                .is_none_or(|cheap| so_far(frames) + cheap.at((cell, lean), step.is_swing()) < best_frames)
        };
        let is_complete = self.successors.list_if(domain, &task.state, is_wanted, |by, after, taken| {
            // A refutation does not care how long a route takes, and so never comes to a state twice.
            let frames = so_far(taken.total());
            let ahead = cheap_bound.as_ref().map_or(0, |cheap| cheap.after(by, taken));
            let bound = bound.max(frames + ahead.max(domain.frames_to_stop(after)));
            if bound < best_frames {
                let (rank, tiebreak) = match aim {
                    Aim::Route(heuristic) => (frames + heuristic.guess(domain, after, ahead), ahead),
                    // Of equal bounds, the one that leaves less to estimate is the likelier to be true.
                    _ => (bound, frames + ahead + ahead / 4),
                };
                let candidate = CandidateMove { rank, tiebreak, frames, parent: task.id, by };
                self.candidates.push((after.pending().len() as usize, candidate));
            }
        });
        if !is_complete {
            self.search.pool().forget(bound);
        }
    }
}
