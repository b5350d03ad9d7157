//! What both strong bounds are asked, and what they answer.

use super::errands::{ErrandStop, Errands, MOST_STOPS};
use super::stages::Stages;
use crate::level::Cell;

/// With distances of at most `FAR` and the highest penalty, this keeps every cost within 16 bits.
const HIGHEST_EXTRA: i32 = 4000;

/// For each stop, a bound on the rest of a route that does its first errand there.
pub type Openings = [i32; MOST_STOPS];

/// A bound on moving between errands, to be worked out.
pub struct Tour<'a> {
    pub errands: &'a Errands,
    pub stages: &'a mut Stages,
    pub player: Cell,
    pub swing: i32,
    pub openings: &'a mut Openings,
}

impl Tour<'_> {
    /// The cost of a stop's extra swings.
    #[expect(clippy::cast_possible_truncation, reason = "it is cut short")]
    pub fn extra(&self, stop: ErrandStop) -> i16 {
        stop.extra_swings.cast_signed().saturating_mul(self.swing).min(HIGHEST_EXTRA) as i16
    }

    /// The least that can follow a stop.
    pub fn wait(&self, stop: ErrandStop) -> i16 {
        self.stages.scale.to_units(stop.wait).try_into().unwrap_or(i16::MAX)
    }
}
