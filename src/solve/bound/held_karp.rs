//! The Held-Karp bound on the frames of moving between the errands.
//!
//! A route does its errands in some order, at one stop each, and so holds a path through them that is no longer than
//! itself. That path is an arborescence, so the cheapest arborescence is a lower bound. A path also leaves each stop at
//! most as often as it enters. Charging a penalty of zero or more for leaving a stop and refunding it on entering so
//! never raises a path's cost, and the bound holds for any such penalties. Subgradient ascent looks for the best ones.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::arborescence::Arborescence;
use super::errands::{Errands, MOST_STOPS};
use super::stages::StageId;
use super::tour::{Openings, Tour};
use crate::level::CELLS;

const HIGHEST_PENALTY: f32 = 8000.0;
/// How far above the best bound the first step aims. It grows with success and shrinks with failure.
const FIRST_TARGET_GAIN: f32 = 100.0;

/// A penalty for each slot of a stop. All numbers here are in the units of [`Scale`](super::Scale).
pub type Penalties = [i16; 2 * CELLS];

pub struct Ascent<'a> {
    pub rounds: u32,
    /// A bound that there is no point in passing.
    pub enough: i32,
    /// Where to start, and afterwards the best found.
    pub penalties: &'a mut Penalties,
}

/// Working space for each width of row, made when first needed, so that few errands cost little.
#[derive(Default)]
pub struct Workspaces(Slot<16>, Slot<32>, Slot<48>, Slot<64>, Slot<MOST_STOPS>);

type Slot<const LANES: usize> = Option<Box<HeldKarp<LANES>>>;

impl Workspaces {
    pub fn held_karp(&mut self, tour: Tour, ascent: Ascent) -> i32 {
        match tour.errands.stops.len() {
            0 => 0,
            1..=16 => HeldKarp::bound(&mut self.0, tour, ascent),
            17..=32 => HeldKarp::bound(&mut self.1, tour, ascent),
            33..=48 => HeldKarp::bound(&mut self.2, tour, ascent),
            49..=64 => HeldKarp::bound(&mut self.3, tour, ascent),
            _ => HeldKarp::bound(&mut self.4, tour, ascent),
        }
    }
}

/// Each stop has a lane, so that the rows vectorise.
struct HeldKarp<const LANES: usize> {
    /// For each stop, the distance to it from each stop.
    into: Box<[[i16; LANES]]>,
    from_player: [i16; LANES],
    /// The cost of each stop's extra swings.
    extra: [i16; LANES],
    tree: Arborescence<LANES>,
}

impl<const LANES: usize> HeldKarp<LANES> {
    fn bound(slot: &mut Slot<LANES>, mut tour: Tour, ascent: Ascent) -> i32 {
        let held_karp = slot.get_or_insert_with(|| {
            let into = vec![[0; LANES]; LANES].into();
            Box::new(Self { into, from_player: [0; LANES], extra: [0; LANES], tree: Arborescence::new() })
        });
        held_karp.load(&mut tour);
        dispatch!(Level::new(), simd => held_karp.ascend(simd, tour.errands, ascent, tour.openings))
    }

    fn load(&mut self, tour: &mut Tour) {
        let stops = &tour.errands.stops;
        self.extra.iter_mut().zip(stops).for_each(|(extra, stop)| *extra = tour.extra(*stop));
        let distances = tour.stages.prepared(StageId::OPEN, tour.errands.cells);
        let from_player = &distances.leaving(tour.player, None).units;
        self.from_player.iter_mut().zip(stops).for_each(|(units, stop)| *units = from_player[stop.cell.index()]);
        for (lane, source) in stops.iter().enumerate().take(LANES) {
            let units = &distances.leaving(tour.player, Some(source.cell)).units;
            for (into, stop) in self.into.iter_mut().zip(stops) {
                into[lane] = units[stop.cell.index()];
            }
        }
    }

    /// Returns the best bound found, and fills `openings`.
    #[expect(clippy::cast_possible_truncation, clippy::cast_precision_loss, reason = "any penalties give a true bound")]
    #[simd]
    fn ascend<S: Simd>(&mut self, simd: S, errands: &Errands, ascent: Ascent, openings: &mut Openings) -> i32 {
        let Ascent { rounds, enough, penalties } = ascent;
        self.tree.set_nodes(errands.list.iter().map(|errand| errand.stops.clone()), errands.stops.len());
        let slots = || errands.stops.iter().map(|stop| usize::from(stop.slot));
        let lowest = slots().map(|slot| penalties[slot]).min().unwrap_or(0);
        let mut subgradient = Subgradient::<LANES> { penalties: [0.0; LANES], direction: [0.0; LANES] };
        for (penalty, slot) in subgradient.penalties.iter_mut().zip(slots()) {
            *penalty = f32::from(penalties[slot] - lowest);
        }
        let (mut best, mut best_penalties, mut rounded) = (i32::MIN, [0; LANES], [0; LANES]);
        let (mut target_gain, mut stalled) = (FIRST_TARGET_GAIN, 0);
        for round in 0..=rounds {
            for (rounded, penalty) in rounded.iter_mut().zip(&subgradient.penalties) {
                // Adding 2^23 leaves a small number, rounded, in the low bits, and unlike a cast it vectorises.
                *rounded = (penalty + 8_388_608.0).to_bits() as i16;
            }
            let (bound, first_stop) = self.price(simd, errands, &rounded);
            if bound > best {
                (best, best_penalties, stalled) = (bound, rounded, 0);
                target_gain *= 1.3;
                for (stop, opening) in openings[..errands.stops.len()].iter_mut().enumerate() {
                    *opening = self.opening(stop, &rounded);
                }
            } else {
                stalled += 1;
                if stalled % (2 + rounds / 40) == 0 {
                    target_gain *= 0.6;
                }
            }
            let (goes_on, gain) =
                (best < enough && round < rounds && target_gain >= 2.0, (best - bound) as f32 + target_gain);
            if !(goes_on && subgradient.step(simd, &self.excess(errands, &rounded, first_stop), gain)) {
                break;
            }
        }
        for (penalty, slot) in best_penalties.into_iter().zip(slots()) {
            penalties[slot] = penalty;
        }
        best
    }

    /// The bound under these penalties, and the stop that it starts at.
    #[simd]
    fn price<S: Simd>(&mut self, simd: S, errands: &Errands, penalties: &[i16; LANES]) -> (i32, usize) {
        for (index, errand) in errands.list.iter().enumerate() {
            let mut costs = [i16::MAX; LANES];
            for stop in errand.stops.clone() {
                let (into, entry) = (&self.into[stop], self.extra[stop] - penalties[stop]);
                for lane in 0..LANES {
                    costs[lane] = costs[lane].min(into[lane].wrapping_add(entry).wrapping_add(penalties[lane]));
                }
            }
            self.tree.set_incoming(index, &costs);
        }
        self.tree.solve(simd);
        let mut best = (i32::MAX, 0);
        for stop in 0..errands.stops.len() {
            let bound = i32::from(self.from_player[stop]) + self.opening(stop, penalties);
            if bound < best.0 {
                best = (bound, stop);
            }
        }
        best
    }

    fn opening(&self, stop: usize, penalties: &[i16; LANES]) -> i32 {
        i32::from(self.extra[stop] - penalties[stop]) + self.tree.cost_from(self.tree.node_of(stop))
    }

    /// How much more often the cheapest arborescence leaves each stop than it enters it.
    fn excess(&self, errands: &Errands, penalties: &[i16; LANES], first_stop: usize) -> [i16; LANES] {
        let mut excess = [0; LANES];
        excess[first_stop] = -1;
        self.tree.arcs_from(self.tree.node_of(first_stop), |errand, lane| {
            let stops = errands.list[errand].stops.clone();
            let cost = |&stop: &usize| self.into[stop][lane] + self.extra[stop] - penalties[stop];
            let entered = if stops.len() == 1 { stops.start } else { stops.min_by_key(cost).unwrap_or(0) };
            excess[lane] += 1;
            excess[entered] -= 1;
        });
        excess
    }
}

/// Subgradient steps with momentum.
struct Subgradient<const LANES: usize> {
    penalties: [f32; LANES],
    direction: [f32; LANES],
}

impl<const LANES: usize> Subgradient<LANES> {
    /// Polyak's step: as far as would raise the bound by `gain` if it were linear. Returns false at the top.
    #[simd]
    fn step<S: Simd>(&mut self, _: S, excess: &[i16; LANES], gain: f32) -> bool {
        const MOMENTUM: f32 = 0.5;
        let mut squares = [0.0; 8];
        for ((direction, &excess), &penalty) in self.direction.iter_mut().zip(excess).zip(&self.penalties) {
            let wanted = f32::from(excess) + MOMENTUM * *direction;
            *direction = if penalty <= 0.0 && wanted < 0.0 { 0.0 } else { wanted };
        }
        for chunk in self.direction.as_chunks::<8>().0 {
            squares.iter_mut().zip(chunk).for_each(|(square, part)| *square += part * part);
        }
        let slope: f32 = squares.iter().sum();
        let length = gain / slope.max(1.0);
        for (penalty, direction) in self.penalties.iter_mut().zip(&self.direction) {
            *penalty = (*penalty + length * direction).clamp(0.0, HIGHEST_PENALTY);
        }
        slope >= 0.01
    }
}
