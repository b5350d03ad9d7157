//! What a user asks for, as library calls. Nothing here prints: a [`Job`] sends [`Event`]s and returns typed results.

mod book;
mod calibration;
mod cartridge;
mod compare;
mod core_choice;
mod cores;
mod cover;
mod doctor;
mod draw;
mod error;
mod event;
mod fceux_check;
mod head_start;
mod levels;
mod loading;
mod movie_maker;
mod opening;
mod playing;
pub(crate) mod record;
mod replay;
mod replayed;
mod run;
mod saved_phase;
mod screen;
mod solve;
mod writing;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

pub use book::{Book, BookSettings};
pub use cartridge::Imported;
pub use compare::{CompareSettings, Compared};
pub use cores::CoresCompared;
pub use doctor::Diagnosis;
pub use draw::{DrawSettings, Drawn, View};
pub use error::Error;
pub use event::{Activity, Event};
pub use levels::LevelFile;
pub use loading::{MovieFile, RomFile};
pub use movie_maker::OffsetSource;
pub use replay::ReplaySettings;
pub use replayed::{DEPENDS_ON_RAM, Replayed};
pub use run::{GameRun, HammerUse, PhaseRun, RunSettings, Stuck};
pub use solve::{FceuxUse, Movies, PlayOptions, Played, SolveSettings, Solved, Solver, Tally};

pub use crate::calibrate::{Finding, Status};
pub use crate::coach::{
    Basis, Cause, ComparedPhase, FetchLesson, Habit, Leg, Lesson, Loss, LossKind, Overview, Saving,
};
use crate::host::Stop;
use crate::host::files::{self, Files, Limit};
use crate::host::formats;
pub use crate::host::output::OutputFile;
use crate::host::text::{self, Fault};
pub use crate::picture::screen::{Film, Still};
pub use crate::picture::{Brush, LevelBoard};
pub use crate::play::{Fetched, PlayBound};
pub use crate::replay::LivePlay;

type Result<T, E = Error> = std::result::Result<T, E>;

/// The way into everything that takes time or touches files.
///
/// It writes each file whole or not at all, never over one that it has read, and loses none: see [`Job::write`]. A path
/// of `-` reads standard input.
pub struct Job {
    files: Files,
    stop: Stop,
    cache: Option<PathBuf>,
    observer: Box<dyn Fn(Event<'_>) + Send + Sync>,
}

impl Default for Job {
    fn default() -> Self {
        Self { files: Files::default(), stop: Stop::default(), cache: None, observer: Box::new(|_| ()) }
    }
}

impl Job {
    /// The power-on offsets that may be given.
    pub const OFFSETS: RangeInclusive<i8> = -9..=9;

    /// Keeps what calibration learns of each ROM in this folder, so that it runs only once.
    #[must_use]
    pub fn with_cache(self, folder: Option<PathBuf>) -> Self {
        Self { cache: folder, ..self }
    }

    /// Reads these files, by their names, and none from the disk. What it would keep for a later job, a calibration or a
    /// checkpoint, goes to the observer as [`Event::Stored`], and can be among that job's files.
    #[must_use]
    pub fn with_files(self, files: impl IntoIterator<Item = (PathBuf, Vec<u8>)>) -> Self {
        Self { files: Files::in_memory(files), ..self }
    }

    /// Lets `stop` cancel the work. A search or a tightening then ends with its best so far, which is still played and
    /// written. Work that has no result halfway ends with [`Error::Cancelled`].
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// Tells `observer` what happens, from whichever thread it happens on.
    #[must_use]
    pub fn with_observer(self, observer: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        Self { observer: Box::new(observer), ..self }
    }

    /// Reads and parses a text file, such as a route, a board or a formula.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is over the limit or does not parse. The error names the file.
    pub fn read_text<T>(&self, path: &Path, limit: Limit, parse: impl FnOnce(&str) -> Result<T, Fault>) -> Result<T> {
        let bytes = self.files.read(path, limit)?;
        let parsed = parse(&text::decode(&bytes)).or_else(|fault| formats::refuse(&bytes, limit.kind).and(Err(fault)));
        parsed.map_err(Error::about(files::shown(path)))
    }

    fn unless_cancelled(&self) -> Result<()> {
        if self.stop.is_due() { Err(Error::Cancelled) } else { Ok(()) }
    }
}
