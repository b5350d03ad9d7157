//! The default method: four searches that take turns until the bound meets the best clearing.
//!
//! Turns are dealt by counted work, roughly nanoseconds, and not by the clock. So a search that
//! ends before its time limit gives the same answer on every run.

use super::anneal::{Annealer, MOVES_PER_CRATE};
use super::beam::beam;
use super::board::CellIndex;
use super::cut::{BranchAndCut, StepResult};
use super::instance::Instance;
use super::prices::Prices;
use super::rooms::Rooms;
use crate::anytime::Incumbent;
use crate::host::Stop;

const PRICE_STEPS: u16 = 400;
/// Width times cells, which keeps a beam within about 200 MB.
const MAX_BEAM_AREA: usize = 4_000_000;
const MAX_ANNEALED_CRATES: usize = 400_000;
const HOT: f64 = 0.16;
const COLD: f64 = 0.04;

#[derive(Clone, Copy)]
enum Searcher {
    Prices,
    Beam,
    Anneal,
    Prove,
}

pub fn search(instance: &Instance<'_>, greedy: Vec<CellIndex>) {
    let Instance { start, incumbent, stop, .. } = instance;
    let board = start.board();
    let (cells, crates) = (board.cell_count(), start.standing());
    let mut prices = Prices::new(board, start.range(), stop);
    instance.prove(prices.bound().unwrap_or(0));
    if instance.is_over() {
        return;
    }
    let rooms = (crates <= MAX_ANNEALED_CRATES).then(|| Rooms::new(board));
    let mut cooling = rooms.as_ref().map(|rooms| Cooling::new(Annealer::new(start, rooms), greedy));
    let mut tree = rooms.as_ref().and_then(|rooms| BranchAndCut::new(start, rooms, stop));
    let sweep_work = crates * MOVES_PER_CRATE * (60 + 2 * start.range().cells().min(board.rows() + board.columns()));
    let mut width = 1_usize;
    while !instance.is_over() {
        let converged = prices.steps() == PRICE_STEPS;
        let best = incumbent.cost() as usize;
        let beam_work = (width * best).saturating_mul(cells * (30 + cells / 100));
        // Each is ranked by its work so far over its share. A beam cannot pause, so it pays in advance.
        let turns = [
            (!converged).then(|| (Searcher::Prices, usize::from(prices.steps()) * cells * 50)),
            (converged && width * cells <= MAX_BEAM_AREA).then_some((Searcher::Beam, beam_work)),
            cooling.as_ref().map(|cooling| (Searcher::Anneal, cooling.sweeps * sweep_work / 2)),
            tree.as_ref().map(|tree| (Searcher::Prove, tree.work / 5)),
        ];
        match turns.into_iter().flatten().min_by_key(|&(_, work)| work) {
            None => break,
            Some((Searcher::Prices, _)) => {
                if prices.improve().is_some() && prices.steps().is_multiple_of(10) {
                    instance.prove(prices.bound().unwrap_or(0));
                }
            }
            Some((Searcher::Beam, _)) => {
                if let Some(clearing) = beam(start, width, best - 1, &prices, stop) {
                    incumbent.offer(&clearing);
                }
                width *= 2;
            }
            Some((Searcher::Anneal, _)) => cooling.iter_mut().for_each(|cooling| cooling.sweep(incumbent, stop)),
            Some((Searcher::Prove, _)) => tree = tree.and_then(|tree| branch_and_cut(tree, instance)),
        }
    }
}

/// Asks whether the lower bound can be met: the tightest budget prunes hardest, and either answer is progress.
fn branch_and_cut<'a>(mut tree: BranchAndCut<'a>, instance: &Instance<'_>) -> Option<BranchAndCut<'a>> {
    let step = tree.step(instance.budget.unwrap_or(instance.incumbent.lower_bound() as usize));
    instance.incumbent.count_nodes(std::mem::take(&mut tree.nodes));
    match step {
        StepResult::Clearing(clearing) => instance.incumbent.offer(&clearing),
        StepResult::Bound(bound) => instance.prove(bound),
        StepResult::Nothing => {}
        StepResult::GaveUp => return None,
    }
    Some(tree)
}

/// Anneals from the best clearing again and again, each time twice as slowly, so any time limit suits it.
struct Cooling<'a> {
    annealer: Annealer<'a>,
    current: Vec<CellIndex>,
    sweeps: usize,
    left: u32,
    length: u32,
}

impl<'a> Cooling<'a> {
    fn new(annealer: Annealer<'a>, current: Vec<CellIndex>) -> Self {
        Self { annealer, current, sweeps: 0, left: 4, length: 4 }
    }

    fn sweep(&mut self, incumbent: &Incumbent<Vec<CellIndex>>, stop: &Stop) {
        if self.left == 0 {
            self.length = self.length.saturating_mul(2);
            self.left = self.length;
            self.current = incumbent.best().expect("greedy has offered one");
        }
        self.left -= 1;
        self.sweeps += 1;
        // A short run has no time to repair what heat would undo.
        let hot = HOT.min(COLD + 0.015 * f64::from(self.length.ilog2()));
        let temperature = COLD + (hot - COLD) * f64::from(self.left) / f64::from(self.length);
        self.current = self.annealer.sweep(&self.current, temperature, stop);
        incumbent.offer(&self.current);
    }
}
