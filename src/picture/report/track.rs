//! The way that a player took, pixel by pixel, as a line on the board.

use std::ops::Range;

use crate::level::Cell;
use crate::picture::art::CELL;
use crate::picture::canvas::{Pen, Point, Svg, point, towards};
use crate::picture::viewport::{Viewport, cell_width};

/// The frames from one arrowhead to the next.
const ARROW_FRAMES: usize = 28;

/// A place as the game counts it, from the floor of row 0 and the middle of column 0. Both coordinates wrap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pixel {
    pub x: u8,
    pub y: u8,
}

/// One life of a run, a frame at a time.
pub struct Track {
    /// The phase's clock at its start.
    pub start: usize,
    pub places: Vec<Pixel>,
    /// The target tiles left.
    pub targets: Vec<u32>,
}

impl Pixel {
    pub const COLUMN: u8 = 16;
    pub const ROW: u8 = 32;

    pub fn at(cell: Cell) -> Self {
        Self { x: cell.column() * Self::COLUMN, y: cell.row() * Self::ROW }
    }

    /// The nearest.
    pub fn cell(self) -> Cell {
        Cell::new(self.y.wrapping_add(Self::ROW / 2) / Self::ROW, self.x.wrapping_add(Self::COLUMN / 2) / Self::COLUMN)
    }

    pub(super) fn on(self, viewport: Viewport) -> Point {
        let (cell, centre) = (self.cell(), Self::at(self.cell()));
        let share = |own: u8, centre: u8, size: u8| f64::from(own.wrapping_sub(centre).cast_signed()) / f64::from(size);
        let off =
            point(share(self.x, centre.x, Self::COLUMN) * cell_width(cell), share(self.y, centre.y, Self::ROW) * CELL);
        viewport.centre(cell) + off
    }
}

impl Track {
    /// Draws the part between two readings of the clock. The pen is lifted where he crosses the screen's edge.
    pub(super) fn draw(&self, svg: &mut Svg, viewport: Viewport, clock: Range<usize>, pen: Pen, has_arrows: bool) {
        let [from, to] = [clock.start.saturating_sub(1), clock.end]
            .map(|clock| clock.saturating_sub(self.start).min(self.places.len()));
        let mut places = self.places[from..to].to_vec();
        places.dedup();
        for stretch in places.chunk_by(|one, next| one.cell().column().abs_diff(next.cell().column()) <= 1) {
            let points: Vec<Point> = stretch.iter().map(|place| place.on(viewport)).collect();
            let bends = points
                .windows(3)
                .filter(|three| (towards(three[0], three[1]) - towards(three[1], three[2])).length() > 0.01);
            let ends = [points[0], points[points.len() - 1]];
            svg.line(
                &[ends[0]].into_iter().chain(bends.map(|three| three[1])).chain([ends[1]]).collect::<Vec<_>>(),
                pen,
            );
            for pair in points.windows(2).skip(ARROW_FRAMES / 3).step_by(ARROW_FRAMES).filter(|_| has_arrows) {
                svg.arrowhead(pair[1], towards(pair[0], pair[1]), 9.0).fill(pen.color);
            }
        }
    }
}
