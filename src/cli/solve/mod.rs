//! `wreck solve`

mod json;
mod map;
mod show;
mod show_play;
mod summary;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};

use self::summary::Summary;
use super::Answer;
use super::arguments::{CoreArg, ForbidArg, choice, parse_seconds, rules_parser};
use super::fceux::FceuxArgs;
use super::search::SearchArgs;
use super::terminal::{self, note, say, say_json};
use crate::game::level_table::PHASES;
use crate::host::files::shown;
use crate::host::text::counted;
use crate::job::{FceuxUse, HammerUse, Job, PlayOptions, SolveSettings, Solved};
use crate::{CartridgeVersion, Hammer, Rules, SolveOptions};

/// Find the fastest route, prove it, and play it on an emulator
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wreck solve level01.ron
  wreck solve level01.ron --rules full --top 3 --report
  wreck solve level01.ron --rules game --forbid bombs,wrap --begin RRU
  wreck solve level01.ron --tighten --enemies
  wreck solve third-time-lucky --hammer fetch
  wreck solve my-levels --no-replay --csv > results.csv
  wreck solve --rom game.nes --phase 12
  wreck solve --rom game.nes --from my-run.fm2
  wreck solve game.fc0 --no-replay")]
#[command(group = clap::ArgGroup::new("cartridge").args(["rom", "from"]).multiple(true))]
pub struct Args {
    /// Level files, folders of them, built-in levels' names, FCEUX savestates or movies that start from one, or - for standard input
    #[arg(value_name = "LEVEL", required_unless_present_any = ["rom", "phase", "from"])]
    levels: Vec<PathBuf>,
    /// The rule set [default: the level's own; game for a phase of a ROM]
    #[arg(long, ignore_case = true, value_parser = rules_parser(), hide_short_help = true)]
    rules: Option<Rules>,
    /// The hammer: game takes either, golden turns classic and full into golden, and plain turns golden into full
    /// [default: the level's own, or what RAM shows]
    #[arg(long, ignore_case = true, value_parser = choice::<HammerUse>())]
    hammer: Option<HammerUse>,
    #[command(flatten)]
    forbid: ForbidArg,
    /// Keep these first steps of yours, and find the best way on
    #[arg(long, value_name = "STEPS", conflicts_with = "steps", hide_short_help = true)]
    begin: Option<String>,
    /// List the N fastest routes that differ in their order of targets
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000), hide_short_help = true)]
    top: Option<u16>,
    /// Play this route of yours, and search for none
    #[arg(long, value_name = "STEPS", conflicts_with = "top", hide_short_help = true)]
    steps: Option<String>,
    /// Print a JSON object, one a line for several levels
    #[arg(long)]
    json: bool,
    /// Print CSV, a row a level
    #[arg(long, conflicts_with = "json", hide_short_help = true)]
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
    #[arg(long, conflicts_with = "fceux", hide_short_help = true)]
    no_replay: bool,
    /// Play on your own ROM, not on the practice cartridge
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,
    /// Solve this phase of the ROM; no level file is needed
    #[arg(long, value_name = "N", requires = "cartridge", value_parser = clap::value_parser!(u8).range(1..=PHASES.into()))]
    phase: Option<u8>,
    /// Play this movie or load this FCEUX savestate, and go on from there, with the hammer that the player has there
    #[arg(long, value_name = "MOVIE")]
    from: Option<PathBuf>,
    /// Play the --from movie or the savestate even if it is PAL or was made for another ROM
    #[arg(long, requires = "cartridge", hide_short_help = true)]
    force: bool,
    /// Switch the practice cartridge's enemies on; the real game always has them
    #[arg(long)]
    enemies: bool,
    /// The version of the practice cartridge [default: the newest]
    #[arg(long, value_name = "N", conflicts_with = "cartridge", hide_short_help = true)]
    cartridge_version: Option<CartridgeVersion>,
    /// Search on the emulator for a faster run
    #[arg(long, conflicts_with = "no_replay")]
    tighten: bool,
    /// Route and tighten as `wreck run` does with this effort, which gives the same movie on any machine
    #[arg(long, value_name = "SECONDS", conflicts_with_all = ["no_replay", "time_limit", "play_time_limit"], allow_negative_numbers = true, value_parser = parse_seconds, hide_short_help = true)]
    effort: Option<Duration>,
    /// Tighten on orders that cost up to this much more than the best in the model
    #[arg(long, value_name = "PERCENT", default_value = "5", value_parser = parse_percent, hide_short_help = true)]
    tighten_margin: f64,
    /// Stop searching on the emulator after this long, with the fastest run so far
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds, hide_short_help = true)]
    play_time_limit: Duration,
    /// Stop it after emulating this many frames, which gives the same movie every time
    #[arg(long, value_name = "FRAMES", hide_short_help = true)]
    frame_budget: Option<u64>,
    /// For its random choices
    #[arg(long, value_name = "N", default_value = "0", hide_short_help = true)]
    seed: u64,
    #[command(flatten)]
    core: CoreArg,
    #[command(flatten)]
    fceux: FceuxArgs,
}

fn parse_percent(text: &str) -> Result<f64, String> {
    let percent = text.trim_end_matches('%').parse().ok();
    percent.filter(|percent| (0.0..=100.0).contains(percent)).ok_or_else(|| "give a percentage from 0 to 100".into())
}

impl Args {
    fn first_hammer(&self) -> Option<Hammer> {
        self.hammer.map(|hammer| if hammer == HammerUse::Golden { Hammer::Golden } else { Hammer::Plain })
    }

    /// With a ROM, a savestate is played on from, and not only read as a level.
    fn savestate(&self, job: &Job) -> Option<&Path> {
        let [only] = &self.levels[..] else { return None };
        (self.play.rom.is_some() && self.play.from.is_none() && job.is_of_fceux(only)).then_some(only)
    }

    fn settings(&self, job: &Job, savestate: Option<&Path>) -> anyhow::Result<SolveSettings> {
        let play = &self.play;
        let rom = play.rom.as_deref().map(|path| job.read_rom(path)).transpose()?;
        let read = |path| job.read_movie(path, rom.as_ref(), play.force);
        let from = match savestate.map(read).transpose()? {
            Some(file) => Some(file.at_savestate()?),
            None => play.from.as_deref().map(read).transpose()?,
        };
        Ok(SolveSettings {
            search: SolveOptions { top: self.top.map_or(1, usize::from), ..self.search.options() },
            rules: self.rules,
            hammer: self.first_hammer(),
            fetch: self.hammer == Some(HammerUse::Fetch),
            route: self.steps.as_deref().map(str::parse).transpose().context("--steps")?,
            begin: self.begin.as_deref().unwrap_or_default().parse().context("--begin")?,
            forbid: self.forbid.tricks(),
            no_replay: play.no_replay,
            from,
            rom,
            phase: play.phase,
            enemies: play.enemies,
            cartridge_version: play.cartridge_version.unwrap_or_default(),
            play: PlayOptions {
                tighten: play.tighten,
                effort: play.effort,
                margin_percent: play.tighten_margin,
                time_limit: play.play_time_limit,
                frame_budget: play.frame_budget,
                seed: play.seed,
            },
            core: play.core.core,
            fceux: match play.fceux.is_wanted() {
                Some(true) => FceuxUse::Always,
                Some(false) => FceuxUse::Never,
                None => FceuxUse::ForOwnRom,
            },
            offset: play.fceux.offset,
            out: Some(self.out.clone()),
            report: self.report,
        })
    }
}

pub fn run(job: &Job, args: &Args) -> anyhow::Result<Answer> {
    let several = args.levels.len() > 1 || args.levels.iter().any(|path| path.is_dir());
    let savestate = args.savestate(job);
    let levels = job.read_phases(if savestate.is_some() { &[] } else { &args.levels }, args.rules).into_iter();
    let mut levels: Vec<_> =
        levels.map(|(path, file)| (path, file.map(|file| file.with_hammer(args.first_hammer())))).collect();
    let ready = job.solver(args.settings(job, savestate)?)?;
    if !several && !args.csv {
        // Work that is redone on the other core finds the same route again.
        let said = OnceCell::new();
        let say_route = |routed: &Solved| {
            said.get_or_init(|| if args.json { Ok(()) } else { say(show::route(routed, args.top)) });
        };
        let solved = ready.solve_telling(levels.pop().map(|(_, level)| level).transpose()?, &say_route)?;
        said.into_inner().transpose()?;
        if args.json {
            say_json(&json::solved(&solved, args.top.is_some()))?;
        } else if let Some(play) = show::play(&solved) {
            say(format_args!("\n{play}"))?;
        }
        show_play::complain(&solved);
        return Ok(solved.is_success().into());
    }
    let mut summary = Summary::begin(args)?;
    let tally = ready.solve_all(levels, |path, result| match result {
        Ok(solved) => summary.add(&solved).inspect(|()| show_play::complain(&solved)),
        Err(error) => {
            terminal::error(&error);
            summary.add_error(&path.to_string_lossy(), &error)
        }
    })?;
    summary.finish()?;
    if let Some(index) = &tally.index {
        note(format_args!("Wrote {}", shown(&index.path)));
    }
    ensure!(tally.unusable == 0, "{} of {} could not be used", tally.unusable, counted(tally.total, "level"));
    Ok((tally.succeeded == tally.total).into())
}
