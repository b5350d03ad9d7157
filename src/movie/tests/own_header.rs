//! A movie that is read and written again is still its owner's.

use super::*;
use crate::replay::Label;

/// As a continuation does it: into step with the emulator here and back, with more frames, subtitles and a label.
fn continued(file: &[u8], offset: i8) -> Movie {
    let mut movie = Movie::parse(file).unwrap().shifted(-offset);
    movie = movie.played_on("ours", vec![RomHash::md5_of(b"body"), RomHash::sha1_of(b"file")], |_| false);
    movie.subtitles.push(Subtitle::new(movie.frames.len(), "1/1 swing"));
    movie.frames.push(Buttons::A.into());
    movie = movie.shifted(offset);
    Label { offset: Some(offset), ..Label::default() }.write(&mut movie);
    movie
}

fn continued_fm2(text: &str) -> String {
    String::from_utf8(continued(format!("version 3\n{text}").as_bytes(), 0).to_fm2()).unwrap()
}

#[test]
fn header_lines_of_any_bytes_come_back_unchanged() {
    let mut rng = fastrand::Rng::with_seed(12);
    let starts =
        ["comment ", "comment author ", "comment\t", "subtitle 0 ", "subtitle 9999 ", "subtitle ", "guid ", "x"];
    let starts = [&starts[..], &["romFilename ", "rerecordCount ", "NewPPU ", "emuVersion ", " #", ""]].concat();
    for _ in 0..500 {
        let mut header = b"version 3\n".to_vec();
        for _ in 0..rng.usize(..12) {
            header.extend(rng.choice(&starts).unwrap().bytes());
            // Any bytes but those that end the line, or that start a frame.
            header.extend((0..rng.usize(..24)).map(|_| rng.u8(..)).filter(|byte| !b"\r\n|".contains(byte)));
            header.extend(rng.choice(["\n", "\r\n", "\r"]).unwrap().bytes());
        }
        let movie = continued(&[&header[..], b"|0|........|||\n|0|.......A|||\n"].concat(), rng.i8(-1..=1));
        let written = movie.to_fm2();
        assert!(written.starts_with(&header), "{}\n{}", header.escape_ascii(), written.escape_ascii());
        for file in [written, movie.to_bk2()] {
            assert_eq!(Movie::parse(&file).unwrap().frames, movie.frames);
        }
    }
}

#[test]
fn only_what_has_become_untrue_is_changed() {
    let header = "length 1\npalFlag 1\nromFilename his\nromChecksum 0x00112233445566778899aabbccddeeff\nport0 0\n\
                  RAMInitOption 3\nRAMInitSeed 7\ncomment wreck-offset 1\ncomment wreck-levels are fun\nbinary 1\n|\0";
    let checksum = RomHash::md5_of(b"body").base64();
    let expected = format!(
        "version 3\nlength 2\npalFlag 0\nromFilename ours\nromChecksum {checksum}\nport0 1\n\
         RAMInitOption 3\nRAMInitSeed 7\ncomment wreck-levels are fun\nbinary 0\nguid "
    );
    let written = continued_fm2(header);
    assert!(written.starts_with(&expected), "{written}");
    assert_eq!(fm2(header).unwrap().losses().len(), 2);
}

#[test]
fn frames_have_a_field_for_each_device_that_is_declared() {
    for (ports, frame) in [
        ("port1 1", "|0|.......A|........||\n"),
        ("port1 2", "|0|.......A|000 000 0 0 0||\n"),
        ("fourscore 1", "|0|.......A|........|........|........||\n"),
    ] {
        assert!(continued_fm2(&format!("{ports}\n{frame}")).ends_with(&frame.repeat(2)), "{ports}");
    }
}

#[test]
fn a_subtitle_that_moves_keeps_its_words() {
    let movie = Movie::parse(b"version 3\r\nsubtitle 9 \x83\x65 2\r\n|0|........|||\r\n").unwrap();
    assert!(movie.shifted(1).to_fm2().starts_with(b"version 3\r\nsubtitle 10 \x83\x65 2\r\n"));
}

#[test]
fn a_bk2_keeps_its_header_comments_settings_and_columns() {
    let hash = RomHash::sha1_of(b"file").hex();
    let header = [
        format!("\u{feff}MovieVersion BizHawk v2.0.0\r\nPlatform NES\r\nCore QuickNes\r\nSHA1 {hash}\r\n").as_bytes(),
        b"GameName his\r\nAuthor Ren\xE9\r\nrerecordCount 77\r\nNew thing\r\n\r\n",
    ]
    .concat();
    let key = "LogKey:#Reset|Power|#P1 Up|P1 Down|P1 Left|P1 Right|P1 Start|P1 Select|P1 B|P1 A|#P2 X|P2 Fire|";
    let (log, counted) = (format!("{key}\n|..|U.......|  128,.|\n"), [&header[..], b"CycleCount 5\r\n"].concat());
    let kept: [(&str, &[u8]); 3] = [
        ("Comments.txt", b"comment \x83\x65\r\n\r\n"),
        ("Subtitles.txt", b"subtitle 0 1 2 30 FF00FF00 \xE9t\xE9\r\n"),
        ("SyncSettings.json", b"{\"o\": {\"$type\": \"Quick\", \"Z\": 1, \"A\": 2}}\r\n"),
    ];
    let file = archive::pack(&[&kept[..], &[("Header.txt", &counted), ("Input Log.txt", log.as_bytes())]].concat());
    let movie = continued(&file, 0);
    let written = movie.to_bk2();
    assert_eq!(member(&written, "header.txt"), header);
    assert_eq!(member(&written, "syncsettings.json"), kept[2].1);
    assert!(kept.iter().all(|(name, bytes)| member(&written, &name.to_lowercase()).starts_with(bytes)));
    let log = format!("[Input]\n{log}|..|.......A|  128,.|\n[/Input]\n");
    assert_eq!(member(&written, "input log.txt"), log.as_bytes());

    let other = String::from_utf8(movie.to_fm2()).unwrap();
    assert!(other.contains("\nrerecordCount 77\n") && other.contains("\ncomment author René\n"), "{other}");
}

#[test]
fn an_fm2s_author_and_count_reach_the_bk2() {
    let author = encoding_rs::SHIFT_JIS.encode("山田太郎").0;
    let file = [b"version 3\nrerecordCount 12\ncomment author ", &*author, b"\n|0|........|||"].concat();
    let header = String::from_utf8(member(&continued(&file, 0).to_bk2(), "header.txt")).unwrap();
    assert!(header.contains("\nAuthor 山田太郎\nrerecordCount 12\n"), "{header}");
    assert!(Movie::parse(&file).unwrap().losses()[0].contains("not UTF-8"));
}

#[test]
fn a_bk2_played_on_another_console_and_rom_says_so() {
    let header = format!("PAL 1\nGameName his\nSHA1 {}\n", "1".repeat(40));
    let file = with_settings(&header, r#"{"o":{"RegionOverride":3,"Other":true}}"#);
    let written = continued(&file, 0).to_bk2();
    let read = Movie::parse(&written).unwrap();
    assert_eq!((&*read.rom_name, read.rom_hashes[1], read.quirks), ("ours", RomHash::sha1_of(b"file"), vec![]));
    assert_eq!(member(&written, "syncsettings.json"), b"{\"o\":{\"RegionOverride\":1,\"Other\":true}}\n");
}

#[test]
fn a_blank_hash_names_no_rom_and_is_filled_in() {
    for blank in ["0", "base64:AAAAAAAAAAAAAAAAAAAAAA==", &"0".repeat(40), "base64:?", "unknown"] {
        let fm2 = format!("version 3\nromChecksum {blank}\n|0|........|||").into_bytes();
        let bk2 = with_settings(&format!("SHA1 {blank}"), "");
        for (file, write) in [(fm2, Movie::to_fm2 as fn(&Movie) -> _), (bk2, Movie::to_bk2)] {
            let (before, after) = (meaning(&file), meaning(&write(&continued(&file, 0))));
            assert_eq!((before.rom_hashes, before.quirks), (vec![], vec![Quirk::BlankHash]), "{blank}");
            assert_eq!((after.rom_hashes[0], after.quirks), (RomHash::md5_of(b"body"), vec![]), "{blank}");
        }
    }
}
