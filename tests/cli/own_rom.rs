//! The paths for a user's ROM. Practice cartridges stand in for it, unless `WRECK_ROM` names the real one.

use std::fs;
use std::io::Write;

use crate::harness::{Folder, Run, has_fceux, level_with_bottom_row, skip_aloud};

/// Where phase 1 lies in a ROM file, and the bytes from one phase to the next.
const FIRST_PHASE: usize = 16 + 0x80;
const PHASE_BYTES: usize = 0x40;

/// A folder with `game.nes`, whose phases are `a.txt` and `b.txt` in turn.
fn with_rom(options: &str) -> Folder {
    let folder = Folder::new();
    folder.write("a.txt", level_with_bottom_row("M1__________"));
    folder.write("b.txt", level_with_bottom_row("2M_1________"));
    folder.wreck(&format!("cartridge a.txt b.txt --out game.nes {options}")).exits(0);
    folder
}

#[test]
fn a_phase_of_a_hack_is_solved_with_a_warning_and_the_rom_is_left_alone() {
    let folder = with_rom("");
    let mut hack = folder.read("game.nes");
    hack[7..21].copy_from_slice(b"DiskDude!hack!");
    folder.write("hack.NES", &hack);
    let run = folder.wreck("solve --rom hack.NES --phase 2 --no-fceux").exits(0);
    run.complains("is NOT the known Wrecking Crew ROM").complains("junk");
    run.says("Phase 2, game rules")
        .says("Emulated, unknown ROM")
        .says("on tetanes-core only")
        .says("power-on offset is +0");
    assert_eq!(folder.read("hack.NES"), hack);
    let written = fs::read_dir(folder.path("wreck-out")).unwrap().map(|entry| entry.unwrap().metadata().unwrap().len());
    assert!(written.max().unwrap() < 20_000, "no file is large enough to hold a ROM");
    let replay = folder.wreck("replay wreck-out/phase002-best.bk2 --rom hack.NES --json").exits(0).json();
    assert_eq!((&replay["cartridge"], &replay["phases"][0]["phase"]), (&"unknown".into(), &2.into()));
}

#[test]
fn what_a_rom_cannot_do_is_explained() {
    let folder = with_rom("");
    folder.write("cut.nes", &folder.read("game.nes")[..20_000]);
    folder.write("huge.nes", vec![0; 5 << 20]);
    for (arguments, cause) in [
        ("level01 --rom game.nes", "level01: its layout is not among the phases of game.nes"),
        ("a.txt --rom game.nes --phase 2 --no-replay", "has another layout"),
        ("b.txt --rom game.nes --rules golden", "--from MOVIE goes on from a movie in which he has it"),
        ("--rom game.nes", "give --phase N"),
        ("--rom game.nes --phase 101", "1..=100"),
        ("--phase 3", "--rom"),
        ("--rom cut.nes --phase 1", "cut.nes: the file is cut short"),
        ("--rom huge.nes --phase 1", "huge.nes: larger than the 4 MB limit"),
        ("--rom a.txt --phase 1", "a.txt: this is not an NES ROM"),
    ] {
        folder.wreck(&format!("solve {arguments} --no-fceux")).exits(2).complains(cause);
    }
}

#[test]
fn ram_outweighs_a_level_table_that_is_not_where_it_is_documented() {
    let folder = with_rom("");
    folder.wreck("cartridge a.txt b.txt b.txt --out game.nes").exits(0);
    let mut rom = folder.read("game.nes");
    // `txa`, `adc #>level_table`, `sta pointer + 1`: a page further on, the game plays the fifth entry as phase 1.
    let add_page = rom.windows(5).position(|code| code == [0x8A, 0x69, 0x80, 0x85, 0x01]).unwrap();
    rom[add_page + 2] += 1;
    folder.write("game.nes", rom);
    let run = folder.wreck("solve --rom game.nes --phase 1 --no-fceux --json").exits(0);
    assert_eq!(run.json()["best"]["steps"], "LSSRRRS");
    folder.wreck("solve b.txt --rom game.nes --phase 1 --no-replay").exits(0).says("LSSRRRS");
}

#[test]
fn a_phase_is_cleared_whatever_music_follows_it() {
    let folder = with_rom("");
    let mut rom = folder.read("game.nes");
    // `lda #MUSIC_CLEARED`, `sta music`
    let fanfare = rom.windows(4).position(|code| code == [0xA9, 6, 0x85, 0x38]).unwrap();
    rom[fanfare + 1] = 5;
    folder.write("game.nes", rom);
    let result = folder.wreck("solve --rom game.nes --phase 1 --no-fceux --json").exits(0).json();
    assert_eq!(result["best"]["replay"]["cleared"], true);
}

#[test]
fn import_writes_every_phase_that_can_be_read() {
    let folder = with_rom("");
    folder.wreck("import --rom game.nes --out phases").exits(0).says("Wrote 100 phases of the practice cartridge");
    folder.wreck("check phases/phase100.ron LSSRRRS").exits(0);

    let mut rom = folder.read("game.nes");
    rom[FIRST_PHASE + 2 * PHASE_BYTES..][..48].fill(0);
    folder.write("holed.nes", rom);
    folder.wreck("import --rom holed.nes --out rest").exits(1).says("99 phases").complains("one player: 3");
}

#[test]
fn a_movie_is_continued_from_where_it_ends_with_the_hammer_that_ram_shows() {
    let folder = with_rom("--golden --cartridge-version 1");
    let idle = |frames| "|0|........|||\n".repeat(frames);
    let opening = [idle(30), "|0|....T...|||\n".repeat(3), idle(200), "|0|R.......|||\n".repeat(16)].concat();
    folder.write("mine.fm2", format!("version 3\nRAMInitOption 1\ncomment author me\n{opening}"));
    let result = folder.wreck("solve --rom game.nes --from mine.fm2 --no-fceux --json").exits(0).json();
    assert_eq!((&result["rules"], &result["best"]["steps"]), (&"golden".into(), &"S".into()));
    assert!(result["from"].as_str().unwrap().contains("in phase 1 at row 7, column 3, with the golden hammer"));
    let continued = folder.text("wreck-out/mine-continued-best.fm2");
    assert!([&opening, "RAMInitOption 1", "author me"].iter().all(|kept| continued.contains(kept)));

    let next = folder.wreck("solve --rom game.nes --from wreck-out/mine-continued-best.bk2 --no-replay").exits(0);
    next.says("Phase 2, golden rules").says("Phase 1 cleared in");

    // The phase that the opening cleared must not pass for one that was never reached.
    let astray = "solve --rom game.nes --from wreck-out/mine-continued-best.bk2 --phase 5 --no-fceux --json";
    let run = folder.wreck(astray).exits(1);
    assert_eq!(run.complains("the game is in phase 2, not 5").json()["best"]["replay"]["cleared"], false);
}

#[test]
fn a_bizhawk_opening_keeps_its_own_offset_and_lends_none_to_fceux() {
    let folder = with_rom("");
    let log = "|..|........|\n".repeat(30);
    let mut zip = zip::ZipWriter::new(fs::File::create(folder.path("mine.bk2")).unwrap());
    for (name, text) in [("Header.txt", "Platform NES"), ("Comments.txt", "wreck-offset 1"), ("Input Log.txt", &log)] {
        zip.start_file(name, zip::write::SimpleFileOptions::DEFAULT).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    let result = folder.wreck("solve --rom game.nes --from mine.bk2 --no-fceux --json").exits(0).json();
    let continued = folder.wreck("replay wreck-out/mine-continued-best.bk2 --rom game.nes --json").exits(0).json();
    assert_eq!([&result["best"]["replay"]["offset"], &continued["offset"]], [0, 1]);
}

#[test]
fn a_failure_names_its_step_and_saves_the_movie_and_the_screen() {
    let folder = Folder::new();
    folder.write("trapped.txt", level_with_bottom_row("OM_r1O______"));
    let run = folder.wreck("solve trapped.txt --enemies --frame-budget 20000 --json").exits(1);
    let replay = &run.complains("no way past step").complains("a lost life").json()["best"]["replay"];
    assert_eq!(replay["cleared"], false);
    let screen = image::open(folder.path(replay["screenshot"].as_str().unwrap())).unwrap().into_rgb8();
    assert!(screen.pixels().any(|pixel| pixel != screen.get_pixel(0, 0)));
    assert!(folder.text(replay["movie"].as_str().unwrap()).contains("|0|R.......|||"));
}

#[test]
fn doctor_measures_the_moves_and_notices_a_rule_that_differs() {
    let folder = Folder::new();
    folder.write("a.txt", level_with_bottom_row("MB113_______"));
    folder.wreck("cartridge a.txt level01 --alter short-blast --out game.nes").exits(0);
    let report = folder.wreck("doctor --rom game.nes --no-fceux --json").exits(0).json();
    let checks = report["checks"].as_array().unwrap();
    let differing = checks.iter().filter(|check| check["status"] == "differs").map(|check| &check["assumption"]);
    let differing: Vec<_> = differing.map(|assumption| assumption.as_str().unwrap()).collect();
    assert!(!differing.is_empty() && differing.iter().all(|assumption| assumption.contains("blast")), "{report:#}");
    assert!(["walk", "climb", "fall", "swing"].iter().all(|cost| report["costs"][cost].is_u64()), "{report:#}");
}

#[test]
fn doctor_tries_every_assumed_rule_and_tells_a_cartridge_that_has_others() {
    let folder = Folder::new();
    let with_status = |options: &str, status: &str| {
        folder.wreck(&format!("cartridge level01 --enemies --out game.nes {options}")).exits(0);
        let report = folder.wreck("doctor --rom game.nes --no-fceux --json").exits(0).json();
        let checks = report["checks"].as_array().unwrap().iter();
        let experiments =
            checks.skip_while(|check| !check["assumption"].as_str().unwrap().starts_with("Left or Right"));
        experiments
            .filter(|check| check["status"] == status)
            .map(|check| check["assumption"].to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(with_status("", "holds").len(), 19);
    let differing = with_status("--cartridge-version 1", "differs").concat();
    assert!(
        ["mid-swing", "pillar's tile", "A drum kills", "A wrench"].iter().all(|rule| differing.contains(rule)),
        "{differing}"
    );
}

#[test]
fn fceux_confirms_a_movie_for_a_cartridge_that_polls_for_vblank() {
    if has_fceux() {
        let folder = with_rom("--alter poll-vblank");
        let replay = &folder.wreck("solve b.txt --rom game.nes --json").exits(0).json()["best"]["replay"];
        assert_eq!((&replay["fceux"]["cleared"], &replay["fceux"]["frames"]), (&true.into(), &replay["frames"]));
        assert_ne!(replay["offset"], 0, "this cartridge is meant to need a shift");
    }
}

#[test]
fn a_broken_fceux_is_an_error_only_where_it_was_asked_for() {
    let folder = with_rom("");
    let solve = |flags: &[&str]| {
        Run::of(
            folder.command().env("WRECK_FCEUX", "nowhere").args(["solve", "a.txt", "--rom", "game.nes"]).args(flags),
        )
    };
    solve(&[]).exits(0).complains("going on without FCEUX").says("on tetanes-core only");
    solve(&["--fceux"]).exits(2).complains("cannot run FCEUX");
}

#[test]
fn phase_1_is_cleared_on_the_real_game() {
    let Some(rom) = std::env::var_os("WRECK_ROM").filter(|rom| !rom.is_empty()) else {
        return skip_aloud("set WRECK_ROM to your own Wrecking Crew ROM to run it");
    };
    let (folder, rom) = (Folder::new(), fs::canonicalize(rom).expect("WRECK_ROM names a file"));
    let result = Run::of(folder.command().args(["solve", "level01.ron", "--json", "--rom"]).arg(rom)).exits(0).json();
    let replay = &result["best"]["replay"];
    assert_eq!((&result["best"]["frames"], &replay["cleared"]), (&926.into(), &true.into()));
    assert_eq!(replay["cartridge"], "real", "WRECK_ROM is not the known ROM");
}

#[test]
fn a_prize_bomb_goes_into_the_cartridge_and_comes_back_from_import_and_from_a_movie() {
    let folder = Folder::new();
    let rows = format!("{}\"M1B_B_B___S_\"", "\"............\",".repeat(7));
    folder.write("prize.ron", format!("(rules: Game, prize: (7, 8), rows: [{rows}])"));
    folder.wreck("solve prize.ron --out .").exits(0);
    folder.wreck("replay prize-best.fm2").exits(0);
    folder.wreck("import --rom prize.nes --out phases").exits(0);
    let imported = folder.text("phases/phase100.ron");
    assert!(["rules: Game", "prize: (7, 8)", "S_=="].iter().all(|kept| imported.contains(kept)), "{imported}");
}
