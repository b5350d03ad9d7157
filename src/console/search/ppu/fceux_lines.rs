//! The PPU's lines with FCEUX's timing. A line is drawn in whole tiles, when a register is touched and at its end.

use std::ops::Range;

use super::VISIBLE_LINES;
use super::raster::{Due, LINE, Raster};
use super::renderer::{HIT, OVERFLOW, Renderer};
use super::sprites::before_last_pixel;
use super::vram::Video;

pub const VBLANK: u8 = 0x80;
const LEFT_BACKGROUND: u8 = 0x02;
const BACKGROUND: u8 = 0x08;
const SPRITES: u8 = 0x10;
/// Dots from a line's first tile to its first pixel, the scroll's move down, its end, and the scroll's return.
const FIRST_PIXEL: i32 = 16;
const MOVE_DOWN: i32 = 268;
const LINE_END: i32 = 272;
const RETURN: i32 = 278;

impl Raster {
    pub fn is_rendering(&self) -> bool {
        self.mask & (BACKGROUND | SPRITES) != 0
    }

    pub fn is_in_line(&self) -> bool {
        matches!(self.due, Due::BeginPicture | Due::EndLine)
    }

    /// Of `renderer`, only the registers and memories are used.
    pub fn run_to(&mut self, renderer: &mut Renderer, video: Video, now: i32) {
        while now >= self.due_time {
            let (due, dots) = self.run_due(renderer, video);
            (self.due, self.due_time) = (due, self.due_time + dots);
            if due == Due::EndLine {
                self.skip_lines(renderer, (now - self.line_time) / LINE - 1);
            }
        }
    }

    /// The time before which `$2002` stays as it is, and a read of it does nothing that a later one would not.
    pub fn steady_until(&self, renderer: &Renderer) -> i32 {
        if matches!(self.due, Due::SetVblank | Due::ClearFlags | Due::ReturnToTop) {
            return self.due_time;
        }
        if renderer.flags & HIT == 0 && self.shown.or(self.found).is_some() {
            return 0;
        }
        let line = self.first_eventful(renderer, self.line..VISIBLE_LINES);
        self.line_time + i32::from(line - self.line) * LINE
    }

    /// Draws the line up to the time `now`, which may lie past its end.
    pub fn draw_to(&mut self, renderer: &mut Renderer, video: Video, now: i32) {
        let dots = now - self.line_time;
        let sprite = self.shown.filter(|_| renderer.flags & HIT == 0);
        let (x, pixels) = sprite.unwrap_or((u8::MAX, 0));
        // How many of the sprite's pixels the raster has passed. The tile that holds the first is drawn early.
        let passed = dots - FIRST_PIXEL - i32::from(x);
        let is_early = sprite.is_some() && passed > 0 && passed < 8 - i32::from(x % 8);
        let end = u16::try_from((dots / 8 + i32::from(is_early)).min(LINE_END / 8)).unwrap_or(0);
        if !self.is_in_line() || end <= self.tiles {
            return;
        }
        if self.is_rendering() {
            // Only the tiles under sprite 0 matter, and the last two, which stay in the pipeline.
            let under_sprite = if pixels == 0 { 0..0 } else { u16::from(x / 8)..end.min(u16::from(x / 8) + 4) };
            for tile in under_sprite.start.min(end.saturating_sub(2))..under_sprite.end {
                self.draw_tile(renderer, video, tile, (x, pixels));
            }
            for tile in end.saturating_sub(2)..end {
                self.draw_tile(renderer, video, tile, (x, pixels));
            }
        }
        self.tiles = end;
        if dots >= MOVE_DOWN {
            self.move_down_once(renderer);
        }
        if self.is_rendering() && self.overlap & !0xFF_u8.unbounded_shr(passed.max(0).unsigned_abs()) != 0 {
            renderer.flags |= HIT;
        }
    }

    fn move_down_once(&mut self, renderer: &mut Renderer) {
        if !std::mem::replace(&mut self.has_moved_down, true) && self.is_rendering() {
            renderer.scroll.move_down(1);
        }
    }

    /// Moves on to a tile that has yet to be fetched, fetches it, and draws the pixels of the two before it.
    fn draw_tile(&mut self, renderer: &mut Renderer, video: Video, tile: u16, (x, pixels): (u8, u8)) {
        let Some(skipped) = tile.checked_sub(self.tiles) else { return };
        let Renderer { background, scroll, .. } = renderer;
        let column = tile.wrapping_sub((x / 8).into());
        if matches!(column, 2 | 3) && self.mask & BACKGROUND != 0 && (tile > 2 || self.mask & LEFT_BACKGROUND != 0) {
            let opaque = background.shifter << scroll.fine_x & 0xFF00;
            self.overlap |= pixels & (opaque >> (8 * (column - 2)) << (x % 8)).to_be_bytes()[0];
        }
        scroll.move_right(skipped);
        background.shift_in_tile(video, *scroll);
        scroll.move_right(1);
        self.tiles = tile + 1;
    }

    /// Gives what is due next, and the dots until then.
    fn run_due(&mut self, renderer: &mut Renderer, video: Video) -> (Due, i32) {
        match self.due {
            Due::SetVblank => {
                (renderer.flags, renderer.sprites.address, self.low_oam_address) = (renderer.flags | VBLANK, 0, 0);
                (Due::ClearFlags, 20 * LINE)
            }
            Due::ClearFlags => {
                renderer.flags = 0;
                (Due::ReturnToTop, LINE - FIRST_PIXEL)
            }
            Due::ReturnToTop => {
                if self.is_rendering() {
                    renderer.scroll.return_to_top();
                    renderer.scroll.return_to_left();
                }
                self.found = None;
                self.begin_line(0);
                (Due::BeginPicture, FIRST_PIXEL - i32::from(self.is_short))
            }
            Due::BeginPicture => {
                self.is_past_picture = false;
                (Due::EndLine, LINE_END - FIRST_PIXEL)
            }
            Due::EndLine => {
                self.end_line(renderer, video);
                (Due::ReturnToLeft, RETURN - LINE_END)
            }
            Due::ReturnToLeft => {
                if self.is_rendering() {
                    renderer.scroll.return_to_left();
                }
                (Due::NextLine, LINE - RETURN)
            }
            Due::NextLine => {
                if self.mask & SPRITES != 0 {
                    self.shown = self.found.take();
                }
                self.begin_line(self.line + 1);
                self.is_past_picture = self.line == VISIBLE_LINES;
                if self.is_past_picture { (Due::SetVblank, FIRST_PIXEL + LINE) } else { (Due::EndLine, LINE_END) }
            }
        }
    }

    fn begin_line(&mut self, line: u16) {
        (self.line, self.line_time, self.tiles, self.has_moved_down) = (line, self.due_time, 0, false);
    }

    fn end_line(&mut self, renderer: &mut Renderer, video: Video) {
        self.draw_to(renderer, video, self.line_time + LINE_END);
        self.move_down_once(renderer);
        if self.overlap != 0 {
            renderer.flags |= HIT;
        }
        (self.shown, self.overlap) = (None, 0);
        if self.is_rendering() {
            let sprites = &renderer.sprites;
            let all = sprites.oam.as_chunks::<4>().0;
            let first = all[0];
            if all.iter().filter(|sprite| sprites.covers(sprite[0], self.line)).count() > 8 {
                renderer.flags |= OVERFLOW;
            }
            let pixels = || sprites.opaque_pixels(video, self.line, first) & before_last_pixel(first[3]);
            let may_hit = renderer.flags & HIT == 0 && sprites.covers(first[0], self.line);
            self.found = may_hit.then(|| (first[3], pixels()));
        }
    }

    /// Leaves out up to `most` lines that set no flag. The caller runs one more, which overwrites what they would leave.
    fn skip_lines(&mut self, renderer: &mut Renderer, most: i32) {
        let most = u16::try_from(most).unwrap_or(0).min((VISIBLE_LINES - 1).saturating_sub(self.line));
        if most == 0 || self.line == 0 || self.shown.is_some() {
            return;
        }
        let lines = self.first_eventful(renderer, self.line..self.line + most) - self.line;
        if lines > 0 && self.is_rendering() {
            renderer.scroll.move_down(lines);
            renderer.scroll.return_to_left();
        }
        let dots = i32::from(lines) * LINE;
        (self.line, self.line_time, self.due_time) = (self.line + lines, self.line_time + dots, self.due_time + dots);
    }

    /// The first of `lines` that finds sprite 0 before its hit, or the first overflow; else their end.
    fn first_eventful(&self, renderer: &Renderer, lines: Range<u16>) -> u16 {
        let Renderer { sprites, flags, .. } = renderer;
        if !self.is_rendering() {
            return lines.end;
        }
        let top = lines.start.max(sprites.oam[0].into());
        let end = if flags & HIT == 0 && sprites.covers(sprites.oam[0], top) { top.min(lines.end) } else { lines.end };
        let overflow = (flags & OVERFLOW == 0).then(|| sprites.first_crowd(lines.start..end, |_, count| count > 8));
        overflow.flatten().unwrap_or(end)
    }
}
