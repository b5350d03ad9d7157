//! The way that a player took, pixel by pixel, as a line on the board.

use std::ops::Range;

use itertools::{Itertools, chain};

use crate::level::{COLUMN_WIDTH, Pixel, ROW_HEIGHT};
use crate::picture::art::CELL;
use crate::picture::canvas::{Pen, Point, Svg, point, towards};
use crate::picture::viewport::{Viewport, cell_width};

/// The frames from one arrowhead to the next.
const ARROW_FRAMES: usize = 28;

/// One life of a run, a frame at a time.
pub struct Track {
    /// The phase's clock at its start.
    pub start: usize,
    pub places: Vec<Pixel>,
    /// The target tiles left.
    pub targets: Vec<u32>,
}

fn point_of(place: Pixel, viewport: Viewport) -> Point {
    let cell = place.nearest_cell();
    let share = |pixels: i16, size: u8| f64::from(pixels) / f64::from(size);
    let (across, down) = (share(place.right_of(cell), COLUMN_WIDTH), share(place.below(cell), ROW_HEIGHT));
    viewport.centre(cell) + point(across * cell_width(cell), down * CELL)
}

impl Track {
    /// Draws the part between two readings of the clock. The pen is lifted where he crosses the screen's edge.
    pub(super) fn draw(&self, svg: &mut Svg, viewport: Viewport, clock: Range<usize>, pen: Pen, has_arrows: bool) {
        let [from, to] = [clock.start.saturating_sub(1), clock.end]
            .map(|clock| clock.saturating_sub(self.start).min(self.places.len()));
        let places = self.places[from..to].iter().copied().dedup().collect_vec();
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
