use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::harness::{Folder, Run, level_with_bottom_row, reference_data};

/// The second nearest wall lies below a drop, from which there is no way back to the third.
pub const LEDGE: &str =
    "............\n............\n............\n............\n............\n............\nO1____M1.___\n________1___\n";

fn frames(route: &Value) -> [u64; 3] {
    ["move_frames", "swing_frames", "frames"].map(|field| route[field].as_u64().unwrap())
}

/// Set `WRECK_UPDATE_MOVIES` to write the two movies into `movies/` anew.
#[test]
fn level01_gives_the_published_figures_and_the_kept_movies() {
    let folder = Folder::new();
    let result = folder.wreck("solve level01.ron --threads 1 --json").exits(0).json();
    assert_eq!((frames(&result["nearest"]), frames(&result["best"])), ([737, 374, 1111], [552, 374, 926]));
    assert_eq!((&result["verdict"], &result["nearest_target_frames"]), (&"optimal".into(), &69.into()));
    assert!(result["nodes"].as_u64().unwrap() < 1097);

    for (route, on_the_real_game) in [("nearest", 1194.0), ("best", 976.0)] {
        let (replay, name) = (&result[route]["replay"], format!("level01-{route}.fm2"));
        assert_eq!([&replay["cleared"], &replay["ram_independent"]], [true, true]);
        assert_eq!(replay["cartridge"], "practice");
        assert!((replay["frames"].as_f64().unwrap() / on_the_real_game - 1.0).abs() < 0.05, "{replay}");
        assert!(["rom", "bk2"].iter().all(|file| folder.path(replay[file].as_str().unwrap()).is_file()));

        let written = folder.text(replay["movie"].as_str().unwrap());
        let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("movies").join(&name);
        if std::env::var_os("WRECK_UPDATE_MOVIES").is_some() {
            fs::write(&kept, &written).unwrap();
        }
        let is_same = fs::read_to_string(kept).unwrap().lines().eq(written.lines());
        assert!(is_same, "movies/{name} is out of date: run `WRECK_UPDATE_MOVIES=1 cargo test --test cli kept_movies`");
    }
}

#[test]
fn people_get_the_map_the_comparison_and_the_verdict() {
    let folder = Folder::new();
    let run = folder.wreck("solve level01 --no-replay --top 3").exits(0);
    let squeezed = run.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    for expected in ["13 targets, the nearest 69 frames away", "_H_ 1 2", "Total 1111 926 185 16.7%", "3 926 +0"] {
        assert!(squeezed.contains(expected), "no {expected:?} in:\n{}", run.stdout);
    }
    run.says("optimal: proved");
    assert!(!folder.path("wreck-out").exists());
}

#[test]
fn an_unclearable_level_is_a_negative_answer_with_a_reason() {
    let folder = Folder::new();
    folder.write("sealed.txt", level_with_bottom_row("M__O1O______"));
    let result = folder.wreck("solve sealed.txt --json").exits(1).json();
    assert_eq!(result["verdict"], "unclearable");
    assert!(result["best"].is_null() && result["nearest"].is_null());
    folder.wreck("solve sealed.txt --no-replay").exits(1).says(result["reason"].as_str().unwrap());
}

#[test]
fn a_stranded_nearest_neighbour_is_explained_and_the_backtracking_player_is_played() {
    let folder = Folder::new();
    folder.write("ledge.txt", LEDGE);
    let result = folder.wreck("solve ledge.txt --json").exits(0).json();
    let (fatal, greedy) = (&result["stranding"]["fatal"], &result["backtracking"]);
    assert!(result["nearest"].is_null() && !folder.path("wreck-out/ledge-nearest.fm2").exists());
    assert_eq!(
        json!([fatal["step"], fatal["at"], fatal["lost"], fatal["proved"]]),
        json!([3, [6, 10], [[6, 3]], true])
    );
    assert_eq!(json!([greedy["steps"], greedy["replay"]["cleared"]]), json!(["RSLLLLLLSRRRRRRRS", true]));
    assert!(folder.path(greedy["replay"]["movie"].as_str().unwrap()).ends_with("ledge-backtracking.fm2"));

    let run = folder.wreck("solve ledge.txt").exits(0);
    run.says("gets stranded").says("Backtracking greedy").says("step 3, the fall of 1 row from row 6, column 10");
    let best = &result["best"];
    run.says(&format!("prices the route at {}", best["frames"])).says(&format!("takes {}", best["replay"]["frames"]));
    let unstranded = folder.wreck("solve level01 --no-replay --json").exits(0).json();
    assert!(unstranded["stranding"].is_null() && unstranded["backtracking"].is_null());
}

/// The greedy players do this often, and the best routes seldom.
#[test]
fn he_falls_from_a_ladder_that_he_climbed_to_and_felled() {
    let folder = Folder::new();
    let rows = "............\n.....1......\n.....L......\n.....L......\n____ML___1__\n";
    folder.write("own.txt", rows.to_owned() + &"____________\n".repeat(3));
    let result = folder.wreck("solve own.txt --rules game --steps RUUUSDSDRRRRS --json").exits(0).json();
    assert_eq!(result["best"]["replay"]["differences"], json!([]));
}

/// With no time for a search. Four have no route without Spike, and two more take the search's help.
#[test]
fn the_greedy_players_clear_the_real_phases_by_themselves() {
    let Some(phases) = reference_data("phases") else { return };
    for hammer in ["plain", "golden"] {
        let folder = Folder::new();
        let flags =
            ["--rules", "game", "--hammer", hammer, "--no-replay", "--json", "--threads", "1", "--time-limit", "0"];
        let run = Run::of(folder.command().arg("solve").arg(&phases).args(flags));
        let results: Vec<Value> = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let cleared = results.iter().filter(|it| !it["nearest"].is_null() || !it["backtracking"].is_null());
        assert!(cleared.count() >= 74, "{hammer}");
    }
}

#[test]
fn a_level_with_no_targets_is_cleared_in_no_frames() {
    let folder = Folder::new();
    folder.write("empty.txt", level_with_bottom_row("M___________"));
    let best = &folder.wreck("solve empty.txt --json").exits(0).json()["best"];
    assert_eq!((&best["frames"], &best["replay"]["cleared"]), (&0.into(), &true.into()));
}

#[test]
fn a_bad_level_among_several_loses_none_of_the_others() {
    let folder = Folder::new();
    let rows =
        level_with_bottom_row("M1__________").lines().map(|row| format!("{row:?},")).collect::<Vec<_>>().concat();
    folder.write("my levels/a.ron", format!(r#"(name: "=1+1, \"x\"\n\u{{1b}}[2J", rows: [{rows}])"#));
    folder.write("my levels/b.RON", "(rows: [])");
    folder.write("my levels/c.ron", level_with_bottom_row("M_2_________"));
    folder.write("my levels/notes.txt", "not a level");
    let solve =
        |form: &[&str]| Run::of(folder.command().args(["solve", "my levels", "--no-replay"]).args(form)).exits(2);

    let lines = solve(&["--json"]).complains("b.RON: line 1").stdout.clone();
    let results: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        (results.len(), &results[0]["best"]["frames"], &results[2]["best"]["frames"]),
        (3, &66.into(), &104.into())
    );
    assert!(results[1]["error"].is_string());

    let csv = solve(&["--csv"]).stdout;
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[0][1]), (3, r#"'=1+1, "x"\n\u{1b}[2J"#));
    assert!(!solve(&[]).says("3 levels, 2 optimal").stdout.contains('\u{1b}'));
}

#[test]
fn an_output_that_cannot_be_written_is_refused() {
    let folder = Folder::new();
    folder.write("taken", "a file");
    folder.wreck("solve level01 --out taken").exits(2).complains("taken: cannot write there");
    folder.write("out/own-best.fm2", level_with_bottom_row("M1__________"));
    folder.write("own.txt", level_with_bottom_row("M__O1O______"));
    folder.wreck("solve own.txt out/own-best.fm2 --out out --json").exits(2).complains("one of the inputs");
    assert_eq!(folder.text("out/own-best.fm2"), level_with_bottom_row("M1__________"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_was_solved_and_skips_the_rest() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let folder = Folder::new();
    folder.write("b.txt", level_with_bottom_row("M1__________"));
    let mut child = Command::new(env!("CARGO_BIN_EXE_wreck"))
        .current_dir(folder.path(""))
        .args(["solve", "--json"])
        .args(["b.txt"; 200])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    // The first result shows that the handler is in place.
    let first = lines.next().unwrap();
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    let results: Vec<Value> =
        [first].into_iter().chain(lines).map(|line| serde_json::from_str(&line).unwrap()).collect();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert!(results.len() < 200);
    for result in results {
        assert!(folder.path(result["best"]["replay"]["movie"].as_str().unwrap()).is_file());
    }
}

#[test]
fn a_route_of_ones_own_is_played_and_can_be_tightened() {
    let folder = Folder::new();
    folder.write("own.txt", level_with_bottom_row("M1__________"));
    let result =
        folder.wreck("solve own.txt --steps LRRS --tighten --frame-budget 20000 --threads 1 --json").exits(0).json();
    let best = &result["best"];
    assert_eq!((&result["verdict"], &best["plain_replay"]["steps"]), (&"feasible".into(), &"LRRS".into()));
    assert!(best["replay"]["frames"].as_u64().unwrap() < best["plain_replay"]["frames"].as_u64().unwrap());
    assert_eq!(best["replay"]["frames"], best["tighten"]["tightened_frames"]);
    assert!(best["replay"]["movie"].as_str().unwrap().ends_with("own-tightened.fm2"));
    folder.wreck("solve own.txt --steps RU").exits(2).complains("--steps: step 2, U");
}

#[test]
fn tightening_with_enemies_says_what_is_proved_and_what_they_cost() {
    let folder = Folder::new();
    folder.write("own.txt", format!("{}O_H___H____O\nOMH___H_r_1O\n", "............\n".repeat(6)));
    let arguments = "solve own.txt --rules game --enemies --tighten --play-time-limit 600 --frame-budget 80000";
    folder.wreck(arguments).exits(0).says("Proved: no play takes under").says("without enemies, so they cost");
}

#[test]
fn a_run_that_needs_spike_stands_at_the_top_of_the_json() {
    let folder = Folder::new();
    folder.write("own.txt", format!("{}M__1___S____\n____________\n_____1______\n", "............\n".repeat(5)));
    let result = folder.wreck("solve own.txt --rules game --enemies --json").exits(0).json();
    assert!(
        result["best"].is_null() && result["verdict"] == "unknown" && result["replay"]["cleared"] == true,
        "{result}"
    );
}
