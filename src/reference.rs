//! The optional reference data beside the project, and loud skips. Unit tests and `tests/cli` both include this file.

use std::io::Write;
use std::path::{Path, PathBuf};

/// Says why a test does not run, past the test runner's capture of output.
pub fn skip_aloud(why: &str) {
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    writeln!(std::io::stderr().lock(), "SKIPPED {test}: {why}").unwrap();
}

/// A path in the optional reference data beside the project, or a loud skip.
pub fn reference_data(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join("shared").join(name);
    if !path.exists() {
        skip_aloud("the reference data is not here");
    }
    path.exists().then_some(path)
}
