//! The frames that a player is behind, over the phase's clock: behind his own order, and behind the best route.

use super::comparison::{LEAST_COSTLY, PhaseSection, stroke};
use super::lead::arrival;
use super::plot::{ChartAxis, Plot};
use super::track::Track;
use crate::picture::canvas::palette::{BLUE, GREEN, INK, MUTED, RED};
use crate::picture::canvas::{Font, Legend, Pen, Picture, Point, Rect, Svg, extent, point, real};

const AREA: Rect = Rect::new(56.0, 26.0, 690.0, 170.0);

struct TimeChart {
    plot: Plot,
    svg: Svg,
    legend: Legend,
}

impl TimeChart {
    /// The empty plot, large enough for these heights.
    fn new(frames: u32, heights: impl Iterator<Item = f64>) -> Self {
        let mut across = ChartAxis::rounded((0.0, frames.into()));
        across.high = frames.max(1).into();
        let plot = Plot { area: AREA, axes: [across, ChartAxis::rounded(extent(heights.chain([LEAST_COSTLY])))] };
        let font = Font::new(12.0).color(MUTED);
        let mut svg = plot.grid("behind", font, |clock| clock.to_string());
        let below = point(AREA.x + AREA.width / 2.0, AREA.y + AREA.height + 34.0);
        svg.text(below, "the phase's clock, in frames", font.centred());
        Self { plot, svg, legend: Legend::default() }
    }

    fn with_line(mut self, title: &str, label: &str, points: &[Point], pen: Pen) -> (Picture, Legend) {
        self.svg.line(&self.plot.places(points.iter().copied()), pen);
        self.legend.add(label, |svg| stroke(svg, pen));
        (Picture::new(title, AREA.x + AREA.width + 24.0, AREA.y + AREA.height + 44.0, &self.svg), self.legend)
    }
}

impl PhaseSection {
    /// A bar for each leg, and their sum.
    pub(super) fn against_own_order(&self) -> (Picture, Legend) {
        let mut sums = vec![Point::default()];
        for leg in &self.legs {
            sums.push(point(leg.clock.end.into(), sums[sums.len() - 1].y + leg.behind));
        }
        let heights = sums.iter().map(|sum| sum.y).chain(self.legs.iter().map(|leg| leg.behind));
        let mut chart = TimeChart::new(self.attempt.frames, heights);
        for (leg, number) in self.legs.iter().zip(1_u32..).filter(|(leg, _)| leg.behind != 0.0) {
            let (label, color) = if leg.behind > 0.0 { ("lost on a leg", RED) } else { ("gained on a leg", GREEN) };
            let top = chart.plot.place(point(leg.clock.start.into(), leg.behind.max(0.0)));
            let size = chart.plot.place(point(leg.clock.end.into(), leg.behind.min(0.0))) - top;
            let bar = |rect: Rect| Svg::of(|svg| drop(svg.rect(rect).fill(color)));
            chart.svg.faded(0.55, &bar(Rect::new(top.x + 0.5, top.y, (size.x - 1.0).max(1.0), size.y)));
            chart.legend.add(label, |svg| svg.faded(0.55, &bar(Rect::around(Point::default(), 20.0, 14.0))));
            if self.is_costly(leg) {
                chart.svg.badge(top + point(size.x / 2.0, -11.0), &number.to_string(), 18.0, RED);
            }
        }
        chart.with_line("Time gained and lost against your own order", "all legs so far", &sums, Pen::new(INK, 2.0))
    }

    /// Each time that he is down to a new number of targets, how much sooner the best route was.
    pub(super) fn against_best(&self) -> Option<(Picture, Legend)> {
        let (best, own) = (self.best.as_ref()?, &self.own);
        let at =
            |time: usize, best_time: usize| point(real(own.start + time), real(own.start + time) - real(best_time));
        let reached = |track: &Track, left: u32| {
            Some(arrival(track.targets.iter().copied(), left)).filter(|&time| time < track.targets.len())
        };
        let counts = (1..own.targets.first().copied().unwrap_or(0)).rev();
        let on_the_way = counts.filter_map(|left| Some(at(reached(own, left)?, reached(best, left)?)));
        let finish = self.attempt.cleared.then(|| at(own.targets.len(), best.targets.len()));
        let points: Vec<Point> = [Point::default()].into_iter().chain(on_the_way).chain(finish).collect();
        let chart = TimeChart::new(self.attempt.frames, points.iter().map(|at| at.y));
        let label = "how much later you are down to the same number of targets";
        Some(chart.with_line("Time gained and lost against the best route", label, &points, Pen::new(BLUE, 2.0)))
    }
}
