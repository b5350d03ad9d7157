//! From rows of marks to a level, and back.

use super::{COLUMNS, Cell, Enemy, Grid, Level, PLAYER_MARK, ROWS, Rules, SIDE_COLUMNS, Tile};
use crate::host::text::{Fault, counted};

pub const WIDE: usize = COLUMNS as usize;
pub const NARROW: usize = (COLUMNS - 2 * SIDE_COLUMNS) as usize;

const SIDES_ARE_FLOOR: &str = "the two outer columns on each side are always floor";

/// Makes a fault at a row and a character in it, both from 0. Only the caller knows where they stand in the file.
type FaultAt<'a> = &'a dyn Fn((usize, usize), String) -> Fault;

impl Level {
    /// A level under the default rules and costs, from 8 rows of 12 or 16 marks.
    pub(crate) fn from_rows(name: &str, rows: &[impl AsRef<str>]) -> Result<Self, Fault> {
        Self::from_placed_rows(name, rows, &|_, cause| Fault::new(cause))
    }

    pub(super) fn from_placed_rows(name: &str, rows: &[impl AsRef<str>], fault: FaultAt) -> Result<Self, Fault> {
        check_row_count(rows, fault)?;
        let mut grid = Grid::from_fn(|_| Tile::Floor);
        let (mut start, mut enemies) = (None, Vec::new());
        for (row, text) in (0..ROWS).zip(rows) {
            let marks: Vec<char> = text.as_ref().chars().map(usual_case).collect();
            let first_column = first_column(row.into(), &marks, fault)?;
            for ((index, &mark), column) in marks.iter().enumerate().zip(first_column..) {
                let (cell, place) = (Cell::new(row, column), (row.into(), index));
                if cell.is_side() && !matches!(mark, '=' | '_') {
                    let hint = format!("{SIDES_ARE_FLOOR}: write `==` there");
                    return Err(fault(place, format!("`{mark}` is in a side column")).hint(hint));
                }
                grid[cell] = Tile::from_mark(mark).expect("the row has only known marks");
                enemies.extend(Enemy::from_mark(mark).map(|enemy| (cell, enemy)));
                if let Some(first) = (mark == PLAYER_MARK).then(|| start.replace(cell)).flatten() {
                    let cause = format!("a second player; the first is at {first}");
                    return Err(fault(place, cause).hint("keep one `M`, and make the other floor, `_`"));
                }
            }
        }
        let hint = "put one `M` on the floor tile where he starts";
        let start = start.ok_or_else(|| fault((rows.len() - 1, 0), "the level has no player".into()).hint(hint))?;
        let (name, (rules, prize, costs, forbidden)) = (name.into(), <(Rules, _, _, _)>::default());
        Ok(Self { name, rules, hammer: rules.hammer(), prize, costs, forbidden, grid, start, enemies })
    }

    /// The mark that a level file has for this cell, the player and enemies included.
    #[must_use]
    pub fn mark(&self, cell: Cell) -> char {
        match self.enemies.iter().find(|(place, _)| *place == cell) {
            Some((_, enemy)) => enemy.mark(),
            None if cell == self.start => PLAYER_MARK,
            None if cell.is_side() => '=',
            None => self.grid[cell].mark(),
        }
    }

    /// The same level with `mark` on `cell`. The player's mark moves him there, and a prize goes with its bomb.
    ///
    /// # Errors
    ///
    /// If the mark is unknown, or would lie on the player or in a side column.
    pub fn with_mark(&self, cell: Cell, mark: char) -> Result<Self, Fault> {
        if cell == self.start && mark != PLAYER_MARK {
            return Err(Fault::new("the player starts there; move him first"));
        } else if cell.is_side() && !matches!(mark, '=' | '_') {
            return Err(Fault::new(SIDES_ARE_FLOOR));
        }
        let new_mark = |other: Cell| match self.mark(other) {
            _ if other == cell => mark,
            PLAYER_MARK if mark == PLAYER_MARK => Tile::Floor.mark(),
            old => old,
        };
        let Self { grid, start, enemies, .. } = Self::from_rows(&self.name, &rows_of(new_mark))?;
        Ok(Self { prize: self.prize.filter(|&bomb| grid[bomb] == Tile::Bomb), grid, start, enemies, ..self.clone() })
    }

    /// The 8 rows of 16 marks.
    pub(crate) fn rows(&self) -> Vec<String> {
        rows_of(|cell| self.mark(cell))
    }
}

fn rows_of(mark: impl Fn(Cell) -> char) -> Vec<String> {
    (0..ROWS).map(|row| (0..COLUMNS).map(|column| mark(Cell::new(row, column))).collect()).collect()
}

/// A letter in the case that its mark is written in. No letter is a mark in both.
pub fn usual_case(mark: char) -> char {
    let cases = [mark.to_ascii_uppercase(), mark.to_ascii_lowercase()];
    cases.into_iter().find(|&mark| Tile::from_mark(mark).is_some()).unwrap_or(mark)
}

fn check_row_count(rows: &[impl AsRef<str>], fault: FaultAt) -> Result<(), Fault> {
    let (count, wanted) = (rows.len(), usize::from(ROWS));
    let is_prose = |row: &str| row.chars().any(|mark| Tile::from_mark(usual_case(mark)).is_none());
    let odd = counted(count.abs_diff(wanted), "row");
    let (row, hint) = match rows.iter().position(|row| is_prose(row.as_ref())) {
        _ if count == wanted => return Ok(()),
        _ if count < wanted => (count.saturating_sub(1), format!("add {odd} on top, such as \"==............==\"")),
        Some(prose) => (prose, "if this is a title or a note, put `//` before it".into()),
        None => (wanted, format!("remove {odd}, or put `//` before what is a title")),
    };
    Err(fault((row, 0), format!("the level has {}, and needs {wanted}", counted(count, "row"))).hint(hint))
}

/// The column of a row's first mark: narrow rows leave the side columns out.
fn first_column(row: usize, marks: &[char], fault: FaultAt) -> Result<u8, Fault> {
    // A stray character explains a wrong length better than the length does.
    if let Some(index) = marks.iter().position(|&mark| Tile::from_mark(mark).is_none()) {
        return Err(fault((row, index), format!("unknown mark `{}`", marks[index])).hint(instead_of(marks[index])));
    }
    // Twelve marks that open with the side columns are a wide row cut short.
    let has_sides = marks.starts_with(&['=', '=']) && marks.iter().any(|&mark| mark != '=');
    match marks.len() {
        WIDE => Ok(0),
        NARROW if !has_sides => Ok(SIDE_COLUMNS),
        length => Err(fault((row, length.min(WIDE)), format!("row {row} has {}", counted(length, "mark")))
            .hint(format!("a row has {WIDE} marks, or {NARROW} without the `==` on each side"))),
    }
}

/// What to write in place of an unknown mark.
fn instead_of(mark: char) -> String {
    let likely = match mark {
        '0' => Some('O'),
        '-' => Some('_'),
        _ => (mark.is_whitespace() || matches!(mark, '…' | '·')).then_some('.'),
    };
    likely.map_or_else(String::new, |likely| format!("did you mean `{likely}`? "))
        + "the marks are . gap, _ floor, H ladder, L breakable ladder, 1 2 3 wall, B bomb, T pillar, \
           O drum, D door, M player, and r p e S enemies"
}
