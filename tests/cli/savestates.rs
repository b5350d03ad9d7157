//! Movies that start from a savestate of FCEUX, and savestates by themselves.
//!
//! `tests/savestates/N.fc0` was saved by FCEUX 2.6.5 after N frames of [`RUN`], and `paused.fc0` after Start in frame 400.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::harness::{Folder, has_fceux, reference_data};

/// It has control from frame 275, clears phase 1 in frame 537, and takes 262 and 344 frames for its two phases.
const RUN: &str = include_str!("../released/cartridge-2/run.fm2");
const TITLE: usize = 3;
const INTRO: usize = 100;
const PLAY: usize = 400;
const LAST_HIT: usize = 530;
const FANFARE: usize = 560;
const RESULTS: usize = 650;

fn state(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/savestates/{name}.fc0"))).unwrap()
}

/// With the cartridge as `game.nes`, each state as `N.fc0`, and the rest of the run from there as `N.fm2`.
fn with_states() -> Folder {
    let folder = Folder::new();
    let (frames, header): (Vec<_>, Vec<_>) = RUN.lines().partition(|line| line.starts_with('|'));
    let header = header.into_iter().filter(|line| !line.starts_with("subtitle") && !line.contains("wreck-run"));
    let header = header.collect::<Vec<_>>().join("\n");
    for frame in [TITLE, INTRO, PLAY, LAST_HIT, FANFARE, RESULTS] {
        let (state, rest) = (state(&frame.to_string()), frames[frame..].join("\n"));
        let line = format!("savestate base64:{}", BASE64_STANDARD.encode(&state));
        folder.write(&format!("{frame}.fm2"), format!("{header}\n{line}\n{rest}\n"));
        folder.write(&format!("{frame}.fc0"), state);
    }
    folder.write("paused.fc0", state("paused"));
    let rows = RUN.lines().filter_map(|line| Some(format!("{}\n", line.strip_prefix("comment wreck-row ")?)));
    for (name, rows) in ["1.txt", "2.txt"].into_iter().zip(rows.collect::<Vec<_>>().chunks(8)) {
        folder.write(name, rows.concat());
    }
    folder.wreck("cartridge 1.txt 2.txt --enemies --cartridge-version 2 --out game.nes").exits(0);
    folder
}

fn fceux_flag() -> &'static str {
    if has_fceux() { "--fceux" } else { "" }
}

#[test]
fn a_movie_replays_from_its_savestate_on_every_emulator() {
    let (folder, fceux) = (with_states(), fceux_flag());
    let whole = [(1, 262), (2, 344)];
    for (frame, times) in [
        (TITLE, &whole[..]),
        (INTRO, &whole),
        (PLAY, &[(1, 136), (2, 344)]),
        (FANFARE, &whole[1..]),
        (RESULTS, &whole[1..]),
    ] {
        let replay = folder.wreck(&format!("replay {frame}.fm2 --json {fceux}")).exits(0).json();
        let phases = replay["phases"].as_array().unwrap();
        let played: Vec<_> =
            phases.iter().map(|it| (it["phase"].as_u64().unwrap(), it["frames"].as_u64().unwrap())).collect();
        assert_eq!(played, times, "{frame}");
        assert_eq!((&replay["origin"], &replay["core"]), (&"savestate".into(), &"reference".into()));
        assert_eq!((&replay["movie_frames"], phases[0]["is_partial"] == true), (&(1320 - frame).into(), frame == PLAY));
    }
    let run = folder.wreck("replay 400.fm2 --core reference").exits(0);
    run.says("Phase 1 cleared in 136 frames (2.26 s) from the savestate")
        .says("from the savestate, on tetanes-core only");
    assert!(!run.stdout.contains("power-on"));
    if has_fceux() {
        folder.wreck("doctor --rom game.nes --cores --timing fceux --movie 400.fm2").exits(0);
    }
}

#[test]
fn compare_finds_idle_frames_in_a_movie_from_a_savestate() {
    let folder = with_states();
    for frame in [TITLE, INTRO, PLAY] {
        let compared = folder.wreck(&format!("compare {frame}.fm2 --effort 0 --json")).exits(0).json();
        let replay = folder.wreck(&format!("replay {frame}.fm2 --core search --json")).exits(0).json();
        for phase in 0..2 {
            assert_eq!(compared[phase]["frames"], replay["phases"][phase]["frames"], "{frame}");
        }
    }
    let late = folder.text("400.fm2").replacen("\n|", &format!("{}\n|", "\n|0|........|||".repeat(40)), 1);
    folder.write("late.fm2", late);
    let loss = &folder.wreck("compare late.fm2 --effort 0.1 --json").json()[0]["losses"][0];
    assert!(loss["from_frame"].as_u64() <= Some(5) && loss["lost"].as_u64().unwrap().abs_diff(40) <= 5, "{loss}");
    let run = folder.wreck("compare 400.fm2 --effort 0 --report").exits(0);
    assert!(!run.says("from the savestate").stdout.contains("power-on"));
    assert!(!folder.text("wreck-out/400-compare.html").contains("power-on"));
    folder.wreck("compare 400.fc0 --rom game.nes").exits(2).complains("400.fc0");
}

#[test]
fn the_way_on_from_mid_phase_sets_out_at_once_and_keeps_to_its_bound() {
    let solved =
        with_states().wreck("solve --rom game.nes --from 400.fc0 --effort 0.2 --no-fceux --json").exits(0).json();
    // The movie that it was saved from takes 136 frames more.
    assert!(
        solved["best"]["replay"]["frames"].as_u64() <= Some(137) && solved["play_bound_withdrawn"].is_null(),
        "{solved}"
    );
}

#[test]
fn its_screen_is_that_of_the_movie_from_power_on() {
    let folder = with_states();
    folder.write("run.fm2", RUN);
    let screen = |movie: &str, frame: usize| {
        folder.wreck(&format!("replay {movie} --core search --screenshot a.png --frame {frame}")).exits(0);
        // Without the title above it and the counters below.
        image::load_from_memory(&folder.read("a.png")).unwrap().crop_imm(20, 78, 512, 480)
    };
    for frame in [1, 60] {
        assert!(screen("400.fm2", frame) == screen("run.fm2", PLAY + frame), "{frame}");
    }
}

#[test]
fn solve_goes_on_from_a_savestate_with_an_fm2_that_starts_from_it() {
    let (folder, fceux) = (with_states(), fceux_flag());
    for (name, phase, from) in [
        ("3", 1, "saved outside any phase"),
        ("400", 1, "Times count from the savestate"),
        ("paused", 1, "saved in phase 1 at"),
        ("650", 2, "saved between two phases"),
    ] {
        let run = folder.wreck(&format!("solve --rom game.nes --from {name}.fc0 --out . --json {fceux}")).exits(0);
        let (solved, movie) = (run.json(), format!("{name}-continued-best.fm2"));
        let made = &solved["best"]["replay"];
        assert!(solved["from"].as_str().unwrap().contains(from), "{}", solved["from"]);
        assert!(
            made["bk2"].is_null() && !folder.path(&movie).with_extension("bk2").exists() && !run.stderr.contains("BK2")
        );
        let replay = folder.wreck(&format!("replay {movie} --rom game.nes --json")).exits(0).json();
        assert_eq!((&replay["origin"], &replay["phases"][0]["phase"]), (&"savestate".into(), &phase.into()));
        assert_eq!(replay["frames"], made["frames"]);
    }
    // Of a movie that stands in place of a level, only the savestate counts.
    let run = folder.wreck("solve 400.fm2 --rom game.nes --core reference --no-fceux --report").exits(0);
    run.says("400.fm2, saved in phase 1").says("so there is no BK2");
    assert!(!run.stdout.contains("power-on") && !folder.text("wreck-out/400-continued.html").contains("--from"));
}

#[test]
fn a_run_goes_on_from_a_savestate_in_whichever_phase_it_is() {
    let (folder, fceux) = (with_states(), fceux_flag());
    let run =
        |from: &str| folder.wreck(&format!("run --rom game.nes --from {from} --phases 1-2 --effort 0 --out . {fceux}"));
    let played = run("400.fc0").exits(0);
    played.says("2 phases cleared").says("that of phase 1 only from the savestate").says("no BK2");
    let page = folder.text("400-continued.html");
    assert!(![&played.stdout, &page].iter().any(|text| text.contains("power-on") || text.contains(".bk2")));
    for between in [LAST_HIT, FANFARE] {
        run(&format!("{between}.fc0")).exits(0).says("1 phase cleared");
    }
    // Its own frames are kept, with none put before them.
    run("400.fm2").exits(0).says("(920 frames) from the savestate");
    // Another state of the same name does not take up the checkpoint.
    folder.write("400.fc0", state("100"));
    assert!(!run("400.fc0").exits(0).stderr.contains("checkpoint"));
}

#[test]
fn without_a_rom_the_phase_in_ram_is_routed() {
    let folder = with_states();
    let route = |file: &str| folder.wreck(&format!("solve {file} --no-replay --json")).exits(0).json();
    let (level, intro, later) = (route("1.txt --rules game"), route("100.fc0"), route("400.fm2"));
    assert_eq!((&intro["rules"], &intro["best"]), (&"game".into(), &level["best"]));
    assert!(later["targets"].as_u64() < intro["targets"].as_u64() && later["verdict"] == "optimal");
    assert_eq!(route("paused.fc0")["best"], later["best"]);
    folder.wreck("solve 100.fm2").exits(0).says("Any movie is for the practice cartridge").says("100-best.bk2");
    let piped = crate::harness::Run::of(folder.command().args(["solve", "-", "--no-replay"]).write_stdin(state("100")));
    piped.exits(0).says("saved in the intro of phase 1");
}

#[test]
fn what_cannot_be_done_with_a_savestate_is_refused_by_cause() {
    let folder = with_states();
    folder.write("run.fm2", RUN);
    folder.write("cut.fc0", &state("400")[..500]);
    folder.wreck("cartridge 1.txt --cartridge-version 1 --out other.nes").exits(0);
    for (command, cause) in [
        ("solve 3.fc0", "3.fc0: the savestate holds no phase to route: it was saved outside any"),
        ("solve 560.fc0", "between two phases"),
        ("solve run.fm2", "run.fm2: this movie starts from power-on"),
        ("solve cut.fc0", "cut.fc0: the savestate is damaged"),
        ("solve --from 400.fc0", "give its ROM with --rom"),
        ("solve --from 400.fc0 --rom other.nes", "400.fc0: the savestate was made with another ROM"),
        ("solve --from 400.fc0 --rom game.nes --offset 1", "--offset allows for a power-on"),
        ("replay 400.fc0 --rom game.nes", "with no frames to play"),
        ("doctor --rom game.nes --cores --movie 400.fm2", "add --timing fceux"),
    ] {
        folder.wreck(command).exits(2).complains(cause);
    }
}

#[test]
fn real_recordings_are_routed_as_their_levels_are() {
    let Some(phases) = reference_data("phases") else { return };
    let folder = Folder::new();
    for phase in ["001", "002"] {
        let route = |name: String| {
            folder.write(&name, std::fs::read(phases.join(&name)).unwrap());
            folder.wreck(&format!("solve {name} --rules game --no-replay --json")).exits(0).json()["best"].take()
        };
        assert_eq!(route(format!("real-{phase}.fm2")), route(format!("phase{phase}.ron")));
    }
}
