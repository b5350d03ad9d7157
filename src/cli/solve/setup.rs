//! What the options put into the console, once for all levels: a ROM, an opening movie, and FCEUX's offset.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::PlayArgs;
use crate::cli::loading::{LoadedMovie, load_movie, load_rom, require_fceux};
use crate::cli::replayed::describe;
use crate::cli::terminal::{self, warn};
use crate::emulator::Emulator;
use crate::fceux::Fceux;
use crate::files::shown;
use crate::game::ram::Ram;
use crate::game::rom::Rom;
use crate::level::Level;
use crate::movie::{Format, Movie};
use crate::replay::{Attempt, Playback};

pub struct Setup {
    /// None if each level gets a practice cartridge of its own.
    pub rom: Option<Rom>,
    pub opening: Option<Opening>,
    pub witness: Option<Fceux>,
    /// The lines by which FM2 files are shifted, and where that figure comes from.
    pub offset: (i8, OffsetSource),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OffsetSource {
    Given,
    Measured,
    /// The opening movie states it, or got furthest with it.
    Opening,
    Assumed,
}

/// The user's movie, played to its end.
pub struct Opening {
    pub path: PathBuf,
    /// In step with the emulator here.
    pub movie: Movie,
    /// The offset at which it was played, which is that of its own emulator.
    pub offset: i8,
    pub emulator: Emulator,
    pub attempts: Vec<Attempt>,
    /// The level that it carries for the practice cartridge.
    pub level: Option<Level>,
    /// The state that it reached, in words.
    pub account: String,
}

impl Setup {
    pub fn new(args: &PlayArgs) -> anyhow::Result<Self> {
        let loaded = args.from.as_ref().map(|path| load_movie(path, args.rom.as_deref(), args.force)).transpose()?;
        let rom = match (&loaded, &args.rom) {
            (Some(loaded), _) => Some(loaded.rom.clone()),
            (None, path) => path.as_deref().map(load_rom).transpose()?,
        };
        if args.enemies && rom.as_ref().and_then(Rom::practice_options).is_some_and(|options| !options.enemies) {
            warn("--enemies has no effect: this practice cartridge was made without them");
        }
        let (witness, measured) = call_witness(args, rom.as_ref())?;
        let known = args.offset.map(|given| (given, OffsetSource::Given));
        let known = known.or(measured.map(|measured| (measured, OffsetSource::Measured)));
        let Some(loaded) = loaded else {
            return Ok(Self { rom, opening: None, witness, offset: known.unwrap_or((0, OffsetSource::Assumed)) });
        };
        let playbacks = loaded.play(known.map(|known| known.0).filter(|_| loaded.is_from_fceux()));
        let offset = known.unwrap_or(match loaded.movie.format {
            Format::Fm2 => (playbacks[0].offset, OffsetSource::Opening),
            Format::Bk2 => (0, OffsetSource::Assumed),
        });
        Ok(Self { rom, opening: Some(Opening::new(loaded, &playbacks)), witness, offset })
    }
}

/// FCEUX and the offset that it measures. It comes unasked only for a user's ROM, and then its failure is no error.
fn call_witness(args: &PlayArgs, rom: Option<&Rom>) -> anyhow::Result<(Option<Fceux>, Option<i8>)> {
    let fceux = match (args.fceux, args.rom.is_some() && !args.no_fceux && !args.no_replay) {
        (true, _) => Some(require_fceux()?),
        (false, true) => Fceux::find(),
        (false, false) => None,
    };
    let (Some(witness), Some(rom), None) = (&fceux, rom, args.offset) else { return Ok((fceux, None)) };
    let _spinner = terminal::spinner("Measuring the power-on offset with FCEUX");
    match witness.offset(rom) {
        Ok(offset) => Ok((fceux, Some(offset))),
        Err(error) if args.fceux => Err(error).context("--fceux"),
        Err(error) => {
            warn(format_args!("{error}; going on without FCEUX"));
            Ok((None, None))
        }
    }
}

impl Opening {
    /// Takes the first of `playbacks`, and tells of the others.
    fn new(loaded: LoadedMovie, playbacks: &[Playback]) -> Self {
        let LoadedMovie { path, movie, label, .. } = loaded;
        let chosen = &playbacks[0];
        let attempts = chosen.clock.attempts().to_vec();
        let mut lines = vec![format!("{}, which ends {}", shown(&path), state(chosen))];
        lines.extend(attempts.iter().map(|&attempt| describe(Some(attempt))));
        if attempts.last().is_some_and(|attempt| !attempt.cleared) {
            lines.push("The emulated times include those frames, and the model's do not.".into());
        }
        if let [_, others @ ..] = playbacks
            && !others.is_empty()
        {
            lines.push(format!(
                "Played at offset {:+}: the movie states none, and no other got further.",
                chosen.offset
            ));
            let other = |other: &Playback| format!("At {:+}: {}", other.offset, describe(other.clock.last()));
            lines.extend(others.iter().map(other));
        }
        warn_of_desync(&path, &attempts);
        Self {
            path,
            movie: movie.shifted(-chosen.offset),
            offset: chosen.offset,
            emulator: chosen.emulator.clone(),
            attempts,
            level: label.practice.map(|practice| practice.level),
            account: lines.join("\n"),
        }
    }
}

fn state(playback: &Playback) -> String {
    let ram = Ram(playback.emulator.ram());
    let place = match ram.phase() {
        phase if ram.is_in_intro() => format!("in the intro of phase {phase}"),
        phase if ram.is_in_phase() => format!("in phase {phase} at {}", ram.player_cell()),
        phase if ram.is_cleared() => format!("with phase {phase} cleared"),
        _ if ram.is_bonus_stage() => "in a bonus stage".into(),
        _ => return "outside any phase".into(),
    };
    let hammer = if ram.has_golden_hammer() { "golden" } else { "plain" };
    format!("{place}, with the {hammer} hammer (lives: {})", ram.lives())
}

fn warn_of_desync(path: &Path, attempts: &[Attempt]) {
    let sign = match attempts {
        [] => "starts no phase",
        _ if attempts.iter().any(|attempt| attempt.lives_lost > 0) => "loses a life",
        _ => return,
    };
    warn(format_args!(
        "{} {sign} here. If it does not in your emulator, it is out of step: try --offset.",
        shown(path)
    ));
}
