//! Where the player can get to ahead of a blast or a drop.

use rustc_hash::FxHashMap;

use super::footing::Footing;
use super::transition::Transition;
use super::{Domain, SearchState};
use crate::level::{CELLS, Cell, Cells};
use crate::rules::{Landing, Step};

/// All about a hit that the runs from it depend on.
#[derive(PartialEq, Eq, Hash)]
pub struct Collapse {
    start: Cell,
    before: Footing,
    after: Footing,
    undecided: Cells,
    bombs: Cells,
    giving_way: Vec<(Cell, u32)>,
    lit: Vec<(Cell, u32)>,
    wait: u32,
}

impl Collapse {
    /// `hit` has hit the player's tile of `before`.
    pub fn new(before: &SearchState, hit: Transition<'_, ()>) -> Self {
        Self {
            start: before.player,
            before: Footing::new(&before.with_drums_down(hit.redeemed_pillars)),
            undecided: hit.state.undecided(),
            after: Footing::new(&hit.state),
            bombs: before.bombs & hit.lit.iter().chain(&hit.giving_way).map(|&(cell, _)| cell).collect(),
            wait: hit.wait(),
            giving_way: hit.giving_way,
            lit: hit.lit,
        }
    }
}

/// The ends of runs, each with its frames. Most states differ only in their walls, and so share them.
#[derive(Default)]
pub struct KnownRuns(FxHashMap<Collapse, Vec<(Cell, u32)>>);

impl KnownRuns {
    /// With so many it starts afresh, which keeps it within about two megabytes.
    const MOST: usize = 3500;

    pub fn ends(&mut self, domain: &Domain, collapse: Collapse) -> &[(Cell, u32)] {
        if self.0.len() >= Self::MOST {
            self.0.clear();
        }
        self.0.entry(collapse).or_insert_with_key(|collapse| {
            let runs = Runs::new(domain, collapse);
            runs.ends.iter().map(|end| (end, runs.frames_to(end))).collect()
        })
    }
}

/// The quickest runs from one hit. To be earlier is never worse, so each cell needs only its quickest.
pub struct Runs {
    start: Cell,
    frames: [u32; CELLS],
    came_by: [(Cell, Step); CELLS],
    /// Where a run can end, and does something that a walk after the hit would not.
    ends: Cells,
}

impl Runs {
    pub fn new(domain: &Domain, hit: &Collapse) -> Self {
        let &Collapse { start, before: footing, after: later, .. } = hit;
        let (mut deadlines, mut unsafe_ends) = ([u32::MAX; CELLS], Cells::only(start) | footing.air());
        for &(cell, frame) in hit.giving_way.iter().chain(&hit.lit) {
            for cell in Cells::only(cell) | ((Cells::only(cell) - hit.bombs).up() & footing.gaps) {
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
        let walks = Self::search(domain, &later, start, |_, frames, landing| {
            frames + landing.frames <= longest && !hit.undecided.contains(landing.cell)
        });
        let is_quicker = |&end: &Cell| runs.frames_to(end) < walks.frames_to(end).saturating_add(hit.wait);
        runs.ends = runs.ends.iter().filter(is_quicker).collect();
        runs
    }

    /// The first of the `wanted` cells that a run may come to or try to enter, if it takes no step after `deadline`.
    pub fn nearest(domain: &Domain, footing: &Footing, start: Cell, deadline: u32, wanted: Cells) -> Option<Cell> {
        let runs = Self::search(domain, footing, start, |from, frames, _| frames <= deadline && !wanted.contains(from));
        let met = |cell: Cell| {
            let (only, frames) = (Cells::only(cell), runs.frames_to(cell));
            Some((frames, ((only | domain.beside(only).only_if(frames <= deadline)) & wanted).first()?))
        };
        runs.ends.iter().filter_map(met).min().map(|(_, cell)| cell)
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

    fn frames_to(&self, end: Cell) -> u32 {
        self.frames[end.index()]
    }

    pub fn steps_to(&self, end: Cell) -> Vec<Step> {
        let before = |cell: Cell| (cell != self.start).then(|| self.came_by[cell.index()]);
        let mut steps: Vec<_> = std::iter::successors(before(end), |&(cell, _)| before(cell)).map(|by| by.1).collect();
        steps.reverse();
        steps
    }
}
