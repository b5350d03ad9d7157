//! Timing a run from RAM, frame by frame, on whichever emulator.

use std::fmt;

use serde::Serialize;

use crate::game::ram::Ram;
use crate::game::seconds;
use crate::host::text::counted;
use crate::movie::{Buttons, Frame};

/// One phase, from its first frame until it is cleared or left. A lost life does not end it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Attempt {
    /// Counted from 1.
    pub phase: u16,
    /// Whether the game said so.
    pub cleared: bool,
    /// The frames in which the phase's music played and the player was in control.
    pub frames: u32,
    /// The tiles of walls and breakable ladders still standing.
    pub targets_left: u32,
    /// In this phase.
    pub lives_lost: u32,
    /// The frame that first showed it cleared, counted from 1 at power-on.
    #[serde(skip)]
    pub cleared_at: Option<usize>,
    /// At the clock's last frame.
    #[serde(skip)]
    pub(crate) has_golden_hammer: bool,
    /// Whether a button was pressed while the clock ran.
    #[serde(skip)]
    played: bool,
}

impl Attempt {
    pub(crate) fn unplayed(phase: u16, targets_left: u32) -> Self {
        Self { phase, targets_left, ..Self::default() }
    }
}

/// Displays as `Phase 1 cleared in 976 frames (16.24 s)`.
impl fmt::Display for Attempt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { phase, cleared, frames, targets_left, lives_lost, .. } = *self;
        let time = format!("{} ({:.2} s)", counted(frames, "frame"), seconds(frames));
        let deaths = match lives_lost {
            0 => String::new(),
            1 => ", a life lost".into(),
            _ => format!(", {lives_lost} lives lost"),
        };
        if cleared {
            write!(out, "Phase {phase} cleared in {time}{deaths}")
        } else {
            write!(out, "Phase {phase} not cleared: {} left after {time}{deaths}", counted(targets_left, "target"))
        }
    }
}

/// How a movie ended, in words, given its last attempt.
pub fn ending(last: Option<Attempt>) -> String {
    last.map_or_else(|| "not cleared: no phase was started".into(), |attempt| attempt.to_string())
}

#[derive(Clone, Debug, Default)]
pub struct Clock {
    attempts: Vec<Attempt>,
    /// The lives at the last frame of an attempt that is still on.
    lives: Option<u8>,
    ending: Ending,
    /// Since power-on.
    frames: usize,
}

/// What has happened since the player was last in control with targets left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Ending {
    #[default]
    Nothing,
    LifeLost,
    MapEmptied,
}

impl Clock {
    /// Takes RAM after a frame, and the input of that frame.
    pub fn tick(&mut self, ram: Ram, input: Frame) {
        self.frames += 1;
        if input.switch.is_some() {
            self.lives = None;
        }
        self.notice_moving_on(ram);
        let begins = match self.lives.and(self.attempts.last()) {
            // The phase number may move on before the music says that the phase is cleared.
            Some(attempt) => ram.is_in_intro() && attempt.phase != ram.phase(),
            None => ram.is_in_intro() || ram.is_clock_running(),
        };
        if begins {
            self.attempts.push(Attempt::unplayed(ram.phase(), 0));
            (self.lives, self.ending) = (Some(ram.lives()), Ending::Nothing);
        }
        let (Some(attempt), Some(lives)) = (self.attempts.last_mut(), self.lives) else { return };
        let (is_life_lost, targets) = (ram.lives() == lives.wrapping_sub(1), ram.map().grid.targets().len());
        attempt.lives_lost += u32::from(is_life_lost);
        self.ending = match self.ending {
            _ if is_life_lost => Ending::LifeLost,
            _ if ram.is_clock_running() && targets > 0 => Ending::Nothing,
            // Outside the phase, the map may only have been wiped.
            Ending::Nothing if targets == 0 && attempt.frames > 0 && ram.is_in_phase() => Ending::MapEmptied,
            unchanged => unchanged,
        };
        self.lives = Some(ram.lives());
        if ram.is_clock_running() {
            attempt.frames += 1;
            attempt.has_golden_hammer = ram.has_golden_hammer();
            attempt.played |= input.buttons != Buttons::NONE;
        }
        if ram.is_cleared() {
            (attempt.cleared, attempt.cleared_at, self.lives) = (true, Some(self.frames), None);
        } else if ram.is_in_phase() {
            attempt.targets_left = targets;
        }
    }

    /// The number of a cleared phase's music is not certain, so an empty map and then the next stage count too.
    fn notice_moving_on(&mut self, ram: Ram) {
        if let Some(attempt) = self.lives.and(self.attempts.last_mut())
            && self.ending == Ending::MapEmptied
            && !ram.is_clock_running()
            && (ram.is_bonus_stage() || ram.phase() == attempt.phase + 1)
        {
            (attempt.cleared, attempt.targets_left, self.lives) = (true, 0, None);
            attempt.cleared_at = Some(self.frames);
        }
    }

    /// The attempts up to the last that the player took part in: a movie may idle on into the next phase.
    pub fn attempts(&self) -> &[Attempt] {
        let last = self
            .attempts
            .iter()
            .rposition(|attempt| attempt.played || (attempt.cleared && attempt.frames == 0))
            .unwrap_or(0);
        self.attempts.get(..=last).unwrap_or_default()
    }

    /// The attempt that a movie is judged by.
    pub fn last(&self) -> Option<Attempt> {
        self.attempts().last().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::console::RAM_BYTES;

    const INTRO: u8 = 12;
    const DYING: u8 = 13;

    /// Runs the clock over stretches of frames, each with a phase, music, player state, lives and buttons.
    fn attempts(stretches: &[(usize, [u8; 4], Buttons)]) -> Vec<(u16, bool, u32, u32)> {
        let mut clock = Clock::default();
        for &(frames, [phase, music, state, lives], buttons) in stretches {
            let mut ram = [0; RAM_BYTES];
            (ram[0x92], ram[0x38], ram[0x300], ram[0x90]) = (phase - 1, music, state, lives);
            (0..frames).for_each(|_| clock.tick(Ram(&ram), buttons.into()));
        }
        clock.attempts().iter().map(|it| (it.phase, it.cleared, it.frames, it.lives_lost)).collect()
    }

    #[test]
    fn only_frames_in_control_count_and_a_lost_life_does_not_restart_the_clock() {
        let run = [
            (9, [1, 1, 0, 0], Buttons::START),
            (5, [1, 4, INTRO, 5], Buttons::NONE),
            (30, [1, 4, 0, 5], Buttons::LEFT),
            (7, [1, 4, DYING, 5], Buttons::NONE),
            (5, [1, 4, INTRO, 4], Buttons::NONE),
            (20, [1, 4, 2, 4], Buttons::UP),
            (3, [1, 7, 0, 4], Buttons::NONE),
        ];
        assert_eq!(attempts(&run), [(1, true, 50, 1)]);
        assert_eq!(attempts(&run[..1]), []);
    }

    #[test]
    fn a_phase_is_cleared_under_unknown_music_unless_the_game_was_lost() {
        let run = |lives| {
            let rest = Buttons::NONE;
            attempts(&[(9, [1, 4, 0, 1], Buttons::A), (5, [1, 9, 0, lives], rest), (1, [2, 4, INTRO, 5], rest)])
        };
        assert_eq!((run(1), run(0)), (vec![(1, true, 9, 0)], vec![(1, false, 9, 1)]));
    }

    #[test]
    fn a_phase_that_is_given_up_for_the_next_is_not_cleared() {
        let mut clock = Clock::default();
        for (phase, music, wall) in [(1, 4, 0xC1), (1, 4, 0xC1), (1, 1, 0), (2, 1, 0)] {
            let mut ram = [0; RAM_BYTES];
            (ram[0x92], ram[0x38], ram[0x575]) = (phase - 1, music, wall);
            clock.tick(Ram(&ram), Buttons::A.into());
        }
        assert_eq!(clock.last().map(|attempt| (attempt.cleared, attempt.targets_left)), Some((false, 1)));
    }

    #[test]
    fn a_movie_is_judged_by_the_last_phase_that_it_plays() {
        let mut run = vec![
            (10, [4, 4, 0, 5], Buttons::A),
            (1, [5, 4, 0, 5], Buttons::NONE),
            (3, [5, 6, 0, 5], Buttons::NONE),
            (8, [5, 15, 0, 5], Buttons::A),
            (5, [5, 4, INTRO, 5], Buttons::A),
            (6, [5, 4, 0, 5], Buttons::NONE),
        ];
        assert_eq!(attempts(&run), [(4, true, 11, 0)]);
        run.push((1, [5, 4, 0, 5], Buttons::LEFT));
        assert_eq!(attempts(&run), [(4, true, 11, 0), (5, false, 7, 0)]);
    }
}
