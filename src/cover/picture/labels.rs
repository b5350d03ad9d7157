//! What a reduced board's picture adds: its loops, barriers and doors, and their names.

use itertools::Itertools;

use super::ground::{CELL, middle, sample};
use crate::cover::board::{Board, Position};
use crate::cover::reduction::{Assignment, Formula, LOOP_COLUMNS, Literal, barrier_row};
use crate::picture::canvas::palette::{BLUE, DARK_STONE, GREEN, PURPLE};
use crate::picture::canvas::{Font, Legend, Pen, Point, Rect, Svg, point, real};

const CLAUSE_FONT: Font = Font::new(14.0).color(GREEN).bold().flush_right();
const WIDEST_CLAUSE: f64 = 220.0;
const LOOP_PEN: Pen = Pen::new(PURPLE, 5.0);

pub struct Labels {
    formula: Formula,
    assignment: Option<Assignment>,
    clauses: Vec<String>,
}

impl Labels {
    /// A `clearing` within the budget gives the loops their values.
    pub fn new(formula: Formula, clearing: Option<&[Position]>) -> Self {
        let names = |clause: &Vec<Literal>| clause.iter().copied().map(name).join(" ∨ ");
        let spelt = |clause| CLAUSE_FONT.fit(&format!("({})", names(clause)), WIDEST_CLAUSE);
        let assignment = clearing.filter(|it| it.len() <= formula.budget()).map(|it| formula.assignment_of(it));
        Self { clauses: formula.clauses.iter().map(spelt).collect(), formula, assignment }
    }

    pub fn budget_note(&self) -> String {
        format!("; {} bombs are enough exactly if the formula is satisfiable", self.formula.budget())
    }

    /// The room that the captions need, left of the board and above it.
    pub fn margins(&self) -> Point {
        let widest = self.clauses.iter().map(|clause| CLAUSE_FONT.width(clause)).fold(0.0, f64::max);
        point(widest.ceil() + 10.0, 24.0)
    }

    pub fn under_crates(&self, svg: &mut Svg, board: &Board) {
        for clause in 0..self.clauses.len() {
            let top = real(barrier_row(clause)) * CELL;
            barrier(svg, Rect::new(0.0, top, real(board.columns()) * CELL, CELL));
        }
        let loops = Svg::of(|svg| {
            for variable in 0..self.formula.variables {
                let corners: Vec<_> =
                    self.formula.loop_corners(variable).map(|(row, column)| middle(row, column)).collect();
                svg.polygon(&corners).stroke(LOOP_PEN);
            }
        });
        svg.faded(0.45, &loops);
    }

    pub fn doors(&self, svg: &mut Svg, standing: impl Fn(usize, usize) -> bool) {
        for door in self.formula.doors().filter(|door| standing(door.row, door.column)) {
            let at = middle(door.row, door.column);
            door_frame(svg, at);
            // The name goes on the wall beside the door, towards the middle of the loop.
            let font = Font::new(21.0).bold();
            let (shift, font) = if door.literal.positive { (26.0, font) } else { (-26.0, font.flush_right()) };
            svg.text(at + point(shift, 0.0), &name(door.literal), font);
        }
    }

    /// Names the loops and the clauses around a board whose top left is `corner`, at `cell` pixels a cell.
    pub fn captions(&self, svg: &mut Svg, corner: Point, cell: f64) {
        let font = Font::new((1.6 * cell).min(15.0)).bold().centred().color(PURPLE);
        for variable in 0..self.formula.variables {
            let value =
                self.assignment.as_ref().map_or_else(String::new, |values| format!(" = {}", values.0[variable]));
            let x = corner.x + cell * (real(LOOP_COLUMNS * variable) + 5.5);
            svg.text(point(x, 9.0), &(name(Literal { variable, positive: true }) + &value), font);
        }
        for (clause, label) in self.clauses.iter().enumerate() {
            svg.text(corner + point(-8.0, cell * (real(barrier_row(clause)) + 0.5)), label, CLAUSE_FONT);
        }
    }

    pub fn explain(legend: &mut Legend) {
        let line = [point(-24.0, 0.0), point(24.0, 0.0)];
        legend.add("a variable's loop", sample(|svg, _| svg.faded(0.45, &Svg::of(|svg| svg.line(&line, LOOP_PEN)))));
        legend.add("a clause's barrier", sample(|svg, at| barrier(svg, Rect::around(at, CELL, CELL))));
        legend.add("a literal's door", sample(door_frame));
    }
}

fn barrier(svg: &mut Svg, band: Rect) {
    svg.rect(band).fill(DARK_STONE);
    svg.faded(0.3, &Svg::of(|svg| drop(svg.rect(band).fill(GREEN))));
}

fn door_frame(svg: &mut Svg, at: Point) {
    svg.rect(Rect::around(at, 32.0, 32.0)).stroke(Pen::new(BLUE, 6.0));
}

fn name(literal: Literal) -> String {
    format!("{}x{}", if literal.positive { "" } else { "¬" }, literal.variable + 1)
}
