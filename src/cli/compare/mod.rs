//! `wreck compare`

mod show;

use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Value, json};

use super::Answer;
use super::arguments::{ForbidArg, ThreadsArg, offset_parser, parse_seconds, rules_parser};
use super::book::lesson_json;
use super::terminal::{note, say, say_json};
use crate::host::files::shown;
use crate::job::{CompareSettings, Compared, ComparedPhase, Job, LossKind, MovieFile};
use crate::{Rules, SolveOptions};

/// Find where a movie of yours loses time: on the route, in its execution or to enemies
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wreck compare wreck-out/level01-nearest.fm2
  wreck compare my-run.fm2 --rom game.nes --report
  wreck compare try1.fm2 try2.fm2 try3.fm2 --rom game.nes
  wreck compare my-run.bk2 --rom game.nes --forbid air-walk --json")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Args {
    /// An FM2 or BK2 movie, an FM3 or tasproj project, a zip with one in it, or - for standard input. Of several
    /// attempts it tells which losses recur
    #[arg(value_name = "MOVIE", required = true)]
    movies: Vec<PathBuf>,
    /// The ROM to play it on; a movie for the practice cartridge needs none
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,
    /// The rule set of the best route; the hammer is the one that RAM shows [default: game; full on practice cartridge 1]
    #[arg(long, ignore_case = true, value_parser = rules_parser(), hide_short_help = true)]
    rules: Option<Rules>,
    #[command(flatten)]
    forbid: ForbidArg,
    /// Where you do not fetch the golden hammer, hold you to a route that does not either
    #[arg(long, hide_short_help = true)]
    no_fetch: bool,
    /// Print a JSON list, with an object for each phase
    #[arg(long)]
    json: bool,
    /// Write an HTML page with what to practise first, and your path over the best one
    #[arg(long)]
    report: bool,
    /// The folder for that page
    #[arg(long, value_name = "DIR", default_value = "wreck-out")]
    out: PathBuf,
    /// About the time that two cores spend on the best play of each phase, as in `wreck run`
    #[arg(long, value_name = "SECONDS", default_value = "3", allow_negative_numbers = true, value_parser = parse_seconds)]
    effort: Duration,
    /// Search this long for each phase's best route [default: as the effort allows]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = parse_seconds, hide_short_help = true)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Play it even if it is PAL or was made for another ROM
    #[arg(long, hide_short_help = true)]
    force: bool,
    /// The movie's line that is the hardware's first frame [default: an FM2 has FCEUX's timing; a BK2 is played as it
    /// states, else at the best of 0, 1, -1]
    #[arg(long, value_name = "FRAMES", allow_negative_numbers = true, value_parser = offset_parser(), hide_short_help = true)]
    offset: Option<i8>,
}

pub fn run(job: &Job, args: &Args) -> anyhow::Result<Answer> {
    let Args { rules, report, effort, time_limit, offset, .. } = *args;
    let rom = args.rom.as_deref().map(|path| job.read_rom(path)).transpose()?;
    let files = args.movies.iter().map(|path| job.read_movie(path, rom.as_ref(), args.force));
    let files = files.collect::<Result<Vec<_>, _>>()?;
    let usual = CompareSettings::default().search;
    let search =
        SolveOptions { time_limit: time_limit.unwrap_or(usual.time_limit), threads: args.threads.count(), ..usual };
    let (forbid, fetches, out) = (args.forbid.tricks(), !args.no_fetch, Some(args.out.clone()));
    let all =
        job.compare_all(&files, &CompareSettings { rules, forbid, fetches, effort, search, offset, report, out })?;
    let movies: Vec<_> = files.iter().zip(&all).collect();
    if args.json {
        let phases = movies.iter().flat_map(|&(file, it)| it.phases.iter().map(move |phase| json(phase, it, file)));
        say_json(&phases.collect::<Value>())?;
    } else if all.iter().any(|compared| !compared.phases.is_empty()) {
        say(show::movies(&movies))?;
    }
    for (MovieFile { path, rom, .. }, _) in movies.iter().filter(|(_, compared)| compared.phases.is_empty()) {
        note(format_args!("{}: nothing to compare: no phase is played on {}", shown(path), rom.description()));
    }
    Ok(all.iter().all(|compared| compared.phases.last().is_some_and(|phase| phase.attempt.cleared)).into())
}

fn json(phase: &ComparedPhase, compared: &Compared, file: &MovieFile) -> Value {
    let (ComparedPhase { attempt, solution, .. }, (rules, hammer)) = (phase, phase.rules());
    let route = solution
        .best
        .as_ref()
        .map(|best| json!({ "steps": best.route, "words": phase.best_in_words(), "frames": best.frames }));
    let lost: Value = LossKind::ALL.into_iter().map(|kind| (kind.to_string(), phase.lost(kind))).collect();
    json!({
        "phase": attempt.phase, "cartridge": file.rom.cartridge.name(), "cleared": attempt.cleared, "frames": attempt.frames,
        "lives_lost": attempt.lives_lost, "targets_left": attempt.targets_left, "stranded": phase.is_stranded,
        "best_frames": phase.best_frames(), "person_frames": phase.lesson.frames, "lost": lost,
        "same_order_frames": phase.same_order_frames(), "route_loss": phase.route_loss(), "execution_loss": phase.execution_loss(),
        "steered_best": phase.steered_best, "steered_order": phase.steered_order, "pieced": phase.is_pieced,
        "order": phase.order, "losses": phase.losses(), "legs": phase.legs, "notes": phase.notes(),
        "rules": rules, "hammer": hammer, "verdict": solution.verdict, "lower_bound": solution.lower_bound, "best": route,
        "fetch": phase.fetched, "person": lesson_json(&phase.lesson),
        "movie": file.path.to_string_lossy(), "attempts": phase.attempts,
        "report": compared.report.as_ref().map(|page| page.path.to_string_lossy()),
    })
}
