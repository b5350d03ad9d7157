//! The frames that a player loses over the phase's clock: a bar for each leg, and their sum.

use super::loss_board::{color, stroke};
use super::plot::{Chart, ChartAxis, Plot};
use crate::coach::{ComparedPhase, LossKind};
use crate::picture::canvas::palette::INK;
use crate::picture::canvas::{Legend, Pen, Point, Rect, Svg, point};

const SUM: Pen = Pen::new(INK, 2.0);
/// The upright axis reaches at least this far.
const LEAST_LOSS: f64 = 10.0;

pub fn draw(phase: &ComparedPhase) -> (Chart, Legend) {
    let (mut sums, mut legend) = (vec![Point::default()], Legend::default());
    for leg in &phase.legs {
        sums.push(point(leg.to_clock.into(), sums[sums.len() - 1].y + f64::from(leg.lost)));
    }
    let mut across = ChartAxis::rounded((0.0, phase.attempt.frames.into()));
    across.high = phase.attempt.frames.max(1).into();
    let axes = [across, ChartAxis::rounded((0.0, sums[sums.len() - 1].y.max(LEAST_LOSS)))];
    let values = |plot: &Plot, svg: &mut Svg| {
        for (index, leg) in phase.legs.iter().enumerate() {
            let mut height = 0.0;
            for kind in LossKind::ALL {
                let losses = phase.losses().iter().filter(|loss| loss.leg == index && loss.kind == kind);
                let Some(lost) = losses.map(|loss| f64::from(loss.lost)).reduce(|sum, lost| sum + lost) else {
                    continue;
                };
                let top = plot.place(point(leg.from_clock.into(), height + lost));
                let size = plot.place(point(leg.to_clock.into(), height)) - top;
                let bar = |rect: Rect| Svg::of(|svg| drop(svg.rect(rect).fill(color(kind))));
                svg.faded(0.6, &bar(Rect::new(top.x + 0.5, top.y, (size.x - 1.0).max(1.0), size.y)));
                let sample = bar(Rect::around(Point::default(), 20.0, 14.0));
                legend.add(&kind.heading().to_lowercase(), |svg| svg.faded(0.6, &sample));
                height += lost;
            }
        }
        svg.line(&plot.places(sums.iter().copied()), SUM);
    };
    let names = ["the phase's clock, in frames", "frames lost"];
    let chart = Chart::new("Time lost on each leg", axes, names, |clock| clock.to_string(), values);
    legend.add("all legs so far", |svg| stroke(svg, SUM));
    (chart, legend)
}
