//! Finding routes and proving them.

mod nearest;
mod options;
mod solution;

use std::collections::HashMap;
use std::time::Instant;

pub use nearest::{Leg, nearest_legs};
pub use options::{Method, SolveOptions, Technique};
pub use solution::Solution;

use crate::anytime::{Progress, Verdict};
use crate::graph::TileGraph;
use crate::rules::{Problem, Route, State, Step};

/// Searches for the fastest route, telling `observer` of each improvement.
pub fn search(problem: &Problem, options: &SolveOptions, observer: &(dyn Fn(Progress) + Sync)) -> Solution {
    let began = Instant::now();
    let nearest = nearest::nearest_route(problem).and_then(|route| problem.check(&route).ok());
    let mut found: Vec<Route> = nearest.iter().map(|priced| priced.route.clone()).collect();
    let mut layer = vec![(0, problem.start.clone(), Vec::new())];
    let mut nodes = 0;
    while !layer.is_empty() && began.elapsed() < options.time_limit {
        let mut next: HashMap<State, (u32, Vec<Step>)> = HashMap::new();
        for (frames, state, steps) in layer {
            nodes += 1;
            let graph = TileGraph::new(&problem.model, &state.grid);
            let paths = graph.paths_from(state.player);
            for cell in paths.reachable() {
                let Ok(turn) = problem.model.step(&State { player: cell, ..state.clone() }, Step::Swing) else {
                    continue;
                };
                let frames = frames + paths.frames_to(cell).unwrap_or(0) + turn.frames;
                let mut steps = steps.clone();
                steps.extend(paths.edges_to(cell).iter().map(|edge| edge.step).chain([Step::Swing]));
                if turn.after.grid.is_cleared() {
                    found.push(Route(steps));
                } else if next.get(&turn.after).is_none_or(|known| frames < known.0) {
                    next.insert(turn.after, (frames, steps));
                }
            }
        }
        layer = next.into_iter().map(|(state, (frames, steps))| (frames, state, steps)).collect();
        layer.sort_by_key(|(frames, state, steps)| (frames + 40 * state.grid.targets().len(), steps.clone()));
        layer.truncate(400);
    }
    let best = found.iter().filter_map(|route| problem.check(route).ok()).min_by_key(|priced| priced.frames);
    let seconds = began.elapsed().as_secs_f64();
    let progress = Progress { seconds, best: best.as_ref().map(|best| best.frames), lower_bound: 0, nodes };
    observer(progress);
    let verdict = if best.is_some() { Verdict::Feasible } else { Verdict::Unknown };
    let top = best.iter().cloned().collect();
    Solution {
        verdict,
        lower_bound: 0,
        reason: None,
        nodes,
        seconds,
        nearest,
        best,
        top,
        top_proved: false,
        history: vec![progress],
    }
}
