//! The default method: four searches that take turns until the bound meets the best clearing.
//!
//! Turns are dealt by counted work, roughly nanoseconds, and not by the clock. So a search that
//! ends before its time limit gives the same answer on every run.

use super::anneal::{Annealer, MOVES_PER_CRATE};
use super::beam::beam;
use super::cut::BranchAndCut;
use super::instance::Instance;
use super::prices::Prices;
use super::rooms::Rooms;

const PRICE_STEPS: u16 = 400;
/// Width times cells, which keeps a beam within about 200 MB.
const MAX_BEAM_AREA: usize = 4_000_000;
const MAX_ANNEALED_CRATES: usize = 400_000;

#[derive(Clone, Copy)]
enum Searcher {
    Prices,
    Beam,
    Anneal,
    Prove,
}

pub fn search(instance: &Instance<'_>) {
    let Instance { start, incumbent, stop, .. } = instance;
    let board = start.board;
    let (cells, crates) = (board.cell_count(), start.standing);
    let mut prices = Prices::new(board, start.range, stop);
    instance.prove(prices.bound().unwrap_or(0));
    if instance.is_over() {
        return;
    }
    let rooms = (crates <= MAX_ANNEALED_CRATES).then(|| Rooms::new(board));
    let mut annealer = rooms.as_ref().map(|rooms| Annealer::new(instance, rooms));
    let mut tree = rooms.as_ref().and_then(|rooms| BranchAndCut::new(instance, rooms));
    let sweep_work = crates * MOVES_PER_CRATE * (60 + 2 * start.range.cells().min(board.rows() + board.columns()));
    let mut width = 1_usize;
    while !instance.is_over() {
        let converged = prices.steps == PRICE_STEPS;
        let beam_work = (width * incumbent.cost() as usize).saturating_mul(cells * (30 + cells / 100));
        // Each is ranked by its work so far over its share. A beam cannot pause, so it pays in advance.
        let turns = [
            (!converged).then(|| (Searcher::Prices, usize::from(prices.steps) * cells * 50)),
            (converged && width * cells <= MAX_BEAM_AREA).then_some((Searcher::Beam, beam_work)),
            annealer.as_ref().map(|annealer| (Searcher::Anneal, annealer.sweeps as usize * sweep_work / 2)),
            tree.as_ref().map(|tree| (Searcher::Prove, tree.work / 5)),
        ];
        match turns.into_iter().flatten().min_by_key(|&(_, work)| work) {
            None => break,
            Some((Searcher::Prices, _)) => {
                if prices.improve().is_some() && prices.steps.is_multiple_of(10) {
                    instance.prove(prices.bound().unwrap_or(0));
                }
            }
            Some((Searcher::Beam, _)) => {
                beam(instance, width, &prices);
                width *= 2;
            }
            Some((Searcher::Anneal, _)) => annealer.iter_mut().for_each(Annealer::cool),
            Some((Searcher::Prove, _)) => tree = tree.and_then(BranchAndCut::step),
        }
    }
}
