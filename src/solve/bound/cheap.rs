//! Bounds for the successors of a state, from its own strong bound.
//!
//! That bound priced every choice of a first stop, so these cost almost nothing.

use super::Bounder;
use super::scale::Scale;
use crate::level::{CELLS, Cell, Cells};
use crate::rules::Step;
use crate::solve::state::{MacroMove, MoveFrames};

pub struct CheapBound {
    scale: Scale,
    stationary_frames: u32,
    swing: u32,
    /// For each cell, a bound on moving from there with no errand done and no gate opened before.
    units: [i32; CELLS],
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
        let stops = errands.stops.iter().map(|stop| stop.cell).zip(self.openings);
        CheapBound {
            scale: self.scale,
            stationary_frames: self.stationary_frames(),
            swing: self.domain.costs.swing,
            units: if errands.stops.is_empty() {
                [0; CELLS]
            } else {
                self.stages.prepared(first_stage, Cells::NONE).graph.towards(stops)
            },
            uncounted: (state.bombs | state.pillars) - errands.charged - shut,
            aside: state.pillars - errands.charged - errands.cells,
        }
    }
}

impl CheapBound {
    /// A bound on the frames from `cell` on, if he has done nothing on the way there and may begin with a swing.
    pub fn at(&self, cell: Cell, swings: bool) -> u32 {
        let uncounted = if swings && self.uncounted.contains(cell) { self.swing } else { 0 };
        self.stationary_frames + self.scale.to_frames(self.units[cell.index()]) + uncounted
    }

    /// A bound on the frames after a move.
    pub fn after(&self, by: MacroMove, frames: MoveFrames) -> u32 {
        let from_scene = self.at(by.scene(), by.step.is_swing()).saturating_sub(frames.swinging + frames.running);
        // A run from a swing that does nothing for the tour is still on its way to the first stop.
        let is_on_the_way = by.step == Step::HitAndRun && self.aside.contains(by.from);
        let from_end = (self.at(by.end, false) + self.swing).saturating_sub(frames.swinging);
        if is_on_the_way { from_scene.max(from_end) } else { from_scene }
    }
}
