use crate::harness::{Folder, Run};

const TWO_WALLS: &str =
    "............\n............\n............\n............\n............\n............\n............\n1_M2________\n";

#[test]
fn a_clearing_route_is_priced() {
    let folder = Folder::new();
    folder.write("two.txt", TWO_WALLS);
    folder.wreck("check two.txt RSSLLLS --rules full").exits(0).says("64 moving + 66 swinging = 130 frames");
    let golden = folder.wreck("check two.txt RSLLLS --rules golden --json").exits(0).json();
    assert_eq!((&golden["frames"], &golden["level"]), (&80.into(), &"two".into()));
}

#[test]
fn the_first_illegal_step_is_named() {
    let folder = Folder::new();
    folder.wreck("check level01.ron RU").exits(1).complains("step 2, U at row 7, column 10");
    assert_eq!(folder.wreck("check level01 RU --json").exits(1).json()["illegal_step"], 2);
    folder.wreck("check level01 RX").exits(2).complains("unknown step `X`");
}

#[test]
fn a_level_can_come_from_standard_input() {
    Run::of(Folder::new().command().args(["check", "-", "RSSLLLS"]).write_stdin(TWO_WALLS)).exits(0).says("158");
}

#[test]
fn bad_levels_are_named_with_place_and_cause() {
    let folder = Folder::new();
    folder.write("bad.txt", TWO_WALLS.replace('2', "7"));
    folder.write("huge.ron", vec![b' '; 1 << 21]);
    folder.wreck("check bad.txt R").exits(2).complains("bad.txt: line 8, column 4: unknown mark `7`");
    folder.wreck("check huge.ron R").exits(2).complains("huge.ron: larger than the 1 MB limit");
    folder.wreck("check level1.ron R").exits(2).complains("did you mean level01?");
}

#[test]
fn the_targets_left_are_counted_as_solve_counts_them() {
    Folder::new().wreck("check level01 RR").exits(1).complains("13 targets still standing");
}

#[test]
fn the_hammer_is_chosen_beside_the_rules() {
    let folder = Folder::new();
    folder.write("two.txt", TWO_WALLS);
    for (flags, rules, hammer) in [
        ("--rules game --hammer golden", "game", "golden"),
        ("--hammer golden", "game", "golden"),
        ("", "game", "plain"),
        ("--rules full --hammer golden", "golden", "golden"),
        ("--rules golden --hammer plain", "full", "plain"),
    ] {
        let solved = folder.wreck(&format!("solve two.txt --no-replay --json {flags}")).exits(0).json();
        let steps = solved["best"]["steps"].as_str().unwrap();
        let checked = folder.wreck(&format!("check two.txt {steps} --json {flags}")).exits(0).json();
        assert_eq!(checked["frames"], solved["best"]["frames"]);
        for result in [&solved, &checked] {
            assert_eq!((&result["rules"], &result["hammer"]), (&rules.into(), &hammer.into()), "{flags}");
        }
    }
    folder.wreck("check two.txt RSSLLLS").exits(0).says("under game rules with the plain hammer");
}
