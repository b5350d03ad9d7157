//! The fastest routes that differ in their order of targets.
//!
//! Routes that differ only in their paths, in where a wall's earlier hits fall, or in an idle swing, have one
//! [order](Problem::target_order), and the fastest stands for them.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::bound::{Bounder, Hints, Strength};
use super::state::SearchState;
use super::strikes::{PartialRoute, route_along};
use super::{SolveOptions, priced};
use crate::anytime::NEVER;
use crate::host::Stop;
use crate::level::Cell;
use crate::rules::{PricedRoute, Problem, Route, State, Step};

pub struct Orders {
    /// Fastest first, one for each order.
    pub routes: Vec<PricedRoute>,
    /// No order that was asked for is missing.
    pub complete: bool,
}

/// The `most` fastest orders of at most `max_frames`, by depth-first branch and bound from the `known` routes.
///
/// `complete` says that no order left out is faster than the slowest one kept.
pub fn fastest(
    problem: &Problem,
    options: &SolveOptions,
    known: &[PricedRoute],
    max_frames: u32,
    most: usize,
) -> Orders {
    let mut search = OrderSearch {
        problem,
        stop: &options.stop,
        bounder: Bounder::of(problem, options),
        ranking: Ranking { most, too_slow: max_frames.saturating_add(1).min(NEVER), ..Ranking::default() },
        learnt: FxHashMap::default(),
        arrivals: FxHashMap::default(),
        most_remembered: options.memory_limit / 2048,
        bounds_left: options.node_limit.unwrap_or(u64::MAX),
        was_cut_short: false,
    };
    for route in known {
        search.ranking.offer(problem.target_order(&route.route), route.clone());
    }
    if let Some(best) = known.iter().min_by_key(|route| route.frames) {
        search.vary(&best.route);
    }
    search.descend(&PartialRoute::new(&problem.start), &[], Hints::default());
    let Ranking { ranked, mut routes, .. } = search.ranking;
    let routes = ranked.into_iter().filter_map(|(_, order)| routes.remove(&order)).collect();
    Orders { routes, complete: !search.was_cut_short }
}

#[derive(Default)]
struct Ranking {
    most: usize,
    /// A route of these frames or more would not get in.
    too_slow: u32,
    ranked: BTreeSet<(u32, Vec<Cell>)>,
    routes: FxHashMap<Vec<Cell>, PricedRoute>,
}

impl Ranking {
    fn offer(&mut self, order: Vec<Cell>, route: PricedRoute) {
        let rival = self.routes.get(&order).map(|rival| rival.frames);
        if route.frames >= rival.unwrap_or(self.too_slow) {
            return;
        }
        if let Some(frames) = rival {
            self.ranked.remove(&(frames, order.clone()));
        }
        self.ranked.insert((route.frames, order.clone()));
        self.routes.insert(order, route);
        if let Some((_, slowest)) = (self.ranked.len() > self.most).then(|| self.ranked.pop_last()).flatten() {
            self.routes.remove(&slowest);
        }
        if self.ranked.len() == self.most {
            self.too_slow = self.ranked.last().map_or(0, |slowest| slowest.0);
        }
    }
}

struct OrderSearch<'a> {
    problem: &'a Problem,
    stop: &'a Stop,
    bounder: Bounder,
    ranking: Ranking,
    /// The best bound known on the frames from each state to the finish.
    learnt: FxHashMap<SearchState, u32>,
    /// The fewest frames in which each state was reached by each start of an order.
    arrivals: FxHashMap<(SearchState, Vec<Cell>), u32>,
    most_remembered: usize,
    bounds_left: u64,
    was_cut_short: bool,
}

impl OrderSearch<'_> {
    /// Offers the routes that differ from `best` by moving one strike a few places, so that even a level too large to
    /// search through gets its alternatives.
    fn vary(&mut self, best: &Route) {
        const FARTHEST_MOVE: usize = 4;
        let hits = self.problem.hits(best);
        let visits = hits.chunk_by(|one, other| one == other).collect_vec();
        for distance in 1..=FARTHEST_MOVE {
            for (first, turn) in (0..visits.len().saturating_sub(distance)).cartesian_product([1, distance]) {
                if self.stop.is_due() {
                    return;
                }
                let mut varied = visits.clone();
                varied[first..=first + distance].rotate_left(turn);
                let route = route_along(self.problem, &without_idle_hits(self.problem, varied.concat()));
                if let Ok(priced) = self.problem.check(&route) {
                    self.ranking.offer(self.problem.target_order(&route), priced);
                }
            }
        }
    }

    /// A bound on the frames from the state `key` to the finish.
    fn bound(&mut self, key: &SearchState, frames: u32, hints: &mut Hints) -> u32 {
        const STRENGTH: Strength = Strength { rounds: 12, trials: 0, tour_budget: 10_000, new_gates: 0 };
        if let Some(&known) = self.learnt.get(key) {
            return known;
        }
        self.bounds_left = self.bounds_left.saturating_sub(1);
        let enough = self.ranking.too_slow.saturating_sub(frames);
        let bound =
            self.bounder.survey(key, hints).map_or(NEVER, |()| self.bounder.strong_bound(hints, STRENGTH, enough));
        self.learn(key, bound);
        bound
    }

    fn learn(&mut self, key: &SearchState, bound: u32) {
        if self.learnt.len() + self.arrivals.len() >= self.most_remembered {
            self.learnt.clear();
            self.arrivals.clear();
        }
        self.learnt.insert(*key, bound);
    }

    /// Offers every fast enough order that goes on from `order`. Returns a bound on the frames from there to the finish.
    fn descend(&mut self, so_far: &PartialRoute, order: &[Cell], mut hints: Hints) -> u32 {
        let (key, frames) = (SearchState::new(&so_far.after), so_far.frames);
        let own_bound = self.bound(&key, frames, &mut hints);
        if frames + own_bound >= self.ranking.too_slow {
            return own_bound;
        }
        if so_far.after.grid.is_cleared() {
            self.ranking.offer(order.into(), priced(self.problem, &so_far.steps));
            return 0;
        }
        let earliest = self.arrivals.entry((key, order.into())).or_insert(NEVER);
        self.was_cut_short |= self.stop.is_due() || self.bounds_left == 0;
        if self.was_cut_short || std::mem::replace(earliest, frames.min(*earliest)) <= frames {
            return own_bound;
        }
        let options = so_far.strikes(&self.problem.model).into_iter().map(|strike| {
            let mut hints = hints.clone();
            (strike.frames + self.bound(&SearchState::new(&strike.after), strike.frames, &mut hints), strike, hints)
        });
        let mut least = NEVER;
        for (_, strike, hints) in options.sorted_by_key(|option| option.0) {
            let removed = strike.after.has_fewer_targets_than(&so_far.after).then_some(strike.struck);
            least =
                least.min(strike.frames - frames + self.descend(&strike, &[order, removed.as_slice()].concat(), hints));
        }
        self.learn(&key, least.max(own_bound));
        least.max(own_bound)
    }
}

/// Leaves out the hits on tiles that a blast has taken by then.
fn without_idle_hits(Problem { model, start }: &Problem, mut hits: Vec<Cell>) -> Vec<Cell> {
    let mut grid = start.grid.clone();
    hits.retain(|&cell| {
        model.step(&State::new(grid.clone(), cell), Step::Swing).map(|it| grid = it.after.grid).is_ok()
    });
    hits
}
