//! Optima, bounds and other orders.

use super::*;

/// What `tools/benchmark.py signature` prints. It changes with any change in what the search does.
#[test]
fn the_built_in_levels_take_as_many_nodes_as_ever() {
    let levels = BuiltIn::ALL.iter().cartesian_product(EVERY_KIND);
    let levels = levels.map(|(built_in, &(rules, hammer))| built_in.level().with_rules(rules).with_hammer(hammer));
    assert_eq!(levels.map(|level| solved(&level, &patient()).nodes).sum::<u64>(), 953);
}

#[test]
fn level01_has_the_published_figures() {
    for options in [patient(), plain_method()] {
        let Solution { nearest, best, verdict, nodes, .. } = solved(&level01(Rules::Classic), &options);
        let split = |route: Option<PricedRoute>| route.map(|route| (route.move_frames, route.swing_frames));
        assert_eq!((split(nearest), split(best), verdict), (Some((737, 374)), Some((552, 374)), Verdict::Optimal));
        assert!(nodes < 1097, "{nodes}");
    }
    assert_settles(&level01(Rules::Full), &patient(), Some(866));
    assert_settles(&level01(Rules::Game), &patient(), Some(969));
}

#[test]
fn both_methods_get_the_awkward_cases_right() {
    for options in [patient(), plain_method()] {
        for (rules, rows, frames) in [
            // Breaking a ladder shortens a path.
            (Rules::Classic, &["_H1L", "_H_L", "_H_L", "_HML_.", "_____1"][..], 329),
            // The last pillar is no errand once it is down.
            (Rules::Full, &["............", ".1.H........", ".HH.........", ".2M.........", ".T2H........"], 328),
            (Rules::Full, &["M_B_T_______"], 0),
        ] {
            assert_settles(&from_bottom_rows(rules, rows), &options, Some(frames));
        }
        for (rules, rows, steps) in [
            // The right to ride is part of the state.
            (Rules::Full, &["MBB_________", "", "", "", "_O1_________"][..], "RRSKS"),
            (Rules::Game, &["...........1", "B1111111111L", "HM__________"], "LUHLLLLLUES"),
        ] {
            assert_eq!(solved(&from_bottom_rows(rules, rows), &options).best.unwrap().route.to_string(), steps);
        }
    }
}

#[test]
fn the_anytime_search_equals_the_exhaustive_one() {
    let levels = loose(4, 1500, 9);
    let clearable = assert_equals_exhaustive(&levels, &patient()).len();
    assert!(clearable > 200 && levels.len() - clearable > 200, "{clearable}");
    assert_equals_exhaustive(&[stacked(1, 300), gated(4, 150, 3), restricted(3, 500, 9)].concat(), &patient());
}

#[test]
fn so_it_does_where_hits_take_time() {
    let routes = assert_equals_exhaustive(&tangled(1, 600, 10), &patient());
    assert_eq!(routes.iter().flat_map(|best| best.route.steps()).unique().count(), Step::ALL.len());
    assert!(assert_equals_exhaustive(&[drums(1, 300), blasts(2, 200)].concat(), &patient()).len() > 300);
}

#[test]
fn the_plain_method_equals_the_exhaustive_search() {
    assert_equals_exhaustive(&[loose(5, 300, 6), tangled(2, 200, 6), restricted(4, 150, 5)].concat(), &plain_method());
}

/// Holds each bound against the exhaustive search, along a random route through each level.
fn assert_bounds_hold(families: &[Vec<Level>]) {
    let held_karp = Strength { rounds: 40, trials: 9, ..Strength::default() };
    let exact_tour = Strength { tour_budget: 100_000, new_gates: 3, ..Strength::default() };
    let mut rng = Rng::with_seed(7);
    for mut problem in families.iter().flatten().map(Problem::new) {
        let (mut bounder, mut hints) = (Bounder::of(&problem, &patient()), Hints::default());
        while let Some(truth) = exhaustive(&problem) {
            assert_eq!(bounder.survey(&SearchState::new(&problem.start), &mut hints), Ok(()), "{problem:?}");
            assert!(bounder.spanning_tree().0 <= truth, "{problem:?}");
            for effort in [held_karp, exact_tour] {
                assert!(bounder.strong_bound(&mut hints, effort, NEVER) <= truth, "{problem:?}");
            }
            assert_eq!(search(&problem, &patient(), &|_| {}).lower_bound, truth, "{problem:?}");
            let Some(strike) = rng.choice(PartialRoute::new(&problem.start).strikes(&problem.model)) else { break };
            problem.start = strike.after;
        }
    }
}

#[test]
fn no_bound_exceeds_the_true_remainder() {
    assert_bounds_hold(&[loose(8, 300, 8), stacked(2, 120), gated(5, 60, 3), restricted(5, 200, 7)]);
}

#[test]
fn nor_does_one_where_hits_take_time() {
    assert_bounds_hold(&[tangled(3, 200, 8), drums(3, 40), blasts(4, 60)]);
}

/// The fewest frames of every order, by trying every sequence of strikes.
fn all_orders(model: &Model, so_far: &PartialRoute, order: Vec<Cell>) -> Vec<(Vec<Cell>, u32)> {
    if so_far.after.grid.is_cleared() {
        return vec![(order, so_far.frames)];
    }
    let orders = so_far.strikes(model).into_iter().flat_map(|strike| {
        let removed = strike.after.has_fewer_targets_than(&so_far.after).then_some(strike.struck);
        all_orders(model, &strike, [&order, removed.as_slice()].concat())
    });
    orders.sorted().dedup_by(|one, next| one.0 == next.0).collect()
}

#[test]
fn the_top_routes_are_the_fastest_orders() {
    for level in loose(9, 120, 4) {
        let problem = Problem::new(&level);
        let orders = all_orders(&problem.model, &PartialRoute::new(&problem.start), Vec::new());
        let mut truth = orders.into_iter().map(|(_, frames)| frames).sorted().collect_vec();
        let frames = |routes: &[PricedRoute]| routes.iter().map(|route| route.frames).collect::<Vec<_>>();

        let solution = solved(&level, &SolveOptions { top: 4, ..patient() });
        assert_eq!(frames(&solution.top), truth[..truth.len().min(4)], "{level}");
        assert!(solution.top_proved && solution.top.first() == solution.best.as_ref());
        assert!(solution.top.iter().map(|top| problem.target_order(&top.route)).all_unique());

        let limit = truth.first().map_or(500, |fastest| fastest + 60);
        let within = routes_within(&problem, &SolveOptions::default(), &[], limit, 3);
        truth.retain(|&frames| frames <= limit);
        assert_eq!((frames(&within.routes), within.complete), (truth[..truth.len().min(3)].to_vec(), truth.len() <= 3));
    }
}

#[test]
fn a_search_short_of_memory_still_tells_the_truth() {
    let mut cut_short = 0;
    for level in loose(10, 60, 30) {
        let Some(truth) = optimum(&level) else { continue };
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
fn the_observer_hears_each_improvement_and_one_thread_repeats_itself() {
    let (level, heard) = (level01(Rules::Golden), std::sync::Mutex::new(Vec::new()));
    let solution = crate::solve_with_progress(&level, &patient(), |now| heard.lock().unwrap().push(now));
    let heard = heard.into_inner().unwrap();
    assert!(solution.history.starts_with(&heard) && heard.last().unwrap().gap() == Some(0.0));
    let again = crate::solve(&level, &patient());
    assert_eq!((solution.gap(), solution.best, solution.nodes), (Some(0.0), again.best, again.nodes));
}

#[test]
fn an_independent_referee_finds_the_same_optima() {
    let Some(referee) = crate::optional::reference_data("referee.py") else { return };
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("level.ron");
    // The referee knows neither `game` nor other costs than the default ones.
    let is_known =
        |level: &Level| level.rules() != Rules::Game && level.costs == crate::level::CostOverrides::default();
    for level in loose(13, 65, 6).into_iter().filter(is_known) {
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

/// The level with seeded costs in pixels, and with any of the physics that calibration can find.
fn in_pixels(level: &Level, rng: &mut Rng) -> Problem {
    let (walk, fall, knock) = (rng.u8(8..24), rng.u8(0..30), rng.u8(10..60));
    let by_rows = |first: u8, more: u8| std::array::from_fn(|row| first + more * row.to_le_bytes()[0]);
    Problem::new(level).in_pixels(crate::rules::PixelCosts {
        walk,
        air_walk: walk + rng.u8(..10),
        reach: rng.u8(..walk),
        up: rng.u8(15..50),
        down: rng.u8(15..50),
        falls: by_rows(fall + 1, rng.u8(5..15)),
        off_drum: rng.u8(..=fall),
        knocks: by_rows(knock + 40, rng.u8(5..20)),
        swing: rng.u8(8..25),
        follow_through: rng.u8(..8),
        finish: rng.u8(..40),
        first_wave: rng.u8(5..45),
        wave: rng.u8(5..14),
        crumble: rng.u8(..10),
        fuse: rng.u8(10..40),
        drop: rng.u8(..35),
        decay: rng.u8(..55),
        drops_one_tile: rng.bool(),
        falls_through_ladders: rng.bool(),
        passes_drums: rng.bool(),
    })
}

#[test]
fn in_pixels_the_search_equals_the_exhaustive_one() {
    let levels = [mixed(6, 400, 7), tangled(6, 200, 8), stacked(6, 100), gated(6, 50, 3), drums(6, 40), blasts(6, 60)];
    let (mut rng, mut cleared) = (Rng::with_seed(6), 0);
    for level in levels.iter().flatten() {
        let problem = in_pixels(level, &mut rng);
        let truth = exhaustive(&problem);
        assert_settled(&search(&problem, &patient(), &|_| {}), truth, format_args!("{level}{:?}", problem.model));
        cleared += u32::from(truth.is_some());
    }
    assert!(cleared > 300, "{cleared}");
}
