//! What a movie was read from, so that its owner gets back every line that there is no reason to change.

use std::sync::Arc;

use super::lines::{Lines, RawLine, key_and_value};
use super::ports::Ports;
use super::{Format, InitialRam, Movie, Quirk, RomHash};

/// All of a file but its frames and saved states.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Original {
    pub format: Format,
    pub rom_hashes: Vec<RomHash>,
    pub initial_ram: InitialRam,
    /// In an FM2 it holds the comments and subtitles too.
    pub header: Lines,
    pub ports: Ports,
    pub comments: Lines,
    pub subtitles: Lines,
    pub sync_settings: Vec<u8>,
    pub log_layout: Option<LogLayout>,
}

/// How the frames of a BK2 are laid out.
#[derive(Debug, PartialEq, Eq)]
pub struct LogLayout {
    /// The names of the columns.
    pub key: Option<String>,
    /// One of the frames.
    pub model: String,
}

impl Movie {
    pub(super) fn read_from(self, parts: Original) -> Self {
        let Self { format, initial_ram, .. } = self;
        let original = Original { format, rom_hashes: self.rom_hashes.clone(), initial_ram, ..parts };
        Self { original: Some(Arc::new(original)), ..self }
    }

    pub(super) fn original_in(&self, format: Format) -> Option<&Original> {
        self.original.as_deref().filter(|original| original.format == format)
    }

    /// Whether it names a ROM that its file did not.
    pub(super) fn has_other_rom(&self) -> bool {
        let stated = self.original.as_ref().map_or(&[][..], |original| &original.rom_hashes);
        !stated.is_empty() && !stated.iter().any(|hash| self.rom_hashes.contains(hash))
    }

    /// Whether it starts with other RAM than its file stated.
    pub(super) fn has_other_ram(&self) -> bool {
        self.original.as_ref().is_some_and(|original| original.initial_ram != self.initial_ram)
    }

    /// The same movie for the NTSC console here, with the ROM that has these hashes and answers to perhaps more.
    pub(crate) fn played_on(&self, name: &str, hashes: Vec<RomHash>, answers_to: impl Fn(RomHash) -> bool) -> Self {
        let mut movie = Self { rom_name: name.into(), rom_hashes: hashes, ..self.clone() };
        movie.rom_hashes.extend(self.rom_hashes.iter().filter(|&&hash| answers_to(hash)));
        movie.quirks.retain(|quirk| !matches!(quirk, Quirk::Region(_)));
        movie
    }

    /// What a continuation cannot keep as it is, each in a sentence.
    pub(crate) fn losses(&self) -> Vec<&'static str> {
        let is_legacy = |line: RawLine| str::from_utf8(&line.0).is_err();
        let is_prose = |line: &RawLine| matches!(key_and_value(&line.ascii()).0, "comment" | "subtitle" | "Author");
        let Some(Original { header, ports, comments, subtitles, .. }) = self.original.as_deref() else { return vec![] };
        let has_legacy_text =
            header.iter().filter(is_prose).chain(comments.iter()).chain(subtitles.iter()).any(is_legacy);
        let has_notes = self.quirks.iter().any(|quirk| matches!(quirk, Quirk::Notes(_)));
        let losses = [
            (self.region().is_some(), "the continued movie is marked NTSC"),
            (self.quirks.contains(&Quirk::OtherPads), "the continued movie has the input of the first pad only"),
            (has_notes, "the continued movie lacks the notes between the frames"),
            (!ports.has_pad(0), "the first port has no pad, and gets one in the continued movie"),
            (
                has_legacy_text,
                "some of its text is not UTF-8; that stays as it is in its own format, and is a guess in the other",
            ),
        ];
        losses.into_iter().filter_map(|(applies, loss)| applies.then_some(loss)).collect()
    }
}
