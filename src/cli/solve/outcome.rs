//! All that `solve` found out about one level, and its JSON form.

use serde::Serialize;

use crate::anytime::Verdict;
use crate::cli::arguments::NamedLevel;
use crate::graph::TileGraph;
use crate::level::{Cells, Rules};
use crate::rules::{PricedRoute, Problem};
use crate::solve::Solution;

pub struct Outcome {
    /// Where the level came from.
    pub file: String,
    pub named: NamedLevel,
    pub problem: Problem,
    pub solution: Solution,
    pub top_asked: Option<usize>,
    /// Ctrl-C ended the search.
    pub interrupted: bool,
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
}

#[derive(Serialize)]
struct RouteJson<'a> {
    #[serde(flatten)]
    priced: &'a PricedRoute,
    replay: Option<()>,
}

impl Outcome {
    pub fn succeeded(&self) -> bool {
        self.solution.best.is_some()
    }

    /// The targets that the rules let him hit: under `classic` a whole ladder counts once.
    pub fn targets(&self) -> Cells {
        let Problem { model, start } = &self.problem;
        start.grid.targets().iter().filter(|&cell| model.is_hittable(&start.grid, cell)).collect()
    }

    /// The frames from the start to the nearest target.
    pub fn nearest_target_frames(&self) -> Option<u32> {
        let graph = TileGraph::new(&self.problem.model, &self.problem.start.grid);
        let paths = graph.paths_from(self.problem.start.player);
        self.targets().iter().filter_map(|cell| paths.frames_to(cell)).min()
    }

    pub fn json(&self) -> OutcomeJson<'_> {
        let solution = &self.solution;
        let route = |priced| RouteJson { priced, replay: None };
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
            targets: self.targets().len(),
            nearest_target_frames: self.nearest_target_frames(),
            nearest: solution.nearest.as_ref().map(route),
            best: solution.best.as_ref().map(route),
            top: self.top_asked.map(|_| solution.top.as_slice()),
            top_proved: self.top_asked.map(|_| solution.top_proved),
        }
    }
}
