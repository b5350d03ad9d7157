//! Where the player can get to ahead of a blast or a drop.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::footing::Footing;
use super::transition::Transition;
use super::walks::{Approach, Walks};
use super::{Domain, SearchState};
use crate::level::{CELLS, Cell, Cells};
use crate::rules::Landing;

/// All about a hit that the runs from it depend on.
#[derive(PartialEq, Eq, Hash)]
pub struct Collapse {
    start: Cell,
    lean: i8,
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
            lean: before.lean,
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
    ///
    /// A lean changes their frames and not their deadlines, so those that it helps are searched apart from the others.
    pub fn runs<'a>(&self, domain: &'a Domain) -> (Vec<Walks<'a>>, Cells) {
        let &Self { start, before: footing, .. } = self;
        let (mut deadlines, mut unsafe_ends) = ([u32::MAX; CELLS], Cells::only(start) | footing.air());
        for &(cell, frame) in self.giving_way.iter().chain(&self.lit) {
            for cell in Cells::only(cell) | ((Cells::only(cell) - self.bombs).up() & footing.gaps) {
                deadlines[cell.index()] = deadlines[cell.index()].min(frame);
                unsafe_ends.insert(cell);
            }
        }
        let last_deadline = self.giving_way.iter().map(|&(_, frame)| frame).max().unwrap_or(0);
        let runs = |lead: i32| {
            walks(domain, &footing, (start, self.lean), |from, frames, landing| {
                let [began, ended] = frames.map(|frames| frames.saturating_add_signed(lead));
                let lasts =
                    |cell: Cell| cell != start && domain.delays.follow_through + ended <= deadlines[cell.index()];
                let may_leave =
                    if from == start { ended == landing.frames } else { began <= last_deadline && lasts(from) };
                may_leave && landing.path().all(lasts)
            })
        };
        let runs = [self.lean, -self.lean].into_iter().dedup().map(|lead| runs(lead.into())).collect();
        (runs, unsafe_ends)
    }

    /// Where a run can end, and does something that a walk after the hit would not.
    fn ends(&self, domain: &Domain) -> Vec<Approach> {
        let (runs, unsafe_ends) = self.runs(domain);
        let could_end_sooner = |(from, step)| {
            !unsafe_ends.contains(from)
                && self.before.travel(domain, from, step) == self.after.travel(domain, from, step)
        };
        let ends = runs.iter().flat_map(|runs| (runs.reached - unsafe_ends).iter().flat_map(|end| runs.stopping(end)));
        let mut ends: Vec<_> = ends.filter(|end| !end.last_step.is_some_and(could_end_sooner)).collect();
        let Some(longest) = ends.iter().map(|end| end.frames).max() else { return ends };
        // A longer walk loses to every run anyway.
        let later = walks(domain, &self.after, (self.start, self.lean), |_, [_, ended], landing| {
            ended <= longest + u32::from(domain.model.reach()) && !self.undecided.contains(landing.cell)
        });
        let is_as_good = |walk: Approach, run: &Approach| {
            walk.frames.saturating_add(self.wait + u32::from(walk.lean.abs_diff(run.lean))) <= run.frames
        };
        ends.retain(|run| !later.stopping(run.cell).any(|walk| is_as_good(walk, run)));
        ends
    }
}

/// The ends of runs. Most states differ only in their walls, and so share them.
#[derive(Default)]
pub struct KnownRuns(FxHashMap<Collapse, Vec<Approach>>);

impl KnownRuns {
    /// With so many it starts afresh, which keeps it within about two megabytes.
    const MOST: usize = 3500;

    pub fn ends(&mut self, domain: &Domain, collapse: Collapse) -> &[Approach] {
        if self.0.len() >= Self::MOST {
            self.0.clear();
        }
        self.0.entry(collapse).or_insert_with_key(|collapse| collapse.ends(domain))
    }
}

/// The first of the `wanted` cells that a run may come to or try to enter, if it takes no step after `deadline`.
pub fn first_met(domain: &Domain, footing: &Footing, start: Cell, deadline: u32, wanted: Cells) -> Option<Cell> {
    let runs = walks(domain, footing, (start, 0), |from, [frames, _], _| frames <= deadline && !wanted.contains(from));
    let met = |cell: Cell| {
        let (only, frames) = (Cells::only(cell), runs.frames_to(cell));
        Some((frames, ((only | domain.beside(only).only_if(frames <= deadline)) & wanted).first()?))
    };
    runs.reached.iter().filter_map(met).min().map(|(_, cell)| cell)
}

/// Over the moves that `allows`, given their cell, the frames to its centre and to that of their landing, and the landing.
fn walks<'a>(
    domain: &'a Domain,
    footing: &Footing,
    start: (Cell, i8),
    allows: impl Fn(Cell, [u32; 2], Landing) -> bool,
) -> Walks<'a> {
    Walks::search(&domain.model, start, |walks, from| {
        let frames = walks.frames_to(from);
        footing.each_move(domain, from, |step, landing| {
            walks.offer((from, step), landing, |ended| allows(from, [frames, ended], landing));
        });
    })
}
