//! One self-contained HTML page about a solved level, and an index of such pages.

mod book;
mod chart;
mod commands;
mod comparison;
mod index;
mod lead;
mod links;
mod loss_board;
mod no_route;
mod plot;
mod price_gap;
mod race;
mod run;
mod splits;
mod stepper;
mod time_charts;
mod track;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};

pub use book::BookPage;
pub use commands::LevelArguments;
pub use comparison::ComparisonPage;
pub use index::{IndexRow, index};
pub use links::{Link, SetLinks};
pub use price_gap::PriceGap;
pub use run::{RunPage, RunRow};

use self::race::RaceSection;
use self::stepper::StepSlider;
use super::canvas::{Font, Legend, Page, Picture};
use super::screen::Racer;
use super::viewport::explain_tiles;
use super::views::{GraphView, RoutePanel, compared, verdict};
use crate::host::text::counted;
use crate::rules::{PricedRoute, Problem};
use crate::solve::{BACKTRACKING, NEAREST, Solution, TrickCost};

pub const TIGHTENED: &str = "Tightened";

pub struct ReportPage<'a> {
    pub name: &'a str,
    pub problem: &'a Problem,
    pub solution: &'a Solution,
    pub trick_cost: Option<&'a TrickCost>,
    /// The solution's best route is the user's own, and nothing was searched.
    pub is_route_given: bool,
    /// None if no emulator was run.
    pub emulated: Option<EmulatorResults>,
    pub arguments: LevelArguments,
    /// None for a page that stands alone.
    pub links: Option<&'a SetLinks>,
}

/// What happened on the emulator.
pub struct EmulatorResults {
    /// As in "the practice cartridge".
    pub cartridge: String,
    /// The greedy player's if there is one, the best route's, and any tightened one.
    pub runs: Vec<EmulatedRun>,
    /// The two movies of the race, or the only one.
    pub racers: Vec<Racer>,
    /// Each file's name and contents.
    pub downloads: Vec<(String, Vec<u8>)>,
    /// The same for `LiveSplit`'s file.
    pub splits: Option<(String, Vec<u8>)>,
}

pub struct EmulatedRun {
    pub name: &'static str,
    /// If it cleared the level.
    pub frames: Option<u32>,
    /// If it also follows a route.
    pub price_gap: Option<PriceGap>,
}

#[derive(Template)]
#[template(path = "report.html")]
struct ReportTemplate<'a> {
    title: String,
    report: &'a ReportPage<'a>,
    named_tiles: Option<(Picture, Legend)>,
    routes: Vec<(&'a RoutePanel, Picture)>,
    route_legend: Legend,
    stepper: Option<StepSlider<'a>>,
    graph: Picture,
    graph_page: Page,
}

pub fn route_name(is_given: bool) -> &'static str {
    if is_given { "Your route" } else { "Best route" }
}

fn in_base64(contents: &[u8]) -> String {
    BASE64_STANDARD.encode(contents)
}

fn gap(solution: &Solution) -> Option<String> {
    solution.gap().map(|gap| format!("{:.1}%", 100.0 * gap))
}

impl ReportPage<'_> {
    pub fn html(&self) -> String {
        let Self { name, problem, solution, .. } = *self;
        let panels = compared(problem, solution, route_name(self.is_route_given));
        let (viewport, mut route_legend) = (RoutePanel::viewport_for(problem, &panels), Legend::default());
        let draw = |panel: &RoutePanel| viewport.picture(&panel.heading, &panel.draw(viewport, &mut route_legend));
        let routes = panels.iter().rev().zip(panels.iter().rev().map(draw)).collect();
        explain_tiles(&mut route_legend, &problem.start.grid);
        let stepper = panels.last().and_then(|panel| StepSlider::new(viewport, panel));
        let (graph_page, graph) = GraphView::new(name, problem, false).on_grid();
        let graph = Picture::new("The tile graph", graph_page.width, graph_page.height, &graph);
        let named_tiles = no_route::named_tiles(viewport, &problem.start, solution.reason_cells);
        let title = Font::new(1.0).fit(name, 120.0);
        ReportTemplate { title, report: self, named_tiles, routes, route_legend, stepper, graph, graph_page }
            .to_string()
    }

    fn lines_to_copy(&self) -> Vec<(&'static str, String)> {
        let route = self.solution.best.as_ref().map(|best| &best.route).filter(|route| !route.0.is_empty());
        route.map(|route| commands::lines(&self.arguments, &self.problem.model, route)).unwrap_or_default()
    }

    /// Each order after the best, with the frames that it loses and where it parts from the best.
    fn other_orders(&self) -> Vec<(&PricedRoute, u32, String)> {
        let [best, others @ ..] = &self.solution.top[..] else { return Vec::new() };
        let fork = |other: &PricedRoute| self.problem.fork(&other.route, &best.route).map(|fork| fork.to_string());
        others.iter().map(|other| (other, other.frames - best.frames, fork(other).unwrap_or_default())).collect()
    }

    fn run_named(&self, name: &str) -> Option<&EmulatedRun> {
        self.emulated.as_ref()?.runs.iter().find(|run| run.name == name)
    }

    fn best_price_gap(&self) -> Option<&PriceGap> {
        self.run_named(route_name(self.is_route_given))?.price_gap.as_ref()
    }

    fn tightened_frames(&self) -> Option<u32> {
        self.run_named(TIGHTENED)?.frames
    }

    /// The figures at the top of the page, each with its name.
    fn figures(&self) -> impl Iterator<Item = (&'static str, String)> {
        let Solution { reason, lower_bound, best, nearest, .. } = self.solution;
        let [best, greedy] = [best.as_ref(), self.solution.greedy().map(|it| it.1)].map(|route| Some(route?.frames));
        let saved = if nearest.is_some() { "Saved on nearest neighbour" } else { "Saved on backtracking greedy" };
        let frames = |count: Option<u32>| count.map(|count| counted(count, "frame"));
        let figures = [
            (route_name(self.is_route_given), frames(best)),
            ("Lower bound", frames(reason.is_none().then_some(*lower_bound))),
            ("Gap", gap(self.solution)),
            (saved, frames(best.and_then(|best| greedy?.checked_sub(best)))),
        ];
        figures.into_iter().filter_map(|(name, figure)| Some((name, figure?)))
    }
}
