//! Short side searches, for what the main one is slow at.
//!
//! Where the bound is weak, the main search favours states that have put off the hard part. A scout ranks states by a
//! guess that allows for that, and may start part of the way along the best route to mend its end. What it finds is then
//! polished. While there is no route, some scouts instead try to prove that there is none, on an easier level with
//! far fewer states.

use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::beam::Beam;
use super::guess::Weights;
use super::{Aim, BestFirst, refute, stretch};
use crate::anytime::{Incumbent, NEVER, lock};
use crate::host::Draw;
use crate::level::Cell;
use crate::rules::{PricedRoute, Route, Step};
use crate::solve::state::{Domain, SearchState};
use crate::solve::{SolveOptions, Technique, priced, work};

/// Most levels are proved within this work, and need no scouts.
const HEAD_START: u64 = 1500 * work::NODE;
/// Beams and stretches take longer than a sweep, so they wait for this much.
const LATE_START: u64 = 4000 * work::NODE;
/// So many states of a beam take about as long as one node of the search.
const BEAM_STATES_A_NODE: u64 = 3;

/// Says when a scout is due. It goes by [`work`], not by the clock, so that a search can be repeated.
#[derive(Default)]
pub struct ScoutSchedule {
    sent: u64,
    work_at_next: u64,
    /// The refutations that forgave so much that the level could be cleared.
    too_lenient: u32,
    /// The frames of each route that has been polished, which tell routes apart well enough.
    polished: FxHashSet<u32>,
    /// The frames of the best route, and the scouts sent since it was found.
    fruitless: (u32, u64),
}

#[derive(Clone, Copy)]
pub struct Scout {
    serial: u64,
    nodes: u64,
    /// The work of the proof for each unit of its own.
    rest: u64,
    refutes: bool,
    is_late: bool,
}

impl ScoutSchedule {
    /// Scouts grow with the search. As a rule they get a third of its work, and less while they find nothing faster.
    pub fn due(&mut self, main: &BestFirst) -> Option<Scout> {
        let (so_far, best, serial) = (main.work.load(Relaxed), main.incumbent.cost(), self.sent);
        let is_wanted = main.aim == Aim::Proof && main.options.uses(Technique::Scouts);
        if !is_wanted || so_far < HEAD_START.max(self.work_at_next) {
            return None;
        }
        self.sent += 1;
        let refutes = best == NEVER && serial % 4 == 3;
        let nodes = 300 + so_far / work::NODE / if refutes { 2 } else { 50 };
        self.fruitless = (best, if best == self.fruitless.0 && best < NEVER { self.fruitless.1 + 1 } else { 0 });
        let gap = best.saturating_sub(main.incumbent.lower_bound());
        let rest = if refutes {
            0
        } else if best < NEVER && so_far >= 4 * LATE_START && gap > best / 7 {
            // No proof is in sight, so the route is what can still be gained.
            1
        } else {
            // A proof that is nearly done has little left for them to find.
            2 + (self.fruitless.1 / 2).min(8) * if gap < best / 20 { 3 } else { 1 }
        };
        // No other is due until this one is back, unless it stays out very long.
        self.work_at_next = so_far + nodes * work::NODE * (1 + rest);
        Some(Scout { serial, nodes, rest, refutes, is_late: so_far >= LATE_START })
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

pub fn send(main: &BestFirst, scout: Scout) {
    let mut options = SolveOptions { threads: 1, node_limit: Some(scout.nodes), ..main.options.clone() };
    options.memory_limit /= 8 * main.options.threads.max(1);
    let mut rng = Rng::with_seed(scout.serial);
    let spent = if scout.refutes {
        try_to_refute(main, &options, &mut rng)
    } else {
        let (found, spent) = improve(main, options, scout, &mut rng);
        if let Some(route) = &found {
            main.incumbent.offer(route);
        }
        let polishes = scout.is_late && main.options.uses(Technique::Stretches);
        spent + if polishes { polish(main, found) } else { 0 }
    };
    main.incumbent.count_nodes(spent / work::NODE);
    let so_far = main.work.fetch_add(spent, Relaxed) + spent;
    lock(&main.schedule).work_at_next = so_far + spent * scout.rest;
}

/// Polishes what a scout found and the best route, unless that was done before. Returns its work.
fn polish(main: &BestFirst, found: Option<PricedRoute>) -> u64 {
    let (is_new, mut all_work) = (|route: &PricedRoute| lock(&main.schedule).polished.insert(route.frames), 0);
    for route in found.into_iter().chain(main.incumbent.best()).filter(is_new) {
        let (route, work) = stretch::polished(main.problem, route, &main.options.stop);
        is_new(&route);
        main.incumbent.offer(&route);
        all_work += work;
    }
    all_work
}

/// Forgives every wall at first, and fewer each time that proves too many. Returns its work.
fn try_to_refute(main: &BestFirst, options: &SolveOptions, rng: &mut Rng) -> u64 {
    let strictness = lock(&main.schedule).too_lenient;
    let forgiven = Cell::all().filter(|_| rng.u32(..4 + strictness) >= strictness).collect();
    let (is_refuted, work) = refute(main.problem, options, forgiven);
    match is_refuted {
        Some(true) => main.incumbent.raise_bound(NEVER),
        Some(false) => lock(&main.schedule).too_lenient += 1,
        None => {}
    }
    work
}

/// A sweep or a beam, from the start or from part of the way along the best route. Returns its work too.
fn improve(main: &BestFirst, mut options: SolveOptions, scout: Scout, rng: &mut Rng) -> (Option<PricedRoute>, u64) {
    let best = main.incumbent.best();
    let turns = best.as_ref().and_then(|best| main.problem.turns(&best.route).ok()).unwrap_or_default();
    let swings: Vec<usize> = (1..turns.len()).filter(|&kept| turns[kept - 1].step == Step::Swing).collect();
    let is_beam = scout.is_late && scout.serial % 2 == 1 && options.uses(Technique::Beams);
    let from_the_start = rng.f32() < if is_beam { 0.7 } else { 0.4 };
    let kept = &turns[..if from_the_start { 0 } else { rng.pick(&swings[..swings.len() * 3 / 4]).unwrap_or(0) }];
    let problem = &main.problem.after(kept);
    let spent: u32 = kept.iter().map(|turn| turn.frames).sum();
    let to_beat = best.map_or(NEVER, |best| best.frames - spent);

    // Without marks a scout sees fewer near-twins of each state, and so looks wider.
    if rng.f32() < if is_beam { 0.25 } else { 0.5 } {
        options = options.undeferred();
    }
    let (rest, work) = if is_beam {
        // Every second beam is twice as wide, every fourth four times, and so on.
        let states = (BEAM_STATES_A_NODE * scout.nodes) << (scout.serial / 2 + 1).trailing_zeros().min(3);
        let domain = Domain::new(problem, &options);
        let width = Beam::width_for(problem, &domain, states, options.memory_limit);
        let beam = Beam { problem, domain, width, weights: Weights::random(rng), stop: &options.stop };
        // A route that is a little slower may be the fastest once it is polished.
        beam.search(to_beat + to_beat / 20)
    } else {
        let heuristic = Heuristic {
            percent_of_bound: [70, 100, 130, 200][rng.below(4)],
            percent_of_work: [0, 0, 50, 100][rng.below(4)],
        };
        let incumbent = Incumbent::new(to_beat, &|_| {});
        let work = BestFirst::run(problem, &options, &incumbent, Aim::Route(heuristic));
        (incumbent.best().map(|found| found.route), work)
    };
    let whole = rest.map(|rest| Route(kept.iter().map(|turn| turn.step).chain(rest.0).collect()));
    (whole.map(|route| priced(main.problem, &route)), work)
}
