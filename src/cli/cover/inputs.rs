//! The files that the `cover` subcommands read.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::cli::terminal::note;
use crate::cover::{Board, Clearing, Position, Range};
use crate::files::{self, Limit};
use crate::text::{Fault, counted};

pub const BOARD: Limit = Limit { kind: "board", megabytes: 16 };
pub const FORMULA: Limit = Limit { kind: "formula", megabytes: 16 };
const CLEARING: Limit = Limit { kind: "clearing", megabytes: 96 };

/// Reads and parses a file, and names it in any fault.
pub fn load<T>(path: &Path, limit: Limit, parse: impl FnOnce(&str) -> Result<T, Fault>) -> anyhow::Result<T> {
    parse(&files::read_text(path, limit)?).with_context(|| files::shown(path))
}

pub fn ensure_one_pipe(first: &Path, second: &Path) -> anyhow::Result<()> {
    ensure!(!(files::is_standard_input(first) && files::is_standard_input(second)), "only one of the inputs can be -");
    Ok(())
}

#[derive(clap::Args)]
pub struct BoardArgs {
    /// A board file, or - for standard input
    #[arg(value_name = "BOARD")]
    pub path: PathBuf,
    /// Leave out the crates that walls cut off from the player
    #[arg(long)]
    reachable_only: bool,
}

impl BoardArgs {
    pub fn load(&self) -> anyhow::Result<Board> {
        let board: Board = load(&self.path, BOARD, str::parse)?;
        if !self.reachable_only {
            return Ok(board);
        }
        let (_, sealed) = board.reachable_part();
        if let Some(&first) = sealed.first() {
            let crates = counted(sealed.len(), "sealed-off crate");
            note(format_args!("Leaving out {crates}, the first at {}.", board.position(first)));
        }
        Ok(board.with_walls_on(&sealed))
    }
}

/// The `--range` of a subcommand that reads a clearing.
#[derive(clap::Args)]
pub struct RangeArg {
    /// How many cells each arm of a blast covers [default: the clearing's own "range"]
    #[arg(long, value_name = "N|inf", allow_negative_numbers = true)]
    range: Option<Range>,
}

impl RangeArg {
    /// Reads the clearing that goes with the input `beside`, and settles its range.
    pub fn load_clearing(&self, path: &Path, beside: &Path) -> anyhow::Result<(Vec<Position>, Range)> {
        ensure_one_pipe(path, beside)?;
        let clearing = load(path, CLEARING, Clearing::parse)?;
        let range = (self.range.or(clearing.range)).with_context(|| {
            format!("{}: it names no range\nhint: add --range N or --range inf", files::shown(path))
        })?;
        Ok((clearing.bombs, range))
    }
}
