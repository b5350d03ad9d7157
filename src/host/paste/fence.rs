//! The code fence around a text that was copied from a chat or a README.

use std::borrow::Cow;

use crate::host::text::Fault;

/// Blanks a code fence and drops what follows it. The rest keeps its line and column.
pub fn unfenced(text: &str) -> Result<Cow<'_, str>, Fault> {
    let Some((start, fence)) = opening(text, 0) else { return Ok(text.into()) };
    let mark = char::from(fence.as_bytes()[0]);
    let mut inside = text[start..].trim_start_matches(mark);
    let word = inside.lines().next().unwrap_or("").trim_end();
    // A chat lets the first row follow the fence at once, and a board's row may be all letters.
    if word.trim_start().chars().all(char::is_alphanumeric) && !word.chars().all(|letter| "xXpP".contains(letter)) {
        inside = &inside[word.len()..];
    }
    let first = text.len() - inside.len();
    let end = inside.find(fence).map_or(text.len(), |length| first + length);
    if let Some((second, _)) = opening(text, text[end..].find('\n').map_or(text.len(), |length| end + length)) {
        return Err(Fault::at(text, second, "a second code block").hint("keep only the one to read"));
    }
    Ok([&text[..start], &" ".repeat(text[start..first].chars().count()), &text[first..end]].concat().into())
}

/// The first fence that starts a line after the offset `from`, and its own offset.
fn opening(text: &str, from: usize) -> Option<(usize, &str)> {
    let line = text[from..].lines().map(str::trim_start).find(|line| is_fence(line))?;
    Some((super::offset_in(text, line), &line[..3]))
}

pub fn is_fence(line: &str) -> bool {
    line.starts_with("```") || line.starts_with("~~~")
}
