//! Why there is no route, in words.

use super::SolveOptions;
use super::bound::Bounder;
use super::strikes::PartialRoute;
use crate::level::Cells;
use crate::rules::Problem;

/// For a level that is proved unclearable: the reason, and the tiles that it names.
pub fn why_unclearable(problem: &Problem) -> (String, Cells) {
    let mut bounder = Bounder::of(problem, &SolveOptions::default());
    if let Some(dead_end) = bounder.dead_end(&problem.start) {
        return (dead_end.in_words(&problem.start.grid), dead_end.cells());
    }
    // No single target is hopeless from the start, so follow the most promising strikes until one is.
    let mut so_far = PartialRoute::new(&problem.start);
    let mut strikes = so_far.strikes(&problem.model);
    while let Some(viable) = strikes.iter().position(|strike| bounder.dead_end(&strike.after).is_none()) {
        so_far = strikes.swap_remove(viable);
        strikes = so_far.strikes(&problem.model);
    }
    let example = strikes.first().and_then(|strike| Some((bounder.dead_end(&strike.after)?.target(), strike)));
    let first_left = so_far.after.grid.targets().first().map(|cell| (cell, &so_far));
    let (cell, losing) = example.or(first_left).expect("an unclearable level keeps a target");
    let hit = example.map(|_| losing.struck).filter(|&hit| hit != cell);
    let cause = hit.map(|hit| format!(" after a hit on the {} at {hit}", so_far.after.grid[hit])).unwrap_or_default();
    let words = format!("every order of hits loses a target, such as the {} at {cell}{cause}", losing.after.grid[cell]);
    (words, hit.into_iter().chain([cell]).collect())
}
