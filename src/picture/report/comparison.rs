//! The page that holds a player's movie against the best: his path over the best one, and the time gained and lost.

use std::ops::Range;

use askama::Template;

use super::track::Track;
use crate::game::Attempt;
use crate::level::Cell;
use crate::picture::art;
use crate::picture::canvas::palette::{BLUE, GREEN, INK, RED};
use crate::picture::canvas::{Legend, Pen, Picture, Point, Svg, point};
use crate::picture::viewport::{Viewport, explain, explain_tiles};
use crate::picture::views::{NumberSlots, RoutePanel};
use crate::rules::{Problem, Route};

const BEST_PATH: Pen = Pen::new(GREEN, 13.0);
const OWN_PATH: Pen = Pen::new(BLUE, 2.5);
const COSTLY_PATH: Pen = Pen::new(RED, 3.5);
/// The legs that stand out on the board: the worst few, unless they lose next to nothing.
const MOST_COSTLY: usize = 3;
pub const LEAST_COSTLY: f64 = 10.0;

#[derive(Template)]
#[template(path = "comparison.html")]
pub struct ComparisonPage<'a> {
    pub title: &'a str,
    /// As in "the practice cartridge".
    pub cartridge: &'a str,
    pub sections: &'a [PhaseSection],
}

pub struct PhaseSection {
    pub attempt: Attempt,
    pub figures: Vec<(&'static str, String)>,
    pub notes: Vec<String>,
    pub legs: Vec<LegRow>,
    pub own: Track,
    /// None if no play of the best route cleared the phase.
    pub best: Option<Track>,
    pub problem: Problem,
    pub route: Option<Route>,
    pub verdict: String,
}

pub struct LegRow {
    pub cell: Option<Cell>,
    pub goal: String,
    pub clock: Range<u32>,
    pub movie_frames: Range<usize>,
    /// The frames lost; negative if they are gained.
    pub behind: f64,
    pub why: String,
}

impl PhaseSection {
    pub(super) fn is_costly(&self, leg: &LegRow) -> bool {
        leg.behind >= LEAST_COSTLY && self.legs.iter().filter(|other| other.behind > leg.behind).count() < MOST_COSTLY
    }

    fn viewport(&self) -> Viewport {
        let places = self.best.iter().chain([&self.own]).flat_map(|track| &track.places);
        Viewport::cropped(&self.problem.start.grid, places.map(|place| place.nearest_cell()))
    }

    fn board(&self) -> (Picture, Legend) {
        let (viewport, start, mut legend) = (self.viewport(), &self.problem.start, Legend::default());
        let mut svg = viewport.with_tiles(&start.grid);
        if let Some(best) = &self.best {
            svg.faded(0.3, &Svg::of(|svg| best.draw(svg, viewport, 0..usize::MAX, BEST_PATH, false)));
            legend.add("the best route, as played", |svg| svg.faded(0.3, &Svg::of(|svg| stroke(svg, BEST_PATH))));
        }
        self.own.draw(&mut svg, viewport, 0..usize::MAX, OWN_PATH, true);
        legend.add_arrow("your path", OWN_PATH);
        for leg in self.legs.iter().filter(|leg| self.is_costly(leg)) {
            self.own.draw(&mut svg, viewport, leg.clock.start as usize..leg.clock.end as usize, COSTLY_PATH, true);
            legend.add_arrow("where you lost most", COSTLY_PATH);
        }
        viewport.put(&mut svg, start.player, art::player);
        let mut slots = NumberSlots::default();
        for (leg, number) in self.legs.iter().zip(1_u32..) {
            let Some(slot) = leg.cell.and_then(|cell| slots.take(viewport, cell)) else { continue };
            svg.badge(slot, &number.to_string(), 20.0, if self.is_costly(leg) { RED } else { INK });
        }
        legend.add("the end of a leg", |svg| svg.badge(Point::default(), "1", 18.0, INK));
        explain(&mut legend, "start", art::player);
        explain_tiles(&mut legend, &start.grid);
        (viewport.picture("Your path over the best one", &svg), legend)
    }

    /// The best route with its hits numbered, and its phrases.
    fn best_route(&self) -> Option<(Picture, Legend, Vec<String>)> {
        let route = self.route.as_ref()?;
        let panel = RoutePanel::new("The best route", &self.problem, route).ok()?;
        let mut legend = Legend::default();
        let viewport = RoutePanel::viewport_for(&self.problem, std::slice::from_ref(&panel));
        let picture = viewport.picture(&panel.heading, &panel.draw(viewport, &mut legend));
        Some((picture, legend, self.problem.phrases(route)))
    }
}

/// A sample of a line, for a legend.
pub fn stroke(svg: &mut Svg, pen: Pen) {
    svg.line(&[point(-10.0, 0.0), point(10.0, 0.0)], pen);
}
