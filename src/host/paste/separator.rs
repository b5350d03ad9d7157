//! From a line to its cells, each a slice of the line so that an error can point at it.

use itertools::Itertools;

/// White space, or one of the characters of no width that web pages leave behind.
pub fn is_blank(mark: char) -> bool {
    mark.is_whitespace() || matches!(mark, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

/// A spreadsheet takes `=` for a formula unless it follows an apostrophe.
fn unpadded(cell: &str) -> &str {
    cell.trim_matches(|mark| is_blank(mark) || matches!(mark, '"' | '\''))
}

/// A `separator` of a space stands for any run of blanks. Any other is read as in CSV, whose readers give no places.
pub fn cells(line: &str, separator: char) -> Vec<&str> {
    if separator == ' ' {
        return line.split(is_blank).map(unpadded).filter(|cell| !cell.is_empty()).collect();
    }
    // A quote opens only at the start of a cell, or as the second of a doubled pair.
    let (mut is_quoted, mut may_open) = (false, true);
    let ends_cell = |mark| {
        let (toggles, ends) = (mark == '"' && (is_quoted || may_open), mark == separator && !is_quoted);
        (is_quoted, may_open) = (is_quoted != toggles, toggles || ends);
        ends
    };
    let cells: Vec<_> = line.split(ends_cell).map(unpadded).collect();
    match cells.iter().filter(|cell| !cell.is_empty()).exactly_one() {
        // A spreadsheet that expected another separator saves each row as one cell.
        Ok(row) if row.contains(separator) => row.split(separator).map(unpadded).collect(),
        _ => cells,
    }
}
