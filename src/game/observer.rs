//! From RAM, frame after frame, to what happens in the game. The clock, play, splits and the coach all read this.

use super::attempt::Attempt;
use super::level_table::PHASES;
use super::ram::Ram;
use crate::level::{CELLS, Cell, Cells, Pixel, Tile};
use crate::movie::{Buttons, Frame, Origin};

/// A swing reaches no further than this many pixels from a tile's centre.
pub const REACH: i16 = 15;
/// It shows its hit within this many frames, which allows for a bomb that shows nothing until it goes off.
const STRIKE_FRAMES: u8 = 48;

/// Where the game is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    /// Starting up, at the title, or in a demo.
    #[default]
    Outside,
    Intro,
    /// Paused or not.
    Playing,
    /// From a lost life to the next intro.
    Dying,
    /// From a clear to the next intro, any bonus stage included.
    Cleared,
}

impl Stage {
    /// As far as one frame's RAM can tell.
    fn shown_by(ram: Ram) -> Self {
        let (profile, has_targets) = (ram.profile, !ram.grid().is_cleared());
        let is_in_phase = ram.shows(profile.intro[0]) || ram.is_paused();
        if ram.shows(profile.outside) || ram.start().is_none() {
            Self::Outside
        } else if ram.shows_bonus_stage() {
            Self::Cleared
        } else if ram.shows(profile.dying) {
            Self::Dying
        } else if ram.shows(profile.starting) || (is_in_phase && ram.shows(profile.intro[1])) {
            Self::Intro
        } else if is_in_phase && (has_targets || ram.is_paused() || !ram.shows(profile.cleared)) {
            Self::Playing
        } else {
            Self::Cleared
        }
    }

    fn is_timed(self, ram: Ram) -> bool {
        self == Self::Playing && !ram.is_paused() && !ram.shows(ram.profile.waiting)
    }

    /// Not every address of the player's place is set before he is in control.
    fn place(self, ram: Ram) -> Pixel {
        let start = if self == Self::Intro { ram.start() } else { None };
        start.map_or_else(|| ram.player(), Pixel::at)
    }
}

/// A change of stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Milestone {
    /// The intro of another attempt.
    PhaseBegan,
    /// The intro after a lost life.
    LifeBegan,
    LifeLost,
    Cleared,
}

/// A tile within reach has changed during a swing. A blast or Spike may have been sooner than the hammer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    pub cell: Cell,
    /// As it was before.
    pub tile: Tile,
}

/// What happened in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Events {
    pub milestone: Option<Milestone>,
    /// The frame counts towards the phase's time.
    pub is_timed: bool,
    pub has_swung: bool,
    pub hit: Option<Hit>,
    /// The cells whose byte in the map is another.
    pub changed: Cells,
}

/// Follows a game from power-on, or from a savestate.
#[derive(Clone, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a memory of its own")]
pub struct Observer {
    /// Of the latest frame.
    pub events: Events,
    pub stage: Stage,
    /// The latest, whether or not it is over.
    pub attempt: Attempt,
    pub place: Pixel,
    pub swing: Swing,
    pub origin: Origin,
    /// Since then.
    frames: usize,
    map: Option<[u8; CELLS]>,
    /// As the latest frame in play showed them.
    lives: Option<u8>,
    /// A life was lost, so the same phase may go on.
    may_retry: bool,
    was_paused: bool,
    /// RAM outlasts a reset by a few frames, and shows the old game in them.
    is_stale: bool,
    /// It began between two phases, where the number in RAM may be that of either.
    is_adrift: bool,
}

/// The latest swing.
#[derive(Clone, Copy, Default)]
pub struct Swing {
    /// The frames since it began.
    pub age: u8,
    /// The count on which the prize depends. It starts at the phase less one.
    pub number: u8,
    /// Where it began.
    pub place: Pixel,
    count: Option<u8>,
    is_shown: bool,
    /// The cartridge has yet to count it.
    is_uncounted: bool,
}

impl Observer {
    /// Takes up a game of which it has only this RAM. If that shows a phase or its intro, an attempt has just begun.
    pub fn resumed(ram: Ram) -> Self {
        Self::resumed_at(Stage::shown_by(ram), ram)
    }

    pub(super) fn resumed_at(stage: Stage, ram: Ram) -> Self {
        let outside = Self { origin: Origin::Savestate, ..Self::default() };
        if stage == Stage::Outside {
            return outside;
        }
        let (is_playing, place) = (stage == Stage::Playing, stage.place(ram));
        let count = ram.profile.swing_count.map(|it| it.read(ram.bytes));
        let number = count.unwrap_or((ram.phase() - 1).to_le_bytes()[0]);
        Self {
            events: Events {
                milestone: (is_playing || stage == Stage::Intro).then_some(Milestone::PhaseBegan),
                is_timed: stage.is_timed(ram),
                ..Events::default()
            },
            stage,
            attempt: Attempt {
                is_partial: is_playing,
                has_golden_hammer: ram.has_golden_hammer(),
                ..Attempt::unplayed(ram.phase(), ram.grid().targets().len())
            },
            place,
            swing: Swing {
                age: u8::MAX,
                number,
                place,
                count,
                is_shown: ram.shows(ram.profile.swinging),
                is_uncounted: false,
            },
            map: Some(*ram.map_bytes()),
            lives: ram.lives(),
            was_paused: ram.is_paused(),
            is_adrift: stage == Stage::Cleared,
            ..outside
        }
    }

    /// Takes RAM after a frame, and the input of that frame.
    pub fn observe(&mut self, ram: Ram, input: Frame) {
        let (map, before) = (ram.map_bytes(), self.map.unwrap_or([0; CELLS]));
        let differs = |cell: &Cell| map[cell.index()] != before[cell.index()];
        let changed = if *map == before { Cells::NONE } else { Cell::all().filter(differs).collect() };
        (self.frames, self.map) = (self.frames + 1, Some(*map));
        if input.switch.is_some() {
            (self.stage, self.may_retry, self.is_stale) = (Stage::Outside, false, true);
        }
        self.is_stale &= ram.shows_intro();

        let milestone = self.move_on(ram, changed);
        self.was_paused = ram.is_paused();
        let is_timed = self.stage.is_timed(ram);
        self.place = self.stage.place(ram);
        let has_swung = self.swing.observe(ram, self.stage, self.place);
        let may_hit = !changed.is_empty() && self.stage == Stage::Playing && self.swing.age < STRIKE_FRAMES;
        let hit = may_hit.then(|| self.hit(ram, &before)).flatten();
        if is_timed {
            self.attempt.frames += 1;
            self.attempt.has_golden_hammer = ram.has_golden_hammer();
            self.attempt.is_played |= input.buttons != Buttons::NONE;
        }
        self.events = Events { milestone, is_timed, has_swung, hit, changed };
    }

    /// Whether the latest frame counts towards the phase's time.
    pub fn is_timed(&self) -> bool {
        self.events.is_timed
    }

    fn move_on(&mut self, ram: Ram, changed: Cells) -> Option<Milestone> {
        let (profile, was_empty) = (ram.profile, self.attempt.targets_left == 0);
        let is_in_phase = matches!(self.stage, Stage::Intro | Stage::Playing);
        let is_outside = ram.shows(profile.outside);
        // Outside the phase, the map may only have been wiped.
        if is_in_phase && !is_outside && (self.stage == Stage::Intro || !changed.is_empty()) {
            self.attempt.targets_left = ram.grid().targets().len();
        }
        let has_moved_on = was_empty && ram.phase() == self.attempt.phase % u16::from(PHASES) + 1;
        let is_cleared = self.attempt.targets_left == 0 && ram.shows(profile.cleared) && !ram.is_paused();
        let has_fewer_lives = ram.lives().zip(self.lives).is_some_and(|(now, before)| now == before.wrapping_sub(1));
        let has_phase_map = || !ram.grid().is_cleared() && !ram.shows_bonus_stage();
        match self.stage {
            Stage::Playing if has_fewer_lives || ram.shows(profile.dying) || (ram.shows_intro() && !has_moved_on) => {
                (self.stage, self.may_retry) = (Stage::Dying, true);
                self.attempt.lives_lost += 1;
                return Some(Milestone::LifeLost);
            }
            // The results of a phase may look like the title.
            Stage::Cleared if is_outside && !self.was_paused => {}
            // A game is given up from a pause, and is cleared in play.
            _ if is_outside && !(is_cleared && self.is_timed()) => self.stage = Stage::Outside,
            Stage::Playing | Stage::Dying if has_moved_on => return Some(self.clear()),
            Stage::Playing | Stage::Intro if is_cleared => return Some(self.clear()),
            Stage::Intro
                if ram.shows(profile.intro[0])
                    && !ram.shows(profile.waiting)
                    && !ram.shows(profile.starting)
                    && !ram.shows_intro() =>
            {
                self.stage = Stage::Playing;
            }
            // A bonus stage may look like an intro, but it keeps the number of the phase before.
            Stage::Cleared if ram.phase() == self.attempt.phase && !(self.is_adrift && has_phase_map()) => {}
            Stage::Outside | Stage::Dying | Stage::Cleared
                if ram.shows_intro() && ram.start().is_some() && !self.is_stale =>
            {
                return Some(self.begin(ram));
            }
            _ => {}
        }
        if self.stage == Stage::Playing {
            self.lives = ram.lives();
        }
        None
    }

    fn clear(&mut self) -> Milestone {
        (self.stage, self.may_retry) = (Stage::Cleared, false);
        self.attempt = Attempt { cleared: true, targets_left: 0, cleared_at: Some(self.frames), ..self.attempt };
        Milestone::Cleared
    }

    fn begin(&mut self, ram: Ram) -> Milestone {
        // After a game over the lives are back, and the title has been shown.
        let has_lives_left = ram.lives() < self.lives || (ram.lives() == self.lives && self.stage == Stage::Dying);
        let is_retry = std::mem::take(&mut self.may_retry) && ram.phase() == self.attempt.phase && has_lives_left;
        let targets_left = ram.grid().targets().len();
        (self.stage, self.is_adrift) = (Stage::Intro, false);
        self.attempt = if is_retry {
            Attempt { targets_left, ..self.attempt }
        } else {
            Attempt::unplayed(ram.phase(), targets_left)
        };
        if is_retry { Milestone::LifeBegan } else { Milestone::PhaseBegan }
    }

    /// He may have walked on since the swing began.
    fn hit(&self, ram: Ram, before: &[u8; CELLS]) -> Option<Hit> {
        self.place.cells_within(REACH).chain(self.swing.place.cells_within(REACH)).find_map(|cell| {
            let tile = ram.profile.tile(before[cell.index()])?;
            let is_breakable = tile.is_target() || matches!(tile, Tile::Bomb | Tile::Pillar);
            (is_breakable && ram.tile(cell) != Some(tile)).then_some(Hit { cell, tile })
        })
    }
}

impl Swing {
    /// Whether one begins.
    fn observe(&mut self, ram: Ram, stage: Stage, place: Pixel) -> bool {
        let (count, is_shown) = (ram.profile.swing_count.map(|it| it.read(ram.bytes)), ram.shows(ram.profile.swinging));
        if stage == Stage::Intro {
            *self = Self { age: u8::MAX, number: (ram.phase() - 1).to_le_bytes()[0], count, ..Self::default() };
            return false;
        }
        let (is_counted, has_appeared) = (count != self.count, is_shown && !self.is_shown);
        let begins = has_appeared || (is_counted && !self.is_uncounted);
        self.is_uncounted = (self.is_uncounted || has_appeared) && !is_counted;
        (self.count, self.is_shown, self.age) = (count, is_shown, self.age.saturating_add(1));
        if begins {
            (self.age, self.number, self.place) = (0, self.number.wrapping_add(1), place);
        }
        begins
    }
}
