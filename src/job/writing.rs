//! A job's files on their way to the disk.

use std::path::{Path, PathBuf};

use super::{Event, Job, OutputFile, Result};
use crate::game::rom::{Cartridge, Rom};
use crate::host::files::numbered;
use crate::host::output::{OldFile, Worth, fingerprint};
use crate::movie::splits::{RunnersSplits, Segment, Splits};

/// The folder for a job's files. Without one they only get their names.
#[derive(Clone, Copy)]
pub struct Folder<'a> {
    pub job: &'a Job,
    pub path: Option<&'a Path>,
}

impl Job {
    /// Writes a file, and creates its folder.
    ///
    /// A file of that name that `wreck` did not write is first copied, which [`Event::Kept`] tells.
    ///
    /// # Errors
    ///
    /// If it cannot be written, this job has read it, or it is a ROM that `wreck` did not write.
    pub fn write(&self, path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
        self.write_all([&OutputFile::new(path, contents.as_ref())], &[])
    }

    /// Proves before long work that [`write`](Self::write) can write this file.
    ///
    /// # Errors
    ///
    /// As `write`.
    pub fn prepare_file(&self, path: &Path) -> Result<()> {
        Ok(self.files.prepare_file(path)?)
    }

    /// Keeps a file for later if the job's files are in memory, and says whether they are.
    pub(super) fn store(&self, path: &Path, contents: &[u8]) -> bool {
        let is_stored = self.files.store(path, contents);
        if is_stored {
            self.emit(Event::Stored { path, contents });
        }
        is_stored
    }

    /// Files of one folder that belong together. `dependents` are the movies that may need the cartridge among them.
    pub(super) fn write_all<'a>(
        &self,
        files: impl IntoIterator<Item = &'a OutputFile>,
        dependents: &[PathBuf],
    ) -> Result<()> {
        let files: Vec<_> = files.into_iter().collect();
        Ok(self.files.write(&files, dependents, &|file, copy| self.emit(Event::Kept { file, copy }))?)
    }
}

impl Folder<'_> {
    pub fn join(self, name: &str) -> PathBuf {
        self.path.unwrap_or("".as_ref()).join(name)
    }

    /// Proves before the work that the files can be written, and that none of them is an input.
    pub fn prepare(self, paths: impl IntoIterator<Item = PathBuf>) -> Result<()> {
        paths.into_iter().filter(|_| self.path.is_some()).try_for_each(|path| self.job.prepare_file(&path))
    }

    /// Writes those of them that could be made, and gives their paths.
    pub fn write<'a>(
        self,
        files: impl IntoIterator<Item = &'a OutputFile>,
        dependents: &[PathBuf],
    ) -> Result<Vec<PathBuf>> {
        let made: Vec<_> = files.into_iter().filter(|file| file.made().is_some()).collect();
        self.job.write_all(made.iter().copied().filter(|_| self.path.is_some()), dependents)?;
        Ok(made.iter().map(|file| file.path.clone()).collect())
    }

    pub fn old_file(self, path: &Path) -> Result<Option<OldFile>> {
        Ok(self.path.map(|_| OldFile::at(path)).transpose()?.flatten())
    }

    /// The first file that `make` gives, of those called `stem`, `stem-2` and so on.
    fn first_fit(
        self,
        stem: &str,
        ending: &str,
        make: impl Fn(PathBuf, Option<OldFile>) -> Option<OutputFile>,
    ) -> Result<OutputFile> {
        let paths = numbered(stem).map(|stem| self.join(&format!("{stem}.{ending}")));
        let mut files = paths.filter_map(|path| self.old_file(&path).map(|old| make(path, old)).transpose());
        files.next().expect("some name is free")
    }

    /// A practice cartridge, under a name that no ROM of the user's has.
    pub fn cartridge(self, stem: &str, rom: &Rom) -> Result<OutputFile> {
        self.first_fit(stem, "nes", |path, old| {
            old.is_none_or(|old| !old.is_untouchable() || old.contents == rom.image())
                .then(|| OutputFile::unique(path, rom.image()))
        })
    }

    /// Our times go into a runner's splits as a comparison, or beside them if his segments are others.
    pub fn splits(self, stem: &str, rom: &Rom, category: &str, segments: Vec<Segment>) -> Result<OutputFile> {
        let game = if rom.cartridge == Cartridge::Real { "Wrecking Crew".into() } else { rom.description() };
        let names = fingerprint(segments.iter().map(|segment| segment.name.as_str()).collect::<String>());
        let ours = Splits { game, category: category.into(), segments };
        self.first_fit(stem, "lss", |path, old| {
            let had_same_names =
                old.as_ref().and_then(|old| old.worth.as_ref()).is_some_and(|worth| worth.settings == names);
            let text = match old.as_ref().and_then(|old| RunnersSplits::parse(&old.contents)) {
                Some(theirs) => theirs.with(&ours, had_same_names)?,
                None => ours.to_string(),
            };
            Some(OutputFile::new(path, text).worth(Worth { settings: names.clone(), ..Worth::default() }))
        })
    }
}
