//! Routes as orders of targets: go to a tile by a shortest path, and hit it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use itertools::{Itertools, chain};

use crate::graph::{Paths, TileGraph};
use crate::level::{Cell, Cells, Tile, Trick};
use crate::rules::{Landing, Model, Problem, Route, State, Step};

/// The steps so far, with their frames and the state that they lead to.
#[derive(Clone)]
pub struct PartialRoute {
    pub steps: Route,
    pub frames: u32,
    pub after: State,
    /// Where he last swung.
    pub struck: Cell,
}

impl PartialRoute {
    pub fn new(start: &State) -> Self {
        Self { steps: Route::default(), frames: 0, after: start.clone(), struck: start.player }
    }

    pub fn then(&self, model: &Model, step: Step) -> Option<Self> {
        let turn = model.step(&self.after, step).ok()?;
        let struck = if step.is_swing() { turn.entered } else { self.struck };
        Some(Self { steps: self.steps.then(&[step]), frames: self.frames + turn.frames, after: turn.after, struck })
    }

    /// Every way on by one strike, cheapest first: the way to a tile, and then swings at it, or a swing and a run ahead
    /// of it. Some fastest route is made of strikes alone.
    pub fn strikes(&self, model: &Model) -> Vec<Self> {
        let (grid, graph) = (&self.after.grid, TileGraph::new(model, &self.after.grid));
        let approaches = Approaches::new(model, self, &graph);
        // With no blast to carry, a wall's hits can all be moved to the last visit, so it is never worth splitting them.
        let splits_hits = model.allows(Trick::Bombs) && !grid.cells_where(|tile| tile == Tile::Bomb).is_empty();
        let strikes = Cell::all().filter(|&cell| model.is_hittable(grid, cell)).flat_map(|cell| {
            let whole = model.swings_to_break(grid[cell]);
            approaches.strikes_at(cell, if splits_hits { 1 } else { whole }..=whole)
        });
        strikes.sorted_by_key(|strike| strike.frames).collect()
    }

    /// The first that `is_wanted` of the walks to a hittable target that end with it broken whole. The nearest comes
    /// first, and of equals the topmost, then the leftmost.
    pub fn nearest_strike(&self, model: &Model, is_wanted: impl FnMut(&Self) -> bool) -> Option<Self> {
        let (grid, graph) = (&self.after.grid, TileGraph::new(model, &self.after.grid));
        let on_foot = Self { after: State { can_ride: false, ..self.after.clone() }, ..self.clone() };
        let approaches = Approaches::new(model, &on_foot, &graph);
        let targets = grid.targets().iter().filter(|&cell| model.is_hittable(grid, cell));
        let in_order = targets.filter_map(|cell| Some((approaches.quickest_to(cell)?.0, cell))).sorted();
        let broken = |(_, cell)| {
            let whole = model.swings_to_break(grid[cell]);
            approaches.strikes_at(cell, whole..=whole).pop()
        };
        in_order.filter_map(broken).find(is_wanted)
    }

    /// Each run from a hit on the player's tile that gets him somewhere sooner than a swing and a walk would.
    fn runs(&self, model: &Model) -> Option<Vec<Self>> {
        let hit = self.then(model, Step::HitAndRun)?;
        let swing = self.then(model, Step::Swing).filter(|swing| !swing.after.grid.is_cleared())?;
        let graph = TileGraph::new(model, &swing.after.grid);
        let (walks, mut ends) = (graph.paths_from(self.after.player), hit.run_ends(model));
        ends.retain(|end| walks.frames_to(end.after.player).is_none_or(|walk| end.frames < swing.frames + walk));
        Some(ends)
    }

    /// The quickest way to each cell where the run under way can end, nearest first. Dijkstra's algorithm, since to be
    /// earlier is never worse.
    pub fn run_ends(self, model: &Model) -> Vec<Self> {
        let mut queue = BTreeMap::from([((self.frames, self.after.player), self)]);
        let (mut ends, mut seen) = (Vec::new(), Cells::NONE);
        while let Some(((_, cell), so_far)) = queue.pop_first() {
            if !seen.contains(cell) {
                seen.insert(cell);
                ends.extend(so_far.then(model, Step::EndRun));
                for next in Step::MOVES.into_iter().filter_map(|step| so_far.then(model, step)) {
                    queue.entry((next.frames, next.after.player)).or_insert(next);
                }
            }
        }
        ends
    }
}

/// The shortest ways on to each tile, on foot or after riding a blast.
struct Approaches<'a> {
    model: &'a Model,
    starts: Vec<(Paths<'a>, PartialRoute)>,
}

impl<'a> Approaches<'a> {
    fn new(model: &'a Model, so_far: &PartialRoute, graph: &'a TileGraph) -> Self {
        let starts = chain([so_far.clone()], so_far.then(model, Step::Knock));
        Self { model, starts: starts.map(|start| (graph.paths_from(start.after.player), start)).collect() }
    }

    /// The frames on getting to `cell`, and the start and the paths that take no more.
    fn quickest_to(&self, cell: Cell) -> Option<(u32, &PartialRoute, &Paths<'a>)> {
        let ways = self.starts.iter().filter_map(|(paths, at)| Some((at.frames + paths.frames_to(cell)?, at, paths)));
        ways.min_by_key(|way| way.0)
    }

    /// The strikes at a hittable `cell`: each run from it, and each number of `swings`.
    fn strikes_at(&self, cell: Cell, swings: RangeInclusive<u8>) -> Vec<PartialRoute> {
        let Some((_, start, paths)) = self.quickest_to(cell) else { return Vec::new() };
        let (edges, mut so_far) = (paths.edges_to(cell), start.clone());
        for edge in &edges {
            let State { player, lean, settling, .. } = &mut so_far.after;
            let (frames, leaning) = self.model.leaning(*lean, *player, edge.step, Landing::on(edge.to, edge.frames));
            (*player, *lean, *settling) = (edge.to, leaning, settling.after(frames));
            so_far.frames += frames;
        }
        so_far.steps.0.extend(edges.iter().map(|edge| edge.step));
        let mut strikes = so_far.runs(self.model).unwrap_or_default();
        for swung in 1..=*swings.end() {
            so_far = so_far.then(self.model, Step::Swing).expect("a tile is hittable until it breaks");
            strikes.extend(swings.contains(&swung).then(|| so_far.clone()));
        }
        strikes
    }
}

/// Nearest neighbour: walks to the nearest hittable target (ties: topmost, then leftmost), breaks it whole, and repeats.
///
/// It can strand itself, so the route need not clear the level. One Dijkstra search a target.
pub fn nearest_route(Problem { model, start }: &Problem) -> Route {
    let mut so_far = PartialRoute::new(start);
    while let Some(next) = so_far.nearest_strike(model, |_| true) {
        so_far = next;
    }
    so_far.steps
}

/// The fastest steps that swing once at each of `hits` in turn, for as long as the rules let them.
///
/// A run and a swing leave the same tiles, so after each hit only the earliest way to each cell is kept.
pub fn route_along(Problem { model, start }: &Problem, hits: &[Cell]) -> Route {
    let mut ends = vec![PartialRoute::new(start)];
    for &cell in hits {
        let grid = &ends[0].after.grid;
        if grid.is_cleared() || !model.is_hittable(grid, cell) {
            break;
        }
        let graph = TileGraph::new(model, grid);
        let strikes = ends.iter().flat_map(|end| Approaches::new(model, end, &graph).strikes_at(cell, 1..=1));
        let next =
            strikes.sorted_by_key(|it| (it.after.player, it.frames)).unique_by(|it| it.after.player).collect_vec();
        if next.is_empty() {
            break;
        }
        ends = next;
    }
    ends.into_iter().min_by_key(|end| end.frames).map(|end| end.steps).unwrap_or_default()
}
