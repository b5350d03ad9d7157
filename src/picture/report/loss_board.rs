//! A player's path over the best one, with a mark where each of his worst losses began.

use super::book::BADGE;
use super::track::Track;
use crate::coach::{Cause, ComparedPhase, Loss, LossKind};
use crate::picture::art;
use crate::picture::canvas::palette::{BLUE, Color, GREEN, ORANGE, PURPLE, RED};
use crate::picture::canvas::{Legend, Pen, Picture, Point, Svg, point};
use crate::picture::viewport::{Viewport, explain, explain_tiles};

const BEST_PATH: Pen = Pen::new(GREEN, 13.0);
const OWN_PATH: Pen = Pen::new(BLUE, 2.5);
const BETTER_WAY: Pen = Pen::new(PURPLE, 4.0).dashed("2 9");
/// The losses that are marked: the worst few, and as many more of the order.
const MOST_MARKED: usize = 3;

pub fn color(kind: LossKind) -> Color {
    match kind {
        LossKind::Order => PURPLE,
        LossKind::Execution => RED,
        LossKind::Enemies => ORANGE,
    }
}

/// Each with its rank among the losses.
pub fn marked(phase: &ComparedPhase) -> impl Iterator<Item = (usize, &Loss)> {
    let ranked = || (1..).zip(phase.losses());
    let more = ranked().skip(MOST_MARKED).filter(|(_, loss)| loss.cause == Cause::Order).take(MOST_MARKED);
    ranked().take(MOST_MARKED).chain(more)
}

pub fn draw(phase: &ComparedPhase) -> (Picture, Legend) {
    let (own, mut legend) = (&phase.own, Legend::default());
    let walked = phase.best.iter().chain([own]).flat_map(|trace| &trace.moments).map(|it| it.place.nearest_cell());
    let viewport = Viewport::cropped(&phase.grid, walked);
    let (mut svg, track) = (viewport.with_tiles(&phase.grid), Track::new(own, viewport));
    if let Some(best) = &phase.best {
        svg.faded(0.3, &Svg::of(|svg| Track::new(best, viewport).draw(svg, 0..usize::MAX, BEST_PATH, false)));
        legend.add("the best play", |svg| svg.faded(0.3, &Svg::of(|svg| stroke(svg, BEST_PATH))));
    }
    track.draw(&mut svg, 0..usize::MAX, OWN_PATH, true);
    legend.add_arrow("your path", OWN_PATH);
    if let Some(first) = own.moments.first() {
        viewport.put(&mut svg, first.place.nearest_cell(), art::player);
        explain(&mut legend, "start", art::player);
    }
    let (mut badges, mut taken) = (Svg::default(), Vec::<Point>::new());
    for (rank, loss) in marked(phase) {
        let (frames, pen) = (loss.from_frame..loss.to_frame, Pen::new(color(loss.kind), 4.5));
        // A life that came to nothing is not on the board.
        let Some(place) = track.start_of(frames.clone()) else { continue };
        track.draw(&mut svg, frames, pen, true);
        draw_better_way(&mut svg, viewport, loss, &mut legend);
        let mut at = place - point(0.0, BADGE);
        while taken.iter().any(|&other| (other - at).length() < 1.3 * BADGE) {
            at += point(1.4 * BADGE, 0.0);
        }
        taken.push(at);
        badges.circle(place, 6.0).fill(pen.color);
        let badge = Svg::of(|svg| svg.badge(at, &rank.to_string(), BADGE, pen.color));
        badges.group(format_args!("data-loss=\"{}\"", loss.kind), &badge);
        legend.add(&loss.kind.heading().to_lowercase(), |svg| svg.badge(Point::default(), "1", 18.0, pen.color));
    }
    svg.append(&badges);
    explain_tiles(&mut legend, &phase.grid);
    (viewport.picture("Your path over the best one", &svg), legend)
}

fn draw_better_way(svg: &mut Svg, viewport: Viewport, loss: &Loss, legend: &mut Legend) {
    let Some((first, last)) = loss.better.first().zip(loss.better.last()) else { return };
    let cells = loss.better.iter().flat_map(|turn| [turn.entered, turn.after.player]);
    let cells: Vec<_> = [first.before.player].into_iter().chain(cells).collect();
    for stretch in cells.chunk_by(|one, next| one.column().abs_diff(next.column()) <= 1) {
        svg.line(&stretch.iter().map(|&cell| viewport.centre(cell) + point(0.0, 12.0)).collect::<Vec<_>>(), BETTER_WAY);
    }
    svg.circle(viewport.centre(last.entered), 0.5 * art::CELL).stroke(Pen::new(PURPLE, 3.5));
    legend.add("the way to the better hit", |svg| stroke(svg, BETTER_WAY));
}

/// A sample of a line, for a legend.
pub fn stroke(svg: &mut Svg, pen: Pen) {
    svg.line(&[point(-10.0, 0.0), point(12.0, 0.0)], pen);
}
