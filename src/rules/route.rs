//! Steps, and routes made of them.

use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::level::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, derive_more::Display)]
#[display("{}", self.letter())]
pub enum Step {
    Left,
    Right,
    Up,
    Down,
    Swing,
    /// Stay by the bomb just hit, and be knocked to the bottom row.
    Knock,
    AirLeft,
    AirRight,
    /// Walk left onto the gap above a ladder, and take the ladder down at once.
    DownLeft,
    DownRight,
    /// Swing at a bomb or a pillar, and move on ahead of what it does.
    HitAndRun,
    /// Let the hit that he ran from have its effect. It takes no time.
    EndRun,
}

impl Step {
    pub const ALL: [Self; 12] = {
        use Step::{AirLeft, AirRight, Down, DownLeft, DownRight, EndRun, HitAndRun, Knock, Left, Right, Swing, Up};
        [Left, Right, Up, Down, Swing, Knock, AirLeft, AirRight, DownLeft, DownRight, HitAndRun, EndRun]
    };
    /// The steps that depend on the tiles alone and change none of them.
    pub const MOVES: [Self; 8] =
        [Self::Left, Self::Right, Self::Up, Self::Down, Self::AirLeft, Self::AirRight, Self::DownLeft, Self::DownRight];

    /// Whether he swings the hammer.
    pub fn is_swing(self) -> bool {
        matches!(self, Self::Swing | Self::HitAndRun)
    }

    pub fn is_air_walk(self) -> bool {
        matches!(self, Self::AirLeft | Self::AirRight)
    }

    /// Whether it leads from `cell` across the screen's edge.
    pub fn wraps(self, cell: Cell) -> bool {
        cell.column().abs_diff(self.beside(cell).column()) > 1
    }

    /// The neighbour of `cell` on the side to which this step goes; `cell` itself if it goes to neither.
    pub fn beside(self, cell: Cell) -> Cell {
        match self.heading() {
            0 => cell,
            1.. => cell.right(),
            _ => cell.left(),
        }
    }

    /// 1 if it goes to the right, and -1 if to the left.
    pub fn heading(self) -> i8 {
        match self {
            Self::Left | Self::AirLeft | Self::DownLeft => -1,
            Self::Right | Self::AirRight | Self::DownRight => 1,
            _ => 0,
        }
    }

    fn letter_and_word(self) -> (char, &'static str) {
        match self {
            Self::Left => ('L', "left"),
            Self::Right => ('R', "right"),
            Self::Up => ('U', "up"),
            Self::Down => ('D', "down"),
            Self::Swing => ('S', "swing"),
            Self::Knock => ('K', "ride the blast"),
            Self::AirLeft => ('l', "air-walk left"),
            Self::AirRight => ('r', "air-walk right"),
            Self::DownLeft => ('Z', "ladder down on the left"),
            Self::DownRight => ('C', "ladder down on the right"),
            Self::HitAndRun => ('H', "hit and run"),
            Self::EndRun => ('E', "end the run"),
        }
    }

    pub fn letter(self) -> char {
        self.letter_and_word().0
    }

    pub fn word(self) -> &'static str {
        self.letter_and_word().1
    }
}

/// A string of steps. It parses from their letters, `L R U D S K l r Z C H E`, and displays as them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, derive_more::Display)]
#[display("{}", _0.iter().format(""))]
pub struct Route(pub(crate) Vec<Step>);

impl Route {
    pub(crate) fn steps(&self) -> &[Step] {
        &self.0
    }

    /// These steps, and then those of `rest`.
    pub(crate) fn then(&self, rest: &[Step]) -> Self {
        Self([&self.0, rest].concat())
    }
}

impl Serialize for Route {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A route that the rules' checker has accepted, with what it costs in the tile model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PricedRoute {
    /// All frames: moving and swinging.
    pub frames: u32,
    /// Frames spent walking, climbing and falling.
    pub move_frames: u32,
    /// Frames spent swinging the hammer; under the `game` rules, with the wait for a pillar and for the clock to stop.
    pub swing_frames: u32,
    /// The route itself.
    #[serde(rename = "steps")]
    pub route: Route,
}
