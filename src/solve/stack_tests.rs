//! The bounds that speak of falling stacks, on levels that are made of those.

use fastrand::Rng;

use super::bound::{Bounder, Effort, Hints};
use super::state::{Domain, SearchState};
use super::tests::{assert_bounds_hold, assert_settles, effort, exhaustive, patient};
use super::*;
use crate::level::random::from_bottom_rows;
use crate::level::{Hammer, Level, Rules};

/// Three rows beside a ladder, with pillars mostly low, walls mostly high, and bombs anywhere.
fn stacked_levels(seed: u64, count: usize) -> impl Iterator<Item = Level> {
    let mut rng = Rng::with_seed(seed);
    let kinds =
        [Rules::Full, Rules::Game].into_iter().flat_map(|rules| [(rules, Hammer::Plain), (rules, Hammer::Golden)]);
    kinds.cycle().take(count * effort()).map(move |(rules, hammer)| {
        let mut row = |start: &str, marks: &str| {
            let tiles: String = (0..3).filter_map(|_| rng.choice(marks.chars().collect::<Vec<_>>())).collect();
            format!("{start}{tiles}O______")
        };
        let rows = [row("O_", "112BL_."), row("OH", "TTT12BBL_D"), row("MH", "TTTBB1_")];
        from_bottom_rows(rules, &rows.each_ref().map(String::as_str)).with_hammer(hammer)
    })
}

fn root_bound(level: &Level, options: &SolveOptions) -> Option<u32> {
    let (problem, mut hints) = (Problem::new(level), Hints::default());
    let mut bounder = Bounder::new(Domain::new(&problem, options), options);
    bounder.survey(&SearchState::new(&problem.start), &mut hints).ok()?;
    Some(bounder.strong_bound(&mut hints, Effort { rounds: 40, trials: 9, tour_budget: 100_000 }, NEVER))
}

#[test]
fn the_anytime_search_equals_the_exhaustive_one() {
    for level in stacked_levels(1, 300) {
        assert_settles(&level, &patient(), exhaustive(&Problem::new(&level)));
    }
}

#[test]
fn no_bound_exceeds_the_true_remainder() {
    assert_bounds_hold(stacked_levels(2, 120));
}

#[test]
fn each_of_them_raises_some_bounds() {
    for technique in [Technique::PillarSwings, Technique::BlastCaps] {
        let without = SolveOptions { without: vec![technique], ..patient() };
        let raised = stacked_levels(3, 400).filter(|level| root_bound(level, &patient()) > root_bound(level, &without));
        assert!(raised.count() > 0, "{technique:?}");
    }
}
