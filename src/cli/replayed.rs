//! What a replay showed, in words and as JSON. `replay` and `solve` say it the same way.

use std::borrow::Cow;
use std::path::Path;

use console::style;
use serde::Serialize;

use crate::game::rom::{Cartridge, Rom};
use crate::game::seconds;
use crate::replay::{Attempt, Replay};
use crate::text::counted;

#[derive(Serialize)]
pub struct ReplayJson<'a> {
    cartridge: &'static str,
    rom: Option<Cow<'a, str>>,
    movie: Cow<'a, str>,
    cleared: bool,
    frames: u32,
    seconds: f64,
    phases: &'a [Attempt],
    offset: i8,
    fceux: Option<WitnessJson>,
}

#[derive(Serialize)]
struct WitnessJson {
    cleared: bool,
    frames: u32,
    agrees: bool,
}

/// A movie file's replay here, and in FCEUX if that was run.
#[derive(Clone)]
pub struct Replayed {
    pub replay: Replay,
    pub offset: i8,
    pub fceux: Option<Replay>,
}

impl Replayed {
    pub fn fceux_disagrees(&self) -> bool {
        self.fceux.as_ref().is_some_and(|theirs| !theirs.agrees_with(&self.replay))
    }

    pub fn is_success(&self) -> bool {
        self.replay.is_cleared() && !self.fceux_disagrees()
    }

    pub fn json<'a>(&'a self, cartridge: Cartridge, rom: Option<&'a Path>, movie: &'a Path) -> ReplayJson<'a> {
        let Self { replay, offset, fceux } = self;
        ReplayJson {
            cartridge: cartridge.name(),
            rom: rom.map(Path::to_string_lossy),
            movie: movie.to_string_lossy(),
            cleared: replay.is_cleared(),
            frames: replay.frames(),
            seconds: (seconds(replay.frames()) * 1000.0).round() / 1000.0,
            phases: &replay.attempts,
            offset: *offset,
            fceux: fceux.as_ref().map(|theirs| WitnessJson {
                cleared: theirs.is_cleared(),
                frames: theirs.frames(),
                agrees: !self.fceux_disagrees(),
            }),
        }
    }

    /// Which emulators played it.
    pub fn witnesses(&self) -> String {
        match &self.fceux {
            None => "on tetanes-core only".into(),
            Some(theirs) if self.fceux_disagrees() => {
                format!("on tetanes-core, but {}: {}", style("FCEUX disagrees").red().bold(), describe(theirs.last()))
            }
            Some(_) => "on tetanes-core and on FCEUX, to the same time".into(),
        }
    }
}

/// `Phase 1 cleared in 976 frames (16.24 s)`.
pub fn describe(attempt: Option<Attempt>) -> String {
    let Some(Attempt { phase, cleared, frames, targets_left, lives_lost, .. }) = attempt else {
        return "not cleared: no phase was started".into();
    };
    let time = format!("{} ({:.2} s)", counted(frames, "frame"), seconds(frames));
    let deaths = match lives_lost {
        0 => String::new(),
        1 => ", a life lost".into(),
        _ => format!(", {lives_lost} lives lost"),
    };
    if cleared {
        format!("Phase {phase} cleared in {time}{deaths}")
    } else {
        format!("Phase {phase} not cleared: {} left after {time}{deaths}", counted(targets_left, "target"))
    }
}

/// Names the cartridge, so that a practice time is never taken for a real one.
pub fn describe_cartridge(rom: &Rom) -> String {
    let Some(options) = rom.practice_options() else {
        return format!("{}, CRC32 {:08X}", rom.cartridge, rom.crc32());
    };
    let traits = [
        options.golden.then(|| "golden hammer".into()),
        Some(if options.enemies { "enemies on" } else { "enemies off" }.into()),
        options.alteration.map(|alteration| format!("altered: {alteration}")),
    ];
    format!(
        "{} ({}), not the real game",
        rom.cartridge,
        traits.into_iter().flatten().collect::<Vec<String>>().join(", ")
    )
}
