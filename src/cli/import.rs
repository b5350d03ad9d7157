//! `wreck import`

use std::path::PathBuf;

use super::Answer;
use super::loading::load_rom;
use super::terminal::{self, say, warn};
use crate::drive;
use crate::files::{self, shown};
use crate::game::level_table::PHASES;
use crate::game::rom::Rom;
use crate::level::Level;
use crate::record::Recorder;
use crate::text::counted;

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

pub fn run(args: &Args) -> anyhow::Result<Answer> {
    let rom = load_rom(&args.rom)?;
    files::prepare_folder(&args.out)?;
    let first = shown_in_ram(&rom, 1);
    let is_table_right = first.as_ref().is_none_or(|shown| rom.phase(1).is_ok_and(|listed| listed.has_tiles_of(shown)));
    if first.is_none() {
        warn("phase 1 could not be started, so the level table is taken on trust");
    } else if !is_table_right {
        warn("the level table is not what the game shows in phase 1, so each phase is started and read from RAM");
    }
    let bar = terminal::progress_bar("Importing", PHASES.into());
    let mut missing = Vec::new();
    for phase in bar.wrap_iter(1..=PHASES) {
        let listed = rom.phase(phase).ok().filter(|_| is_table_right);
        match listed.or_else(|| first.as_ref().and_then(|_| shown_in_ram(&rom, phase))) {
            Some(level) => files::write(&args.out.join(format!("phase{phase:03}.ron")), level.to_string())?,
            None => missing.push(phase.to_string()),
        }
    }
    drop(bar);
    let written = counted(usize::from(PHASES) - missing.len(), "phase");
    say(format_args!("Wrote {written} of {} to {}", rom.cartridge, shown(&args.out)))?;
    if !missing.is_empty() {
        terminal::error(format_args!("these phases have no readable layout with one player: {}", missing.join(", ")));
    }
    Ok(missing.is_empty().into())
}

/// Starts a phase on the emulator, and reads its layout from RAM.
fn shown_in_ram(rom: &Rom, phase: u8) -> Option<Level> {
    drive::take_control(rom.power_on(Recorder::INITIAL_RAM), Some(phase.into())).ok()?.ram().level()
}
