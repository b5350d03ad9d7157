mod other_tools;
mod own_header;

use super::*;
use crate::host::archive::{self, Archive, gzip};
use crate::level::random::mutated;

fn sample() -> Movie {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut frames: Vec<Frame> = (0..40).map(|_| Buttons(rng.u8(..)).into()).collect();
    (frames[5].switch, frames[9].switch) = (Some(Switch::Reset), Some(Switch::Power));
    Movie {
        frames,
        initial_ram: InitialRam::Ones,
        rom_name: "Café".into(),
        rom_hashes: vec![RomHash::md5_of(b"body")],
        comments: vec!["author someone".into(), "a | b".into()],
        subtitles: vec![Subtitle::new(0, "go left"), Subtitle::new(20, "swing")],
        ..Movie::default()
    }
}

fn fm2(rest: &str) -> Result<Movie, Fault> {
    Movie::parse(format!("version 3\n{rest}").as_bytes())
}

fn bk2(header: &str, log: &str) -> Result<Movie, Fault> {
    Movie::parse(&archive::pack(&[("Header.txt", header.as_bytes()), ("Input Log.txt", log.as_bytes())]))
}

fn with_settings(header: &str, settings: &str) -> Vec<u8> {
    let files = [("Header.txt", header), ("Input Log.txt", "|..|........|"), ("SyncSettings.json", settings)];
    archive::pack(&files.map(|(name, text)| (name, text.as_bytes())))
}

fn member(zip: &[u8], name: &str) -> Vec<u8> {
    let mut archive = Archive::open(Cursor::new(zip), Limit::MOVIE).unwrap();
    archive.read(archive.entries().iter().find(|entry| entry.name == name).unwrap()).unwrap()
}

/// What a file means, without how it was spelt.
fn meaning(file: &[u8]) -> Movie {
    Movie { original: None, author: None, ..Movie::parse(file).unwrap() }
}

fn buttons(movie: &Movie) -> Vec<Buttons> {
    movie.frames.iter().map(|frame| frame.buttons).collect()
}

#[test]
fn both_formats_read_back_what_was_written() {
    for initial_ram in [InitialRam::Zeros, InitialRam::Ones, InitialRam::Pattern] {
        let movie = Movie { initial_ram, ..sample() };
        assert_eq!(meaning(&movie.to_fm2()), movie);
        assert_eq!(meaning(&movie.to_bk2()), Movie { format: Format::Bk2, ..movie });
    }
}

#[test]
fn each_format_has_its_own_order_of_buttons() {
    let movie = Movie { frames: vec![(Buttons::RIGHT | Buttons::START | Buttons::A).into()], ..Movie::default() };
    assert!(movie.to_fm2().ends_with(b"\n|0|R...T..A|||\n"));
    let log = member(&movie.to_bk2(), "input log.txt");
    assert!(log.ends_with(b"P1 A|\n|..|...RS..A|\n[/Input]\n"));
}

#[test]
fn an_fm2_is_the_same_however_it_was_saved() {
    let text = String::from_utf8(sample().to_fm2()).unwrap();
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let saved: [Vec<u8>; 15] = [
        gzip(text.as_bytes()),
        [gzip(&text.as_bytes()[..99]), gzip(&text.as_bytes()[99..])].concat(),
        gzip(&archive::pack(&[("run.fm2", &gzip(text.as_bytes()))])),
        utf16(u16::to_le_bytes)[2..].into(),
        utf16(u16::to_be_bytes)[2..].into(),
        format!("```\n{text}```\n").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}\n{}", text.replace('\n', " \t\n\n")).into(),
        text.replace('.', " ").trim_end().into(),
        encoding_rs::WINDOWS_1252.encode(&text).0.into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        archive::pack(&[("readme.txt", b"hello"), ("runs/RUN.FM2", text.as_bytes()), ("__MACOSX/._RUN.FM2", b"")]),
        text.replace("port0 1", "port0\t1\nsomethingNew 5").into(),
    ];
    for (index, bytes) in saved.iter().enumerate() {
        assert_eq!(meaning(bytes), sample(), "form {index}");
        assert!(Movie::parse(bytes).unwrap().to_fm2().starts_with(b"version 3"), "form {index}");
    }
}

#[test]
fn other_pads_lengths_and_a_first_reset_are_understood() {
    let two = fm2("port1 1\n|1|.......A|........||\n|1|R.......|........||\n").unwrap();
    assert_eq!((buttons(&two), &two.quirks), (vec![Buttons::A, Buttons::RIGHT], &vec![]));
    assert_eq!((two.frames[0].switch, two.frames[1].switch), (None, Some(Switch::Reset)));
    assert_eq!(two.initial_ram, InitialRam::Pattern);
    let four = fm2("fourscore 1\nport0 0\n|0|...U....|........|........|.......A||\n").unwrap();
    assert_eq!((buttons(&four), four.quirks), (vec![Buttons::UP], vec![Quirk::OtherPads]));
    assert_eq!(fm2("length 1\n|0|.......A|||\n\u{3}\0editor's data").unwrap().frames.len(), 1);
    assert_eq!(
        fm2("palFlag 1\nRAMInitOption 3\n|0|........|||").unwrap().quirks,
        [Quirk::Region("PAL"), Quirk::OtherRam]
    );
}

#[test]
fn binary_frames_are_read() {
    let header: &[u8] = b"version 3\r\nport0 1\r\nport1 1\r\nbinary 1\r\n|";
    let movie = Movie::parse(&[header, &[0, 0x81, 0, 2, b'\n', 0, 0, b'|', 0]].concat()).unwrap();
    assert_eq!(buttons(&movie), [Buttons::RIGHT | Buttons::A, Buttons(b'\n'), Buttons(b'|')]);
    assert_eq!(movie.frames[1].switch, Some(Switch::Power));
    let cut = Movie::parse(&[header, &[0, 1, 0, 0]].concat()).unwrap();
    assert_eq!((buttons(&cut), cut.quirks), (vec![Buttons::A], vec![Quirk::CutShort]));
}

#[test]
fn bk2_columns_go_by_their_names() {
    let log = "[Input]\r\nLogKey:#Reset|Power|#P1 A|P1 Up|#P2 Zapper X|P2 Zapper Y|P2 Fire|\r\n\
               |..|A.|  128,  120,.|\r\n|r.|.U|    0,    0,.|\r\n[/Input]\r\n";
    let movie = bk2("Platform NES\r\nSHA1 E7D7225DAD044B624FBAD9C9CA96E835\r\nStartsFromSavestate True", log).unwrap();
    assert_eq!(buttons(&movie), [Buttons::A, Buttons::UP, Buttons::NONE]);
    assert_eq!((movie.frames[2].switch, movie.quirks), (Some(Switch::Reset), vec![Quirk::ForeignState]));
    assert_eq!(movie.rom_hashes[0].base64(), "base64:59ciXa0ES2JPutnJypboNQ==");
    let zipped = archive::pack(&[("run.bk2", &sample().to_bk2())]);
    for file in [zipped, gzip(&sample().to_bk2())] {
        assert_eq!(Movie::parse(&file).unwrap().frames, sample().frames);
    }
}

#[test]
fn a_bloated_bk2_does_not_multiply_the_work() {
    let header = format!("SHA1 {}\n", "1".repeat(40)).repeat(1000);
    let settings = format!("[{}0]", "0,".repeat(50_000));
    let movie = Movie::parse(&with_settings(&header, &settings)).unwrap();
    assert_eq!((movie.rom_hashes.len(), movie.quirks), (2, vec![Quirk::OtherSettings]));
}

#[test]
fn faults_name_their_place_and_cause() {
    for (result, expected) in [
        (fm2("|0|........|||\n|0|...A|||\n"), "line 3, column 4: the first pad has 4 marks, and needs 8"),
        (fm2("|x|........|||\n"), "line 2, column 2: the first field is a number"),
        (fm2("|0|........|||\n|0|....\n|0|........|||"), "line 3, column 8: the frame is cut short"),
        (fm2("|0|...."), "line 2, column 8: the frame is cut short"),
        (fm2("port0 pad\n"), "line 2, column 7: `port0` takes a whole number"),
        (Movie::parse(&gzip(&sample().to_fm2())[..200]), "its gzip is damaged or cut short"),
        (Movie::parse(&gzip(&vec![0; 1 << 20]).repeat(65)), "larger than the 64 MB limit"),
        (fm2("palFlag 0\n"), "no frames"),
        (Movie::parse(b"version 2\n"), "only FM2 version 3"),
        (Movie::parse(b"(name: \"a level\")"), "line 1, column 1: this is not an FM2 or BK2 movie"),
        (Movie::parse(b""), "the file is empty"),
        (Movie::parse(&sample().to_bk2()[..300]), "damaged or cut short"),
        (Movie::parse(&archive::pack(&[("Header.txt", b"")])), "has no `Input Log.txt`"),
        (bk2("Platform SNES", "|..|........|"), "line 1, column 10: in Header.txt, the movie is for another console"),
        (bk2("", "[Input]\n|..|....|"), "line 2, column 1: in Input Log.txt, the frame has 6 columns"),
    ] {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_name_cannot_add_lines_to_a_movie() {
    let name = "x\n|0|.......A|||\rpalFlag 1\nPAL 1".to_owned();
    let movie = Movie { rom_name: name.clone(), comments: vec![name], ..sample() };
    for bytes in [movie.to_fm2(), movie.to_bk2()] {
        let read = Movie::parse(&bytes).unwrap();
        assert_eq!((&read.frames, read.comments.len(), read.quirks.len()), (&movie.frames, 1, 0));
    }
}

#[test]
fn a_shift_moves_frames_and_subtitles_together() {
    let (movie, later) = (sample(), sample().shifted(2));
    assert_eq!((later.frames[2], later.subtitles[0].frame), (movie.frames[0], 2));
    assert_eq!(movie.shifted(-2).shifted(2).subtitles, movie.subtitles);
    assert_eq!(later.shifted(-2), movie);
}

#[test]
fn mutated_movies_never_panic() {
    let mut rng = fastrand::Rng::with_seed(3);
    let (header, log) =
        (b"Platform NES\nSHA1 0x00112233445566778899aabbccddeeff\n", b"LogKey:#Power|#P1 A|X|\n|P|A|  1,|\n");
    let binary = b"version 3\nport1 2\nlength 1\nbinary 1\n|\0\x01aaaabbbbcccc".to_vec();
    let (mut accepted, mut refused) = (0, 0);
    let originals = [sample().to_fm2(), sample().to_bk2(), binary, gzip(&sample().to_fm2())];
    for round in 0..6000 {
        // A zip's checksums stop most damage at the door, so some of its files are mutated before packing.
        let bytes = if round % 20 == 0 {
            archive::pack(&[("Header.txt", &mutated(&mut rng, header)), ("Input Log.txt", &mutated(&mut rng, log))])
        } else {
            mutated(&mut rng, &originals[round % 4])
        };
        match Movie::parse(&bytes) {
            Ok(_) => accepted += 1,
            Err(fault) => refused += usize::from(!fault.to_string().is_empty()),
        }
    }
    assert!(accepted > 100 && refused > 100, "{accepted} accepted, {refused} refused");
}

#[test]
fn real_recordings_are_read() {
    let Some(folder) = crate::optional::reference_data("phases") else { return };
    for phase in ["001", "002"] {
        let bytes = std::fs::read(folder.join(format!("real-{phase}.fm2"))).unwrap();
        let movie = Movie::parse(&bytes).unwrap();
        let runs = std::fs::read_to_string(folder.join(format!("phase{phase}.pad"))).unwrap();
        let held = runs.lines().map(key_and_value).flat_map(|(count, pad)| vec![pad; count.parse().unwrap()]);
        assert!(held.eq(buttons(&movie).iter().map(|buttons| format!("{buttons:?}"))));
        let ram = std::fs::read(folder.join(format!("phase{phase}.ram"))).unwrap();
        assert!(movie.quirks.is_empty() && movie.saved().unwrap().ram[..] == ram);
        assert_eq!(movie.rom_hashes[0].hex(), "e7d7225dad044b624fbad9c9ca96e835");
    }
}
