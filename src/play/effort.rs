//! How hard a phase is worked on. It is counted in nodes and frames, so that it gives one result on any machine.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::control::Control;
use super::search::Limits;
use crate::anytime::{Verdict, lock};
use crate::host::Stop;
use crate::movie::Buttons;
use crate::rules::Problem;
use crate::solve::{self, Solution, SolveOptions};

/// What two cores get through in a second of effort: the route search's nodes, and the console's work.
const NODES_A_SECOND: f64 = 4_000.0;
const WORK_A_SECOND: f64 = 2.0e9;
/// The search's own work for each frame, in the console's units.
const SEARCH_WORK: u64 = 3_000;
/// A route search gets at least so many nodes, and so many if that finds no route.
const LEAST_NODES: u64 = 3_000;
const LONG_NODES: u64 = 150_000;
const BRIEF_NODES: u64 = 500;
/// The frames for each try at a first clear, at the usual effort.
const FIRST_CLEAR_FRAMES: [u64; 5] = [300_000, 1_000_000, 2_000_000, 4_000_000, 8_000_000];
const FETCH_FRAMES: u64 = 3_000_000;
/// Those are cut down on a console that would take more than this for each, as the reference core does.
const SLOWEST_FRAME: u64 = 60_000;
const SAMPLED_FRAMES: u8 = 32;
const BOUND_SHARE: u32 = 4;
const LONGEST_BOUND: Duration = Duration::from_secs(60);
const SECOND_MOVIE_SHARE: u32 = 3;

/// What may be spent on one phase.
#[derive(Clone, Debug)]
pub struct Effort {
    /// About the time that two cores take for the route and for tightening. Finding a first clear comes on top.
    pub time: Duration,
    /// Whether to go on from the first clear to a faster one.
    pub tightens: bool,
    /// Tightening is led to orders that cost up to this much more in the model than the best route.
    pub margin_percent: f64,
    /// With one, tightening goes by the clock and not by `time`.
    pub time_limit: Option<Duration>,
    /// The search for a first clear ends by that limit too.
    pub is_hurried: bool,
    /// In place of all other limits in frames, once for the first clear and again for tightening.
    pub frame_budget: Option<u64>,
    pub threads: usize,
    pub memory: usize,
    pub seed: u64,
    pub stop: Stop,
    /// Shared by its clones, since a phase is often played again.
    pub solved: Arc<Mutex<Vec<KnownSolution>>>,
}

#[derive(Debug)]
pub struct KnownSolution {
    problem: Problem,
    node_limit: Option<u64>,
    solution: Solution,
}

impl Effort {
    pub const USUAL: Duration = Duration::from_secs(3);
    pub const USUAL_MEMORY: usize = 1 << 30;

    pub fn new(time: Duration, threads: usize, stop: &Stop) -> Self {
        let (tightens, stop) = (!time.is_zero(), stop.clone());
        Self {
            time,
            tightens,
            margin_percent: 5.0,
            time_limit: None,
            is_hurried: false,
            frame_budget: None,
            threads,
            memory: Self::USUAL_MEMORY,
            seed: 0,
            stop,
            solved: Arc::default(),
        }
    }

    /// For a phase that has been played with another timing already.
    #[must_use]
    pub fn for_second_movie(&self) -> Self {
        self.share(SECOND_MOVIE_SHARE)
    }

    /// With one of so many parts of each limit.
    #[must_use]
    pub fn share(&self, parts: u32) -> Self {
        let (time_limit, frame_budget) =
            (self.time_limit.map(|limit| limit / parts), self.frame_budget.map(|frames| frames / u64::from(parts)));
        Self { time: self.time / parts, time_limit, frame_budget, ..self.clone() }
    }

    /// The options for a route search. It has one thread, since two would not give the same route every time.
    pub fn route_options(&self) -> SolveOptions {
        let (node_limit, stop) = (Some(scaled(NODES_A_SECOND, self.time).max(LEAST_NODES)), self.stop.clone());
        SolveOptions {
            time_limit: Duration::MAX,
            memory_limit: self.memory,
            node_limit,
            stop,
            ..SolveOptions::default()
        }
    }

    /// The options for the search in pixels. Tightening by the clock leaves it a share of that time.
    pub(super) fn bound_options(&self) -> SolveOptions {
        let share =
            self.time_limit.filter(|_| self.tightens && self.frame_budget.is_none()).unwrap_or_default() / BOUND_SHARE;
        Self { time: self.time.max(share.min(LONGEST_BOUND)), ..self.clone() }.route_options()
    }

    /// Runs `search` with those options, and with more nodes if its result `is_open`.
    pub fn route<T>(&self, mut search: impl FnMut(&SolveOptions) -> T, is_open: impl Fn(&T) -> bool) -> T {
        let options = self.route_options();
        let found = search(&options);
        let goes_on = is_open(&found) && options.node_limit < Some(LONG_NODES);
        if goes_on { search(&SolveOptions { node_limit: Some(LONG_NODES), ..options }) } else { found }
    }

    pub fn solve(&self, problem: &Problem) -> Solution {
        self.route(|options| self.solve_within(problem, options), |found| found.verdict == Verdict::Unknown)
    }

    /// Enough to weigh one problem against another.
    pub fn solve_briefly(&self, problem: &Problem) -> Solution {
        let brief = self.solve_within(problem, &SolveOptions { node_limit: Some(BRIEF_NODES), ..self.route_options() });
        if brief.verdict == Verdict::Unknown { self.solve_within(problem, &self.route_options()) } else { brief }
    }

    /// An earlier search stands if it had as many nodes, or needed no more.
    pub(super) fn solve_within(&self, problem: &Problem, options: &SolveOptions) -> Solution {
        let is_enough = |known: &&KnownSolution| {
            let is_settled = matches!(known.solution.verdict, Verdict::Optimal | Verdict::Unclearable);
            known.problem == *problem && (is_settled || known.node_limit >= options.node_limit)
        };
        if let Some(known) = lock(&self.solved).iter().rfind(is_enough) {
            return known.solution.clone();
        }
        let solution = solve::search(problem, options, &|_| ());
        let node_limit = options.node_limit.filter(|_| !options.stop.is_due());
        lock(&self.solved).push(KnownSolution { problem: problem.clone(), node_limit, solution: solution.clone() });
        solution
    }

    /// The limits of each try at a first clear.
    pub(super) fn tries(&self, control: &Control) -> Vec<Limits> {
        let frames = FIRST_CLEAR_FRAMES.map(|frames| self.grown(frames, control));
        let frames = self.frame_budget.map_or(frames.into(), |budget| vec![budget]);
        frames.into_iter().zip(0..).map(|(frames, number)| self.limits(Some(frames), number)).collect()
    }

    pub(super) fn for_fetch(&self, control: &Control) -> Limits {
        self.limits(Some(self.frame_budget.unwrap_or_else(|| self.grown(FETCH_FRAMES, control))), 0)
    }

    pub(super) fn for_tightening(&self, control: &Control) -> Limits {
        let frames = self.time_limit.is_none().then(|| scaled(WORK_A_SECOND, self.time) / work_of_a_frame(control));
        // Another effort is another pass, which should not retrace the last.
        self.limits(self.frame_budget.or(frames), frames.map_or(0, |_| self.time.as_secs() << 8))
    }

    fn grown(&self, frames: u64, control: &Control) -> u64 {
        let frames = frames.saturating_mul((self.time.as_secs() / Self::USUAL.as_secs()).max(1));
        frames / (work_of_a_frame(control) / SLOWEST_FRAME).max(1)
    }

    fn limits(&self, frames: Option<u64>, variation: u64) -> Limits {
        let (seed, stop) = (self.seed.wrapping_add(variation.wrapping_mul(0x9E37_79B9)), self.stop.clone());
        Limits { threads: self.threads, memory: self.memory, frames, seed, stop }
    }
}

/// A cartridge that never idles costs several times as much as one that does.
fn work_of_a_frame(control: &Control) -> u64 {
    let mut game = control.game().clone();
    let before = game.console.work();
    let work = game.hold(Buttons::NONE, SAMPLED_FRAMES.into()).console.work() - before;
    // Rounded, so that the few cycles between two timings change nothing.
    (work / u64::from(SAMPLED_FRAMES)).next_multiple_of(1000) + SEARCH_WORK
}

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the cast rounds down and saturates")]
fn scaled(rate: f64, time: Duration) -> u64 {
    (rate * time.as_secs_f64()) as u64
}
