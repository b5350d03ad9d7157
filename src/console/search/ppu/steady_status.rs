//! For how long `$2002` will stay as it is, so that a program can poll it within a burst.

use super::renderer::Renderer;
use super::vblank::Vblank;
use super::vram::Video;
use super::{LINE_DOTS, PRE_RENDER_LINE, VISIBLE_LINES};

/// Looking ahead is worth its cost only for a program that polls: one that reads this often with no other access.
const READS_OF_A_POLL: u8 = 3;

/// Holds until any other register of the PPU is touched.
#[derive(Clone, Copy, Default, Hash)]
pub struct SteadyStatus {
    reads: u8,
    /// What reads before `until` give, or `None` if it may change at any time before then.
    pub status: Option<u8>,
    pub until: i32,
}

impl SteadyStatus {
    #[inline(always)]
    pub fn get(self) -> Option<(u8, i32)> {
        self.status.map(|status| (status, self.until))
    }

    /// Counts a read of `$2002`.
    pub fn needs_look_ahead(&mut self, now: i32) -> bool {
        self.reads = self.reads.saturating_add(1);
        self.reads >= READS_OF_A_POLL && now >= self.until
    }

    /// `$2002` has just been read, so the vblank flag is clear.
    pub fn note_read(&mut self, renderer: &Renderer, vblank: &Vblank, video: Video) {
        if !self.needs_look_ahead(renderer.now) {
            return;
        }
        // A read in the dot before vblank has an effect of its own.
        let edge = vblank.next_edge() - 1;
        let end = edge.min(vblank.frame_end());
        (self.status, self.until) = if renderer.is_idle_until(edge - 1) {
            (Some(renderer.status()), edge)
        } else {
            look_ahead(renderer, video, end)
        };
    }
}

/// Runs a copy of the renderer to the first line in which the status changes, or to `end`. In a picture it changes
/// only one way: flags are set, and the open bus is cleared.
fn look_ahead(renderer: &Renderer, video: Video, end: i32) -> (Option<u8>, i32) {
    let status = renderer.status();
    let run = |from: &Renderer, to: i32| {
        let mut copy = from.clone();
        copy.run_to(video, to.min(end));
        Some(copy).filter(|copy| copy.status() == status)
    };
    let line_end = renderer.start_of(renderer.line + 1) - i32::from(renderer.line == PRE_RENDER_LINE);
    let Some(mut steady) = run(renderer, line_end) else {
        return (None, line_end.min(end));
    };
    if steady.dot != 0 {
        let Some(next) = run(&steady, line_end + 1) else { return (None, line_end.min(end)) };
        steady = next;
    }
    if run(&steady, end).is_some() {
        return (Some(status), end);
    }
    // Halve the lines in which the change can be.
    let mut lines = VISIBLE_LINES;
    while lines > 1 {
        lines = lines.div_ceil(2);
        if let Some(later) = run(&steady, steady.now + i32::from(lines) * i32::from(LINE_DOTS)) {
            steady = later;
        }
    }
    (Some(status), steady.now)
}
