//! The best answer and the best bound so far, shared by all threads of a search.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Progress, Verdict};
use crate::host::Timer;

/// More than any answer costs: the best cost before there is an answer, and the bound of a dead end.
pub const NEVER: u32 = 1 << 30;

pub fn unless_never(cost: u32) -> Option<u32> {
    (cost < NEVER).then_some(cost)
}

/// A better bound, or a better `answer`.
pub struct Improvement<'a, T> {
    pub progress: Progress,
    pub answer: Option<&'a T>,
}

pub type OnProgress<'a, T> = &'a (dyn Fn(Improvement<T>) + Sync);

/// An answer, of which a search wants the cheapest.
pub trait Cost: Clone {
    /// Whether it is worth keeping once it is beaten.
    const IS_KEPT: bool;

    fn cost(&self) -> u32;
}

pub struct Incumbent<'a, T> {
    observer: OnProgress<'a, T>,
    began: Timer,
    cost: AtomicU32,
    lower_bound: AtomicU32,
    nodes: AtomicU64,
    /// Each answer that was the best for a while, the latest last.
    answers: Mutex<Vec<T>>,
    history: Mutex<Vec<Progress>>,
}

/// A panic on another thread ends the search anyway, so it need not poison this one.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a, T: Cost> Incumbent<'a, T> {
    /// It takes only answers that cost less than `to_beat`.
    pub fn new(to_beat: u32, observer: OnProgress<'a, T>) -> Self {
        let (lower_bound, nodes, answers, history) = Default::default();
        Self { observer, began: Timer::start(), cost: to_beat.into(), lower_bound, nodes, answers, history }
    }

    /// Ends the search with nothing found and nothing proved.
    pub fn give_up(&self) {
        self.cost.store(0, Relaxed);
    }

    pub fn cost(&self) -> u32 {
        self.cost.load(Relaxed)
    }

    pub fn lower_bound(&self) -> u32 {
        self.lower_bound.load(Relaxed)
    }

    /// Whether the bound has met the best cost, or shown that there is no answer.
    pub fn is_settled(&self) -> bool {
        self.lower_bound() >= self.cost()
    }

    pub fn count_nodes(&self, expanded: u64) {
        self.nodes.fetch_add(expanded, Relaxed);
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Takes an answer if it is the best so far.
    pub fn offer(&self, answer: &T) {
        let mut answers = lock(&self.answers);
        if answer.cost() < self.cost() {
            self.cost.store(answer.cost(), Relaxed);
            answers.retain(|_| T::IS_KEPT);
            answers.push(answer.clone());
            self.announce(Some(answer));
        }
    }

    /// Takes the news that no answer beats both `bound` and the best so far.
    pub fn raise_bound(&self, bound: u32) {
        let bound = bound.min(self.cost());
        if bound > self.lower_bound() && bound > self.lower_bound.fetch_max(bound, Relaxed) && bound < NEVER {
            self.announce(None);
        }
    }

    pub fn best(&self) -> Option<T> {
        lock(&self.answers).last().cloned()
    }

    pub fn answers(&self) -> Vec<T> {
        lock(&self.answers).clone()
    }

    pub fn verdict(&self) -> Verdict {
        match (lock(&self.answers).last(), self.is_settled()) {
            (Some(_), true) => Verdict::Optimal,
            (Some(_), false) => Verdict::Feasible,
            (None, _) if self.lower_bound() >= NEVER => Verdict::Unclearable,
            (None, _) => Verdict::Unknown,
        }
    }

    pub fn progress(&self) -> Progress {
        Progress {
            seconds: self.began.elapsed().as_secs_f64(),
            best: unless_never(self.cost()),
            lower_bound: unless_never(self.lower_bound()).unwrap_or(0),
            nodes: self.nodes(),
        }
    }

    /// The progress at each improvement.
    pub fn history(&self) -> Vec<Progress> {
        lock(&self.history).clone()
    }

    fn announce(&self, answer: Option<&T>) {
        // Under the lock, so that the observer hears of improvements in their order.
        let mut history = lock(&self.history);
        let progress = self.progress();
        history.push(progress);
        (self.observer)(Improvement { progress, answer });
    }
}
