//! Finding routes and proving them.

mod best_first;
mod board;
mod bound;
mod branch_and_bound;
mod nearest;
mod options;
mod orders;
mod scoreboard;
mod solution;
mod strikes;
#[cfg(test)]
mod tests;

use board::{Board, Game};
use bound::{Bounder, Hints};
pub use branch_and_bound::{Branch, Outcome};
pub use nearest::{Leg, nearest_legs};
pub use options::{Method, SolveOptions, Technique};
pub use orders::Orders;
use scoreboard::{NEVER, Observer, Scoreboard};
pub use solution::Solution;

use crate::anytime::{Stop, Verdict};
use crate::rules::Problem;

/// Searches for the fastest route, telling `observer` of each improvement.
pub fn search(problem: &Problem, options: &SolveOptions, observer: Observer) -> Solution {
    conduct(problem, options, observer, |scoreboard, stop| match options.method {
        Method::Anytime => best_first::search(problem, options, scoreboard, stop),
        Method::Mst => branch_and_bound::search(problem, options, scoreboard, stop, &mut |_| {}),
    })
}

/// Runs the plain branch and bound, showing `observer` every branch.
pub fn trace_branches(problem: &Problem, options: &SolveOptions, observer: &mut dyn FnMut(&Branch)) -> Solution {
    conduct(problem, options, &|_| {}, |scoreboard, stop| {
        branch_and_bound::search(problem, options, scoreboard, stop, observer);
    })
}

/// The fastest route of each order of targets that takes at most `max_frames`; the `most` fastest if there are more.
pub fn routes_within(problem: &Problem, max_frames: u32, most: usize, stop: &Stop) -> Orders {
    // One more than is wanted tells whether there are more.
    let mut orders = orders::fastest(problem, &SolveOptions::default(), stop, &[], max_frames, most.saturating_add(1));
    orders.complete &= orders.routes.len() <= most;
    orders.routes.truncate(most);
    orders
}

/// What surrounds every method: nearest neighbour first, then the alternatives and the verdict.
fn conduct(
    problem: &Problem,
    options: &SolveOptions,
    observer: Observer,
    method: impl FnOnce(&Scoreboard, &Stop),
) -> Solution {
    let scoreboard = Scoreboard::new(problem, observer);
    let stop = options.stop.within(options.time_limit);
    let nearest = nearest::nearest_route(problem).map(|route| scoreboard::priced(problem, &route));
    if let Some(nearest) = &nearest {
        scoreboard.offer(&nearest.route);
    }
    let wants_alternatives = options.top > 1;
    method(&scoreboard, &if wants_alternatives { stop.within(options.time_limit / 4 * 3) } else { stop.clone() });

    let alternatives = (wants_alternatives && scoreboard.best_frames() < NEVER)
        .then(|| orders::fastest(problem, options, &stop, &scoreboard.routes(), NEVER, options.top));
    if let Some(Orders { routes, complete }) = &alternatives {
        routes.iter().take(1).for_each(|fastest| scoreboard.offer(&fastest.route));
        scoreboard.raise_bound(if *complete { NEVER } else { 0 });
    }
    let mut solution = scoreboard.close(nearest, || why_unclearable(problem));
    if let Some(Orders { routes, complete }) = alternatives {
        solution.best = routes.first().cloned();
        (solution.top, solution.top_proved) = (routes, complete && solution.verdict == Verdict::Optimal);
    }
    solution
}

/// For a level that is proved unclearable.
fn why_unclearable(problem: &Problem) -> String {
    let options = SolveOptions::default();
    let mut bounder = Bounder::new(Game::new(problem, &options), &options);
    if let Err(dead_end) = bounder.survey(&Board::new(&problem.start), &mut Hints::default()) {
        return dead_end.in_words(&problem.start.grid);
    }
    // No single target is hopeless from the start, so follow the most promising strikes until one is.
    let mut state = problem.start.clone();
    loop {
        let mut lost = None;
        let viable = strikes::strikes(&problem.model, &state).into_iter().find_map(|strike| {
            let dead_end = bounder.survey(&Board::new(&strike.after), &mut Hints::default()).err();
            lost = lost.or(dead_end.map(|dead_end| (dead_end.target(), strike.after.grid[dead_end.target()])));
            dead_end.is_none().then_some(strike.after)
        });
        let Some(next) = viable else {
            let first_left = state.grid.targets().first().map(|cell| (cell, state.grid[cell]));
            let example = lost.or(first_left).map(|(cell, tile)| format!("; one of them loses the {tile} at {cell}"));
            return "every order of hits cuts off a target for good".to_owned() + &example.unwrap_or_default();
        };
        state = next;
    }
}
