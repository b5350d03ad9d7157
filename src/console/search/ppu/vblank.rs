//! The vblank flag, the NMI line, and when the frame ends.

use super::LINE_DOTS;

/// From the end of the picture, which is the end of a frame, to dot 1 of the line after next.
const DOTS_TO_VBLANK: i32 = LINE_DOTS as i32 + 1;
const VBLANK_DOTS: i32 = 20 * LINE_DOTS as i32;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Edge {
    #[default]
    Start,
    /// A start that a read of `$2002` in the dot before has cancelled.
    SilentStart,
    End,
}

#[derive(Clone, Default, Hash)]
pub struct Vblank {
    frame_end: i32,
    /// The next edge of vblank, and its time.
    edge: Edge,
    edge_time: i32,
    flag: bool,
    nmi_enabled: bool,
}

impl Vblank {
    #[inline(always)]
    pub fn frame_end(&self) -> i32 {
        self.frame_end
    }

    pub fn next_edge(&self) -> i32 {
        self.edge_time
    }

    /// When the frame ends or the NMI line rises, whichever is first.
    #[inline(always)]
    pub fn next_event(&self) -> i32 {
        if self.nmi_enabled && self.edge == Edge::Start { self.frame_end.min(self.edge_time) } else { self.frame_end }
    }

    #[inline(always)]
    pub fn nmi_line(&self) -> bool {
        self.flag & self.nmi_enabled
    }

    #[inline(always)]
    pub fn run_to(&mut self, now: i32) {
        while now >= self.edge_time {
            self.pass_edge();
        }
    }

    pub fn enable_nmi(&mut self, enabled: bool) {
        self.nmi_enabled = enabled;
    }

    /// Reads the flag, which clears it.
    pub fn take_vblank(&mut self, now: i32) -> bool {
        if self.edge == Edge::Start && now + 1 == self.edge_time {
            reached!(VblankCancelled);
            self.edge = Edge::SilentStart;
        } else if self.nmi_line() && now + VBLANK_DOTS <= self.edge_time + 1 {
            reached!(NmiCancelled);
        }
        std::mem::take(&mut self.flag)
    }

    /// Whether a frame is short by a dot depends on what is written to `$2001`.
    pub fn move_frame_end(&mut self, frame_end: i32) {
        if self.edge_time > self.frame_end {
            self.edge_time = frame_end + DOTS_TO_VBLANK;
        }
        self.frame_end = frame_end;
    }

    /// Makes `now` dot 0.
    pub fn begin_frame(&mut self, now: i32, frame_end: i32) {
        self.edge_time -= now;
        self.frame_end = frame_end;
    }

    /// The vblank flag outlasts a reset.
    pub fn reset(&mut self, frame_end: i32) {
        *self = Self { frame_end, edge_time: frame_end + DOTS_TO_VBLANK, flag: self.flag, ..Self::default() };
    }

    #[cold]
    fn pass_edge(&mut self) {
        if self.edge == Edge::End {
            self.flag = false;
            (self.edge, self.edge_time) = (Edge::Start, self.frame_end + DOTS_TO_VBLANK);
        } else {
            self.flag |= self.edge == Edge::Start;
            (self.edge, self.edge_time) = (Edge::End, self.edge_time + VBLANK_DOTS);
        }
    }
}
