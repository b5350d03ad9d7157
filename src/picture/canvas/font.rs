//! The built-in typeface: how text is set, and how wide it comes out.

use resvg::usvg::{self, FontData, FontKey, FontResolver};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use super::palette::{Color, INK};
use crate::host::text::printable;

/// For viewers of an SVG who lack the typeface: Verdana's letters are about as wide.
pub const FAMILIES: &str = "DejaVu Sans,Verdana,sans-serif";

#[derive(Clone, Copy, Debug)]
pub struct Font {
    pub(super) size: f64,
    pub(super) color: Color,
    pub(super) bold: bool,
    pub(super) anchor: Option<&'static str>,
}

impl Font {
    /// Regular ink, starting at its point.
    pub const fn new(size: f64) -> Self {
        Self { size, color: INK, bold: false, anchor: None }
    }

    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn centred(self) -> Self {
        Self { anchor: Some("middle"), ..self }
    }

    /// Ending at its point.
    pub const fn flush_right(self) -> Self {
        Self { anchor: Some("end"), ..self }
    }

    pub fn width(self, text: &str) -> f64 {
        self.advances(text).sum()
    }

    /// `text` on one line, cut short with an ellipsis if it is wider than `width`.
    pub fn fit(self, text: &str, width: f64) -> String {
        let text = printable(text);
        if self.width(&text) <= width {
            return text;
        }
        let mut room = width - self.width("…");
        let kept = text.chars().zip(self.advances(&text)).take_while(|(_, advance)| {
            room -= advance;
            room >= 0.0
        });
        kept.map(|(letter, _)| letter).chain(['…']).collect()
    }

    /// `text` broken between words into lines no wider than `width`.
    pub fn wrap(self, text: &str, width: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut().filter(|line| self.width(line) + self.width(" ") + self.width(word) < width) {
                Some(line) => line.extend([" ", word]),
                None => lines.push(word.into()),
            }
        }
        lines
    }

    fn advances(self, text: &str) -> impl Iterator<Item = f64> {
        let face = FontRef::new(face(self.bold)).expect("the built-in font is valid");
        let (letters, metrics) = (face.charmap(), face.glyph_metrics(Size::new(1000.0), LocationRef::default()));
        text.chars().map(move |letter| {
            // A viewer may have a letter that this face lacks, and those tend to be square.
            let advance = letters.map(letter).and_then(|glyph| metrics.advance_width(glyph)).unwrap_or(1000.0);
            // Marks that take no room still count a little, so that no run of them fits without end.
            f64::from(advance.max(50.0)) / 1000.0 * self.size
        })
    }
}

fn face(bold: bool) -> &'static [u8] {
    if bold { dejavu::sans::bold() } else { dejavu::sans::regular() }
}

/// Gives the rasteriser the built-in faces and no others.
pub struct BuiltInFonts;

impl FontResolver for BuiltInFonts {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        Some(FontKey((font.weight() > 400).into()))
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Some(FontData::new(face(key.0 == 1), 0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_every_word_and_the_width() {
        let (font, text) = (Font::new(14.0), ["no blast can remove it"; 9].join(" "));
        let lines = font.wrap(&text, 200.0);
        assert_eq!(lines.join(" "), text);
        assert!(lines.iter().all(|line| font.fit(line, 200.0) == *line) && lines.len() < 10);
    }

    #[test]
    fn long_text_is_cut_to_fit_and_short_text_is_kept() {
        let font = Font::new(14.0);
        assert_eq!(font.fit("Phase 1", 100.0), "Phase 1");
        for letter in ["W", "i", "語", "\u{301}"] {
            let cut = font.fit(&letter.repeat(1000), 100.0);
            assert!(cut.ends_with('…') && (80.0..=100.0).contains(&font.width(&cut)), "{cut}");
        }
    }
}
