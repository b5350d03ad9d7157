//! A player's movie against the best: what his order of hits loses, and what his hands lose, leg by leg.

mod causes;
mod compared;
mod legs;
mod stretches;
#[cfg(test)]
mod tests;
mod trace;
mod watch;
mod yardstick;

pub use compared::ComparedPhase;
pub use legs::{Basis, Leg};
pub use stretches::stretches;
pub use trace::Trace;
pub use watch::{Life, WatchedPhase, Watcher};
