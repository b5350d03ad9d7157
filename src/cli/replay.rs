//! `wreck replay`

use std::path::PathBuf;

use super::Answer;
use super::arguments::{choice, offset_parser};
use super::replayed::{self, confirmations};
use super::terminal::{labelled, say, say_json};
use crate::game::ending;
use crate::host::text::counted;
use crate::job::{Job, ReplaySettings, Replayed};
use crate::{Core, Rom};

/// Play a movie from power-on or its savestate, and report whether it clears and its time
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wreck replay wreck-out/level01-best.fm2
  wreck replay wreck-out/level01-best.bk2 --fceux --json
  wreck replay wreck-out/level01-best.fm2 --gif best.gif
  wreck replay my-run.fm2 --rom game.nes")]
pub struct Args {
    /// An FM2 or BK2 movie, an FM3 or tasproj project, a zip with one in it, or - for standard input
    movie: PathBuf,
    /// The ROM to play it on; a movie for the practice cartridge needs none
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,
    /// Play it even if it is PAL or was made for another ROM
    #[arg(long, hide_short_help = true)]
    force: bool,
    /// The movie's line that is the hardware's first frame [default: an FM2 has FCEUX's timing; a BK2 is played as it
    /// states, else at the best of 0, 1, -1]
    #[arg(long, value_name = "FRAMES", allow_negative_numbers = true, value_parser = offset_parser(), hide_short_help = true)]
    offset: Option<i8>,
    /// Play it on this emulator alone; what the search core shows is not confirmed
    #[arg(long, ignore_case = true, value_parser = choice::<Core>(), hide_short_help = true)]
    core: Option<Core>,
    /// Play it in FCEUX too, which must be installed
    #[arg(long)]
    fceux: bool,
    /// Save the console's 2,048 bytes of RAM after each frame, one frame after another
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    trace: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pictures: PictureArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
struct PictureArgs {
    /// Record the screen, with a frame counter and the buttons
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Show this second movie beside it in the GIF, as a race
    #[arg(long, value_name = "MOVIE", requires = "gif")]
    race: Option<PathBuf>,
    /// Save one frame as a PNG
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// The frame for --screenshot, counted from 1 at the movie's start [default: the last]
    #[arg(long, value_name = "N", requires = "screenshot", value_parser = clap::value_parser!(u32).range(1..))]
    frame: Option<u32>,
}

pub fn run(job: &Job, args: &Args) -> anyhow::Result<Answer> {
    let rom = args.rom.as_deref().map(|path| job.read_rom(path)).transpose()?;
    let read = |path| job.read_movie(path, rom.as_ref(), args.force);
    let file = read(&args.movie)?;
    let settings = ReplaySettings {
        offset: args.offset,
        core: args.core,
        fceux: args.fceux,
        gif: args.pictures.gif.clone(),
        race: args.pictures.race.as_deref().map(read).transpose()?,
        screenshot: args.pictures.screenshot.clone(),
        frame: args.pictures.frame.map(|frame| frame as usize),
        trace: args.trace.clone(),
    };
    let replayed = job.replay(&file, &settings)?;
    if args.json {
        say_json(&replayed::json(&replayed, file.rom.cartridge, args.rom.as_deref(), &args.movie))?;
    } else {
        say(show(&file.rom, &replayed))?;
    }
    Ok(replayed.is_success().into())
}

fn show(rom: &Rom, replayed: &Replayed) -> String {
    let (replay, others) = (&replayed.replay, &replayed.other_offsets);
    let earlier = replay.attempts.iter().rev().skip(1).rev().copied().map(Some);
    let mut results: Vec<String> = earlier.chain([replay.last()]).map(ending).collect();
    if replay.run_on > 0 {
        results.push(format!("The game ran on for {} after the movie's end.", counted(replay.run_on as u64, "frame")));
    }
    results.extend(replay.run.as_ref().map(|_| replay.totals()));
    let mut facts = vec![
        ("Result", results.join("\n")),
        ("Cartridge", rom.description()),
        ("Replayed", format!("from {}, {}", replay.origin, confirmations(replayed, None))),
    ];
    if !others.is_empty() {
        let chosen = format!("{:+}: the movie does not state it, and no other got further", replayed.offset);
        let tried = others.iter().map(|(offset, other)| format!("{offset:+}: {}", ending(other.last())));
        facts.push(("Offset", [chosen].into_iter().chain(tried).collect::<Vec<_>>().join("\n")));
    } else if replayed.offset != 0 {
        facts.push(("Offset", format!("{:+}", replayed.offset)));
    }
    labelled(&facts)
}
