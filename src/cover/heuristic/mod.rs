//! Searches that find short clearings and prove nothing.

pub mod anneal;
pub mod beam;
