//! Where the player can get to ahead of a blast or a drop.

use super::footing::Footing;
use super::transcript::Recorder;
use super::transition::Transition;
use super::{Domain, SearchState};
use crate::level::{CELLS, Cell, Cells};
use crate::rules::{Landing, Step};

/// The quickest runs from one hit. To be earlier is never worse, so each cell needs only its quickest.
pub struct Runs {
    start: Cell,
    frames: [u32; CELLS],
    came_by: [(Cell, Step); CELLS],
    /// Where a run can end, and does something that a walk after the hit would not.
    pub ends: Cells,
}

impl Runs {
    /// `hit` has hit the player's tile of `before`.
    pub fn new<R: Recorder>(before: &SearchState, hit: &Transition<'_, R>) -> Self {
        let (domain, start) = (hit.domain, before.player);
        let (footing, later) = (Footing::new(before), Footing::new(&hit.state));
        let (mut deadlines, mut unsafe_ends) = ([u32::MAX; CELLS], Cells::only(start) | footing.air());
        for &(cell, frame) in hit.giving_way.iter().chain(&hit.lit) {
            for cell in Cells::only(cell) | ((Cells::only(cell) - before.bombs).up() & footing.gaps) {
                deadlines[cell.index()] = deadlines[cell.index()].min(frame);
                unsafe_ends.insert(cell);
            }
        }
        let last_deadline = hit.giving_way.iter().map(|&(_, frame)| frame).max().unwrap_or(0);
        let mut runs =
            Self::search(domain, &footing, start, |from, frames, Landing { entered, cell, frames: more }| {
                let mut path = (entered.row()..=cell.row()).map(|row| Cell::new(row, cell.column()));
                let now = domain.delays.follow_through + frames + more;
                let lasts = |cell: Cell| cell != start && now <= deadlines[cell.index()];
                frames <= last_deadline && (from == start || lasts(from)) && path.all(lasts)
            });
        let could_end_sooner = |end: Cell| {
            let (from, step) = runs.came_by[end.index()];
            !unsafe_ends.contains(from) && footing.travel(domain, from, step) == later.travel(domain, from, step)
        };
        runs.ends = (runs.ends - unsafe_ends).iter().filter(|&end| !could_end_sooner(end)).collect();
        let Some(longest) = runs.ends.iter().map(|end| runs.frames_to(end)).max() else { return runs };
        // A longer walk loses to every run anyway.
        let walks = Self::search(domain, &later, start, |_, frames, landing| frames + landing.frames <= longest);
        let is_quicker = |&end: &Cell| runs.frames_to(end) < walks.frames_to(end).saturating_add(hit.wait());
        runs.ends = runs.ends.iter().filter(is_quicker).collect();
        runs
    }

    /// Label correction over the moves that `allows`, given their cell, the frames to it and their landing.
    fn search(domain: &Domain, footing: &Footing, start: Cell, allows: impl Fn(Cell, u32, Landing) -> bool) -> Self {
        let (frames, came_by) = ([u32::MAX; CELLS], [(start, Step::Swing); CELLS]);
        let (mut runs, mut wave) = (Self { start, frames, came_by, ends: Cells::NONE }, Cells::only(start));
        runs.frames[start.index()] = 0;
        while !wave.is_empty() {
            runs.ends |= wave;
            for from in std::mem::take(&mut wave) {
                footing.each_move(domain, from, |step, landing| {
                    let (frames, to) = (runs.frames_to(from), landing.cell);
                    if frames + landing.frames < runs.frames_to(to) && allows(from, frames, landing) {
                        (runs.frames[to.index()], runs.came_by[to.index()]) = (frames + landing.frames, (from, step));
                        wave.insert(to);
                    }
                });
            }
        }
        runs
    }

    pub fn frames_to(&self, end: Cell) -> u32 {
        self.frames[end.index()]
    }

    pub fn steps_to(&self, end: Cell) -> Vec<Step> {
        let before = |cell: Cell| (cell != self.start).then(|| self.came_by[cell.index()]);
        let mut steps: Vec<_> = std::iter::successors(before(end), |&(cell, _)| before(cell)).map(|by| by.1).collect();
        steps.reverse();
        steps
    }
}
