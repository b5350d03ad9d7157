//! Steering along a route from tile centre to tile centre, and checking on every frame that the game goes along.

mod forecast;
mod moves;
mod person;
mod setback;

use forecast::Forecast;
pub use forecast::touched;
pub use person::Lateness;

use super::logged_console::{Halt, LoggedConsole};
use super::outcome::{Attempted, Blame, Difference, Failure, Take, TimedStep};
use crate::game::{Ram, Stage};
use crate::level::{Cell, Cells, Grid, Pixel, Tile};
use crate::movie::Buttons;
use crate::rules::{Model, Problem, Route, State, Turn, is_supported};

/// The longest that one step may take: it covers a slow fall from the top, after a daze.
pub const STEP_LIMIT: u32 = 300;
/// The longest that a chain of blasts may take.
pub const CHAIN_LIMIT: u32 = 2400;
/// A player who has not moved for this long has come to rest. It outlasts a hover and the top of a fall.
const AT_REST: usize = 20;
/// How far from the expected height a floor may show.
pub const FLOOR_TOLERANCE: i16 = 5;

/// A clone is a snapshot.
#[derive(Clone)]
pub struct Steering {
    pub console: LoggedConsole,
    /// What the rules predict once every swing has had its effect.
    pub state: State,
    pub forecast: Forecast,
    pub steps: Vec<TimedStep>,
    /// Empty for a machine.
    pub lateness: Lateness,
    /// The reading of the clock at which the current move is given up.
    deadline: u32,
    /// He has walked on air to where he is, and falls unless he keeps tapping.
    is_aloft: bool,
}

impl Steering {
    pub fn new(console: LoggedConsole) -> Self {
        let state = State::new(console.ram().grid(), console.place.nearest_cell());
        Self {
            console,
            state,
            forecast: Forecast::default(),
            steps: Vec::new(),
            lateness: &[],
            deadline: 0,
            is_aloft: false,
        }
    }

    /// After `steps`, whose hits may still be on their way to `state`.
    pub fn resumed(console: LoggedConsole, state: State, steps: Vec<TimedStep>) -> Self {
        Self { forecast: Forecast::towards(console.ram(), &state.grid), state, steps, ..Self::new(console) }
    }

    /// Takes the steps of `route` one by one, and gives up at the first that the game does not take as the rules do.
    pub fn clear(mut self, problem: &Problem, route: &Route) -> Attempted {
        let Some(turns) = problem.turns(route).ok().filter(|_| self.state == problem.start) else {
            let what = "RAM shows another map or start than the route was planned for".into();
            return Err(self.failure(Difference::new(1, Blame::Rule, what)));
        };
        self.take_all(&problem.model, &turns)?;
        let before = self.clone();
        match self.finish() {
            Halt::Cleared => {}
            halt => return Err(setback::failure(&before, None, &self, halt)),
        }
        let unreadable = self.forecast.unreadable.iter().map(|cell| {
            let what = format!("{cell} keeps the unknown map byte ${:02X}", self.ram().map_byte(cell));
            Difference::new(self.steps.len(), Blame::Handling, what)
        });
        Ok(Take { differences: unreadable.collect(), ..Take::new(&self.console, self.steps.clone()) })
    }

    /// Takes turns that need not clear the phase. Returns the frames of each: a walk includes its fall, and a swing
    /// ends when its tile changes.
    pub fn take_all(&mut self, model: &Model, turns: &[Turn]) -> Attempted<Vec<u32>> {
        let mut frames = Vec::new();
        for turn in turns {
            let before = self.clone();
            match self.take(model, turn) {
                Ok(()) => frames.push(self.console.clock() - before.console.clock()),
                Err(Halt::Cleared) => break,
                Err(halt) => return Err(setback::failure(&before, Some(turn), self, halt)),
            }
        }
        Ok(frames)
    }

    fn failure(&self, setback: Difference) -> Box<Failure> {
        let take = Take::new(&self.console, self.steps.clone());
        Box::new(Failure { cause: setback.to_string(), take: Take { differences: vec![setback], ..take } })
    }

    pub fn ram(&self) -> Ram<'_> {
        self.console.ram()
    }

    pub fn place(&self) -> Pixel {
        self.console.place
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
        let ticked = self.console.tick(buttons);
        self.forecast.observe(self.console.ram(), &self.state.grid);
        ticked.and(if self.console.clock() < self.deadline { Ok(()) } else { Err(Halt::Stuck) })
    }

    /// Waits, after the last swing, until the game says that the phase is cleared.
    pub fn finish(&mut self) -> Halt {
        self.allow(CHAIN_LIMIT);
        if self.console.stage == Stage::Cleared {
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
            let before = self.place();
            self.tick(Buttons::NONE)?;
            still = if self.place() == before { still + 1 } else { 0 };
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
        self.supporting_cell().is_some_and(|cell| self.place().below(cell) == 0)
    }

    /// The cell under the player's centre, or the one beside it if he stands on its very end.
    fn supporting_cell(&self) -> Option<Cell> {
        let grid = self.shown_grid();
        self.place().cells_within(13).find(|&cell| is_supported(&grid, cell))
    }

    /// Climbs to the nearest floor, if the player has stopped between two.
    fn leave_ladder(&mut self) -> Result<(), Halt> {
        let cell = self.place().nearest_cell();
        let below = self.place().below(cell);
        for _ in 0..4 * AT_REST {
            if below.signum() * self.place().below(cell) > 0 {
                self.tick(if below > 0 { Buttons::UP } else { Buttons::DOWN })?;
            }
        }
        if self.place().below(cell).abs() > FLOOR_TOLERANCE { Err(Halt::Stuck) } else { Ok(()) }
    }
}
