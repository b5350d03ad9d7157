//! `--core`, and `wreck doctor --cores`.

use crate::harness::{Folder, level_with_bottom_row};

/// A 16 KiB cartridge that starts with `program`.
fn nrom(mapper: u8, program: &[u8]) -> Vec<u8> {
    let mut image = [b"NES\x1A\x01\0", &[mapper << 4][..], &[0; 9], program].concat();
    image.resize(16 + 0x4000 - 6, 0);
    [image, [0x00, 0x80].repeat(3)].concat()
}

#[test]
fn the_cores_agree_on_the_game_and_on_any_other_nrom_file() {
    let folder = Folder::new();
    folder.wreck("cartridge level01 --enemies --alter busy --out game.nes").exits(0);
    let json = folder.wreck("doctor --rom game.nes --cores --frames 120 --json").exits(0).json();
    assert!(json["agree"] == true && json["frames"] == 120 && json["first_difference"].is_null(), "{json}");
    assert!(json["search_fps"].as_f64() > Some(0.0) && json["reference_fps"].as_f64() > Some(0.0));

    // For ever: count in $00. It never reads the pad.
    folder.write("counter.nes", nrom(0, &[0xE6, 0, 0x4C, 0x00, 0x80]));
    folder.write("short.fm2", format!("version 3\n{}", "|0|.......A|||\n".repeat(7)));
    let run = folder.wreck("doctor --rom counter.nes --cores --movie short.fm2").exits(0);
    run.says("after each of 7 frames").says("not Wrecking Crew");
    assert_eq!(folder.wreck("doctor --rom counter.nes --cores --frames 9 --json").json()["lag_frames"], 9);
}

#[test]
fn what_is_not_modelled_is_named_and_what_is_no_rom_is_bad_input() {
    let folder = Folder::new();
    for (image, feature) in [(nrom(4, &[]), "mapper 4"), (nrom(0, &[0xEA, 0x9E]), "the unstable opcode $9E at $8001")] {
        folder.write("game.nes", image);
        let json = folder.wreck("doctor --rom game.nes --cores --json").exits(1).json();
        assert!(json["agree"] == false && json["first_difference"].is_null() && json["refused"] == feature, "{json}");
    }
    folder.write("cut.nes", &nrom(0, &[])[..900]);
    folder
        .wreck("doctor --rom cut.nes --cores")
        .exits(2)
        .complains("cut.nes")
        .complains("less ROM than its header says");
    folder.wreck("doctor --rom game.nes --cores --frames 10000001").exits(2).complains("--frames");
}

#[test]
fn either_core_makes_the_same_movie_and_only_the_reference_confirms_it() {
    let folder = Folder::new();
    folder.write("yard.txt", level_with_bottom_row("1_M_2_______"));
    for core in ["search", "reference"] {
        let replay = &folder.wreck(&format!("solve yard.txt --core {core} --out {core} --json")).exits(0).json()["best"]
            ["replay"];
        assert!(replay["found_on"] == core && replay["core"] == "reference", "{replay}");
    }
    assert_eq!(folder.read("search/yard-best.fm2"), folder.read("reference/yard-best.fm2"));
    folder
        .wreck("replay search/yard-best.fm2 --core search")
        .exits(0)
        .says("on the search core with FCEUX's timing only");
}
