//! One phase of a run as the checkpoint keeps it. Every figure that is shown is found again from its buttons.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use crate::game::{Game, Milestone, Stage};
use crate::movie::Buttons;
use crate::play::{Entry, Fetched, PhasePlay, PlayBound, Take, TimedStep};
use crate::rules::{Problem, Route};
use crate::solve::Solution;

#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    /// From the opening, or the last frame of the phase before, until the clock starts.
    pub lead_in: Presses,
    /// From there to the first frame that shows the phase cleared.
    pub play: Presses,
    /// The steps as they were taken, and the frame of `play` in which each began.
    #[serde(with = "letters")]
    pub steps: Route,
    pub step_frames: Vec<usize>,
    /// The frames at the start of `lead_in` that end the user's own movie.
    #[serde(default)]
    pub kept_frames: usize,
    /// By the user.
    #[serde(default)]
    pub lives_lost: u32,
    #[serde(default)]
    pub prospect: Prospect,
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
    pub bound: Option<PlayBound>,
}

/// What a budget is shared out by. It is never shown, so nothing rests on its being true.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Prospect {
    /// The frames by which a play at the bound would bring on the next stage, if there is a bound.
    pub gain: Option<usize>,
    /// The searches since one last found a faster play.
    pub fruitless: u32,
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
        Self {
            fetched: play.fetched.clone(),
            problem: play.problem.clone(),
            solution: play.solution.clone(),
            bound: play.bound.clone(),
        }
    }
}

impl Record {
    /// The clock starts after `lead_in` of the `inputs`, from whose first the `steps` count.
    pub fn new(inputs: &[Buttons], lead_in: usize, steps: &[TimedStep]) -> Self {
        Self {
            lead_in: Presses(inputs[..lead_in].into()),
            play: Presses(inputs[lead_in..].into()),
            steps: Route(steps.iter().map(|timed| timed.step).collect()),
            step_frames: steps.iter().map(|timed| timed.frame.saturating_sub(lead_in)).collect(),
            kept_frames: 0,
            lives_lost: 0,
            prospect: Prospect::default(),
            routing: None,
        }
    }

    pub fn of_take(lead_in: usize, take: &Take) -> Self {
        Self::new(&take.inputs, lead_in, &take.steps)
    }

    /// The same after these last buttons of the user's movie.
    pub fn after(self, kept: &[Buttons]) -> Self {
        Self { lead_in: Presses([kept, &self.lead_in.0].concat()), kept_frames: kept.len(), ..self }
    }

    pub fn kept(&self) -> &[Buttons] {
        self.lead_in.0.get(..self.kept_frames).unwrap_or_default()
    }

    /// With the game in its last frame, if its play clears `phase` from `before`: as it stands, or by a new way in.
    pub fn in_step(&self, before: &Game, phase: u8) -> Option<(Self, Game)> {
        // Buttons that come a few frames off the clock's start may clear it too, but in another time.
        let ready = before.clone().after(&self.lead_in.0);
        let is_under_way = before.attempt.is_partial && before.attempt.phase == u16::from(phase);
        let is_aligned = self.kept_frames > 0
            || is_under_way
            || (ready.stage == Stage::Intro && ready.after(&self.play.0[..1]).stage != Stage::Intro);
        let as_it_stands = self.last_frame(before, phase).filter(|_| is_aligned).map(|game| (self.clone(), game));
        as_it_stands.or_else(|| {
            let entry = Entry::new(before.clone().after(self.kept()), Some(phase.into())).ok()?;
            let (lead_in, take) = entry.replay(&self.play.0, &self.timed_steps())?;
            let record = Self {
                prospect: self.prospect,
                lives_lost: self.lives_lost,
                ..Self::of_take(lead_in, &take).after(self.kept())
            };
            record.last_frame(before, phase).map(|game| (record, game))
        })
    }

    /// Its buttons up to the phase's last frame, from where the next phase goes on.
    pub fn inputs(&self) -> impl Iterator<Item = Buttons> {
        self.lead_in.0.iter().chain(self.play.0.split_last().map_or(&[][..], |(_, before)| before)).copied()
    }

    /// The game in the phase's last frame, if its buttons clear `phase` from `before`, and lose no life that the user did not.
    pub fn last_frame(&self, before: &Game, phase: u8) -> Option<Game> {
        let last_frame = before.clone().after(&self.inputs().collect::<Vec<_>>());
        let after = last_frame.clone().after(&[*self.play.0.last()?]);
        let is_clean = after.attempt.phase == u16::from(phase) && after.attempt.lives_lost <= self.lives_lost;
        (after.events.milestone == Some(Milestone::Cleared) && is_clean).then_some(last_frame)
    }

    pub fn timed_steps(&self) -> Vec<TimedStep> {
        let frames = self.step_frames.iter().map(|&frame| frame.min(self.play.0.len()));
        self.steps.steps().iter().zip(frames).map(|(&step, frame)| TimedStep { step, frame }).collect()
    }
}

pub fn inputs(records: &[Record]) -> Vec<Buttons> {
    records.iter().flat_map(Record::inputs).collect()
}
