//! `wreck cartridge`

use std::path::PathBuf;

use super::Answer;
use super::arguments::{RulesArg, choice};
use super::terminal::say;
use crate::host::files;
use crate::host::text::counted;
use crate::job::Job;
use crate::{Alteration, CartridgeVersion, PracticeOptions};

/// Write the practice cartridge with your levels in it, to play in any NES emulator
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wreck cartridge level01.ron --out level01.nes
  wreck cartridge easy.ron hard.ron --enemies --out pack.nes
  wreck cartridge level01.ron --alter lag --out laggy.nes

The practice cartridge is an original program. It holds nothing of the real game's code or art.")]
pub struct Args {
    /// Up to 100 level files, folders of them or built-in levels, which become phases 1, 2 and so on
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// The ROM to write
    #[arg(long, value_name = "FILE.nes")]
    out: PathBuf,
    /// Start with the golden hammer, as --hammer golden and a first level that has it also do
    #[arg(long)]
    golden: bool,
    #[command(flatten)]
    rules: RulesArg,
    /// Let the levels' enemies loose, and fireballs
    #[arg(long)]
    enemies: bool,
    /// Change the cartridge in a way that the real game might differ
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = choice::<Alteration>())]
    alter: Option<Alteration>,
    /// The version of the practice cartridge
    #[arg(long, value_name = "N", default_value_t)]
    cartridge_version: CartridgeVersion,
}

pub fn run(job: &Job, args: &Args) -> anyhow::Result<Answer> {
    let levels = job.read_levels(&args.levels, args.rules.rules).into_iter();
    let levels = levels
        .map(|(_, file)| file.map(|file| file.with_hammer(args.rules.hammer).level))
        .collect::<Result<Vec<_>, _>>()?;
    let options = PracticeOptions {
        version: args.cartridge_version,
        golden: args.golden,
        enemies: args.enemies,
        alteration: args.alter,
    };
    let options = job.write_cartridge(&args.out, &levels, options)?;

    let phases = counted(levels.len(), "level");
    let hammer = if options.golden { "golden" } else { "plain" };
    let enemies = if args.enemies { "on" } else { "off" };
    let altered = args.alter.map_or_else(String::new, |alteration| format!(", altered ({alteration})"));
    let file = files::shown(&args.out);
    say(format_args!(
        "Wrote {file}: the practice cartridge with {phases}, {hammer} hammer, enemies {enemies}{altered}"
    ))?;
    Ok(Answer::Yes)
}
