//! Minimum arborescences on a small dense graph, for every root at once.
//!
//! This is Edmonds' algorithm in Tarjan's path-growing form, O(n²). A node's incoming costs are one row of `LANES`
//! 16-bit numbers, a lane for each place that an arc can leave from, so that the inner loops vectorise.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::errands::MOST_STOPS;

const MOST_SETS: usize = 2 * MOST_STOPS;

/// A node, or a cycle of sets that was contracted into one.
#[derive(Clone, Copy, Default)]
struct Set {
    /// The cost of its cheapest incoming arc, less what its members' own arcs cost: its dual value.
    price: i32,
    /// The sum of the prices of the sets that hold it, itself included.
    nested_price: i32,
    /// The lane of its cheapest incoming arc.
    lane: u8,
    parent: u8,
    /// A set that holds it, for finding the outermost one quickly.
    shortcut: u8,
    on_path: bool,
    /// Its members, linked through `next_member`. The last links to the set itself.
    first_member: u8,
    next_member: u8,
}

pub struct Arborescence<const LANES: usize> {
    incoming: Box<[[i16; LANES]; MOST_SETS]>,
    /// `i16::MAX` in the lanes that belong to the set or to nothing, and `i16::MIN` elsewhere.
    own: Box<[[i16; LANES]; MOST_SETS]>,
    node_of_lane: [u8; LANES],
    sets: [Set; MOST_SETS],
    nodes: u8,
    outermost: u8,
    total: i32,
}

impl<const LANES: usize> Arborescence<LANES> {
    pub fn new() -> Self {
        let rows = || vec![[0; LANES]; MOST_SETS].try_into().expect("the length is the one asked for");
        let sets = [Set::default(); MOST_SETS];
        Self { incoming: rows(), own: rows(), node_of_lane: [0; LANES], sets, nodes: 0, outermost: 0, total: 0 }
    }

    /// Declares the nodes, at least one, each with its lanes. They must be the first lanes, in order.
    pub fn set_nodes(&mut self, lanes_of_nodes: impl Iterator<Item = std::ops::Range<usize>>, used_lanes: usize) {
        let mut blank = [i16::MAX; LANES];
        blank[..used_lanes].fill(i16::MIN);
        self.nodes = 0;
        for lanes in lanes_of_nodes {
            let own = &mut self.own[usize::from(self.nodes)];
            *own = blank;
            for lane in lanes {
                (own[lane], self.node_of_lane[lane]) = (i16::MAX, self.nodes);
            }
            self.nodes += 1;
        }
    }

    pub fn node_of(&self, lane: usize) -> usize {
        self.node_of_lane[lane].into()
    }

    /// Sets the costs of the arcs into `node`. They must lie between -8,000 and 24,000.
    #[inline(always)]
    pub fn set_incoming(&mut self, node: usize, costs: &[i16; LANES]) {
        let (mut row, own) = (*costs, &self.own[node]);
        for lane in 0..LANES {
            row[lane] = row[lane].max(own[lane]);
        }
        self.incoming[node] = row;
    }

    /// Contracts cycles of cheapest arcs until one set is left.
    #[simd]
    pub fn solve<S: Simd>(&mut self, _: S) {
        for node in 0..self.nodes {
            self.sets[usize::from(node)] = Set { parent: node, shortcut: node, ..Set::default() };
        }
        let (mut path, mut length) = ([0_u8; MOST_SETS], 1);
        let (mut newest, mut remaining) = (self.nodes - 1, self.nodes);
        self.total = 0;
        while remaining > 1 {
            let tip = usize::from(path[length - 1]);
            let (price, lane) = cheapest(&self.incoming[tip]);
            self.sets[tip] = Set { price: price.into(), lane, on_path: true, ..self.sets[tip] };
            self.total += i32::from(price);
            let source = self.outermost_of(self.node_of_lane[usize::from(lane)]);
            if self.sets[usize::from(source)].on_path {
                let cycle = path[..length].iter().rposition(|&set| set == source).unwrap_or(0);
                newest += 1;
                remaining -= self.contract(&path[cycle..length], newest) - 1;
                (path[cycle], length) = (newest, cycle + 1);
            } else {
                (path[length], length) = (source, length + 1);
            }
        }
        self.outermost = newest;
        for set in (0..usize::from(newest)).rev() {
            self.sets[set].nested_price =
                self.sets[set].price + self.sets[usize::from(self.sets[set].parent)].nested_price;
        }
    }

    fn outermost_of(&mut self, node: u8) -> u8 {
        let mut set = self.sets[usize::from(node)].shortcut;
        while self.sets[usize::from(set)].parent != set {
            set = self.sets[usize::from(set)].shortcut;
        }
        self.sets[usize::from(node)].shortcut = set;
        set
    }

    /// Returns how many sets were joined.
    #[expect(clippy::cast_possible_truncation, reason = "a price came from a row of 16-bit numbers")]
    #[inline(always)]
    fn contract(&mut self, members: &[u8], joined: u8) -> u8 {
        let (mut incoming, mut own) = ([i16::MAX; LANES], [i16::MIN; LANES]);
        let (mut first_member, mut count) = (joined, 0);
        for &member in members {
            let index = usize::from(member);
            let set = &mut self.sets[index];
            (set.parent, set.shortcut, set.next_member) = (joined, joined, first_member);
            (first_member, count) = (member, count + 1);
            let price = set.price as i16;
            let (theirs, their_own) = (&self.incoming[index], &self.own[index]);
            for lane in 0..LANES {
                incoming[lane] = incoming[lane].min(theirs[lane].saturating_sub(price));
                own[lane] = own[lane].max(their_own[lane]);
            }
        }
        let index = usize::from(joined);
        self.own[index] = own;
        self.set_incoming(index, &incoming);
        self.sets[index] = Set { parent: joined, shortcut: joined, first_member, ..Set::default() };
        count
    }

    /// The cost of the cheapest arborescence with this root: the prices of all sets that do not hold it.
    pub fn cost_from(&self, root: usize) -> i32 {
        self.total - self.sets[root].nested_price
    }

    /// Calls `arc` with each node but the root, and the lane that its arc in that arborescence leaves from.
    pub fn arcs_from(&self, root: usize, mut arc: impl FnMut(usize, usize)) {
        const ROOTED: u8 = u8::MAX;
        let mut entered_by: [u8; MOST_SETS] = [0; MOST_SETS];
        for (lane, set) in entered_by.iter_mut().zip(&self.sets[..usize::from(self.outermost)]) {
            *lane = set.lane;
        }
        let mut set = root;
        while std::mem::replace(&mut entered_by[set], ROOTED) != ROOTED {
            set = self.sets[set].parent.into();
        }
        // The arc into a set replaces the arc of the member that it enters; the other members keep theirs.
        for set in (usize::from(self.nodes)..usize::from(self.outermost)).rev() {
            let lane = entered_by[set];
            if lane != ROOTED {
                let wanted = i32::from(self.incoming[set][usize::from(lane)]);
                let mut member = usize::from(self.sets[set].first_member);
                while member != set
                    && i32::from(self.incoming[member][usize::from(lane)]) - self.sets[member].price != wanted
                {
                    member = self.sets[member].next_member.into();
                }
                entered_by[member] = lane;
            }
        }
        for (node, &lane) in entered_by[..usize::from(self.nodes)].iter().enumerate() {
            if lane != ROOTED {
                arc(node, lane.into());
            }
        }
    }
}

/// The least value and its first lane, in two passes that both vectorise.
#[expect(clippy::cast_possible_truncation, reason = "lanes < 128")]
#[inline(always)]
fn cheapest<const LANES: usize>(row: &[i16; LANES]) -> (i16, u8) {
    let least = row.iter().copied().fold(i16::MAX, i16::min);
    let mut first = u16::MAX;
    for (lane, &value) in row.iter().enumerate() {
        first = first.min(if value == least { lane as u16 } else { u16::MAX });
    }
    (least, first as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tries every choice of a parent for each node.
    fn by_trying_all(costs: &[[i16; 16]], root: usize) -> i32 {
        let count = costs.len();
        let cost_of = |choice: usize| {
            let parent =
                |node: usize| if node == root { root } else { choice / count.pow(node.try_into().unwrap()) % count };
            let is_tree = (0..count).all(|node| (0..count).fold(node, |node, _| parent(node)) == root);
            is_tree
                .then(|| (0..count).filter(|&node| node != root).map(|node| i32::from(costs[node][parent(node)])).sum())
        };
        (0..count.pow(count.try_into().unwrap())).filter_map(cost_of).min().unwrap()
    }

    #[test]
    fn it_equals_trying_every_tree() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut tree = Arborescence::<16>::new();
        for _ in 0..200 {
            let count = rng.usize(1..=5);
            let costs: Vec<[i16; 16]> = (0..count).map(|_| std::array::from_fn(|_| rng.i16(-5..20))).collect();
            tree.set_nodes((0..count).map(|node| node..node + 1), count);
            costs.iter().enumerate().for_each(|(node, row)| tree.set_incoming(node, row));
            fearless_simd::dispatch!(fearless_simd::Level::new(), simd => tree.solve(simd));
            for root in 0..count {
                let mut arcs = 0;
                tree.arcs_from(root, |node, lane| arcs += i32::from(costs[node][lane]));
                assert_eq!((tree.cost_from(root), arcs), (by_trying_all(&costs, root), arcs));
                assert_eq!(arcs, tree.cost_from(root));
            }
        }
    }
}
