//! Where the player can get to ahead of a blast or a drop.

use rustc_hash::FxHashMap;

use super::footing::Footing;
use super::transition::Transition;
use super::walks::Walks;
use super::{Domain, SearchState};
use crate::level::{CELLS, Cell, Cells};
use crate::rules::Landing;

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
            before: Footing::new(hit.domain, &before.with_drums_down(hit.redeemed_pillars)),
            undecided: hit.state.undecided(),
            after: Footing::new(hit.domain, &hit.state),
            bombs: before.bombs & hit.lit.iter().chain(&hit.giving_way).map(|&(cell, _)| cell).collect(),
            wait: hit.wait(),
            giving_way: hit.giving_way,
            lit: hit.lit,
        }
    }

    /// The quickest runs, since to be earlier is never worse; and the cells where none may end.
    pub fn runs(&self, domain: &Domain) -> (Walks, Cells) {
        let &Self { start, before: footing, .. } = self;
        let (mut deadlines, mut unsafe_ends) = ([u32::MAX; CELLS], Cells::only(start) | footing.air());
        for &(cell, frame) in self.giving_way.iter().chain(&self.lit) {
            for cell in Cells::only(cell) | ((Cells::only(cell) - self.bombs).up() & footing.gaps) {
                deadlines[cell.index()] = deadlines[cell.index()].min(frame);
                unsafe_ends.insert(cell);
            }
        }
        let last_deadline = self.giving_way.iter().map(|&(_, frame)| frame).max().unwrap_or(0);
        let runs = walks(domain, &footing, start, |from, frames, landing| {
            let now = domain.delays.follow_through + frames + landing.frames;
            let lasts = |cell: Cell| cell != start && now <= deadlines[cell.index()];
            frames <= last_deadline && (from == start || lasts(from)) && landing.path().all(lasts)
        });
        (runs, unsafe_ends)
    }

    /// Where a run can end, and does something that a walk after the hit would not; each with its frames.
    fn ends(&self, domain: &Domain) -> Vec<(Cell, u32)> {
        let (runs, unsafe_ends) = self.runs(domain);
        let could_end_sooner = |(from, step)| {
            !unsafe_ends.contains(from)
                && self.before.travel(domain, from, step) == self.after.travel(domain, from, step)
        };
        let ends =
            (runs.reached - unsafe_ends).iter().filter(|&end| !runs.last_step(end).is_some_and(could_end_sooner));
        let mut ends: Vec<_> = ends.map(|end| (end, runs.frames_to(end))).collect();
        let Some(longest) = ends.iter().map(|&(_, frames)| frames).max() else { return ends };
        // A longer walk loses to every run anyway.
        let later = walks(domain, &self.after, self.start, |_, frames, landing| {
            frames + landing.frames <= longest && !self.undecided.contains(landing.cell)
        });
        ends.retain(|&(end, frames)| frames < later.frames_to(end).saturating_add(self.wait));
        ends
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
        self.0.entry(collapse).or_insert_with_key(|collapse| collapse.ends(domain))
    }
}

/// The first of the `wanted` cells that a run may come to or try to enter, if it takes no step after `deadline`.
pub fn first_met(domain: &Domain, footing: &Footing, start: Cell, deadline: u32, wanted: Cells) -> Option<Cell> {
    let runs = walks(domain, footing, start, |from, frames, _| frames <= deadline && !wanted.contains(from));
    let met = |cell: Cell| {
        let (only, frames) = (Cells::only(cell), runs.frames_to(cell));
        Some((frames, ((only | domain.beside(only).only_if(frames <= deadline)) & wanted).first()?))
    };
    runs.reached.iter().filter_map(met).min().map(|(_, cell)| cell)
}

/// Over the moves that `allows`, given their cell, the frames to it and their landing.
fn walks(domain: &Domain, footing: &Footing, start: Cell, allows: impl Fn(Cell, u32, Landing) -> bool) -> Walks {
    Walks::search(start, |walks, from| {
        let frames = walks.frames_to(from);
        footing.each_move(domain, from, |step, landing| {
            walks.offer((from, step), landing, || allows(from, frames, landing));
        });
    })
}
