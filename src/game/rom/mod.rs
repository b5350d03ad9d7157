//! A cartridge's contents, taken from a file as people keep it, and which cartridge it is.

use std::fmt;
use std::io::{Cursor, Read, Seek};

use super::level_table::{self, PHASES};
use super::practice::{PracticeOptions, practice_cartridge, practice_options, put_level, switch_enemies_off};
use crate::console::ReferenceCore;
use crate::host::archive::{self, Archive};
use crate::host::files::Limit;
use crate::host::formats;
use crate::host::text::Fault;
use crate::level::{Level, Rules};
use crate::movie::{InitialRam, Movie, RomHash};

pub(crate) const SIGNATURE: &[u8] = b"NES\x1A";
pub(super) const HEADER_BYTES: usize = 16;
const TRAINER_BYTES: usize = 512;
const PROGRAM_BYTES: usize = 0x8000;
/// The program and the tiles, which are all that identifies a cartridge.
const BODY_BYTES: usize = PROGRAM_BYTES + 0x2000;
/// Some dumping tools append the game's title.
const TITLE_BYTES: usize = 128;

/// The real game's body, and its file with the usual header.
const REAL_MD5: &str = "e7d7225dad044b624fbad9c9ca96e835";
const REAL_FILE_SHA1: &str = "31635f1a5255fe8954c5a275b067f603bb7af408";

/// Which cartridge a ROM is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cartridge {
    /// The known dump of Wrecking Crew.
    Real,
    /// This project's own stand-in for it.
    Practice,
    /// It has the real game's size and level table, as a level hack would.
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
    /// Which cartridge it is.
    pub cartridge: Cartridge,
    /// What is wrong with the file's own header, which other emulators may mind.
    pub header_flaw: Option<&'static str>,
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
        Self { file_sha1: RomHash::sha1_of(&image), image, cartridge: Cartridge::Practice, header_flaw: None }
    }

    /// Reads a ROM with any iNES header or none, or a zip that holds one.
    ///
    /// # Errors
    ///
    /// If it is no ROM, or that of another game.
    pub fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        if archive::is_zip(bytes) { Self::from_zip(Cursor::new(bytes)) } else { Self::identify(bytes, REAL_MD5) }
    }

    /// Only the ROM is unpacked, so the zip may be of any size.
    pub(crate) fn from_zip(zip: impl Read + Seek) -> Result<Self, Fault> {
        Self::identify(&Self::unzip(zip)?, REAL_MD5)
    }

    /// The one file in a zip that looks like a ROM.
    pub(crate) fn unzip(zip: impl Read + Seek) -> Result<Vec<u8>, Fault> {
        let mut archive = Archive::open(zip, Limit::ROM)?;
        let is_rom = |head: &[u8], size| head.starts_with(SIGNATURE) || size == BODY_BYTES as u64;
        let entry = archive.find(is_rom, &[&[".nes"], &[".unh"]])?;
        archive.read(&entry)
    }

    fn identify(file: &[u8], real_md5: &str) -> Result<Self, Fault> {
        // The right body settles it, whatever lies around it.
        let bodies = [HEADER_BYTES, HEADER_BYTES + TRAINER_BYTES, 0].map(|start| file.get(start..start + BODY_BYTES));
        let real = bodies.into_iter().flatten().find(|body| RomHash::md5_of(body).hex() == real_md5);
        let body = real.map_or_else(|| body_by_header(file), Ok)?;
        let cartridge = match real {
            Some(_) => Cartridge::Real,
            None if practice_options(body).is_some() => Cartridge::Practice,
            None => Cartridge::Unknown,
        };
        // A header's mirroring bit may be wrong too, so the published hash has the last word.
        let mut images = [0, 1].map(|mirroring| with_header(mirroring, body)).into_iter();
        let usual = images.find(|image| RomHash::sha1_of(image).hex() == REAL_FILE_SHA1);
        let image =
            usual.unwrap_or_else(|| with_header(if file.starts_with(SIGNATURE) { file[6] & 1 } else { 0 }, body));
        let rom = Self { header_flaw: header_flaw(file, &image), image, file_sha1: RomHash::sha1_of(file), cartridge };
        // Chance alone gives about one phase in a hundred that decodes; a hack may leave some unfinished.
        if cartridge == Cartridge::Unknown && rom.readable_phases() < usize::from(PHASES) / 2 {
            return Err(Fault::new(format!(
                "this is another game: its {} is not Wrecking Crew's, and it has no table of phases",
                rom.md5()
            )));
        }
        Ok(rom)
    }

    /// The ROM as a `.nes` file with a clean header.
    #[must_use]
    pub fn image(&self) -> &[u8] {
        &self.image
    }

    fn body(&self) -> &[u8] {
        &self.image[HEADER_BYTES..]
    }

    pub(crate) fn power_on(&self, initial_ram: InitialRam) -> ReferenceCore {
        ReferenceCore::power_on(&self.image, initial_ram)
            .expect("the image has a clean header and the size that it states")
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

    /// A copy with `level` in place of a phase.
    pub(crate) fn with_level(&self, phase: u8, level: &Level) -> Self {
        let mut copy = self.clone();
        put_level(
            &mut copy.image[HEADER_BYTES..],
            phase,
            level,
            self.practice_options().map(|options| options.version),
        );
        copy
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
        level_table::decode(&format!("Phase {phase}"), self.layout(phase))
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
        let exact = (1..=PHASES).find(|&phase| *self.layout(phase) == level_table::encode(level));
        exact.or_else(|| (1..=PHASES).find(|&phase| self.phase(phase).is_ok_and(same_tiles)))
    }

    fn layout(&self, phase: u8) -> &[u8; level_table::LAYOUT_BYTES] {
        self.body()[level_table::layout_range(phase)].try_into().expect("the range is one layout long")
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

    /// Whether a movie's hash is that of this body, bare or under any of the usual headers.
    pub(crate) fn answers_to(&self, hash: RomHash) -> bool {
        let tails = [[0; 9], [8, 0, 0, 0, 0, 0, 0, 0, 0], [8, 0, 0, 0, 0, 0, 0, 0, 1], *b"DiskDude!"];
        let headed = tails
            .into_iter()
            .flat_map(|tail| [0, 1].map(|mirroring| [&with_header(mirroring, &[])[..7], &tail, self.body()].concat()));
        let hash_of = if hash.is_md5() { RomHash::md5_of } else { RomHash::sha1_of };
        hash == self.file_sha1 || headed.chain([self.body().into()]).any(|file| hash_of(&file) == hash)
    }
}

fn with_header(mirroring: u8, body: &[u8]) -> Vec<u8> {
    [SIGNATURE, &[2, 1, mirroring], &[0; 9], body].concat()
}

/// The body of a file that is not the real game's.
fn body_by_header(file: &[u8]) -> Result<&[u8], Fault> {
    let wanted = format!("Wrecking Crew has 32 KiB of program and 8 KiB of tiles, {BODY_BYTES} bytes after the header");
    let refuse = |cause: String| Err(Fault::new(cause).hint(&wanted));
    if !file.starts_with(SIGNATURE) {
        return match file.len() {
            BODY_BYTES => Ok(file),
            0 => refuse("the file is empty".into()),
            length => formats::refuse(file, Limit::ROM.kind)
                .and(refuse(format!("this is not an NES ROM: it has no iNES header, and is {length} bytes long"))),
        };
    }
    let Some((header, rest)) = file.split_at_checked(HEADER_BYTES) else {
        return refuse("the file is cut short within its header".into());
    };
    let has_trainer = header[6] & 4 != 0 && rest.len() >= TRAINER_BYTES + BODY_BYTES;
    let rest = &rest[if has_trainer { TRAINER_BYTES } else { 0 }..];
    // The true length outweighs the header, whose sizes may be as wrong as its mapper.
    match (header[4], header[5], rest.len().checked_sub(BODY_BYTES)) {
        (2, 1, Some(_)) | (_, _, Some(..=TITLE_BYTES)) => Ok(&rest[..BODY_BYTES]),
        (2, 1, None) => refuse(format!("the file is cut short: it ends {} bytes after the header", rest.len())),
        (program, tiles, _) => refuse(format!(
            "this is another game, with {} KiB of program and {} KiB of tiles",
            16 * u32::from(program),
            8 * u32::from(tiles)
        )),
    }
}

fn header_flaw(file: &[u8], clean: &[u8]) -> Option<&'static str> {
    let is_nes_2 = file[7] & 0x0C == 8;
    if !file.starts_with(SIGNATURE) {
        Some("it has no iNES header")
    } else if !is_nes_2 && file[12..HEADER_BYTES] != [0; 4] {
        Some("its header has junk in it")
    } else if (file[6] | file[7]) >> 4 != 0 {
        Some("its header names the wrong mapper")
    } else if file[4..6] != clean[4..6] || file[6] & 1 != clean[6] {
        Some("its header has the wrong size or mirroring")
    } else {
        (if is_nes_2 { file[12] & 3 == 1 } else { file[9] & 1 == 1 }).then_some("its header says PAL")
    }
}

#[cfg(test)]
mod tests;
