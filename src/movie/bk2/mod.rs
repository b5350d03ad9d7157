//! BK2, the movie format of `BizHawk`: a zip of text files, with a line a frame in the input log.
//!
//! A project of its editor, a tasproj, is the same with saved states and branches in further files.

mod log;
mod read;
mod sync_settings;
mod write;

pub use read::{is_member, read};
pub use write::write;

use super::Subtitle;
use super::lines::RawLine;

pub const HEADER: &str = "Header.txt";
pub const INPUT_LOG: &str = "Input Log.txt";
const COMMENTS: &str = "Comments.txt";
const SUBTITLES: &str = "Subtitles.txt";
const SYNC_SETTINGS: &str = "SyncSettings.json";

fn is_set(value: &str) -> bool {
    value == "1" || value.eq_ignore_ascii_case("true")
}

/// A line's comment, unless it is empty. A movie that was imported from FM2 keeps that format's key.
fn comment(line: &RawLine) -> Option<String> {
    let text = line.decoded();
    Some(text.strip_prefix("comment ").unwrap_or(&text).to_owned()).filter(|comment| !comment.is_empty())
}

/// Reads `subtitle FRAME X Y DURATION COLOUR TEXT`.
fn subtitle(line: &RawLine) -> Option<Subtitle> {
    let text = line.decoded();
    let mut words = text.splitn(7, ' ');
    Some(Subtitle::new(words.nth(1)?.parse().ok()?, words.nth(4)?))
}
