//! `wreck compare`

use std::path::PathBuf;
use std::time::Duration;

use console::style;
use serde_json::{Value, json};

use super::Answer;
use super::arguments::{ForbidArg, ThreadsArg, offset_parser, parse_seconds, rules_parser};
use super::phrases::in_lines;
use super::terminal::{labelled, note, or_dash, say, say_json, table};
use crate::host::files::shown;
use crate::job::{CompareSettings, Compared, ComparedPhase, Job};
use crate::{Rom, Rules, SolveOptions, seconds};

/// The legs that are listed for each phase. JSON and the report have all.
const MOST_LOSSES: usize = 5;

/// Find where a movie of yours loses time: on the route, or in its execution
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wreck compare wreck-out/level01-nearest.fm2
  wreck compare my-run.fm2 --rom game.nes --report
  wreck compare my-run.bk2 --rom game.nes --forbid air-walk --json")]
pub struct Args {
    /// An FM2 or BK2 movie, an FM3 or tasproj project, a zip with one in it, or - for standard input
    movie: PathBuf,
    /// The ROM to play it on; a movie for the practice cartridge needs none
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,
    /// The rule set of the best route; the hammer is the one that RAM shows [default: game; full on practice cartridge 1]
    #[arg(long, ignore_case = true, value_parser = rules_parser(), hide_short_help = true)]
    rules: Option<Rules>,
    #[command(flatten)]
    forbid: ForbidArg,
    /// Print a JSON list, with an object for each phase
    #[arg(long)]
    json: bool,
    /// Write an HTML page with your path over the best one, and the time gained and lost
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
    let file = job.read_movie(&args.movie, rom.as_ref(), args.force)?;
    let usual = CompareSettings::default().search;
    let search =
        SolveOptions { time_limit: time_limit.unwrap_or(usual.time_limit), threads: args.threads.count(), ..usual };
    let (forbid, out) = (args.forbid.tricks(), Some(args.out.clone()));
    let compared = job.compare(&file, &CompareSettings { rules, forbid, effort, search, offset, report, out })?;
    if args.json {
        say_json(&compared.phases.iter().map(|phase| json(phase, &compared, &file.rom)).collect::<Value>())?;
    } else if !compared.phases.is_empty() {
        say(show(&compared, &file.rom))?;
    }
    if compared.phases.is_empty() {
        note(format_args!(
            "{}: nothing to compare: no phase is played on {}",
            shown(&file.path),
            file.rom.description()
        ));
    }
    Ok(compared.phases.last().is_some_and(|phase| phase.attempt.cleared).into())
}

fn json(phase: &ComparedPhase, compared: &Compared, rom: &Rom) -> Value {
    let (ComparedPhase { attempt, solution, .. }, (rules, hammer)) = (phase, phase.rules());
    let route = solution
        .best
        .as_ref()
        .map(|best| json!({ "steps": best.route, "words": phase.best_in_words(), "frames": best.frames }));
    json!({
        "phase": attempt.phase, "cartridge": rom.cartridge.name(), "cleared": attempt.cleared, "frames": attempt.frames,
        "lives_lost": attempt.lives_lost, "targets_left": attempt.targets_left, "stranded": phase.is_stranded,
        "best_frames": phase.best_frames(), "same_order_frames": phase.same_order_frames(),
        "route_loss": phase.route_loss(), "execution_loss": phase.execution_loss(),
        "steered_best": phase.steered_best, "steered_order": phase.steered_order, "pieced": phase.is_pieced,
        "order": phase.order, "losses": phase.losses(), "legs": phase.legs, "notes": phase.notes(),
        "rules": rules, "hammer": hammer, "verdict": solution.verdict, "lower_bound": solution.lower_bound, "best": route,
        "report": compared.report.as_ref().map(|page| page.path.to_string_lossy()),
    })
}

fn show(compared: &Compared, rom: &Rom) -> String {
    let mut parts: Vec<String> = compared.phases.iter().map(show_phase).collect();
    if compared.phases.len() > 1 {
        parts.push(overview(&compared.phases));
    }
    let mut facts = vec![
        ("Cartridge", rom.description()),
        ("Replayed", format!("from power-on, {}", compared.replayed.emulators())),
    ];
    facts.extend(compared.report.iter().map(|page| ("Report", shown(&page.path))));
    parts.push(labelled(&facts));
    parts.join("\n\n")
}

fn show_phase(phase: &ComparedPhase) -> String {
    let row = |label: &str, frames: Option<u32>| {
        vec![label.into(), or_dash(frames), frames.map_or("-".into(), |frames| format!("{:.2}", seconds(frames)))]
    };
    let times = [
        ["", "Frames", "Seconds"].map(String::from).to_vec(),
        row("Your run", Some(phase.attempt.frames)),
        row("Your order, played well", phase.same_order_frames()),
        row("Best found", phase.best_frames()),
        row("Lost on the route", phase.route_loss()),
        row("Lost in execution", Some(phase.execution_loss())),
    ];
    let mut losses = vec![["Lost", "Movie frames", "On the way to", "Why"].map(String::from).to_vec()];
    losses.extend(phase.losses().into_iter().take(MOST_LOSSES).map(|leg| {
        vec![leg.lost.to_string(), format!("{}-{}", leg.from_frame, leg.to_frame), leg.goal(), leg.why.clone()]
    }));
    let order: Vec<String> = phase.order.iter().map(|cell| format!("({},{})", cell.row(), cell.column())).collect();
    let facts = [
        ("Your order", Some(in_lines(&order.join(", ")))),
        ("Best route", phase.solution.best.as_ref().map(|best| best.route.to_string())),
        ("In words", phase.best_in_words().as_deref().map(in_lines)),
        ("Verdict", Some(phase.verdict())),
        ("Notes", Some(phase.notes().join("\n"))),
    ];
    let facts: Vec<_> =
        facts.into_iter().filter_map(|(label, text)| Some((label, text.filter(|text| !text.is_empty())?))).collect();
    let heading = style(phase.attempt).bold().to_string();
    let parts = [
        Some(heading),
        Some(table(&times, &[0])),
        (losses.len() > 1).then(|| table(&losses, &[2, 3])),
        Some(labelled(&facts)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

/// A row for each phase, and the sum of those that are cleared.
fn overview(phases: &[ComparedPhase]) -> String {
    let figures = |phase: &ComparedPhase| {
        [Some(phase.attempt.frames), phase.best_frames(), phase.route_loss(), Some(phase.execution_loss())]
    };
    let row = |label: String, figures: [Option<u32>; 4]| [label].into_iter().chain(figures.map(or_dash)).collect();
    let mut rows =
        vec![["Phase", "Frames", "Best found", "Lost on the route", "Lost in execution"].map(String::from).to_vec()];
    rows.extend(phases.iter().map(|phase| {
        row(
            format!("{}{}", phase.attempt.phase, if phase.attempt.cleared { "" } else { ", not cleared" }),
            figures(phase),
        )
    }));
    let cleared = phases.iter().filter(|phase| phase.attempt.cleared);
    rows.push(row(
        "All cleared".into(),
        std::array::from_fn(|column| {
            cleared.clone().filter_map(|phase| figures(phase)[column]).reduce(|sum, frames| sum + frames)
        }),
    ));
    table(&rows, &[0])
}
