//! All that a run found out.

use std::path::PathBuf;

use serde::Serialize;

use crate::anytime::{self, Verdict};
use crate::console::Core;
use crate::game::Attempt;
use crate::game::rom::Rom;
use crate::job::{Lesson, OffsetSource, OutputFile, Replayed};
use crate::level::Hammer;
use crate::play::{Fetched, PlayBound};
use crate::rules::{PricedRoute, Route};

/// One movie through many phases, and what replays of its files showed.
#[non_exhaustive]
pub struct GameRun {
    /// The cartridge that it plays on.
    pub rom: Rom,
    /// The user's file, or that of the practice cartridge.
    pub rom_path: PathBuf,
    /// The core on which its buttons were found.
    pub core: Core,
    /// Where the FM2 file's power-on offset comes from.
    pub offset_source: OffsetSource,
    /// The phases that it clears.
    pub phases: Vec<PhaseRun>,
    /// Of the FM2.
    pub replayed: Replayed,
    /// Of the BK2, whose buttons and times may be others.
    pub bk2_replayed: Option<Replayed>,
    /// Whether other power-on RAM gives the same result.
    pub is_ram_independent: bool,
    /// The phases that were taken as they stood from a checkpoint.
    pub resumed: usize,
    /// By the search core, in all the searches.
    pub emulated_frames: u64,
    /// The time that those took, with the searches for routes.
    pub search_seconds: f64,
    /// The job's stop ended the work, or the budget ended before the first run was complete. The same settings go on from the checkpoint.
    pub interrupted: bool,
    /// The phase that could not be cleared. The movie ends with the attempt that came furthest.
    pub stuck: Option<Stuck>,
    /// For FCEUX.
    pub fm2: OutputFile,
    /// For `BizHawk`. None is made from a savestate.
    pub bk2: OutputFile,
    /// For `LiveSplit`.
    pub splits: OutputFile,
    /// The HTML page.
    pub report: OutputFile,
    /// None without a folder.
    pub checkpoint: Option<PathBuf>,
    /// Every file that was written but the checkpoint.
    pub paths: Vec<PathBuf>,
}

/// Where and why a run ends early.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stuck {
    /// Counted from 1.
    pub phase: u16,
    /// In words.
    pub cause: String,
}

/// One cleared phase of a run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PhaseRun {
    /// Its level's name.
    pub name: String,
    /// Its number and its time, as the replay showed them.
    pub attempt: Attempt,
    /// The same before any phase was searched again, in the user's movie or in the run that was improved.
    pub before: Option<Attempt>,
    /// None if the cartridge's moves could not be measured, or there is no route without Spike.
    pub play_bound: Option<PlayBound>,
    /// The frames from the movie's start to its clear.
    pub movie_frames: usize,
    /// The hammer that it ends with.
    pub hammer: Hammer,
    /// The way to the golden hammer, if it is taken here. The route is then for the rest of the phase.
    pub fetched: Option<Fetched>,
    /// What the route search proved.
    pub verdict: Verdict,
    /// The best route in the model.
    pub route: Option<PricedRoute>,
    /// No route takes fewer frames.
    pub lower_bound: u32,
    /// The steps as they were taken.
    pub steps: Route,
    /// The frames that the frame rule gave away: the phase could be that much slower at no cost.
    pub slack: usize,
    /// The phase for a person to learn, as in a [book](crate::job::Job::book).
    pub lesson: Lesson,
}

impl GameRun {
    /// The frames from the movie's start to the last clear before any phase was searched again, if the run then got as far.
    #[must_use]
    pub fn movie_frames_before(&self) -> Option<usize> {
        self.phases.last()?.before?.cleared_at
    }

    /// Whether it clears every phase, on every emulator that played it.
    #[must_use]
    pub fn is_success(&self) -> bool {
        self.replayed.is_success()
    }
}

impl PhaseRun {
    /// The frames by which its time is shorter than [`before`](Self::before).
    #[must_use]
    pub fn gained(&self) -> Option<i64> {
        self.before.map(|before| i64::from(before.frames) - i64::from(self.attempt.frames))
    }

    /// The model's frames, with those of any fetch, and their lower bound. None if the model has no route.
    #[must_use]
    pub fn model_frames(&self) -> Option<(u32, u32)> {
        let fetch = self.fetched.as_ref().map_or(0, |fetched| fetched.model_frames);
        self.route.as_ref().map(|route| (fetch.saturating_add(route.frames), self.lower_bound))
    }

    /// The share of the model's frames that is not proved necessary, from 0 to 1.
    #[must_use]
    pub fn gap(&self) -> Option<f64> {
        self.model_frames().map(|(frames, bound)| anytime::gap(frames, bound))
    }

    /// What is proved of it, in a few words.
    #[must_use]
    pub fn proof(&self) -> String {
        let rest = self.fetched.as_ref().map(|fetched| (fetched.rest_verdict, fetched.rest_lower_bound));
        let proof = match (rest.unwrap_or((self.verdict, self.lower_bound)), &self.route) {
            ((Verdict::Optimal, _), _) => "optimal".into(),
            ((_, bound), Some(route)) => format!("gap {:.1}%", 100.0 * anytime::gap(route.frames, bound)),
            (_, None) => "no route".into(),
        };
        if rest.is_some() { format!("none; the rest: {proof}") } else { proof }
    }
}
