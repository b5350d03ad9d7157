//! The distances between the stops, as rows that vectorise, and the choice of a row's width.

use fearless_simd::{Level, dispatch};

use super::errands::{ErrandStop, Errands, MOST_STOPS};
use super::held_karp::{Ascent, HeldKarp};
use super::stages::{Stage, Stages};
use crate::level::Cell;

/// With distances of at most `FAR` and the highest penalty, this keeps every cost within 16 bits.
const HIGHEST_EXTRA: i32 = 4000;

/// For each stop, a bound on the rest of a route that does its first errand there.
pub type Openings = [i32; MOST_STOPS];

/// Each stop has a lane. All numbers are in the units of [`Scale`](super::Scale).
pub struct Matrix<const LANES: usize> {
    /// For each stop, the distance to it from each stop.
    pub into: Box<[[i16; LANES]]>,
    pub from_player: [i16; LANES],
    /// The cost of each stop's extra swings.
    pub extra: [i16; LANES],
}

/// A bound on moving between errands, to be worked out.
pub struct Tour<'a> {
    pub errands: &'a Errands,
    pub stages: &'a mut Stages,
    pub player: Cell,
    pub swing: i32,
    pub openings: &'a mut Openings,
}

impl Tour<'_> {
    /// The cost of a stop's extra swings.
    #[expect(clippy::cast_possible_truncation, reason = "it is cut short")]
    pub fn extra(&self, stop: ErrandStop) -> i16 {
        stop.extra_swings.cast_signed().saturating_mul(self.swing).min(HIGHEST_EXTRA) as i16
    }

    /// The least that can follow a stop.
    pub fn wait(&self, stop: ErrandStop) -> i16 {
        self.stages.scale.to_units(stop.wait).try_into().unwrap_or(i16::MAX)
    }
}

/// Working space for each width of row, made when first needed, so that few errands cost little.
#[derive(Default)]
pub struct Workspaces(Slot<16>, Slot<32>, Slot<48>, Slot<64>, Slot<MOST_STOPS>);

type Slot<const LANES: usize> = Option<Box<Workspace<LANES>>>;

struct Workspace<const LANES: usize> {
    matrix: Matrix<LANES>,
    held_karp: HeldKarp<LANES>,
}

impl Workspaces {
    pub fn held_karp(&mut self, tour: Tour, ascent: Ascent) -> i32 {
        match tour.errands.stops.len() {
            0 => 0,
            1..=16 => bound_in(&mut self.0, tour, ascent),
            17..=32 => bound_in(&mut self.1, tour, ascent),
            33..=48 => bound_in(&mut self.2, tour, ascent),
            49..=64 => bound_in(&mut self.3, tour, ascent),
            _ => bound_in(&mut self.4, tour, ascent),
        }
    }
}

fn bound_in<const LANES: usize>(slot: &mut Slot<LANES>, mut tour: Tour, ascent: Ascent) -> i32 {
    let Workspace { matrix, held_karp } = &mut **slot.get_or_insert_with(|| {
        let matrix = Matrix { into: vec![[0; LANES]; LANES].into(), from_player: [0; LANES], extra: [0; LANES] };
        Box::new(Workspace { matrix, held_karp: HeldKarp::new() })
    });
    matrix.load(&mut tour);
    dispatch!(Level::new(), simd => held_karp.ascend(simd, tour.errands, matrix, ascent, tour.openings))
}

impl<const LANES: usize> Matrix<LANES> {
    fn load(&mut self, tour: &mut Tour) {
        let stops = &tour.errands.stops;
        self.extra.iter_mut().zip(stops).for_each(|(extra, stop)| *extra = tour.extra(*stop));
        let distances = tour.stages.prepared(Stage::OPEN, tour.errands.cells);
        let from_player = &distances.leaving(tour.player, None).units;
        self.from_player.iter_mut().zip(stops).for_each(|(units, stop)| *units = from_player[stop.cell.index()]);
        for (lane, source) in stops.iter().enumerate().take(LANES) {
            let units = &distances.leaving(tour.player, Some(source.cell)).units;
            for (into, stop) in self.into.iter_mut().zip(stops) {
                into[lane] = units[stop.cell.index()];
            }
        }
    }
}
