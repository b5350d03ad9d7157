//! Whole runs of a few small levels, with no effort beyond the first run through each.

use std::time::Duration;

use super::*;
use crate::level::random::from_bottom_rows;
use crate::level::{Cell, Hammer, Level, Rules};

fn level(rows: &[&str]) -> Level {
    from_bottom_rows(Rules::Game, rows)
}

fn prize_level() -> Level {
    level(&["MB_B_1______"]).with_prize(Cell::new(7, 5)).unwrap()
}

fn run(levels: &[Level], hammer: HammerUse) -> GameRun {
    let (levels, effort) = (levels.into(), Duration::ZERO);
    Job::default()
        .run(RunSettings { levels, effort, hammer, threads: 2, fceux: Some(false), ..Default::default() })
        .unwrap()
}

fn hammers(run: &GameRun) -> Vec<Hammer> {
    assert!(run.is_success(), "{:?}", run.stuck);
    run.phases.iter().map(|phase| phase.hammer).collect()
}

#[test]
fn the_hammer_is_fetched_only_where_it_pays() {
    let (short, long) = ([prize_level(), level(&["M1__________"])], [prize_level(), level(&["M33333333___"])]);
    assert_eq!(hammers(&run(&short, HammerUse::Fetch)), [Hammer::Plain; 2]);
    let (fetching, plain) = (run(&long, HammerUse::Fetch), run(&long, HammerUse::Plain));
    assert_eq!((hammers(&fetching), hammers(&plain)), (vec![Hammer::Golden; 2], vec![Hammer::Plain; 2]));
    assert!(fetching.replayed.replay.movie_frames() < plain.replayed.replay.movie_frames());
}

#[test]
fn a_run_goes_back_for_the_hammer_when_an_enemy_bars_the_way() {
    let levels = [prize_level(), level(&["M1__________"]), level(&["OMr1O_______"])];
    assert_eq!(hammers(&run(&levels, HammerUse::Fetch)), [Hammer::Golden; 3]);
}

#[test]
fn a_phase_with_no_target_is_part_of_a_run() {
    let (empty, wall) = (level(&["M___________"]), level(&["M1__________"]));
    let run = run(&[empty.clone(), wall, empty], HammerUse::Plain);
    assert!(run.is_success());
    assert_eq!(run.phases.iter().map(|phase| phase.attempt.frames > 0).collect::<Vec<_>>(), [false, true, false]);
}
