//! `wreck solve`

mod inputs;
mod map;
mod outcome;
mod show;
mod summary;

use std::path::PathBuf;

use anyhow::ensure;

use self::inputs::Input;
use self::outcome::Outcome;
use self::summary::Summary;
use super::Answer;
use super::arguments::{NamedLevel, RulesArg};
use super::search::{SearchArgs, search_aloud};
use super::terminal::{self, say, say_json};
use crate::rules::Problem;
use crate::solve::SolveOptions;
use crate::text::counted;

/// Find the fastest route, prove it, and play it on an emulator
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wreck solve level01.ron
  wreck solve level01.ron --rules full --top 3
  wreck solve my-levels --no-replay --csv > results.csv")]
pub struct Args {
    /// Level files, folders of them, built-in levels' names, or - for standard input
    #[arg(value_name = "LEVEL", required = true)]
    levels: Vec<PathBuf>,
    #[command(flatten)]
    rules: RulesArg,
    /// List the N fastest routes that differ in their order of targets
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
    top: Option<u16>,
    /// Print a JSON object, one a line for several levels
    #[arg(long)]
    json: bool,
    /// Print CSV, a row a level
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// The folder for the files
    #[arg(long, value_name = "DIR", default_value = "wreck-out")]
    out: PathBuf,
    /// Only search: run no emulator and write no movie
    #[arg(long)]
    no_replay: bool,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &Args) -> anyhow::Result<Answer> {
    let several = args.levels.len() > 1 || args.levels.iter().any(|path| path.is_dir());
    let mut inputs = inputs::load(&args.levels, args.rules.rules);
    if several || args.csv {
        return solve_each(args, inputs);
    }
    let Input { file, level } = inputs.remove(0);
    let outcome = solve(args, file, level?);
    if args.json { say_json(&outcome.json()) } else { say(show::outcome(&outcome)) }?;
    Ok(outcome.succeeded().into())
}

/// Solves level after level. A bad one is reported and the rest go on.
fn solve_each(args: &Args, inputs: Vec<Input>) -> anyhow::Result<Answer> {
    let total = inputs.len();
    let mut summary = Summary::begin(args)?;
    let (mut bad, mut succeeded) = (0_usize, true);
    for (done, Input { file, level }) in inputs.into_iter().enumerate() {
        if terminal::interrupt().is_requested() {
            terminal::warn(format_args!("interrupted with {} left unsolved", counted(total - done, "level")));
            succeeded = false;
            break;
        }
        match level.map(|level| solve(args, file.clone(), level)) {
            Ok(outcome) => {
                succeeded &= outcome.succeeded();
                summary.add(&outcome)?;
            }
            Err(error) => {
                bad += 1;
                terminal::error(format_args!("{error:#}"));
                summary.add_error(&file, &error)?;
            }
        }
    }
    summary.finish()?;
    ensure!(bad == 0, "{bad} of {} could not be used", counted(total, "level"));
    Ok(succeeded.into())
}

fn solve(args: &Args, file: String, named: NamedLevel) -> Outcome {
    let problem = Problem::new(&named.level);
    let options = SolveOptions { top: args.top.map_or(1, usize::from), ..args.search.options() };
    let solution = search_aloud(&problem, &options);
    let interrupted = options.stop.is_requested();
    Outcome { file, named, problem, solution, top_asked: args.top.map(usize::from), interrupted }
}
