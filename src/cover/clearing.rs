//! A clearing as a file, and checking one against the rules.

use serde::Deserialize;

use super::board::{Board, Position, Range, Square};
use super::state::BoardState;
use crate::host::text::Fault;

/// A clearing as a file holds it, which need not pass [`check`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clearing {
    /// In firing order.
    pub bombs: Vec<Position>,
    /// The range that it is meant for, if it names one.
    pub range: Option<Range>,
}

impl Clearing {
    /// Reads `{"bombs": [[row, column], ...]}`. Other keys are ignored, and so is a `range` that is none.
    ///
    /// # Errors
    ///
    /// If the text is not such an object.
    pub fn parse(text: &str) -> Result<Self, Fault> {
        #[derive(Deserialize)]
        struct File {
            bombs: Vec<Position>,
            #[serde(default)]
            range: serde_json::Value,
        }
        let hint = r#"a clearing looks like {"bombs": [[0, 1], [2, 1]]}, with each row and column counted from 0"#;
        // Serde would also take the fields as a list.
        let body = text.trim_start();
        if !body.starts_with('{') {
            return Err(Fault::at_part(text, body, "expected a JSON object").hint(hint));
        }
        let file: File = serde_json::from_str(text).map_err(|error| {
            let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
            let cause: String = cause.replace("i64", "a whole number").chars().take(120).collect();
            Fault::at(text, line_start + error.column().saturating_sub(1), cause).hint(hint)
        })?;
        let range = file.range.as_str().map_or_else(|| file.range.to_string().parse(), str::parse).ok();
        Ok(Self { bombs: file.bombs, range })
    }

    /// The text of its file.
    #[must_use]
    pub fn to_json(&self) -> String {
        format!("{}\n", serde_json::json!({ "range": self.range, "count": self.bombs.len(), "bombs": self.bombs }))
    }
}

/// Why some bombs are not a clearing.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each has its message")]
pub enum Flaw {
    /// `index` counts from 0, like the rows and columns.
    #[error("illegal bomb {index} (counting from 0) at {at}: {obstacle}")]
    IllegalBomb { index: usize, at: Position, obstacle: Obstacle },
    #[error("crates left standing: {count}, the first at {first}")]
    CratesLeft { count: usize, first: Position },
}

/// Why a bomb cannot be laid.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each has its message")]
pub enum Obstacle {
    #[error("it is outside the board")]
    Outside,
    #[error("it is on a wall")]
    Wall,
    #[error("it is on a crate")]
    Crate,
    #[error("the player cannot walk there")]
    OutOfReach,
}

/// Plays the bombs in order.
///
/// # Errors
///
/// The first thing that keeps them from being a clearing.
pub fn check(board: &Board, range: Range, bombs: &[Position]) -> Result<(), Flaw> {
    let mut state = BoardState::new(board, range);
    for (index, &at) in bombs.iter().enumerate() {
        let obstacle = match board.cell_at(at) {
            Some(cell) if state.region.contains(cell) => {
                state.fire(cell);
                continue;
            }
            Some(cell) if board.square(cell) == Square::Wall => Obstacle::Wall,
            Some(cell) if state.has_crate(cell) => Obstacle::Crate,
            Some(_) => Obstacle::OutOfReach,
            None => Obstacle::Outside,
        };
        return Err(Flaw::IllegalBomb { index, at, obstacle });
    }
    match board.crates().find(|&cell| state.has_crate(cell)) {
        Some(first) => Err(Flaw::CratesLeft { count: state.standing, first: board.position(first) }),
        None => Ok(()),
    }
}
