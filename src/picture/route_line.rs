//! A route as a line on the board. Stretches that pass the same cells run side by side, each in its own lane.

use std::ops::Range;

use itertools::Itertools;

use super::art::CELL;
use super::canvas::palette::{BLUE, GREEN, ORANGE, PAPER, PURPLE, RED};
use super::canvas::{Legend, Pen, Point, Svg, point};
use super::viewport::{LEFT, RIGHT, Viewport};
use crate::level::{CELLS, Cell};
use crate::rules::{Step, Turn};

/// Offsets from the middle of a cell, in the order of use.
const LANES: [f64; 9] = [0.0, 8.0, -8.0, 16.0, -16.0, 4.0, -4.0, 12.0, -12.0];
/// The line runs below the middle of a cell, which leaves the top to labels.
const MIDDLE: Point = point(0.0, 3.0);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MoveKind {
    Walk,
    Wrap,
    Fall,
    Knock,
    AirWalk,
    Run,
}

impl MoveKind {
    fn look(self) -> (&'static str, Pen) {
        match self {
            Self::Walk => ("walk or climb", Pen::new(RED, 2.5)),
            Self::Wrap => ("wrap to the other side", Pen::new(PURPLE, 4.0)),
            Self::Fall => ("fall", Pen::new(BLUE, 2.5).dashed("5 6")),
            Self::Knock => ("ride the blast down", Pen::new(ORANGE, 3.0).dashed("9 6 0 6")),
            Self::AirWalk => ("air-walk", Pen::new(GREEN, 3.2).dashed("0 6")),
            Self::Run => ("run ahead of a hit", Pen::new(ORANGE, 4.0)),
        }
    }
}

/// A move to the next cell.
struct LineSegment {
    turn: usize,
    kind: MoveKind,
    from: Cell,
    to: Cell,
    heading: Point,
    /// How far its lane lies from the middle of the cells.
    shift: Point,
}

impl LineSegment {
    fn is_level(&self) -> bool {
        self.from.row() == self.to.row()
    }
}

pub struct RouteLine {
    viewport: Viewport,
    segments: Vec<LineSegment>,
}

impl RouteLine {
    pub fn new(viewport: Viewport, turns: &[Turn]) -> Self {
        let mut segments: Vec<LineSegment> =
            turns.iter().enumerate().flat_map(|(index, turn)| segments(index, turn)).collect();
        // For level and for upright stretches: how often each lane of each cell is taken.
        let mut taken = [[[0_u32; LANES.len()]; 2]; CELLS];
        for stretch in segments.chunk_by_mut(|one, next| one.heading == next.heading) {
            let level = stretch[0].is_level();
            let cells = stretch.iter().map(|segment| segment.to).chain([stretch[0].from]);
            let crowd = |&lane: &usize| cells.clone().map(|cell| taken[cell.index()][usize::from(level)][lane]).max();
            let lane = (0..LANES.len()).min_by_key(crowd).unwrap_or(0);
            cells.for_each(|cell| taken[cell.index()][usize::from(level)][lane] += 1);
            for segment in stretch {
                segment.shift = if level { point(0.0, LANES[lane]) } else { point(LANES[lane], 0.0) };
            }
        }
        Self { viewport, segments }
    }

    pub fn explain(&self, legend: &mut Legend) {
        for (label, pen) in self.segments.iter().map(|segment| segment.kind).sorted().dedup().map(MoveKind::look) {
            legend.add_arrow(label, pen);
        }
    }

    /// Draws all of it, with a pale edge that lifts it off the tiles.
    pub fn draw(&self, svg: &mut Svg) {
        for line in (0..self.segments.len()).flat_map(|index| self.lines(index)) {
            svg.line(&line, Pen::new(PAPER, 5.0));
        }
        self.draw_turns(svg, 0..usize::MAX);
    }

    /// Draws a range of its turns, counted from 0.
    pub fn draw_turns(&self, svg: &mut Svg, turns: Range<usize>) {
        for index in self.first_segment(turns.start)..self.first_segment(turns.end) {
            let LineSegment { kind, heading, .. } = self.segments[index];
            let pen = kind.look().1;
            for line in self.lines(index) {
                let [.., before, end] = line[..] else { continue };
                if kind == MoveKind::Wrap {
                    svg.arrow(&line, pen);
                } else {
                    svg.line(&line, pen);
                    svg.arrowhead(before.lerp(end, 0.5) + heading * 4.5, heading, 9.0).fill(pen.color);
                }
            }
        }
    }

    /// The same line with every stretch drawn as a walk.
    pub fn plain(mut self) -> Self {
        self.segments.iter_mut().for_each(|segment| segment.kind = MoveKind::Walk);
        self
    }

    fn first_segment(&self, turn: usize) -> usize {
        self.segments.partition_point(|segment| segment.turn < turn)
    }

    /// Where the line is when this turn begins, unless it never moves.
    pub fn at_turn(&self, turn: usize) -> Option<Point> {
        match self.first_segment(turn) {
            0 => self.segments.first().map(|first| self.corner(first.from, first, None)),
            done => Some(self.end(done - 1)),
        }
    }

    /// Where `segment` meets `other` in `cell`: at a bend, where their lanes cross.
    fn corner(&self, cell: Cell, segment: &LineSegment, other: Option<&LineSegment>) -> Point {
        let across = other.filter(|other| other.is_level() != segment.is_level());
        self.viewport.centre(cell) + MIDDLE + segment.shift + across.map_or(Point::default(), |other| other.shift)
    }

    fn end(&self, index: usize) -> Point {
        self.corner(self.segments[index].to, &self.segments[index], self.segments.get(index + 1))
    }

    /// One line, or two for a wrap. After a turn on the spot, it begins with the hop from the last lane.
    fn lines(&self, index: usize) -> Vec<Vec<Point>> {
        let segment = &self.segments[index];
        let last = index.checked_sub(1);
        let (start, end) = (self.corner(segment.from, segment, last.map(|last| &self.segments[last])), self.end(index));
        let mut line: Vec<Point> = last.map(|last| self.end(last)).filter(|&hop| hop != start).into_iter().collect();
        line.push(start);
        if !wraps(segment.from, segment.to) {
            line.push(end);
            return vec![line];
        }
        let (out, back) = if segment.heading.x > 0.0 { (RIGHT, LEFT) } else { (LEFT, RIGHT) };
        let overhang = segment.heading * (CELL / 7.0);
        line.push(point(out, start.y) + overhang);
        vec![line, vec![point(back, end.y) - overhang, end]]
    }
}

fn wraps(from: Cell, to: Cell) -> bool {
    from.column().abs_diff(to.column()) > 1
}

fn segments(index: usize, turn: &Turn) -> Vec<LineSegment> {
    const DOWN: Point = point(0.0, 1.0);
    let segment =
        |kind, from, to, heading| LineSegment { turn: index, kind, from, to, heading, shift: Point::default() };
    let (from, entered) = (turn.before.player, turn.entered);
    let heading = match turn.step {
        Step::Swing | Step::HitAndRun | Step::EndRun => return Vec::new(),
        Step::Left | Step::AirLeft | Step::DownLeft => point(-1.0, 0.0),
        Step::Right | Step::AirRight | Step::DownRight => point(1.0, 0.0),
        Step::Up => point(0.0, -1.0),
        Step::Down | Step::Knock => DOWN,
    };
    let drop = |kind, top: Cell| {
        let cell = move |row| Cell::new(row, top.column());
        (top.row()..turn.after.player.row()).map(move |row| segment(kind, cell(row), cell(row + 1), DOWN))
    };
    let kind = match turn.step {
        Step::Knock => return drop(MoveKind::Knock, from).collect(),
        Step::Down if turn.fallen_rows() > 0 => return drop(MoveKind::Fall, from).collect(),
        Step::DownLeft | Step::DownRight => {
            let top = turn.step.beside(from);
            return vec![segment(MoveKind::Walk, from, top, heading), segment(MoveKind::Walk, top, entered, DOWN)];
        }
        Step::AirLeft | Step::AirRight => MoveKind::AirWalk,
        _ if turn.before.run.is_some() => MoveKind::Run,
        _ if wraps(from, entered) => MoveKind::Wrap,
        _ => MoveKind::Walk,
    };
    std::iter::once(segment(kind, from, entered, heading)).chain(drop(MoveKind::Fall, entered)).collect()
}
