//! Bounds for the successors of a state, from its own strong bound.
//!
//! That bound priced every choice of a first stop, so these cost almost nothing.

use super::Bounder;
use super::scale::Scale;
use super::sides::{Reach, Sided};
use crate::level::{CELLS, Cell, Cells};
use crate::rules::Step;
use crate::solve::state::{MacroMove, MoveFrames};

pub struct CheapBound {
    scale: Scale,
    reach: Reach,
    stationary_frames: u32,
    swing: u32,
    /// For each side of each cell, a bound on moving from there with no errand done and no gate opened before.
    units: Sided<[i32; CELLS]>,
    /// The bombs and pillars at which the bound counts no swing.
    uncounted: Cells,
    /// The pillars among them where a swing does no errand.
    aside: Cells,
}

impl Bounder {
    /// It must follow [`strong_bound`](Self::strong_bound).
    pub fn cheap_bound(&mut self) -> CheapBound {
        let (state, errands) = (&self.survey.state, &self.errands);
        let shut = errands.gated();
        let first_stage = self.stages.with(shut);
        let (stops, reach) = (errands.stops.iter().zip(self.openings), self.stages.reach);
        let graph = &self.stages.prepared(first_stage, Cells::NONE).graph;
        let units = match reach.frames {
            _ if errands.stops.is_empty() => Sided([[0; CELLS]; 3]),
            0 => Sided([graph.towards(stops.map(|(stop, units)| (stop.cell, units))); 3]),
            _ => graph.sided_towards(reach, stops.map(|(stop, units)| (stop.cell, stop.side, units))),
        };
        CheapBound {
            scale: self.scale,
            reach,
            stationary_frames: self.stationary_frames(),
            swing: self.domain.costs.swing,
            units,
            uncounted: (state.bombs | state.pillars) - errands.charged - shut,
            aside: state.pillars - errands.charged - errands.cells,
        }
    }
}

impl CheapBound {
    /// A bound on the frames from `cell` on, if he has done nothing on the way there and may begin with a swing.
    pub fn at(&self, (cell, lean): (Cell, i8), swings: bool) -> u32 {
        let uncounted = if swings && self.uncounted.contains(cell) { self.swing } else { 0 };
        self.stationary_frames
            + self.scale.to_frames(self.units[lean][cell.index()] - self.reach.lead(lean))
            + uncounted
    }

    /// A bound on the frames after a move.
    pub fn after(&self, by: MacroMove, frames: MoveFrames) -> u32 {
        let from_scene = self.at(by.scene(), by.step.is_swing()).saturating_sub(frames.swinging + frames.running);
        // A run from a swing that does nothing for the tour is still on its way to the first stop.
        let is_on_the_way = by.step == Step::HitAndRun && self.aside.contains(by.from);
        let from_end = (self.at((by.end, by.leans[1]), false) + self.swing).saturating_sub(frames.swinging);
        if is_on_the_way { from_scene.max(from_end) } else { from_scene }
    }
}
