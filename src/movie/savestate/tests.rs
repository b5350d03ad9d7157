//! Savestates as FCEUX writes them, and damaged ones.

use std::io::Read;

use fastrand::Rng;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use itertools::Itertools;

use super::Savestate;
use crate::console::{Console, Timing};
use crate::game::rom::Rom;
use crate::movie::{Buttons, InitialState, Movie, Origin, Quirk, Switch, encoding};
use crate::replay::Label;

/// Saved by FCEUX 2.6.5 after 400 frames of the movie below.
const STATE: &[u8] = include_bytes!("../../../tests/savestates/400.fc0");
const MOVIE: &[u8] = include_bytes!("../../../tests/released/cartridge-2/run.fm2");

fn chunks() -> Vec<u8> {
    let mut bytes = Vec::new();
    ZlibDecoder::new(&STATE[16..]).read_to_end(&mut bytes).unwrap();
    bytes
}

fn header(size: usize, compressed: u32) -> Vec<u8> {
    [&STATE[..4], &u32::try_from(size).unwrap().to_le_bytes(), &STATE[8..12], &compressed.to_le_bytes()].concat()
}

fn uncompressed(chunks: &[u8]) -> Vec<u8> {
    [&header(chunks.len(), u32::MAX), chunks].concat()
}

fn place_of(chunks: &[u8], field: [u8; 4]) -> usize {
    chunks.windows(4).position(|name| name == field).unwrap()
}

/// With other bytes from the start of a field's name on.
fn edited(field: [u8; 4], offset: usize, bytes: &[u8]) -> Vec<u8> {
    let mut chunks = chunks();
    let place = place_of(&chunks, field) + offset;
    chunks[place..][..bytes.len()].copy_from_slice(bytes);
    uncompressed(&chunks)
}

fn fm2(savestate: &str) -> Vec<u8> {
    format!("version 3\nport0 1\nsavestate {savestate}\n|1|.......A|||\n").into()
}

fn cartridge() -> Rom {
    Label::read(&Movie::parse(MOVIE).unwrap()).unwrap().practice.unwrap().rom()
}

#[test]
fn every_form_gives_the_same_state() {
    let plain = uncompressed(&chunks());
    let hex = format!("0x{:02X}", plain.iter().format(""));
    let rewritten = Movie::parse(&plain).unwrap().to_fm2();
    for file in [STATE.into(), plain, fm2(&encoding::encode(STATE)), fm2(&hex), rewritten] {
        let movie = Movie::parse(&file).unwrap();
        assert_eq!((movie.origin(), &movie.quirks[..]), (Origin::Savestate, &[][..]));
        assert_eq!(movie.saved().unwrap(), &Savestate::parse(STATE).unwrap());
    }
}

#[test]
fn a_reset_in_the_first_frame_is_no_power_on() {
    assert_eq!(Movie::parse(&fm2(&encoding::encode(STATE))).unwrap().frames[0].switch, Some(Switch::Reset));
}

#[test]
fn a_state_from_a_movie_names_its_rom_and_is_written_without_that_movie() {
    let during = [&chunks()[..], &[7], &u32::try_from(MOVIE.len()).unwrap().to_le_bytes(), MOVIE].concat();
    let movie = Movie::parse(&uncompressed(&during)).unwrap();
    assert_eq!((movie.frames.len(), &movie.rom_hashes[..]), (0, &[cartridge().md5()][..]));
    assert!(movie.saved().unwrap().movie().is_some());
    assert!(Movie::parse(&movie.to_fm2()).unwrap().saved().unwrap().movie().is_none());
}

#[test]
fn a_state_between_two_dots_is_of_a_pal_console() {
    let movie = Movie::parse(&edited(*b"ICou", 8, &(-45_i32).to_le_bytes())).unwrap();
    assert_eq!(movie.quirks, [Quirk::Region("PAL")]);
}

#[test]
fn a_bad_state_is_refused_by_cause() {
    let mut bomb = Vec::new();
    ZlibEncoder::new(std::io::repeat(0).take(20 << 20), Compression::fast()).read_to_end(&mut bomb).unwrap();
    let line = encoding::encode(STATE);
    for (file, cause) in [
        (STATE[..10].into(), "it ends within its header"),
        (STATE[..600].into(), "it cannot be unpacked"),
        (uncompressed(&chunks())[..600].into(), "it holds less than the"),
        ([header(20 << 20, 0), bomb.clone()].concat(), "larger than the 16 MB limit for a savestate"),
        ([header(1000, 0), bomb].concat(), "it holds more than the 1000 bytes"),
        (uncompressed(&chunks()[..3000]), "its chunks do not add up"),
        (uncompressed(&[0; 10_000]), "its chunks do not add up"),
        (edited(*b"RAM\0", 0, b"ROM"), "it lacks the field `RAM`"),
        (edited(*b"SPRA", 4, &[9]), "the fields of chunk 3 do not add up"),
        (edited(*b"XOFF", 8, &[8]), "`XOFF` holds 8, which is not in 0..=7"),
        (edited(*b"JAMM", 8, &[1]), "the game had crashed"),
        (edited(*b"WRAM", 0, b"DREG"), "another board than NROM"),
        (fm2("base64:!"), "line 3, column 1: the savestate is damaged: it is not all base64"),
        (fm2(&encoding::encode(b"FCS\xFF\0")), "a savestate of the old FCEU"),
        (fm2(&format!("{line}\nsavestate {line}")), "line 4, column 1: this is a second savestate"),
    ] {
        let message = Movie::parse(&file).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_state_that_is_not_on_its_way_to_the_main_loop_is_of_another_rom() {
    let rom = cartridge();
    let at = |address: &[u8]| rom.may_have_saved(&Savestate::parse(&edited(*b"PC\0\0", 8, address)).unwrap());
    assert!(rom.may_have_saved(&Savestate::parse(STATE).unwrap()));
    // The start-up code does lead there, with RAM wiped.
    assert!(!at(&rom.program()[0x7FFC..0x7FFE]) && !at(&[0, 5]));
}

/// Each damaged state is refused, or else runs on both cores. Returns how many ran.
fn fuzz(seeds: std::ops::Range<u64>) -> usize {
    let (rom, chunks) = (cartridge(), chunks());
    // Most bytes are memory, which may hold anything, so the damage is aimed at the small fields around it.
    let fields = [*b"PC\0\0", *b"JAMM", *b"PPUR", *b"RADD", *b"JYRB", *b"FHCN", *b"LEN0", *b"5ACC", *b"5SHF", *b"WRAM"];
    let places = fields.map(|field| place_of(&chunks, field));
    let runs = |seed: &u64| {
        let (random, mut chunks) = (&mut Rng::with_seed(*seed), chunks.clone());
        for _ in 0..random.usize(1..5) {
            let place = random.choice(places).unwrap() + random.usize(..80) - 5;
            chunks[place] = [0, 1, 0x7F, 0x80, 0xFF, random.u8(..)][random.usize(..6)];
        }
        let mut file = match random.u8(..8) {
            0 => STATE.into(),
            1 => fm2(&encoding::encode(STATE)),
            _ => uncompressed(&chunks),
        };
        if file.len() < chunks.len() || random.u8(..8) == 0 {
            let (place, length) = (random.usize(..file.len().min(1000)), file.len());
            file[place] = random.u8(..);
            file.truncate(random.usize(..4 * length));
        }
        let Some(state) = Movie::parse(&file).ok().and_then(|movie| movie.savestate) else { return false };
        assert_eq!(Savestate::parse(&state.to_bytes()).unwrap().ram, state.ram);
        let timing = if seed.is_multiple_of(8) { Timing::Hardware } else { Timing::Fceux };
        rom.start(InitialState::Saved(&state), timing).hold(Buttons::A, 3).console.switch(Switch::Reset);
        true
    };
    seeds.filter(runs).count()
}

#[test]
fn damaged_states_never_panic() {
    assert!((100..2900).contains(&fuzz(0..3000)));
}

#[test]
#[ignore = "takes minutes"]
fn many_more_damaged_states_never_panic() {
    assert!(fuzz(3000..1_000_000) > 10_000);
}
