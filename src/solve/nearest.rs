//! Nearest neighbour: the naive route.

use crate::graph::TileGraph;
use crate::rules::{Problem, Route, State, Step};

/// One choice of nearest neighbour: the state it chose in, and the steps to the target and through it.
pub struct Leg {
    pub before: State,
    pub steps: Vec<Step>,
}

/// Walks to the nearest hittable target (ties: topmost, then leftmost), breaks it whole, and repeats.
///
/// Returns the legs and whether they clear the level, since it can strand itself. One Dijkstra search a target.
pub fn nearest_legs(problem: &Problem) -> (Vec<Leg>, bool) {
    let model = &problem.model;
    let (mut legs, mut state) = (Vec::new(), problem.start.clone());
    loop {
        let graph = TileGraph::new(model, &state.grid);
        let paths = graph.paths_from(state.player);
        let hittable = problem.targets_in(&state).iter();
        let Some((_, target)) = hittable.filter_map(|cell| Some((paths.frames_to(cell)?, cell))).min() else {
            return (legs, state.grid.is_cleared());
        };
        let before = state.clone();
        let mut steps: Vec<Step> = paths.edges_to(target).iter().map(|edge| edge.step).collect();
        state.player = target;
        for _ in 0..model.swings_to_break(state.grid[target]) {
            steps.push(Step::Swing);
            state = model.step(&state, Step::Swing).expect("the target is hittable until it breaks").after;
        }
        legs.push(Leg { before, steps });
    }
}

pub fn nearest_route(problem: &Problem) -> Option<Route> {
    let (legs, clears) = nearest_legs(problem);
    clears.then(|| Route(legs.into_iter().flat_map(|leg| leg.steps).collect()))
}
