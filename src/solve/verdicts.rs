//! What is to blame where there is no route, and what a verdict under some rules does not say about the real game.

use std::time::Duration;

use itertools::Itertools;

use super::{Solution, SolveOptions, search_after};
use crate::anytime::Verdict;
use crate::level::{CostOverrides, Enemy, Hammer, Level, Rules, Tricks};
use crate::rules::{Model, Problem, Route};

/// Any route will do to show that a variant of a problem has one, so those searches start short.
const NODE_LIMITS: [u64; 3] = [300, 3_000, 30_000];
/// The player is told which trick he needs even if the search has used up his time limit.
const LEAST_TIME_FOR_TRICKS: Duration = Duration::from_secs(1);

/// Makes the solution of `problem`, which is `level` or a later state of it, fit to be told of that level.
///
/// Where there is no route, the forbidden tricks are the first suspects. Then no rule set has Spike, who breaks things and
/// knocks the player down, so the rules that claim to be the game's prove nothing about a level with him. And what the
/// older rules prove unclearable, the game's may clear.
pub fn for_level(level: &Level, problem: &Problem, options: &SolveOptions, mut solution: Solution) -> Solution {
    let has_spike = level.enemies().iter().any(|&(_, enemy)| enemy == Enemy::Foreman);
    let physics = problem.model.physics();
    solution.leaves_out_spike = has_spike && physics.is_timed;
    let Some(reason) = &mut solution.reason else { return solution };
    if solution.leaves_out_spike {
        solution.verdict = Verdict::Unknown;
    }
    let left = options.time_limit.saturating_sub(Duration::from_secs_f64(solution.seconds));
    let (memory_limit, stop) = (options.memory_limit, options.stop.clone());
    let plain = SolveOptions { memory_limit, stop, ..SolveOptions::default() };
    if let Some(blame) = blame_tricks(problem, &solution.begin, &plain.within(left.max(LEAST_TIME_FOR_TRICKS))) {
        *reason = format!("{blame}: {reason}");
    } else if solution.leaves_out_spike {
        reason.insert_str(0, "no route exists without Spike's help: ");
    } else if physics.hits_bombs_and_pillars && !physics.is_timed && solution.begin.steps().is_empty() {
        if let Some(hammer) = hammer_that_clears(problem, &plain.within(left)) {
            *reason = format!("{reason}; but the {} do clear it", Rules::Game.in_words(hammer));
        } else if has_spike {
            *reason += "; but these rules leave out Spike, who may open a way";
        }
    }
    solution
}

/// Names each least set of forbidden tricks that is found to give a route. None if even all of them give none.
fn blame_tricks(problem: &Problem, begin: &Route, options: &SolveOptions) -> Option<String> {
    let forgone = Some(problem.tricks_forgone()).filter(|tricks| !tricks.is_empty())?;
    let clears_with = |tricks| {
        let freer = problem.allowing(tricks);
        NODE_LIMITS.into_iter().find_map(|nodes| has_route(&freer, begin, options, nodes))
    };
    let Some(is_the_cause) = clears_with(forgone) else {
        let tricks = forgone.in_words();
        return Some(format!("no route exists without {tricks}, and it is not settled whether --forbid is the cause"));
    };
    if !is_the_cause {
        return None;
    }
    let mut enough: Vec<Tricks> = Vec::new();
    // The smaller sets come first.
    for tricks in forgone.iter().powerset().skip(1).map(Tricks::from_iter) {
        let is_least = enough.iter().all(|&smaller| smaller | tricks != tricks);
        if is_least && (tricks == forgone || clears_with(tricks) == Some(true)) {
            enough.push(tricks);
        }
    }
    let choices = enough.iter().map(|tricks| tricks.iter().join(" and ")).join(", or else ");
    Some(format!("no route exists because of --forbid (allowing {choices} gives one)"))
}

/// The problem's hammer, or the golden one, if it has a route under `game`.
fn hammer_that_clears(problem: &Problem, options: &SolveOptions) -> Option<Hammer> {
    let mut hammers = [problem.model.hammer, Hammer::Golden].into_iter().dedup().collect_vec();
    for nodes in NODE_LIMITS {
        for hammer in hammers.clone() {
            let model =
                Model::with_hammer(Rules::Game, hammer, CostOverrides::default()).forbidding(problem.model.forbidden);
            match has_route(&Problem { model, start: problem.start.clone() }, &Route::default(), options, nodes) {
                Some(true) => return Some(hammer),
                Some(false) => hammers.retain(|&other| other != hammer),
                None => {}
            }
        }
    }
    None
}

/// None if so many nodes do not tell.
fn has_route(problem: &Problem, begin: &Route, options: &SolveOptions, nodes: u64) -> Option<bool> {
    let options = SolveOptions { node_limit: Some(nodes), ..options.clone() };
    let solution = search_after(problem, begin, &options, &|_| ()).ok()?;
    (solution.verdict != Verdict::Unknown).then_some(solution.best.is_some())
}
