//! `wreck book`, and what a run's page shares with it.

use serde_json::{Value, json};

use crate::harness::{Folder, level_with_bottom_row};

const LEVELS: &str = "level01 third-time-lucky level01 level01 level01 level01";

fn column(book: &Value, field: &str) -> Value {
    book["phases"].as_array().unwrap().iter().map(|phase| phase[field].clone()).collect()
}

#[test]
fn the_hammer_is_fetched_with_one_count_and_carried_on() {
    let folder = Folder::new();
    let book = folder.wreck(&format!("book {LEVELS} --json")).exits(0).json();
    assert_eq!(column(&book, "hammer"), json!(["plain", "plain", "golden", "golden", "golden", "golden"]));
    let [plain, fetching, golden] = [0, 1, 2].map(|index| &book["phases"][index]);
    // The count starts at 1 in phase 2, and must come to 8.
    assert_eq!([&fetching["fetch"]["swings"], &fetching["fetch"]["other_swings"]], [7, 4]);
    assert!(fetching["words"].as_str().unwrap().starts_with(fetching["fetch"]["words"].as_str().unwrap()));
    assert!(golden["fetch"].is_null() && golden["frames"].as_u64() < plain["frames"].as_u64());
    assert_eq!(golden["savings"][0]["trick"], "golden hammer");

    let page = folder.text(book["page"].as_str().unwrap());
    for text in
        ["the prize bomb must take swing 7", "4 spare swings", "<b>wrap:</b> saves 100 frames", "not the real game"]
    {
        assert!(page.contains(text), "{text}");
    }
    let without = folder.wreck(&format!("book {LEVELS} --hammer plain --phases 2-3 --json")).exits(0).json();
    assert_eq!([column(&without, "phase"), column(&without, "fetch")], [json!([2, 3]), json!([null, null])]);
}

#[test]
fn a_trick_saves_what_solve_says_and_a_forbidden_one_is_left_out() {
    let folder = Folder::new();
    let solved = folder.wreck("solve level01 --rules game --forbid wrap --no-replay --json").exits(0).json();
    let free = &folder.wreck("book level01 --json").exits(0).json()["phases"][0];
    let saving = json!({ "trick": "wrap", "frames": solved["trick_cost"]["frames"], "proved": true });
    assert!(free["savings"].as_array().unwrap().contains(&saving), "{free}");
    let forbidding = &folder.wreck("book level01 --forbid wrap --json").exits(0).json()["phases"][0];
    assert_eq!(forbidding["route"]["frames"], solved["best"]["frames"]);
    assert!(!forbidding["words"].as_str().unwrap().contains("screen's edge") && forbidding["played"] == true);
}

#[test]
fn a_rom_gives_the_book_of_its_levels_and_may_start_with_the_hammer() {
    let folder = Folder::new();
    folder.wreck(&format!("cartridge {LEVELS} --enemies --out game.nes")).exits(0);
    let [of_rom, of_levels] =
        ["--rom game.nes", LEVELS].map(|it| folder.wreck(&format!("book {it} --phases 2-6 --json")).exits(0).json());
    for field in ["words", "frames", "fetch"] {
        assert_eq!(column(&of_rom, field), column(&of_levels, field));
    }
    let golden = folder.wreck("book --rom game.nes --phases 3-3 --hammer golden --json").exits(0).json();
    assert_eq!(golden["phases"][0]["words"], of_rom["phases"][1]["words"]);
}

#[test]
fn a_level_out_of_its_place_in_the_game_gets_the_count_for_both() {
    let folder = Folder::new();
    folder.write("four.ron", folder.wreck("levels third-time-lucky").stdout.replace("Third Time Lucky", "Phase 4"));
    let book = folder.wreck("book four.ron level01 level01 level01 level01 --json").exits(0).json();
    assert_eq!(book["phases"][0]["fetch"]["swings"], 8);
    assert!(book["phases"][0]["notes"].to_string().contains("As phase 4, make 2 spare swings"), "{book}");
}

#[test]
fn an_enemy_on_the_route_is_marked_and_a_phase_with_no_route_says_why() {
    let folder = Folder::new();
    folder.write("a.txt", level_with_bottom_row("OM___r___1_O"));
    folder.write(
        "b.ron",
        format!("(name: \"<b>Caged\", rows: {:?})", level_with_bottom_row("M_O1O_______").lines().collect::<Vec<_>>()),
    );
    let run = folder.wreck("book a.txt b.ron --json").exits(1);
    let book = run.complains("Phase 2: No way through was found").json();
    assert_eq!(
        [column(&book, "played"), column(&book, "words")],
        [json!([true, false]), json!(["break the wall to the right", ""])]
    );
    let page = folder.text("wreck-out/book.html");
    assert!(page.contains("an enemy gets here too") && !page.contains("<b>Caged"));
    folder.wreck("book a.txt --phases 2-3").exits(2).complains("the phases go from 1 to 1");
}

#[test]
fn a_runs_page_teaches_the_same_fetch() {
    let folder = Folder::new();
    let book = folder.wreck(&format!("book {LEVELS} --phases 2-6 --json")).exits(0).json();
    folder.wreck(&format!("run {LEVELS} --phases 2-6 --effort 0 --no-fceux")).exits(0);
    let page = folder.text("wreck-out/run.html");
    let words = book["phases"][0]["fetch"]["words"].as_str().unwrap();
    assert!(words.split(", ").chain(["must take swing 7"]).all(|phrase| page.contains(phrase)), "{words}");
}
