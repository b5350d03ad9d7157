//! The board that a slider steps through. Every state is drawn here, and the script only shows and hides.

use serde_json::json;

use crate::host::text::counted;
use crate::picture::art;
use crate::picture::canvas::{Picture, Svg};
use crate::picture::route_line::RouteLine;
use crate::picture::viewport::{Viewport, cell_width};
use crate::picture::views::{RoutePanel, blast};
use crate::rules::{State, Step, Turn};

pub struct StepSlider<'a> {
    pub panel: &'a RoutePanel,
    pub picture: Picture,
    /// For each state, where the player is and the caption.
    pub moments: serde_json::Value,
}

impl<'a> StepSlider<'a> {
    /// None if the route has no steps.
    pub fn new(viewport: Viewport, panel: &'a RoutePanel) -> Option<Self> {
        let turns = &panel.turns;
        let start = &turns.first()?.before;
        let states: Vec<&State> = [start].into_iter().chain(turns.iter().map(|turn| &turn.after)).collect();
        let moments = states.iter().zip(captions(start, turns)).map(|(state, caption)| {
            let at = viewport.centre(state.player);
            json!([at.x, at.y, caption])
        });
        let picture = viewport.picture("The route, step by step", &draw(viewport, &states, turns));
        Some(Self { panel, picture, moments: moments.collect() })
    }
}

fn draw(viewport: Viewport, states: &[&State], turns: &[Turn]) -> Svg {
    let (last, end) = (turns.len(), states.len());
    let mut svg = Svg::of(|svg| viewport.ground(svg));
    for cell in viewport.cells() {
        let mut from = 0;
        for spell in states.chunk_by(|one, next| one.grid[cell] == next.grid[cell]) {
            let tile = |svg: &mut Svg| art::tile(svg, spell[0].grid[cell], cell_width(cell));
            during(&mut svg, from, from + spell.len(), |svg| viewport.put(svg, cell, tile));
            from += spell.len();
        }
    }
    let line = RouteLine::new(viewport, turns);
    svg.faded(0.18, &Svg::of(|svg| line.draw_turns(svg, 0..last)));
    for (index, turn) in turns.iter().enumerate() {
        if turn.step.is_swing() {
            during(&mut svg, index + 1, index + 2, |svg| {
                blast(svg, viewport, turn);
                viewport.put(svg, turn.entered, art::hit);
            });
        } else {
            during(&mut svg, index + 1, end, |svg| line.draw_turns(svg, index..index + 1));
        }
    }
    let at = viewport.centre(states[0].player);
    svg.group(format_args!("id=\"player\" transform=\"translate({} {})\"", at.x, at.y), &Svg::of(art::player));
    svg
}

/// Adds what is visible from step `from` until just before step `until`.
fn during(svg: &mut Svg, from: usize, until: usize, draw: impl FnOnce(&mut Svg)) {
    let hidden = if from > 0 { " class=\"off\"" } else { "" };
    svg.group(format_args!("data-from=\"{from}\" data-until=\"{until}\"{hidden}"), &Svg::of(draw));
}

fn captions(start: &State, turns: &[Turn]) -> Vec<String> {
    let standing = |state: &State| match state.grid.targets().len() {
        0 => "cleared".into(),
        left => format!("{} left", counted(left, "target tile")),
    };
    let mut captions = vec![format!("Start at {}; {}.", start.player, standing(start))];
    let mut frames = 0;
    for (turn, number) in turns.iter().zip(1..) {
        frames += u64::from(turn.frames);
        let more = match (turn.step, turn.fallen_rows()) {
            (Step::Swing | Step::HitAndRun, _) => format!(" at the {}", turn.before.grid[turn.entered]),
            (_, 0) => String::new(),
            (_, rows) => format!(" and fall {}", counted(rows, "row")),
        };
        let (total, action, left) = (turns.len(), turn.step.word(), standing(&turn.after));
        captions.push(format!("Step {number} of {total}: {action}{more}. Frame {frames}; {left}."));
    }
    captions
}
