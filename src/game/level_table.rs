//! The table of phases in the program ROM, which the real game and the practice cartridge share.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::host::text::Fault;
use crate::level::{Cell, Level, ROWS};

/// The phases of the real game, and the most that a table holds.
pub const PHASES: u8 = 100;
/// The bytes of one layout: 8 rows of 12 tiles, a nibble each.
pub const LAYOUT_BYTES: usize = 48;

/// A level file's mark for each nibble.
const MARKS: &[u8; 16] = b"_H123LBD.TOrpeSM";

/// Where the layouts of a cartridge's phases are found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
pub enum LevelTable {
    /// In the program, the first at this offset and the others at even steps.
    #[display("from ${first:04X} of the program, {step} bytes apart")]
    InRom { first: usize, step: usize },
    /// Nowhere that is known, so each was read from RAM. One that could not be is empty.
    #[display("nowhere that was found, so they were read from RAM")]
    Read(Vec<Vec<u8>>),
}

impl Default for LevelTable {
    fn default() -> Self {
        Self::InRom { first: 0x80, step: 0x40 }
    }
}

impl LevelTable {
    /// Where the layout of a phase, counted from 1, lies in the program.
    pub fn range(&self, phase: u8) -> Option<Range<usize>> {
        let Self::InRom { first, step } = self else { return None };
        let start = first.saturating_add(step.saturating_mul(phase.checked_sub(1)?.into()));
        Some(start..start.saturating_add(LAYOUT_BYTES))
    }

    pub fn layout<'a>(&'a self, program: &'a [u8], phase: u8) -> Option<&'a [u8; LAYOUT_BYTES]> {
        match self {
            Self::InRom { .. } => program.get(self.range(phase)?)?.first_chunk(),
            Self::Read(layouts) => layouts.get(usize::from(phase.checked_sub(1)?))?.first_chunk(),
        }
    }
}

pub fn encode(level: &Level) -> [u8; LAYOUT_BYTES] {
    let mut layout = [0; LAYOUT_BYTES];
    for (index, cell) in Cell::all().filter(|cell| !cell.is_side()).enumerate() {
        let nibble = (0..).zip(MARKS).find(|&(_, &mark)| char::from(mark) == level.mark(cell));
        layout[index / 2] = layout[index / 2] << 4 | nibble.expect("every mark has a nibble").0;
    }
    layout
}

/// Every nibble is a tile, so this fails only without exactly one player.
pub fn decode(name: &str, layout: &[u8; LAYOUT_BYTES]) -> Result<Level, Fault> {
    let marks = |&byte: &u8| [byte >> 4, byte & 15].map(|nibble| char::from(MARKS[usize::from(nibble)]));
    let rows: Vec<String> =
        layout.chunks(LAYOUT_BYTES / usize::from(ROWS)).map(|row| row.iter().flat_map(marks).collect()).collect();
    Level::from_rows(name, &rows)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{BuiltIn, Rules, random};

    #[test]
    fn the_high_nibble_comes_first() {
        let layout = encode(&BuiltIn::find("level01").unwrap().level());
        // The bottom row is `___H_DHM_H__`.
        assert_eq!(layout[42..], [0x00, 0x01, 0x07, 0x1F, 0x01, 0x00]);
        assert_eq!(LevelTable::default().range(100), Some(0x1940..0x1970));
    }

    #[test]
    fn a_layout_decodes_to_the_rows_that_it_was_made_from() {
        let mut rng = fastrand::Rng::with_seed(1);
        let levels = (0..200).map(|_| random::small_level(&mut rng, Rules::Full, 8));
        for level in levels.chain(BuiltIn::ALL.iter().map(|built_in| built_in.level())) {
            assert_eq!(decode("", &encode(&level)).unwrap().rows(), level.rows());
        }
    }
}
