//! The buttons for each kind of step. Each holds a button until RAM shows the step, however long that takes.

use super::forecast::touched;
use super::{CHAIN_LIMIT, FLOOR_TOLERANCE, STEP_LIMIT, Steering};
use crate::game::Game;
use crate::level::{BOTTOM_ROW, Cell, Cells, Tile};
use crate::movie::Buttons;
use crate::play::logged_console::Halt;
use crate::play::outcome::TimedStep;
use crate::rules::{Model, State, Step, Turn, is_supported};

/// How far off its row or column the player must be to count as somewhere else.
const ASTRAY: i16 = 14;
/// A swing or a climb within this many pixels of its aim needs no further step.
const CLOSE_ENOUGH: i16 = 1;
/// The frames without movement after which a walk has met something. It outlasts a swing.
const STALL: u32 = 45;
/// The same where a drum is expected, or the end of a ladder or a fall.
const EXPECTED_STALL: u32 = 4;
/// A tap is a swing, so the player taps only over the gap: from this near to its centre,
const TAKE_OFF: i16 = 6;
/// and until this near to the centre of the far side.
const TOUCH_DOWN: i16 = 10;
/// The frames for which the recorded player holds, and then releases, the buttons when air-walking.
const AIR_RHYTHM: usize = 5;
/// A swing that has shown nothing this long after it began has missed.
const MISS: u32 = 90;
/// A lit bomb may look like an unlit one, so the player leaves it this long after the swing began.
const LEAVE_BOMB: u32 = 20;

/// A horizontal direction.
#[derive(Clone, Copy)]
struct Heading {
    buttons: Buttons,
    sign: i16,
    next: fn(Cell) -> Cell,
}

const LEFT: Heading = Heading { buttons: Buttons::LEFT, sign: -1, next: Cell::left };
const RIGHT: Heading = Heading { buttons: Buttons::RIGHT, sign: 1, next: Cell::right };

fn when(condition: bool, buttons: Buttons) -> Buttons {
    if condition { buttons } else { Buttons::NONE }
}

impl Steering {
    /// Takes one step. After a halt, the state is no longer to be trusted.
    pub fn take(&mut self, model: &Model, turn: &Turn) -> Result<(), Halt> {
        self.await_tiles(model, turn)?;
        self.allow(STEP_LIMIT);
        self.hesitate(turn.step, model.costs.swing)?;
        self.steps.push(TimedStep { step: turn.step, frame: self.console.frames() });
        match turn.step {
            Step::Left | Step::AirLeft => self.walk(turn, LEFT)?,
            Step::Right | Step::AirRight => self.walk(turn, RIGHT)?,
            Step::Up => self.climb(turn, Buttons::UP)?,
            Step::Down if turn.fallen_rows() == 0 => self.climb(turn, Buttons::DOWN)?,
            Step::DownLeft => self.climb(turn, Buttons::DOWN | Buttons::LEFT)?,
            Step::DownRight => self.climb(turn, Buttons::DOWN | Buttons::RIGHT)?,
            Step::Down | Step::Knock => self.drop_down(turn)?,
            Step::Swing if turn.is_swing_at_nothing() => self.swing_at_nothing()?,
            Step::Swing | Step::HitAndRun => self.swing(model, turn)?,
            Step::EndRun => return Ok(()),
        }
        let is_over_gap = turn.before.grid[turn.entered] == Tile::Gap;
        self.is_aloft = matches!(turn.step, Step::AirLeft | Step::AirRight) && is_over_gap;
        (self.state.player, self.state.can_ride) = (turn.after.player, turn.after.can_ride);
        self.check_map()
    }

    /// Whether the step would meet a tile that an earlier swing has yet to change.
    fn must_wait(&self, model: &Model, turn: &Turn) -> bool {
        let is_on_felled_ladder = !self.is_aloft && !is_supported(&turn.before.grid, turn.before.player);
        if self.forecast.is_settled() || turn.step == Step::Knock || turn.before.run.is_some() || is_on_felled_ladder {
            return false;
        }
        if turn.is_swing_at_nothing() {
            return false;
        } else if turn.step.is_swing() {
            let reach = |before: State| {
                let swing = model.step(&before, Step::Swing).ok();
                swing.map_or(Cells::NONE, |swing| touched(&before.grid, &swing.after.grid, before.player))
            };
            let reached = reach(turn.before.clone()) | reach(State::new(self.shown_grid(), turn.entered));
            return !(reached & self.forecast.late(self.ram(), &self.state.grid)).is_empty();
        }
        let (from, to) = (turn.before.player, turn.after.player);
        let is_knocked = to.row() < BOTTOM_ROW && self.forecast.fuses(self.ram(), &self.state.grid).contains(to);
        is_knocked || !model.travel(&self.shown_grid(), from, turn.step).is_ok_and(|landing| landing.cell == to)
    }

    fn await_tiles(&mut self, model: &Model, turn: &Turn) -> Result<(), Halt> {
        self.allow(CHAIN_LIMIT);
        if self.must_wait(model, turn) && !self.is_aloft {
            // The centre is out of reach of a bomb on the next tile.
            self.approach()?;
        }
        while self.must_wait(model, turn) {
            self.tick_on_floor(when(self.is_aloft, self.air_taps()))?;
        }
        self.check_map()
    }

    fn tick_on_floor(&mut self, buttons: Buttons) -> Result<(), Halt> {
        self.tick(buttons)?;
        if self.place().below(self.state.player).abs() > ASTRAY { Err(Halt::Displaced) } else { Ok(()) }
    }

    /// The pixels still to go to the centre of `cell`.
    fn ahead(&self, cell: Cell, heading: Heading) -> i16 {
        -heading.sign * self.place().right_of(cell)
    }

    /// Walks to the centre of the player's own cell.
    fn approach(&mut self) -> Result<(), Halt> {
        let cell = self.state.player;
        let heading = if self.place().right_of(cell) > 0 { LEFT } else { RIGHT };
        if self.ahead(cell, heading) > CLOSE_ENOUGH {
            self.walk_to(cell, heading, |_, _| Buttons::NONE)
        } else {
            Ok(())
        }
    }

    /// Walks along a floor to the centre of `cell`, or as near as the game allows.
    fn walk_to(&mut self, cell: Cell, heading: Heading, also: impl Fn(&Self, i16) -> Buttons) -> Result<(), Halt> {
        let meets_drum = self.ram().tile((heading.next)(cell)) == Some(Tile::Drum);
        let has_floor = is_supported(&self.state.grid, cell);
        let has_climbed = self.steps.iter().rev().nth(1).is_some_and(|last| matches!(last.step, Step::Up | Step::Down));
        let mut still = 0;
        loop {
            let (ahead, place) = (self.ahead(cell, heading), self.place());
            let is_blocked = has_floor && ahead < 8 && still >= if meets_drum { EXPECTED_STALL } else { STALL };
            if ahead <= 0 || is_blocked {
                return Ok(());
            }
            // A game that reads the pad late lets a climb run past its floor, and may not let him off there.
            let back = if place.below(cell) > 0 { Buttons::UP } else { Buttons::DOWN };
            let is_off_floor = has_climbed && still > EXPECTED_STALL && place.below(cell) != 0 && still % 2 == 1;
            self.tick_on_floor(if is_off_floor { back } else { heading.buttons | also(self, ahead) })?;
            still = if self.place().x == place.x { still + 1 } else { 0 };
        }
    }

    /// A and B together, or neither, in a rhythm that carries on from the frames before.
    fn air_taps(&self) -> Buttons {
        let mut recent = self.console.inputs().newest_first().take(AIR_RHYTHM).map(|held| held.contains(Buttons::B));
        let was_down = recent.next().unwrap_or(false);
        let is_due = recent.all(|down| down == was_down);
        when(was_down != is_due, Buttons::A | Buttons::B)
    }

    fn walk(&mut self, turn: &Turn, heading: Heading) -> Result<(), Halt> {
        let into_air = matches!(turn.step, Step::AirLeft | Step::AirRight);
        let from_air = self.is_aloft || (into_air && turn.before.grid[turn.entered] == Tile::Drum);
        let falls = turn.after.player != turn.entered;
        let touch_down = if falls { TAKE_OFF } else { TOUCH_DOWN };
        let taps = |play: &Self, ahead: i16| {
            let is_aloft = if into_air { from_air || ahead <= TAKE_OFF } else { from_air && ahead > touch_down };
            when(is_aloft, play.air_taps())
        };
        if !falls {
            return self.walk_to(turn.entered, heading, taps);
        }
        let mut is_borne = None;
        while self.place().below(turn.entered) < 2 || self.ahead(turn.entered, heading) > ASTRAY {
            let ahead = self.ahead(turn.entered, heading);
            if ahead < -8 || self.place().below(turn.entered).abs() > ASTRAY {
                return Err(Halt::Displaced);
            }
            // A felled ladder may still bear him, so he waits on it.
            let may_overrun = from_air
                || self.forecast.late(self.ram(), &self.state.grid).contains(turn.entered)
                || (ahead <= 0 && *is_borne.get_or_insert_with(|| self.would_walk_over(turn.entered, heading)));
            self.tick(when(ahead > 0 || !may_overrun, heading.buttons) | taps(self, ahead))?;
        }
        self.land(turn.after.player)
    }

    /// RAM may show a gap while the ladder that stood there still bears him, so a trial decides.
    fn would_walk_over(&self, cell: Cell, heading: Heading) -> bool {
        let (mut game, floor) = (Game::clone(&self.console), self.place().y);
        let is_past = |game: &Game| heading.sign * game.place.right_of(cell) > 8;
        game.until(heading.buttons, STALL as usize, |game| is_past(game) || game.place.y != floor);
        is_past(&game) && game.place.y == floor
    }

    /// Falls to the floor of `cell`.
    fn land(&mut self, cell: Cell) -> Result<(), Halt> {
        let mut still = 0;
        while self.place().below(cell) < 0 && still < STALL {
            let before = self.place().y;
            self.tick(Buttons::NONE)?;
            still = if self.place().y == before { still + 1 } else { 0 };
            if still >= EXPECTED_STALL && self.place().below(cell) >= -FLOOR_TOLERANCE {
                break;
            }
        }
        let is_there = self.place().below(cell).abs() <= FLOOR_TOLERANCE && self.place().right_of(cell).abs() <= ASTRAY;
        if is_there { Ok(()) } else { Err(Halt::Displaced) }
    }

    /// Stays until a blast knocks him down, or what he stands on gives way.
    fn drop_down(&mut self, turn: &Turn) -> Result<(), Halt> {
        self.approach()?;
        let (cell, floor) = (turn.before.player, self.place().y);
        let falls = |game: &Game| game.place.y != floor;
        // A tile that he climbed to may bear him until he has left it, even once its ladder is gone.
        if turn.step == Step::Down && !self.console.clone().hold_until(Buttons::NONE, 2 * STALL as usize, falls) {
            let out = if self.ram().tile(cell.right()) == Some(Tile::Drum) { LEFT } else { RIGHT };
            while self.place().nearest_cell() == cell {
                self.tick(out.buttons)?;
            }
            self.tick(out.buttons)?;
            while self.ahead(cell, out) < 0 && self.place().y == floor {
                self.tick(if out.sign > 0 { LEFT } else { RIGHT }.buttons)?;
            }
        }
        while self.place().below(turn.before.player) <= FLOOR_TOLERANCE {
            self.tick(Buttons::NONE)?;
        }
        self.land(turn.after.player)
    }

    /// With a direction among `buttons`, he first walks to the ladder in the next column.
    fn climb(&mut self, turn: &Turn, buttons: Buttons) -> Result<(), Halt> {
        let (end, foot) = (turn.after.player, self.place().y);
        let upright = Buttons(buttons.0 & (Buttons::UP | Buttons::DOWN).0);
        if buttons == upright {
            self.approach()?;
        }
        let (sign, mut still) = (if upright == Buttons::UP { 1 } else { -1 }, 0);
        loop {
            let place = self.place();
            let left = sign * place.below(end);
            if (place.y != foot && place.right_of(end).abs() > ASTRAY) || !(-ASTRAY..=32 + ASTRAY).contains(&left) {
                return Err(Halt::Displaced);
            }
            if left <= 0 || (left <= FLOOR_TOLERANCE && still >= EXPECTED_STALL) {
                return Ok(());
            }
            self.tick(if place.y == foot && place.right_of(end).abs() > CLOSE_ENOUGH { buttons } else { upright })?;
            still = if self.place().y == place.y { still + 1 } else { 0 };
        }
    }

    fn swing(&mut self, model: &Model, turn: &Turn) -> Result<(), Halt> {
        self.approach()?;
        let cell = turn.entered;
        let is_bomb = turn.before.grid[cell] == Tile::Bomb;
        let bombs = self.ram().bombs_to_prize();
        // The turn of a run does not show its hit yet.
        self.state.grid = model.step(&turn.before, Step::Swing).map_err(|_| Halt::Stuck)?.after.grid;
        self.forecast.expect(&turn.before.grid, &self.state.grid, cell);
        self.begin_swing()?;
        for swung in 1..=MISS {
            let is_lit = is_bomb && (self.ram().bombs_to_prize() != bombs || swung > LEAVE_BOMB);
            if is_lit || self.console.events.changed.contains(cell) || self.ram().tile(cell) == Some(Tile::Floor) {
                return Ok(());
            }
            self.tick_on_floor(Buttons::NONE)?;
        }
        Err(Halt::Stuck)
    }

    pub(super) fn swing_at_nothing(&mut self) -> Result<(), Halt> {
        self.approach()?;
        self.begin_swing()
    }

    /// A held button may swing again and again, so this ends once the swing shows.
    fn begin_swing(&mut self) -> Result<(), Halt> {
        let button = self.console.profile.swing_button;
        if self.console.inputs().newest_first().next().is_some_and(|held| held.contains(button)) {
            self.tick_on_floor(Buttons::NONE)?;
        }
        // A game may forget a press that comes during the last swing. The button is then tapped.
        let may_hold = self.console.clone().hold_until(button, STALL as usize, |game| game.events.has_swung);
        let mut is_down = false;
        loop {
            is_down = may_hold || !is_down;
            self.tick_on_floor(when(is_down, button))?;
            if self.console.events.has_swung {
                return Ok(());
            }
        }
    }
}
