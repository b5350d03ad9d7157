//! What all lines of a pass share: the guide, and what trials have shown of this cartridge.

use std::sync::Arc;

use super::fetch::FetchGoal;
use super::guide::Guide;
use super::line::{HAMMER, Line};
use crate::level::Trick;
use crate::movie::Buttons;
use crate::play::Control;
use crate::play::locator::Locator;

pub struct World {
    pub guide: Guide,
    /// With one, the goal is the golden hammer.
    pub fetch: Option<Arc<FetchGoal>>,
    pub locator: Locator,
    /// The frames for which a swing at nothing holds the player still.
    pub swing_frames: u8,
    /// A swing with both buttons is not the same as one with A alone.
    pub both_buttons_differ: bool,
    /// The player state in which a life was lost. Knowing it spares emulating each later death to its end.
    pub fatal_state: Option<u8>,
    /// The most that any hit has shown of [`Line::reach`].
    pub reach: Option<(u8, u16)>,
}

impl World {
    pub fn new(control: &Control, guide: Guide, fetch: Option<Arc<FetchGoal>>) -> Self {
        let [one, both] = [Buttons::A, HAMMER].map(|hammer| swing_frames(control, hammer));
        Self {
            // A tap in the air may be much shorter than a swing on a floor.
            swing_frames: if guide.model.allows(Trick::AirWalk) { one.min(both).min(4) } else { one },
            guide,
            fetch,
            locator: control.play.locator,
            both_buttons_differ: one != both,
            fatal_state: None,
            reach: None,
        }
    }

    pub fn learn_reach(&mut self, line: &Line) {
        // Only a hit with no blast about it is surely the hammer's.
        if line.struck.is_some() && line.outlook.root.is_at_rest() {
            let known = self.reach.unwrap_or_default();
            self.reach = Some((known.0.max(line.reach.0), known.1.max(line.reach.1)));
        }
    }
}

/// The frames for which a swing with `hammer` holds the player still, from when the count of swings shows it.
fn swing_frames(control: &Control, hammer: Buttons) -> u8 {
    const LONGEST: u8 = 60;
    let held_still = |heading: Buttons| {
        let (mut console, locator, swings) =
            (control.play.console.clone(), control.play.locator, control.ram().swings());
        console.hold_until(hammer, 4, |ram| ram.swings() != swings).then_some(())?;
        let start = locator.spot(console.ram()).x;
        (0..LONGEST).find(|_| console.hold_until(heading, 1, |ram| locator.spot(ram).x != start))
    };
    [Buttons::LEFT, Buttons::RIGHT].into_iter().filter_map(held_still).min().unwrap_or(0)
}
