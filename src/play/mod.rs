//! From any state of a game to buttons that clear a phase: [`Entry::new`], and then [`Entry::play`].
//!
//! Nothing here knows which cartridge is in the console, writes to RAM, or counts on a move taking so many frames.
//! The frame counts in this module are all limits on waiting, and are generous.

mod bound;
mod control;
mod departure;
mod effort;
mod input_log;
mod logged_console;
mod outcome;
pub mod passage;
mod phase;
mod search;
mod steer;
mod task;
#[cfg(test)]
pub mod tests;

pub use bound::PlayBound;
pub use control::{Control, on_cartridge};
pub use effort::Effort;
pub use logged_console::LoggedConsole;
pub use outcome::{Attempted, Blame, Difference, Failure, Take, TimedStep};
pub use phase::{Entry, PhasePlay};
pub use search::{
    FastestOrder, Fetch, Fetched, PlayProgress, THROUGH, TightenSummary, other_swings, quickest_legs, swing_frames,
    with_golden_hammer,
};
pub use steer::Lateness;
pub use task::{PlayEvent, Task};
