//! The best route and the best bound so far, shared by all threads of a search.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::Solution;
use crate::anytime::{Progress, Verdict};
use crate::rules::{PricedRoute, Problem, Route};

/// More frames than any route takes: the best time before there is a route, and the bound of a dead end.
pub const NEVER: u32 = 1 << 30;

pub fn unless_never(frames: u32) -> Option<u32> {
    (frames < NEVER).then_some(frames)
}

pub type Observer<'a> = &'a (dyn Fn(Progress) + Sync);

pub struct Scoreboard<'a> {
    problem: &'a Problem,
    observer: Observer<'a>,
    began: Instant,
    best_frames: AtomicU32,
    lower_bound: AtomicU32,
    nodes: AtomicU64,
    record: Mutex<Record>,
}

#[derive(Default)]
struct Record {
    /// Each route that was the best for a while, the latest last.
    routes: Vec<PricedRoute>,
    history: Vec<Progress>,
}

/// Checks and prices a route that a search made.
pub fn priced(problem: &Problem, route: &Route) -> PricedRoute {
    problem.check(route).unwrap_or_else(|error| panic!("the search made an illegal route, {route}: {error}"))
}

impl<'a> Scoreboard<'a> {
    pub fn new(problem: &'a Problem, observer: Observer<'a>) -> Self {
        Self {
            problem,
            observer,
            began: Instant::now(),
            best_frames: NEVER.into(),
            lower_bound: 0.into(),
            nodes: 0.into(),
            record: Mutex::default(),
        }
    }

    /// Makes it take only routes faster than `frames`.
    pub fn beating(self, frames: u32) -> Self {
        Self { best_frames: frames.into(), ..self }
    }

    /// Ends the search with nothing found and nothing proved.
    pub fn give_up(&self) {
        self.best_frames.store(0, Relaxed);
    }

    pub fn is_unclearable(&self) -> bool {
        self.lower_bound.load(Relaxed) >= NEVER
    }

    /// Whether the bound has met the best time, or shown that there is no route.
    pub fn is_settled(&self) -> bool {
        self.lower_bound.load(Relaxed) >= self.best_frames()
    }

    pub fn best_frames(&self) -> u32 {
        self.best_frames.load(Relaxed)
    }

    pub fn count_nodes(&self, expanded: u64) {
        self.nodes.fetch_add(expanded, Relaxed);
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Takes a route if it is the best so far.
    pub fn offer(&self, route: &Route) {
        let route = priced(self.problem, route);
        let mut record = self.record();
        if route.frames < self.best_frames() {
            self.best_frames.store(route.frames, Relaxed);
            record.routes.push(route);
            self.announce(&mut record);
        }
    }

    /// Takes the news that no route beats both `bound` and the best so far.
    pub fn raise_bound(&self, bound: u32) {
        let bound = bound.min(self.best_frames());
        if bound > self.lower_bound.load(Relaxed) && bound > self.lower_bound.fetch_max(bound, Relaxed) && bound < NEVER
        {
            self.announce(&mut self.record());
        }
    }

    pub fn routes(&self) -> Vec<PricedRoute> {
        self.record().routes.clone()
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn progress(&self) -> Progress {
        Progress {
            seconds: self.began.elapsed().as_secs_f64(),
            best: unless_never(self.best_frames()),
            lower_bound: unless_never(self.lower_bound.load(Relaxed)).unwrap_or(0),
            nodes: self.nodes.load(Relaxed),
        }
    }

    fn announce(&self, record: &mut Record) {
        let progress = self.progress();
        record.history.push(progress);
        (self.observer)(progress);
    }

    /// What was found and proved. `reason` is asked for only if the level is unclearable.
    pub fn close(self, nearest: Option<PricedRoute>, reason: impl FnOnce() -> String) -> Solution {
        let progress = self.progress();
        let is_settled = self.is_settled();
        let Record { mut routes, mut history } = std::mem::take(&mut *self.record());
        let best = routes.pop();
        let verdict = match (&best, is_settled) {
            (Some(_), true) => Verdict::Optimal,
            (Some(_), false) => Verdict::Feasible,
            (None, true) => Verdict::Unclearable,
            (None, false) => Verdict::Unknown,
        };
        history.push(progress);
        Solution {
            verdict,
            lower_bound: progress.lower_bound,
            reason: (verdict == Verdict::Unclearable).then(reason),
            nodes: progress.nodes,
            seconds: progress.seconds,
            nearest,
            top: best.iter().cloned().collect(),
            top_proved: is_settled,
            best,
            history,
        }
    }
}
