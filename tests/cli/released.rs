//! What the releases wrote, in `tests/released/`. Those files never change, and must go on working.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::harness::Folder;

/// A folder with their files, and `yard.nes` as the first made it.
fn with_released_files() -> Folder {
    let folder = Folder::new();
    let releases = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")).unwrap();
    for entry in releases.flat_map(|release| fs::read_dir(release.unwrap().path()).unwrap()) {
        let entry = entry.unwrap();
        folder.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    folder.wreck("cartridge yard.ron --cartridge-version 1 --out yard.nes").exits(0);
    folder
}

/// How hard a search worked, and how well it played, may change from release to release.
const EFFORT: [&str; 4] = ["nodes", "seconds", "replay_frames", "movie_frames"];

/// Fields may be added, and none may go or change.
#[track_caller]
fn assert_keeps(now: &Value, released: &Value) {
    match released {
        Value::Object(fields) => {
            for (name, value) in fields {
                let kept = now.get(name).unwrap_or_else(|| panic!("`{name}` is gone from {now}"));
                let is_of_play = name == "frames" && fields.contains_key("cleared");
                if is_of_play || EFFORT.contains(&name.as_str()) {
                    assert!(kept.is_number());
                } else {
                    assert_keeps(kept, value);
                }
            }
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{now}");
            items.iter().enumerate().for_each(|(index, item)| assert_keeps(&now[index], item));
        }
        _ => assert_eq!(now, released),
    }
}

#[test]
fn its_movies_replay_to_the_same_times() {
    let folder = with_released_files();
    for (name, frames, words) in [
        ("plain", 283, "(enemies off)"),
        ("golden", 254, "(golden hammer, enemies off)"),
        ("enemies", 487, "(enemies on)"),
        ("altered", 377, "(enemies off, altered: slow)"),
        ("shed-best", 351, "(enemies on)"),
        ("run", 344, "Phase 1 cleared in 262 frames"),
    ] {
        for ending in ["fm2", "bk2"] {
            let run = folder.wreck(&format!("replay {name}.{ending}")).exits(0);
            assert_eq!(run.says(&format!("cleared in {frames} frames")).says(words).stderr, "");
        }
    }
}

#[test]
fn its_levels_give_the_same_times() {
    let folder = with_released_files();
    for (level, frames) in [("yard", 241), ("shed", 397), ("phase002", 397)] {
        let result = folder.wreck(&format!("solve {level}.ron --no-replay --json")).exits(0).json();
        assert_eq!(result["best"]["frames"], frames, "{level}");
    }
}

#[test]
fn its_checkpoint_gives_the_same_run_and_its_movie_is_kept() {
    let folder = with_released_files();
    let movie = folder.read("run.fm2");
    let run = folder.wreck("run yard.ron shed.ron --effort 0.3 --no-fceux --out . --json").exits(0).json();
    let times = [&run["resumed"], &run["phases"][0]["frames"], &run["phases"][1]["frames"], &run["movie_frames"]];
    assert_eq!(times, [2, 262, 344, 1320]);
    assert!(folder.read("run.fm2") == movie || folder.read("wreck-kept/1/run.fm2") == movie);
}

#[test]
fn its_cartridges_keep_their_bytes() {
    let folder = with_released_files();
    for line in folder.text("cartridges.txt").lines() {
        let (checksum, option) = line.split_at(8);
        folder.wreck(&format!("cartridge yard.ron --cartridge-version 1 --out made.nes {option}")).exits(0);
        assert_eq!(format!("{:08x}", crc32fast::hash(&folder.read("made.nes"))), checksum, "{option}");
    }
    folder.wreck("cartridge yard.ron --cartridge-version 99 --out made.nes").exits(2).complains("version 99");
}

#[test]
fn its_json_keeps_every_field() {
    let folder = with_released_files();
    let now = folder.wreck("solve yard.ron --rom yard.nes --no-fceux --threads 1 --top 2 --json").exits(0).json();
    let released: Value = serde_json::from_slice(&folder.read("result.json")).unwrap();
    assert_keeps(&now, &released);
}

#[test]
fn its_csv_keeps_every_column_in_its_place() {
    let folder = with_released_files();
    let now = folder.wreck("solve yard.ron missing.ron --rom yard.nes --no-fceux --threads 1 --csv").exits(2).stdout;
    let rows = |text: &str| -> Vec<csv::StringRecord> {
        csv::ReaderBuilder::new()
            .has_headers(false)
            .from_reader(text.as_bytes())
            .records()
            .map(Result::unwrap)
            .collect()
    };
    let (now, released) = (rows(&now), rows(&folder.text("result.csv")));
    assert_eq!(now.len(), released.len());
    for (column, name) in released[0].iter().enumerate() {
        let compared = if EFFORT.contains(&name) { 1 } else { released.len() };
        (0..compared).for_each(|row| assert_eq!(now[row][column], released[row][column], "{name}"));
    }
}

#[test]
fn its_board_and_clearing_still_fit() {
    with_released_files().wreck("cover check board.txt clearing.json").exits(0).says("at range 2 with 5 bombs");
}
