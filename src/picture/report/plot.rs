//! The axes and the grid of a chart, and its two sizes.

use crate::picture::canvas::palette::{MUTED, RULE};
use crate::picture::canvas::{Font, Pen, Picture, Point, Rect, Svg, point};

const FONT: Font = Font::new(12.0).color(MUTED);
/// The width of a page's text on a phone and on a desktop.
const WIDTHS: [f64; 2] = [328.0, 770.0];
/// The least room between two numbers of an axis.
const LABEL_GAP: f64 = 8.0;

/// A chart drawn once for a phone and once for a desktop, since its text would shrink with it. The macro `chart` of
/// `figures.html` shows the one that fits.
pub struct Chart {
    pub narrow: Picture,
    pub wide: Picture,
}

impl Chart {
    /// `axes` and their `names` are across, and up. `label` spells the ticks across, and `draw` adds the values.
    pub fn new(
        title: &str,
        axes: [ChartAxis; 2],
        [across, up]: [&str; 2],
        label: impl Fn(f64) -> String,
        mut draw: impl FnMut(&Plot, &mut Svg),
    ) -> Self {
        let left = axes[1].ticks().map(|tick| FONT.width(&tick.to_string())).fold(16.0, f64::max).ceil() + 10.0;
        let [narrow, wide] = WIDTHS.map(|width| {
            let area = Rect::new(left, 36.0, width - left - 24.0, 180.0);
            let (plot, bottom) = (Plot { area, axes }, area.y + area.height);
            let mut svg = plot.grid(up, FONT, &label);
            svg.text(point(area.x + area.width / 2.0, bottom + 34.0), across, FONT.centred());
            draw(&plot, &mut svg);
            Picture::new(title, width, bottom + 44.0, &svg)
        });
        Self { narrow, wide }
    }
}

/// A range that starts on a tick.
#[derive(Clone, Copy)]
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

    /// The `name` of the upright axis, and a rule for each tick, numbered where there is room. `label` spells the ticks
    /// across.
    pub fn grid(&self, name: &str, font: Font, label: impl Fn(f64) -> String) -> Svg {
        let ([across, up], rule, mut svg) = (&self.axes, Pen::new(RULE, 1.0), Svg::default());
        svg.text(point(0.0, 8.0), name, font);
        for value in up.ticks() {
            let ends = self.places([point(across.low, value), point(across.high, value)]);
            svg.line(&ends, rule);
            svg.text(ends[0] - point(8.0, 0.0), &value.to_string(), font.flush_right());
        }
        let widest = across.ticks().map(|value| font.width(&label(value))).fold(0.0, f64::max);
        let spacing = across.share(across.low + across.step) * self.area.width;
        let stride = (1..10).find(|&ticks| f64::from(ticks) * spacing >= widest + LABEL_GAP).unwrap_or(10);
        for (value, tick) in across.ticks().zip(0..) {
            let ends = self.places([point(value, up.low), point(value, up.high)]);
            svg.line(&ends, rule);
            if tick % stride == 0 {
                svg.text(ends[0] + point(0.0, 14.0), &label(value), font.centred());
            }
        }
        svg
    }
}
