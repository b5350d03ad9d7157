use super::*;
use crate::level::Grid;

fn grid(bottom_rows: &[&str]) -> Grid {
    level(bottom_rows).grid().clone()
}

/// Steps right, swings, and returns the tiles once they have been still for longer than a ladder takes to go.
fn hit_next_tile(bottom_rows: &[&str], options: PracticeOptions) -> Grid {
    let mut game = Game::new(bottom_rows, options);
    game.walk(Buttons::RIGHT, 16).swing();
    loop {
        let before = *game.ram().map_bytes();
        if *game.wait(70).ram().map_bytes() == before {
            assert!(game.ram().changing().is_empty());
            return game.ram().grid();
        }
    }
}

#[test]
fn a_hit_anywhere_fells_a_whole_ladder() {
    let after = hit_next_tile(&["_H_________1", "_L__________", "ML__________", "_L__________"], PLAIN);
    assert_eq!(after, grid(&["_H_________1", "_.__________", "M.__________", "____________"]));
}

#[test]
fn a_ladder_that_has_been_hit_cannot_be_taken() {
    let mut game = Game::new(&["_L_________1", "ML__________"], GOLDEN);
    game.walk(Buttons::RIGHT, 16);
    assert!(game.clone().hold(Buttons::UP, 20).ram().player_height() > 0);
    assert_eq!(game.tap(Buttons::A).wait(8).hold(Buttons::UP, 20).ram().player_height(), 0);
}

#[test]
fn a_pillar_drops_one_tile_after_a_while_and_that_leaves_a_gap() {
    for (above, after) in
        [("2", [".", "2"]), ("H", [".", "H"]), ("B", [".", "B"]), ("D", ["D", "_"]), ("T", ["T", "_"])]
    {
        let rows =
            |[upper, lower]: [&str; 2]| ["_3__________".into(), format!("_{upper:_<11}"), format!("M{lower:_<11}")];
        let (before, after) = (rows([above, "T"]), rows(after));
        assert_eq!(
            hit_next_tile(&before.each_ref().map(String::as_str), PLAIN),
            grid(&after.each_ref().map(String::as_str))
        );
    }
    let mut game = Game::new(&["_2__________", "MT__________"], PLAIN);
    game.walk(Buttons::RIGHT, 16).until(Buttons::A, 22, |ram| ram.tile(Cell::new(7, 3)).is_none());
    assert!((25..=37).contains(&game.until(Buttons::NONE, 60, |ram| ram.tile(Cell::new(7, 3)).is_some())));
}

#[test]
fn each_bomb_of_a_chain_sends_its_own_blast_both_ways() {
    // The middle wall is hit from the left and from the right, and the last by both blasts going right.
    assert_eq!(hit_next_tile(&["MB3B3_1_____"], PLAIN), grid(&["M_1_1_1_____"]));
}

#[test]
fn a_blast_takes_11_frames_a_tile() {
    let mut game = Game::new(&["MB11111_1___"], PLAIN);
    let is_gone = |column| move |ram: Ram| ram.tile(Cell::new(7, column)) == Some(Tile::Floor);
    game.walk(Buttons::RIGHT, 16).until(Buttons::A, 40, is_gone(4));
    assert_eq!(game.until(Buttons::NONE, 60, is_gone(8)), 44);
}

#[test]
fn a_held_button_swings_once_and_a_swing_takes_22_frames_or_8() {
    for (options, frames) in [(PLAIN, 22), (GOLDEN, 8)] {
        let mut game = Game::new(&["M__________1"], options);
        assert_eq!(game.until(Buttons::A, 30, |ram| ram.bytes[0x5D] == 1 && ram.player_state() == 0), frames);
        assert_eq!(game.hold(Buttons::A, 60).ram().bytes[0x5D], 1);
    }
}

#[test]
fn a_wall_can_be_hit_from_its_edge_unless_the_window_is_narrow() {
    for (options, left) in [(PLAIN, '1'), (altered(Alteration::NarrowHit), '2')] {
        let mut game = Game::new(&["M2__________"], options);
        assert_eq!(game.walk(Buttons::RIGHT, 8).swing().tile(7, 3), Tile::from_mark(left));
    }
}

#[test]
fn a_bomb_knocks_him_to_the_bottom_row_unless_he_steps_off_it() {
    let mut game = Game::new(&["MB_________1", "____________", "____________"], PLAIN);
    game.walk(Buttons::RIGHT, 16).swing();
    assert_eq!(game.clone().walk(Buttons::RIGHT, 16).wait(60).ram().player_pixels(), pixels(5, 4));
    assert_eq!(game.wait(100).ram().player_pixels(), pixels(7, 3));
}

#[test]
fn a_drum_that_comes_down_lets_him_out_or_costs_a_life_and_the_golden_hammer() {
    let mut game = Game::new(&["_O__________", "MT_________1"], GOLDEN);
    assert_eq!(game.walk(Buttons::RIGHT, 16).swing().wait(20).tile(7, 3), Some(Tile::Drum));
    assert_eq!(game.clone().walk(Buttons::RIGHT, 16).wait(130).ram().lives().unwrap(), 5);

    game.until(Buttons::NONE, 130, |ram| ram.lives().unwrap() == 4 && ram.player_state() == 14);
    game.until(Buttons::NONE, 100 + INTRO_LIMIT, |ram| ram.is_clock_running());
    assert_eq!(game.tile(7, 3), Tile::from_mark('T'));
    assert!(!game.ram().has_golden_hammer());
}

#[test]
fn a_short_blast_reaches_one_tile() {
    assert_eq!(hit_next_tile(&["MB111_______"], altered(Alteration::ShortBlast)), grid(&["M__11_______"]));
}

#[test]
fn a_restless_map_passes_through_unknown_bytes() {
    let mut game = Game::new(&["M2__________"], altered(Alteration::RestlessMap));
    assert_eq!(game.walk(Buttons::RIGHT, 16).tap(Buttons::A).wait(15).tile(7, 3), None);
    assert_eq!(game.wait(30).tile(7, 3), Tile::from_mark('1'));
}
