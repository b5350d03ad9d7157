//! Writing files, whole or not at all, and so that nothing is lost.
//!
//! There is one rule. A file is replaced only if `wreck` wrote those very bytes and the new one is no worse. Any other
//! is first copied into [`KEPT`], and a ROM that `wreck` did not write is not touched at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::files::{FileError, Files, Limit, extension, is_device, is_standard_input, name_of};
use super::ledger::{self, Ledger};
pub use super::ledger::{Worth, fingerprint};

/// It lies beside the files, and has a numbered folder for each set of them.
const KEPT: &str = "wreck-kept";
/// More than any file that `wreck` writes.
const LARGEST: Limit = Limit { kind: "file", megabytes: 256 };

/// A file that a job made. It is on the disk only if the settings named a folder.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OutputFile {
    /// In that folder, or else a bare name.
    pub path: PathBuf,
    /// Its bytes. There are none if it could not be made, and it is then not written.
    pub contents: Vec<u8>,
    pub(crate) worth: Worth,
}

/// A file that stands where one is to be written.
pub struct OldFile {
    /// None of them, if it is larger than any of ours.
    pub contents: Vec<u8>,
    /// Of the file that `wreck` last wrote under this name.
    pub worth: Option<Worth>,
    /// It has that file's very bytes.
    pub is_ours: bool,
    is_rom: bool,
}

impl OutputFile {
    pub(crate) fn new(path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), contents: contents.into(), worth: Worth::default() }
    }

    /// A file that no other can stand in for, such as a cartridge that movies need.
    pub(crate) fn unique(path: impl Into<PathBuf>, contents: &[u8]) -> Self {
        Self::new(path, contents).worth(Worth { subject: fingerprint(contents), ..Worth::default() })
    }

    pub(crate) fn worth(self, worth: Worth) -> Self {
        Self { worth, ..self }
    }

    /// Its path, unless it could not be made.
    #[must_use]
    pub fn made(&self) -> Option<&Path> {
        (!self.contents.is_empty()).then_some(&self.path)
    }
}

impl OldFile {
    pub fn at(path: &Path) -> Result<Option<Self>, FileError> {
        let look = || Self::read(path, &Ledger::open(folder_of(path))?);
        if path.is_file() { look().map_err(unwritable(path)) } else { Ok(None) }
    }

    fn read(path: &Path, ledger: &Ledger) -> io::Result<Option<Self>> {
        if !path.is_file() {
            return Ok(None);
        }
        let contents = LARGEST.read(File::open(path)?)?.unwrap_or_default();
        let (worth, is_ours) = ledger.look_up(path, &contents).unzip();
        let is_rom = [&b"NES\x1A"[..], b"UNIF", b"FDS\x1A"].iter().any(|signature| contents.starts_with(signature))
            || (path.metadata()?.len() > 0 && ["nes", "unh", "zip", "7z", "gz"].contains(&extension(path).as_str()));
        Ok(Some(Self { contents, worth, is_ours: is_ours == Some(true), is_rom }))
    }

    pub fn is_untouchable(&self) -> bool {
        self.is_rom && !self.is_ours
    }

    fn gives_way_to(&self, new: &Worth) -> bool {
        self.is_ours && self.worth.as_ref().is_some_and(|old| old.subject == new.subject && new.cost <= old.cost)
    }
}

impl Files {
    /// Proves that `write` can write this file, creating its folder. Call it after reading the inputs and before long work.
    pub fn prepare_file(&self, path: &Path) -> Result<(), FileError> {
        self.prepare_place(path)?;
        if OldFile::at(path)?.is_some_and(|old| old.is_untouchable()) {
            return Err(FileError::IsRom { path: path.into() });
        }
        Ok(())
    }

    fn prepare_place(&self, path: &Path) -> Result<(), FileError> {
        match () {
            () if is_standard_input(path) => Err(FileError::Dash),
            () if self.has_read(path) => Err(FileError::IsInput { path: path.into() }),
            () if path.is_dir() => Err(unwritable(path)(io::Error::other("it is a folder"))),
            () if is_device(path) => Ok(()),
            () => prepare_folder(folder_of(path)),
        }
    }

    /// Writes files of one folder that belong together, and tells `kept` of each old one and its copy.
    ///
    /// `dependents` need the cartridge among them, and go with it if another takes its place.
    pub fn write(
        &self,
        files: &[&OutputFile],
        dependents: &[PathBuf],
        kept: &dyn Fn(&Path, &Path),
    ) -> Result<(), FileError> {
        files.iter().try_for_each(|file| self.prepare_place(&file.path))?;
        let (devices, files): (Vec<&OutputFile>, Vec<_>) = files.iter().partition(|file| is_device(&file.path));
        devices.iter().try_for_each(|file| fs::write(&file.path, &file.contents).map_err(unwritable(&file.path)))?;
        let Some(folder) = files.first().map(|file| folder_of(&file.path)) else { return Ok(()) };
        let mut ledger = Ledger::open(folder).map_err(unwritable(folder))?;
        let old_file = |path: &Path| OldFile::read(path, &ledger).map_err(unwritable(path));

        // Nothing is replaced until all is on the disk, so a full one mixes no old files with new ones.
        let (mut drafts, mut displaced) = (Vec::new(), Vec::new());
        for &file in &files {
            match old_file(&file.path)? {
                Some(old) if old.contents == file.contents && !old.contents.is_empty() => continue,
                Some(old) if old.is_untouchable() => return Err(FileError::IsRom { path: file.path.clone() }),
                old => displaced.extend(old.map(|old| (&file.path, old.gives_way_to(&file.worth), old))),
            }
            drafts.push((&file.path, draft(&file.path, &file.contents).map_err(unwritable(&file.path))?));
        }
        let is_other_work = displaced.iter().any(|(_, gives_way, old)| old.is_ours && !gives_way);
        let is_other_cartridge = displaced.iter().any(|(.., old)| old.is_rom);
        displaced.retain(|(_, gives_way, _)| is_other_work || !gives_way);
        let mut orphans = Vec::new();
        for path in dependents.iter().filter(|&path| is_other_cartridge && files.iter().all(|it| it.path != *path)) {
            orphans.extend(old_file(path)?.filter(|old| old.is_ours && !self.has_read(path)).map(|old| (path, old)));
        }

        let old = displaced.iter().map(|(path, _, old)| (*path, old));
        keep(folder, &old.chain(orphans.iter().map(|(path, old)| (*path, old))).collect::<Vec<_>>(), kept)?;
        orphans.iter().try_for_each(|(path, _)| fs::remove_file(path).map_err(unwritable(path)))?;
        for (path, draft) in drafts {
            draft.persist(behind_link(path)).map_err(|failure| unwritable(path)(failure.error))?;
        }
        for file in files {
            ledger.enter(&file.path, &file.contents, &file.worth);
        }
        ledger.save();
        Ok(())
    }
}

/// Copies files into a new numbered folder, unless one holds them all already.
fn keep(folder: &Path, files: &[(&PathBuf, &OldFile)], kept: &dyn Fn(&Path, &Path)) -> Result<(), FileError> {
    let holds = |set: &Path, (path, old): &(&PathBuf, &OldFile)| {
        !old.contents.is_empty() && fs::read(set.join(name_of(path))).is_ok_and(|copy| copy == old.contents)
    };
    let mut sets = (1..u32::MAX).map(|number| folder.join(KEPT).join(number.to_string()));
    let set = sets.find(|set| !set.exists() || files.iter().all(|file| holds(set, file))).unwrap_or_default();
    for file @ (path, _) in files {
        let copy = set.join(name_of(path));
        if !holds(&set, file) {
            fs::create_dir_all(&set).and_then(|()| fs::copy(path, &copy)).map_err(unwritable(&copy))?;
        }
        kept(path, copy.strip_prefix(".").unwrap_or(&copy));
    }
    Ok(())
}

/// Creates a folder and proves that it takes files. Call it before long work.
pub fn prepare_folder(folder: &Path) -> Result<(), FileError> {
    // Whoever writes `-` expects a pipe, not a folder of that name.
    if is_standard_input(folder) {
        return Err(FileError::Dash);
    }
    let cause = |cause: io::Error| match cause.kind() {
        io::ErrorKind::AlreadyExists => io::Error::other("it is a file, not a folder"),
        _ => cause,
    };
    let proof = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    proof.map(drop).map_err(cause).map_err(unwritable(folder))
}

/// Keeps other processes from claiming this path for as long as the result lives.
pub fn claim(path: &Path) -> Result<File, FileError> {
    let claim = ledger::claim(folder_of(path), &name_of(path)).map_err(unwritable(path))?;
    claim.ok_or_else(|| FileError::InUse { path: path.into() })
}

/// Writes a file that can be made again at any time. A failure only means that it will be.
pub fn write_cache(path: &Path, contents: &[u8]) {
    let _ = fs::create_dir_all(folder_of(path)).and_then(|()| Ok(draft(path, contents)?.persist(path)?));
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> FileError {
    move |cause| FileError::Unwritable { path: path.into(), cause }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn behind_link(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

fn draft(path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    // `File::create_new` gives the usual permissions, where a temporary file's would be private.
    let mut draft = tempfile::Builder::new().make_in(folder_of(&behind_link(path)), |name| File::create_new(name))?;
    draft.write_all(contents).map(|()| draft)
}

#[test]
fn a_file_is_replaced_only_if_it_is_ours_and_no_better_and_an_input_never() {
    let folder = tempfile::tempdir().unwrap();
    let (path, files) = (folder.path().join("best"), Files::default());
    let kept_by = |contents: &str, subject: &str, frames| {
        let worth = Worth { subject: subject.into(), cost: (0, frames), ..Worth::default() };
        let kept = std::cell::RefCell::new(String::new());
        let tell = |_: &Path, copy: &Path| *kept.borrow_mut() = fs::read_to_string(copy).unwrap();
        files.write(&[&OutputFile::new(&path, contents).worth(worth)], &[], &tell).map(|()| kept.into_inner())
    };
    fs::write(&path, "mine").unwrap();
    let steps = [("slow", "a", 9), ("fast", "a", 5), ("fast", "a", 5), ("slow", "a", 9), ("other", "b", 1)];
    let kept = steps.map(|(contents, subject, frames)| kept_by(contents, subject, frames).unwrap());
    assert_eq!(kept, ["mine", "", "", "fast", "slow"]);
    fs::write(&path, "mine").unwrap();
    assert_eq!(kept_by("other", "b", 1).unwrap(), "mine");
    assert_eq!(fs::read_dir(folder.path().join(KEPT)).unwrap().count(), 3);

    files.read(&folder.path().join(".").join("best"), Limit::LEVEL).unwrap();
    assert!(matches!(kept_by("lost", "b", 0), Err(FileError::IsInput { .. })));
}
