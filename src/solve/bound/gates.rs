//! Choosing the gates of a tour: sets of pillars that it may not count as struck before it has been to one of them.
//!
//! Any disjoint sets give a true bound. A good one holds what the shortest tour so far takes for granted, such as a drum
//! that is out of the way. Gates are handed down, since they mostly stay good until one of their pillars is struck.

use super::errands::Errands;
use super::gathering::Survey;
use super::stages::Stages;
use crate::level::{Cell, Cells};

/// Each gate doubles a tour's work.
pub const MOST_GATES: usize = 3;

/// Spaces out the trials of new gates for as long as they find none.
#[derive(Default)]
pub struct Backoff {
    failures: u32,
    waited: u32,
}

impl Backoff {
    pub fn is_due(&mut self) -> bool {
        self.waited += 1;
        self.waited > self.failures / 2
    }

    pub fn note(&mut self, has_found: bool) {
        *self = Self { failures: if has_found { self.failures / 2 } else { (self.failures + 1).min(128) }, waited: 0 };
    }
}

/// A leg of a tour, which ends with a swing that hits one of `aims`.
#[derive(Clone, Copy)]
pub struct TourArc {
    /// The stop that it starts at, unless it is the first.
    pub after: Option<Cell>,
    pub to: Cell,
    pub aims: Cells,
    /// The pillars of the gates that are still shut.
    pub standing: Cells,
}

/// A tour, and what it takes to price a gate on it.
pub struct GatePricer<'a> {
    pub survey: &'a Survey,
    pub errands: &'a Errands,
    pub legs: &'a [TourArc],
    pub swing: i32,
}

struct GatePrice {
    units: i32,
    /// The tour is as short without these pillars, and so without any one of them.
    is_unused: bool,
}

impl GatePricer<'_> {
    /// The new gate that would cost the tour most, and that cost.
    pub fn best_gate(&self, stages: &mut Stages) -> Option<(i32, Cells)> {
        let Survey { state, relaxation, .. } = self.survey;
        let free = (state.pillars & relaxation.drops.movable().down()) - state.marked - self.errands.gated();
        // Side by side, pillars often stand in for each other.
        let rows = (free - Cells(free.0 << 1)).iter().map(|first| Cells::only(first).spread_right(free));
        let mut best: Option<(i32, Cells)> = None;
        for row in rows {
            let whole = self.price(row, stages);
            let singles = row.iter().map(Cells::only).filter(|&single| single != row && !whole.is_unused);
            let prices = singles.map(|single| (self.price(single, stages).units, single));
            best = prices.chain([(whole.units, row)]).chain(best).max_by_key(|&(units, _)| units);
        }
        best
    }

    /// What `gate` adds to the tour in the same order: he goes out of his way to open it, or does without.
    fn price(&self, gate: Cells, stages: &mut Stages) -> GatePrice {
        let (player, ways) = (self.survey.state.player, self.errands.ways_to_open(&self.survey.relaxation, gate));
        let starts: Cells = self.legs.iter().filter_map(|leg| leg.after).collect();
        let (mut while_shut, mut opening) = (0, i32::MAX);
        for leg in self.legs {
            let (open, shut) = (stages.with(leg.standing), stages.with(leg.standing | gate));
            let is_possible = stages.hitting(shut, leg.aims).contains(leg.to);
            let around = stages.prepared(shut, starts).leaving(player, leg.after).units;
            let onward = stages.prepared(open, starts | ways[0].0 | ways[1].0);
            let direct = i32::from(onward.leaving(player, leg.after).units[leg.to.index()]);
            for (cells, swings) in ways {
                for cell in cells {
                    let through = around[cell.index()] + onward.after_swing_at(cell).units[leg.to.index()];
                    opening = opening.min(while_shut + i32::from(through) - direct + self.swing * swings.cast_signed());
                }
            }
            if !is_possible {
                return GatePrice { units: opening, is_unused: false };
            }
            while_shut += i32::from(around[leg.to.index()]) - direct;
        }
        GatePrice { units: opening.min(while_shut), is_unused: while_shut == 0 }
    }
}
