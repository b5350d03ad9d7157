//! The PPU dot by dot, with no picture. This is its definition, and `lines` holds the shortcuts through it.

use super::background::Background;
use super::scroll::Scroll;
use super::sprites::Sprites;
use super::vram::Video;
use super::{LINE_DOTS, PRE_RENDER_LINE, VISIBLE_LINES};

const SHOW_BOTH: u8 = 0x18;
const SHOW_BOTH_LEFT: u8 = 0x06;
/// After this dot of the pre-render line, an odd frame leaves one out.
pub const SKIPPING_DOT: u16 = 339;
pub const HIT: u8 = 0x40;
pub const OVERFLOW: u8 = 0x20;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::struct_excessive_bools, reason = "each is a latch of its own in the PPU")]
pub struct Renderer {
    /// The time that it has run to, and the dot that it ran last.
    pub now: i32,
    pub line: u16,
    pub dot: u16,
    pub odd_frame: bool,
    mask: u8,
    /// A write to the mask switches the fetches a dot later, and the scroll's movement a dot after that.
    pub rendering: bool,
    pub scrolling: bool,
    switching: bool,
    pub data_step: u16,
    /// [`HIT`] and [`OVERFLOW`].
    pub flags: u8,
    pub open_bus: u8,
    pub scroll: Scroll,
    pub background: Background,
    pub sprites: Sprites,
}

impl Renderer {
    pub fn new() -> Self {
        Self {
            now: 0,
            line: 0,
            dot: 0,
            odd_frame: false,
            mask: 0,
            rendering: false,
            scrolling: false,
            switching: false,
            data_step: 1,
            flags: 0,
            open_bus: 0,
            scroll: Scroll::default(),
            background: Background::default(),
            sprites: Sprites::new(),
        }
    }

    pub fn reset(&mut self) {
        (self.now, self.line, self.dot, self.odd_frame, self.open_bus) = (0, 0, 0, false, 0);
        (self.background.pattern_table, self.data_step) = (0, 1);
        self.write_mask(0);
        self.scroll.reset();
        self.sprites.reset();
    }

    /// What a power cycle does besides a reset.
    pub fn lose_power(&mut self) {
        (self.flags, self.scroll.current, self.sprites.address, self.sprites.oam) = (0, 0, 0, [0; _]);
    }

    /// `$2002` without the vblank flag.
    pub fn status(&self) -> u8 {
        self.flags | self.open_bus & 0x1F
    }

    pub fn write_control(&mut self, value: u8) {
        self.scroll.select_nametable(value);
        self.data_step = if value & 0x04 == 0 { 1 } else { 32 };
        self.sprites.pattern_table = u16::from(value & 0x08) << 9;
        self.background.pattern_table = u16::from(value & 0x10) << 8;
        self.sprites.height = if value & 0x20 == 0 { 8 } else { 16 };
    }

    pub fn write_mask(&mut self, value: u8) {
        self.mask = value & (SHOW_BOTH | SHOW_BOTH_LEFT);
        self.switching = self.rendering != self.shows_anything();
    }

    pub fn read_oam(&self) -> u8 {
        if self.rendering && self.line < VISIBLE_LINES && matches!(self.dot, 257..=320) {
            self.sprites.secondary[usize::from(self.sprites.evaluation.filled % 32)]
        } else {
            self.sprites.oam[usize::from(self.sprites.address)]
        }
    }

    pub fn write_oam(&mut self, value: u8) {
        if self.is_fetching() {
            self.sprites.address = self.sprites.address.wrapping_add(4);
        } else {
            self.sprites.store(&[value]);
        }
    }

    /// The address of an access to `$2007`, which moves it on.
    pub fn take_data_address(&mut self) -> u16 {
        let address = self.scroll.current & 0x3FFF;
        if self.rendering && self.line < VISIBLE_LINES {
            reached!(DataWhileRendering);
            self.scroll.move_right(1);
            self.scroll.move_down(1);
        } else {
            self.scroll.current = self.scroll.current.wrapping_add(self.data_step);
        }
        address
    }

    /// When the picture next ends, if the mask is left as it is.
    pub fn next_frame_end(&self) -> i32 {
        let lines = if self.line < VISIBLE_LINES { VISIBLE_LINES } else { PRE_RENDER_LINE + 1 + VISIBLE_LINES };
        let renders_at_skip = match (self.line, self.dot + 1) {
            (PRE_RENDER_LINE, SKIPPING_DOT) => self.rendering,
            (..VISIBLE_LINES, _) | (PRE_RENDER_LINE, SKIPPING_DOT..) => false,
            _ => self.shows_anything(),
        };
        self.start_of(lines) - i32::from(self.odd_frame && renders_at_skip)
    }

    /// The time of dot 0 of `line`, counted from this frame's first line, with no dot left out.
    #[inline]
    pub fn start_of(&self, line: u16) -> i32 {
        self.now + (i32::from(line) - i32::from(self.line)) * i32::from(LINE_DOTS) - i32::from(self.dot)
    }

    /// Whether every write has taken its full effect.
    #[inline]
    pub fn is_settled(&self) -> bool {
        !self.switching && self.scroll.is_settled()
    }

    #[inline]
    pub fn is_fetching(&self) -> bool {
        self.rendering && (self.line < VISIBLE_LINES || self.line == PRE_RENDER_LINE)
    }

    /// The pixels of sprite 0 in this line that would set the hit flag on an opaque background.
    #[inline]
    pub fn hitting_pixels(&self) -> u8 {
        if !self.sprites.has_sprite_zero || !self.may_hit() {
            return 0;
        }
        self.sprites.hitting_pixels(if self.mask & SHOW_BOTH_LEFT == SHOW_BOTH_LEFT { 0 } else { 8 })
    }

    #[inline]
    pub fn may_hit(&self) -> bool {
        self.flags & HIT == 0 && self.mask & SHOW_BOTH == SHOW_BOTH
    }

    #[inline]
    pub fn run_dot(&mut self, video: Video) {
        self.now += 1;
        if self.dot == LINE_DOTS - 1 {
            return self.begin_line(self.line + 1);
        }
        self.dot += 1;
        if self.is_fetching() {
            self.fetch(video);
        }
        if self.switching {
            self.scrolling = self.rendering;
            self.rendering = self.shows_anything();
            self.switching = self.scrolling != self.rendering;
        }
        self.scroll.settle_for_a_dot();

        let column = self.dot.wrapping_sub(u16::from(self.sprites.first_x) + 1);
        if column < 8 && self.line < VISIBLE_LINES {
            let background = self.background.shifter << self.scroll.fine_x;
            if self.hitting_pixels() << column & background.to_be_bytes()[0] & 0x80 != 0 {
                self.flags |= HIT;
            }
        }
        if matches!(self.dot, 0..=256 | 321..=336) {
            self.background.shifter <<= 1;
        }
        if (self.line, self.dot) == (PRE_RENDER_LINE, 1) {
            (self.flags, self.open_bus) = (0, 0);
        }
    }

    #[inline]
    pub fn begin_line(&mut self, line: u16) {
        (self.line, self.dot) = (line, 0);
        if line == VISIBLE_LINES {
            self.odd_frame ^= true;
        } else if line > PRE_RENDER_LINE {
            (self.line, self.sprites.count) = (0, 0);
        }
    }

    fn shows_anything(&self) -> bool {
        self.mask & SHOW_BOTH != 0
    }
}
