//! The bounds that speak of falling stacks, on levels that are made of those.

use fastrand::Rng;

use super::bound::{Bounder, Effort, Hints};
use super::state::{Domain, SearchState};
use super::tests::{assert_bounds_hold, assert_settles, effort, exhaustive, patient, solved};
use super::*;
use crate::level::random::from_bottom_rows;
use crate::level::{Hammer, Level, Rules};

/// The rule sets and hammers under which stacks fall, in turn.
pub fn kinds(count: usize) -> impl Iterator<Item = (Rules, Hammer)> {
    let kinds =
        [Rules::Full, Rules::Game].into_iter().flat_map(|rules| [(rules, Hammer::Plain), (rules, Hammer::Golden)]);
    kinds.cycle().take(count * effort())
}

/// Three rows beside a ladder, with pillars mostly low, walls mostly high, and bombs anywhere.
fn stacked_levels(seed: u64, count: usize) -> impl Iterator<Item = Level> {
    let mut rng = Rng::with_seed(seed);
    kinds(count).map(move |(rules, hammer)| {
        let mut row = |start: &str, marks: &str| {
            let tiles: String = (0..3).filter_map(|_| rng.choice(marks.chars().collect::<Vec<_>>())).collect();
            format!("{start}{tiles}O______")
        };
        let rows = [row("O_", "112BL_."), row("OH", "TTT12BBL_D"), row("MH", "TTTBB1_")];
        from_bottom_rows(rules, &rows.each_ref().map(String::as_str)).with_hammer(hammer)
    })
}

/// `width` columns of four rows in which drums and ladders stand on pillars, so that those open and close ways.
fn gated_levels(seed: u64, count: usize, width: usize) -> impl Iterator<Item = Level> {
    let mut rng = Rng::with_seed(seed);
    kinds(count).map(move |(rules, hammer)| {
        let mut row = |start: &str, marks: &str| {
            let tiles: String = (0..width).filter_map(|_| rng.choice(marks.chars().collect::<Vec<_>>())).collect();
            format!("{start}{tiles:_<10}")
        };
        let rows = [row("OH", "OOO11B__"), row("OH", "TTTTBH_1"), row("OH", "OO1LHB__"), row("MH", "TTTT1B__")];
        from_bottom_rows(rules, &rows.each_ref().map(String::as_str)).with_hammer(hammer)
    })
}

pub fn root_bound(level: &Level, options: &SolveOptions) -> Option<u32> {
    let (problem, mut hints) = (Problem::new(level), Hints::default());
    let mut bounder = Bounder::new(Domain::new(&problem, options), options);
    bounder.survey(&SearchState::new(&problem.start), &mut hints).ok()?;
    let new_gates = if options.uses(Technique::Gates) { 3 } else { 0 };
    Some(bounder.strong_bound(&mut hints, Effort { rounds: 40, trials: 9, tour_budget: 100_000, new_gates }, NEVER))
}

#[test]
fn the_anytime_search_equals_the_exhaustive_one() {
    for level in stacked_levels(1, 300).chain(gated_levels(4, 150, 3)) {
        assert_settles(&level, &patient(), exhaustive(&Problem::new(&level)));
    }
}

#[test]
fn no_bound_exceeds_the_true_remainder() {
    assert_bounds_hold(stacked_levels(2, 120).chain(gated_levels(5, 60, 3)));
}

/// These are too large for the exhaustive search, and deep enough for one state's bounds to rest on another's.
#[test]
fn exact_tours_and_their_gates_contradict_no_plainer_search() {
    let (usual, mut proved) = (SolveOptions { node_limit: Some(1000), ..patient() }, 0);
    let plain = SolveOptions { without: vec![Technique::ExactTours, Technique::CheapBound], ..usual.clone() };
    for level in gated_levels(6, 100, 7) {
        let [one, other] = [&usual, &plain].map(|options| solved(&level, options));
        for (bounded, routed) in [(&one, &other), (&other, &one)] {
            let Some(best) = &routed.best else { continue };
            assert!(bounded.lower_bound <= best.frames && bounded.verdict != Verdict::Unclearable, "{level}");
        }
        proved += usize::from(one.verdict == Verdict::Optimal && other.verdict == Verdict::Optimal);
    }
    assert!(proved > 30, "{proved}");
}

#[test]
fn each_of_them_raises_some_bounds() {
    for technique in [Technique::PillarSwings, Technique::BlastCaps, Technique::Gates] {
        let without = SolveOptions { without: vec![technique], ..patient() };
        let raised = stacked_levels(3, 400).filter(|level| root_bound(level, &patient()) > root_bound(level, &without));
        assert!(raised.count() > 0, "{technique:?}");
    }
}
