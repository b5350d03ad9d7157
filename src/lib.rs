//! A route optimizer for the NES game Wrecking Crew.

mod anytime;
mod archive;
#[doc(hidden)]
pub mod cli;
mod cover;
mod doctor;
mod drive;
mod emulator;
mod fceux;
mod files;
mod game;
mod graph;
mod level;
mod movie;
mod picture;
mod record;
mod replay;
mod rules;
mod solve;
mod text;

pub use anytime::{Progress, Stop, Verdict};
pub use level::{Level, Rules};
pub use record::{RecordError, Recording, record};
pub use rules::{PricedRoute, Route, RouteError};
pub use solve::{Solution, SolveOptions};
pub use text::Fault;
