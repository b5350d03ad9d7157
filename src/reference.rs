//! The optional reference data beside the project, for unit tests.

use std::io::Write;
use std::path::{Path, PathBuf};

/// A path in the reference data. If it is absent, says so past the test runner's capture of output.
pub fn reference_data(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join("shared").join(name);
    if !path.exists() {
        let thread = std::thread::current();
        let test = thread.name().unwrap_or("a test");
        writeln!(std::io::stderr(), "SKIPPED {test}: the reference data is not here").unwrap();
    }
    path.exists().then_some(path)
}
