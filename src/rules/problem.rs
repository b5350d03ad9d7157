//! A state to clear under a model, and the checker that judges a route for it.

use super::{Illegal, Model, PricedRoute, Route, State, Step, Turn};
use crate::host::text::counted;
use crate::level::{Cell, Cells, Level, Tile, Trick, Tricks};

/// What a search is asked: the start of a level, or any state in the middle of one that is not on a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub model: Model,
    pub start: State,
}

/// Why a route does not clear its level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RouteError {
    /// The rules forbid a step.
    #[error("step {number}, {letter} at row {row}, column {column}: {cause}")]
    #[non_exhaustive]
    IllegalStep {
        /// Counted from 1.
        number: usize,
        /// The step's letter.
        letter: char,
        /// Where the player stood, from 0 at the top.
        row: u8,
        /// Where the player stood, from 0 at the left side column.
        column: u8,
        /// Why, in words.
        cause: String,
    },
    /// Every step is legal, but targets remain.
    #[error("the route ends with {} still standing, the first at row {row}, column {column}", counted(*.targets, "target"))]
    #[non_exhaustive]
    Unfinished {
        /// How many remain.
        targets: u32,
        /// The row of the topmost.
        row: u8,
        /// Its column.
        column: u8,
    },
}

impl Problem {
    pub fn new(level: &Level) -> Self {
        Self {
            model: Model::with_hammer(level.rules(), level.hammer(), level.costs).forbidding(level.forbidden()),
            start: State::new(level.grid().clone(), level.start()),
        }
    }

    /// The same with these tricks no longer forbidden.
    pub fn allowing(&self, tricks: Tricks) -> Self {
        let forbidden = self.model.forbidden.iter().filter(|&trick| !tricks.contains(trick)).collect();
        Self { model: Model { forbidden, ..self.model }, start: self.start.clone() }
    }

    /// The forbidden tricks for which he has the rules, the hammer and the tiles. The others cost him nothing.
    pub fn tricks_forgone(&self) -> Tricks {
        let free = Model { forbidden: Tricks::default(), ..self.model };
        let has = |wanted: Tile| Cell::all().any(|cell| self.start.grid[cell] == wanted);
        let has_tiles = |trick: &Trick| match trick {
            Trick::Bombs | Trick::KnockDown => has(Tile::Bomb),
            Trick::Pillars => has(Tile::Pillar),
            Trick::AirWalk | Trick::Wrap => true,
        };
        self.model.forbidden.iter().filter(|&trick| free.allows(trick)).filter(has_tiles).collect()
    }

    /// The targets that the rules let him hit at the start: under `classic` a whole ladder counts once.
    pub fn targets(&self) -> Cells {
        self.targets_in(&self.start)
    }

    pub fn targets_in(&self, state: &State) -> Cells {
        state.grid.targets().iter().filter(|&cell| self.model.is_hittable(&state.grid, cell)).collect()
    }

    /// Takes the steps one by one. They need not clear the level.
    pub fn turns(&self, route: &Route) -> Result<Vec<Turn>, RouteError> {
        let mut turns: Vec<Turn> = Vec::with_capacity(route.steps().len());
        for (&step, number) in route.steps().iter().zip(1..) {
            let state = self.state_after(&turns);
            let turn =
                if state.grid.is_cleared() { Err(Illegal::AlreadyCleared) } else { self.model.step(state, step) };
            turns.push(turn.map_err(|cause| RouteError::IllegalStep {
                number,
                letter: step.letter(),
                row: state.player.row(),
                column: state.player.column(),
                cause: cause.to_string(),
            })?);
        }
        Ok(turns)
    }

    pub fn state_after<'a>(&'a self, turns: &'a [Turn]) -> &'a State {
        turns.last().map_or(&self.start, |turn| &turn.after)
    }

    /// What is left of it after `turns`.
    pub fn after(&self, turns: &[Turn]) -> Self {
        Self { start: self.state_after(turns).clone(), ..*self }
    }

    /// A route's order of targets: the cells at which a swing removed one. It is empty for an illegal route.
    pub fn target_order(&self, route: &Route) -> Vec<Cell> {
        let turns = self.turns(route).unwrap_or_default();
        turns.iter().filter(|turn| turn.after.has_fewer_targets_than(&turn.before)).map(Turn::struck).collect()
    }

    /// The cell of each of a route's swings. There are none for an illegal route.
    pub fn hits(&self, route: &Route) -> Vec<Cell> {
        self.turns(route).iter().flatten().filter(|turn| turn.step.is_swing()).map(|turn| turn.entered).collect()
    }

    /// Prices a route that clears the level.
    pub fn check(&self, route: &Route) -> Result<PricedRoute, RouteError> {
        let turns = self.turns(route)?;
        let standing = self.targets_in(self.state_after(&turns));
        if let Some(first) = standing.first() {
            return Err(RouteError::Unfinished { targets: standing.len(), row: first.row(), column: first.column() });
        }
        let total = |swings: bool| {
            let counted = turns.iter().filter(|turn| (turn.step.is_swing() || turn.step == Step::EndRun) == swings);
            counted.fold(0_u32, |frames, turn| frames.saturating_add(turn.frames))
        };
        let (move_frames, swing_frames) = (total(false), total(true));
        let frames = move_frames.saturating_add(swing_frames);
        Ok(PricedRoute { frames, move_frames, swing_frames, route: route.clone() })
    }
}

/// The cells swung at, for numbering on a map. Swings in a row at one cell count once.
#[cfg(feature = "cli")]
pub fn hit_order(turns: &[Turn]) -> Vec<Cell> {
    itertools::Itertools::dedup(turns.iter().filter(|turn| turn.step.is_swing()).map(|turn| turn.entered)).collect()
}
