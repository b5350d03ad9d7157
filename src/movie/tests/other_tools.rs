//! Files in the forms that other tools write.

use std::io::{self, Read, Seek, SeekFrom};

use super::*;

/// A file that counts the bytes read from it.
struct Counted(Cursor<Vec<u8>>, usize);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|length| self.1 += length)
    }
}

impl Seek for Counted {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

#[test]
fn a_log_with_no_key_has_the_columns_of_its_core() {
    for key in ["", "LogKey:\n", "LogKey: #|\n"] {
        let log = format!("[Input]\n{key}|..|U......A|........|\n|r.|........|........|\n");
        for (core, (at, switch)) in [("NesHawk", (2, Switch::Power)), ("QuickNes", (1, Switch::Reset))] {
            let movie = bk2(&format!("Core {core}"), &log).unwrap();
            assert_eq!((movie.frames[0].buttons, movie.frames[at].switch), (Buttons::UP | Buttons::A, Some(switch)));
            assert_eq!((Movie::parse(&movie.to_bk2()).unwrap().frames, movie.quirks), (movie.frames, vec![]));
        }
    }
    assert_eq!(bk2("", "|..|........|.......A|").unwrap().quirks, [Quirk::OtherPads]);
}

#[test]
fn members_are_found_whatever_their_ending_and_a_branch_is_not_the_movie() {
    for (header, log) in [("Header", "Input Log"), ("run/HEADER.cfg", "run/input log.txt.bak")] {
        let branch =
            log.replace("Input Log", "Branches/Header.json").replace("input log.txt.bak", "Branches/Header.json");
        let files: [(&str, &[u8]); 3] = [(&branch, b"Platform SNES"), (header, b"Author me"), (log, b"|..|.......A|")];
        assert_eq!(Movie::parse(&archive::pack(&files)).unwrap().author.as_deref(), Some("me"));
    }
}

#[test]
fn the_settings_give_the_region_and_the_ram() {
    for (header, setting, quirks, ram) in [
        ("", r#""RegionOverride":1,"InitialWRamStatePattern":null"#, vec![], InitialRam::Pattern),
        ("PAL 1", r#""RegionOverride":3"#, vec![Quirk::Region("Dendy")], InitialRam::Pattern),
        ("", r#""RegionOverride":"PAL""#, vec![Quirk::Region("PAL")], InitialRam::Pattern),
        ("", r#""RegionOverride":9"#, vec![Quirk::Region("non-NTSC")], InitialRam::Pattern),
        ("", r#""InitialWRamStatePattern":"//8=""#, vec![], InitialRam::Ones),
        ("", r#""InitialWRamStatePattern":[0,0,0,0,255,255,255,255]"#, vec![], InitialRam::Pattern),
        ("", r#""InitialWRamStatePattern":[0,1]"#, vec![Quirk::OtherRam], InitialRam::Pattern),
        ("", r#""BoardProperties":{"mirroring":"h"}"#, vec![Quirk::OtherSettings], InitialRam::Pattern),
        ("", "cut short", vec![Quirk::OtherSettings], InitialRam::Pattern),
    ] {
        let movie = Movie::parse(&with_settings(header, &format!("{{\"o\":{{{setting}}}}}"))).unwrap();
        assert_eq!((movie.quirks, movie.initial_ram), (quirks, ram), "{setting}");
    }
}

#[test]
fn the_saved_states_of_a_project_are_not_read() {
    let mut states = vec![0; 2 << 20];
    fastrand::Rng::with_seed(4).fill(&mut states);
    let text = [b"version 3\nlength 1\n|0|.......A|||\n", &states[..]].concat();
    let binary = [b"version 3\nbinary 1\nlength 1\n|\0\x01", &states[..]].concat();
    let tasproj = archive::pack(&[("GreenZone", &states), ("Header.txt", b""), ("Input Log.txt", b"|..|.......A|")]);
    for project in [archive::pack(&[("run.fm3", &binary)]), text, binary, tasproj] {
        let zipped = archive::pack(&[("notes", b"version 3 of my run"), ("run", &project)]);
        let mut file = Counted(Cursor::new(project), 0);
        assert_eq!(buttons(&Movie::read(&mut file).unwrap()), [Buttons::A]);
        assert!(file.1 < 1 << 18, "{} bytes were read", file.1);
        let piped = Contents::of_stream(&file.0.get_ref()[..], Limit::MOVIE).and_then(Movie::from_contents);
        assert_eq!(buttons(&piped.unwrap()), [Buttons::A]);
        let is_too_deep = archive::is_zip(file.0.get_ref()) && file.0.get_ref()[30..].starts_with(b"run.fm3");
        assert_eq!(Movie::parse(&zipped).is_err(), is_too_deep);
    }
}

#[test]
fn a_finished_movie_comes_before_a_project_and_two_of_a_kind_are_refused() {
    let (movie, project) = (b"version 3\n|0|.......A|||", b"version 3\n|0|......B.|||");
    let document = archive::pack(&[("[Content_Types].xml", b"")]);
    let zip = |files: &[(&str, &[u8])]| Movie::parse(&archive::pack(files));
    assert_eq!(buttons(&zip(&[("a.fm3", project), ("a.fm2", movie), ("header.txt", b"")]).unwrap()), [Buttons::A]);
    assert_eq!(buttons(&zip(&[("notes.docx", &document), ("a.txt", movie)]).unwrap()), [Buttons::A]);
    assert!(zip(&[("a", project), ("b", movie)]).unwrap_err().to_string().contains("holds 2 movies: a, b"));
}

#[test]
fn a_known_format_is_named_and_no_error_prints_binary_data() {
    let mut rng = fastrand::Rng::with_seed(6);
    let mut noisy =
        |start: &[u8]| [start, &std::iter::repeat_with(|| rng.u8(..)).take(600).collect::<Vec<_>>()].concat();
    let mesen = archive::pack(&[("Input.txt", b"|..|........"), ("GameSettings.txt", b"MesenVersion 2")]);
    let mut cases = vec![
        (noisy(b"FCM\x1A"), "FCEUX converts it"),
        (noisy(b"FMV\x1A"), "Famtasia"),
        (b"emuVersion v1.4\r\nMovieVersion BizHawk v0.0.1\r\n|.|........|".into(), "a BKM movie of an old BizHawk"),
        (archive::pack(&[("a.bkm", b"MovieVersion BizHawk v0.0.1"), ("b", b"")]), "hint: BizHawk imports it"),
        (gzip(&[&b"run.fm2"[..], &[0; 250], b"ustar\0"].concat()), "a tar archive"),
        (gzip(&gzip(b"version 3")), "a gzip archive"),
        (noisy(b"FCS\xFF"), "a savestate of the old FCEU"),
        (noisy(b"MSS"), "a Mesen savestate"),
        (noisy(b"NES\x1A"), "given with --rom"),
        (archive::pack(&[("a.png", b"\x89PNG"), ("a.fcm", b"FCM\x1A")]), "`a.fcm` is an FCM movie"),
        (archive::pack(&[("run.mmo", &mesen), ("readme", b"")]), "a Mesen movie"),
        (mesen, "a Mesen movie"),
        (archive::pack(&[("Core.bin", b""), ("Input Log.txt", b"")]), "a BizHawk savestate"),
        (noisy(b"version 3\n|0|........|||\n\x03\0\0\0"), "line 3, column 1: binary data"),
    ];
    cases.extend((0..200).map(|_| (noisy(b""), "binary data")));
    for (file, cause) in cases {
        let message = Movie::parse(&file).unwrap_err().to_string();
        assert!(message.contains(cause) && message.is_ascii() && !message.contains('\\'), "{message}");
    }
}

#[test]
fn what_stands_between_frames_is_read_as_fceux_reads_it() {
    let (idle, swing) = ("|0|........|||\n", "|0|.......A|||\n");
    for note in ["# up here", "word", "left | right", "0|R.......|||", "length of it", "savestate here", "port0 0"] {
        let movie = fm2(&format!("{idle}{note}\n{swing}{note}")).unwrap();
        assert_eq!((buttons(&movie), movie.losses().len()), (vec![Buttons::NONE, Buttons::A], 1), "{note}");
        assert_eq!(movie.quirks, [Quirk::Notes(3)]);
    }
    assert_eq!(fm2(&format!("{idle}length 2\n{swing}{swing}")).unwrap().frames.len(), 2);
}

#[test]
fn a_file_that_ends_within_a_frame_keeps_the_whole_ones() {
    let last = "|0|.......A|||";
    for (length, ending) in (1..last.len()).flat_map(|length| [(length, ""), (length, "\r\n\r\n")]) {
        let movie = fm2(&format!("|0|R.......|||\n{}{ending}", &last[..length])).unwrap();
        let expected = if last[..length].contains('A') { (2, vec![]) } else { (1, vec![Quirk::CutShort]) };
        assert_eq!((movie.frames.len(), movie.quirks), expected, "{length}");
    }
    for movie in [fm2("length 9\n|0|.......A|||"), bk2("", "|..|.......A|\n|..|..")] {
        let movie = movie.unwrap();
        assert_eq!((buttons(&movie), movie.quirks), (vec![Buttons::A], vec![Quirk::CutShort]));
    }
}

#[test]
fn each_core_has_its_own_ram_and_its_own_frame_for_a_reset() {
    let log = |switches: &str| {
        format!(
            "[Input]\nLogKey:#Reset|Power|#P1 Up|P1 Down|P1 Left|P1 Right|P1 Start|P1 Select|P1 B|P1 A|\n|..|........|\n|{switches}|........|\n|..|........|\n[/Input]\n"
        )
    };
    for (core, emulator, ram, frame) in [
        ("NesHawk", Emulator::NesHawk, InitialRam::Pattern, 2),
        ("QuickNes", Emulator::QuickNes, InitialRam::Ones, 1),
        ("quickerNES", Emulator::QuickNes, InitialRam::Ones, 1),
    ] {
        for log in [log("r."), log(".P")] {
            let movie = bk2(&format!("Core {core}"), &log).unwrap();
            assert_eq!((movie.emulator(), member(&movie.to_bk2(), "input log.txt")), (emulator, log.into_bytes()));
            for read in [meaning(&movie.to_fm2()), movie] {
                let switched = read.frames.iter().position(|frame| frame.switch.is_some());
                assert_eq!((read.initial_ram, switched), (ram, Some(frame)), "{core}");
            }
        }
    }
    let from_fceux = fm2("|0|........|||\n|1|........|||\n").unwrap().to_bk2();
    assert!(member(&from_fceux, "input log.txt").ends_with(b"|\n|.r|........|\n|..|........|\n[/Input]\n"));
}
