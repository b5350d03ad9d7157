//! Drawings, animations and the HTML report.

pub mod art;
mod board;
pub mod canvas;
pub mod report;
pub mod screen;
mod trail;
pub mod views;
