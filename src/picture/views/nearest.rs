//! Nearest neighbour choosing its targets, one after another.

use std::ops::Range;

use super::distances::{label_targets, leg_turns, moving_frames};
use super::{LAST_FRAME, MOST_FRAMES};
use crate::level::{Cell, Level};
use crate::picture::art;
use crate::picture::board::{Board, explain_tiles};
use crate::picture::canvas::{Animation, Legend, Picture, Svg};
use crate::picture::trail::Trail;
use crate::rules::{Problem, State, Step, Turn};
use crate::solve::nearest_legs;
use crate::text::counted;

const BOARD: Board = Board::WHOLE;

struct Film<'a> {
    level: &'a Level,
    problem: &'a Problem,
    trail: Trail,
    legend: Legend,
}

pub fn nearest(level: &Level) -> Vec<u8> {
    let problem = Problem::new(level);
    let (legs, clears) = nearest_legs(&problem);
    let legs: Vec<Vec<Turn>> = legs.iter().map(|leg| leg_turns(&problem.model, leg)).collect();
    let turns = legs.concat();
    let last = turns.last().map_or(&problem.start, |turn| &turn.after);

    let (trail, mut legend) = (Trail::new(BOARD, &turns), Legend::default());
    trail.explain(&mut legend);
    for (state, target) in legs.iter().map(|leg| (&leg[0].before, target_of(leg))).chain([(last, None)]) {
        label_targets(&mut Svg::default(), &mut legend, &problem.model, state, target);
    }
    explain_tiles(&mut legend, level.grid());
    let film = Film { level, problem: &problem, trail, legend };

    // A short route is walked step by step; a long one shows only its choices.
    let walks = legs.len() + turns.len() < MOST_FRAMES;
    let mut animation = Animation::default();
    let (mut done, mut frames) = (0, 0);
    for (leg, number) in legs.iter().zip(1..) {
        let away = moving_frames(leg);
        let caption =
            |frames| format!("Choice {number}: the nearest target is {away} frames away. So far: {frames} frames.");
        let choice =
            film.frame(&leg[0].before, done..done + leg.len(), Moment::Choice(target_of(leg)), caption(frames));
        animation.show(&choice, if walks { 110 } else { 60 });
        for turn in leg {
            frames += turn.frames;
            if walks {
                let moment = if turn.step == Step::Swing { Moment::Hit } else { Moment::Move };
                animation.show(&film.frame(&turn.after, done..done + leg.len(), moment, caption(frames)), 14);
            }
        }
        done += leg.len();
    }
    let ending = if clears {
        let moving = moving_frames(&turns);
        format!("Cleared in {frames} frames: {moving} moving + {} swinging.", frames - moving)
    } else {
        format!("Stranded after {frames} frames, with {} left.", counted(last.grid.targets().len(), "target"))
    };
    animation.show(&film.frame(last, 0..done, Moment::Choice(None), ending), LAST_FRAME);
    animation.finish()
}

fn target_of(leg: &[Turn]) -> Option<Cell> {
    leg.last().map(|turn| turn.entered)
}

#[derive(Clone, Copy)]
enum Moment {
    Choice(Option<Cell>),
    Move,
    Hit,
}

impl Film<'_> {
    /// The turns in `bright` are drawn in full, and those before them faintly.
    fn frame(&self, state: &State, bright: Range<usize>, moment: Moment, caption: String) -> Picture {
        let mut svg = BOARD.with_tiles(&state.grid);
        svg.faded(0.22, &Svg::of(|svg| self.trail.draw_turns(svg, 0..bright.start)));
        self.trail.draw_turns(&mut svg, bright);
        if let Moment::Hit = moment {
            BOARD.put(&mut svg, state.player, art::hit);
        }
        BOARD.put(&mut svg, state.player, art::player);
        if let Moment::Choice(target) = moment {
            label_targets(&mut svg, &mut Legend::default(), &self.problem.model, state, target);
        }
        BOARD.page(self.level.name(), "nearest neighbour", caption, self.legend.clone()).picture(&svg)
    }
}
