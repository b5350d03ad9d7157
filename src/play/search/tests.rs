//! The search on practice cartridges that it is told nothing about. Every limit is in frames.

use strum::VariantArray;

use super::table::Table;
use super::*;
use crate::game::Stage;
use crate::game::practice::{Alteration, PracticeOptions};
use crate::game::rom::Rom;
use crate::graph::TileGraph;
use crate::level::Pixel;
use crate::level::random::{from_bottom_rows, small_level};
use crate::level::{Hammer, Level, Trick};
use crate::play::tests::{assert_holds, best_route, blames, bomb_level, cartridge, control, level01, options, steered};

fn limits(frames: u64) -> Limits {
    Limits { threads: 2, memory: 1 << 30, frames: Some(frames), seed: 0, stop: Stop::default() }
}

/// Without `steps`, the model's best route is used.
fn searched<T>(rom: &Rom, level: &Level, steps: Option<&str>, limits: &Limits, work: impl Fn(Search) -> T) -> T {
    let (control, problem) = (&control(rom), &Problem::new(level));
    let route = steps.map(|steps| steps.parse().unwrap()).or_else(|| best_route(problem));
    let route = route.map(|route| problem.check(&route).unwrap());
    work(Search { control, problem, route: route.as_ref(), limits, observer: &|_| () })
}

fn any_run(rom: &Rom, level: &Level, steps: Option<&str>) -> Take {
    searched(rom, level, steps, &limits(400_000), |search| search.any_run()).unwrap_or_else(|it| panic!("{level}{it}"))
}

fn tightened(rom: &Rom, level: &Level, steps: Option<&str>, limits: &Limits) -> (Take, TightenSummary) {
    let plain = any_run(rom, level, steps);
    searched(rom, level, steps, limits, |search| search.tighten(&plain, within(25.0)))
}

fn letters(run: &Take) -> String {
    run.steps.iter().map(|timed| timed.step.letter()).collect()
}

fn with_enemies(level: &Level, alteration: Option<Alteration>) -> Rom {
    Rom::practice(level, PracticeOptions { enemies: true, alteration, ..options(level) })
}

#[test]
fn the_table_gives_the_shortest_way_to_the_next_hit_plus_the_rest_of_the_plan() {
    let mut random = fastrand::Rng::with_seed(1);
    for rules in [Rules::Classic, Rules::Full, Rules::Golden, Rules::Game].repeat(30) {
        let problem = Problem::new(&small_level(&mut random, rules, 5));
        let Some(route) = best_route(&problem).filter(|route| !route.steps().is_empty()) else { continue };
        let (Problem { model, start }, plan) = (&problem, Plan::of_route(&problem, &route));
        // It leaves out only the wait for earlier blasts at the end.
        assert!(plan.clears && plan.frames <= problem.check(&route).unwrap().frames, "{route}");
        let graph = TileGraph::new(model, &start.grid);
        let way = |from| graph.paths_from(from).frames_to(plan.hits[0]);
        let rest = plan.frames - way(start.player).unwrap();
        let table = Table::new(model, &AfterHit::at_rest(start.clone(), false), plan.clone(), None);
        for cell in graph.paths_from(start.player).reachable().iter().filter(|&cell| start.grid[cell].mark() != '.') {
            let place = Pixel { x: cell.column() * 16, y: i16::from(cell.row()) * 32 };
            let to_go = table.to_go(model, &start.grid, place, super::table::Foothold::Tiles);
            assert!(way(cell).is_none_or(|way| to_go == Some(way + rest)), "{cell} of {:?}", start.grid);
        }
    }
}

#[test]
fn level01_gets_as_fast_as_the_released_search_made_it() {
    let rom = cartridge(&level01(), None);
    let (run, summary) =
        searched(&rom, &level01(), None, &limits(250_000), |it| it.tighten(&it.any_run().unwrap(), within(5.0)));
    assert!(run.clock() <= 837, "{summary:?}");
    assert!(summary.history.is_sorted_by(|one, next| one.1 > next.1) && summary.tightened_frames == run.clock());
    assert_holds(&rom, &run);
}

#[test]
fn a_seed_and_a_budget_give_one_run_on_any_number_of_threads_and_in_little_memory() {
    let level = from_bottom_rows(Rules::Game, &["O1_H___H_1_O", "OM_H___H_r1O"]);
    let rom = with_enemies(&level, None);
    let inputs = |threads| tightened(&rom, &level, None, &Limits { threads, ..limits(60_000) }).0.inputs;
    assert!(inputs(1) == inputs(5));
    let (_, summary) = tightened(&rom, &level, None, &Limits { memory: 2 << 20, ..limits(60_000) });
    assert!((2..8).contains(&summary.beam_width), "{summary:?}");
}

#[test]
fn an_order_that_the_model_misprices_wins_in_play() {
    // With these costs the model climbs twice, to spare a few steps.
    let mut level = from_bottom_rows(Rules::Full, &["_1__________", "_H__________", "1HM_________"]);
    level.costs.climb = Some(1);
    let rom = cartridge(&level, Some(Alteration::NarrowHit));
    let (run, _) = tightened(&rom, &level, Some("LUUSDDLS"), &limits(40_000));
    assert_eq!(letters(&run), "LLSRUUS");
}

#[test]
fn a_stop_keeps_the_plain_run_and_is_not_called_the_time_limit() {
    let level = from_bottom_rows(Rules::Full, &["1M1_________"]);
    let claim = |stop: Stop| {
        let (run, summary) = tightened(&cartridge(&level, None), &level, None, &Limits { stop, ..limits(u64::MAX) });
        assert_eq!(run.clock(), summary.plain_frames);
        (summary.out_of_time, summary.claims(Some(1))[1].contains("Ctrl-C"))
    };
    let requested = Stop::default();
    requested.request();
    assert_eq!([requested, Stop::default().within(Duration::ZERO)].map(claim), [(false, true), (true, false)]);
}

#[test]
fn under_the_classic_rules_no_bomb_is_hit() {
    let level = from_bottom_rows(Rules::Classic, &["MB11111_____"]);
    let (run, _) = tightened(&cartridge(&level, None), &level, None, &limits(30_000));
    assert_eq!(letters(&run).matches('S').count(), 5);
}

#[test]
fn tightening_does_without_each_trick_that_is_forbidden() {
    let cases: [(Trick, &[&str]); 5] = [
        (Trick::Wrap, &["M__________1"]),
        (Trick::AirWalk, &["OM._1HO_____", "_____H______"]),
        (Trick::KnockDown, &["MB1____.____", "_______.____", "_1__________"]),
        (Trick::Bombs, &["MB11111_____"]),
        (Trick::Pillars, &["_1___H______", "MT___H______"]),
    ];
    for (trick, rows) in cases {
        let level = from_bottom_rows(Rules::Game, rows).with_hammer(Hammer::Golden);
        let rom = cartridge(&level, None);
        let run = |level: &Level| tightened(&rom, level, None, &limits(40_000)).0;
        let (free, bound) = (run(&level), run(&level.clone().forbidding(trick.into())));
        assert!(free.clock() + 20 < bound.clock(), "{trick}: {} and {}", letters(&free), letters(&bound));
    }
}

#[test]
fn a_line_that_uses_a_forbidden_trick_ends_though_nothing_leads_it_there() {
    let cases: [(Trick, &[&str], &str); 3] = [
        (Trick::Wrap, &["M__________1"], "LLLLLS"),
        (Trick::AirWalk, &["OM._1HO_____", "_____H______"], "rRRS"),
        (Trick::KnockDown, &["MB1____.____", "_______.____", "_1__________"], "RSKS"),
    ];
    for (used, rows, steps) in cases {
        let level = from_bottom_rows(Rules::Game, rows).with_hammer(Hammer::Golden);
        let rom = cartridge(&level, None);
        let inputs = steered(&rom, &level, steps).unwrap().inputs;
        for &trick in &[Trick::Wrap, Trick::AirWalk, Trick::KnockDown] {
            let is_dropped = searched(&rom, &level.clone().forbidding(trick.into()), None, &limits(0), |search| {
                let (mut line, context) = search.start(&search.first_orders(false)[0], None);
                let end =
                    inputs[line.console.frames()..].iter().find_map(|&buttons| line.tick(buttons, &context).err());
                matches!(end, Some(line::End::Dropped))
            });
            assert_eq!(is_dropped, trick == used, "{steps} without {trick}");
        }
    }
}

#[test]
fn a_bomb_level_clears_on_every_altered_cartridge_and_a_short_blast_takes_another_way() {
    let (level, steps) = (bomb_level(), "RRSRRRRRS");
    for &alteration in Alteration::VARIANTS {
        let rom = cartridge(&level, Some(alteration));
        let run = any_run(&rom, &level, Some(steps));
        if alteration == Alteration::ShortBlast {
            // By the time it shows, the player has fallen away from the walls that still stand.
            assert_eq!(blames(&run), [Blame::Rule]);
            assert!(run.differences[0].what.contains("shows a wall with 1 hit left, not floor"));
            assert_holds(&rom, &run);
        } else {
            assert_eq!((letters(&run).as_str(), blames(&run)), (steps, vec![]), "{alteration}");
        }
    }
}

#[test]
fn a_ladder_that_falls_whole_and_a_map_that_is_another_are_played_as_ram_shows_them() {
    let level = from_bottom_rows(Rules::Full, &["_L__________", "ML__________", "1L__________"]);
    let [planned, real] = [["M_1_________"], ["M__2________"]].map(|rows| from_bottom_rows(Rules::Full, &rows));
    let cases =
        [(cartridge(&level, Some(Alteration::WholeLadder)), level, "RSDSLS"), (cartridge(&real, None), planned, "RRS")];
    for (rom, level, steps) in cases {
        let run = any_run(&rom, &level, Some(steps));
        assert_eq!(blames(&run), [Blame::Rule]);
        assert_holds(&rom, &run);
    }
}

#[test]
fn an_enemy_that_kills_the_steered_route_is_got_past_on_every_altered_cartridge() {
    let (level, steps) = (from_bottom_rows(Rules::Game, &["O_H___H____O", "OMH___H_r_1O"]), "RRRRRRRRRS");
    let failure = steered(&with_enemies(&level, None), &level, steps).err().unwrap();
    assert_eq!(failure.take.differences[0].blame, Blame::LostLife);
    for alteration in Alteration::VARIANTS.iter().copied().map(Some).chain([None]) {
        let rom = with_enemies(&level, alteration);
        let run = any_run(&rom, &level, Some(steps));
        assert_eq!((run.game.attempt.lives_lost, run.game.stage), (0, Stage::Cleared), "{alteration:?}");
    }
}

#[test]
fn the_foreman_is_used_where_the_model_has_no_route() {
    // No gap, ladder or bomb leads down. Only his hammer does.
    let level = from_bottom_rows(Rules::Game, &["M__D___S____", "____________", "_____1______"]);
    assert_eq!(best_route(&Problem::new(&level)), None);
    let rom = with_enemies(&level, None);
    assert_holds(&rom, &any_run(&rom, &level, None));
}

#[test]
fn the_foreman_is_met_above_a_drum_from_which_both_sides_can_be_reached() {
    // A knock from any wall but the middle one leaves him on one side of the drums.
    let rows = ["M_111__S____", "____________", "O1BO1_______"];
    let level = from_bottom_rows(Rules::Game, &rows).with_hammer(Hammer::Golden);
    let rom = with_enemies(&level, None);
    assert_holds(&rom, &any_run(&rom, &level, None));
}

#[test]
fn where_there_is_no_way_the_search_gives_up_and_names_the_step() {
    let level = from_bottom_rows(Rules::Game, &["OM___r___1O_"]);
    let failure =
        searched(&with_enemies(&level, None), &level, None, &limits(20_000), |it| it.any_run()).err().unwrap();
    assert!(failure.to_string().starts_with("the search found no way past step"), "{failure}");
}

fn within(margin_percent: f64) -> Tightening {
    Tightening { rule: FrameRule::NONE, bound: None, margin_percent, by_tiles: None }
}
