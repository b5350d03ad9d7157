//! What a step does and costs, routes, and the checker that every printed route passes.
//!
//! This is the plain statement of the rules. The search has its own, on bitboards, and is tested against this one.

mod hit;
mod lean;
mod model;
mod pixels;
mod problem;
mod route;
mod step;
mod table;
#[cfg(test)]
mod tests;
pub mod timing;
mod travel;
mod turn;
mod typed_route;
pub mod waves;
mod words;

pub use model::{Illegal, Model};
pub use pixels::{ByRows, PixelCosts, Pixels};
#[cfg(feature = "cli")]
pub use problem::hit_order;
pub use problem::{Problem, RouteError};
pub use route::{PricedRoute, Route, Step};
pub use table::Physics;
pub use timing::{Delays, Settling};
pub use travel::{Landing, is_supported};
pub use turn::{Run, State, Turn};
pub use words::{Fork, Phrase, phrases};

pub use crate::level::Hammer;
