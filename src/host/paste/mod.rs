//! A grid of marks as people draw and paste it, made into the plain rows that the parsers of levels and boards take.

mod fence;
mod separator;
#[cfg(test)]
mod tests;

pub use fence::{is_fence, unfenced};
pub use separator::is_blank;

use crate::host::text::{Fault, offset_in};

const SEPARATORS: [char; 4] = [',', ';', '\t', ' '];
/// The lines that settle a drawing's separator and width.
const SAMPLED_LINES: usize = 200;
/// A line with this many cells of one mark is meant as a row, whatever else it holds.
const MARKS_OF_A_ROW: usize = 8;

/// How one kind of grid is written.
pub struct Notation {
    /// What starts a comment.
    pub comments: &'static [&'static str],
    pub is_mark: fn(char) -> bool,
    /// Whether a line above rows of this width is a title, rather than a row with a mistake in it.
    pub is_title: fn(&str, usize) -> bool,
    /// What to write in an empty cell.
    pub fillers: &'static str,
}

pub struct RowText<'a> {
    pub marks: String,
    /// The part of the user's line that holds them.
    text: &'a str,
    /// Empty if it is written plainly.
    cells: Vec<&'a str>,
    is_spaced: bool,
}

impl Notation {
    /// Finds the lines above the rows of a text, and then the rows, up to `most_rows`.
    pub fn drawing<'a>(&self, text: &'a str, most_rows: usize) -> Result<(Vec<&'a str>, Vec<RowText<'a>>), Fault> {
        let separator = self.separator(text);
        // Excel reads a first line such as `sep=;`.
        let lines = text.lines().filter(|line| line.trim().strip_prefix("sep=").is_none_or(|mark| mark.len() > 1));
        let rows = lines.map(|line| self.row(line, separator)).filter(|row| !row.marks.is_empty());
        let width = rows.clone().take(SAMPLED_LINES).last().map_or(0, |row| row.marks.chars().count());

        let (mut rows, mut titles) = (rows.peekable(), Vec::new());
        let is_underline =
            |line: &str| line.trim_matches(['-', '=']).is_empty() && (line.len() != width || line.contains('-'));
        while let Some(title) = rows.next_if(|row| {
            row.cells.is_empty() && ((self.is_title)(row.text, width) || (!titles.is_empty() && is_underline(row.text)))
        }) {
            titles.push(title.text);
        }
        let rows: Vec<_> = rows.take(most_rows).collect();
        self.check_cells(text, &rows)?;
        Ok((titles, rows))
    }

    /// The separator that more rows have than have none. So a `;` stays a comment in rows that are written plainly.
    fn separator(&self, text: &str) -> Option<char> {
        let sample = || text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLED_LINES);
        let is_marks = |row: &RowText| !row.marks.is_empty() && row.marks.chars().all(self.is_mark);
        let is_one_mark = |cell: &&&str| cell.len() == 1 && cell.chars().all(self.is_mark);
        let lead = |separator| -> isize {
            let vote = |line| match self.row(line, Some(separator)) {
                row if row.has_a_mark_to_a_cell() => isize::from(is_marks(&row) && row.marks.len() > 1),
                // It is refused later, at the cell that holds more.
                row if row.cells.iter().filter(is_one_mark).count() >= MARKS_OF_A_ROW => 1,
                _ => -isize::from(is_marks(&self.row(line, None))),
            };
            sample().map(vote).sum()
        };
        let leads = SEPARATORS.into_iter().rev().map(|separator| (lead(separator), separator));
        leads.max_by_key(|lead| lead.0).filter(|lead| lead.0 > 0).map(|lead| lead.1)
    }

    /// A line as cells if most of those hold one mark, and otherwise as it stands.
    fn row<'a>(&self, line: &'a str, separator: Option<char>) -> RowText<'a> {
        let cells = separator.and_then(|mark| RowText::of_cells(self.without_comment(line, separator), mark));
        cells.unwrap_or_else(|| {
            let text = self.without_comment(line, None);
            RowText::plain(text.trim_matches(|mark| is_blank(mark) || matches!(mark, '"' | ',')))
        })
    }

    pub fn without_comment<'a>(&self, line: &'a str, separator: Option<char>) -> &'a str {
        let starts = self.comments.iter().filter(|start| separator.is_none_or(|mark| !start.starts_with(mark)));
        &line[..starts.filter_map(|start| line.find(start)).min().unwrap_or(line.len())]
    }

    /// Refuses cells that could mean several things. Empty columns around the drawing mean nothing.
    fn check_cells(&self, text: &str, rows: &[RowText]) -> Result<(), Fault> {
        let filled = rows.iter().flat_map(|row| row.cells.iter().enumerate().filter(|cell| !cell.1.is_empty()));
        let (first, last) = filled.fold((usize::MAX, 0), |(first, last), (at, _)| (first.min(at), last.max(at)));
        let fault = |part, cause| Fault::at_part(text, part, cause);
        for row in rows {
            for &cell in row.cells.iter().take(last + 1).skip(first) {
                match cell.chars().count() {
                    0 => return Err(fault(cell, "this cell is empty").hint(format!("write {} there", self.fillers))),
                    1 => {}
                    _ => return Err(fault(cell, "this cell holds more than one mark").hint("give each its own")),
                }
            }
            if let Some(gap) = row.uneven_gap() {
                let hint = format!("space the marks evenly, and write {} where a blank is a tile", self.fillers);
                return Err(fault(gap, "this blank is not as wide as the first in its row").hint(hint));
            }
        }
        Ok(())
    }
}

impl<'a> RowText<'a> {
    /// A row on its own, with even blanks between its marks or with none.
    pub fn single(text: &'a str) -> Self {
        let is_even = |row: &Self| row.has_a_mark_to_a_cell() && row.uneven_gap().is_none();
        Self::of_cells(text, ' ').filter(is_even).unwrap_or_else(|| Self::plain(text))
    }

    fn plain(text: &'a str) -> Self {
        Self { marks: text.into(), text, cells: Vec::new(), is_spaced: false }
    }

    fn of_cells(text: &'a str, separator: char) -> Option<Self> {
        let (cells, is_spaced) = (separator::cells(text, separator), separator == ' ');
        let of_length = |length| cells.iter().filter(|cell| cell.chars().take(2).count() == length).count();
        (of_length(1) > of_length(2) && cells.len() > 1).then(|| Self { marks: cells.concat(), text, cells, is_spaced })
    }

    fn has_a_mark_to_a_cell(&self) -> bool {
        !self.cells.is_empty() && self.cells.iter().all(|cell| cell.chars().nth(1).is_none())
    }

    /// Between spaced marks, a blank of another width may stand for a tile.
    fn uneven_gap(&self) -> Option<&'a str> {
        let text = self.is_spaced.then(|| self.text.trim_matches(is_blank))?;
        let mut gaps = text.split(|mark| !is_blank(mark)).filter(|gap| !gap.is_empty());
        let first = gaps.next()?.chars().count();
        gaps.find(|gap| gap.chars().count() != first)
    }

    /// Where a mark stands in `text`, of which the row is a part. Past the last mark it is the row's end.
    pub fn offset(&self, text: &str, index: usize) -> usize {
        let within = if self.cells.is_empty() {
            self.text.char_indices().nth(index).map(|(offset, _)| offset)
        } else {
            self.cells.iter().filter(|cell| !cell.is_empty()).nth(index).map(|cell| offset_in(self.text, cell))
        };
        offset_in(text, self.text) + within.unwrap_or(self.text.trim_end().len())
    }
}
