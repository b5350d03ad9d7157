use itertools::iproduct;

use super::*;
use crate::anytime::Verdict;
use crate::cover::anneal::Annealer;
use crate::cover::beam::beam;
use crate::cover::cut::BranchAndCut;
use crate::cover::instance::Instance;
use crate::cover::prices::Prices;
use crate::cover::rooms::Rooms;

fn run(board: &Board, range: Range, method: Method, budget: Option<usize>) -> Solution {
    solve(board, range, &Options { method, budget, ..Options::default() })
}

/// Calls `test` with small boards and their optima by brute force.
fn for_small_boards(seed: u64, boards: usize, mut test: impl FnMut(&Board, Range, usize)) {
    let mut rng = fastrand::Rng::with_seed(seed);
    for _ in 0..boards {
        let board = random_board(&mut rng, 7, 15);
        for range in ranges() {
            let brute = run(&board, range, Method::Brute, None);
            assert_eq!(brute.verdict, Verdict::Optimal);
            test(&board, range, brute.lower_bound.unwrap());
        }
    }
}

#[track_caller]
fn assert_clears(board: &Board, range: Range, bombs: &[CellIndex]) {
    let bombs: Vec<_> = bombs.iter().map(|&cell| board.position(cell)).collect();
    assert_eq!(check(board, range, &bombs), Ok(()), "range {range}\n{board}");
}

#[test]
fn exact_equals_brute_and_a_budget_is_enough_from_the_optimum_up() {
    for_small_boards(1, 100, |board, range, optimum| {
        let exact = run(board, range, Method::Exact, None);
        assert_eq!((exact.count, exact.verdict), (Some(optimum), Verdict::Optimal), "range {range}\n{board}");
        for (method, budget) in iproduct!([Method::Exact, Method::Brute], optimum.saturating_sub(1)..=optimum + 1) {
            let answer = if budget >= optimum { Decision::Yes } else { Decision::No };
            assert_eq!(run(board, range, method, Some(budget)).answer, Some(answer));
        }
    });
}

/// In the full search a heuristic may find the optimum first, and hide a proof that overshoots.
#[test]
fn branch_and_cut_alone_finds_the_optimum_and_proves_no_more() {
    for_small_boards(3, 150, |board, range, optimum| {
        let (rooms, options) = (Rooms::new(board), Options::default());
        let instance = Instance::new(board, range, &options, &|_| ());
        let mut tree = BranchAndCut::new(&instance, &rooms).unwrap();
        while !instance.is_over() {
            tree = tree.step().unwrap_or_else(|| panic!("gave up at range {range}\n{board}"));
            assert!(instance.incumbent.lower_bound() as usize <= optimum, "range {range}\n{board}");
            instance.incumbent.best().inspect(|clearing| assert_clears(board, range, clearing));
        }
    });
}

#[test]
fn prices_never_pass_the_optimum_and_a_wide_beam_meets_it() {
    let mut tight = 0;
    for_small_boards(4, 30, |board, range, optimum| {
        let options = Options::default();
        let (instance, mut prices) =
            (Instance::new(board, range, &options, &|_| ()), Prices::new(board, range, &options.stop));
        for _ in 0..60 {
            assert!(prices.bound().unwrap() <= optimum, "range {range}\n{board}");
            prices.improve().unwrap();
        }
        tight += usize::from(prices.bound() == Some(optimum));
        // The beam looks for one bomb fewer than the best so far.
        instance.incumbent.offer(&vec![0; optimum + usize::from(optimum > 0)]);
        beam(&instance, 1 << 15, &prices);
        assert_clears(board, range, &instance.incumbent.best().unwrap());
    });
    assert!(tight > 40, "the bound was tight only {tight} times");
}

#[test]
fn annealing_keeps_a_clearing_at_any_heat() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut improved = 0;
    for _ in 0..25 {
        let board = random_board(&mut rng, 14, 90);
        for range in ranges() {
            let (rooms, options) = (Rooms::new(&board), Options::default());
            let instance = Instance::new(&board, range, &options, &|_| ());
            let mut clearing = greedy(instance.start.clone(), &options.stop).unwrap();
            let (greedy_count, mut annealer) = (clearing.len(), Annealer::new(&instance, &rooms));
            for temperature in [0.05, 0.05, 0.05, 0.3, 5.0, 5.0] {
                clearing = annealer.sweep(&clearing, temperature);
                assert_clears(&board, range, &clearing);
                improved += usize::from(clearing.len() < greedy_count);
            }
        }
    }
    assert!(improved > 0);
}

#[test]
fn a_stopped_search_keeps_its_clearing_and_claims_no_proof() {
    let board: Board = include_str!("../../../boards/courtyard.txt").parse().unwrap();
    for method in [Method::Exact, Method::Brute] {
        let options = Options { method, ..Options::default() };
        let solution = solve_with_progress(&board, ranges()[1], &options, |_| options.stop.request());
        assert_eq!((solution.verdict, solution.count), (Verdict::Feasible, solution.greedy));
        assert_eq!(solution.suffices(solution.lower_bound.unwrap()), Decision::Unknown);
    }
}
