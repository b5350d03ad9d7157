use super::*;

fn assignments(formula: &Formula) -> impl Iterator<Item = Assignment> {
    let variables = formula.variables;
    (0..1 << variables).map(move |bits| Assignment((0..variables).map(|variable| bits >> variable & 1 == 1).collect()))
}

#[test]
fn exactly_the_satisfying_assignments_give_clearings_and_they_decode_back() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut seen = [0, 0];
    for _ in 0..60 {
        let formula = random_formula(&mut rng, 4, 6);
        let board = formula.board();
        assert_eq!(formula.budget(), formula.variables * (10 * formula.clauses.len() + 5));
        assert_eq!(board.crate_count(), 2 * formula.budget() + formula.doors().count());
        assert_eq!(Formula::of_board(&board).as_ref(), Some(&formula));
        for assignment in assignments(&formula) {
            let bombs = formula.bombs(&assignment);
            let satisfies = formula.first_false_clause(&assignment).is_none();
            seen[usize::from(satisfies)] += 1;
            assert_eq!((bombs.len(), &formula.assignment_of(&bombs)), (formula.budget(), &assignment));
            for range in ranges() {
                assert_eq!(check(&board, range, &bombs).is_ok(), satisfies, "{formula:?} {assignment:?}");
            }
        }
    }
    assert!(seen[0] > 50 && seen[1] > 50, "{seen:?}");
}

#[test]
fn the_solver_finds_the_budget_enough_exactly_for_satisfiable_formulas() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut seen = [0, 0];
    let every_pair = "p cnf 2 4\n1 2 0 1 -2 0 -1 2 0 -1 -2 0".parse().unwrap();
    for formula in (0..24).map(|_| random_formula(&mut rng, 3, 4)).chain([every_pair]) {
        let satisfiable = assignments(&formula).any(|assignment| formula.first_false_clause(&assignment).is_none());
        seen[usize::from(satisfiable)] += 1;
        for range in ranges() {
            let options = Options { budget: Some(formula.budget()), ..Options::default() };
            let solution = solve(&formula.board(), range, &options);
            let answer = if satisfiable { Decision::Yes } else { Decision::No };
            assert_eq!(solution.answer, Some(answer), "{formula:?} at range {range}");
            if satisfiable {
                assert_eq!(formula.first_false_clause(&formula.decode(range, &solution.bombs.unwrap()).unwrap()), None);
            }
        }
    }
    assert!(seen[0] >= 3 && seen[1] >= 3, "{seen:?}");
}
