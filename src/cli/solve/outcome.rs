//! All that `solve` found out about one level, and its JSON form.

use std::borrow::Cow;
use std::path::PathBuf;

use serde::Serialize;

use super::play::{Play, Played};
use crate::anytime::Verdict;
use crate::cli::arguments::NamedLevel;
use crate::cli::replayed::ReplayJson;
use crate::drive::{Account, Difference};
use crate::graph::TileGraph;
use crate::level::Rules;
use crate::rules::{PricedRoute, Problem, Route};
use crate::solve::Solution;

pub struct Outcome {
    /// Where the level came from.
    pub file: String,
    pub named: NamedLevel,
    pub problem: Problem,
    pub solution: Solution,
    pub play: Option<Play>,
    /// The state that the `--from` movie reached, in words.
    pub opening: Option<String>,
    /// The best route is the user's own, and nothing was searched.
    pub is_route_given: bool,
    pub top_asked: Option<usize>,
    /// Ctrl-C ended the search.
    pub interrupted: bool,
    /// The HTML page, if one was written.
    pub report: Option<PathBuf>,
}

#[derive(Serialize)]
pub struct OutcomeJson<'a> {
    level: &'a str,
    file: &'a str,
    rules: Rules,
    verdict: Verdict,
    lower_bound: u32,
    gap: Option<f64>,
    reason: Option<&'a str>,
    nodes: u64,
    seconds: f64,
    interrupted: bool,
    targets: u32,
    nearest_target_frames: Option<u32>,
    nearest: Option<RouteJson<'a>>,
    best: Option<RouteJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    top: Option<&'a [PricedRoute]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    top_proved: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    report: Option<Cow<'a, str>>,
}

#[derive(Serialize)]
struct RouteJson<'a> {
    #[serde(flatten)]
    priced: &'a PricedRoute,
    replay: Option<PlayedJson<'a>>,
    #[serde(flatten)]
    tightening: Option<TighteningJson<'a>>,
}

#[derive(Serialize)]
struct TighteningJson<'a> {
    plain_replay: PlayedJson<'a>,
    tighten: &'a Account,
    claims: Vec<String>,
}

#[derive(Serialize)]
struct PlayedJson<'a> {
    #[serde(flatten)]
    replay: ReplayJson<'a>,
    bk2: Cow<'a, str>,
    steps: &'a Route,
    ram_independent: bool,
    differences: &'a [Difference],
    failure: Option<&'a str>,
    screenshot: Option<Cow<'a, str>>,
}

impl<'a> PlayedJson<'a> {
    fn new(play: &'a Play, played: &'a Played) -> Self {
        Self {
            replay: played.replayed.json(play.rom.cartridge, Some(&play.rom_path), &played.fm2_path),
            bk2: played.bk2_path.to_string_lossy(),
            steps: &played.route,
            ram_independent: played.is_ram_independent,
            differences: &played.differences,
            failure: played.failure.as_ref().map(|failure| failure.0.as_str()),
            screenshot: played.failure.as_ref().map(|failure| failure.1.to_string_lossy()),
        }
    }
}

impl Outcome {
    pub fn succeeded(&self) -> bool {
        let plays = |play: &Play| play.best.failure.is_none() && play.fastest().replayed.is_success();
        self.solution.best.is_some() && self.play.as_ref().is_none_or(plays)
    }

    /// The frames from the start to the nearest target.
    pub fn nearest_target_frames(&self) -> Option<u32> {
        let graph = TileGraph::new(&self.problem.model, &self.problem.start.grid);
        let paths = graph.paths_from(self.problem.start.player);
        self.problem.targets().iter().filter_map(|cell| paths.frames_to(cell)).min()
    }

    pub fn json(&self) -> OutcomeJson<'_> {
        let solution = &self.solution;
        let play = self.play.as_ref();
        let nearest = |priced| {
            let replay = play.and_then(|play| Some(PlayedJson::new(play, play.nearest.as_ref()?)));
            RouteJson { priced, replay, tightening: None }
        };
        let best = |priced| RouteJson {
            priced,
            replay: play.map(|play| PlayedJson::new(play, play.fastest())),
            tightening: play.and_then(|play| {
                let (_, account) = play.tightened.as_ref()?;
                Some(TighteningJson {
                    plain_replay: PlayedJson::new(play, &play.best),
                    tighten: account,
                    claims: account.claims(),
                })
            }),
        };
        OutcomeJson {
            level: self.named.level.name(),
            file: &self.file,
            rules: self.problem.model.rules,
            verdict: solution.verdict,
            lower_bound: solution.lower_bound,
            gap: solution.gap(),
            reason: solution.reason.as_deref(),
            nodes: solution.nodes,
            seconds: solution.seconds,
            interrupted: self.interrupted,
            targets: self.problem.targets().len(),
            nearest_target_frames: self.nearest_target_frames(),
            nearest: solution.nearest.as_ref().map(nearest),
            best: solution.best.as_ref().map(best),
            top: self.top_asked.map(|_| solution.top.as_slice()),
            top_proved: self.top_asked.map(|_| solution.top_proved),
            from: self.opening.as_deref(),
            report: self.report.as_ref().map(|page| page.to_string_lossy()),
        }
    }
}
