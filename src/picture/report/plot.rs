//! The axes and the grid of a chart.

use crate::picture::canvas::palette::RULE;
use crate::picture::canvas::{Font, Pen, Point, Rect, Svg, point};

/// A range that starts on a tick.
pub struct ChartAxis {
    low: f64,
    pub high: f64,
    step: f64,
}

impl ChartAxis {
    pub fn with_step((least, most): (f64, f64), step: f64) -> Self {
        let low = (least / step).floor() * step;
        Self { low, high: ((most / step).ceil() * step).max(low + step), step }
    }

    /// With about five ticks, on whole and round numbers.
    pub fn rounded((least, most): (f64, f64)) -> Self {
        let mut steps = (0..10).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
        Self::with_step((least, most), steps.find(|step| step * 5.0 >= most - least).unwrap_or(most))
    }

    fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (0..).map(|tick| self.low + f64::from(tick) * self.step).take_while(|&tick| tick <= self.high)
    }
}

pub struct Plot {
    pub area: Rect,
    /// Across, and up.
    pub axes: [ChartAxis; 2],
}

impl Plot {
    /// Where a pair of values lies.
    pub fn place(&self, at: Point) -> Point {
        let Self { area, axes: [across, up] } = self;
        point(area.x + across.share(at.x) * area.width, area.y + (1.0 - up.share(at.y)) * area.height)
    }

    pub fn places(&self, values: impl IntoIterator<Item = Point>) -> Vec<Point> {
        values.into_iter().map(|at| self.place(at)).collect()
    }

    /// The `name` of the upright axis, and a numbered rule for each tick. `label` spells the ticks across.
    pub fn grid(&self, name: &str, font: Font, label: impl Fn(f64) -> String) -> Svg {
        let ([across, up], rule, mut svg) = (&self.axes, Pen::new(RULE, 1.0), Svg::default());
        svg.text(point(self.area.x - 8.0, 7.0), name, font.flush_right());
        for value in up.ticks() {
            let ends = self.places([point(across.low, value), point(across.high, value)]);
            svg.line(&ends, rule);
            svg.text(ends[0] - point(8.0, 0.0), &value.to_string(), font.flush_right());
        }
        for value in across.ticks() {
            let ends = self.places([point(value, up.low), point(value, up.high)]);
            svg.line(&ends, rule);
            svg.text(ends[0] + point(0.0, 14.0), &label(value), font.centred());
        }
        svg
    }
}
