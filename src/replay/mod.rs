//! Plays a movie from power-on on a fresh emulator, and reports what happened.

mod clock;
mod label;

use std::cmp::Reverse;
use std::panic::resume_unwind;
use std::thread;

pub use clock::{Attempt, Clock};
pub use label::{Label, PracticeLabel};

use crate::emulator::Emulator;
use crate::game::ram::Ram;
use crate::game::rom::Rom;
use crate::movie::{Buttons, Frame, Movie, Switch};

/// The power-on offsets seen between FCEUX and the emulator here, the likeliest first.
pub const USUAL_OFFSETS: [i8; 3] = [0, 1, -1];
/// How long the game may run on after the last input. Tool-assisted movies end with their last press, which may be a
/// swing at a chain of bombs.
pub const RUN_ON_FRAMES: usize = 300;

/// A movie being played, a frame at a time.
pub struct Playback {
    pub emulator: Emulator,
    pub clock: Clock,
    pub offset: i8,
    frames: Vec<Frame>,
    played: usize,
}

/// What a whole movie did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// Each phase that it played, in order.
    pub attempts: Vec<Attempt>,
    /// The frames that the game needed after the movie's end to clear the phase.
    pub run_on: usize,
}

impl Playback {
    /// Switches on. Line `i + offset` of the movie is the input of frame `i`.
    pub fn new(rom: &Rom, movie: &Movie, offset: i8) -> Self {
        let emulator = rom.power_on(movie.initial_ram);
        Self { emulator, clock: Clock::default(), offset, frames: movie.shifted(-offset).frames, played: 0 }
    }

    /// Runs the next frame and returns its buttons, unless the movie is over.
    pub fn advance(&mut self) -> Option<Buttons> {
        let frame = *self.frames.get(self.played)?;
        match frame.switch {
            Some(Switch::Reset) => self.emulator.reset(),
            Some(Switch::Power) => self.emulator.power_cycle(),
            None => {}
        }
        self.emulator.run_frame(frame.buttons);
        self.clock.tick(Ram(self.emulator.ram()), frame);
        self.played += 1;
        Some(frame.buttons)
    }

    /// Plays the rest of the movie, calling `on_frame` after each frame.
    #[must_use]
    pub fn play_out(mut self, on_frame: &dyn Fn()) -> Self {
        while self.advance().is_some() {
            on_frame();
        }
        self
    }

    /// What has happened so far, or will with no more input.
    pub fn result(&self) -> Replay {
        let mut emulator = self.emulator.clone();
        Replay::conclude(self.clock.clone(), |clock| {
            emulator.run_frame(Buttons::NONE);
            clock.tick(Ram(emulator.ram()), Frame::default());
        })
    }

    /// A movie that is out of step clears less, dies more and breaks less.
    fn merit(&self) -> impl Ord + use<> {
        let attempts = self.clock.attempts();
        let total = |count: fn(&Attempt) -> u32| attempts.iter().map(count).sum::<u32>();
        let (lives_lost, targets_left) = (total(|attempt| attempt.lives_lost), total(|attempt| attempt.targets_left));
        (total(|attempt| attempt.cleared.into()), attempts.len(), Reverse(lives_lost), Reverse(targets_left))
    }
}

/// Plays a movie to its end at each offset, in parallel. The one that got furthest comes first; ties keep their order.
pub fn play_at_offsets(rom: &Rom, movie: &Movie, offsets: &[i8], on_frame: &(dyn Fn() + Sync)) -> Vec<Playback> {
    let mut played = in_parallel(offsets, |&offset| Playback::new(rom, movie, offset).play_out(on_frame));
    played.sort_by_key(|playback| Reverse(playback.merit()));
    played
}

/// Does `work` on each item, on a thread of its own.
pub fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    thread::scope(|scope| {
        let threads: Vec<_> = items.iter().map(|item| scope.spawn(|| work(item))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic))).collect()
    })
}

impl Replay {
    /// Judges a movie by the clock at its end. `idle` runs one more frame with no buttons.
    pub fn conclude(mut clock: Clock, mut idle: impl FnMut(&mut Clock)) -> Self {
        let at_end = Self { attempts: clock.attempts().into(), run_on: 0 };
        if at_end.attempts.is_empty() || at_end.is_cleared() {
            return at_end;
        }
        let run_on = (1..=RUN_ON_FRAMES).find(|_| {
            idle(&mut clock);
            clock.last().is_some_and(|attempt| attempt.cleared)
        });
        run_on.map_or(at_end, |run_on| Self { attempts: clock.attempts().into(), run_on })
    }

    /// The attempt that the movie is judged by: its last.
    pub fn last(&self) -> Option<Attempt> {
        self.attempts.last().copied()
    }

    pub fn is_cleared(&self) -> bool {
        self.last().is_some_and(|attempt| attempt.cleared)
    }

    /// Whether both played the same phases, and cleared the same ones in the same times.
    pub fn agrees_with(&self, other: &Self) -> bool {
        // The clock of an unfinished phase stops where the movie ends, which an offset moves.
        let outcome =
            |attempt: &Attempt| (attempt.phase, attempt.cleared.then_some(attempt.frames), attempt.targets_left);
        self.attempts.iter().map(outcome).eq(other.attempts.iter().map(outcome))
    }

    /// The time of the last attempt.
    pub fn frames(&self) -> u32 {
        self.last().map_or(0, |attempt| attempt.frames)
    }
}
