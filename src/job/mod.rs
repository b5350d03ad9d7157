//! What a user asks for, as library calls. Nothing here prints: a [`Job`] sends [`Event`]s and returns typed results.

mod cartridge;
mod compare;
mod cores;
mod cover;
mod doctor;
mod draw;
mod error;
mod event;
mod levels;
mod loading;
pub(crate) mod record;
mod recorder;
mod replay;
mod run;
mod solve;
mod splits;
mod subtitles;
mod trust;
mod witness;

use std::path::{Path, PathBuf};

pub use cartridge::Imported;
pub use compare::{Basis, CompareSettings, Compared, ComparedPhase, Leg};
pub use cores::CoresCompared;
pub use doctor::{Diagnosis, Finding, Status};
pub use draw::{DrawSettings, Drawn, View};
pub use error::Error;
pub use event::{Activity, Event};
pub use levels::LevelFile;
pub use loading::{MovieFile, RomFile};
pub use replay::{ReplaySettings, Replayed};
pub use run::{Fetched, GameRun, HammerUse, PhaseRun, RunSettings, Stuck};
pub use solve::{
    FceuxUse, Movies, OffsetSource, OutputFile, PlayOptions, Played, SolveSettings, Solved, Solver, Tally,
};

use crate::host::Stop;
use crate::host::files::{self, Files, Limit};
use crate::host::formats;
use crate::host::text::{self, Fault};

type Result<T, E = Error> = std::result::Result<T, E>;

/// The way into everything that takes time or touches files.
///
/// It never writes over a file that it has read, and writes each file whole or not at all. A path of `-` reads standard
/// input.
pub struct Job {
    files: Files,
    stop: Stop,
    observer: Box<dyn Fn(Event<'_>) + Send + Sync>,
}

impl Default for Job {
    fn default() -> Self {
        Self { files: Files::default(), stop: Stop::default(), observer: Box::new(|_| ()) }
    }
}

impl Job {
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

    /// Writes a file, and creates its folder.
    ///
    /// # Errors
    ///
    /// If it cannot be written, or this job has read it.
    pub fn write(&self, path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
        Ok(self.files.write(path, contents)?)
    }

    /// Proves before long work that [`write`](Self::write) can write this file.
    ///
    /// # Errors
    ///
    /// As `write`.
    pub fn prepare_file(&self, path: &Path) -> Result<()> {
        Ok(self.files.prepare_file(path)?)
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

    /// A file for the caller, and if `is_written` for the disk too.
    fn output(&self, path: PathBuf, contents: impl Into<Vec<u8>>, is_written: bool) -> Result<OutputFile> {
        let file = OutputFile { path, contents: contents.into() };
        if is_written { self.write(&file.path, &file.contents).map(|()| file) } else { Ok(file) }
    }

    fn unless_cancelled(&self) -> Result<()> {
        if self.stop.is_due() { Err(Error::Cancelled) } else { Ok(()) }
    }
}
