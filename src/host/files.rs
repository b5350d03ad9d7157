//! Reading files within a size limit, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::host::text::printable;

/// The files of one job. It remembers those that it has read, so that no output can overwrite an input.
#[derive(Debug, Default)]
pub struct Files {
    inputs: Mutex<Vec<PathBuf>>,
}

/// An open input. Only in a file can a reader skip about.
pub enum Input {
    File(File),
    Stream(Box<dyn Read>),
}

/// A kind of input, and the most of it that is read.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub(crate) kind: &'static str,
    pub(crate) megabytes: u64,
}

#[expect(missing_docs, reason = "each is named after its kind of input")]
impl Limit {
    pub const LEVEL: Self = Self { kind: "level", megabytes: 1 };
    pub const ROM: Self = Self { kind: "ROM", megabytes: 4 };
    pub const MOVIE: Self = Self { kind: "movie", megabytes: 64 };
    pub const ROUTE: Self = Self { kind: "route", megabytes: 1 };
    pub const BOARD: Self = Self { kind: "board", megabytes: 16 };
    pub const FORMULA: Self = Self { kind: "formula", megabytes: 16 };
    pub const ASSIGNMENT: Self = Self { kind: "solver's answer", megabytes: 16 };
    pub const CHECKPOINT: Self = Self { kind: "checkpoint", megabytes: 16 };
    pub const CLEARING: Self = Self { kind: "clearing", megabytes: 96 };

    pub(crate) const fn bytes(self) -> u64 {
        self.megabytes << 20
    }

    /// All of `source`, or `None` as soon as it proves longer than the limit.
    pub(crate) fn read(self, source: impl Read) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        let length = source.take(self.bytes() + 1).read_to_end(&mut bytes)?;
        Ok((length as u64 <= self.bytes()).then_some(bytes))
    }
}

/// Why a file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each has its message")]
pub enum FileError {
    #[error("{}: cannot read the {kind}: {cause}", shown(.path))]
    Unreadable { path: PathBuf, kind: &'static str, cause: io::Error },
    #[error("{}: larger than the {megabytes} MB limit for a {kind}", shown(.path))]
    TooLarge { path: PathBuf, kind: &'static str, megabytes: u64 },
    #[error("{}: cannot write there: {cause}", shown(.path))]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("{}: this is one of the inputs, and is not overwritten; choose another --out", shown(.path))]
    IsInput { path: PathBuf },
    #[error("`-` is no place for files, which never go to standard output; give a name")]
    Dash,
}

/// A path as it appears in messages.
pub fn shown(path: &Path) -> String {
    if is_standard_input(path) { "standard input".into() } else { printable(&path.to_string_lossy()) }
}

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The extension in lower case, empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Files {
    /// Reads a file, or standard input for `-`.
    pub fn read(&self, path: &Path, limit: Limit) -> Result<Vec<u8>, FileError> {
        let too_large = || FileError::TooLarge { path: path.into(), kind: limit.kind, megabytes: limit.megabytes };
        let bytes = match self.open(path, limit)? {
            Input::File(file) if file.metadata().is_ok_and(|file| file.len() > limit.bytes()) => Ok(None),
            Input::File(file) => limit.read(file),
            Input::Stream(stream) => limit.read(stream),
        };
        bytes
            .map_err(|cause| FileError::Unreadable { path: path.into(), kind: limit.kind, cause })?
            .ok_or_else(too_large)
    }

    /// Opens what [`read`](Self::read) reads, for a reader that needs only a part and keeps the limit itself.
    pub fn open(&self, path: &Path, limit: Limit) -> Result<Input, FileError> {
        if is_standard_input(path) {
            return Ok(Input::Stream(Box::new(io::stdin().lock())));
        }
        let file = if path.is_dir() { Err(io::Error::other("it is a folder")) } else { File::open(path) };
        let file = file.map_err(|cause| FileError::Unreadable { path: path.into(), kind: limit.kind, cause })?;
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner).extend(path.canonicalize());
        Ok(if is_device(path) { Input::Stream(Box::new(file)) } else { Input::File(file) })
    }

    /// Proves that `write` can write this file, creating its folder. Call it after reading the inputs and before long work.
    pub fn prepare_file(&self, path: &Path) -> Result<(), FileError> {
        refuse_dash(path)?;
        let inputs = self.inputs.lock().unwrap_or_else(PoisonError::into_inner);
        if path.canonicalize().is_ok_and(|real| inputs.contains(&real)) {
            return Err(FileError::IsInput { path: path.into() });
        }
        if path.is_dir() {
            return Err(FileError::Unwritable { path: path.into(), cause: io::Error::other("it is a folder") });
        }
        if is_device(path) { Ok(()) } else { prepare_folder(folder_of(path)) }
    }

    /// Writes a file whole or not at all.
    pub fn write(&self, path: &Path, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
        self.prepare_file(path)?;
        let written = if is_device(path) { fs::write(path, contents) } else { replace(path, contents.as_ref()) };
        written.map_err(|cause| FileError::Unwritable { path: path.into(), cause })
    }
}

/// Creates a folder and proves that it takes files. Call it before long work.
pub fn prepare_folder(folder: &Path) -> Result<(), FileError> {
    refuse_dash(folder)?;
    fs::create_dir_all(folder)
        .and_then(|()| tempfile::tempfile_in(folder))
        .map(drop)
        .map_err(|cause| match cause.kind() {
            io::ErrorKind::AlreadyExists => io::Error::other("it is a file, not a folder"),
            _ => cause,
        })
        .map_err(|cause| FileError::Unwritable { path: folder.into(), cause })
}

/// Whoever writes `-` expects a pipe, not a file of that name.
fn refuse_dash(path: &Path) -> Result<(), FileError> {
    if is_standard_input(path) { Err(FileError::Dash) } else { Ok(()) }
}

/// A pipe or a device must be written to: a rename would replace it.
fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    // Through a symbolic link, the file behind it is the one to replace.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    // `File::create_new` gives the usual permissions, where a temporary file's would be private.
    let mut draft = tempfile::Builder::new().make_in(folder_of(&path), |name| File::create_new(name))?;
    draft.write_all(contents)?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// Turns a user's text into a file stem that is safe on every system.
pub fn safe_stem(name: &str) -> String {
    const LONGEST_IN_BYTES: usize = 120;
    let kept = |mark: char| mark.is_alphanumeric() || " -_.,()+".contains(mark);
    let stem: String = name
        .char_indices()
        .take_while(|&(offset, _)| offset < LONGEST_IN_BYTES)
        .map(|(_, mark)| if kept(mark) { mark } else { '_' })
        .collect();
    let stem = stem.trim_matches(['.', ' ', '-']);
    let device = stem.split('.').next().unwrap_or("").to_ascii_uppercase();
    let numbered = device.len() == 4 && device.ends_with(|mark: char| mark.is_ascii_digit());
    let reserved_on_windows = ["CON", "PRN", "AUX", "NUL"].contains(&device.as_str())
        || (numbered && (device.starts_with("COM") || device.starts_with("LPT")));
    match stem {
        "" => "level".into(),
        _ if reserved_on_windows => format!("_{stem}"),
        _ => stem.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_is_never_overwritten_under_any_spelling() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("in.ron");
        let files = Files::default();
        files.write(&path, "mine").unwrap();
        files.read(&path, Limit::LEVEL).unwrap();
        let respelt = folder.path().join(".").join("in.ron");
        assert!(matches!(files.write(&respelt, "lost"), Err(FileError::IsInput { .. })));
        assert_eq!(fs::read(&path).unwrap(), b"mine");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        Files::default().write(&path, "another job's").unwrap();
    }

    #[test]
    fn an_endless_source_is_cut_off() {
        assert_eq!(Limit::LEVEL.read(io::repeat(b' ')).unwrap(), None);
    }

    #[test]
    fn stems_cannot_leave_their_folder_or_name_a_device() {
        assert_eq!(safe_stem("../a/b\n"), "_a_b_");
        assert_eq!(safe_stem("my phase"), "my phase");
        assert_eq!(safe_stem(".."), "level");
        assert_eq!(safe_stem("com1"), "_com1");
    }
}
