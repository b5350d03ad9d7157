//! What play hands back: a clear or a failure, and how the game differed from the rules on the way.

use std::fmt;

use serde::Serialize;

use super::logged_console::LoggedConsole;
use crate::game::{Attempt, Game};
use crate::movie::Buttons;
use crate::rules::{Route, Step};

/// A step, and the index of the input at which it began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedStep {
    pub step: Step,
    pub frame: usize,
}

/// The buttons of a play, from the game that play was given. Those of a clear end with the first frame that shows it.
#[derive(Clone)]
pub struct Take {
    /// As `inputs` leave it.
    pub game: Game,
    pub inputs: Vec<Buttons>,
    /// The steps as they were taken, detours and new plans included.
    pub steps: Vec<TimedStep>,
    /// What steering met. Only an unknown map byte lets it go on.
    pub differences: Vec<Difference>,
}

impl Take {
    pub(super) fn new(console: &LoggedConsole, steps: Vec<TimedStep>) -> Self {
        Self { game: Game::clone(console), inputs: console.inputs().to_vec(), steps, differences: Vec::new() }
    }

    /// The phase's time.
    pub fn clock(&self) -> u32 {
        self.game.attempt.frames
    }

    /// The same buttons on another game, if they do the same there.
    pub fn on(&self, game: Game) -> Option<Self> {
        let game = game.after(&self.inputs);
        let outcome = |game: &Game| (game.stage, game.events.milestone, Attempt { cleared_at: None, ..game.attempt });
        (outcome(&game) == outcome(&self.game)).then(|| Self { game, ..self.clone() })
    }

    pub fn route(&self) -> Route {
        Route(self.steps.iter().map(|timed| timed.step).collect())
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
    /// How often it was met.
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
#[derive(Clone, derive_more::Display)]
#[display("{cause}")]
pub struct Failure {
    pub cause: String,
    /// The attempt that came furthest.
    pub take: Take,
}

pub type Attempted<T = Take> = Result<T, Box<Failure>>;

impl Failure {
    pub(super) fn at(console: &LoggedConsole, cause: impl Into<String>) -> Box<Self> {
        Box::new(Self { cause: cause.into(), take: Take::new(console, Vec::new()) })
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.cause)
    }
}
