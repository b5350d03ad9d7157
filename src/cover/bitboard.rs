//! A set of cells, one bit each, that can find the nearest member on either side of a cell.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bitboard(Box<[u64]>);

impl Bitboard {
    pub fn empty(cells: usize) -> Self {
        Self(vec![0; cells.div_ceil(64)].into())
    }

    pub fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    /// Returns whether the cell is new to the set.
    pub fn insert(&mut self, cell: usize) -> bool {
        let new = !self.contains(cell);
        self.0[cell / 64] |= 1 << (cell % 64);
        new
    }

    pub fn remove(&mut self, cell: usize) {
        self.0[cell / 64] &= !(1 << (cell % 64));
    }

    /// The least member above `cell`, which must exist.
    pub fn after(&self, cell: usize) -> usize {
        let mut word = cell / 64;
        let mut bits = self.0[word] & (!1 << (cell % 64));
        while bits == 0 {
            word += 1;
            bits = self.0[word];
        }
        word * 64 + bits.trailing_zeros() as usize
    }

    /// The greatest member below `cell`, which must exist.
    pub fn before(&self, cell: usize) -> usize {
        let mut word = cell / 64;
        let mut bits = self.0[word] & !(!0 << (cell % 64));
        while bits == 0 {
            word -= 1;
            bits = self.0[word];
        }
        word * 64 + bits.ilog2() as usize
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(word, &bits)| {
            let mut left = bits;
            std::iter::from_fn(move || {
                let bit = (left != 0).then(|| left.trailing_zeros() as usize)?;
                left &= left - 1;
                Some(word * 64 + bit)
            })
        })
    }
}

impl std::ops::BitOrAssign<&Self> for Bitboard {
    fn bitor_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }
}

impl std::ops::BitAndAssign<&Self> for Bitboard {
    fn bitand_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
    }
}
