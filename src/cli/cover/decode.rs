//! `wreck cover decode`

use std::path::PathBuf;

use itertools::Itertools;
use serde_json::json;

use super::inputs::RangeArg;
use crate::cli::Answer;
use crate::cli::terminal::{note, say, say_json};
use crate::cover::Formula;
use crate::host::files::Limit;
use crate::job::Job;

/// Turn a reduced board's clearing back into a satisfying assignment
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wreck cover decode boards/two-of-three.cnf reduced.clearing.json --range inf
  wreck cover solve reduced.txt --range 1 --json | wreck cover decode reduced.txt -")]
pub struct Args {
    /// A DIMACS CNF file, the board that was made from it, or - for standard input
    formula: PathBuf,
    /// A clearing within the budget, as JSON; or - for standard input
    clearing: PathBuf,
    #[command(flatten)]
    range: RangeArg,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(job: &Job, args: &Args) -> anyhow::Result<Answer> {
    let (bombs, range) = args.range.load_clearing(job, &args.clearing, &args.formula)?;
    let formula = job.read_text(&args.formula, Limit::FORMULA, Formula::from_cnf_or_board)?;
    let budget = formula.budget();
    let decoded =
        formula.decode(range, &bombs).map(|assignment| assignment.literals()).map_err(|error| error.to_string());
    match (&decoded, args.json) {
        (Ok(numbers), true) => say_json(&json!({ "budget": budget, "assignment": numbers }))?,
        (Ok(numbers), false) => say(format_args!("s SATISFIABLE\nv {} 0", numbers.iter().join(" ")))?,
        (Err(reason), true) => say_json(&json!({ "budget": budget, "assignment": null, "reason": reason }))?,
        (Err(reason), false) => note(format_args!("No assignment: {reason}")),
    }
    Ok(Answer::from(decoded.is_ok()))
}
