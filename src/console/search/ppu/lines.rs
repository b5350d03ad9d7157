//! Shortcuts through the renderer. Each leaves it exactly as the dots that it stands for would.

use super::evaluation::LAST_STEP;
use super::renderer::{HIT, OVERFLOW, Renderer};
use super::vram::Video;
use super::{LINE_DOTS, PRE_RENDER_LINE, VISIBLE_LINES};

impl Renderer {
    #[inline]
    pub fn run_to(&mut self, video: Video, end: i32) {
        while self.now < end {
            if self.is_settled() && self.is_fetching() {
                self.render_towards(video, end);
            } else if self.is_settled() && self.background.shifter == 0 {
                self.idle_towards(video, end);
            } else {
                self.run_dot(video);
            }
        }
    }

    /// Whether nothing is fetched before `end`, if no register is written.
    pub fn is_idle_until(&self, end: i32) -> bool {
        self.is_settled() && !self.is_fetching() && (!self.rendering || end < self.start_of(PRE_RENDER_LINE))
    }

    /// Jumps to `end`, or to the next dot in which anything happens while nothing is fetched.
    #[inline]
    fn idle_towards(&mut self, video: Video, end: i32) {
        let line = match (self.line, self.dot) {
            (..VISIBLE_LINES, _) => VISIBLE_LINES,
            (VISIBLE_LINES..PRE_RENDER_LINE, _) => PRE_RENDER_LINE,
            (_, 0) => return self.run_dot(video),
            _ => PRE_RENDER_LINE + 1,
        };
        let start = self.start_of(line);
        if end >= start {
            self.now = start;
            return self.begin_line(line);
        }
        let dots = end - self.now + i32::from(self.dot);
        let as_count = |count: i32| u16::try_from(count).expect("less than a frame's lines, or a line's dots");
        self.line += as_count(dots / i32::from(LINE_DOTS));
        self.dot = as_count(dots % i32::from(LINE_DOTS));
        self.now = end;
    }

    /// Runs the whole lines that end by `end`, or else this line up to `end`.
    #[inline(never)]
    fn render_towards(&mut self, video: Video, end: i32) {
        let lines = u16::try_from((end - self.now) / i32::from(LINE_DOTS)).unwrap_or(u16::MAX);
        if self.dot != 0 || lines == 0 {
            self.run_part_of_line(video, end);
        } else if self.line == PRE_RENDER_LINE {
            self.run_pre_render_line(video);
        } else {
            let last = (VISIBLE_LINES - 1).min(self.line.saturating_add(lines - 1));
            if self.line < last && self.sprites.address == 0 {
                self.skim_to(video, last);
            }
            self.run_visible_line(video);
        }
    }

    /// Goes by whole tiles where it can.
    fn run_part_of_line(&mut self, video: Video, end: i32) {
        let line = self.line;
        while self.now < end && self.line == line {
            let reach = u16::try_from(end - self.now).unwrap_or(u16::MAX).saturating_add(self.dot);
            let last = reach.min(LAST_STEP) / 8 * 8;
            if self.dot == LAST_STEP && reach >= LINE_DOTS && line != PRE_RENDER_LINE {
                self.now -= i32::from(LAST_STEP);
                self.finish_line(video);
            } else if self.dot.is_multiple_of(8)
                && self.dot < last
                && line != PRE_RENDER_LINE
                && self.hitting_pixels() == 0
            {
                self.run_tiles(video, last);
            } else {
                self.run_dot(video);
            }
        }
    }

    /// From the end of one tile to that of another, in a visible line with no hit.
    fn run_tiles(&mut self, video: Video, last: u16) {
        if self.sprites.evaluate_dots(self.line, self.dot..last) {
            self.flags |= OVERFLOW;
        }
        self.background.run_tiles(video, &mut self.scroll, (last - self.dot) / 8);
        if last == LAST_STEP {
            self.scroll.move_down(1);
        }
        (self.now, self.dot) = (self.now + i32::from(last - self.dot), last);
    }

    fn run_pre_render_line(&mut self, video: Video) {
        self.flags = 0;
        (1..=8).for_each(|dot| self.corrupt_oam(dot));
        self.scroll.return_to_top();
        self.now -= i32::from(self.odd_frame);
        self.finish_line(video);
    }

    fn run_visible_line(&mut self, video: Video) {
        self.look_for_hit(video);
        if self.sprites.evaluate_dots(self.line, 0..LAST_STEP) {
            self.flags |= OVERFLOW;
        }
        self.scroll.move_down(1);
        self.finish_line(video);
    }

    /// From dot 257 on.
    fn finish_line(&mut self, video: Video) {
        self.scroll.return_to_left();
        (self.sprites.address, self.open_bus, self.sprites.covered) = (0, 0, [0; _]);
        for slot in 0..self.sprites.count {
            self.sprites.fetch(video, self.line, slot);
        }
        self.sprites.evaluation.latch = self.sprites.secondary[0];
        self.background.prefetch(video, &mut self.scroll);
        self.now += i32::from(LINE_DOTS);
        self.begin_line(self.line + 1);
    }

    /// At the start of a line, sets the flag if the line has a hit.
    fn look_for_hit(&mut self, video: Video) {
        let pixels = self.hitting_pixels();
        if pixels != 0 && pixels & self.background.opaque_pixels(video, self.scroll, self.sprites.first_x) != 0 {
            self.flags |= HIT;
        }
    }

    /// Goes to the start of line `end`, and works out only what that line reads or does not overwrite: the flags, the
    /// scroll, and the first sprite. So that line must be run whole. Every search must start at sprite 0.
    fn skim_to(&mut self, video: Video, end: u16) {
        let lines = self.line..end;
        let unfinished = self.sprites.evaluation.overflow_bytes != 0;
        if (self.flags & OVERFLOW == 0 || unfinished) && self.sprites.first_overflow(lines.clone()).is_some() {
            self.flags |= OVERFLOW;
            self.sprites.evaluation.overflow_bytes = 0;
        }

        self.look_for_hit(video);
        let sprite_zero = self.sprites.oam.as_chunks().0[0];
        let top = u16::from(sprite_zero[0]);
        self.sprites.covered = [0xFF; _];
        self.sprites.has_sprite_zero = true;
        for line in top.max(lines.start)..end.min(top + u16::from(self.sprites.height)) {
            if !self.may_hit() {
                break;
            }
            self.move_to(line + 1);
            self.sprites.fetch_first(video, line, sprite_zero);
            self.background.prefetch(video, &mut self.scroll);
            self.look_for_hit(video);
        }
        // Line `end` has been looked at already.
        self.sprites.has_sprite_zero = false;

        self.move_to(end);
        if let Some((line, sprite)) = self.sprites.last_found(lines) {
            self.sprites.fetch_first(video, line, sprite);
        }
    }

    /// Moves the time and the scroll to the start of a later line, but for the two tiles that are fetched ahead.
    fn move_to(&mut self, line: u16) {
        self.scroll.move_down(line - self.line);
        self.scroll.return_to_left();
        (self.now, self.line) = (self.start_of(line), line);
    }
}
