//! What a search may do.

use std::time::Duration;

use strum::{EnumMessage, IntoStaticStr, VariantArray};

use crate::host::Stop;

/// Limits and choices for a search. Start from [`SolveOptions::default`] and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveOptions {
    /// When to stop with the best route so far; 10 seconds by default.
    pub time_limit: Duration,
    /// One by default. With one, a search that reaches no limit gives the same result every time.
    pub threads: usize,
    /// Bytes for the search's tables; 2 GB by default. At the limit it goes on more slowly.
    pub memory_limit: usize,
    /// How many routes with different orders of targets to find; one by default.
    pub top: usize,
    /// Ends the search early when a stop is requested from a clone of it.
    pub stop: Stop,
    /// Stops after about this many nodes. Unlike a time limit, it gives the same result every time on one thread.
    pub(crate) node_limit: Option<u64>,
    /// Stops as soon as it has any route.
    pub(crate) is_any_route_enough: bool,
    /// How to search.
    pub method: Method,
    /// Techniques to switch off, to measure them.
    pub without: Vec<Technique>,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self {
            time_limit: Duration::from_secs(10),
            threads: 1,
            memory_limit: 2 << 30,
            top: 1,
            stop: Stop::default(),
            node_limit: None,
            is_any_route_enough: false,
            method: Method::default(),
            without: Vec::new(),
        }
    }
}

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// Best-first search on Held-Karp bounds, with sweeps for good routes early
    #[default]
    Anytime,
    /// The published method: depth-first branch and bound with a minimum spanning tree
    Mst,
    /// A plain beam search of width 1,200, to measure against; it proves nothing
    Beam,
}

/// A part of the anytime search that can be switched off. The answer stays true without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Technique {
    /// Sweeps through all depths, for good routes early
    Sweeps,
    /// Short greedier searches on the side, for better routes
    Scouts,
    /// Scouts that are ever wider beam searches, and work out no bounds
    Beams,
    /// Scouts that put stretches of a route into their fastest order
    Stretches,
    /// Searching each state once, from its cheapest arrival
    Dominance,
    /// Deciding only later whether a wall was hit in passing
    DeferredWalls,
    /// The same for the upper tiles of breakable ladders
    DeferredLadders,
    /// Subgradient ascent from the arborescence bound to the Held-Karp bound
    HeldKarp,
    /// A second bound: the exact tour of the few places that matter most
    ExactTours,
    /// Pricing successors from their parent's bound, before working out their own
    CheapBound,
    /// Pruning states with two targets of which neither can follow the other
    DeadEnds,
    /// Counting the pillars that must come down among the places to visit
    Landmarks,
    /// Charging a visit to a sunken target with the swings at the pillars under it
    PillarSwings,
    /// Crediting a blast with lowering a target or with hitting it, but not with both
    BlastCaps,
    /// Keeping distance tables for each arrangement of ladders
    DistanceCache,
    /// Making the exact tour go to a pillar before it uses what that pillar opens up
    Gates,
    /// Searching only one of two states that are mirror images
    Symmetry,
    /// Making the exact tour wait for a blast to get to its target
    BlastWaits,
    /// Deciding only later whether a pillar under a drum was hit in passing
    DeferredPillars,
}

impl SolveOptions {
    /// The same with every swing made at once, so that there are no marks.
    pub(super) fn undeferred(mut self) -> Self {
        self.without.extend([Technique::DeferredWalls, Technique::DeferredLadders, Technique::DeferredPillars]);
        self
    }

    /// The same, stopping once `limit` has passed from now.
    pub(super) fn within(&self, limit: Duration) -> Self {
        Self { stop: self.stop.within(limit), ..self.clone() }
    }

    pub(super) fn uses(&self, technique: Technique) -> bool {
        !self.without.contains(&technique)
    }
}
