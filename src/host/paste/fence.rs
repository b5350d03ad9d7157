//! The code fence around a text that was copied from a chat or a README.

use std::borrow::Cow;

use crate::host::text::{Fault, offset_in};

/// Blanks a code fence and drops what follows it. The rest keeps its line and column.
pub fn unfenced(text: &str) -> Result<Cow<'_, str>, Fault> {
    let Some(line) = opening(text) else { return Ok(text.into()) };
    let (start, fence, mark) = (offset_in(text, line), &line[..3], char::from(line.as_bytes()[0]));
    let mut inside = text[start..].trim_start_matches(mark);
    let word = inside.lines().next().unwrap_or("").trim_end();
    // A chat lets the first row follow the fence at once, and a board's row may be all letters.
    if word.trim_start().chars().all(char::is_alphanumeric) && !word.chars().all(|letter| "xXpP".contains(letter)) {
        inside = &inside[word.len()..];
    }
    let first = text.len() - inside.len();
    let end = inside.find(fence).map_or(text.len(), |length| first + length);
    if let Some(second) = text[end..].split_once('\n').and_then(|(_, after)| opening(after)) {
        return Err(Fault::at_part(text, second, "a second code block").hint("keep only the one to read"));
    }
    Ok([&text[..start], &" ".repeat(text[start..first].chars().count()), &text[first..end]].concat().into())
}

/// The first line that starts with a fence, without its indent.
fn opening(text: &str) -> Option<&str> {
    text.lines().map(str::trim_start).find(|line| is_fence(line))
}

pub fn is_fence(line: &str) -> bool {
    line.starts_with("```") || line.starts_with("~~~")
}
