//! A route for a person to learn, and a player's movie against the best: what his order, his hands and the enemies cost.

mod account;
mod causes;
mod compared;
mod directions;
#[cfg(test)]
mod follower;
mod hammer_route;
mod legs;
mod lesson;
mod order;
mod overview;
mod person;
mod review;
mod savings;
mod stretches;
#[cfg(test)]
mod tests;
mod trace;
mod watch;
mod yardstick;

pub use causes::Cause;
pub use compared::ComparedPhase;
pub use directions::{Directions, numbers};
pub use hammer_route::HammerRoute;
pub use legs::{Basis, Leg, Loss, LossKind};
pub use lesson::{FetchLesson, Lesson};
pub use overview::{Habit, Overview, count_recurrences};
pub use savings::Saving;
pub use stretches::stretches;
pub use trace::Trace;
pub use watch::{WatchedPhase, Watcher};
