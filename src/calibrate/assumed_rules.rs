//! An experiment for each rule that `docs/internals/rules.md` marks as assumed, with practice cartridge 2 as its control.

use super::finding::Finding;
use super::lab::{level, power_on};
use super::moves::SOON;
use crate::game::practice::PracticeOptions;
use crate::game::rom::Rom;
use crate::game::{Game, Stage};
use crate::level::{Cell, Tile};
use crate::movie::Buttons;
use crate::play::Entry;

/// The first phase with a prize, and its bomb. Where the real game keeps that cell is not known, so it stays as it is.
const PRIZE_PHASE: u8 = 4;
const PRIZE_BOMB: Cell = Cell::new(4, 11);
/// Three bombs for the prize, a wall to try it on, and a drop.
const PRIZE_ROWS: &[&str] = &["_.1_MB_B_B__", "............", "............", "____________"];
const NONE: Buttons = Buttons::NONE;
const TRACK: &str = "its place every 48 frames";

/// A rule, what its figures are, the bottom rows of its level, and the script that gives the figures. That gives None
/// if the set-up failed.
type Experiment = (&'static str, &'static str, &'static [&'static str], fn(&mut Game) -> Option<String>);

const ALONE: &[Experiment] = &[
    (
        "Left or Right between floors keeps him climbing",
        "pixels up in 6 frames",
        &["_H__________", "MH__________"],
        |game| {
            let floor = game.walk(16)?.place.y;
            game.until(Buttons::UP, SOON, |game| floor - game.place.y >= 10)?;
            Some((game.place.y - game.hold(Buttons::RIGHT, 6).place.y).to_string())
        },
    ),
    ("The plain hammer strikes in mid-swing", "frames", &["M1__________"], |game| {
        Some(frames(game.walk(16)?.swing()?.until_change(Cell::new(7, 3))))
    }),
    ("A swing reaches into the next tile", "pixels from its centre", &["M_1_________"], |game| {
        let hits =
            |&off: &i8| game.clone().walk(32 - off).and_then(|it| it.swing()?.until_change(Cell::new(7, 4))).is_some();
        Some((0..24).rev().find(hits)?.to_string())
    }),
    ("A drum kills", "frames from the swing", &["_O__________", "MT__________"], |game| {
        Some(frames(game.walk(16)?.swing()?.until(NONE, 900, is_caught)))
    }),
    ("A pillar's tile arrives after a delay", "frames from the swing", &["_1__________", "MT__________"], |game| {
        Some(frames(
            game.walk(16)?.swing()?.until(NONE, SOON, |it| it.ram().tile(Cell::new(7, 3)) == Some(Tile::Wall(1))),
        ))
    }),
    (
        "He climbs on when a blast hits his ladder",
        "pixels climbed",
        &["...........L", "...........L", ".M.........L", "B1111111111L"],
        |game| {
            let floor = game.walk(-12)?.hold(NONE, 60).swing()?.walk(-80)?.place.y;
            Some((0..SOON).map(|_| floor - game.hold(Buttons::UP, 1).place.y).max()?.to_string())
        },
    ),
    ("A blast crosses a tile that has only just been broken", "hits left beyond it", &["M3BB________"], |game| {
        let tile = game.walk(32)?.swing()?.hold(NONE, SOON).ram().tile(Cell::new(7, 3))?;
        Some(if let Tile::Wall(hits) = tile { hits } else { 0 }.to_string())
    }),
    ("A bomb that a blast lit knocks him down too", "pixels fallen", &["MB1B________", "____________"], |game| {
        let floor = game.walk(16)?.swing()?.walk(32)?.place.y;
        Some((game.hold(NONE, SOON).place.y - floor).to_string())
    }),
    ("The golden hammer waits to be taken", "still there after 900 frames", PRIZE_ROWS, |game| {
        Some(fetch_hammer(game, 900).is_some().to_string())
    }),
    ("The golden hammer strikes sooner", "frames", PRIZE_ROWS, |game| {
        Some(frames(fetch_hammer(game, SOON)?.walk(-112)?.swing()?.until_change(Cell::new(4, 4))))
    }),
    ("A tap catches him in a fall", "pixels fallen", PRIZE_ROWS, |game| {
        let floor = fetch_hammer(game, SOON)?.walk(-122)?.place.y;
        game.until(Buttons::LEFT, SOON, |game| game.place.y > floor)?;
        let falling = (0..30).map(|frames| game.clone().hold(NONE, frames).clone());
        let rescued = falling.filter(|it| {
            it.clone().hold(it.profile.swing_button, 1).until(NONE, 3, |it| it.place.y == floor).is_some()
        });
        Some(rescued.map(|game| game.place.y - floor).max().unwrap_or(0).to_string())
    }),
    ("Off a drum's top he drops without hanging", "frames until he sinks", &["M..._______O", "_O__________"], |game| {
        let floor = game.place.y;
        Some(frames(game.until(Buttons::RIGHT, SOON, |game| game.place.y != floor)))
    }),
];

const WITH_ENEMIES: &[Experiment] = &[
    ("A door stays open for a while", "the first frame in which a hit on it saves him", &["OMD_______rO"], |game| {
        game.walk(16)?;
        let saves = |&wait: &usize| {
            let mut game = game.clone();
            game.hold(NONE, wait)
                .swing()
                .and_then(|it| it.walk(-16))
                .is_some_and(|it| it.until(NONE, 420 - wait, is_caught).is_none())
        };
        Some(frames((0..240).step_by(8).find(saves)))
    }),
    ("A wrench takes ladders a row at a time", TRACK, &["M...........", "_H__H___.___", "_H__H_r_____"], track::<1>),
    (
        "An eggplant man turns after a ladder or a fall",
        TRACK,
        &["M...........", "_.__H___e___", "____H_______"],
        track::<1>,
    ),
    ("An enemy touches him from nearby", "pixels apart", &["OM___r_____O"], |game| {
        game.until(NONE, 900, is_caught)?;
        Some(game.ram().enemies()[1]?.x.abs_diff(game.place.x).to_string())
    }),
    ("Spike follows as a wrench does", TRACK, &["____H______M", "_S__H_______"], track::<0>),
    ("Spike swings once he has caught up", "frames to his hit", &["OM3___S____O", "____________"], |game| {
        Some(frames(game.walk(16)?.until(NONE, 900, |game| game.ram().tile(Cell::new(6, 4)) != Some(Tile::Wall(3)))))
    }),
    ("A fireball flies straight along his floor", "frames until it hits him", &["______M_____"], |game| {
        Some(frames(game.until(NONE, 3000, is_caught)))
    }),
];

/// Runs each experiment on a copy of `rom` with a level put in. `before_each` may call them off.
pub fn try_assumed_rules<E>(rom: &Rom, before_each: impl Fn() -> Result<(), E>) -> Result<Vec<Finding>, E> {
    let has_enemies = rom.practice_options().is_none_or(|options| options.enemies);
    let experiments = ALONE.iter().map(|it| (it, true)).chain(WITH_ENEMIES.iter().map(|it| (it, has_enemies)));
    let finding = |(&(rule, figures, rows, script), can_run): (&Experiment, bool)| {
        // A wall out of reach keeps the phase from ending.
        let level =
            level(&[&["1..........."][..], &vec!["............"; 7 - rows.len()], rows].concat(), Some(PRIZE_BOMB));
        let run = |rom: Option<Rom>| {
            let entry = rom.and_then(|rom| Entry::new(power_on(&rom), Some(PRIZE_PHASE.into())).ok());
            let entry = entry.filter(|entry| entry.control().ram().grid() == *level.grid());
            let mut game = entry.ok_or("no level could be put in to try it")?.control().game().clone();
            script(game.hold(NONE, 1)).ok_or("it did not get that far")
        };
        let control = Rom::practice(&level, PracticeOptions { enemies: true, ..PracticeOptions::default() });
        let seen = if can_run { run(rom.with_level(PRIZE_PHASE, &level)) } else { Err("enemies are off") };
        match seen.and_then(|seen| Ok((seen, run(Some(control))?))) {
            Ok((seen, assumed)) if seen == assumed => Finding::new(rule, true, format!("{figures}: {seen}")),
            Ok((seen, assumed)) => Finding::new(rule, false, format!("{figures}: {seen}\nassumed: {assumed}")),
            Err(why) => Finding::unchecked(rule, why),
        }
    };
    experiments.map(|experiment| before_each().map(|()| finding(experiment))).collect()
}

fn frames(frames: Option<usize>) -> String {
    frames.map_or("never".into(), |frames| frames.to_string())
}

fn is_caught(game: &Game) -> bool {
    game.stage != Stage::Playing
}

fn track<const ENEMY: usize>(game: &mut Game) -> Option<String> {
    let places =
        (0..6).map(|_| game.hold(NONE, 48).ram().enemies()[ENEMY].map(|place| format!("{},{}", place.x, place.y)));
    Some(places.collect::<Option<Vec<_>>>()?.join(" "))
}

fn fetch_hammer(game: &mut Game, wait: usize) -> Option<&mut Game> {
    let prize = game.profile.prize.filter(|prize| prize.bomb == 3)?;
    while game.swing.number.wrapping_add(prize.bomb) % prize.period.max(1) != prize.remainder {
        game.swing()?;
    }
    game.fetch(1, prize.bomb, wait).map(|_| game)
}
