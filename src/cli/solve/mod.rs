//! `wreck solve`

mod inputs;
mod map;
mod outcome;
mod play;
mod report;
mod setup;
mod share;
mod show;
mod show_play;
mod stage;
mod summary;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};

use self::inputs::Input;
use self::outcome::Outcome;
use self::setup::Setup;
use self::stage::Task;
use self::summary::Summary;
use super::Answer;
use super::arguments::{NamedLevel, RulesArg, parse_seconds};
use super::loading::offset_parser;
use super::search::{SearchArgs, search_aloud};
use super::terminal::{self, say, say_json};
use crate::anytime::Verdict;
use crate::files;
use crate::game::level_table::PHASES;
use crate::rules::Problem;
use crate::solve::{self, Solution, SolveOptions};
use crate::text::{counted, printable};

/// Find the fastest route, prove it, and play it on an emulator
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wreck solve level01.ron
  wreck solve level01.ron --rules full --top 3 --report
  wreck solve level01.ron --tighten --enemies
  wreck solve my-levels --no-replay --csv > results.csv
  wreck solve --rom game.nes --phase 12
  wreck solve --rom game.nes --from my-run.fm2")]
#[command(group = clap::ArgGroup::new("cartridge").args(["rom", "from"]).multiple(true))]
pub struct Args {
    /// Level files, folders of them, built-in levels' names, or - for standard input
    #[arg(value_name = "LEVEL", required_unless_present_any = ["rom", "phase", "from"])]
    levels: Vec<PathBuf>,
    #[command(flatten)]
    rules: RulesArg,
    /// List the N fastest routes that differ in their order of targets
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
    top: Option<u16>,
    /// Play this route of yours, and search for none
    #[arg(long, value_name = "STEPS", conflicts_with = "top")]
    steps: Option<String>,
    /// Print a JSON object, one a line for several levels
    #[arg(long)]
    json: bool,
    /// Print CSV, a row a level
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Write an HTML page with the route, its splits and the race; for several levels, an index too
    #[arg(long)]
    report: bool,
    /// The folder for the files
    #[arg(long, value_name = "DIR", default_value = "wreck-out")]
    out: PathBuf,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    play: PlayArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Play")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag on the command line")]
struct PlayArgs {
    /// Only search: play no route and write no movie
    #[arg(long)]
    no_replay: bool,
    /// Play on your own ROM, not on the practice cartridge
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,
    /// Solve this phase of the ROM; no level file is needed
    #[arg(long, value_name = "N", requires = "cartridge", value_parser = clap::value_parser!(u8).range(1..=PHASES.into()))]
    phase: Option<u8>,
    /// Play this movie first, and go on from where it ends, with the hammer that the player has there
    #[arg(long, value_name = "MOVIE")]
    from: Option<PathBuf>,
    /// Play the --from movie even if it is PAL or was made for another ROM
    #[arg(long, requires = "from")]
    force: bool,
    /// Switch the practice cartridge's enemies on; the real game always has them
    #[arg(long)]
    enemies: bool,
    /// Search on the emulator for a faster run, over orders of targets and then over frames
    #[arg(long, conflicts_with = "no_replay")]
    tighten: bool,
    /// Tighten over every order that costs up to this much more than the best in the model
    #[arg(long, value_name = "PERCENT", default_value = "5", requires = "tighten", value_parser = parse_percent)]
    tighten_margin: f64,
    /// Stop tightening after this long, with the fastest run so far
    #[arg(long, value_name = "SECONDS", default_value = "60", requires = "tighten", value_parser = parse_seconds)]
    tighten_time_limit: Duration,
    /// Confirm the movies in FCEUX, which must be installed [default: with --rom, if it is]
    #[arg(long, conflicts_with = "no_replay")]
    fceux: bool,
    /// Never run FCEUX
    #[arg(long, conflicts_with = "fceux")]
    no_fceux: bool,
    /// The frames by which FCEUX runs behind at power-on; FM2 movies are shifted by it [default: measured, else 0]
    #[arg(long, value_name = "FRAMES", allow_negative_numbers = true, value_parser = offset_parser())]
    offset: Option<i8>,
}

fn parse_percent(text: &str) -> Result<f64, String> {
    let percent = text.trim_end_matches('%').parse().ok();
    percent.filter(|percent| (0.0..=100.0).contains(percent)).ok_or_else(|| "give a percentage from 0 to 100".into())
}

pub fn run(args: &Args) -> anyhow::Result<Answer> {
    let several = args.levels.len() > 1 || args.levels.iter().any(|path| path.is_dir());
    let names_one_phase = args.play.phase.is_some() || args.play.from.is_some();
    ensure!(
        !(several && (names_one_phase || args.steps.is_some())),
        "--phase, --from and --steps go with one level, not with several"
    );
    let mut inputs = inputs::load(args);
    let setup = Setup::new(&args.play)?;
    ensure!(
        names_one_phase || !args.levels.is_empty(),
        "which phase of the ROM is to be solved?\nhint: give --phase N, a level file, or --from MOVIE"
    );
    if !args.play.no_replay && inputs.iter().any(|input| input.level.is_ok()) {
        files::prepare_folder(&args.out)?;
    }
    if several || args.csv {
        return solve_each(args, &setup, inputs);
    }
    let Input { file, level } = inputs.remove(0);
    let outcome = solve(args, &setup, &file, level?)?;
    if args.json { say_json(&outcome.json()) } else { say(show::outcome(&outcome)) }?;
    show_play::complain(&outcome);
    Ok(outcome.succeeded().into())
}

/// Solves level after level. A bad one is reported and the rest go on.
fn solve_each(args: &Args, setup: &Setup, inputs: Vec<Input>) -> anyhow::Result<Answer> {
    let total = inputs.len();
    let mut index = report::Index::begin(args.report.then_some(&args.out))?;
    let mut summary = Summary::begin(args)?;
    let (mut bad, mut succeeded) = (0_usize, true);
    for (done, Input { file, level }) in inputs.into_iter().enumerate() {
        if terminal::interrupt().is_requested() {
            terminal::warn(format_args!("interrupted with {} left unsolved", counted(total - done, "level")));
            succeeded = false;
            break;
        }
        match level.and_then(|level| solve(args, setup, &file, level)) {
            Ok(outcome) => {
                succeeded &= outcome.succeeded();
                summary.add(&outcome)?;
                index.add(&outcome);
                show_play::complain(&outcome);
            }
            Err(error) => {
                bad += 1;
                terminal::error(format_args!("{error:#}"));
                summary.add_error(&file, &error)?;
                index.add_error(&file, &error);
            }
        }
    }
    summary.finish()?;
    index.finish()?;
    ensure!(bad == 0, "{bad} of {} could not be used", counted(total, "level"));
    Ok(succeeded.into())
}

fn solve(args: &Args, setup: &Setup, file: &str, given: Option<NamedLevel>) -> anyhow::Result<Outcome> {
    let options = SolveOptions { top: args.top.map_or(1, usize::from), ..args.search.options() };
    let Task { named, problem, stage } = stage::prepare(args, setup, given).with_context(|| printable(file))?;
    if let Some(stage) = &stage {
        play::check_outputs(args, stage, &named.stem)?;
    }
    if args.report {
        report::check_outputs(&args.out, &named.stem)?;
    }
    let solution = match &args.steps {
        Some(letters) => given_route(&problem, letters).context("--steps")?,
        None => search_aloud(&problem, &options),
    };
    let interrupted = options.stop.is_requested();
    let play = stage.map(|stage| play::play(args, setup, stage, (&named.stem, &problem, &solution)));
    let mut outcome = Outcome {
        file: file.into(),
        play: play.transpose()?.flatten(),
        opening: setup.opening.as_ref().map(|opening| opening.account.clone()),
        named,
        problem,
        solution,
        is_route_given: args.steps.is_some(),
        top_asked: args.top.map(usize::from),
        interrupted,
        report: None,
    };
    if args.report {
        outcome.report = Some(report::write(&args.out, &mut outcome)?);
    }
    Ok(outcome)
}

/// The result of a search that is stopped at once, with the user's route as its best.
fn given_route(problem: &Problem, letters: &str) -> anyhow::Result<Solution> {
    let best = Some(problem.check(&letters.parse()?)?);
    let unsearched =
        solve::search(problem, &SolveOptions { time_limit: Duration::ZERO, ..SolveOptions::default() }, &|_| ());
    let is_proved = best.as_ref().is_some_and(|best| best.frames == unsearched.lower_bound);
    let verdict = if is_proved { Verdict::Optimal } else { Verdict::Feasible };
    Ok(Solution { verdict, best, top: Vec::new(), history: Vec::new(), ..unsearched })
}
