//! Each clever part against a plain one, on seeded random boards and formulas.

mod files;
mod reduction;
mod rules;
mod search;

use super::board::{CellIndex, Direction};
use super::greedy::greedy;
use super::state::{BoardState, Hits, hit_count};
use super::*;
use crate::host::Stop;

fn ranges() -> [Range; 4] {
    ["1", "2", "3", "inf"].map(|range| range.parse().unwrap())
}

/// A board of up to `side` by `side` with up to `most_crates` crates, none of them sealed off.
fn random_board(rng: &mut fastrand::Rng, side: usize, most_crates: usize) -> Board {
    let (rows, columns) = (rng.usize(1..=side), rng.usize(side / 2..=side));
    let (walls, density) = (0.3 * rng.f64(), 0.2 + 0.7 * rng.f64());
    let player = (rng.usize(..rows), rng.usize(..columns));
    let board = Board::from_fn(rows, columns, player, |_, _| match (rng.f64() < walls, rng.f64() < density) {
        (true, _) => Square::Wall,
        (false, true) => Square::Crate,
        (false, false) => Square::Empty,
    });
    let mut crates: Vec<_> = board.crates().collect();
    rng.shuffle(&mut crates);
    let thinned = Board::from_fn(rows, columns, player, |row, column| {
        let cell = board.cell(row, column);
        if crates.iter().skip(most_crates).any(|&extra| extra == cell) { Square::Empty } else { board.square(cell) }
    });
    thinned.reachable_part()
}

/// Clauses have up to three literals, and may be empty, repeat a literal or hold both signs.
fn random_formula(rng: &mut fastrand::Rng, most_variables: i32, most_clauses: usize) -> Formula {
    let (variables, clauses) = (rng.i32(1..=most_variables), rng.usize(..=most_clauses));
    let mut words = vec![format!("p cnf {variables} {clauses}\n")];
    for _ in 0..clauses {
        let length = if rng.u8(..20) == 0 { 0 } else { rng.usize(1..=3) };
        words.extend((0..length).map(|_| (rng.i32(1..=variables) * if rng.bool() { 1 } else { -1 }).to_string()));
        words.push("0".into());
    }
    words.join(" ").parse().unwrap()
}
