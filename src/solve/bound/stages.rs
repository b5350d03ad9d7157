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
use crate::level::Cells;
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
        Self { domain, scale, state, entries, expected: Cells::NONE, tables, table_of, bytes: 0, most_bytes, work: 0 }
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

    /// Where a swing in `stage` may hit one of `tiles`, itself or by a blast.
    pub fn hitting(&self, stage: StageId, tiles: Cells) -> Cells {
        let relaxation = &self.entries[stage.0].relaxation;
        let places = relaxation.places_to_hit(&self.state, tiles);
        places | relaxation.triggers_for(places)
    }
}
