//! A level that is nothing but its rows, a line each, perhaps under a title.

use super::layout::{NARROW, WIDE, usual_case};
use super::{Level, Tile};
use crate::host::paste::Notation;
use crate::host::text::Fault;

pub const NOTATION: Notation =
    Notation { comments: &["//", "#", ";"], is_mark, is_title, fillers: "`.` for a gap or `_` for floor" };

pub fn parse(text: &str, default_name: &str) -> Result<Level, Fault> {
    let (titles, rows) = NOTATION.drawing(text, usize::MAX)?;
    if let Some(setting) = titles.iter().find(|title| is_setting(title)) {
        let hint = "write the level as `wreck levels level01` prints one, or put `//` before this line";
        return Err(Fault::at_part(text, setting, "bare rows take no rules, hammer, prize or costs").hint(hint));
    }
    if rows.is_empty() {
        return Err(Fault::new("there is no level in it").hint("`wreck levels level01` prints one to start from"));
    }
    let fault = |(row, index): (usize, usize), cause| Fault::at(text, rows[row].offset(text, index), cause);
    let marks: Vec<_> = rows.iter().map(|row| &row.marks).collect();
    Level::from_placed_rows(titles.first().unwrap_or(&default_name), &marks, &fault)
}

fn is_mark(mark: char) -> bool {
    Tile::from_mark(usual_case(mark)).is_some()
}

/// Many words consist of marks, so a line's length counts too.
fn is_title(line: &str, _width: usize) -> bool {
    let count = |counts: fn(char) -> bool| line.chars().filter(|&mark| counts(mark)).count();
    let length = line.chars().count();
    let is_nearly_a_row = [NARROW, WIDE].iter().any(|width| width.abs_diff(length) <= 1)
        && count(|mark| !is_mark(mark)) <= 1
        && count(char::is_whitespace) == 0;
    !is_nearly_a_row && count(char::is_alphanumeric) > 0 && 2 * count(|mark| ".=_".contains(mark)) <= length
}

/// Whether a line sets what a title cannot, and would be lost if it were taken for one.
pub fn is_setting(line: &str) -> bool {
    let field = line.split_once([':', '=', ',', '\t']).map_or("", |(field, _)| field.trim());
    ["rules", "hammer", "prize", "costs"].iter().any(|name| field.eq_ignore_ascii_case(name))
}
