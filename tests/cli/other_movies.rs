//! Movies and ROMs in the forms that other tools write, made from movies for the practice cartridge.

use std::io::{Cursor, Read, Write};

use serde_json::Value;
use zip::CompressionMethod::{self, Bzip2, Deflated, Stored};

use crate::harness::{Folder, Run, has_fceux, level_with_bottom_row};

fn zip(method: CompressionMethod, files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::DEFAULT.compression_method(method)).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn member(zip: &[u8], name: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    zip::ZipArchive::new(Cursor::new(zip)).unwrap().by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
    bytes
}

/// A folder with `short.nes` and the movies `short-best.fm2` and `.bk2` in it, and their time.
pub fn with_short_movie() -> (Folder, Value) {
    let folder = Folder::new();
    folder.write("short.txt", level_with_bottom_row("M1__________"));
    let result = folder.wreck("solve short.txt --out . --json").exits(0).json();
    (folder, result["best"]["replay"]["frames"].clone())
}

/// The header of `short-best.fm2` as a project has it, with its length, and then its frames.
fn as_fm3(folder: &Folder) -> String {
    let movie = folder.text("short-best.fm2");
    let length = movie.lines().filter(|line| line.starts_with('|')).count();
    movie.replace("palFlag", &format!("length {length}\npalFlag"))
}

#[test]
fn odd_bk2_files_and_zipped_projects_give_the_same_time() {
    let (folder, frames) = with_short_movie();
    let part = |name| member(&folder.read("short-best.bk2"), name);
    let (header, comments, log) = (part("Header.txt"), part("Comments.txt"), part("Input Log.txt"));
    let frame_lines = str::from_utf8(&log).unwrap().lines().filter(|line| line.starts_with('|'));
    let two_pads = frame_lines.flat_map(|line| [line, "........|\n"]).collect::<String>();
    let bk2 = |log: &[u8]| zip(Deflated, &[("Header", &header), ("Comments.md", &comments), ("Input Log", log)]);
    let project = [as_fm3(&folder).as_bytes(), b"\x03\0\0\0MARKERS\0\xFF"].concat();
    for (name, file) in [
        ("bare-names.bk2", bk2(&log)),
        ("no-key.bk2", bk2(two_pads.as_bytes())),
        ("empty-key.bk2", bk2(format!("LogKey:\n{two_pads}").as_bytes())),
        ("project.zip", zip(Deflated, &[("about.txt", b"version 2 of my run"), ("work/run.fm3", &project)])),
    ] {
        folder.write(name, file);
        assert_eq!(folder.wreck(&format!("replay {name} --json")).exits(0).json()["frames"], frames, "{name}");
    }

    let settings: &[u8] = br#"{"o":{"RegionOverride":3}}"#;
    let members = [("Header", &*header), ("Comments", &comments), ("Input Log", &log), ("SyncSettings", settings)];
    folder.write("dendy.bk2", zip(Deflated, &members));
    folder.wreck("replay dendy.bk2").exits(2).complains("this is a Dendy movie").complains("--force");
    folder.wreck("replay dendy.bk2 --force").exits(0).complains("Dendy movie is played at NTSC timing");
}

#[test]
fn saved_states_do_not_count_towards_the_limit() {
    let (folder, frames) = with_short_movie();
    let part = |name| (name, member(&folder.read("short-best.bk2"), name));
    let parts = ["Header.txt", "Comments.txt", "Input Log.txt"].map(part);
    let states = vec![0; 70 << 20];
    let members = [&[("GreenZone", &states[..])], &parts.each_ref().map(|(name, bytes)| (*name, &bytes[..]))[..]];
    let (tasproj, fm3) = (zip(Stored, &members.concat()), [as_fm3(&folder).as_bytes(), &states].concat());
    let zipped = zip(Deflated, &[("run.tasproj", &tasproj), ("notes.txt", b"")]);
    for file in [tasproj, fm3, zipped] {
        folder.write("project", file);
        assert_eq!(folder.wreck("replay project --json").exits(0).json()["frames"], frames);
    }
    let piped = Run::of(folder.command().args(["replay", "-", "--json"]).write_stdin(folder.read("project")));
    assert_eq!(piped.exits(0).json()["frames"], frames);
}

#[test]
fn a_rom_is_found_in_a_zip_by_its_contents() {
    let (folder, frames) = with_short_movie();
    for method in [Deflated, Bzip2] {
        let files = [("info.txt", &b"a set"[..]), ("Game (World).unh", &folder.read("short.nes")[16..])];
        folder.write("set.zip", zip(method, &files));
        assert_eq!(folder.wreck("replay short-best.fm2 --rom set.zip --json").exits(0).json()["frames"], frames);
    }
}

#[test]
fn a_flaw_that_fceux_plays_through_is_a_warning() {
    let (folder, frames) = with_short_movie();
    let (movie, rom) = (folder.text("short-best.fm2"), folder.read("short.nes"));
    folder.write("twice.nes", [&rom[..4], &[4], &rom[5..16 + 0x8000], &rom[16..]].concat());
    let checksum = movie.lines().find(|line| line.starts_with("romChecksum")).unwrap();
    for (text, warning) in [
        (movie.replace(checksum, "romChecksum 0"), "blank or unreadable"),
        (movie.replacen("|\n|", "|\nwait for it\n|", 1), "is no frame"),
        (format!("{movie}|0|.."), "cut short"),
    ] {
        folder.write("odd.fm2", text);
        let run = folder.wreck("replay odd.fm2 --rom twice.nes --json").exits(0);
        assert_eq!(run.complains(warning).complains("overdump").json()["frames"], frames);
    }
}

/// A BK2 for this core that waits, presses Start, and ends in the intro. `reset` comes before all that.
fn opening(core: &str, reset: &str) -> Vec<u8> {
    let idle = |frames| "|..|........|\n".repeat(frames);
    let log = [reset, &idle(30), &"|..|....S...|\n".repeat(3), &idle(40)].concat();
    zip(Deflated, &[("Header.txt", format!("Core {core}\n").as_bytes()), ("Input Log.txt", log.as_bytes())])
}

#[test]
fn a_quicknes_movie_is_continued_for_quicknes() {
    let (folder, frames) = with_short_movie();
    folder.write("mine.bk2", opening("QuickNes", ""));
    folder.wreck("solve --rom short.nes --from mine.bk2 --no-fceux --out .").exits(0);
    let part = |name| member(&folder.read("mine-continued-best.bk2"), name);
    assert!(part("Header.txt").starts_with(b"Core QuickNes\n"));
    assert!(
        part("Input Log.txt")[b"[Input]\n".len()..].starts_with(&member(&folder.read("mine.bk2"), "Input Log.txt"))
    );
    assert!(folder.text("mine-continued-best.fm2").contains("\nRAMInitOption 1\n"));
    // As BizHawk would have it, with none of our comments.
    folder.write("bare.bk2", zip(Deflated, &[("Header", &part("Header.txt")), ("Input Log", &part("Input Log.txt"))]));
    let replay = folder.wreck("replay bare.bk2 --rom short.nes --json").exits(0).json();
    assert_eq!((&replay["offset"], &replay["frames"]), (&(-1).into(), &frames));
}

#[test]
fn a_reset_is_a_line_earlier_for_neshawk_and_our_older_files_still_play() {
    let (folder, frames) = with_short_movie();
    let (idle, reset) = ("|..|........|\n", "|.r|........|\n");
    folder.write("mine.bk2", opening("NesHawk", &[&idle.repeat(9), reset].concat()));
    folder.wreck("solve --rom short.nes --from mine.bk2 --no-fceux --out .").exits(0);
    let fm2 = folder.text("mine-continued-best.fm2");
    assert_eq!(fm2.lines().filter(|line| line.starts_with('|')).position(|line| line.starts_with("|1|")), Some(10));
    let part = |name| member(&folder.read("mine-continued-best.bk2"), name);
    let log = String::from_utf8(part("Input Log.txt")).unwrap();
    assert!(log.starts_with(&["[Input]\n", &idle.repeat(9), reset].concat()));
    for log in [log.replace(&[reset, idle].concat(), &[idle, reset].concat()), log] {
        let files =
            [("Header", &*part("Header.txt")), ("Comments", &part("Comments.txt")), ("Input Log", log.as_bytes())];
        folder.write("ours.bk2", zip(Deflated, &files));
        assert_eq!(folder.wreck("replay ours.bk2 --rom short.nes --json").exits(0).json()["frames"], frames);
    }
}

#[test]
fn a_format_that_is_not_read_is_named_without_its_bytes() {
    let folder = Folder::new();
    let binary = |signature: &[u8]| [signature, &(0..=255).collect::<Vec<u8>>()].concat();
    for (file, command, name) in [
        (
            binary(b"FCM\x1A"),
            "replay",
            "an FCM movie of the old FCEU, which is not read as a movie\nhint: FCEUX converts",
        ),
        (binary(b"FCSX"), "import --rom", "an FCEUX savestate"),
        (zip(Deflated, &[("Input.txt", b""), ("GameSettings.txt", b"")]), "replay", "a Mesen movie"),
        (binary(b"UNIF"), "import --rom", "a UNIF ROM"),
        (zip(Deflated, &[("[Content_Types].xml", b"")]), "solve", "save a spreadsheet as CSV"),
        (binary(b"NES\x1A"), "solve", "a ROM is given with --rom"),
        (binary(b"\x89PNG"), "cover solve --range 1", "a picture"),
        (binary(b"what"), "cover solve --range 1", "binary data"),
        (binary(b"what"), "cover reduce --out board.txt", "binary data"),
    ] {
        folder.write("file", file);
        let run = folder.wreck(&format!("{command} file")).exits(2);
        assert!(run.complains("file: ").complains(name).stderr.is_ascii() && !run.stderr.contains('\\'), "{run:?}");
    }
}

#[test]
fn a_continued_movie_keeps_its_header_and_fceux_checks_it_under_that() {
    let folder = Folder::new();
    folder.write("a.txt", level_with_bottom_row("M_1_________"));
    folder.wreck("cartridge a.txt --alter poll-vblank --out game.nes").exits(0);
    let header: &[u8] = b"version 3\r\nemuVersion 22020\r\nrerecordCount 9876\r\nromFilename m\xE1quina\r\n\
        guid 01234567-89AB-CDEF-0123-456789ABCDEF\r\nport0 1\r\nport1 1\r\nNewPPU 1\r\nsomethingNew 5\r\n\
        comment author \x8E\x52\x93\x63\r\ncomment \xC3\xA9t\xC3\xA9\r\nsubtitle 0 hello\r\nsubtitle 5000 the end\r\n";
    let frames = |pad: &str, count| format!("|0|{pad}|........||\r\n").repeat(count);
    let opening = [frames("........", 30), frames("....T...", 3), frames("........", 200)].concat();
    folder.write("mine.fm2", [header, opening.as_bytes()].concat());
    let witness = if has_fceux() { "--fceux" } else { "--no-fceux" };
    let run = folder.wreck(&format!("solve --rom game.nes --from mine.fm2 --json {witness}")).exits(0);
    let replay = &run.complains("not UTF-8").json()["best"]["replay"];
    assert!(witness == "--no-fceux" || replay["fceux"]["frames"] == replay["frames"], "{replay}");

    let continued = folder.read("wreck-out/mine-continued-best.fm2");
    assert!(continued.starts_with(header) && String::from_utf8_lossy(&continued).contains(&opening));
    let other = String::from_utf8(member(&folder.read("wreck-out/mine-continued-best.bk2"), "Header.txt")).unwrap();
    assert!(other.contains("\nAuthor ") && other.contains("\nrerecordCount 9876\n"), "{other}");
}
