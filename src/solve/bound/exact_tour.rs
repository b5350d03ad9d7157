//! The shortest way through a few errands, exactly, by dynamic programming over their subsets.
//!
//! A route does its errands in some order, at one stop each, over distances no shorter than the table's. This is the
//! least such total. It takes O(2ⁿ) rows for n errands, and has none of the slack of the Held-Karp bound.

use super::errands::Errands;
use super::matrix::{Matrix, Openings};

/// Roughly the vector operations that a tour of this many errands and stops takes.
pub fn work(errands: usize, stops: usize) -> usize {
    (stops * stops.div_ceil(16)) << errands.min(24)
}

#[derive(Default)]
pub struct ExactTour<const LANES: usize> {
    /// Row `set` holds, for each stop, the least cost of going on from there to do the errands of `set`.
    table: Vec<[i16; LANES]>,
}

impl<const LANES: usize> ExactTour<LANES> {
    /// Returns the bound, fills `openings`, and leaves the stops of a shortest tour in `order`.
    pub fn solve(
        &mut self,
        errands: &Errands,
        matrix: &Matrix<LANES>,
        openings: &mut Openings,
        order: &mut Vec<usize>,
    ) -> i32 {
        let all = (1_usize << errands.list.len()) - 1;
        self.fill(errands, matrix, all);
        self.for_each_way(errands, matrix, all, |_, stop, onward| openings[stop] = onward.into());

        order.clear();
        let (mut left, mut total) = (all, None);
        while left != 0 {
            let mut best = (i32::MAX, 0, 0);
            self.for_each_way(errands, matrix, left, |errand, stop, onward| {
                let distance = order.last().map_or(matrix.from_player[stop], |&last| matrix.into[stop][last]);
                best = best.min((i32::from(distance) + i32::from(onward), errand, stop));
            });
            total = total.or(Some(best.0));
            left ^= 1 << best.1;
            order.push(best.2);
        }
        total.unwrap_or(0)
    }

    /// Fills the rows of the sets below `all`, eight at a time.
    ///
    /// Those eight differ in the first three errands and share the rest. So the loop over the stops of the rest, whose
    /// length the processor cannot foresee, is run once for them all.
    fn fill(&mut self, errands: &Errands, matrix: &Matrix<LANES>, all: usize) {
        const BLOCK: usize = 8;
        let relax = |row: &mut [i16; LANES], stop: usize, rest: &[i16; LANES]| {
            let (into, onward) = (&matrix.into[stop], rest[stop].saturating_add(matrix.extra[stop]));
            for lane in 0..LANES {
                row[lane] = row[lane].min(into[lane].saturating_add(onward));
            }
        };
        let (inner, outer) = errands.list.split_at(errands.list.len().min(BLOCK.ilog2() as usize));
        self.table.clear();
        for block in 0..=all / BLOCK {
            let mut rows = [[i16::MAX; LANES]; BLOCK];
            let mut left = block;
            while left != 0 {
                let errand = left.trailing_zeros() as usize;
                left &= left - 1;
                let rests = &self.table.as_chunks::<BLOCK>().0[block ^ 1 << errand];
                for stop in outer[errand].stops.clone() {
                    rows.iter_mut().zip(rests).for_each(|(row, rest)| relax(row, stop, rest));
                }
            }
            if block == 0 {
                rows[0] = [0; LANES];
            }
            for set in 1..BLOCK {
                for (bit, errand) in inner.iter().enumerate().filter(|(bit, _)| set >> bit & 1 == 1) {
                    let rest = rows[set ^ 1 << bit];
                    errand.stops.clone().for_each(|stop| relax(&mut rows[set], stop, &rest));
                }
            }
            self.table.extend_from_slice(&rows);
        }
    }

    /// Calls `way` with each errand of `set`, each of its stops, and the cost of doing all of `set` from that stop on.
    #[inline]
    fn for_each_way(
        &self,
        errands: &Errands,
        matrix: &Matrix<LANES>,
        set: usize,
        mut way: impl FnMut(usize, usize, i16),
    ) {
        let mut left = set;
        while left != 0 {
            let errand = left.trailing_zeros() as usize;
            left &= left - 1;
            let rest = &self.table[set ^ 1 << errand];
            for stop in errands.list[errand].stops.clone() {
                // Saturating only lowers a bound.
                way(errand, stop, rest[stop].saturating_add(matrix.extra[stop]));
            }
        }
    }
}
