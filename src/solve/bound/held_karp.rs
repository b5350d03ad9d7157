//! The Held-Karp bound on the frames of moving between the errands.
//!
//! A route does its errands in some order, at one stop each, and so holds a path through them that is no longer than
//! itself. That path is an arborescence, so the cheapest arborescence is a lower bound. A path also leaves each stop at
//! most as often as it enters. Charging a toll of zero or more for leaving a stop and refunding it on entering therefore
//! never raises a path's cost, and the bound holds for any such tolls. Subgradient ascent looks for the best ones.

use super::arborescence::Arborescence;
use super::distances::{Distances, Scale};
use super::errands::{Errands, MOST_STOPS};
use crate::level::{CELLS, Cell};
use crate::solve::knob;

const HIGHEST_TOLL: f32 = 8000.0;
const HIGHEST_EXTRA: i16 = 4000;

/// A toll for each cell, in the units of [`Scale`]. A board's best tolls are a good start for its successors.
pub type Tolls = [i16; CELLS];

/// How hard to try.
#[derive(Clone, Copy)]
pub struct Effort {
    pub rounds: u32,
    /// The bound, in units, that would prune the board. There is no point in passing it.
    pub enough: i32,
}

pub struct Task<'a> {
    pub errands: &'a Errands,
    pub distances: &'a mut Distances,
    pub player: Cell,
    pub scale: Scale,
    pub swing: u32,
}

/// For each stop, a bound in units on the rest of a route that does its first errand there.
pub type Openings = [i32; MOST_STOPS];

pub struct HeldKarp<const LANES: usize> {
    tree: Arborescence<LANES>,
    /// For each stop, the distance to it from each stop, with its extra swings.
    into: Box<[[i16; LANES]]>,
    from_player: [i16; LANES],
    extra: [i16; LANES],
}

impl<const LANES: usize> HeldKarp<LANES> {
    pub fn new() -> Self {
        let into = vec![[0; LANES]; LANES].into();
        Self { tree: Arborescence::new(), into, from_player: [0; LANES], extra: [0; LANES] }
    }

    /// Returns the best bound found, in units, and leaves its tolls in `tolls` and its openings in `openings`.
    #[expect(clippy::cast_possible_truncation, clippy::cast_precision_loss, reason = "any tolls give a true bound")]
    pub fn ascend(&mut self, task: Task, effort: Effort, tolls: &mut Tolls, openings: &mut Openings) -> i32 {
        let (errands, stops) = (task.errands, &task.errands.stops);
        self.load(task);
        let mut exact = [0.0_f32; LANES];
        let lowest = stops.iter().map(|stop| tolls[stop.cell.index()]).min().unwrap_or(0);
        for (toll, stop) in exact.iter_mut().zip(stops) {
            *toll = f32::from(tolls[stop.cell.index()] - lowest);
        }
        let (mut best, mut best_tolls) = (i32::MIN, [0; LANES]);
        let mut direction = [0.0_f32; LANES];
        let (mut ambition, mut stalled) = (knob!("AMB", 60.0), 0);
        for round in 0..=effort.rounds {
            let rounded = exact.map(|toll| toll as i16);
            let (bound, first_errand, first_stop) = self.price(errands, &rounded);
            if bound > best {
                (best, best_tolls, stalled) = (bound, rounded, 0);
                ambition *= knob!("GROW", 1.1);
                for (index, errand) in errands.list.iter().enumerate() {
                    for stop in errand.stops.clone() {
                        openings[stop] = self.opening(index, stop, &rounded);
                    }
                }
            } else {
                stalled += 1;
                if stalled % (knob!("STALL", 3.0) as u32 + effort.rounds / 40) == 0 {
                    ambition *= knob!("SHRINK", 0.6);
                }
            }
            if best >= effort.enough || round == effort.rounds || ambition < knob!("MINAMB", 2.0) {
                break;
            }
            let excess = self.excess(errands, &rounded, first_errand, first_stop);
            let mut slope = 0.0;
            let momentum = knob!("MOM", 0.6);
            for lane in 0..LANES {
                let wanted = f32::from(excess[lane]) + momentum * direction[lane];
                direction[lane] = if exact[lane] <= 0.0 { wanted.max(0.0) } else { wanted };
            }
            for chunk in direction.chunks_exact(8) {
                slope += chunk.iter().map(|part| part * part).sum::<f32>();
            }
            if slope < 0.01 {
                break;
            }
            // Polyak's step, towards a bound a little above the best so far.
            let step = ((best - bound) as f32 + ambition) / slope.max(1.0);
            exact = std::array::from_fn(|lane| (exact[lane] + step * direction[lane]).clamp(0.0, HIGHEST_TOLL));
        }
        for (toll, stop) in best_tolls.into_iter().zip(stops).rev() {
            tolls[stop.cell.index()] = toll;
        }
        best
    }

    fn load(&mut self, Task { errands, distances, player, scale, swing }: Task) {
        let stops = &errands.stops;
        self.tree.set_nodes(errands.list.iter().map(|errand| errand.stops.clone()), stops.len());
        let from_player = &distances.starting_at(player).units;
        for (lane, stop) in stops.iter().enumerate() {
            self.from_player[lane] = from_player[stop.cell.index()];
            self.extra[lane] = if stop.extra_swings == 0 {
                0
            } else {
                scale.to_units_at_most(stop.extra_swings * swing, HIGHEST_EXTRA)
            };
        }
        for (lane, source) in stops.iter().enumerate().take(LANES) {
            let units = &distances.after_swing_at(source.cell).units;
            for (into, stop) in self.into.iter_mut().zip(stops) {
                into[lane] = units[stop.cell.index()];
            }
        }
    }

    /// The bound under these tolls, with the errand and the stop that it starts at.
    fn price(&mut self, errands: &Errands, tolls: &[i16; LANES]) -> (i32, usize, usize) {
        for (index, errand) in errands.list.iter().enumerate() {
            let mut costs = [i16::MAX; LANES];
            for stop in errand.stops.clone() {
                let (into, entry) = (&self.into[stop], self.extra[stop] - tolls[stop]);
                costs = std::array::from_fn(|lane| costs[lane].min(into[lane].wrapping_add(entry)));
            }
            self.tree.set_incoming(index, &std::array::from_fn(|lane| costs[lane].wrapping_add(tolls[lane])));
        }
        self.tree.solve();
        let mut best = (i32::MAX, 0, 0);
        for (index, errand) in errands.list.iter().enumerate() {
            for stop in errand.stops.clone() {
                let bound = i32::from(self.from_player[stop]) + self.opening(index, stop, tolls);
                if bound < best.0 {
                    best = (bound, index, stop);
                }
            }
        }
        best
    }

    #[inline]
    fn opening(&self, errand: usize, stop: usize, tolls: &[i16; LANES]) -> i32 {
        i32::from(self.extra[stop] - tolls[stop]) + self.tree.cost_from(errand)
    }

    /// How much more often the cheapest arborescence leaves each stop than it enters it.
    fn excess(&self, errands: &Errands, tolls: &[i16; LANES], first_errand: usize, first_stop: usize) -> [i16; LANES] {
        let mut excess = [0; LANES];
        excess[first_stop] = -1;
        self.tree.arcs_from(first_errand, |errand, lane| {
            let stops = errands.list[errand].stops.clone();
            let cost = |&stop: &usize| self.into[stop][lane] + self.extra[stop] - tolls[stop];
            let entered = if stops.len() == 1 { stops.start } else { stops.min_by_key(cost).unwrap_or(0) };
            excess[lane] += 1;
            excess[entered] -= 1;
        });
        excess
    }
}
