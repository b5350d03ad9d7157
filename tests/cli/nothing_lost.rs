//! One rule for every file that is written: nothing of the user's is lost, and nothing better of ours.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use livesplit_core::run::parser::livesplit;

use crate::harness::{Folder, level_with_bottom_row};

const WRITERS: [&str; 12] = [
    "solve a.txt b.txt --report --tighten --frame-budget 5000",
    "solve trapped.txt --enemies --frame-budget 5000",
    "run a.txt b.txt --effort 0 --no-fceux",
    "compare wreck-out/b-best.fm2 --report --effort 0",
    "replay wreck-out/b-best.fm2 --gif b.gif --screenshot b.png --trace b.bin",
    "import --rom game.nes --out phases",
    "doctor --rom game.nes --no-fceux",
    "draw a.txt --out a.svg",
    "man --out man",
    "cover solve board.txt --range 2 --picture board.png",
    "cover draw board.txt --out board.svg",
    "cover reduce formula.cnf --out reduced.txt",
];

fn with_inputs() -> Folder {
    let folder = Folder::new();
    for (name, row) in [("a.txt", "M1__________"), ("b.txt", "1_M__1______"), ("trapped.txt", "OM_r1O______")] {
        folder.write(name, level_with_bottom_row(row));
    }
    folder.write("board.txt", include_bytes!("../released/0.1.0/board.txt"));
    folder.write("formula.cnf", "p cnf 1 1\n1 0\n");
    folder.wreck("cartridge a.txt b.txt --out game.nes").exits(0);
    folder
}

/// All but the hidden ones.
fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let shown = paths.filter(|path| !path.file_name().unwrap().to_string_lossy().starts_with('.'));
    shown
        .flat_map(|path| if path.is_dir() { files(&path) } else { [(path.clone(), fs::read(path).unwrap())].into() })
        .collect()
}

/// What they said on stderr.
fn run_writers(folder: &Folder) -> String {
    WRITERS.map(|command| folder.wreck(command).exits(i32::from(command.contains("trapped"))).stderr).concat()
}

#[test]
fn every_command_keeps_every_byte_that_a_user_has_edited_and_leaves_no_litter() {
    let folder = with_inputs();
    let inputs = files(&folder.path(""));
    run_writers(&folder);
    let written = files(&folder.path(""));
    assert!(!run_writers(&folder).contains("Kept") && files(&folder.path("")).keys().eq(written.keys()));

    let edit = |(path, bytes): (PathBuf, Vec<u8>)| (path, [&bytes[..], b" \n"].concat());
    let edited: Vec<_> = written.into_iter().filter(|(path, _)| !inputs.contains_key(path)).map(edit).collect();
    assert!(edited.len() > 150, "{}", edited.len());
    for (path, bytes) in &edited {
        fs::write(path, bytes).unwrap();
    }
    let said = run_writers(&folder);
    let now = files(&folder.path(""));
    for (path, bytes) in edited.iter().filter(|(path, bytes)| now[path] != *bytes) {
        let copy = now.iter().find(|(copy, kept)| copy.file_name() == path.file_name() && *kept == bytes);
        let copy =
            copy.unwrap_or_else(|| panic!("{} is lost", path.display())).0.strip_prefix(folder.path("")).unwrap();
        assert!(said.contains(&*copy.to_string_lossy()) && path.extension().unwrap() != "nes", "{}", copy.display());
    }
    assert!(!run_writers(&folder).contains("Kept") && files(&folder.path("")).keys().eq(now.keys()));
}

#[test]
fn a_rom_that_is_not_ours_is_never_touched() {
    let folder = with_inputs();
    for name in ["dump.nes", "dump.png", "wreck-out/a.nes"] {
        folder.write(name, b"NES\x1Amine");
    }
    folder.wreck("cartridge a.txt --out dump.nes").exits(2).complains("a ROM that wreck did not write");
    folder.wreck("draw a.txt --out dump.png").exits(2).complains("a ROM that wreck did not write");
    folder.wreck("solve a.txt").exits(0).says("wreck-out/a-2.nes");
    assert!(["dump.nes", "dump.png", "wreck-out/a.nes"].iter().all(|name| folder.read(name) == b"NES\x1Amine"));
}

#[test]
fn a_faster_movie_a_finished_run_and_the_cartridge_of_older_movies_survive() {
    let folder = with_inputs();
    folder.wreck("solve b.txt --tighten --frame-budget 50000").exits(0);
    let tightened = folder.read("wreck-out/b-tightened.fm2");
    folder
        .wreck("solve b.txt --tighten --frame-budget 1")
        .exits(0)
        .complains("Kept the earlier wreck-out/b-tightened.fm2");
    assert_eq!(folder.read("wreck-out/wreck-kept/1/b-tightened.fm2"), tightened);

    folder.wreck("solve b.txt --enemies").exits(0).complains("wreck-kept/2/b.nes");
    folder.wreck("replay wreck-out/wreck-kept/2/b-tightened.fm2 --rom wreck-out/wreck-kept/2/b.nes").exits(0);

    folder.wreck("run a.txt b.txt --effort 0 --no-fceux").exits(0);
    folder.wreck("run a.txt b.txt --phases 1 --effort 0 --no-fceux").exits(0).complains("wreck-kept/3/run.fm2");
    folder.wreck("replay wreck-out/wreck-kept/3/run.fm2").exits(0).says("2 phases cleared");
}

#[test]
fn a_runners_splits_keep_his_times_and_gain_ours() {
    let folder = with_inputs();
    folder.wreck("solve b.txt").exits(0);
    let best = "<SplitTime name=\"Personal Best\"><RealTime>00:00:09.5000000</RealTime></SplitTime>";
    let ours = folder.text("wreck-out/b.lss");
    let his =
        ours.replace("<AttemptCount>0", "<AttemptCount>212").replace("<SplitTime name=\"Personal Best\" />", best);
    folder.write("wreck-out/b.lss", his.replace("Row 7", "My name"));
    let frames =
        folder.wreck("solve b.txt --tighten --frame-budget 20000 --json").exits(0).json()["best"]["replay"]["frames"]
            .as_f64();
    let merged = livesplit::parse(&folder.text("wreck-out/b.lss")).unwrap();
    let seconds = |time: livesplit_core::Time| time.real_time.unwrap().total_seconds();
    let segment = &merged.segments()[0];
    assert_eq!(
        (merged.attempt_count(), &segment.name()[..7], seconds(segment.personal_best_split_time())),
        (212, "My name", 9.5)
    );
    assert_eq!(Some((seconds(segment.comparison("wreck")) * 60.0988).round()), frames);

    folder.write("wreck-out/a.lss", &his);
    assert_eq!(folder.wreck("solve a.txt --json").exits(0).json()["splits"], "wreck-out/a-2.lss");
    assert_eq!(folder.text("wreck-out/a.lss"), his);
}

#[test]
fn two_runs_in_one_folder_do_not_mix_their_files() {
    let (folder, slow) = (with_inputs(), "run a.txt level01 --effort 600 --no-fceux");
    let mut command = Command::new(env!("CARGO_BIN_EXE_wreck"));
    let mut first = command.args(slow.split(' ')).current_dir(folder.path("")).stderr(Stdio::null()).spawn().unwrap();
    let is_checkpoint = |entry: fs::DirEntry| entry.path().extension().is_some_and(|ending| ending == "checkpoint");
    while !fs::read_dir(folder.path("wreck-out")).into_iter().flatten().flatten().any(is_checkpoint) {
        assert!(first.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    let [same, other] = [slow, "run b.txt --effort 0 --no-fceux --json"].map(|arguments| folder.wreck(arguments));
    first.kill().unwrap();
    first.wait().unwrap();
    same.exits(2).complains("another wreck is at work on it");
    assert_eq!(other.exits(0).json()["movie"], "wreck-out/run-2.fm2");
}
