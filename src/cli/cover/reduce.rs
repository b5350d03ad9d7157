//! `wreck cover reduce`

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde_json::json;

use super::inputs::ensure_one_pipe;
use crate::cli::Answer;
use crate::cli::terminal::{labelled, note, say, say_json};
use crate::cover::{Assignment, Formula, Range};
use crate::host::files::{self, Limit};
use crate::job::Job;

/// Turn a formula into a board and a budget of bombs, which is enough exactly if the formula is satisfiable
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  wreck cover reduce boards/two-of-three.cnf --range inf --out reduced.txt
  wreck cover reduce boards/two-of-three.cnf --out reduced.txt --assignment "1 -2 3""#)]
pub struct Args {
    /// A DIMACS CNF file, or - for standard input
    formula: PathBuf,
    /// The range to verify the clearing at; the board and the budget are the same for all
    #[arg(long, value_name = "N|inf", default_value = "1", allow_negative_numbers = true)]
    range: Range,
    /// Where to write the board
    #[arg(long, value_name = "BOARD")]
    out: PathBuf,
    /// Also write the clearing for these true literals, such as "1 -2 3", or for a SAT solver's output in a file or -
    #[arg(long, value_name = "LITERALS|FILE", allow_hyphen_values = true)]
    assignment: Option<String>,
    /// Where to write the clearing [default: beside the board, ending in .clearing.json]
    #[arg(long, value_name = "FILE", requires = "assignment")]
    clearing: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(job: &Job, args: &Args) -> anyhow::Result<Answer> {
    let formula: Formula = job.read_text(&args.formula, Limit::FORMULA, str::parse)?;
    let assignment = args.assignment.as_deref().map(|given| load_assignment(job, given, args, &formula)).transpose()?;
    let clearing_path = args.clearing.clone().unwrap_or_else(|| args.out.with_extension("clearing.json"));
    if assignment.is_some() {
        let same = std::path::absolute(&clearing_path).ok() == std::path::absolute(&args.out).ok();
        ensure!(!same, "--out and --clearing name the same file");
        job.prepare_file(&clearing_path)?;
    }
    job.write(&args.out, formula.board_file())?;
    let clearing = assignment.map(|assignment| formula.clearing(args.range, &assignment)).transpose();
    let reason = clearing.as_ref().err().map(ToString::to_string);
    let clearing = clearing.unwrap_or_default();
    if let Some(clearing) = &clearing {
        job.write(&clearing_path, clearing.to_json())?;
    }

    let (board, budget, (variables, clauses)) = (formula.board(), formula.budget(), formula.size());
    let (rows, columns, crates) = (board.rows(), board.columns(), board.crate_count());
    if args.json {
        say_json(&json!({
            "variables": variables, "clauses": clauses, "range": args.range, "budget": budget,
            "rows": rows, "columns": columns, "crates": crates, "board": args.out.to_string_lossy(),
            "clearing": clearing.map(|_| clearing_path.to_string_lossy()), "reason": reason,
        }))?;
    } else {
        let mut facts = vec![
            ("Formula", formula.size_in_words()),
            ("Board", format!("{}: {rows} rows, {columns} columns, {crates} crates", files::shown(&args.out))),
            ("Budget", format!("{budget} bombs, enough exactly if the formula is satisfiable")),
        ];
        if clearing.is_some() {
            facts.push(("Clearing", format!("{}: verified at range {}", files::shown(&clearing_path), args.range)));
        }
        say(labelled(&facts))?;
        if let Some(reason) = &reason {
            note(format_args!("No clearing: {reason}"));
        }
    }
    Ok(Answer::from(reason.is_none()))
}

fn load_assignment(job: &Job, given: &str, args: &Args, formula: &Formula) -> anyhow::Result<Assignment> {
    let path = Path::new(given);
    let looks_like_a_file = given.contains(['.', '/', '\\']);
    if files::is_standard_input(path) || looks_like_a_file || path.is_file() {
        ensure_one_pipe(path, &args.formula)?;
        Ok(job.read_text(path, Limit::ASSIGNMENT, |text| Assignment::parse(text, formula))?)
    } else {
        Assignment::parse(given, formula).context("--assignment")
    }
}
