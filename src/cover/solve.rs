//! Solving a board: greedy first, then the method, and the checks of its answer.

use super::board::{Board, Range};
use super::clearing::check;
use super::greedy::greedy;
use super::instance::Instance;
use super::{Method, Options, Solution, brute, exact};
use crate::anytime::{Improvement, NEVER, Progress};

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
    let (sealed, board) = (board.clone().wall_up_sealed_crates(), &board.reachable_part());
    let tell = |now: Improvement<_>| observer(now.progress);
    let instance = Instance::new(board, range, options, &tell);
    let greedy = sealed.is_empty().then(|| greedy(instance.start.clone(), stop)).flatten();
    if let Some(greedy) = &greedy {
        instance.incumbent.offer(greedy);
    }
    // A blast has four arms.
    instance.prove(if sealed.is_empty() { instance.start.standing.div_ceil(4) } else { NEVER as usize });
    match (method, &greedy) {
        (Method::Greedy, _) | (_, None) => {}
        (Method::Exact, Some(_)) => exact::search(&instance),
        (Method::Brute, Some(_)) => brute::search(&instance),
    }
    let Progress { seconds, lower_bound, nodes, .. } = instance.incumbent.progress();
    let bombs: Option<Vec<_>> =
        instance.incumbent.best().map(|best| best.into_iter().map(|cell| board.position(cell)).collect());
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
        verdict: instance.incumbent.verdict(),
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
