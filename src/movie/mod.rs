//! Inputs per frame, and the movie files that hold them.

mod buttons;

pub use buttons::Buttons;
