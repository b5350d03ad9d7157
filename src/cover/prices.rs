//! A lower bound for boards of any size, from the set-cover relaxation.
//!
//! Put a price on each crate, and call a cell's load the sum, over its four arms, of the dearest
//! crate within range. A bomb takes one crate an arm at most, so if no load is above 1, no bomb
//! takes more than 1 in prices, and a clearing needs as many bombs as the prices add up to.

use std::collections::VecDeque;

use super::board::{Board, CellIndex, Direction, Range, Square};
use super::state::Hits;
use crate::host::Stop;

/// The price 1, in the integers in which the bound is worked out.
const UNIT: u32 = 1 << 24;
const PENALTY: f32 = 3.0;
const MULTIPLIER_STEP: f32 = 0.3;
const PRICE_STEP: f32 = 0.05;

/// Searches for high prices by gradient steps on an augmented Lagrangian. A step is O(cells).
pub struct Prices<'a> {
    board: &'a Board,
    range: Range,
    stop: &'a Stop,
    values: Vec<f32>,
    /// The multipliers: how many bombs each cell gets in the relaxation.
    bombs: Vec<f32>,
    pub steps: u16,
}

impl<'a> Prices<'a> {
    pub fn new(board: &'a Board, range: Range, stop: &'a Stop) -> Self {
        let mut prices = vec![0.0; board.cell_count()];
        board.crates().for_each(|cell| prices[cell] = 0.25);
        Self { board, range, stop, values: prices, bombs: vec![0.0; board.cell_count()], steps: 0 }
    }

    /// How far a blast falls short of paying for its bomb.
    pub fn waste(&self, hits: &Hits) -> f32 {
        1.0 - hits.iter().flatten().map(|&hit| self.values[hit]).sum::<f32>()
    }

    /// Takes one step, or returns `None` if it is stopped.
    pub fn improve(&mut self) -> Option<()> {
        let mut loads = vec![0.0; self.values.len()];
        self.for_each_dearest(&self.values, |cell, dearest| loads[cell] += self.values[dearest])?;
        for (load, bombs) in loads.iter_mut().zip(&mut self.bombs) {
            let excess = *load - 1.0;
            *load = (*bombs + PENALTY * excess).max(0.0);
            *bombs = (*bombs + MULTIPLIER_STEP * excess).max(0.0);
        }
        let mut taken = vec![0.0_f32; self.values.len()];
        self.for_each_dearest(&self.values, |cell, dearest| taken[dearest] += loads[cell])?;
        self.steps += 1;
        let stride = PRICE_STEP / (1.0 + f32::from(self.steps) / 30.0);
        for cell in self.board.crates() {
            let slope = (1.0 - taken[cell]).max(-2.0);
            self.values[cell] = (self.values[cell] + stride * slope).clamp(0.01, 1.0);
        }
        Some(())
    }

    /// No clearing has fewer bombs. Each price is first divided by the highest load of a cell in
    /// range of it, which brings every load to 1 or below.
    pub fn bound(&self) -> Option<usize> {
        #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "any prices make a true bound")]
        let mut prices: Vec<_> = self.values.iter().map(|&price| (f64::from(price) * f64::from(UNIT)) as u32).collect();
        for _ in 0..2 {
            let mut loads = vec![0; prices.len()];
            self.for_each_dearest(&prices, |cell, dearest| loads[cell] += prices[dearest])?;
            let mut highest = vec![1; prices.len()];
            self.for_each_dearest(&loads, |cell, other| highest[cell] = loads[other].max(highest[cell]))?;
            for cell in self.board.crates() {
                let scaled = u64::from(prices[cell]) * u64::from(UNIT) / u64::from(highest[cell]);
                prices[cell] = u32::try_from(scaled).unwrap_or(0);
            }
        }
        let total: u64 = prices.into_iter().map(u64::from).sum();
        usize::try_from(total.div_ceil(UNIT.into())).ok()
    }

    /// For each floor cell and each of its arms, visits the cell on it with the highest value.
    /// Returns `None` if it is stopped.
    fn for_each_dearest<T: PartialOrd>(&self, values: &[T], mut visit: impl FnMut(CellIndex, CellIndex)) -> Option<()> {
        let board = self.board;
        // A sliding window of (steps from the wall, cell), whose values fall from front to back.
        let mut window = VecDeque::<(usize, CellIndex)>::new();
        for (turn, first) in board.floor().enumerate() {
            if turn % 256 == 255 && self.stop.is_due() {
                return None;
            }
            for direction in Direction::ALL {
                if board.square(board.step(first, direction.opposite())) != Square::Wall {
                    continue;
                }
                window.clear();
                window.push_back((0, first));
                for (steps, cell) in (1..).zip(board.arm(first, direction, Range::Infinite)) {
                    if steps - window[0].0 > self.range.cells() {
                        window.pop_front();
                    }
                    visit(cell, window[0].1);
                    while window.back().is_some_and(|&(_, last)| values[last] <= values[cell]) {
                        window.pop_back();
                    }
                    window.push_back((steps, cell));
                }
            }
        }
        Some(())
    }
}
