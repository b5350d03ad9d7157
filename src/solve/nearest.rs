//! Nearest neighbour: the naive route.

use super::strikes::Approaches;
use crate::graph::TileGraph;
use crate::rules::{Problem, Route, State};

/// Walks to the nearest hittable target (ties: topmost, then leftmost), breaks it whole, and repeats.
///
/// It can strand itself, so the route need not clear the level. One Dijkstra search a target.
pub fn nearest_route(problem: &Problem) -> Route {
    let (model, mut steps) = (&problem.model, Vec::new());
    let mut state = State { can_ride: false, ..problem.start.clone() };
    loop {
        let graph = TileGraph::new(model, &state.grid);
        let approaches = Approaches::new(model, &state, &graph);
        let frames_to = |cell| Some((approaches.on_foot.frames_to(cell)?, cell));
        let Some((_, target)) = problem.targets_in(&state).iter().filter_map(frames_to).min() else {
            return Route(steps);
        };
        let whole = model.swings_to_break(state.grid[target]);
        let strike = approaches.strikes_at(target, whole..=whole).pop().expect("the target is within reach");
        steps.extend(strike.steps);
        state = strike.after;
    }
}
