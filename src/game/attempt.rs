//! What a player made of one phase.

use std::fmt;

use serde::Serialize;

use super::time::seconds;
use crate::host::text::counted;

/// One phase, from its first frame until it is cleared or left. A lost life does not end it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[expect(clippy::struct_excessive_bools, reason = "each holds or not whatever the others")]
pub struct Attempt {
    /// Counted from 1.
    pub phase: u16,
    /// Whether the game said so.
    pub cleared: bool,
    /// The frames in which the player was in control.
    pub frames: u32,
    /// The tiles of walls and breakable ladders still standing.
    pub targets_left: u32,
    /// In this phase.
    pub lives_lost: u32,
    /// It was under way in the savestate that the movie starts from, so its frames and lives count only from there.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_partial: bool,
    /// The frame that first showed it cleared, counted from 1 at the movie's start.
    #[serde(skip)]
    pub cleared_at: Option<usize>,
    /// At the clock's last frame.
    #[serde(skip)]
    pub(crate) has_golden_hammer: bool,
    /// Whether a button was pressed while the clock ran.
    #[serde(skip)]
    pub(crate) is_played: bool,
}

impl Attempt {
    pub(crate) fn unplayed(phase: u16, targets_left: u32) -> Self {
        Self { phase, targets_left, ..Self::default() }
    }
}

/// Displays as `Phase 1 cleared in 976 frames (16.24 s)`.
impl fmt::Display for Attempt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { phase, cleared, frames, targets_left, lives_lost, is_partial, .. } = *self;
        let since = if is_partial { " from the savestate" } else { "" };
        let time = format!("{} ({:.2} s){since}", counted(frames, "frame"), seconds(frames));
        let deaths = match lives_lost {
            0 => String::new(),
            1 => ", a life lost".into(),
            _ => format!(", {lives_lost} lives lost"),
        };
        if cleared {
            write!(out, "Phase {phase} cleared in {time}{deaths}")
        } else {
            write!(out, "Phase {phase} not cleared: {} left after {time}{deaths}", counted(targets_left, "target"))
        }
    }
}

/// How a movie ended, in words, given its last attempt.
pub fn ending(last: Option<Attempt>) -> String {
    last.map_or_else(|| "not cleared: no phase was started".into(), |attempt| attempt.to_string())
}
