//! How a beam guesses the frames that a state still takes. It counts no help from blasts, and is no bound.

use fastrand::Rng;

use crate::host::Draw;
use crate::level::{COLUMNS, Cell, Cells, Costs, ROWS};
use crate::solve::state::{Domain, SearchState};

/// What a guess makes of each kind of work, in percent of its plain price.
#[derive(Clone, Copy, Debug)]
pub struct Weights {
    swings: u32,
    targets: u32,
    floors: u32,
    /// A row down against a row up, since he may or may not get to fall.
    descent: u32,
}

impl Weights {
    pub const PLAIN: Self = Self { swings: 100, targets: 100, floors: 0, descent: 0 };

    pub fn random(rng: &mut Rng) -> Self {
        let mut pick = |percents: [u32; 3]| percents[rng.below(percents.len())];
        Self {
            swings: pick([100, 100, 200]),
            targets: pick([0, 0, 200]),
            floors: pick([75, 100, 150]),
            descent: pick([30, 60, 60]),
        }
    }

    /// The swings, a step to each target, and the way along their floors.
    pub fn guess(self, domain: &Domain, state: &SearchState) -> u32 {
        let (costs, pending) = (domain.costs, state.pending());
        let descent = costs.climb * self.descent / 100;
        let parts = [
            (domain.frames_to_finish(state), self.swings),
            (pending.len() * costs.walk, self.targets),
            (floor_by_floor(&costs, descent, state.player, pending.only_if(self.floors > 0)), self.floors),
        ];
        parts.into_iter().map(|(frames, percent)| frames.saturating_mul(percent) / 100).sum()
    }
}

/// The frames from `player` along each floor from one outermost target to the other, if nothing were in the way. He takes
/// the floors from the top or from the bottom. This makes a beam pay at once for a target that it leaves behind.
fn floor_by_floor(costs: &Costs, descent: u32, player: Cell, targets: Cells) -> u32 {
    let floors = (0..ROWS).filter_map(|row| {
        let floor = (targets.0 >> (COLUMNS * row)) & 0xFFFF;
        (floor != 0).then(|| (row, floor.trailing_zeros(), floor.ilog2()))
    });
    // From the row that he is on, and the frames until he is at each of its ends.
    let along = |(at, ends): (u8, [(u32, u32); 2]), (row, left, right): (u8, u32, u32)| {
        let own =
            u32::from(at.abs_diff(row)) * if row < at { costs.climb } else { descent } + (right - left) * costs.walk;
        let from = |start: u32| {
            let [one, other] = ends.map(|(column, frames)| frames + column.abs_diff(start) * costs.walk);
            one.min(other) + own
        };
        (row, [(right, from(left)), (left, from(right))])
    };
    let start = (player.row(), [(player.column().into(), 0); 2]);
    let ways = [floors.clone().fold(start, along), floors.rfold(start, along)];
    ways.into_iter().flat_map(|(_, ends)| ends).map(|(_, frames)| frames).min().unwrap_or(0)
}

#[test]
fn the_way_along_the_floors_takes_the_better_end_and_the_better_direction() {
    let costs = Costs { walk: 1, climb: 100, fall: 1, swing: 1, air_walk: 1 };
    let targets = [(2, 3), (2, 9), (5, 8)].into_iter().map(|(row, column)| Cell::new(row, column)).collect();
    // Up two rows, left to right, and down three.
    assert_eq!(floor_by_floor(&costs, 10, Cell::new(4, 4), targets), 200 + 1 + 6 + 30 + 1);
    // Up two rows, and up three more, right to left.
    assert_eq!(floor_by_floor(&costs, 10, Cell::new(7, 4), targets), 200 + 4 + 300 + 1 + 6);
    assert_eq!(floor_by_floor(&costs, 10, Cell::new(7, 4), Cells::NONE), 0);
}
