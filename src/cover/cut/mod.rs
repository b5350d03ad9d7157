//! Branch and cut: proves how many bombs a board needs.
//!
//! A clearing is a partition of the crates into [`shots`]. That model knows nothing of order, so
//! [`landmarks`] and [`cliques`] are added where its linear relaxation offends against them.

mod branching;
mod certificate;
mod cliques;
mod formulation;
mod landmarks;
mod search;
mod shots;
mod simplex;

pub use search::BranchAndCut;
