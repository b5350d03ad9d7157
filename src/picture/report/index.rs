//! The page that lists the reports of several levels.

use askama::Template;

use super::{Link, gap};
use crate::anytime::Verdict;
use crate::level::Level;
use crate::solve::{BACKTRACKING, NEAREST, Solution};

const COLUMNS: [&str; 6] = ["Best", "Bound", "Gap", NEAREST, BACKTRACKING, "Rules"];

pub enum IndexRow {
    Solved { link: Link, verdict: Verdict, figures: [Option<String>; COLUMNS.len()] },
    Failed { file: String, error: String },
}

impl IndexRow {
    pub fn solved(link: Link, level: &Level, solution: &Solution) -> Self {
        let figures = [
            solution.best.as_ref().map(|route| route.frames.to_string()),
            solution.reason.is_none().then(|| solution.lower_bound.to_string()),
            gap(solution),
            Some(solution.nearest.as_ref().map_or_else(|| "no route".into(), |route| route.frames.to_string())),
            solution.stranding.as_ref().map(|stranding| stranding.backtracking.frames.to_string()),
            Some(level.rules().label(level.hammer())),
        ];
        Self::Solved { link, verdict: solution.verdict, figures }
    }

    /// A file that could not be used.
    pub fn failed(file: &str, error: &str) -> Self {
        Self::Failed { file: file.into(), error: error.lines().next().unwrap_or_default().into() }
    }
}

#[derive(Template)]
#[template(path = "index.html")]
struct IndexTemplate<'a> {
    title: &'a str,
    rows: &'a [IndexRow],
    proved: usize,
}

pub fn index(rows: &[IndexRow]) -> String {
    let proved = rows.iter().filter(|row| matches!(row, IndexRow::Solved { verdict: Verdict::Optimal, .. })).count();
    IndexTemplate { title: "Levels", rows, proved }.to_string()
}
