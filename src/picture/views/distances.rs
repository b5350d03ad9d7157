//! Each target's frames from the player, and the way to the nearest.

use crate::graph::TileGraph;
use crate::level::{Cell, Level};
use crate::picture::art;
use crate::picture::canvas::palette::{INK, RED, STEEL};
use crate::picture::canvas::{Legend, Picture, Svg, point, real};
use crate::picture::route_line::RouteLine;
use crate::picture::viewport::{Viewport, explain, explain_tiles};
use crate::rules::{Model, Problem, State, Step, Turn};
use crate::solve::nearest_route;

const OUT_OF_REACH: &str = "×";

pub fn distances(level: &Level) -> Picture {
    let (viewport, problem) = (Viewport::WHOLE, Problem::new(level));
    let walk = nearest_choices(&problem).into_iter().next();
    let nearest = walk.as_ref().and_then(|turns| turns.last()).map(|turn| turn.entered);
    let (mut svg, mut legend) = (viewport.with_tiles(level.grid()), Legend::default());
    explain(&mut legend, "start", art::player);
    let line = RouteLine::new(viewport, walk.as_deref().unwrap_or_default());
    line.draw(&mut svg);
    line.explain(&mut legend);
    viewport.put(&mut svg, level.start(), art::player);
    label_targets(&mut svg, &mut legend, &problem.model, &problem.start, nearest);
    explain_tiles(&mut legend, level.grid());
    let finding = match nearest.zip(walk) {
        Some((cell, turns)) => format!("The nearest target is {} frames away, at {cell}.", moving_frames(&turns)),
        None => "No target can be reached and hit.".into(),
    };
    let subtitle = format!("Under {}. {finding}", level.rules_in_words());
    viewport.page(level.name(), "frames to each target", subtitle, legend).picture(&svg)
}

/// Nearest neighbour's turns, by its choices: each is a walk to a target and the swings that break it.
pub fn nearest_choices(problem: &Problem) -> Vec<Vec<Turn>> {
    let turns = problem.turns(&nearest_route(problem)).expect("nearest neighbour takes only legal steps");
    turns.chunk_by(|one, next| !one.step.is_swing() || next.step.is_swing()).map(<[Turn]>::to_vec).collect()
}

pub fn moving_frames(turns: &[Turn]) -> u32 {
    turns.iter().filter(|turn| turn.step != Step::Swing).map(|turn| turn.frames).sum()
}

/// Labels each target with its frames from the player, and explains the kinds of label that it used.
pub fn label_targets(svg: &mut Svg, legend: &mut Legend, model: &Model, state: &State, nearest: Option<Cell>) {
    let graph = TileGraph::new(model, &state.grid);
    let paths = graph.paths_from(state.player);
    let mut labels: Vec<_> = state.grid.targets().iter().map(|cell| (cell, paths.frames_to(cell))).collect();
    labels.sort_by_key(|&(cell, _)| Some(cell) != nearest);
    for (cell, frames) in labels {
        let (meaning, color) = match frames {
            None => ("out of reach", STEEL),
            Some(_) if Some(cell) == nearest => ("nearest", RED),
            Some(_) if model.is_hittable(&state.grid, cell) => ("frames to get there", INK),
            Some(_) => ("falls with its ladder's foot", STEEL),
        };
        let label = frames.map_or(OUT_OF_REACH.into(), |frames| frames.to_string());
        // Long numbers shrink to stay within their cell.
        let height = (100.0 / real(label.len() + 1)).min(19.0);
        svg.badge(Viewport::WHOLE.centre(cell) + point(0.0, -16.0), &label, height, color);
        legend.add(meaning, |svg| svg.badge(point(0.0, 0.0), frames.map_or(OUT_OF_REACH, |_| "n"), 17.0, color));
    }
}
