//! Playing a movie, and cutting it into phases and lives.

use std::collections::BTreeMap;

use super::trace::Trace;
use crate::game::{Attempt, Game, Milestone, Stage};
use crate::movie::Frame;
use crate::replay::RUN_ON_FRAMES;

/// From an intro to the next, or to the end of the phase or the movie.
#[derive(Clone)]
pub struct Life {
    pub trace: Trace,
    /// Just before its first frame.
    pub start: Game,
    /// By the time of each change that may be a hit.
    pub at_hits: BTreeMap<usize, Game>,
    pub is_lost: bool,
}

#[derive(Clone)]
pub struct WatchedPhase {
    pub attempt: Attempt,
    /// In the first frame of its first intro, or where the movie begins.
    pub intro: Game,
    pub lives: Vec<Life>,
}

#[derive(Clone)]
pub struct Watcher {
    game: Game,
    frames: usize,
    phase: Option<WatchedPhase>,
}

impl Life {
    fn new(start: Game) -> Self {
        Self { trace: Trace::default(), start, at_hits: BTreeMap::new(), is_lost: false }
    }
}

impl Watcher {
    /// On a game at the start of a movie, which may be inside a phase.
    pub fn new(game: Game) -> Self {
        let lives = (game.stage == Stage::Playing).then(|| Life::new(game.clone())).into_iter().collect();
        let is_in_phase = matches!(game.stage, Stage::Intro | Stage::Playing);
        let phase = is_in_phase.then(|| WatchedPhase { attempt: game.attempt, intro: game.clone(), lives });
        Self { game, frames: 0, phase }
    }

    /// Plays a frame. Returns the phase before, if this frame begins another and the player took part in that one.
    pub fn play(&mut self, frame: Frame) -> Option<WatchedPhase> {
        let in_intro = (self.game.stage == Stage::Intro).then(|| self.game.clone());
        self.game.play(frame);
        self.frames += 1;
        let game = &self.game;
        if game.events.milestone == Some(Milestone::PhaseBegan) {
            let next = WatchedPhase { attempt: game.attempt, intro: game.clone(), lives: Vec::new() };
            return self.phase.replace(next).filter(|phase| phase.attempt.is_played);
        }
        let phase = self.phase.as_mut()?;
        phase.attempt = game.attempt;
        if let Some(start) = in_intro.filter(|_| game.stage == Stage::Playing) {
            phase.lives.push(Life::new(start));
        }
        let life = phase.lives.last_mut()?;
        life.is_lost |= game.events.milestone == Some(Milestone::LifeLost);
        if game.is_timed() {
            life.trace.observe(game, self.frames, frame.buttons);
            life.at_hits.extend(life.trace.may_have_hit(game).then(|| (life.trace.moments.len(), game.clone())));
        }
        None
    }

    /// The phase in which the movie ends, if the player took part in it. As in a replay, the game may run on to clear it.
    pub fn finish(mut self) -> Option<WatchedPhase> {
        let at_end = self.phase.clone().filter(|phase| phase.attempt.is_played)?;
        let runs_on = |_| self.play(Frame::default()).is_none() && self.game.attempt.cleared;
        if at_end.attempt.cleared || (0..RUN_ON_FRAMES).any(runs_on) { self.phase } else { Some(at_end) }
    }
}
