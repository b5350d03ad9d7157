//! Turns the simplex method's floating-point duals into a proof in integers.

use super::simplex::{Sense, Simplex};

/// A proof that every solution chooses at least `total / heaviest` columns.
///
/// Give each row any whole price: not negative for "at least", not positive for "at most". A
/// column's load is the sum of its rows' prices. The loads of a solution's columns add up to at
/// least `total`, the sum of price times count, and none is above `heaviest`. That holds for
/// any such prices, so rounding errors in the duals can weaken the bound but never falsify it.
pub struct Certificate {
    total: i128,
    heaviest: i128,
    loads: Vec<i64>,
}

impl Certificate {
    pub fn new(simplex: &Simplex) -> Self {
        let mut loads = vec![0_i64; simplex.allowed.len()];
        let mut total = 0;
        for (row, &dual) in simplex.rows.iter().zip(&simplex.duals) {
            let dual = if row.sense == Sense::Exactly { dual } else { dual.max(0.0) };
            #[expect(clippy::cast_possible_truncation, reason = "any price makes a true bound")]
            let price = (row.sign() * dual.clamp(-1e6, 1e6) * 1e8) as i64;
            if price != 0 {
                total += i128::from(price) * i128::from(row.count);
                for &column in row.columns.iter() {
                    loads[column as usize] += price;
                }
            }
        }
        let allowed = loads.iter().zip(&simplex.allowed).filter(|(_, allowed)| **allowed);
        let heaviest = allowed.map(|(&load, _)| load).fold(1, i64::max).into();
        Self { total, heaviest, loads }
    }

    /// No solution has fewer columns.
    pub fn bound(&self) -> usize {
        let bound = (self.total.max(0) + self.heaviest - 1) / self.heaviest;
        usize::try_from(bound).unwrap_or(usize::MAX)
    }

    /// Forbids each column so light that `budget - 1` others cannot make up the total.
    pub fn forbid_light_columns(&self, simplex: &mut Simplex, budget: usize) {
        let needed = self.total - (budget as i128 - 1) * self.heaviest;
        for (allowed, &load) in simplex.allowed.iter_mut().zip(&self.loads) {
            *allowed &= i128::from(load) >= needed;
        }
    }
}
