//! What a replay showed, in words and as JSON. Every command says it the same way.

use std::path::Path;

use console::style;
use serde_json::{Value, json};

use super::terminal::or_dash;
use crate::host::text::counted;
use crate::job::{OffsetSource, OutputFile, PlayBound, Replayed};
use crate::{Attempt, Cartridge, Core, Emulator, Hammer, Rom, seconds};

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
        "movie_frames": replay.movie_frames(), "phases": phases, "offset": offset, "core": replayed.core.to_string(),
        "timing": replayed.timing, "origin": replay.origin,
        "emulator": replayed.emulator.to_string().to_lowercase(),
        "confirmed_on": replayed.confirmed_on(), "fceux": fceux,
    })
}

/// The fields on a new movie's BK2.
pub fn bk2_json(file: &OutputFile, replayed: Option<&Replayed>, cartridge: Cartridge, rom: &Path) -> Value {
    let replay = replayed.map(|replayed| json(replayed, cartridge, Some(rom), &file.path));
    json!({ "bk2": file.made().map(Path::to_string_lossy), "bk2_replay": replay })
}

pub fn play_bound_json(bound: Option<&PlayBound>) -> Value {
    json!({
        "play_bound": bound.and_then(PlayBound::frames), "play_bound_is_final": bound.map(|it| it.is_final),
        "play_bound_leaves_out": bound.map(|it| &it.leaves_out),
        "play_bound_withdrawn": bound.and_then(|it| it.withdrawn.as_ref()),
    })
}

/// A time in play, its bound, and how far it is above that.
pub fn against_bound(frames: Option<u32>, bound: Option<&PlayBound>) -> [String; 3] {
    let above = frames.zip(bound).and_then(|(frames, bound)| bound.distance(frames));
    let shown = match bound {
        Some(PlayBound { withdrawn: Some(_), .. }) => "withdrawn".into(),
        _ => or_dash(bound.and_then(PlayBound::frames)),
    };
    [
        frames.map_or("not cleared".into(), |it| it.to_string()),
        shown,
        or_dash(above.map(|it| format!("{:.1}%", 100.0 * it))),
    ]
}

/// One object with the fields of all these.
pub fn merged<const N: usize>(objects: [Option<Value>; N]) -> Value {
    Value::Object(objects.into_iter().filter_map(|object| object?.as_object().cloned()).flatten().collect())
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
        OffsetSource::Savestate => {
            "\nThe FM2 starts from the savestate. BizHawk cannot load that, so there is no BK2.".into()
        }
        _ if is_plain_practice || replayed.fceux.is_some() => String::new(),
        OffsetSource::Modelled => format!(
            "\nFCEUX was not run. With its timing the power-on offset is {offset:+}, and the FM2 allows for it."
        ),
        OffsetSource::Opening | OffsetSource::Assumed => format!(
            "\nFCEUX's power-on offset was not measured, and is taken as {offset:+}.\n\
             If the FM2 loses step there, make it again with another --offset: 1, 0 or -1."
        ),
    }
}

/// Which emulators played each file. `bk2` is that of a new movie, beside its FM2.
pub fn confirmations(replayed: &Replayed, bk2: Option<&Replayed>) -> String {
    let own = replayed.emulators();
    let own = if replayed.fceux_disagrees() { style(own).red().bold().to_string() } else { own };
    let Some(bk2) = bk2.filter(|_| replayed.emulator == Emulator::Fceux) else { return own };
    let outcome = match &bk2.replay {
        _ if replayed.core == Core::Reference && replayed.fceux.is_none() => return format!("both {own}"),
        _ if replayed.core == Core::Reference => String::new(),
        theirs if theirs.is_cleared() => {
            format!(", with buttons of its own: {} on the clock", counted(theirs.frames(), "frame"))
        }
        theirs => format!(": {}", theirs.outcome()),
    };
    format!("the FM2 {own};\nthe BK2 on tetanes-core{outcome}")
}

/// After a phase was not cleared. On the practice cartridge there is nothing for the doctor to find.
pub fn suggest_doctor(cartridge: Cartridge) {
    if cartridge != Cartridge::Practice {
        super::terminal::note("hint: `wreck doctor --rom FILE` checks what wreck assumes about the game");
    }
}
