//! `wreck run --from`, `--redo` and `--budget`, and how a run's movie begins its phases and ends.

use serde_json::{Value, json};

use crate::harness::{Folder, has_fceux, level_with_bottom_row};

const RUN: &str = "run a.txt chased.txt b.txt a.txt chased.txt";
const IDLE: &str = "|0|........|||";

/// Five phases, with enemies in two and a bonus stage before the last.
fn with_levels() -> Folder {
    let folder = Folder::new();
    folder.write("a.txt", level_with_bottom_row("M1_2________"));
    folder.write("b.txt", level_with_bottom_row("1_M___1_____"));
    folder.write("chased.txt", format!("{}O1H___H____O\nOMH___H_r_1O\n", "............\n".repeat(6)));
    folder
}

fn each(result: &Value, field: &str) -> Vec<u64> {
    result["phases"].as_array().unwrap().iter().map(|phase| phase[field].as_u64().unwrap()).collect()
}

fn length(result: &Value) -> u64 {
    result["movie_frames"].as_u64().unwrap()
}

/// The header and the frames of an FM2.
fn parts(movie: &str) -> (Vec<&str>, Vec<&str>) {
    movie.lines().partition(|line| !line.starts_with('|'))
}

#[test]
fn each_phase_has_a_marker_and_the_movie_ends_with_the_last_press_that_it_needs() {
    let folder = with_levels();
    let result = folder.wreck(&format!("{RUN} --effort 0.2 --json")).exits(0).json();
    assert!(!has_fceux() || result["fceux"]["agrees"] == true);
    let movie = folder.text("wreck-out/run.fm2");
    let (header, frames) = parts(&movie);
    let markers = header.iter().filter_map(|line| line.strip_prefix("subtitle ")?.split_once(" Phase "));
    let (starts, names): (Vec<u64>, Vec<_>) =
        markers.map(|(frame, name)| (frame.parse::<u64>().unwrap(), name)).unzip();
    assert_eq!(names, ["1: a", "2: chased", "3: b", "4: a", "5: chased"]);
    let (ends, clocks) = (each(&result, "movie_frames"), each(&result, "frames"));
    assert!((1..5).all(|index| (ends[index - 1]..ends[index] - clocks[index]).contains(&starts[index])), "{starts:?}");

    assert!(frames.last() != Some(&IDLE) && (frames.len() as u64) < length(&result));
    folder.write("short.fm2", [header, frames[..frames.len() - 1].into()].concat().join("\n"));
    let short = folder.wreck("replay short.fm2 --core search --json").json();
    assert!(short["cleared"] == false || length(&short) > length(&result));
}

#[test]
fn a_movie_is_kept_wherever_it_ends_and_played_on_to_the_last_phase() {
    let folder = with_levels();
    let whole = folder.wreck(&format!("{RUN} --effort 0 --no-fceux --json")).exits(0).json();
    let (movie, ends) = (folder.text("wreck-out/run.fm2"), each(&whole, "movie_frames"));
    let (header, frames) = parts(&movie);
    // On the title screen, on a last swing, in an intro, in play, and in the bonus stage.
    for kept in [2, ends[0] - 45, ends[0] + 200, ends[1] - 100, ends[3] + 260].map(|it| usize::try_from(it).unwrap()) {
        let own = ["comment author me", "subtitle 1 my note"];
        folder.write("mine.fm2", [&header[..], &own, &frames[..kept]].concat().join("\n"));
        let result = folder.wreck("run --from mine.fm2 --effort 0 --no-fceux --out more --json").exits(0).json();
        assert_eq!(
            (each(&result, "phase"), &result["movie"]),
            (vec![1, 2, 3, 4, 5], &json!("more/mine-continued.fm2"))
        );
        let continued = folder.text("more/mine-continued.fm2");
        let (new_header, new_frames) = parts(&continued);
        assert_eq!(new_frames[..kept], frames[..kept]);
        assert!(own.iter().all(|line| new_header.contains(line)), "{new_header:?}");
        assert_eq!(new_header.iter().filter(|line| line.ends_with("Phase 2: chased")).count(), 1);
        // Only an intro's wait that he sat through, or a coin that he did not wait for, can make it much longer.
        assert!(length(&result) < length(&whole) + 200, "{kept}: {result}");
    }
}

#[test]
fn solve_shortens_the_intro_after_a_movie_as_run_does() {
    let folder = with_levels();
    let whole = folder.wreck("run a.txt b.txt --effort 0 --no-fceux --json").exits(0).json();
    folder.wreck("run a.txt b.txt --phases 1-1 --effort 0 --no-fceux --out first").exits(0);
    let continued = folder.wreck("solve --from first/run.fm2 --effort 0 --out more --json").exits(0).json();
    assert_eq!(length(&continued["best"]["replay"]), length(&whole));
}

#[test]
fn idle_frames_in_a_phase_are_undone_by_redoing_it() {
    let folder = with_levels();
    let first = folder.wreck(&format!("{RUN} --effort 0.3 --no-fceux --json")).exits(0).json();
    let movie = folder.text("wreck-out/run.fm2");
    let (header, frames) = parts(&movie);
    for (phase, before_its_end) in [(1, 70), (2, 150), (4, 60), (5, 200)] {
        let at = usize::try_from(each(&first, "movie_frames")[phase - 1] - before_its_end).unwrap();
        folder.write("idle.fm2", [&header[..], &frames[..at], &[IDLE; 60], &frames[at..]].concat().join("\n"));
        let redone =
            folder.wreck(&format!("run --from idle.fm2 --redo {phase} --effort 0 --no-fceux --json")).exits(0).json();
        assert!(each(&redone, "lives_lost") == [0; 5] && length(&redone) <= length(&first), "{phase}: {redone}");
    }
    assert_eq!(folder.text("wreck-out/run.fm2"), movie);
}

#[test]
fn redoing_a_phase_shortens_it_and_keeps_the_inputs_of_the_later_ones() {
    let folder = with_levels();
    let first = folder.wreck(&format!("{RUN} --effort 0 --no-fceux --json")).exits(0).json();
    let redo = "run --from wreck-out/run.fm2 --redo 3 --effort 0.5 --no-fceux";
    let redone = folder.wreck(&format!("{redo} --json")).exits(0).json();
    let gained = each(&redone, "gained");
    assert!(gained[2] > 11 && [0, 1, 3, 4].iter().all(|&index| gained[index] == 0), "{gained:?}");
    assert_eq!(
        (each(&redone, "frames_before"), &redone["movie_frames_before"]),
        (each(&first, "frames"), &first["movie_frames"])
    );
    assert_eq!(
        length(&folder.wreck("replay wreck-out/run-redone.fm2 --core search --json").exits(0).json()),
        length(&redone)
    );
    folder.wreck(redo).exits(0).says("Gained").says("Before");
}

#[test]
fn the_later_plays_of_a_movie_that_lost_step_are_found_again() {
    let folder = with_levels();
    let first = folder.wreck("run a.txt b.txt b.txt --effort 0.5 --no-fceux --json").exits(0).json();
    let movie = folder.text("wreck-out/run.fm2");
    let (header, frames) = parts(&movie);
    let at = usize::try_from(each(&first, "movie_frames")[0] - 90).unwrap();
    let astray = ["|0|.L......|||"; 25];
    folder.write("astray.fm2", [&header[..], &frames[..at], &astray, &frames[at..]].concat().join("\n"));
    let redone = folder.wreck("run --from astray.fm2 --redo 1 --effort 0 --no-fceux --json").exits(0).json();
    // With no effort, only the movie's own plays are as fast as these.
    assert_eq!(each(&redone, "frames")[1..], each(&first, "frames")[1..]);
}

#[test]
fn a_budget_improves_the_run_and_never_makes_it_longer() {
    let folder = with_levels();
    let first = folder.wreck(&format!("{RUN} --effort 0 --no-fceux --json")).exits(0).json();
    let spend = || folder.wreck(&format!("{RUN} --budget 8s --effort 0.2 --no-fceux --json")).exits(0);
    let (better, again) = (spend().complains("gained, and the run takes").json(), spend().json());
    assert!(length(&again) <= length(&better) && length(&better) < length(&first));
    assert_eq!(length(&folder.wreck(&format!("{RUN} --effort 0 --no-fceux --json")).exits(0).json()), length(&again));
}

#[test]
fn bad_requests_are_refused() {
    let folder = with_levels();
    folder.wreck("run a.txt b.txt --effort 0 --no-fceux").exits(0);
    let cases = [
        ("--budget soon", "such as 90s, 20m or 8h"),
        ("--budget -1h", "above zero"),
        ("--budget 0", "above zero"),
        ("a.txt --redo 2", "--redo 2: the run has the phases 1 to 1"),
        ("--from wreck-out/run.fm2 --redo 3", "--redo 3: the run has the phases 1 to 2"),
        ("--from wreck-out/run.fm2 --phases 1-1", "gets to phase 2, and the run is to end with 1"),
        ("b.txt a.txt --from wreck-out/run.fm2", "a cartridge with other levels"),
        ("--from missing.fm2", "missing.fm2"),
    ];
    for (arguments, cause) in cases {
        folder.wreck(&format!("run {arguments} --no-fceux --out more")).exits(2).complains(cause);
    }
    assert!(!folder.path("more").exists());
}
