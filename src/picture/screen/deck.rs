//! A movie being played for the camera.

use super::readout::Reading;
use crate::game::rom::Rom;
use crate::movie::{Buttons, Frame, Movie};
use crate::replay::{Playback, Replay};

/// What a game shows runs a few frames behind its RAM.
const SCREEN_LAG: usize = 3;

/// A movie, with what its replay at `offset` showed.
pub struct Tape<'a> {
    pub name: &'a str,
    pub rom: &'a Rom,
    pub movie: &'a Movie,
    pub offset: i8,
    pub replay: &'a Replay,
}

impl Tape<'_> {
    /// The frames that the emulator runs: the movie's, and those that the game then needs to clear the phase.
    pub fn frames(&self) -> usize {
        (self.movie.frames.len().saturating_add_signed(-isize::from(self.offset)) + self.replay.run_on).max(1)
    }
}

pub struct Deck<'a> {
    pub tape: &'a Tape<'a>,
    playback: Playback,
    played: usize,
    buttons: Buttons,
    /// The frame after which the screen stands still.
    end: usize,
    racing: bool,
}

impl<'a> Deck<'a> {
    pub fn new(tape: &'a Tape<'a>) -> Self {
        let mut movie = tape.movie.shifted(-tape.offset);
        movie.frames.resize(tape.frames(), Frame::default());
        Self {
            tape,
            playback: Playback::new(tape.rom, &movie, 0),
            played: 0,
            end: tape.frames(),
            buttons: Buttons::NONE,
            racing: false,
        }
    }

    /// Wound on to where the clock of the last phase starts.
    pub fn at_starting_line(tape: &'a Tape<'a>) -> Self {
        let mut deck = Self { racing: true, ..Self::new(tape) };
        let waiting = |deck: &Self| !deck.is_in_last_phase() || deck.reading().clock == 0;
        while tape.replay.frames() > 0 && waiting(&deck) && deck.frames_left() > 1 {
            deck.advance(false);
        }
        deck
    }

    pub fn frames_left(&self) -> usize {
        self.end - self.played
    }

    /// Runs on, and draws only the last frame. A racer stops at the finish.
    pub fn run(&mut self, frames: usize) {
        let goal = self.played + frames;
        while self.played < goal.min(self.end) {
            self.advance(self.played + 1 == goal.min(self.end));
            if self.racing && self.is_in_last_phase() && self.reading().cleared {
                self.end = self.end.min(self.played + SCREEN_LAG);
            }
        }
    }

    pub fn screen(&mut self) -> &[u8] {
        self.playback.emulator.screen()
    }

    pub fn reading(&self) -> Reading {
        let attempt = self.playback.clock.last().unwrap_or_default();
        let frame = (!self.racing).then_some(self.played);
        Reading { frame, clock: attempt.frames, cleared: attempt.cleared, buttons: self.buttons }
    }

    fn is_in_last_phase(&self) -> bool {
        self.playback.clock.attempts().len() == self.tape.replay.attempts.len()
    }

    fn advance(&mut self, drawn: bool) {
        self.playback.emulator.set_video(drawn);
        self.buttons = self.playback.advance().unwrap_or_default();
        self.played += 1;
    }
}
