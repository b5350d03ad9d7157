//! The page of a run, with a row for each phase.

use askama::Template;

use crate::anytime::Verdict;
use crate::game::Attempt;
use crate::game::stopwatch;
use crate::host::text::counted;
use crate::movie::Origin;
use crate::picture::canvas::{Legend, Picture};
use crate::picture::viewport::explain_tiles;
use crate::picture::views::RoutePanel;
use crate::play::PlayBound;
use crate::rules::{Problem, Route};

pub struct RunPage<'a> {
    pub title: String,
    pub origin: Origin,
    /// As in "the practice cartridge".
    pub cartridge: String,
    /// Who played each movie, as in "on FCEUX".
    pub confirmation: String,
    pub trouble: Option<String>,
    /// Of the files beside the page.
    pub stem: &'a str,
    pub rows: Vec<RunRow<'a>>,
}

pub struct RunRow<'a> {
    pub attempt: Attempt,
    pub name: &'a str,
    /// What the route is for: the rest of the phase after any `fetch`.
    pub problem: &'a Problem,
    pub route: Option<&'a Route>,
    pub fetch: Option<String>,
    pub verdict: Verdict,
    pub proof: String,
    pub play_bound: Option<&'a PlayBound>,
    pub gained: Option<i64>,
    pub slack: usize,
}

#[derive(Template)]
#[template(path = "run.html")]
struct RunTemplate<'a> {
    title: &'a str,
    page: &'a RunPage<'a>,
    rows: Vec<(&'a RunRow<'a>, Picture)>,
    legend: Legend,
}

impl RunPage<'_> {
    pub fn html(&self) -> String {
        let mut legend = Legend::default();
        let rows = self.rows.iter().map(|row| (row, row.picture(&mut legend))).collect();
        self.rows.iter().for_each(|row| explain_tiles(&mut legend, &row.problem.start.grid));
        RunTemplate { title: &self.title, page: self, rows, legend }.to_string()
    }

    /// The figures at the top of the page, each with its name.
    fn figures(&self) -> [(&'static str, String); 4] {
        let sum = |frames: fn(&RunRow) -> usize| self.rows.iter().map(frames).sum::<usize>();
        let above = sum(|row| row.bound().map_or(0, |bound| row.attempt.frames.saturating_sub(bound) as usize));
        let bounded = counted(sum(|row| row.bound().is_some().into()), "phase");
        let whole = if self.origin == Origin::PowerOn { "From power-on" } else { "From the savestate" };
        [
            (whole, self.rows.last().map_or_else(|| stopwatch(0), RunRow::split)),
            ("The phases' clocks", stopwatch(sum(|row| row.attempt.frames as usize))),
            ("Given to the frame rule", format!("{} frames", sum(|row| row.slack))),
            ("Above the play bounds", format!("{} in {bounded}", counted(above, "frame"))),
        ]
    }
}

impl RunRow<'_> {
    fn bound(&self) -> Option<u32> {
        self.play_bound?.frames()
    }

    fn above(&self) -> Option<String> {
        Some(format!("{:.1}%", 100.0 * self.play_bound?.distance(self.attempt.frames)?))
    }

    fn withdrawn(&self) -> Option<&str> {
        self.play_bound?.withdrawn.as_deref()
    }

    fn split(&self) -> String {
        stopwatch(self.attempt.cleared_at.unwrap_or_default())
    }

    /// The tiles alone where the model has no route.
    fn picture(&self, legend: &mut Legend) -> Picture {
        let panel = RoutePanel::new(self.name, self.problem, self.route.unwrap_or(&Route::default()));
        let panel = panel.expect("the route has passed the checker");
        let viewport = RoutePanel::viewport_for(self.problem, std::slice::from_ref(&panel));
        viewport.picture(self.name, &panel.draw(viewport, legend))
    }
}
