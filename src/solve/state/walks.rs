//! The quickest ways from one cell, by label correction.

use crate::anytime::trace_back;
use crate::level::{CELLS, Cell, Cells};
use crate::rules::{Landing, Step};

pub struct Walks {
    start: Cell,
    frames: [u32; CELLS],
    came_by: [(Cell, Step); CELLS],
    /// The cells whose frames have fallen since their steps were tried.
    due: Cells,
    /// The cells whose steps have been tried.
    pub reached: Cells,
}

impl Walks {
    /// `expand` is to [`offer`](Self::offer) each step from the cell that it is given.
    #[inline]
    pub fn search(start: Cell, mut expand: impl FnMut(&mut Self, Cell)) -> Self {
        let (frames, came_by) = ([u32::MAX; CELLS], [(start, Step::Swing); CELLS]);
        let mut walks = Self { start, frames, came_by, due: Cells::only(start), reached: Cells::NONE };
        walks.frames[start.index()] = 0;
        while !walks.due.is_empty() {
            for from in std::mem::take(&mut walks.due) {
                expand(&mut walks, from);
                walks.reached.insert(from);
            }
        }
        walks
    }

    /// Takes a step if it is the quickest way so far, and `is_allowed`.
    #[inline]
    pub fn offer(&mut self, (from, step): (Cell, Step), landing: Landing, is_allowed: impl FnOnce() -> bool) {
        let (to, frames) = (landing.cell, self.frames_to(from) + landing.frames);
        if frames < self.frames_to(to) && is_allowed() {
            (self.frames[to.index()], self.came_by[to.index()]) = (frames, (from, step));
            self.due.insert(to);
        }
    }

    pub fn frames_to(&self, end: Cell) -> u32 {
        self.frames[end.index()]
    }

    /// The step to `end`, with the cell that it is taken from. The start has none.
    pub fn last_step(&self, end: Cell) -> Option<(Cell, Step)> {
        (end != self.start).then(|| self.came_by[end.index()])
    }

    pub fn path_to(&self, end: Cell) -> Vec<(Cell, Step)> {
        trace_back(self.last_step(end), |&(from, _)| self.last_step(from))
    }
}
