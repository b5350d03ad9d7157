//! The tile graph: where the player can go from each cell while the tiles stay as they are.

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::{Direction, algo::dijkstra};

use crate::anytime::trace_back;
use crate::level::{CELLS, Cell, Cells, Grid, Tile, Trick};
use crate::rules::{Model, Step, is_supported};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum EdgeKind {
    Walk,
    /// A walk between column 15 and column 0.
    Wrap,
    Climb,
    /// A climb that is lost when its ladder breaks.
    BreakableClimb,
    /// A step off an edge and the fall after it. One way only.
    Fall,
    AirWalk,
}

/// One step, with the fall that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileEdge {
    pub from: Cell,
    pub to: Cell,
    pub step: Step,
    pub kind: EdgeKind,
    pub frames: u32,
}

/// Node `n` is cell `n`. A hit changes the tiles, and so calls for a new graph.
pub struct TileGraph {
    graph: DiGraph<Cell, TileEdge>,
    places: Cells,
}

fn node(cell: Cell) -> NodeIndex {
    NodeIndex::new(cell.index())
}

impl TileGraph {
    pub fn new(model: &Model, grid: &Grid) -> Self {
        let mut graph = DiGraph::with_capacity(CELLS, 3 * CELLS);
        for cell in Cell::all() {
            graph.add_node(cell);
        }
        let holds_player = |&cell: &Cell| model.allows(Trick::AirWalk) || is_supported(grid, cell);
        // A drum has edges out, since a pillar can drop it on the player.
        // So has a gap, since he may fell the ladder that he stands on.
        for from in Cell::all().filter(|cell| holds_player(cell) || model.physics().fells_whole_ladders) {
            for step in Step::MOVES {
                let Ok(landing) = model.travel(grid, from, step) else { continue };
                let to = landing.cell;
                let kind = match step {
                    Step::AirLeft | Step::AirRight => EdgeKind::AirWalk,
                    _ if to != landing.entered => EdgeKind::Fall,
                    Step::Left | Step::Right if step.wraps(from) => EdgeKind::Wrap,
                    Step::Left | Step::Right => EdgeKind::Walk,
                    _ if grid[from.max(to)] == Tile::BreakableLadder => EdgeKind::BreakableClimb,
                    _ => EdgeKind::Climb,
                };
                graph.add_edge(node(from), node(to), TileEdge { from, to, step, kind, frames: landing.frames });
            }
        }
        let is_open = |&cell: &Cell| grid[cell] != Tile::Drum || model.physics().passes_drums;
        let places = Cell::all().filter(holds_player).filter(is_open).collect();
        Self { graph, places }
    }

    /// The cells where the player could be, reachable or not.
    pub fn places(&self) -> Cells {
        self.places
    }

    /// All edges that leave one of the [`places`](Self::places).
    pub fn edges(&self) -> impl Iterator<Item = TileEdge> {
        self.graph.edge_weights().copied().filter(|edge| self.places.contains(edge.from))
    }

    /// The shortest paths from `start`, by Dijkstra's algorithm in O(E log V).
    pub fn paths_from(&self, start: Cell) -> Paths<'_> {
        let mut frames = [None; CELLS];
        for (reached, distance) in dijkstra(&self.graph, node(start), None, |edge| edge.weight().frames) {
            frames[reached.index()] = Some(distance);
        }
        Paths { graph: self, frames }
    }
}

/// The shortest paths from one cell.
pub struct Paths<'a> {
    graph: &'a TileGraph,
    frames: [Option<u32>; CELLS],
}

impl Paths<'_> {
    pub fn frames_to(&self, cell: Cell) -> Option<u32> {
        self.frames[cell.index()]
    }

    pub fn reachable(&self) -> Cells {
        Cell::all().filter(|&cell| self.frames_to(cell).is_some()).collect()
    }

    /// The edges of a shortest path to `end`; none if it is the start or out of reach.
    pub fn edges_to(&self, end: Cell) -> Vec<TileEdge> {
        trace_back(self.last_edge(end), |edge| self.last_edge(edge.from))
    }

    fn last_edge(&self, end: Cell) -> Option<TileEdge> {
        let total = self.frames_to(end)?;
        let incoming = self.graph.graph.edges_directed(node(end), Direction::Incoming).map(|edge| *edge.weight());
        incoming
            .filter(|edge| self.frames_to(edge.from).is_some_and(|frames| frames + edge.frames == total))
            .min_by_key(|edge| (edge.step, edge.from))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::BuiltIn;
    use crate::rules::Problem;

    fn level01() -> Problem {
        Problem::new(&BuiltIn::find("level01").unwrap().level())
    }

    #[test]
    fn level01_has_every_kind_of_edge_and_unreachable_places() {
        let Problem { model, start } = level01();
        let graph = TileGraph::new(&model, &start.grid);
        let kinds: std::collections::BTreeSet<_> = graph.edges().map(|edge| edge.kind).collect();
        assert_eq!(kinds.len(), 5);
        let paths = graph.paths_from(start.player);
        assert_eq!(paths.frames_to(Cell::new(6, 11)), Some(69));
        assert_eq!(paths.edges_to(Cell::new(6, 11)).iter().map(|edge| edge.step.letter()).collect::<String>(), "RRU");
        assert!((graph.places() - paths.reachable()).contains(Cell::new(0, 0)));
    }

    #[test]
    fn breaking_a_ladder_removes_its_climbs_and_opens_a_fall() {
        let Problem { model, mut start } = level01();
        start.player = Cell::new(6, 12);
        let after = model.step(&start, Step::Swing).unwrap().after;
        let into_column = |grid: &Grid| -> Vec<EdgeKind> {
            let graph = TileGraph::new(&model, grid);
            graph.edges().filter(|edge| edge.to == start.player && edge.from.row() < 6).map(|edge| edge.kind).collect()
        };
        assert_eq!(into_column(&start.grid), [EdgeKind::BreakableClimb]);
        assert!(into_column(&after.grid).is_empty(), "the wall above still has its floor");
        assert!(!is_supported(&after.grid, Cell::new(4, 12)));
    }
}
