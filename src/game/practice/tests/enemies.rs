use super::*;

const PLAYER_X: usize = 0x309;
const PLAYER_CELL: usize = 0x30F;
const TO_FOREMAN: usize = 0x20;
const TO_FIRST_ENEMY: usize = 0x40;
const ENEMY_BYTES: usize = 0x18;

fn enemy_cell(ram: Ram) -> Cell {
    Cell::from_number(ram.bytes[PLAYER_CELL + TO_FIRST_ENEMY])
}

fn enemy_x(ram: Ram, enemy: usize) -> u8 {
    ram.bytes[PLAYER_X + TO_FIRST_ENEMY + enemy * ENEMY_BYTES]
}

fn is_hurt(ram: Ram) -> bool {
    ram.lives().unwrap() < 5
}

#[test]
fn they_lie_in_ram_in_reverse_order_and_walk_3_4_and_6_pixels_in_8_frames() {
    let mut game = Game::new(&["r__________1", "p___________", "___________e", "______M_____"], HOSTILE);
    let ram = game.wait(63).ram();
    assert_eq!([2, 1, 0].map(|enemy| enemy_x(ram, enemy)), [32 + 24, 32 + 32, 208 - 48]);
}

#[test]
fn a_chaser_climbs_down_to_the_player_but_only_with_enemies_on() {
    let rows = ["____r______1", "M_H_________"];
    let frames = Game::new(&rows, HOSTILE).until(Buttons::NONE, 400, is_hurt);
    assert!(!is_hurt(Game::new(&rows, PLAIN).wait(frames + 1).ram()));
}

#[test]
fn a_chaser_turns_only_at_a_ladder() {
    for (row, turns) in [("___r____H__1", true), ("___r_______1", false)] {
        // He falls behind the chaser once it has set off towards him.
        let mut game = Game::new(&["_____.M_____", row], HOSTILE);
        game.until(Buttons::NONE, 200, |ram| enemy_cell(ram).column() == 8);
        game.walk(Buttons::LEFT, 16).until(Buttons::NONE, 200, |ram| enemy_cell(ram).column() == 10);
        assert_eq!(enemy_cell(game.wait(70).ram()).column(), if turns { 9 } else { 11 });
    }
}

#[test]
fn a_wanderer_goes_down_if_moving_left_and_up_if_moving_right() {
    for (middle, row) in [("___He_______", 7), ("O_eH________", 5)] {
        let mut game = Game::new(&["M__________1", "____________", middle, "___H________"], HOSTILE);
        game.until(Buttons::NONE, 200, |ram| enemy_cell(ram).row() != 6);
        assert_eq!(enemy_cell(game.ram()).row(), row, "{middle}");
    }
}

#[test]
fn an_open_door_makes_an_enemy_harmless_and_the_last_to_go_in_freezes_them() {
    let mut game = Game::new(&["MD__r______1"], HOSTILE);
    game.walk(Buttons::RIGHT, 16);
    game.clone().walk(Buttons::LEFT, 32).until(Buttons::NONE, 250, is_hurt);
    game.swing().walk(Buttons::LEFT, 32).until(Buttons::NONE, 250, |ram| enemy_x(ram, 0) == 47);
    assert!((470..=490).contains(&game.until(Buttons::NONE, 500, |ram| enemy_x(ram, 0) != 47)));
    game.until(Buttons::NONE, 250, |ram| enemy_x(ram, 0) == 0);
    assert!(!is_hurt(game.ram()));
}

#[test]
fn a_blast_opens_every_door() {
    for (row, is_safe) in [("MB___D__r__1", true), ("M_B__D__r__1", false)] {
        let mut game = Game::new(&[row], HOSTILE);
        assert_eq!(!is_hurt(game.walk(Buttons::RIGHT, 16).swing().wait(400).ram()), is_safe, "{row}");
    }
}

#[test]
fn the_golden_hammer_knocks_an_enemy_to_the_bottom_row() {
    for golden in [true, false] {
        let mut game = Game::new(&["M__r_______1", "____________"], PracticeOptions { golden, ..HOSTILE });
        game.walk(Buttons::RIGHT, 1).until(Buttons::NONE, 200, |ram| enemy_x(ram, 0) == 33 + 16);
        let ram = game.swing().wait(40).ram();
        assert_eq!((enemy_cell(ram).row() == 7, is_hurt(ram)), (golden, !golden));
    }
}

#[test]
fn the_foreman_swings_only_at_what_the_player_stands_in_front_of_and_that_knocks_him_down() {
    let mut game = Game::new(&["M2___S______", "___________1"], HOSTILE);
    assert_eq!(game.clone().wait(400).ram().player_pixels(), pixels(6, 2));
    game.walk(Buttons::RIGHT, 16).until(Buttons::NONE, 400, |ram| ram.player_pixels() == pixels(7, 3));
    assert_eq!((game.tile(6, 3), is_hurt(game.ram())), (Tile::from_mark('1'), false));
}

#[test]
fn the_player_who_strikes_first_knocks_the_foreman_down() {
    let mut game = Game::new(&["M3___S______", "___________1"], HOSTILE);
    game.walk(Buttons::RIGHT, 16).until(Buttons::NONE, 400, |ram| ram.bytes[PLAYER_X + TO_FOREMAN] <= 48 + 10);
    let ram = game.swing().wait(60).ram();
    assert_eq!((ram.foreman().map(|place| place.nearest_cell().row()), ram.player_cell().row()), (Some(7), 6));
}

#[test]
fn a_fireball_comes_for_a_player_who_idles() {
    let mut game = Game::new(&["M1__________"], HOSTILE);
    assert_eq!(game.ram().bytes[0x3DD], 255 - 238 / 8);
    let lit = game.until(Buttons::NONE, 2000, |ram| ram.bytes[0x3DD] == 1)
        + game.until(Buttons::NONE, 8, |ram| ram.bytes[0x3DD] == 96);
    assert!((1795..=1805).contains(&lit), "{lit}");
    assert!(game.until(Buttons::NONE, 600, is_hurt) > 100);
}

#[test]
fn the_busiest_phase_does_not_overrun_and_five_lives_end_the_game() {
    let (ladders, bombs) = ("LLLLLLLLLLLL", "BBBBBBBBBBBB");
    for (upper, bottom, left) in [(ladders, "MBLLLLLLLLLL", 12), (bombs, "MBBBBBBBBBBD", 1)] {
        let mut game = Game::new(&["rpeSrperpe_L", upper, upper, upper, upper, upper, upper, bottom], HOSTILE);
        game.walk(Buttons::RIGHT, 16).swing().wait(150);
        assert_eq!(game.ram().grid().targets().len(), left);
    }

    let mut game = Game::new(&["Mr_________1"], HOSTILE);
    game.until(Buttons::NONE, 3000, |ram| !ram.is_in_phase() && ram.lives().unwrap() == 0);
}
