//! A movie being played, a frame at a time.

use std::cmp::Reverse;

use super::result::{Clock, Replay};
use crate::console::{Console, ReferenceCore, Timing};
use crate::game::rom::Rom;
use crate::game::sign::RamBytes;
use crate::game::{Attempt, Game};
use crate::movie::{Buttons, Frame, InitialRam, Movie};

/// The power-on offsets seen between other emulators and the hardware's timing, the likeliest first.
pub const USUAL_OFFSETS: [i8; 3] = [0, 1, -1];
/// The frames from power-on that are compared to find the offset, and the offsets considered.
pub const COMPARED_FRAMES: usize = 120;
const WIDEST_OFFSET: i8 = 4;

pub struct Playback<Emulator = Box<dyn Console>> {
    pub game: Game<Emulator>,
    pub clock: Clock,
    frames: Vec<Frame>,
    played: usize,
}

impl Playback<ReferenceCore> {
    pub fn on_reference(rom: &Rom, movie: &Movie, offset: i8) -> Self {
        let state = movie.initial_state();
        Self::new(rom.game(rom.on_reference(state), state), movie, offset)
    }
}

impl<Emulator: Console + Clone> Playback<Emulator> {
    /// On a game at the movie's start. Line `i + offset` of the movie is the input of frame `i`.
    pub fn new(game: Game<Emulator>, movie: &Movie, offset: i8) -> Self {
        Self { clock: Clock::new(&game), game, frames: movie.shifted(-offset).frames, played: 0 }
    }

    /// Goes on from where `earlier` is, if all that it has played is how this movie begins. Both start from one console.
    #[must_use]
    pub fn skipping(self, earlier: Option<Self>) -> Self {
        match earlier.filter(|earlier| self.frames.starts_with(earlier.played())) {
            Some(earlier) => Self { frames: self.frames, ..earlier },
            None => self,
        }
    }

    /// Runs the next frame and returns its input, unless the movie is over.
    pub fn advance(&mut self) -> Option<Frame> {
        let frame = *self.frames.get(self.played)?;
        self.game.play(frame);
        self.clock.tick(&self.game);
        self.played += 1;
        Some(frame)
    }

    /// Plays on for as long as `goes_on`, which is told the frames played and those left before each one, says so.
    #[must_use]
    pub fn play_while(mut self, mut goes_on: impl FnMut(usize, usize) -> bool) -> Self {
        while goes_on(self.played, self.frames.len() - self.played) && self.advance().is_some() {}
        self
    }

    pub fn played(&self) -> &[Frame] {
        &self.frames[..self.played]
    }

    /// What the whole movie does.
    pub fn finish(self) -> Replay {
        self.play_while(|_, _| true).result()
    }

    /// What has happened so far, or will with no more input.
    pub fn result(&self) -> Replay {
        let mut game = self.game.clone();
        Replay::conclude(self.clock.clone(), |clock| clock.tick(game.hold(Buttons::NONE, 1)))
    }

    /// A movie that is out of step clears less, dies more and breaks less.
    pub fn merit(&self) -> impl Ord + use<Emulator> {
        let attempts = self.clock.attempts();
        let total = |count: fn(&Attempt) -> u32| attempts.iter().map(count).sum::<u32>();
        let (lives_lost, targets_left) = (total(|attempt| attempt.lives_lost), total(|attempt| attempt.targets_left));
        (total(|attempt| attempt.cleared.into()), attempts.len(), Reverse(lives_lost), Reverse(targets_left))
    }
}

/// The power-on offset of the search core's model of FCEUX. None if it refuses this cartridge.
pub fn modelled_offset(rom: &Rom, initial_ram: InitialRam) -> Option<i8> {
    let [hardware, fceux] =
        [Timing::Hardware, Timing::Fceux].map(|timing| idle_ram(rom.start(initial_ram, timing).console));
    // A start-up that looks the same at several offsets does as well with any.
    Some(offset_between(&hardware?, &fceux?).unwrap_or(0))
}

/// RAM after each of the frames that are compared. None if the console refuses.
pub fn idle_ram(mut console: impl Console) -> Option<Vec<RamBytes>> {
    let idle = |_| {
        console.run_frame(Buttons::NONE);
        console.refusal().is_none().then(|| *console.ram())
    };
    (0..COMPARED_FRAMES).map(idle).collect()
}

/// Frame `i` of `ours` is frame `i + offset` of `theirs`. The game's counters tick, so RAM agrees best at the true one.
pub fn offset_between(ours: &[RamBytes], theirs: &[RamBytes]) -> Option<i8> {
    let margin = usize::from(WIDEST_OFFSET.unsigned_abs());
    let differing_bytes = |offset: i8| -> usize {
        let frames =
            ours[margin..COMPARED_FRAMES - margin].iter().zip(&theirs[margin.saturating_add_signed(offset.into())..]);
        frames.flat_map(|(our, their)| our.iter().zip(their)).filter(|(our, their)| our != their).count()
    };
    let mut ranked: Vec<_> = (-WIDEST_OFFSET..=WIDEST_OFFSET).map(|offset| (differing_bytes(offset), offset)).collect();
    ranked.sort_unstable();
    (ranked[0].0 < ranked[1].0).then_some(ranked[0].1)
}
