//! One line of play: a console, and what the search makes of its RAM.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::guide::Outlook;
use super::world::World;
use super::{help, tricks};
use crate::game::ram::{Ram, tile_of};
use crate::level::{Cell, Cells, Grid, Tile};
use crate::movie::Buttons;
use crate::play::locator::Spot;
use crate::play::logged_console::{CUTSCENE_LIMIT, LoggedConsole};
use crate::play::steer::{Halt, touched, unlike};
use crate::rules::{State, is_supported};

/// The tiles that a hit is to change count as all there will be when none of them has changed for this long.
const PATIENCE: u8 = 80;
/// Once they are as expected, the rest of the hit may still knock the player down for this long.
const AFTERMATH: u8 = 12;
/// A player who is knocked down begins to fall within this long.
const KNOCK_FRAMES: u8 = 32;
/// A swing strikes within this many frames, and this many pixels of a tile's centre.
const STRIKE_FRAMES: u8 = 32;
const STRIKE_PIXELS: i16 = 15;
pub const HAMMER: Buttons = Buttons(Buttons::A.0 | Buttons::B.0);

/// Hashes from a line's whole state down to its outline. Lines that share the first are merged, and the beam spreads over
/// the others: the player's pose, his place with the tiles and the enemies, his place with the tiles, his place, the tiles.
pub type Niches = [u64; 6];

/// Why a line goes no further.
pub enum End {
    /// The goal: the phase is cleared, or during a fetch he has the golden hammer.
    Reached(Box<Line>),
    /// In this player state.
    LifeLost(u8),
    /// It is stranded, or has done what the model does not allow.
    Dropped,
}

#[derive(Clone)]
pub struct Line {
    pub console: LoggedConsole,
    pub outlook: Arc<Outlook>,
    /// The estimate of the frames to go.
    pub to_go: u32,
    pub spot: Spot,
    pub held: Buttons,
    /// The frames for which the direction has been held.
    pub held_for: u8,
    /// The frames since the count of swings rose.
    pub swing_age: u8,
    /// The cell that this swing has struck.
    pub struck: Option<Cell>,
    /// The frames into the swing at which it struck, and the pixels from the centre.
    pub reach: (u8, u16),
    pub is_falling: bool,
    /// The cells that earlier hits may still change, and the frames since one of them did.
    pending: Cells,
    quiet: u8,
    /// During a fetch, the counts of swings and of bombs.
    counts: (u8, u8),
}

impl Line {
    pub fn new(console: LoggedConsole, outlook: Arc<Outlook>, world: &World) -> Self {
        let (spot, to_go) = (world.locator.spot(console.ram()), outlook.estimate());
        let (held, pending) = (Buttons::NONE, unlike(console.ram(), outlook.grid(), !Cells::NONE));
        Self {
            console,
            outlook,
            to_go,
            spot,
            held,
            held_for: 0,
            swing_age: u8::MAX,
            struck: None,
            reach: (0, 0),
            is_falling: false,
            pending,
            quiet: 0,
            counts: (0, 0),
        }
    }

    pub fn ram(&self) -> Ram<'_> {
        self.console.ram()
    }

    /// The model's state once every hit so far has had its effect.
    pub fn state(&self) -> State {
        let (grid, nearest) = (self.outlook.grid(), self.spot.nearest_cell());
        State::new(grid.clone(), self.cells_in_reach().find(|&cell| is_supported(grid, cell)).unwrap_or(nearest))
    }

    /// Holds `buttons` for `frames`, but the hammer's only until they start a swing, and estimates what is then left.
    pub fn advanced(&self, buttons: Buttons, frames: u8, world: &World) -> Result<Self, End> {
        let mut line = self.clone();
        let mut buttons = buttons;
        for _ in 0..frames {
            let steering = Buttons(buttons.0 & !HAMMER.0);
            let is_free = line.held.0 & HAMMER.0 == 0 && line.swing_age.saturating_add(2) >= world.swing_frames;
            line.tick(if is_free { buttons } else { steering }, world)?;
            buttons = if is_free && line.swing_age == 0 { steering } else { buttons };
            if let Some(fetch) = world.fetch.as_ref().filter(|fetch| fetch.is_prize_lit(&line)) {
                return Err(fetch.take_prize(&line, world));
            }
        }
        if world.fetch.is_none() && line.outlook.grid().is_cleared() && !self.outlook.grid().is_cleared() {
            line.try_waiting_for_the_end(world)?;
        }
        line.estimate(world).ok_or(End::Dropped)?;
        Ok(line)
    }

    pub fn ticked(&self, buttons: Buttons, world: &World) -> Result<Self, End> {
        let mut line = self.clone();
        line.tick(buttons, world)?;
        line.estimate(world).map(|()| line).ok_or(End::Dropped)
    }

    /// If the player does not live to see it, the line goes on as any other.
    fn try_waiting_for_the_end(&self, world: &World) -> Result<(), End> {
        let mut idle = self.clone();
        while idle.outlook.grid().is_cleared() && idle.console.frames() < self.console.frames() + CUTSCENE_LIMIT {
            match idle.tick(Buttons::NONE, world) {
                Ok(()) => {}
                Err(cleared @ End::Reached(_)) => return Err(cleared),
                Err(_) => break,
            }
        }
        Ok(())
    }

    /// Runs until the phase's clock has moved by one.
    pub fn tick(&mut self, buttons: Buttons, world: &World) -> Result<(), End> {
        let (map, swings) = (*self.ram().map_bytes(), self.ram().swings());
        self.held_for = if (self.held.0 ^ buttons.0) & !HAMMER.0 == 0 { self.held_for.saturating_add(1) } else { 0 };
        self.held = buttons;
        let fatal = world.fatal_state.filter(|_| !self.outlook.grid().is_cleared());
        self.console.tick(buttons, fatal).map_err(|halt| match halt {
            Halt::Cleared if world.fetch.is_none() => End::Reached(Box::new(self.clone())),
            Halt::LifeLost(state) => End::LifeLost(state),
            _ => End::Dropped,
        })?;
        let spot = world.locator.spot(self.ram());
        let sinks = spot.y > self.spot.y && !self.ram().is_climbing();
        self.is_falling = sinks || (self.is_falling && spot.y == self.spot.y && spot.below(spot.nearest_cell()) != 0);
        let before = std::mem::replace(&mut self.spot, spot);
        self.swing_age = self.swing_age.saturating_add(1);
        if self.ram().swings() != swings {
            (self.swing_age, self.struck) = (0, None);
        }
        if *self.ram().map_bytes() != map || !self.pending.is_empty() {
            self.read_map(&map, world)?;
        }
        let forbidden = world.guide.model.forbidden;
        if !forbidden.is_empty() && tricks::used(before, self).is_some_and(|trick| forbidden.contains(trick)) {
            return Err(End::Dropped);
        }
        if world.fetch.is_some() {
            self.counts = (self.ram().swings(), self.ram().bombs_hit());
            if self.ram().has_golden_hammer() {
                return Err(End::Reached(Box::new(self.clone())));
            }
        }
        Ok(())
    }

    /// Puts each change of the map down to the player's swing, to an earlier one, or to something that was not foreseen.
    fn read_map(&mut self, before: &[u8], world: &World) -> Result<(), End> {
        let (ram, guide) = (self.console.ram(), &world.guide);
        let changed: Cells = Cell::all().filter(|&cell| ram.map_byte(cell) != before[cell.index()]).collect();
        self.quiet = if (changed & self.pending).is_empty() { self.quiet.saturating_add(1) } else { 0 };
        let was_whole = |cell: &Cell| tile_of(before[cell.index()]).is_some_and(is_breakable);
        let in_reach = self.cells_in_reach().filter(|_| self.struck.is_none() && self.swing_age < STRIKE_FRAMES);
        if let Some(cell) = in_reach.filter(|&cell| changed.contains(cell)).find(was_whole) {
            self.struck = Some(cell);
            self.reach = (self.swing_age, self.spot.right_of(cell).unsigned_abs());
            let grid = self.outlook.grid();
            if guide.model.is_hittable(grid, cell) {
                let after = guide.after_hit(&self.outlook, cell);
                self.pending |= touched(grid, after.grid(), cell);
                (self.outlook, self.quiet) = (after, 0);
            } else if is_breakable(grid[cell]) {
                return Err(End::Dropped);
            }
        }
        let grid = self.outlook.grid();
        let unlike = unlike(ram, grid, changed | self.pending);
        let is_done = (unlike & self.pending).is_empty() && (self.outlook.root.is_at_rest() || self.quiet >= AFTERMATH);
        if (is_done || self.quiet >= PATIENCE) && !self.is_falling {
            self.pending = Cells::NONE;
        }
        let unforeseen: Cells = (unlike - self.pending).iter().filter(|&cell| ram.tile(cell).is_some()).collect();
        let is_at_hand = self.cells_in_reach().any(|cell| (unforeseen & changed).contains(cell));
        if is_at_hand || (self.is_falling && !unforeseen.is_empty()) {
            // He may be knocked down, and where he lands decides what is left to do.
            self.quiet = if self.pending.is_empty() { PATIENCE - KNOCK_FRAMES } else { self.quiet };
            self.pending |= unforeseen;
        } else if !unforeseen.is_empty() || (self.pending.is_empty() && !self.outlook.root.is_at_rest()) {
            let shown = |cell| ram.tile(cell).filter(|_| unforeseen.contains(cell)).unwrap_or(grid[cell]);
            self.outlook = guide.at_rest(&self.outlook, Grid::from_fn(shown), self.spot.nearest_cell());
        }
        Ok(())
    }

    /// The nearer first.
    pub fn cells_in_reach(&self) -> impl Iterator<Item = Cell> + use<> {
        let (spot, cell) = (self.spot, self.spot.nearest_cell());
        let beside = if spot.right_of(cell) < 0 { cell.left() } else { cell.right() };
        [cell, beside].into_iter().filter(move |&cell| spot.right_of(cell).abs() <= STRIKE_PIXELS)
    }

    /// None if the line is stranded.
    fn estimate(&mut self, world: &World) -> Option<()> {
        let (guide, swing) = (&world.guide, world.guide.model.costs.swing);
        let age = u32::from(self.swing_age);
        let recovery = if self.struck.is_some() { swing } else { world.swing_frames.into() }.saturating_sub(age);
        // A swing that is yet to strike has made a start on its hit.
        let (strike_frames, strike_pixels) = world.reach.unwrap_or((world.swing_frames, STRIKE_PIXELS.unsigned_abs()));
        let is_swinging = self.struck.is_none() && self.swing_age < strike_frames;
        let (spot, in_reach) = (self.spot, self.cells_in_reach());
        let off_centre = move |cell| spot.right_of(cell).unsigned_abs();
        let striking = in_reach.filter(|&cell| is_swinging && off_centre(cell) <= strike_pixels + 1);
        if let Some(fetch) = &world.fetch {
            return fetch.to_go(self, world, recovery, striking.collect()).map(|frames| self.to_go = frames);
        }
        let moving = match guide.to_go(&self.outlook, self.spot, self.is_falling) {
            Some(frames) if self.is_falling && self.outlook.needs_help() && !self.pending.is_empty() => {
                frames.min(self.to_go)
            }
            Some(frames) if self.outlook.needs_help() => {
                frames + help::wait(self.ram(), &guide.model, self.outlook.awaited())
            }
            Some(frames) => frames,
            // He has left the ways of the model. Where he lands will tell.
            None if self.is_falling => self.to_go,
            None => {
                self.outlook = guide.at_rest(&self.outlook, self.outlook.grid().clone(), self.spot.nearest_cell());
                self.outlook.estimate()
            }
        };
        let striking = striking.filter_map(|cell| {
            let frames = guide.to_go_swinging(&self.outlook, cell)? + u32::from(off_centre(cell)) * 3 / 4;
            Some(frames.saturating_sub(age + 1))
        });
        self.to_go = striking.fold(moving.saturating_add(recovery), u32::min);
        (self.outlook.root.has_help || !self.outlook.is_stranded || !self.pending.is_empty() || self.is_falling)
            .then_some(())
    }

    /// A place is a square of `side` pixels.
    pub fn niches(&self, side: u8) -> Niches {
        fn hash(what: impl Hash) -> u64 {
            FxBuildHasher.hash_one(what)
        }
        let ram = self.ram();
        let tiles = hash((ram.map_bytes(), self.struck.filter(|_| !self.pending.is_empty()), self.counts));
        let swing = (self.swing_age.min(STRIKE_FRAMES), self.held.0 & HAMMER.0);
        let place = (self.spot.x.wrapping_add(side / 2) / side, (self.spot.y + i16::from(side / 2)) / i16::from(side));
        let enemies = hash(ram.enemy_pixels().map(|(x, y)| (x / 16, y / 16)));
        [
            hash((tiles, self.spot, swing, self.quiet.min(PATIENCE), ram.figure_bytes())),
            hash((tiles, self.spot, swing, ram.player_state(), self.held.0 & (Buttons::UP | Buttons::DOWN).0)),
            hash((tiles, place, enemies)),
            hash((tiles, place)),
            hash(place),
            tiles,
        ]
    }
}

fn is_breakable(tile: Tile) -> bool {
    tile.is_target() || matches!(tile, Tile::Bomb | Tile::Pillar)
}
