use super::*;
use crate::host::text::{assert_fault, decode};

const BOARD: &str = include_str!("../../../boards/crossfire.txt");
const FORMULA: &str = include_str!("../../../boards/two-of-three.cnf");

#[test]
fn a_board_may_be_typed_loosely() {
    let board: Board = "; a note\n\n  p.X \t\n\t#.x ; another\n \n".parse().unwrap();
    assert_eq!(board.to_string(), "P.x\n#.x\n");
    let squares = [board.player(), [1, 2].into(), [-1, 0].into()].map(|position| board.at(position));
    assert_eq!(squares, [Square::Empty, Square::Crate, Square::Wall]);
}

#[test]
fn a_bad_board_is_faulted_at_its_place() {
    for (text, place, cause) in [
        ("", (1, 1), "no rows"),
        ("; c\nP..\n..\n", (3, 3), "is 2 wide, but the board is 3"),
        ("P...\n...\n...", (1, 4), "is 4 wide, but the board is 3"),
        ("; c\n...\n.x.", (2, 1), "no player"),
        ("P..\n .P.", (2, 3), "second player"),
        ("P.é\n...", (1, 3), "unknown mark `é`"),
        ("P x\n...", (1, 2), "blank"),
        (&".\n".repeat(40_000), (30_001, 1), "too large"),
    ] {
        assert_fault(text.parse::<Board>(), place, cause);
    }
}

#[test]
fn a_formula_may_be_laid_out_freely() {
    let plain: Formula = "p cnf 3 2\n1 -2 0\n3 0\n".parse().unwrap();
    for text in ["c hi\n\n P  CNF\t3 2 \n-2\nc mid\n1 1 0 +3 0", "p cnf 3 2\n1, −2 0 c why\n3 0\n%\n0\n"] {
        assert_eq!(text.parse(), Ok(plain.clone()));
    }
}

#[test]
fn a_bad_formula_is_faulted_at_its_place() {
    for (text, place, cause) in [
        ("c only\n", (1, 1), "no `p cnf` line"),
        ("c\n1 2 0\n", (2, 1), "expected the `p cnf` line"),
        ("p cnf two 1\n", (1, 7), "expected a count"),
        ("p cnf 0 0\n", (1, 7), "at least one variable"),
        ("p cnf 18446744073709551615 18446744073709551615\n", (1, 7), "too large"),
        ("p cnf 2 1\n1 -3 0\n", (2, 3), "no variable 3"),
        ("p cnf 2 1\n1 x 0\n", (2, 3), "expected a literal"),
        ("p cnf 2 1\n1 2\n", (2, 3), "not ended"),
        ("p cnf 2 1\n1 0\n2 0\n", (3, 1), "one clause too many"),
        ("p cnf 2 2\n1 0\n", (1, 9), "is 1, not 2"),
    ] {
        assert_fault(text.parse::<Formula>(), place, cause);
    }
}

#[test]
fn assignments_are_read_as_solvers_print_them() {
    let formula: Formula = "p cnf 3 1\n1 2 0".parse().unwrap();
    for text in ["-1 2", "2,-1,-3", "c by a solver\ns SATISFIABLE\nv -1\nv 2 -3 0\n", "SAT\n-1 2 0\n"] {
        assert_eq!(Assignment::parse(text, &formula), Ok(Assignment(vec![false, true, false])));
    }
    assert_fault(Assignment::parse("1 2 -1", &formula), (1, 5), "both true and false");
    assert_fault(Assignment::parse("s UNSATISFIABLE", &formula), (1, 3), "found no assignment");
    assert!(Assignment::parse("1", &formula).unwrap_err().to_string().contains("variable 2 has no value"));
}

#[test]
fn a_clearing_is_an_object_with_pairs_of_whole_numbers() {
    let clearing = Clearing::parse(r#"{"note": [[]], "range": "inf", "bombs": [[1, -2]]}"#).unwrap();
    assert_eq!(clearing, Clearing { bombs: vec![[1, -2].into()], range: "inf".parse().ok() });
    assert_fault(Clearing::parse("\n [[[0, 1]]]"), (2, 2), "expected a JSON object");
    assert_fault(Clearing::parse("{\"é\": 0, \"bombs\": [[0, 1.5]]}"), (1, 26), "expected a whole number");
    assert_fault(Clearing::parse("{}"), (1, 2), "missing field `bombs`");
    for key in ["bombs", "range", "other"] {
        assert!(Clearing::parse(&format!("{{\"{key}\": {}", "[".repeat(100_000))).is_err());
    }
}

fn mutated(text: &str, rng: &mut fastrand::Rng) -> String {
    decode(&crate::level::random::mutated(rng, text.as_bytes()))
}

#[test]
fn mutated_files_are_used_or_refused_without_a_panic() {
    let mut rng = fastrand::Rng::with_seed(1);
    let (board, formula): (Board, Formula) = (BOARD.parse().unwrap(), FORMULA.parse().unwrap());
    let clearing = r#"{"range": 2, "bombs": [[0, 1], [2, 3], [4, 4]]}"#;
    let mut accepted = [0; 4];
    for _ in 0..2_000 {
        let outcomes = [
            mutated(BOARD, &mut rng).parse().map(|board: Board| assert_eq!(board.to_string().parse(), Ok(board))),
            (mutated(FORMULA, &mut rng).parse())
                .map(|formula: Formula| assert_eq!(Formula::of_board(&formula.board()), Some(formula))),
            Assignment::parse(&mutated("v 1 -2 3 0", &mut rng), &formula).map(|values| drop(formula.bombs(&values))),
            Clearing::parse(&mutated(clearing, &mut rng))
                .map(|clearing| assert!(check(&board, ranges()[0], &clearing.bombs).is_err())),
        ];
        for (outcome, accepted) in outcomes.into_iter().zip(&mut accepted) {
            match outcome {
                Ok(()) => *accepted += 1,
                Err(fault) => assert!(!fault.to_string().contains('\u{1b}')),
            }
        }
    }
    assert!(accepted.iter().all(|count| (20..1_980).contains(count)), "{accepted:?}");
}
