//! Forbidden tricks, kept openings and given orders of hits.

use super::*;

/// Told from the turn alone, and not by the model.
fn tricks_of(turn: &Turn) -> impl Iterator<Item = Trick> {
    let hit = turn.step.is_swing().then(|| turn.before.grid[turn.before.player]);
    let columns = [turn.before.player.column(), turn.entered.column()];
    let shown = [
        (Trick::AirWalk, "lr".contains(turn.step.letter())),
        (Trick::KnockDown, turn.step == Step::Knock),
        (Trick::Bombs, hit == Some(Tile::Bomb)),
        (Trick::Pillars, hit == Some(Tile::Pillar)),
        (Trick::Wrap, columns == [0, 15] || columns == [15, 0]),
    ];
    shown.into_iter().filter_map(|(trick, is_shown)| is_shown.then_some(trick))
}

#[test]
fn a_forbidden_trick_takes_away_its_steps_and_no_others() {
    let mut rng = Rng::with_seed(1);
    for level in restricted(1, 200, 8) {
        let Problem { model, mut start } = Problem::new(&level);
        let free = Model { forbidden: Tricks::default(), ..model };
        for _ in 0..40 {
            let turns: Vec<Turn> = legal_turns(&free, &start).collect();
            for turn in &turns {
                let is_allowed = !tricks_of(turn).any(|trick| model.forbidden.contains(trick));
                assert_eq!(
                    model.step(&start, turn.step).ok().map(|it| it.after),
                    is_allowed.then(|| turn.after.clone())
                );
            }
            // A run from a forbidden hit is a state that the model never gets to.
            let Some(turn) = rng.choice(turns).filter(|turn| turn.after.run.is_none()) else { break };
            start = turn.after;
        }
    }
}

#[test]
fn the_search_without_a_trick_equals_the_exhaustive_one_and_so_does_its_cost() {
    let mut costly = Tricks::default();
    for level in mixed(2, 500, 8) {
        let free = Problem::new(&level);
        let Some(best) = solved(&level, &patient()).best else { continue };
        for trick in free.turns(&best.route).unwrap().iter().flat_map(tricks_of).collect::<Tricks>().iter() {
            let problem = Problem::new(&level.clone().forbidding(trick.into()));
            let (solution, cost) = search_with_cost(&problem, &Route::default(), &patient(), &|_| ()).unwrap();
            let truth = exhaustive(&problem);
            assert_eq!(solution.best.map(|best| best.frames), truth, "{level}{trick}");
            assert_eq!(cost.unwrap().frames, truth.map(|truth| truth - best.frames), "{level}{trick}");
            costly = costly | Tricks::from_iter((truth != Some(best.frames)).then_some(trick));
        }
    }
    assert_eq!(costly.iter().collect::<Vec<_>>(), Trick::VARIANTS);
}

#[test]
fn the_bounds_know_what_is_forbidden() {
    for (trick, rules, rows) in [
        (Trick::Wrap, Rules::Full, &["M____O_____1"][..]),
        (Trick::Bombs, Rules::Full, &["O1O_________", "OTB_M_______"]),
        (Trick::Pillars, Rules::Full, &["O1O_________", "OT__M_______"]),
        (Trick::KnockDown, Rules::Full, &["MB__________", "_1__________"]),
        (Trick::AirWalk, Rules::Golden, &["OM..1O______", "____________"]),
    ] {
        let Problem { model, start } = Problem::new(&from_bottom_rows(rules, rows));
        let model = if trick == Trick::Bombs { model.forbidding(Trick::Pillars.into()) } else { model };
        assert!(!is_dead_end(model, &start) && is_dead_end(model.forbidding(trick.into()), &start), "{trick}");
    }
}

#[test]
fn a_cost_that_is_not_proved_is_a_range_around_the_truth() {
    let level = level01(Rules::Full).forbidding(Trick::Bombs.into());
    let cost =
        |options| search_with_cost(&Problem::new(&level), &Route::default(), &options, &|_| ()).unwrap().1.unwrap();
    let (truth, hasty) = (cost(patient()).frames.unwrap(), cost(SolveOptions { node_limit: Some(1), ..patient() }));
    assert!(hasty.frames.is_none() && (hasty.at_least.unwrap()..=hasty.at_most.unwrap()).contains(&truth), "{hasty:?}");
    assert!(hasty.to_string().contains("not settled"));
}

/// Returns the frames of the best way on, if there is one.
#[track_caller]
fn assert_goes_on_best(level: &Level, turns: &[Turn]) -> Option<u32> {
    let (problem, begin) = (Problem::new(level), Route(turns.iter().map(|turn| turn.step).collect()));
    let rest = exhaustive(&problem.after(turns));
    let truth = rest.map(|frames| frames + turns.iter().map(|turn| turn.frames).sum::<u32>());
    let solution = search_after(&problem, &begin, &SolveOptions { top: 2, ..patient() }, &|_| ()).unwrap();
    assert_settled(&solution, truth, format_args!("{level}{begin}"));
    assert!(solution.top.iter().chain(&solution.nearest).all(|it| it.route.steps().starts_with(begin.steps())));
    rest
}

/// Adds up to three steps at random.
fn stray(rng: &mut Rng, problem: &Problem, turns: &mut Vec<Turn>) {
    for _ in 0..rng.usize(..4) {
        let now = problem.after(turns).start;
        turns.extend(rng.choice(legal_turns(&problem.model, &now).filter(|_| !now.grid.is_cleared()).collect_vec()));
    }
}

#[test]
fn the_best_way_on_from_an_opening_equals_the_exhaustive_search() {
    let (mut rng, mut cleared, mut stranded) = (Rng::with_seed(60), 0, 0);
    for level in restricted(6, 1000, 7) {
        let problem = Problem::new(&level);
        let best = solved(&level, &patient()).best.map(|best| best.route).unwrap_or_default();
        let mut turns = problem.turns(&best).unwrap();
        turns.truncate(rng.usize(..=turns.len()));
        stray(&mut rng, &problem, &mut turns);
        let rest = assert_goes_on_best(&level, &turns);
        cleared += u32::from(rest == Some(0));
        stranded += u32::from(rest.is_none() && !best.steps().is_empty());
    }
    assert!(cleared > 5 && stranded > 5, "{cleared} {stranded}");
}

#[test]
fn so_does_the_best_way_on_from_the_middle_of_a_run() {
    let (mut rng, mut on_a_run) = (Rng::with_seed(70), 0);
    for level in mixed(7, 600, 7).into_iter().map(|level| level.with_rules(Rules::Game)) {
        let problem = Problem::new(&level);
        let strikes = PartialRoute::new(&problem.start).strikes(&problem.model).into_iter();
        let walks =
            strikes.map(|strike| Route(strike.steps.0.into_iter().take_while(|step| !step.is_swing()).collect()));
        let runs: Vec<_> = walks.filter_map(|walk| problem.turns(&walk.then(&[Step::HitAndRun])).ok()).collect();
        let Some(mut turns) = rng.choice(runs) else { continue };
        stray(&mut rng, &problem, &mut turns);
        let is_on_a_run = problem.after(&turns).start.run.is_some();
        on_a_run += u32::from(assert_goes_on_best(&level, &turns).is_some() && is_on_a_run);
    }
    assert!(on_a_run > 20, "{on_a_run}");
}

#[test]
fn the_hits_of_an_optimal_route_lead_to_one_as_fast() {
    for level in mixed(8, 500, 9) {
        let problem = Problem::new(&level);
        let Some(best) = solved(&level, &patient()).best else { continue };
        let route = route_along(&problem, &problem.hits(&best.route));
        assert_eq!(problem.check(&route).map(|priced| priced.frames), Ok(best.frames), "{level}{route}");
    }
}
