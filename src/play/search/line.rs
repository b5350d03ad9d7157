//! One line of play: a console, and what the search makes of its RAM.

use std::sync::Arc;

use super::context::{Context, HAMMER};
use super::guide::PlanNode;
use crate::game::{REACH, Ram};
use crate::host::digest;
use crate::level::{BOTTOM_ROW, Cell, Cells, Grid, Pixel, Tile, Trick};
use crate::movie::Buttons;
use crate::play::logged_console::{CUTSCENE_LIMIT, Halt, LoggedConsole};
use crate::play::steer::touched;
use crate::rules::{State, is_supported};

/// The tiles that a hit is to change count as all there will be when none of them has changed for this long.
const PATIENCE: u8 = 80;
/// Once they are as expected, the rest of the hit may still knock the player down for this long.
const KNOCK_WAIT: u8 = 12;
/// A player who is knocked down begins to fall within this long.
const KNOCK_FRAMES: u8 = 32;
/// A swing strikes within this many frames.
pub const STRIKE_FRAMES: u8 = 32;
/// A player who has fallen this many pixels below a floor has gone through it.
pub const THROUGH: i16 = 4;

/// Hashes from a line's whole state down to its outline. Lines that share the first are merged, since the same follows
/// for both. The beam spreads over the others: all the figures, the player's pose, his place with the tiles and the
/// enemies, his place with the tiles, his place, and the tiles.
pub type Niches = [u64; 7];

/// Why a line goes no further.
pub enum End {
    /// The goal: the phase is cleared, or during a fetch he has the golden hammer.
    Reached(Box<Line>),
    /// During a fetch, the prize bomb has been hit.
    PrizeLit(Box<Line>),
    LifeLost,
    /// It is stranded, or has done what the model does not allow.
    Dropped,
}

#[derive(Clone)]
pub struct Line {
    pub console: LoggedConsole,
    pub node: Arc<PlanNode>,
    /// The estimate of the frames to go.
    pub to_go: u32,
    pub place: Pixel,
    pub held: Buttons,
    /// The frames for which the direction has been held.
    pub held_for: u8,
    /// The cell that this swing has struck.
    pub struck: Option<Cell>,
    /// The frames into the swing at which it struck, and the pixels from the centre.
    pub reach: (u8, u16),
    pub is_falling: bool,
    /// The last frame took him along a floor, the way that is held.
    pub is_walking: bool,
    /// The cells that earlier hits may still change, and the frames since one of them did.
    pub pending: Cells,
    quiet: u8,
    /// During a fetch, the counts of swings and of bombs.
    counts: (u8, Option<u8>),
}

impl Line {
    pub fn new(console: LoggedConsole, node: Arc<PlanNode>) -> Self {
        let (place, to_go) = (console.place, node.estimate());
        let (held, pending) = (Buttons::NONE, console.ram().unlike(node.grid(), !Cells::NONE));
        Self {
            console,
            node,
            to_go,
            place,
            held,
            held_for: 0,
            struck: None,
            reach: (0, 0),
            is_falling: false,
            is_walking: false,
            pending,
            quiet: 0,
            counts: (0, None),
        }
    }

    pub fn swing_age(&self) -> u8 {
        self.console.swing.age
    }

    /// Whether a hit's effects or the foreman may be worth waiting for.
    pub fn awaits_tiles(&self) -> bool {
        (!self.pending.is_empty() && !self.node.root.is_at_rest()) || self.node.root.has_help
    }

    pub fn ram(&self) -> Ram<'_> {
        self.console.ram()
    }

    /// The model's state once every hit so far has had its effect.
    pub fn state(&self) -> State {
        let (grid, nearest) = (self.node.grid(), self.place.nearest_cell());
        State::new(grid.clone(), self.cells_in_reach().find(|&cell| is_supported(grid, cell)).unwrap_or(nearest))
    }

    /// Holds `buttons` for `frames`, but the hammer's only until they start a swing, and estimates what is then left.
    pub fn advanced(&self, buttons: Buttons, frames: u8, context: &Context) -> Result<Self, End> {
        let mut line = self.clone();
        let mut buttons = buttons;
        for _ in 0..frames {
            let steering = Buttons(buttons.0 & !HAMMER.0);
            let is_free = line.held.0 & HAMMER.0 == 0 && line.swing_age().saturating_add(2) >= context.swing_frames;
            line.tick(if is_free { buttons } else { steering }, context)?;
            buttons = if is_free && line.swing_age() == 0 { steering } else { buttons };
            if context.fetch.as_ref().is_some_and(|fetch| line.node.grid()[fetch.prize] != Tile::Bomb) {
                return Err(End::PrizeLit(line.into()));
            }
        }
        if context.fetch.is_none() && line.node.grid().is_cleared() && !self.node.grid().is_cleared() {
            line.try_waiting_for_the_end(context)?;
        }
        line.estimate(context).ok_or(End::Dropped)?;
        line.credit_hidden_progress(self, frames, context);
        Ok(line)
    }

    pub fn ticked(&self, buttons: Buttons, context: &Context) -> Result<Self, End> {
        let mut line = self.clone();
        line.tick(buttons, context)?;
        line.estimate(context).map(|()| line).ok_or(End::Dropped)
    }

    /// If the player does not live to see it, the line goes on as any other.
    fn try_waiting_for_the_end(&self, context: &Context) -> Result<(), End> {
        let mut idle = self.clone();
        while idle.node.grid().is_cleared() && idle.console.frames() < self.console.frames() + CUTSCENE_LIMIT {
            match idle.tick(Buttons::NONE, context) {
                Ok(()) => {}
                Err(cleared @ End::Reached(_)) => return Err(cleared),
                Err(_) => break,
            }
        }
        Ok(())
    }

    /// Runs until the phase's clock has moved by one.
    pub fn tick(&mut self, buttons: Buttons, context: &Context) -> Result<(), End> {
        self.held_for = if (self.held.0 ^ buttons.0) & !HAMMER.0 == 0 { self.held_for.saturating_add(1) } else { 0 };
        self.held = buttons;
        self.console.tick(buttons).map_err(|halt| match halt {
            Halt::Cleared if context.fetch.is_none() => End::Reached(Box::new(self.clone())),
            Halt::LifeLost => End::LifeLost,
            _ => End::Dropped,
        })?;
        let place = self.console.place;
        let sinks = place.y > self.place.y && !self.ram().is_climbing();
        self.is_falling =
            sinks || (self.is_falling && place.y == self.place.y && place.below(place.nearest_cell()) != 0);
        let before = std::mem::replace(&mut self.place, place);
        let is_steered = buttons.0 & (Buttons::LEFT | Buttons::RIGHT).0 != 0 && !self.ram().is_climbing();
        self.is_walking = is_steered && place.y == before.y && place.x != before.x;
        let events = self.console.events;
        self.struck = self.struck.filter(|_| !events.has_swung);
        if !(events.changed | self.pending).is_empty() {
            self.read_map(context)?;
        }
        let forbidden = context.guide.model.forbidden;
        if !forbidden.is_empty() && self.trick(before).is_some_and(|trick| forbidden.contains(trick)) {
            return Err(End::Dropped);
        }
        if context.fetch.is_some() {
            self.counts = (self.console.swing.number, self.ram().bombs_to_prize());
            if self.ram().has_golden_hammer() {
                return Err(End::Reached(Box::new(self.clone())));
            }
        }
        Ok(())
    }

    /// Puts each change of the map down to the player's swing, to an earlier one, or to something that was not foreseen.
    fn read_map(&mut self, context: &Context) -> Result<(), End> {
        let (ram, guide, changed) = (self.console.ram(), &context.guide, self.console.events.changed);
        self.quiet = if (changed & self.pending).is_empty() { self.quiet.saturating_add(1) } else { 0 };
        let hit = self.console.events.hit.filter(|_| self.struck.is_none() && self.swing_age() < STRIKE_FRAMES);
        if let Some(cell) = hit.map(|hit| hit.cell).filter(|&cell| self.cells_in_reach().any(|near| near == cell)) {
            self.struck = Some(cell);
            self.reach = (self.swing_age(), self.place.right_of(cell).unsigned_abs());
            let grid = self.node.grid();
            // The model has the pillar's tile down already, and would take this for a hit on that.
            let overtakes = hit.is_some_and(|hit| hit.tile == Tile::Pillar) && grid[cell] != Tile::Pillar;
            if overtakes && guide.model.is_hittable(grid, cell) {
                return Err(End::Dropped);
            } else if guide.model.is_hittable(grid, cell) {
                let after = guide.after_hit(&self.node, cell);
                self.pending |= touched(grid, after.grid(), cell);
                (self.node, self.quiet) = (after, 0);
            } else if grid[cell].is_target() || matches!(grid[cell], Tile::Bomb | Tile::Pillar) {
                return Err(End::Dropped);
            }
        }
        let grid = self.node.grid();
        let unlike = ram.unlike(grid, changed | self.pending);
        let is_done = (unlike & self.pending).is_empty() && (self.node.root.is_at_rest() || self.quiet >= KNOCK_WAIT);
        if (is_done || self.quiet >= PATIENCE) && !self.is_falling {
            self.pending = Cells::NONE;
        }
        let unforeseen: Cells = (unlike - self.pending).iter().filter(|&cell| ram.tile(cell).is_some()).collect();
        let is_at_hand = self.cells_in_reach().any(|cell| (unforeseen & changed).contains(cell));
        if is_at_hand || (self.is_falling && !unforeseen.is_empty()) {
            // He may be knocked down, and where he lands decides what is left to do.
            self.quiet = if self.pending.is_empty() { PATIENCE - KNOCK_FRAMES } else { self.quiet };
            self.pending |= unforeseen;
        } else if !unforeseen.is_empty() || (self.pending.is_empty() && !self.node.root.is_at_rest()) {
            let shown = |cell| ram.tile(cell).filter(|_| unforeseen.contains(cell)).unwrap_or(grid[cell]);
            self.node = guide.at_rest(&self.node, Grid::from_fn(shown), self.place.nearest_cell());
        }
        Ok(())
    }

    /// The trick of the frame that led here from `before`. A hit that the model forbids is caught where hits are read.
    fn trick(&self, before: Pixel) -> Option<Trick> {
        let (cell, grid) = (self.place.nearest_cell(), self.node.grid());
        let is_over_air = grid[cell] == Tile::Gap && cell.below().is_some_and(|below| grid[below] != Tile::Drum);
        let has_floor = grid[cell] != Tile::Gap && !grid[cell].is_ladder() && cell.row() < BOTTOM_ROW;
        if before.nearest_cell().column().abs_diff(cell.column()) > 1 {
            Some(Trick::Wrap)
        } else if self.console.events.has_swung && self.ram().has_golden_hammer() && (is_over_air || self.is_falling) {
            Some(Trick::AirWalk)
        } else {
            // Where only the foreman's knock leads on, it is no trick.
            let is_knocked = self.is_falling && has_floor && self.place.below(cell) >= THROUGH;
            (is_knocked && !self.node.root.has_help).then_some(Trick::KnockDown)
        }
    }

    /// The nearer first.
    pub fn cells_in_reach(&self) -> impl Iterator<Item = Cell> + use<> {
        self.place.cells_within(REACH)
    }

    fn tiles(&self) -> u64 {
        digest((self.ram().map_bytes(), self.struck.filter(|_| !self.pending.is_empty()), self.counts))
    }

    fn swing(&self) -> (u8, u8) {
        (self.swing_age().min(STRIKE_FRAMES), self.held.0 & HAMMER.0)
    }

    pub fn pose(&self) -> u64 {
        let climb = self.held.0 & (Buttons::UP | Buttons::DOWN).0;
        digest((self.tiles(), self.place, self.swing(), self.ram().player_state(), climb))
    }

    /// All about the tiles and the player. To get there later than another line is of use only against the enemies.
    pub fn progress(&self, context: &Context) -> u64 {
        let age = u32::from(self.swing_age()).min(context.guide.model.costs.swing);
        let quiet = (!self.pending.is_empty()).then_some(self.quiet);
        digest((self.tiles(), self.place, age, quiet, self.ram().player_bytes()))
    }

    /// A place is a square of `side` pixels.
    pub fn niches(&self, side: u8) -> Niches {
        let (ram, tiles, Pixel { x, y }) = (self.ram(), self.tiles(), self.place);
        let place = (x.wrapping_add(side / 2) / side, (y + i16::from(side / 2)) / i16::from(side));
        let enemies = digest(ram.enemies().map(|enemy| enemy.map(|Pixel { x, y }| (x / 16, y / 16))));
        let figures = digest((tiles, self.place, self.swing(), self.quiet.min(PATIENCE), ram.figure_bytes()));
        let state = digest((figures, self.console.console.state_hash()));
        [state, figures, self.pose(), digest((tiles, place, enemies)), digest((tiles, place)), digest(place), tiles]
    }
}
