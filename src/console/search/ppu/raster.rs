//! Where the PPU is in a frame with FCEUX's timing. A frame begins with line 240, and times are dots from there.

use std::ops::Range;

use super::{LINE_DOTS, PRE_RENDER_LINE};

pub const LINE: i32 = LINE_DOTS as i32;
pub const VBLANK_START: i32 = LINE;
const NMI: i32 = VBLANK_START + 12;
const FRAME_DOTS: i32 = (PRE_RENDER_LINE as i32 + 1) * LINE;
const DOTS_PER_CYCLE: i32 = 3;

/// What the PPU does next. An instruction sees it done if it begins at its time or later.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Due {
    #[default]
    SetVblank,
    ClearFlags,
    ReturnToTop,
    BeginPicture,
    EndLine,
    ReturnToLeft,
    NextLine,
}

#[derive(Clone, Default, Hash)]
#[expect(clippy::struct_excessive_bools, reason = "each is a latch of its own")]
pub struct Raster {
    /// The dots by which the last frame's last instruction ran over.
    pub lead: i32,
    /// The cycles of the instruction that is running, without one for a crossed page.
    pub instruction: Range<i32>,
    /// The frames after a reset in which the PPU still does nothing.
    pub dead_frames: u8,
    /// Every other frame lacks a dot, whether or not anything is shown.
    pub is_short: bool,
    pub nmi_enabled: bool,
    pub nmi_is_past: bool,
    /// Cleared when a picture begins, and so also before the first.
    pub is_past_picture: bool,
    /// `$2007` was used in a line whose first tiles only `FceuxPpu::follow` gets right.
    pub needs_steps: bool,
    pub mask: u8,
    /// A second address of OAM, for its first eight bytes.
    pub low_oam_address: u8,

    pub due: Due,
    pub due_time: i32,
    pub line: u16,
    /// When the line's first tile was due, 16 dots before its first pixel, and how many have been fetched.
    pub line_time: i32,
    pub tiles: u16,
    pub has_moved_down: bool,
    /// Sprite 0's X and pixels, as found for the next line and as shown in this one.
    pub found: Option<(u8, u8)>,
    pub shown: Option<(u8, u8)>,
    /// Those of its pixels under which an opaque background has been drawn.
    pub overlap: u8,
}

impl Raster {
    pub fn dot(&self, cycle: i32) -> i32 {
        self.lead + DOTS_PER_CYCLE * cycle
    }

    pub fn frame_dots(&self) -> i32 {
        FRAME_DOTS - i32::from(self.is_short)
    }

    /// The cycle from which no instruction begins in this frame.
    pub fn frame_end(&self) -> i32 {
        self.cycle_of(self.frame_dots())
    }

    /// The cycle of the NMI or of the frame's end, whichever is next.
    pub fn next_event(&self) -> i32 {
        if self.nmi_enabled && !self.nmi_is_past { self.cycle_of(NMI) } else { self.frame_end() }
    }

    /// Whether the NMI has come between the last call and `cycle`.
    pub fn take_nmi(&mut self, cycle: i32) -> bool {
        let comes = !self.nmi_is_past && self.dot(cycle) >= NMI;
        self.nmi_is_past |= comes;
        comes && self.nmi_enabled
    }

    pub fn begin_frame(&mut self) {
        let is_dead = self.dead_frames > 0;
        (self.due, self.due_time) = (Due::SetVblank, if is_dead { i32::MAX } else { VBLANK_START });
        (self.instruction, self.nmi_is_past) = (0..0, is_dead);
    }

    fn cycle_of(&self, dot: i32) -> i32 {
        (dot - self.lead + DOTS_PER_CYCLE - 1) / DOTS_PER_CYCLE
    }
}
