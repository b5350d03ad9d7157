//! A whole clearing in one still: numbered bombs, and an arrow to each crate that they destroy.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::ground::{self, centre};
use super::scene::Scene;
use crate::cover::board::{Board, CellIndex, Direction, Range};
use crate::cover::state::BoardState;
use crate::host::text::counted;
use crate::picture::canvas::palette::{BLUE, GREEN, INK, PURPLE, RED, TIMBER};
use crate::picture::canvas::{Color, Font, Markup, Pen, Picture, Point, Rect, Svg, point, real, towards};

/// Bombs take these in turn.
const COLORS: [Color; 5] = [RED, BLUE, GREEN, PURPLE, INK];
/// How far to the side an arrow runs, so that those along one line stay apart.
const LANES: [f64; 5] = [0.0, 4.0, -4.0, 8.0, -8.0];
/// At a smaller scale the numbers could not be read, and bombs are plain dots.
const LEAST_SCALE: f64 = 0.4;

pub fn numbered(scene: &Scene<'_>, range: Range, bombs: &[CellIndex]) -> Picture {
    let board = scene.board;
    let mut svg = scene.ground(&Svg::default(), |_| true);
    ground::player(&mut svg, centre(board, board.start()));
    let mut state = BoardState::new(board, range);
    let readable = scene.scale >= LEAST_SCALE;
    if readable {
        draw_in_detail(&mut svg, &mut state, bombs);
    } else {
        draw_in_outline(&mut svg, &mut state, bombs);
    }
    let outcome = match state.standing {
        0 => "all crates cleared".into(),
        left => format!("{} left standing", counted(left, "crate")),
    };
    scene.page(format!("{} of range {range}: {outcome}", counted(bombs.len(), "bomb")), &svg, |legend| {
        if readable {
            legend.add("bomb, in firing order", |svg| svg.badge(Point::default(), "1", 19.0, RED));
            legend.add_arrow("blast, to a crate that bears its number", Pen::new(RED, 2.0));
        } else {
            legend.add("bomb", |svg| drop(svg.path("M-6 0l6-6l6 6l-6 6Z").fill(RED)));
        }
    })
}

fn draw_in_detail(svg: &mut Svg, state: &mut BoardState<'_>, bombs: &[CellIndex]) {
    let board = state.board;
    let on_cell = bombs.iter().copied().zip(0..).into_group_map();
    let mut numbers = Svg::default();
    let mut lanes = TakenLanes::default();
    for (index, &bomb) in bombs.iter().enumerate() {
        let (color, label) = (COLORS[index % COLORS.len()], (index + 1).to_string());
        let from = centre(board, bomb);
        for (direction, hit) in Direction::ALL.into_iter().zip(state.fire(bomb)) {
            let Some(hit) = hit else { continue };
            let to = centre(board, hit);
            let ahead = towards(from, to);
            let aside = point(ahead.y.abs(), ahead.x.abs()) * lanes.lane(board, bomb, direction, hit);
            svg.arrow(&[from + aside, to + aside - ahead * 12.0], Pen::new(color, 2.0));
            // On a crate whose cell is bombed later, the number makes way for the badge.
            let (at, size) = if on_cell.contains_key(&hit) { (to + point(-9.0, -12.0), 8.0) } else { (to, 13.0) };
            let font = Font::new(size).bold().centred().color(color);
            numbers.rect(Rect::around(at, font.width(&label) + 1.0, size)).rounded(2.0).fill(TIMBER);
            numbers.text(at, &label, font);
        }
    }
    svg.append(&numbers);
    for (cell, indices) in on_cell.into_iter().sorted() {
        badges(svg, centre(board, cell), &indices);
    }
}

/// The lanes that are taken, as bits, between each two neighbouring cells.
#[derive(Default)]
struct TakenLanes(FxHashMap<(CellIndex, CellIndex), u8>);

impl TakenLanes {
    /// Takes the first lane that is free all the way from a bomb to its hit; if none is, the middle one.
    fn lane(&mut self, board: &Board, bomb: CellIndex, direction: Direction, hit: CellIndex) -> f64 {
        let cells =
            std::iter::successors(Some(bomb), |&cell| Some(board.step(cell, direction)).filter(|&next| next != hit));
        let stretches = cells.map(|cell| (cell, board.step(cell, direction))).map(|(a, b)| (a.min(b), a.max(b)));
        let taken = stretches.clone().filter_map(|stretch| self.0.get(&stretch)).fold(0, |all, lanes| all | lanes);
        let lane = taken.trailing_ones() as usize % LANES.len();
        stretches.for_each(|stretch| *self.0.entry(stretch).or_default() |= 1 << lane);
        LANES[lane]
    }
}

/// The numbers of the bombs on one cell: up to four in a square, or else the first and how many follow.
fn badges(svg: &mut Svg, at: Point, indices: &[usize]) {
    if indices.len() > 4 {
        return svg.badge(at, &format!("{} +{}", indices[0] + 1, indices.len() - 1), 15.0, INK);
    }
    let (across, down) = (indices.len().min(2), indices.len().div_ceil(2));
    for (place, &index) in indices.iter().enumerate() {
        let shift = point(real(place % 2) - real(across - 1) / 2.0, real(place / 2) - real(down - 1) / 2.0) * 18.0;
        let height = if indices.len() == 1 { 19.0 } else { 16.0 };
        svg.badge(at + shift, &(index + 1).to_string(), height, COLORS[index % COLORS.len()]);
    }
}

fn draw_in_outline(svg: &mut Svg, state: &mut BoardState<'_>, bombs: &[CellIndex]) {
    let mut dots = String::new();
    for &bomb in bombs {
        let Point { x, y } = centre(state.board, bomb);
        dots.put(format_args!("M{} {y}l14-14l14 14l-14 14Z", x - 14.0));
        state.fire(bomb);
    }
    svg.path(dots).fill(RED);
}
