//! What a player did, frame by frame, as the observer saw it. A movie and the play that it is held against are read alike.

use std::ops::Range;

use itertools::Itertools;

use crate::game::profile::Prize;
use crate::game::{Game, Hit, REACH, Stage};
use crate::level::{BOTTOM_ROW, Cell, Pixel, Tile};
use crate::movie::Buttons;
use crate::play::{THROUGH, other_swings};

pub const GOLDEN_HAMMER: &str = "golden hammer";
/// Lag frames make a strike up to this much earlier or later than usual.
const STRIKE_SPREAD: usize = 2;
/// An enemy is in the way within this many pixels, across and down.
const NEAR: (u8, u8) = (56, 40);
const DIRECTIONS: u8 = Buttons::LEFT.0 | Buttons::RIGHT.0 | Buttons::UP.0 | Buttons::DOWN.0;

/// One frame of the phase's clock.
#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "any of them may hold at once")]
pub struct Moment {
    /// Counted from 1 at the start of the movie.
    pub frame: usize,
    pub place: Pixel,
    pub buttons: Buttons,
    pub has_golden_hammer: bool,
    pub is_at_ladder: bool,
    /// He is below a floor that would bear him.
    is_knocked: bool,
    pub is_map_changing: bool,
    /// One that has been seen to move.
    pub is_enemy_near: bool,
}

impl Moment {
    pub fn is_steering(&self) -> bool {
        self.buttons.0 & DIRECTIONS != 0
    }
}

/// A swing that changed a tile, or picked up the golden hammer.
#[derive(Clone, Copy)]
pub struct TimedHit {
    /// The moments up to and with the one that shows it.
    pub time: usize,
    pub cell: Cell,
    /// As it was before; floor for the hammer.
    pub tile: Tile,
    pub is_golden: bool,
}

#[derive(Clone)]
pub struct TimedSwing {
    /// The index of its first moment.
    pub began: usize,
    pub is_golden: bool,
    /// With no floor under him, a golden swing is a step on air.
    pub is_over_gap: bool,
    /// The swings at bombs' cells that were left until the prize.
    bombs_to_prize: Option<u8>,
    /// Each change of a tile in reach, after its pixels from him. A blast or the foreman may have made it.
    changes: Vec<(u16, TimedHit)>,
}

#[derive(Clone, Default)]
pub struct Trace {
    pub moments: Vec<Moment>,
    swings: Vec<TimedSwing>,
    first_enemies: Option<[Option<Pixel>; 7]>,
    prize: Option<LitPrize>,
    pickup: Option<TimedHit>,
}

/// The prize bomb has been hit in its turn.
#[derive(Clone, Copy)]
struct LitPrize {
    /// The index of the moment.
    time: usize,
    cell: Cell,
    /// The swings by which the count was short.
    shortfall: u8,
    /// So many more swings leave the count as it is.
    period: u8,
}

impl TimedHit {
    pub fn removes_its_tile(&self) -> bool {
        !self.is_pickup() && (self.is_golden || !matches!(self.tile, Tile::Wall(2..)))
    }

    pub fn is_pickup(&self) -> bool {
        self.tile == Tile::Floor
    }

    pub fn name(&self) -> String {
        if self.is_pickup() { GOLDEN_HAMMER.into() } else { self.tile.to_string() }
    }
}

impl Trace {
    /// Of the timed frames of `inputs`, up to a lost life.
    pub fn of(mut game: Game, inputs: &[Buttons]) -> Self {
        let mut trace = Self::default();
        for (&buttons, frame) in inputs.iter().zip(1..) {
            game.play(buttons);
            if game.stage == Stage::Dying {
                break;
            } else if game.is_timed() {
                trace.observe(&game, frame, buttons);
            }
        }
        trace
    }

    /// Takes a game after a frame in which the clock ran.
    pub fn observe(&mut self, game: &Game, frame: usize, buttons: Buttons) {
        let (ram, place, now) = (game.ram(), game.place, self.moments.len());
        let (grid, cell) = (ram.grid(), place.nearest_cell());
        let enemies = ram.enemies().into_iter().zip(*self.first_enemies.get_or_insert(ram.enemies()));
        let mut moved = enemies.filter_map(|(now, first)| now.filter(|_| now != first));
        let is_at_ladder = [Some(cell), cell.below()].into_iter().flatten().any(|cell| grid[cell].is_ladder());
        self.moments.push(Moment {
            frame,
            place,
            buttons,
            has_golden_hammer: ram.has_golden_hammer(),
            is_at_ladder,
            is_knocked: !is_at_ladder && grid[cell] != Tile::Gap && place.below(cell) >= THROUGH,
            is_map_changing: !(ram.changing() | game.events.changed).is_empty(),
            is_enemy_near: moved.any(|enemy| enemy.is_near(place, NEAR.0, NEAR.1)),
        });
        if game.events.has_swung {
            let (is_golden, is_over_gap) = (ram.has_golden_hammer(), grid[cell] == Tile::Gap);
            let bombs_to_prize = ram.bombs_to_prize();
            self.swings.push(TimedSwing { began: now, is_golden, is_over_gap, bombs_to_prize, changes: Vec::new() });
        }
        self.observe_prize(game, now);
        if let Some((Hit { cell, tile }, swing)) = game.events.hit.zip(self.swings.last_mut()) {
            let pixels = game.swing.place.right_of(cell).unsigned_abs();
            let hit = TimedHit { time: now + 1, cell, tile, is_golden: swing.is_golden };
            swing.changes.extend((pixels <= REACH.unsigned_abs()).then_some((pixels, hit)));
        }
    }

    fn observe_prize(&mut self, game: &Game, now: usize) {
        let (ram, was_plain) = (game.ram(), now > 0 && !self.moments[now - 1].has_golden_hammer);
        if was_plain && self.prize.is_none() && ram.bombs_to_prize() == Some(0) {
            let lit =
                |(cell, Prize { period, .. })| LitPrize { time: now, cell, shortfall: other_swings(game, 0), period };
            self.prize = ram.prize_bomb().zip(game.profile.prize).map(lit);
        }
        if was_plain && ram.has_golden_hammer() {
            let cell = self.prize.map_or(game.place.nearest_cell(), |prize| prize.cell);
            self.pickup = Some(TimedHit { time: now + 1, cell, tile: Tile::Floor, is_golden: false });
        }
    }

    /// Whether the latest moment shows what may be a hit.
    pub fn may_have_hit(&self, game: &Game) -> bool {
        game.events.hit.is_some() || self.pickup.is_some_and(|pickup| pickup.time == self.moments.len())
    }

    /// The first moment of each swing at nothing that the golden hammer needed, if he got it.
    pub fn counted_swings(&self) -> Vec<usize> {
        let Some((prize, pickup)) = self.prize.zip(self.pickup) else { return Vec::new() };
        let swings = self.swings().into_iter().take_while(|(swing, _)| swing.began < pickup.time);
        let empty = swings.tuple_windows().filter(|((_, hit), _)| hit.is_none());
        let (spare, at_bombs): (Vec<_>, Vec<_>) =
            empty.partition(|(one, next)| one.0.bombs_to_prize == next.0.bombs_to_prize);
        let needed = spare.len() % usize::from(prize.period.max(1));
        spare.into_iter().take(needed).chain(at_bombs).map(|((swing, _), _)| swing.began).collect()
    }

    /// The moments from the hit on the prize bomb to the hammer in his hand.
    pub fn wait_for_prize(&self) -> Range<usize> {
        self.prize.zip(self.pickup).map_or(0..0, |(prize, pickup)| prize.time..pickup.time)
    }

    /// The swings that he lacked, if he hit the prize bomb in its turn and got no hammer.
    pub fn miscount(&self) -> Option<u8> {
        self.prize.filter(|prize| prize.shortfall > 0 && self.pickup.is_none()).map(|prize| prize.shortfall)
    }

    /// Each swing, with its hit if it made one.
    ///
    /// A hammer always strikes at the same point of its swing, and a blast comes when it will. So a change is a hit if it
    /// comes as late in its swing as most of its kind do, and of two such the nearer.
    pub fn swings(&self) -> Vec<(&TimedSwing, Option<TimedHit>)> {
        let kind = |hit: &TimedHit| (hit.is_golden, hit.tile == Tile::Bomb);
        let mut delays = Vec::new();
        for TimedSwing { began, changes, .. } in &self.swings {
            let least = changes.iter().map(|&(pixels, _)| pixels).min();
            let nearest = changes.iter().filter(|&&(pixels, _)| Some(pixels) == least);
            delays.extend(nearest.map(|(_, hit)| (kind(hit), hit.time - began)));
        }
        delays.sort_unstable();
        let mut commonest: Vec<_> = delays.chunk_by(|one, next| one == next).collect();
        commonest.sort_by_key(|same| std::cmp::Reverse(same.len()));
        let is_on_time = |swing: &TimedSwing, hit: &TimedHit| {
            let usual = commonest.iter().map(|same| same[0]).find(|usual| usual.0 == kind(hit));
            usual.is_some_and(|(_, delay)| delay.abs_diff(hit.time - swing.began) <= STRIKE_SPREAD)
        };
        let hit_of = |swing: &TimedSwing| {
            let on_time = swing.changes.iter().filter(|(_, hit)| is_on_time(swing, hit));
            on_time.min_by_key(|&&(pixels, _)| pixels).map(|&(_, hit)| hit)
        };
        let mut swings: Vec<_> = self.swings.iter().map(|swing| (swing, hit_of(swing))).collect();
        let picking_up = |swing: &TimedSwing| self.pickup.is_some_and(|pickup| swing.began < pickup.time);
        if let Some((_, hit)) = swings.iter_mut().rfind(|(swing, _)| picking_up(swing)) {
            *hit = self.pickup;
        }
        swings
    }

    pub fn hits(&self) -> Vec<TimedHit> {
        self.swings().into_iter().filter_map(|(_, hit)| hit).collect()
    }

    /// The first moment of each fall through a floor. It ends on the bottom row.
    pub fn knocks(&self) -> Vec<usize> {
        let is_down = |now: &usize| self.moments[*now].place.nearest_cell().row() == BOTTOM_ROW;
        let moments = (0..self.moments.len()).collect_vec();
        moments
            .split(is_down)
            .filter_map(|aloft| aloft.iter().copied().find(|&now| self.moments[now].is_knocked))
            .collect()
    }

    /// The moments up to each hit from the one before, and then those after the last.
    pub fn spans(&self, hits: &[TimedHit]) -> Vec<Range<usize>> {
        let ends = hits.iter().map(|hit| hit.time).chain([self.moments.len()]);
        ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end)).collect()
    }
}
