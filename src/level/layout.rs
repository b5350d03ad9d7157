//! From rows of marks to a grid, a start and enemies.

use std::cmp::Ordering;

use super::{COLUMNS, Cell, Enemy, Grid, PLAYER_MARK, ROWS, SIDE_COLUMNS, Tile};
use crate::host::text::counted;

pub const WIDE: usize = COLUMNS as usize;
pub const NARROW: usize = (COLUMNS - 2 * SIDE_COLUMNS) as usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub grid: Grid,
    pub start: Cell,
    pub enemies: Vec<(Cell, Enemy)>,
}

/// A fault in the rows. The caller knows where they stand in the file.
#[derive(Debug)]
pub struct LayoutFault {
    /// The row and the character in it, from 0.
    pub place: (usize, usize),
    pub cause: String,
    pub hint: String,
}

fn fault(place: (usize, usize), cause: impl Into<String>, hint: impl Into<String>) -> LayoutFault {
    LayoutFault { place, cause: cause.into(), hint: hint.into() }
}

impl Layout {
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, LayoutFault> {
        check_row_count(rows)?;
        let mut grid = Grid::from_fn(|_| Tile::Floor);
        let (mut start, mut enemies) = (None, Vec::new());
        for (row, text) in (0..ROWS).zip(rows) {
            let marks: Vec<char> = text.as_ref().chars().map(usual_case).collect();
            let first_column = first_column(row.into(), &marks)?;
            for ((index, &mark), column) in marks.iter().enumerate().zip(first_column..) {
                let (cell, place) = (Cell::new(row, column), (row.into(), index));
                if cell.is_side() && !matches!(mark, '=' | '_') {
                    let hint = "the two outer columns on each side are always floor: write `==` there";
                    return Err(fault(place, format!("`{mark}` is in a side column"), hint));
                }
                grid[cell] = Tile::from_mark(mark).ok_or_else(|| unknown_mark(place, mark))?;
                enemies.extend(Enemy::from_mark(mark).map(|enemy| (cell, enemy)));
                if let Some(first) = (mark == PLAYER_MARK).then(|| start.replace(cell)).flatten() {
                    let cause = format!("a second player; the first is at {first}");
                    return Err(fault(place, cause, "keep one `M`, and make the other floor, `_`"));
                }
            }
        }
        let hint = "put one `M` on the floor tile where he starts";
        let start = start.ok_or_else(|| fault((rows.len() - 1, 0), "the level has no player", hint))?;
        Ok(Self { grid, start, enemies })
    }

    /// The mark that a level file has for this cell.
    pub fn mark(&self, cell: Cell) -> char {
        match self.enemies.iter().find(|(place, _)| *place == cell) {
            Some((_, enemy)) => enemy.mark(),
            None if cell == self.start => PLAYER_MARK,
            None if cell.is_side() => '=',
            None => self.grid[cell].mark(),
        }
    }
}

/// A letter in the case that its mark is written in. No letter is a mark in both.
pub fn usual_case(mark: char) -> char {
    let cases = [mark.to_ascii_uppercase(), mark.to_ascii_lowercase()];
    cases.into_iter().find(|&mark| Tile::from_mark(mark).is_some()).unwrap_or(mark)
}

fn check_row_count(rows: &[impl AsRef<str>]) -> Result<(), LayoutFault> {
    let (count, wanted) = (rows.len(), usize::from(ROWS));
    let cause = format!("the level has {}, and needs {wanted}", counted(count, "row"));
    let is_prose = |row: &str| row.chars().any(|mark| Tile::from_mark(usual_case(mark)).is_none());
    if let Some(row) = rows.iter().position(|row| is_prose(row.as_ref())).filter(|_| count > wanted) {
        return Err(fault((row, 0), cause, "if this is a title or a note, put `//` before it"));
    }
    let hint = match count.cmp(&wanted) {
        Ordering::Equal => return Ok(()),
        Ordering::Less => {
            format!("add {} on top, such as \"==............==\"", counted(wanted - count, "row"))
        }
        Ordering::Greater => {
            format!("remove {}, or put `//` before what is a title", counted(count - wanted, "row"))
        }
    };
    Err(fault((count.saturating_sub(1).min(wanted), 0), cause, hint))
}

/// The column of a row's first mark: narrow rows leave the side columns out.
fn first_column(row: usize, marks: &[char]) -> Result<u8, LayoutFault> {
    // A stray character explains a wrong length better than the length does.
    if let Some(index) = marks.iter().position(|&mark| Tile::from_mark(mark).is_none()) {
        return Err(unknown_mark((row, index), marks[index]));
    }
    // Twelve marks that open with the side columns are a wide row cut short.
    let has_sides = marks.starts_with(&['=', '=']) && marks.iter().any(|&mark| mark != '=');
    match marks.len() {
        WIDE => Ok(0),
        NARROW if !has_sides => Ok(SIDE_COLUMNS),
        length => Err(fault(
            (row, length.min(WIDE)),
            format!("row {row} has {}", counted(length, "mark")),
            format!("a row has {WIDE} marks, or {NARROW} without the `==` on each side"),
        )),
    }
}

fn unknown_mark(place: (usize, usize), mark: char) -> LayoutFault {
    let likely = match mark {
        '0' => Some('O'),
        '-' => Some('_'),
        _ => (mark.is_whitespace() || matches!(mark, '…' | '·')).then_some('.'),
    };
    let guess = likely.map_or_else(String::new, |likely| format!("did you mean `{likely}`? "));
    let marks = "the marks are . gap, _ floor, H ladder, L breakable ladder, 1 2 3 wall, B bomb, T pillar, \
                 O drum, D door, M player, and r p e S enemies";
    fault(place, format!("unknown mark `{mark}`"), guess + marks)
}
