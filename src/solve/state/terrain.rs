//! Which steps change nothing but the player's place.

use super::footing::Footing;
use super::{Domain, SearchState};
use crate::level::{Cell, Cells, Trick};
use crate::rules::{Landing, Step};

/// The sets that tell a plain step from an eventful one without playing it.
pub struct Terrain {
    footing: Footing,
    /// Entering or falling through one of these touches a mark.
    touchy: Cells,
    /// Climbing up from one of these, or down onto one, loses a mark.
    marked_rungs: Cells,
    /// A step aside onto one of these may be legal only if a marked pillar or ladder was hit.
    doubtful: Cells,
    beside_doubtful: Cells,
    /// The tiles that the search hits at once or not at all.
    pub worth_a_swing: Cells,
    /// Those among them where a hit may make something give way, so that he may run from it.
    pub worth_a_run: Cells,
}

impl Terrain {
    pub fn new(domain: &Domain, state: &SearchState) -> Self {
        let marked_rungs = (state.marked & state.breakable).spread_up(state.breakable);
        // A pillar that can never hold anything up or carry a blast is as good as floor.
        let loaded = (state.droppable() | state.pillars).down();
        let idle_pillars = (state.pillars - loaded).only_if(domain.live_bombs(state).is_empty());
        // A swing that is put in later would not count the settling down.
        let is_urgent = state.settling.frames() > 0 && domain.model.settled_by_a_swing() > 0;
        let worth_a_swing = domain.hittable(state) - domain.markable(state).only_if(!is_urgent) - idle_pillars;
        let loaded_pillars = state.pillars & state.droppable().down();
        let felling = (loaded_pillars | state.breakable).spread_sideways(domain.carriers(state));
        let touchy = (domain.markable(state) - state.marked)
            | (state.marked & state.gaps)
            | state.undecided()
            | (marked_rungs.up() & (state.breakable | state.gaps));
        let by_pillars = state.marked_pillars() | (domain.beside(state.marked_pillars()) & state.drums);
        let by_ladders = touchy.only_if(domain.allows(Trick::AirWalk) && !domain.physics.falls_through_ladders);
        let doubtful = state.undecided() | by_pillars | by_ladders;
        Self {
            footing: Footing::new(domain, state),
            touchy,
            marked_rungs,
            doubtful,
            beside_doubtful: domain.beside(doubtful),
            worth_a_swing,
            worth_a_run: (worth_a_swing & (loaded_pillars | (felling & state.bombs))).only_if(domain.physics.is_timed),
        }
    }

    /// Calls `found` with each move that he may try from a cell. It has no landing if a mark is made, lost or asked about.
    #[inline]
    pub fn each_move(&self, domain: &Domain, from: Cell, mut found: impl FnMut(Step, Option<Landing>)) {
        let mut legal = 0_u32;
        self.footing.each_move(domain, from, |step, landing| {
            legal |= 1 << step as u32;
            let loses_mark = step == Step::Up && self.marked_rungs.contains(from);
            let falls_past_mark = landing.entered != landing.cell && landing.path().any(|it| self.touchy.contains(it));
            found(step, (!(loses_mark || falls_past_mark || self.touchy.contains(landing.cell))).then_some(landing));
        });
        if !self.beside_doubtful.contains(from) {
            return;
        }
        let air_walks =
            domain.sideways(from, [Step::AirLeft, Step::AirRight]).filter(|_| domain.allows(Trick::AirWalk));
        for (step, beside) in domain.sideways(from, [Step::Left, Step::Right]).chain(air_walks) {
            if self.doubtful.contains(beside) && legal & 1 << step as u32 == 0 {
                found(step, None);
            }
        }
    }
}
