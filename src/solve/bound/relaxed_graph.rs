//! The moves over a [`Ground`], as a graph.

use super::ground::Ground;
use super::scale::{FAR, Scale};
use crate::level::{CELLS, Cell, Cells, Costs, Trick};
use crate::rules::Step;
use crate::solve::state::Domain;

/// Nodes are the cells, then a twin of each cell: a ladder's foot once it is known to be broken.
pub const NODES: usize = 2 * CELLS;
pub const TWIN: u8 = 128;
const NO_LADDER: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub struct RelaxedEdge {
    pub to: u8,
    /// The twin of the foot of the ladder that this edge climbs.
    pub ladder: u8,
    pub units: i16,
    pub step: Step,
    /// The sign of the lean that it ends with.
    pub side: i8,
}

/// No real path undercuts its shortest ones.
///
/// Two facts about a ladder's foot sharpen it. The path that leaves a foot after breaking it cannot climb that ladder.
/// A fall onto a foot happens only once it is broken, so it ends at the foot's twin, and is no way to come and break it.
/// Where ladders fall whole the first holds of every rung, and where falls pass through ladders the second does not hold.
pub struct RelaxedGraph {
    edges: Vec<RelaxedEdge>,
    first_edge: [u16; CELLS + 1],
    /// The nodes that an edge may lead to.
    pub nodes: Vec<u8>,
    /// The cells where a swing fells the whole of a fixed ladder.
    pub felling: Cells,
}

impl RelaxedGraph {
    pub fn new(domain: &Domain, scale: Scale, ground: &Ground) -> Self {
        let to_units = |frames| scale.to_units(frames).unsigned_abs();
        let Costs { walk, climb, air_walk, .. } = Costs::from_values(domain.costs.values().map(to_units));
        let (model, physics, descent) = (&domain.model, domain.physics, to_units(domain.model.descent()));
        let feet = ground.fixed_ladders - ground.fixed_ladders.up();
        let mut ladders = [NO_LADDER; CELLS];
        for foot in feet {
            for rung in Cells::only(foot).spread_up(ground.fixed_ladders) {
                ladders[rung.index()] = foot.number() | TWIN;
            }
        }
        let ladder_of = |rung: Cell| ladders[rung.index()];
        let broken_by_falls = feet.only_if(!physics.falls_through_ladders);
        // Where a fall from `ledge` may end, and what it takes.
        let falls_from = |ledge: Cell| {
            let column =
                std::iter::successors(ledge.below(), |cell| cell.below().filter(|_| ground.porous.contains(*cell)));
            let ends = column.take_while(|&cell| ground.open.contains(cell)).zip(1..);
            ends.filter(|&(cell, _)| ground.floors.contains(cell)).map(move |(cell, rows)| {
                (
                    cell.number() | if broken_by_falls.contains(cell) { TWIN } else { 0 },
                    to_units(model.falling(ledge, rows)),
                )
            })
        };
        let ladder_below = |cell: Cell| cell.below().filter(|&below| ground.climbable.contains(below));
        let mut edges = Vec::with_capacity(5 * ground.reach.len() as usize);
        let mut first_edge = [0; CELLS + 1];
        for from in Cell::all() {
            let mut add = |step: Step, to: u8, ladder: u8, units: u32| {
                let side = if Cell::from_number(to).row() == from.row() { -step.heading() } else { 0 };
                edges.push(RelaxedEdge { to, ladder, units: units.try_into().unwrap_or(FAR).min(FAR), step, side });
            };
            if ground.reach.contains(from) {
                for (step, beside) in domain.sideways(from, [Step::Left, Step::Right]) {
                    let (is_open, is_drum) = (ground.open.contains(beside), ground.drums.contains(beside));
                    let is_air =
                        (is_open && ground.unsupported.contains(beside)) || (is_drum && ground.gaps.contains(from));
                    if domain.allows(Trick::AirWalk) && is_air {
                        add(step, beside.number(), NO_LADDER, air_walk);
                    }
                    if (is_open && ground.supported.contains(beside)) || (is_drum && ground.drums.contains(from)) {
                        add(step, beside.number(), NO_LADDER, walk);
                    }
                    if is_open && ground.unsupported.contains(beside) {
                        falls_from(beside).for_each(|(to, units)| add(step, to, NO_LADDER, walk + units));
                    }
                    if let Some(below) = ladder_below(beside).filter(|_| ground.gaps.contains(beside)) {
                        add(step, below.number(), ladder_of(below), walk + descent);
                    }
                }
                if physics.fells_whole_ladders && ground.unsupported.contains(from) {
                    falls_from(from).for_each(|(to, units)| {
                        add(Step::Down, to, NO_LADDER, to_units(domain.delays.letting_go) + units);
                    });
                }
                let above = from.above().filter(|&above| ground.open.contains(above));
                if let Some(above) = above.filter(|_| ground.climbable.contains(from)) {
                    add(Step::Up, above.number(), ladder_of(from), climb);
                }
                if let Some(below) = ladder_below(from) {
                    add(Step::Down, below.number(), ladder_of(below), descent);
                }
                if ground.rides.contains(from) && ground.open.contains(from.bottom()) {
                    // A knock forgives a lean. So it is priced as a step down, which does not, less the most that one can be.
                    let frames = model.knocked(from) - u32::from(model.reach());
                    add(Step::Down, from.bottom().number(), NO_LADDER, to_units(frames));
                }
            }
            first_edge[from.index() + 1] = u16::try_from(edges.len()).expect("a cell has at most 30 edges");
        }
        let twins = broken_by_falls.iter().map(|foot| foot.number() | TWIN);
        let mut nodes = Vec::with_capacity((ground.reach.len() + feet.len()) as usize);
        nodes.extend(ground.reach.iter().map(Cell::number).chain(twins));
        let felling = if physics.fells_whole_ladders { ground.fixed_ladders } else { feet };
        Self { edges, first_edge, nodes, felling }
    }

    /// Roughly the memory that its edges take.
    pub fn bytes(&self) -> usize {
        self.edges.capacity() * size_of::<RelaxedEdge>()
    }

    pub fn edges_from(&self, node: u8) -> impl Iterator<Item = &RelaxedEdge> {
        let cell = Cell::from_number(node).index();
        let edges = &self.edges[usize::from(self.first_edge[cell])..usize::from(self.first_edge[cell + 1])];
        edges.iter().filter(move |edge| edge.ladder != node)
    }

    /// The node that he leaves after a swing at `cell`.
    pub fn after_swing_at(&self, cell: Cell) -> u8 {
        cell.number() | if self.felling.contains(cell) { TWIN } else { 0 }
    }

    /// The ladder that no path from `node` climbs, as its edges name it.
    pub fn felled(&self, node: u8) -> Option<u8> {
        let rungs = (Cells::only(Cell::from_number(node)) & self.felling).spread_down(self.felling);
        rungs.iter().last().filter(|_| node >= TWIN).map(|foot| foot.number() | TWIN)
    }

    /// For each cell, the least distance to one of `goals` plus that goal's own units.
    pub fn towards(&self, goals: impl Iterator<Item = (Cell, i32)>) -> [i32; CELLS] {
        let mut units = [i32::MAX / 2; NODES];
        goals.for_each(|(goal, own)| units[goal.index()] = units[goal.index()].min(own));
        // Like a row, it cuts distances short at `FAR`.
        let most = units.iter().copied().fold(i32::MAX, i32::min) + i32::from(FAR);
        let mut relax = |node: u8| {
            let known = units[usize::from(node)];
            let through = self.edges_from(node).map(|edge| units[usize::from(edge.to)] + i32::from(edge.units));
            units[usize::from(node)] = through.fold(known, i32::min);
            units[usize::from(node)] < known
        };
        while self.nodes.iter().fold(false, |any, &node| relax(node) | any)
            && self.nodes.iter().rev().fold(false, |any, &node| relax(node) | any)
        {}
        std::array::from_fn(|index| units[index].min(most))
    }
}
