//! OAM, and the sprites that have been fetched for the line being drawn.

use std::ops::Range;

use super::vram::Video;

/// The bits of a sprite's four bytes that exist.
const STORED_BITS: [u8; 4] = [0xFF, 0xFF, 0xE3, 0xFF];

/// The registers of the search for the next line's sprites. A line in which rendering starts late finds them as the
/// last search left them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Evaluation {
    /// The byte that was last read.
    pub latch: u8,
    pub sprite: u8,
    pub byte: u8,
    /// The bytes of secondary OAM that are filled.
    pub filled: u8,
    pub copying: bool,
    pub found_sprite_zero: bool,
    pub done: bool,
    /// The bytes of a ninth sprite that have yet to be read.
    pub overflow_bytes: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sprites {
    pub oam: [u8; 256],
    pub address: u8,
    pub secondary: [u8; 32],
    pub evaluation: Evaluation,
    /// 8 or 16.
    pub height: u8,
    /// `$0000` or `$1000`, for sprites that are 8 high.
    pub pattern_table: u16,
    /// What the last search found: how many sprites, and whether the first counts as sprite 0.
    pub count: u8,
    pub has_sprite_zero: bool,
    /// The first sprite fetched: its left edge, and a bit for each opaque pixel, the leftmost on top.
    pub first_x: u8,
    pub first_pixels: u8,
    /// A bit for each pixel that any fetched sprite lies on. It differs from the first sprite's own place only after
    /// rendering was switched in the middle of the fetches.
    pub covered: [u8; 33],
}

impl Sprites {
    pub fn new() -> Self {
        Self {
            oam: [0; _],
            address: 0,
            secondary: [0; _],
            evaluation: Evaluation::default(),
            height: 8,
            pattern_table: 0,
            count: 0,
            has_sprite_zero: false,
            first_x: 0xFF,
            first_pixels: 0,
            covered: [0; _],
        }
    }

    pub fn reset(&mut self) {
        let Self { oam, address, secondary, evaluation: Evaluation { sprite, byte, .. }, .. } = *self;
        let evaluation = Evaluation { sprite, byte, ..Evaluation::default() };
        *self = Self { oam, address, secondary, evaluation, ..Self::new() };
    }

    /// Writes to OAM from its address on.
    pub fn store(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let start = usize::from(self.address);
            let (run, rest) = bytes.split_at(bytes.len().min(self.oam.len() - start));
            self.oam[start..][..run.len()].copy_from_slice(run);
            self.address = (start + run.len()).to_le_bytes()[0];
            bytes = rest;
        }
        for sprite in self.oam.as_chunks_mut().0 {
            *sprite = (u32::from_ne_bytes(*sprite) & u32::from_ne_bytes(STORED_BITS)).to_ne_bytes();
        }
    }

    /// Whether the search of `line` takes a sprite whose Y is `top`.
    #[inline]
    pub fn covers(&self, top: u8, line: u16) -> bool {
        line.wrapping_sub(top.into()) < self.height.into()
    }

    /// Fetches the sprite in `slot` of secondary OAM, if the search found that many.
    pub fn fetch(&mut self, video: Video, line: u16, slot: u8) {
        if slot >= self.count {
            return;
        }
        let sprite = self.secondary.as_chunks().0[usize::from(slot)];
        if slot == 0 {
            self.fetch_first(video, line, sprite);
        }
        let x = sprite[3];
        // The reference core wraps the start of the last place's span, and so covers the whole line.
        if x == 0xFF {
            self.covered = [0xFF; _];
        }
        let [left, right] = (0xFF00_u16 >> (x % 8)).to_be_bytes();
        self.covered[usize::from(x / 8)] |= left;
        self.covered[usize::from(x / 8) + 1] |= right;
    }

    pub fn fetch_first(&mut self, video: Video, line: u16, sprite: [u8; 4]) {
        (self.first_x, self.first_pixels) = (sprite[3], self.opaque_pixels(video, line, sprite));
    }

    /// A bit for each in the sprite's row for the line after `line`, the leftmost on top.
    pub fn opaque_pixels(&self, video: Video, line: u16, [top, tile, attributes, _]: [u8; 4]) -> u8 {
        let row = if self.covers(top, line) { line - u16::from(top) } else { 0 };
        let row = if attributes & 0x80 == 0 { row } else { u16::from(self.height) - 1 - row };
        let tile = u16::from(tile);
        let address = if self.height == 8 {
            self.pattern_table | tile << 4 | row
        } else {
            (tile & 1) << 12 | (tile & !1 | row >> 3) << 4 | row & 7
        };
        let pixels = video.read(address) | video.read(address + 8);
        if attributes & 0x40 == 0 { pixels } else { pixels.reverse_bits() }
    }

    /// The pixels of sprite 0 that can hit, from `first_x` on, when those left of `left_edge` are hidden.
    #[inline]
    pub fn hitting_pixels(&self, left_edge: u8) -> u8 {
        let (x, at) = (self.first_x, usize::from(self.first_x / 8));
        let covered = (u16::from_be_bytes([self.covered[at], self.covered[at + 1]]) << (x % 8)).to_be_bytes()[0];
        let shown = 0xFF_u8.unbounded_shr(left_edge.saturating_sub(x).into());
        self.first_pixels & covered & shown & before_last_pixel(x)
    }

    /// The last of `lines` on which the search finds any sprite, and the first sprite that it finds there.
    pub fn last_found(&self, lines: Range<u16>) -> Option<(u16, [u8; 4])> {
        let sprites = self.oam.as_chunks::<4>().0;
        let ends = sprites.iter().map(|sprite| u16::from(sprite[0]));
        let end = ends.map(|top| if top < lines.end { top + u16::from(self.height) } else { 0 }).fold(0, u16::max);
        let line = end.min(lines.end).checked_sub(1).filter(|line| lines.contains(line))?;
        Some((line, *sprites.iter().find(|sprite| self.covers(sprite[0], line))?))
    }

    /// The first of `lines` on which a search that starts at sprite 0 finds an overflow.
    pub fn first_overflow(&self, lines: Range<u16>) -> Option<u16> {
        self.first_crowd(lines, |line, _| self.overflows(line))
    }

    /// The first of `lines` that has eight sprites or more, and that is `wanted` with their number.
    pub fn first_crowd(&self, lines: Range<u16>, wanted: impl Fn(u16, u8) -> bool) -> Option<u16> {
        // Byte `n` counts the sprites on line `n`. There are only 64, so no count carries into the next.
        let mut crowds = [0_u8; 256 + 16];
        let rows = u128::from_le_bytes([1; 16]) >> (128 - 8 * self.height);
        for sprite in self.oam.as_chunks::<4>().0.iter().filter(|sprite| u16::from(sprite[0]) < lines.end) {
            if let Some(counts) = crowds[usize::from(sprite[0])..].first_chunk_mut() {
                *counts = (u128::from_le_bytes(*counts) + rows).to_le_bytes();
            }
        }
        if crowds.iter().fold(0, |bits, count| bits | count) < 8 {
            return None;
        }
        lines.into_iter().find(|&line| matches!(crowds[usize::from(line)], count @ 8.. if wanted(line, count)))
    }
}

/// The pixels of a sprite at `x` that lie before a line's last, which never hits.
#[inline]
pub fn before_last_pixel(x: u8) -> u8 {
    !0xFF_u8.unbounded_shr((0xFF - x).into())
}
