//! Text in SVG and HTML.

use std::fmt::{self, Write};

use crate::text::printable;

/// A user's text, safe between tags and inside a quoted attribute.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in printable(text).chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            // XML has no way to write these two.
            '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Lets a `String` be written to without a `Result` that cannot fail.
pub trait Markup {
    fn put(&mut self, markup: fmt::Arguments<'_>);
}

impl Markup for String {
    fn put(&mut self, markup: fmt::Arguments<'_>) {
        self.write_fmt(markup).expect("writing to a string cannot fail");
    }
}

/// A number to two decimals, without trailing zeros.
pub struct Short(pub f64);

impl fmt::Display for Short {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns -0 into 0.
        ((self.0 * 100.0).round() / 100.0 + 0.0).fmt(out)
    }
}
