//! One phase of a run as the checkpoint keeps it: its buttons, and what the model said of it.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::Fetched;
use crate::anytime::Verdict;
use crate::console::Console;
use crate::game::ram::Ram;
use crate::level::{Cell, Grid, Tile};
use crate::movie::Buttons;
use crate::play::TimedStep;
use crate::rules::{Route, State};

#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    /// From power-on, or the brink of the phase before, until the clock starts.
    pub lead_in: Presses,
    /// From there to the first frame that shows the phase cleared.
    pub play: Presses,
    /// The steps as they were taken, and the frame of `play` in which each began.
    pub steps: String,
    pub step_frames: Vec<usize>,
    /// The frames that the frame rule gave away.
    pub slack: usize,
    pub fetched: Option<Fetched>,
    /// There was a way to the hammer, and it was not taken.
    pub leaves_hammer: bool,
    pub modelled: Modelled,
}

/// What the route search was asked, which is the rest of the phase after any fetch, and what it found.
#[derive(Clone, Serialize, Deserialize)]
pub struct Modelled {
    /// A mark for each cell.
    pub tiles: String,
    pub player: u8,
    pub is_golden: bool,
    pub route: Option<String>,
    pub lower_bound: u32,
    pub verdict: Verdict,
}

/// Buttons, written as a byte a frame in base64.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Presses(pub Vec<Buttons>);

impl From<Presses> for String {
    fn from(presses: Presses) -> Self {
        BASE64_STANDARD.encode(presses.0.iter().map(|buttons| buttons.0).collect::<Vec<_>>())
    }
}

impl TryFrom<String> for Presses {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Ok(Self(BASE64_STANDARD.decode(text)?.into_iter().map(Buttons).collect()))
    }
}

impl Record {
    /// Its buttons up to its brink, from where the next phase goes on.
    pub fn inputs(&self) -> impl Iterator<Item = Buttons> {
        self.lead_in.0.iter().chain(self.play.0.split_last().map_or(&[][..], |(_, before)| before)).copied()
    }

    /// The console at its brink, if its buttons still lead there from `before`.
    pub fn brink(&self, before: &dyn Console, phase: u8) -> Option<Box<dyn Console>> {
        let mut brink = before.snapshot();
        self.inputs().for_each(|buttons| brink.run_frame(buttons));
        let (ram, mut after) = (Ram(brink.ram()), brink.snapshot());
        after.run_frame(*self.play.0.last()?);
        let is_brink = [ram, Ram(after.ram())].map(|it| it.has_cleared(phase.into(), ram.lives())) == [false, true];
        (is_brink && ram.phase() == u16::from(phase)).then_some(brink)
    }

    pub fn timed_steps(&self) -> Vec<TimedStep> {
        let route: Route = self.steps.parse().unwrap_or_default();
        let frames = self.step_frames.iter().map(|&frame| frame.min(self.play.0.len()));
        route.steps().iter().zip(frames).map(|(&step, frame)| TimedStep { step, frame }).collect()
    }
}

impl Modelled {
    pub fn start(&self) -> State {
        let mut tiles = self.tiles.chars().filter_map(Tile::from_mark);
        State::new(Grid::from_fn(|_| tiles.next().unwrap_or(Tile::Floor)), Cell::from_number(self.player))
    }
}
