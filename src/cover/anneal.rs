//! Simulated annealing on a schedule: which bomb takes which crate, and when it goes off.
//!
//! A move hands one crate to another bomb, or to a new one. Every bomb has a time, and goes off
//! after the crates in its way, so the schedule is a clearing at every moment. Checking that
//! takes only the cells nearby, which is why this works on boards of any size.

use super::board::{Board, CellIndex, Direction, Range, Square};
use super::instance::Instance;
use super::rooms::Rooms;
use super::state::{Hits, hit_count};
use crate::host::Draw;

const NEVER: f64 = f64::INFINITY;
const HOT: f64 = 0.16;
const COLD: f64 = 0.04;
/// The sweeps of the first run from hot to cold. It must be a power of two.
const FIRST_RUN: u32 = 4;
pub const MOVES_PER_CRATE: usize = 8;
/// What a bomb costs, by its hits. The curve draws crates from weak bombs to strong ones.
const COSTS: [f64; 5] = [0.0, 1.0, 1.2, 1.3, 1.33];

#[derive(Clone, Copy)]
struct Bomb {
    cell: CellIndex,
    time: f64,
    hits: Hits,
    /// The next bomb on the same cell.
    next: Option<u32>,
}

pub struct Annealer<'a> {
    instance: &'a Instance<'a>,
    pub sweeps: u32,
    current: Vec<CellIndex>,
    board: &'a Board,
    range: Range,
    rooms: &'a Rooms,
    crates: Vec<CellIndex>,
    bombs: Vec<Bomb>,
    first_bomb_on: Vec<Option<u32>>,
    /// For each crate, the bomb that takes it.
    taker: Vec<usize>,
    /// For each room, the door that it is entered by, and a time before any bomb in it.
    entrances: Vec<(CellIndex, f64)>,
    /// How long the schedule was when it was last laid out.
    span: f64,
    rng: fastrand::Rng,
}

impl<'a> Annealer<'a> {
    pub fn new(instance: &'a Instance<'a>, rooms: &'a Rooms) -> Self {
        let board = instance.start.board;
        Self {
            instance,
            sweeps: 0,
            current: Vec::new(),
            board,
            range: instance.start.range,
            rooms,
            crates: board.crates().collect(),
            bombs: Vec::new(),
            first_bomb_on: vec![None; board.cell_count()],
            taker: vec![0; board.cell_count()],
            entrances: Vec::new(),
            span: 0.0,
            rng: fastrand::Rng::with_seed(1),
        }
    }

    /// Makes the next sweep. It anneals from the best clearing again and again, each time twice as slowly, so any time
    /// limit suits it.
    pub fn cool(&mut self) {
        let (incumbent, turn) = (&self.instance.incumbent, self.sweeps + FIRST_RUN);
        let (length, current) = (1_u32 << turn.ilog2(), std::mem::take(&mut self.current));
        let current = if turn == length { incumbent.best().expect("greedy has offered one") } else { current };
        // A short run has no time to repair what heat would undo.
        let hot = HOT.min(COLD + 0.015 * f64::from(length.ilog2()));
        let temperature = COLD + (hot - COLD) * f64::from(2 * length - 1 - turn) / f64::from(length);
        (self.current, self.sweeps) = (self.sweep(&current, temperature), self.sweeps + 1);
        incumbent.offer(&self.current);
    }

    /// Tries some moves for each crate, starting from a clearing, and returns the new clearing.
    pub fn sweep(&mut self, clearing: &[CellIndex], temperature: f64) -> Vec<CellIndex> {
        self.schedule(clearing);
        for turn in 0..MOVES_PER_CRATE * self.crates.len() {
            if turn % 128 == 127 && self.instance.stop.is_due() {
                break;
            }
            self.try_move(self.crates[turn % self.crates.len()], temperature);
        }
        let mut order = Vec::new();
        for bomb in &self.bombs {
            self.first_bomb_on[bomb.cell] = None;
            order.extend((hit_count(&bomb.hits) > 0).then_some((bomb.time, bomb.cell)));
        }
        order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        // A real blast may take more than its share, and leave a later bomb nothing to do.
        let mut state = self.instance.start.clone();
        for (_, cell) in order {
            state.fire(cell);
        }
        state.bombs
    }

    fn schedule(&mut self, clearing: &[CellIndex]) {
        self.bombs.clear();
        self.entrances = vec![(0, NEVER); self.rooms.doors.len()];
        let mut state = self.instance.start.clone();
        self.span = 0.0;
        for &cell in clearing {
            self.span += 1.0;
            let bomb = self.new_bomb(cell);
            self.bombs[bomb].hits = state.fire(cell);
            self.set_time(bomb, self.span);
            for hit in self.bombs[bomb].hits.into_iter().flatten() {
                self.taker[hit] = bomb;
            }
        }
        for (room, doors) in self.rooms.doors.iter().enumerate() {
            let first = doors.iter().min_by_key(|&&door| self.taker[door]);
            self.entrances[room].0 = first.copied().unwrap_or_default();
        }
    }

    fn try_move(&mut self, target: CellIndex, temperature: f64) {
        let away = Direction::ALL[self.rng.below(4)];
        let reach = self.board.arm(target, away, self.range).count();
        let distance = self.rng.below(reach.max(1));
        let Some(cell) = self.board.arm(target, away, self.range).nth(distance) else { return };
        let arm = away.opposite() as usize;
        let old = self.taker[target];
        // Its own bomb is a host too: that move only shifts the bomb in time.
        let hosts = self.bombs_on(cell).filter(|&bomb| self.bombs[bomb].hits[arm].is_none() || bomb == old);
        let host = self.rng.pick(&hosts.collect::<Vec<_>>());
        let mut hits = host.map_or([None; 4], |bomb| self.bombs[bomb].hits);
        if host != Some(old) {
            let (from, to) = (hit_count(&self.bombs[old].hits), hit_count(&hits));
            let rise = COSTS[from - 1] - COSTS[from] + COSTS[to + 1] - COSTS[to];
            if rise > 0.0 && self.rng.f64() > (-rise / temperature).exp() {
                return;
            }
        }
        hits[arm] = Some(target);
        let earliest = self.earliest(cell, &hits);
        if earliest.is_infinite() {
            return;
        }
        let deadlines = hits.into_iter().flatten().map(|hit| self.deadline(hit));
        let latest = deadlines.fold(earliest.max(self.falls(target)) + self.span, f64::min);
        let time = earliest + self.rng.f64() * (latest - earliest);
        if time <= earliest || time >= latest {
            return;
        }
        self.bombs[old].hits = self.bombs[old].hits.map(|hit| hit.filter(|&hit| hit != target));
        let bomb = host.unwrap_or_else(|| self.new_bomb(cell));
        self.bombs[bomb].hits = hits;
        self.taker[target] = bomb;
        self.set_time(bomb, time);
    }

    /// When the last crate falls that is in the way of a bomb with these hits; never, if one of
    /// the hits is itself in the way.
    fn earliest(&self, cell: CellIndex, hits: &Hits) -> f64 {
        let entrance = self.rooms.of(cell).map_or(cell, |room| self.entrances[room].0);
        if hits.contains(&Some(entrance)) {
            return NEVER;
        }
        let mut time = self.falls(entrance);
        for (direction, &hit) in Direction::ALL.into_iter().zip(hits) {
            if let Some(hit) = hit {
                let crossed = self.board.arm(cell, direction, self.range).take_while(|&on| on != hit);
                time = crossed.map(|on| self.falls(on)).fold(time, f64::max);
            }
        }
        time
    }

    /// When the first bomb goes off that needs a crate to be gone.
    fn deadline(&self, target: CellIndex) -> f64 {
        let on_it = self.bombs_on(target).map(|bomb| &self.bombs[bomb]).filter(|bomb| hit_count(&bomb.hits) > 0);
        let mut time = on_it.map(|bomb| bomb.time).fold(NEVER, f64::min);
        for away in Direction::ALL {
            if let Some(room) = self.rooms.of(self.board.step(target, away))
                && self.entrances[room].0 == target
            {
                time = time.min(self.entrances[room].1);
            }
            for cell in self.board.arm(target, away, self.range) {
                for bomb in self.bombs_on(cell).map(|bomb| &self.bombs[bomb]) {
                    let hit = bomb.hits[away.opposite() as usize];
                    if hit.is_some_and(|hit| hit.abs_diff(cell) > target.abs_diff(cell)) {
                        time = time.min(bomb.time);
                    }
                }
            }
        }
        time
    }

    fn falls(&self, cell: CellIndex) -> f64 {
        if self.board.square(cell) == Square::Crate { self.bombs[self.taker[cell]].time } else { 0.0 }
    }

    fn bombs_on(&self, cell: CellIndex) -> impl Iterator<Item = usize> {
        std::iter::successors(self.first_bomb_on[cell], |&bomb| self.bombs[bomb as usize].next)
            .map(|bomb| bomb as usize)
    }

    fn new_bomb(&mut self, cell: CellIndex) -> usize {
        let bomb = self.bombs.len();
        let next = std::mem::replace(&mut self.first_bomb_on[cell], u32::try_from(bomb).ok());
        self.bombs.push(Bomb { cell, time: 0.0, hits: [None; 4], next });
        bomb
    }

    fn set_time(&mut self, bomb: usize, time: f64) {
        self.bombs[bomb].time = time;
        if let Some(room) = self.rooms.of(self.bombs[bomb].cell) {
            self.entrances[room].1 = self.entrances[room].1.min(time);
        }
    }
}
