//! How the program behaves among other programs, and with files as people save them.

use std::process::{Command, Stdio};

use crate::harness::{Folder, Run};

#[test]
fn every_listed_level_is_proved_and_teaches_its_lesson() {
    let folder = Folder::new();
    let listed = folder.wreck("levels --json").exits(0).json();
    assert!(listed.as_array().unwrap().len() >= 6);
    let solved = |file: &str| folder.wreck(&format!("solve {file} --no-replay --json")).exits(0).json();
    for level in listed.as_array().unwrap() {
        let result = solved(level["file"].as_str().unwrap());
        assert_eq!((&result["verdict"], &result["targets"]), (&"optimal".into(), &level["targets"]));
    }
    for strands_nearest_neighbour in ["greedy-trap", "ladder-last", "house-of-cards"] {
        assert!(solved(strands_nearest_neighbour)["nearest"].is_null());
    }
    for (file, step) in [("chain-reaction", 'K'), ("walking-on-air", 'r')] {
        assert!(solved(file)["best"]["steps"].as_str().unwrap().contains(step));
    }
}

#[test]
fn a_level_saved_on_windows_gives_the_same_route() {
    let folder = Folder::new();
    let text = folder.wreck("levels level01").exits(0).stdout.replace("Phase 1", "Étage 1").replace('\n', "\r\n");
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("My Levels/WIDE.RON", utf16);
    folder.write("My Levels/ansi.ron", encoding_rs::WINDOWS_1252.encode(&text).0);
    for file in ["My Levels/WIDE.RON", "My Levels/ansi.ron"] {
        let result = Run::of(folder.command().args(["solve", file, "--no-replay", "--json"])).exits(0).json();
        assert_eq!((&result["level"], &result["best"]["frames"]), (&"Étage 1".into(), &926.into()));
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    for arguments in ["solve level01 --no-replay", "solve level01 --no-replay --csv", "levels", "man", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_wreck"));
        let output = command.args(arguments.split(' ')).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    }
}

#[test]
fn colour_is_for_those_who_ask() {
    let folder = Folder::new();
    let is_coloured = |variable: &str| {
        Run::of(folder.command().arg("levels").env_remove("NO_COLOR").env(variable, "1")).stdout.contains('\u{1b}')
    };
    assert!(is_coloured("CLICOLOR_FORCE") && !is_coloured("NO_COLOR") && !is_coloured("UNRELATED"));
}

#[test]
fn completions_and_man_pages_cover_the_subcommands() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        folder.wreck(&format!("completions {shell}")).exits(0).says("time-limit");
    }
    folder.wreck("man").exits(0).says(".TH wreck 1");
    folder.wreck("man --out pages").exits(0);
    assert!(folder.text("pages/wreck-cover-solve.1").contains("range"));
}

#[test]
fn every_subcommand_has_examples() {
    let folder = Folder::new();
    let help = folder.wreck("--help").exits(0).stdout;
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let names: Vec<&str> = listed.filter_map(|line| line.get(2..)?.split(' ').next()).collect();
    assert!(names.contains(&"solve"));
    for name in names.into_iter().filter(|name| !["", "help"].contains(name)) {
        folder.wreck(&format!("{name} --help")).exits(0).says(&format!("wreck {name} ")).says("Examples:");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_that_a_wrapper_repeats_still_gives_the_results() {
    use std::io::{BufRead, BufReader};

    use crate::harness::level_with_bottom_row;

    let folder = Folder::new();
    let mut command = Command::new(env!("CARGO_BIN_EXE_wreck"));
    folder.write("a.txt", level_with_bottom_row("M1__________"));
    command.args(["solve", "--csv"]).args(["a.txt"; 200]);
    let mut child =
        command.current_dir(folder.path(".")).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
    // By its first result the program is listening for the signal.
    rows.nth(1).unwrap().unwrap();
    Command::new("sh").arg("-c").arg(format!("kill -INT {0}; sleep 0.01; kill -INT {0}", child.id())).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_dash_is_never_taken_for_the_name_of_an_output() {
    let folder = Folder::new();
    for arguments in ["cartridge level01", "solve level01", "man"] {
        folder.wreck(&format!("{arguments} --out -")).exits(2).complains("give a name");
    }
    assert!(!folder.path("-").exists());
}

#[test]
fn a_negative_time_limit_is_explained() {
    for command in ["solve level01", "cover solve board.txt --range 1"] {
        Folder::new().wreck(&format!("{command} --time-limit -1")).exits(2).complains("seconds that is not negative");
    }
}
