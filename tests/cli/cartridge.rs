use crate::harness::Folder;

const LEVEL: &str =
    "............\n............\n............\n............\n............\n............\n............\nM1__________\n";

#[test]
fn a_cartridge_holds_its_levels_as_phases() {
    let folder = Folder::new();
    folder.write("mine.txt", LEVEL);
    folder.wreck("cartridge level01 mine.txt --out pack.nes").exits(0).says("practice cartridge with 2 levels");
    let rom = folder.read("pack.nes");
    assert_eq!((&rom[..4], rom.len()), (&b"NES\x1a"[..], 16 + 0x8000 + 0x2000));
    let second_phase = &rom[16 + 0xC0..][..48];
    assert_eq!(second_phase[41..44], [0x88, 0xF2, 0x00]);
}

#[test]
fn each_option_changes_the_cartridge_and_is_named() {
    let folder = Folder::new();
    let make = |options: &str, words: &str| {
        folder.wreck(&format!("cartridge level01 --out a.nes {options}")).exits(0).says(words);
        folder.read("a.nes")
    };
    let (plain, golden) = (make("", "plain hammer, enemies off"), make("--golden", "golden hammer"));
    assert_ne!(plain, golden);
    assert_eq!(make("--rules golden", "golden hammer"), golden);
    assert_ne!(make("--enemies", "enemies on"), plain);
    assert_ne!(make("--alter lag", "altered (lag)"), plain);
}

#[test]
fn bad_input_writes_nothing() {
    let folder = Folder::new();
    folder.write("mine.txt", LEVEL);
    folder.wreck("cartridge level01 missing.ron --out a.nes").exits(2).complains("missing.ron");
    folder.wreck("cartridge level01 --out a.nes --alter laggy").exits(2).complains("lag");
    folder.wreck(&format!("cartridge {} --out a.nes", "level01 ".repeat(101))).exits(2).complains("holds 100");
    assert!(!folder.path("a.nes").exists());
    folder.wreck("cartridge mine.txt --out mine.txt").exits(2).complains("one of the inputs");
    assert_eq!(folder.text("mine.txt"), LEVEL);
}

#[test]
fn a_folder_stands_for_the_levels_in_it() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("pack")).unwrap();
    folder.write("pack/a.txt", LEVEL);
    folder.write("pack/b.txt", LEVEL.replace("M1_", "M_1"));
    folder.wreck("cartridge pack --out folder.nes").exits(0).says("with 2 levels");
    folder.wreck("cartridge pack/a.txt pack/b.txt --out files.nes").exits(0);
    assert_eq!(folder.read("folder.nes"), folder.read("files.nes"));
}
