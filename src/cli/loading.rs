//! Opening a user's ROM and movie, and making sure that they belong together.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use console::style;

use super::terminal::{self, note, warn};
use crate::fceux::{Fceux, PATH_VARIABLE};
use crate::files::{self, Limit, shown};
use crate::game::practice::CARTRIDGE_VERSION;
use crate::game::rom::{Cartridge, Rom};
use crate::movie::{Format, Movie, Quirk};
use crate::replay::{self, Label, Playback, USUAL_OFFSETS};

/// A movie that can be played, with its cartridge.
pub struct LoadedMovie {
    pub path: PathBuf,
    pub movie: Movie,
    pub label: Label,
    pub rom: Rom,
}

/// Reads a ROM. Anything but the real game gets a warning that cannot be missed.
pub fn load_rom(path: &Path) -> anyhow::Result<Rom> {
    let rom = Rom::parse(&files::read(path, Limit::ROM)?).with_context(|| shown(path))?;
    let what = match rom.cartridge {
        Cartridge::Real => None,
        Cartridge::Practice => Some("It is the practice cartridge."),
        Cartridge::Unknown => Some("It has a table of phases, so it may be a level hack or a bad dump."),
    };
    if let Some(what) = what {
        let rule = style("!".repeat(78)).for_stderr().yellow().bold();
        note(&rule);
        warn(format_args!("{} is NOT the known Wrecking Crew ROM ({}).", shown(path), rom.md5()));
        note(format_args!("{what}\nTimes and movies made with it hold for this ROM only.\n{rule}"));
    }
    if let Some(flaw) = rom.header_flaw {
        warn(format_args!("{}: {flaw}. That does no harm here, but other emulators may mind.", shown(path)));
    }
    Ok(rom)
}

/// Reads a movie and its ROM: the file given, or else the practice cartridge that the movie describes.
pub fn load_movie(path: &Path, rom_path: Option<&Path>, force: bool) -> anyhow::Result<LoadedMovie> {
    let name = shown(path);
    let movie = Movie::parse(&files::read(path, Limit::MOVIE)?).context(name.clone())?;
    check_quirks(&movie, &name, force)?;
    let label = Label::read(&movie).context(name.clone())?;
    let rom = match (rom_path, &label.practice) {
        (Some(rom_path), _) => load_rom(rom_path)?,
        (None, Some(practice)) => practice.rom(),
        (None, None) => bail!("{name}: the movie does not carry its cartridge\nhint: give its ROM with --rom FILE"),
    };
    if let Some(mismatch) = mismatch(&movie, &label, &rom, rom_path) {
        let cure = if label.practice.is_some() { "the .nes file that was written with it" } else { "its own ROM" };
        ensure!(force, "{name}: {mismatch}\nhint: give {cure} with --rom, or --force to play it all the same");
        warn(format_args!("{name}: {mismatch}"));
    }
    Ok(LoadedMovie { path: path.into(), movie, label, rom })
}

fn check_quirks(movie: &Movie, name: &str, force: bool) -> anyhow::Result<()> {
    for quirk in &movie.quirks {
        match quirk {
            Quirk::Savestate => bail!(
                "{name}: the movie starts from a savestate, which only its own emulator can load\n\
                 hint: record it from power-on"
            ),
            Quirk::Pal if !force => bail!(
                "{name}: this is a PAL movie, and only an NTSC console is emulated\n\
                 hint: record it as NTSC, or use --force to play it at NTSC timing"
            ),
            Quirk::Pal => warn(format_args!("{name}: this PAL movie is played at NTSC timing")),
            Quirk::OtherRam => warn(format_args!(
                "{name}: the movie starts with random or custom RAM; the default pattern is used in its place"
            )),
            Quirk::OtherPads => warn(format_args!("{name}: only the first pad is played, and the movie uses others")),
        }
    }
    Ok(())
}

/// Why this is not the ROM that the movie was made on, with both hashes.
fn mismatch(movie: &Movie, label: &Label, rom: &Rom, rom_path: Option<&Path>) -> Option<String> {
    let wanted = movie.rom_hashes.first().filter(|_| !movie.rom_hashes.iter().any(|&hash| rom.answers_to(hash)))?;
    let given = rom.hashes().into_iter().find(|hash| hash.is_md5() == wanted.is_md5())?;
    let (cause, given_name) = match (rom_path, &label.practice) {
        (None, Some(practice)) if practice.version != CARTRIDGE_VERSION => (
            format!("the movie was made on version {} of the practice cartridge", practice.version),
            format!("version {CARTRIDGE_VERSION} has"),
        ),
        (None, _) => ("the movie's comments describe another cartridge than it was made on".into(), "they give".into()),
        (Some(path), _) => ("the movie was made for another ROM".into(), format!("{} has", shown(path))),
    };
    Some(format!("{cause}\n  {wanted} is what the movie names\n  {given} is what {given_name}"))
}

impl LoadedMovie {
    /// Whether its offset is that of FCEUX, and not stated.
    pub fn is_from_fceux(&self) -> bool {
        self.movie.format == Format::Fm2 && self.label.offset.is_none()
    }

    /// Plays it at `offset`, or at the one that it states, or else at the usual ones; the one that got furthest first.
    pub fn play(&self, offset: Option<i8>) -> Vec<Playback> {
        let offsets = offset.or(self.label.offset).map_or(USUAL_OFFSETS.into(), |offset| vec![offset]);
        let bar = terminal::progress_bar("Replaying", (self.movie.frames.len() * offsets.len()) as u64);
        replay::play_at_offsets(&self.rom, &self.movie, &offsets, &|| bar.inc(1))
    }
}

/// FCEUX, where the user has asked for it.
pub fn require_fceux() -> anyhow::Result<Fceux> {
    Fceux::find()
        .with_context(|| format!("FCEUX is not installed\nhint: install it, or set {PATH_VARIABLE} to its path"))
}

pub fn offset_parser() -> impl clap::builder::TypedValueParser<Value = i8> {
    clap::value_parser!(i8).range(-9..=9)
}
