//! Each technique of the anytime search changes no answer, and is of some use.

use super::*;

#[test]
fn no_technique_and_no_thread_changes_the_answer() {
    for level in loose(6, 150, 16) {
        let truth = optimum(&level);
        assert_settles(&level, &SolveOptions { threads: 3, ..patient() }, truth);
        // Without dominance a search that has no route to beat can walk in circles.
        for &technique in Technique::VARIANTS.iter().filter(|&&technique| technique != Technique::Dominance) {
            assert_settles(&level, &without(&[technique]), truth);
        }
    }
    assert_settles(&level01(Rules::Full), &without(&[Technique::Dominance]), Some(866));
}

/// Holds a search of so many `nodes` against one without `techniques`, where the exhaustive one would take too long.
fn assert_consistent(levels: &[Level], techniques: &[Technique], nodes: Option<u64>) -> Vec<[Solution; 2]> {
    let options = [patient(), without(techniques)].map(|options| SolveOptions { node_limit: nodes, ..options });
    let both = |level: &Level| {
        let [one, other] = options.each_ref().map(|options| solved(level, options));
        for (bounded, routed) in [(&one, &other), (&other, &one)] {
            let Some(best) = &routed.best else { continue };
            assert!(bounded.lower_bound <= best.frames && bounded.verdict != Verdict::Unclearable, "{level}");
        }
        [one, other]
    };
    levels.iter().map(both).collect()
}

#[test]
fn marks_lose_no_route_in_crowded_levels() {
    let pairs =
        assert_consistent(&loose(11, 150, 45), &[Technique::DeferredWalls, Technique::DeferredLadders], Some(300));
    assert!(pairs.iter().flatten().filter(|solution| solution.best.is_some()).count() > 100);
}

/// These are deep enough for one state's bounds to rest on another's.
#[test]
fn exact_tours_and_their_gates_contradict_no_plainer_search() {
    let pairs = assert_consistent(&gated(6, 100, 7), &[Technique::ExactTours, Technique::CheapBound], Some(1000));
    assert!(pairs.iter().filter(|pair| pair.iter().all(|solution| solution.verdict == Verdict::Optimal)).count() > 30);
}

#[test]
fn deferred_pillars_lose_no_route_in_long_rows() {
    let rows = [("_H", "_....11"), ("_H", "OOOOOOO1"), ("_H", "TTTTTTTTB"), ("MH", "___1BLH")];
    let pairs = assert_consistent(&timed(6, 60, 8, &rows), &[Technique::DeferredPillars], None);
    assert!(pairs.iter().all(|[one, other]| (one.verdict, one.lower_bound) == (other.verdict, other.lower_bound)));
    assert!(pairs.iter().any(|[deferred, plain]| deferred.nodes < plain.nodes));
}

#[test]
fn each_refinement_raises_some_bounds() {
    let root_bound = |level: &Level, options: &SolveOptions| {
        let (problem, mut hints) = (Problem::new(level), Hints::default());
        let mut bounder = Bounder::of(&problem, options);
        bounder.survey(&SearchState::new(&problem.start), &mut hints).ok()?;
        let new_gates = if options.uses(Technique::Gates) { 3 } else { 0 };
        Some(bounder.strong_bound(
            &mut hints,
            Strength { rounds: 40, trials: 9, tour_budget: 100_000, new_gates },
            NEVER,
        ))
    };
    for technique in [Technique::PillarSwings, Technique::BlastCaps, Technique::Gates, Technique::BlastWaits] {
        let levels = if technique == Technique::BlastWaits { blasts(5, 100) } else { stacked(3, 400) };
        let is_raised = |level| root_bound(level, &patient()) > root_bound(level, &without(&[technique]));
        assert!(levels.iter().any(is_raised), "{technique:?}");
    }
}

#[test]
fn symmetry_loses_no_route_and_saves_nodes() {
    let levels = symmetric(1, 120);
    assert_equals_exhaustive(&levels, &patient());
    let nodes = |options| levels.iter().map(|level| solved(level, &options).nodes).sum::<u64>();
    assert!(nodes(patient()) < nodes(without(&[Technique::Symmetry])));
}

#[test]
fn a_state_that_counts_as_symmetric_has_successors_that_mirror_its_images() {
    let (mut rng, mut checked) = (Rng::with_seed(2), 0);
    for level in symmetric(3, 200) {
        let problem = Problem::new(&level);
        let domain = Domain::new(&problem, &patient().undeferred());
        let mut state = domain.opening(&problem).0;
        let mut successors = Successors::default();
        let mut after = |state: &SearchState| {
            let mut found = Vec::new();
            successors.list(&domain, state, |by, after, frames| found.push((by.step, *after, frames.total())));
            found
        };
        let mut goes_on = domain.is_symmetric(&state);
        while goes_on {
            let (own, images) = (after(&state), after(&state.mirrored()));
            // Which of two equally quick runs is listed may differ.
            for (_, next, frames) in own.iter().filter(|(step, ..)| *step != Step::HitAndRun) {
                assert!(images.iter().any(|image| (image.1, image.2) == (next.mirrored(), *frames)), "{level}");
                checked += 1;
            }
            goes_on = rng.choice(own).map(|(_, next, _)| state = next).is_some();
        }
    }
    assert!(checked > 1000, "{checked}");
}

#[test]
fn a_cell_is_mirrored_within_its_row() {
    for cell in Cell::all() {
        assert_eq!(Cells::only(cell).mirrored(), Cells::only(Cell::new(cell.row(), 15 - cell.column())));
    }
}

#[test]
fn a_stack_of_visited_walls_is_paid_for_once() {
    let rows = ["_H3_________", "_H3_________", "_H3_________", "MHT________1"];
    let level = from_bottom_rows(Rules::Full, &rows);
    let problem = Problem::new(&level);
    let domain = Domain::new(&problem, &patient());
    let mut states = vec![domain.opening(&problem).0];
    let (mut seen, mut successors) = (FxHashSet::default(), Successors::default());
    while let Some(state) = states.pop() {
        let loose = (state.marked & state.walls()) - (state.droppable() | state.pillars).down();
        assert!(loose.is_empty(), "{state:?}");
        successors.list(&domain, &state, |_, after, _| states.extend(seen.insert(*after).then_some(*after)));
    }
}

#[test]
fn only_unclearable_levels_are_refuted() {
    let mut refuted = 0;
    for level in loose(12, 300, 14) {
        let problem = Problem::new(&level);
        if best_first::refute(&problem, &patient(), SearchState::new(&problem.start).walls()).0 == Some(true) {
            assert_eq!(solved(&level, &patient()).verdict, Verdict::Unclearable, "{level}");
            refuted += 1;
        }
    }
    assert!(refuted > 10);
}
