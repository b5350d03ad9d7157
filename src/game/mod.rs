//! Cartridges, and what their RAM means. Nothing outside this module knows an address or a code.

mod attempt;
pub mod level_table;
mod observed;
mod observer;
pub mod practice;
pub mod profile;
mod ram;
pub mod rom;
pub mod sign;
#[cfg(test)]
mod tests;
mod time;
mod trainer;

pub use attempt::{Attempt, ending};
pub use observed::Game;
pub use observer::{Hit, Milestone, Observer, REACH, Stage};
pub use profile::Profile;
pub use ram::{Ram, with_any_prize};
pub use time::{duration, seconds, stopwatch};
