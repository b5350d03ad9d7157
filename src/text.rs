//! Text as people save it, and errors that point into it.

use std::fmt::{self, Write as _};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 or Windows-1252, drops a byte-order mark, and ends every line with `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let (text, _, _) = guess_encoding(bytes).decode(bytes);
    normalise(&text)
}

/// Drops a byte-order mark and a DOS end-of-file mark, and ends every line with `\n`.
pub fn normalise(text: &str) -> String {
    text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
}

/// The encoding to assume if there is no byte-order mark.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        // Every format here opens with ASCII, which UTF-16 pads with a zero.
        [1..=127, 0, _, 0, ..] => UTF_16LE,
        [0, 1..=127, 0, _, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// Spells out control characters, so that a user's text cannot steer a terminal or start a new line.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_invisible_command(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

fn is_invisible_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The choice that `word` is most likely a misspelling of.
pub fn closest<'a>(word: &str, choices: &[&'a str]) -> Option<&'a str> {
    let word = word.to_lowercase();
    let distance = |choice: &str| strsim::damerau_levenshtein(&word, &choice.to_lowercase());
    // The length test spares the quadratic comparison of an absurdly long word.
    (word.len() < 40)
        .then(|| choices.iter().copied().min_by_key(|choice| distance(choice)))?
        .filter(|choice| distance(choice) <= choice.len().div_ceil(2))
}

/// `1 row`, `2 rows`.
pub fn counted<N: Copy + fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let ending = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// What is wrong with a text, where, and how to mend it.
///
/// It displays as the place and the cause, then the line with a caret under the fault, then the hint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    cause: String,
    place: Option<Box<Place>>,
    hint: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
    before: String,
    after: String,
}

/// Characters of the line shown on each side of the caret.
const EXCERPT_REACH: usize = 60;
/// A cause may quote a word of the text, and that may be as long as the text.
const LONGEST_CAUSE: usize = 240;

impl Fault {
    /// A fault of the text as a whole.
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        let cause = cause.into();
        let cause =
            if cause.chars().nth(LONGEST_CAUSE).is_some() { format!("{cause:.LONGEST_CAUSE$}...") } else { cause };
        Self { cause, place: None, hint: None }
    }

    /// A fault at a byte offset into `text`.
    pub(crate) fn at(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        let boundary = (0..=offset.min(text.len())).rev().find(|&at| text.is_char_boundary(at));
        let before = &text[..boundary.unwrap_or(0)];
        let column = before.rsplit('\n').next().map_or(0, |line| line.chars().count());
        Self::on_line(text, before.matches('\n').count() + 1, column + 1, cause)
    }

    /// A fault at a line and a character column of `text`, both counted from 1.
    pub(crate) fn on_line(text: &str, line: usize, column: usize, cause: impl Into<String>) -> Self {
        let characters = text.lines().nth(line.saturating_sub(1)).unwrap_or("").chars();
        let excerpt = |skip: usize, take: usize| {
            let part: String = characters.clone().skip(skip).take(take).collect();
            printable(&part.replace('\t', " "))
        };
        let caret = column.saturating_sub(1);
        let first = caret.saturating_sub(EXCERPT_REACH);
        let (before, after) = (excerpt(first, caret - first), excerpt(caret, EXCERPT_REACH));
        Self { place: Some(Box::new(Place { line, column, before, after })), ..Self::new(cause) }
    }

    /// Adds how to mend it.
    #[must_use]
    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// The line and column of the fault, counted from 1, if it has one place.
    #[must_use]
    pub fn position(&self) -> Option<(usize, usize)> {
        self.place.as_ref().map(|place| (place.line, place.column))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = printable(&self.cause);
        if let Some(Place { line, column, before, after }) = self.place.as_deref() {
            let gutter = " ".repeat(line.to_string().len());
            let indent = " ".repeat(console::measure_text_width(before));
            writeln!(out, "line {line}, column {column}: {cause}")?;
            write!(out, " {line} | {before}{after}\n {gutter} | {indent}^")?;
        } else {
            out.write_str(&cause)?;
        }
        if let Some(hint) = &self.hint {
            out.write_char('\n')?;
            write!(out, "hint: {}", printable(hint))?;
        }
        Ok(())
    }
}

impl std::error::Error for Fault {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let saved = "(café)\r\nx\r";
        let utf16 = |bom: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            bom.encode_utf16().chain(saved.encode_utf16()).flat_map(bytes).collect()
        };
        for bytes in [
            saved.into(),
            format!("\u{feff}{saved}").into(),
            b"(caf\xe9)\r\nx\r".to_vec(),
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            utf16("", u16::to_le_bytes),
            utf16("", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes), "(café)\nx\n");
        }
    }

    #[test]
    fn the_caret_stands_under_the_fault() {
        let fault = Fault::at("one\n\té?o\n", 7, "odd mark").hint("remove it");
        assert_eq!(fault.to_string(), "line 2, column 3: odd mark\n 2 |  é?o\n   |   ^\nhint: remove it");
    }

    #[test]
    fn a_cause_that_quotes_a_huge_word_is_cut() {
        assert_eq!(Fault::new("é".repeat(100_000)).to_string(), "é".repeat(LONGEST_CAUSE) + "...");
    }

    #[test]
    fn escape_sequences_are_spelt_out() {
        assert_eq!(printable("a\u{1b}[2J\nb é"), "a\\u{1b}[2J\\nb é");
    }
}
