//! Where the player may ever go, and the moves that may take him there.

use crate::level::{Cells, Trick};
use crate::solve::state::Domain;

/// Each set is an overestimate over all futures. It is all that distances depend on.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Ground {
    /// The cells where he may be between steps.
    pub reach: Cells,
    /// The cells that may be free of a drum.
    pub open: Cells,
    /// The cells that may bear a walker, and those that may not.
    pub supported: Cells,
    pub unsupported: Cells,
    /// The cells on which a fall may end, and those through which it may go on.
    pub floors: Cells,
    pub porous: Cells,
    pub climbable: Cells,
    /// The cells that may be gaps, if the rules have steps that depend on that: onto a ladder's top, and into a drum.
    pub gaps: Cells,
    /// The cells that may be drums, if the rules let him into one.
    pub drums: Cells,
    /// The cells from which a blast may knock him to the bottom row.
    pub rides: Cells,
    /// The breakable ladders that no pillar can move or lengthen.
    pub fixed_ladders: Cells,
}

impl Ground {
    /// The cells where a sideways step can end with no fall.
    fn rests(&self, domain: &Domain) -> Cells {
        self.supported | self.unsupported.only_if(domain.allows(Trick::AirWalk))
    }

    /// The cells from which he may get into a drum beside him.
    fn drum_doors(&self, domain: &Domain) -> Cells {
        self.drums | self.gaps.only_if(domain.allows(Trick::AirWalk))
    }

    /// The cells from which he may get to `goal`, climbing only `ladders`.
    pub fn leading_to(&self, domain: &Domain, mut goal: Cells, ladders: Cells) -> Cells {
        let (rests, drum_doors, falls) = (self.rests(domain), self.drum_doors(domain), self.porous & self.open);
        loop {
            let entered = goal & self.open;
            let ledges = (entered & self.floors).spread_up(falls).up() & self.unsupported & self.open;
            let walked = domain.beside((entered & rests) | ledges | ((goal & ladders).up() & self.gaps));
            let let_go = ledges.only_if(domain.physics.fells_whole_ladders);
            let passed = domain.beside(goal & self.drums) & drum_doors;
            let climbed = (entered.down() & ladders) | (goal & ladders).up();
            let ridden = (entered & Cells::BOTTOM).spread_up(!Cells::NONE) & self.rides;
            let grown = goal | ((walked | let_go | passed | climbed | ridden) & self.reach);
            if grown == goal {
                return goal;
            }
            goal = grown;
        }
    }

    /// The cells that he may get to from `reach`.
    pub fn flood(&self, domain: &Domain, mut reach: Cells) -> Cells {
        let (rests, drum_doors) = (self.rests(domain), self.drum_doors(domain));
        let sinks_into = self.porous.down() & self.open;
        reach |= self.rides.spread_down(!Cells::NONE) & Cells::BOTTOM & self.open;
        loop {
            let beside = domain.beside(reach) & self.open;
            let ledges = (beside | reach.only_if(domain.physics.fells_whole_ladders)) & self.unsupported;
            let landed = (beside & rests) | ((ledges.down() & self.open).spread_down(sinks_into) & self.floors);
            let passed = domain.beside(reach & drum_doors) & self.drums;
            let ladder_tops = reach | (beside & self.gaps);
            let climbed = ((reach & self.climbable).up() & self.open) | (ladder_tops.down() & self.climbable);
            let grown = reach | landed | passed | climbed;
            if grown == reach {
                return reach;
            }
            reach = grown;
        }
    }
}
