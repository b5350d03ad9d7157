//! Solving a board: the methods, and what they share.

use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::board::{Board, CellIndex, Range};
use super::clearing::check;
use super::greedy::greedy;
use super::state::BoardState;
use super::{Solution, brute, exact};
use crate::anytime::{Cost, Incumbent, NEVER, Progress};
use crate::host::Stop;

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray, serde::Serialize)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Branch and cut, with a beam and annealing for good clearings early
    #[default]
    Exact,
    /// Always the bomb that destroys most crates
    Greedy,
    /// Breadth-first search over every position; for about 30 crates at most
    Brute,
}

/// Choices for a search. Start from [`Options::default`] and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// [`Method::Exact`] by default.
    pub method: Method,
    /// Stop as soon as it is known whether this many bombs are enough.
    pub budget: Option<usize>,
    /// Ends the search early. There is no time limit but one given by [`Stop::within`].
    pub stop: Stop,
}

impl Cost for Vec<CellIndex> {
    const IS_KEPT: bool = false;

    fn cost(&self) -> u32 {
        self.len().try_into().unwrap_or(NEVER)
    }
}

/// What a method works on.
pub struct Search<'a> {
    pub start: BoardState<'a>,
    pub incumbent: Incumbent<'a, Vec<CellIndex>>,
    pub budget: Option<usize>,
    pub stop: &'a Stop,
}

impl Search<'_> {
    /// Whether the question has been answered, or it is time to stop.
    pub fn is_over(&self) -> bool {
        let undecided = self.incumbent.lower_bound() as usize..self.incumbent.cost() as usize;
        undecided.is_empty() || self.budget.is_some_and(|budget| !undecided.contains(&budget)) || self.stop.is_due()
    }

    /// Takes a proof that no clearing is shorter than `bound`.
    pub fn prove(&self, bound: usize) {
        let bound = u32::try_from(bound).ok().filter(|&bound| bound <= self.incumbent.cost());
        self.incumbent.raise_bound(bound.expect("no clearing beats a lower bound"));
    }
}

/// Searches for a shortest clearing, until it is proved or the search is stopped.
#[must_use]
pub fn solve(board: &Board, range: Range, options: &Options) -> Solution {
    solve_with_progress(board, range, options, |_| {})
}

/// As [`solve()`], calling `observer` whenever the best clearing or the bound improves.
#[expect(clippy::missing_panics_doc, reason = "only a bug in the search fails its checks")]
pub fn solve_with_progress(
    board: &Board,
    range: Range,
    options: &Options,
    observer: impl Fn(Progress) + Sync,
) -> Solution {
    let Options { method, budget, ref stop } = *options;
    let incumbent = Incumbent::new(NEVER, &observer);
    let (sealed, board) = (board.clone().wall_up_sealed_crates(), &board.reachable_part());
    let search = Search { start: BoardState::new(board, range), incumbent, budget, stop };
    let greedy = sealed.is_empty().then(|| greedy(search.start.clone(), stop)).flatten();
    if let Some(greedy) = &greedy {
        search.incumbent.offer(greedy);
    }
    // A blast has four arms.
    search.prove(if sealed.is_empty() { search.start.standing().div_ceil(4) } else { NEVER as usize });
    match (method, &greedy) {
        (Method::Greedy, _) | (_, None) => {}
        (Method::Exact, Some(greedy)) => exact::search(&search, greedy.clone()),
        (Method::Brute, Some(_)) => brute::search(&search),
    }
    let Progress { seconds, lower_bound, nodes, .. } = search.incumbent.progress();
    let bombs: Option<Vec<_>> =
        search.incumbent.best().map(|best| best.into_iter().map(|cell| board.position(cell)).collect());
    if let Some(bombs) = &bombs {
        assert_eq!(check(board, range, bombs), Ok(()), "the search returned something that is not a clearing");
        assert!(lower_bound as usize <= bombs.len(), "a clearing beats the lower bound");
    }
    let reason = sealed.split_first().map(|(first, others)| {
        let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        format!("walls cut the player off from the crate at {first}{more}")
    });
    let solution = Solution {
        range,
        method,
        verdict: search.incumbent.verdict(),
        budget,
        answer: None,
        count: bombs.as_ref().map(Vec::len),
        lower_bound: sealed.is_empty().then_some(lower_bound as usize),
        greedy: greedy.as_ref().map(Vec::len),
        nodes,
        seconds: if sealed.is_empty() { seconds } else { 0.0 },
        reason,
        sealed,
        bombs,
    };
    Solution { answer: budget.map(|budget| solution.suffices(budget)), ..solution }
}
