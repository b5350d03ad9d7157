//! Levels and mutated files for tests.

use fastrand::Rng;

use super::{CostOverrides, Level, ROWS, Rules};

/// A level from its lowest rows. All above them and to their right is floor.
pub fn from_bottom_rows(rules: Rules, bottom: &[&str]) -> Level {
    let rows = std::iter::repeat_n(&"", usize::from(ROWS) - bottom.len()).chain(bottom);
    let rows: Vec<_> = rows.map(|row| format!("{row:_<12}")).collect();
    Level::from_rows("test", &rows).unwrap().with_rules(rules)
}

/// A level with about `pieces` hittable tiles, packed closely enough to interact. Many cannot be cleared.
pub fn small_level(rng: &mut Rng, rules: Rules, pieces: usize) -> Level {
    let (height, width) = (rng.usize(2..=5), rng.usize(2..=7));
    let (top, left) = (8 - height, rng.usize(0..=12 - width));
    let outside = pick(rng, "_..");
    let scenery = ["____..HH", "__...HHHO", "_____.HHHOD", "_..HH"][rng.usize(..4)];
    let hittable = ["111123LL", "1123LLLBBT", "12LBBBTT", "1LLLT"][rng.usize(..4)];
    let mut marks = [[outside; 12]; 8];
    for row in &mut marks[top..] {
        row[left..left + width].fill_with(|| pick(rng, scenery));
    }
    for piece in (0..=pieces).rev() {
        let mark = if piece == 0 { 'M' } else { pick(rng, hittable) };
        marks[top + rng.usize(..height)][left + rng.usize(..width)] = mark;
    }
    let mut level = Level::from_rows("random", &marks.map(String::from_iter)).unwrap().with_rules(rules);
    if rng.u8(..4) == 0 {
        level.costs = CostOverrides::from_values([(); 5].map(|()| rng.bool().then(|| rng.u32(1..60))));
    }
    level
}

/// A level of a few narrow rows in which bombs, pillars, ladders and drums get in each other's way.
pub fn tangled_level(rng: &mut Rng, rules: Rules, pieces: usize) -> Level {
    let (height, width) = (rng.usize(2..=4), rng.usize(3..=6));
    let mut marks = [['.'; 12]; 8];
    for row in &mut marks[8 - height..] {
        row[..width].fill_with(|| pick(rng, "_.HHODD"));
    }
    let row = 8 - height + rng.usize(..height);
    for piece in (0..=pieces).rev() {
        let place = &mut marks[if rng.bool() { row } else { 8 - height + rng.usize(..height) }][rng.usize(..width)];
        *place = if piece == 0 { 'M' } else { pick(rng, "123LLLBBBTT") };
    }
    let mut level = Level::from_rows("tangled", &marks.map(String::from_iter)).unwrap().with_rules(rules);
    // A quick player gets ahead of even a short blast.
    if rng.bool() {
        level.costs = CostOverrides::from_values([(); 5].map(|()| Some(rng.u32(1..16))));
    }
    level
}

fn pick(rng: &mut Rng, marks: &str) -> char {
    char::from(marks.as_bytes()[rng.usize(..marks.len())])
}

/// `bytes` with a few random edits: changed, dropped, repeated, typed-in and cut-off parts.
pub fn mutated(rng: &mut Rng, bytes: &[u8]) -> Vec<u8> {
    const TYPED: [&str; 12] = ["\n", " ", "P", "x", "0", "-", "9", "99999999999999999999", "[", "\"", "é", "%"];
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.usize(1..=4) {
        if bytes.is_empty() {
            break;
        }
        let at = rng.usize(..bytes.len());
        let end = (at + rng.usize(1..12)).min(bytes.len());
        match rng.u8(..13) {
            0..=2 => bytes[at] = rng.u8(..),
            3..=5 => bytes[at] = bytes[rng.usize(..bytes.len())],
            6 | 7 => drop(bytes.drain(at..end)),
            8 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
            9..=11 => drop(bytes.splice(at..at, TYPED[rng.usize(..TYPED.len())].bytes())),
            _ => bytes.truncate(at),
        }
    }
    bytes
}
