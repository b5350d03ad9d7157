//! From paths to levels and routes.

use std::collections::HashSet;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::error::require;
use super::saved_phase::SavedPhase;
use super::{Error, Job, Result};
use crate::host::contents::Contents;
use crate::host::files::{self, Limit};
use crate::host::formats;
use crate::host::text::{self, Fault};
use crate::level::{BuiltIn, Hammer, Level, Rules};
use crate::movie::Movie;

/// A level, and where it came from.
#[derive(Clone, Debug)]
pub struct LevelFile {
    /// The level itself.
    pub level: Level,
    /// As it was given. It names the level in errors.
    pub path: PathBuf,
    pub(super) stem: String,
    /// None unless it was read from a savestate.
    pub(super) saved: Option<SavedPhase>,
}

impl LevelFile {
    /// A level from no file. Files made from it are called after `name`.
    #[must_use]
    pub fn named(name: &str, level: Level) -> Self {
        Self { level, path: name.into(), stem: files::safe_stem(name), saved: None }
    }

    /// What the names of files made from it start with. It is safe on every system.
    #[must_use]
    pub fn stem(&self) -> &str {
        &self.stem
    }

    /// The same, with `hammer` if one is given: see [`Level::with_hammer`].
    #[must_use]
    pub fn with_hammer(self, hammer: Option<Hammer>) -> Self {
        Self { level: self.level.overridden(None, hammer), ..self }
    }

    fn with_own_start(self) -> Result<Self> {
        let Some(player) = self.saved.as_ref().and_then(|saved| saved.stray_player) else { return Ok(self) };
        Err(Error::Invalid(format!(
            "{}: the player is at {player}, where no level can start\nhint: `wreck solve` routes the phase from there",
            files::shown(&self.path)
        )))
    }
}

#[expect(clippy::missing_errors_doc, reason = "each fails if its file cannot be read, or does not parse")]
impl Job {
    /// Reads a level file, or failing that the built-in level of that name. `rules` overrides its own.
    ///
    /// Of a savestate, or a movie that starts from one, it reads what is left of the phase in its RAM.
    pub fn read_level(&self, path: &Path, rules: Option<Rules>) -> Result<LevelFile> {
        self.read_phase(path, rules).and_then(LevelFile::with_own_start)
    }

    fn read_phase(&self, path: &Path, rules: Option<Rules>) -> Result<LevelFile> {
        let from_pipe = files::is_standard_input(path);
        let stem = if from_pipe { "level".into() } else { path.file_stem().unwrap_or_default().to_string_lossy() };
        let (level, saved) = if from_pipe || self.files.has(path) {
            let bytes = self.files.read(path, if self.is_of_fceux(path) { Limit::MOVIE } else { Limit::LEVEL })?;
            parse_phase(&bytes, path, &stem).map_err(Error::about(files::shown(path)))?
        } else {
            let missing =
                || format!("{}: no such file or built-in level\nhint: {}", files::shown(path), BuiltIn::hint(&stem));
            (BuiltIn::find(&path.to_string_lossy()).ok_or_else(|| Error::Invalid(missing()))?.level(), None)
        };
        Ok(LevelFile { level: level.overridden(rules, None), path: path.into(), stem: files::safe_stem(&stem), saved })
    }

    /// Whether a file is an FM2 or a savestate. A pipe cannot be looked into, and is neither.
    pub fn is_of_fceux(&self, path: &Path) -> bool {
        let input = self.files.is_rereadable(path).then(|| self.files.open(path, Limit::MOVIE).ok()).flatten();
        input.is_some_and(|input| Contents::of_input(input, Limit::MOVIE).is_ok_and(Movie::is_of_fceux))
    }

    /// Reads levels and folders of them, for [`Solver::solve_all`](super::Solver::solve_all). All are read before any
    /// work starts, so that no output can overwrite a later input.
    pub fn read_levels(&self, paths: &[PathBuf], rules: Option<Rules>) -> Vec<(PathBuf, Result<LevelFile>)> {
        let levels = self.read_phases(paths, rules).into_iter();
        levels.map(|(path, file)| (path, file.and_then(LevelFile::with_own_start))).collect()
    }

    /// As [`read_levels`](Self::read_levels), only to be solved: in a savestate the player may then stand anywhere.
    pub fn read_phases(&self, paths: &[PathBuf], rules: Option<Rules>) -> Vec<(PathBuf, Result<LevelFile>)> {
        let mut levels = Vec::new();
        for path in paths {
            match level_files(path) {
                Ok(found) => levels.extend(found.iter().map(|file| (file.clone(), self.read_phase(file, rules)))),
                Err(error) => levels.push((path.clone(), Err(error))),
            }
        }
        levels
    }
}

fn parse_phase(bytes: &[u8], path: &Path, name: &str) -> Result<(Level, Option<SavedPhase>), Fault> {
    if Contents::of_file(Cursor::new(bytes), Limit::MOVIE).is_ok_and(Movie::is_of_fceux) {
        return SavedPhase::read(&Movie::parse(bytes)?, path).map(|(level, saved)| (level, Some(saved)));
    }
    let level = Level::parse(&text::decode(bytes), name);
    Ok((level.or_else(|fault| formats::refuse(bytes, Limit::LEVEL.kind).and(Err(fault)))?, None))
}

/// The `.ron` files of a folder, or its `.txt` files if it has none, and the spreadsheets that are levels; by name.
/// Any other path stands for itself.
fn level_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let Some(listed) = files::files_in(folder) else { return Ok(vec![folder.into()]) };
    let mut found =
        listed.map_err(|cause| Error::Invalid(format!("{}: cannot list it: {cause}", files::shown(folder))))?;
    let [ron, txt, sheets] = [&["ron"][..], &["txt"], &["csv", "tsv"]].map(|endings| -> Vec<_> {
        found.iter().filter(|path| endings.contains(&files::extension(path).as_str())).cloned().collect()
    });
    // Beside spreadsheets a text may be a note, and beside other levels a spreadsheet may be a table of results.
    let has_txt_levels = sheets.is_empty() || txt.iter().any(|path| is_level(path));
    found = if ron.is_empty() && has_txt_levels { txt } else { ron };
    let is_all_sheets = found.is_empty();
    found.extend(sheets.into_iter().filter(|path| is_all_sheets || is_level(path)));
    require!(!found.is_empty(), "{}: the folder has no .ron or .txt level, and no .csv", files::shown(folder));
    found.sort();
    Ok(found)
}

fn is_level(path: &Path) -> bool {
    let bytes = files::Files::default().read(path, Limit::LEVEL);
    bytes.is_ok_and(|bytes| text::decode(&bytes).parse::<Level>().is_ok())
}

/// Levels of one name in different folders must not write the same files, on a disk that ignores case either.
pub(super) fn make_stems_unique<'a>(levels: impl Iterator<Item = &'a mut LevelFile>) {
    let mut taken = HashSet::new();
    for named in levels {
        let wanted = named.stem.clone();
        let mut copy = 1;
        while !taken.insert(named.stem.to_lowercase()) {
            copy += 1;
            named.stem = format!("{wanted}-{copy}");
        }
    }
}
