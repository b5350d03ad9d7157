//! The way that a player took, pixel by pixel, as a line on the board.

use std::ops::Range;

use itertools::{Itertools, chain};

use crate::coach::Trace;
use crate::level::{COLUMN_WIDTH, Pixel, ROW_HEIGHT};
use crate::picture::art::CELL;
use crate::picture::canvas::{Pen, Point, Svg, point, towards};
use crate::picture::viewport::{Viewport, cell_width};

/// The frames from one arrowhead to the next.
const ARROW_FRAMES: usize = 28;

/// One life of a run, on a board.
pub struct Track<'a> {
    trace: &'a Trace,
    viewport: Viewport,
}

fn point_of(place: Pixel, viewport: Viewport) -> Point {
    let cell = place.nearest_cell();
    let share = |pixels: i16, size: u8| f64::from(pixels) / f64::from(size);
    let (across, down) = (share(place.right_of(cell), COLUMN_WIDTH), share(place.below(cell), ROW_HEIGHT));
    viewport.centre(cell) + point(across * cell_width(cell), down * CELL)
}

impl<'a> Track<'a> {
    pub fn new(trace: &'a Trace, viewport: Viewport) -> Self {
        Self { trace, viewport }
    }

    /// His places from the end of one frame of the movie to the end of another.
    fn places(&self, frames: Range<usize>) -> impl Iterator<Item = Pixel> {
        self.trace.moments.iter().filter(move |it| (frames.start..=frames.end).contains(&it.frame)).map(|it| it.place)
    }

    pub fn start_of(&self, frames: Range<usize>) -> Option<Point> {
        self.places(frames).next().map(|place| point_of(place, self.viewport))
    }

    /// The pen is lifted where he crosses the screen's edge.
    pub fn draw(&self, svg: &mut Svg, frames: Range<usize>, pen: Pen, has_arrows: bool) {
        let (places, viewport) = (self.places(frames).dedup().collect_vec(), self.viewport);
        let column = |place: &Pixel| place.nearest_cell().column();
        for stretch in places.chunk_by(|one, next| column(one).abs_diff(column(next)) <= 1) {
            let points = stretch.iter().map(|&place| point_of(place, viewport)).collect_vec();
            let is_bend =
                |three: &&[Point]| (towards(three[0], three[1]) - towards(three[1], three[2])).length() > 0.01;
            let bends = points.windows(3).filter(is_bend).map(|three| three[1]);
            svg.line(&chain!([points[0]], bends, points.last().copied()).collect_vec(), pen);
            for pair in points.windows(2).skip(ARROW_FRAMES / 3).step_by(ARROW_FRAMES).filter(|_| has_arrows) {
                svg.arrowhead(pair[1], towards(pair[0], pair[1]), 9.0).fill(pen.color);
            }
        }
    }
}
