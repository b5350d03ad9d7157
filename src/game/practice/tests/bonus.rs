use super::*;

/// Has cleared `phase`, after standing still for `delay` frames.
fn after_phase(phase: usize, delay: usize) -> Game {
    let mut game = Game::at_title(&[level(&["M1__________"])], GOLDEN);
    for _ in 1..phase {
        game.tap(Buttons::A);
    }
    game.start().wait(delay).walk(Buttons::RIGHT, 16).swing();
    game.until(Buttons::NONE, 300, |ram| ram.shows_intro() || ram.coin().is_some());
    game
}

#[test]
fn a_bonus_stage_follows_every_fourth_phase() {
    for phase in [1, 2, 3, 4, 5, 8, 100] {
        assert_eq!(after_phase(phase, 0).ram().coin().is_some(), phase % 4 == 0, "after phase {phase}");
    }
    let walls = after_phase(4, 0).ram().grid().targets();
    assert!(walls.len() == 16 && walls.into_iter().all(|cell| cell.row() == 5));
}

#[test]
fn the_coin_moves_on_every_11_frames() {
    let columns: Vec<u8> = (0..3).map(|step| after_phase(4, 11 * step).ram().coin().unwrap().column()).collect();
    let cycle = [10, 5, 2, 11, 6, 1, 12, 7, 2, 13, 8, 3, 14, 9, 4, 1, 10, 5, 2, 11, 6, 1, 12, 10, 5];
    assert!(cycle.windows(3).any(|run| run == columns), "{columns:?}");
    let game = after_phase(4, 0);
    assert_eq!((game.ram().coin().unwrap().row(), game.ram().bytes[0x352]), (5, columns[0] * 16));
}

#[test]
fn it_ends_when_either_finds_the_coin_and_the_hammer_is_kept() {
    let is_left_of_him = |game: &Game| game.ram().coin().unwrap().column() < 7;
    let mut game = (0..5).map(|step| after_phase(4, 11 * step)).find(is_left_of_him).unwrap();
    game.until(Buttons::NONE, 100, |ram| ram.player_state() == 0);
    let is_over = |ram: Ram| ram.music() == 16;
    let by_the_foreman = game.clone().until(Buttons::NONE, 1200, is_over);
    assert!(by_the_foreman > 300, "{by_the_foreman}");

    let columns = 7 - game.ram().coin().unwrap().column();
    assert!(is_over(game.walk(Buttons::LEFT, 16 * columns).swing().ram()));
    game.until(Buttons::NONE, 200, |ram| ram.shows_intro());
    assert_eq!((game.ram().phase(), game.ram().has_golden_hammer(), game.ram().coin()), (5, true, None));
}
