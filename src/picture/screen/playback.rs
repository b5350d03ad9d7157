//! A movie being played for its pictures.

use super::racer::{Racer, RacerLog};
use super::readout::Readout;
use crate::console::{Mirror, Timing};
use crate::game::rom::{Cartridge, Rom};
use crate::game::{Attempt, Game};
use crate::movie::{Buttons, Frame, Movie, Origin};
use crate::replay::{Playback, Replay};

/// What a game shows runs a few frames behind its RAM.
const SCREEN_LAG: usize = 3;

/// A movie, with what its replay at `offset` showed.
pub struct ReplayedMovie<'a> {
    pub name: &'a str,
    pub rom: &'a Rom,
    pub movie: &'a Movie,
    pub offset: i8,
    pub replay: &'a Replay,
}

impl ReplayedMovie<'_> {
    /// The frames that the emulator runs: the movie's, and those that the game then needs to clear the phase.
    pub fn frames(&self) -> usize {
        (self.movie.frames.len().saturating_add_signed(-isize::from(self.offset)) + self.replay.run_on).max(1)
    }

    /// At its start. A movie from a savestate has no BK2 to show in its place, so FCEUX's timing leads.
    fn game(&self) -> Game<Mirror> {
        let (Self { rom, movie, replay, .. }, state) = (self, self.movie.initial_state());
        let is_in_step = || Playback::new(rom.start(state, Timing::Fceux), movie, 0).finish().agrees_with(replay);
        let is_led = movie.origin() == Origin::Savestate && is_in_step();
        let leader = is_led.then(|| rom.on_search_core(state, Timing::Fceux)).flatten();
        rom.game(Mirror { screen: rom.on_reference(state), leader }, state)
    }
}

pub struct ScreenPlayback {
    pub name: String,
    pub cartridge: Cartridge,
    /// Those of the whole movie.
    attempts: usize,
    playback: Playback<Mirror>,
    played: usize,
    buttons: Buttons,
    /// The frame after which the screen stands still.
    end: usize,
    racing: bool,
    log: Option<RacerLog>,
}

impl ScreenPlayback {
    pub fn new(source: &ReplayedMovie) -> Self {
        let mut movie = source.movie.shifted(-source.offset);
        movie.frames.resize(source.frames(), Frame::default());
        Self {
            name: source.name.into(),
            cartridge: source.rom.cartridge,
            attempts: source.replay.attempts.len(),
            playback: Playback::new(source.game(), &movie, 0),
            played: 0,
            end: source.frames(),
            buttons: Buttons::NONE,
            racing: false,
            log: None,
        }
    }

    /// Played on to where the clock of the last phase starts.
    pub fn at_phase_start(source: &ReplayedMovie) -> Self {
        let mut screen = Self { racing: true, ..Self::new(source) };
        let waiting = |screen: &Self| !screen.is_in_last_phase() || screen.readout().clock == 0;
        while source.replay.frames() > 0 && waiting(&screen) && screen.frames_left() > 1 {
            screen.advance(false);
        }
        screen
    }

    /// From here on every frame is drawn, and kept for [`Self::into_racer`].
    pub fn logged(self) -> Self {
        Self { log: Some(RacerLog::default()), ..self }
    }

    pub fn into_racer(mut self) -> Option<Racer> {
        Some(self.log.take()?.finish(&self.name, self.playback.game.console.screen.screen()))
    }

    pub fn frames_left(&self) -> usize {
        self.end - self.played
    }

    /// Runs on, and draws only the last frame unless it is logged. A racer stops at the finish.
    pub fn run(&mut self, frames: usize) {
        let goal = self.played + frames;
        while self.played < goal.min(self.end) {
            self.advance(self.played + 1 == goal.min(self.end));
            if self.racing && self.is_in_last_phase() && self.readout().cleared {
                self.end = self.end.min(self.played + SCREEN_LAG);
            }
        }
    }

    pub fn pixels(&mut self) -> &[u8] {
        self.playback.game.console.screen.screen()
    }

    pub fn attempt(&self) -> Attempt {
        self.playback.clock.last().unwrap_or_default()
    }

    pub fn readout(&self) -> Readout {
        let attempt = self.attempt();
        let frame = (!self.racing).then_some(self.played);
        Readout { frame, clock: attempt.frames, cleared: attempt.cleared, buttons: self.buttons }
    }

    fn is_in_last_phase(&self) -> bool {
        self.playback.clock.attempts().len() == self.attempts
    }

    fn advance(&mut self, drawn: bool) {
        self.playback.game.console.screen.set_video(drawn || self.log.is_some());
        self.buttons = self.playback.advance().unwrap_or_default().buttons;
        self.played += 1;
        if let Some(log) = &mut self.log {
            log.add(
                self.playback.clock.last().unwrap_or_default(),
                self.buttons,
                self.playback.game.console.screen.screen(),
            );
        }
    }
}
