//! The techniques that only the `game` rules have, on levels that are made for them.

use fastrand::Rng;
use strum::VariantArray;

use super::stack_tests::root_bound;
use super::tests::{assert_bounds_hold, assert_settles, effort, exhaustive, patient, solved};
use super::*;
use crate::level::random::from_bottom_rows;
use crate::level::{CostOverrides, Hammer, Level, Rules, Trick};

/// Levels whose `rows` each have a start, and then `width` of their marks. Some have odd costs or forbid tricks.
fn levels(seed: u64, count: usize, width: usize, rows: &[(&str, &str)]) -> impl Iterator<Item = Level> {
    let mut rng = Rng::with_seed(seed);
    [Hammer::Plain, Hammer::Golden].into_iter().cycle().take(count * effort()).map(move |hammer| {
        let row = |&(start, marks): &(&str, &str)| {
            let tiles: String = (0..width).filter_map(|_| rng.choice(marks.chars().collect::<Vec<_>>())).collect();
            format!("{:_<12}", [start, &tiles].concat())
        };
        let rows: Vec<_> = rows.iter().map(row).collect();
        let mut level = from_bottom_rows(Rules::Game, &rows.iter().map(String::as_str).collect::<Vec<_>>());
        if rng.u8(..3) == 0 {
            level.costs = CostOverrides::from_values([(); 5].map(|()| Some(rng.u32(1..24))));
        }
        level.with_hammer(hammer).forbidding(Trick::VARIANTS.iter().copied().filter(|_| rng.u8(..10) == 0).collect())
    })
}

/// A row of drums on pillars, with ways and targets above, between and below.
fn drum_levels(seed: u64, count: usize) -> impl Iterator<Item = Level> {
    const ROWS: [(&str, &str); 4] =
        [("_H", "___....1L"), ("_H", "OOOOOOOOO1"), ("_H", "TTTTTTTTTTTB"), ("MH", "______1BLHO")];
    const CROWDED: [(&str, &str); 4] = [("__H", "__..1B"), ("_1H", "OOOOOOOOH"), ("MBH", "T"), ("__H", "_____TT1")];
    levels(seed, count / 2, 5, &ROWS).chain(levels(seed, count / 2, 4, &CROWDED))
}

/// Long rows that a blast takes a while to cross.
fn blast_levels(seed: u64, count: usize) -> impl Iterator<Item = Level> {
    levels(seed, count, 6, &[("_H", "______1"), ("_H", "1111DDDBBL2"), ("MH", "______TB")])
}

#[test]
fn the_anytime_search_equals_the_exhaustive_one() {
    let mut clearable = 0;
    for level in drum_levels(1, 300).chain(blast_levels(2, 200)) {
        let truth = exhaustive(&Problem::new(&level));
        assert_settles(&level, &patient(), truth);
        clearable += usize::from(truth.is_some());
    }
    assert!(clearable > 300, "{clearable}");
}

#[test]
fn no_bound_exceeds_the_true_remainder() {
    assert_bounds_hold(drum_levels(3, 40).chain(blast_levels(4, 60)));
}

#[test]
fn blast_waits_raise_some_bounds() {
    let without = SolveOptions { without: vec![Technique::BlastWaits], ..patient() };
    assert!(blast_levels(5, 100).any(|level| root_bound(&level, &patient()) > root_bound(&level, &without)));
}

/// These are too large for the exhaustive search.
#[test]
fn deferred_pillars_lose_no_route_in_long_rows() {
    const WIDE: [(&str, &str); 4] = [("_H", "_....11"), ("_H", "OOOOOOO1"), ("_H", "TTTTTTTTB"), ("MH", "___1BLH")];
    let (at_once, mut spared) = (SolveOptions { without: vec![Technique::DeferredPillars], ..patient() }, 0);
    for level in levels(6, 60, 8, &WIDE) {
        let [deferred, plain] = [&patient(), &at_once].map(|options| solved(&level, options));
        assert_eq!((deferred.verdict, deferred.lower_bound), (plain.verdict, plain.lower_bound), "{level}");
        spared += usize::from(deferred.nodes < plain.nodes);
    }
    assert!(spared > 0);
}
