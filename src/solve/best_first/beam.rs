//! A beam search that works out no bounds, and so is wider than a sweep for the same time.
//!
//! Where the bounds credit blasts that can never all happen, they prefer the states that have put those off. This search
//! credits only what has been done.

use std::collections::hash_map::Entry;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::guess::Weights;
use crate::anytime::{Incumbent, trace_back};
use crate::host::{Stop, digest};
use crate::rules::{PricedRoute, Problem, Route};
use crate::solve::bound::may_clear;
use crate::solve::state::{Domain, MacroMove, SearchState, Successors, transcribe};
use crate::solve::{SolveOptions, priced, work};

/// A layer keeps this many times its width, since some of its states will prove to be dead ends.
const RESERVE: usize = 3;
const PLAIN_WIDTH: usize = 1200;

pub struct Beam<'a> {
    pub problem: &'a Problem,
    pub domain: Domain,
    pub width: usize,
    pub weights: Weights,
    pub stop: &'a Stop,
}

/// A move into a layer. Its state is made only if it stays among the best.
#[derive(Clone, Copy)]
struct Arrival {
    rank: u32,
    frames: u32,
    parent: usize,
    by: MacroMove,
}

/// The best arrival at each state that has the same number of moves left in it, by the state's hash.
#[derive(Clone)]
struct Layer {
    arrivals: FxHashMap<u64, Arrival>,
    /// Nothing that ranks this high can stay.
    ceiling: u32,
}

/// The beam that anyone would write first: no marks, and the swings and a step for each target as its guess.
pub fn plain_beam(problem: &Problem, options: &SolveOptions, incumbent: &Incumbent<PricedRoute>) {
    let (domain, weights, stop) = (Domain::new(problem, &options.clone().undeferred()), Weights::PLAIN, &options.stop);
    let (route, spent) = Beam { problem, domain, width: PLAIN_WIDTH, weights, stop }.search(incumbent.cost());
    incumbent.count_nodes(spent / work::NODE);
    if let Some(route) = route {
        incumbent.offer(&priced(problem, &route));
    }
}

/// Nearly every move lowers it, so the states of a layer have come equally far.
fn moves_left(domain: &Domain, state: &SearchState) -> usize {
    let at_walls = if domain.splits_walls() { state.all_hits() } else { (state.walls() - state.marked).len() };
    2 * (at_walls + (state.bombs | state.pillars | state.breakable).len()) as usize + usize::from(state.can_ride)
}

impl Layer {
    fn add(&mut self, state: &SearchState, arrival: Arrival, width: usize) {
        match self.arrivals.entry(digest(state)) {
            Entry::Occupied(known) if known.get().frames <= arrival.frames => {}
            entry => drop(entry.insert_entry(arrival)),
        }
        if self.arrivals.len() > 2 * RESERVE * width {
            let mut ranks: Vec<_> = self.arrivals.values().map(|arrival| arrival.rank).collect();
            self.ceiling = *ranks.select_nth_unstable(RESERVE * width).1;
            self.arrivals.retain(|_, arrival| arrival.rank < self.ceiling);
        }
    }
}

impl Beam<'_> {
    /// The fastest route that it finds under `to_beat` frames, and its [`work`].
    pub fn search(&self, mut to_beat: u32) -> (Option<Route>, u64) {
        let Self { problem, domain, width, weights, .. } = self;
        let (root, frames) = domain.opening(problem);
        let empty = Layer { arrivals: FxHashMap::default(), ceiling: u32::MAX };
        let mut layers = vec![empty; moves_left(domain, &root) + 2];
        // Each expanded state, with the way to it.
        let mut tree: Vec<(SearchState, Option<Arrival>)> = vec![(root, None)];
        let (mut successors, mut expanded, mut best) = (Successors::default(), 0, None);
        while !self.stop.is_due() {
            layers.pop();
            for (id, (state, arrival)) in tree.iter().enumerate().skip(expanded) {
                let so_far = arrival.map_or(frames, |arrival| arrival.frames);
                let whole = so_far + domain.frames_to_finish(state) + domain.frames_to_stop(state);
                if state.pending().is_empty() && whole < to_beat {
                    (to_beat, best) = (whole, Some(id));
                }
                successors.list(domain, state, |by, after, taken| {
                    let frames = so_far + taken.total();
                    // A move that gets no further, such as one that drops a marked wall, goes to the next layer.
                    let index = moves_left(domain, after).min(layers.len().saturating_sub(1));
                    let Some(layer) = layers.get_mut(index).filter(|_| frames < to_beat) else { return };
                    let rank = frames + weights.guess(domain, after);
                    if rank < layer.ceiling {
                        layer.add(after, Arrival { rank, frames, parent: id, by }, *width);
                    }
                });
            }
            expanded = tree.len();
            let Some(layer) = layers.last() else { break };
            let arrivals = layer.arrivals.values().copied().sorted_unstable_by_key(|it| (it.rank, it.parent, it.by));
            let states = arrivals.map(|it| (it.by.apply(domain, &tree[it.parent].0), Some(it)));
            let alive: Vec<_> = states.filter(|(state, _)| may_clear(domain, state)).take(*width).collect();
            tree.extend(alive);
        }
        let route = best.map(|id| {
            let arrivals = trace_back(tree[id].1, |it| tree[it.parent].1);
            transcribe(problem, domain, &arrivals.iter().map(|it| it.by).collect_vec())
        });
        (route, successors.work + expanded as u64 * work::SURVEY)
    }

    /// The widest beam that expands about so many states of `problem`, and fits in so many bytes.
    pub fn width_for(problem: &Problem, domain: &Domain, states: u64, bytes: usize) -> usize {
        let layers = moves_left(domain, &SearchState::new(&problem.start)) / 2 + 1;
        let line_bytes = 2 * size_of::<(SearchState, Option<Arrival>)>() + 4 * RESERVE * size_of::<(u64, Arrival)>();
        (usize::try_from(states).unwrap_or(usize::MAX).min(bytes / line_bytes / 2) / layers).max(1)
    }
}

#[test]
fn a_beam_that_drops_nothing_equals_the_exhaustive_search() {
    use crate::solve::tests::{exhaustive, levels};

    let (mut rng, stop, mut routes) = (fastrand::Rng::with_seed(3), &Stop::default(), 0);
    for level in levels::loose(3, 200, 7) {
        let problem = &Problem::new(&level);
        let truth = exhaustive(problem);
        let domain = Domain::new(problem, &SolveOptions::default().undeferred());
        let beam = Beam { problem, domain, width: 10_000, weights: Weights::random(&mut rng), stop };
        assert_eq!(beam.search(u32::MAX).0.map(|route| priced(problem, &route).frames), truth, "{problem:?}");
        let marking = Beam { domain: Domain::new(problem, &SolveOptions::default()), width: 3, ..beam };
        routes += marking.search(u32::MAX).0.iter().filter(|it| Some(priced(problem, it).frames) >= truth).count();
    }
    assert!(routes > 50);
}
