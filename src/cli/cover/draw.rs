//! `wreck cover draw`

use std::path::PathBuf;

use super::inputs::{BoardArgs, RangeArg};
use crate::cli::Answer;
use crate::cli::terminal::{note, say};
use crate::host::files;
use crate::job::Job;

/// Draw a board, with a clearing's numbered bombs or as an animation of them
///
/// A board that `wreck cover reduce` made is drawn with its loops and clauses labelled.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wreck cover draw boards/courtyard.txt --out courtyard.png
  wreck cover draw boards/courtyard.txt clearing.json --out courtyard.gif
  wreck cover draw reduced.txt --out reduced.svg")]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    /// The bombs to show, as JSON; or - for standard input
    clearing: Option<PathBuf>,
    #[command(flatten)]
    range: RangeArg,
    /// The file to write: .svg, .png or, with a clearing, .gif
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(job: &Job, args: &Args) -> anyhow::Result<Answer> {
    let clearing =
        args.clearing.as_deref().map(|path| args.range.load_clearing(job, path, &args.board.path)).transpose()?;
    let bombs = clearing.as_ref().map(|(bombs, range)| (bombs.as_slice(), *range));
    let drawn = job.draw_cover(&args.out, &args.board.title(), &args.board.load(job)?, bombs)?;
    match &drawn {
        Ok(()) => say(format_args!("Wrote {}", files::shown(&args.out)))?,
        Err(flaw) => note(format_args!("Not drawn: {flaw}")),
    }
    Ok(drawn.is_ok().into())
}
