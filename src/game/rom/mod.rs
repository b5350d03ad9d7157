//! A cartridge's contents, taken from a file as people keep it, and which cartridge it is.

mod dump;
mod savestate;

use std::fmt;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Arc;

use dump::{BODY_BYTES, TRAINER_BYTES, with_header};
pub(crate) use dump::{SIGNATURE, unpack};

use super::level_table::{self, PHASES};
pub(super) use super::practice::HEADER_BYTES;
use super::practice::{
    PracticeOptions, known_profile, practice_cartridge, practice_options, put_level, switch_enemies_off,
};
use super::{Game, Profile};
use crate::console::{Console, ReferenceCore, SearchCore, Timing};
use crate::host::contents::Contents;
use crate::host::files::Limit;
use crate::host::text::Fault;
use crate::level::{Level, Rules};
use crate::movie::{InitialRam, InitialState, Movie, RomHash};

/// The hashes that ROM catalogues list for a game.
struct Catalogued<'a> {
    body_md5: &'a str,
    /// Of its file with the usual iNES header.
    file_sha1: &'a str,
}

const REAL: Catalogued =
    Catalogued { body_md5: "e7d7225dad044b624fbad9c9ca96e835", file_sha1: "31635f1a5255fe8954c5a275b067f603bb7af408" };

/// Which cartridge a ROM is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cartridge {
    /// The known dump of Wrecking Crew.
    Real,
    /// This project's own stand-in for it.
    Practice,
    /// It has the real game's size and plays like it, as a level hack would.
    Unknown,
}

impl Cartridge {
    /// Its name in JSON and CSV.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Real => "real",
            Self::Practice => "practice",
            Self::Unknown => "unknown",
        }
    }
}

impl fmt::Display for Cartridge {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Real => "the real game",
            Self::Practice => "the practice cartridge",
            Self::Unknown => "an unknown ROM",
        })
    }
}

/// A ROM that the emulator can run.
#[derive(Clone)]
pub struct Rom {
    /// The body under a clean header, whatever the file had.
    image: Vec<u8>,
    file_sha1: RomHash,
    /// Of all that follows the file's header, which is what FCEUX knows an overdump by.
    dump_md5: RomHash,
    /// Which cartridge it is.
    pub cartridge: Cartridge,
    /// What is wrong with the file's own header, which other emulators may mind.
    pub header_flaw: Option<&'static str>,
    pub(crate) profile: Arc<Profile>,
}

/// A user's ROM, which is never copied into any output.
#[derive(Clone)]
pub struct RomFile {
    /// The ROM itself.
    pub rom: Rom,
    /// Where it came from. It names the ROM in messages and movies.
    pub path: PathBuf,
}

impl Rom {
    /// The practice cartridge with one level in it.
    #[must_use]
    pub fn practice(level: &Level, options: PracticeOptions) -> Self {
        Self::practice_with(std::slice::from_ref(level), options)
    }

    /// The same with `levels` as its phases.
    pub(crate) fn practice_with(levels: &[Level], options: PracticeOptions) -> Self {
        let image = practice_cartridge(levels, options);
        let (file_sha1, dump_md5) = (RomHash::sha1_of(&image), RomHash::md5_of(&image[HEADER_BYTES..]));
        let profile = Arc::new(known_profile(&image[HEADER_BYTES..]).unwrap_or_default());
        Self { image, file_sha1, dump_md5, cartridge: Cartridge::Practice, header_flaw: None, profile }
    }

    /// Reads a ROM with any iNES header or none, bare, gzipped or in a zip.
    ///
    /// # Errors
    ///
    /// If it is no ROM, or that of another game.
    pub fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        let rom = Self::of_any_game(&unpack(Contents::of_file(Cursor::new(bytes), Limit::ROM)?)?)?;
        if rom.is_recognised() { Ok(rom) } else { Err(rom.as_another_game("it has no table of phases")) }
    }

    /// Any dump of the right size. Calibration can tell whether it is this game.
    pub(crate) fn of_any_game(file: &[u8]) -> Result<Self, Fault> {
        Self::identify(file, &REAL)
    }

    /// Whether its bytes alone show it to be this game.
    pub(crate) fn is_recognised(&self) -> bool {
        // Chance alone gives about one phase in a hundred that decodes; a hack may leave some unfinished.
        self.cartridge != Cartridge::Unknown || self.readable_phases() >= usize::from(PHASES) / 2
    }

    pub(crate) fn as_another_game(&self, why: &str) -> Fault {
        Fault::new(format!("this is another game: its {} is not Wrecking Crew's, and {why}", self.md5()))
    }

    pub(crate) fn with_profile(self, profile: Profile) -> Self {
        Self { profile: Arc::new(profile), ..self }
    }

    /// Whether calibration has nothing to find out.
    pub(crate) fn has_known_profile(&self) -> bool {
        known_profile(self.body()).is_some()
    }

    fn identify(file: &[u8], real: &Catalogued) -> Result<Self, Fault> {
        let is_real = |body: &[u8]| RomHash::md5_of(body).hex() == real.body_md5;
        // The right body settles it, whatever lies around it.
        let bodies = [HEADER_BYTES, HEADER_BYTES + TRAINER_BYTES, 0].map(|start| file.get(start..start + BODY_BYTES));
        let body = bodies.into_iter().flatten().find(|body| is_real(body));
        let body = &*body.map_or_else(|| dump::body(file), |body| Ok(body.into()))?;
        let cartridge = match practice_options(body) {
            _ if is_real(body) => Cartridge::Real,
            Some(_) => Cartridge::Practice,
            None => Cartridge::Unknown,
        };
        // A header's mirroring bit may be wrong too. The real game's NES 2.0 header has 0, and its usual one is
        // known only by its hash.
        let stated = if file.starts_with(SIGNATURE) { file[6] & 1 } else { 0 };
        let is_catalogued = RomHash::sha1_of(&with_header(stated, body)).hex() == real.file_sha1;
        let image = with_header(if cartridge == Cartridge::Real && !is_catalogued { 0 } else { stated }, body);
        let (file_sha1, dump_md5) = (RomHash::sha1_of(file), RomHash::md5_of(dump::after_header(file)));
        let profile = Arc::new(known_profile(body).unwrap_or_default());
        Ok(Self { header_flaw: dump::header_flaw(file, &image), image, file_sha1, dump_md5, cartridge, profile })
    }

    /// The ROM as a `.nes` file with a clean header.
    #[must_use]
    pub fn image(&self) -> &[u8] {
        &self.image
    }

    fn body(&self) -> &[u8] {
        &self.image[HEADER_BYTES..]
    }

    pub(crate) fn program(&self) -> &[u8] {
        &self.body()[..dump::PROGRAM_BYTES]
    }

    /// On the search core, or else on the reference core.
    pub(crate) fn start<'a>(&self, state: impl Into<InitialState<'a>>, timing: Timing) -> Game {
        let state = state.into();
        let console = self.on_search_core(state, timing);
        let console = console.map_or_else(|| self.on_reference(state).snapshot(), |core| core.snapshot());
        self.game(console, state)
    }

    /// In a console that has just been given this state.
    pub(crate) fn game<Emulator: Console>(&self, console: Emulator, state: InitialState) -> Game<Emulator> {
        Game::new(console, self.profile.clone()).observed_by(self.observer(state))
    }

    /// None for a savestate with the hardware's timing, which only the reference core loads.
    pub(crate) fn on_search_core(&self, state: InitialState, timing: Timing) -> Option<SearchCore> {
        let core = match state {
            InitialState::Ram(ram) => SearchCore::with_timing(&self.image, ram, timing),
            InitialState::Saved(state) if timing == Timing::Fceux => SearchCore::from_savestate(&self.image, state),
            InitialState::Saved(_) => return None,
        };
        Some(core.expect("the image is plain NROM"))
    }

    pub(crate) fn on_reference(&self, state: InitialState) -> ReferenceCore {
        let core = match state {
            InitialState::Ram(ram) => ReferenceCore::power_on(&self.image, ram),
            InitialState::Saved(state) => ReferenceCore::from_savestate(&self.image, state),
        };
        core.expect("the image has a clean header and the size that it states")
    }

    pub(crate) fn power_on(&self, initial_ram: InitialRam) -> ReferenceCore {
        self.on_reference(initial_ram.into())
    }

    /// Names the cartridge in words, so that a practice time is never taken for a real one.
    #[must_use]
    pub fn description(&self) -> String {
        let Some(options) = self.practice_options() else {
            return format!("{}, CRC32 {:08X}", self.cartridge, self.crc32());
        };
        let hammer = if options.golden { "golden hammer, " } else { "" };
        let enemies = if options.enemies { "on" } else { "off" };
        let altered = options.alteration.map_or_else(String::new, |alteration| format!(", altered: {alteration}"));
        format!("{} ({hammer}enemies {enemies}{altered}), not the real game", self.cartridge)
    }

    /// A copy with `level` in place of a phase. None if the place of the level table is not known.
    pub(crate) fn with_level(&self, phase: u8, level: &Level) -> Option<Self> {
        let (mut copy, version) = (self.clone(), self.practice_options().map(|options| options.version));
        put_level(&mut copy.image[HEADER_BYTES..], &self.profile.level_table, phase, level, version).map(|()| copy)
    }

    /// The same practice cartridge with its enemies switched off.
    pub(crate) fn without_enemies(&self) -> Option<Self> {
        let mut calm = self.practice_options().map(|_| self.clone())?;
        switch_enemies_off(&mut calm.image[HEADER_BYTES..]);
        Some(calm)
    }

    /// How it was made, if it is a practice cartridge.
    #[must_use]
    pub fn practice_options(&self) -> Option<PracticeOptions> {
        practice_options(self.body())
    }

    /// The layout of a phase, counted from 1, as the level table has it.
    ///
    /// # Errors
    ///
    /// If the table has no such phase, or its layout has not exactly one player.
    pub fn phase(&self, phase: u8) -> Result<Level, Fault> {
        if !(1..=PHASES).contains(&phase) {
            return Err(Fault::new(format!("there is no phase {phase}; they go from 1 to {PHASES}")));
        }
        let layout = self.layout(phase).ok_or_else(|| Fault::new("it could not be started, and no table lists it"))?;
        level_table::decode(&format!("Phase {phase}"), layout)
    }

    /// The rules that its phases are solved under by default: `game`, but `full` on the first practice cartridge, which
    /// was written to those.
    #[must_use]
    pub fn rules(&self) -> Rules {
        if self.practice_options().is_some_and(|options| options.version as u8 == 1) {
            Rules::Full
        } else {
            Rules::Game
        }
    }

    /// How many entries of the level table decode.
    pub(crate) fn readable_phases(&self) -> usize {
        (1..=PHASES).filter(|&phase| self.phase(phase).is_ok()).count()
    }

    /// The first phase with the layout of `level`. Enemies count only if several phases have its tiles.
    pub(crate) fn find(&self, level: &Level) -> Option<u8> {
        let same_tiles = |other: Level| other.has_tiles_of(level);
        let exact = (1..=PHASES).find(|&phase| self.layout(phase) == Some(&level_table::encode(level)));
        exact.or_else(|| (1..=PHASES).find(|&phase| self.phase(phase).is_ok_and(same_tiles)))
    }

    fn layout(&self, phase: u8) -> Option<&[u8; level_table::LAYOUT_BYTES]> {
        self.profile.level_table.layout(self.program(), phase)
    }

    /// What FCEUX knows it by.
    pub(crate) fn md5(&self) -> RomHash {
        RomHash::md5_of(self.body())
    }

    /// The checksum that ROM catalogues list.
    #[must_use]
    pub fn crc32(&self) -> u32 {
        crc32fast::hash(self.body())
    }

    /// What goes into a movie: the MD5 of the body, and the SHA-1 of the whole file for `BizHawk`.
    pub(crate) fn hashes(&self) -> Vec<RomHash> {
        vec![self.md5(), self.file_sha1]
    }

    /// The movie as it is played here: on this ROM, under this name, and on an NTSC console.
    pub(crate) fn adopt(&self, movie: &Movie, name: &str) -> Movie {
        movie.played_on(name, self.hashes(), |hash| self.answers_to(hash))
    }

    /// Whether a movie's hash is that of this file, or of this body as it is usually kept.
    pub(crate) fn answers_to(&self, hash: RomHash) -> bool {
        let hash_of = if hash.is_md5() { RomHash::md5_of } else { RomHash::sha1_of };
        [self.file_sha1, self.dump_md5].contains(&hash)
            || dump::usual_files(self.body()).any(|file| hash_of(&file) == hash)
    }
}

#[cfg(test)]
mod tests;
