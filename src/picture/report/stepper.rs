//! The board that a slider steps through. Every state is drawn here, and the script only shows and hides.

use serde_json::json;

use crate::picture::art;
use crate::picture::board::{Board, WIDTH, cell_width};
use crate::picture::canvas::{Picture, Svg, escape};
use crate::picture::trail::Trail;
use crate::picture::views::blast;
use crate::rules::{State, Step, Turn};
use crate::text::counted;

pub fn stepper(board: Board, start: &State, turns: &[Turn]) -> String {
    let states: Vec<&State> = [start].into_iter().chain(turns.iter().map(|turn| &turn.after)).collect();
    let (last, end) = (turns.len(), states.len());
    let mut svg = Svg::of(|svg| board.ground(svg));
    for cell in board.cells() {
        let mut from = 0;
        for spell in states.chunk_by(|one, next| one.grid[cell] == next.grid[cell]) {
            let tile = |svg: &mut Svg| art::tile(svg, spell[0].grid[cell], cell_width(cell));
            during(&mut svg, from, from + spell.len(), |svg| board.put(svg, cell, tile));
            from += spell.len();
        }
    }
    let trail = Trail::new(board, turns);
    svg.faded(0.18, &Svg::of(|svg| trail.draw_turns(svg, 0..last)));
    for (index, turn) in turns.iter().enumerate() {
        if turn.step == Step::Swing {
            during(&mut svg, index + 1, index + 2, |svg| {
                blast(svg, board, turn);
                board.put(svg, turn.entered, art::hit);
            });
        } else {
            during(&mut svg, index + 1, end, |svg| trail.draw_turns(svg, index..index + 1));
        }
    }
    let at = board.centre(start.player);
    svg.group(format_args!("id=\"player\" transform=\"translate({} {})\"", at.x, at.y), &Svg::of(art::player));

    let moments = states.iter().zip(captions(start, turns)).map(|(state, caption)| {
        let at = board.centre(state.player);
        json!([at.x, at.y, caption])
    });
    format!(
        "<figure id=\"stepper\" data-moments=\"{}\">\n{}</figure>\n<div class=\"controls\">\n\
         <button id=\"back\" aria-label=\"Step back\">‹</button>\n\
         <input id=\"slider\" type=\"range\" min=\"0\" max=\"{last}\" value=\"0\" aria-label=\"Step\">\n\
         <button id=\"forward\" aria-label=\"Step forward\">›</button>\n<button id=\"play\">Play</button>\n</div>\n\
         <output id=\"caption\" for=\"slider\"></output>\n<script type=\"module\">\n{}</script>\n",
        escape(&moments.collect::<serde_json::Value>().to_string()),
        Picture::new("The route, step by step", WIDTH, board.height(), &svg).svg(),
        include_str!("stepper.js"),
    )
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
            (Step::Swing, _) => format!(" at the {}", turn.before.grid[turn.entered]),
            (_, 0) => String::new(),
            (_, rows) => format!(" and fall {}", counted(rows, "row")),
        };
        let (total, action, left) = (turns.len(), turn.step.word(), standing(&turn.after));
        captions.push(format!("Step {number} of {total}: {action}{more}. Frame {frames}; {left}."));
    }
    captions
}
