//! Shortest distances over a [`RelaxedGraph`], which no real path can undercut.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x16};
use fearless_simd_macros::simd;

use super::relaxed_graph::{NODES, RelaxedGraph, TWIN};
use super::scale::FAR;
use super::sides::SidedRows;
use crate::level::{CELLS, Cell, Cells};

/// The rows that are worked out side by side.
const BATCH: usize = 16;

/// The distances from one place to every cell.
pub struct DistanceRow {
    pub units: [i16; CELLS],
    pub reach: Cells,
}

/// A table of distances, filled as rows are asked for.
pub struct Distances {
    pub graph: RelaxedGraph,
    row_of: [u8; NODES],
    /// The cells that have a row, and those whose twin has.
    known: [Cells; 2],
    rows: Vec<DistanceRow>,
    pub sided: SidedRows,
    counted_bytes: usize,
}

/// The distances from a batch of sources, while they are worked out.
struct Sweep<S: Simd> {
    units: [i16x16<S>; NODES],
    /// The ladder that each source may not climb.
    felled: i16x16<S>,
    /// The nodes whose distances have fallen since their edges were tried.
    is_due: [bool; NODES],
}

impl<S: Simd> Sweep<S> {
    /// Returns whether any of `nodes` was due.
    #[simd]
    fn pass<'a>(&mut self, simd: S, graph: &RelaxedGraph, nodes: impl Iterator<Item = &'a u8>) -> bool {
        let mut was_due = false;
        for &node in nodes {
            if !std::mem::take(&mut self.is_due[usize::from(node)]) {
                continue;
            }
            let here = self.units[usize::from(node)];
            let ceiling = here.max(FAR - 1);
            for edge in graph.edges_from(node) {
                let is_barred = self.felled.simd_eq(i16::from(edge.ladder));
                let through = is_barred.select(i16x16::splat(simd, FAR), (here + edge.units).min(ceiling));
                let to = usize::from(edge.to);
                self.is_due[to] |= through.simd_lt(self.units[to]).any_true();
                self.units[to] = self.units[to].min(through);
            }
            was_due = true;
        }
        was_due
    }
}

/// Interleaving the two halves of a square four times over transposes it.
#[simd]
fn transpose<S: Simd>(_: S, square: &mut [i16x16<S>; BATCH]) {
    for _ in 0..BATCH.ilog2() {
        let before = *square;
        for row in 0..BATCH / 2 {
            (square[2 * row], square[2 * row + 1]) = before[row].interleave(before[row + BATCH / 2]);
        }
    }
}

impl Distances {
    pub fn new(graph: RelaxedGraph) -> Self {
        Self {
            graph,
            row_of: [0; NODES],
            known: [Cells::NONE; 2],
            rows: Vec::new(),
            sided: SidedRows::default(),
            counted_bytes: 0,
        }
    }

    /// Roughly the memory that the table has taken since this was last asked.
    pub fn growth(&mut self) -> usize {
        let bytes = size_of::<Self>()
            + self.graph.bytes()
            + self.sided.bytes()
            + self.rows.capacity() * size_of::<DistanceRow>();
        bytes - std::mem::replace(&mut self.counted_bytes, bytes)
    }

    /// Works out the rows from `player` and from after a swing at each of `stops`, and fills spare lanes with `others`.
    pub fn prepare(&mut self, player: Cell, stops: Cells, others: Cells) {
        let nodes = |plain: Cells, swung: Cells| {
            let (plain, twins) =
                ((plain | (swung - self.graph.felling)) - self.known[0], (swung & self.graph.felling) - self.known[1]);
            plain.iter().map(Cell::number).chain(twins.iter().map(|cell| cell.number() | TWIN))
        };
        if nodes(Cells::only(player), stops).next().is_none() {
            return;
        }
        let mut sources = Vec::with_capacity(CELLS + BATCH);
        sources.extend(nodes(Cells::only(player), stops));
        let spare = sources.len().next_multiple_of(BATCH) - sources.len();
        sources.extend(nodes(Cells::NONE, others - stops - Cells::only(player)).take(spare));
        self.rows.reserve_exact(sources.len());
        for sources in sources.chunks(BATCH) {
            dispatch!(Level::new(), simd => self.add_rows(simd, sources));
        }
    }

    /// A row that was prepared: that from right after a swing at `stop`, or without one that from `player`.
    pub fn leaving(&self, player: Cell, stop: Option<Cell>) -> &DistanceRow {
        stop.map_or_else(|| self.row(player.number()), |stop| self.after_swing_at(stop))
    }

    pub fn after_swing_at(&self, cell: Cell) -> &DistanceRow {
        self.row(self.graph.after_swing_at(cell))
    }

    fn row(&self, source: u8) -> &DistanceRow {
        &self.rows[usize::from(self.row_of[usize::from(source)]).checked_sub(1).expect("the row was prepared")]
    }

    /// Label correction in a lane for each source. It sweeps the nodes forwards and backwards, which takes a pass for each
    /// turn of a path.
    #[simd]
    fn add_rows<S: Simd>(&mut self, simd: S, sources: &[u8]) {
        let mut sweep =
            Sweep { units: [i16x16::splat(simd, FAR); NODES], felled: i16x16::splat(simd, -1), is_due: [false; NODES] };
        for (lane, &source) in sources.iter().enumerate() {
            sweep.felled[lane] = self.graph.felled(source).map_or(-1, i16::from);
            (sweep.units[usize::from(source)][lane], sweep.is_due[usize::from(source)]) = (0, true);
        }
        let graph = &self.graph;
        sweep.pass(simd, graph, sources.iter());
        while sweep.pass(simd, graph, graph.nodes.iter()) && sweep.pass(simd, graph, graph.nodes.iter().rev()) {}

        let floors = sweep.units[..CELLS].as_chunks_mut::<BATCH>().0;
        for floor in &mut *floors {
            transpose(simd, floor);
        }
        for (lane, &source) in sources.iter().enumerate() {
            let own = Cell::from_number(source);
            let mut row = DistanceRow { units: [0; CELLS], reach: Cells::NONE };
            for (floor, units) in floors.iter().zip(row.units.as_chunks_mut().0).rev() {
                floor[lane].store_array(units);
                row.reach.0 = row.reach.0 << BATCH | u128::from(floor[lane].simd_lt(FAR).to_bitmask());
            }
            // Two errands can be done by one swing.
            row.units[own.index()] = 0;
            row.reach.insert(own);
            self.rows.push(row);
            self.row_of[usize::from(source)] = u8::try_from(self.rows.len()).expect("128 cells and 96 rungs");
            self.known[usize::from(source >= TWIN)].insert(own);
        }
    }
}
