use super::dump::{PROGRAM_BYTES, TITLE_BYTES};
use super::*;
use crate::console::Console;
use crate::host::archive::{self, gzip};
use crate::level::random::{from_bottom_rows, mutated};
use crate::level::{BuiltIn, Rules};

/// The header that catalogues list for the real game.
const NES_2: &[u8] = b"NES\x1A\x02\x01\0\x08\0\0\0\0\x02\0\0\x20";

fn level01() -> Level {
    BuiltIn::find("level01").unwrap().level()
}

fn image() -> Vec<u8> {
    practice_cartridge(&[level01()], PracticeOptions::default())
}

fn patched(at: usize, bytes: &[u8]) -> Vec<u8> {
    let mut image = image();
    image[at..at + bytes.len()].copy_from_slice(bytes);
    image
}

/// The same cartridge as people keep it, with what is wrong with each header.
fn dumps() -> Vec<(Vec<u8>, Option<&'static str>)> {
    let with_trainer = [&patched(6, &[4])[..HEADER_BYTES], &[0; TRAINER_BYTES], &image()[HEADER_BYTES..]].concat();
    let clean = image();
    let (program, tiles) = clean[HEADER_BYTES..].split_at(PROGRAM_BYTES);
    let header = |programs, tiles| patched(4, &[programs, tiles])[..HEADER_BYTES].to_vec();
    let blank = &vec![0xFF; PROGRAM_BYTES][..];
    vec![
        ([&header(4, 1), program, program, tiles].concat(), Some("overdump")),
        ([&header(2, 2), program, tiles, tiles].concat(), Some("overdump")),
        ([&header(4, 5), blank, program, tiles, blank].concat(), Some("overdump")),
        ([&header(8, 1), program, blank, program, blank, tiles].concat(), Some("overdump")),
        (patched(0, NES_2), None),
        (image(), None),
        (patched(7, &[8, 0, 0, 0, 0, 0, 0, 0, 1]), None),
        ([image(), vec![b' '; TITLE_BYTES]].concat(), None),
        (with_trainer, None),
        (patched(7, b"DiskDude!"), Some("junk")),
        (patched(6, &[0x44]), Some("wrong mapper")),
        (patched(4, &[4, 0]), Some("wrong size")),
        (patched(9, &[1]), Some("PAL")),
        (image()[HEADER_BYTES..].into(), Some("no iNES header")),
    ]
}

#[test]
fn any_header_gives_the_same_cartridge() {
    for (file, flaw) in dumps() {
        let zipped = archive::pack(&[("info.txt", b"about"), ("roms/Game", &file)]);
        for rom in [&file, &zipped, &gzip(&file), &gzip(&zipped)].map(|file| Rom::parse(file).unwrap()) {
            assert!(
                rom.answers_to(RomHash::md5_of(dump::after_header(&file))) && rom.answers_to(RomHash::sha1_of(&file))
            );
            assert_eq!((rom.cartridge, rom.image() == image()), (Cartridge::Practice, true));
            assert_eq!(rom.header_flaw.is_some(), flaw.is_some());
            assert!(rom.header_flaw.unwrap_or("").contains(flaw.unwrap_or("")), "{:?}", rom.header_flaw);
        }
    }
}

#[test]
fn the_real_game_is_known_by_its_body_even_if_no_phase_decodes() {
    // A made-up body and its hash stand in for the real game's.
    let body = [0x11, 0x12].repeat(BODY_BYTES / 2);
    let md5 = RomHash::md5_of(&body).hex();
    let overdump = [b"NES\x1A\x09\x09\xFF\xFFgarbage!", &body[..], &[0; 9000]].concat();
    for mirroring in [0, 1] {
        let (usual, nes_2) = (with_header(mirroring, &body), [NES_2, &body].concat());
        let real = Catalogued { body_md5: &md5, file_sha1: &RomHash::sha1_of(&usual).hex() };
        for (file, has_flaw) in [(&body, true), (&overdump, true), (&usual, false), (&nes_2, false)] {
            let rom = Rom::identify(file, &real).unwrap();
            assert_eq!(
                (rom.cartridge, rom.body() == body, rom.header_flaw.is_some()),
                (Cartridge::Real, true, has_flaw)
            );
            assert!(rom.answers_to(RomHash::sha1_of(&usual)) && rom.answers_to(RomHash::sha1_of(&nes_2)));
        }
    }
    assert!(Rom::parse(&body).is_err());
}

#[test]
fn a_level_table_under_another_program_is_an_unknown_rom() {
    assert_eq!(Rom::parse(&patched(HEADER_BYTES, b"hack")).unwrap().cartridge, Cartridge::Unknown);
}

#[test]
fn other_files_are_refused_by_cause() {
    let mut rng = fastrand::Rng::with_seed(1);
    let noise: Vec<u8> = (0..BODY_BYTES).map(|_| rng.u8(..)).collect();
    for (file, cause) in [
        (with_header(0, &noise), "another game: its MD5"),
        ([&patched(4, &[8, 16])[..], &noise.repeat(5)].concat(), "another game, with 128 KiB of program"),
        (gzip(&vec![0; 5 << 20]), "larger than the 4 MB limit"),
        (gzip(&image())[..999].into(), "its gzip is damaged or cut short"),
        (image()[..30_000].into(), "cut short: it ends 29984 bytes after the header"),
        (image()[..9].into(), "cut short within its header"),
        (b"version 3\n".into(), "not an NES ROM"),
        (Vec::new(), "empty"),
        (b"7z\xBC\xAF\x27\x1C".into(), "7z archive"),
        (b"UNIF\x07\0\0\0".into(), "a UNIF ROM"),
        (archive::pack(&[("a.nes", b""), ("b.nes", b"")]), "holds 2 ROMs"),
        (archive::pack(&[("a.txt", b""), ("b.txt", b"")]), "holds no ROM"),
        (archive::pack(&[("a.nes", &vec![0; 5 << 20])]), "unzipped, it is larger than the 4 MB limit"),
    ] {
        let message = Rom::parse(&file).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_header_alone_never_makes_a_mismatch() {
    let dirty = patched(7, b"DiskDude!");
    let rom = Rom::parse(&patched(6, &[0x40])).unwrap();
    let twice = &dumps()[0].0;
    for file in [&image()[..], &image()[HEADER_BYTES..], &dirty, &patched(0, NES_2), twice, &twice[HEADER_BYTES..]] {
        assert!(rom.answers_to(RomHash::sha1_of(file)) && rom.answers_to(RomHash::md5_of(file)));
    }
    assert!(!rom.answers_to(RomHash::sha1_of(&patched(5000, b"other"))));
}

#[test]
fn a_layout_is_found_with_or_without_its_enemies() {
    let level = |row| from_bottom_rows(Rules::Full, &[row]);
    let levels = [level01(), level("M1__e_______"), level("M1__r_______")];
    let rom = Rom::parse(&practice_cartridge(&levels, PracticeOptions::default())).unwrap();
    let found = ["M1__r_______", "M1__________", "M2__________"].map(|row| rom.find(&level(row)));
    assert_eq!(found, [Some(3), Some(2), None]);
}

#[test]
fn mutated_roms_never_panic() {
    let mut rng = fastrand::Rng::with_seed(5);
    let (image, zipped) = (image(), archive::pack(&[("a.nes", &image())]));
    let mut accepted = 0;
    for round in 0..450 {
        let file = match round % 3 {
            0 => mutated(&mut rng, &image),
            1 => [&mutated(&mut rng, &image[..HEADER_BYTES])[..], &image[HEADER_BYTES..]].concat(),
            _ => mutated(&mut rng, &zipped),
        };
        if let Ok(rom) = Rom::parse(&file) {
            rom.power_on(InitialRam::Zeros).run_frame(crate::movie::Buttons::NONE);
            accepted += 1;
        }
    }
    assert!((20..400).contains(&accepted), "{accepted}");
}
