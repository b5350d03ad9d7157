//! Moves on bitboards, with the tiles as they stand. What a mark may change is left to the caller.

use super::{Domain, SearchState};
use crate::level::{Cell, Cells, Trick};
use crate::rules::{Landing, Step};

/// The tiles, as far as they decide where a move leads.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Footing {
    pub gaps: Cells,
    climbable: Cells,
    drums: Cells,
    /// The cells that do not bear a walker.
    unsupported: Cells,
    /// The cells that do not end a fall.
    porous: Cells,
}

impl Footing {
    pub fn new(domain: &Domain, state: &SearchState) -> Self {
        let (climbable, falls_through) = (state.ladders | state.breakable, domain.physics.falls_through_ladders);
        let unsupported = state.gaps - Cells::BOTTOM - (state.drums | climbable.only_if(!falls_through)).up();
        let porous = unsupported | (climbable & climbable.up()).only_if(falls_through);
        Self { gaps: state.gaps, climbable, drums: state.drums, unsupported, porous }
    }

    /// The cells where he cannot stay, however he came.
    pub fn air(&self) -> Cells {
        self.unsupported - self.climbable.up()
    }

    /// Calls `found` with each of the domain's moves that he can make from a cell, and where it leads.
    #[inline]
    pub fn each_move(&self, domain: &Domain, from: Cell, mut found: impl FnMut(Step, Landing)) {
        let (costs, physics) = (&domain.costs, &domain.physics);
        let ladder_below = |cell: Cell| cell.below().filter(|&below| self.climbable.contains(below));
        for (step, beside) in domain.sideways(from, [Step::Left, Step::Right]) {
            if !self.drums.contains(beside) || (physics.passes_drums && self.drums.contains(from)) {
                found(step, self.fall(domain, beside, costs.walk));
            }
        }
        if let Some(above) = from.above().filter(|&above| self.climbable.contains(from) && !self.drums.contains(above))
        {
            found(Step::Up, Landing::on(above, costs.climb));
        }
        if let Some(below) = ladder_below(from) {
            found(Step::Down, Landing::on(below, domain.model.descent()));
        } else if physics.fells_whole_ladders && self.unsupported.contains(from) {
            found(Step::Down, self.fall(domain, from, domain.delays.letting_go));
        }
        if domain.allows(Trick::AirWalk) {
            for (step, beside) in domain.sideways(from, [Step::AirLeft, Step::AirRight]) {
                let passes_drum = || physics.passes_drums && self.gaps.contains(from) && self.drums.contains(beside);
                if self.unsupported.contains(beside) || passes_drum() {
                    found(step, Landing::on(beside, costs.air_walk));
                }
            }
        }
        if physics.falls_through_ladders {
            for (step, beside) in domain.sideways(from, [Step::DownLeft, Step::DownRight]) {
                if let Some(below) = ladder_below(beside).filter(|_| self.gaps.contains(beside)) {
                    found(step, Landing::on(below, costs.walk + domain.model.descent()));
                }
            }
        }
    }

    /// Where one such move leads.
    pub fn travel(&self, domain: &Domain, from: Cell, step: Step) -> Option<Landing> {
        let mut wanted = None;
        self.each_move(domain, from, |other, landing| wanted = wanted.or((other == step).then_some(landing)));
        wanted
    }

    #[inline]
    fn fall(&self, domain: &Domain, entered: Cell, frames: u32) -> Landing {
        let mut cell = entered;
        if self.unsupported.contains(entered) {
            while let Some(below) = cell.below().filter(|_| self.porous.contains(cell)) {
                cell = below;
            }
        }
        Landing { entered, cell, frames: frames + domain.model.falling(entered, cell.row() - entered.row()) }
    }
}
