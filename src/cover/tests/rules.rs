use super::*;

/// The rules, a cell at a time and from scratch for every bomb.
struct Plain<'a> {
    board: &'a Board,
    range: Range,
    crates: Vec<CellIndex>,
}

impl Plain<'_> {
    fn region(&self) -> Vec<CellIndex> {
        let mut region = vec![self.board.start()];
        let mut next = 0;
        while let Some(&cell) = region.get(next) {
            for cell in self.board.neighbours(cell) {
                if self.board.square(cell) != Square::Wall && !self.crates.contains(&cell) && !region.contains(&cell) {
                    region.push(cell);
                }
            }
            next += 1;
        }
        region.sort_unstable();
        region
    }

    fn hits(&self, cell: CellIndex) -> Hits {
        Direction::ALL.map(|direction| self.board.arm(cell, direction, self.range).find(|on| self.crates.contains(on)))
    }
}

#[test]
fn bitboards_and_greedy_agree_with_the_plain_rules() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let board = random_board(&mut rng, 13, 70);
        for range in ranges() {
            let mut plain = Plain { board: &board, range, crates: board.crates().collect() };
            let mut state = BoardState::new(&board, range);
            for bomb in greedy(state.clone(), &Stop::default()).unwrap() {
                let region = plain.region();
                assert_eq!(state.region.ones().collect::<Vec<_>>(), region, "{board}");
                assert!(region.iter().all(|&cell| state.hits(cell) == plain.hits(cell)), "{board}");
                let first_best = region.into_iter().min_by_key(|&cell| 4 - hit_count(&plain.hits(cell)));
                assert_eq!(Some(bomb), first_best, "range {range}\n{board}");
                let hits = state.fire(bomb);
                plain.crates.retain(|&cell| !hits.contains(&Some(cell)));
            }
            assert_eq!(plain.crates, [0; 0]);
        }
    }
}

#[test]
fn the_check_names_the_first_flaw() {
    let board: Board = "P.x.\n#.#x".parse().unwrap();
    let play = |bombs: &[[i64; 2]]| {
        check(&board, ranges()[0], &bombs.iter().map(|&bomb| Position::from(bomb)).collect::<Vec<_>>())
    };
    for (at, obstacle) in [
        ([-1, 0], Obstacle::Outside),
        ([0, 4], Obstacle::Outside),
        ([1, 0], Obstacle::Wall),
        ([0, 2], Obstacle::Crate),
        ([0, 3], Obstacle::OutOfReach),
    ] {
        assert_eq!(play(&[[0, 0], at, [9, 9]]), Err(Flaw::IllegalBomb { index: 1, at: at.into(), obstacle }));
    }
    assert_eq!(play(&[[0, 1]]), Err(Flaw::CratesLeft { count: 1, first: [1, 3].into() }));
    assert_eq!(play(&[[0, 0], [0, 1], [0, 3], [0, 3]]), Ok(()));
}
