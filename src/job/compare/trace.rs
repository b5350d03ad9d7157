//! What a player did, frame by frame, as RAM shows it. A movie and the play that it is held against are read alike.

use std::ops::Range;

use crate::game::ram::{Ram, tile_of};
use crate::level::{CELLS, Cell, Tile};
use crate::level::{Pixel, ROW_HEIGHT};
use crate::movie::Buttons;

/// A swing shows its hit within this many frames, which allows for a bomb that shows nothing until it goes off.
const STRIKE_FRAMES: usize = 48;
/// It reaches no further than this many pixels from a tile's centre.
const REACH: u8 = 15;
/// Lag frames make a strike up to this much earlier or later than usual.
const STRIKE_SPREAD: usize = 2;
/// An enemy is in the way within this many pixels, across and down.
const NEAR: (u8, u8) = (56, 40);
const DIRECTIONS: u8 = Buttons::LEFT.0 | Buttons::RIGHT.0 | Buttons::UP.0 | Buttons::DOWN.0;

/// One frame of the phase's clock.
#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "any of them may hold at once")]
pub struct Moment {
    /// Counted from 1 at power-on.
    pub frame: usize,
    pub place: Pixel,
    pub targets: u32,
    pub is_steering: bool,
    pub is_at_ladder: bool,
    pub is_map_changing: bool,
    /// One that has been seen to move.
    pub is_enemy_near: bool,
}

/// A swing that changed a tile.
#[derive(Clone, Copy)]
pub struct Hit {
    /// The moments up to and with the one that shows it.
    pub time: usize,
    pub cell: Cell,
    /// As it was before.
    pub tile: Tile,
    pub is_golden: bool,
}

#[derive(Clone)]
pub struct Swing {
    /// The index of its first moment.
    pub began: usize,
    pub is_golden: bool,
    /// With no floor under him, a golden swing is a step on air.
    pub is_over_gap: bool,
    /// Each change of a tile in reach, after its pixels from him. A blast or the foreman may have made it.
    changes: Vec<(u8, Hit)>,
}

#[derive(Clone)]
pub struct Trace {
    pub moments: Vec<Moment>,
    swings: Vec<Swing>,
    map: [u8; CELLS],
    swing_count: u8,
    first_enemies: [(u8, u8); 7],
}

impl Hit {
    pub fn removes_its_tile(&self) -> bool {
        self.is_golden || !matches!(self.tile, Tile::Wall(2..))
    }
}

impl Trace {
    /// From the RAM before its first frame.
    pub fn new(ram: Ram) -> Self {
        let (map, swing_count, first_enemies) = (*ram.map_bytes(), ram.swings(), ram.enemy_pixels());
        Self { moments: Vec::new(), swings: Vec::new(), map, swing_count, first_enemies }
    }

    /// Takes RAM after a frame in which the clock ran. Returns whether it may show a hit.
    pub fn observe(&mut self, ram: Ram, frame: usize, buttons: Buttons) -> bool {
        let (place, map, now) = (place(ram), ram.map(), self.moments.len());
        let (cell, (x, y)) = (place.nearest_cell(), ram.player_pixels());
        let distance = |one: u8, other: u8| one.wrapping_sub(other).cast_signed().unsigned_abs();
        let mut enemies = ram.enemy_pixels().into_iter().zip(self.first_enemies).filter(|(now, first)| now != first);
        self.moments.push(Moment {
            frame,
            place,
            targets: map.grid.targets().len(),
            is_steering: buttons.0 & DIRECTIONS != 0,
            is_at_ladder: [Some(cell), cell.below()].into_iter().flatten().any(|cell| map.grid[cell].is_ladder()),
            is_map_changing: !map.changing.is_empty() || *ram.map_bytes() != self.map,
            is_enemy_near: enemies.any(|(it, _)| distance(it.0, x) <= NEAR.0 && distance(it.1, y) <= NEAR.1),
        });
        if std::mem::replace(&mut self.swing_count, ram.swings()) != ram.swings() {
            let (is_golden, is_over_gap) = (ram.has_golden_hammer(), map.grid[cell] == Tile::Gap);
            self.swings.push(Swing { began: now, is_golden, is_over_gap, changes: Vec::new() });
        }
        let before = std::mem::replace(&mut self.map, *ram.map_bytes());
        let Some(swing) = self.swings.last_mut().filter(|swing| now - swing.began < STRIKE_FRAMES) else {
            return false;
        };
        let stand = self.moments[swing.began].place;
        let mut in_reach =
            [stand.nearest_cell(), stand.nearest_cell().left(), stand.nearest_cell().right()].into_iter();
        let change = in_reach.find_map(|cell| {
            let tile = tile_of(before[cell.index()])
                .filter(|&tile| tile.is_target() || matches!(tile, Tile::Bomb | Tile::Pillar))?;
            let (pixels, is_golden) = (distance(stand.x, Pixel::at(cell).x), swing.is_golden);
            (pixels <= REACH && ram.tile(cell) != Some(tile))
                .then_some((pixels, Hit { time: now + 1, cell, tile, is_golden }))
        });
        swing.changes.extend(change);
        change.is_some()
    }

    /// Each swing, with its hit if it made one.
    ///
    /// A hammer always strikes at the same point of its swing, and a blast comes when it will. So a change is a hit if it
    /// comes as late in its swing as most of its kind do, and of two such the nearer.
    pub fn swings(&self) -> Vec<(&Swing, Option<Hit>)> {
        let kind = |hit: &Hit| (hit.is_golden, hit.tile == Tile::Bomb);
        let mut delays = Vec::new();
        for Swing { began, changes, .. } in &self.swings {
            let least = changes.iter().map(|&(pixels, _)| pixels).min();
            let nearest = changes.iter().filter(|&&(pixels, _)| Some(pixels) == least);
            delays.extend(nearest.map(|(_, hit)| (kind(hit), hit.time - began)));
        }
        delays.sort_unstable();
        let mut commonest: Vec<_> = delays.chunk_by(|one, next| one == next).collect();
        commonest.sort_by_key(|same| std::cmp::Reverse(same.len()));
        let is_on_time = |swing: &Swing, hit: &Hit| {
            let usual = commonest.iter().map(|same| same[0]).find(|usual| usual.0 == kind(hit));
            usual.is_some_and(|(_, delay)| delay.abs_diff(hit.time - swing.began) <= STRIKE_SPREAD)
        };
        let hit_of = |swing: &Swing| {
            let on_time = swing.changes.iter().filter(|(_, hit)| is_on_time(swing, hit));
            on_time.min_by_key(|&&(pixels, _)| pixels).map(|&(_, hit)| hit)
        };
        self.swings.iter().map(|swing| (swing, hit_of(swing))).collect()
    }

    pub fn hits(&self) -> Vec<Hit> {
        self.swings().into_iter().filter_map(|(_, hit)| hit).collect()
    }

    /// The moments up to each hit from the one before, and then those after the last.
    pub fn spans(&self, hits: &[Hit]) -> Vec<Range<usize>> {
        let ends = hits.iter().map(|hit| hit.time).chain([self.moments.len()]);
        ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end)).collect()
    }
}

/// Nobody has watched the real game's position addresses move, so each counts only where the player's cell bears it out.
fn place(ram: Ram) -> Pixel {
    let ((x, y), cell) = (ram.player_pixels(), ram.player_cell());
    let (stated, centre) = ((x, y.wrapping_sub(ROW_HEIGHT)), (cell.column() * 16, cell.row() * ROW_HEIGHT));
    let or_else = |stated: u8, rough: u8| {
        // The cell reads 0 until the game has first set it.
        let is_borne_out =
            cell == Cell::default() || stated.wrapping_sub(rough).cast_signed().unsigned_abs() <= ROW_HEIGHT;
        if is_borne_out { stated } else { rough }
    };
    Pixel::wrapped(or_else(stated.0, centre.0), or_else(stated.1, centre.1.wrapping_sub(ram.player_height())))
}
