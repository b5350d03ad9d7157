//! Routes as orders of targets: go to a tile by a shortest path, and hit it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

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

/// The shortest ways from a state to its tiles, on foot or after riding a blast.
pub struct Approaches<'a> {
    model: &'a Model,
    state: &'a State,
    pub on_foot: Paths<'a>,
    after_ride: Option<(u32, Paths<'a>)>,
}

impl<'a> Approaches<'a> {
    pub fn new(model: &'a Model, state: &'a State, graph: &'a TileGraph) -> Self {
        let ride = model.step(state, Step::Knock).ok();
        let after_ride = ride.map(|ride| (ride.frames, graph.paths_from(ride.after.player)));
        Self { model, state, on_foot: graph.paths_from(state.player), after_ride }
    }

    fn to(&self, cell: Cell) -> Option<(u32, Vec<Step>)> {
        let riding = self.after_ride.iter().map(|(fall, paths)| (*fall, Some(Step::Knock), paths));
        let ways = [(0, None, &self.on_foot)].into_iter().chain(riding);
        let ways = ways.filter_map(|(fall, knock, paths)| Some((fall + paths.frames_to(cell)?, knock, paths)));
        let (frames, knock, paths) = ways.min_by_key(|way| way.0)?;
        Some((frames, knock.into_iter().chain(paths.edges_to(cell).iter().map(|edge| edge.step)).collect()))
    }

    /// The strikes at a hittable `cell`: each run from it, and each number of `swings`.
    pub fn strikes_at(&self, cell: Cell, swings: RangeInclusive<u8>) -> Vec<Strike> {
        let Self { model, state, .. } = *self;
        let Some((mut frames, mut steps)) = self.to(cell) else { return Vec::new() };
        let mut after = State { player: cell, settling: state.settling.after(frames), ..state.clone() };
        let mut strikes = Vec::new();
        for (run, more, after) in runs(model, &after) {
            strikes.push(Strike { cell, steps: [&steps[..], &run].concat(), frames: frames + more, after });
        }
        for swung in 1..=*swings.end() {
            let turn = model.step(&after, Step::Swing).expect("a tile is hittable until it breaks");
            (frames, after) = (frames + turn.frames, turn.after);
            steps.push(Step::Swing);
            if swings.contains(&swung) {
                strikes.push(Strike { cell, steps: steps.clone(), frames, after: after.clone() });
            }
        }
        strikes
    }
}

/// Every strike from `state`, cheapest first. Some fastest route is made of strikes alone.
pub fn strikes(model: &Model, state: &State) -> Vec<Strike> {
    let graph = TileGraph::new(model, &state.grid);
    let approaches = Approaches::new(model, state, &graph);
    // With no blast to carry, a wall's hits can all be moved to the last visit, so it is never worth splitting them.
    let has_bombs = !state.grid.cells_where(|tile| tile == Tile::Bomb).is_empty();
    let splits_hits = has_bombs && model.allows(Trick::Bombs);

    let mut strikes = Vec::new();
    for cell in Cell::all().filter(|&cell| model.is_hittable(&state.grid, cell)) {
        let whole = model.swings_to_break(state.grid[cell]);
        strikes.extend(approaches.strikes_at(cell, if splits_hits { 1 } else { whole }..=whole));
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

/// The fastest steps that swing once at each of `hits` in turn, for as long as the rules let them.
///
/// A run and a swing leave the same tiles, so after each hit only the earliest way to each cell is kept.
pub fn route_along(Problem { model, start }: &Problem, hits: &[Cell]) -> Route {
    let mut ends = vec![(0, Route::default(), start.clone())];
    for &cell in hits {
        let grid = &ends[0].2.grid;
        if grid.is_cleared() || !model.is_hittable(grid, cell) {
            break;
        }
        let (graph, mut next) = (TileGraph::new(model, grid), Vec::new());
        for (frames, route, state) in &ends {
            let strikes = Approaches::new(model, state, &graph).strikes_at(cell, 1..=1);
            next.extend(strikes.into_iter().map(|it| (frames + it.frames, route.then(&it.steps), it.after)));
        }
        if next.is_empty() {
            break;
        }
        next.sort_by_key(|(frames, _, state)| (state.player, *frames));
        next.dedup_by_key(|(_, _, state)| state.player);
        ends = next;
    }
    ends.into_iter().min_by_key(|(frames, ..)| *frames).map(|(_, route, _)| route).unwrap_or_default()
}
