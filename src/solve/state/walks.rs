//! The quickest ways from one cell, by label correction.

use crate::anytime::trace_back;
use crate::level::{CELLS, Cell, Cells};
use crate::rules::{Landing, Model, Step};

pub struct Walks<'a> {
    model: &'a Model,
    start: Cell,
    lean: i8,
    /// To the centre of each cell.
    frames: [u32; CELLS],
    came_by: [(Cell, Step); CELLS],
    /// Where he can lean: the quickest way into a cell from each side, unless it loses more than a lean can save.
    approaches: Vec<Approach>,
    /// The cells whose frames have fallen since their steps were tried.
    due: Cells,
    /// The cells whose steps have been tried.
    pub reached: Cells,
}

/// One way to end a walk.
#[derive(Clone, Copy)]
pub struct Approach {
    pub cell: Cell,
    pub lean: i8,
    pub frames: u32,
    /// With the cell that it is taken from. The start has none.
    pub last_step: Option<(Cell, Step)>,
}

impl Approach {
    fn frames_to_centre(self) -> u32 {
        self.frames + u32::from(self.lean.unsigned_abs())
    }
}

impl<'a> Walks<'a> {
    /// `expand` is to [`offer`](Self::offer) each step from the cell that it is given.
    #[inline]
    pub fn search(model: &'a Model, (start, lean): (Cell, i8), mut expand: impl FnMut(&mut Self, Cell)) -> Self {
        let (frames, came_by, due) = ([u32::MAX; CELLS], [(start, Step::Swing); CELLS], Cells::only(start));
        let mut walks = Self { model, start, lean, frames, came_by, approaches: Vec::new(), due, reached: Cells::NONE };
        walks.frames[start.index()] = lean.unsigned_abs().into();
        while !walks.due.is_empty() {
            for from in std::mem::take(&mut walks.due) {
                expand(&mut walks, from);
                walks.reached.insert(from);
            }
        }
        walks
    }

    /// Takes a step if it is the quickest way so far, and `is_allowed`, given the frames to the centre of where it leads.
    #[inline]
    pub fn offer(&mut self, (from, step): (Cell, Step), landing: Landing, is_allowed: impl FnOnce(u32) -> bool) {
        let (to, passing, reach) = (landing.cell, self.passing(from), u32::from(self.model.reach()));
        let frames = (passing.frames + landing.frames).saturating_add_signed(step.leaving(passing.lean));
        if frames >= self.frames_to(to).saturating_add(2 * reach) || !is_allowed(frames) {
            return;
        }
        if frames < self.frames_to(to) {
            (self.frames[to.index()], self.came_by[to.index()]) = (frames, (from, step));
            self.due.insert(to);
        }
        if reach > 0 && to != self.start {
            let (more, lean) = self.model.leaning(passing.lean, from, step, landing);
            let new = Approach { cell: to, lean, frames: passing.frames + more, last_step: Some((from, step)) };
            match self.approaches.iter_mut().find(|known| (known.cell, known.lean) == (to, lean)) {
                Some(known) if new.frames < known.frames => *known = new,
                Some(_) => {}
                None => self.approaches.push(new),
            }
        }
    }

    pub fn frames_to(&self, end: Cell) -> u32 {
        self.frames[end.index()]
    }

    /// The way to a cell that he goes on from without a swing. The side that he comes from does not matter then.
    #[inline]
    pub fn passing(&self, cell: Cell) -> Approach {
        if cell == self.start {
            Approach { cell, lean: self.lean, frames: 0, last_step: None }
        } else {
            Approach { cell, lean: 0, frames: self.frames_to(cell), last_step: Some(self.came_by[cell.index()]) }
        }
    }

    /// The ways to a cell that he stops at, each with another lean.
    #[inline]
    pub fn stopping(&self, cell: Cell) -> impl Iterator<Item = Approach> {
        let reach = u32::from(self.model.reach());
        let only = (reach == 0 || cell == self.start).then(|| self.passing(cell));
        let too_late = self.frames_to(cell).saturating_add(2 * reach);
        let sided = self.approaches.iter().filter(move |it| it.cell == cell && it.frames_to_centre() < too_late);
        only.into_iter().chain(sided.copied())
    }

    pub fn stop(&self, cell: Cell, lean: i8) -> Option<Approach> {
        self.stopping(cell).find(|it| it.lean == lean && self.reached.contains(cell))
    }

    /// Its steps, each with the cell that it is taken from.
    pub fn path(&self, approach: Approach) -> Vec<(Cell, Step)> {
        trace_back(approach.last_step, |&(from, _)| self.passing(from).last_step)
    }
}
