//! Finding another program, and running it in a folder of its own.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use tempfile::TempDir;

/// The path in the environment `variable`, or else one of `names` on the search path or in one of `places`.
///
/// A place that starts with `$NAME/` lies under the folder in that variable.
pub fn find(variable: &str, names: &[&str], places: &[&str]) -> Option<PathBuf> {
    if let Some(given) = env::var_os(variable).filter(|given| !given.is_empty()) {
        let given = std::path::absolute(given).ok()?;
        // It may be the program's folder, or on macOS its bundle.
        return first_in([given.join("Contents/MacOS"), given.clone()], names).or(Some(given));
    }
    let expand = |place: &&str| match place.strip_prefix('$').and_then(|place| place.split_once('/')) {
        Some((variable, rest)) => Some(Path::new(&env::var_os(variable)?).join(rest)),
        None => Some(place.into()),
    };
    // A browser has no search path, and cannot split even an empty one.
    let path = env::var_os("PATH");
    first_in(path.iter().flat_map(env::split_paths).chain(places.iter().filter_map(expand)), names)
}

/// A relative folder does not count, or a file that came with a download could be run.
fn first_in(folders: impl IntoIterator<Item = PathBuf>, names: &[&str]) -> Option<PathBuf> {
    let mut folders = folders.into_iter().filter(|folder| folder.is_absolute());
    folders.find_map(|folder| names.iter().find_map(|name| which::which(folder.join(name)).ok()))
}

/// A temporary folder for one run of a program.
pub struct RunFolder(TempDir);

/// A file that a program wrote. Its folder is removed with it.
pub struct Written {
    file: BufReader<File>,
    pub length: u64,
    _folder: TempDir,
}

impl RunFolder {
    pub fn with_files(files: &[(&str, &[u8])]) -> io::Result<Self> {
        let folder = Self(tempfile::tempdir()?);
        files.iter().try_for_each(|(name, contents)| fs::write(folder.path().join(name), contents)).map(|()| folder)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Runs `program` here until it ends or `patience` does, and opens the file `output`, whatever its exit status.
    pub fn run<'a>(
        self,
        program: &Path,
        arguments: Vec<PathBuf>,
        environment: impl IntoIterator<Item = (&'a str, PathBuf)>,
        patience: Duration,
        output: &str,
    ) -> io::Result<Written> {
        let mut command = Command::new(program);
        command.current_dir(self.path()).args(arguments).envs(environment);
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let began = Instant::now();
        while child.try_wait()?.is_none() {
            if began.elapsed() > patience {
                child.kill()?;
            }
            thread::sleep(Duration::from_millis(10));
        }
        let file = File::open(self.path().join(output))?;
        Ok(Written { length: file.metadata()?.len(), file: BufReader::new(file), _folder: self.0 })
    }
}

impl Read for Written {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer)
    }
}
