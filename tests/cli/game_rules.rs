//! What `solve` says under the `game` rules.

use std::fs;

use crate::harness::{Folder, level_with_bottom_row, reference_data};

#[test]
fn they_are_the_default() {
    let folder = Folder::new();
    let solve = |level: &str| folder.wreck(&format!("solve {level} --no-replay --json")).exits(0).json();
    folder.write("bare.txt", level_with_bottom_row("M1__________"));
    assert_eq!([&solve("bare.txt")["rules"], &solve("level01")["rules"]], ["game", "classic"]);
    let Some(case) = reference_data("faults/default-rules") else { return };
    folder.write("mine.txt", fs::read(case.join("mine.txt")).unwrap());
    assert_eq!(solve("mine.txt")["best"]["frames"], 1312);
}

#[test]
fn nothing_is_claimed_of_play_with_spike() {
    let folder = Folder::new();
    folder.write("open.txt", level_with_bottom_row("M1_____S____"));
    folder.write("shut.txt", level_with_bottom_row("MO1O___S____"));
    folder.wreck("solve open.txt --rules game --no-replay").exits(0).says("a play with his help may be faster");
    let shut = folder.wreck("solve shut.txt --rules game --no-replay --report").exits(1);
    shut.says("unknown: no route exists without Spike's help: the wall at row 7, column 4");
    assert!(folder.text("wreck-out/shut.html").contains("data-named=\"7,4\""));
}

#[test]
fn a_route_with_a_run_is_drawn_and_reported() {
    let folder = Folder::new();
    folder.write("run.txt", "............\n".repeat(5) + "...........1\nB1111111111L\nHM__________\n");
    folder.wreck("solve run.txt --rules game --no-replay --report").exits(0).says("LUHLLLLLUES");
    let page = folder.text("wreck-out/run.html");
    for part in ["run ahead of a hit", "hit and run", "--rules game --hammer plain LUHLLLLLUES"] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn phases_that_only_the_game_rules_clear_have_routes() {
    let Some(phases) = reference_data("phases") else { return };
    let folder = Folder::new();
    for name in ["phase069.ron", "phase082.ron"] {
        folder.write(name, fs::read(phases.join(name)).unwrap());
        folder.wreck(&format!("solve {name} --rules game --hammer golden --no-replay")).exits(0);
    }
    folder.wreck("solve phase069.ron --rules golden --no-replay").exits(1).says("golden hammer do clear it");
}

#[test]
fn the_phases_of_a_rom_are_under_game_rules() {
    let folder = Folder::new();
    folder.write("a.txt", level_with_bottom_row("M1B____S____"));
    folder.write("b.txt", level_with_bottom_row("M1_____S____"));
    let levels = format!("a.txt{}", " b.txt".repeat(99));
    folder.wreck(&format!("cartridge {levels} --hammer golden --out game.nes")).exits(0);
    // Without its signature it is a ROM like any other.
    let mut rom = folder.read("game.nes");
    rom[16] ^= 1;
    folder.write("game.nes", rom);
    let result = folder.wreck("solve --rom game.nes --phase 2 --no-fceux --json").exits(0).json();
    assert_eq!([&result["rules"], &result["hammer"]], ["game", "golden"]);
    assert_eq!([&result["leaves_out_spike"], &result["best"]["replay"]["cleared"]], [true, true]);
    folder.wreck("import --rom game.nes --out phases").exits(0);
    let written = folder.text("phases/phase001.ron");
    assert!(written.contains("rules: Game,") && written.contains("M1B____S"), "{written}");
}
