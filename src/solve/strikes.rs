//! Routes as orders of targets: go to a tile by a shortest path, and hit it.

use std::collections::BTreeMap;

use crate::graph::{Paths, TileGraph};
use crate::level::{Cell, Cells, Tile, Trick};
use crate::rules::{Model, Problem, Route, State, Step};

/// The way to a tile and one or more swings at it, or a swing and a run ahead of it.
pub struct Strike {
    pub cell: Cell,
    pub steps: Vec<Step>,
    pub frames: u32,
    pub after: State,
}

/// The shortest ways from a state, on foot or after riding a blast.
struct Ways<'a> {
    on_foot: Paths<'a>,
    after_ride: Option<(u32, Paths<'a>)>,
}

impl<'a> Ways<'a> {
    fn new(model: &Model, state: &State, graph: &'a TileGraph) -> Self {
        let ride = model.step(state, Step::Knock).ok();
        let after_ride = ride.map(|ride| (ride.frames, graph.paths_from(ride.after.player)));
        Self { on_foot: graph.paths_from(state.player), after_ride }
    }

    fn to(&self, cell: Cell) -> Option<(u32, Vec<Step>)> {
        let walking = self.on_foot.frames_to(cell).map(|frames| (frames, None, &self.on_foot));
        let riding = self
            .after_ride
            .as_ref()
            .and_then(|(fall, paths)| Some((fall + paths.frames_to(cell)?, Some(Step::Knock), paths)));
        let (frames, knock, paths) = walking.into_iter().chain(riding).min_by_key(|way| way.0)?;
        Some((frames, knock.into_iter().chain(paths.edges_to(cell).iter().map(|edge| edge.step)).collect()))
    }
}

/// Every strike from `state`, cheapest first. Some fastest route is made of strikes alone.
pub fn strikes(model: &Model, state: &State) -> Vec<Strike> {
    let graph = TileGraph::new(model, &state.grid);
    let ways = Ways::new(model, state, &graph);
    // With no blast to carry, a wall's hits can all be moved to the last visit, so it is never worth splitting them.
    let has_bombs = !state.grid.cells_where(|tile| tile == Tile::Bomb).is_empty();
    let splits_hits = has_bombs && model.allows(Trick::Bombs);

    let mut strikes = Vec::new();
    for cell in Cell::all().filter(|&cell| model.is_hittable(&state.grid, cell)) {
        let Some((mut frames, mut steps)) = ways.to(cell) else { continue };
        let mut after = State { player: cell, settling: state.settling.after(frames), ..state.clone() };
        for (run, more, after) in runs(model, &after) {
            strikes.push(Strike { cell, steps: [&steps[..], &run].concat(), frames: frames + more, after });
        }
        for swings_left in (0..model.swings_to_break(state.grid[cell])).rev() {
            let turn = model.step(&after, Step::Swing).expect("a tile is hittable until it breaks");
            (frames, after) = (frames + turn.frames, turn.after);
            steps.push(Step::Swing);
            if swings_left == 0 || splits_hits {
                strikes.push(Strike { cell, steps: steps.clone(), frames, after: after.clone() });
            }
        }
    }
    strikes.sort_by_key(|strike| strike.frames);
    strikes
}

/// The steps, frames and outcome of each run from a hit on the player's tile that gets him somewhere sooner than a swing
/// and a walk would.
fn runs(model: &Model, state: &State) -> Vec<(Vec<Step>, u32, State)> {
    let Ok(hit) = model.step(state, Step::HitAndRun) else { return Vec::new() };
    let swing = model.step(state, Step::Swing).expect("what can be run from can be hit");
    if swing.after.grid.is_cleared() {
        return Vec::new();
    }
    let graph = TileGraph::new(model, &swing.after.grid);
    let walks = graph.paths_from(state.player);
    let whole = run_ends(model, &hit.after)
        .into_iter()
        .map(|(steps, frames, after)| ([&[hit.step], &steps[..]].concat(), hit.frames + frames, after));
    whole
        .filter(|(_, frames, after)| walks.frames_to(after.player).is_none_or(|walk| *frames < swing.frames + walk))
        .collect()
}

/// The steps, frames and outcome of the quickest way to each cell where the run of `state` can end, nearest first.
/// Dijkstra's algorithm, since to be earlier is never worse.
pub fn run_ends(model: &Model, state: &State) -> Vec<(Vec<Step>, u32, State)> {
    let mut queue = BTreeMap::from([((0, state.player), (Vec::new(), state.clone()))]);
    let (mut found, mut seen) = (Vec::new(), Cells::NONE);
    while let Some(((frames, cell), (steps, state))) = queue.pop_first() {
        if seen.contains(cell) {
            continue;
        }
        seen.insert(cell);
        if let Ok(end) = model.step(&state, Step::EndRun) {
            found.push(([&steps[..], &[end.step]].concat(), frames + end.frames, end.after));
        }
        for turn in Step::MOVES.into_iter().filter_map(|step| model.step(&state, step).ok()) {
            let place = (frames + turn.frames, turn.after.player);
            queue.entry(place).or_insert(([&steps[..], &[turn.step]].concat(), turn.after));
        }
    }
    found
}

/// The route that makes these visits in order, each a cell repeated once a swing, if that clears the level.
pub fn route_through(problem: &Problem, visits: &[&[Cell]]) -> Option<Route> {
    let (model, mut state, mut steps) = (&problem.model, problem.start.clone(), Vec::new());
    for &cell in visits.iter().copied().flatten() {
        if !model.is_hittable(&state.grid, cell) || state.grid.is_cleared() {
            continue;
        }
        if cell != state.player {
            steps.extend(Ways::new(model, &state, &TileGraph::new(model, &state.grid)).to(cell)?.1);
        }
        steps.push(Step::Swing);
        state = model.step(&State { player: cell, ..state }, Step::Swing).ok()?.after;
    }
    state.grid.is_cleared().then_some(Route(steps))
}
