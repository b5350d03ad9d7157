//! What play hands back: a run or a failure, and how the game differed from the rules on the way.

use std::fmt;

use serde::Serialize;

use super::logged_console::LoggedConsole;
use super::steer::{Halt, Playthrough};
use crate::console::{Console, RAM_BYTES};
use crate::host::text::counted;
use crate::level::{Cell, Tile};
use crate::movie::Buttons;
use crate::rules::{Step, Turn};

/// A step, and the index of the input at which it began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedStep {
    pub step: Step,
    pub frame: usize,
}

/// Buttons that clear the phase.
#[derive(Clone)]
pub struct Run {
    /// As `inputs` leave it, for another phase to follow.
    pub console: Box<dyn Console>,
    /// From the console that play was given, to the first frame that shows the phase cleared.
    pub inputs: Vec<Buttons>,
    /// The steps as they were taken, detours and new plans included.
    pub steps: Vec<TimedStep>,
    /// The frames of `inputs` that count towards the run's time.
    pub clock: u32,
    /// What steering met. Only an unknown map byte lets it go on.
    pub differences: Vec<Difference>,
}

impl Run {
    pub(super) fn new(console: &LoggedConsole, steps: Vec<TimedStep>) -> Self {
        let (inputs, clock) = (console.inputs().to_vec(), console.clock());
        Self { console: console.snapshot(), inputs, steps, clock, differences: Vec::new() }
    }
}

/// What a difference is put down to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Blame {
    /// The player was caught.
    LostLife,
    /// The foreman was at hand.
    Enemy,
    /// The game contradicts the rules.
    Rule,
    /// The game did not take the buttons as they were timed, or RAM did not show what it did.
    Handling,
}

/// One way in which the game did not do what the rules predicted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The step during which it first showed, from 1.
    pub step: usize,
    /// What it is put down to.
    pub blame: Blame,
    /// What happened, in words.
    pub what: String,
    /// Always 1. Programs that read the JSON may expect it.
    pub times: u32,
}

impl Difference {
    pub(super) fn new(step: usize, blame: Blame, what: String) -> Self {
        Self { step, blame, what, times: 1 }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let blame = match self.blame {
            Blame::LostLife => "a lost life",
            Blame::Enemy => "an enemy's doing",
            Blame::Rule => "the game contradicts the rules",
            Blame::Handling => "handling",
        };
        write!(out, "step {}, {blame}: {}", self.step, self.what)
    }
}

/// Play could not clear the phase.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Failure {
    pub(super) cause: String,
    /// The attempt that came furthest.
    pub inputs: Vec<Buttons>,
    /// As `inputs` leave it.
    pub ram: [u8; RAM_BYTES],
    pub steps: Vec<TimedStep>,
    pub differences: Vec<Difference>,
}

impl Failure {
    pub(super) fn before_route(console: &LoggedConsole, cause: String) -> Self {
        Self {
            cause,
            inputs: console.inputs().to_vec(),
            ram: *console.ram().0,
            steps: Vec::new(),
            differences: Vec::new(),
        }
    }

    /// With the model's `reason` for having no route, if it has one.
    pub fn because(self, reason: Option<&str>) -> Self {
        Self {
            cause: reason.iter().fold(self.cause, |cause, reason| format!("{cause}; in the model, {reason}")),
            ..self
        }
    }

    pub(super) fn at(play: &Playthrough, setback: Difference) -> Self {
        let failure = Self::before_route(&play.console, setback.to_string());
        Self { steps: play.steps.clone(), differences: vec![setback], ..failure }
    }
}

fn tile_name(tile: Tile) -> String {
    match tile {
        Tile::Wall(hits) => format!("a wall with {} left", counted(hits, "hit")),
        Tile::Floor => tile.to_string(),
        _ => format!("a {tile}"),
    }
}

/// Puts into words how `turn`, or a wait if there is none, went from `before` to `halt`.
pub(super) fn describe(before: &Playthrough, turn: Option<&Turn>, after: &Playthrough, halt: Halt) -> Difference {
    let (from, step) = (before.state.player, turn.map(|turn| turn.step));
    let action = step.map_or_else(|| format!("waiting at {from}"), |step| format!("{step} at {from}"));
    // He may move on by a ladder's length while a fuse burns, or fall with a ladder that he breaks.
    let foreman_or_rule = |cell: Cell| {
        let mut rows = [before, after].into_iter().filter_map(|play| play.ram().foreman_row());
        if rows.any(|row| row.abs_diff(cell.row()) <= 1) { Blame::Enemy } else { Blame::Rule }
    };
    let reached = after.spot().nearest_cell();
    let cells = after.contradicted();
    let (blame, what) = match (halt, cells.iter().last()) {
        (Halt::LifeLost(_), _) => (Blame::LostLife, format!("the player is caught in row {}", from.row())),
        (Halt::MapDiffers | Halt::Displaced, Some(cell)) => {
            let [shown, expected] = [after.shown_grid()[cell], after.state.grid[cell]].map(tile_name);
            let others = match cells.len() - 1 {
                0 => String::new(),
                others => format!(", and {} too", counted(others, "other tile")),
            };
            (foreman_or_rule(cell), format!("{cell} shows {shown}, not {expected}{others}"))
        }
        (Halt::Displaced, _) => (foreman_or_rule(from), format!("{action} takes the player towards {reached}")),
        _ if step.is_none() && after.state.grid.is_cleared() => {
            (Blame::Rule, "no target is left, and the game does not say that the phase is cleared".into())
        }
        _ if after.locator.checked_addresses()[0].is_none() => {
            (Blame::Handling, format!("{action} shows no effect, and no position address moves in a trial walk"))
        }
        _ => (Blame::Handling, format!("{action} shows no effect")),
    };
    Difference::new(before.steps.len() + 1, blame, what)
}
