//! The lines of a movie file as bytes, since neither format states an encoding and a movie's owner wants his own back.

use std::borrow::Cow;
use std::io::{self, BufRead};

use super::Subtitle;
use crate::host::text::{self, printable};

/// One line, with its ending.
pub struct RawLine(pub Vec<u8>);

/// A header, or another part of a movie file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lines(pub Vec<u8>);

/// Splits a header line at its first blank.
pub fn key_and_value(line: &str) -> (&str, &str) {
    let line = line.trim();
    line.split_once([' ', '\t']).map_or((line, ""), |(key, value)| (key, value.trim_start()))
}

/// Whether a text has several bytes to a letter of ASCII, so that it must be decoded before its lines are split.
pub fn is_wide(bytes: &[u8]) -> bool {
    bytes.iter().take(4).any(|&byte| byte == 0)
}

fn is_ending(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl RawLine {
    /// Reads up to LF, CR or both.
    pub fn read(source: &mut impl BufRead) -> io::Result<Option<Self>> {
        let mut line = Vec::new();
        while !line.last().copied().is_some_and(is_ending) {
            let ahead = source.fill_buf()?;
            let length = ahead.iter().copied().position(is_ending).map_or(ahead.len(), |end| end + 1);
            if length == 0 {
                break;
            }
            line.extend(&ahead[..length]);
            source.consume(length);
        }
        if line.ends_with(b"\r") && source.fill_buf()?.starts_with(b"\n") {
            line.push(b'\n');
            source.consume(1);
        }
        Ok((!line.is_empty()).then_some(Self(line)))
    }

    fn content(&self) -> &[u8] {
        let line = self.0.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.0);
        &line[..line.iter().rposition(|&byte| !is_ending(byte) && byte != 0x1A).map_or(0, |last| last + 1)]
    }

    /// Good for keys, numbers and frames, which are ASCII.
    pub fn ascii(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.content())
    }

    /// Its words, in the likeliest encoding.
    pub fn decoded(&self) -> String {
        text::decode(self.content())
    }

    pub fn decoded_value(&self) -> String {
        key_and_value(&self.decoded()).1.into()
    }
}

impl Lines {
    /// Neither emulator writes UTF-16, and FCEUX does not read it, so that alone is converted.
    pub fn new(bytes: Vec<u8>) -> Self {
        Self(if is_wide(&bytes) { text::decode(&bytes).into() } else { bytes })
    }

    pub fn iter(&self) -> impl Iterator<Item = RawLine> {
        let mut rest = &self.0[..];
        std::iter::from_fn(move || RawLine::read(&mut rest).ok()?)
    }

    /// The value of the first line with this key.
    pub fn value(&self, key: &str) -> Option<String> {
        self.iter().find(|line| key_and_value(&line.ascii()).0 == key).map(|line| line.decoded_value())
    }

    /// What the first line ends with, which the lines added here follow.
    pub fn ending(&self) -> &'static str {
        match self.0.iter().copied().position(is_ending).map(|at| &self.0[at..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        }
    }

    /// Adds a line as it came in.
    pub fn keep(&mut self, line: &RawLine) {
        self.0.extend(&line.0);
        if !line.0.last().copied().is_some_and(is_ending) {
            self.0.extend(self.ending().as_bytes());
        }
    }

    /// Adds a line of text. Whatever that holds, it cannot start another line.
    pub fn add(&mut self, text: &str) {
        self.keep(&RawLine(printable(text).into()));
    }

    pub fn add_all(&mut self, lines: impl IntoIterator<Item: AsRef<str>>) {
        lines.into_iter().for_each(|line| self.add(line.as_ref()));
    }

    /// Keeps the line of a comment if that is the next of those to write.
    pub fn keep_comment(&mut self, line: &RawLine, comment: &str, to_write: &mut &[String]) {
        if to_write.first().is_some_and(|next| next == comment) {
            *to_write = &to_write[1..];
            self.keep(line);
        }
    }

    /// Keeps the line of a subtitle if that is the next of those to write, at the frame that it has moved to.
    pub fn keep_subtitle(&mut self, line: &RawLine, subtitle: Option<Subtitle>, to_write: &mut &[Subtitle]) {
        let Some(subtitle) = subtitle else { return self.keep(line) };
        let Some((next, rest)) = to_write.split_first().filter(|(next, _)| next.text == subtitle.text) else { return };
        *to_write = rest;
        if next.frame == subtitle.frame {
            return self.keep(line);
        }
        let (key, rest) = line.0.split_at(line.0.iter().take_while(|byte| !byte.is_ascii_digit()).count());
        let words = &rest[rest.iter().take_while(|byte| byte.is_ascii_digit()).count()..];
        self.keep(&RawLine([key, next.frame.to_string().as_bytes(), words].concat()));
    }
}
