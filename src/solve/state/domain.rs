//! What stays fixed during a search, and what it makes of a state's tiles.

use strum::VariantArray;

use super::{Drops, SearchState};
use crate::level::{Cell, Cells, Costs, ROWS, Tile, Trick, Tricks};
use crate::rules::{Delays, Hammer, Model, Physics, Problem, Step};
use crate::solve::{SolveOptions, Technique};

#[derive(Clone, Copy)]
pub struct Domain {
    pub model: Model,
    pub physics: Physics,
    pub hammer: Hammer,
    pub costs: Costs,
    pub delays: Delays,
    allowed: Tricks,
    pub doors: Cells,
    /// Walls on these cells count as visited. Only a refutation has any.
    pub forgiven: Cells,
    defers_walls: bool,
    defers_rungs: bool,
    /// The pillars that can be marked while a drum stands on them.
    deferred_pillars: Cells,
}

impl Domain {
    pub fn new(problem: &Problem, options: &SolveOptions) -> Self {
        let physics = problem.model.physics();
        Self {
            model: problem.model,
            physics,
            hammer: problem.model.hammer,
            costs: problem.model.costs,
            delays: problem.model.delays(),
            allowed: Trick::VARIANTS.iter().copied().filter(|&trick| problem.model.allows(trick)).collect(),
            doors: problem.start.grid.cells_where(|tile| tile == Tile::Door),
            forgiven: Cells::NONE,
            defers_walls: options.uses(Technique::DeferredWalls),
            // Where a ladder falls whole, a swing put in on a rung would change the step after it.
            defers_rungs: options.uses(Technique::DeferredLadders)
                && physics.hits_upper_rungs
                && !physics.fells_whole_ladders,
            // Where a whole stack sinks, such a swing would change what later ones bring down.
            deferred_pillars: rows_worth_deferring(&SearchState::new(&problem.start)).only_if(
                options.uses(Technique::DeferredPillars)
                    && physics.drops_one_tile
                    && problem.model.allows(Trick::Pillars),
            ),
        }
    }

    pub fn allows(&self, trick: Trick) -> bool {
        self.allowed.contains(trick)
    }

    /// Those of a step to the left and one to the right that he may try from a cell, each with the cell beside it.
    #[inline]
    pub fn sideways(&self, from: Cell, steps: [Step; 2]) -> impl Iterator<Item = (Step, Cell)> {
        let sides = steps.into_iter().zip([from.left(), from.right()]);
        sides.filter(move |&(step, _)| self.allows(Trick::Wrap) || !step.wraps(from))
    }

    /// The cells that a sideways step leads to from `cells`, or from which one leads to them.
    pub fn beside(&self, cells: Cells) -> Cells {
        cells.beside(self.allows(Trick::Wrap))
    }

    /// Whether the states after `state` come in mirror images, which take equally long to clear.
    pub fn is_symmetric(&self, state: &SearchState) -> bool {
        // A blast that takes no time goes left first.
        (self.physics.is_timed || self.live_bombs(state).is_empty())
            && [self.doors, self.forgiven].iter().all(|&cells| cells.mirrored() == cells)
            && SearchState { player: state.player, lean: state.lean, ..state.mirrored() } == *state
    }

    /// The bombs that may ever go off.
    pub fn live_bombs(&self, state: &SearchState) -> Cells {
        state.bombs.only_if(self.allows(Trick::Bombs))
    }

    /// Whether a swing had better be made later than at its mark, since the clock is then waiting anyway.
    pub(super) fn may_swing_later(&self, state: &SearchState) -> bool {
        let may_settle = !(self.live_bombs(state) | (state.breakable - state.feet())).is_empty();
        self.model.settled_by_a_swing() > 0 && (may_settle || state.settling.frames() > 0)
    }

    /// The walls that stay marked only for that, from `state` on.
    pub fn idly_marked(&self, state: &SearchState) -> Cells {
        (state.walls() - self.entangled(state)).only_if(self.model.settled_by_a_swing() > 0)
    }

    /// The frames until the clock stops, if nothing more is hit.
    pub fn frames_to_stop(&self, state: &SearchState) -> u32 {
        self.delays.finish + state.settling.frames()
    }

    /// Whether each hit of a wall is a move of its own.
    pub fn splits_walls(&self) -> bool {
        !self.defers_walls && !self.hammer.breaks_walls_at_once()
    }

    /// The tiles that standing on marks. A ladder's foot is not one: the bounds gain more from knowing that it is gone.
    pub(super) fn markable(&self, state: &SearchState) -> Cells {
        state.walls().only_if(self.defers_walls)
            | (state.breakable - state.feet()).only_if(self.defers_rungs)
            | (state.pillars & state.drums.down() & self.deferred_pillars)
    }

    /// The tiles that the rules let him hit.
    pub fn hittable(&self, state: &SearchState) -> Cells {
        let rungs = if self.physics.hits_upper_rungs { state.breakable } else { state.feet() };
        state.walls() | rungs | self.live_bombs(state) | state.pillars.only_if(self.allows(Trick::Pillars))
    }

    /// The cells that a blast runs over now.
    pub fn carriers(&self, state: &SearchState) -> Cells {
        state.walls() | state.breakable | state.bombs | state.pillars | self.doors
    }

    /// The swings that remove the wall or ladder tile on `cell`.
    pub fn swings_at(&self, state: &SearchState, cell: Cell) -> u32 {
        if self.hammer.breaks_walls_at_once() { 1 } else { state.hits(cell).max(1) }
    }

    /// The frames of the swings that would remove all that stands, without help from blasts.
    pub fn frames_to_finish(&self, state: &SearchState) -> u32 {
        let at_walls = if self.hammer.breaks_walls_at_once() { state.walls().len() } else { state.all_hits() };
        (at_walls + state.feet().len()) * self.costs.swing
    }

    /// The tiles whose presence may yet change a blast or a drop, or that a blast may yet hit.
    pub(super) fn entangled(&self, state: &SearchState) -> Cells {
        let bombs = self.live_bombs(state);
        if (bombs | state.pillars.only_if(self.allows(Trick::Pillars))).is_empty() {
            return Cells::NONE;
        }
        let drops = Drops::new(self.physics, state, state.pillars);
        let blasted = drops.places_of(bombs).spread_sideways(drops.places_of(self.carriers(state)));
        // A tile that drops alone leaves a gap, and one that was hit leaves floor.
        let bearing =
            if self.physics.drops_one_tile { !Cells::NONE } else { (state.droppable() | state.pillars).down() };
        drops.origins_of(blasted) | (drops.movable() & bearing)
    }
}

/// The rows with at least three pillars under drums. With fewer, marks cost the bounds more than they save in states.
fn rows_worth_deferring(start: &SearchState) -> Cells {
    let under_drums = start.pillars & start.drums.down();
    let rows = (0..ROWS).map(|row| Cells(0xFFFF << (16 * row)));
    rows.filter(|&row| (row & under_drums).len() >= 3).fold(Cells::NONE, |all, row| all | row)
}
