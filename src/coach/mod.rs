//! A player's movie against the best: what his order of hits loses, and what his hands lose, leg by leg.

mod causes;
mod compared;
mod directions;
mod hammer_route;
mod legs;
mod lesson;
mod person;
mod savings;
mod stretches;
#[cfg(test)]
mod tests;
mod trace;
mod watch;
mod yardstick;

pub use compared::ComparedPhase;
pub use directions::{Directions, numbers};
pub use hammer_route::HammerRoute;
pub use legs::{Basis, Leg};
pub use lesson::{FetchLesson, Lesson};
pub use savings::Saving;
pub use stretches::stretches;
pub use trace::Trace;
pub use watch::{Life, WatchedPhase, Watcher};
