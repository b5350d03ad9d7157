//! `wreck doctor`

use std::path::PathBuf;

use console::style;
use serde_json::json;

use super::arguments::{CoreArg, choice};
use super::replayed::merged;
use super::terminal::{labelled, say, say_json, table};
use super::{Answer, cores};
use crate::host::files::shown;
use crate::job::{Diagnosis, Finding, Job, Status};
use crate::{CostOverrides, Rom, Timing};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Find out whether `wreck run` will work on your ROM, by calibrating it and making a short run
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wreck doctor --rom game.nes
  wreck doctor --rom game.nes --json --no-fceux
  wreck doctor --rom any-nrom.nes --cores --frames 10000

The report holds none of the ROM's bytes, so it can go into a bug report as it is.")]
pub struct Args {
    /// The ROM to examine
    #[arg(long, value_name = "FILE")]
    rom: PathBuf,
    /// Leave FCEUX out, even if it is installed
    #[arg(long)]
    no_fceux: bool,
    #[command(flatten)]
    core: CoreArg,
    /// Only run both cores side by side, on any NROM file, and compare all of RAM after every frame
    #[arg(long, conflicts_with = "core")]
    cores: bool,
    /// With --cores, the search core's timing; with that of FCEUX it is held to FCEUX itself [default: hardware]
    #[arg(long, requires = "cores", ignore_case = true, value_parser = choice::<Timing>())]
    timing: Option<Timing>,
    /// With --cores, play this movie [default: seeded random buttons]
    #[arg(long, value_name = "FILE", requires = "cores")]
    movie: Option<PathBuf>,
    /// With --cores, compare this many frames [default: the movie's, or 3000]
    #[arg(long, value_name = "N", requires = "cores")]
    frames: Option<usize>,
    /// The folder for the report, doctor.json
    #[arg(long, value_name = "DIR", default_value = "wreck-out", conflicts_with = "cores")]
    out: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(job: &Job, args: &Args) -> anyhow::Result<Answer> {
    if args.cores {
        return cores::tell(
            &job.compare_timing(&args.rom, args.movie.as_deref(), args.frames, args.timing.unwrap_or_default())?,
            args.json,
        );
    }
    let rom = job.read_rom(&args.rom)?.rom;
    let path = args.out.join("doctor.json");
    job.prepare_file(&path)?;
    let diagnosis = job.doctor(&rom, args.core.core, !args.no_fceux)?;
    let report = diagnosis.report(&rom, std::env::consts::OS);
    job.write(&path, format!("{report:#}\n"))?;
    if args.json {
        say_json(&merged([Some(report), Some(json!({ "report": path.to_string_lossy() }))]))?;
    } else {
        say(format_args!("{}\n\nThe report, to attach to a bug: {}", show(&rom, &diagnosis), shown(&path)))?;
    }
    Ok(diagnosis.is_fit().into())
}

fn show(rom: &Rom, diagnosis: &Diagnosis) -> String {
    let heading = labelled(&[
        ("wreck", format!("{VERSION} on {}", std::env::consts::OS)),
        ("Cartridge", rom.description()),
        ("Hash", rom.md5().to_string()),
        ("Header", rom.header_flaw.unwrap_or("sound").into()),
    ]);
    let mut rows = vec![["Status", "Assumption", "Seen"].map(String::from).to_vec()];
    rows.extend(diagnosis.findings.iter().flat_map(finding_rows));
    let mut parts = vec![heading, table(&rows, &[0, 1, 2]), format!("{} {}", diagnosis.tally(), diagnosis.verdict())];
    if diagnosis.costs != CostOverrides::default() {
        parts.push(format!("As measured, for a level file:\n    costs: {},", diagnosis.costs));
    }
    parts.join("\n\n")
}

/// A row for each line of what was seen.
fn finding_rows(finding: &Finding) -> Vec<Vec<String>> {
    let status = match finding.status {
        Status::Holds => style("holds").green(),
        _ if finding.fails() => style("FAILS").red().bold(),
        Status::Differs => style("DIFFERS").yellow().bold(),
        Status::Unchecked => style("unchecked").dim(),
    };
    let mut first = Some([status.to_string(), finding.assumption.clone()]);
    let given_up = finding.given_up.iter().map(|what| format!("given up: {what}"));
    finding
        .seen
        .lines()
        .map(String::from)
        .chain(given_up)
        .map(|seen| first.take().unwrap_or_default().into_iter().chain([seen]).collect())
        .collect()
}
