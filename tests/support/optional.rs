//! The optional reference data beside the project, and loud skips. Unit tests and `tests/cli` both include this file.

use std::io::Write;
use std::path::{Path, PathBuf};

/// Says why a test does not run, past the test runner's capture of output.
pub fn skip_aloud(why: &str) {
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    writeln!(std::io::stderr().lock(), "SKIPPED {test}: {why}").unwrap();
}

/// Whether a test that needs `what` can run. If not it is skipped aloud, or fails where `required_by` is set.
pub fn can_test(is_here: bool, what: &str, required_by: &str) -> bool {
    if !is_here {
        assert!(std::env::var_os(required_by).is_none(), "{required_by} is set, and {what} is not here");
        skip_aloud(&format!("{what} is not here"));
    }
    is_here
}

/// A path in the optional reference data beside the project, if the test can run.
pub fn reference_data(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join("shared").join(name);
    can_test(path.exists(), "the reference data", "WRECK_REQUIRE_REFERENCE_DATA").then_some(path)
}
