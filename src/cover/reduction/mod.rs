//! The reduction from satisfiability: a formula becomes a board and a budget of bombs, which is
//! enough exactly if the formula can be satisfied. It holds at every range.
//!
//! Each variable is a tall loop of crates that can be bombed in pairs in just two ways. Each
//! clause is a barrier across all loops, with a door for each literal, and a door falls for free
//! only beside a true literal.

mod dimacs;
mod formula;
mod gadgets;

pub use formula::{Assignment, Formula, Literal};
pub use gadgets::{LOOP_COLUMNS, barrier_row};
