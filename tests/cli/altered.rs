//! The practice cartridge's source, and cartridges made of it in which documented facts are false.

use std::path::Path;
use std::{env, fs};

use fastrand::Rng;
use wreck::CartridgeVersion;

use crate::assembling::{build, edit, rebuilt};
use crate::harness::{Folder, has_fceux, level_with_bottom_row};

type Edits = Vec<(String, String)>;

/// Where the altered cartridges count their cleared phases, lost lives, and frames in play.
const COUNTERS: usize = 0x470;

/// Set `WRECK_UPDATE_CARTRIDGE` to write the newest version anew, which is right only until it is released.
#[test]
fn the_source_assembles_to_the_newest_version() {
    let (image, offsets) = build(&[]);
    for (ending, built) in [("nes", image), ("offsets", offsets.into_bytes())] {
        let kept = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("cartridge/versions/{}.{ending}", CartridgeVersion::default()));
        if env::var_os("WRECK_UPDATE_CARTRIDGE").is_some() {
            fs::write(&kept, &built).unwrap();
        }
        assert!(fs::read(&kept).unwrap() == built, "{} differs, and a released version never changes", kept.display());
    }
}

fn define(name: &str, old: &str, new: usize) -> (String, String) {
    edit(&format!("@defn {name}, {old}"), format!("@defn {name}, {new}"))
}

/// Code that runs first at a label.
fn at(label: &str, code: &str) -> (String, String) {
    edit(&format!("\n{label}:\n"), format!("\n{label}:\n{}\n", code.replace("; ", "\n")))
}

/// One of each kind, with figures drawn from `random`.
fn alterations(random: &mut Rng) -> Vec<Edits> {
    let (jingle, period) = (random.choice([9, 10, 13]).unwrap(), random.choice([3, 7]).unwrap());
    vec![
        vec![define("lives", "$90", random.usize(0x93..0x98))],
        vec![define("swing_count", "$5D", random.usize(0x98..0x9C))],
        vec![define("shown_x", "$0309", random.usize(0x311..0x313))],
        vec![define("shown_y", "$0315", random.usize(0x316..0x318))],
        vec![define("coin_cell", "$034F", random.usize(0x448..0x460))],
        vec![define("FRAME_RULE", "11", random.usize(5..16))],
        vec![define("MUSIC_PAUSE", "11", random.choice([3, 12, 14]).unwrap())],
        vec![define("MUSIC_CLEARED", "6", random.choice([5, 8]).unwrap())],
        vec![define("BYTE_RUBBLE", "$10", random.usize(0x20..0x30))],
        vec![edit("lda paused_wait_frames", "lda countdown")],
        vec![edit("BUTTONS_SWING, BUTTON_A | BUTTON_B", "BUTTONS_SWING, BUTTON_B")],
        vec![edit("bit pressed\n", format!("lda frame_counter\nand #{period}\nbeq .look\nrts\n.look:\nbit held\n"))],
        vec![
            at("break_cell", &format!("pha; lda #{jingle}; sta music; lda #{}; sta $0478; pla", random.u8(10..30))),
            at("draw_phase", "lda $0478; beq .quiet; dec $0478; bne .quiet; lda #MUSIC_PHASE; sta music; .quiet:"),
        ],
    ]
}

/// The enemies' pace follows a seed that the main loop stirs, and the start-up takes emulators different times.
fn luck() -> Edits {
    let pace = "lda seed\nand #$7F\nadc pace, x\nclc\nadc enemy_paces";
    vec![
        edit("lda busy_loop", "lda #1"),
        edit("lda poll_vblank", "lda #1"),
        edit("lda pace, x\n    clc\n    adc enemy_paces", pace),
    ]
}

/// A folder with `game.nes`.
fn with_cartridge(mut edits: Edits) -> Folder {
    let folder = Folder::new();
    folder.write("a.txt", format!("{}O_H___H____O\nOMH_2_H_r_1O\n", "............\n".repeat(6)));
    folder.write("b.txt", level_with_bottom_row("2M_1________"));
    folder.wreck("cartridge b.txt a.txt --enemies --out usual.nes").exits(0);
    edits.extend([
        at("phase_cleared", "inc $0470"),
        at("lose_life", "inc $0471"),
        at("play_frame", "inc $0472; bne .counted; inc $0473; .counted:"),
    ]);
    folder.write("game.nes", rebuilt(&folder.read("usual.nes"), &edits));
    folder
}

/// Runs phases 4 and 5, with the bonus stage between them, and holds what is said to the cartridge's own counters.
fn assert_runs(folder: &Folder, options: &str) -> serde_json::Value {
    let result = folder.wreck(&format!("run --rom game.nes --phases 4-5 --effort 0 --json {options}")).exits(0).json();
    folder.wreck("replay wreck-out/run.fm2 --rom game.nes --core search --trace ram.bin").exits(0);
    let trace = folder.read("ram.bin");
    let [cleared, lost, low, high] = trace[trace.len() - 2048 + COUNTERS..][..4] else { unreachable!() };
    // The frame that clears a phase is counted there, and not on its clock.
    assert_eq!((cleared, lost, &result["frames"]), (2, 0, &(u16::from_le_bytes([low, high]) - 2).into()));
    assert_eq!(result["bk2_replay"]["cleared"], true);
    result
}

#[test]
fn cartridges_with_false_facts_are_learnt_and_run() {
    for seed in 0..4 {
        let random = &mut Rng::with_seed(seed);
        let edits = alterations(random).into_iter().filter(|_| seed == 0 || random.bool()).flatten().collect();
        assert_runs(&with_cartridge(edits), "--no-fceux");
    }
}

#[test]
fn what_is_given_up_is_said_and_calibration_is_kept() {
    let folder = with_cartridge(vec![edit("lda paused_wait_frames", "lda countdown")]);
    let solve = || {
        folder
            .wreck("solve --rom game.nes --phase 1 --no-replay")
            .exits(0)
            .complains("movies do without shorter intros")
            .stdout
            .len()
    };
    solve();
    let cached = fs::read_dir(folder.path(".cache")).unwrap().next().unwrap().unwrap().path();
    let learnt = fs::read(&cached).unwrap();
    fs::write(&cached, String::from_utf8_lossy(&learnt).replace("shorter intros", "anything")).unwrap();
    solve();
    assert_eq!(fs::read(cached).unwrap(), learnt);
}

#[test]
fn where_luck_depends_on_cycles_each_movie_is_made_for_its_own_emulator() {
    let folder = with_cartridge(luck());
    let result = assert_runs(&folder, "--no-fceux");
    assert_eq!([&result["confirmed_on"], &result["bk2_replay"]["confirmed_on"]], ["search-core", "tetanes-core"]);
    assert_eq!([&result["emulator"], &result["bk2_replay"]["emulator"]], ["fceux", "neshawk"]);
    let compared = folder.wreck("compare wreck-out/run.fm2 --rom game.nes --effort 0 --json").exits(0).json();
    assert_eq!(compared[0]["frames"], result["phases"][0]["frames"]);
    folder.wreck("replay wreck-out/run.fm2 --rom game.nes --gif run.gif").exits(2).complains("give the BK2");
    if has_fceux() {
        let replay = folder.wreck("replay wreck-out/run.fm2 --rom game.nes --fceux --json").exits(0).json();
        assert_eq!([&replay["confirmed_on"], &replay["fceux"]["frames"]], [&"fceux".into(), &result["frames"]]);
        folder.wreck("doctor --rom game.nes --cores --timing fceux --frames 600").exits(0).says("The cores agree");
    }
}

#[test]
fn another_game_of_the_same_size_is_refused_with_the_reason() {
    let folder = with_cartridge(vec![edit("bne start_game", "nop")]);
    folder.wreck("doctor --rom game.nes --no-fceux").exits(1).says("FAILS");
    let mut image = folder.read("game.nes");
    image[16..][..0x1980].fill(0);
    folder.write("other.nes", image);
    folder
        .wreck("run --rom other.nes")
        .exits(2)
        .complains("this is another game")
        .complains("never shows a phase's intro");
}
