//! Sprite evaluation: the search of OAM for the next line's sprites, a byte every two dots, with its overflow bug.

use std::ops::Range;

use super::sprites::{Evaluation, Sprites};

const SECONDARY_BYTES: u8 = 32;
/// The dots after which the first step begins, and with which the last ends.
const FIRST_STEP: u16 = 64;
pub const LAST_STEP: u16 = 256;

impl Evaluation {
    #[inline]
    fn next_sprite(&mut self) {
        self.sprite = (self.sprite + 1) % 64;
        self.done |= self.sprite == 0;
    }
}

impl Sprites {
    /// Dot 65.
    pub fn begin_evaluation(&mut self) {
        let (sprite, byte, overflow_bytes) = (self.address / 4, self.address % 4, self.evaluation.overflow_bytes);
        self.evaluation = Evaluation { sprite, byte, overflow_bytes, ..Evaluation::default() };
    }

    /// An odd dot.
    #[inline]
    pub fn read_for_evaluation(&mut self) {
        self.evaluation.latch = self.oam[usize::from(self.address)];
    }

    /// An even dot. True if it finds an overflow.
    #[inline]
    pub fn evaluate(&mut self, line: u16) -> bool {
        let in_range = self.covers(self.evaluation.latch, line);
        let search = &mut self.evaluation;
        let is_full = search.filled == SECONDARY_BYTES;
        let mut overflow = false;
        search.copying |= in_range && !search.done;
        if is_full {
            search.latch = self.secondary[0];
        } else if !search.done {
            self.secondary[usize::from(search.filled)] = search.latch;
        }

        if search.done {
            search.next_sprite();
        } else if !search.copying {
            // The bug: with eight sprites found, the byte that is taken for Y moves on too.
            search.byte = (search.byte + u8::from(is_full)) % 4;
            search.next_sprite();
        } else if is_full {
            overflow = true;
            search.byte = (search.byte + 1) % 4;
            search.sprite = (search.sprite + u8::from(search.byte == 0)) % 64;
            search.overflow_bytes = (search.overflow_bytes + 3) % 4;
            if search.overflow_bytes == 0 {
                (search.done, search.byte) = (true, 0);
            }
        } else {
            search.filled += 1;
            search.found_sprite_zero |= search.sprite == 0;
            search.byte = (search.byte + 1) % 4;
            if search.byte == 0 {
                search.copying = false;
                search.next_sprite();
            }
        }
        self.address = search.sprite * 4 + search.byte;
        overflow
    }

    /// Dot 256, before its step.
    pub fn end_evaluation(&mut self) {
        self.has_sprite_zero = self.evaluation.found_sprite_zero;
        self.count = self.evaluation.filled / 4;
    }

    /// The dots after one even dot up to another, of the first 256. True if there is an overflow.
    pub fn evaluate_dots(&mut self, line: u16, dots: Range<u16>) -> bool {
        if dots.start < FIRST_STEP {
            self.evaluation.latch = 0xFF;
        }
        if dots.start < FIRST_STEP && dots.end >= FIRST_STEP {
            self.secondary = [0xFF; _];
        }
        if dots.end <= FIRST_STEP {
            return false;
        }
        if dots.start <= FIRST_STEP {
            self.begin_evaluation();
        }
        let (mut steps, mut overflow) = ((dots.end - dots.start.max(FIRST_STEP)) / 2, false);
        while steps > 0 {
            steps -= self.pass_over_sprites(line, steps - 1) + 1;
            if steps == 0 && dots.end == LAST_STEP {
                self.end_evaluation();
            }
            self.read_for_evaluation();
            overflow |= self.evaluate(line);
        }
        overflow
    }

    /// Leaves out up to `most` steps that only move on to the next sprite, and counts them. The caller runs one more,
    /// which overwrites what they would leave.
    fn pass_over_sprites(&mut self, line: u16, most: u16) -> u16 {
        let Evaluation { sprite, byte, filled, copying, done, .. } = self.evaluation;
        if self.address != sprite * 4 + byte || !done && (copying || filled == SECONDARY_BYTES) {
            return 0;
        }
        let mut steps = if done { most } else { 0 };
        while steps < most.min(63 - u16::from(sprite))
            && !self.covers(self.oam[usize::from(u16::from(self.address) + 4 * steps)], line)
        {
            steps += 1;
        }
        self.evaluation.sprite = (sprite + steps.to_le_bytes()[0]) % 64;
        self.address = self.evaluation.sprite * 4 + byte;
        steps
    }

    /// Whether a search of `line` that starts at sprite 0 finds an overflow.
    pub fn overflows(&self, line: u16) -> bool {
        let mut sprites = self.oam.chunks_exact(4);
        let has_eight = sprites.by_ref().filter(|sprite| self.covers(sprite[0], line)).nth(7).is_some();
        has_eight && sprites.enumerate().any(|(misses, sprite)| self.covers(sprite[misses % 4], line))
    }
}
