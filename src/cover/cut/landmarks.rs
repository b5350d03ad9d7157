//! Cuts that teach the set-partitioning model about the order of the bombs.
//!
//! Take any set of crates. Some bomb is the first to destroy one of them, and it goes off while
//! they all stand. So every clearing has a shot that hits the set, needs none of it gone, and is
//! on a cell that the set does not wall off. Planners call such a list of actions a landmark.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::shots::Shot;
use crate::cover::bitboard::Bitboard;
use crate::cover::board::{Board, CellIndex};
use crate::cover::rooms::Rooms;
use crate::host::{Draw, Stop};

/// How many crates a set may grow by without getting better.
const PATIENCE: usize = 30;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Landmark {
    crates: Bitboard,
    /// Where the player could walk if all other crates were gone.
    region: Bitboard,
}

impl Landmark {
    pub fn new(board: &Board, standing: impl IntoIterator<Item = CellIndex>) -> Self {
        let mut crates = Bitboard::with_capacity(board.cell_count());
        let mut region = crates.clone();
        crates.extend(standing);
        board.flood(board.start(), |cell| !crates.contains(cell) && !region.put(cell));
        Self { crates, region }
    }

    pub fn includes(&self, shot: &Shot) -> bool {
        shot.crates().any(|cell| self.crates.contains(cell))
            && self.region.contains(shot.cell)
            && !shot.needs.iter().any(|&cell| self.crates.contains(cell))
    }
}

/// Looks for landmarks of which a fractional solution uses less than one shot in all, and
/// returns them, the most violated first. Finding the worst is hard, so this grows a set from
/// each crate, adding whatever blocks most of the shots that still get at it.
pub fn violated(
    board: &Board,
    rooms: &Rooms,
    support: &[(&Shot, f64)],
    rng: &mut fastrand::Rng,
    stop: &Stop,
) -> Vec<Landmark> {
    let mut growth = Growth::new(board, rooms, support);
    let mut seen = FxHashSet::default();
    let mut found = Vec::new();
    let mut seeds: Vec<_> = board.crates().collect();
    rng.mix(&mut seeds);
    let mut used = Bitboard::with_capacity(board.cell_count());
    for seed in seeds {
        if used.contains(seed) || stop.is_due() {
            continue;
        }
        let crates = growth.best_set_from(seed, rng);
        if crates.len() < 2 {
            continue;
        }
        let landmark = Landmark::new(board, crates.iter().copied());
        let inside = support.iter().filter(|(shot, _)| landmark.includes(shot));
        let flow: f64 = inside.map(|(_, value)| value).sum();
        if flow < 0.98 && seen.insert(landmark.clone()) {
            used.extend(crates);
            found.push((flow, landmark));
        }
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found.into_iter().map(|(_, landmark)| landmark).collect()
}

/// A set of crates and shut rooms, and the shots of the support that could be first to hit it.
/// A room is numbered after the last cell.
struct Growth<'a> {
    rooms: &'a Rooms,
    first_room: usize,
    values: Vec<f64>,
    /// For each shot, the crates or the room that would block it.
    blockers: Vec<Vec<usize>>,
    hit_by: Vec<Vec<usize>>,
    blocks: Vec<Vec<usize>>,
    members: Vec<usize>,
    is_member: Vec<bool>,
    /// For each shot, the members that it hits and those that block it.
    counts: Vec<(i32, i32)>,
    flow: f64,
}

impl<'a> Growth<'a> {
    fn new(board: &Board, rooms: &'a Rooms, support: &[(&Shot, f64)]) -> Self {
        let first_room = board.cell_count();
        let mut hit_by = vec![Vec::new(); first_room + rooms.doors.len()];
        let mut blocks = hit_by.clone();
        let mut blockers = Vec::new();
        for (index, (shot, _)) in support.iter().enumerate() {
            let mut needs = shot.needs.clone();
            needs.extend(rooms.of(shot.cell).map(|room| first_room + room));
            shot.crates().for_each(|cell| hit_by[cell].push(index));
            for &need in &needs {
                blocks[need].push(index);
            }
            blockers.push(needs);
        }
        let (values, counts) = support.iter().map(|&(_, value)| (value, (0, 0))).unzip();
        let (members, is_member) = (Vec::new(), vec![false; hit_by.len()]);
        Self { rooms, first_room, values, blockers, hit_by, blocks, members, is_member, counts, flow: 0.0 }
    }

    fn best_set_from(&mut self, seed: CellIndex, rng: &mut fastrand::Rng) -> Vec<CellIndex> {
        self.add(seed);
        let mut best = (self.flow, 1);
        while self.flow > 1e-6 && self.members.len() < best.1 + PATIENCE {
            let Some(next) = self.best_addition(rng) else { break };
            self.add(next);
            if self.flow < best.0 - 1e-6 {
                best = (self.flow, self.members.len());
            }
        }
        let members = self.members[..best.1].iter().copied();
        let crates = members.filter(|&member| member < self.first_room).collect();
        self.truncate(0);
        crates
    }

    fn best_addition(&mut self, rng: &mut fastrand::Rng) -> Option<usize> {
        let flowing =
            self.members.iter().flat_map(|&member| &self.hit_by[member]).filter(|&&shot| self.counts[shot].1 == 0);
        let candidates = flowing.flat_map(|&shot| self.blockers[shot].iter().copied()).sorted_unstable().dedup();
        let size = self.members.len();
        let tried = candidates.map(|candidate| {
            self.add(candidate);
            let flow = self.flow + 0.01 * rng.f64();
            self.truncate(size);
            (candidate, flow)
        });
        tried.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(candidate, _)| candidate)
    }

    /// Adds a crate, or shuts a room by adding all its doors.
    fn add(&mut self, member: usize) {
        if std::mem::replace(&mut self.is_member[member], true) {
            return;
        }
        if let Some(room) = member.checked_sub(self.first_room) {
            for &door in &self.rooms.doors[room] {
                self.add(door);
            }
        }
        self.members.push(member);
        self.tally(member, 1);
    }

    fn truncate(&mut self, size: usize) {
        for place in size..self.members.len() {
            self.is_member[self.members[place]] = false;
            self.tally(self.members[place], -1);
        }
        self.members.truncate(size);
    }

    /// Counts a member in or out. A shot flows into the set while it hits a member and none blocks it.
    fn tally(&mut self, member: usize, change: i32) {
        let hits = self.hit_by[member].iter().map(|&shot| (shot, change, 0));
        for (shot, hits, blocks) in hits.chain(self.blocks[member].iter().map(|&shot| (shot, 0, change))) {
            let flow = |(hits, blocks): (i32, i32)| if hits > 0 && blocks == 0 { self.values[shot] } else { 0.0 };
            let before = self.counts[shot];
            self.counts[shot] = (before.0 + hits, before.1 + blocks);
            self.flow += flow(self.counts[shot]) - flow(before);
        }
    }
}
