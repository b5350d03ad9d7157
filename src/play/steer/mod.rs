//! Steering along a route from tile centre to tile centre, and checking on every frame that the game goes along.

mod forecast;
mod moves;

use forecast::Forecast;
pub use forecast::{touched, unlike};

use super::control::Control;
use super::locator::{Locator, Spot};
use super::logged_console::LoggedConsole;
use super::report::{self, Blame, Difference, Failure, Run, TimedStep};
use crate::game::ram::Ram;
use crate::level::{Cell, Cells, Grid, Tile};
use crate::movie::Buttons;
use crate::rules::{Problem, Route, State, is_supported};

/// The longest that one step may take: it covers a slow fall from the top, after a daze.
pub const STEP_LIMIT: u32 = 300;
/// The longest that a chain of blasts may take.
pub const CHAIN_LIMIT: u32 = 2400;
/// A player who has not moved for this long has come to rest. It outlasts a hover and the top of a fall.
const AT_REST: usize = 20;
/// How far from the expected height a floor may show.
pub const FLOOR_TOLERANCE: i16 = 5;

/// Why a move did not run to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Cleared,
    /// In this player state.
    LifeLost(u8),
    /// RAM never showed the move happening.
    Stuck,
    /// The player is not where the rules put him.
    Displaced,
    /// The map is not what the rules make it.
    MapDiffers,
}

/// A clone is a snapshot.
#[derive(Clone)]
pub struct Playthrough {
    pub console: LoggedConsole,
    pub locator: Locator,
    /// What the rules predict once every swing has had its effect.
    pub state: State,
    pub forecast: Forecast,
    pub steps: Vec<TimedStep>,
    /// The reading of the clock at which the current move is given up.
    deadline: u32,
    /// He has walked on air to where he is, and falls unless he keeps tapping.
    is_aloft: bool,
}

/// Takes the steps of `route` one by one, and gives up at the first that the game does not take as the rules do.
pub fn steer(control: &Control, problem: &Problem, route: &Route) -> Result<Run, Box<Failure>> {
    let mut play = control.play.clone();
    let Some(turns) = problem.turns(route).ok().filter(|_| play.state == problem.start) else {
        let what = "RAM shows another map or start than the route was planned for".into();
        return Err(Failure::at(&play, Difference::new(1, Blame::Rule, what)).into());
    };
    for turn in turns.iter().map(Some).chain([None]) {
        let before = play.clone();
        match if let Some(turn) = turn { play.take(&problem.model, turn) } else { Err(play.finish()) } {
            Ok(()) => {}
            Err(Halt::Cleared) => break,
            Err(halt) => return Err(Failure::at(&play, report::describe(&before, turn, &play, halt)).into()),
        }
    }
    let unreadable = play.forecast.unreadable.iter().map(|cell| {
        let what = format!("{cell} keeps the unknown map byte ${:02X}", play.ram().map_byte(cell));
        Difference::new(play.steps.len(), Blame::Handling, what)
    });
    Ok(Run { differences: unreadable.collect(), ..Run::new(&play.console, play.steps.clone()) })
}

impl Playthrough {
    pub fn new(console: LoggedConsole, locator: Locator) -> Self {
        let player = locator.spot(console.ram()).nearest_cell();
        let state = State::new(console.ram().map().grid, player);
        let (forecast, steps) = (Forecast::default(), Vec::new());
        Self { console, locator, state, forecast, steps, deadline: 0, is_aloft: false }
    }

    /// After `steps`, whose hits may still be on their way to `state`.
    pub fn resumed(console: LoggedConsole, locator: Locator, state: State, steps: Vec<TimedStep>) -> Self {
        let forecast = Forecast::towards(console.ram(), &state.grid);
        Self { state, forecast, steps, ..Self::new(console, locator) }
    }

    pub fn ram(&self) -> Ram<'_> {
        self.console.ram()
    }

    pub fn spot(&self) -> Spot {
        self.locator.spot(self.ram())
    }

    /// The tiles as they are now, with the predicted one where RAM shows a tile changing.
    pub fn shown_grid(&self) -> Grid {
        Grid::from_fn(|cell| self.ram().tile(cell).unwrap_or(self.state.grid[cell]))
    }

    pub fn contradicted(&self) -> Cells {
        self.forecast.contradicted(self.ram(), &self.state.grid)
    }

    pub fn check_map(&self) -> Result<(), Halt> {
        if self.contradicted().is_empty() { Ok(()) } else { Err(Halt::MapDiffers) }
    }

    /// Gives the next move `frames` to finish.
    pub fn allow(&mut self, frames: u32) {
        self.deadline = self.console.clock() + frames;
    }

    /// Runs one frame of a move. Every loop in a move goes through here, so none can run for ever.
    pub fn tick(&mut self, buttons: Buttons) -> Result<(), Halt> {
        let ticked = self.console.tick(buttons, None);
        self.forecast.observe(self.console.ram(), &self.state.grid);
        ticked.and(if self.console.clock() < self.deadline { Ok(()) } else { Err(Halt::Stuck) })
    }

    /// Waits, after the last swing, until the game says that the phase is cleared.
    pub fn finish(&mut self) -> Halt {
        self.allow(CHAIN_LIMIT);
        if self.ram().is_cleared() {
            return Halt::Cleared;
        }
        loop {
            if let Err(halt) = self.tick(Buttons::NONE) {
                return halt;
            }
            // With no target in sight, a difference no longer matters.
            if !self.shown_grid().is_cleared() && self.check_map().is_err() {
                return Halt::MapDiffers;
            }
        }
    }

    /// Brings the player to a floor, wherever he is, and takes the state from RAM.
    pub fn regain_footing(&mut self) -> Result<(), Halt> {
        self.allow(2 * STEP_LIMIT);
        let mut still = 0;
        while still < AT_REST && !(still > 0 && self.is_standing()) {
            let before = self.spot();
            self.tick(Buttons::NONE)?;
            still = if self.spot() == before { still + 1 } else { 0 };
        }
        if !self.is_standing() {
            self.leave_ladder()?;
        }
        for cell in self.contradicted() {
            self.state.grid[cell] = self.ram().tile(cell).unwrap_or(Tile::Floor);
        }
        self.state.player = self.supporting_cell().ok_or(Halt::Stuck)?;
        Ok(())
    }

    fn is_standing(&self) -> bool {
        self.supporting_cell().is_some_and(|cell| self.spot().below(cell) == 0)
    }

    /// The cell under the player's centre, or the one beside it if he stands on its very end.
    fn supporting_cell(&self) -> Option<Cell> {
        let (spot, grid) = (self.spot(), self.shown_grid());
        let cell = spot.nearest_cell();
        let beside = if spot.right_of(cell) < 0 { cell.left() } else { cell.right() };
        [cell, beside].into_iter().find(|&cell| is_supported(&grid, cell) && spot.right_of(cell).abs() < 14)
    }

    /// Climbs to the nearest floor, if the player has stopped between two.
    fn leave_ladder(&mut self) -> Result<(), Halt> {
        let cell = self.spot().nearest_cell();
        let below = self.spot().below(cell);
        // The game's own height tells a floor even where the locator has not yet been set to one.
        let has_height = self.ram().player_height() != 0;
        if has_height || below.abs() > FLOOR_TOLERANCE {
            let buttons = if below > 0 { Buttons::UP } else { Buttons::DOWN };
            let passed = |play: &Self| -below.signum() * play.spot().below(cell);
            for _ in 0..4 * AT_REST {
                let has_arrived = if has_height { self.ram().player_height() == 0 } else { passed(self) >= 0 };
                if has_arrived || passed(self) >= FLOOR_TOLERANCE {
                    break;
                }
                self.tick(buttons)?;
            }
        }
        if self.spot().below(cell).abs() > FLOOR_TOLERANCE {
            return Err(Halt::Stuck);
        }
        self.locator.set_floor(self.console.ram(), cell);
        Ok(())
    }
}
