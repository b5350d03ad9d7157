//! The boards that the search has taken up, how it got to each, and which make others needless.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::solve::board::{Board, Move};
use crate::solve::bound::Tolls;

pub type NodeId = u32;

pub struct Node {
    pub board: Board,
    /// From the start to here.
    pub frames: u32,
    /// A bound on the frames from here to the finish.
    pub remaining: u32,
    pub arrival: Option<(NodeId, Move)>,
    /// Kept while there are successors to start from them.
    pub tolls: Option<Box<Tolls>>,
    /// A better way here has turned up, so its successors need not be tried.
    pub is_outdone: bool,
}

#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    /// The nodes that are not outdone, by the hash of their board's core.
    index: HashTable<(u32, NodeId)>,
    with_tolls: usize,
}

/// What earlier nodes say about a board.
pub enum Precedent {
    /// One has all its options and got there no later.
    Dominated,
    /// One has all its options but got there later, so its bound holds here too.
    Slower(NodeId),
    None,
}

#[expect(clippy::cast_possible_truncation, reason = "half a hash is plenty")]
pub fn core_hash(board: &Board) -> u32 {
    FxBuildHasher.hash_one(board.core()) as u32
}

/// The table wants entropy in both the lowest and the highest bits.
fn widened(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Tree {
    /// Compares a board with those of the same core, and retires the ones that it dominates.
    pub fn compare(&mut self, board: &Board, hash: u32, frames: u32) -> Precedent {
        let (core, mut precedent) = (board.core(), Precedent::None);
        let mut outdone = Vec::new();
        for &(_, id) in self.index.iter_hash(widened(hash)).filter(|(other, _)| *other == hash) {
            let node = &self.nodes[id as usize];
            if node.board.core() != core {
                continue;
            }
            if (board.marked - node.board.marked).is_empty() {
                if node.frames <= frames {
                    return Precedent::Dominated;
                }
                precedent = Precedent::Slower(id);
            }
            if (node.board.marked - board.marked).is_empty() && frames <= node.frames {
                outdone.push(id);
            }
        }
        for id in outdone {
            self.nodes[id as usize].is_outdone = true;
            if let Ok(entry) = self.index.find_entry(widened(hash), |&(_, other)| other == id) {
                entry.remove();
            }
        }
        precedent
    }

    pub fn add(&mut self, node: Node, hash: Option<u32>) -> NodeId {
        let id = NodeId::try_from(self.nodes.len()).expect("memory runs out long before");
        if let Some(hash) = hash {
            self.index.insert_unique(widened(hash), (hash, id), |&(hash, _)| widened(hash));
        }
        self.with_tolls += usize::from(node.tolls.is_some());
        self.nodes.push(node);
        id
    }

    pub fn keep_tolls(&mut self, id: NodeId, tolls: &Tolls) {
        self.with_tolls += 1;
        self.nodes[id as usize].tolls = Some(Box::new(*tolls));
    }

    pub fn moves_to(&self, id: NodeId) -> Vec<Move> {
        let arrival = |id: NodeId| self.nodes[id as usize].arrival;
        let mut moves: Vec<Move> =
            std::iter::successors(arrival(id), |&(parent, _)| arrival(parent)).map(|(_, by)| by).collect();
        moves.reverse();
        moves
    }

    /// Memory in use. The index counts thrice, for the moment when it doubles.
    pub fn bytes(&self) -> usize {
        self.nodes.len() * size_of::<Node>() + self.with_tolls * (size_of::<Tolls>() + 16) + self.index.capacity() * 30
    }

    /// Forgets all nodes but `wanted` and their ancestors. Returns each old node's new number.
    pub fn keep_only(&mut self, wanted: impl Iterator<Item = NodeId>, indexed: bool) -> Vec<NodeId> {
        let mut is_kept = vec![false; self.nodes.len()];
        wanted.for_each(|id| is_kept[id as usize] = true);
        // A parent always has a lower number than its children.
        for (id, node) in self.nodes.iter().enumerate().rev() {
            if let Some((parent, _)) = node.arrival.filter(|_| is_kept[id]) {
                is_kept[parent as usize] = true;
            }
        }
        let new_id: Vec<NodeId> =
            is_kept.iter().scan(0, |next, &kept| Some(std::mem::replace(next, *next + NodeId::from(kept)))).collect();
        let mut verdicts = is_kept.into_iter();
        self.nodes.retain(|_| verdicts.next() == Some(true));
        self.index.clear();
        self.with_tolls = self.nodes.iter().filter(|node| node.tolls.is_some()).count();
        for (node, id) in self.nodes.iter_mut().zip(0..) {
            node.arrival = node.arrival.map(|(parent, by)| (new_id[parent as usize], by));
            if indexed && !node.is_outdone {
                let hash = core_hash(&node.board);
                self.index.insert_unique(widened(hash), (hash, id), |&(hash, _)| widened(hash));
            }
        }
        new_id
    }
}
