//! A life cut into legs, each with its best time and its cause.

use std::ops::Range;

use serde::Serialize;

use super::causes::{Spent, Timesheet};
use super::trace::TimedHit;
use super::watch::Life;
pub use super::yardstick::Basis;
use super::yardstick::{Pace, SameOrder};
use crate::level::Cell;
use crate::rules::Model;

/// From one hit to the last of those on the next tile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Leg {
    /// The frames from power-on before it.
    pub from_frame: usize,
    /// The frames from power-on to its end.
    pub to_frame: usize,
    /// The phase's clock at its start.
    pub from_clock: u32,
    /// The phase's clock at its end.
    pub to_clock: u32,
    /// Where its hits fall; none if it ends in none.
    pub cell: Option<Cell>,
    /// What stood there.
    pub tile: Option<String>,
    /// Its frames less the best found for it.
    pub lost: u32,
    /// The frames by which it beat steering.
    pub gained: u32,
    /// What it was held against.
    pub basis: Basis,
    /// Where the lost frames went; empty if there are none.
    pub why: String,
}

impl Leg {
    /// Its goal, as in `wall at 6,11`.
    #[must_use]
    pub fn goal(&self) -> String {
        let hit = self.tile.as_ref().zip(self.cell);
        hit.map_or_else(|| "-".into(), |(tile, cell)| format!("{tile} at {},{}", cell.row(), cell.column()))
    }
}

/// A life, and the phase's clock at its start.
#[derive(Clone, Copy)]
pub struct TimedLife<'a> {
    pub life: &'a Life,
    pub clock: usize,
}

impl TimedLife<'_> {
    /// A leg for each tile that he stops at. The last of a cleared phase runs until the clock stops.
    pub fn legs(self, hits: &[TimedHit], order: &SameOrder, model: &Model, is_cleared: bool) -> Vec<Leg> {
        let (spans, timesheet) = (self.life.trace.spans(hits), Timesheet::new(&self.life.trace, model));
        let pace = |index: usize| {
            let own = Pace { spent: timesheet.spent(spans[index].clone()), basis: Basis::Own };
            order.paces.get(index).copied().flatten().unwrap_or(own)
        };
        let indices: Vec<usize> = (0..hits.len() + usize::from(is_cleared)).collect();
        let visits = indices.chunk_by(|&one, &next| hits.get(next).is_none_or(|next| next.cell == hits[one].cell));
        let leg = |visit: &[usize]| {
            let span = spans[visit[0]].start..spans[visit[visit.len() - 1]].end;
            let best: Spent = visit.iter().map(|&index| pace(index).spent).sum();
            // The wait for the clock says nothing of how the way to the hit was priced.
            let basis = visit.iter().filter(|&&index| index < hits.len()).map(|&index| pace(index).basis).max();
            let why = if span.len() > best.frames { timesheet.why(span.clone(), best) } else { String::new() };
            let hit = hits.get(visit[0]).map(|hit| (hit.cell, hit.tile.to_string()));
            let (cell, tile) = hit.unzip();
            Leg { cell, tile, basis: basis.unwrap_or(Basis::Own), ..self.leg(span, best.frames, why) }
        };
        let mut legs: Vec<Leg> = visits.map(leg).collect();
        let rest = spans[hits.len()].clone();
        if !is_cleared && !rest.is_empty() && (self.life.is_lost || order.is_stranded) {
            legs.push(if order.is_stranded { self.leg(rest, 0, "had no way on".into()) } else { self.wasted(rest) });
        }
        legs
    }

    /// The end of a life that came to nothing.
    pub fn wasted(self, span: Range<usize>) -> Leg {
        let last = self.life.trace.moments[span.end - 1].place.nearest_cell();
        let why = if self.life.is_lost { format!("lost a life at {last}") } else { "started the phase again".into() };
        self.leg(span, 0, why)
    }

    fn leg(self, span: Range<usize>, best: usize, why: String) -> Leg {
        let moments = &self.life.trace.moments;
        let count = |frames: usize| u32::try_from(frames).unwrap_or(u32::MAX);
        Leg {
            from_frame: moments[span.start].frame - 1,
            to_frame: moments[span.end - 1].frame,
            from_clock: count(self.clock + span.start),
            to_clock: count(self.clock + span.end),
            cell: None,
            tile: None,
            lost: count(span.len().saturating_sub(best)),
            gained: count(best.saturating_sub(span.len())),
            basis: Basis::Wasted,
            why,
        }
    }
}
