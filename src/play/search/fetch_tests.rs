//! The cartridge judges each fetch: only it knows whether the hammer appears.

use super::*;
use crate::game::practice::{Alteration, PracticeOptions};
use crate::game::rom::Rom;
use crate::host::Stop;
use crate::level::random::from_bottom_rows;
use crate::level::{Cell, CostOverrides, Level, Rules, Tricks};
use crate::play::tests::{assert_holds, best_route, control_after};
use crate::rules::Problem;

fn started(level: &Level, phase: u16, alteration: Option<Alteration>) -> (Rom, Control, Problem) {
    let rom = Rom::practice(level, PracticeOptions { enemies: true, alteration, ..Default::default() });
    let control = control_after(&rom, &[], Some(phase)).unwrap();
    let problem = control.problem(Rules::Game, CostOverrides::default(), Tricks::default());
    (rom, control, problem)
}

fn with_prize(rows: &[&str], row: u8, column: u8) -> Level {
    from_bottom_rows(Rules::Game, rows).with_prize(Cell::new(row, column)).unwrap()
}

#[test]
fn the_hammer_is_fetched_from_every_count_of_swings_and_the_phase_is_then_cleared() {
    let levels =
        [with_prize(&["3_H_B1______", "1BHM________"], 6, 6), with_prize(&["_B_H_B_r__3O", "O_MH_B2_B__O"], 7, 10)];
    let limits = &Limits { threads: 2, memory: 1 << 28, frames: Some(2_000_000), seed: 0, stop: Stop::default() };
    let altered = [Alteration::Slow, Alteration::Lag, Alteration::NarrowHit].map(Some);
    for (phase, alteration) in (1..=8).zip(altered.into_iter().chain([None; 5])) {
        let (rom, control, problem) = started(&levels[usize::from(phase % 2)], phase, alteration);
        let ways = Fetch::all(&problem, control.game());
        let search = Search { control: &control, problem: &problem, route: None, limits, observer: &|_| () };
        let fetch = search.fetch(&ways).unwrap_or_else(|| panic!("phase {phase}"));
        let (control, way) = search.after_fetch(&fetch, &ways).unwrap();
        assert_eq!((u16::from(way.other_swings) + phase - 1 + 3) % 8, 0);
        assert!(control.ram().has_golden_hammer());

        let problem = control.problem(Rules::Game, CostOverrides::default(), Tricks::default());
        let route = problem.check(&best_route(&problem).unwrap()).unwrap();
        let run = Search { control: &control, problem: &problem, route: Some(&route), ..search }.any_run().unwrap();
        let steps = control.so_far().steps;
        assert!(run.steps.starts_with(&steps) && run.steps.len() > steps.len());
        assert_holds(&rom, &run);
    }
}

#[test]
fn there_is_no_way_where_the_prize_would_go_too_soon_or_a_target_be_lost() {
    let cases: [(&[&str], _, _); 4] = [
        (&["MB_B_1______"], (7, 5), 1),
        // No other bomb; one whose blast lights the prize; and a fall to the bombs that leaves a wall behind.
        (&["M__B_1______"], (7, 5), 0),
        (&["MB1B_1______"], (7, 5), 0),
        (&["1M._________", "_B_B________"], (7, 5), 0),
    ];
    for (rows, (row, column), count) in cases {
        let (_, control, problem) = started(&with_prize(rows, row, column), 1, None);
        assert_eq!(Fetch::all(&problem, control.game()).len(), count, "{rows:?}");
    }
}
