//! Bomb-r-cover: clear every crate from a Bomberman board with the fewest bombs.
//!
//! The problem is from Rogier van den Burgh's thesis (Leiden, 2021), which shows it NP-complete.

mod bitboard;
mod board;
mod board_file;
mod brute;
mod clearing;
mod cut;
mod exact;
mod field;
mod greedy;
mod heuristic;
mod ledger;
pub mod picture;
mod prices;
mod reduction;
mod rooms;
mod solve;
#[cfg(test)]
mod tests;

pub use board::{Board, Position, Range};
pub use clearing::{Clearing, Flaw, check};
pub use reduction::{Assignment, Formula};
pub use solve::{Method, Options, Solution, solve};
