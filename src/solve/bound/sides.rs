//! Distances between the edges of tiles, for costs in pixels.
//!
//! Whether a lean saves anything depends on the legs before and after a stop, so it cannot be taken off either. A stop is
//! therefore split by the side that he comes from, and a leg leads from one side of a cell to one side of another.
//!
//! Every lean counts as the whole reach. Where he turns round and at once has the next tile within reach, he leans less.
//! That leg is then priced below zero, by just what the next one is too dear.

use rustc_hash::FxHashMap;

use super::relaxed_graph::{NODES, RelaxedEdge, RelaxedGraph, TWIN};
use super::scale::{FAR, Scale};
use crate::level::{CELLS, Cell, Cells};
use crate::rules::Model;

/// The signs of the leans.
pub const SIDES: [i8; 3] = [0, -1, 1];

/// Something for each of the [`SIDES`].
#[derive(Clone, Copy, Default)]
pub struct Sided<T>(pub [T; 3]);

impl<T> std::ops::Index<i8> for Sided<T> {
    type Output = T;

    fn index(&self, lean: i8) -> &T {
        &self.0[usize::from(lean != 0) + usize::from(lean > 0)]
    }
}

impl<T> std::ops::IndexMut<i8> for Sided<T> {
    fn index_mut(&mut self, lean: i8) -> &mut T {
        &mut self.0[usize::from(lean != 0) + usize::from(lean > 0)]
    }
}

/// The hammer's reach, as bounds count it.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    pub frames: i8,
    /// Those of a frame. Costs in pixels are small enough for a whole number.
    units: i32,
    /// The most by which a leg is below zero.
    pub overlap: i16,
}

impl Reach {
    pub fn new(model: &Model, scale: Scale) -> Self {
        let overlap = scale.to_units((2 * u32::from(model.reach())).saturating_sub(model.costs.walk));
        Self {
            frames: model.reach().cast_signed(),
            units: scale.to_units(1),
            overlap: overlap.try_into().unwrap_or(FAR),
        }
    }

    /// The units by which the centre lies beyond a stop on this side.
    fn short(self, side: i8) -> i32 {
        i32::from(self.frames * side.abs()) * self.units
    }

    /// The units by which he is nearer to the centre than a stop on his side.
    pub fn lead(self, lean: i8) -> i32 {
        self.short(lean.signum()) - i32::from(lean.abs()) * self.units
    }

    /// To the centre at the end of an edge.
    fn leaving(self, lean: i8, edge: RelaxedEdge) -> i32 {
        i32::from(edge.units) + edge.step.leaving(lean) * self.units
    }
}

/// The rows from each node and lean that have been asked for.
#[derive(Default)]
pub struct SidedRows(FxHashMap<(u8, i8), Box<Sided<[i16; CELLS]>>>);

impl SidedRows {
    pub fn bytes(&self) -> usize {
        self.0.len() * size_of::<Sided<[i16; CELLS]>>()
    }

    pub fn row(&mut self, graph: &RelaxedGraph, reach: Reach, source: u8, lean: i8) -> &Sided<[i16; CELLS]> {
        self.0.entry((source, lean)).or_insert_with(|| graph.sided_row(reach, source, lean).into())
    }
}

impl RelaxedGraph {
    /// The cells that he may come to from each side.
    pub fn sides(&self) -> Sided<Cells> {
        let mut sides = Sided::<Cells>::default();
        for edge in self.nodes.iter().flat_map(|&node| self.edges_from(node)) {
            sides[edge.side].insert(Cell::from_number(edge.to));
        }
        sides
    }

    /// Label correction over the centres, which notes each edge's arrival on its side.
    fn sided_row(&self, reach: Reach, source: u8, lean: i8) -> Sided<[i16; CELLS]> {
        let (mut centres, mut row, felled) = ([i32::from(FAR); NODES], Sided([[FAR; CELLS]; 3]), self.felled(source));
        let (mut queue, mut next) = (Vec::with_capacity(NODES), 0);
        let (mut from, mut lean_there, mut so_far) = (source, lean, 0);
        loop {
            for edge in self.edges_from(from).filter(|edge| Some(edge.ladder) != felled) {
                let (to, units) =
                    (usize::from(edge.to), (so_far + reach.leaving(lean_there, *edge)).min(i32::from(FAR) - 1));
                if let Some(known) = row[edge.side].get_mut(to) {
                    *known = (units - reach.short(edge.side)).try_into().unwrap_or(FAR).min(*known);
                }
                if units < centres[to] {
                    centres[to] = units;
                    queue.push(edge.to);
                }
            }
            let Some(&node) = queue.get(next) else { break };
            (from, lean_there, so_far, next) = (node, 0, centres[usize::from(node)], next + 1);
        }
        // Two errands can be done by one swing.
        row[lean][Cell::from_number(source).index()] = (-reach.lead(lean)).try_into().unwrap_or(0);
        row
    }

    /// From each side of each cell, the least distance to one of `goals` plus that goal's own units.
    pub fn sided_towards(&self, reach: Reach, goals: impl Iterator<Item = (Cell, i8, i32)>) -> Sided<[i32; CELLS]> {
        let (mut own, mut centres) = (Sided([[i32::MAX / 2; CELLS]; 3]), [i32::MAX / 2; NODES]);
        goals.for_each(|(cell, side, units)| own[side][cell.index()] = units.min(own[side][cell.index()]));
        // Like a row, it cuts distances short at `FAR`.
        let most = own.0.as_flattened().iter().copied().fold(i32::MAX, i32::min) + i32::from(FAR) / 2;
        let from = |node: u8, lean: i8, centres: &[i32; NODES]| {
            let through = self.edges_from(node).map(|edge| {
                let stopping = (edge.to < TWIN).then(|| own[edge.side][usize::from(edge.to)] - reach.short(edge.side));
                reach.leaving(lean, *edge) + centres[usize::from(edge.to)].min(stopping.unwrap_or(i32::MAX))
            });
            through.fold(most, i32::min)
        };
        let mut relax = |any: bool, &node: &u8| {
            let units = from(node, 0, &centres);
            (std::mem::replace(&mut centres[usize::from(node)], units) > units) | any
        };
        while self.nodes.iter().fold(false, &mut relax) && self.nodes.iter().rev().fold(false, &mut relax) {}
        let at = |side: i8, cell: Cell| from(cell.number(), side * reach.frames, &centres).min(own[side][cell.index()]);
        Sided(SIDES.map(|side| std::array::from_fn(|index| at(side, Cell::from_number(index.to_le_bytes()[0])))))
    }
}
