//! Text as people save it, and errors that point into it.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use itertools::Itertools;

/// Decodes text by its byte-order mark, or else in the likeliest encoding, and ends every line with `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A Western domain settles a lone accent, which fits many code pages, for Windows-1252.
    let (text, ..) = detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes);
    // No text holds zeros, and without them Western UTF-16 reads right even if it lacks its byte-order mark.
    normalise(&text.replace('\0', ""))
}

/// Drops a byte-order mark and a DOS end-of-file mark, and ends every line with `\n`.
pub fn normalise(text: &str) -> String {
    text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Spells out control characters, so that a user's text cannot steer a terminal or start a new line.
pub fn printable(text: &str) -> String {
    let is_command =
        |mark: char| mark.is_control() || matches!(mark, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|mark| if is_command(mark) { mark.escape_default().to_string() } else { mark.into() }).collect()
}

/// Whether a text starts as binary data does, with more control codes than a stray one or a terminal's colours.
pub fn is_binary(text: &str) -> bool {
    let start = text.chars().take(4096);
    let is_code = |mark: &char| (mark.is_control() && !"\t\n\r\x0c\x1b".contains(*mark)) || *mark == '\u{fffd}';
    let codes = start.clone().filter(is_code).count();
    codes > 1 && codes * 50 > start.count()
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

/// `a`, `a or b`, `a, b or c`.
pub fn listed(items: impl IntoIterator<Item: fmt::Display>, conjunction: &str) -> String {
    let mut items = items.into_iter().map(|item| item.to_string()).collect_vec();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// Where `part`, a slice of `text`, starts in it.
pub fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(text.as_ptr().addr())
}

/// What is wrong with a text, where, and how to mend it.
///
/// It displays as the place and the cause, then the line with a caret under the fault, then the hint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    cause: String,
    position: Option<(usize, usize)>,
    /// Further lines: the one at fault, and a caret under it.
    excerpt: String,
    hint: Option<String>,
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
        Self { cause, position: None, excerpt: String::new(), hint: None }
    }

    /// The same, of a line that is too long to be shown.
    pub(crate) fn at_line(self, line: usize) -> Self {
        Self { position: Some((line, 1)), ..self }
    }

    /// A fault at a byte offset into `text`.
    pub(crate) fn at(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        let boundary = (0..=offset.min(text.len())).rev().find(|&at| text.is_char_boundary(at));
        let before = &text[..boundary.unwrap_or(0)];
        let column = before.rsplit('\n').next().map_or(0, |line| line.chars().count());
        Self::on_line(text, before.matches('\n').count() + 1, column + 1, cause)
    }

    /// A fault where `part`, a slice of `text`, starts.
    pub(crate) fn at_part(text: &str, part: &str, cause: impl Into<String>) -> Self {
        Self::at(text, offset_in(text, part), cause)
    }

    /// A fault at a line and a character column of `text`, both counted from 1.
    pub(crate) fn on_line(text: &str, line: usize, column: usize, cause: impl Into<String>) -> Self {
        if is_binary(text) {
            return Self::new("this is binary data, not text").hint("if it is text, save it as UTF-8");
        }
        Self::in_line(text.lines().nth(line.saturating_sub(1)).unwrap_or(""), line, column, cause)
    }

    /// As [`Self::on_line`], given the text of that line alone.
    pub(crate) fn in_line(text: &str, line: usize, column: usize, cause: impl Into<String>) -> Self {
        if is_binary(text) {
            return Self { position: Some((line, column)), ..Self::new("binary data stands in place of text") };
        }
        let characters = text.chars();
        let part =
            |skip, take| printable(&characters.clone().skip(skip).take(take).collect::<String>().replace('\t', " "));
        let caret = column.saturating_sub(1);
        let before = part(caret.saturating_sub(EXCERPT_REACH), caret.min(EXCERPT_REACH));
        let mark = AnnotationKind::Primary.span(before.len()..before.len());
        let snippet = Snippet::source(before + &part(caret, EXCERPT_REACH)).line_start(line).annotation(mark);
        let excerpt = format!("\n{}", Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]));
        Self { position: Some((line, column)), excerpt, ..Self::new(cause) }
    }

    /// Adds how to mend it.
    #[must_use]
    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// The line and column of the fault, counted from 1, if it has one place.
    #[must_use]
    pub fn position(&self) -> Option<(usize, usize)> {
        self.position
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = printable(&self.cause);
        match self.position {
            Some((line, column)) => write!(out, "line {line}, column {column}: {cause}{}", self.excerpt)?,
            None => out.write_str(&cause)?,
        }
        self.hint.iter().try_for_each(|hint| write!(out, "\nhint: {}", printable(hint)))
    }
}

impl std::error::Error for Fault {}

#[cfg(test)]
#[track_caller]
pub fn assert_fault<T: fmt::Debug>(parsed: Result<T, Fault>, place: (usize, usize), cause: &str) {
    let fault = parsed.unwrap_err();
    assert_eq!((fault.position(), fault.to_string().contains(cause)), (Some(place), true), "{fault}");
}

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
    fn a_short_accented_name_is_western() {
        for name in ["é", "Château", "Così", "naïve", "£5", "Größe", "It’s", "Ærø"] {
            let text = format!("(name: \"{name}\")");
            assert_eq!(decode(&encoding_rs::WINDOWS_1252.encode(&text).0), text);
        }
    }

    #[test]
    fn a_fault_has_its_caret_and_no_huge_word_or_escape_sequence() {
        for (fault, shown) in [
            (
                Fault::at("one\n\té?o\n", 7, "odd").hint("cut"),
                "line 2, column 3: odd\n  |\n2 |  é?o\n  |   ^\nhint: cut",
            ),
            (Fault::new("é".repeat(100_000)), &("é".repeat(LONGEST_CAUSE) + "...")),
            (Fault::new("a\u{1b}[2J\nb é"), "a\\u{1b}[2J\\nb é"),
        ] {
            assert_eq!(fault.to_string(), shown);
        }
    }
}
