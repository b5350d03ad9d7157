//! `--forbid`, `--begin` and routes in words.

use serde_json::json;

use crate::harness::{Folder, Run};

/// A level under the `full` rules that is all gaps above these rows.
fn level(bottom: &[&str]) -> String {
    format!("(rules: Full, rows: {:?})", [&vec!["............"; 8 - bottom.len()], bottom].concat())
}

#[test]
fn a_forbidden_trick_is_left_out_played_without_and_priced() {
    let folder = Folder::new();
    folder.write("edge.txt", level(&["M__________1"]));
    let result = folder.wreck("solve edge.txt --forbid WRAP,bombs --forbid wrap --json").exits(0).json();
    let (best, cost) = (&result["best"], &result["trick_cost"]);
    assert_eq!([&result["verdict"], &result["forbidden"]], [&json!("optimal"), &json!(["bombs", "wrap"])]);
    assert_eq!(
        [&best["steps"], &best["replay"]["steps"], &cost["best"]["steps"]],
        ["RRRRRRRRRRRS", "RRRRRRRRRRRS", "LLLLLS"]
    );
    assert_eq!([&cost["frames"], &cost["at_least"], &cost["at_most"]], [96; 3]);
    let run = folder.wreck("solve edge.txt --forbid wrap --no-replay").exits(0);
    run.says("full rules without wrap").says("96 frames: with every trick allowed, the optimum is 102 frames");
    folder.wreck("solve edge.txt --forbid air-walk --no-replay").exits(0).says("nothing: no route is faster");
    folder.wreck("solve edge.txt --forbid wrap --no-replay --csv").exits(0).says(",plain,wrap,96,");
    folder.wreck("solve edge.txt edge.txt --forbid wrap --no-replay").exits(0).says("doing without wrap is 96 frames");
}

#[test]
fn a_level_that_needs_a_trick_says_so() {
    let folder = Folder::new();
    folder.write("drum.txt", level(&["M____O_____1"]));
    let run = folder.wreck("solve drum.txt --forbid wrap").exits(1);
    let reason = "no route exists because of --forbid (allowing wrap gives one): the wall at row 7, column 13";
    run.says(&format!("unclearable: {reason}")).says("with every trick allowed, the optimum is 102 frames");
    folder.wreck("check drum.txt L5S").exits(0);
    folder
        .wreck("check drum.txt L5S --forbid wrap")
        .exits(1)
        .complains("step 3, L at row 7, column 0: the trick `wrap`");
    folder.wreck("solve drum.txt --steps L5S --forbid wrap").exits(2).complains("--steps: step 3");
    folder.wreck("draw drum.txt --view route --forbid wrap --out route.svg").exits(1).complains(reason);
    folder.wreck("solve drum.txt --forbid wrap --begin R").exits(1).says("(allowing wrap gives one)");
    folder.wreck("solve drum.txt --forbid warp").exits(2).complains("air-walk, knock-down, bombs, pillars, wrap");
}

#[test]
fn an_opening_is_kept_and_the_whole_route_is_played() {
    let folder = Folder::new();
    let solve = |begin: &str, more: &str| {
        Run::of(folder.command().args(["solve", "level01", "--begin", begin]).args(more.split_whitespace()))
    };
    let result = solve("right x2, U D L", "--json").exits(0).json();
    let (best, steps) = (&result["best"], result["best"]["steps"].as_str().unwrap());
    assert_eq!([&result["verdict"], &result["begin"]], ["optimal", "RRUDL"]);
    assert!(steps.starts_with("RRUDL") && best["frames"].as_u64() > Some(926) && best["replay"]["cleared"] == true);
    assert_eq!(folder.wreck(&format!("check level01 {steps} --json")).json()["frames"], result["lower_bound"]);

    solve(steps, "--no-replay").exits(0).says("which clears the level").says("among routes that begin so");
    solve(&format!("{steps}L"), "").exits(2).complains("--begin: step").complains("already cleared");
    solve("RU", "").exits(2).complains("--begin: step 2, U at row 7, column 10: there is no ladder");
    solve("R?", "").exits(2).complains("--begin: line 1, column 2: unknown step `?`");
    solve("R", "level01").exits(2).complains("go with one level");
}

#[test]
fn an_opening_may_strand_him_or_stop_in_a_run() {
    let folder = Folder::new();
    folder.write("ledge.txt", level(&["OM1.........", "____________"]));
    folder.wreck("solve ledge.txt --begin RRL").exits(1).says("step 2 of the opening, R, leaves no way on: the wall");
    folder.write("run.txt", level(&["...........1", "B1111111111L", "HM__________"]));
    let result = folder.wreck("solve run.txt --rules game --begin LUHL --no-replay --json").exits(0).json();
    assert_eq!([&result["verdict"], &result["best"]["steps"]], ["optimal", "LUHLLLLLUES"]);
}

#[test]
fn routes_come_in_words_and_other_orders_say_where_they_part() {
    let folder = Folder::new();
    folder.write("two.txt", level(&["1_M___11____"]));
    let result = folder.wreck("solve two.txt --top 2 --no-replay --json").exits(0).json();
    let words = "break the wall to the left, break the two walls going right";
    assert_eq!([&result["best"]["words"], &result["top"][0]["words"]], [words; 2]);
    assert!(result["top"][0]["fork"].is_null());
    let fork = json!({ "after_steps": 9, "at": [7, 8], "words": "break the wall to the right", "instead_of": "break the two walls going right" });
    assert_eq!(result["top"][1]["fork"], fork);
    let run = folder.wreck("solve two.txt --top 2 --no-replay").exits(0);
    run.says(words).says("2 parts from the best after 9 steps, at row 7, column 8");
}

#[test]
fn the_report_tells_all_of_it_and_its_command_plays_the_same_movie() {
    let folder = Folder::new();
    folder.write("edge.txt", level(&["M_________11"]));
    folder.wreck("solve edge.txt --forbid wrap --begin L --top 2 --cartridge-version 1 --report").exits(0);
    let page = folder.text("wreck-out/edge.html");
    for text in ["<li>break the two walls going right</li>", "doing without wrap is", "begins so", "Other orders"] {
        assert!(page.contains(text), "{text}");
    }
    let command = page.split("<code>wreck solve ").nth(1).unwrap().split("</code>").next().unwrap();
    assert!(command.contains("--forbid wrap"), "{command}");
    folder.wreck(&format!("solve {command} --out again")).exits(0);
    assert_eq!(folder.text("again/edge-best.fm2"), folder.text("wreck-out/edge-best.fm2"));
}
