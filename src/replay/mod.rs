//! Plays a movie from its start on a fresh emulator, and reports what happened.

mod fceux;
mod label;
mod live;
mod playback;
mod recorder;
mod result;
pub mod subtitles;

pub use fceux::{Fceux, FceuxError};
pub use label::Label;
pub use live::LivePlay;
pub use playback::{Playback, USUAL_OFFSETS, modelled_offset};
pub use recorder::{Recorder, TAIL_FRAMES};
pub use result::{RUN_ON_FRAMES, Replay};
