//! What a replay showed, in words and as JSON. Every command says it the same way.

use std::path::Path;

use console::style;
use serde_json::{Value, json};

use crate::game::stopwatch;
use crate::host::text::counted;
use crate::job::{OffsetSource, Replayed};
use crate::replay::ending;
use crate::{Attempt, Cartridge, Core, Hammer, Replay, Rom, seconds};

pub const DEPENDS_ON_RAM: &str = "the movie depends on the console's power-on RAM, so keep the setting that it states";

pub fn json(replayed: &Replayed, cartridge: Cartridge, rom: Option<&Path>, movie: &Path) -> Value {
    let Replayed { replay, offset, fceux, .. } = replayed;
    let fceux = fceux.as_ref().map(|theirs| {
        json!({
            "cleared": theirs.is_cleared(), "frames": theirs.frames(), "agrees": !replayed.fceux_disagrees(),
            "movie_frames": theirs.movie_frames(),
        })
    });
    let phase = |attempt: &Attempt| {
        let hammer = if attempt.has_golden_hammer { Hammer::Golden } else { Hammer::Plain };
        merged([Some(json!(attempt)), Some(json!({ "hammer": hammer, "movie_frames": attempt.cleared_at }))])
    };
    let phases: Vec<_> = replay.attempts.iter().map(phase).collect();
    json!({
        "cartridge": cartridge.name(), "rom": rom.map(Path::to_string_lossy), "movie": movie.to_string_lossy(),
        "cleared": replay.is_cleared(), "frames": replay.frames(),
        "seconds": (seconds(replay.frames()) * 1000.0).round() / 1000.0,
        "movie_frames": replay.movie_frames(), "phases": phases, "offset": offset, "core": replayed.core.to_string(), "fceux": fceux,
    })
}

/// One object with the fields of all these.
pub fn merged<const N: usize>(objects: [Option<Value>; N]) -> Value {
    Value::Object(objects.into_iter().filter_map(|object| object?.as_object().cloned()).flatten().collect())
}

/// What the movie of a run did as a whole.
pub fn totals(replay: &Replay) -> String {
    let (cleared, all) = (replay.cleared_phases(), replay.run.as_ref().map_or(0, ExactSizeIterator::len));
    let phases =
        if cleared == all { counted(all, "phase") } else { format!("only {cleared} of {}", counted(all, "phase")) };
    let lives = match replay.attempts.iter().map(|attempt| attempt.lives_lost).sum() {
        0 => "no life".into(),
        1 => "a life".into(),
        lost @ 2_u32.. => format!("{lost} lives"),
    };
    let time = |frames: usize| format!("{} ({})", stopwatch(frames), counted(frames, "frame"));
    let (whole, clocks) = (time(replay.movie_frames().unwrap_or(0)), time(replay.frames() as usize));
    format!("{phases} cleared, {lives} lost\n{whole} from power-on to the last clear\n{clocks} on the phases' clocks")
}

/// What there is to say of a new movie's power-on offset, on lines of its own.
pub fn about_offset(rom: &Rom, replayed: &Replayed, source: OffsetSource) -> String {
    let offset = replayed.offset;
    let is_plain_practice = rom.practice_options().is_some_and(|options| options.alteration.is_none());
    match source {
        OffsetSource::Measured => {
            format!("\nFCEUX's power-on offset was measured as {offset:+}, and the FM2 allows for it.")
        }
        OffsetSource::Given => format!("\nThe FM2 is shifted by {offset:+}, as --offset asks."),
        _ if is_plain_practice || replayed.fceux.is_some() => String::new(),
        OffsetSource::Opening | OffsetSource::Assumed => format!(
            "\nFCEUX's power-on offset was not measured, and is taken as {offset:+}.\n\
             If the FM2 loses step there, make it again with another --offset: 1, 0 or -1."
        ),
    }
}

/// Which emulators played it.
pub fn witnesses(replayed: &Replayed) -> String {
    let core = if replayed.core == Core::Search { "the search core" } else { "tetanes-core" };
    match &replayed.fceux {
        None => format!("on {core} only"),
        Some(theirs) if replayed.fceux_disagrees() => {
            format!("on {core}, but {}: {}", style("FCEUX disagrees").red().bold(), ending(theirs.last()))
        }
        Some(_) => format!("on {core} and on FCEUX, to the same time"),
    }
}

/// After a phase was not cleared. On the practice cartridge there is nothing for the doctor to find.
pub fn suggest_doctor(cartridge: Cartridge) {
    if cartridge != Cartridge::Practice {
        super::terminal::note("hint: `wreck doctor --rom FILE` checks what wreck assumes about the game");
    }
}
