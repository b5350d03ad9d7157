//! The frames that things take under timed physics, beyond the five costs that a level may set.
//!
//! Times of effects count from the strike, which is the frame of a swing in which the hammer lands.

use crate::level::Hammer;

/// From a bomb's strike until its wave gets to the next tile.
pub const FIRST_WAVE: u32 = 12;
/// From tile to tile, and from a bomb that a wave lights to the next tile.
pub const WAVE: u32 = 11;
/// A wave still crosses a wall or a bomb for this long after it is gone.
pub const DUST: u32 = 19;
/// From a bomb's hit until it goes off, and knocks down whoever is beside it.
pub const FUSE: u32 = 31;
/// From a pillar's hit until the tile on it has come down.
pub const DROP: u32 = 28;
/// From each tile of a falling ladder to the next.
const CRUMBLE: u32 = 8;
/// A felled ladder tile bears the player for this long: enough to finish a climb that he began before the hit.
pub const DECAY: u32 = 42;
/// From a pillar's hit until the tile on it starts to move.
const DROP_START: u32 = 14;
/// From the hit that removes the last target until the clock stops.
const CLOCK_STOP: u32 = 37;
/// A run keeps this far ahead of what it runs from, since play is not exact to the frame.
const MARGIN: u32 = 8;

/// When hits have their effects, and how long a run may rely on what they change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effects {
    pub first_wave: u32,
    pub wave: u32,
    pub crumble: u32,
    /// A run may use a felled ladder tile for this long after its hit.
    pub ladder_grace: u32,
    /// The same for a pillar and the tile on it.
    pub pillar_grace: u32,
    /// The same for a bomb that a wave lights. He needs as long again to get clear of it.
    pub bomb_grace: u32,
}

/// What steps take beyond [`Costs`](crate::level::Costs). Without timed physics that is nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delays {
    /// From the strike to the end of the swing.
    pub follow_through: u32,
    /// Once for each fall: tipping over, and landing.
    pub fall: u32,
    /// Before the fall from a ladder that he has felled.
    pub letting_go: u32,
    /// Once for each knock: the fuse, and getting up.
    pub knock: u32,
    /// For each row of a knock, which is slower than a fall.
    pub knock_row: u32,
    /// After a swing at a pillar, until its tile is down.
    pub drop: u32,
    /// After the last swing, until the clock stops.
    pub finish: u32,
    pub effects: Effects,
}

impl Delays {
    pub(super) const NONE: Self = Self {
        follow_through: 0,
        fall: 0,
        letting_go: 0,
        knock: 0,
        knock_row: 0,
        drop: 0,
        finish: 0,
        effects: Effects {
            first_wave: FIRST_WAVE,
            wave: WAVE,
            crumble: CRUMBLE,
            ladder_grace: DECAY - MARGIN,
            pillar_grace: DROP_START - MARGIN,
            bomb_grace: FUSE - 2 * MARGIN,
        },
    };

    pub(super) fn timed(hammer: Hammer) -> Self {
        let follow_through = if hammer == Hammer::Golden { 5 } else { 9 };
        Self {
            follow_through,
            fall: 15,
            // It takes a little more. But stepping aside and back is priced with no wait, and must not seem quicker.
            letting_go: 31,
            knock: 54 - follow_through,
            knock_row: 6,
            drop: DROP - follow_through,
            finish: CLOCK_STOP - follow_through,
            ..Self::NONE
        }
    }
}

/// The frames for which hits are still removing targets. The clock cannot stop before they are over.
///
/// Under the tile rules swings do not count it down, so that a swing can be put into a route without changing what
/// follows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Settling(u8);

impl Settling {
    pub fn frames(self) -> u32 {
        self.0.into()
    }

    /// What is left after moving for `frames`.
    pub fn after(self, frames: u32) -> Self {
        Self::default().or_until(self.frames().saturating_sub(frames))
    }

    /// The later of this and `frames` from now.
    pub fn or_until(self, frames: u32) -> Self {
        Self(self.0.max(frames.try_into().unwrap_or(u8::MAX)))
    }
}
