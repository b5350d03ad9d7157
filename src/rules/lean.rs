//! Steps priced in pixels.
//!
//! The steps are those of the tile rules, but he need not walk to the centre of a tile. A step along a floor ends as soon
//! as the next tile is within the hammer's reach, and the step after it pays for the rest of the way, or is spared the
//! way back. To walk no further than he must is never slower, so no play that makes the same hits undercuts this price.

use super::{Landing, Model, PixelCosts, Pixels, Problem, Step};
use crate::level::{BOTTOM_ROW, Cell, Costs, Hammer, Rules, Trick};

impl Model {
    /// The frames of walking that a swing from a tile's edge leaves undone. It is 0 under the tile rules.
    pub fn reach(&self) -> u8 {
        self.pixels.as_ref().map_or(0, |pixels| pixels.costs.reach)
    }

    /// The frames of a move that begins with a [lean](super::State::lean), and the lean at its end.
    #[inline]
    pub fn leaning(&self, lean: i8, from: Cell, step: Step, landing: Landing) -> (u32, i8) {
        let to_centre = |frames: u32| frames.saturating_add_signed(step.leaving(lean));
        let heading = if landing.cell.row() == from.row() { step.heading() } else { 0 };
        let short = if heading == 0 { 0 } else { to_centre(self.costs.walk).min(self.reach().into()) };
        (to_centre(landing.frames) - short, -heading * i8::try_from(short).unwrap_or(0))
    }
}

impl Step {
    /// What a [lean](super::State::lean) adds to it. He can walk off one while a fuse burns.
    pub fn leaving(self, lean: i8) -> i32 {
        match (self, self.heading()) {
            (Self::Knock, _) => 0,
            (_, 0) => lean.unsigned_abs().into(),
            (_, heading) => -i32::from(heading) * i32::from(lean),
        }
    }
}

impl Problem {
    /// The same phase on a cartridge with these costs. What its rules do not let him hit is forbidden.
    pub fn in_pixels(&self, costs: PixelCosts) -> Self {
        let Model { hammer, forbidden, .. } = self.model;
        let scenery = [Trick::Bombs, Trick::Pillars].into_iter().filter(|&trick| !self.model.allows(trick));
        let air_walk = if hammer == Hammer::Golden { costs.air_walk } else { costs.walk };
        // Only guesses take a fall by the row.
        let fall = costs.falls[costs.falls.len() - 1] / BOTTOM_ROW;
        let model = Model {
            rules: Rules::Game,
            hammer,
            costs: Costs::from_values([costs.walk, costs.up, fall, costs.swing, air_walk].map(u32::from)),
            forbidden: forbidden | scenery.collect(),
            pixels: Some(Pixels::new(costs, &self.start.grid)),
        };
        Self { model, start: self.start.clone() }
    }
}
