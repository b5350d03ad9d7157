//! The search on levels that are their own mirror image, where it takes up only one of each pair of states.

use fastrand::Rng;

use super::stack_tests::kinds;
use super::state::{Domain, SearchState};
use super::tests::{assert_settles, exhaustive, patient, solved};
use super::*;
use crate::level::random::from_bottom_rows;
use crate::level::{Cell, Level};

/// Three rows of six tiles. He starts on the floor to one side of them.
fn symmetric_levels(seed: u64, count: usize) -> impl Iterator<Item = Level> {
    let mut rng = Rng::with_seed(seed);
    kinds(count).map(move |(rules, hammer)| {
        let mut row = |start: &str, marks: &str| {
            let half: Vec<char> = (0..3).filter_map(|_| rng.choice(marks.chars().collect::<Vec<_>>())).collect();
            format!("{start}_H{}H__", half.iter().chain(half.iter().rev()).collect::<String>())
        };
        let rows = [row("_", "12LO___..."), row("_", "1LBTOD____."), row("M", "1LBTD_____")];
        from_bottom_rows(rules, &rows.each_ref().map(String::as_str)).with_hammer(hammer)
    })
}

#[test]
fn the_search_equals_the_exhaustive_one_and_takes_fewer_nodes() {
    let (without, mut nodes) = (SolveOptions { without: vec![Technique::Symmetry], ..patient() }, [0; 2]);
    for level in symmetric_levels(1, 120) {
        assert_settles(&level, &patient(), exhaustive(&Problem::new(&level)));
        nodes[0] += solved(&level, &patient()).nodes;
        nodes[1] += solved(&level, &without).nodes;
    }
    assert!(nodes[0] < nodes[1], "{nodes:?}");
}

#[test]
fn a_state_that_counts_as_symmetric_has_successors_that_mirror_its_images() {
    let (mut rng, mut checked) = (Rng::with_seed(2), 0);
    for level in symmetric_levels(3, 200) {
        let problem = Problem::new(&level);
        let domain = Domain::new(&problem, &patient().undeferred());
        let mut state = domain.opening(&problem).0;
        let mut successors = state::Successors::new();
        let mut after = |state: &SearchState| {
            let mut found = Vec::new();
            successors.list(&domain, state, |by, after, frames| found.push((by.step, *after, frames.total())));
            found
        };
        let mut goes_on = domain.is_symmetric(&state);
        while goes_on {
            let (own, images) = (after(&state), after(&state.mirrored()));
            // Which of two equally quick runs is listed may differ.
            for (_, next, frames) in own.iter().filter(|(step, ..)| *step != crate::rules::Step::HitAndRun) {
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
