//! The rules that a route is held to, and why they may refuse a step.

use super::pixels::Pixels;
use super::{Delays, Physics};
use crate::level::{BOTTOM_ROW, Cell, CostOverrides, Costs, Grid, Hammer, Rules, Tile, Trick, Tricks};

/// A rule set with its hammer and costs, and the tricks that the player does without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model {
    pub rules: Rules,
    pub hammer: Hammer,
    pub costs: Costs,
    pub forbidden: Tricks,
    /// With them it prices play on a cartridge, and not steps from centre to centre.
    pub pixels: Option<Pixels>,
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
        Self { rules, hammer, costs, forbidden: Tricks::default(), pixels: None }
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
                Trick::Bombs | Trick::Pillars => self.physics().hits_bombs_and_pillars,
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
        let physics = self.physics();
        match grid[cell] {
            Tile::Wall(_) => true,
            Tile::BreakableLadder => {
                physics.hits_upper_rungs || cell.below().is_none_or(|below| grid[below] != Tile::BreakableLadder)
            }
            tile => self.allows_hitting(tile),
        }
    }

    /// Whether it is a bomb or a pillar, and he may hit those.
    pub fn allows_hitting(&self, tile: Tile) -> bool {
        trick_of_hitting(tile).is_some_and(|trick| self.allows(trick))
    }

    /// The swings that remove this tile.
    pub fn swings_to_break(&self, tile: Tile) -> u8 {
        match tile {
            Tile::Wall(hits) if !self.hammer.breaks_walls_at_once() => hits,
            _ => 1,
        }
    }

    #[inline]
    pub fn physics(&self) -> Physics {
        self.pixels.as_ref().map_or_else(|| self.rules.physics(), Pixels::physics)
    }

    #[inline]
    pub fn delays(&self) -> Delays {
        match &self.pixels {
            Some(pixels) => pixels.delays(),
            None if self.physics().is_timed => Delays::timed(self.hammer),
            None => Delays::NONE,
        }
    }

    /// The frames of climbing down a row.
    pub fn descent(&self) -> u32 {
        self.pixels.as_ref().map_or(self.costs.climb, |pixels| pixels.costs.down.into())
    }

    /// The frames of one fall from `entered` through this many rows.
    #[inline]
    pub fn falling(&self, entered: Cell, rows: u8) -> u32 {
        match &self.pixels {
            _ if rows == 0 => 0,
            Some(pixels) => pixels.falling(entered, rows),
            None => self.delays().fall + self.costs.fall * u32::from(rows),
        }
    }

    /// The frames of being knocked from there to the bottom row.
    pub fn knocked(&self, from: Cell) -> u32 {
        let (Delays { knock, knock_row, .. }, rows) = (self.delays(), u32::from(BOTTOM_ROW - from.row()));
        self.pixels.as_ref().map_or(knock + (self.costs.fall + knock_row) * rows, |pixels| pixels.knocked(from))
    }

    /// How far a swing counts down the [settling](super::Settling).
    pub fn settled_by_a_swing(&self) -> u32 {
        if self.pixels.is_some() { self.costs.swing } else { 0 }
    }
}

pub(super) fn trick_of_hitting(tile: Tile) -> Option<Trick> {
    match tile {
        Tile::Bomb => Some(Trick::Bombs),
        Tile::Pillar => Some(Trick::Pillars),
        _ => None,
    }
}
