//! Every blast that could ever happen on a board: the columns of the set-partitioning model.

use crate::cover::board::{Board, CellIndex, Direction, Range, Square};
use crate::cover::state::{BoardState, Hits, hit_count};
use crate::host::Stop;

const MAX_SHOTS: usize = 250_000;
const MAX_NEEDS: usize = 5_000_000;
/// A limit on cells times arm length, the cost of looking along every arm.
const MAX_SIGHT: usize = 60_000_000;

/// A bomb's cell together with the crates that it destroys.
pub struct Shot {
    pub cell: CellIndex,
    pub hits: Hits,
    /// The crates that must be gone first: the one on its cell, and those that its arms cross.
    pub needs: Vec<CellIndex>,
}

impl Shot {
    pub fn crates(&self) -> impl Iterator<Item = CellIndex> {
        self.hits.into_iter().flatten()
    }

    pub fn is_ready(&self, state: &BoardState<'_>) -> bool {
        state.region.contains(self.cell) && !self.needs.iter().any(|&cell| state.has_crate(cell))
    }
}

/// Lists the shots. Gives up if it is stopped or there are too many.
///
/// Each bomb of a shortest clearing destroys something and each crate falls once, so the clearing
/// is a partition of the crates into shots. A shot is left out if it has a stand-in of higher rank:
/// moving the first such bomb there spoils nothing later, and ranks cannot rise for ever.
pub fn shots(board: &Board, range: Range, stop: &Stop) -> Option<Vec<Shot>> {
    if board.cell_count().saturating_mul(range.cells().min(board.rows() + board.columns())) > MAX_SIGHT {
        return None;
    }
    let arms = |cell| Direction::ALL.map(|direction| crates_on_arm(board, cell, direction, range));
    // An arm hits one of its crates or none. Cells rank by how many blasts that allows.
    let mut choices = vec![0_usize; board.cell_count()];
    for cell in board.floor() {
        choices[cell] = arms(cell).iter().map(|arm| arm.len() + 1).product();
    }
    if choices.iter().map(|choices| choices.saturating_sub(1)).sum::<usize>() > MAX_SHOTS {
        return None;
    }
    let (mut shots, mut all_needs) = (Vec::new(), 0);
    for cell in board.floor().filter(|&cell| choices[cell] > 1) {
        let arms = arms(cell);
        for mut choice in 0..choices[cell] {
            let mut needs = Vec::from_iter((board.square(cell) == Square::Crate).then_some(cell));
            let hits = arms.each_ref().map(|arm| {
                let gone = choice % (arm.len() + 1);
                choice /= arm.len() + 1;
                needs.extend(&arm[..gone]);
                arm.get(gone).copied()
            });
            let outranks = |other: CellIndex| (choices[other], other) > (choices[cell], cell);
            if hit_count(&hits) > 0
                && !stand_ins(board, range, cell, &hits).any(outranks)
                && !is_shut_in(board, cell, &hits)
            {
                all_needs += needs.len();
                shots.push(Shot { cell, hits, needs });
            }
        }
        if all_needs > MAX_NEEDS || stop.is_due() {
            return None;
        }
    }
    Some(shots)
}

fn crates_on_arm(board: &Board, from: CellIndex, direction: Direction, range: Range) -> Vec<CellIndex> {
    board.arm(from, direction, range).filter(|&cell| board.square(cell) == Square::Crate).collect()
}

/// The cells from which a bomb is sure to destroy all that a shot does. If the hits are in one
/// line, those are the cells that the blast covers along it and that have every hit in range.
fn stand_ins(board: &Board, range: Range, from: CellIndex, hits: &Hits) -> impl Iterator<Item = CellIndex> {
    let (line, step) = match hits {
        [_, _, None, None] => (&Direction::ALL[..2], board.stride()),
        [None, None, _, _] => (&Direction::ALL[2..], 1),
        _ => (&Direction::ALL[..0], 1),
    };
    let covered = line
        .iter()
        .flat_map(move |&direction| board.arm(from, direction, range).take_while(|&cell| !hits.contains(&Some(cell))));
    covered.filter(move |cell| hits.iter().flatten().all(|hit| hit.abs_diff(*cell) / step <= range.cells()))
}

/// Whether the very crates that a shot hits keep the player from its cell. Only small pockets
/// are explored; to miss one merely keeps a shot that no clearing uses.
fn is_shut_in(board: &Board, from: CellIndex, hits: &Hits) -> bool {
    const POCKET: usize = 48;
    let mut pocket = Vec::with_capacity(POCKET);
    board.flood(from, |cell| {
        let new = pocket.len() < POCKET && !hits.contains(&Some(cell)) && !pocket.contains(&cell);
        pocket.extend(new.then_some(cell));
        new
    });
    pocket.len() < POCKET && !pocket.contains(&board.start())
}
