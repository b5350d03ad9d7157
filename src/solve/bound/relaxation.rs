//! Everything that may yet happen from a state, as if all of it could happen at once.
//!
//! Each set here is an overestimate over all futures. A ladder stays climbable and also opens its fall; a stack stays
//! put and also drops; a bomb can be ridden any number of times. So no real route leaves these sets, which is what
//! keeps the bounds true where a broken ladder, a pillar or a blast shortens a path. A run ahead of a blast
//! needs nothing more: it uses tiles as they were, and they are all still here.

use super::ground::Ground;
use crate::level::{Cells, Trick};
use crate::solve::state::{Domain, Drops, SearchState};

#[derive(Clone, Copy, Default)]
pub struct Relaxation {
    pub ground: Ground,
    pub drops: Drops,
    /// The cells where a bomb may be.
    pub bombs: Cells,
    /// The cells that may carry a blast.
    pub carriers: Cells,
    /// The cells that a blast may cover.
    pub blasted: Cells,
    /// The cells where he may swing at a pillar, if there is one.
    at_pillars: Cells,
}

impl Relaxation {
    /// Grows the sets from what is possible now until nothing more is. Only the `pillars` given are ever struck.
    pub fn new(domain: &Domain, state: &SearchState, pillars: Cells) -> Self {
        let mut reach = Cells::only(state.player);
        let mut relaxation = Self::assuming(domain, state, pillars, reach, Cells::NONE);
        loop {
            reach = relaxation.ground.flood(domain, reach);
            let next = Self::assuming(domain, state, pillars, reach, relaxation.blasted);
            let is_stable = next.blasted == relaxation.blasted
                && next.bombs == relaxation.bombs
                && Ground { reach, ..relaxation.ground } == next.ground;
            relaxation = next;
            if is_stable {
                return relaxation;
            }
        }
    }

    /// Where a hit may land on one of `tiles`, or on a breakable ladder that has come down on one of them.
    pub fn places_to_hit(&self, state: &SearchState, tiles: Cells) -> Cells {
        let places = self.drops.places_of(tiles);
        if (tiles & state.breakable).is_empty() {
            places
        } else {
            places.spread_up(self.drops.places_of(state.breakable))
        }
    }

    /// Where the player may set off a blast that covers one of `cells`.
    pub fn triggers_for(&self, cells: Cells) -> Cells {
        (cells & self.blasted).spread_sideways(self.carriers) & self.bombs & self.ground.reach
    }

    /// Where he may make a swing that brings down one of `pillars`.
    pub fn striking(&self, pillars: Cells) -> Cells {
        (pillars & self.at_pillars) | self.triggers_for(pillars)
    }

    /// The relaxation if the player gets to `reach` and blasts get to `blasted`.
    fn assuming(domain: &Domain, state: &SearchState, pillars: Cells, reach: Cells, blasted: Cells) -> Self {
        let tiles_may_move = domain.physics.hits_bombs_and_pillars;
        let struck = if tiles_may_move { reach | blasted } else { reach & domain.hittable(state) } | state.marked;
        let at_pillars = reach.only_if(domain.allows(Trick::Pillars)) | state.marked_pillars();
        let pillars = pillars & (at_pillars | blasted);
        let drops = Drops::new(domain.physics, state, pillars);
        let bombs = drops.places_of(domain.live_bombs(state));
        let carriers = drops.places_of(domain.carriers(state));

        let breakable = drops.places_of(state.breakable);
        let physics = domain.physics;
        let broken =
            (breakable & struck).spread_down(breakable.only_if(physics.fells_whole_ladders)).spread_up(breakable);
        let vacated = (drops.movable() & drops.places_of(state.droppable())).only_if(physics.drops_one_tile);
        let gaps = state.gaps | (broken.up() & breakable) | vacated;
        let (climbable, drums) = (drops.places_of(state.ladders) | breakable, drops.places_of(state.drums));
        let shifting = drops.movable() | pillars;
        let unfixed = (shifting | shifting.down()).spread_down(state.breakable);
        let fixed_ladders = state.breakable - unfixed.spread_up(state.breakable.only_if(physics.fells_whole_ladders));

        let (supported, unsupported, floors, porous);
        if physics.falls_through_ladders {
            supported = !state.gaps | Cells::BOTTOM | drums.up();
            unsupported = gaps - Cells::BOTTOM - drops.lasting(state.drums).up();
            // An upper tile of a fixed ladder is a rung until it is a gap, so no fall ever ends on it.
            let sure_rungs = |ladders: Cells| ladders & ladders.up();
            floors = supported - sure_rungs(drops.lasting(state.ladders)) - sure_rungs(fixed_ladders);
            porous = unsupported | (climbable & climbable.up());
        } else {
            let sure_props = drops.lasting(state.ladders | state.drums | (state.breakable - broken));
            supported = !state.gaps | state.marked | Cells::BOTTOM | (climbable | drums).up();
            unsupported = gaps - Cells::BOTTOM - sure_props.up();
            (floors, porous) = (supported, unsupported);
        }
        let ground = Ground {
            reach,
            open: !drops.lasting(state.drums),
            supported,
            unsupported,
            floors,
            porous,
            climbable,
            gaps: gaps.only_if(physics.falls_through_ladders || physics.passes_drums),
            drums: drums.only_if(physics.passes_drums),
            rides: ((bombs & reach) | Cells::only(state.player).only_if(state.can_ride))
                .only_if(domain.allows(Trick::KnockDown)),
            fixed_ladders,
        };
        Self { ground, drops, bombs, carriers, blasted: (bombs & reach).spread_sideways(carriers), at_pillars }
    }
}
