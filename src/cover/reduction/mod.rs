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

use itertools::Itertools;

use super::{Board, Clearing, Flaw, Position, Range, check};
use crate::host::text::Fault;

/// An assignment does not satisfy its formula.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the assignment makes clause {number} ({literals}) false")]
pub struct FalseClause {
    /// The first clause that it makes false, counted from 1.
    pub number: usize,
    literals: String,
}

/// Why some bombs stand for no assignment.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each has its message")]
pub enum DecodeError {
    #[error("it is no clearing at range {range}: {flaw}")]
    NoClearing { range: Range, flaw: Flaw },
    #[error("its {count} bombs are over the budget of {budget}")]
    OverBudget { count: usize, budget: usize },
}

impl Formula {
    /// The text of its board's file, with the budget in a comment.
    #[must_use]
    pub fn board_file(&self) -> String {
        let (size, budget) = (self.size_in_words(), self.budget());
        format!("; Reduction of a formula with {size}; the budget is {budget} bombs.\n{}", self.board())
    }

    /// Reads DIMACS CNF, or the board that was made from a formula.
    ///
    /// # Errors
    ///
    /// If the text is neither.
    pub fn from_cnf_or_board(text: &str) -> Result<Self, Fault> {
        let board = match text.parse::<Board>() {
            // A reduced board opens with a comment or a wall, and a formula with neither.
            Err(_) if !text.trim_start().starts_with([';', '#']) => return text.parse(),
            board => board?,
        };
        Self::of_board(&board).ok_or_else(|| {
            Fault::new("this board is not the reduction of a formula").hint("`wreck cover reduce` makes one")
        })
    }

    /// The clearing of its board that an assignment stands for, checked at `range`.
    ///
    /// # Errors
    ///
    /// If the assignment does not satisfy the formula.
    #[expect(clippy::missing_panics_doc, reason = "only a bug in the reduction fails the check")]
    pub fn clearing(&self, range: Range, assignment: &Assignment) -> Result<Clearing, FalseClause> {
        if let Some(index) = self.first_false_clause(assignment) {
            return Err(FalseClause { number: index + 1, literals: self.clauses[index].iter().join(" ") });
        }
        let bombs = self.bombs(assignment);
        assert_eq!(check(&self.board(), range, &bombs), Ok(()), "a satisfying assignment gave no clearing");
        Ok(Clearing { bombs, range: Some(range) })
    }

    /// The satisfying assignment that a clearing of its board stands for.
    ///
    /// # Errors
    ///
    /// If the bombs are no clearing, or are over the budget.
    pub fn decode(&self, range: Range, bombs: &[Position]) -> Result<Assignment, DecodeError> {
        check(&self.board(), range, bombs).map_err(|flaw| DecodeError::NoClearing { range, flaw })?;
        let (count, budget) = (bombs.len(), self.budget());
        if count <= budget { Ok(self.assignment_of(bombs)) } else { Err(DecodeError::OverBudget { count, budget }) }
    }
}
