//! Plays a movie from power-on on a fresh emulator, and reports what happened.

mod clock;
mod fceux;
mod label;

use std::cmp::Reverse;
use std::ops::RangeInclusive;

pub use clock::{Attempt, Clock, ending};
pub use fceux::{Fceux, FceuxError};
pub use label::{Label, PracticeLabel};

use crate::console::{Console, ReferenceCore};
use crate::game::ram::Ram;
use crate::game::rom::Rom;
use crate::movie::{Buttons, Frame, Movie};

/// The power-on offsets seen between FCEUX and the emulator here, the likeliest first.
pub const USUAL_OFFSETS: [i8; 3] = [0, 1, -1];
/// How long the game may run on after the last input. Tool-assisted movies end with their last press, which may be a
/// swing at a chain of bombs.
pub const RUN_ON_FRAMES: usize = 300;

/// A movie being played, a frame at a time.
pub struct Playback<Emulator = ReferenceCore> {
    pub emulator: Emulator,
    pub clock: Clock,
    pub offset: i8,
    frames: Vec<Frame>,
    played: usize,
}

/// What a whole movie did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// Each phase that it played, in order.
    pub attempts: Vec<Attempt>,
    /// The frames that the game needed after the movie's end to clear the phase.
    pub run_on: usize,
    /// The phases that it is to clear, if it is the movie of a run. Any other movie is judged by its last attempt.
    pub run: Option<RangeInclusive<u16>>,
}

impl Playback {
    /// On the reference core.
    pub fn new(rom: &Rom, movie: &Movie, offset: i8) -> Self {
        Self::on(rom.power_on(movie.initial_ram), movie, offset)
    }
}

impl<Emulator: Console + Clone> Playback<Emulator> {
    /// On a console that has just been switched on. Line `i + offset` of the movie is the input of frame `i`.
    pub fn on(emulator: Emulator, movie: &Movie, offset: i8) -> Self {
        Self { emulator, clock: Clock::default(), offset, frames: movie.shifted(-offset).frames, played: 0 }
    }

    /// Runs the next frame and returns its buttons, unless the movie is over.
    pub fn advance(&mut self) -> Option<Buttons> {
        let frame = *self.frames.get(self.played)?;
        self.emulator.play(frame);
        self.clock.tick(Ram(self.emulator.ram()), frame);
        self.played += 1;
        Some(frame.buttons)
    }

    /// Plays on for as long as `goes_on`, which is told the frames played before each one, says so.
    #[must_use]
    pub fn play_while(mut self, mut goes_on: impl FnMut(usize) -> bool) -> Self {
        while goes_on(self.played) && self.advance().is_some() {}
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
    pub fn merit(&self) -> impl Ord + use<Emulator> {
        let attempts = self.clock.attempts();
        let total = |count: fn(&Attempt) -> u32| attempts.iter().map(count).sum::<u32>();
        let (lives_lost, targets_left) = (total(|attempt| attempt.lives_lost), total(|attempt| attempt.targets_left));
        (total(|attempt| attempt.cleared.into()), attempts.len(), Reverse(lives_lost), Reverse(targets_left))
    }
}

impl Replay {
    /// Judges a movie by the clock at its end. `idle` runs one more frame with no buttons.
    fn conclude(mut clock: Clock, mut idle: impl FnMut(&mut Clock)) -> Self {
        let at_end = Self { attempts: clock.attempts().into(), run_on: 0, run: None };
        if at_end.attempts.is_empty() || at_end.is_cleared() {
            return at_end;
        }
        let run_on = (1..=RUN_ON_FRAMES).find(|_| {
            idle(&mut clock);
            clock.last().is_some_and(|attempt| attempt.cleared)
        });
        run_on.map_or(at_end, |run_on| Self { attempts: clock.attempts().into(), run_on, run: None })
    }

    /// The same, judged as a run of these phases if there are any.
    pub(crate) fn of_run(self, run: Option<RangeInclusive<u16>>) -> Self {
        Self { run, ..self }
    }

    /// Its last attempt.
    #[must_use]
    pub fn last(&self) -> Option<Attempt> {
        self.attempts.last().copied()
    }

    /// Whether that attempt clears its phase, or a run clears all of its phases in turn.
    #[must_use]
    pub fn is_cleared(&self) -> bool {
        match &self.run {
            Some(phases) => self.cleared_phases() == phases.len(),
            None => self.last().is_some_and(|attempt| attempt.cleared),
        }
    }

    /// How many phases of a run it clears in turn.
    pub(crate) fn cleared_phases(&self) -> usize {
        let pairs = self.attempts.iter().zip(self.run.clone().into_iter().flatten());
        pairs.take_while(|&(attempt, phase)| attempt.cleared && attempt.phase == phase).count()
    }

    /// The frames from power-on to the last clear.
    #[must_use]
    pub fn movie_frames(&self) -> Option<usize> {
        self.attempts.iter().rev().find_map(|attempt| attempt.cleared_at)
    }

    /// Whether both played the same phases, and cleared the same ones in the same times.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        // The clock of an unfinished phase stops where the movie ends, which an offset moves.
        let outcome =
            |attempt: &Attempt| (attempt.phase, attempt.cleared.then_some(attempt.frames), attempt.targets_left);
        // In a run the frames between the phases count too.
        let span = |replay: &Self| Some(replay.movie_frames()? - replay.attempts.first()?.cleared_at?);
        self.attempts.iter().map(outcome).eq(other.attempts.iter().map(outcome))
            && (self.run.is_none() && other.run.is_none() || span(self) == span(other))
    }

    /// The time of the last attempt, or the sum of a run's.
    #[must_use]
    pub fn frames(&self) -> u32 {
        let counted = if self.run.is_some() { self.attempts.len() } else { 1 };
        self.attempts.iter().rev().take(counted).map(|attempt| attempt.frames).sum()
    }
}
