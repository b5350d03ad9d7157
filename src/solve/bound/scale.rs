//! The units in which bounds are worked out.

use crate::level::Costs;

/// The distance of a cell out of reach. Longer real distances are cut to just below it, which only lowers a bound.
pub const FAR: i16 = 12_000;

/// Converts frames to small whole units, 16 bits wide so that they vectorise.
#[derive(Clone, Copy)]
pub struct Scale {
    units: u32,
    per_frames: u32,
}

impl Scale {
    /// What the dearest move costs at most, in units.
    const DEAREST: u32 = 160;

    pub fn new(costs: &Costs) -> Self {
        let dearest = costs.walk.max(costs.climb).max(costs.fall).max(costs.air_walk);
        Self { units: (Self::DEAREST / dearest).max(1), per_frames: dearest.div_ceil(Self::DEAREST) }
    }

    /// Rounds down, so that a bound stays true.
    pub fn to_units(self, frames: u32) -> i32 {
        i32::try_from(u64::from(frames) * u64::from(self.units) / u64::from(self.per_frames)).unwrap_or(i32::MAX)
    }

    /// Rounds up, which is safe because a route takes whole frames.
    pub fn to_frames(self, units: i32) -> u32 {
        (u32::try_from(units).unwrap_or(0) * self.per_frames).div_ceil(self.units)
    }
}
