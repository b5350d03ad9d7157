//! Drawings, animations and the HTML report.

pub mod art;
mod board;
pub mod canvas;
pub mod report;
mod route_line;
pub mod screen;
mod viewport;
pub mod views;

pub use board::{Brush, LevelBoard};
