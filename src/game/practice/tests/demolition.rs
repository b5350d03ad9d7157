use super::*;
use crate::level::Grid;
use crate::rules::Problem;

fn grid(bottom_rows: &[&str]) -> Grid {
    level(bottom_rows).grid().clone()
}

/// Steps right, swings, and returns the tiles once they have been still for longer than a fuse burns.
fn hit_next_tile(game: &mut Game) -> Grid {
    game.hold(Buttons::RIGHT, 16).tap(Buttons::A);
    loop {
        let before = game.ram().map();
        if game.wait(45).ram().map() == before {
            assert!(before.changing.is_empty());
            return before.grid;
        }
    }
}

#[test]
fn a_hit_anywhere_does_what_the_rules_say() {
    let mut rng = fastrand::Rng::with_seed(6502);
    for round in 0..16 {
        let mut pick = |marks: &str| char::from(marks.as_bytes()[rng.usize(..marks.len())]);
        let mut rows = [(); 8].map(|()| [(); 12].map(|()| pick("123LLLBBTTTDHO_.")));
        rows[5] = [(); 12].map(|()| pick("1233LLBBBTTD"));
        // At least half of the rounds hit a bomb. It must not knock him into a drum.
        let struck = if round % 2 == 0 { 'B' } else { pick("3LTB") };
        (rows[5][3], rows[5][4], rows[7][4]) = ('M', struck, '_');
        let rules = if round % 3 == 0 { Rules::Golden } else { Rules::Full };
        let level = Level::from_rows("", &rows.map(String::from_iter)).unwrap().with_rules(rules);

        let turns = Problem::new(&level).turns(&"RS".parse().unwrap()).unwrap();
        let mut game = Game::playing(level.clone(), if rules == Rules::Golden { GOLDEN } else { PLAIN });
        assert_eq!(hit_next_tile(&mut game), turns[1].after.grid, "{:#?}", level.rows());
    }
}

#[test]
fn a_held_button_swings_every_22_frames() {
    let mut game = Game::new(&["M3_________1"], PLAIN);
    game.hold(Buttons::RIGHT, 16).until(Buttons::A, 22, |ram| ram.swings() == 1);
    assert_eq!(game.until(Buttons::A, 30, |ram| ram.swings() == 2), 22);
    assert_eq!(game.wait(40).tile(7, 3), Tile::from_mark('1'));
}

#[test]
fn a_wall_can_be_hit_from_its_edge_unless_the_window_is_narrow() {
    for (options, left) in [(PLAIN, '1'), (altered(Alteration::NarrowHit), '2')] {
        let mut game = Game::new(&["M2__________"], options);
        assert_eq!(game.hold(Buttons::RIGHT, 8).swing().tile(7, 3), Tile::from_mark(left));
    }
}

#[test]
fn a_bomb_knocks_him_to_the_bottom_row_unless_he_steps_off_it() {
    let mut game = Game::new(&["MB_________1", "____________", "____________"], PLAIN);
    assert_eq!(game.hold(Buttons::RIGHT, 16).swing().ram().bombs_hit(), 1);
    assert_eq!(game.clone().hold(Buttons::RIGHT, 16).wait(60).ram().player_pixels(), pixels(5, 4));
    assert_eq!(game.wait(76).ram().player_pixels(), pixels(7, 3));
}

#[test]
fn a_drum_that_comes_down_lets_him_out_or_costs_a_life_and_the_golden_hammer() {
    let mut game = Game::new(&["_O__________", "MT_________1"], GOLDEN);
    assert_eq!(game.hold(Buttons::RIGHT, 16).swing().tile(7, 3), Some(Tile::Drum));
    assert_eq!(game.clone().hold(Buttons::RIGHT, 16).wait(130).ram().lives(), 5);

    game.until(Buttons::NONE, 130, |ram| ram.lives() == 4);
    game.until(Buttons::NONE, 200, |ram| ram.is_clock_running());
    assert_eq!(game.tile(7, 3), Tile::from_mark('T'));
    assert!(!game.ram().has_golden_hammer());
}

#[test]
fn two_altered_cartridges_have_other_rules() {
    let mut game = Game::new(&["MB111_______"], altered(Alteration::ShortBlast));
    assert_eq!(hit_next_tile(&mut game), grid(&["M__11_______"]));

    let mut game = Game::new(&["ML_________1", "_L__________"], altered(Alteration::WholeLadder));
    assert_eq!(hit_next_tile(&mut game), grid(&["M._________1", "____________"]));
}

#[test]
fn a_restless_map_passes_through_unknown_bytes() {
    let mut game = Game::new(&["M2__________"], altered(Alteration::RestlessMap));
    assert_eq!(game.hold(Buttons::RIGHT, 16).tap(Buttons::A).wait(15).tile(7, 3), None);
    assert_eq!(game.wait(20).tile(7, 3), Tile::from_mark('1'));
}
