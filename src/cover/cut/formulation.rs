//! The set-partitioning model of one board: its first rows, its cuts, and what a solution means.

use itertools::Itertools;

use super::cliques::Conflicts;
use super::landmarks::{self, Landmark};
use super::shots::{Shot, shots};
use super::simplex::{Row, Sense, Simplex};
use crate::cover::rooms::Rooms;
use crate::cover::state::BoardState;
use crate::host::Stop;

/// Beyond these sizes the dense basis inverse is too large, and finding cuts too slow.
const MAX_CRATES: usize = 1_000;
const MAX_CELLS: usize = 100_000;
/// Of each kind.
const CUTS_PER_ROUND: usize = 30;

pub struct Formulation<'a> {
    pub start: &'a BoardState<'a>,
    pub shots: Vec<Shot>,
    rooms: &'a Rooms,
    conflicts: Option<Conflicts>,
    rng: fastrand::Rng,
}

impl<'a> Formulation<'a> {
    /// The model and its relaxation without cuts, or `None` for a board that is too large.
    pub fn new(start: &'a BoardState<'a>, rooms: &'a Rooms, stop: &Stop) -> Option<(Self, Simplex)> {
        let board = start.board;
        if start.standing > MAX_CRATES || board.cell_count() > MAX_CELLS {
            return None;
        }
        let shots = shots(board, start.range, stop)?;
        let mut hitting = vec![Vec::new(); board.cell_count()];
        for (index, shot) in (0_u32..).zip(&shots) {
            shot.crates().for_each(|cell| hitting[cell].push(index));
        }
        let mut rng = fastrand::Rng::with_seed(1);
        let mut simplex = Simplex::new(shots.len(), &mut rng);
        for cell in board.crates() {
            let columns = hitting[cell].as_slice().into();
            simplex.add_row(Row { columns, sense: Sense::Exactly, count: 1, optional: false });
        }
        let conflicts = Conflicts::new(board, &shots);
        Some((Self { start, shots, rooms, conflicts, rng }, simplex))
    }

    /// Adds cuts that the solution violates, and returns whether there were any.
    pub fn cut(&mut self, simplex: &mut Simplex, stop: &Stop) -> bool {
        let rows = simplex.rows.len();
        let support = simplex.support();
        let used: Vec<_> = support.iter().map(|&(shot, value)| (&self.shots[shot], value)).collect();
        let found = landmarks::violated(self.start.board, self.rooms, &used, &mut self.rng, stop);
        for landmark in found.iter().take(CUTS_PER_ROUND) {
            self.add_landmark(simplex, landmark);
        }
        if let Some(conflicts) = &self.conflicts {
            // The shots that the next solution is likeliest to use get first pick of a place.
            let costs = simplex.reduced_costs().sorted_unstable_by(|a, b| a.1.total_cmp(&b.1));
            let others: Vec<_> = costs.map(|(shot, _)| shot).collect();
            for clique in conflicts.violated(&support, &others, CUTS_PER_ROUND) {
                let columns = simplex.columns_where(|shot| clique.contains(shot));
                simplex.add_row(Row { columns, sense: Sense::AtMost, count: 1, optional: true });
            }
        }
        simplex.rows.len() > rows
    }

    pub fn add_landmark(&self, simplex: &mut Simplex, landmark: &Landmark) {
        let columns = simplex.columns_where(|shot| landmark.includes(&self.shots[shot]));
        simplex.add_row(Row { columns, sense: Sense::AtLeast, count: 1, optional: true });
    }

    /// Fires the shots that a solution uses much of, for as long as any is ready.
    pub fn play(&self, mut support: Vec<(usize, f64)>) -> BoardState<'a> {
        support.retain(|&(_, value)| value > 0.3);
        support.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut waiting: Vec<_> = support.into_iter().map(|(shot, _)| &self.shots[shot]).collect();
        let mut state = self.start.clone();
        while let Some(next) = waiting.iter().position(|shot| shot.is_ready(&state)) {
            let shot = waiting.remove(next);
            if shot.crates().any(|cell| state.has_crate(cell)) {
                state.fire(shot.cell);
            }
        }
        state
    }
}
