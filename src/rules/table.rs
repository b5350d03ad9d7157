//! The one table of rule sets: each is a physics, and default costs for each hammer.
//!
//! All other code asks for a property by name, and never compares rule sets.

use crate::level::{Costs, Hammer, Rules};

/// How the world behaves, whichever the hammer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "each is a rule that holds or does not")]
pub struct Physics {
    /// Any tile of a breakable ladder can be hit, and not just its foot.
    pub hits_upper_rungs: bool,
    /// Otherwise they are scenery, and nothing ever blasts or drops.
    pub hits_bombs_and_pillars: bool,
    /// A hit fells a ladder downwards too, which may leave the player over a gap.
    pub fells_whole_ladders: bool,
    /// A pillar lets down only the tile on it, which leaves a gap. Otherwise the whole stack sinks, and leaves floor.
    pub drops_one_tile: bool,
    /// A ladder neither ends a fall nor bears a walker on the gap above it.
    pub falls_through_ladders: bool,
    /// He can air-walk from a gap into a drum, and walk from one drum into the next.
    pub passes_drums: bool,
    /// Hits take time to have their effect, and the player moves meanwhile.
    pub is_timed: bool,
}

const COSTS: Costs = Costs { walk: 16, climb: 37, fall: 10, swing: 22, air_walk: 32 };
const GAME_COSTS: Costs = Costs { walk: 16, climb: 41, fall: 11, swing: 22, air_walk: 22 };

impl Rules {
    pub(crate) const fn physics(self) -> Physics {
        let (hits_all, is_game) = (!matches!(self, Self::Classic), matches!(self, Self::Game));
        Physics {
            hits_upper_rungs: hits_all,
            hits_bombs_and_pillars: hits_all,
            fells_whole_ladders: is_game,
            drops_one_tile: is_game,
            falls_through_ladders: is_game,
            passes_drums: is_game,
            is_timed: is_game,
        }
    }

    pub(crate) const fn default_costs(self, hammer: Hammer) -> Costs {
        match (self, hammer) {
            (Self::Game, Hammer::Plain) => GAME_COSTS,
            (Self::Game, Hammer::Golden) => Costs { swing: 9, ..GAME_COSTS },
            (_, Hammer::Plain) => COSTS,
            (_, Hammer::Golden) => Costs { swing: 8, ..COSTS },
        }
    }
}

impl Hammer {
    /// Whether one swing breaks any wall. Such a hammer cannot weaken one.
    pub(crate) const fn breaks_walls_at_once(self) -> bool {
        matches!(self, Self::Golden)
    }

    pub(crate) const fn air_walks(self) -> bool {
        matches!(self, Self::Golden)
    }
}
