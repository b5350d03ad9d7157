//! The levels that are compiled into the program.

use super::Level;

/// A level's file stem and its text. The first line of the text is a comment that says what it teaches.
#[derive(Clone, Copy)]
pub struct BuiltIn {
    pub stem: &'static str,
    pub text: &'static str,
}

macro_rules! built_in {
    ($($stem:literal),*) => {
        &[$(BuiltIn { stem: $stem, text: include_str!(concat!("../../levels/", $stem, ".ron")) }),*]
    };
}

impl BuiltIn {
    pub const ALL: &[Self] = built_in!(
        "level01",
        "round-the-back",
        "point-of-no-return",
        "ladder-last",
        "greedy-trap",
        "chain-reaction",
        "house-of-cards",
        "walking-on-air"
    );

    /// The level called `name`, in any case, with or without `.ron`.
    pub fn find(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let stem = name.strip_suffix(".ron").unwrap_or(&name);
        Self::ALL.iter().copied().find(|level| level.stem == stem)
    }

    pub fn level(self) -> Level {
        Level::parse(self.text, self.stem).expect("a test parses every built-in level")
    }

    pub fn lesson(self) -> &'static str {
        self.text.lines().next().and_then(|line| line.strip_prefix("// ")).unwrap_or("")
    }
}
