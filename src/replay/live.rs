//! A person at the pad, in the phase that a movie plays.

use super::recorder::Recorder;
use crate::console::{ReferenceCore, Timing};
use crate::game::{Attempt, Game, Stage};
use crate::movie::{Buttons, Frame, Movie};

/// The player has the pad so many frames before the clock starts.
const READY_FRAMES: usize = 75;

/// One life on tetanes-core, from the end of a phase's intro. A clone goes on by itself.
#[derive(Clone)]
pub struct LivePlay {
    game: Game<ReferenceCore>,
    /// Its opening is all that came before the player.
    recorder: Recorder,
    inputs: Vec<Buttons>,
}

impl LivePlay {
    /// Plays `movie`, which is in step with the hardware, until just before its first clock starts. None if none does.
    pub(crate) fn new(mut recorder: Recorder, movie: &Movie) -> Option<Self> {
        let (rom, state) = (&recorder.rom, movie.initial_state());
        let mut ahead = rom.start(state, Timing::Hardware);
        let starts_clock = |&frame: &Frame| {
            ahead.play(frame);
            ahead.is_timed()
        };
        let frames = movie.frames[..movie.frames.iter().position(starts_clock)?.saturating_sub(READY_FRAMES)].to_vec();
        let mut game = rom.game(rom.on_reference(state), state).after(&frames);
        game.console.switch_on_picture_and_sound();
        let (comments, savestate) = (vec!["author a player".into()], movie.savestate.clone());
        recorder.opening = Movie { frames, comments, savestate, initial_ram: movie.initial_ram, ..Movie::default() };
        Some(Self { game, recorder, inputs: Vec::new() })
    }

    /// Runs a frame. No pad can hold two opposite ways, so those cancel out.
    pub fn press(&mut self, held: Buttons) {
        let opposed = [Buttons::LEFT | Buttons::RIGHT, Buttons::UP | Buttons::DOWN];
        let buttons = opposed.into_iter().filter(|&both| held.contains(both)).fold(held.0, |rest, both| rest & !both.0);
        self.game.play(Buttons(buttons));
        self.inputs.push(Buttons(buttons));
    }

    /// The phase so far.
    #[must_use]
    pub fn attempt(&self) -> Attempt {
        self.game.attempt
    }

    /// Whether the phase is cleared or given up, or the life is lost.
    #[must_use]
    pub fn is_over(&self) -> bool {
        self.game.attempt.frames > 0 && self.game.stage != Stage::Playing || self.game.stage == Stage::Cleared
    }

    /// The latest frame, as 240 rows of 256 RGBA pixels.
    pub fn screen(&mut self) -> &[u8] {
        self.game.console.screen()
    }

    /// The latest frame's samples, 48,000 to a second.
    #[must_use]
    pub fn sound(&self) -> &[f32] {
        self.game.console.sound()
    }

    /// All of it from power-on, for `BizHawk` or to be [compared](crate::job::Job::compare).
    #[must_use]
    pub fn bk2(&self) -> Vec<u8> {
        self.recorder.bk2(&self.inputs, &[])
    }
}
