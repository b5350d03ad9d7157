//! The backtracking greedy player against a plain depth-first search, and fatal steps against the exhaustive one.

use super::*;
use crate::solve::backtracking::backtracking_route;
use crate::solve::outlook::{NodeBudget, Oracle};
use crate::solve::stranding::FOR_BACKTRACKING;

/// Tries every choice in order, and knows of no dead end that it has not been down.
fn depth_first(model: &Model, so_far: &PartialRoute, seen: &mut FxHashSet<State>) -> Option<Route> {
    if so_far.after.grid.is_cleared() {
        return Some(so_far.steps.clone());
    }
    if !seen.insert(so_far.after.clone()) {
        return None;
    }
    let mut choices = Vec::new();
    so_far.nearest_strike(model, |strike| {
        choices.push(strike.clone());
        false
    });
    choices.into_iter().chain(so_far.strikes(model)).find_map(|choice| depth_first(model, &choice, seen))
}

fn problems() -> Vec<Problem> {
    [mixed(31, 250, 8), restricted(32, 100, 8), stacked(33, 150), gated(34, 100, 3)]
        .concat()
        .iter()
        .map(Problem::new)
        .collect()
}

fn stranding(problem: &Problem, begin: &str) -> Option<Stranding> {
    Stranding::beside(problem, &begin.parse().unwrap_or_default(), None, &Stop::default())
}

#[test]
fn backtracking_takes_the_first_route_of_a_depth_first_search() {
    let mut rescued = 0;
    for problem in &problems() {
        let plain = depth_first(&problem.model, &PartialRoute::new(&problem.start), &mut FxHashSet::default());
        let mut oracle = Oracle::new(problem, FOR_BACKTRACKING, &Stop::default());
        assert_eq!(backtracking_route(problem, &mut oracle, u64::MAX, None), plain, "{problem:?}");
        assert!(oracle.has_settled_all(), "{problem:?}");
        match problem.check(&nearest_route(problem)) {
            Ok(nearest) => assert_eq!(Some(nearest.route), plain, "{problem:?}"),
            Err(_) => rescued += usize::from(plain.is_some()),
        }
    }
    assert!(rescued > 50, "{rescued}");
}

#[test]
fn backtracking_clears_every_level_that_has_a_route_even_if_dead_ends_are_not_settled() {
    let mut unsettled = 0;
    for (problem, in_all) in problems().iter().zip([0, 1].into_iter().cycle()) {
        let spare = any_route(problem, &patient());
        let mut oracle = Oracle::new(problem, NodeBudget { a_question: 0, in_all }, &Stop::default());
        let route = backtracking_route(problem, &mut oracle, 0, spare.as_ref());
        assert_eq!(route.map(|it| problem.check(&it).is_ok()), exhaustive(problem).map(|_| true), "{problem:?}");
        unsettled += usize::from(!oracle.has_settled_all());
    }
    assert!(unsettled > 0);
}

#[test]
fn the_fatal_step_is_the_first_after_which_there_is_no_route() {
    let mut kinds = FxHashSet::default();
    for problem in &problems() {
        let Some(Stranding { steps, clearable, fatal, .. }) = stranding(problem, "") else { continue };
        let turns = problem.turns(&steps).unwrap();
        let first_lost = (1..=turns.len()).find(|&done| exhaustive(&problem.after(&turns[..done])).is_none());
        assert_eq!(fatal.as_ref().map(|it| (it.step, it.proved)), first_lost.map(|it| (it, true)), "{problem:?}");
        assert_eq!(clearable, Some(first_lost.is_none()), "{problem:?}");
        assert!(fatal.is_none_or(|fatal| !fatal.lost.is_empty()), "{problem:?}");
        kinds.insert(first_lost.map(|step| turns[step - 1].step.is_swing()));
    }
    assert_eq!(kinds.len(), 3, "a hit, a move, and no fatal step at all");
}

#[test]
fn an_opening_is_kept_and_counted() {
    let problem = Problem::new(&from_bottom_rows(Rules::Classic, &["O1_____M.___", "________1___"]));
    let Stranding { fatal, backtracking, .. } = stranding(&problem, "L").unwrap();
    let fatal = fatal.unwrap();
    assert_eq!((fatal.step, fatal.at, fatal.lost), (3, Cell::new(6, 10), vec![Cell::new(6, 3)]));
    assert_eq!(backtracking.route.to_string(), "LLLLLLSRRRRRRRS");
}

#[test]
fn a_search_that_was_cut_short_takes_the_backtracking_route() {
    let problem = Problem::new(&BuiltIn::find("greedy-trap").unwrap().level());
    let solution = Solution::default().with_stranding(&problem, 1, &Stop::default());
    assert_eq!(solution.verdict, Verdict::Feasible);
    assert_eq!(solution.best, solution.stranding.map(|stranding| stranding.backtracking));
}
