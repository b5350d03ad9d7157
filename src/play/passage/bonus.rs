//! A bonus stage, played for the quickest end. It does not matter who finds the coin.

use super::has_intro;
use crate::game::ram::Ram;
use crate::level::Tile;
use crate::movie::Buttons;
use crate::play::control::WAIT_LIMIT;
use crate::play::locator::{Locator, Spot};
use crate::play::logged_console::LoggedConsole;

/// A swing is tried from this many pixels off the coin's centre.
const WITHIN_REACH: i16 = 15;
/// It covers the stage's intro and a walk half round the screen.
const DASH_LIMIT: usize = 900;
/// It covers the intro and three swings.
const SWINGS_LIMIT: usize = 240;

/// From the stage's first frame to that of the next intro, with the frames until the coin was found.
pub fn play(stage: &LoggedConsole) -> Option<(LoggedConsole, usize)> {
    let mut console = dash(stage).unwrap_or_else(|| stage.clone());
    let found_at = console.frames();
    console.hold_until(Buttons::NONE, WAIT_LIMIT, has_intro).then_some(())?;
    let race_frames = if found_at > stage.frames() { found_at } else { console.frames() } - stage.frames();
    Some((console, race_frames))
}

fn is_coin_hidden(ram: Ram) -> bool {
    ram.coin().is_some_and(|coin| matches!(ram.tile(coin), Some(Tile::Wall(_))))
}

/// Walks to the coin the short way, and tries a swing from each pixel near it. None if RAM shows no coin.
fn dash(stage: &LoggedConsole) -> Option<LoggedConsole> {
    let (mut walker, locator) = (stage.clone(), Locator::new());
    (is_coin_hidden(stage.ram()) || walker.hold_until(Buttons::NONE, SWINGS_LIMIT, is_coin_hidden)).then_some(())?;
    let (coin, mut fastest) = (walker.ram().coin()?, None::<LoggedConsole>);
    let mut tried_from = None::<Spot>;
    for _ in 0..DASH_LIMIT {
        let limit =
            fastest.as_ref().map_or(SWINGS_LIMIT, |fastest| fastest.frames().saturating_sub(walker.frames() + 1));
        let spot = locator.spot(walker.ram());
        if limit == 0 {
            break;
        } else if !is_coin_hidden(walker.ram()) {
            return Some(walker);
        } else if spot.right_of(coin).abs() <= WITHIN_REACH && tried_from.replace(spot) != Some(spot) {
            let mut trial = walker.clone();
            let mut taps = [Buttons::A, Buttons::NONE].into_iter().cycle().take(limit);
            if taps.any(|buttons| trial.hold_until(buttons, 1, |ram| !is_coin_hidden(ram))) {
                fastest = Some(trial);
            }
        }
        walker.press(spot.heading_for(coin));
    }
    fastest
}
