//! Lower bounds on the frames that a board still takes.
//!
//! A bound is the swings that no route can avoid, plus a bound on moving between the [`Errands`] that no route can
//! avoid, over distances that no route can undercut.

mod arborescence;
mod cache;
mod dead_end;
mod distances;
mod errands;
mod held_karp;
mod landmarks;
mod needs;
mod outlook;
mod spanning_tree;

use cache::Cache;
pub use dead_end::DeadEnd;
use distances::Scale;
use errands::{Errands, MOST_STOPS, Selection};
use held_karp::{Ascent, HeldKarp, Openings, Tolls};
use landmarks::Landmarks;
use needs::{Need, list_needs};
use outlook::Outlook;

use super::board::{Board, Game};
use super::{SolveOptions, Technique};
use crate::level::{Cell, Cells};

/// What bounding one board learnt, which is a good start for its successors.
#[derive(Clone)]
pub struct Hints {
    tolls: Tolls,
    landmarks: Landmarks,
    selection: Selection,
    /// Counts the trials of other selections, to take the optional errands in turn.
    trials: u8,
}

impl Default for Hints {
    fn default() -> Self {
        Self { tolls: [0; _], landmarks: Landmarks::default(), selection: Selection::default(), trials: 0 }
    }
}

/// How hard to work on a Held-Karp bound.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Improvements of the tolls. With none it is the arborescence bound under the tolls handed down.
    pub rounds: u32,
    /// Other selections of errands to try, each for as many rounds.
    pub trials: usize,
}

/// Works out bounds, one board at a time. Each thread has its own.
pub struct Bounder {
    game: Game,
    scale: Scale,
    finds_dead_ends: bool,
    finds_landmarks: bool,
    cache: Cache,
    held_karp: HeldKarp,
    board: Board,
    outlook: Outlook,
    needs: Vec<Need>,
    errands: Errands,
    other_errands: Errands,
    openings: Openings,
}

impl Bounder {
    pub fn new(game: Game, options: &SolveOptions) -> Self {
        let share = options.memory_limit / 8 / options.threads.max(1);
        Self {
            game,
            scale: Scale::new(&game.costs),
            finds_dead_ends: options.uses(Technique::DeadEnds),
            finds_landmarks: options.uses(Technique::Landmarks),
            cache: Cache::new(if options.uses(Technique::DistanceCache) { share } else { 0 }),
            held_karp: HeldKarp::default(),
            board: Board::default(),
            outlook: Outlook::default(),
            needs: Vec::new(),
            errands: Errands::default(),
            other_errands: Errands::default(),
            openings: [0; MOST_STOPS],
        }
    }

    /// Takes up `board`, which the other methods then speak of. `hints` must be new, or those of a board before it.
    pub fn survey(&mut self, board: &Board, hints: &mut Hints) -> Result<(), DeadEnd> {
        self.board = *board;
        self.outlook = self.look_ahead(board.pillars)?;
        if self.finds_landmarks {
            let needs = std::mem::take(&mut self.needs);
            hints.landmarks.update(board, |pillars| self.look_ahead(pillars).is_ok());
            self.needs = needs;
        }
        self.errands.gather(board, &self.outlook, &self.needs, &hints.landmarks, hints.selection);
        self.cache.select(&self.game, self.scale, &self.outlook.ground);
        let dead_end = self.finds_dead_ends.then(|| DeadEnd::between(&self.errands, self.cache.current()));
        dead_end.flatten().map_or(Ok(()), Err)
    }

    /// The outlook and the needs if no pillars but these are struck.
    fn look_ahead(&mut self, pillars: Cells) -> Result<Outlook, DeadEnd> {
        let Self { game, board, needs, .. } = self;
        let outlook = Outlook::new(game, board, pillars);
        list_needs(game, board, &outlook, needs)?;
        // On ground that never changes, the test between errands finds all that this one would.
        let is_worth_it = self.finds_dead_ends && !(board.breakable | board.pillars).is_empty();
        is_worth_it.then(|| DeadEnd::without_last(game, board, &outlook, needs)).flatten().map_or(Ok(outlook), Err)
    }

    fn swing_frames(&self) -> u32 {
        self.errands.swings * self.game.costs.swing
    }

    /// The spanning tree bound in frames, and the tree.
    pub fn spanning_tree(&mut self) -> (u32, Vec<(Cell, Cell)>) {
        let (units, edges) = spanning_tree::spanning_tree(&self.errands, self.cache.current(), self.board.player);
        (self.swing_frames() + self.scale.to_frames(units), edges)
    }

    /// The Held-Karp bound in frames. It improves the hints, and stops early at `enough` frames.
    pub fn held_karp(&mut self, hints: &mut Hints, effort: Effort, enough: u32) -> u32 {
        let mut best = self.ascend(&mut hints.tolls, effort.rounds, enough);
        for _ in 0..effort.trials.min(2 * self.errands.optional.len()) {
            hints.trials = hints.trials.wrapping_add(1);
            let turn = usize::from(hints.trials).checked_rem(self.errands.optional.len());
            let Some(turn) = turn.filter(|_| best < enough) else { break };
            let selection = hints.selection.flipping(self.errands.optional[turn]);
            self.other_errands.gather(&self.board, &self.outlook, &self.needs, &hints.landmarks, selection);
            std::mem::swap(&mut self.errands, &mut self.other_errands);
            let (mut tolls, openings) = (hints.tolls, self.openings);
            let bound = self.ascend(&mut tolls, effort.rounds, enough);
            // Of equal bounds, the one with fewer stops is the cheaper.
            if (bound, self.other_errands.stops.len()) > (best, self.errands.stops.len()) {
                (best, hints.tolls, hints.selection) = (bound, tolls, selection);
            } else {
                std::mem::swap(&mut self.errands, &mut self.other_errands);
                self.openings = openings;
            }
        }
        best
    }

    fn ascend(&mut self, tolls: &mut Tolls, rounds: u32, enough: u32) -> u32 {
        let (swing_frames, scale) = (self.swing_frames(), self.scale);
        let units = self.held_karp.ascend(Ascent {
            errands: &self.errands,
            distances: self.cache.current(),
            player: self.board.player,
            swing: scale.to_units(self.game.costs.swing),
            rounds,
            enough: scale.to_units(enough.saturating_sub(swing_frames + 1)).saturating_add(1),
            tolls,
            openings: &mut self.openings,
        });
        swing_frames + scale.to_frames(units)
    }

    /// A bound on the routes that first go to `cell` with no errand done on the way, not counting that walk.
    ///
    /// It reuses the last Held-Karp bound, which priced every choice of first errand, and so costs almost nothing.
    pub fn by_way_of(&mut self, cell: Cell) -> u32 {
        let units = &self.cache.current().starting_at(cell).units;
        let through = self.errands.stops.iter().zip(&self.openings);
        let least = through.map(|(stop, opening)| i32::from(units[stop.cell.index()]) + opening).min();
        self.swing_frames() + self.scale.to_frames(least.unwrap_or(0))
    }
}
