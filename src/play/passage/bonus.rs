//! A bonus stage, played for the quickest end. It does not matter who finds the coin.

use crate::game::{Game, REACH, Stage};
use crate::level::{Cell, Tile};
use crate::movie::Buttons;
use crate::play::logged_console::{LoggedConsole, WAIT_LIMIT, heading};

/// It covers the stage's intro and a walk half round the screen.
const DASH_LIMIT: usize = 900;
/// It covers the intro and three swings.
const SWINGS_LIMIT: usize = 240;
/// Walls that lead to an intro within this long are those of the next phase.
const LOADING_LIMIT: usize = 60;

/// Waits for the next intro, or for the walls of a bonus stage.
pub fn next_stage(mut console: LoggedConsole) -> Option<LoggedConsole> {
    let has_walls = |game: &Game| game.stage == Stage::Cleared && !game.ram().grid().is_cleared();
    let is_new = |game: &Game| game.stage == Stage::Intro || (!game.events.changed.is_empty() && has_walls(game));
    (has_walls(&console) || console.hold_until(Buttons::NONE, WAIT_LIMIT, is_new)).then_some(())?;
    Some(until_intro(console.clone(), LOADING_LIMIT).unwrap_or(console))
}

pub fn until_intro(mut console: LoggedConsole, limit: usize) -> Option<LoggedConsole> {
    let has_begun = |game: &Game| game.stage == Stage::Intro;
    (has_begun(&console) || console.hold_until(Buttons::NONE, limit, has_begun)).then_some(console)
}

/// From the stage's first frame to that of the next intro, with the frames until the coin was found.
pub fn play(stage: &LoggedConsole) -> Option<(LoggedConsole, usize)> {
    let mut shown = stage.clone();
    let coin = |game: &Game| Some(Cell::from_number(game.profile.coin?.read(game.ram().bytes)));
    let is_shown = |game: &Game| coin(game).is_some_and(|coin| is_wall(game, coin));
    let is_known =
        is_shown(stage) || (stage.profile.coin.is_some() && shown.hold_until(Buttons::NONE, LOADING_LIMIT, is_shown));
    // Where RAM does not tell, every wall is tried.
    let walls = if is_known { Vec::from_iter(coin(&shown)) } else { shown.ram().grid().targets().iter().collect() };
    let mut fastest: Option<(LoggedConsole, usize)> = None;
    for found in walls.into_iter().filter_map(|wall| dash(&shown, wall)).chain([stage.clone()]) {
        let limit =
            fastest.as_ref().map_or(WAIT_LIMIT, |fastest| fastest.0.frames().saturating_sub(found.frames() + 1));
        let race_frames = found.frames() - stage.frames();
        fastest = until_intro(found, limit).map(|intro| (intro, race_frames)).or(fastest);
    }
    fastest.map(|(intro, race)| (intro.clone(), if race > 0 { race } else { intro.frames() - stage.frames() }))
}

fn is_wall(game: &Game, cell: Cell) -> bool {
    matches!(game.ram().tile(cell), Some(Tile::Wall(_)))
}

/// Walks to a wall the short way, and tries a swing from each pixel near it.
pub fn dash(stage: &LoggedConsole, wall: Cell) -> Option<LoggedConsole> {
    let (mut walker, mut fastest, mut tried_from) = (stage.clone(), None::<LoggedConsole>, None);
    for _ in 0..DASH_LIMIT {
        let limit =
            fastest.as_ref().map_or(SWINGS_LIMIT, |fastest| fastest.frames().saturating_sub(walker.frames() + 1));
        let place = walker.place;
        if limit == 0 {
            break;
        } else if !is_wall(&walker, wall) {
            return Some(walker);
        } else if place.right_of(wall).abs() <= REACH && tried_from.replace(place) != Some(place) {
            let mut trial = walker.clone();
            let mut taps = [walker.profile.swing_button, Buttons::NONE].into_iter().cycle().take(limit);
            if taps.any(|buttons| trial.hold_until(buttons, 1, |game| !is_wall(game, wall))) {
                fastest = Some(trial);
            }
        }
        walker.press(heading(place, wall));
    }
    fastest
}
