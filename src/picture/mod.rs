//! Drawings, animations and the HTML report.

pub mod canvas;
