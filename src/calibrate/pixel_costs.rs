//! The fastest that each move can be made, with either hammer.
//!
//! A move's cost is the time of a [course](super::course) with it, less that of walking as far. Each is taken to the right
//! and to the left, and the faster counts.

use super::course::{Course, Trial};
use super::finding::Finding;
use super::lab::Lab;
use super::moves::SOON;
use super::pillars;
use crate::game::{Game, Stage};
use crate::host::threads;
use crate::level::{BOTTOM_ROW, Hammer, Tile};
use crate::movie::Buttons;
use crate::rules::{ByRows, PixelCosts};

/// A wall far from the move keeps the phase from ending.
const GROUND: &str = "___________1";
/// Bounds count in whole units only up to this cost.
const DEAREST: u32 = 160;
const THREADS: usize = 2;

#[expect(clippy::unnecessary_wraps, reason = "it stands beside experiments that can fail")]
pub fn learn(lab: &mut Lab) -> Option<()> {
    const ASSUMPTION: &str = "The fastest way of each move can be measured";
    let costs = if lab.takes_levels { measure(lab) } else { [None; 2] };
    lab.findings.push(match costs {
        [Some(PixelCosts { walk, reach, up, down, falls: [fall, ..], swing, .. }), _] => {
            let seen = format!("walk {walk}, reach {reach}, up {up}, down {down}, a row's fall {fall}, swing {swing}");
            Finding::new(ASSUMPTION, true, seen)
        }
        _ if lab.takes_levels => Finding::unchecked(ASSUMPTION, "a move failed, so there is no play bound"),
        _ => Finding::unchecked(ASSUMPTION, "no level could be put in, so there is no play bound"),
    });
    lab.profile().pixel_costs = costs;
    Some(())
}

/// For the plain hammer and the golden one. Only what the hammer takes part in is measured again for the second.
pub fn measure(lab: &Lab) -> [Option<PixelCosts>; 2] {
    let [plain, golden] = [Hammer::Plain, Hammer::Golden].map(|hammer| Trial { lab, hammer, way: 1 });
    let (moves, air_walk) = threads::join(|| without_hammer(plain), || air_walk(golden));
    let with = |(trial, air_walk): (Trial, Option<u8>)| {
        let moves = moves?;
        with_hammer(trial, PixelCosts { air_walk: air_walk?.max(moves.walk), ..moves })
    };
    let both = threads::map(THREADS, [(plain, Some(0)), (golden, air_walk)], with);
    [both[0], both[1]]
}

fn frames(count: u32) -> Option<u8> {
    u8::try_from(count).ok().filter(|_| count <= DEAREST)
}

fn both_ways(trial: Trial, measure: impl Fn(Trial) -> Option<u32>) -> Option<[u32; 2]> {
    Some([measure(trial)?, measure(Trial { way: -1, ..trial })?])
}

/// A first and a last row so many rows apart, with `between` between them.
fn tower<'a>(first: &'a str, between: &'a str, last: &'a str, rows: u8) -> Vec<&'a str> {
    itertools::chain!([first], std::iter::repeat_n(between, usize::from(rows) - 1), [last]).collect()
}

fn by_rows(measure: impl Fn(u8) -> Option<u32> + Sync) -> Option<ByRows> {
    let frames = |rows| measure(rows).map(|frames| frames.try_into().unwrap_or(u8::MAX));
    threads::map(THREADS, 1..=BOTTOM_ROW, frames).into_iter().collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// Walks, climbs, falls, and how the tiles behave.
fn without_hammer(trial: Trial) -> Option<PixelCosts> {
    let beyond_a_walk = |trial: Trial, rows: &[&str], down: i8, others: &[Buttons]| {
        Some(trial.course(rows)?.race(down, others)?.saturating_sub(trial.walk(4)?))
    };
    let climb = |button: Buttons| {
        let climbed = |trial: Trial, rows: u8| match button {
            Buttons::UP => {
                beyond_a_walk(trial, &tower("_", "...H.", "_M_H_______1", rows), -rows.cast_signed(), &[button])
            }
            _ => beyond_a_walk(trial, &tower("_M_", "...H.", "___H_______1", rows), rows.cast_signed(), &[button]),
        };
        let [right, left] = both_ways(trial, |trial| climbed(trial, 1))?;
        frames(right.min(left).min(climbed(trial, 3)?.checked_sub(right)? / 2).max(1))
    };
    let fall =
        |trial: Trial, rows: u8| beyond_a_walk(trial, &tower("_M_._", ".", GROUND, rows), rows.cast_signed(), &[]);
    let [right, left] = both_ways(trial, |trial| fall(trial, 1))?;
    let off_drum = both_ways(trial, |trial| beyond_a_walk(trial, &["_M.._", "__O_", GROUND], 1, &[]))?;
    let (drops_one_tile, passes_drums) = pillars::behaviour(trial.lab)?;
    let mut over_ladder = trial.course(&["_M_._", "___H_______1"])?.start;
    let height = over_ladder.place.y;
    let mut felled = trial.course(&["_M_L_", "___L_______1"])?;
    let foot = felled.cell(0).below()?;
    felled.start.walk(32)?.swing()?.until_change(foot)?;
    Some(PixelCosts {
        walk: frames(((trial.walk(9)? - trial.walk(1)?) / 8).max(1))?,
        up: climb(Buttons::UP)?,
        down: climb(Buttons::DOWN)?,
        falls: by_rows(|rows| Some(fall(trial, rows)?.saturating_sub(right.saturating_sub(left))))?,
        off_drum: frames(right.min(left).saturating_sub(off_drum[0].min(off_drum[1])))?,
        drops_one_tile,
        passes_drums,
        falls_through_ladders: over_ladder.until(Buttons::RIGHT, SOON / 2, |game| game.place.y > height).is_some(),
        ..PixelCosts::default()
    })
}

/// The least for a column of gaps of several widths.
fn air_walk(trial: Trial) -> Option<u8> {
    let across = |trial: Trial, gaps: u8| {
        let floor = format!("_M{}_", ".".repeat(gaps.into()));
        let crossing = trial.course(&[&floor, ".", GROUND])?.race_on_air(gaps + 1)?;
        Some((crossing - trial.walk(1)?) / u32::from(gaps))
    };
    let [right, left] = both_ways(trial, |trial| across(trial, 1))?;
    frames(right.min(left).min(across(trial, 2)?).min(across(trial, 6)?))
}

/// The clock when something first holds, with `buttons` held from `game` on.
fn clock_when(game: &Game, buttons: Buttons, holds: impl Fn(&Game) -> bool) -> Option<u32> {
    let mut game = game.clone();
    game.until(buttons, 2 * SOON, holds).map(|_| game.attempt.frames)
}

/// Swings, knocks, and how long hits take.
fn with_hammer(trial: Trial, moves: PixelCosts) -> Option<PixelCosts> {
    let wall = ["_M_1_______1"];
    let through = |course: &Course, tap: &Game| clock_when(tap, course.ahead, |game| course.to_go(game, 0) == 0);
    let on_the_move = both_ways(trial, |trial| {
        let course = trial.course(&wall)?;
        Some(course.taps().iter().filter_map(|tap| through(&course, tap)).min()?.saturating_sub(trial.walk(4)?))
    })?;
    let course = trial.course(&wall)?;
    let tap = course.taps().pop()?;
    let swing = on_the_move[0].min(on_the_move[1]).min(between_swings(&tap)?).max(1);
    let reach = both_ways(trial, |trial| {
        let course = trial.course(&wall)?;
        let first = course.taps().into_iter().next()?;
        let back = clock_when(&first, course.back, |game| course.progress(game) <= 0)?;
        let by_turning = (trial.walk(4)? + swing).saturating_sub(back).div_ceil(2);
        Some(by_turning.max((trial.walk(2)? + 1).saturating_sub(first.attempt.frames)))
    })?;
    let reach = reach[0].max(reach[1]).min(u32::from(moves.walk) - 1);

    // Each counts from the frame before the tap.
    let since_tap = |rows: &[&str], beyond: u8, holds: &dyn Fn(&Game, Option<Tile>) -> bool| {
        let course = trial.course(rows)?;
        let (tap, cell) = (course.taps().pop()?, course.cell(beyond));
        Some(clock_when(&tap, Buttons::NONE, |game| holds(game, game.ram().tile(cell)))? + 1 - tap.attempt.frames)
    };
    let (is_hit, is_floor) = (|_: &Game, tile| tile != Some(Tile::Wall(1)), |_: &Game, tile| tile == Some(Tile::Floor));
    let clear = |rows: &[&str]| since_tap(rows, 0, &|game, _| game.stage == Stage::Cleared);
    let (strike, blast) = (since_tap(&wall, 0, &is_hit)?, ["_M_B11_____1"]);
    let since_strike = |since_tap: Option<u32>| frames(since_tap?.saturating_sub(strike));
    let (first_wave, last_ladder) = (since_strike(since_tap(&blast, 1, &is_hit))?, clear(&["_M_L_"])?);
    Some(PixelCosts {
        reach: frames(reach)?,
        swing: frames(swing)?,
        follow_through: frames(swing.saturating_sub(strike))?,
        finish: frames(clear(&["_M_1_"])?.min(last_ladder).saturating_sub(swing))?,
        first_wave,
        wave: since_strike(since_tap(&blast, 2, &is_hit))?.saturating_sub(first_wave),
        crumble: frames(clear(&["...L.", "...L.", "_M_L_"])?.saturating_sub(last_ladder) / 2)?,
        fuse: since_strike(since_tap(&blast, 0, &is_floor))?,
        drop: since_strike(since_tap(&["...1.", "_M_T_"], 0, &|_, tile| tile == Some(Tile::Wall(1))))?,
        decay: since_strike(since_tap(&["_M_L_______1"], 0, &is_floor))?,
        knocks: knocks(trial, trial.walk(4)? + swing - reach)?,
        ..moves
    })
}

/// The fewest frames from the start of one swing to that of the next.
fn between_swings(tapped: &Game) -> Option<u32> {
    let first = if tapped.events.has_swung {
        tapped.attempt.frames
    } else {
        clock_when(tapped, Buttons::NONE, |it| it.events.has_swung)?
    };
    let mut idle = tapped.clone();
    let second = (0..SOON / 2).find_map(|_| {
        let mut again = idle.hold(Buttons::NONE, 1).clone();
        again.until(tapped.profile.swing_button, 8, |it| it.events.has_swung && it.attempt.frames > first)?;
        Some(again.attempt.frames)
    });
    Some(second? - first)
}

/// He swings as early as he can, and walks on for as long as the blast still knocks him down.
fn knocks(trial: Trial, without_knock: u32) -> Option<ByRows> {
    let course = |rows: u8| trial.course(&tower("_M_B_", ".", GROUND, rows));
    let ridden = |course: &Course, tap: &Game, rows: u8, walked: usize| {
        let mut game = tap.clone();
        game.hold(course.ahead, walked).until(Buttons::NONE, SOON / 2, |it| it.place.y > tap.place.y)?;
        clock_when(&game, course.ahead, |it| course.to_go(it, rows.cast_signed()) == 0)
    };
    let low = course(1)?;
    let tap = low.taps().into_iter().next()?;
    let (_, walked) = (0..SOON / 2).filter_map(|walked| Some((ridden(&low, &tap, 1, walked)?, walked))).min()?;
    by_rows(|rows| {
        let course = course(rows)?;
        Some(ridden(&course, course.taps().first()?, rows, walked)?.saturating_sub(without_knock))
    })
}
