//! Why there is no route, and what a verdict under some rules does not say about the real game.

use std::time::Duration;

use super::bound::{Bounder, Hints};
use super::state::{Domain, SearchState};
use super::{Solution, SolveOptions, search, strikes};
use crate::anytime::Verdict;
use crate::level::{Cell, Cells, CostOverrides, Enemy, Hammer, Level, Rules};
use crate::rules::{Model, Problem};

/// For a level that is proved unclearable: the reason, and the tiles that it names.
pub fn why_unclearable(problem: &Problem) -> (String, Cells) {
    let options = SolveOptions::default();
    let mut bounder = Bounder::new(Domain::new(problem, &options), &options);
    if let Err(dead_end) = bounder.survey(&SearchState::new(&problem.start), &mut Hints::default()) {
        return (dead_end.in_words(&problem.start.grid), dead_end.cells());
    }
    // No single target is hopeless from the start, so follow the most promising strikes until one is.
    let mut state = problem.start.clone();
    loop {
        let mut example = None;
        let viable = strikes::strikes(&problem.model, &state).into_iter().find_map(|strike| {
            let dead_end = bounder.survey(&SearchState::new(&strike.after), &mut Hints::default()).err();
            let lost = dead_end.map(|dead_end| (dead_end.target(), strike.after.grid[dead_end.target()]));
            example = example.or(lost.map(|lost| (lost, Some(strike.cell).filter(|&hit| hit != lost.0))));
            dead_end.is_none().then_some(strike.after)
        });
        if let Some(next) = viable {
            state = next;
            continue;
        }
        let first_left = state.grid.targets().first().map(|cell| ((cell, state.grid[cell]), None));
        let ((cell, tile), hit) = example.or(first_left).expect("an unclearable level keeps a target");
        let cause = |hit: Cell| format!(" after a hit on the {} at {hit}", state.grid[hit]);
        let cause = hit.map(cause).unwrap_or_default();
        let words = format!("every order of hits loses a target, such as the {tile} at {cell}{cause}");
        return (words, hit.into_iter().chain([cell]).collect());
    }
}

/// Makes the solution of `problem`, which is `level` or a later state of it, fit to be told of that level.
///
/// No rule set has Spike, who breaks things and knocks the player down. So the rules that claim to be the game's prove
/// nothing about a level with him. And what the older rules prove unclearable, the game's may clear.
pub fn for_level(level: &Level, problem: &Problem, options: &SolveOptions, mut solution: Solution) -> Solution {
    let has_spike = level.enemies().iter().any(|&(_, enemy)| enemy == Enemy::Foreman);
    let physics = problem.model.rules.physics();
    solution.leaves_out_spike = has_spike && physics.is_timed;
    let Some(reason) = &mut solution.reason else { return solution };
    if solution.leaves_out_spike {
        solution.verdict = Verdict::Unknown;
        reason.insert_str(0, "no route exists without Spike's help: ");
    } else if physics.hits_bombs_and_pillars && !physics.is_timed && solution.begin.steps().is_empty() {
        let left = options.time_limit.saturating_sub(Duration::from_secs_f64(solution.seconds));
        let (stop, memory_limit) = (options.stop.within(left), options.memory_limit);
        if let Some(hammer) = hammer_that_clears(problem, &SolveOptions { memory_limit, stop, ..Default::default() }) {
            *reason = format!("{reason}; but the {} do clear it", Rules::Game.in_words(hammer));
        } else if has_spike {
            *reason += "; but these rules leave out Spike, who may open a way";
        }
    }
    solution
}

/// The problem's hammer, or the golden one, if it has a route under `game`. Any will do, so the searches start short.
fn hammer_that_clears(problem: &Problem, options: &SolveOptions) -> Option<Hammer> {
    let mut hammers = vec![problem.model.hammer, Hammer::Golden];
    hammers.dedup();
    for nodes in [300, 3_000, 30_000] {
        for hammer in hammers.clone() {
            let model =
                Model::with_hammer(Rules::Game, hammer, CostOverrides::default()).forbidding(problem.model.forbidden);
            let options = SolveOptions { node_limit: Some(nodes), ..options.clone() };
            match search(&Problem { model, start: problem.start.clone() }, &options, &|_| {}).verdict {
                Verdict::Optimal | Verdict::Feasible => return Some(hammer),
                Verdict::Unclearable => hammers.retain(|&other| other != hammer),
                Verdict::Unknown => {}
            }
        }
    }
    None
}
