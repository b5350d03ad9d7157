//! `wreck compare`, on movies that lose time in known ways.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::harness::{Folder, Run, level_with_bottom_row, reference_data};

const IDLE: &str = "........";
const LEFT: &str = ".L......";
const RIGHT: &str = "R.......";
const SWING: &str = ".......A";
const START: &str = "....T...";

/// An FM2 movie that can be edited.
#[derive(Clone)]
struct Fm2 {
    header: Vec<String>,
    lines: Vec<String>,
}

impl Fm2 {
    fn parse(text: &str) -> Self {
        let (lines, header) = text.lines().map(String::from).partition(|line| line.starts_with('|'));
        Self { header, lines }
    }

    fn kept(name: &str) -> Self {
        Self::parse(&std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("movies").join(name)).unwrap())
    }

    /// The best route's movie for a level.
    fn solved(folder: &Folder, level: &str, options: &str) -> Self {
        folder.write("own.txt", level);
        folder.wreck(&format!("solve own.txt --rules game {options}")).exits(0);
        Self::parse(&folder.text("wreck-out/own-best.fm2"))
    }

    /// The line at which each subtitled run of steps begins.
    fn step_lines(&self) -> Vec<usize> {
        self.header.iter().filter_map(|line| line.strip_prefix("subtitle ")?.split(' ').next()?.parse().ok()).collect()
    }

    fn with(mut self, at: usize, holds: &[(usize, &str)]) -> Self {
        let lines = holds.iter().flat_map(|&(frames, buttons)| vec![format!("|0|{buttons}|||"); frames]);
        self.lines.splice(at..at, lines);
        self
    }

    fn cut(mut self, at: usize) -> Self {
        self.lines.truncate(at);
        self
    }

    fn write(&self, folder: &Folder, name: &str) {
        folder.write(name, [&self.header[..], &self.lines].concat().join("\n") + "\n");
    }

    fn compare(&self, folder: &Folder, options: &str) -> Run {
        self.write(folder, "run.fm2");
        folder.wreck(&format!("compare run.fm2 --threads 1 --effort 0 {options}"))
    }
}

fn number(value: &Value) -> usize {
    usize::try_from(value.as_u64().unwrap_or_else(|| panic!("{value} is no count"))).unwrap()
}

#[track_caller]
fn assert_worst_loss(phase: &Value, at: usize, frames: usize, why: &str) {
    let loss = &phase["losses"][0];
    let is_there = (number(&loss["from_frame"]) - 5..number(&loss["to_frame"])).contains(&at);
    assert!(is_there && number(&loss["lost"]).abs_diff(frames) <= 5, "{loss}");
    assert!(loss["why"].as_str().unwrap().starts_with(why), "{loss}");
    assert_adds_up(phase);
}

/// By the loss, by the leg and by the kind.
#[track_caller]
fn assert_adds_up(phase: &Value) {
    let sum = |list: &str| phase[list].as_array().unwrap().iter().map(|it| number(&it["lost"])).sum::<usize>();
    let by_kind = phase["lost"].as_object().unwrap().values().map(number).sum::<usize>();
    let behind =
        if phase["cleared"] == true { number(&phase["frames"]) - number(&phase["best_frames"]) } else { by_kind };
    assert_eq!([sum("losses"), sum("legs"), by_kind], [behind; 3], "{phase}");
}

#[test]
fn nearest_neighbour_loses_on_the_route() {
    let folder = Folder::new();
    let phase = &Fm2::kept("level01-nearest.fm2").compare(&folder, "--json").exits(0).json()[0];
    let order = json!([
        [6, 11],
        [6, 12],
        [4, 9],
        [4, 8],
        [4, 7],
        [5, 5],
        [5, 4],
        [5, 3],
        [3, 11],
        [3, 12],
        [3, 13],
        [3, 2],
        [3, 3]
    ]);
    assert_eq!([&phase["order"], &phase["cartridge"]], [&order, &json!("practice")]);
    let [frames, same_order, best] = ["frames", "same_order_frames", "best_frames"].map(|field| number(&phase[field]));
    assert!(frames - same_order <= 5 && same_order - best > 200, "{phase}");
    assert_eq!([&phase["execution_loss"], &phase["route_loss"]].map(number), [frames - same_order, same_order - best]);
}

#[test]
fn idle_frames_are_found_in_their_leg() {
    let (folder, best) = (Folder::new(), Fm2::kept("level01-best.fm2"));
    let lines = best.step_lines();
    for (at, why) in [(lines[1], "waited at the ladder at row 7, column 11"), (lines[17] + 14, "waited at row 3")] {
        let phase = &best.clone().with(at, &[(60, IDLE)]).compare(&folder, "--rules classic --json").exits(0).json()[0];
        assert_worst_loss(phase, at, 60, why);
        assert!(number(&phase["execution_loss"]).abs_diff(60) <= 5 && phase["route_loss"] == 0, "{phase}");
    }
}

#[test]
fn a_missed_swing_and_a_detour_are_told_apart() {
    let folder = Folder::new();
    let best = Fm2::solved(&folder, &level_with_bottom_row("__M_1__1____"), "");
    let [first, _, second, ..] = best.step_lines()[..] else { panic!("the route is RRS RRRS") };
    let clumsy = best.with(second + 14, &[(40, LEFT), (40, RIGHT)]).with(first, &[(1, SWING), (22, IDLE)]);
    let phase = &clumsy.compare(&folder, "--json").exits(0).json()[0];
    assert_worst_loss(phase, second + 40, 80, "took a detour of 8");
    assert_eq!([&phase["losses"][1]["why"], &phase["losses"][1]["cell"]], [&json!("missed a swing"), &json!([7, 6])]);

    let run = clumsy.compare(&folder, "--report").exits(0);
    run.says("Lost in execution").says("wall at 7,6").says("missed a swing").says("not the real game");
    let page = folder.text("wreck-out/run-compare.html");
    for text in ["Practise first", "data-loss=\"execution\"", "all legs so far", "missed a swing", "not the real game"]
    {
        assert!(page.contains(text), "{text}");
    }
}

/// What `compare` says of the only phase, with the search that a user gets.
fn compared_in_earnest(folder: &Folder, movie: &Fm2) -> Value {
    movie.write(folder, "run.fm2");
    folder.wreck("compare run.fm2 --effort 0.3 --json --report").exits(0).json()[0].take()
}

#[test]
fn a_good_player_is_not_called_perfect_and_his_slips_come_before_what_takes_a_machine() {
    let (folder, level) = (Folder::new(), level_with_bottom_row("O_M_1_1_1_1O"));
    let good = Fm2::solved(&folder, &level, "");
    let phase = compared_in_earnest(&folder, &good);
    assert_adds_up(&phase);
    assert!(number(&phase["lost"]["execution"]) >= 10 && phase["losses"][0]["cause"] == "precision", "{phase}");
    assert!(number(&phase["best_frames"]) < number(&phase["person_frames"]), "{phase}");

    let at = good.step_lines()[0];
    for movie in [good, Fm2::solved(&folder, &level, "--effort 0.3")] {
        assert_worst_loss(&compared_in_earnest(&folder, &movie.clone().with(at, &[(60, IDLE)])), at, 60, "waited");
        let clumsy = movie.with(at, &[(1, SWING), (21, IDLE)]);
        assert_worst_loss(&compared_in_earnest(&folder, &clumsy), at, 22, "missed a swing");
    }
}

#[test]
fn a_worse_order_is_named_where_it_parts_from_the_best_and_is_marked_there() {
    let (folder, level) = (Folder::new(), level_with_bottom_row("OM_1_1___1_O"));
    let best = Fm2::solved(&folder, &level, "");
    let worse = Fm2::solved(&folder, &level, "--steps RRSRRRRRRSLLLLS");
    let parting = best.lines.iter().zip(&worse.lines).position(|(one, other)| one != other).unwrap();
    let cost = number(&worse.compare(&folder, "--json").json()[0]["frames"])
        - number(&best.compare(&folder, "--json").json()[0]["frames"]);
    let phase = compared_in_earnest(&folder, &worse);
    assert_worst_loss(&phase, parting, cost, "at row 7, column 7, \"break the two walls going right\" is faster");
    assert!(number(&phase["losses"][0]["from_frame"]).abs_diff(parting) <= 5 && phase["losses"][0]["kind"] == "order");
    let page = folder.text("wreck-out/run-compare.html");
    assert!(page.contains("data-loss=\"order\"") && page.contains("the way to the better hit"));
}

#[test]
fn a_fetch_has_no_missed_swings_and_is_held_against_a_fetch() {
    let folder = Folder::new();
    folder.wreck("solve third-time-lucky --hammer fetch --no-fceux").exits(0);
    let fetching = Fm2::parse(&folder.text("wreck-out/third-time-lucky-best.fm2"));
    let phase = &fetching.compare(&folder, "--json --report").exits(0).json()[0];
    assert_adds_up(phase);
    assert!(
        !phase["losses"].to_string().contains("miss") && phase["legs"].to_string().contains("golden hammer"),
        "{phase}"
    );
    assert!(phase["fetch"].is_object() && phase["person"]["words"].as_str().unwrap().contains("the prize"), "{phase}");
}

#[test]
fn a_fetch_with_the_wrong_count_is_told_how_many_swings_it_lacked() {
    let folder = Folder::new();
    let rows: Vec<_> = level_with_bottom_row("OMB_B_B_1__O").lines().map(String::from).collect();
    folder.write("own.ron", format!("(name: \"Three\", rules: Game, prize: (7, 8), rows: {rows:?})"));
    folder.wreck("solve own.ron --steps RSRRSRRSRRS --no-fceux").exits(0);
    let phase = &folder.wreck("compare wreck-out/own-best.fm2 --effort 0 --json").exits(0).json()[0];
    assert!(phase["notes"].to_string().contains("the golden hammer needed 5 more swings"), "{phase}");
}

#[test]
fn of_several_attempts_the_loss_that_recurs_is_practised_first() {
    let folder = Folder::new();
    let best = Fm2::solved(&folder, &level_with_bottom_row("O_M_1__1___O"), "");
    let [first, _, second, ..] = best.step_lines()[..] else { panic!("the route is RRS RRRS") };
    let late = |frames| best.clone().with(second + 30, &[(frames, IDLE), (1, RIGHT)]);
    late(40).write(&folder, "a.fm2");
    late(50).with(first, &[(70, IDLE)]).write(&folder, "b.fm2");
    late(30).write(&folder, "<c>.fm2");
    let command = "compare a.fm2 b.fm2 <c>.fm2 --effort 0 --report";
    let phases = folder.wreck(&format!("{command} --json")).exits(0).json();
    let recurs = [0, 1].map(|loss| number(&phases[1]["losses"][loss]["recurs"]));
    assert_eq!((&phases[1]["movie"], &phases[1]["attempts"], recurs), (&json!("b.fm2"), &json!(3), [1, 3]));
    let text = folder.wreck(command).exits(0).stdout;
    let first_to_practise = text.lines().skip_while(|line| !line.starts_with("Practise first")).nth(1).unwrap();
    assert!(first_to_practise.contains("wall at 7,9") && first_to_practise.ends_with("in 3 of 3 attempts"), "{text}");
    let page = folder.text("wreck-out/a-compare.html");
    assert!(page.contains("Losses that recur") && !page.contains("<c>"));
}

#[test]
fn the_best_route_obeys_forbid_and_a_bk2_on_a_given_rom_is_read_alike() {
    let folder = Folder::new();
    let movie = Fm2::solved(&folder, &level_with_bottom_row("M__________1"), "--forbid wrap");
    let free = movie.compare(&folder, "--json").exits(0).json();
    assert_worst_loss(&free[0], movie.step_lines()[0], 96, "took a detour");
    let forbidding = &movie.compare(&folder, "--forbid wrap --json").exits(0).json()[0];
    assert_eq!([&forbidding["best_frames"], &forbidding["losses"]], [&free[0]["frames"], &json!([])]);
    assert_eq!(
        folder.wreck("compare wreck-out/own-best.bk2 --rom wreck-out/own.nes --effort 0 --json").exits(0).json()[0]["legs"],
        free[0]["legs"]
    );
}

#[test]
fn a_lost_life_loses_all_that_went_before() {
    let folder = Folder::new();
    let best = Fm2::solved(&folder, &level_with_bottom_row("O1M___r____O"), "--enemies");
    let begins = best.step_lines()[0];
    let dying = best.cut(begins).with(begins, &[(400, RIGHT)]);
    let phase = &dying.compare(&folder, "--json").exits(1).json()[0];
    assert!(
        phase["cleared"] == false && phase["losses"][0]["why"].as_str().unwrap().starts_with("lost a life at row 7")
    );

    let again = dying.with(begins + 400, &[(2, SWING), (28, LEFT)].repeat(12));
    let second = &again.compare(&folder, "--json").exits(0).json()[0];
    assert_eq!(
        [&second["lives_lost"], &second["order"], &second["legs"][0]],
        [&json!(1), &json!([[7, 3]]), &phase["legs"][0]]
    );
    assert!(number(&second["execution_loss"]) >= number(&phase["frames"]), "{second}");
}

#[test]
fn a_movie_that_does_not_clear_is_compared_as_far_as_it_goes() {
    let folder = Folder::new();
    let level = format!("{}OM11........\n_______1____\n", "............\n".repeat(6));
    let best = Fm2::solved(&folder, &level, "");
    let lines = best.step_lines();
    let stopped = best.clone().cut(lines[2] + 9).with(lines[0], &[(30, IDLE)]);
    let phase = &stopped.compare(&folder, "--json").exits(1).json()[0];
    assert_worst_loss(phase, lines[0], 30, "waited at row 6, column 3");
    assert_eq!(
        [&phase["order"], &phase["targets_left"], &phase["route_loss"]],
        [&json!([[6, 4]]), &json!(2), &json!(0)]
    );

    let rash =
        best.clone().cut(lines[0]).with(lines[0], &[(60, RIGHT), (40, IDLE), (49, RIGHT), (2, SWING), (60, IDLE)]);
    let phase = &rash.compare(&folder, "--json --report").exits(1).json()[0];
    assert!(
        phase["stranded"] == true && phase["same_order_frames"].is_null() && phase["best_frames"].is_u64(),
        "{phase}"
    );
    let nothing = best.cut(3).compare(&folder, "--json --report").exits(1);
    assert_eq!(nothing.complains("no phase is played").json(), json!([]));
}

#[test]
fn each_phase_of_a_long_movie_is_compared_past_pauses_and_a_bonus_stage() {
    let folder = Folder::new();
    let best = Fm2::solved(&folder, &level_with_bottom_row("M1O_________"), "");
    let begins = best.step_lines()[0];
    let pause = [(2, START), (20, IDLE), (2, START)];
    let movie = best.cut(begins).with(begins, &[(28, RIGHT), (2, SWING)].repeat(130));
    let movie = movie.with(begins + 330, &pause).with(begins + 5, &pause);
    let phases = movie.compare(&folder, "--json --report").json();
    let replayed = folder.wreck("replay run.fm2 --core search --json").json();
    let times = |phases: &Value| -> Vec<_> {
        phases
            .as_array()
            .unwrap()
            .iter()
            .map(|it| ["phase", "cleared", "frames"].map(|field| it[field].clone()))
            .collect()
    };
    assert_eq!(times(&phases), times(&replayed["phases"]));
    for phase in &phases.as_array().unwrap()[..5] {
        assert_eq!([&phase["order"], &phase["legs"][0]["basis"]], [&json!([[7, 3]]), &json!("played")], "{phase}");
        assert_eq!([&phase["route_loss"], &phase["legs"][0]["to_clock"]], [&json!(0), &phase["frames"]], "{phase}");
    }
    assert!(folder.text("wreck-out/run-compare.html").contains("Phase 5 cleared in"));
}

#[test]
fn a_leg_on_which_steering_is_caught_has_the_models_price_and_makes_no_record() {
    let folder = Folder::new();
    folder.write("dodging.bk2", include_bytes!("../released/0.1.0/enemies.bk2"));
    let phase = &folder.wreck("compare dodging.bk2 --json").exits(0).json()[0];
    let bases: Vec<_> = phase["legs"].as_array().unwrap().iter().map(|leg| &leg["basis"]).collect();
    assert_eq!(bases, ["played", "model", "played"]);
    assert!(phase["losses"][0]["why"].as_str().unwrap().ends_with("with an enemy near"));
    assert!(number(&phase["steered_order"]) < number(&phase["best_frames"]), "{phase}");
    assert_eq!(phase["same_order_frames"], phase["best_frames"]);
    assert!(number(&phase["best_frames"]) <= number(&phase["steered_best"]), "{phase}");
    assert_eq!(phase["losses"][0]["kind"], "enemies");
    assert_adds_up(phase);
}

#[test]
fn bad_input_is_refused() {
    let folder = Folder::new();
    folder.write("taken", "a file");
    folder.wreck("compare missing.fm2").exits(2).complains("missing.fm2");
    Fm2::kept("level01-best.fm2").compare(&folder, "--report --out taken").exits(2).complains("taken");
}

#[test]
fn recordings_of_the_real_game_add_up() {
    let Some(data) = reference_data("phases") else { return };
    let mut tool = Command::new("python3");
    tool.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tools/compare_recordings.py")).arg(data);
    let output = tool.args(["--wreck", env!("CARGO_BIN_EXE_wreck"), "--phase", "4", "--phase", "9"]).output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains("2 of 2 clear"), "{output:?}");
}
