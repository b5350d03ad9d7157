//! The searches against a plain one, which tries every step from every state.

mod backtracking;
mod by_hand;
pub mod levels;
mod optima;
mod techniques;
mod verdicts;

use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use strum::VariantArray;

use self::levels::*;
use super::bound::{Hints, Strength};
use super::state::{Domain, SearchState, Successors};
use super::strikes::PartialRoute;
use super::*;
use crate::level::random::from_bottom_rows;
use crate::level::{BuiltIn, Cell, Cells, Level, Rules, Tile, Trick, Tricks};
use crate::rules::{Step, Turn};

/// Dijkstra's algorithm over whole states.
pub fn exhaustive(problem: &Problem) -> Option<u32> {
    let mut queue = BTreeMap::from([(0, vec![problem.start.clone()])]);
    let mut earliest = FxHashMap::from_iter([(problem.start.clone(), 0)]);
    while let Some((frames, states)) = queue.pop_first() {
        if states.iter().any(|state| state.grid.is_cleared()) {
            return Some(frames);
        }
        for turn in states.iter().flat_map(|state| legal_turns(&problem.model, state)) {
            if earliest.get(&turn.after).is_none_or(|&known| frames + turn.frames < known) {
                earliest.insert(turn.after.clone(), frames + turn.frames);
                queue.entry(frames + turn.frames).or_default().push(turn.after);
            }
        }
    }
    None
}

fn legal_turns(model: &Model, state: &State) -> impl Iterator<Item = Turn> {
    Step::ALL.into_iter().filter_map(|step| model.step(state, step).ok())
}

fn level01(rules: Rules) -> Level {
    BuiltIn::find("level01").unwrap().level().with_rules(rules)
}

/// No limit, so that no test depends on the machine's speed.
fn patient() -> SolveOptions {
    SolveOptions { time_limit: Duration::MAX, ..SolveOptions::default() }
}

fn plain_method() -> SolveOptions {
    SolveOptions { method: Method::Mst, ..patient() }
}

fn without(techniques: &[Technique]) -> SolveOptions {
    SolveOptions { without: techniques.to_vec(), ..patient() }
}

fn solved(level: &Level, options: &SolveOptions) -> Solution {
    search(&Problem::new(level), options, &|_| {})
}

fn optimum(level: &Level) -> Option<u32> {
    solved(level, &patient()).best.map(|best| best.frames)
}

#[track_caller]
fn assert_settled(solution: &Solution, truth: Option<u32>, case: std::fmt::Arguments) {
    let verdict = if truth.is_some() { Verdict::Optimal } else { Verdict::Unclearable };
    let found = (solution.verdict, solution.best.as_ref().map(|best| best.frames), solution.lower_bound);
    assert_eq!(found, (verdict, truth, truth.unwrap_or(0)), "{case}");
    assert_eq!(solution.reason.is_some(), truth.is_none(), "{case}");
    assert!(solution.history.iter().all(|now| now.lower_bound <= truth.unwrap_or(NEVER)), "{case}");
}

#[track_caller]
fn assert_settles(level: &Level, options: &SolveOptions, truth: Option<u32>) -> Solution {
    let solution = solved(level, options);
    assert_settled(&solution, truth, format_args!("{level}{options:?}"));
    solution
}

/// Returns the routes of the levels that have one.
#[track_caller]
fn assert_equals_exhaustive(levels: &[Level], options: &SolveOptions) -> Vec<PricedRoute> {
    levels.iter().filter_map(|level| assert_settles(level, options, exhaustive(&Problem::new(level))).best).collect()
}
