//! Each rule, on a few rows.

use itertools::Itertools;

use super::*;
use crate::level::random::from_bottom_rows;
use crate::level::{Cell, CostOverrides, Rules};

type Kind = (Rules, Hammer);

const FULL: Kind = (Rules::Full, Hammer::Plain);
const GOLDEN: Kind = (Rules::Golden, Hammer::Golden);
const GAME: Kind = (Rules::Game, Hammer::Plain);
const GAME_GOLDEN: Kind = (Rules::Game, Hammer::Golden);

const LADDER: &str = "_L ML _L_________1";
const STACK: &str = "_2 _1 MT";
const LADDER_TOP: &str = "M. _H _H ___________1";
const DRUMS: &str = "OM.OO1 _";
const HIGH_BOMB: &str = "MB _ ___________1";
const LONG_BLAST: &str = "...........1 B1111111111L HM";

/// Rows are parted by blanks.
fn problem((rules, hammer): Kind, rows: &str) -> Problem {
    Problem::new(&from_bottom_rows(rules, &rows.split(' ').collect_vec()).with_hammer(hammer))
}

fn turns(kind: Kind, rows: &str, steps: &str) -> Vec<Turn> {
    problem(kind, rows).turns(&steps.parse().unwrap()).unwrap()
}

#[test]
fn steps_move_the_player_and_change_the_tiles() {
    for (rule, kind, before, steps, after) in [
        ("a fall ends on a drum", FULL, "M._________1 _. _O", "R", "_._________1 _M _O"),
        ("the screen wraps", FULL, "M_________1_", "LLLLL", "__________1M"),
        ("a broken ladder leaves floor, and gaps above", FULL, LADDER, "RSR", "_. __M _L_________1"),
        ("a pillar drops its stack, and he steps out of a drum", FULL, "_2 _O MT", "RSL", "_ _2 MO"),
        ("blasts chain through doors and stop at floor", FULL, "_MB3DB3_1", "RS", "__M1D_1_1"),
        ("the golden hammer crosses gaps", GOLDEN, "M..3_______1 _", "rrRS", "_..M_______1 _"),
        ("a ladder falls whole, and he steps off it", GAME, LADDER, "RSR", "_. _.M ___________1"),
        ("or lets go", GAME, LADDER, "RSD", "_. _. _M_________1"),
        ("a pillar drops one tile and leaves a gap", GAME, STACK, "RSL", "_2 _. M1"),
        ("the same if he runs", GAME, STACK, "RHLE", "_2 _. M1"),
        ("a fall passes through ladders", GAME, LADDER_TOP, "R", "_. _H _M ___________1"),
        ("unless he takes one", GAME, LADDER_TOP, "C", "_. _M _H ___________1"),
        ("from whose top he can walk on", GAME, LADDER_TOP, "CUR", "_.M _H _H ___________1"),
        ("or he air-walks over it", GAME_GOLDEN, LADDER_TOP, "rR", "_.M _H _H ___________1"),
        ("air-walking passes drums", GAME_GOLDEN, DRUMS, "rrRR", "O_.OOM _"),
        ("waves run together and cross fresh dust", GAME, "MB3B13", "RS", "_M1__1"),
        // The far bomb's wave comes back over the pillar that is still falling, and meets the wall from the one before.
        ("and a falling pillar", GAME, "__22 MBTTB", "RS", "__.. _M12"),
        ("he can outrun a long blast", GAME, LONG_BLAST, "LUHLLLLLUE", "...........M _ H"),
        ("and stop short of a bomb that it lights", GAME, "MB111111L11B", "RHLLLLLE", "_"),
    ] {
        let end = turns(kind, before, steps).pop().unwrap().after;
        let mark = |cell: Cell| if cell == end.player { 'M' } else { end.grid[cell].mark() };
        let rows: Vec<String> =
            (0..8).map(|row| (2..14).map(|column| mark(Cell::new(row, column))).collect()).collect();
        assert!(rows.ends_with(&after.split(' ').map(|row| format!("{row:_<12}")).collect_vec()), "{rule}: {rows:#?}");
    }
}

#[test]
fn what_the_rules_forbid_is_refused_with_its_cause() {
    for (kind, rows, steps, cause) in [
        ((Rules::Classic, Hammer::Plain), LADDER, "RS", "step 2, S at row 6, column 3"),
        (FULL, HIGH_BOMB, "RSRLK", "step 5, K"),
        (FULL, "M..3_______1 _", "r", "golden hammer"),
        (FULL, "M2", "RS", "1 target still standing, the first at row 7, column 3"),
        (FULL, "M1", "RSR", "already cleared"),
        (FULL, LADDER_TOP, "C", "only the game rules"),
        (GAME_GOLDEN, DRUMS, "l", "no support"),
        (GAME_GOLDEN, DRUMS, "L", "drum"),
        (GAME_GOLDEN, DRUMS, "rR", "drum"),
        (GAME, LONG_BLAST, "LUSLLLLLU", "no ladder"),
        (GAME, LONG_BLAST, "LUHLLLLLE", "leaves alone"),
        (GAME, LONG_BLAST, "LUHRS", "only move"),
        (GAME, "__1 MBL", "RHRUE", "gets there first"),
        (GAME, "MB111111L11B", "RHLLLLLLE", "leaves alone"),
    ] {
        let refusal = problem(kind, rows).check(&steps.parse().unwrap()).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{rows}, {steps}: {refusal}");
    }
}

#[test]
fn steps_take_their_frames() {
    let frames = |kind, rows, steps| turns(kind, rows, steps).iter().map(|turn| turn.frames).sum::<u32>();
    assert_eq!(frames(FULL, "M._________1 _. _O", "R"), 16 + 10);
    assert_eq!(frames(FULL, "M_________1_", "LLLLL"), 80);
    assert_eq!(frames(FULL, HIGH_BOMB, "RSK"), 16 + 22 + 20);
    assert_eq!(frames(GOLDEN, "M..3_______1 _", "rrRS"), 64 + 16 + 8);
    assert!(frames(GAME, STACK, "RS") > frames(GAME, STACK, "RH"));
    // The clock stops only when the last blast is over.
    let (by_hand, blast) = (frames(GAME, "M1", "RS"), timing::FIRST_WAVE + 7 * timing::WAVE);
    assert!(by_hand > frames(GAME, "M2", "RS"));
    assert_eq!(frames(GAME, "MB11111111", "RS"), by_hand + blast);
    assert_eq!(frames(GAME, "1_MB11111111", "RSLLLS"), by_hand + blast + 22);
}

#[test]
fn overrides_replace_only_the_costs_they_name() {
    let mut level = from_bottom_rows(Rules::Golden, &["M_3_________"]);
    level.costs = CostOverrides { swing: Some(5), ..CostOverrides::default() };
    let priced = crate::check(&level, &"RR S".parse().unwrap()).unwrap();
    assert_eq!((priced.move_frames, priced.swing_frames), (32, 5));
}

#[test]
fn every_rule_set_has_one_name_and_a_golden_hammer_to_find() {
    for rules in Rules::ALL {
        assert_eq!(rules.to_string().parse(), Ok(rules));
        assert_eq!(serde_json::json!(rules), rules.name());
        let golden = Model::with_hammer(rules, Hammer::Golden, CostOverrides::default());
        assert_eq!((golden.hammer, golden.rules), (Hammer::Golden, rules.with_golden_hammer()));
    }
}

#[test]
fn each_kind_of_step_has_its_words() {
    let (yard, roof) =
        (problem(FULL, "___H121._B_T HM_H_H_____1"), problem(GAME_GOLDEN, "M.._. ____H__L ____H_BL___1"));
    for (problem, steps, words) in [
        (&yard, "RRU RS RSS RS R", "up the middle ladder, break the three walls going right, drop off the right end"),
        (
            &yard,
            "RRU RRS LS",
            "up the middle ladder, hit the second wall to the right once, break the wall to the left",
        ),
        (
            &yard,
            "LU L5 S LLS K",
            "up the left ladder, left across the screen's edge, knock out the pillar to the left, set off the bomb to the left, let the blast knock you down",
        ),
        (&yard, "RRL", "two tiles right, one tile left"),
        (
            &roof,
            "rrR CD RRH LE",
            "air-walk two tiles right, down the left ladder two floors, set off the bomb to the right and run, one tile left",
        ),
        (&roof, "R R6 S D", "drop off the right end, break the ladder to the right, fall with it"),
    ] {
        assert_eq!(problem.in_words(&steps.parse().unwrap()), words);
    }
}

#[test]
fn a_fork_says_what_each_route_does_there() {
    let problem = problem(FULL, "1_H_1 M_H");
    let [one, other] = ["RRU LLS R4S", "RRU RRS L4S"].map(|steps| steps.parse().unwrap());
    let words = r#"after 3 steps, at row 6, column 4: "break the wall to the left", not "break the wall to the right""#;
    assert_eq!(problem.fork(&one, &other).unwrap().to_string(), words);
    assert_eq!(problem.fork(&one, &one), None);
}
