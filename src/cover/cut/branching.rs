//! What to branch on, and what past branches have taught about it.

use rustc_hash::FxHashMap;

use super::shots::Shot;
use super::simplex::{Row, Sense, Simplex};
use crate::cover::board::{CellIndex, Direction};

/// A set of shots. A clearing uses a whole number of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// The bombs on one cell.
    On(CellIndex),
    /// The shots that hit one crate with the arm that points one way.
    Towards(CellIndex, Direction),
    /// The shots that hit one crate from one cell.
    Pair { from: CellIndex, hit: CellIndex },
    /// One shot alone.
    Only(usize),
}

impl Family {
    fn includes(self, index: usize, shot: &Shot) -> bool {
        match self {
            Self::On(cell) => shot.cell == cell,
            Self::Towards(hit, direction) => shot.hits[direction as usize] == Some(hit),
            Self::Pair { from, hit } => shot.cell == from && shot.hits.contains(&Some(hit)),
            Self::Only(only) => index == only,
        }
    }
}

/// A family of which a solution uses a fractional amount.
#[derive(Clone, Copy)]
pub struct Split {
    family: Family,
    amount: f64,
}

impl Split {
    /// The splits of the broadest kind that has any. A whole solution has none.
    pub fn all(shots: &[Shot], support: &[(usize, f64)]) -> Vec<Self> {
        let mut amounts = [(); 3].map(|()| FxHashMap::<Family, f64>::default());
        for &(index, value) in support {
            let shot = &shots[index];
            let mut add = |kind: usize, family| *amounts[kind].entry(family).or_default() += value;
            add(0, Family::On(shot.cell));
            for (direction, hit) in Direction::ALL.into_iter().zip(shot.hits) {
                if let Some(hit) = hit {
                    add(0, Family::Towards(hit, direction));
                    add(1, Family::Pair { from: shot.cell, hit });
                }
            }
            add(2, Family::Only(index));
        }
        let mut kinds = amounts.into_iter().map(|amounts| {
            let splits = amounts.into_iter().map(|(family, amount)| Self { family, amount });
            splits.filter(|split| split.distance(false).min(split.distance(true)) > 1e-4).collect()
        });
        kinds.find(|splits: &Vec<_>| !splits.is_empty()).unwrap_or_default()
    }

    /// How far rounding the amount up or down moves it.
    fn distance(self, up: bool) -> f64 {
        if up { 1.0 - self.amount.fract() } else { self.amount.fract() }
    }

    /// The problem with the amount rounded up or down. Every clearing is in one of the two.
    pub fn child(self, parent: &Simplex, shots: &[Shot], up: bool) -> Simplex {
        let mut child = parent.clone();
        let columns = parent.columns_where(|index| self.family.includes(index, &shots[index]));
        #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "rounds down")]
        let count = self.amount as u32 + u32::from(up);
        if count == 0 {
            columns.iter().for_each(|&column| child.allowed[column as usize] = false);
        } else {
            let sense = if up { Sense::AtLeast } else { Sense::AtMost };
            child.add_row(Row { columns, sense, count, optional: false });
        }
        child
    }
}

/// How much rounding each family down and up has raised the bound, per unit of distance.
#[derive(Default)]
pub struct History(FxHashMap<Family, ([f64; 2], u32)>);

impl History {
    pub fn record(&mut self, split: Split, gains: [f64; 2]) {
        let (sums, trials) = self.0.entry(split.family).or_default();
        sums[0] += gains[0] / split.distance(false).max(0.05);
        sums[1] += gains[1] / split.distance(true).max(0.05);
        *trials += 1;
    }

    /// The [`score`] to expect. An untried family is given the benefit of the doubt.
    pub fn promise(&self, split: Split) -> f64 {
        let rates =
            (self.0.get(&split.family)).map_or([0.3; 2], |(sums, trials)| sums.map(|sum| sum / f64::from(*trials)));
        score([rates[0] * split.distance(false), rates[1] * split.distance(true)])
    }
}

/// A good split raises the bound on both sides.
pub fn score(gains: [f64; 2]) -> f64 {
    gains[0].max(1e-3) * gains[1].max(1e-3)
}
