use super::*;

const HAMMER_CELL: usize = 0x442;
const PRIZE: Cell = Cell::new(7, 7);

/// Bombs in columns 3, 5 and 7, of which the last is the prize bomb.
fn three_bombs() -> Game {
    let mut game = Game::at_title(&[level(&["MB_B_B_____1"]).with_prize(PRIZE).unwrap()], PLAIN);
    game.start();
    game
}

impl Game {
    /// Swings `times` in each of these columns in turn, and waits for the last fuse.
    fn swing_in(&mut self, swings: &[(u8, usize)]) -> &mut Self {
        for &(column, times) in swings {
            let from = self.ram().player_cell().column();
            self.walk(if column < from { Buttons::LEFT } else { Buttons::RIGHT }, 16 * column.abs_diff(from));
            for _ in 0..times {
                self.swing();
            }
        }
        self.wait(30)
    }
}

#[test]
fn the_third_bomb_on_an_eighth_swing_yields_the_hammer_and_a_swing_takes_it() {
    let mut game = three_bombs();
    assert_eq!((game.ram().bytes[0x440], game.ram().prize_bomb()), (1, Some(PRIZE)));
    assert!(!game.swing_in(&[(2, 5), (3, 1), (5, 1), (7, 1)]).ram().has_golden_hammer());
    assert_eq!(game.ram().bytes[HAMMER_CELL], 7 * 16 + 7);
    assert!(game.swing().ram().has_golden_hammer());
}

#[test]
fn a_swing_where_a_bomb_was_counts_as_a_bomb() {
    assert!(three_bombs().swing_in(&[(2, 5), (3, 2), (7, 1)]).swing().ram().has_golden_hammer());
}

#[test]
fn a_swing_while_the_fuse_burns_counts_towards_the_eight() {
    let mut game = three_bombs();
    game.swing_in(&[(2, 4), (3, 1), (5, 1), (7, 2)]);
    assert!(game.swing().ram().has_golden_hammer());
}

#[test]
fn any_other_order_or_count_yields_nothing() {
    let too_early: &[(u8, usize)] = &[(2, 6), (3, 1), (7, 1)];
    for swings in [too_early, &[(2, 4), (3, 2), (5, 1), (7, 1)], &[(2, 3), (3, 1), (5, 1), (7, 1)]] {
        let mut game = three_bombs();
        assert!(!game.swing_in(swings).swing().ram().has_golden_hammer(), "{swings:?}");
    }
    assert_eq!(three_bombs().swing_in(too_early).ram().prize_bomb(), None);
    assert_eq!(Game::new(&["MB_________1"], PLAIN).ram().prize_bomb(), None);
}
