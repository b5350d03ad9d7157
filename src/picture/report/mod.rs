//! One self-contained HTML page about a solved level, and an index of such pages.

mod chart;
mod html;
mod index;
mod splits;
mod stepper;

pub use index::{Entry, index};

use self::html::{data_url, figure, legend, row, table};
use super::board::{WIDTH, explain_tiles};
use super::canvas::{Legend, Markup, escape};
use super::views::{GraphView, RoutePanel, compared, verdict};
use crate::anytime::Verdict;
use crate::rules::{PricedRoute, Problem};
use crate::solve::Solution;
use crate::text::counted;

pub struct Report<'a> {
    pub name: &'a str,
    pub problem: &'a Problem,
    pub solution: &'a Solution,
    /// The solution's best route is the user's own, and nothing was searched.
    pub is_route_given: bool,
    /// None if no emulator was run.
    pub emulated: Option<Emulated>,
}

/// What happened on the emulator.
pub struct Emulated {
    /// As in "the practice cartridge".
    pub cartridge: String,
    /// Each movie's name, and its frames if it cleared the level.
    pub times: Vec<(String, Option<u32>)>,
    /// A GIF.
    pub race: Vec<u8>,
    /// Each file's name and contents.
    pub downloads: Vec<(String, Vec<u8>)>,
}

pub fn route_name(is_given: bool) -> &'static str {
    if is_given { "Your route" } else { "Best route" }
}

impl Report<'_> {
    pub fn html(&self) -> String {
        let panels = compared(self.problem, self.solution, route_name(self.is_route_given));
        let board = RoutePanel::board_for(self.problem, &panels);
        let mut body = self.summary();
        let mut section = |title: &str, content: String| {
            body.put(format_args!("<section>\n<h2>{title}</h2>\n{content}</section>\n"));
        };
        section("Comparison", self.comparison(&panels));
        if let Some(shown) = panels.last().filter(|panel| !panel.turns().is_empty()) {
            let intro = format!("<p>{}. Drag the slider or press the arrow keys.</p>\n", escape(&shown.heading));
            section("Step by step", intro + &stepper::stepper(board, &self.problem.start, shown.turns()));
            section("Splits", splits::splits(shown.turns()));
        }
        if !self.is_route_given {
            section("The search", self.search());
        }
        let (page, graph) = GraphView::new(self.name, self.problem, false).on_grid();
        let drawing = figure("The tile graph", page.width, page.height, &graph);
        section("The tile graph", format!("<p>{}</p>\n{drawing}{}", escape(&page.subtitle), legend(&page.legend)));
        if let Some(emulated) = &self.emulated {
            section(if emulated.times.len() > 1 { "The race" } else { "The replay" }, emulated.race());
            section("Movies", emulated.movies());
        }
        html::document(self.name, &body)
    }

    fn summary(&self) -> String {
        let Solution { verdict: proved, lower_bound, best, nearest, .. } = self.solution;
        let mut figures = vec![("Verdict", format!("<span class=\"verdict {proved}\">{proved}</span>"))];
        figures.extend(best.as_ref().map(|best| (route_name(self.is_route_given), counted(best.frames, "frame"))));
        if *proved != Verdict::Unclearable {
            figures.push(("Lower bound", counted(*lower_bound, "frame")));
        }
        figures.extend(self.solution.gap().map(|gap| ("Gap", format!("{:.1}%", 100.0 * gap))));
        let saved =
            nearest.as_ref().zip(best.as_ref()).and_then(|(nearest, best)| nearest.frames.checked_sub(best.frames));
        figures.extend(saved.map(|saved| ("Saved on nearest neighbour", counted(saved, "frame"))));
        let sentence = escape(&verdict(self.problem.model.rules, self.solution));
        let mut html = format!("<p>{sentence}</p>\n<dl>\n");
        for (name, value) in figures {
            html.put(format_args!("<div><dt>{name}</dt><dd>{value}</dd></div>\n"));
        }
        html + "</dl>\n"
    }

    fn comparison(&self, panels: &[RoutePanel]) -> String {
        let priced = |name: &str, route: &Option<PricedRoute>| match route {
            Some(route) => {
                row(name, [route.move_frames, route.swing_frames, route.frames].map(|frames| frames.to_string()))
            }
            None => row(name, ["–", "–", "no route"].map(String::from)),
        };
        let rows = priced("Nearest neighbour", &self.solution.nearest)
            + &priced(route_name(self.is_route_given), &self.solution.best);
        let mut html =
            format!("<div class=\"pair\">\n{}", table(&["Tile model", "Moving", "Swinging", "Frames"], &rows));
        if let Some(emulated) = &self.emulated {
            let time = |frames: Option<u32>| frames.map_or("not cleared".into(), |frames| frames.to_string());
            let rows: String = emulated.times.iter().map(|(name, frames)| row(name, [time(*frames)])).collect();
            html += &table(&[&format!("Replayed on {}", emulated.cartridge), "Frames"], &rows);
        }
        html += "</div>\n";
        let (board, mut marks) = (RoutePanel::board_for(self.problem, panels), Legend::default());
        for panel in panels.iter().rev() {
            let drawing = figure(&panel.heading, WIDTH, board.height(), &panel.draw(board, &mut marks));
            html.put(format_args!(
                "<h3>{} <small>{}</small></h3>\n{drawing}",
                escape(&panel.heading),
                escape(&panel.detail)
            ));
        }
        explain_tiles(&mut marks, &self.problem.start.grid);
        html + &legend(&marks)
    }

    fn search(&self) -> String {
        let Solution { nodes, seconds, .. } = *self.solution;
        let effort = format!("It expanded {} in {}.", counted(nodes, "node"), chart::duration(seconds));
        format!("<p>{effort} A route is proved optimal when the bound meets it.</p>\n{}", chart::chart(self.solution))
    }
}

impl Emulated {
    fn race(&self) -> String {
        let (cartridge, url) = (escape(&self.cartridge), data_url("image/gif", &self.race));
        format!(
            "<p>The emulator’s own screen, running {cartridge}.</p>\n<img id=\"race\" alt=\"A recording\" src=\"{url}\">\n"
        )
    }

    fn movies(&self) -> String {
        let cartridge = escape(&self.cartridge);
        let mut html =
            format!("<p>For {cartridge}: FM2 plays in FCEUX, and BK2 in BizHawk.</p>\n<ul class=\"downloads\">\n");
        for (name, contents) in &self.downloads {
            let (name, url) = (escape(name), data_url("application/octet-stream", contents));
            html.put(format_args!("<li><a download=\"{name}\" href=\"{url}\">{name}</a></li>\n"));
        }
        html + "</ul>\n"
    }
}
