//! Altered practice cartridges. Each differs in a way that the real game might, to show that play assumes little.

use strum::{Display, EnumMessage, EnumString, IntoStaticStr, VariantArray};

/// One way to change the practice cartridge. It displays as its name on the command line and in a movie's comments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumMessage, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Alteration {
    /// Slower walking, climbing, falling and swinging
    Slow = 1,
    /// Faster ones, with steps that skip pixels
    Fast,
    /// A title that ignores the pad at first, and a long intro
    LongIntro,
    /// A swing hits only within 2 pixels of a tile's centre
    NarrowHit,
    /// Every seventh frame is a lag frame
    Lag,
    /// The coordinates in RAM are off by 3 and 2 pixels
    Shifted,
    /// A tile passes through undocumented map bytes as it changes
    RestlessMap,
    /// The start-up polls for vblank, so emulators disagree on its length
    PollVblank,
    /// A blast reaches only one tile on each side
    ShortBlast,
    /// A hit anywhere on a breakable ladder brings all of it down, as it always does from version 2 on
    WholeLadder,
    /// The main loop never idles, but stirs a random seed in RAM
    Busy,
    /// Faster enemies, whose chasers from version 2 on also turn at other ladders
    WildEnemies,
}

impl Alteration {
    /// Whether it changes what the player's moves take or do.
    pub(super) fn changes_moves(self) -> bool {
        matches!(self, Self::Slow | Self::Fast | Self::NarrowHit | Self::Lag | Self::ShortBlast)
    }
}
