//! From a route to buttons, by watching RAM: steering along the route, and one search for all that steering cannot do.
//!
//! Nothing here knows which cartridge is in the console, writes to RAM, or counts on a move taking so many frames.
//! The frame counts in this module are all limits on waiting, and are generous.

mod control;
mod input_log;
mod locator;
mod logged_console;
mod passage;
mod report;
mod search;
mod steer;
#[cfg(test)]
mod tests;
mod title;

pub use control::{Control, Trial, take_control};
pub use passage::{FrameRule, Intro};
pub use report::{Blame, Difference, Failure, Run, TimedStep};
pub use search::{FastestOrder, Fetch, Limits, PlayProgress, Search, TightenSummary};
pub use steer::steer;
