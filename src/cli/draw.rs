//! `wreck draw`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;

use super::Answer;
use super::arguments::{ForbidArg, RulesArg, choice, parse_seconds};
use super::terminal::{note, say};
use crate::host::files;
use crate::job::{DrawSettings, Job, View};
use crate::picture::views;
use crate::{GraphLayout, Verdict};

/// Draw a level, its graph, a route or a search
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wreck draw level01.ron --out level.png
  wreck draw level01.ron --view route --out route.svg
  wreck draw level01.ron --view graph --layout force --unreachable --out graph.png
  wreck draw level01.ron --view search --out search.gif")]
pub struct Args {
    /// A level file, a built-in level's name, or - for standard input
    level: PathBuf,
    /// What to show
    #[arg(long, value_parser = choice::<View>(), ignore_case = true, default_value_t)]
    view: View,
    /// The file to write; its extension chooses the format
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    rules: RulesArg,
    #[command(flatten)]
    forbid: ForbidArg,
    /// graph: where the nodes go [default: grid]
    #[arg(long, value_parser = choice::<GraphLayout>(), ignore_case = true)]
    layout: Option<GraphLayout>,
    /// graph, morph: also show the tiles that cannot be reached from the start
    #[arg(long)]
    unreachable: bool,
    /// route: draw these steps instead of searching; give it twice to compare two routes
    #[arg(long, conflicts_with = "time_limit")]
    steps: Vec<String>,
    /// route, search: search this long [default: a short search that is the same every time]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
}

pub fn run(job: &Job, args: &Args) -> anyhow::Result<Answer> {
    let Args { view, layout, unreachable, time_limit, .. } = *args;
    let level = args.rules.read_level(job, &args.level)?.level.forbidding(args.forbid.tricks());
    let routes = args.steps.iter().map(|letters| letters.parse()).collect::<Result<_, _>>().context("--steps")?;
    let solution =
        job.draw(&level, &DrawSettings { view, layout, unreachable, routes, time_limit }, &args.out)?.solution;
    if let Some(solution) = solution.as_ref().filter(|solution| solution.verdict != Verdict::Optimal) {
        note(views::verdict(&level.rules_in_words(), solution));
        if solution.reason.is_none() {
            note("hint: --time-limit SECONDS sets a longer search");
        }
    }
    say(files::shown(&args.out))?;
    Ok(solution.is_none_or(|solution| solution.best.is_some()).into())
}
