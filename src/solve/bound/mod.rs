//! Lower bounds on the frames that a board still takes.
//!
//! A bound is the swings that no route can avoid, plus a bound on moving between the [`Errands`] that no route can
//! avoid, over distances that no route can undercut.

mod arborescence;
mod dead_end;
mod distances;
mod errands;
mod held_karp;
mod outlook;
mod spanning_tree;

use rustc_hash::FxHashMap;

pub use dead_end::DeadEnd;
use distances::{Distances, Scale};
use errands::{Errands, MOST_STOPS};
pub use held_karp::Tolls;
use held_karp::{Effort, HeldKarp, Openings, Task};
use outlook::{Ground, Outlook};

use super::board::{Board, Game};
use super::{SolveOptions, Technique};
use crate::level::Cell;

/// Works out bounds, one board at a time. Each thread has its own.
pub struct Bounder {
    game: Game,
    scale: Scale,
    finds_dead_ends: bool,
    cache: Cache,
    errands: Errands,
    player: Cell,
    openings: Openings,
    /// One for each width of row, so that few errands cost little.
    ascents: (HeldKarp<16>, HeldKarp<32>, HeldKarp<48>, HeldKarp<64>, HeldKarp<MOST_STOPS>),
}

/// Distance tables by the ground that they are for, emptied when full.
struct Cache {
    index: FxHashMap<Ground, usize>,
    tables: Vec<Distances>,
    current: usize,
    bytes: usize,
    most_bytes: usize,
}

impl Cache {
    fn select(&mut self, game: &Game, scale: Scale, ground: &Ground) {
        if let Some(&known) = self.index.get(ground).filter(|_| self.most_bytes > 0) {
            self.current = known;
            return;
        }
        self.bytes += self.tables.last().map_or(0, Distances::bytes);
        if self.bytes >= self.most_bytes {
            self.index.clear();
            self.tables.clear();
            self.bytes = 0;
        }
        self.current = self.tables.len();
        self.index.insert(*ground, self.current);
        self.tables.push(Distances::new(game, scale, ground));
    }

    fn table(&mut self) -> &mut Distances {
        &mut self.tables[self.current]
    }
}

impl Bounder {
    pub fn new(game: Game, options: &SolveOptions) -> Self {
        let share = options.memory_limit / 16 / options.threads.max(1);
        let most_bytes = if options.uses(Technique::DistanceCache) { share.min(64 << 20) } else { 0 };
        Self {
            game,
            scale: Scale::new(&game.costs),
            finds_dead_ends: options.uses(Technique::DeadEnds),
            cache: Cache { index: FxHashMap::default(), tables: Vec::new(), current: 0, bytes: 0, most_bytes },
            errands: Errands::default(),
            player: Cell::default(),
            openings: [0; MOST_STOPS],
            ascents: (HeldKarp::new(), HeldKarp::new(), HeldKarp::new(), HeldKarp::new(), HeldKarp::new()),
        }
    }

    /// Takes up `board`, which the other methods then speak of.
    pub fn survey(&mut self, board: &Board) -> Result<(), DeadEnd> {
        let outlook = Outlook::new(&self.game, board);
        self.errands.gather(&self.game, board, &outlook)?;
        self.cache.select(&self.game, self.scale, &outlook.ground);
        self.player = board.player;
        self.openings = [0; MOST_STOPS];
        let dead_end = self.finds_dead_ends.then(|| DeadEnd::between(&self.errands, self.cache.table()));
        dead_end.flatten().map_or(Ok(()), Err)
    }

    fn swing_frames(&self) -> u32 {
        self.errands.swings * self.game.costs.swing
    }

    /// The spanning tree bound in frames, and the tree.
    pub fn spanning_tree(&mut self) -> (u32, Vec<(Cell, Cell)>) {
        let (units, edges) = spanning_tree::spanning_tree(&self.errands, self.cache.table(), self.player);
        (self.swing_frames() + self.scale.to_frames(units), edges)
    }

    /// The Held-Karp bound in frames, after up to `rounds` improvements of `tolls`. It stops early at `enough` frames.
    pub fn held_karp(&mut self, tolls: &mut Tolls, rounds: u32, enough: u32) -> u32 {
        let (swing_frames, scale) = (self.swing_frames(), self.scale);
        let effort =
            Effort { rounds, enough: scale.to_units(enough.saturating_sub(swing_frames + 1)).saturating_add(1) };
        let (errands, openings) = (&self.errands, &mut self.openings);
        let task =
            Task { errands, distances: self.cache.table(), player: self.player, scale, swing: self.game.costs.swing };
        let units = match errands.stops.len() {
            0 => 0,
            1..=16 => self.ascents.0.ascend(task, effort, tolls, openings),
            17..=32 => self.ascents.1.ascend(task, effort, tolls, openings),
            33..=48 => self.ascents.2.ascend(task, effort, tolls, openings),
            49..=64 => self.ascents.3.ascend(task, effort, tolls, openings),
            _ => self.ascents.4.ascend(task, effort, tolls, openings),
        };
        swing_frames + scale.to_frames(units)
    }

    /// A bound on the routes that first go to `cell` with no errand done on the way, not counting that walk.
    ///
    /// It reuses the last Held-Karp bound, which priced every choice of first errand, and so costs almost nothing.
    pub fn by_way_of(&mut self, cell: Cell) -> u32 {
        let units = &self.cache.table().starting_at(cell).units;
        let through = self.errands.stops.iter().zip(&self.openings);
        let least = through.map(|(stop, opening)| i32::from(units[stop.cell.index()]) + opening).min();
        self.swing_frames() + self.scale.to_frames(least.unwrap_or(0))
    }
}
