//! `wreck replay`

use std::path::PathBuf;

use super::Answer;
use super::filming::FilmingArgs;
use super::loading::{LoadedMovie, load_movie, offset_parser, require_fceux};
use super::replayed::{Replayed, describe, describe_cartridge};
use super::terminal::{labelled, say, say_json};
use crate::movie::Format;
use crate::replay::Playback;
use crate::text::counted;

/// Play a movie from power-on, and report whether it clears and its time
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wreck replay wreck-out/level01-best.fm2
  wreck replay wreck-out/level01-best.bk2 --fceux --json
  wreck replay wreck-out/level01-best.fm2 --gif best.gif
  wreck replay my-run.fm2 --rom game.nes")]
pub struct Args {
    /// An FM2 or BK2 movie, or - for standard input
    movie: PathBuf,
    /// The ROM to play it on; a movie for the practice cartridge needs none
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,
    /// Play it even if it is PAL or was made for another ROM
    #[arg(long)]
    force: bool,
    /// The movie's line that is the first frame here [default: as the movie states, else the best of 0, 1, -1]
    #[arg(long, value_name = "FRAMES", allow_negative_numbers = true, value_parser = offset_parser())]
    offset: Option<i8>,
    /// Play it in FCEUX too, which must be installed
    #[arg(long)]
    fceux: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    filming: FilmingArgs,
}

pub fn run(args: &Args) -> anyhow::Result<Answer> {
    let loaded = load_movie(&args.movie, args.rom.as_deref(), args.force)?;
    let LoadedMovie { movie, rom, .. } = &loaded;
    let filming = args.filming.prepare(args.rom.as_deref(), args.force)?;
    let witness = if args.fceux { Some(require_fceux()?) } else { None };
    let needs_offset = movie.format == Format::Bk2 || (loaded.is_from_fceux() && args.offset.is_none());
    let measured = witness.as_ref().filter(|_| needs_offset).map(|fceux| fceux.offset(rom)).transpose()?;
    let playbacks = loaded.play(args.offset.or(measured.filter(|_| loaded.is_from_fceux())));
    let offset = playbacks[0].offset;

    // An FM2 is tried as it stands; a BK2 has to be put in step with FCEUX first.
    let shift = measured.filter(|_| movie.format == Format::Bk2).map_or(0, |measured| measured.saturating_sub(offset));
    let fceux = witness.map(|fceux| fceux.replay(rom, &movie.shifted(shift).to_fm2())).transpose()?;
    let replayed = Replayed { replay: playbacks[0].result(), offset, fceux };
    filming.shoot(&loaded, offset, &replayed.replay)?;
    if args.json {
        say_json(&replayed.json(rom.cartridge, args.rom.as_deref(), &args.movie))?;
    } else {
        say(show(&loaded, &replayed, &playbacks[1..]))?;
    }
    Ok(replayed.is_success().into())
}

fn show(loaded: &LoadedMovie, replayed: &Replayed, others: &[Playback]) -> String {
    let replay = &replayed.replay;
    let earlier = replay.attempts.iter().rev().skip(1).rev().copied().map(Some);
    let mut results: Vec<String> = earlier.chain([replay.last()]).map(describe).collect();
    if replay.run_on > 0 {
        results.push(format!("The game ran on for {} after the movie's end.", counted(replay.run_on as u64, "frame")));
    }
    let mut facts = vec![
        ("Result", results.join("\n")),
        ("Cartridge", describe_cartridge(&loaded.rom)),
        ("Replayed", format!("from power-on, {}", replayed.witnesses())),
    ];
    if !others.is_empty() {
        let chosen = format!("{:+}: the movie does not state it, and no other got further", replayed.offset);
        let tried = others.iter().map(|other| format!("{:+}: {}", other.offset, describe(other.result().last())));
        facts.push(("Offset", [chosen].into_iter().chain(tried).collect::<Vec<_>>().join("\n")));
    } else if replayed.offset != 0 {
        facts.push(("Offset", format!("{:+}", replayed.offset)));
    }
    labelled(&facts)
}
