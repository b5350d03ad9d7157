//! Runs `wreck` in an empty folder, as a user would.

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;

use crate::optional::can_test;
pub use crate::optional::{reference_data, skip_aloud};

/// A temporary folder to run the program in.
pub struct Folder(tempfile::TempDir);

/// What one run did.
#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The program, ready for arguments, input or environment.
    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wreck"));
        command.current_dir(self.0.path()).env_remove("CLICOLOR_FORCE").env("WRECK_CACHE", self.path(".cache"));
        command
    }

    /// Runs the program on arguments separated by spaces.
    pub fn wreck(&self, arguments: &str) -> Run {
        Run::of(self.command().args(arguments.split_whitespace()))
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stdout holds `text`.
    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}", self.stdout);
        self
    }

    /// Asserts that stderr holds `text`.
    #[track_caller]
    pub fn complains(&self, text: &str) -> &Self {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}:\n{}", self.stdout))
    }
}

/// A bare grid that is all gaps above its bottom row.
pub fn level_with_bottom_row(row: &str) -> String {
    format!("{}{row}\n", "............\n".repeat(7))
}

/// Whether FCEUX is installed, so that the test can run.
pub fn has_fceux() -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let mut folders = std::env::split_paths(&path).chain(["/usr/games".into()]);
    let is_installed =
        std::env::var_os("WRECK_FCEUX").is_some() || folders.any(|folder| folder.join("fceux").is_file());
    can_test(is_installed, "FCEUX", "WRECK_REQUIRE_FCEUX")
}
