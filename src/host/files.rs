//! Reading files within a size limit, and what their names may be.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::host::text::printable;

/// The files of one job. It remembers those that it has read, so that no output can overwrite an input.
#[derive(Debug, Default)]
pub struct Files {
    inputs: Mutex<Vec<PathBuf>>,
    /// What is read in place of the disk.
    memory: Option<Arc<Memory>>,
}

type Memory = Mutex<BTreeMap<PathBuf, Arc<[u8]>>>;

/// An open input. In a stream a reader cannot skip about.
pub enum Input {
    File(File),
    Memory(Arc<[u8]>),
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
    pub const SAVESTATE: Self = Self { kind: "savestate", megabytes: 16 };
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
    #[error("{}: this is a ROM that wreck did not write, and is left as it is; choose another --out", shown(.path))]
    IsRom { path: PathBuf },
    #[error("{}: another wreck is at work on it; wait for that, or choose another --out", shown(.path))]
    InUse { path: PathBuf },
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
    pub fn in_memory(files: impl IntoIterator<Item = (PathBuf, Vec<u8>)>) -> Self {
        let memory = files.into_iter().map(|(path, bytes)| (path, bytes.into())).collect();
        Self { memory: Some(Arc::new(Mutex::new(memory))), ..Self::default() }
    }

    pub fn is_in_memory(&self) -> bool {
        self.memory.is_some()
    }

    fn memory(&self) -> Option<MutexGuard<'_, BTreeMap<PathBuf, Arc<[u8]>>>> {
        self.memory.as_ref().map(|memory| memory.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Adds a file to those in memory, and says whether that is where they are.
    pub fn store(&self, path: &Path, contents: &[u8]) -> bool {
        self.memory().map(|mut memory| memory.insert(path.into(), contents.into())).is_some()
    }

    /// Reads a file that a job both reads and writes, so that it does not count as an input. None if there is none.
    pub fn read_back(&self, path: &Path, limit: Limit) -> Result<Option<Vec<u8>>, FileError> {
        self.has(path).then(|| Self { memory: self.memory.clone(), ..Self::default() }.read(path, limit)).transpose()
    }

    /// Reads a file, or standard input for `-`.
    pub fn read(&self, path: &Path, limit: Limit) -> Result<Vec<u8>, FileError> {
        let too_large = || FileError::TooLarge { path: path.into(), kind: limit.kind, megabytes: limit.megabytes };
        let bytes = match self.open(path, limit)? {
            Input::File(file) if file.metadata().is_ok_and(|file| file.len() > limit.bytes()) => Ok(None),
            Input::File(file) => limit.read(file),
            Input::Memory(bytes) => limit.read(&*bytes),
            Input::Stream(stream) => limit.read(stream),
        };
        bytes
            .map_err(|cause| FileError::Unreadable { path: path.into(), kind: limit.kind, cause })?
            .ok_or_else(too_large)
    }

    /// Opens what [`read`](Self::read) reads, for a reader that needs only a part and keeps the limit itself.
    pub fn open(&self, path: &Path, limit: Limit) -> Result<Input, FileError> {
        let unreadable = |cause| FileError::Unreadable { path: path.into(), kind: limit.kind, cause };
        if let Some(memory) = self.memory() {
            return memory
                .get(path)
                .cloned()
                .map(Input::Memory)
                .ok_or_else(|| unreadable(io::ErrorKind::NotFound.into()));
        }
        if is_standard_input(path) {
            return Ok(Input::Stream(Box::new(io::stdin().lock())));
        }
        let file = if path.is_dir() { Err(io::Error::other("it is a folder")) } else { File::open(path) };
        let file = file.map_err(unreadable)?;
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner).extend(path.canonicalize());
        Ok(if is_device(path) { Input::Stream(Box::new(file)) } else { Input::File(file) })
    }

    pub fn has_read(&self, path: &Path) -> bool {
        let inputs = self.inputs.lock().unwrap_or_else(PoisonError::into_inner);
        path.canonicalize().is_ok_and(|real| inputs.contains(&real))
    }

    /// Whether anything has this name. One that cannot be looked at counts, so that reading it says why.
    pub fn has(&self, path: &Path) -> bool {
        self.memory().map_or_else(|| path.try_exists().unwrap_or(true), |memory| memory.contains_key(path))
    }

    /// Whether it can be read twice.
    pub fn is_rereadable(&self, path: &Path) -> bool {
        if self.is_in_memory() { self.has(path) } else { !is_standard_input(path) && path.is_file() }
    }
}

/// A pipe or the like, which can neither be skipped about in nor replaced.
pub(super) fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file() && !path.is_dir()
}

/// The files in a folder but the hidden ones, such as the `._name` that macOS leaves beside a copy. None for no folder.
pub fn files_in(folder: &Path) -> Option<io::Result<Vec<PathBuf>>> {
    let is_listed = |path: &PathBuf| !path.is_dir() && !name_of(path).starts_with('.');
    folder.is_dir().then(|| {
        let paths: io::Result<Vec<_>> = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect();
        Ok(paths?.into_iter().filter(is_listed).collect())
    })
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// `name`, `name-2`, `name-3` and so on.
pub fn numbered(name: &str) -> impl Iterator<Item = String> {
    (1..u32::MAX).map(move |number| if number == 1 { name.into() } else { format!("{name}-{number}") })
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
