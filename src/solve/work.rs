//! A measure of effort that, unlike time, is the same in every run. It shares the search out between proof and scouts.
//!
//! Its unit is one vector operation of an exact tour. The other prices are rough, from profiles.

/// A node of the search, as a rule.
pub const NODE: u64 = 50_000;
/// A state's relaxation, needs and dead ends.
pub const SURVEY: u64 = 4000;
/// Gathering errands, choosing among them, and keeping the search's tables.
pub const ERRANDS: u64 = 10_000;
/// The relaxation of another stage.
pub const STAGE: u64 = 2000;
/// A new table of distances.
pub const TABLE: u64 = 6000;
/// The walks from a state, or the runs from a hit.
pub const PATHS: u64 = 2500;
/// One outcome of one move.
pub const OUTCOME: u64 = 250;

/// A round of the Held-Karp bound.
pub fn ascent(stops: usize) -> u64 {
    (stops * stops) as u64
}

pub fn exact_tour(errands: usize, stops: usize) -> u64 {
    (((stops + 8) * stops / 32) as u64) << errands.min(24)
}
