//! Which steps change nothing but the player's place.

use super::footing::Footing;
use super::{Domain, SearchState};
use crate::level::{Cell, Cells, Trick};
use crate::rules::{Landing, Step};

pub enum Effect {
    Illegal,
    /// Only the player moves: to this cell, in these frames.
    Plain(Cell, u32),
    /// A mark is made, lost or asked about.
    Eventful,
}

/// The sets that tell a plain step from an eventful one without playing it.
pub struct Terrain {
    /// Where falls pass through ladders, this alone says where a move leads.
    footing: Option<Footing>,
    climbable: Cells,
    unsupported: Cells,
    /// Entering or falling through one of these touches a mark.
    touchy: Cells,
    /// Climbing up from one of these, or down onto one, loses a mark.
    marked_rungs: Cells,
    /// A step aside onto one of these may be legal only if a marked pillar was hit.
    doubtful: Cells,
    /// The tiles that the search hits at once or not at all.
    pub worth_a_swing: Cells,
    /// Those among them where a hit may make something give way, so that he may run from it.
    pub worth_a_run: Cells,
}

impl Terrain {
    pub fn new(domain: &Domain, state: &SearchState) -> Self {
        let climbable = state.ladders | state.breakable;
        let marked_rungs = (state.marked & state.breakable).spread_up(state.breakable);
        // A pillar that can never hold anything up or carry a blast is as good as floor.
        let loaded = (state.droppable() | state.pillars).down();
        let idle_pillars = (state.pillars - loaded).only_if(domain.live_bombs(state).is_empty());
        let worth_a_swing = domain.hittable(state) - domain.markable(state) - idle_pillars;
        let loaded_pillars = state.pillars & state.droppable().down();
        let felling = (loaded_pillars | state.breakable).spread_sideways(domain.carriers(state));
        Self {
            footing: domain.physics.falls_through_ladders.then(|| Footing::new(state)),
            climbable,
            unsupported: state.gaps - Cells::BOTTOM - (climbable | state.drums).up(),
            touchy: (domain.markable(state) - state.marked)
                | (state.marked & state.gaps)
                | state.undecided()
                | (marked_rungs.up() & (state.breakable | state.gaps)),
            marked_rungs,
            doubtful: state.undecided()
                | state.marked_pillars()
                | (domain.beside(state.marked_pillars()) & state.drums),
            worth_a_swing,
            worth_a_run: (worth_a_swing & (loaded_pillars | (felling & state.bombs))).only_if(domain.physics.is_timed),
        }
    }

    /// Calls `found` with each move that he may try from a cell, and its effect.
    #[inline]
    pub fn each_move(&self, domain: &Domain, state: &SearchState, from: Cell, mut found: impl FnMut(Step, Effect)) {
        if let Some(footing) = &self.footing {
            let mut legal = 0_u32;
            footing.each_move(domain, from, |step, Landing { cell, frames, .. }| {
                legal |= 1 << step as u32;
                found(step, if self.touchy.contains(cell) { Effect::Eventful } else { Effect::Plain(cell, frames) });
            });
            if self.doubtful.is_empty() {
                return;
            }
            let air_walks =
                domain.sideways(from, [Step::AirLeft, Step::AirRight]).filter(|_| domain.allows(Trick::AirWalk));
            for (step, beside) in domain.sideways(from, [Step::Left, Step::Right]).chain(air_walks) {
                if self.doubtful.contains(beside) && legal & 1 << step as u32 == 0 {
                    found(step, Effect::Eventful);
                }
            }
            return;
        }
        let steps = &Step::MOVES[..if domain.allows(Trick::AirWalk) { 6 } else { 4 }];
        for &step in steps.iter().filter(|&&step| domain.may_try(step, from)) {
            found(step, self.effect(domain, state, from, step));
        }
    }

    #[inline]
    fn effect(&self, domain: &Domain, state: &SearchState, from: Cell, step: Step) -> Effect {
        let costs = &domain.costs;
        let (cell, frames) = match step {
            Step::Left => (Some(from.left()), costs.walk),
            Step::Right => (Some(from.right()), costs.walk),
            Step::AirLeft => (Some(from.left()), costs.air_walk),
            Step::AirRight => (Some(from.right()), costs.air_walk),
            Step::Up => (from.above().filter(|_| self.climbable.contains(from)), costs.climb),
            _ => (from.below().filter(|&below| self.climbable.contains(below)), costs.climb),
        };
        let Some(entered) = cell.filter(|&cell| !state.drums.contains(cell)) else { return Effect::Illegal };
        let hovers = step.is_air_walk();
        if step == Step::Up && self.marked_rungs.contains(from) {
            return Effect::Eventful;
        }
        let mut cell = entered;
        loop {
            if self.touchy.contains(cell) {
                return Effect::Eventful;
            }
            match cell.below().filter(|_| self.unsupported.contains(cell)) {
                None if hovers => return Effect::Illegal,
                Some(below) if !hovers => cell = below,
                _ => return Effect::Plain(cell, frames + domain.falling(cell.row() - entered.row())),
            }
        }
    }
}
