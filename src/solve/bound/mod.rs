//! Lower bounds on the frames that a board still takes.
//!
//! A bound is the swings that no route can avoid, plus a bound on moving between the [`Errands`] that no route can
//! avoid, over distances that no route can undercut.

mod arborescence;
mod cache;
mod dead_end;
mod distances;
mod errands;
mod exact_tour;
mod held_karp;
mod key_errands;
mod landmarks;
mod matrix;
mod needs;
mod outlook;
mod spanning_tree;
mod strong;

use cache::Cache;
pub use dead_end::DeadEnd;
use distances::Scale;
use errands::{Errands, MOST_STOPS, Selection};
use held_karp::Tolls;
use key_errands::KeyErrands;
use landmarks::Landmarks;
use matrix::{Openings, Workspaces};
use needs::{Need, list_needs};
use outlook::Outlook;
pub use strong::Effort;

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
    /// How many more boards go without the Held-Karp bound, and without the exact tour, because it lost.
    rests: [u8; 2],
}

impl Default for Hints {
    fn default() -> Self {
        Self {
            tolls: [0; _],
            landmarks: Landmarks::default(),
            selection: Selection::default(),
            trials: 0,
            rests: [0; 2],
        }
    }
}

/// Works out bounds, one board at a time. Each thread has its own.
pub struct Bounder {
    game: Game,
    scale: Scale,
    finds_dead_ends: bool,
    finds_landmarks: bool,
    solves_tours: bool,
    cache: Cache,
    workspaces: Workspaces,
    board: Board,
    outlook: Outlook,
    needs: Vec<Need>,
    errands: Errands,
    other_errands: Errands,
    key: KeyErrands,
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
            solves_tours: options.uses(Technique::ExactTours),
            cache: Cache::new(if options.uses(Technique::DistanceCache) { share } else { 0 }),
            workspaces: Workspaces::default(),
            board: Board::default(),
            outlook: Outlook::default(),
            needs: Vec::new(),
            errands: Errands::default(),
            other_errands: Errands::default(),
            key: KeyErrands::default(),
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
}
