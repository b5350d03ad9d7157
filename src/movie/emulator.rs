//! The emulator that a movie is for, and how its frames line up with those of the consoles here.

/// An emulator that plays movies. What is known of the two cores of `BizHawk` was read in their source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[non_exhaustive]
pub enum Emulator {
    /// It plays FM2 files.
    #[strum(to_string = "FCEUX")]
    Fceux,
    /// The accurate core of `BizHawk`. It acts on reset and power a frame after they are pressed.
    NesHawk,
    /// The fast core of `BizHawk`. It starts with RAM of `FF`, and is a frame ahead at power-on.
    #[strum(to_string = "QuickNES")]
    QuickNes,
}

impl Emulator {
    /// By the `Core` of a BK2's header.
    pub(super) fn of_core(core: Option<String>) -> Self {
        if core.is_some_and(|core| core.to_lowercase().starts_with("quick")) { Self::QuickNes } else { Self::NesHawk }
    }

    /// Its likeliest power-on offset. A cartridge's start-up code can make it one more or less.
    pub(crate) fn usual_offset(self) -> i8 {
        if self == Self::QuickNes { -1 } else { 0 }
    }
}
