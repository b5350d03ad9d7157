//! Short side searches, for what the main one is slow at.
//!
//! Where the bound is weak, the main search favours states that have put off the hard part. A scout ranks states by a
//! guess that allows for that, and may start part of the way along the best route to mend its end. While there is no
//! route, some scouts instead try to prove that there is none, on an easier level with far fewer states.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use fastrand::Rng;

use super::{Aim, Search};
use crate::anytime::{Incumbent, NEVER, Verdict};
use crate::level::Cell;
use crate::rules::{PricedRoute, Route, Step};
use crate::solve::state::{Domain, SearchState};
use crate::solve::{SolveOptions, Technique, priced};

/// Most levels are proved within this many nodes, and need no scouts.
const HEAD_START: u64 = 1000;

/// Says when a scout is due. It goes by nodes, not by the clock, so that a search can be repeated.
#[derive(Default)]
pub struct ScoutSchedule {
    sent: AtomicU64,
    nodes_at_next: AtomicU64,
    /// The refutations that forgave so much that the level could be cleared.
    too_lenient: AtomicU32,
}

#[derive(Clone, Copy)]
pub struct Scout {
    serial: u64,
    nodes: u64,
    refutes: bool,
}

impl ScoutSchedule {
    /// Scouts grow with the search, and get about a quarter of its nodes.
    pub fn due(&self, incumbent: &Incumbent<PricedRoute>) -> Option<Scout> {
        let so_far = incumbent.nodes();
        if so_far < HEAD_START.max(self.nodes_at_next.load(Relaxed)) {
            return None;
        }
        let serial = self.sent.fetch_add(1, Relaxed);
        let refutes = incumbent.cost() == NEVER && serial % 4 == 3;
        let nodes = 300 + so_far / if refutes { 2 } else { 50 };
        self.nodes_at_next.store(so_far + nodes * if refutes { 1 } else { 4 }, Relaxed);
        Some(Scout { serial, nodes, refutes })
    }
}

/// Guesses the frames that a state still takes, as a mixture of its bound and of the work that is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heuristic {
    percent_of_bound: u32,
    percent_of_work: u32,
}

impl Heuristic {
    pub fn guess(self, domain: &Domain, state: &SearchState, bound: u32) -> u32 {
        let work = state.pending().len() * domain.costs.walk + domain.frames_to_finish(state);
        bound.saturating_mul(self.percent_of_bound).saturating_add(work.saturating_mul(self.percent_of_work)) / 100
    }
}

pub fn send(main: &Search, schedule: &ScoutSchedule, scout: Scout) {
    let mut options = SolveOptions { threads: 1, node_limit: Some(scout.nodes), ..main.options.clone() };
    options.memory_limit /= 8 * main.options.threads.max(1);
    let mut rng = Rng::with_seed(scout.serial);
    if scout.refutes { refute(main, schedule, &options, &mut rng) } else { improve(main, options, &mut rng) }
}

/// Forgives every wall at first, and fewer each time that proves too many.
fn refute(main: &Search, schedule: &ScoutSchedule, options: &SolveOptions, rng: &mut Rng) {
    let strictness = schedule.too_lenient.load(Relaxed);
    let forgiven = Cell::all().filter(|_| rng.u32(..4 + strictness) >= strictness).collect();
    let incumbent = Incumbent::new(NEVER, &|_| {});
    Search::run(main.problem, options, &incumbent, main.stop, Aim::Refutation { forgiven });
    main.incumbent.count_nodes(incumbent.nodes());
    if incumbent.verdict() == Verdict::Unclearable {
        main.incumbent.raise_bound(NEVER);
    } else if incumbent.is_settled() {
        schedule.too_lenient.fetch_add(1, Relaxed);
    }
}

fn improve(main: &Search, mut options: SolveOptions, rng: &mut Rng) {
    let best = main.incumbent.best();
    let turns = best.as_ref().and_then(|best| main.problem.turns(&best.route).ok()).unwrap_or_default();
    let swings: Vec<usize> = (1..turns.len()).filter(|&kept| turns[kept - 1].step == Step::Swing).collect();
    let from_the_start = rng.f32() < 0.4;
    let kept = &turns[..if from_the_start { 0 } else { *rng.choice(&swings[..swings.len() * 3 / 4]).unwrap_or(&0) }];
    let problem = main.problem.after(kept);
    let spent: u32 = kept.iter().map(|turn| turn.frames).sum();

    // Without marks a scout sees fewer near-twins of each state, and so looks wider.
    if rng.bool() {
        options.without.extend([Technique::DeferredWalls, Technique::DeferredLadders]);
    }
    let heuristic = Heuristic {
        percent_of_bound: [70, 100, 130, 200][rng.usize(..4)],
        percent_of_work: [0, 0, 50, 100][rng.usize(..4)],
    };
    let incumbent = Incumbent::new(best.map_or(NEVER, |best| best.frames - spent), &|_| {});
    Search::run(&problem, &options, &incumbent, main.stop, Aim::Route(heuristic));
    main.incumbent.count_nodes(incumbent.nodes());
    if let Some(found) = incumbent.best() {
        let route = Route(kept.iter().map(|turn| turn.step).chain(found.route.0).collect());
        main.incumbent.offer(&priced(main.problem, &route));
    }
}
