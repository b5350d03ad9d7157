use std::fs::{self, File};
use std::path::Path;

use crate::harness::{Folder, Run, has_fceux};
use crate::other_movies::with_short_movie;

fn kept_movie() -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("movies").join("level01-best.fm2")).unwrap()
}

#[test]
fn a_movie_with_its_last_swing_cut_is_not_cleared() {
    let movie = kept_movie();
    let mut lines: Vec<&str> = movie.lines().collect();
    let swings = |line: &&str| line.starts_with('|') && line.contains('A');
    lines.truncate(lines.iter().rposition(swings).unwrap());
    while lines.last().is_some_and(swings) {
        lines.pop();
    }
    let run = Run::of(Folder::new().command().args(["replay", "-"]).write_stdin(lines.join("\r\n")));
    run.exits(1).says("Phase 1 not cleared: 2 targets left").says("the practice cartridge");
}

#[test]
fn fceux_plays_the_kept_movie_to_the_same_time_and_its_settings_stay() {
    if has_fceux() {
        let folder = Folder::new();
        folder.write("best.fm2", kept_movie());
        folder.write("settings/fceux.cfg", "SDL.Sound = 1\n");
        let mut command = folder.command();
        command.envs(["FCEUX_CONFIG_DIR", "FCEUX_HOME", "HOME"].map(|name| (name, folder.path("settings"))));
        let replay = Run::of(command.args(["replay", "best.fm2", "--fceux", "--json"])).exits(0).json();
        assert_eq!(folder.text("settings/fceux.cfg"), "SDL.Sound = 1\n");
        assert_eq!(fs::read_dir(folder.path("settings")).unwrap().count(), 1);
        assert_eq!((&replay["fceux"]["cleared"], &replay["fceux"]["frames"]), (&true.into(), &replay["frames"]));
    }
}

#[cfg(unix)]
#[test]
fn fceux_is_found_by_each_of_its_names_and_in_its_bundle() {
    use std::os::unix::fs::PermissionsExt;
    for (program, variable, value) in [
        ("bin/qfceux", "PATH", "bin"),
        ("bin/fceux64", "PATH", "bin"),
        ("fceux.app/Contents/MacOS/fceux", "WRECK_FCEUX", "fceux.app"),
    ] {
        let folder = Folder::new();
        folder.write("idle.fm2", kept_movie().split("\n|").next().unwrap().to_owned() + "\n|0|........|||\n");
        folder.write(program, "#!/bin/sh\n");
        fs::set_permissions(folder.path(program), fs::Permissions::from_mode(0o755)).unwrap();
        let mut command = folder.command();
        command.env_remove("WRECK_FCEUX").env(variable, folder.path(value)).args(["replay", "idle.fm2", "--fceux"]);
        Run::of(&mut command).exits(2).complains("FCEUX stopped after 0 of");
    }
}

#[test]
fn every_form_of_a_movie_gives_the_time_that_solve_printed() {
    let (folder, frames) = with_short_movie();
    let movie = folder.text("short-best.fm2");
    let foreign: Vec<&str> = movie.lines().filter(|line| !line.starts_with("comment")).collect();
    folder.write("FOREIGN.FM2", foreign.join("\n"));
    // Tool-assisted movies end on their last press.
    folder.write("early.fm2", &movie[..movie.rfind("A|||").unwrap() + 4]);
    for arguments in ["short-best.bk2", "short-best.fm2 --rom short.nes", "FOREIGN.FM2 --rom short.nes", "early.fm2"] {
        let replay = folder.wreck(&format!("replay {arguments} --json")).exits(0).json();
        assert_eq!((&replay["frames"], &replay["offset"]), (&frames, &0.into()), "{arguments}");
    }
    folder.wreck("replay FOREIGN.FM2").exits(2).complains("give its ROM with --rom");

    folder.wreck("cartridge short.txt --alter slow --out slow.nes").exits(0);
    let refused = folder.wreck("replay short-best.bk2 --rom slow.nes").exits(2);
    refused.complains("made for another ROM").complains("is what the movie names").complains("is what slow.nes has");
    folder.wreck("replay short-best.bk2 --rom slow.nes --force").says("altered: slow");
}

#[test]
fn movies_that_cannot_be_played_are_refused_by_cause() {
    let (folder, movie) = (Folder::new(), kept_movie());
    for (text, cause) in [
        (movie.replace("palFlag 0", "palFlag 1"), "this is a PAL movie"),
        (movie.replace("palFlag 0", "savestate base64:AAAA"), "line 4, column 1: the savestate is damaged"),
        (movie.replace("wreck-format 1", "wreck-format 3"), "a newer wreck"),
        (movie.replacen("|0|........", "|0|...", 1), "column 4: the first pad has 3 marks"),
        (movie.replacen("=11.", "=17.", 1), "unknown mark `7`"),
        (movie.replace("cartridge 2", "cartridge 99"), "version 99 of the practice cartridge is unknown"),
        (movie.replacen("=11.", "=12.", 1), "comments describe another cartridge"),
    ] {
        folder.write("bad.fm2", text);
        folder.wreck("replay bad.fm2").exits(2).complains("bad.fm2: ").complains(cause);
    }
    File::create(folder.path("huge.fm2")).unwrap().set_len(65 << 20).unwrap();
    folder.wreck("replay huge.fm2").exits(2).complains("huge.fm2: larger than the 64 MB limit");
    folder.wreck("replay missing.fm2").exits(2).complains("missing.fm2: cannot read the movie");
}

#[test]
fn a_trace_holds_the_ram_of_every_frame() {
    let (folder, movie) = (Folder::new(), kept_movie());
    folder.write("best.fm2", &movie);
    let replay = folder.wreck("replay best.fm2 --core search --trace ram.bin --json").exits(0).json();
    let trace = folder.read("ram.bin");
    assert_eq!(trace.len(), 2048 * movie.lines().filter(|line| line.starts_with('|')).count());
    let in_control = trace.chunks(2048).filter(|ram| ram[0x38] == 4 && ram[0x300] < 12).count();
    assert_eq!(replay["frames"], in_control);
}
