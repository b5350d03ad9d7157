//! Lower bounds on the frames that a state still takes.
//!
//! A bound is the swings that no route can avoid, plus a bound on moving between the [`Errands`] that no route can
//! avoid, over distances that no route can undercut.

mod arborescence;
mod cache;
mod dead_end;
mod distances;
mod errands;
mod exact_tour;
mod ground;
mod held_karp;
mod key_errands;
mod landmarks;
mod matrix;
mod needs;
mod relaxation;
mod spanning_tree;
mod strong;

use cache::Cache;
pub use dead_end::DeadEnd;
use distances::Scale;
use errands::{Errands, MOST_STOPS, Selection};
use held_karp::Penalties;
use key_errands::KeyErrands;
use landmarks::Landmarks;
use matrix::{Openings, Workspaces};
use needs::{Need, list_needs};
use relaxation::Relaxation;
pub use strong::Effort;

use super::state::{Domain, SearchState};
use super::{SolveOptions, Technique};
use crate::level::{Cell, Cells};

/// What bounding one state learnt, which is a good start for its successors.
#[derive(Clone)]
pub struct Hints {
    penalties: Penalties,
    landmarks: Landmarks,
    selection: Selection,
    /// Counts the trials of other selections, to take the optional errands in turn.
    trials: u8,
    /// How many more states go without the Held-Karp bound, and without the exact tour, because it lost.
    rests: [u8; 2],
}

impl Default for Hints {
    fn default() -> Self {
        Self {
            penalties: [0; _],
            landmarks: Landmarks::default(),
            selection: Selection::default(),
            trials: 0,
            rests: [0; 2],
        }
    }
}

/// False only if `state` cannot be cleared. It is the quick part of a [`Bounder`]'s tests, which needs no distances.
pub fn may_clear(domain: &Domain, state: &SearchState) -> bool {
    let (relaxation, mut needs) = (Relaxation::new(domain, state, state.pillars), Vec::with_capacity(64));
    list_needs(domain, state, &relaxation, &mut needs).is_ok()
        && DeadEnd::without_last(domain, state, &relaxation, &needs).is_none()
}

/// Works out bounds, one state at a time. Each thread has its own.
pub struct Bounder {
    domain: Domain,
    scale: Scale,
    finds_dead_ends: bool,
    finds_landmarks: bool,
    solves_tours: bool,
    cache: Cache,
    workspaces: Workspaces,
    state: SearchState,
    relaxation: Relaxation,
    needs: Vec<Need>,
    errands: Errands,
    other_errands: Errands,
    key: KeyErrands,
    openings: Openings,
}

impl Bounder {
    pub fn new(domain: Domain, options: &SolveOptions) -> Self {
        let share = options.memory_limit / 8 / options.threads.max(1);
        Self {
            domain,
            scale: Scale::new(&domain.costs),
            finds_dead_ends: options.uses(Technique::DeadEnds),
            finds_landmarks: options.uses(Technique::Landmarks),
            solves_tours: options.uses(Technique::ExactTours),
            cache: Cache::new(if options.uses(Technique::DistanceCache) { share } else { 0 }),
            workspaces: Workspaces::default(),
            state: SearchState::default(),
            relaxation: Relaxation::default(),
            needs: Vec::new(),
            errands: Errands::new(options),
            other_errands: Errands::new(options),
            key: KeyErrands::default(),
            openings: [0; MOST_STOPS],
        }
    }

    /// Takes up `state`, which the other methods then speak of. `hints` must be new, or those of a state before it.
    pub fn survey(&mut self, state: &SearchState, hints: &mut Hints) -> Result<(), DeadEnd> {
        self.state = *state;
        self.relaxation = self.look_ahead(state.pillars)?;
        if self.finds_landmarks {
            let needs = std::mem::take(&mut self.needs);
            hints.landmarks.update(state, |pillars| self.look_ahead(pillars).is_ok());
            self.needs = needs;
        }
        self.errands.gather(state, &self.relaxation, &self.needs, &hints.landmarks, hints.selection);
        self.cache.select(&self.domain, self.scale, &self.relaxation.ground);
        let dead_end = self.finds_dead_ends.then(|| DeadEnd::between(&self.errands, self.cache.current()));
        dead_end.flatten().map_or(Ok(()), Err)
    }

    /// The relaxation and the needs if no pillars but these are struck.
    fn look_ahead(&mut self, pillars: Cells) -> Result<Relaxation, DeadEnd> {
        let Self { domain, state, needs, .. } = self;
        let relaxation = Relaxation::new(domain, state, pillars);
        list_needs(domain, state, &relaxation, needs)?;
        // On ground that never changes, the test between errands finds all that this one would.
        let is_worth_it = self.finds_dead_ends && !(state.breakable | state.pillars).is_empty();
        is_worth_it
            .then(|| DeadEnd::without_last(domain, state, &relaxation, needs))
            .flatten()
            .map_or(Ok(relaxation), Err)
    }

    /// The frames that no route spends moving: the sure swings, and the wait for the clock after the last target.
    fn standing_frames(&self) -> u32 {
        let is_cleared = (self.state.walls() | self.state.breakable).is_empty();
        self.errands.swings * self.domain.costs.swing + if is_cleared { 0 } else { self.domain.delays.finish }
    }

    /// The spanning tree bound in frames, and the tree.
    pub fn spanning_tree(&mut self) -> (u32, Vec<(Cell, Cell)>) {
        let (units, edges) = spanning_tree::spanning_tree(&self.errands, self.cache.current(), self.state.player);
        (self.standing_frames() + self.scale.to_frames(units), edges)
    }
}
