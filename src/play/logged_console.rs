//! A game, with the buttons that led to its state.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::input_log::InputLog;
use crate::game::{Game, Stage};
use crate::level::{Cell, Pixel};
use crate::movie::Buttons;

/// The longest that the game may keep the player out of control.
pub const CUTSCENE_LIMIT: usize = 900;
/// The longest wait for a phase: it covers the end of one, a bonus stage and the next one's intro.
pub const WAIT_LIMIT: usize = 7200;

/// Why a move did not run to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Cleared,
    LifeLost,
    /// RAM never showed the move happening.
    Stuck,
    /// The player is not where the rules put him.
    Displaced,
    /// The map is not what the rules make it.
    MapDiffers,
}

/// A clone is a snapshot. Going back to one also takes back the buttons, so the log always replays.
#[derive(Clone)]
pub struct LoggedConsole {
    game: Game,
    inputs: InputLog,
    /// The frames run by this console and all its snapshots.
    emulated: Arc<AtomicU64>,
}

impl LoggedConsole {
    pub fn new(game: Game) -> Self {
        Self { game, inputs: InputLog::default(), emulated: Arc::default() }
    }

    /// Counts emulated frames from zero, apart from earlier snapshots.
    pub fn restart_meter(&mut self) {
        self.emulated = Arc::default();
    }

    /// Runs one frame.
    pub fn press(&mut self, buttons: Buttons) {
        self.game.play(buttons);
        self.inputs.push(buttons);
        self.emulated.fetch_add(1, Ordering::Relaxed);
    }

    /// Runs until the phase's clock has moved by one.
    pub fn tick(&mut self, buttons: Buttons) -> Result<(), Halt> {
        self.press(buttons);
        for _ in 0..CUTSCENE_LIMIT {
            match self.stage {
                Stage::Cleared => return Err(Halt::Cleared),
                Stage::Dying | Stage::Outside => return Err(Halt::LifeLost),
                _ if self.is_timed() => return Ok(()),
                _ => self.press(Buttons::NONE),
            }
        }
        Err(Halt::Stuck)
    }

    pub fn hold(&mut self, buttons: Buttons, frames: usize) {
        (0..frames).for_each(|_| self.press(buttons));
    }

    /// Pauses and resumes, so that the game stands still for `frames`, if that is any.
    pub fn pause(&mut self, frames: usize) {
        if frames > 0 {
            self.press(Buttons::START);
            self.hold(Buttons::NONE, frames - 1);
            self.press(Buttons::START);
        }
    }

    /// Holds `buttons` until something `happens`, for at most `limit` frames. Returns whether it did.
    pub fn hold_until(&mut self, buttons: Buttons, limit: usize, happens: impl Fn(&Game) -> bool) -> bool {
        (0..limit).any(|_| {
            self.press(buttons);
            happens(&self.game)
        })
    }

    /// The same without buttons, but it stops one frame short. None if it does not happen.
    pub fn just_before(mut self, limit: usize, happens: impl Fn(&Game) -> bool) -> Option<Self> {
        for _ in 0..limit {
            let before = self.game.clone();
            if happens(self.game.hold(Buttons::NONE, 1)) {
                return Some(Self { game: before, ..self });
            }
            self.inputs.push(Buttons::NONE);
        }
        None
    }

    pub fn inputs(&self) -> &InputLog {
        &self.inputs
    }

    pub fn frames(&self) -> usize {
        self.inputs.frames()
    }

    /// The phase's time so far.
    pub fn clock(&self) -> u32 {
        self.attempt.frames
    }

    pub fn emulated(&self) -> u64 {
        self.emulated.load(Ordering::Relaxed)
    }
}

impl Deref for LoggedConsole {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

/// The direction that leads to the centre of `cell`.
pub fn heading(from: Pixel, cell: Cell) -> Buttons {
    match from.right_of(cell) {
        0 => Buttons::NONE,
        1.. => Buttons::LEFT,
        _ => Buttons::RIGHT,
    }
}
