use super::*;

const FALLING: u8 = 3;

#[test]
fn he_walks_a_pixel_a_frame_round_the_screen_until_a_drum() {
    let mut game = Game::new(&["_O1________M"], PLAIN);
    let ram = game.walk(Buttons::RIGHT, 1).hold(Buttons::RIGHT, 63).ram();
    assert_eq!((ram.player_pixels(), ram.player_cell(), ram.bytes[0x20B]), (pixels(7, 1), Cell::new(7, 1), 16));
    assert_eq!(ram.bytes[0x310], 7 * 16);
    assert_eq!(game.hold(Buttons::RIGHT, 40).ram().player_pixels(), pixels(7, 2));
}

#[test]
fn a_ladder_centres_him_and_leads_both_ways_but_not_into_a_drum() {
    let mut game = Game::new(&["_O__________", "_H__________", "ML__________"], PLAIN);
    game.walk(Buttons::RIGHT, 10).until(Buttons::UP, 60, |ram| ram.player_pixels() == pixels(6, 3));
    assert_eq!(game.hold(Buttons::UP, 20).ram().player_pixels(), pixels(6, 3), "a drum is above");
    let frames = game.until(Buttons::DOWN, 60, |ram| ram.player_pixels() == pixels(7, 3));
    assert!((37..=53).contains(&frames), "{frames}");
}

#[test]
fn he_leaves_a_ladder_sideways_only_near_a_floor() {
    let mut game = Game::new(&["MH1_________"], PLAIN);
    game.walk(Buttons::RIGHT, 16).until(Buttons::UP, 30, |ram| ram.player_height() >= 12);
    let halfway = game.ram().player_height();
    assert!(game.hold(Buttons::RIGHT, 2).ram().player_height() > halfway);
    assert!(game.until(Buttons::RIGHT, 30, |ram| ram.player_pixels() == (49, pixels(6, 3).1)) < 15);
}

#[test]
fn a_fall_speeds_up_and_ends_on_a_drum_or_at_the_foot_of_a_ladder() {
    for (support, row) in [("_O__________", 5), ("_H__________", 7), ("_L__________", 7)] {
        let mut game = Game::new(&["M.1_________", "_.__________", "_.__________", support, support], PLAIN);
        game.until(Buttons::RIGHT, 20, |ram| ram.player_state() == FALLING);
        let first_row = game.until(Buttons::NONE, 60, |ram| ram.player_pixels().1 >= pixels(4, 3).1);
        let second_row = game.until(Buttons::NONE, 60, |ram| ram.player_pixels().1 >= pixels(5, 3).1);
        assert!(second_row < first_row && second_row >= 10, "{first_row} then {second_row}");
        assert_eq!(game.wait(60).ram().player_pixels(), pixels(row, 3), "{support}");
    }
}

#[test]
fn the_gap_above_a_ladder_bears_only_someone_who_climbed_to_it() {
    let mut game = Game::new(&["M._________1", "_H__________"], PLAIN);
    assert_eq!(game.walk(Buttons::RIGHT, 16).wait(40).ram().player_pixels(), pixels(7, 3));
    assert_eq!(game.hold(Buttons::UP, 60).wait(40).ram().player_pixels(), pixels(6, 3));
    assert_eq!(game.walk(Buttons::RIGHT, 16).wait(40).ram().player_pixels(), pixels(6, 4));
}

#[test]
fn he_walks_over_the_gap_above_a_drum() {
    let mut game = Game::new(&["M._________1", "_O__________"], PLAIN);
    assert_eq!(game.walk(Buttons::RIGHT, 32).wait(40).ram().player_pixels(), pixels(6, 4));
}

#[test]
fn only_the_golden_hammer_walks_on_air() {
    for (options, row) in [(GOLDEN, 6), (PLAIN, 7)] {
        let mut game = Game::new(&["M..________1", "____________"], options);
        game.walk(Buttons::RIGHT, 14).tap_along(7);
        assert_eq!(game.wait(60).ram().player_cell().row(), row);
    }
}

#[test]
fn tapping_passes_a_drum_from_a_gap_but_not_from_a_floor() {
    for (row, passes) in [("M.O________1", true), ("M_O________1", false)] {
        let mut game = Game::new(&[row, "____________"], GOLDEN);
        game.walk(Buttons::RIGHT, 16).tap_along(2).hold(Buttons::RIGHT, 30);
        let cell = game.ram().player_cell();
        assert_eq!((cell.row(), cell.column() > 4), (6, passes), "{row}");
    }
}

#[test]
fn altered_cartridges_move_him_differently() {
    let after_28_frames = |alteration| {
        let mut game = Game::new(&["M1__________"], altered(alteration));
        let start = game.hold(Buttons::RIGHT, 4).ram().player_pixels().0;
        game.hold(Buttons::RIGHT, 28).ram().player_pixels().0 - start
    };
    assert_eq!(after_28_frames(Alteration::PollVblank), 28);
    assert_eq!(after_28_frames(Alteration::Slow), 21);
    assert!((38..=39).contains(&after_28_frames(Alteration::Fast)));
    assert_eq!(after_28_frames(Alteration::Lag), 24);
    assert_eq!(Game::new(&["M1__________"], altered(Alteration::Shifted)).ram().player_pixels(), (32 + 3, 2));
}
