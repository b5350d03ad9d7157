//! `wreck cover check`

use std::path::PathBuf;

use serde_json::json;

use super::inputs::{BoardArgs, RangeArg};
use crate::cli::Answer;
use crate::cli::terminal::{note, say, say_json};
use crate::cover::{Flaw, check};
use crate::host::text::counted;
use crate::job::Job;

/// Verify a clearing, or name its first illegal bomb
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  wreck cover check boards/courtyard.txt clearing.json --range 2
  wreck cover solve boards/depot.txt --range 1 --json | wreck cover check boards/depot.txt -"#)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    /// A JSON file with "bombs": [[row, column], ...], counted from 0; or - for standard input
    clearing: PathBuf,
    #[command(flatten)]
    range: RangeArg,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(job: &Job, args: &Args) -> anyhow::Result<Answer> {
    let (bombs, range) = args.range.load_clearing(job, &args.clearing, &args.board.path)?;
    let checked = check(&args.board.load(job)?, range, &bombs);
    match (&checked, args.json) {
        (Ok(()), true) => say_json(&json!({ "range": range, "cleared": true, "count": bombs.len() }))?,
        (Ok(()), false) => say(format_args!("Cleared at range {range} with {}", counted(bombs.len(), "bomb")))?,
        (Err(flaw), true) => {
            let index = if let Flaw::IllegalBomb { index, .. } = flaw { Some(index) } else { None };
            say_json(&json!({
                "range": range, "cleared": false, "count": bombs.len(), "illegal_bomb": index, "reason": flaw.to_string(),
            }))?;
        }
        (Err(flaw), false) => note(format_args!("Not cleared at range {range}: {flaw}")),
    }
    Ok(Answer::from(checked.is_ok()))
}
