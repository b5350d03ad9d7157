//! The route as text to copy: its steps, and the commands that take them.

use crate::rules::{Model, Route};

/// The arguments that lead each command to the page's level. None where it cannot be led there.
#[derive(Default)]
pub struct LevelArguments {
    pub check: Option<Vec<String>>,
    pub solve: Option<Vec<String>>,
}

/// Each line to copy, after its label.
pub fn lines(level: &LevelArguments, model: &Model, route: &Route) -> Vec<(&'static str, String)> {
    let Model { rules, hammer, forbidden, .. } = model;
    let rules = if rules.takes_either_hammer() { format!("{rules} --hammer {hammer}") } else { rules.to_string() };
    let rules = if forbidden.is_empty() { rules } else { format!("{rules} --forbid {forbidden}") };
    let quoted = |words: &Option<Vec<String>>| shlex::try_join(words.as_ref()?.iter().map(String::as_str)).ok();
    let lines = [
        ("Steps", Some(route.to_string())),
        ("Price them", quoted(&level.check).map(|level| format!("wreck check {level} --rules {rules} {route}"))),
        ("Play them", quoted(&level.solve).map(|level| format!("wreck solve {level} --rules {rules} --steps {route}"))),
    ];
    lines.into_iter().filter_map(|(label, line)| Some((label, line?))).collect()
}
