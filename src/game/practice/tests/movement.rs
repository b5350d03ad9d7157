use super::*;

#[test]
fn he_walks_a_pixel_a_frame_round_the_screen_until_a_drum() {
    let mut game = Game::new(&["_O1________M"], PLAIN);
    let ram = game.hold(Buttons::RIGHT, 64).ram();
    assert_eq!((ram.player_pixels(), ram.player_cell(), ram.sprite_x()), (pixels(7, 1), Cell::new(7, 1), 16));
    assert_eq!(game.hold(Buttons::RIGHT, 40).ram().player_pixels(), pixels(7, 2));
}

#[test]
fn a_ladder_centres_him_and_leads_both_ways_but_not_into_a_drum() {
    let mut game = Game::new(&["_O__________", "_H__________", "ML__________"], PLAIN);
    game.hold(Buttons::RIGHT, 10).until(Buttons::UP, 60, |ram| ram.player_pixels() == pixels(6, 3));
    assert_eq!(game.hold(Buttons::UP, 10).ram().player_pixels(), pixels(6, 3), "a drum is above");
    assert_eq!(game.until(Buttons::DOWN, 60, |ram| ram.player_pixels() == pixels(7, 3)), 3 + 44);
}

#[test]
fn he_leaves_a_ladder_sideways_only_near_a_floor() {
    let mut game = Game::new(&["MH1_________"], PLAIN);
    game.hold(Buttons::RIGHT, 16).until(Buttons::UP, 30, |ram| ram.player_height() >= 14);
    let halfway = game.ram().player_height();
    assert!(game.hold(Buttons::RIGHT, 2).ram().player_height() > halfway);
    assert!(game.until(Buttons::RIGHT, 30, |ram| ram.player_pixels() == (49, pixels(6, 3).1)) < 15);
}

#[test]
fn a_fall_speeds_up_and_ends_on_a_ladder_or_a_drum() {
    for support in ["_H__________", "_O__________"] {
        let mut game = Game::new(&["M.1_________", "_.__________", "_.__________", support], PLAIN);
        game.until(Buttons::RIGHT, 20, |ram| ram.player_state() == 3);
        let first_row = game.until(Buttons::NONE, 60, |ram| ram.player_pixels().1 >= pixels(5, 3).1);
        let second_row = game.until(Buttons::NONE, 60, |ram| ram.player_pixels() == pixels(6, 3));
        assert!(second_row < first_row && second_row >= 10, "{first_row} then {second_row}");
        assert_eq!(game.wait(20).ram().player_pixels(), pixels(6, 3));
    }
}

#[test]
fn only_the_golden_hammer_walks_on_air() {
    for (options, row) in [(GOLDEN, 6), (PLAIN, 7)] {
        let mut game = Game::new(&["M..________1", "____________"], options);
        game.hold(Buttons::RIGHT, 14);
        for _ in 0..6 {
            game.hold(Buttons::RIGHT | Buttons::A | Buttons::B, 5).hold(Buttons::RIGHT, 5);
        }
        assert_eq!(game.wait(30).ram().player_cell().row(), row);
    }
}

#[test]
fn altered_cartridges_move_him_differently() {
    let after_28_frames = |alteration| {
        let mut game = Game::new(&["M1__________"], altered(alteration));
        game.hold(Buttons::RIGHT, 28).ram().player_pixels()
    };
    assert_eq!(after_28_frames(Alteration::PollVblank), (32 + 28, 0));
    assert_eq!(after_28_frames(Alteration::Slow), (32 + 21, 0));
    assert_eq!(after_28_frames(Alteration::Fast), (32 + 38, 0));
    assert_eq!(after_28_frames(Alteration::Lag), (32 + 24, 0));
    assert_eq!(after_28_frames(Alteration::Shifted), (32 + 28 + 3, 2));
}
