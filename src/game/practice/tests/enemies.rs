use super::*;
use crate::game::ram::{PLAYER_CELL, PLAYER_X};

const TO_FIRST_ENEMY: usize = 0x40;

fn enemy_cell(ram: Ram) -> Cell {
    Cell::from_number(ram.0[PLAYER_CELL + TO_FIRST_ENEMY])
}

fn is_hurt(ram: Ram) -> bool {
    ram.lives() < 5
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
        game.hold(Buttons::LEFT, 16).until(Buttons::NONE, 200, |ram| enemy_cell(ram).column() == 10);
        assert_eq!(enemy_cell(game.wait(45).ram()).column(), if turns { 9 } else { 11 });
    }
}

#[test]
fn a_wanderer_takes_a_ladder_that_leads_away_from_the_player() {
    let mut game = Game::new(&["___H________", "M__He______1"], HOSTILE);
    game.until(Buttons::NONE, 300, |ram| enemy_cell(ram) == Cell::new(5, 4));
    assert!(!is_hurt(game.ram()));
}

#[test]
fn an_open_door_makes_an_enemy_harmless() {
    let mut game = Game::new(&["MD__r______1"], HOSTILE);
    game.hold(Buttons::RIGHT, 16);
    game.clone().hold(Buttons::LEFT, 32).until(Buttons::NONE, 250, is_hurt);
    game.swing().hold(Buttons::LEFT, 32).until(Buttons::NONE, 250, |ram| ram.0[PLAYER_X + TO_FIRST_ENEMY] == 0);
    assert!(!is_hurt(game.ram()));
}

#[test]
fn the_foreman_breaks_walls_and_knocks_the_player_down() {
    let mut game = Game::new(&["M_________1S", "___________1"], HOSTILE);
    game.until(Buttons::NONE, 600, |ram| ram.player_pixels() == pixels(7, 2));
    assert!(!is_hurt(game.ram()));

    let mut game = Game::new(&["M__2S_______"], HOSTILE);
    game.until(Buttons::NONE, 200, |ram| ram.tile(Cell::new(7, 5)) == Tile::from_mark('1'));
}

#[test]
fn a_fireball_comes_for_a_player_who_idles() {
    let frames = Game::new(&["M1__________"], HOSTILE).until(Buttons::NONE, 2500, is_hurt);
    assert!(frames > 2040, "{frames}");
}

#[test]
fn the_busiest_phase_does_not_overrun_and_five_lives_end_the_game() {
    let ladders = "LLLLLLLLLLLL";
    let rows = ["rpeSrperpe_L", ladders, ladders, ladders, ladders, ladders, ladders, "MBLLLLLLLLLL"];
    let mut game = Game::new(&rows, HOSTILE);
    game.hold(Buttons::RIGHT, 16).wait(50).swing().wait(130);
    assert_eq!(game.ram().map().grid.targets().len(), 12);

    let mut game = Game::new(&["Mr_________1"], HOSTILE);
    game.until(Buttons::NONE, 1200, |ram| !ram.is_in_phase() && ram.lives() == 0);
}
