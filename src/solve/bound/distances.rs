//! Shortest distances over a [`RelaxedGraph`], which no real path can undercut.

use wide::bytemuck::cast;
use wide::{i16x8, i16x16};

use super::relaxed_graph::{NODES, RelaxedGraph, TWIN};
use super::scale::FAR;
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
    counted_bytes: usize,
}

/// The distances from a batch of sources, while they are worked out.
struct Sweep<'a> {
    units: &'a mut [i16x16; NODES],
    /// The ladder that each source may not climb.
    felled: i16x16,
    /// The nodes whose distances have fallen since their edges were tried.
    is_due: [bool; NODES],
}

impl Sweep<'_> {
    /// Returns whether any of `nodes` was due.
    fn pass<'a>(&mut self, graph: &RelaxedGraph, nodes: impl Iterator<Item = &'a u8>) -> bool {
        let mut was_due = false;
        for &node in nodes {
            if !std::mem::take(&mut self.is_due[usize::from(node)]) {
                continue;
            }
            let here = self.units[usize::from(node)];
            let ceiling = here.max(i16x16::splat(FAR - 1));
            for edge in graph.edges_from(node) {
                let barred = self.felled.simd_eq(i16x16::splat(edge.ladder.into())) & i16x16::splat(FAR);
                let (to, through) = (usize::from(edge.to), (here + i16x16::splat(edge.units)).min(ceiling).max(barred));
                self.is_due[to] |= through.simd_lt(self.units[to]).any();
                self.units[to] = self.units[to].min(through);
            }
            was_due = true;
        }
        was_due
    }
}

impl Distances {
    pub fn new(graph: RelaxedGraph) -> Self {
        Self { graph, row_of: [0; NODES], known: [Cells::NONE; 2], rows: Vec::new(), counted_bytes: 0 }
    }

    /// Roughly the memory that the table has taken since this was last asked.
    pub fn growth(&mut self) -> usize {
        let bytes = size_of::<Self>() + self.graph.bytes() + self.rows.capacity() * size_of::<DistanceRow>();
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
        sources.chunks(BATCH).for_each(|sources| self.add_rows(sources));
    }

    /// A row that was prepared: that from right after a swing at `stop`, or without one that from `player`.
    pub fn leaving(&self, player: Cell, stop: Option<Cell>) -> &DistanceRow {
        stop.map_or_else(|| self.row(player.number()), |stop| self.after_swing_at(stop))
    }

    pub fn after_swing_at(&self, cell: Cell) -> &DistanceRow {
        self.row(cell.number() | if self.graph.felling.contains(cell) { TWIN } else { 0 })
    }

    fn row(&self, source: u8) -> &DistanceRow {
        &self.rows[usize::from(self.row_of[usize::from(source)]).checked_sub(1).expect("the row was prepared")]
    }

    /// Label correction in a lane for each source. It sweeps the nodes forwards and backwards, which takes a pass for each
    /// turn of a path.
    fn add_rows(&mut self, sources: &[u8]) {
        let far = i16x16::splat(FAR);
        let (mut units, mut felled, mut is_due) = ([far; NODES], [-1; BATCH], [false; NODES]);
        for (lane, &source) in sources.iter().enumerate() {
            let rungs = (Cells::only(Cell::from_number(source)) & self.graph.felling).spread_down(self.graph.felling);
            let foot = rungs.iter().last().filter(|_| source >= TWIN);
            felled[lane] = foot.map_or(-1, |foot| i16::from(foot.number() | TWIN));
            (units[usize::from(source)].as_mut_array()[lane], is_due[usize::from(source)]) = (0, true);
        }
        let mut sweep = Sweep { units: &mut units, felled: i16x16::new(felled), is_due };
        sweep.pass(&self.graph, sources.iter());
        while sweep.pass(&self.graph, self.graph.nodes.iter()) && sweep.pass(&self.graph, self.graph.nodes.iter().rev())
        {
        }

        for (half, sources) in sources.chunks(8).enumerate() {
            let mut rows = [[i16x8::ZERO; CELLS / 8]; 8];
            for (part, cells) in units[..CELLS].as_chunks::<8>().0.iter().enumerate() {
                let turned = i16x8::transpose(std::array::from_fn(|cell| cast::<_, [i16x8; 2]>(cells[cell])[half]));
                rows.iter_mut().zip(turned).for_each(|(row, units)| row[part] = units);
            }
            for (&source, row) in sources.iter().zip(rows) {
                let (own, mut units): (_, [i16; CELLS]) = (Cell::from_number(source), cast(row));
                // Two errands can be done by one swing.
                units[own.index()] = 0;
                let near = cast::<_, [i16x16; 8]>(row).map(|units| u128::from(units.simd_lt(far).to_bitmask()));
                let reach = Cells(near.into_iter().rfold(0, |lower, floor| lower << 16 | floor)) | Cells::only(own);
                self.rows.push(DistanceRow { units, reach });
                self.row_of[usize::from(source)] = u8::try_from(self.rows.len()).expect("128 cells and 96 rungs");
                self.known[usize::from(source >= TWIN)].insert(own);
            }
        }
    }
}
