//! A phase's intro: the pause that cuts it short, and the ways into the phase that it offers.

use crate::game::{Game, Stage};
use crate::level::Pixel;
use crate::movie::Buttons;
use crate::play::control::{Control, resume};
use crate::play::logged_console::LoggedConsole;
use crate::play::outcome::{Attempted, Failure};

/// An intro that lasts longer is paused.
const INTRO_LIMIT: usize = 1500;
/// The frames before the pause that are tried, and those by which it is longer than it must be.
const RESTS: [usize; 5] = [0, 1, 2, 8, 24];
const PAUSES: [usize; 5] = [0, 1, 3, 10, 26];
/// A later entry is tried up to this many frames after the first that a pause allows.
const LONGEST_DELAY: usize = 14;
const MOST_ENTRIES: usize = 8;
/// The enemies of two entries are compared for this long.
const WATCHED_FRAMES: usize = 240;

/// The soonest way into the phase, and after it later ones in which the enemies do otherwise.
///
/// Each is one frame before the clock starts, so that a button counts from the first frame.
pub fn entries(intro: &LoggedConsole) -> Attempted<Vec<Control>> {
    let (mut intro, mut unskipped) = (intro.clone(), before_the_clock(intro.clone()));
    if unskipped.is_none() {
        resume(&mut intro);
        unskipped = before_the_clock(intro.clone());
    }
    let unskipped = unskipped.ok_or_else(|| Failure::at(&intro, "the intro never ends, with or without Start"))?;
    let Some(pause) = intro.profile.pause else { return Ok(vec![Control::at_start(unskipped)]) };
    let paused = |rest: usize, frames: usize, console: &LoggedConsole| {
        let mut trial = console.clone();
        trial.hold(Buttons::NONE, rest);
        trial.pause(pause.shortest + frames);
        Some(trial).filter(|trial| trial.stage == Stage::Intro).and_then(before_the_clock)
    };
    let tries = RESTS.into_iter().flat_map(|rest| PAUSES.map(|frames| (rest, frames))).filter(|_| pause.shortens_intro);
    let mut skips = tries.filter_map(|(rest, frames)| paused(rest, frames, &intro));
    let soonest = Control::at_start(skips.find(|skipped| skipped.frames() < unskipped.frames()).unwrap_or(unskipped));
    if !soonest.has_enemies {
        return Ok(vec![soonest]);
    }

    // The pause must end within the intro, or its last frame would be the clock's first. A lag frame may swallow it.
    let inputs = soonest.so_far().inputs;
    let near_the_end = |short: usize| {
        let (mut console, held) = (intro.clone(), inputs.get(intro.frames()..inputs.len().saturating_sub(short)));
        held.into_iter().flatten().for_each(|&held| console.press(held));
        console
    };
    let starts = [2, 3].map(near_the_end);
    let delayed = |frames| starts.iter().find_map(|start| paused(0, frames, start));
    let mut seen = vec![enemy_paths(soonest.game())];
    let later = (0..=LONGEST_DELAY).filter_map(delayed).filter(|entry| {
        let paths = enemy_paths(entry);
        let is_new = !seen.contains(&paths);
        seen.push(paths);
        is_new
    });
    Ok([soonest].into_iter().chain(later.map(Control::at_start)).take(MOST_ENTRIES).collect())
}

fn before_the_clock(console: LoggedConsole) -> Option<LoggedConsole> {
    console.just_before(INTRO_LIMIT, |game| game.stage != Stage::Intro)
}

/// Where they go while the player stands still.
fn enemy_paths(entry: &Game) -> Vec<[Option<Pixel>; 7]> {
    let mut game = entry.clone();
    (0..WATCHED_FRAMES).map_while(|_| game.hold(Buttons::NONE, 1).is_timed().then(|| game.ram().enemies())).collect()
}
