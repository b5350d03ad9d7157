//! Families of random levels, each made to bring out some of the rules. The same seed gives the same levels.

use fastrand::Rng;
use strum::VariantArray;

use crate::level::Hammer::{self, Golden, Plain};
use crate::level::random::{from_bottom_rows, small_level, tangled_level};
use crate::level::{CostOverrides, Level, Rules, Trick};

type Kinds = &'static [(Rules, Hammer)];

pub const EVERY_KIND: Kinds = &[
    (Rules::Classic, Plain),
    (Rules::Full, Plain),
    (Rules::Golden, Golden),
    (Rules::Game, Plain),
    (Rules::Game, Golden),
];
const WITH_PILLARS: Kinds = &[(Rules::Full, Plain), (Rules::Full, Golden), (Rules::Game, Plain), (Rules::Game, Golden)];
const TIMED: Kinds = &[(Rules::Game, Plain), (Rules::Game, Golden)];

/// Under each of `kinds` in turn. `WRECK_TEST_EFFORT=50` makes fifty times as many.
fn family(seed: u64, count: usize, kinds: Kinds, make: impl Fn(&mut Rng, Rules) -> Level) -> Vec<Level> {
    let effort = std::env::var("WRECK_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    let mut rng = Rng::with_seed(seed);
    let kinds = kinds.iter().cycle().take(count * effort);
    kinds.map(|&(rules, hammer)| make(&mut rng, rules).with_hammer(hammer)).collect()
}

fn tiles(rng: &mut Rng, marks: &str, count: usize) -> String {
    (0..count).filter_map(|_| rng.choice(marks.chars().collect::<Vec<_>>())).collect()
}

/// Each of `rows` has a start, then what `middle` makes of its marks, and then floor.
fn patterned(rules: Rules, rows: &[(&str, &str)], mut middle: impl FnMut(&str) -> String) -> Level {
    let rows: Vec<_> = rows.iter().map(|&(start, marks)| [start, &middle(marks)].concat()).collect();
    from_bottom_rows(rules, &rows.iter().map(String::as_str).collect::<Vec<_>>())
}

fn forbidding_some(level: Level, rng: &mut Rng, one_in: u8) -> Level {
    level.forbidding(Trick::VARIANTS.iter().copied().filter(|_| rng.u8(..one_in) == 0).collect())
}

pub fn loose(seed: u64, count: usize, most_pieces: usize) -> Vec<Level> {
    family(seed, count, EVERY_KIND, |rng, rules| {
        let pieces = rng.usize(most_pieces / 2..=most_pieces);
        small_level(rng, rules, pieces)
    })
}

/// Where the `game` rules differ most from the others.
pub fn tangled(seed: u64, count: usize, pieces: usize) -> Vec<Level> {
    family(seed, count, TIMED, |rng, rules| tangled_level(rng, rules, pieces))
}

/// Some loose and some tangled.
pub fn mixed(seed: u64, count: usize, pieces: usize) -> Vec<Level> {
    let either = |rng: &mut Rng, rules| if rng.bool() { small_level } else { tangled_level }(rng, rules, pieces);
    family(seed, count, EVERY_KIND, either)
}

/// With tricks forbidden.
pub fn restricted(seed: u64, count: usize, pieces: usize) -> Vec<Level> {
    let mut rng = Rng::with_seed(seed);
    mixed(seed, count, pieces).into_iter().map(|level| forbidding_some(level, &mut rng, 3)).collect()
}

/// Three rows beside a ladder, with pillars mostly low, walls mostly high, and bombs anywhere.
pub fn stacked(seed: u64, count: usize) -> Vec<Level> {
    let rows = [("O_", "112BL_."), ("OH", "TTT12BBL_D"), ("MH", "TTTBB1_")];
    family(seed, count, WITH_PILLARS, |rng, rules| patterned(rules, &rows, |marks| tiles(rng, marks, 3) + "O"))
}

/// Drums and ladders stand on pillars, so that those open and close ways.
pub fn gated(seed: u64, count: usize, width: usize) -> Vec<Level> {
    let rows = [("OH", "OOO11B__"), ("OH", "TTTTBH_1"), ("OH", "OO1LHB__"), ("MH", "TTTT1B__")];
    family(seed, count, WITH_PILLARS, |rng, rules| patterned(rules, &rows, |marks| tiles(rng, marks, width)))
}

/// Their own mirror image. He starts on the floor to one side.
pub fn symmetric(seed: u64, count: usize) -> Vec<Level> {
    let rows = [("__H", "12LO___..."), ("__H", "1LBTOD____."), ("M_H", "1LBTD_____")];
    let with_image = |half: String| half.chars().chain(half.chars().rev()).chain(['H']).collect();
    family(seed, count, WITH_PILLARS, |rng, rules| patterned(rules, &rows, |marks| with_image(tiles(rng, marks, 3))))
}

/// Under the `game` rules. Some have odd costs or forbid tricks.
pub fn timed(seed: u64, count: usize, width: usize, rows: &[(&str, &str)]) -> Vec<Level> {
    family(seed, count, TIMED, |rng, rules| {
        let mut level = patterned(rules, rows, |marks| tiles(rng, marks, width));
        if rng.u8(..3) == 0 {
            level.costs = CostOverrides::from_values([(); 5].map(|()| Some(rng.u32(1..24))));
        }
        forbidding_some(level, rng, 10)
    })
}

/// A row of drums on pillars, with ways and targets above, between and below.
pub fn drums(seed: u64, count: usize) -> Vec<Level> {
    let open = [("_H", "___....1L"), ("_H", "OOOOOOOOO1"), ("_H", "TTTTTTTTTTTB"), ("MH", "______1BLHO")];
    let crowded = [("__H", "__..1B"), ("_1H", "OOOOOOOOH"), ("MBH", "T"), ("__H", "_____TT1")];
    [timed(seed, count / 2, 5, &open), timed(seed, count / 2, 4, &crowded)].concat()
}

/// Long rows that a blast takes a while to cross.
pub fn blasts(seed: u64, count: usize) -> Vec<Level> {
    timed(seed, count, 6, &[("_H", "______1"), ("_H", "1111DDDBBL2"), ("MH", "______TB")])
}
