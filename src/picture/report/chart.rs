//! The best route and the lower bound over the time of the search.

use crate::anytime::Progress;
use crate::picture::canvas::palette::{BLUE, MUTED, RED, RULE};
use crate::picture::canvas::{Font, Legend, Pen, Picture, Point, Rect, Svg, extent, point};
use crate::solve::Solution;

const PLOT: Rect = Rect::new(52.0, 26.0, 400.0, 190.0);
const BEST: Pen = Pen::new(RED, 2.5);
const BOUND: Pen = Pen::new(BLUE, 2.5).dashed("5 6");
/// Most improvements come early, so time is logarithmic, from this many seconds at the earliest.
const EARLIEST: f64 = 1e-5;

/// As in "0.25 ms" or "10 s".
pub fn duration(seconds: f64) -> String {
    let (figure, unit) = if seconds < 0.9995 { (seconds * 1e3, "ms") } else { (seconds, "s") };
    let precision = if figure < 10.0 { 100.0 } else { 1.0 };
    format!("{} {unit}", (figure * precision).round() / precision)
}

pub fn chart(solution: &Solution) -> Option<(Picture, Legend)> {
    let Solution { seconds, lower_bound, nodes, .. } = *solution;
    let end = Progress { seconds, best: solution.best.as_ref().map(|best| best.frames), lower_bound, nodes };
    let moments: Vec<Progress> = solution.history.iter().copied().chain([end]).collect();
    let series = |of: fn(&Progress) -> Option<u32>| -> Vec<Point> {
        let time = |moment: &Progress| moment.seconds.max(EARLIEST).log10();
        moments.iter().filter_map(|moment| Some(point(time(moment), of(moment)?.into()))).collect()
    };
    let (best, bound) = (series(|moment| moment.best), series(|moment| Some(moment.lower_bound).filter(|&at| at > 0)));
    if solution.reason.is_some() || (best.is_empty() && bound.is_empty()) {
        return None;
    }
    let span = |of: fn(&Point) -> f64| extent(best.iter().chain(&bound).map(of));
    let (across, up) = (ChartAxis::with_step(span(|at| at.x), 1.0), ChartAxis::rounded(span(|at| at.y)));
    let place = |at: Point| ChartAxis::place(PLOT, &across, &up, at);

    let (mut svg, mut marks) = (Svg::default(), Legend::default());
    let (font, rule) = (Font::new(11.0).color(MUTED), Pen::new(RULE, 1.0));
    up.rule_across(&mut svg, PLOT, "frames", font);
    for power in across.ticks() {
        let tick = place(point(power, up.low));
        svg.line(&[tick, place(point(power, up.high))], rule);
        svg.text(tick + point(0.0, 14.0), &duration(10_f64.powf(power)), font.centred());
    }
    for (label, values, pen) in [("best route", &best, BEST), ("lower bound", &bound, BOUND)] {
        let Some(&last) = values.last() else { continue };
        let stairs = values.windows(2).flat_map(|pair| [pair[0], point(pair[1].x, pair[0].y)]).chain([last]);
        svg.line(&stairs.map(place).collect::<Vec<_>>(), pen);
        svg.circle(place(last), if pen == BEST { 5.0 } else { 3.0 }).fill(pen.color);
        marks.add(label, |svg| svg.line(&[point(-14.0, 0.0), point(14.0, 0.0)], pen));
    }
    Some((Picture::new("The best route and the lower bound over time", 480.0, 242.0, &svg), marks))
}

/// A range that starts and ends on a tick.
pub struct ChartAxis {
    pub low: f64,
    pub high: f64,
    step: f64,
}

impl ChartAxis {
    fn with_step((least, most): (f64, f64), step: f64) -> Self {
        let low = (least / step).floor() * step;
        Self { low, high: ((most / step).ceil() * step).max(low + step), step }
    }

    /// With about five ticks, on whole and round numbers.
    pub fn rounded((least, most): (f64, f64)) -> Self {
        let mut steps = (0..10).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
        Self::with_step((least, most), steps.find(|step| step * 5.0 >= most - least).unwrap_or(most))
    }

    /// The same without the room after `high`.
    pub fn ending_at(self, high: f64) -> Self {
        Self { high, ..self }
    }

    fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    /// Where a pair of values lies in `plot`.
    pub fn place(plot: Rect, across: &Self, up: &Self, at: Point) -> Point {
        point(plot.x + across.share(at.x) * plot.width, plot.y + (1.0 - up.share(at.y)) * plot.height)
    }

    /// Draws it as the upright axis: its name, and a numbered rule for each tick.
    pub fn rule_across(&self, svg: &mut Svg, plot: Rect, name: &str, font: Font) {
        svg.text(point(plot.x - 8.0, 7.0), name, font.flush_right());
        for value in self.ticks() {
            let left = point(plot.x, plot.y + (1.0 - self.share(value)) * plot.height);
            svg.line(&[left, left + point(plot.width, 0.0)], Pen::new(RULE, 1.0));
            svg.text(left - point(8.0, 0.0), &value.to_string(), font.flush_right());
        }
    }

    pub fn ticks(&self) -> impl Iterator<Item = f64> {
        (0..).map(|tick| self.low + f64::from(tick) * self.step).take_while(|&tick| tick <= self.high)
    }
}
