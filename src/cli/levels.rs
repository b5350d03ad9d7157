//! `wreck levels`

use anyhow::Context;
use serde_json::json;

use super::Answer;
use super::terminal::{say, say_json, table};
use crate::host::text::printable;
use crate::level::BuiltIn;
use crate::rules::Problem;

/// List the built-in levels, or print one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wreck levels
  wreck levels level01 > my-level.ron")]
pub struct Args {
    /// Print this level's file
    #[arg(conflicts_with = "json")]
    name: Option<String>,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Answer> {
    if let Some(name) = &args.name {
        let missing = || format!("{}: no such built-in level\nhint: {}", printable(name), BuiltIn::hint(name));
        say(BuiltIn::find(name).with_context(missing)?.text.trim_end())?;
        return Ok(Answer::Yes);
    }
    let levels = BuiltIn::ALL.iter().map(|built_in| {
        let level = built_in.level();
        (format!("{}.ron", built_in.stem), level.rules(), Problem::new(&level).targets().len(), built_in.lesson())
    });
    if args.json {
        let entry =
            |(file, rules, targets, about)| json!({"file": file, "rules": rules, "targets": targets, "about": about});
        say_json(&levels.map(entry).collect::<Vec<_>>())?;
    } else {
        let mut rows = vec![["Level", "Rules", "Targets", "What it shows"].map(String::from).to_vec()];
        rows.extend(
            levels
                .map(|(file, rules, targets, about)| vec![file, rules.to_string(), targets.to_string(), about.into()]),
        );
        say(table(&rows, &[0, 1, 3]))?;
    }
    Ok(Answer::Yes)
}
