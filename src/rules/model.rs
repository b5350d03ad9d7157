//! The rules that a route is held to, and why they may refuse a step.

use super::Delays;
use crate::level::{Cell, CostOverrides, Costs, Grid, Hammer, Rules, Tile, Trick, Tricks};

/// A rule set with its hammer and costs, and the tricks that the player does without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model {
    pub rules: Rules,
    pub hammer: Hammer,
    pub costs: Costs,
    pub forbidden: Tricks,
}

/// Why a step cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("a drum is in the way")]
    Drum,
    #[error("there is no ladder to climb up")]
    NoLadderUp,
    #[error("there is no ladder below")]
    NoLadderDown,
    #[error("there is nothing there that these rules let him hit")]
    NothingToHit,
    #[error("he can ride a blast only right after hitting a bomb above the bottom row")]
    NoBlastToRide,
    #[error("air-walking takes the golden hammer")]
    NoGoldenHammer,
    #[error("air-walking leads only onto a tile with no support")]
    NotAir,
    #[error("the level is already cleared")]
    AlreadyCleared,
    #[error("only the game rules have this step")]
    OnlyInGame,
    #[error("there is no gap above a ladder on that side")]
    NoLadderTop,
    #[error("he can run only from a hit on a bomb or a pillar that fells a ladder or drops a tile")]
    NothingToRunFrom,
    #[error("on a run he can only move, until E ends it")]
    OnRun,
    #[error("he is not on a run")]
    NotOnRun,
    #[error("the hit that he runs from gets there first")]
    Overtaken,
    #[error("a run ends only on a tile that bears him and that its hit leaves alone")]
    NoShelter,
    #[error("the hit that he ran from is over, so E must end the run")]
    RunIsOver,
    #[error("the trick `{0}` is forbidden")]
    Forbidden(Trick),
}

impl Model {
    /// Under the nearest rules that allow `hammer`.
    pub fn with_hammer(rules: Rules, hammer: Hammer, overrides: CostOverrides) -> Self {
        let rules = rules.with_hammer(hammer);
        let (given, default) = (overrides.values(), rules.default_costs(hammer).values());
        let costs = Costs::from_values(std::array::from_fn(|kind| given[kind].unwrap_or(default[kind])));
        Self { rules, hammer, costs, forbidden: Tricks::default() }
    }

    /// The same without these tricks too.
    pub fn forbidding(self, tricks: Tricks) -> Self {
        Self { forbidden: self.forbidden | tricks, ..self }
    }

    /// Whether the rules and the hammer have this trick, and it is not forbidden.
    pub fn allows(&self, trick: Trick) -> bool {
        !self.forbidden.contains(trick)
            && match trick {
                Trick::AirWalk => self.hammer.air_walks(),
                Trick::KnockDown => self.allows(Trick::Bombs),
                Trick::Bombs | Trick::Pillars => self.rules.physics().hits_bombs_and_pillars,
                Trick::Wrap => true,
            }
    }

    pub(super) fn unless_forbidden(&self, trick: Option<Trick>) -> Result<(), Illegal> {
        trick.filter(|&trick| self.forbidden.contains(trick)).map_or(Ok(()), |trick| Err(Illegal::Forbidden(trick)))
    }

    /// Its rules, hammer and forbidden tricks, for a sentence.
    pub fn in_words(&self) -> String {
        self.forbidden.qualify(self.rules.in_words(self.hammer))
    }

    pub fn is_hittable(&self, grid: &Grid, cell: Cell) -> bool {
        let physics = self.rules.physics();
        match grid[cell] {
            Tile::Wall(_) => true,
            Tile::BreakableLadder => {
                physics.hits_upper_rungs || cell.below().is_none_or(|below| grid[below] != Tile::BreakableLadder)
            }
            tile => trick_of_hitting(tile).is_some_and(|trick| self.allows(trick)),
        }
    }

    /// The swings that remove this tile.
    pub fn swings_to_break(&self, tile: Tile) -> u8 {
        match tile {
            Tile::Wall(hits) if !self.hammer.breaks_walls_at_once() => hits,
            _ => 1,
        }
    }

    pub fn delays(&self) -> Delays {
        if self.rules.physics().is_timed { Delays::timed(self.hammer) } else { Delays::default() }
    }
}

pub(super) fn trick_of_hitting(tile: Tile) -> Option<Trick> {
    match tile {
        Tile::Bomb => Some(Trick::Bombs),
        Tile::Pillar => Some(Trick::Pillars),
        _ => None,
    }
}
