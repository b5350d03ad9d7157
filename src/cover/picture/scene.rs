//! What all pictures of a board share: its scale, its margins, its ground and its legend.

use super::ground::{self, CELL, centre, sample};
use super::labels::Labels;
use crate::cover::board::{Board, CellIndex, Position};
use crate::cover::reduction::Formula;
use crate::host::text::counted;
use crate::picture::canvas::palette::{DARK_STONE, MUTED};
use crate::picture::canvas::{Font, Legend, Page, Picture, Point, Svg, point, real};

/// Room for the row and column numbers.
const RULER: Point = point(30.0, 18.0);

pub struct Scene<'a> {
    pub board: &'a Board,
    title: &'a str,
    labels: Option<Labels>,
    /// Pixels to one unit of the drawing.
    pub scale: f64,
}

impl<'a> Scene<'a> {
    /// The board is shrunk to about `longest` pixels a side, but no further than four a cell.
    pub fn new(title: &'a str, board: &'a Board, clearing: Option<&[Position]>, longest: f64) -> Self {
        // Whole pixels to a cell keep the edges sharp.
        let scale = ((longest / real(board.rows().max(board.columns())) / 2.0).floor() * 2.0 / CELL).clamp(0.1, 1.2);
        let labels = Formula::of_board(board).map(|formula| Labels::new(formula, clearing));
        let scale = if labels.is_some() { scale.min(0.6) } else { scale };
        Self { board, title, labels, scale }
    }

    /// The board before any bomb.
    pub fn bare(&self) -> Picture {
        let board = self.board;
        let mut svg = self.ground(&Svg::default(), |_| true);
        ground::player(&mut svg, centre(board, board.start()));
        let size = format!("{} by {}, {}", board.rows(), board.columns(), counted(board.crate_count(), "crate"));
        let budget = self.labels.as_ref().map_or_else(String::new, Labels::budget_note);
        self.page(size + &budget, &svg, |_| ())
    }

    /// The floor with `paint` on it, the walls, and the crates that are standing.
    pub fn ground(&self, paint: &Svg, standing: impl Fn(CellIndex) -> bool) -> Svg {
        let board = self.board;
        let mut svg = Svg::default();
        ground::floor(&mut svg, board);
        svg.append(paint);
        ground::walls(&mut svg, board);
        if let Some(labels) = &self.labels {
            labels.under_crates(&mut svg, board);
        }
        let crates: Vec<_> = board.crates().filter(|&cell| standing(cell)).map(|cell| centre(board, cell)).collect();
        ground::crates(&mut svg, &crates);
        if let Some(labels) = &self.labels {
            labels.doors(&mut svg, |row, column| standing(board.cell(row, column)));
        }
        svg
    }

    /// Puts a drawing of the board on a page. `explain` adds its own marks to the legend.
    pub fn page(&self, subtitle: String, drawing: &Svg, explain: impl FnOnce(&mut Legend)) -> Picture {
        let cell = CELL * self.scale;
        let mut legend = Legend::default();
        legend.add("player", sample(ground::player));
        legend.add("crate", sample(|svg, at| ground::crates(svg, &[at])));
        legend.add("wall", sample(|svg, at| ground::tint(svg, [at], DARK_STONE)));
        let corner = self.labels.as_ref().map_or(RULER, Labels::margins);
        let mut svg = Svg::default();
        svg.place(corner, self.scale, drawing);
        if let Some(labels) = &self.labels {
            labels.captions(&mut svg, corner, cell);
            Labels::explain(&mut legend);
        } else {
            self.rulers(&mut svg, cell);
        }
        explain(&mut legend);
        let (width, height) = (corner.x + cell * real(self.board.columns()), corner.y + cell * real(self.board.rows()));
        Page { title: self.title.into(), subtitle, legend, width, height }.picture(&svg)
    }

    fn rulers(&self, svg: &mut Svg, cell: f64) {
        let font = Font::new(11.0).color(MUTED);
        let every = [1, 2, 5].into_iter().find(|&every| cell * real(every) >= 30.0).unwrap_or(10);
        let along = |index: usize| cell * (real(index) + 0.5);
        for row in (0..self.board.rows()).step_by(every) {
            svg.text(point(RULER.x - 6.0, RULER.y + along(row)), &row.to_string(), font.flush_right());
        }
        for column in (0..self.board.columns()).step_by(every) {
            svg.text(point(RULER.x + along(column), 7.0), &column.to_string(), font.centred());
        }
    }
}
