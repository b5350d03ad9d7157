//! What `wreck` has written into a folder, so that it can tell its own files from the user's.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha1::{Digest, Sha1};

use super::files::name_of;

const FOLDER: &str = ".wreck";

/// What a file is good for, which decides whether another may take its place.
///
/// The default is that of a file which is only a view of others, such as a picture.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Worth {
    /// Files with different subjects cannot be compared, so neither replaces the other.
    pub subject: String,
    /// Of two files on one subject, the one with less is the better.
    pub cost: (usize, usize),
    /// The settings that made it.
    pub settings: String,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    fingerprint: String,
    worth: Worth,
}

/// While one is open, no other `wreck` writes into its folder.
pub struct Ledger {
    path: PathBuf,
    entries: BTreeMap<String, Entry>,
    _lock: File,
}

pub fn fingerprint(bytes: impl AsRef<[u8]>) -> String {
    base64::Engine::encode(&base64::prelude::BASE64_URL_SAFE_NO_PAD, Sha1::digest(bytes))
}

fn lock_file(folder: &Path, name: &str) -> io::Result<File> {
    fs::create_dir_all(folder.join(FOLDER))?;
    File::options().append(true).create(true).open(folder.join(FOLDER).join(format!("{name}.lock")))
}

/// Takes a name in a folder for as long as the result lives. None if another process has it.
pub fn claim(folder: &Path, name: &str) -> io::Result<Option<File>> {
    let file = lock_file(folder, name)?;
    Ok((!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(file))
}

impl Ledger {
    /// A ledger that is missing or damaged is empty, so every file then counts as the user's.
    pub fn open(folder: &Path) -> io::Result<Self> {
        let (lock, path) = (lock_file(folder, "written")?, folder.join(FOLDER).join("written.json"));
        // Some network drives have no locks, which is no reason to write nothing there.
        let _ = lock.lock();
        let entries = fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        Ok(Self { path, entries: entries.unwrap_or_default(), _lock: lock })
    }

    /// What was last written under this name, and whether `contents` are those very bytes.
    pub fn look_up(&self, path: &Path, contents: &[u8]) -> Option<(Worth, bool)> {
        self.entries.get(&name_of(path)).map(|entry| (entry.worth.clone(), entry.fingerprint == fingerprint(contents)))
    }

    pub fn enter(&mut self, path: &Path, contents: &[u8], worth: &Worth) {
        self.entries.insert(name_of(path), Entry { fingerprint: fingerprint(contents), worth: worth.clone() });
    }

    /// A failure only makes files count as the user's.
    pub fn save(self) {
        let _ = fs::write(&self.path, serde_json::to_vec(&self.entries).expect("it holds only plain data"));
    }
}
