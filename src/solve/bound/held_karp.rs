//! The Held-Karp bound on the frames of moving between the errands.
//!
//! A route does its errands in some order, at one stop each, and so holds a path through them that is no longer than
//! itself. That path is an arborescence, so the cheapest arborescence is a lower bound. A path also leaves each stop at
//! most as often as it enters. Charging a toll of zero or more for leaving a stop and refunding it on entering therefore
//! never raises a path's cost, and the bound holds for any such tolls. Subgradient ascent looks for the best ones.

use super::arborescence::Arborescence;
use super::distances::Distances;
use super::errands::{Errands, MOST_STOPS};
use crate::level::{CELLS, Cell};

// With distances of at most `FAR`, these keep every cost within 16 bits.
const HIGHEST_TOLL: f32 = 8000.0;
const HIGHEST_EXTRA: i32 = 4000;
/// How far above the best bound the first step aims. It grows with success and shrinks with failure.
const FIRST_AMBITION: f32 = 100.0;

/// A toll for each slot of a stop. All numbers here are in the units of [`Scale`](super::Scale).
pub type Tolls = [i16; 2 * CELLS];

/// For each stop, a bound on the rest of a route that does its first errand there.
pub type Openings = [i32; MOST_STOPS];

pub struct Ascent<'a> {
    pub errands: &'a Errands,
    pub distances: &'a mut Distances,
    pub player: Cell,
    pub swing: i32,
    pub rounds: u32,
    /// The bound that would prune the board. There is no point in passing it.
    pub enough: i32,
    /// Where to start, and afterwards the best found.
    pub tolls: &'a mut Tolls,
    pub openings: &'a mut Openings,
}

/// Working space for each width of row, made when first needed, so that few errands cost little.
#[derive(Default)]
pub struct HeldKarp(Slot<16>, Slot<32>, Slot<48>, Slot<64>, Slot<MOST_STOPS>);

type Slot<const LANES: usize> = Option<Box<Workspace<LANES>>>;

impl HeldKarp {
    /// Returns the best bound found.
    pub fn ascend(&mut self, ascent: Ascent) -> i32 {
        fn within<const LANES: usize>(slot: &mut Slot<LANES>, ascent: Ascent) -> i32 {
            slot.get_or_insert_with(|| Box::new(Workspace::new())).ascend(ascent)
        }
        match ascent.errands.stops.len() {
            0 => 0,
            1..=16 => within(&mut self.0, ascent),
            17..=32 => within(&mut self.1, ascent),
            33..=48 => within(&mut self.2, ascent),
            49..=64 => within(&mut self.3, ascent),
            _ => within(&mut self.4, ascent),
        }
    }
}

/// Each stop has a lane.
struct Workspace<const LANES: usize> {
    tree: Arborescence<LANES>,
    /// For each stop, the distance to it from each stop.
    into: Box<[[i16; LANES]]>,
    from_player: [i16; LANES],
    extra: [i16; LANES],
}

impl<const LANES: usize> Workspace<LANES> {
    fn new() -> Self {
        let into = vec![[0; LANES]; LANES].into();
        Self { tree: Arborescence::new(), into, from_player: [0; LANES], extra: [0; LANES] }
    }

    #[expect(clippy::cast_possible_truncation, clippy::cast_precision_loss, reason = "any tolls give a true bound")]
    fn ascend(&mut self, Ascent { errands, distances, player, swing, rounds, enough, tolls, openings }: Ascent) -> i32 {
        self.load(errands, distances, player, swing);
        let slots = || errands.stops.iter().map(|stop| usize::from(stop.slot));
        let lowest = slots().map(|slot| tolls[slot]).min().unwrap_or(0);
        let mut climber = Climber::<LANES> { tolls: [0.0; LANES], direction: [0.0; LANES] };
        for (toll, slot) in climber.tolls.iter_mut().zip(slots()) {
            *toll = f32::from(tolls[slot] - lowest);
        }
        let (mut best, mut best_tolls, mut rounded) = (i32::MIN, [0; LANES], [0; LANES]);
        let (mut ambition, mut stalled) = (FIRST_AMBITION, 0);
        for round in 0..=rounds {
            for (rounded, toll) in rounded.iter_mut().zip(&climber.tolls) {
                // Adding 2^23 leaves a small number, rounded, in the low bits, and unlike a cast it vectorises.
                *rounded = (toll + 8_388_608.0).to_bits() as i16;
            }
            let (bound, first_stop) = self.price(errands, &rounded);
            if bound > best {
                (best, best_tolls, stalled) = (bound, rounded, 0);
                ambition *= 1.3;
                for (stop, opening) in openings[..errands.stops.len()].iter_mut().enumerate() {
                    *opening = self.opening(stop, &rounded);
                }
            } else {
                stalled += 1;
                if stalled % (2 + rounds / 40) == 0 {
                    ambition *= 0.6;
                }
            }
            let goes_on = best < enough && round < rounds && ambition >= 2.0;
            if !(goes_on && climber.step(&self.excess(errands, &rounded, first_stop), (best - bound) as f32 + ambition))
            {
                break;
            }
        }
        for (toll, slot) in best_tolls.into_iter().zip(slots()) {
            tolls[slot] = toll;
        }
        best
    }

    #[expect(clippy::cast_possible_truncation, clippy::cast_possible_wrap, reason = "the extra is small or cut short")]
    fn load(&mut self, errands: &Errands, distances: &mut Distances, player: Cell, swing: i32) {
        let stops = &errands.stops;
        self.tree.set_nodes(errands.list.iter().map(|errand| errand.stops.clone()), stops.len());
        let from_player = &distances.starting_at(player).units;
        for (lane, stop) in stops.iter().enumerate() {
            self.from_player[lane] = from_player[stop.cell.index()];
            self.extra[lane] = (stop.extra_swings as i32).saturating_mul(swing).min(HIGHEST_EXTRA) as i16;
        }
        for (lane, source) in stops.iter().enumerate().take(LANES) {
            let units = &distances.after_swing_at(source.cell).units;
            for (into, stop) in self.into.iter_mut().zip(stops) {
                into[lane] = units[stop.cell.index()];
            }
        }
    }

    /// The bound under these tolls, and the stop that it starts at.
    fn price(&mut self, errands: &Errands, tolls: &[i16; LANES]) -> (i32, usize) {
        for (index, errand) in errands.list.iter().enumerate() {
            let mut costs = [i16::MAX; LANES];
            for stop in errand.stops.clone() {
                let (into, entry) = (&self.into[stop], self.extra[stop] - tolls[stop]);
                for lane in 0..LANES {
                    costs[lane] = costs[lane].min(into[lane].wrapping_add(entry).wrapping_add(tolls[lane]));
                }
            }
            self.tree.set_incoming(index, &costs);
        }
        self.tree.solve();
        let mut best = (i32::MAX, 0);
        for stop in 0..errands.stops.len() {
            let bound = i32::from(self.from_player[stop]) + self.opening(stop, tolls);
            if bound < best.0 {
                best = (bound, stop);
            }
        }
        best
    }

    fn opening(&self, stop: usize, tolls: &[i16; LANES]) -> i32 {
        i32::from(self.extra[stop] - tolls[stop]) + self.tree.cost_from(self.tree.node_of(stop))
    }

    /// How much more often the cheapest arborescence leaves each stop than it enters it.
    fn excess(&self, errands: &Errands, tolls: &[i16; LANES], first_stop: usize) -> [i16; LANES] {
        let mut excess = [0; LANES];
        excess[first_stop] = -1;
        self.tree.arcs_from(self.tree.node_of(first_stop), |errand, lane| {
            let stops = errands.list[errand].stops.clone();
            let cost = |&stop: &usize| self.into[stop][lane] + self.extra[stop] - tolls[stop];
            let entered = if stops.len() == 1 { stops.start } else { stops.min_by_key(cost).unwrap_or(0) };
            excess[lane] += 1;
            excess[entered] -= 1;
        });
        excess
    }
}

/// Subgradient steps with momentum.
struct Climber<const LANES: usize> {
    tolls: [f32; LANES],
    direction: [f32; LANES],
}

impl<const LANES: usize> Climber<LANES> {
    /// Polyak's step: as far as would raise the bound by `gain` if it were linear. Returns false at the top.
    fn step(&mut self, excess: &[i16; LANES], gain: f32) -> bool {
        const MOMENTUM: f32 = 0.5;
        let mut squares = [0.0; 8];
        for lane in 0..LANES {
            let wanted = f32::from(excess[lane]) + MOMENTUM * self.direction[lane];
            self.direction[lane] = if self.tolls[lane] <= 0.0 && wanted < 0.0 { 0.0 } else { wanted };
        }
        for chunk in self.direction.as_chunks::<8>().0 {
            squares.iter_mut().zip(chunk).for_each(|(square, part)| *square += part * part);
        }
        let slope: f32 = squares.iter().sum();
        let length = gain / slope.max(1.0);
        for (toll, direction) in self.tolls.iter_mut().zip(&self.direction) {
            *toll = (*toll + length * direction).clamp(0.0, HIGHEST_TOLL);
        }
        slope >= 0.01
    }
}
