//! The play bound, as users see it.

use serde_json::Value;

use crate::harness::{Folder, level_with_bottom_row};

fn frames_and_bound(result: &Value) -> (u64, u64) {
    (result["best"]["replay"]["frames"].as_u64().unwrap(), result["play_bound"].as_u64().unwrap())
}

#[test]
fn phase_1_is_played_near_its_bound_and_far_under_the_tile_rules() {
    let folder = Folder::new();
    let result = folder.wreck("solve level01 --rules game --effort 3 --json").exits(0).json();
    let (frames, bound) = frames_and_bound(&result);
    assert!((bound..bound * 105 / 100).contains(&frames), "{frames} against {bound}");
    assert_eq!((&result["lower_bound"], &result["play_bound_is_final"]), (&969.into(), &true.into()));
    assert!(folder.wreck("solve level01 --no-replay --json").exits(0).json()["play_bound"].is_null());
}

#[test]
fn tables_lead_with_the_time_in_play_and_its_bound() {
    let folder = Folder::new();
    folder.write("a.txt", level_with_bottom_row("M1_2________"));
    folder.write("b.txt", level_with_bottom_row("1_M_B_1_____"));
    let words = |text: &str, line: &str| {
        text.lines()
            .find(|it| it.contains(line))
            .unwrap()
            .split("  ")
            .map(str::trim)
            .filter(|it| !it.is_empty())
            .collect::<Vec<_>>()
            .join("|")
    };
    let run = folder.wreck("run a.txt b.txt --effort 0.2 --no-fceux").exits(0);
    assert_eq!(words(&run.stdout, "Hammer"), "Phase|Level|Hammer|In play|Play bound|Above|Frame rule|Split");
    run.says("above the play bound in").says("overtake a blast");
    let several = folder.wreck("solve a.txt b.txt").exits(0);
    assert!(words(&several.stdout, "Verdict").starts_with("Level|Rules|Emulated, practice|Play bound|Above|Verdict"));
    folder.wreck("solve a.txt --effort 0.2").exits(0).says("Proved: no play takes under");
}

#[test]
fn an_altered_cartridge_gets_the_bound_of_its_own_moves() {
    let folder = Folder::new();
    folder.write("a.txt", format!("{}_1H_________\nM_H___2_____\n", "............\n".repeat(6)));
    let [slow, fast] = ["slow", "fast"].map(|alteration| {
        folder.wreck(&format!("cartridge a.txt --alter {alteration} --out {alteration}.nes")).exits(0);
        let result = folder.wreck(&format!("solve --rom {alteration}.nes --phase 1 --effort 1 --no-fceux --json"));
        frames_and_bound(&result.exits(0).json())
    });
    assert!(
        [slow, fast].iter().all(|&(frames, bound)| (bound..bound * 115 / 100).contains(&frames)),
        "{slow:?} {fast:?}"
    );
    assert!(fast.0 < slow.1);
}
