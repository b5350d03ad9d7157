//! The page that lists the reports of several levels.

use super::html::{cells, document, table};
use crate::anytime::Verdict;
use crate::level::Rules;
use crate::picture::canvas::{Markup, escape};
use crate::solve::Solution;
use crate::text::counted;

/// A row of the index.
pub struct Entry {
    verdict: Option<Verdict>,
    html: String,
}

impl Entry {
    /// `page` is the report's file name, in the folder of the index.
    pub fn solved(name: &str, page: &str, rules: Rules, solution: &Solution) -> Self {
        let or_dash = |figure: Option<u32>| figure.map_or("–".into(), |figure| figure.to_string());
        let verdict = solution.verdict;
        let figures = cells([
            or_dash(solution.best.as_ref().map(|route| route.frames)),
            or_dash((verdict != Verdict::Unclearable).then_some(solution.lower_bound)),
            solution.gap().map_or("–".into(), |gap| format!("{:.1}%", 100.0 * gap)),
            or_dash(solution.nearest.as_ref().map(|route| route.frames)),
            rules.to_string(),
        ]);
        let link =
            format!("<a href=\"{}\">{}</a>", link_to(page), escape(if name.trim().is_empty() { page } else { name }));
        let html =
            format!("<tr><th>{link}</th><td><span class=\"verdict {verdict}\">{verdict}</span></td>{figures}</tr>\n");
        Self { verdict: Some(verdict), html }
    }

    /// A file that could not be used.
    pub fn failed(file: &str, error: &str) -> Self {
        let (file, error) = (escape(file), escape(error.lines().next().unwrap_or_default()));
        Self {
            verdict: None,
            html: format!("<tr><th>{file}</th><td class=\"error\" colspan=\"6\">{error}</td></tr>\n"),
        }
    }
}

pub fn index(entries: &[Entry]) -> String {
    let proved = entries.iter().filter(|entry| entry.verdict == Some(Verdict::Optimal)).count();
    let rows: String = entries.iter().map(|entry| entry.html.as_str()).collect();
    let body = format!(
        "<p>{}, {proved} proved optimal. Times are frames in the tile model.</p>\n{}",
        counted(entries.len(), "level"),
        table(&["Level", "Verdict", "Best", "Bound", "Gap", "Nearest neighbour", "Rules"], &rows)
    );
    document("Levels", &body)
}

fn link_to(file: &str) -> String {
    let mut link = String::new();
    for byte in file.bytes() {
        if byte.is_ascii_alphanumeric() || b"-._".contains(&byte) {
            link.push(byte.into());
        } else {
            link.put(format_args!("%{byte:02X}"));
        }
    }
    link
}
