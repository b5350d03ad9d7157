//! The searches against a plain one, which tries every step from every state.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};
use strum::VariantArray;

use super::bound::{Bounder, Hints};
use super::state::{Domain, SearchState};
use super::*;
use crate::level::random::{from_bottom_rows, small_level};
use crate::level::{BuiltIn, Cell, Hammer, Level, Rules};
use crate::rules::{State, Step};

/// Dijkstra's algorithm over whole states.
pub fn exhaustive(problem: &Problem) -> Option<u32> {
    let mut states = vec![problem.start.clone()];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    let mut earliest = FxHashMap::from_iter([(problem.start.clone(), 0)]);
    while let Some(Reverse((frames, index))) = queue.pop() {
        let state: State = states[index].clone();
        if state.grid.is_cleared() {
            return Some(frames);
        }
        for turn in Step::ALL.into_iter().filter_map(|step| problem.model.step(&state, step).ok()) {
            if earliest.get(&turn.after).is_none_or(|&known| frames + turn.frames < known) {
                earliest.insert(turn.after.clone(), frames + turn.frames);
                queue.push(Reverse((frames + turn.frames, states.len())));
                states.push(turn.after);
            }
        }
    }
    None
}

pub fn solved(level: &Level, options: &SolveOptions) -> Solution {
    search(&Problem::new(level), options, &|_| {})
}

/// No limit, so that no test depends on the machine's speed.
pub fn patient() -> SolveOptions {
    SolveOptions { time_limit: std::time::Duration::MAX, ..SolveOptions::default() }
}

pub fn plain_method() -> SolveOptions {
    SolveOptions { method: Method::Mst, ..patient() }
}

#[track_caller]
pub fn assert_settles(level: &Level, options: &SolveOptions, truth: Option<u32>) {
    let solution = solved(level, options);
    let verdict = if truth.is_some() { Verdict::Optimal } else { Verdict::Unclearable };
    let found = (solution.verdict, solution.best.as_ref().map(|best| best.frames), solution.lower_bound);
    assert_eq!(found, (verdict, truth, truth.unwrap_or(0)), "{level}{options:?}");
    assert_eq!(solution.reason.is_some(), truth.is_none());
    assert!(solution.history.iter().all(|progress| progress.lower_bound <= truth.unwrap_or(NEVER)), "{level}");
}

/// `WRECK_TEST_EFFORT=50` tries fifty times as many.
pub fn effort() -> usize {
    std::env::var("WRECK_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

/// Under each rule set and hammer in turn.
fn random_levels(seed: u64, count: usize, most_pieces: usize) -> impl Iterator<Item = Level> {
    let mut rng = Rng::with_seed(seed);
    let kinds = Rules::ALL.map(|rules| (rules, rules.hammer())).into_iter().chain([(Rules::Game, Hammer::Golden)]);
    kinds.cycle().take(count * effort()).map(move |(rules, hammer)| {
        let pieces = rng.usize(most_pieces / 2..=most_pieces);
        small_level(&mut rng, rules, pieces).with_hammer(hammer)
    })
}

fn level01(rules: Rules) -> Level {
    BuiltIn::find("level01").unwrap().level().with_rules(rules)
}

#[test]
fn level01_has_the_published_figures() {
    for options in [patient(), plain_method()] {
        let Solution { nearest, best, verdict, nodes, .. } = solved(&level01(Rules::Classic), &options);
        let split = |route: Option<crate::PricedRoute>| route.map(|route| (route.move_frames, route.swing_frames));
        assert_eq!((split(nearest), split(best), verdict), (Some((737, 374)), Some((552, 374)), Verdict::Optimal));
        assert!(nodes < 1097, "{nodes}");
    }
    assert_settles(&level01(Rules::Full), &patient(), Some(866));
    assert_settles(&level01(Rules::Game), &patient(), Some(969));
}

#[test]
fn breaking_a_ladder_can_shorten_a_path() {
    let rows = ["_H1L________", "_H_L________", "_H_L________", "_HML_.______", "_____1______"];
    for options in [patient(), plain_method()] {
        assert_settles(&from_bottom_rows(Rules::Classic, &rows), &options, Some(329));
    }
}

#[test]
fn the_right_to_ride_is_part_of_the_state() {
    let rows = ["MBB_________", "____________", "____________", "____________", "_O1_________"];
    for options in [patient(), plain_method()] {
        assert_eq!(solved(&from_bottom_rows(Rules::Full, &rows), &options).best.unwrap().route.to_string(), "RRSKS");
    }
}

#[test]
fn a_level_without_targets_takes_no_frames() {
    for options in [patient(), plain_method()] {
        assert_settles(&from_bottom_rows(Rules::Full, &["M_B_T_______"]), &options, Some(0));
    }
}

#[test]
fn the_anytime_search_equals_the_exhaustive_one() {
    let mut verdicts = [0; 2];
    for level in random_levels(4, 1500, 9) {
        let truth = exhaustive(&Problem::new(&level));
        verdicts[usize::from(truth.is_some())] += 1;
        assert_settles(&level, &patient(), truth);
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}

#[test]
fn the_plain_method_equals_the_exhaustive_search() {
    for level in random_levels(5, 300, 6) {
        assert_settles(&level, &plain_method(), exhaustive(&Problem::new(&level)));
    }
}

#[test]
fn no_technique_and_no_thread_changes_the_answer() {
    for level in random_levels(6, 150, 16) {
        let truth = solved(&level, &patient()).best.map(|best| best.frames);
        assert_settles(&level, &SolveOptions { threads: 3, ..patient() }, truth);
        // Without dominance a search that has no route to beat can walk in circles.
        let ends = |&&technique: &&Technique| technique != Technique::Dominance;
        for &technique in Technique::VARIANTS.iter().filter(ends) {
            assert_settles(&level, &SolveOptions { without: vec![technique], ..patient() }, truth);
        }
    }
    assert_settles(
        &level01(Rules::Full),
        &SolveOptions { without: vec![Technique::Dominance], ..patient() },
        Some(866),
    );
}

#[test]
fn no_bound_exceeds_the_true_remainder() {
    assert_bounds_hold(random_levels(8, 300, 8));
}

/// Holds each bound against the exhaustive search, along a random route through each level.
pub fn assert_bounds_hold(levels: impl Iterator<Item = Level>) {
    let mut rng = Rng::with_seed(7);
    for level in levels {
        let mut problem = Problem::new(&level);
        let mut bounder = Bounder::new(Domain::new(&problem, &patient()), &patient());
        let mut hints = Hints::default();
        while let Some(truth) = exhaustive(&problem) {
            assert_eq!(bounder.survey(&SearchState::new(&problem.start), &mut hints), Ok(()), "{problem:?}");
            assert!(bounder.spanning_tree().0 <= truth, "{problem:?}");
            assert!(
                bounder.strong_bound(
                    &mut hints,
                    bound::Effort { rounds: 40, trials: 9, ..bound::Effort::default() },
                    NEVER
                ) <= truth,
                "{problem:?}"
            );
            let exactly = bound::Effort { tour_budget: 100_000, new_gates: 3, ..bound::Effort::default() };
            assert!(bounder.strong_bound(&mut hints, exactly, NEVER) <= truth, "{problem:?}");
            assert_eq!(search(&problem, &patient(), &|_| {}).lower_bound, truth, "{problem:?}");
            let Some(strike) = rng.choice(strikes::strikes(&problem.model, &problem.start)) else { break };
            problem.start = strike.after;
        }
    }
}

/// The fewest frames of every order, by trying every sequence of strikes.
fn all_orders(problem: &Problem, state: &State, path: (Vec<Cell>, u32), found: &mut BTreeMap<Vec<Cell>, u32>) {
    if state.grid.is_cleared() {
        let known = found.entry(path.0).or_insert(NEVER);
        *known = path.1.min(*known);
        return;
    }
    for strike in strikes::strikes(&problem.model, state) {
        let mut order = path.0.clone();
        order.extend((strike.after.grid.targets().len() < state.grid.targets().len()).then_some(strike.cell));
        all_orders(problem, &strike.after, (order, path.1 + strike.frames), found);
    }
}

#[test]
fn the_top_routes_are_the_fastest_orders() {
    for level in random_levels(9, 120, 4) {
        let problem = Problem::new(&level);
        let mut orders = BTreeMap::new();
        all_orders(&problem, &problem.start, (Vec::new(), 0), &mut orders);
        let mut truth: Vec<u32> = orders.into_values().collect();
        truth.sort_unstable();
        let frames = |routes: &[crate::PricedRoute]| routes.iter().map(|route| route.frames).collect::<Vec<_>>();

        let solution = solved(&level, &SolveOptions { top: 4, ..patient() });
        assert_eq!(frames(&solution.top), truth[..truth.len().min(4)], "{level}");
        assert!(solution.top_proved && solution.top.first() == solution.best.as_ref());
        let distinct: FxHashSet<_> = solution.top.iter().map(|top| problem.target_order(&top.route)).collect();
        assert_eq!(distinct.len(), solution.top.len());

        let limit = truth.first().map_or(500, |fastest| fastest + 60);
        let within = routes_within(&problem, &SolveOptions::default(), &[], limit, 3);
        truth.retain(|&frames| frames <= limit);
        assert_eq!((frames(&within.routes), within.complete), (truth[..truth.len().min(3)].to_vec(), truth.len() <= 3));
    }
}

#[test]
fn a_search_short_of_memory_still_tells_the_truth() {
    let mut cut_short = 0;
    for level in random_levels(10, 60, 30) {
        let Some(truth) = solved(&level, &patient()).best.map(|best| best.frames) else { continue };
        let cramped = solved(&level, &SolveOptions { memory_limit: 1, threads: 2, ..patient() });
        assert!(cramped.lower_bound <= truth && cramped.verdict != Verdict::Unclearable, "{level}");
        assert!(cramped.best.is_none_or(|best| best.frames >= truth));
        cut_short += u32::from(cramped.verdict != Verdict::Optimal);
    }
    assert!(cut_short > 0);
}

#[test]
fn a_stopped_search_keeps_its_first_route_and_a_true_bound() {
    for options in [patient(), plain_method()] {
        options.stop.request();
        let solution = solved(&level01(Rules::Classic), &options);
        assert_eq!((solution.verdict, &solution.best), (Verdict::Feasible, &solution.nearest));
        assert!((500..=926).contains(&solution.lower_bound));
    }
}

#[test]
fn one_thread_gives_the_same_result_every_time() {
    let run = || {
        let solution = solved(&level01(Rules::Golden), &patient());
        (solution.best, solution.nodes)
    };
    assert_eq!(run(), run());
}

#[test]
fn an_unclearable_level_is_explained() {
    let reason = |rows: &[&str]| solved(&from_bottom_rows(Rules::Full, rows), &patient()).reason.unwrap();
    assert!(reason(&["M_O1O_______"]).starts_with("the wall at row 7, column 5 can never be reached"));
    assert!(reason(&["_._M_.______", "O.O_O.O_____", "O1O_O1O_____"]).contains("cannot both be removed"));
}

#[test]
fn a_stack_of_visited_walls_is_paid_for_once() {
    let rows = ["_H3_________", "_H3_________", "_H3_________", "MHT________1"];
    let level = from_bottom_rows(Rules::Full, &rows);
    let problem = Problem::new(&level);
    let domain = Domain::new(&problem, &patient());
    let mut states = vec![domain.opening(&problem).0];
    let (mut seen, mut successors) = (FxHashSet::default(), state::Successors::new());
    while let Some(state) = states.pop() {
        let loose = (state.marked & state.walls()) - (state.droppable() | state.pillars).down();
        assert!(loose.is_empty(), "{state:?}");
        successors.list(&domain, &state, |_, after, _| states.extend(seen.insert(*after).then_some(*after)));
    }
}

/// Levels too large for the exhaustive search still show that the routes are legal and the bounds agree.
#[test]
fn crowded_levels_get_legal_routes_and_consistent_bounds() {
    let mut routes = 0;
    for level in random_levels(11, 150, 45) {
        let brief = SolveOptions { node_limit: Some(300), ..patient() };
        let eager =
            SolveOptions { without: vec![Technique::DeferredWalls, Technique::DeferredLadders], ..brief.clone() };
        let [one, other] = [brief, eager].map(|options| solved(&level, &options));
        for (bounded, routed) in [(&one, &other), (&other, &one)] {
            let Some(best) = &routed.best else { continue };
            assert!(bounded.lower_bound <= best.frames && bounded.verdict != Verdict::Unclearable, "{level}");
            routes += 1;
        }
    }
    assert!(routes > 100);
}

#[test]
fn only_unclearable_levels_are_refuted() {
    let mut refuted = 0;
    for level in random_levels(12, 300, 14) {
        let problem = Problem::new(&level);
        if best_first::is_refuted(&problem, &patient(), SearchState::new(&problem.start).walls()) {
            assert_eq!(solved(&level, &patient()).verdict, Verdict::Unclearable, "{level}");
            refuted += 1;
        }
    }
    assert!(refuted > 10);
}

#[test]
fn the_last_pillar_is_no_errand_once_it_is_down() {
    let mut rows = vec!["............"; 4];
    rows.extend([".1.H........", ".HH.........", ".2M.........", ".T2H........"]);
    assert_settles(&from_bottom_rows(Rules::Full, &rows), &patient(), Some(328));
}

#[test]
fn an_independent_referee_finds_the_same_optima() {
    let Some(referee) = crate::optional::reference_data("referee.py") else { return };
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("level.ron");
    // The referee knows neither `game` nor other costs than the default ones.
    let is_known =
        |level: &Level| level.rules() != Rules::Game && level.costs == crate::level::CostOverrides::default();
    for level in random_levels(13, 65, 6).filter(is_known) {
        std::fs::write(&file, level.to_string()).unwrap();
        let run = std::process::Command::new("python3").arg(&referee).arg("solve").arg(&file).output().unwrap();
        let frames = if run.status.success() {
            serde_json::from_slice::<serde_json::Value>(&run.stdout).unwrap()["frames"].as_u64()
        } else {
            assert_eq!(String::from_utf8_lossy(&run.stderr).trim(), "no route");
            None
        };
        assert_settles(&level, &patient(), frames.map(|frames| frames.try_into().unwrap()));
    }
}
