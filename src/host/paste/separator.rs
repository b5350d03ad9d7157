//! From a line to its cells, each a slice of the line so that an error can point at it.

use std::cell::RefCell;
use std::io::{Cursor, SeekFrom};

use csv::{ByteRecord, Position, Reader, ReaderBuilder, Terminator};

/// What stands between cells. A space stands for any run of blanks.
pub struct Separator {
    pub mark: char,
    /// One reader serves all lines, since building it costs far more than a line does.
    csv: RefCell<Reader<Cursor<Vec<u8>>>>,
}

/// White space, or one of the characters of no width that web pages leave behind.
pub fn is_blank(mark: char) -> bool {
    mark.is_whitespace() || matches!(mark, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

/// A spreadsheet takes `=` for a formula unless it follows an apostrophe.
fn unpadded(cell: &str) -> &str {
    cell.trim_matches(|mark| is_blank(mark) || matches!(mark, '"' | '\''))
}

pub fn spaced_cells(line: &str) -> Vec<&str> {
    line.split(is_blank).map(unpadded).filter(|cell| !cell.is_empty()).collect()
}

impl Separator {
    pub fn new(mark: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(mark).terminator(Terminator::Any(b'\n')).has_headers(false).flexible(true);
        Self { mark: mark.into(), csv: builder.from_reader(Cursor::default()).into() }
    }

    pub fn cells<'a>(&self, line: &'a str) -> Vec<&'a str> {
        if self.mark == ' ' {
            return spaced_cells(line);
        }
        // The reader gives no places, but a field ends at the first separator that it does not hold.
        let mut ends = line.match_indices(self.mark).map(|(end, _)| end);
        let mut start = 0;
        let cell = |field: &[u8]| {
            let held = field.iter().filter(|&&byte| char::from(byte) == self.mark).count();
            let end = ends.nth(held).unwrap_or(line.len());
            unpadded(&line[std::mem::replace(&mut start, line.len().min(end + 1))..end])
        };
        let cells: Vec<_> = self.record(line).unwrap_or_default().iter().map(cell).collect();
        let mut filled = cells.iter().filter(|cell| !cell.is_empty());
        match (filled.next(), filled.next()) {
            // A spreadsheet that expected another separator saves each row as one cell.
            (Some(row), None) if row.contains(self.mark) => row.split(self.mark).map(unpadded).collect(),
            _ => cells,
        }
    }

    fn record(&self, line: &str) -> csv::Result<ByteRecord> {
        let (mut csv, mut record) = (self.csv.borrow_mut(), ByteRecord::new());
        *csv.get_mut() = Cursor::new(line.into());
        csv.seek_raw(SeekFrom::Start(0), Position::new())?;
        csv.read_byte_record(&mut record).map(|_| record)
    }
}
