//! The anytime search: best-first branch and bound over [`Board`](super::board::Board)s.

mod frontier;
mod pool;
mod tree;

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use frontier::Lead;
use pool::{Job, Pool};

use super::board::{Game, Successors, transcribe};
use super::bound::Bounder;
use super::scoreboard::{NEVER, Scoreboard};
use super::{SolveOptions, Technique, knob};
use crate::anytime::Stop;
use crate::rules::Problem;

/// Searches until the best route is proved, none is left to find, or `stop` is due.
pub fn search(problem: &Problem, options: &SolveOptions, scoreboard: &Scoreboard, stop: &Stop) {
    let game = Game::new(problem, options);
    let (pool, root) = Pool::new(game, game.opening(problem), options);
    let shared = Shared { problem, options, scoreboard, stop, game, pool: Mutex::new(pool), handed_in: Condvar::new() };
    std::thread::scope(|threads| {
        for _ in 1..options.threads {
            // If the system has no thread to spare, the others do its share.
            let _ = std::thread::Builder::new().spawn_scoped(threads, || Worker::new(&shared).run(None));
        }
        Worker::new(&shared).run(Some(root));
    });
    scoreboard.raise_bound(shared.pool().lower_bound());
}

struct Shared<'a> {
    problem: &'a Problem,
    options: &'a SolveOptions,
    scoreboard: &'a Scoreboard<'a>,
    stop: &'a Stop,
    game: Game,
    pool: Mutex<Pool>,
    handed_in: Condvar,
}

impl Shared<'_> {
    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Worker<'a> {
    shared: &'a Shared<'a>,
    bounder: Bounder,
    successors: Successors,
    leads: Vec<(usize, Lead)>,
}

impl<'a> Worker<'a> {
    fn new(shared: &'a Shared<'a>) -> Self {
        let bounder = Bounder::new(shared.game, shared.options);
        Self { shared, bounder, successors: Successors::new(), leads: Vec::new() }
    }

    fn run(mut self, mut next: Option<Job>) {
        let Shared { scoreboard, stop, handed_in, .. } = self.shared;
        loop {
            let finished = next.map(|mut job| (self.work_on(&mut job), job));
            let mut pool = self.shared.pool();
            if let Some((remaining, job)) = finished {
                let had_run_dry = pool.is_starving(scoreboard.best_frames());
                pool.hand_in(&job, remaining, &mut self.leads);
                scoreboard.raise_bound(pool.lower_bound());
                if had_run_dry && self.shared.options.threads > 1 {
                    handed_in.notify_all();
                }
            }
            if stop.is_due() || scoreboard.has_expanded(self.shared.options.node_limit) {
                return;
            }
            next = pool.take(scoreboard.best_frames());
            if next.is_none() {
                if pool.is_idle() {
                    return handed_in.notify_all();
                }
                // The timeout lets a waiting thread notice the deadline.
                drop(handed_in.wait_timeout(pool, Duration::from_millis(5)));
            }
        }
    }

    /// Bounds a board and lists the leads from it. Returns the bound on its remaining frames.
    fn work_on(&mut self, job: &mut Job) -> u32 {
        let Shared { problem, options, scoreboard, game, .. } = self.shared;
        let Job { id, board, frames, .. } = *job;
        if board.pending().is_empty() && frames + game.frames_to_finish(&board) < scoreboard.best_frames() {
            let moves = self.shared.pool().tree.moves_to(id);
            scoreboard.offer(&transcribe(problem, game, &moves));
        }
        if self.bounder.survey(&board).is_err() {
            return NEVER;
        }
        let rounds = match id {
            _ if job.is_tuned || !options.uses(Technique::HeldKarp) => knob!("RETUNE", 0.0) as u32,
            0 => 400,
            _ => knob!("ROUNDS", 8.0) as u32,
        };
        let best_frames = scoreboard.best_frames();
        let remaining = self.bounder.held_karp(&mut job.tolls, rounds, best_frames.saturating_sub(frames));
        let bound = job.bound.max(frames + remaining);
        if bound >= best_frames {
            return remaining;
        }
        scoreboard.count_node();
        let uses_cheap_bound = options.uses(Technique::CheapBound);
        let is_complete = self.successors.list(game, &board, |by, after, moving, swinging| {
            let ahead = if uses_cheap_bound { self.bounder.by_way_of(after.player) } else { 0 };
            let bound = bound.max(frames + moving + ahead.max(swinging));
            if bound < best_frames {
                let lead = Lead { bound, frames: frames + moving + swinging, parent: id, by };
                self.leads.push((after.pending().len() as usize, lead));
            }
        });
        if !is_complete {
            self.shared.pool().forget(bound);
        }
        remaining
    }
}
