//! One phase of a run as the checkpoint keeps it. It holds buttons and steps, and no figure: those are found again.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use crate::game::{Game, Milestone};
use crate::movie::Buttons;
use crate::play::{Fetched, PhasePlay, Take, TimedStep};
use crate::rules::{Problem, Route};
use crate::solve::Solution;

#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    /// From power-on, or the last frame of the phase before, until the clock starts.
    pub lead_in: Presses,
    /// From there to the first frame that shows the phase cleared.
    pub play: Presses,
    /// The steps as they were taken, and the frame of `play` in which each began.
    #[serde(with = "letters")]
    pub steps: Route,
    step_frames: Vec<usize>,
    /// None if it comes from a file.
    #[serde(skip)]
    pub routing: Option<Routing>,
}

/// What the route search was asked, which is the rest of the phase after any fetch, and what it found.
#[derive(Clone)]
pub struct Routing {
    pub fetched: Option<Fetched>,
    pub problem: Problem,
    pub solution: Solution,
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

mod letters {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Route;

    pub fn serialize<S: Serializer>(route: &Route, serializer: S) -> Result<S::Ok, S::Error> {
        route.serialize(serializer)
    }

    /// The steps only make subtitles, so damaged ones are no reason to drop the buttons.
    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Route, D::Error> {
        String::deserialize(deserializer).map(|letters| letters.parse().unwrap_or_default())
    }
}

impl From<&PhasePlay> for Routing {
    fn from(play: &PhasePlay) -> Self {
        Self { fetched: play.fetched.clone(), problem: play.problem.clone(), solution: play.solution.clone() }
    }
}

impl Record {
    pub fn new(play: &PhasePlay, take: &Take) -> Self {
        let (lead_in, rest) = take.inputs.split_at(play.lead_in);
        let step_frames = take.steps.iter().map(|timed| timed.frame.saturating_sub(play.lead_in)).collect();
        Self {
            lead_in: Presses(lead_in.into()),
            play: Presses(rest.into()),
            steps: take.route(),
            step_frames,
            routing: Some(play.into()),
        }
    }

    /// Its buttons up to the phase's last frame, from where the next phase goes on.
    pub fn inputs(&self) -> impl Iterator<Item = Buttons> {
        self.lead_in.0.iter().chain(self.play.0.split_last().map_or(&[][..], |(_, before)| before)).copied()
    }

    /// The game in the phase's last frame, if its buttons clear `phase` from `before` and lose no life.
    pub fn last_frame(&self, before: &Game, phase: u8) -> Option<Game> {
        let last_frame = before.clone().after(&self.inputs().collect::<Vec<_>>());
        let after = last_frame.clone().after(&[*self.play.0.last()?]);
        let is_clean = after.attempt.phase == u16::from(phase) && after.attempt.lives_lost == 0;
        (after.events.milestone == Some(Milestone::Cleared) && is_clean).then_some(last_frame)
    }

    pub fn timed_steps(&self) -> Vec<TimedStep> {
        let frames = self.step_frames.iter().map(|&frame| frame.min(self.play.0.len()));
        self.steps.steps().iter().zip(frames).map(|(&step, frame)| TimedStep { step, frame }).collect()
    }
}
