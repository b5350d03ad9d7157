//! Playing a movie, and cutting it into phases and lives.

use std::collections::BTreeMap;

use super::trace::Trace;
use crate::console::Console;
use crate::game::ram::Ram;
use crate::movie::{Buttons, Frame};
use crate::replay::{Attempt, Clock, RUN_ON_FRAMES};

/// One state on both cores. Buttons are tried on the search core, and every time is taken on the reference core.
#[derive(Clone)]
pub struct Consoles {
    pub reference: Box<dyn Console>,
    pub search: Box<dyn Console>,
}

/// From an intro to the next, or to the end of the phase or the movie.
#[derive(Clone)]
pub struct Life {
    pub trace: Trace,
    /// Just before its first frame.
    pub start: Consoles,
    /// By the time of each change that may be a hit.
    pub at_hits: BTreeMap<usize, Consoles>,
    pub is_lost: bool,
}

#[derive(Clone)]
pub struct WatchedPhase {
    pub attempt: Attempt,
    pub lives: Vec<Life>,
    is_played: bool,
}

#[derive(Clone)]
pub struct Watcher {
    consoles: Consoles,
    clock: Clock,
    frames: usize,
    /// The latest frame of an intro that no play has followed yet.
    intro: Option<Consoles>,
    phase: Option<WatchedPhase>,
}

impl Consoles {
    /// Whether the search core has kept step.
    pub fn agree(&self) -> bool {
        self.search.refusal().is_none() && self.search.ram() == self.reference.ram()
    }

    pub fn fastest(&self) -> Box<dyn Console> {
        if self.agree() { self.search.snapshot() } else { self.reference.snapshot() }
    }
}

impl Watcher {
    /// On consoles that have just been switched on.
    pub fn new(consoles: Consoles) -> Self {
        Self { consoles, clock: Clock::default(), frames: 0, intro: None, phase: None }
    }

    /// Plays a frame. Returns the phase before, if this frame begins another.
    pub fn play(&mut self, frame: Frame) -> Option<WatchedPhase> {
        let (attempts, before) = (self.clock.attempts().len(), self.clock.last());
        self.consoles.reference.play(frame);
        self.consoles.search.play(frame);
        self.frames += 1;
        let ram = Ram(self.consoles.reference.ram());
        // The clock lists a phase from its first press, and here it is wanted from its first frame.
        self.clock.tick(ram, Frame { buttons: Buttons::A, ..frame });
        let attempt = self.clock.last()?;
        let is_another = self.clock.attempts().len() > attempts;
        let has_run = attempt.frames > before.filter(|_| !is_another).map_or(0, |before| before.frames);
        let ended = self.phase.take_if(|_| is_another).filter(|phase| phase.is_played);
        let phase = self.phase.get_or_insert_with(|| WatchedPhase { attempt, lives: Vec::new(), is_played: false });
        if let Some(life) = phase.lives.last_mut() {
            life.is_lost |= attempt.lives_lost > phase.attempt.lives_lost;
        }
        phase.attempt = attempt;
        if ram.is_in_intro() {
            self.intro = Some(self.consoles.clone());
        } else if has_run {
            if let Some(start) = self.intro.take().or_else(|| phase.lives.is_empty().then(|| self.consoles.clone())) {
                let trace = Trace::new(Ram(start.reference.ram()));
                phase.lives.push(Life { trace, start, at_hits: BTreeMap::new(), is_lost: false });
            }
            let life = phase.lives.last_mut()?;
            if life.trace.observe(ram, self.frames, frame.buttons) {
                life.at_hits.insert(life.trace.moments.len(), self.consoles.clone());
            }
            phase.is_played |= frame.buttons != Buttons::NONE;
        }
        ended
    }

    /// The phase in which the movie ends, if the player took part in it. As in a replay, the game may run on to clear it.
    pub fn finish(mut self) -> Option<WatchedPhase> {
        let at_end = self.phase.clone().filter(|phase| phase.is_played)?;
        for _ in 0..RUN_ON_FRAMES {
            if self.phase.as_ref().is_some_and(|phase| phase.attempt.cleared) {
                return self.phase;
            }
            if self.play(Frame::default()).is_some() {
                break;
            }
        }
        Some(at_end)
    }
}
