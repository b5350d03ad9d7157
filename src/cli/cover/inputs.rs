//! The files that the `cover` subcommands read.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::cli::terminal::note;
use crate::cover::{Board, Clearing, Position, Range};
use crate::host::files::{self, Limit};
use crate::host::text::counted;
use crate::job::Job;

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
    pub fn load(&self, job: &Job) -> anyhow::Result<Board> {
        let mut board: Board = job.read_text(&self.path, Limit::BOARD, str::parse)?;
        let sealed = if self.reachable_only { board.wall_up_sealed_crates() } else { Vec::new() };
        if let Some(first) = sealed.first() {
            note(format_args!("Leaving out {}, the first at {first}.", counted(sealed.len(), "sealed-off crate")));
        }
        Ok(board)
    }

    /// For its picture.
    pub fn title(&self) -> String {
        let stem = self.path.file_stem().filter(|_| !files::is_standard_input(&self.path));
        stem.map_or("Bomb-r-cover".into(), |stem| stem.to_string_lossy().into())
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
    pub fn load_clearing(&self, job: &Job, path: &Path, beside: &Path) -> anyhow::Result<(Vec<Position>, Range)> {
        ensure_one_pipe(path, beside)?;
        let clearing = job.read_text(path, Limit::CLEARING, Clearing::parse)?;
        let range = (self.range.or(clearing.range)).with_context(|| {
            format!("{}: it names no range\nhint: add --range N or --range inf", files::shown(path))
        })?;
        Ok((clearing.bombs, range))
    }
}
