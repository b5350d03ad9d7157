//! FM2, the movie format of FCEUX: header lines of a key and a value, then a line or a binary record a frame.
//!
//! A project of its TAS editor, FM3, is the same with a `length`, and its saved states after the frames.

mod read;
mod write;

pub use read::{is_fm2, read};
pub use write::write;

use super::lines::{RawLine, key_and_value};
use super::{InitialRam, Subtitle};

const RESET_BIT: u8 = 1;
const POWER_BIT: u8 = 2;
/// The values of `RAMInitOption`, in order. The next one is random RAM.
const RAM_OPTIONS: [InitialRam; 3] = [InitialRam::Pattern, InitialRam::Ones, InitialRam::Zeros];

fn flag(value: &str) -> Option<bool> {
    value.parse().ok().or_else(|| value.parse::<usize>().ok().map(|number| number != 0))
}

/// Reads `subtitle FRAME TEXT`.
fn subtitle(line: &RawLine) -> Option<Subtitle> {
    let value = line.decoded_value();
    let (frame, text) = key_and_value(&value);
    Some(Subtitle::new(frame.parse().ok()?, text))
}
