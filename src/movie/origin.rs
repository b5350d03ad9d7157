//! Where a movie begins.

use super::InitialRam;
use super::savestate::Savestate;

/// Where a movie begins. It displays as in "from power-on" and "from the savestate".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Origin {
    /// The console is switched on.
    #[default]
    #[strum(to_string = "power-on")]
    PowerOn,
    /// A savestate of FCEUX is loaded.
    #[strum(to_string = "the savestate")]
    Savestate,
}

/// What a console is given before its first frame.
#[derive(Clone, Copy)]
pub enum InitialState<'a> {
    Ram(InitialRam),
    Saved(&'a Savestate),
}

impl From<InitialRam> for InitialState<'_> {
    fn from(ram: InitialRam) -> Self {
        Self::Ram(ram)
    }
}
