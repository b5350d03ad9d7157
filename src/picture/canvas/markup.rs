//! Text in SVG and HTML.

use std::fmt::{self, Write};

use askama::filters::{Escaper, Html};

use crate::host::text::printable;

/// Makes a user's text safe between tags and inside a quoted attribute. Templates apply it to every value.
#[derive(Clone, Copy)]
pub struct TextEscaper;

impl Escaper for TextEscaper {
    fn write_escaped_str<W: Write>(&self, out: W, text: &str) -> fmt::Result {
        // XML has no way to write these two.
        Html.write_escaped_str(out, &printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
    }
}

pub fn escape(text: &str) -> impl fmt::Display + use<> {
    let Ok(escaped) = askama::filters::escape(text.to_owned(), TextEscaper);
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
// Adding zero turns -0 into 0.
#[derive(derive_more::Display)]
#[display("{}", (_0 * 100.0).round() / 100.0 + 0.0)]
pub struct Rounded(pub f64);
