//! Nearest neighbour choosing its targets, one after another.

use std::ops::Range;

use super::distances::{label_targets, moving_frames, nearest_choices};
use super::stranding::mark_stranding;
use super::{LAST_FRAME, MOST_FRAMES};
use crate::host::text::counted;
use crate::level::{Cell, Level};
use crate::picture::art;
use crate::picture::canvas::{Animation, Legend, Svg};
use crate::picture::route_line::RouteLine;
use crate::picture::viewport::{Viewport, explain_tiles};
use crate::rules::{Problem, State, Step, Turn};
use crate::solve::Stranding;

const VIEWPORT: Viewport = Viewport::WHOLE;

pub fn nearest(level: &Level, stranding: Option<&Stranding>) -> Vec<u8> {
    let problem = Problem::new(level);
    let legs = nearest_choices(&problem);
    let turns = legs.concat();
    let last = problem.state_after(&turns);

    let (line, mut legend) = (RouteLine::new(VIEWPORT, &turns), Legend::default());
    line.explain(&mut legend);
    for (state, target) in legs.iter().map(|leg| (&leg[0].before, target_of(leg))).chain([(last, None)]) {
        label_targets(&mut Svg::default(), &mut legend, &problem.model, state, target);
    }
    let marks = Svg::of(|svg| stranding.iter().for_each(|it| mark_stranding(svg, VIEWPORT, &mut legend, it)));
    let fatal = stranding.and_then(|stranding| stranding.fatal.as_ref());
    explain_tiles(&mut legend, level.grid());
    // The turns in `bright` are drawn in full, and those before them faintly.
    let frame = |state: &State, bright: Range<usize>, highlight: Highlight, caption: String| {
        let mut svg = VIEWPORT.with_tiles(&state.grid);
        svg.faded(0.22, &Svg::of(|svg| line.draw_turns(svg, 0..bright.start)));
        line.draw_turns(&mut svg, bright);
        if let Highlight::Hit = highlight {
            VIEWPORT.put(&mut svg, state.player, art::hit);
        }
        VIEWPORT.put(&mut svg, state.player, art::player);
        if let Highlight::Choice(target) = highlight {
            label_targets(&mut svg, &mut Legend::default(), &problem.model, state, target);
        }
        if let Highlight::Stranding = highlight {
            svg.append(&marks);
        }
        VIEWPORT.page(level.name(), "nearest neighbour", caption, legend.clone()).picture(&svg)
    };

    // A short route is walked step by step; a long one shows only its choices.
    let walks = legs.len() + turns.len() < MOST_FRAMES;
    let mut animation = Animation::default();
    let (mut done, mut frames) = (0, 0);
    for (leg, number) in legs.iter().zip(1..) {
        let away = moving_frames(leg);
        let caption =
            |frames| format!("Choice {number}: the nearest target is {away} frames away. So far: {frames} frames.");
        let choice = frame(&leg[0].before, done..done + leg.len(), Highlight::Choice(target_of(leg)), caption(frames));
        animation.show(&choice, if walks { 110 } else { 60 });
        for (turn, step) in leg.iter().zip(done + 1..) {
            frames += turn.frames;
            if walks {
                let highlight = if turn.step == Step::Swing { Highlight::Hit } else { Highlight::Move };
                animation.show(&frame(&turn.after, done..done + leg.len(), highlight, caption(frames)), 14);
            }
            if let Some(fatal) = fatal.filter(|fatal| fatal.step == step) {
                animation.show(&frame(&turn.after, done..step, Highlight::Stranding, fatal.to_string()), LAST_FRAME);
            }
        }
        done += leg.len();
    }
    let ending = if last.grid.is_cleared() {
        let moving = moving_frames(&turns);
        format!("Cleared in {frames} frames: {moving} moving + {} swinging.", frames - moving)
    } else {
        format!("Stranded after {frames} frames, with {} left.", counted(last.grid.targets().len(), "target"))
    };
    let highlight = if stranding.is_some() { Highlight::Stranding } else { Highlight::Choice(None) };
    animation.show(&frame(last, 0..done, highlight, ending), LAST_FRAME);
    animation.finish()
}

fn target_of(leg: &[Turn]) -> Option<Cell> {
    leg.last().map(|turn| turn.entered)
}

#[derive(Clone, Copy)]
enum Highlight {
    Choice(Option<Cell>),
    Move,
    Hit,
    Stranding,
}
