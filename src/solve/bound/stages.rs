//! The stages of a route, told apart by the pillars that it has yet to strike, and the distances of each.
//!
//! Until the first of some pillars is struck, a route stays within the relaxation that never strikes them. So a tour
//! that knows when they fall need not grant what they open up any sooner.

use rustc_hash::FxHashMap;

use super::distances::Distances;
use super::ground::Ground;
use super::relaxation::Relaxation;
use super::relaxed_graph::RelaxedGraph;
use super::scale::Scale;
use super::sides::{Reach, Sided};
use crate::level::{CELLS, Cell, Cells};
use crate::solve::state::{Domain, SearchState};
use crate::solve::work;

/// One of the [`Stages`] of the state in hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StageId(usize);

impl StageId {
    /// Every pillar may have been struck.
    pub const OPEN: Self = Self(0);
}

struct KnownStage {
    standing: Cells,
    relaxation: Relaxation,
    table: usize,
}

pub struct Stages {
    domain: Domain,
    pub scale: Scale,
    pub reach: Reach,
    state: SearchState,
    entries: Vec<KnownStage>,
    expected: Cells,
    /// Distance tables outlast the state, since many states have the same ground. When full they start afresh.
    tables: Vec<Distances>,
    table_of: FxHashMap<Ground, usize>,
    /// What the tables take, but for the growth of those that the entries use.
    bytes: usize,
    most_bytes: usize,
    work: u64,
}

impl Stages {
    pub fn new(domain: Domain, scale: Scale, most_bytes: usize) -> Self {
        let (state, entries, tables, table_of) = Default::default();
        let reach = Reach::new(&domain.model, scale);
        Self {
            domain,
            scale,
            reach,
            state,
            entries,
            expected: Cells::NONE,
            tables,
            table_of,
            bytes: 0,
            most_bytes,
            work: 0,
        }
    }

    /// Takes up `state`, whose own relaxation is that of [`StageId::OPEN`].
    pub fn begin(&mut self, state: &SearchState, relaxation: &Relaxation) {
        self.bytes += self.entries.drain(..).map(|entry| self.tables[entry.table].growth()).sum::<usize>();
        if self.bytes >= self.most_bytes {
            self.tables.clear();
            self.table_of.clear();
            self.bytes = 0;
        }
        (self.state, self.expected) =
            (*state, relaxation.places_to_hit(state, self.domain.hittable(state)) & relaxation.ground.reach);
        self.enter(Cells::NONE, relaxation);
    }

    /// The stage in which none of `standing` has been struck.
    pub fn with(&mut self, standing: Cells) -> StageId {
        let known = self.entries.iter().position(|entry| entry.standing == standing).map(StageId);
        known.unwrap_or_else(|| {
            self.enter(standing, &Relaxation::new(&self.domain, &self.state, self.state.pillars - standing))
        })
    }

    fn enter(&mut self, standing: Cells, relaxation: &Relaxation) -> StageId {
        let table = *self.table_of.entry(relaxation.ground).or_insert(self.tables.len());
        if table == self.tables.len() {
            self.work += work::TABLE;
            self.tables.push(Distances::new(RelaxedGraph::new(&self.domain, self.scale, &relaxation.ground)));
        }
        self.work += work::STAGE;
        self.entries.push(KnownStage { standing, relaxation: *relaxation, table });
        StageId(self.entries.len() - 1)
    }

    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Names the cells whose distances will probably be asked for, since a few more rows cost little.
    pub fn expect(&mut self, stops: Cells) {
        self.expected = stops;
    }

    /// The distances of `stage`, with the rows from the player and from each of `stops`.
    pub fn prepared(&mut self, stage: StageId, stops: Cells) -> &Distances {
        let distances = &mut self.tables[self.entries[stage.0].table];
        distances.prepare(self.state.player, stops, self.expected);
        distances
    }

    /// The cells at which he may stop on each side. Any cell with no way in has a centre, so that no errand lacks a stop.
    pub fn sides(&self) -> Sided<Cells> {
        let mut sides = Sided::<Cells>::default();
        if self.reach.frames > 0 {
            sides = self.tables[self.entries[StageId::OPEN.0].table].graph.sides();
            sides[self.state.lean].insert(self.state.player);
        }
        sides[0] = sides[0] | !(sides[-1] | sides[1]);
        sides
    }

    /// The distances in `stage` to each side of each cell: from a swing on one side of a cell, or without one from the
    /// player. Under the tile rules there are only centres, whose rows must have been [prepared](Self::prepared).
    pub fn leaving(&mut self, stage: StageId, stop: Option<(Cell, i8)>) -> Sided<&[i16; CELLS]> {
        let (distances, reach) = (&mut self.tables[self.entries[stage.0].table], self.reach);
        if reach.frames == 0 {
            return Sided([&distances.leaving(self.state.player, stop.map(|it| it.0)).units; 3]);
        }
        let swung = stop.map(|(cell, side)| (distances.graph.after_swing_at(cell), side * reach.frames));
        let (source, lean) = swung.unwrap_or((self.state.player.number(), self.state.lean));
        Sided(distances.sided.row(&distances.graph, reach, source, lean).0.each_ref())
    }

    /// Where a swing in `stage` may hit one of `tiles`, itself or by a blast.
    pub fn hitting(&self, stage: StageId, tiles: Cells) -> Cells {
        let relaxation = &self.entries[stage.0].relaxation;
        let places = relaxation.places_to_hit(&self.state, tiles);
        places | relaxation.triggers_for(places)
    }
}
