//! A route in a player's words: "up the middle ladder, break the three walls going right, drop off the right end".
//!
//! A walk goes unsaid where the next phrase names its goal.

use std::mem::discriminant;
use std::ops::Range;

use serde::Serialize;

use super::{Problem, Route, Step, Turn};
use crate::host::text::counted;
use crate::level::{COLUMNS, Cell, Tile};

const NUMBERS: [&str; 12] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
const ORDINALS: [&str; 12] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh",
    "twelfth",
];

/// Turns of one kind in a row: a walk one way up to its fall, a climb, or the swings at one tile.
type Act<'a> = &'a [Turn];

/// The words for some turns in a row.
pub struct Phrase {
    pub words: String,
    pub turns: Range<usize>,
}

/// Where a route leaves another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, derive_more::Display)]
#[display("{}, at {at}: \"{words}\", not \"{instead_of}\"", when(*after_steps))]
pub struct Fork {
    /// The steps that they share.
    pub after_steps: usize,
    pub at: Cell,
    /// What this route does there.
    pub words: String,
    /// What the other does.
    pub instead_of: String,
}

fn when(steps: usize) -> String {
    if steps == 0 { "from the start".into() } else { format!("after {}", counted(steps, "step")) }
}

impl Problem {
    /// None for an illegal route.
    pub fn phrases(&self, route: &Route) -> Vec<String> {
        words(&self.turns(route).unwrap_or_default())
    }

    pub fn in_words(&self, route: &Route) -> String {
        self.phrases(route).join(", ")
    }

    /// None if the routes do not part, or one is illegal.
    pub fn fork(&self, route: &Route, other: &Route) -> Option<Fork> {
        let (turns, others) = (self.turns(route).ok()?, self.turns(other).ok()?);
        let after_steps = turns.iter().zip(&others).position(|(one, other)| one.step != other.step)?;
        let [own, theirs] = [&turns, &others].map(|turns| words(&turns[after_steps..]));
        // Two ways to one goal may open with the same words.
        let told = own.iter().zip(&theirs).position(|(own, theirs)| own != theirs).unwrap_or(0) + 1;
        let [words, instead_of] = [own, theirs].map(|phrases| phrases[..told.min(phrases.len())].join(", "));
        Some(Fork { after_steps, at: turns[after_steps].before.player, words, instead_of })
    }
}

fn words(turns: &[Turn]) -> Vec<String> {
    phrases(turns).into_iter().map(|phrase| phrase.words).collect()
}

pub fn phrases(turns: &[Turn]) -> Vec<Phrase> {
    let goes_on = |one: &Turn, next: &Turn| match one.step {
        Step::DownLeft | Step::DownRight => next.step == Step::Down,
        Step::Swing if one.is_swing_at_nothing() => next.is_swing_at_nothing(),
        Step::Swing => next.step == Step::Swing && !has_removed_its_tile(one),
        _ => next.step == one.step && one.fallen_rows() == 0,
    };
    let placed = turns.chunk_by(goes_on).scan(0, |end, act| Some((std::mem::replace(end, *end + act.len()), act)));
    let (starts, acts): (Vec<usize>, Vec<Act>) = placed.filter(|(_, act)| act[0].step != Step::EndRun).unzip();
    let start_of = |rest: &[Act]| starts.get(acts.len() - rest.len()).copied().unwrap_or(turns.len());
    let (mut phrases, mut rest) = (Vec::new(), &acts[..]);
    while let [first, later @ ..] = rest {
        let has_goal = later.first().is_some_and(|next| names_goal_of(first, next));
        let (walk, act, later) = if has_goal { (Some(*first), later[0], &later[1..]) } else { (None, *first, later) };
        if let Some(across) = walk.into_iter().chain([act]).flatten().find(|turn| turn.step.wraps(turn.before.player)) {
            let words = format!("{} across the screen's edge", side(across.step));
            phrases.push(Phrase { words, turns: start_of(rest)..start_of(rest) });
        }
        let more = more_walls(walk, act, later);
        let words = match more {
            0 => phrase(walk, act),
            _ => format!("break the {} going {}", spelt(1 + more, "wall"), side(later[0][0].step)),
        };
        phrases.push(Phrase { words, turns: start_of(rest)..start_of(&later[2 * more..]) });
        rest = &later[2 * more..];
    }
    phrases
}

fn is_level_walk(act: Act) -> bool {
    matches!(act[0].step, Step::Left | Step::Right) && act.iter().all(|turn| turn.fallen_rows() == 0)
}

fn names_goal_of(act: Act, next: Act) -> bool {
    let step = next[0].step;
    let goes_straight_on = step.is_air_walk() && side(step) == side(act[0].step);
    is_level_walk(act)
        && (goes_straight_on
            || (step.is_swing() && !next[0].is_swing_at_nothing())
            || matches!(step, Step::Up | Step::Down | Step::DownLeft | Step::DownRight))
}

fn has_removed_its_tile(swing: &Turn) -> bool {
    !matches!((swing.before.grid[swing.entered], swing.after.grid[swing.entered]), (Tile::Wall(_), Tile::Wall(_)))
}

/// The tiles like the one that `swing` hits which `walk` leaves standing on its way there.
fn passed(walk: Act, swing: &Turn) -> usize {
    let kind = |cell: Cell| discriminant(&swing.before.grid[cell]);
    walk[1..].iter().filter(|turn| kind(turn.before.player) == kind(swing.entered)).count()
}

/// If `act` breaks the first wall that `walk` comes to: how many more he breaks, going on one way and sparing none.
fn more_walls(walk: Option<Act>, act: Act, later: &[Act]) -> usize {
    let breaks_next_wall = |walk: Option<Act>, act: Act| {
        let (first, last) = (&act[0], &act[act.len() - 1]);
        let is_wall = first.step == Step::Swing && matches!(first.before.grid[first.entered], Tile::Wall(_));
        is_wall && has_removed_its_tile(last) && walk.is_none_or(|walk| passed(walk, first) == 0)
    };
    let way = walk.or(later.first().copied()).map(|walk| walk[0].step);
    let goes_on = |pair: &&[Act]| {
        let wraps = pair[0].iter().any(|turn| turn.step.wraps(turn.before.player));
        is_level_walk(pair[0]) && Some(pair[0][0].step) == way && !wraps && breaks_next_wall(Some(pair[0]), pair[1])
    };
    if breaks_next_wall(walk, act) { later.chunks_exact(2).take_while(goes_on).count() } else { 0 }
}

fn phrase(walk: Option<Act>, act: Act) -> String {
    let (first, last) = (&act[0], &act[act.len() - 1]);
    let (fallen, way) = (usize::from(last.fallen_rows()), side(first.step));
    let floors = |count: usize| if count > 1 { format!(" {}", spelt(count, "floor")) } else { String::new() };
    match first.step {
        Step::Left | Step::Right if fallen > 0 => format!("drop{} off the {way} end", floors(fallen)),
        Step::Left | Step::Right | Step::EndRun => format!("{} {way}", spelt(act.len(), "tile")),
        Step::AirLeft | Step::AirRight => format!("air-walk {} {way}", spelt(act.len(), "tile")),
        Step::Down if fallen > 0 => format!("fall{} with it", floors(fallen)),
        Step::Up => format!("up the {}{}", ladder(first.before.player, first, Some), floors(act.len())),
        Step::Down | Step::DownLeft | Step::DownRight => {
            let top = first.step.beside(first.before.player);
            format!("down the {}{}", ladder(top, first, Cell::below), floors(act.len()))
        }
        Step::Knock => "let the blast knock you down".into(),
        Step::Swing if first.is_swing_at_nothing() => format!("swing at nothing {}", times(act.len())),
        Step::Swing | Step::HitAndRun => hit(walk, act),
    }
}

fn hit(walk: Option<Act>, swings: Act) -> String {
    let (first, last) = (&swings[0], &swings[swings.len() - 1]);
    let (verb, noun, how) = match first.before.grid[first.entered] {
        Tile::Bomb => ("set off", "bomb", String::new()),
        Tile::Pillar => ("knock out", "pillar", String::new()),
        Tile::BreakableLadder => ("break", "ladder", String::new()),
        _ if has_removed_its_tile(last) => ("break", "wall", String::new()),
        _ => ("hit", "wall", format!(" {}", times(swings.len()))),
    };
    let which = match walk.map(|walk| (passed(walk, first), side(walk[0].step))) {
        None => noun.into(),
        Some((0, way)) => format!("{noun} to the {way}"),
        Some((passed, way)) => format!("{} {noun} to the {way}", ORDINALS[passed.min(ORDINALS.len() - 1)]),
    };
    format!("{verb} the {which}{how}{}", if first.step == Step::HitAndRun { " and run" } else { "" })
}

/// Names the ladder that is taken from `cell` among those of its floor. `rung` is the tile that a climb from a cell needs.
fn ladder(cell: Cell, turn: &Turn, rung: fn(Cell) -> Option<Cell>) -> String {
    let floor = (0..COLUMNS).map(|column| Cell::new(cell.row(), column));
    let ladders = floor.filter(|&other| rung(other).is_some_and(|rung| turn.before.grid[rung].is_ladder()));
    let (left, right): (Vec<Cell>, Vec<Cell>) = ladders.filter(|&other| other != cell).partition(|&other| other < cell);
    match (left.len(), right.len()) {
        (0, 0) => "ladder".into(),
        (0, _) => "left ladder".into(),
        (_, 0) => "right ladder".into(),
        (left, right) if left == right => "middle ladder".into(),
        (left, right) if left < right => format!("{} ladder from the left", ORDINALS[left]),
        (_, right) => format!("{} ladder from the right", ORDINALS[right]),
    }
}

fn side(step: Step) -> &'static str {
    if matches!(step, Step::Left | Step::AirLeft | Step::DownLeft) { "left" } else { "right" }
}

fn times(count: usize) -> String {
    ["once", "twice"].get(count - 1).map_or_else(|| spelt(count, "time"), |&word| word.into())
}

/// `one wall`, `three walls`.
fn spelt(count: usize, noun: &str) -> String {
    let figures = counted(count, noun);
    NUMBERS.get(count - 1).map_or(figures.clone(), |number| figures.replacen(&count.to_string(), number, 1))
}
