//! Lower bounds on the frames that a state still takes.
//!
//! A bound is the swings that no route can avoid, plus a bound on moving between the [`Errands`] that no route can
//! avoid, over distances that no route can undercut.

mod arborescence;
mod cheap;
mod dead_end;
mod distances;
mod errands;
mod exact_tour;
mod gates;
mod gathering;
mod ground;
mod held_karp;
mod key_errands;
mod key_tour;
mod landmarks;
mod needs;
mod relaxation;
mod relaxed_graph;
mod scale;
mod selection;
mod sides;
mod spanning_tree;
mod stages;
mod strong;
#[cfg(test)]
mod tests;
mod tour;

pub use dead_end::DeadEnd;
use errands::{Errands, MOST_STOPS};
use exact_tour::ExactTour;
use gates::Backoff;
use gathering::Survey;
use held_karp::{Penalties, Workspaces};
use key_errands::KeyErrands;
use landmarks::Landmarks;
use needs::list_needs;
use relaxation::Relaxation;
use scale::Scale;
use selection::Selection;
use stages::{StageId, Stages};
pub use strong::Strength;
use tour::Openings;

use super::state::{Domain, SearchState};
use super::{SolveOptions, Technique, work};
use crate::level::Cells;
use crate::rules::{Problem, State};

/// What bounding one state learnt, which is a good start for its successors.
#[derive(Clone)]
pub struct Hints {
    penalties: Penalties,
    landmarks: Landmarks,
    /// The pillars of each gate of the exact tour.
    gates: Vec<Cells>,
    selection: Selection,
    /// Counts the trials of other selections, to take the optional errands in turn.
    trials: u8,
    /// How many more states go without the Held-Karp bound, and without the exact tour, because it lost.
    rests: [u8; 2],
    longest_rest: u8,
}

impl Default for Hints {
    fn default() -> Self {
        Self {
            penalties: [0; _],
            landmarks: Landmarks::default(),
            gates: Vec::new(),
            selection: Selection::default(),
            trials: 0,
            rests: [0; 2],
            longest_rest: 2,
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
    stages: Stages,
    workspaces: Workspaces,
    survey: Survey,
    errands: Errands,
    other_errands: Errands,
    key: KeyErrands,
    exact_tour: ExactTour,
    gate_backoff: Backoff,
    work: u64,
    openings: Openings,
}

impl Bounder {
    pub fn of(problem: &Problem, options: &SolveOptions) -> Self {
        Self::new(Domain::new(problem, options), options)
    }

    pub fn new(domain: Domain, options: &SolveOptions) -> Self {
        let share = options.memory_limit / 8 / options.threads.max(1);
        let scale = Scale::new(&domain.costs);
        let mut options = options.clone();
        // In pixels he swings while a blast runs, so its wait does not come on top of the swings.
        options.without.extend(domain.model.pixels.map(|_| Technique::BlastWaits));
        Self {
            domain,
            scale,
            stages: Stages::new(domain, scale, if options.uses(Technique::DistanceCache) { share } else { 0 }),
            workspaces: Workspaces::default(),
            survey: Survey { options, is_timed: domain.physics.is_timed, ..Survey::default() },
            errands: Errands::default(),
            other_errands: Errands::default(),
            key: KeyErrands::default(),
            exact_tour: ExactTour::default(),
            gate_backoff: Backoff::default(),
            work: 0,
            openings: [0; MOST_STOPS],
        }
    }

    /// Takes up `state`, which the other methods then speak of. `hints` must be new, or those of a state before it.
    pub fn survey(&mut self, state: &SearchState, hints: &mut Hints) -> Result<(), DeadEnd> {
        self.work += work::ERRANDS;
        self.survey.state = *state;
        self.survey.relaxation = self.look_ahead(state.pillars)?;
        if self.survey.options.uses(Technique::Landmarks) {
            let needs = std::mem::take(&mut self.survey.needs);
            hints.landmarks.update(state, |pillars| self.look_ahead(pillars).is_ok());
            self.survey.needs = needs;
        }
        // While the Held-Karp bound rests, they are for the exact tour, which has no tunnels.
        let selection =
            if hints.rests[0] > 0 || self.domain.model.pixels.is_some() { Selection::ALL } else { hints.selection };
        self.errands.gather(&self.survey, &hints.landmarks, selection);
        self.stages.begin(state, &self.survey.relaxation);
        let distances = self.stages.prepared(StageId::OPEN, self.errands.cells);
        let finds_dead_ends = self.survey.options.uses(Technique::DeadEnds);
        finds_dead_ends.then(|| DeadEnd::between(&self.errands, distances)).flatten().map_or(Ok(()), Err)
    }

    /// Takes up a state with no hints, and tells whether that alone shows that it cannot be cleared.
    pub fn dead_end(&mut self, state: &State) -> Option<DeadEnd> {
        self.survey(&SearchState::new(state), &mut Hints::default()).err()
    }

    /// The [`work`] since this was last asked.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work) + self.stages.take_work()
    }

    /// The relaxation and the needs if no pillars but these are struck.
    fn look_ahead(&mut self, pillars: Cells) -> Result<Relaxation, DeadEnd> {
        self.work += work::SURVEY;
        let Self { domain, survey: Survey { state, needs, options, .. }, .. } = self;
        let relaxation = Relaxation::new(domain, state, pillars);
        list_needs(domain, state, &relaxation, needs).map_err(DeadEnd::OutOfReach)?;
        // On ground that never changes, the test between errands finds all that this one would.
        let is_worth_it = options.uses(Technique::DeadEnds) && !(state.breakable | state.pillars).is_empty();
        let dead_end = is_worth_it.then(|| DeadEnd::without_last(domain, state, &relaxation, needs));
        dead_end.flatten().map_or(Ok(relaxation), Err)
    }

    /// The frames that no route spends moving: the sure swings, and the wait for the clock after the last target.
    fn stationary_frames(&self) -> u32 {
        let is_cleared = (self.survey.state.walls() | self.survey.state.breakable).is_empty();
        self.errands.swings * self.domain.costs.swing + if is_cleared { 0 } else { self.domain.delays.finish }
    }

    /// A swing, in units.
    fn swing(&self) -> i32 {
        self.scale.to_units(self.domain.costs.swing)
    }
}
