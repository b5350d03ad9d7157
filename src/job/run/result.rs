//! All that a run found out.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::anytime::{self, Verdict};
use crate::console::Core;
use crate::game::rom::Rom;
use crate::job::{OffsetSource, OutputFile, Replayed};
use crate::level::Hammer;
use crate::play::Fetch;
use crate::replay::Attempt;
use crate::rules::{PricedRoute, Problem, Route};

/// One movie from power-on through many phases, and what replays of its files showed.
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
    /// Of the FM2, from power-on.
    pub replayed: Replayed,
    /// Whether other power-on RAM gives the same result.
    pub is_ram_independent: bool,
    /// The phases that were taken as they stood from a checkpoint.
    pub resumed: usize,
    /// The job's stop ended the work. The same settings go on from the checkpoint.
    pub interrupted: bool,
    /// The phase that could not be cleared. The movie ends with the attempt that came furthest.
    pub stuck: Option<Stuck>,
    /// For FCEUX.
    pub fm2: OutputFile,
    /// For `BizHawk`.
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
    /// The frames from power-on to its clear.
    pub movie_frames: usize,
    /// The hammer that it ends with.
    pub hammer: Hammer,
    /// The way to the golden hammer, if it is taken here. The route and its proof are then for the rest of the phase.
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
    pub(crate) problem: Problem,
}

/// How the golden hammer was fetched.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[display("{}", self.in_words())]
#[non_exhaustive]
pub struct Fetched {
    /// The row and the column of each swing at a bomb's cell, the prize last.
    pub bombs: Vec<(u8, u8)>,
    /// The swings at anything else that bring the count to a multiple of eight.
    pub other_swings: u8,
    /// In the model.
    pub model_frames: u32,
}

impl Fetched {
    pub(crate) fn new(fetch: &Fetch) -> Self {
        let bombs = fetch.bombs.iter().map(|cell| (cell.row(), cell.column())).collect();
        Self { bombs, other_swings: fetch.other_swings, model_frames: fetch.frames }
    }

    fn in_words(&self) -> String {
        let bombs: Vec<_> = self.bombs.iter().map(|(row, column)| format!("({row}, {column})")).collect();
        let others = crate::host::text::counted(self.other_swings, "other swing");
        format!("swings at the bombs at {}, with {others} before the last", bombs.join(", "))
    }
}

impl GameRun {
    /// Whether it clears every phase, on every emulator that played it.
    #[must_use]
    pub fn is_success(&self) -> bool {
        self.replayed.is_success()
    }
}

impl PhaseRun {
    /// The model's frames and their lower bound, both with those of any fetch. None if the model has no route.
    #[must_use]
    pub fn model_frames(&self) -> Option<(u32, u32)> {
        let fetch = self.fetched.as_ref().map_or(0, |fetched| fetched.model_frames);
        self.route.as_ref().map(|route| (fetch.saturating_add(route.frames), fetch.saturating_add(self.lower_bound)))
    }

    /// The share of the model's frames that is not proved necessary, from 0 to 1.
    #[must_use]
    pub fn gap(&self) -> Option<f64> {
        self.model_frames().map(|(frames, bound)| anytime::gap(frames, bound))
    }

    /// What is proved of it, in a few words.
    #[must_use]
    pub fn proof(&self) -> String {
        let proof = match (self.verdict, self.gap()) {
            (Verdict::Optimal, _) => "optimal".into(),
            (_, Some(gap)) => format!("gap {:.1}%", 100.0 * gap),
            (_, None) => "no route".into(),
        };
        if self.fetched.is_some() { proof + " after the fetch" } else { proof }
    }
}
