//! Files in and out of the tab's memory.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wreck::Stop;
use wreck::job::{Job, MovieFile, OutputFile, RomFile};

use crate::{Result, news};

/// A file with no folder.
#[derive(Clone, Serialize, Deserialize, Tsify)]
pub struct NamedFile {
    pub name: String,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub contents: Vec<u8>,
}

impl NamedFile {
    pub fn new(name: impl AsRef<Path>, contents: impl Into<Vec<u8>>) -> Self {
        Self { name: name.as_ref().to_string_lossy().into(), contents: contents.into() }
    }

    pub fn of(file: &OutputFile) -> Option<Self> {
        file.made().map(|path| Self::new(path, &file.contents[..]))
    }

    pub fn path(&self) -> &Path {
        self.name.as_ref()
    }

    /// For [`Job::with_files`].
    pub fn entry(&self) -> (PathBuf, Vec<u8>) {
        (self.path().into(), self.contents.clone())
    }
}

/// What the page holds for its jobs.
#[derive(Deserialize, Tsify)]
pub struct Shelf {
    /// The user's own, or else the practice cartridge is used.
    #[tsify(optional)]
    pub rom: Option<NamedFile>,
    /// The calibrations and checkpoints of earlier jobs.
    pub stored: Vec<NamedFile>,
}

impl Shelf {
    /// Each of the user's files is read by a job of its own, since two may have one name.
    pub fn job(&self, input: Option<&NamedFile>, stop: Stop) -> Job {
        let files = self.stored.iter().chain(input).map(NamedFile::entry);
        Job::default().with_files(files).with_stop(stop).with_observer(news::observer(None))
    }

    pub fn rom(&self) -> Result<Option<RomFile>> {
        Ok(self.rom.as_ref().map(|file| self.job(Some(file), Stop::default()).read_rom(file.path())).transpose()?)
    }

    pub fn movie(&self, file: &NamedFile, rom: Option<&RomFile>, force: bool) -> Result<MovieFile> {
        Ok(self.job(Some(file), Stop::default()).read_movie(file.path(), rom, force)?)
    }
}
