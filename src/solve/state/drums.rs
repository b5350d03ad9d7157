//! Marks on pillars under drums, where a pillar drops one tile.
//!
//! A swing at such a pillar takes no wait, and changes only how he gets about in its column. So in a row of them, the
//! search need not try every subset on its way past: it asks about each when a step comes to depend on it.

use super::SearchState;
use super::footing::Footing;
use super::runs::first_met;
use super::transition::{StepLog, Transition};
use crate::level::{Cell, Cells};
use crate::rules::{Landing, Step};

impl SearchState {
    pub fn marked_pillars(&self) -> Cells {
        self.marked & self.pillars
    }

    /// The drums on those, and the gaps on which these bear him.
    pub(super) fn undecided(&self) -> Cells {
        let drums = self.marked_pillars().up();
        drums | (drums.up() & self.gaps)
    }

    /// The state with the drums on `pillars` come down.
    pub(super) fn with_drums_down(&self, pillars: Cells) -> Self {
        Self {
            gaps: self.gaps | pillars.up(),
            drums: (self.drums - pillars.up()) | pillars,
            pillars: self.pillars - pillars,
            marked: self.marked - pillars,
            ..*self
        }
    }
}

impl<R: StepLog> Transition<'_, R> {
    /// Where a step leads, deciding every pillar that bears on it.
    ///
    /// To walk or climb onto a marked pillar decides nothing. A swing at this visit is as good as one at the last.
    pub(super) fn travel(&mut self, step: Step) -> Option<Landing> {
        let (domain, here) = (self.domain, self.state.player);
        let sides = [[Step::Left, Step::Right], [Step::AirLeft, Step::AirRight]];
        let mut sides = sides.into_iter().flat_map(|steps| domain.sideways(here, steps));
        if let Some((_, beside)) = sides.find(|&(other, _)| other == step) {
            if step.is_air_walk() || self.state.undecided().contains(beside) {
                self.decide_pillar(beside);
            }
            // Only from inside one drum can he walk into the next.
            if !step.is_air_walk() && self.state.drums.contains(beside) {
                self.decide_pillar(here);
            }
        }
        let landing = Footing::new(domain, &self.state).travel(domain, here, step)?;
        if !self.state.undecided().contains(landing.cell) {
            return Some(landing);
        }
        self.decide_pillar(landing.cell);
        Footing::new(domain, &self.state).travel(domain, here, step)
    }

    /// After a hit from `arrived`: decides the pillars that a run from it may come to, nearest first.
    pub(super) fn decide_pillars_ahead(&mut self, arrived: &SearchState) {
        let Some(deadline) = self.giving_way.iter().map(|&(_, frame)| frame).max() else { return };
        while !self.state.marked_pillars().is_empty() {
            let wanted = self.state.undecided() | self.state.marked_pillars();
            let before = Footing::new(self.domain, &arrived.with_drums_down(self.redeemed_pillars));
            let Some(cell) = first_met(self.domain, &before, arrived.player, deadline, wanted) else { return };
            self.decide_pillar(cell);
        }
    }

    /// Decides the marked pillar on `cell`, or the one that makes it [undecided](SearchState::undecided).
    fn decide_pillar(&mut self, cell: Cell) {
        let column = Cells::only(cell).spread_down(self.state.undecided().down());
        if let Some(pillar) = (column & self.state.marked_pillars()).first() {
            if self.was_swung() { self.redeem(pillar) } else { self.state.marked.remove(pillar) }
        }
    }
}
