//! A board as text: rows of `#` wall, `.` empty, `x` crate and one `P` player.

use std::fmt::{self, Write as _};
use std::str::FromStr;

use itertools::Itertools;

use super::board::{Board, Square};
use crate::host::paste::{Notation, RowText, unfenced};
use crate::host::text::Fault;

const MARKS: &str = "a board is made of `#` wall, `.` empty, `x` crate and one `P` player; comments start with `;`";

const NOTATION: Notation = Notation { comments: &[";"], is_mark, is_title, fillers: "`.` for empty or `#` for wall" };

fn is_mark(mark: char) -> bool {
    "#.xXPp".contains(mark)
}

/// A board has any height, so a row that passed for a title would be lost unnoticed. A title is therefore mostly not
/// marks, and if it is as wide as the board it has more different letters than a row in some other notation would.
fn is_title(line: &str, width: usize) -> bool {
    let letters = line.chars().filter(|&mark| mark.is_alphanumeric() && !is_mark(mark)).unique().count();
    let (length, marks) = (line.chars().count(), line.chars().filter(|&mark| is_mark(mark)).count());
    2 * marks < length && letters >= if length == width { 3 } else { 1 }
}

impl FromStr for Board {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let text = &*unfenced(text)?;
        let (_, rows) = NOTATION.drawing(text, Self::MAX_SIDE + 1)?;
        let Some(first) = rows.first() else { return Err(Fault::at(text, 0, "the board has no rows").hint(MARKS)) };
        let width = usual_width(&rows);
        let mut player = None;
        for (index, row) in rows.iter().enumerate() {
            let (marks, offset) = (&row.marks, |column| row.offset(text, column));
            for (column, mark) in marks.char_indices() {
                let fault = |cause: String| Fault::at(text, offset(column), cause);
                match mark {
                    '#' | '.' | 'x' | 'X' => {}
                    'P' | 'p' => {
                        if let Some((row, column)) = player.replace((index, column)) {
                            let hint = format!("the first is at [{row}, {column}]; turn one of them into `.`");
                            return Err(fault("a second player".into()).hint(hint));
                        }
                    }
                    _ if mark.is_whitespace() => return Err(fault("a blank inside a row".into()).hint(MARKS)),
                    _ => return Err(fault(format!("unknown mark `{mark}`")).hint(MARKS)),
                }
            }
            if marks.len() != width {
                let cause = format!("this row is {} wide, but the board is {width}", marks.len());
                let hint = "make all rows the same length; `#` pads a short one";
                return Err(Fault::at(text, offset(marks.len().min(width)), cause).hint(hint));
            }
            if !Self::fits(index + 1, width) {
                return Err(Fault::at(text, offset(0), "the board is too large").hint(size_limits()));
            }
        }
        let player = player.ok_or_else(|| {
            Fault::at(text, first.offset(text, 0), "the board that starts here has no player")
                .hint("put one `P` on an empty cell")
        })?;
        Ok(Self::from_fn(rows.len(), width, player, |row, column| square(rows[row].marks.as_bytes()[column])))
    }
}

/// The width of most rows, so that the odd one out gets the blame. The first row breaks ties.
fn usual_width(rows: &[RowText<'_>]) -> usize {
    let counts = rows.iter().counts_by(|row| row.marks.len());
    rows.iter().rev().map(|row| row.marks.len()).max_by_key(|width| counts[width]).unwrap_or(0)
}

pub fn square(mark: u8) -> Square {
    match mark {
        b'#' => Square::Wall,
        b'x' | b'X' => Square::Crate,
        _ => Square::Empty,
    }
}

pub fn size_limits() -> String {
    format!("a board has at most {} cells, and {} along a side", Board::MAX_AREA, Board::MAX_SIDE)
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.rows() {
            for cell in (0..self.columns()).map(|column| self.cell(row, column)) {
                out.write_char(match self.square(cell) {
                    Square::Wall => '#',
                    Square::Crate => 'x',
                    Square::Empty if cell == self.start() => 'P',
                    Square::Empty => '.',
                })?;
            }
            out.write_char('\n')?;
        }
        Ok(())
    }
}
