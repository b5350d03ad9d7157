//! Timing a run from RAM, frame by frame, on whichever emulator.

use serde::Serialize;

use crate::game::ram::Ram;
use crate::movie::{Buttons, Frame};

/// One phase, from its first frame until it is cleared or left. A lost life does not end it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Attempt {
    pub phase: u16,
    pub cleared: bool,
    /// The frames in which the phase's music played and the player was in control.
    pub frames: u32,
    pub targets_left: u32,
    pub lives_lost: u32,
    /// Whether a button was pressed while the clock ran.
    #[serde(skip)]
    played: bool,
}

impl Attempt {
    pub fn unplayed(phase: u16, targets_left: u32) -> Self {
        Self { phase, targets_left, ..Self::default() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Clock {
    attempts: Vec<Attempt>,
    /// The lives at the last frame of an attempt that is still on.
    lives: Option<u8>,
}

impl Clock {
    /// Takes RAM after a frame, and the input of that frame.
    pub fn tick(&mut self, ram: Ram, input: Frame) {
        if input.switch.is_some() {
            self.lives = None;
        }
        let begins = match self.lives.and(self.attempts.last()) {
            // The phase number may move on before the music says that the phase is cleared.
            Some(attempt) => ram.is_in_intro() && attempt.phase != ram.phase(),
            None => ram.is_in_intro() || ram.is_clock_running(),
        };
        if begins {
            self.attempts.push(Attempt::unplayed(ram.phase(), 0));
            self.lives = Some(ram.lives());
        }
        let (Some(attempt), Some(lives)) = (self.attempts.last_mut(), self.lives) else { return };
        attempt.lives_lost += u32::from(ram.lives() == lives.wrapping_sub(1));
        self.lives = Some(ram.lives());
        if ram.is_clock_running() {
            attempt.frames += 1;
            attempt.played |= input.buttons != Buttons::NONE;
        }
        if ram.is_cleared() {
            (attempt.cleared, self.lives) = (true, None);
        } else if ram.is_in_phase() {
            attempt.targets_left = ram.map().grid.targets().len();
        }
    }

    /// The attempts up to the last that the player took part in: a movie may idle on into the next phase.
    pub fn attempts(&self) -> &[Attempt] {
        let last = self.attempts.iter().rposition(|attempt| attempt.played).unwrap_or(0);
        self.attempts.get(..=last).unwrap_or_default()
    }

    /// The attempt that a movie is judged by.
    pub fn last(&self) -> Option<Attempt> {
        self.attempts().last().copied()
    }
}
