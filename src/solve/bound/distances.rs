//! Shortest distances over the [`Ground`], which no real path can undercut.

use super::ground::Ground;
use crate::level::{BOTTOM_ROW, CELLS, Cell, Cells, Costs, Trick};
use crate::solve::state::Domain;

/// The distance of a cell out of reach. Longer real distances are cut to just below it, which only lowers a bound.
pub const FAR: i16 = 12_000;

/// Converts frames to the small whole units in which bounds are worked out, 16 bits wide so that they vectorise.
#[derive(Clone, Copy)]
pub struct Scale {
    units: u32,
    per_frames: u32,
}

impl Scale {
    /// What the dearest move costs at most, in units.
    const DEAREST: u32 = 160;

    pub fn new(costs: &Costs) -> Self {
        let dearest = costs.walk.max(costs.climb).max(costs.fall).max(costs.air_walk);
        Self { units: (Self::DEAREST / dearest).max(1), per_frames: dearest.div_ceil(Self::DEAREST) }
    }

    /// Rounds down, so that a bound stays true.
    pub fn to_units(self, frames: u32) -> i32 {
        i32::try_from(u64::from(frames) * u64::from(self.units) / u64::from(self.per_frames)).unwrap_or(i32::MAX)
    }

    /// Rounds up, which is safe because a route takes whole frames.
    pub fn to_frames(self, units: i32) -> u32 {
        (u32::try_from(units).unwrap_or(0) * self.per_frames).div_ceil(self.units)
    }
}

/// Nodes are the cells, then a twin of each cell: a ladder's foot once it is known to be broken.
const NODES: usize = 2 * CELLS;
const TWIN: u8 = 128;
const NO_LADDER: u8 = u8::MAX;

#[derive(Clone, Copy)]
struct RelaxedEdge {
    to: u8,
    /// The twin of the foot of the ladder that this edge climbs.
    ladder: u8,
    units: i16,
}

/// The distances from one place to every cell.
pub struct DistanceRow {
    pub units: [i16; CELLS],
    pub reach: Cells,
}

/// A table of distances, filled a row at a time as rows are asked for.
///
/// Two facts about a ladder's foot sharpen it. The path that leaves a foot after breaking it cannot climb that ladder.
/// A fall onto a foot happens only once it is broken, so it ends at the foot's twin, and is no way to come and break it.
/// Where ladders fall whole the first holds of every rung, and where falls pass through ladders the second does not hold.
pub struct Distances {
    edges: Vec<RelaxedEdge>,
    first_edge: [u16; CELLS + 1],
    row_of: [u8; NODES],
    rows: Vec<DistanceRow>,
    /// The cells where a swing fells the whole of a fixed ladder.
    felling: Cells,
}

impl Distances {
    pub fn new(domain: &Domain, scale: Scale, ground: &Ground) -> Self {
        let to_units = |frames| scale.to_units(frames).unsigned_abs();
        let (costs, delays) = (Costs::from_values(domain.costs.values().map(to_units)), domain.delays.map(to_units));
        let (Costs { walk, climb, air_walk, .. }, physics) = (costs, domain.physics);
        let feet = ground.fixed_ladders - ground.fixed_ladders.up();
        let mut ladders = [NO_LADDER; CELLS];
        for foot in feet {
            for rung in Cells::only(foot).spread_up(ground.fixed_ladders) {
                ladders[rung.index()] = foot.number() | TWIN;
            }
        }
        let ladder_of = |rung: Cell| ladders[rung.index()];
        let broken_by_falls = feet.only_if(!physics.falls_through_ladders);
        // Where a fall from `brink` may end, and what it takes.
        let falls_from = |brink: Cell| {
            let first = brink.below().filter(|_| ground.unsupported.contains(brink));
            let column = std::iter::successors(first, |cell| cell.below().filter(|_| ground.porous.contains(*cell)));
            let ends = column.take_while(|&cell| ground.open.contains(cell)).zip(1..);
            ends.filter(|&(cell, _)| ground.floors.contains(cell)).map(|(cell, rows)| {
                (cell.number() | if broken_by_falls.contains(cell) { TWIN } else { 0 }, delays.falling(&costs, rows))
            })
        };
        let ladder_below = |cell: Cell| cell.below().filter(|&below| ground.climbable.contains(below));
        let mut edges = Vec::with_capacity(4 * ground.reach.len() as usize);
        let mut first_edge = [0; CELLS + 1];
        for from in Cell::all() {
            let mut add = |to: u8, ladder: u8, units: u32| {
                edges.push(RelaxedEdge { to, ladder, units: units.try_into().unwrap_or(FAR).min(FAR) });
            };
            if ground.reach.contains(from) {
                for beside in domain.beside(Cells::only(from)) {
                    let (is_open, is_drum) = (ground.open.contains(beside), ground.drums.contains(beside));
                    let is_air =
                        (is_open && ground.unsupported.contains(beside)) || (is_drum && ground.gaps.contains(from));
                    if domain.allows(Trick::AirWalk) && is_air {
                        add(beside.number(), NO_LADDER, air_walk);
                    }
                    if (is_open && ground.supported.contains(beside)) || (is_drum && ground.drums.contains(from)) {
                        add(beside.number(), NO_LADDER, walk);
                    }
                    if is_open {
                        falls_from(beside).for_each(|(to, units)| add(to, NO_LADDER, walk + units));
                    }
                    if let Some(below) = ladder_below(beside).filter(|_| ground.gaps.contains(beside)) {
                        add(below.number(), ladder_of(below), walk + climb);
                    }
                }
                if physics.fells_whole_ladders {
                    falls_from(from).for_each(|(to, units)| add(to, NO_LADDER, delays.letting_go + units));
                }
                let above = from.above().filter(|&above| ground.open.contains(above));
                if let Some(above) = above.filter(|_| ground.climbable.contains(from)) {
                    add(above.number(), ladder_of(from), climb);
                }
                if let Some(below) = ladder_below(from) {
                    add(below.number(), ladder_of(below), climb);
                }
                if ground.rides.contains(from) && ground.open.contains(from.bottom()) {
                    add(from.bottom().number(), NO_LADDER, delays.knocked(&costs, BOTTOM_ROW - from.row()));
                }
            }
            first_edge[from.index() + 1] = u16::try_from(edges.len()).expect("a cell has at most 30 edges");
        }
        let felling = if physics.fells_whole_ladders { ground.fixed_ladders } else { feet };
        Self { edges, first_edge, row_of: [0; NODES], rows: Vec::new(), felling }
    }

    /// Roughly the memory that the table takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.edges.capacity() * size_of::<RelaxedEdge>()
            + self.rows.capacity() * size_of::<DistanceRow>()
    }

    /// The distances from `cell`.
    pub fn starting_at(&mut self, cell: Cell) -> &DistanceRow {
        self.row(cell.number())
    }

    /// The distances from `cell` right after a swing there.
    pub fn after_swing_at(&mut self, cell: Cell) -> &DistanceRow {
        self.row(self.node_after_swing(cell))
    }

    /// The distances from `player`, and from after a swing at each of `stops`.
    pub fn along(
        &mut self,
        player: Cell,
        stops: impl Iterator<Item = Cell> + Clone,
    ) -> (&[i16; CELLS], Vec<&[i16; CELLS]>) {
        self.starting_at(player);
        for stop in stops.clone() {
            self.after_swing_at(stop);
        }
        let known = |source: u8| &self.rows[usize::from(self.row_of[usize::from(source)]) - 1].units;
        (known(player.number()), stops.map(|stop| known(self.node_after_swing(stop))).collect())
    }

    fn node_after_swing(&self, cell: Cell) -> u8 {
        cell.number() | if self.felling.contains(cell) { TWIN } else { 0 }
    }

    fn row(&mut self, source: u8) -> &DistanceRow {
        let slot = usize::from(source);
        if self.row_of[slot] == 0 {
            self.rows.push(self.shortest_paths(source));
            self.row_of[slot] = u8::try_from(self.rows.len()).expect("128 cells and at most 96 ladder tiles");
        }
        &self.rows[usize::from(self.row_of[slot]) - 1]
    }

    /// Label correction with a queue. On a graph this small and even it beats a heap.
    fn shortest_paths(&self, source: u8) -> DistanceRow {
        let mut units = [FAR; NODES];
        let mut queued = [false; NODES];
        // A ring of 256 places, which is as many as can be queued.
        let (mut queue, mut head, mut tail) = ([source; NODES], 0_u8, 1_u8);
        let mut reach = Cells::NONE;
        units[usize::from(source)] = 0;
        let rungs = (Cells::only(Cell::from_number(source)) & self.felling).spread_down(self.felling);
        let felled = rungs.iter().last().filter(|_| source >= TWIN).map_or(source, |foot| foot.number() | TWIN);
        while head != tail {
            let node = queue[usize::from(head)];
            head = head.wrapping_add(1);
            queued[usize::from(node)] = false;
            let cell = Cell::from_number(node);
            if node < TWIN {
                reach.insert(cell);
            }
            let edges = usize::from(self.first_edge[cell.index()])..usize::from(self.first_edge[cell.index() + 1]);
            for edge in &self.edges[edges] {
                let (to, through) = (usize::from(edge.to), (units[usize::from(node)] + edge.units).min(FAR - 1));
                if through < units[to] && edge.ladder != felled && edge.ladder != node {
                    units[to] = through;
                    if !std::mem::replace(&mut queued[to], true) {
                        queue[usize::from(tail)] = edge.to;
                        tail = tail.wrapping_add(1);
                    }
                }
            }
        }
        // Two errands can be done by one swing.
        let own = Cell::from_number(source);
        units[own.index()] = 0;
        DistanceRow { units: std::array::from_fn(|index| units[index]), reach: reach | Cells::only(own) }
    }
}
