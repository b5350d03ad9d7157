//! A player who stands in a phase and obeys the pad.

use super::logged_console::{Halt, LoggedConsole};
use super::outcome::{Attempted, Take, TimedStep};
use super::steer::{Lateness, Steering};
use crate::game::{Game, Profile, Ram, Stage};
use crate::level::{Cell, CostOverrides, Hammer, Rules, Tile, Tricks};
use crate::movie::Buttons;
use crate::rules::{Model, Problem, Route, State, Turn};

/// The map must hold still this long before it is read in the middle of a phase: a blast takes a tile at a time.
const MAP_AT_REST: usize = 12;
const MAP_LIMIT: usize = 300;
/// An enemy moves within this long.
const ENEMY_WAIT: usize = 120;
/// It covers the rest of a swing.
const TRIAL_LIMIT: usize = 70;

/// A console whose player is ready for a route.
#[derive(Clone)]
pub struct Control {
    pub(super) steering: Steering,
    /// The phase has only just begun.
    pub is_at_start: bool,
    pub has_enemies: bool,
}

impl Control {
    /// One frame before the clock starts.
    pub(super) fn at_start(console: LoggedConsole) -> Self {
        Self::new(Steering::new(console), true)
    }

    fn new(steering: Steering, is_at_start: bool) -> Self {
        // RAM may list enemies that are switched off, so a trial decides.
        let mut idle = Game::clone(&steering.console);
        let enemies = idle.hold(Buttons::NONE, 1).ram().enemies();
        let stirs = |game: &Game| game.ram().enemies() != enemies || game.stage == Stage::Dying;
        Self { steering, is_at_start, has_enemies: idle.until(Buttons::NONE, ENEMY_WAIT, stirs).is_some() }
    }

    /// Finds where the player and the map come to rest. If no target is left or the phase ends, the console is left there.
    pub(super) fn in_mid_phase(console: &mut LoggedConsole) -> Option<Self> {
        // Not every cartridge shows a pause, so a trial decides.
        let moves = |console: &LoggedConsole| {
            let has_moved = |game: &Game| game.place != console.place || game.stage != Stage::Playing;
            let ways = [Buttons::LEFT, Buttons::RIGHT, Buttons::UP];
            ways.into_iter().any(|way| Game::clone(console).until(way, TRIAL_LIMIT, has_moved).is_some())
        };
        if !moves(console) {
            let mut resumed = console.clone();
            resume(&mut resumed);
            if moves(&resumed) {
                *console = resumed;
            }
        }
        let is_over = |game: &Game| game.stage != Stage::Playing || game.attempt.targets_left == 0;
        let (mut still, mut free) = (0, None);
        for _ in 0..MAP_LIMIT {
            if (still >= MAP_AT_REST && console.is_timed()) || is_over(console) {
                break;
            }
            if free.is_none() && console.is_timed() && u32::from(console.swing.age) >= swing_cost(console) {
                free = Some(console.clone());
            }
            console.press(Buttons::NONE);
            still = if (console.events.changed | console.ram().changing()).is_empty() { still + 1 } else { 0 };
        }
        // An enemy is upon him, so there is no time to see what the map does.
        if let Some(free) = free.clone().filter(|_| console.stage == Stage::Dying) {
            *console = free;
        }
        if is_over(console) {
            return None;
        }
        let mut steering = Steering::new(console.clone());
        let footing = steering.regain_footing();
        *console = steering.console.clone();
        // If all that wait has not moved him, it only showed what the map comes to, and he need not make it.
        if let Some(free) = free.filter(|free| footing.is_ok() && free.place == console.place) {
            steering = Steering::resumed(free, steering.state, Vec::new());
        }
        matches!(footing, Ok(()) | Err(Halt::Stuck)).then(|| Self::new(steering, false))
    }

    /// The same phase further on.
    pub(super) fn going_on(&self, steering: Steering) -> Self {
        Self { steering, is_at_start: false, has_enemies: self.has_enemies }
    }

    pub fn has_foreman(&self) -> bool {
        self.has_enemies && self.ram().foreman().is_some()
    }

    pub fn game(&self) -> &Game {
        &self.steering.console
    }

    pub fn ram(&self) -> Ram<'_> {
        self.steering.ram()
    }

    /// The buttons and the steps that led here.
    pub fn so_far(&self) -> Take {
        Take::new(&self.steering.console, self.steering.steps.clone())
    }

    /// How many buttons led here.
    pub fn frames(&self) -> usize {
        self.steering.console.frames()
    }

    /// The clear that `buttons` make from here, if they lose no life. `steps` count from here too.
    pub fn replay(&self, buttons: &[Buttons], steps: &[TimedStep]) -> Option<Take> {
        let (mut console, first) = (self.steering.console.clone(), self.frames());
        // They may hold a pause, so each is pressed whether or not the clock runs.
        buttons.iter().find(|&&buttons| {
            console.hold_until(buttons, 1, |game| !matches!(game.stage, Stage::Intro | Stage::Playing))
        })?;
        let steps = steps.iter().map(|&timed| TimedStep { frame: first + timed.frame, ..timed }).collect();
        (console.stage == Stage::Cleared).then(|| Take::new(&console, steps))
    }

    /// What is left to clear, as RAM shows it, under the nearest rules that allow the hammer that RAM shows.
    pub fn problem(&self, rules: Rules, costs: CostOverrides, forbidden: Tricks) -> Problem {
        let given = Model::with_hammer(rules, self.ram().hammer(), costs).forbidding(forbidden);
        on_cartridge(self.ram().profile, Problem { model: given, start: self.steering.state.clone() }, costs)
    }

    /// Steers along a route that clears the phase.
    pub fn steer(&self, problem: &Problem, route: &Route) -> Attempted {
        self.steering.clone().clear(problem, route)
    }

    /// Steers through `turns`, for play to go on from there. It comes with the frames of each turn.
    pub fn steered(&self, model: &Model, turns: &[Turn]) -> Attempted<(Self, Vec<u32>)> {
        let mut steering = self.steering.clone();
        let frames = steering.take_all(model, turns)?;
        steering.state = turns.last().map_or(steering.state, |turn| turn.after.clone());
        Ok((self.going_on(steering), frames))
    }

    /// The same, to be steered as a person would.
    pub fn pressing_late(&self, lateness: Lateness) -> Self {
        let mut control = self.clone();
        control.steering.lateness = lateness;
        control
    }

    /// With the golden hammer in hand, if the bomb that he has just lit at `prize` gives it.
    pub fn with_prize(&self, prize: Cell) -> Option<Self> {
        let mut steering = self.steering.pick_up(prize)?;
        steering.state = State::new(steering.state.grid, prize);
        Some(self.going_on(steering))
    }
}

/// The frames of a swing with the hammer that he has.
fn swing_cost(game: &Game) -> u32 {
    let hammer = game.ram().hammer();
    Model::with_hammer(Rules::Game, hammer, game.profile.costs(hammer, CostOverrides::default())).costs.swing
}

/// Ends a pause, which may not end at once.
pub fn resume(console: &mut LoggedConsole) {
    console.hold(Buttons::NONE, console.profile.pause.map_or(2, |pause| pause.shortest));
    console.hold(Buttons::START, 2);
}

/// Under the game's own rules a problem has the costs that were measured on this cartridge, but for those that are
/// `given`. Where its pillars and drums are not the game's, the rules that count on less take their place.
pub fn on_cartridge(profile: &Profile, Problem { model, start }: Problem, given: CostOverrides) -> Problem {
    if model.rules != Rules::Game {
        return Problem { model, start };
    }
    let matters = |tile| tile == Tile::Pillar || (tile == Tile::Drum && model.hammer == Hammer::Golden);
    let rules =
        if profile.has_game_pillars || start.grid.cells_where(matters).is_empty() { Rules::Game } else { Rules::Full };
    Problem {
        model: Model::with_hammer(rules, model.hammer, profile.costs(model.hammer, given)).forbidding(model.forbidden),
        start,
    }
}
