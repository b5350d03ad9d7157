//! A movie's last phase, emulated a frame at a time and kept, so that any moment can be shown while the rest is to come.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::playback::{ReplayedMovie, ScreenPlayback};
use super::video::{PLACES, Pattern, pattern_at, screen_of};
use crate::game::Attempt;
use crate::movie::Buttons;

/// The screen of tetanes-core at each reading of a phase's clock.
pub struct Film {
    screen: ScreenPlayback,
    frames: u32,
    /// A screen has few patterns that no earlier one had, so a frame takes about 4 KB and not 240.
    patterns: IndexSet<Pattern, FxBuildHasher>,
    /// From a clock of 0.
    kept: Vec<Kept>,
}

#[derive(Clone)]
struct Kept {
    patterns: Vec<usize>,
    buttons: Buttons,
    attempt: Attempt,
}

/// One frame on the screen.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Still {
    /// 240 rows of 256 RGBA pixels.
    pub pixels: Vec<u8>,
    /// Those that were held.
    pub buttons: Buttons,
    /// The phase so far.
    pub attempt: Attempt,
}

impl Film {
    pub(crate) fn new(source: &ReplayedMovie) -> Self {
        let frames = source.replay.last().map_or(0, |attempt| attempt.frames);
        let screen = ScreenPlayback::at_phase_start(source);
        let mut film = Self { screen, frames, patterns: IndexSet::default(), kept: Vec::new() };
        film.advance();
        film
    }

    /// The clock at its end.
    #[must_use]
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// The clock that it has been emulated up to. None once that is all of it.
    #[must_use]
    pub fn reached(&self) -> Option<u32> {
        (self.screen.frames_left() > 0).then(|| self.screen.attempt().frames)
    }

    /// Emulates one more frame, if there is one. A clock that stands still keeps its latest picture.
    pub fn advance(&mut self) {
        self.screen.run(1);
        let (attempt, buttons, pixels) = (self.screen.attempt(), self.screen.readout().buttons, self.screen.pixels());
        let index = |place| self.patterns.insert_full(pattern_at(pixels.as_chunks().0, place)).0;
        let patterns = (0..PLACES).map(index).collect();
        self.kept.truncate(attempt.frames as usize);
        self.kept.resize(attempt.frames as usize + 1, Kept { patterns, buttons, attempt });
    }

    /// The frame at this clock, or the last that has been emulated.
    #[must_use]
    pub fn still(&self, clock: u32) -> Still {
        let index = (clock as usize).min(self.kept.len() - 1);
        let Kept { patterns, buttons, attempt } = &self.kept[index];
        Still { pixels: screen_of(patterns.iter().map(|&it| &self.patterns[it])), buttons: *buttons, attempt: *attempt }
    }
}
