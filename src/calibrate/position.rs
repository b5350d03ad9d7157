//! Which bytes follow the player, and when he begins to obey.

use super::finding::Finding;
use super::lab::{Lab, obeys, record};
use crate::game::sign::{Address, Codes, Coordinate, RamBytes, Sign};
use crate::game::{Game, Profile};
use crate::level::{Cell, CostOverrides, Pixel, ROW_HEIGHT, Tricks};
use crate::movie::Buttons;
use crate::rules::{Route, Step};

const ACROSS: &str = "His place across";
const DOWN: &str = "His height";
/// He may not obey as soon as the intro seems to end, so a walk is tried after each of these waits.
const WAITS: [usize; 3] = [1, 150, 450];
const WALK_FRAMES: usize = 30;
/// Enough for a row of ladder, and for a camera to come to rest.
const ROW_FRAMES: usize = 70;
/// Nobody moves further than this in a frame.
const FASTEST: i32 = 6;

/// The documented coordinate, then each byte that changes, then each sum of two such.
fn candidates(documented: Coordinate, frames: &[&[RamBytes]]) -> impl Iterator<Item = Coordinate> {
    let changes =
        |address: &Address| frames.iter().any(|run| run.iter().any(|ram| address.read(ram) != address.read(&run[0])));
    let moving: Vec<_> = Address::all().filter(changes).collect();
    let term =
        |factors: &'static [i8]| moving.iter().flat_map(move |&address| factors.iter().map(move |&by| (address, by)));
    let singles = term(&[1, -1]).map(|one| [one, (one.0, 0)]);
    let pairs = term(&[2, 1]).flat_map(|one| term(&[-1, 1]).map(move |other| [one, other]));
    [documented.terms]
        .into_iter()
        .chain(singles)
        .chain(pairs)
        .map(|terms| Coordinate { terms, origin: 0 })
        .collect::<Vec<_>>()
        .into_iter()
}

/// How far it moves, unless it leaps or goes against `sign`.
fn travel(coordinate: Coordinate, frames: &[RamBytes], sign: i32) -> Option<i32> {
    let step = |pair: &[RamBytes]| {
        sign * i32::from(coordinate.read(&pair[1]).wrapping_sub(coordinate.read(&pair[0])).cast_signed())
    };
    frames.windows(2).map(step).map(|step| (0..=FASTEST).contains(&step).then_some(step)).sum()
}

fn is_still(coordinate: Coordinate, frames: &[RamBytes]) -> bool {
    travel(coordinate, frames, 1) == Some(0)
}

pub fn learn_across(lab: &mut Lab) -> Option<()> {
    let documented = Profile::default().across;
    let found = lab.yards().find_map(|entry| {
        WAITS.into_iter().find_map(|wait| {
            let mut game = entry.control().game().clone();
            game.hold(Buttons::NONE, wait);
            let [left, idle, right] =
                [Buttons::LEFT, Buttons::NONE, Buttons::RIGHT].map(|way| record(&mut game.clone(), way, WALK_FRAMES));
            let follows = |&it: &Coordinate| {
                let walked = travel(it, &left, -1).zip(travel(it, &right, 1));
                is_still(it, &idle) && walked.is_some_and(|(left, right)| left.max(right) > 12)
            };
            let across = candidates(documented, &[&left, &right]).find(follows)?;
            let origin = across.read(&idle[0]).wrapping_sub(Pixel::at(game.ram().start()?).x);
            Some((Coordinate { origin, ..across }, entry.control().game().clone(), [left, idle, right].concat()))
        })
    });
    let Some((across, entry, frames)) = found else {
        lab.findings.push(Finding::new(format!("{ACROSS}: {documented}"), false, "no byte follows a walk").vital());
        return None;
    };
    lab.findings.push(Finding::compare(ACROSS, &documented.to_string(), &across.to_string()));
    lab.profile().across = across;
    lab.note(&frames);
    learn_start(lab, &lab.renewed(&entry));
    Some(())
}

/// `entry` is the last frame of what seems to be the intro.
fn learn_start(lab: &mut Lab, entry: &Game) {
    const ASSUMPTION: &str = "He obeys as soon as the intro ends";
    let mut game = entry.clone();
    let waited: Vec<_> =
        (0..WAITS[2]).map_while(|_| (!obeys(game.hold(Buttons::NONE, 1), 4)).then(|| *game.ram().bytes)).collect();
    if waited.len() < 4 {
        return lab.findings.push(Finding::new(ASSUMPTION, true, "within a few frames"));
    }
    // A countdown has many codes, and a state has one.
    let codes = |address: Address| address.holding(waited.iter().map(|ram| address.read(ram)));
    let is_sign = |sign: &Sign| lab.never_in_play(*sign) == *sign && lab.in_play[sign.address.0].iter().count() == 1;
    let counted =
        || Address::all().map(codes).find(is_sign).map(|it| Sign { codes: (0..=u8::MAX).collect::<Codes>(), ..it });
    let sign = lab.sign_of(&waited, 1).or_else(|| counted().map(|it| lab.never_in_play(it))).unwrap_or(Sign::NEVER);
    lab.profile().starting = sign;
    lab.findings.push(Finding::new(ASSUMPTION, false, format!("{} frames later, until when {sign}", waited.len())));
}

#[expect(clippy::unnecessary_wraps, reason = "it stands beside experiments that can fail")]
pub fn learn_down(lab: &mut Lab) -> Option<()> {
    let documented = Profile::default();
    let Some((start, walk, climb, rows)) = lab.yards().find_map(|entry| {
        let (mut game, rules) = (entry.control().game().clone(), lab.rom.rules());
        let problem = entry.control().problem(rules, CostOverrides::default(), Tricks::default());
        let start = problem.start.player;
        let ways = [Step::Left, Step::Right].into_iter().flat_map(|step| (0..8).map(move |steps| vec![step; steps]));
        let ladders = ways.filter_map(|way| {
            let foot = problem.after(&problem.turns(&Route(way)).ok()?);
            let rows = (1..8).take_while(|&rows| foot.turns(&Route(vec![Step::Up; rows])).is_ok()).count();
            (foot.start.player.row() == start.row() && rows > 0).then_some((foot.start.player, rows))
        });
        let (foot, rows): (Cell, _) =
            ladders.max_by_key(|&(foot, rows)| (rows, -Pixel::at(start).right_of(foot).abs()))?;
        let mut walk = record(&mut game, Buttons::NONE, 2);
        while game.place.right_of(foot) != 0 && walk.len() < 300 {
            let heading = if game.place.right_of(foot) > 0 { Buttons::LEFT } else { Buttons::RIGHT };
            walk.extend(record(&mut game, heading, 1));
        }
        let climb = record(&mut game, Buttons::UP, ROW_FRAMES * (rows + 1));
        (game.attempt.lives_lost == 0 && game.is_timed()).then_some((start, walk, climb, rows))
    }) else {
        lab.findings.push(Finding::unchecked(format!("{DOWN}: {}", documented.down), "no ladder was climbed"));
        return Some(());
    };
    let follows = |&it: &Coordinate| {
        let is_whole = |risen: i32| {
            (1..=8).any(|floors| {
                risen.abs_diff(floors * i32::from(ROW_HEIGHT)) <= 2 && floors.unsigned_abs() as usize + 1 >= rows.max(2)
            })
        };
        is_still(it, &walk[1..])
            && travel(it, &climb, -1).is_some_and(is_whole)
            && is_still(it, &climb[climb.len() - 8..])
    };
    let down = candidates(documented.down, &[&climb]).find(follows);
    let down = down.map(|it| Coordinate { origin: it.read(&walk[1]).wrapping_sub(start.row() * ROW_HEIGHT), ..it });
    let seen = down.map_or("no byte follows a climb".into(), |down| down.to_string());
    let finding = Finding::compare(DOWN, &documented.down.to_string(), &seen);
    lab.findings.push(if down.is_some() { finding } else { finding.vital() });
    let down = down.unwrap_or(documented.down);

    let is_rising = |pair: &&[RamBytes]| down.read(&pair[0]) != down.read(&pair[1]);
    let rising: Vec<_> = climb.windows(2).filter(is_rising).map(|pair| pair[1]).skip(4).take(20).collect();
    let climbing = lab.sign_of(&rising, 2).unwrap_or(documented.climbing);
    lab.findings.push(Finding::compare("He climbs while", &documented.climbing, &climbing));
    (lab.profile().down, lab.profile().climbing) = (down, climbing);
    lab.note(&climb);
    Some(())
}
