//! `wreck run`

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use livesplit_core::run::parser::livesplit;
use serde_json::{Value, json};

use crate::harness::{Folder, Run, has_fceux, level_with_bottom_row};

const ODD_NAME: &str = r#"<b> & "quoted" 'too'"#;

/// With `a.txt`, `b.txt` and `odd.ron`, which take a second or two to clear.
fn with_levels() -> Folder {
    let folder = Folder::new();
    folder.write("a.txt", level_with_bottom_row("M1_2________"));
    folder.write("b.txt", level_with_bottom_row("1_M___1_____"));
    let rows = [&["............"; 6][..], &["_1H_________", "M1H_________"]].concat();
    folder.write("odd.ron", format!("(name: {ODD_NAME:?}, rows: {rows:?})"));
    folder
}

fn each(result: &Value, field: &str) -> Vec<Value> {
    result["phases"].as_array().unwrap().iter().map(|phase| phase[field].clone()).collect()
}

fn checkpoint(folder: &Folder) -> Option<std::path::PathBuf> {
    let mut files = fs::read_dir(folder.path("wreck-out")).ok()?.map(|entry| entry.unwrap().path());
    files.find(|path| path.extension().is_some_and(|ending| ending == "checkpoint"))
}

/// Each segment's name, and its real time and game time in frames.
fn read_splits(folder: &Folder, file: &str) -> (String, Vec<(String, f64, f64)>) {
    let splits = livesplit::parse(&folder.text(file)).unwrap();
    assert!(splits.game_name().contains("not the real game"));
    let frames = |time: Option<livesplit_core::TimeSpan>| (time.unwrap().total_seconds() * 60.0988).round();
    let segments = splits.segments().iter().map(|segment| {
        let time = segment.comparison("wreck");
        (segment.name().into(), frames(time.real_time), frames(time.game_time))
    });
    (splits.category_name().into(), segments.collect())
}

#[test]
fn the_built_in_levels_make_one_movie_that_fetches_the_hammer_and_replays_from_its_label() {
    let folder = Folder::new();
    let result = folder.wreck("run --effort 0 --json").exits(0).json();
    let hammers = each(&result, "hammer");
    assert_eq!((&hammers[0], &hammers[hammers.len() - 1]), (&json!("plain"), &json!("golden")));
    assert!(each(&result, "lives_lost").iter().all(|lost| lost == 0) && hammers.len() > 8);
    assert_eq!(result["frames"], each(&result, "frames").iter().filter_map(Value::as_u64).sum::<u64>());
    assert_eq!((&result["cartridge"], &result["splits"]), (&json!("practice"), &json!("wreck-out/run.lss")));
    if has_fceux() {
        assert_eq!(
            (&result["fceux"]["agrees"], &result["fceux"]["movie_frames"]),
            (&json!(true), &result["movie_frames"])
        );
    }
    let replayed = folder.wreck("replay wreck-out/run.bk2 --core search --json").exits(0).json();
    assert_eq!((&replayed["frames"], &replayed["movie_frames"]), (&result["frames"], &result["movie_frames"]));
    assert_eq!(folder.text("wreck-out/run.html").matches("<section class=\"lesson\"").count(), hammers.len());
}

#[test]
fn a_run_is_judged_by_all_its_phases_and_can_be_continued() {
    let folder = with_levels();
    folder
        .wreck("run a.txt b.txt odd.ron --phases 1-2 --effort 0 --no-fceux")
        .exits(0)
        .says("2 phases cleared, no life lost");
    folder.wreck("solve --from wreck-out/run.fm2 --out more").exits(0);
    let continued = folder.wreck("replay more/run-continued-best.fm2 --json").exits(0).json();
    assert_eq!(each(&continued, "cleared"), [true; 3]);

    // It now ends with the first phase, which it does clear.
    let movie = folder.text("wreck-out/run.fm2");
    let (header, first_clear) =
        (movie.lines().filter(|line| !line.starts_with('|')).count(), &each(&continued, "movie_frames")[0]);
    let lines = movie.lines().take(header + usize::try_from(first_clear.as_u64().unwrap()).unwrap() + 20);
    folder.write("cut.fm2", lines.collect::<Vec<_>>().join("\n"));
    folder.wreck("replay cut.fm2").exits(1).says("Phase 1 cleared").says("only 1 of 2 phases cleared");
    folder.write("bad.fm2", movie.replace("wreck-run 1 2", "wreck-run 2 1"));
    folder.wreck("replay bad.fm2").exits(2).complains("bad.fm2: the comment `wreck-run 2 1` is not understood");
}

#[test]
fn livesplit_reads_the_splits_of_a_run_and_of_a_phase() {
    let folder = with_levels();
    let result = folder.wreck("run a.txt odd.ron --effort 0 --no-fceux --json").exits(0).json();
    let figure = |value: &Value| value.as_f64().unwrap();
    let (_, segments) = read_splits(&folder, "wreck-out/run.lss");
    let first = &result["phases"][0];
    assert_eq!(segments[0], ("a".into(), figure(&first["movie_frames"]), figure(&first["frames"])));
    assert_eq!(segments[1..], [(ODD_NAME.into(), figure(&result["movie_frames"]), figure(&result["frames"]))]);
    assert!(!folder.text("wreck-out/run.html").contains(ODD_NAME));

    let frames = figure(&folder.wreck("solve odd.ron --json").exits(0).json()["best"]["replay"]["frames"]);
    let (category, segments) = read_splits(&folder, "wreck-out/odd.lss");
    assert_eq!((category.as_str(), segments[0].0.as_str()), (ODD_NAME, "Row 7: 1 target"));
    assert_eq!(segments[1..], [("Row 6: 1 target, and clear".into(), frames, frames)]);
}

#[test]
fn a_run_that_is_killed_in_mid_phase_goes_on_from_its_checkpoint() {
    let folder = with_levels();
    // The second phase would take all of this effort, so the kill finds it under way.
    let mut child = Command::new(env!("CARGO_BIN_EXE_wreck"))
        .args("run a.txt level01 b.txt --effort 600 --no-fceux".split(' '))
        .current_dir(folder.path(""))
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while checkpoint(&folder).is_none() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(50));
    }
    std::thread::sleep(Duration::from_millis(300));
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success() && !folder.path("wreck-out/run.fm2").exists());

    let resumed = folder.wreck("run a.txt level01 b.txt --effort 0 --no-fceux --json").exits(0);
    resumed.complains("after 1 phase");
    assert_eq!((&resumed.json()["resumed"], each(&resumed.json(), "cleared")), (&json!(1), vec![json!(true); 3]));
}

#[test]
fn a_higher_effort_improves_the_run_and_the_same_one_leaves_it() {
    let folder = with_levels();
    let run =
        |effort| folder.wreck(&format!("run b.txt round-the-back --effort {effort} --no-fceux --json")).exits(0).json();
    let (first, better) = (run(0), run(8));
    assert!(better["movie_frames"].as_u64() < first["movie_frames"].as_u64() && better["resumed"] == 0);
    let movie = folder.read("wreck-out/run.fm2");
    assert!(run(8)["resumed"] == 2 && folder.read("wreck-out/run.fm2") == movie);
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_a_whole_checkpoint() {
    let (folder, arguments) = (with_levels(), "run a.txt b.txt a.txt --effort 0 --no-fceux --json");
    let limited = format!("trap '' XFSZ; ulimit -f 4; exec \"$0\" {arguments}");
    let mut shell = assert_cmd::Command::new("sh");
    let full = Run::of(shell.args(["-c", &limited, env!("CARGO_BIN_EXE_wreck")]).current_dir(folder.path(""))).exits(2);
    full.complains("cannot write there");
    assert_eq!(fs::read_dir(folder.path("wreck-out")).unwrap().count(), 2);
    assert!(folder.wreck(arguments).exits(0).json()["resumed"].as_u64() > Some(0));
}

#[test]
fn a_damaged_checkpoint_is_named_and_never_believed() {
    let (folder, arguments) = (with_levels(), "run a.txt b.txt --effort 0 --no-fceux --json");
    folder.wreck(arguments).exits(0);
    let path = checkpoint(&folder).unwrap();
    let mut saved: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    saved["current"][1]["play"] = "AAAA".into();
    fs::write(&path, saved.to_string()).unwrap();
    assert_eq!(folder.wreck(arguments).exits(0).complains("only 1 of its 2 phases").json()["resumed"], 1);
    for (text, cause) in [("{\"wreck_checkpoint\": 1,", "is damaged"), ("{\"wreck_checkpoint\": 9}", "version 9")] {
        fs::write(&path, text).unwrap();
        folder.wreck(arguments).exits(2).complains(".checkpoint: ").complains(cause);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_phase_that_cannot_be_cleared_leaves_the_movie_so_far() {
    let folder = with_levels();
    folder.write("walled.txt", level_with_bottom_row("M_O1O_______"));
    let stuck = folder.wreck("run a.txt walled.txt b.txt --effort 0 --no-fceux --json").exits(1);
    stuck.complains("phase 2 was not cleared").complains("row 7, column 5").complains("wreck-out/run.fm2");
    assert_eq!((&stuck.json()["failure"]["phase"], &stuck.json()["cleared"]), (&json!(2), &json!(false)));
    folder.wreck("replay wreck-out/run.fm2").exits(1).says("only 1 of 3 phases");
}

#[test]
fn a_rom_is_run_from_any_phase_through_its_bonus_stage_and_never_copied() {
    let folder = with_levels();
    folder.wreck("cartridge a.txt b.txt --enemies --alter poll-vblank --out game.nes").exits(0);
    let result = folder.wreck("run --rom game.nes --phases 96-97 --effort 0 --json").exits(0).json();
    assert_eq!(each(&result, "phase"), [96, 97]);
    assert!(!folder.path("wreck-out/run.nes").exists());
    if has_fceux() {
        assert!(result["offset"] != 0 && result["fceux"]["agrees"] == true);
    }
    folder.wreck("replay wreck-out/run.fm2 --rom game.nes").exits(0).says("2 phases cleared");
}

#[test]
fn bad_requests_are_refused_before_any_work() {
    let folder = with_levels();
    folder.write("broken.txt", "M1");
    let many = "a.txt ".repeat(101);
    let cases = [
        ("a.txt b.txt --phases 2-3", "the phases go from 1 to 2"),
        ("a.txt --phases 0", "the phases go from 1 to 1"),
        ("--phases 3-2", "the lower one first"),
        ("--phases soon", "such as 1-12"),
        ("--effort -1", "not negative"),
        ("a.txt broken.txt", "broken.txt"),
        ("a.txt --out b.txt", "it is a file, not a folder"),
        (&many, "101 levels were given"),
    ];
    for (arguments, cause) in cases {
        folder.wreck(&format!("run {arguments}")).exits(2).complains(cause);
    }
    assert!(!folder.path("wreck-out").exists());
}

#[test]
fn solve_fetches_the_hammer_for_one_phase() {
    let folder = with_levels();
    let result = folder.wreck("solve third-time-lucky --hammer fetch --enemies --json").exits(0).json();
    assert_eq!((&result["fetch"]["bombs"][2], &result["hammer"]), (&json!([5, 9]), &json!("golden")));
    let replayed = folder.wreck("replay wreck-out/third-time-lucky-best.fm2 --json").exits(0).json();
    assert_eq!(
        (each(&replayed, "hammer"), &replayed["frames"]),
        (vec![json!("golden")], &result["best"]["replay"]["frames"])
    );
    assert!(!folder.text("wreck-out/third-time-lucky-best.fm2").contains("golden"));
    let run = &folder
        .wreck("run third-time-lucky third-time-lucky third-time-lucky --effort 0 --no-fceux --json")
        .exits(0)
        .json()["phases"][0];
    for proof in [&result, run] {
        assert_eq!(
            [&proof["verdict"], &proof["lower_bound"], &proof["fetch"]["rest_verdict"]],
            [&json!("feasible"), &json!(0), &json!("optimal")]
        );
    }
    folder.wreck("solve a.txt --hammer fetch").exits(2).complains("no prize bomb");
}

#[test]
fn a_run_does_without_a_forbidden_trick_and_tightening_keeps_an_opening() {
    let folder = with_levels();
    folder.write("round.txt", level_with_bottom_row("M__________1"));
    let steps = |options: &str| {
        let result = folder.wreck(&format!("run round.txt --effort 0.5 --no-fceux --json {options}")).exits(0).json();
        result["phases"][0]["steps"].as_str().unwrap().to_owned()
    };
    assert!(steps("").starts_with('L') && !steps("--forbid wrap").contains('L'));

    let opened = folder.wreck("solve round.txt --begin RRL --tighten --frame-budget 20000 --json").exits(0).json();
    assert!(opened["best"]["replay"]["steps"].as_str().unwrap().starts_with("RRLL"), "{opened}");
    assert!(opened["best"]["replay"]["frames"].as_u64() < opened["best"]["plain_replay"]["frames"].as_u64());
}

#[test]
fn solve_run_and_compare_find_the_same_best_time() {
    let folder = with_levels();
    folder.write("chased.txt", format!("{}O1H___H____O\nOMH___H_r_1O\n", "............\n".repeat(6)));
    let run = folder.wreck("run chased.txt --effort 0.2 --no-fceux --json").exits(0).json();
    let solved = folder.wreck("solve chased.txt --enemies --effort 0.2 --json").exits(0).json();
    let compared = folder.wreck("compare wreck-out/chased-best.fm2 --effort 0.2 --threads 1 --json").exits(0).json();
    assert_eq!([&solved["best"]["replay"]["frames"], &compared[0]["best_frames"]], [&run["frames"]; 2]);
    assert!(run["frames"].as_u64() < compared[0]["frames"].as_u64());
}
