//! Inputs per frame, and the movie files that hold them.

mod bk2;
mod buttons;
mod container;
mod emulator;
mod encoding;
mod fm2;
mod initial_ram;
mod lines;
mod origin;
mod original;
mod ports;
mod rom_hash;
pub mod savestate;
pub mod splits;
#[cfg(test)]
mod tests;

use std::io::{Cursor, Read, Seek};
use std::sync::Arc;

pub use buttons::Buttons;
pub use emulator::Emulator;
pub use initial_ram::InitialRam;
use lines::key_and_value;
pub use origin::{InitialState, Origin};
use original::Original;
pub use rom_hash::RomHash;
use savestate::Savestate;

use crate::host::contents::Contents;
use crate::host::files::Limit;
use crate::host::output::fingerprint;
use crate::host::text::Fault;

/// What the player does in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// What is held on the first pad.
    pub buttons: Buttons,
    /// What is pressed on the console, and takes effect before this frame.
    pub switch: Option<Switch>,
}

/// A switch on the console, pressed before a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Switch {
    /// Restarts the game, and keeps RAM.
    Reset,
    /// Switches off and on.
    Power,
}

/// Text that an emulator shows from a frame on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Subtitle {
    /// Counted from 0, at the movie's start.
    pub frame: usize,
    /// What is shown.
    pub text: String,
    /// The frames by which a shift has put it before power-on, so that a shift back restores it.
    early: usize,
}

/// Something in a movie file that a replay here cannot reproduce, or passes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk {
    /// It starts from a savestate of `BizHawk`.
    ForeignState,
    /// A console other than NTSC, by name.
    Region(&'static str),
    /// RAM starts random, or in a pattern of the movie's own.
    OtherRam,
    /// Something is pressed other than the first pad, reset and power.
    OtherPads,
    /// The core's settings change the cartridge's board, or cannot be read.
    OtherSettings,
    /// The ROM's hash is zero, or is no hash.
    BlankHash,
    /// Lines among the frames that are none, by the number of the first.
    Notes(usize),
    /// The file ends within a frame, or before all that it announces.
    CutShort,
}

/// A kind of movie file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// That of FCEUX.
    #[default]
    Fm2,
    /// That of `BizHawk`.
    Bk2,
}

/// The inputs from power-on or from a savestate, and what a movie file says about them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Movie {
    /// The input of each frame.
    pub frames: Vec<Frame>,
    /// What RAM holds at power-on.
    pub initial_ram: InitialRam,
    /// In the file's order.
    pub subtitles: Vec<Subtitle>,
    /// The format that it was read from.
    pub format: Format,
    pub(crate) savestate: Option<Arc<Savestate>>,
    pub(crate) rom_name: String,
    /// Each of these identifies the ROM that it was made on.
    pub(crate) rom_hashes: Vec<RomHash>,
    pub(crate) comments: Vec<String>,
    pub(crate) quirks: Vec<Quirk>,
    /// As a BK2's header has it. An FM2 has it in a comment.
    pub(crate) author: Option<String>,
    pub(crate) rerecords: u64,
    pub(crate) original: Option<Arc<Original>>,
}

impl Subtitle {
    /// Shows `text` from `frame` on.
    #[must_use]
    pub fn new(frame: usize, text: impl Into<String>) -> Self {
        Self { frame, text: text.into(), early: 0 }
    }
}

impl From<Buttons> for Frame {
    fn from(buttons: Buttons) -> Self {
        Self { buttons, switch: None }
    }
}

impl Movie {
    /// Reads FM2, FM3, BK2, tasproj, bare, gzipped or in a zip. The contents decide which, not the file's name.
    ///
    /// A savestate of FCEUX is read as a movie that starts from it, and has no frames.
    ///
    /// # Errors
    ///
    /// If it is no such movie, is damaged, or is for another console.
    pub fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        Self::read(Cursor::new(bytes))
    }

    /// As [`Self::parse`], from the start of a file. The saved states of a project are not loaded.
    ///
    /// # Errors
    ///
    /// Also if the file cannot be read, or the movie in it takes more than 64 MB.
    pub fn read(file: impl Read + Seek) -> Result<Self, Fault> {
        Self::from_contents(Contents::of_file(file, Limit::MOVIE)?)
    }

    pub(crate) fn from_contents(contents: Contents) -> Result<Self, Fault> {
        container::read(contents, true)
    }

    /// Whether a file is an FM2 or a savestate, or a zip of one that has a savestate. It may still be damaged.
    pub(crate) fn is_of_fceux(contents: Contents) -> bool {
        match contents {
            Contents::Plain { head, .. } => fm2::is_fm2(&head) || savestate::is_savestate(&head),
            zip @ Contents::Zip(_) => Self::from_contents(zip).is_ok_and(|movie| movie.savestate.is_some()),
        }
    }

    /// Where it begins.
    #[must_use]
    pub fn origin(&self) -> Origin {
        if self.savestate.is_some() { Origin::Savestate } else { Origin::PowerOn }
    }

    pub(crate) fn initial_state(&self) -> InitialState<'_> {
        self.savestate.as_deref().map_or(self.initial_ram.into(), InitialState::Saved)
    }

    /// Its savestate, for a use that needs one.
    pub(crate) fn saved(&self) -> Result<&Savestate, Fault> {
        let cause = "this movie starts from power-on, and holds no savestate to read a phase from";
        self.savestate.as_deref().ok_or_else(|| Fault::new(cause).hint("`wreck solve --from` goes on from its end"))
    }

    /// What tells its savestate from others. Empty if it has none.
    pub(crate) fn savestate_id(&self) -> String {
        self.savestate.as_ref().map(|state| fingerprint(state.to_bytes())).unwrap_or_default()
    }

    /// The emulator that its file is for.
    #[must_use]
    pub fn emulator(&self) -> Emulator {
        if self.format == Format::Fm2 { Emulator::Fceux } else { self.bk2_core() }
    }

    fn bk2_core(&self) -> Emulator {
        Emulator::of_core(self.original_in(Format::Bk2).and_then(|original| original.header.value("Core")))
    }

    /// The movie as an FM2 file. If it was read from one, each header line that is still true keeps its bytes.
    #[must_use]
    pub fn to_fm2(&self) -> Vec<u8> {
        fm2::write(self)
    }

    /// The movie as a BK2 file. If it was read from one, it keeps that file's header, comments and settings likewise.
    ///
    /// No BK2 can hold a savestate of FCEUX. That of such a movie only says that it starts from one, and does not play.
    #[must_use]
    pub fn to_bk2(&self) -> Vec<u8> {
        bk2::write(self)
    }

    /// The same movie with everything `by` frames later, or earlier if that is negative.
    #[must_use]
    pub fn shifted(&self, by: i8) -> Self {
        let (added, dropped) = (usize::try_from(by).unwrap_or(0), usize::from(by.min(0).unsigned_abs()));
        let frames = std::iter::repeat_n(Frame::default(), added).chain(self.frames.iter().copied().skip(dropped));
        let subtitles = self.subtitles.iter().map(|Subtitle { frame, text, early }| {
            let (later, earlier) = (frame.saturating_add(added), early + dropped);
            Subtitle { frame: later.saturating_sub(earlier), text: text.clone(), early: earlier.saturating_sub(later) }
        });
        Self { frames: frames.collect(), subtitles: subtitles.collect(), ..self.clone() }
    }

    /// The frames with reset and power pressed a frame earlier.
    pub(crate) fn frames_with_earlier_switches(&self) -> Vec<Frame> {
        let switches = self.frames.iter().skip(1).map(|frame| frame.switch).chain([None]);
        self.frames.iter().zip(switches).map(|(&frame, switch)| Frame { switch, ..frame }).collect()
    }

    /// The rest of each comment whose first word is `key`.
    pub(crate) fn comments_on(&self, key: &str) -> impl Iterator<Item = &str> {
        self.comments.iter().map(|comment| key_and_value(comment)).filter(move |pair| pair.0 == key).map(|pair| pair.1)
    }

    /// The region that it is for, unless that is NTSC.
    fn region(&self) -> Option<&'static str> {
        self.quirks.iter().find_map(|quirk| if let Quirk::Region(name) = quirk { Some(*name) } else { None })
    }

    fn note(&mut self, quirk: Quirk) {
        if !self.quirks.contains(&quirk) {
            self.quirks.push(quirk);
        }
    }

    /// Adds a hash from the header.
    fn name_rom(&mut self, hash: &str) {
        match RomHash::parse(hash) {
            Some(hash) => self.rom_hashes.push(hash),
            None => self.note(Quirk::BlankHash),
        }
    }

    fn push_frame(&mut self, buttons: Buttons, reset: bool, power: bool) {
        // Recorders often open with a reset, which at that moment is the power-on itself.
        let switch = if power { Some(Switch::Power) } else { reset.then_some(Switch::Reset) };
        let is_on = !self.frames.is_empty() || self.savestate.is_some();
        self.frames.push(Frame { buttons, switch: switch.filter(|_| is_on) });
    }
}

/// In both formats a dot or a space is a released button, and any other mark a pressed one.
fn is_pressed(mark: char) -> bool {
    !matches!(mark, '.' | ' ')
}
