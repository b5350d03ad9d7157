//! A console, with the buttons that led to its state.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::input_log::InputLog;
use super::steer::Halt;
use crate::console::Console;
use crate::game::ram::Ram;
use crate::movie::Buttons;

/// The longest that the game may keep the player out of control.
pub const CUTSCENE_LIMIT: usize = 900;
/// Start must be let go between the press that pauses and the one that resumes.
pub const SHORTEST_PAUSE: usize = 2;

/// A clone is a snapshot. Going back to one also takes back the buttons, so the log always replays.
#[derive(Clone)]
pub struct LoggedConsole {
    machine: Box<dyn Console>,
    inputs: InputLog,
    clock: u32,
    /// The frames run by this console and all its snapshots.
    emulated: Arc<AtomicU64>,
}

impl LoggedConsole {
    pub fn new(machine: Box<dyn Console>) -> Self {
        Self { machine, inputs: InputLog::default(), clock: 0, emulated: Arc::default() }
    }

    /// Counts emulated frames from zero, apart from earlier snapshots.
    pub fn restart_meter(&mut self) {
        self.emulated = Arc::default();
    }

    /// Runs one frame.
    pub fn press(&mut self, buttons: Buttons) {
        self.machine.run_frame(buttons);
        self.inputs.push(buttons);
        self.clock += u32::from(self.ram().is_clock_running());
        self.emulated.fetch_add(1, Ordering::Relaxed);
    }

    /// Runs until the phase's clock has moved by one. A player in the `fatal` state is not waited for.
    pub fn tick(&mut self, buttons: Buttons, fatal: Option<u8>) -> Result<(), Halt> {
        let (lives, phase) = (self.ram().lives(), self.ram().phase());
        self.press(buttons);
        let state = self.ram().player_state();
        for _ in 0..CUTSCENE_LIMIT {
            match self.ram() {
                ram if ram.has_cleared(phase, lives) => return Err(Halt::Cleared),
                ram if ram.lives() < lives || ram.is_in_intro() => return Err(Halt::LifeLost(state)),
                ram if ram.is_clock_running() => return Ok(()),
                _ if fatal == Some(state) => return Err(Halt::LifeLost(state)),
                _ => self.press(Buttons::NONE),
            }
        }
        Err(Halt::Stuck)
    }

    pub fn press_each(&mut self, inputs: &[Buttons]) {
        for &buttons in inputs {
            self.press(buttons);
        }
    }

    pub fn hold(&mut self, buttons: Buttons, frames: usize) {
        (0..frames).for_each(|_| self.press(buttons));
    }

    /// Pauses and resumes, so that the game stands still for `frames`: none, or at least [`SHORTEST_PAUSE`].
    pub fn pause(&mut self, frames: usize) {
        if frames > 0 {
            self.press(Buttons::START);
            self.hold(Buttons::NONE, frames - 1);
            self.press(Buttons::START);
        }
    }

    /// Holds `buttons` until RAM shows `done`, for at most `limit` frames. Returns whether it did.
    pub fn hold_until(&mut self, buttons: Buttons, limit: usize, done: impl Fn(Ram) -> bool) -> bool {
        (0..limit).any(|_| {
            self.press(buttons);
            done(self.ram())
        })
    }

    pub fn snapshot(&self) -> Box<dyn Console> {
        self.machine.snapshot()
    }

    pub fn snapshot_bytes(&self) -> usize {
        self.machine.snapshot_bytes()
    }

    pub fn ram(&self) -> Ram<'_> {
        Ram(self.machine.ram())
    }

    pub fn inputs(&self) -> &InputLog {
        &self.inputs
    }

    pub fn frames(&self) -> usize {
        self.inputs.frames()
    }

    /// The frames that count towards the run's time.
    pub fn clock(&self) -> u32 {
        self.clock
    }

    pub fn emulated(&self) -> u64 {
        self.emulated.load(Ordering::Relaxed)
    }
}
