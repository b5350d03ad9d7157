//! A route as a line on the board. Stretches that pass the same cells run side by side, each in its own lane.

use std::ops::Range;

use super::art::CELL;
use super::board::{Board, LEFT, RIGHT};
use super::canvas::palette::{BLUE, GREEN, ORANGE, PAPER, PURPLE, RED};
use super::canvas::{Legend, Pen, Point, Svg, point};
use crate::level::{CELLS, Cell};
use crate::rules::{Step, Turn};

/// Offsets from the middle of a cell, in the order of use.
const LANES: [f64; 9] = [0.0, 8.0, -8.0, 16.0, -16.0, 4.0, -4.0, 12.0, -12.0];
/// The trail runs below the middle of a cell, which leaves the top to labels.
const MIDDLE: Point = point(0.0, 3.0);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Gait {
    Walk,
    Wrap,
    Fall,
    Knock,
    AirWalk,
}

impl Gait {
    const ALL: [Self; 5] = [Self::Walk, Self::Wrap, Self::Fall, Self::Knock, Self::AirWalk];

    fn look(self) -> (&'static str, Pen) {
        match self {
            Self::Walk => ("walk or climb", Pen::new(RED, 2.5)),
            Self::Wrap => ("wrap to the other side", Pen::new(PURPLE, 4.0)),
            Self::Fall => ("fall", Pen::new(BLUE, 2.5).dashed("5 6")),
            Self::Knock => ("ride the blast down", Pen::new(ORANGE, 3.0).dashed("9 6 0 6")),
            Self::AirWalk => ("air-walk", Pen::new(GREEN, 3.2).dashed("0 6")),
        }
    }
}

/// A move to the next cell.
struct Stride {
    turn: usize,
    gait: Gait,
    from: Cell,
    to: Cell,
    heading: Point,
    /// How far its lane lies from the middle of the cells.
    shift: Point,
}

impl Stride {
    fn is_level(&self) -> bool {
        self.from.row() == self.to.row()
    }
}

pub struct Trail {
    board: Board,
    strides: Vec<Stride>,
}

impl Trail {
    pub fn new(board: Board, turns: &[Turn]) -> Self {
        let mut strides: Vec<Stride> =
            turns.iter().enumerate().flat_map(|(index, turn)| strides(index, turn)).collect();
        // For level and for upright stretches: how often each lane of each cell is taken.
        let mut taken = [[[0_u32; LANES.len()]; 2]; CELLS];
        for stretch in strides.chunk_by_mut(|one, next| one.heading == next.heading) {
            let level = stretch[0].is_level();
            let cells = stretch.iter().map(|stride| stride.to).chain([stretch[0].from]);
            let crowd = |&lane: &usize| cells.clone().map(|cell| taken[cell.index()][usize::from(level)][lane]).max();
            let lane = (0..LANES.len()).min_by_key(crowd).unwrap_or(0);
            cells.for_each(|cell| taken[cell.index()][usize::from(level)][lane] += 1);
            for stride in stretch {
                stride.shift = if level { point(0.0, LANES[lane]) } else { point(LANES[lane], 0.0) };
            }
        }
        Self { board, strides }
    }

    pub fn explain(&self, legend: &mut Legend) {
        for gait in Gait::ALL.into_iter().filter(|&gait| self.strides.iter().any(|stride| stride.gait == gait)) {
            let (label, pen) = gait.look();
            legend.add_arrow(label, pen);
        }
    }

    /// Draws all of it, with a pale edge that lifts it off the tiles.
    pub fn draw(&self, svg: &mut Svg) {
        for line in (0..self.strides.len()).flat_map(|index| self.lines(index)) {
            svg.line(&line, Pen::new(PAPER, 5.0));
        }
        self.draw_turns(svg, 0..usize::MAX);
    }

    /// Draws a range of its turns, counted from 0.
    pub fn draw_turns(&self, svg: &mut Svg, turns: Range<usize>) {
        for index in self.first_stride(turns.start)..self.first_stride(turns.end) {
            let Stride { gait, heading, .. } = self.strides[index];
            let pen = gait.look().1;
            for line in self.lines(index) {
                let [.., before, end] = line[..] else { continue };
                if gait == Gait::Wrap {
                    svg.arrow(&line, pen);
                } else {
                    svg.line(&line, pen);
                    svg.arrowhead(before.between(end, 0.5) + heading * 4.5, heading, 9.0).fill(pen.color);
                }
            }
        }
    }

    /// The same trail with every stretch drawn as a walk.
    pub fn plain(mut self) -> Self {
        self.strides.iter_mut().for_each(|stride| stride.gait = Gait::Walk);
        self
    }

    fn first_stride(&self, turn: usize) -> usize {
        self.strides.partition_point(|stride| stride.turn < turn)
    }

    /// Where the trail is when this turn begins, unless it never moves.
    pub fn at_turn(&self, turn: usize) -> Option<Point> {
        match self.first_stride(turn) {
            0 => self.strides.first().map(|first| self.corner(first.from, first, None)),
            done => Some(self.end(done - 1)),
        }
    }

    /// Where `stride` meets `other` in `cell`: at a bend, where their lanes cross.
    fn corner(&self, cell: Cell, stride: &Stride, other: Option<&Stride>) -> Point {
        let across = other.filter(|other| other.is_level() != stride.is_level());
        self.board.centre(cell) + MIDDLE + stride.shift + across.map_or(Point::default(), |other| other.shift)
    }

    fn end(&self, index: usize) -> Point {
        self.corner(self.strides[index].to, &self.strides[index], self.strides.get(index + 1))
    }

    /// One line, or two for a wrap. After a turn on the spot, it begins with the hop from the last lane.
    fn lines(&self, index: usize) -> Vec<Vec<Point>> {
        let stride = &self.strides[index];
        let last = index.checked_sub(1);
        let (start, end) = (self.corner(stride.from, stride, last.map(|last| &self.strides[last])), self.end(index));
        let mut line: Vec<Point> = last.map(|last| self.end(last)).filter(|&hop| hop != start).into_iter().collect();
        line.push(start);
        if !wraps(stride.from, stride.to) {
            line.push(end);
            return vec![line];
        }
        let (out, back) = if stride.heading.x > 0.0 { (RIGHT, LEFT) } else { (LEFT, RIGHT) };
        let overhang = stride.heading * (CELL / 7.0);
        line.push(point(out, start.y) + overhang);
        vec![line, vec![point(back, end.y) - overhang, end]]
    }
}

fn wraps(from: Cell, to: Cell) -> bool {
    from.column().abs_diff(to.column()) > 1
}

fn strides(index: usize, turn: &Turn) -> Vec<Stride> {
    const DOWN: Point = point(0.0, 1.0);
    let stride = |gait, from, to, heading| Stride { turn: index, gait, from, to, heading, shift: Point::default() };
    let (from, entered) = (turn.before.player, turn.entered);
    let heading = match turn.step {
        Step::Swing => return Vec::new(),
        Step::Left | Step::AirLeft => point(-1.0, 0.0),
        Step::Right | Step::AirRight => point(1.0, 0.0),
        Step::Up => point(0.0, -1.0),
        Step::Down | Step::Knock => DOWN,
    };
    let drop = |gait, top: Cell| {
        let cell = move |row| Cell::new(row, top.column());
        (top.row()..turn.after.player.row()).map(move |row| stride(gait, cell(row), cell(row + 1), DOWN))
    };
    let gait = match turn.step {
        Step::Knock => return drop(Gait::Knock, from).collect(),
        Step::AirLeft | Step::AirRight => Gait::AirWalk,
        _ if wraps(from, entered) => Gait::Wrap,
        _ => Gait::Walk,
    };
    std::iter::once(stride(gait, from, entered, heading)).chain(drop(Gait::Fall, entered)).collect()
}
