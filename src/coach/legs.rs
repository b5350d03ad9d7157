//! A run cut into legs, and the frames that it lost in them.

use std::ops::{Deref, Range};

use serde::Serialize;

use super::causes::Cause;
use super::trace::GOLDEN_HAMMER;
use super::watch::Life;
pub use super::yardstick::Basis;
use crate::level::Cell;
use crate::rules::Turn;

/// From one hit to the last of those on the next tile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Leg {
    /// The movie's frames before it.
    pub from_frame: usize,
    /// The movie's frames to its end.
    pub to_frame: usize,
    /// The phase's clock at its start.
    pub from_clock: u32,
    /// The phase's clock at its end.
    pub to_clock: u32,
    /// Where its hits fall; none if it ends in none.
    pub cell: Option<Cell>,
    /// What stood there.
    pub tile: Option<String>,
    /// Its share of the frames lost against the best.
    pub lost: u32,
    /// The frames by which it beat steering.
    pub gained: u32,
    /// What its slips were held against.
    pub basis: Basis,
    /// Where the lost frames went; empty if there are none.
    pub why: String,
}

/// Frames that were lost for one cause. It has the fields of a [`Leg`], for the part of the leg in which that happened.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Loss {
    /// Which of the three sums it is in.
    pub kind: LossKind,
    /// What happened.
    pub cause: Cause,
    /// The attempts at this phase that lose time in the same way on the way to the same hit, this one included.
    pub recurs: usize,
    #[serde(flatten)]
    pub(super) part: Leg,
    /// The index of its leg.
    #[serde(skip)]
    pub(crate) leg: usize,
    /// For the order: the way to the hit that should have come next.
    #[serde(skip)]
    pub(crate) better: Vec<Turn>,
}

/// The three ways to lose time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum LossKind {
    /// By the order of the hits.
    Order,
    /// By the hands.
    Execution,
    /// By waiting for enemies, dodging them or being caught.
    Enemies,
}

impl LossKind {
    /// In the order in which they are shown.
    pub const ALL: [Self; 3] = [Self::Order, Self::Execution, Self::Enemies];

    /// For the heading of its sum.
    #[must_use]
    pub fn heading(self) -> &'static str {
        match self {
            Self::Order => "Lost on the route",
            Self::Execution => "Lost in execution",
            Self::Enemies => "Lost to enemies",
        }
    }
}

impl Loss {
    pub(super) fn new(cause: Cause, leg: usize, part: Leg) -> Self {
        let kind = match cause {
            Cause::Order => LossKind::Order,
            Cause::Enemy | Cause::Life => LossKind::Enemies,
            _ => LossKind::Execution,
        };
        Self { kind, cause, recurs: 1, part, leg, better: Vec::new() }
    }
}

impl Deref for Loss {
    type Target = Leg;

    fn deref(&self) -> &Leg {
        &self.part
    }
}

impl Leg {
    /// Its goal, as in `wall at 6,11`.
    #[must_use]
    pub fn goal(&self) -> String {
        let hit = self.tile.as_ref().zip(self.cell);
        hit.map_or_else(|| "-".into(), |(tile, cell)| format!("{tile} at {},{}", cell.row(), cell.column()))
    }

    pub(super) fn is_pickup(&self) -> bool {
        self.tile.as_deref() == Some(GOLDEN_HAMMER)
    }

    /// The moments `span` of a life, with no goal and no loss yet.
    pub(super) fn of(life: &Life, span: Range<usize>) -> Self {
        let (moments, clock) = (&life.trace.moments, |moment| life.start.attempt.frames + count(moment));
        Self {
            from_frame: moments[span.start].frame - 1,
            to_frame: moments[span.end - 1].frame,
            from_clock: clock(span.start),
            to_clock: clock(span.end),
            cell: None,
            tile: None,
            lost: 0,
            gained: 0,
            basis: Basis::Wasted,
            why: String::new(),
        }
    }

    /// The moments `span` of the same life, in which so many frames were lost.
    pub(super) fn part(&self, life: &Life, span: Range<usize>, lost: u32, why: String) -> Self {
        Self { cell: self.cell, tile: self.tile.clone(), basis: self.basis, lost, why, ..Self::of(life, span) }
    }
}

pub fn count(frames: usize) -> u32 {
    u32::try_from(frames).unwrap_or(u32::MAX)
}
