//! The states that the search has taken up, how it got to each, and which make others needless.

use std::hash::BuildHasher;
use std::ops::Index;
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::anytime::trace_back;
use crate::level::Cells;
use crate::solve::bound::Hints;
use crate::solve::state::{MacroMove, SearchState};

pub type NodeId = u32;

#[derive(Default)]
pub struct Node {
    pub state: SearchState,
    /// From the start to here.
    pub frames: u32,
    /// A bound on the frames from here to the finish.
    pub remaining: u32,
    pub arrival: Option<(NodeId, MacroMove)>,
    /// Kept if there are successors to start from them.
    pub hints: Option<Arc<Hints>>,
    /// A better way here has turned up, so its successors need not be tried.
    pub is_outdone: bool,
}

pub struct SearchTree {
    nodes: Vec<Node>,
    /// The nodes that are not outdone, with the hash of their state's core. There is none without dominance.
    index: Option<HashTable<(u64, NodeId)>>,
    /// Whether a state stands for its mirror image too.
    is_symmetric: bool,
    /// Marks on these tell states apart. Otherwise too many would share a core.
    kept: Cells,
    with_hints: usize,
}

/// What earlier nodes say about a state.
pub enum Dominance {
    /// One has all its options and got there no later, and its hits settle no later.
    Dominated,
    /// A `slower` one has all its options but got there later, so its bound holds here too.
    Undominated { slower: Option<NodeId> },
}

impl Index<NodeId> for SearchTree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }
}

fn enter(index: &mut HashTable<(u64, NodeId)>, core: &SearchState, id: NodeId) {
    let hash = FxBuildHasher.hash_one(core);
    index.insert_unique(hash, (hash, id), |&(hash, _)| hash);
}

impl SearchTree {
    pub fn new(uses_dominance: bool, is_symmetric: bool, kept: Cells) -> Self {
        Self { nodes: Vec::new(), index: uses_dominance.then(HashTable::new), is_symmetric, kept, with_hints: 0 }
    }

    /// Compares a state with those of the same core, and retires the ones that it dominates.
    pub fn compare(&mut self, state: &SearchState, frames: u32) -> Dominance {
        if self.is_symmetric && matches!(self.compare_unmirrored(&state.mirrored(), frames), Dominance::Dominated) {
            return Dominance::Dominated;
        }
        self.compare_unmirrored(state, frames)
    }

    fn compare_unmirrored(&mut self, state: &SearchState, frames: u32) -> Dominance {
        let Some(index) = &mut self.index else { return Dominance::Undominated { slower: None } };
        let (core, mut slower, mut outdone) = (state.core(self.kept), None, Vec::new());
        let hash = FxBuildHasher.hash_one(core);
        for &(_, id) in index.iter_hash(hash).filter(|(other, _)| *other == hash) {
            let node = &self.nodes[id as usize];
            if node.state.core(self.kept) != core {
                continue;
            }
            let (earliest_stop, other_stop) =
                (frames + state.settling.frames(), node.frames + node.state.settling.frames());
            if node.state.has_options_of(state) {
                if node.frames <= frames && other_stop <= earliest_stop {
                    return Dominance::Dominated;
                }
                // The table's order depends on the host.
                slower = slower.max(Some(id));
            }
            if state.has_options_of(&node.state) && frames <= node.frames && earliest_stop <= other_stop {
                outdone.push(id);
            }
        }
        for id in outdone {
            self.nodes[id as usize].is_outdone = true;
            if let Ok(entry) = index.find_entry(hash, |&(_, other)| other == id) {
                entry.remove();
            }
        }
        Dominance::Undominated { slower }
    }

    pub fn add(&mut self, node: Node) -> NodeId {
        let id = NodeId::try_from(self.nodes.len()).expect("memory runs out long before");
        if let Some(index) = &mut self.index {
            enter(index, &node.state.core(self.kept), id);
        }
        self.nodes.push(node);
        id
    }

    /// Records what bounding a node showed.
    pub fn conclude(&mut self, id: NodeId, remaining: u32, hints: Option<Arc<Hints>>) {
        self.with_hints += usize::from(hints.is_some());
        let node = &mut self.nodes[id as usize];
        (node.remaining, node.hints) = (remaining.max(node.remaining), hints);
    }

    pub fn moves_to(&self, id: NodeId) -> Vec<MacroMove> {
        trace_back(self[id].arrival, |&(parent, _)| self[parent].arrival).into_iter().map(|(_, by)| by).collect()
    }

    /// Memory in use. The index counts thrice, for the moment when it doubles.
    pub fn bytes(&self) -> usize {
        const BESIDE_HINTS: usize = 64;
        let index = self.index.as_ref().map_or(0, HashTable::allocation_size);
        self.nodes.len() * size_of::<Node>() + self.with_hints * (size_of::<Hints>() + BESIDE_HINTS) + 3 * index
    }

    /// Forgets all nodes but `wanted` and their ancestors. Returns each old node's new number.
    pub fn keep_only(&mut self, wanted: impl Iterator<Item = NodeId>) -> Vec<NodeId> {
        let mut is_kept = vec![false; self.nodes.len()];
        wanted.for_each(|id| is_kept[id as usize] = true);
        for (node, _) in self.nodes.iter_mut().zip(&is_kept).filter(|(_, is_wanted)| !**is_wanted) {
            node.hints = None;
        }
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
        self.index = self.index.take().map(|_| HashTable::new());
        self.with_hints = self.nodes.iter().filter(|node| node.hints.is_some()).count();
        for (node, id) in self.nodes.iter_mut().zip(0..) {
            node.arrival = node.arrival.map(|(parent, by)| (new_id[parent as usize], by));
            if let Some(index) = self.index.as_mut().filter(|_| !node.is_outdone) {
                enter(index, &node.state.core(self.kept), id);
            }
        }
        new_id
    }
}
