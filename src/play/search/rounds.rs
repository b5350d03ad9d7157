//! The anytime part: rounds of two passes of the beam, each on an order of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::fetch_goal::FetchGoal;
use super::line::Line;
use super::pass::{Pass, Passed};
use super::summary::{FastestOrder, TightenSummary};
use super::transcript::{Transcript, transcribe};
use super::{PlayProgress, Search};
use crate::anytime::NEVER;
use crate::host::threads;
use crate::host::{Draw, Timer};
use crate::level::Cell;
use crate::play::outcome::{Attempted, Failure, Take};
use crate::rules::Model;

/// Two passes run side by side even on one thread, so that the movie does not depend on the machine.
pub const SIDE_BY_SIDE: usize = 2;
/// A pass that takes up a failed one begins up to this many frames before the furthest point of that.
const BACK_UP_FRAMES: usize = 600;

/// An order of hits to set out on, and the model that guides along it.
#[derive(Clone)]
pub struct Order {
    pub model: Model,
    pub hits: Vec<Cell>,
    pub fetch: Option<Arc<FetchGoal>>,
}

/// One pass to make.
struct Task {
    order: Order,
    /// It begins with this many of the leader's inputs.
    kept: usize,
    /// It keeps to its order, and is not mixed with the fastest run.
    is_pure: bool,
    seed: u64,
}

pub struct Rounds<'a> {
    search: &'a Search<'a>,
    /// They take turns.
    pub orders: Vec<Order>,
    pub turns: usize,
    pub margin: Option<u32>,
    random: fastrand::Rng,
    pub began: Timer,
    pub fastest: Option<Take>,
    /// The fastest line so far, or while there is none the furthest, with the hits that it made and had still to make.
    leader: Option<(Line, Order)>,
    /// The lowest estimate of any line so far.
    pub least_to_go: u32,
    pub summary: TightenSummary,
}

impl<'a> Rounds<'a> {
    pub fn new(search: &'a Search<'a>, orders: Vec<Order>, fastest: Option<Take>) -> Self {
        let (random, summary) = (fastrand::Rng::with_seed(search.limits.seed), TightenSummary::default());
        Self {
            search,
            orders,
            turns: 0,
            margin: None,
            random,
            began: Timer::start(),
            fastest,
            leader: None,
            least_to_go: NEVER,
            summary,
        }
    }

    pub fn is_over(&self) -> bool {
        self.search.limits.stop.is_due() || self.frames_left() == 0 || self.orders.is_empty()
    }

    pub fn frames_left(&self) -> u64 {
        self.search.limits.frames.unwrap_or(u64::MAX).saturating_sub(self.summary.emulated_frames)
    }

    /// One pass takes up the leader, if there is one and it is wanted, and the others the next orders.
    pub fn run(&mut self, width: usize, with_leader: bool) {
        let mut tasks = Vec::new();
        if let Some((line, order)) = self.leader.as_ref().filter(|_| with_leader) {
            let least = BACK_UP_FRAMES / 3;
            let back = self.fastest.is_none().then(|| least + self.random.below(BACK_UP_FRAMES - least + 1));
            let kept = back.map_or(0, |back| line.console.frames().saturating_sub(back));
            tasks.push(Task { order: order.clone(), kept, is_pure: false, seed: self.random.u64(..) });
        }
        while tasks.len() < SIDE_BY_SIDE {
            // Some keep to their order, in case the model misprices it.
            let is_pure = self.fastest.is_some() && self.turns % 8 == 1;
            let order = self.orders[self.turns % self.orders.len()].clone();
            tasks.push(Task { order, kept: 0, is_pure, seed: self.random.u64(..) });
            self.turns += 1;
        }
        let emulated = AtomicU64::new(self.summary.emulated_frames);
        let passes = threads::map(self.search.limits.threads, &tasks, |task| self.pass(task, width, &emulated));
        self.summary.emulated_frames = emulated.into_inner();
        for (task, passed) in tasks.into_iter().zip(passes) {
            self.take_in(&task, passed, width);
        }
    }

    fn pass(&self, task: &Task, width: usize, emulated: &AtomicU64) -> Passed {
        let limits = self.search.limits;
        let (mut start, mut context) = self.search.start(&task.order, self.margin.filter(|_| !task.is_pure));
        if let Some((leader, _)) = &self.leader {
            let kept = &leader.console.inputs().to_vec()[..task.kept];
            while let Some(Ok(next)) = kept.get(start.console.frames()).map(|&buttons| start.ticked(buttons, &context))
            {
                start = next;
            }
        }
        let pass = Pass {
            width,
            // A fireball comes late, and is not seen at the start.
            has_enemies: self.search.control.has_enemies || self.summary.lives_lost > 0,
            is_pure: task.is_pure,
            seed: task.seed,
            threads: limits.threads,
            to_beat: self.fastest.as_ref(),
        };
        let (plain, best) = (self.summary.history.first().map(|first| first.1), pass.to_beat.map(Take::clock));
        let (most_frames, mut counted) = (self.frames_left().div_ceil(SIDE_BY_SIDE as u64), 0);
        pass.run(start, &mut context, |frames| {
            let more = frames - std::mem::replace(&mut counted, frames);
            let emulated = emulated.fetch_add(more, Ordering::Relaxed) + more;
            (self.search.observer)(PlayProgress { width, plain, best, emulated });
            frames < most_frames && !limits.stop.is_due()
        })
    }

    fn take_in(&mut self, task: &Task, Passed { fastest, furthest, lives_lost, is_whole }: Passed, width: usize) {
        self.least_to_go = self.least_to_go.min(furthest.to_go);
        self.summary.lives_lost += lives_lost;
        self.summary.beam_width = self.summary.beam_width.max(if is_whole { width } else { 0 });
        match (fastest, &self.fastest) {
            (Some(line), known) if known.as_ref().is_none_or(|run| line.console.clock() < run.clock()) => {
                let (frames, Transcript { steps, hits }) = (line.console.clock(), self.transcribe(&line, &task.order));
                let order = Order { hits, ..task.order.clone() };
                let model_frames = self.search.start(&order, None).0.to_go;
                self.summary.fastest_order = Some(FastestOrder { model_frames, frames });
                self.summary.history.push((self.began.elapsed().as_secs_f64(), frames));
                self.fastest = Some(Take::new(&line.console, steps));
                self.leader = Some((line, order));
            }
            (_, Some(_)) => {}
            _ if self.leader.as_ref().is_none_or(|leader| furthest.to_go + 16 < leader.0.to_go) => {
                let hits = [&self.transcribe(&furthest, &task.order).hits[..], furthest.node.hits()].concat();
                self.leader = Some((furthest, Order { hits, ..task.order.clone() }));
            }
            // A leader that leads nowhere gives way to a fresh line, however far that comes.
            _ => self.leader = self.leader.take().filter(|_| task.kept == 0 || self.random.bool()),
        }
    }

    fn transcribe(&self, line: &Line, order: &Order) -> Transcript {
        let (start, context) = self.search.start(order, None);
        let Transcript { steps, hits } = transcribe(start, &line.console.inputs().to_vec(), &context);
        Transcript { steps: [&self.search.control.steering.steps[..], &steps].concat(), hits }
    }

    /// The fastest run, or else the furthest attempt. `setback` is what steering met.
    pub fn result(mut self, setback: Option<&Failure>) -> Attempted {
        let differences = setback.iter().flat_map(|it| it.take.differences.clone()).collect();
        if let Some(run) = self.fastest.take() {
            return Ok(Take { differences, ..run });
        }
        let verb = if self.search.limits.stop.is_requested() { "was stopped before it found a" } else { "found no" };
        let goal = setback.map_or_else(|| "to the end".into(), |setback| format!("past {setback}"));
        let furthest = self.leader.as_ref().map(|(line, order)| (&line.console, self.transcribe(line, order).steps));
        let (console, steps) = furthest.unwrap_or((&self.search.control.steering.console, Vec::new()));
        let take = Take { differences, ..Take::new(console, steps) };
        Err(Failure { cause: format!("the search {verb} way {goal}"), take }.into())
    }
}
