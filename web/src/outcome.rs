//! A job's result, as the page lays it out. All of it is plain text but `page`.

use serde::Serialize;
use tsify::Tsify;
use wreck::job::{OutputFile, Replayed};
use wreck::{Cartridge, Emulator, Rom, seconds};

use crate::files::NamedFile;

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    pub heading: String,
    pub is_success: bool,
    /// The time of a level's fastest movie.
    #[tsify(optional)]
    pub frames: Option<u32>,
    /// Each is a label and its text.
    pub facts: Vec<(String, String)>,
    pub tables: Vec<Table>,
    pub downloads: Vec<Download>,
    /// A report of the library's, as HTML.
    #[tsify(optional)]
    pub page: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Table {
    pub caption: String,
    /// The first is the header.
    pub rows: Vec<Vec<String>>,
    /// It is shown only when asked for.
    pub is_folded: bool,
}

#[derive(Serialize, Tsify)]
pub struct Download {
    pub file: NamedFile,
    pub note: String,
}

impl Table {
    pub fn new<const N: usize>(caption: &str, header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Self {
        let rows = [header.map(String::from)].into_iter().chain(rows).map(Vec::from).collect();
        Self { caption: caption.into(), rows, is_folded: false }
    }
}

impl Outcome {
    pub fn new(heading: String, is_success: bool, rom: &Rom) -> Self {
        let mut outcome = Self { heading, is_success, ..Self::default() };
        outcome.fact("Cartridge", cartridge_in_words(rom));
        outcome
    }

    pub fn fact(&mut self, label: &str, text: impl Into<String>) {
        self.facts.push((label.into(), text.into()));
    }

    pub fn offer(&mut self, file: impl Into<Option<NamedFile>>, note: impl Into<String>) {
        self.downloads.extend(file.into().map(|file| Download { file, note: note.into() }));
    }

    /// Each file that was made, with its time, the emulator that it is for, and the one that confirmed it.
    pub fn offer_movies(&mut self, rom: &Rom, movies: [(&OutputFile, Option<&Replayed>); 2]) {
        for (file, replayed) in movies.into_iter().filter_map(|(file, replayed)| Some((file, replayed?))) {
            let emulator = if replayed.emulator == Emulator::Fceux { "FCEUX" } else { "BizHawk" };
            let replay = &replayed.replay;
            let time = if replay.is_cleared() { in_frames(replay.frames()) } else { "Not cleared".into() };
            let note = format!("{time} on {}, for {emulator}. Replayed {}.", rom.cartridge, replayed.emulators());
            self.offer(NamedFile::of(file), note);
        }
    }

    /// A user's own ROM is never copied.
    pub fn offer_practice_cartridge(&mut self, path: &std::path::Path, rom: &Rom) {
        self.offer(NamedFile::new(path, rom.image()), "The practice cartridge. Open it in the emulator first.");
    }

    pub fn offer_splits(&mut self, splits: Option<&OutputFile>) {
        self.offer(splits.and_then(NamedFile::of), "Splits for LiveSplit.");
    }

    pub fn show_page(&mut self, page: &OutputFile) {
        self.page = Some(String::from_utf8_lossy(&page.contents).into());
        self.offer(NamedFile::of(page), "The report, to keep or print.");
    }
}

pub fn cartridge_in_words(rom: &Rom) -> String {
    let caveat = ", not the known Wrecking Crew: times and movies hold for this ROM only";
    rom.description() + if rom.cartridge == Cartridge::Unknown { caveat } else { "" }
}

pub fn in_frames(frames: u32) -> String {
    format!("{frames} {} ({:.2} s)", if frames == 1 { "frame" } else { "frames" }, seconds(frames))
}
