//! Local search: a stretch of a route is cut out, and its visits are put into their fastest order.
//!
//! It is Held and Karp's dynamic programme over the subsets of the visits, O(2ⁿ n²) for n of them, on the real tiles. An
//! order counts if it leaves the tiles as the stretch did, so that the rest of the route still holds. One is given
//! up once it could not be faster even as the crow flies.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::host::Stop;
use crate::level::{COLUMNS, Cell, Cells};
use crate::rules::{PricedRoute, Problem, Route, Step, Turn};
use crate::solve::state::{Approach, Domain, SearchState, Successors};
use crate::solve::{SolveOptions, route_along};

/// The visits of a stretch, and from its start to that of the next.
const LENGTH: usize = 10;
const STRIDE: usize = 4;
/// Bombs and pillars can leave other tiles in every order. Past this many states the stretch is given up.
const MOST_STATES: u64 = 20_000;

/// In the order of arrival, so that ties fall the same way on every host.
type StretchLayer = IndexMap<(u32, SearchState), (u32, Vec<usize>), FxBuildHasher>;

/// Goes along `route` once, in stretches that overlap. Returns it no slower, with the [work](crate::solve::work) that it took.
pub fn polished(problem: &Problem, mut route: PricedRoute, stop: &Stop) -> (PricedRoute, u64) {
    let mut all_work = 0;
    for first in (0..).step_by(STRIDE) {
        let visits = Visits::new(problem, &route.route);
        let end = visits.len().min(first + LENGTH);
        if first + 1 >= end || stop.is_due() {
            break;
        }
        let (other, work) = visits.reordered(first..end);
        all_work += work;
        route = other.and_then(|it| problem.check(&it).ok()).filter(|it| it.frames < route.frames).unwrap_or(route);
        if end == visits.len() {
            break;
        }
    }
    (route, all_work)
}

/// The frames between two cells if nothing were in the way.
fn as_the_crow_flies(domain: &Domain, from: Cell, to: Cell) -> u32 {
    let (costs, columns) = (domain.costs, from.column().abs_diff(to.column()));
    let a_row = if to.row() < from.row() { costs.climb } else { costs.climb.min(costs.fall) };
    u32::from(columns.min(COLUMNS - columns)) * costs.walk.min(costs.air_walk)
        + u32::from(from.row().abs_diff(to.row())) * a_row
}

/// A route as its visits: each is one or more swings in a row at one cell.
struct Visits<'a> {
    problem: &'a Problem,
    turns: Vec<Turn>,
    /// The turns of each.
    spans: Vec<Range<usize>>,
}

impl<'a> Visits<'a> {
    fn new(problem: &'a Problem, route: &Route) -> Self {
        let turns = problem.turns(route).unwrap_or_default();
        let mut spans: Vec<Range<usize>> = Vec::new();
        let is_at_target = |turn: &Turn| turn.before.grid[turn.entered].is_target();
        for (index, turn) in turns.iter().enumerate().filter(|(_, turn)| turn.step.is_swing()) {
            match spans.last_mut() {
                Some(last) if last.end == index && is_at_target(turn) && is_at_target(&turns[last.start]) => {
                    last.end += 1;
                }
                _ => spans.push(index..index + 1),
            }
        }
        Self { problem, turns, spans }
    }

    fn len(&self) -> usize {
        self.spans.len()
    }

    fn cell(&self, visit: usize) -> Cell {
        self.turns[self.spans[visit].start].entered
    }

    fn hits(&self, visit: usize) -> impl Iterator<Item = Cell> {
        self.turns[self.spans[visit].clone()].iter().map(|turn| turn.entered)
    }

    /// Each of the visits that are `left`, with the least frames of moving after it if it is the next. Each of the others
    /// is then come to from one of these.
    fn with_least_after(&self, domain: &Domain, left: &[usize]) -> Vec<(usize, u32)> {
        let approach = |&visit: &usize| {
            let others = left.iter().filter(|&&other| other != visit);
            others.map(|&other| as_the_crow_flies(domain, self.cell(other), self.cell(visit))).min().unwrap_or(0)
        };
        let approaches: Vec<u32> = left.iter().map(approach).collect();
        let all: u32 = approaches.iter().sum();
        left.iter().zip(approaches).map(|(&visit, own)| (visit, all - own)).collect()
    }

    /// The turns up to the end of the first `visits`, and of any run from the last of them.
    fn turns_of_first(&self, visits: usize) -> &[Turn] {
        let end = visits.checked_sub(1).map_or(0, |last| self.spans[last].end);
        let running = self.turns[end..].iter().take_while(|turn| turn.before.run.is_some());
        &self.turns[..end + running.count()]
    }

    /// The route with `stretch` in a faster order, if there is one, and the work that it took. Unless the
    /// stretch ends the route, its last visit stays the last.
    fn reordered(&self, stretch: Range<usize>) -> (Option<Route>, u64) {
        let options = SolveOptions::default().undeferred();
        let (domain, mut successors, mut expanded) = (Domain::new(self.problem, &options), Successors::default(), 0);
        let [before, through] = [stretch.start, stretch.end].map(|visits| self.turns_of_first(visits));
        let [start, goal] = [before, through].map(|turns| SearchState::new(&self.problem.after(turns).start));
        let swings_of = |visit: usize| u32::try_from(self.spans[visit].len()).unwrap_or(0);
        let old_frames: u32 = through[before.len()..].iter().map(|turn| turn.frames).sum();
        let (ends_route, last) = (stretch.end == self.len(), stretch.end - 1);

        // Each holds the frames so far with all the stretch's swings, and the order of the visits.
        let all_swings = stretch.clone().map(swings_of).sum::<u32>() * domain.costs.swing;
        let mut layer = StretchLayer::from_iter([((0_u32, start), (all_swings, Vec::new()))]);
        for done_count in 0..stretch.len() {
            let mut next = StretchLayer::default();
            let is_due = |visit: usize| ends_route || (visit == last) == (done_count + 1 == stretch.len());
            for ((done, state), (frames, order)) in &layer {
                expanded += 1;
                if expanded > MOST_STATES {
                    return (None, successors.work);
                }
                let left: Vec<_> = stretch.clone().filter(|visit| done >> (visit - stretch.start) & 1 == 0).collect();
                let choices = self.with_least_after(&domain, &left);
                let next_at = |cell: Cell| choices.iter().copied().find(|&(it, _)| is_due(it) && self.cell(it) == cell);
                let mut unfinished = vec![(*state, *frames)];
                while let Some((state, frames)) = unfinished.pop() {
                    let is_wanted = |Approach { cell: from, frames: walk, .. }, step| {
                        step == Step::Knock || next_at(from).is_some_and(|(_, rest)| frames + walk + rest < old_frames)
                    };
                    successors.list_if(&domain, &state, is_wanted, |by, after, taken| {
                        if by.step == Step::Knock {
                            return unfinished.push((*after, frames + taken.total()));
                        }
                        let frames = frames + taken.total() - domain.costs.swing;
                        let Some((visit, _)) = next_at(by.from).filter(|_| frames < old_frames) else { return };
                        let swung = (1..swings_of(visit)).try_fold(*after, |state, _| {
                            (by.step == Step::Swing && state.walls().contains(by.from))
                                .then(|| by.apply(&domain, &state))
                        });
                        let Some(key) = swung.map(|after| (done | 1 << (visit - stretch.start), after)) else { return };
                        if next.get(&key).is_none_or(|known| frames < known.0) {
                            next.insert(key, (frames, [&order[..], &[visit]].concat()));
                        }
                    });
                }
            }
            layer = next;
        }
        let is_goal = |state: &SearchState| {
            if ends_route { state.pending().is_empty() } else { state.core(Cells::NONE) == goal.core(Cells::NONE) }
        };
        let total =
            |state: &SearchState, frames: u32| frames + if ends_route { domain.frames_to_stop(state) } else { 0 };
        let orders = layer.into_iter().filter(|((_, state), _)| is_goal(state));
        let fastest = orders.map(|((_, state), (frames, order))| (total(&state, frames), order)).min();
        let route = fastest.filter(|&(frames, _)| frames < old_frames).map(|(_, order)| {
            let visits = (0..stretch.start).chain(order).chain(stretch.end..self.len());
            route_along(self.problem, &visits.flat_map(|visit| self.hits(visit)).collect::<Vec<_>>())
        });
        (route, successors.work)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::level::Tile;
    use crate::solve::strikes::PartialRoute;
    use crate::solve::tests::levels;

    /// The frames of the visits in this order, if that clears the level.
    fn frames_in_order(visits: &Visits, order: &[usize]) -> Option<u32> {
        let hits = order.iter().flat_map(|&visit| visits.hits(visit)).collect_vec();
        let route = route_along(visits.problem, &hits);
        // No search hits a pillar that bears nothing.
        let is_idle =
            |turn: &Turn| [&turn.before, &turn.after].map(|it| it.grid[turn.entered]) == [Tile::Pillar, Tile::Floor];
        let turns = visits.problem.turns(&route).unwrap();
        let is_whole = turns.iter().filter(|turn| turn.step.is_swing() && !is_idle(turn)).count() == hits.len();
        visits.problem.check(&route).ok().filter(|_| is_whole).map(|priced| priced.frames)
    }

    #[test]
    fn a_short_route_gets_the_fastest_order_of_its_visits() {
        let (mut rng, mut improved) = (fastrand::Rng::with_seed(2), 0);
        for problem in levels::mixed(2, 300, 5).iter().map(Problem::new) {
            let next = |so_far: &PartialRoute| {
                rng.choice(so_far.strikes(&problem.model)).filter(|_| !so_far.after.grid.is_cleared())
            };
            let route = std::iter::successors(Some(PartialRoute::new(&problem.start)), next).last().unwrap().steps;
            let visits = Visits::new(&problem, &route);
            let (Ok(random), 2..=5) = (problem.check(&route), visits.len()) else { continue };
            let orders = (0..visits.len()).permutations(visits.len());
            let Some(plain) = orders.filter_map(|order| frames_in_order(&visits, &order)).min() else { continue };
            let frames = polished(&problem, random.clone(), &Stop::default()).0.frames;
            assert!(frames <= plain, "{frames} against {plain} for {route} in {problem:?}");
            improved += u32::from(frames < random.frames);
        }
        assert!(improved > 20, "{improved}");
    }
}
