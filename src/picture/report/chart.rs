//! The best route and the lower bound over the time of the search.

use super::plot::{Chart, ChartAxis};
use crate::anytime::Progress;
use crate::picture::canvas::palette::{BLUE, RED};
use crate::picture::canvas::{Legend, Pen, Point, extent, point};
use crate::solve::Solution;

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

pub fn chart(solution: &Solution) -> Option<(Chart, Legend)> {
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
    let axes = [ChartAxis::with_step(span(|at| at.x), 1.0), ChartAxis::rounded(span(|at| at.y))];
    let (title, mut marks) = ("The best route and the lower bound over time", Legend::default());
    let time = |power| duration(10_f64.powf(power));
    let chart = Chart::new(title, axes, ["time of the search", "frames"], time, |plot, svg| {
        for (label, values, pen) in [("best route", &best, BEST), ("lower bound", &bound, BOUND)] {
            let Some(&last) = values.last() else { continue };
            let stairs = values.windows(2).flat_map(|pair| [pair[0], point(pair[1].x, pair[0].y)]).chain([last]);
            svg.line(&plot.places(stairs), pen);
            svg.circle(plot.place(last), if pen == BEST { 5.0 } else { 3.0 }).fill(pen.color);
            marks.add(label, |svg| svg.line(&[point(-14.0, 0.0), point(14.0, 0.0)], pen));
        }
    });
    Some((chart, marks))
}
