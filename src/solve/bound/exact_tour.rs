//! The shortest way through a few errands, exactly, by dynamic programming over their subsets.
//!
//! A route does its errands in some order, at one stop each, and on the way it opens some of the gates. Each leg is no
//! shorter than the distance in its stage, and what follows a stop is no shorter than its wait. This is the least such
//! total. It takes O(2ⁿ s²) for n errands and gates with s stops, and has none of the slack of the Held-Karp bound.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32, u32x16};
use fearless_simd_macros::simd;

use super::errands::{Errands, MOST_STOPS};
use super::gates::MOST_GATES;
use super::tour::Tour;
use crate::level::{Cell, Cells};

/// The first errands, whose subsets lie side by side in the lanes of a vector.
const INNER: usize = 5;
const LANES: usize = 1 << INNER;
/// The stops whose costs are worked out together, so that each cost that they read is loaded once.
const BLOCK: usize = 5;
/// The cost of what cannot be done. Sums saturate at it, which only lowers a bound.
const NEVER: i16 = i16::MAX;

/// A cost for each subset of the inner errands.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([i16; LANES]);

/// Only the empty set can be done with no more stops.
const NOTHING_LEFT: Lanes = {
    let mut lanes = [NEVER; LANES];
    lanes[0] = 0;
    Lanes(lanes)
};

/// A cost in both halves of a word, which one load spreads over a vector.
#[derive(Clone, Copy, Default)]
struct Twice(u32);

impl Twice {
    fn new(units: i16) -> Self {
        Self(u32::from(units.cast_unsigned()) * 0x1_0001)
    }

    fn units(self) -> i16 {
        ((self.0 >> 16) as u16).cast_signed()
    }

    #[simd]
    fn spread<S: Simd>(self, simd: S) -> i16x32<S> {
        u32x16::splat(simd, self.0).bitcast()
    }
}

/// What else an exact tour tells.
#[derive(Default)]
pub struct Findings {
    /// The stops of a shortest tour.
    pub order: Vec<usize>,
    /// For each gate, how much shorter the tour is if it starts out open.
    pub gate_gains: [i32; MOST_GATES],
}

/// A set has a bit for each errand that is left, and from [`first_gate`](Self::first_gate) on one for each shut gate.
#[derive(Default)]
pub struct ExactTour {
    first_gate: usize,
    /// The bit of each stop's errand or gate, and each stop's wait.
    bits: Vec<usize>,
    waits: Vec<Twice>,
    /// For each stage, and from each stop and then the player: the cost of going to each stop and swinging there.
    legs: Vec<[Twice; MOST_STOPS]>,
    /// For each set of outer errands and gates, and each stop: the least cost of going on from there.
    table: Vec<Lanes>,
}

/// For each set with the inner errand of this `bit`, the cost of the set without it.
#[simd]
fn after_doing<S: Simd>(costs: i16x32<S>, bit: usize) -> i16x32<S> {
    const fn never_without(bit: usize) -> [i16; LANES] {
        let (mut lanes, mut set) = ([0; LANES], 0);
        while set < LANES {
            lanes[set] = if set & bit == 0 { NEVER } else { 0 };
            set += 1;
        }
        lanes
    }
    match bit {
        1 => costs.slide_within_blocks::<7>(costs).max(const { never_without(1) }),
        2 => costs.slide_within_blocks::<6>(costs).max(const { never_without(2) }),
        4 => costs.slide_within_blocks::<4>(costs).max(const { never_without(4) }),
        8 => costs.shift_elements_right::<8>(NEVER).max(const { never_without(8) }),
        _ => costs.shift_elements_right::<16>(NEVER),
    }
}

/// Lowers the cost from each of `starts` to that by way of the best of the `onward` stops.
#[simd]
fn go_on<S: Simd>(
    simd: S,
    starts: &[u8],
    onward: (&[u8], &[Lanes]),
    (legs, waits): (&[[Twice; MOST_STOPS]], &[Twice]),
    ending: Option<&Lanes>,
    costs: &mut [Lanes],
) {
    for block in starts.chunks(BLOCK) {
        let block: [usize; BLOCK] = std::array::from_fn(|place| block[place.min(block.len() - 1)].into());
        let rows = [&legs[block[0]], &legs[block[1]], &legs[block[2]], &legs[block[3]], &legs[block[4]]];
        let mut least = [i16x32::splat(simd, NEVER); BLOCK];
        for (&stop, rest) in onward.0.iter().zip(onward.1) {
            let rest = i16x32::load_array_ref(simd, &rest.0);
            for (least, row) in least.iter_mut().zip(rows) {
                *least = least.min(rest.saturating_add(row[usize::from(stop) % MOST_STOPS].spread(simd)));
            }
        }
        for (start, least) in block.into_iter().zip(least) {
            least
                .min(ending.unwrap_or(&costs[start]).0)
                .max(waits[start].spread(simd))
                .store_array(&mut costs[start].0);
        }
    }
}

impl ExactTour {
    /// Returns the bound, and fills the openings. It is quickest if the first errands have the fewest stops.
    pub fn solve(&mut self, instructions: Level, tour: &mut Tour, findings: &mut Findings) -> i32 {
        let (musts, gates) = tour.errands.musts_and_gates();
        let all_musts = (1 << musts.len()) - 1;
        let all = self.number(tour);
        for shut in 0..1 << gates.len() {
            let shut_gates = gates.iter().enumerate().filter(|(gate, _)| shut >> gate & 1 == 1);
            self.load(tour, shut, shut_gates.fold(Cells::NONE, |standing, (_, gate)| standing | gate.aims));
        }
        dispatch!(instructions, simd => self.fill(simd, all));
        // No leg may be below zero, so each has the overlap added. That of a gate comes off even if it stays shut.
        let added = i32::from(tour.stages.reach.overlap) * i32::try_from(tour.errands.list.len()).unwrap_or(0);
        for (stop, rest) in self.ways(all) {
            // The leg from a stop to itself is its swings alone.
            tour.openings[stop] = i32::from(self.legs_in(all)[stop][stop].units().saturating_add(rest)) - added;
        }

        let best_way = |left: usize, last: Option<usize>| {
            let legs = &self.legs_in(left)[last.unwrap_or(self.bits.len())];
            let ways = self.ways(left).map(|(stop, rest)| (legs[stop].units().saturating_add(rest), stop));
            ways.min().unwrap_or_default()
        };
        let total = i32::from(best_way(all, None).0);
        for gate in 0..gates.len() {
            findings.gate_gains[gate] = total - i32::from(best_way(all ^ 1 << (self.first_gate + gate), None).0);
        }
        findings.order.clear();
        let mut left = all;
        while left & all_musts != 0 {
            let (_, stop) = best_way(left, findings.order.last().copied());
            findings.order.push(stop);
            left ^= self.bits[stop];
        }
        total - added
    }

    /// Gives each errand and gate its bit, and makes room. Returns the set of all.
    fn number(&mut self, tour: &Tour) -> usize {
        let Errands { list, stops, gates, .. } = tour.errands;
        let musts = list.len() - gates;
        self.first_gate = musts.max(INNER);
        self.bits.clear();
        for (errand, place) in list.iter().zip((0..musts).chain(self.first_gate..)) {
            self.bits.extend(errand.stops.clone().map(|_| 1 << place));
        }
        self.waits.clear();
        self.waits.extend(stops.iter().map(|stop| Twice::new(tour.wait(*stop))));
        let (rows, cells) = ((stops.len() + 1) << gates, stops.len() << (self.first_gate - INNER + gates));
        self.legs.resize(rows.max(self.legs.len()), [Twice::default(); _]);
        self.table.resize(cells.max(self.table.len()), NOTHING_LEFT);
        self.bits.iter().fold(0, |all, bit| all | bit)
    }

    /// The legs in the stage of this set.
    fn legs_in(&self, left: usize) -> &[[Twice; MOST_STOPS]] {
        &self.legs[(left >> self.first_gate) * (self.bits.len() + 1)..]
    }

    /// Works out the legs of the stage in which the `shut` gates are, so that none of `standing` has been struck.
    fn load(&mut self, tour: &mut Tour, shut: usize, standing: Cells) {
        let (stops, stage) = (&tour.errands.stops, tour.stages.with(standing));
        let mut ends = [(Cell::default(), 0, NEVER); MOST_STOPS];
        for errand in &tour.errands.list {
            let possible = if standing.is_empty() { errand.cells } else { tour.stages.hitting(stage, errand.aims) };
            for index in errand.stops.clone() {
                let stop = stops[index];
                ends[index] = (
                    stop.cell,
                    stop.side,
                    if possible.contains(stop.cell) { tour.extra(stop) + tour.stages.reach.overlap } else { NEVER },
                );
            }
        }
        tour.stages.prepared(stage, tour.errands.cells);
        let starts = stops.iter().map(|stop| Some((stop.cell, stop.side))).chain([None]);
        for (legs, from) in self.legs[shut * (stops.len() + 1)..].iter_mut().zip(starts) {
            let units = tour.stages.leaving(stage, from);
            for (leg, &(cell, side, extra)) in legs.iter_mut().zip(&ends[..stops.len()]) {
                *leg = Twice::new(units[side][cell.index()].saturating_add(extra));
            }
        }
    }

    /// For each set up to `all`, fills in the costs from each stop that may come before it.
    #[expect(clippy::cast_possible_truncation, reason = "stops < 128")]
    #[simd]
    fn fill<S: Simd>(&mut self, simd: S, all: usize) {
        let Self { first_gate, bits, waits, legs, table } = self;
        let (stops, inner) = (bits.len(), bits.partition_point(|&bit| bit < LANES));
        let numbers: [u8; MOST_STOPS] = std::array::from_fn(|stop| stop as u8);
        // The stops that can come next, inner ones first, with the cost from each on; and those that cannot.
        let (mut next, mut rests, mut done) = (numbers, [NOTHING_LEFT; MOST_STOPS], numbers);
        for left in (0..=all).step_by(LANES) {
            let prices = (&legs[(left >> *first_gate) * (stops + 1)..], &waits[..]);
            let (earlier, costs) = table.split_at_mut(left / LANES * stops);
            let (mut nexts, mut dones) = (inner, 0);
            for stop in inner..stops {
                // No branch, since it could not be predicted.
                (next[nexts % MOST_STOPS], done[dones % MOST_STOPS]) = (numbers[stop], numbers[stop]);
                let is_left = left & bits[stop] != 0;
                (nexts, dones) = (nexts + usize::from(is_left), dones + usize::from(!is_left));
            }
            for (rest, stop) in rests[inner..nexts].iter_mut().zip(&next[inner..]) {
                let stop = usize::from(*stop);
                *rest = earlier[(left ^ bits[stop]) / LANES * stops + stop];
            }
            let may_end = left.trailing_zeros() as usize >= *first_gate;
            let ending = Some(if may_end { &NOTHING_LEFT } else { &Lanes([NEVER; LANES]) });

            // Each round lets one more inner errand come first.
            for round in 0..(all % LANES).count_ones() {
                let places = if round == 0 { inner..nexts } else { 0..inner };
                let onward = (&next[places.clone()], &rests[places]);
                go_on(simd, &next[..inner], onward, prices, ending.filter(|_| round == 0), costs);
                for ((rest, cost), &bit) in rests[..inner].iter_mut().zip(&*costs).zip(&*bits) {
                    after_doing(i16x32::load_array_ref(simd, &cost.0), bit).store_array(&mut rest.0);
                }
            }
            go_on(simd, &done[..dones], (&next[..nexts], &rests[..]), prices, ending, costs);
        }
    }

    /// Each stop that can come next, and the cost from there on.
    fn ways(&self, left: usize) -> impl Iterator<Item = (usize, i16)> {
        self.bits.iter().enumerate().filter(move |&(_, bit)| left & bit != 0).map(move |(stop, bit)| {
            let then = left ^ bit;
            (stop, self.table[then / LANES * self.bits.len() + stop].0[then % LANES])
        })
    }
}
