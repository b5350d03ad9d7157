//! Bomb-r-cover: clear every crate from a Bomberman board with the fewest bombs.
//!
//! The problem is from Rogier van den Burgh's thesis (Leiden, 2021), which shows it NP-complete. Here a [`Formula`] is
//! reduced to a [`Board`], and satisfied by bombing that.
//!
//! ```
//! use wreck::cover::{self, Formula, Options, Range};
//!
//! let formula: Formula = "p cnf 2 2\n 1 2 0\n -1 0".parse()?;
//! let mut options = Options::default();
//! options.budget = Some(formula.budget());
//! let bombs = cover::solve(&formula.board(), Range::Infinite, &options).bombs.expect("no crate is sealed off");
//! cover::check(&formula.board(), Range::Infinite, &bombs)?;
//! assert_eq!(formula.decode(Range::Infinite, &bombs)?.literals(), [-1, 2]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod anneal;
mod beam;
mod bitboard;
mod board;
mod board_file;
mod brute;
mod clearing;
mod cut;
mod exact;
mod greedy;
mod instance;
mod picture;
mod prices;
mod reduction;
mod rooms;
mod solution;
mod solve;
mod state;
#[cfg(test)]
mod tests;

pub use board::{BadRange, Board, Position, Range, Square};
pub use clearing::{Clearing, Flaw, Obstacle, check};
pub use instance::{Method, Options};
pub(crate) use picture::FORMATS;
pub use picture::{DrawError, draw, ensure_drawable};
pub use reduction::{Assignment, DecodeError, FalseClause, Formula};
pub use solution::{Decision, Solution};
pub use solve::{solve, solve_with_progress};

pub use crate::picture::canvas::PictureFormat;
