//! `wreck import`

use std::path::PathBuf;

use super::Answer;
use super::terminal::{self, say};
use crate::host::files::shown;
use crate::host::text::counted;
use crate::job::{Imported, Job};

/// Write a ROM's 100 phases as level files
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wreck import --rom game.nes --out phases
  wreck solve phases --no-replay")]
pub struct Args {
    /// The ROM to read
    #[arg(long, value_name = "FILE")]
    rom: PathBuf,
    /// The folder for phase001.ron to phase100.ron
    #[arg(long, value_name = "DIR", default_value = "wreck-out")]
    out: PathBuf,
}

pub fn run(job: &Job, args: &Args) -> anyhow::Result<Answer> {
    let rom = job.read_rom(&args.rom)?.rom;
    let Imported { written, missing } = job.import(&rom, &args.out)?;
    say(format_args!("Wrote {} of {} to {}", counted(written.len(), "phase"), rom.cartridge, shown(&args.out)))?;
    if !missing.is_empty() {
        let phases: Vec<String> = missing.iter().map(u8::to_string).collect();
        terminal::error(format_args!("these phases have no readable layout with one player: {}", phases.join(", ")));
    }
    Ok(missing.is_empty().into())
}
