//! The seams to the world: files, text, archives, the clock, threads and stopping.
//!
//! No other part of the library touches a file, reads a clock or starts a thread, so only these need to change where
//! the host is not an operating system.

pub mod archive;
pub mod contents;
pub mod files;
pub mod formats;
mod ledger;
pub mod output;
pub mod paste;
pub mod program;
mod stop;
pub mod text;
pub mod threads;
mod timer;
mod word_size;

pub use stop::Stop;
pub use timer::Timer;
pub use word_size::{Draw, digest};
