//! The shortest way through a few errands, exactly, by dynamic programming over their subsets.
//!
//! A route does its errands in some order, at one stop each, and on the way it opens some of the gates. Each leg is no
//! shorter than the distance in its stage. This is the least such total. It takes O(2ⁿ s²) for n errands and gates with
//! s stops, and has none of the slack of the Held-Karp bound.

use std::ops::Range;

use wide::bytemuck::cast;
use wide::{i16x8, i16x16, u32x8, u64x2, u64x4};

use super::errands::{Errand, Errands, MOST_STOPS};
use super::gates::MOST_GATES;
use super::matrix::Tour;
use crate::level::{Cell, Cells};

/// The first errands, whose subsets lie side by side in the lanes of a vector.
const INNER: usize = 4;
const LANES: usize = 1 << INNER;
/// The cost of what cannot be done. Sums saturate at it, which only lowers a bound.
const NEVER: i16 = i16::MAX;

/// Only the empty set can be done with no more stops.
const NOTHING_LEFT: i16x16 = {
    let mut lanes = [NEVER; LANES];
    lanes[0] = 0;
    i16x16::new(lanes)
};

/// What else an exact tour tells.
#[derive(Default)]
pub struct Findings {
    /// The stops of a shortest tour.
    pub order: Vec<usize>,
    /// For each gate, how much shorter the tour is if it starts out open.
    pub gate_gains: [i32; MOST_GATES],
}

/// The errands that are left, and the gates that are shut, a bit each.
#[derive(Clone, Copy)]
struct Left {
    errands: usize,
    shut: usize,
}

#[derive(Default)]
pub struct ExactTour {
    stops: usize,
    /// For each stage, and from each stop and then the player: the cost of going to each stop and swinging there.
    /// Each fills a vector, which spares the innermost loop that step.
    legs: Vec<i16x8>,
    /// For each stage, each set of outer errands and each stop: the least cost of going on from there.
    table: Vec<i16x16>,
    outer_sets: usize,
    onward: Onward,
}

/// The stops that can come next, and the cost from each of them on.
#[derive(Default)]
struct Onward {
    stops: Vec<usize>,
    costs: Vec<i16x16>,
}

impl Onward {
    #[inline]
    fn push(&mut self, stop: usize, costs: i16x16) {
        self.stops.push(stop);
        self.costs.push(costs);
    }

    /// The least of `least` and of the costs by way of those at `places`.
    #[inline]
    fn cheapest(&self, places: Range<usize>, least: i16x16, legs: &[i16x8]) -> i16x16 {
        let ways = self.stops[places.clone()].iter().zip(&self.costs[places]);
        ways.fold(least, |least, (&stop, costs)| least.min(costs.saturating_add(cast([legs[stop]; 2]))))
    }
}

fn bits(mut set: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

/// For each set with `errand`, the cost of the set without it.
#[inline]
fn after_doing(errand: usize, costs: i16x16) -> i16x16 {
    // Each shift fills the lanes that it empties with zeros, which these masks turn into `NEVER`.
    const fn without(errand: usize) -> i16x16 {
        let (mut lanes, mut set) = ([0; LANES], 0);
        while set < LANES {
            lanes[set] = if set >> errand & 1 == 0 { NEVER } else { 0 };
            set += 1;
        }
        i16x16::new(lanes)
    }
    match errand {
        0 => cast::<_, i16x16>(cast::<_, u32x8>(costs) << 16_u32) | const { without(0) },
        1 => cast::<_, i16x16>(cast::<_, u64x4>(costs) << 32_u32) | const { without(1) },
        2 => {
            let halves = cast::<_, [u64x2; 2]>(costs).map(|half| u64x2::ZERO.unpack_lo(half));
            cast::<_, i16x16>(halves) | const { without(2) }
        }
        _ => cast([i16x8::splat(NEVER), cast::<_, [i16x8; 2]>(costs)[0]]),
    }
}

impl ExactTour {
    /// Returns the bound, and fills the openings. It is quickest if the first errands have the fewest stops.
    pub fn solve(&mut self, tour: &mut Tour, findings: &mut Findings) -> i32 {
        let errands = tour.errands;
        let (musts, gates) = errands.musts_and_gates();
        let all = Left { errands: (1 << musts.len()) - 1, shut: (1 << gates.len()) - 1 };
        (self.stops, self.outer_sets) = (errands.stops.len(), all.errands / LANES + 1);
        let size = (self.stops * self.outer_sets) << gates.len();
        self.table.resize(size.max(self.table.len()), i16x16::splat(NEVER));
        self.legs.clear();
        for shut in 0..=all.shut {
            self.load(tour, bits(shut).fold(Cells::NONE, |standing, gate| standing | gates[gate].aims));
            (0..self.outer_sets).for_each(|outer_set| self.fill(musts, gates, shut, outer_set));
        }
        for (stop, _, rest) in self.ways(errands, all) {
            // The leg from a stop to itself is its swings alone.
            tour.openings[stop] =
                self.legs[self.legs_from(all.shut, stop)][stop].as_array()[0].saturating_add(rest).into();
        }

        let best_way = |left: Left, last: Option<usize>| {
            let legs = &self.legs[self.legs_from(left.shut, last.unwrap_or(self.stops))];
            let ways = self
                .ways(errands, left)
                .map(|(stop, then, rest)| (legs[stop].as_array()[0].saturating_add(rest), stop, then));
            ways.min_by_key(|&(total, ..)| total).unwrap_or((0, 0, left))
        };
        let total = i32::from(best_way(all, None).0);
        for gate in 0..gates.len() {
            findings.gate_gains[gate] = total - i32::from(best_way(Left { shut: all.shut ^ 1 << gate, ..all }, None).0);
        }
        findings.order.clear();
        let mut left = all;
        while left.errands != 0 {
            let (_, stop, then) = best_way(left, findings.order.last().copied());
            findings.order.push(stop);
            left = then;
        }
        total
    }

    fn legs_from(&self, shut: usize, stop: usize) -> Range<usize> {
        let first = (shut * (self.stops + 1) + stop) * self.stops;
        first..first + self.stops
    }

    /// Adds the legs of the stage in which none of `standing` has been struck.
    fn load(&mut self, tour: &mut Tour, standing: Cells) {
        let (stops, stage) = (&tour.errands.stops, tour.stages.with(standing));
        let mut ends = [(Cell::default(), NEVER); MOST_STOPS];
        for errand in &tour.errands.list {
            let possible = if standing.is_empty() { errand.cells } else { tour.stages.hitting(stage, errand.aims) };
            for index in errand.stops.clone() {
                let stop = stops[index];
                ends[index] = (stop.cell, if possible.contains(stop.cell) { tour.extra(stop) } else { NEVER });
            }
        }
        let distances = tour.stages.prepared(stage, tour.errands.cells);
        for from in stops.iter().map(|stop| Some(stop.cell)).chain([None]) {
            let units = &distances.leaving(tour.player, from).units;
            self.legs.extend(
                ends[..stops.len()]
                    .iter()
                    .map(|&(cell, extra)| i16x8::splat(units[cell.index()].saturating_add(extra))),
            );
        }
    }

    /// Fills in the costs from each stop that may come before this set.
    fn fill(&mut self, musts: &[Errand], gates: &[Errand], shut: usize, outer_set: usize) {
        let (stops, (inner, outer)) = (self.stops, musts.split_at(musts.len().min(INNER)));
        let first_leg = self.legs_from(shut, 0).start;
        let legs = |from: usize| &self.legs[first_leg + from * stops..][..stops];
        let (earlier, costs) = self.table.split_at_mut((shut * self.outer_sets + outer_set) * stops);
        let onward = &mut self.onward;
        onward.stops.clear();
        onward.costs.clear();
        let mut offer = |errand: &Errand, sets_back: usize| {
            let then = &earlier[earlier.len() - sets_back * stops..];
            errand.stops.clone().for_each(|stop| onward.push(stop, then[stop]));
        };
        bits(outer_set).for_each(|errand| offer(&outer[errand], 1 << errand));
        bits(shut).for_each(|gate| offer(&gates[gate], self.outer_sets << gate));
        let ending = if outer_set == 0 { NOTHING_LEFT } else { i16x16::splat(NEVER) };

        // Each round lets one more inner errand come first.
        let known = onward.stops.len();
        for (index, errand) in inner.iter().enumerate() {
            for stop in errand.stops.clone() {
                costs[stop] = onward.cheapest(0..known, ending, legs(stop));
                onward.push(stop, after_doing(index, costs[stop]));
            }
        }
        let all = onward.stops.len();
        for _ in 1..inner.len() {
            for (index, errand) in inner.iter().enumerate() {
                for stop in errand.stops.clone() {
                    costs[stop] = onward.cheapest(known..all, costs[stop], legs(stop));
                    onward.costs[known + stop] = after_doing(index, costs[stop]);
                }
            }
        }
        let mut go_on_from = |errand: &Errand| {
            errand.stops.clone().for_each(|stop| costs[stop] = onward.cheapest(0..all, ending, legs(stop)));
        };
        bits(!outer_set & ((1 << outer.len()) - 1)).for_each(|errand| go_on_from(&outer[errand]));
        bits(!shut & ((1 << gates.len()) - 1)).for_each(|gate| go_on_from(&gates[gate]));
    }

    /// Each stop that can come next, what is left after it, and the cost of that.
    fn ways(&self, errands: &Errands, left: Left) -> impl Iterator<Item = (usize, Left, i16)> {
        let (musts, gates) = errands.musts_and_gates();
        let doing = bits(left.errands).map(move |it| (&musts[it], Left { errands: left.errands ^ 1 << it, ..left }));
        let opening = bits(left.shut).map(move |it| (&gates[it], Left { shut: left.shut ^ 1 << it, ..left }));
        doing.chain(opening).flat_map(move |(errand, then)| {
            let costs = &self.table[(then.shut * self.outer_sets + then.errands / LANES) * self.stops..];
            errand.stops.clone().map(move |stop| (stop, then, costs[stop].as_array()[then.errands % LANES]))
        })
    }
}
