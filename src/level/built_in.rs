//! The levels that are compiled into the program.

use super::Level;
use crate::host::text;

/// A level that comes with the program.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct BuiltIn {
    /// Its file's name, without `.ron`.
    pub stem: &'static str,
    /// Its file's text.
    pub text: &'static str,
}

macro_rules! built_in {
    ($($stem:literal),*) => {
        &[$(BuiltIn { stem: $stem, text: include_str!(concat!("../../levels/", $stem, ".ron")) }),*]
    };
}

impl BuiltIn {
    /// Every one, the simplest first.
    pub const ALL: &[Self] = built_in!(
        "level01",
        "round-the-back",
        "point-of-no-return",
        "ladder-last",
        "greedy-trap",
        "chain-reaction",
        "house-of-cards",
        "walking-on-air",
        "third-time-lucky"
    );

    /// The level called `name`, in any case, with or without `.ron`.
    #[must_use]
    pub fn find(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let stem = name.strip_suffix(".ron").unwrap_or(&name);
        Self::ALL.iter().copied().find(|level| level.stem == stem)
    }

    /// What to tell a user who asked for `name`, which is none of them.
    pub(crate) fn hint(name: &str) -> String {
        let stems: Vec<&str> = Self::ALL.iter().map(|level| level.stem).collect();
        let guess = text::closest(name, &stems).map_or_else(String::new, |stem| format!("did you mean {stem}? "));
        guess + "`wreck levels` lists the built-in ones"
    }

    /// The level itself.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "its text parses")]
    pub fn level(self) -> Level {
        Level::parse(self.text, self.stem).expect("a test parses every built-in level")
    }

    /// What it teaches, from the comment on its first line.
    #[must_use]
    pub fn lesson(self) -> &'static str {
        self.text.lines().next().and_then(|line| line.strip_prefix("// ")).unwrap_or("")
    }
}
