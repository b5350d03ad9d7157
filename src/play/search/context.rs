//! What all lines of a pass share: the guide, and what trials have shown of this cartridge.

use std::sync::Arc;

use super::fetch_goal::FetchGoal;
use super::guide::Guide;
use crate::game::Game;
use crate::level::{COLUMN_WIDTH, Trick};
use crate::movie::Buttons;
use crate::rules::Pixels;

pub const HAMMER: Buttons = Buttons(Buttons::A.0 | Buttons::B.0);

pub struct Context {
    pub guide: Guide,
    pub has_enemies: bool,
    /// With one, the goal is the golden hammer.
    pub fetch: Option<Arc<FetchGoal>>,
    /// The frames for which a swing at nothing holds the player still.
    pub swing_frames: u8,
    /// A swing with both buttons is not the same as one with a single button.
    pub both_buttons_differ: bool,
    /// The latest in a swing that any hit has come, and the furthest from the centre of its tile.
    pub reach: Option<(u8, u16)>,
}

impl Context {
    pub fn new(game: &Game, has_enemies: bool, guide: Guide, fetch: Option<Arc<FetchGoal>>) -> Self {
        let [one, both] = [game.profile.swing_button, HAMMER].map(|hammer| swing_frames(game, hammer));
        Self {
            // A tap in the air may be much shorter than a swing on a floor.
            swing_frames: if guide.model.allows(Trick::AirWalk) { one.min(both).min(4) } else { one },
            reach: guide.model.pixels.map(|Pixels { costs, .. }| {
                (
                    costs.swing - costs.follow_through,
                    u16::from(costs.reach) * u16::from(COLUMN_WIDTH) / u16::from(costs.walk),
                )
            }),
            guide,
            has_enemies,
            fetch,
            both_buttons_differ: one != both,
        }
    }

    pub fn learn_reach(&mut self, (frames, pixels): (u8, u16)) {
        let known = self.reach.unwrap_or_default();
        self.reach = Some((known.0.max(frames), known.1.max(pixels)));
    }
}

/// The frames for which a swing with `hammer` holds the player still, from when it shows.
pub fn swing_frames(game: &Game, hammer: Buttons) -> u8 {
    const LONGEST: u8 = 60;
    let held_still = |heading: Buttons| {
        let mut game = game.clone();
        game.until(hammer, 4, |game| game.events.has_swung)?;
        let start = game.place.x;
        (0..LONGEST).find(|_| game.hold(heading, 1).place.x != start)
    };
    [Buttons::LEFT, Buttons::RIGHT].into_iter().filter_map(held_still).min().unwrap_or(0)
}
