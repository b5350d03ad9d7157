//! `wreck run`

mod show;

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};

use super::arguments::{
    CoreArg, PhasesArgs, ThreadsArg, megabytes_as_bytes, parse_duration, parse_phases, parse_seconds,
};
use super::fceux::FceuxArgs;
use super::terminal::{say, say_json};
use super::{Answer, replayed};
use crate::job::{GameRun, Job, RunSettings};

/// Make one movie from power-on through many phases, with enemies on
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wreck run                                   the built-in levels, on the practice cartridge
  wreck run my-levels --effort 10
  wreck run --rom game.nes                    all 100 phases of your own cartridge dump
  wreck run --rom game.nes --phases 1-12
  wreck run --rom game.nes --budget 8h        keep improving it for a night
  wreck run --rom game.nes --from my.fm2 --redo 7,12

It writes a checkpoint after each phase. The same command goes on from there, and never makes the run longer.")]
pub struct Args {
    #[command(flatten)]
    phases: PhasesArgs,
    /// About the time that two cores spend on making each phase faster; the same on any machine gives the same movie
    #[arg(long, value_name = "SECONDS", default_value = "3", allow_negative_numbers = true, value_parser = parse_seconds)]
    effort: Duration,
    /// Go on improving the run, where most can be gained, until this much time has passed in all: 90s, 20m, 8h
    #[arg(long, value_name = "DURATION", allow_hyphen_values = true, value_parser = parse_duration)]
    budget: Option<Duration>,
    /// Keep this movie, and play on from its end; or start from this savestate of FCEUX
    #[arg(long, value_name = "MOVIE")]
    from: Option<PathBuf>,
    /// Search these phases again, in the --from movie or else in the run so far, and bring the later ones back into step
    #[arg(long, value_name = "N,N", value_delimiter = ',', value_parser = parse_phases)]
    redo: Vec<RangeInclusive<u8>>,
    /// Play the --from movie even if it is PAL or was made for another ROM
    #[arg(long, requires = "from", hide_short_help = true)]
    force: bool,
    /// The folder for the files
    #[arg(long, value_name = "DIR", default_value = "wreck-out")]
    out: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Memory for the searches
    #[arg(long, value_name = "MB", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(16..), hide_short_help = true)]
    memory_limit: u32,
    /// For the searches' random choices
    #[arg(long, value_name = "N", default_value = "0", hide_short_help = true)]
    seed: u64,
    #[command(flatten)]
    core: CoreArg,
    #[command(flatten)]
    fceux: FceuxArgs,
}

pub fn run(job: &Job, args: &Args) -> anyhow::Result<Answer> {
    let (levels, rom) = args.phases.read(job)?;
    let run = job.run(RunSettings {
        levels,
        from: args.from.as_deref().map(|path| job.read_movie(path, rom.as_ref(), args.force)).transpose()?,
        rom,
        redo: args
            .redo
            .iter()
            .flat_map(|range| [*range.start(), *range.end()].into_iter().chain(range.clone()))
            .sorted()
            .dedup()
            .collect(),
        budget: args.budget,
        phases: args.phases.phases.clone(),
        effort: args.effort,
        hammer: args.phases.hammer,
        forbid: args.phases.forbid.tricks(),
        threads: args.threads.count(),
        memory_limit: megabytes_as_bytes(args.memory_limit),
        seed: args.seed,
        core: args.core.core,
        fceux: args.fceux.is_wanted(),
        offset: args.fceux.offset,
        out: Some(args.out.clone()),
    })?;
    if args.json { say_json(&to_json(&run)) } else { say(show::run(&run)) }?;
    show::complain(&run);
    Ok(run.is_success().into())
}

fn to_json(run: &GameRun) -> Value {
    let mut whole = replayed::json(&run.replayed, run.rom.cartridge, Some(&run.rom_path), &run.fm2.path);
    let attempts = whole["phases"].as_array_mut().into_iter().flatten();
    for (attempt, phase) in attempts.zip(&run.phases) {
        let (model_frames, lower_bound) = phase.model_frames().unzip();
        let more = json!({
            "level": phase.name, "fetch": phase.fetched, "verdict": phase.verdict,
            "model_frames": model_frames, "lower_bound": lower_bound, "gap": phase.gap(),
            "route": phase.route.as_ref().map(|best| &best.route), "steps": phase.steps, "frame_rule": phase.slack,
        });
        let gain = phase.before.map(|before| json!({ "frames_before": before.frames, "gained": phase.gained() }));
        let bound = replayed::play_bound_json(phase.play_bound.as_ref());
        *attempt = replayed::merged([Some(attempt.take()), Some(bound), Some(more), gain]);
    }
    let more = json!({
         "splits": run.splits.path.to_string_lossy(),
        "report": run.report.path.to_string_lossy(),
        "checkpoint": run.checkpoint.as_ref().map(|path| path.to_string_lossy()), "found_on": run.core.to_string(),
        "ram_independent": run.is_ram_independent, "resumed": run.resumed,
        "emulated_frames": run.emulated_frames,
        "search_seconds": run.search_seconds, "interrupted": run.interrupted,
        "failure": run.stuck, "movie_frames_before": run.movie_frames_before(),
    });
    let bk2 = replayed::bk2_json(&run.bk2, run.bk2_replayed.as_ref(), run.rom.cartridge, &run.rom_path);
    replayed::merged([Some(whole), Some(bk2), Some(more)])
}
