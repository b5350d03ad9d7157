//! Opening a user's ROM and movie, and making sure that they belong together.

use std::path::{Path, PathBuf};

use super::error::require;
use super::{Error, Event, Job, Result};
pub use crate::game::rom::RomFile;
use crate::game::rom::{self, Cartridge, Rom};
use crate::host::contents::Contents;
use crate::host::files::{Limit, shown};
use crate::movie::{Emulator, Movie, Quirk};
use crate::replay::{Label, Playback};

/// A movie that can be played, with its cartridge.
#[derive(Clone)]
pub struct MovieFile {
    /// The movie itself.
    pub movie: Movie,
    /// Where it came from.
    pub path: PathBuf,
    /// What it is played on.
    pub rom: Rom,
    /// None if that is the practice cartridge that the movie describes.
    pub rom_path: Option<PathBuf>,
    pub(super) label: Label,
}

impl Job {
    /// Reads a ROM, and learns its ways by experiment. Any but the real game is announced by [`Event::OtherRom`].
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is no ROM, or is that of another game.
    pub fn read_rom(&self, path: &Path) -> Result<RomFile> {
        let rom = Rom::of_any_game(&self.unpack_rom(path)?).map_err(Error::about(shown(path)))?;
        let rom = self
            .calibrated(rom)
            .map_err(|error| self.unless_cancelled().err().unwrap_or(Error::about(shown(path))(error)))?;
        let file = RomFile { rom, path: path.into() };
        if file.rom.cartridge != Cartridge::Real {
            self.emit(Event::OtherRom(&file));
        }
        if let Some(flaw) = file.rom.header_flaw {
            self.warn(format_args!("{}: {flaw}. That does no harm here, but other emulators may mind.", shown(path)));
        }
        Ok(file)
    }

    pub(super) fn unpack_rom(&self, path: &Path) -> Result<Vec<u8>> {
        let contents = Contents::of_input(self.files.open(path, Limit::ROM)?, Limit::ROM);
        contents.and_then(rom::unpack).map_err(Error::about(shown(path)))
    }

    /// Reads a movie or a savestate for `rom`, or else for the practice cartridge that the movie describes.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or played. With `force`, another region or another ROM is only a warning.
    pub fn read_movie(&self, path: &Path, rom: Option<&RomFile>, force: bool) -> Result<MovieFile> {
        self.with_cartridge(path, self.parse_movie(path)?, rom, force)
    }

    pub(super) fn parse_movie(&self, path: &Path) -> Result<Movie> {
        let contents = Contents::of_input(self.files.open(path, Limit::MOVIE)?, Limit::MOVIE);
        contents.and_then(Movie::from_contents).map_err(Error::about(shown(path)))
    }

    /// As [`read_movie`](Self::read_movie), from a file's bytes. `path` only names it.
    ///
    /// # Errors
    ///
    /// If it cannot be played.
    pub fn open_movie(&self, path: &Path, bytes: &[u8], given: Option<&RomFile>, force: bool) -> Result<MovieFile> {
        self.with_cartridge(path, Movie::parse(bytes).map_err(Error::about(shown(path)))?, given, force)
    }

    fn with_cartridge(&self, path: &Path, movie: Movie, given: Option<&RomFile>, force: bool) -> Result<MovieFile> {
        let name = shown(path);
        self.check_quirks(&movie, &name, force)?;
        let mut label = Label::read(&movie).map_err(Error::about(&name))?;
        // A state that was saved during a run has its comments, but none of its phases.
        label.run.take_if(|_| movie.frames.is_empty());
        let (kind, without_rom) = (
            kind(&movie),
            if movie.savestate.is_some() { "; `wreck solve FILE` routes its phase without one" } else { "" },
        );
        let rom =
            given.map(|given| given.rom.clone()).or_else(|| Some(label.practice.as_ref()?.rom())).ok_or_else(|| {
                Error::Invalid(format!(
                    "{name}: the {kind} does not carry its cartridge\nhint: give its ROM with --rom FILE{without_rom}"
                ))
            })?;
        let mut file =
            MovieFile { movie, path: path.into(), rom, rom_path: given.map(|given| given.path.clone()), label };
        if let Some(mismatch) = file.mismatch() {
            let cure =
                if file.label.practice.is_some() { "the .nes file that was written with it" } else { "its own ROM" };
            require!(force, "{name}: {mismatch}\nhint: give {cure} with --rom, or --force to play it all the same");
            self.warn(format_args!("{name}: {mismatch}"));
        }
        self.mend_late_switches(&mut file);
        Ok(file)
    }

    /// Our BK2 files once had a reset on the line where FCEUX wants it. Only playing tells them from the right ones.
    fn mend_late_switches(&self, file: &mut MovieFile) {
        let MovieFile { movie, rom, label, path, .. } = file;
        let may_be_late = movie.emulator() == Emulator::NesHawk && movie.frames.iter().any(|it| it.switch.is_some());
        let Some(offset) = label.offset.filter(|_| may_be_late) else { return };
        let earlier = Movie { frames: movie.frames_with_earlier_switches(), ..movie.clone() };
        let merit =
            |movie: &Movie| Playback::on_reference(rom, movie, offset).play_while(|_, _| !self.stop.is_due()).merit();
        if merit(&earlier) > merit(movie) {
            *movie = earlier;
            let flaw = "its resets are a frame late for BizHawk, as an older wreck wrote them, and are played earlier";
            self.warn(format_args!("{}: {flaw}", shown(path)));
        }
    }

    fn check_quirks(&self, movie: &Movie, name: &str, force: bool) -> Result<()> {
        let kind = kind(movie);
        for quirk in &movie.quirks {
            let refuse = |cause: &str, hint: &str| Err(Error::Invalid(format!("{name}: {cause}\nhint: {hint}")));
            let warning = match quirk {
                Quirk::ForeignState => refuse(
                    "the movie starts from a savestate of BizHawk, which only that can load",
                    "record it from power-on, or in FCEUX, whose savestates are read",
                ),
                Quirk::Region(region) if !force => refuse(
                    &format!("this is a {region} {kind}, and only an NTSC console is emulated"),
                    "record it as NTSC, or use --force to play it at NTSC timing",
                ),
                Quirk::Region(region) => Ok(format!("this {region} {kind} is played at NTSC timing")),
                Quirk::OtherRam => {
                    Ok("the movie starts with random or custom RAM; the default pattern is used in its place".into())
                }
                Quirk::OtherPads => Ok("only the first pad is played, and the movie uses others".into()),
                Quirk::BlankHash => Ok("its checksum of the ROM is blank or unreadable, and is not checked".into()),
                Quirk::Notes(line) => {
                    Ok(format!("line {line} is no frame; such lines are skipped, as FCEUX skips them"))
                }
                Quirk::CutShort => {
                    Ok(format!("the file is cut short; its {} whole frames are played", movie.frames.len()))
                }
                Quirk::OtherSettings => {
                    Ok("its sync settings change the board or cannot be read, and are not followed".into())
                }
            }?;
            self.warn(format_args!("{name}: {warning}"));
        }
        Ok(())
    }
}

/// What the user takes the file for.
fn kind(movie: &Movie) -> &'static str {
    if movie.savestate.is_some() && movie.frames.is_empty() { "savestate" } else { "movie" }
}

impl MovieFile {
    /// Only the savestate that it starts from, without its frames and their subtitles.
    ///
    /// # Errors
    ///
    /// If it starts from power-on.
    pub fn at_savestate(self) -> Result<Self> {
        self.movie.saved().map_err(Error::about(shown(&self.path)))?;
        let movie = Movie { frames: Vec::new(), subtitles: Vec::new(), ..self.movie };
        Ok(Self { movie, label: Label { run: None, ..self.label }, ..self })
    }

    /// Why this is not the ROM that the movie was made on, with both hashes if it names one.
    fn mismatch(&self) -> Option<String> {
        let (Self { movie, rom, .. }, kind) = (self, kind(&self.movie));
        if let Some(state) = movie.savestate.as_ref().filter(|_| movie.rom_hashes.is_empty()) {
            let cause = "the savestate was made with another ROM: this one's program does not run on from it";
            return (!rom.may_have_saved(state)).then(|| cause.into());
        }
        let wanted = movie.rom_hashes.first().filter(|_| !movie.rom_hashes.iter().any(|&hash| rom.answers_to(hash)))?;
        let given = rom.hashes().into_iter().find(|hash| hash.is_md5() == wanted.is_md5())?;
        let (cause, given_name) = match &self.rom_path {
            None => ("the movie's comments describe another cartridge than it was made on".into(), "they give".into()),
            Some(path) => (format!("the {kind} was made for another ROM"), format!("{} has", shown(path))),
        };
        Some(format!("{cause}\n  {wanted} is what the {kind} names\n  {given} is what {given_name}"))
    }
}
