//! `wreck cover reduce`

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde_json::json;

use super::inputs::{FORMULA, ensure_one_pipe, load};
use crate::cli::Answer;
use crate::cli::terminal::{labelled, note, say, say_json};
use crate::cover::{Assignment, Board, Formula, Position, Range, check};
use crate::files::{self, Limit};
use crate::text::counted;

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

pub fn run(args: &Args) -> anyhow::Result<Answer> {
    let formula: Formula = load(&args.formula, FORMULA, str::parse)?;
    let assignment = args.assignment.as_deref().map(|given| load_assignment(given, args, &formula)).transpose()?;
    let clearing_path = args.clearing.clone().unwrap_or_else(|| args.out.with_extension("clearing.json"));
    if assignment.is_some() {
        let same = std::path::absolute(&clearing_path).ok() == std::path::absolute(&args.out).ok();
        ensure!(!same, "--out and --clearing name the same file");
        files::prepare_file(&clearing_path)?;
    }
    let (board, budget) = (formula.board(), formula.budget());
    let size = format!("{} and {}", counted(formula.variables, "variable"), counted(formula.clauses.len(), "clause"));
    files::write(&args.out, format!("; Reduction of a formula with {size}; the budget is {budget} bombs.\n{board}"))?;

    let false_clause = assignment.as_ref().and_then(|assignment| formula.first_false_clause(assignment));
    let reason = false_clause.map(|index| {
        let literals: Vec<_> = formula.clauses[index].iter().map(ToString::to_string).collect();
        format!("the assignment makes clause {} ({}) false", index + 1, literals.join(" "))
    });
    let satisfying = assignment.filter(|_| false_clause.is_none());
    if let Some(assignment) = &satisfying {
        write_clearing(&clearing_path, &board, args.range, &formula.bombs(assignment))?;
    }

    let (rows, columns, crates) = (board.rows(), board.columns(), board.crates().count());
    if args.json {
        say_json(&json!({
            "variables": formula.variables, "clauses": formula.clauses.len(), "range": args.range, "budget": budget,
            "rows": rows, "columns": columns, "crates": crates, "board": args.out.to_string_lossy(),
            "clearing": satisfying.map(|_| clearing_path.to_string_lossy()), "reason": reason,
        }))?;
    } else {
        let mut facts = vec![
            ("Formula", size),
            ("Board", format!("{}: {rows} rows, {columns} columns, {crates} crates", files::shown(&args.out))),
            ("Budget", format!("{budget} bombs, enough exactly if the formula is satisfiable")),
        ];
        if satisfying.is_some() {
            facts.push(("Clearing", format!("{}: verified at range {}", files::shown(&clearing_path), args.range)));
        }
        say(labelled(&facts))?;
        if let Some(reason) = reason {
            note(format_args!("No clearing: {reason}"));
        }
    }
    Ok(Answer::from(false_clause.is_none()))
}

fn load_assignment(given: &str, args: &Args, formula: &Formula) -> anyhow::Result<Assignment> {
    let path = Path::new(given);
    let looks_like_a_file = given.contains(['.', '/', '\\']);
    if files::is_standard_input(path) || looks_like_a_file || path.is_file() {
        ensure_one_pipe(path, &args.formula)?;
        load(path, Limit { kind: "solver's answer", ..FORMULA }, |text| Assignment::parse(text, formula))
    } else {
        Assignment::parse(given, formula).context("--assignment")
    }
}

fn write_clearing(path: &Path, board: &Board, range: Range, bombs: &[Position]) -> anyhow::Result<()> {
    #[derive(serde::Serialize)]
    struct File<'a> {
        range: Range,
        count: usize,
        bombs: &'a [Position],
    }
    check(board, range, bombs).context("the clearing failed its own check, which is a bug in wreck")?;
    Ok(files::write(path, serde_json::to_string(&File { range, count: bombs.len(), bombs })? + "\n")?)
}
