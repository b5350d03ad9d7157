//! What is said where there is no route.

use super::*;

/// The verdict and the reason, whose tiles must be those that it names.
fn told(level: &Level, options: &SolveOptions) -> (Verdict, String) {
    let solution = crate::solve(level, options);
    let reason = solution.reason.unwrap_or_default();
    let words = reason.replace([',', ';', ':'], "") + " ";
    let named = Cell::all().filter(|cell| words.contains(&format!("row {} column {} ", cell.row(), cell.column())));
    assert_eq!(solution.reason_cells, named.collect(), "{reason}");
    assert_eq!(solution.reason_cells.is_empty(), reason.is_empty(), "{reason}");
    assert_eq!(solution.leaves_out_spike, level.rules() == Rules::Game && level.rows().concat().contains('S'));
    (solution.verdict, reason)
}

#[test]
fn the_reason_names_the_tiles_and_what_else_would_give_a_route() {
    use Rules::{Full, Game, Golden};
    use Verdict::{Optimal, Unclearable, Unknown};

    let (walled_in, behind_drums) = (&["M_O1O_______"][..], &["M.O1O_______", "____________"]);
    let two_pits = &["_._M_.______", "O.O_O.O_____", "O1O_O1O_____"];
    for (rules, rows, verdict, opening, ending) in [
        (Full, walled_in, Unclearable, "the wall at row 7, column 5 can never be reached", "can remove it"),
        (Full, two_pits, Unclearable, "the wall", "after either, the other can never be reached"),
        (Game, walled_in, Unclearable, "the wall", "can remove it"),
        (Game, &["M_O1O___S___"], Unknown, "no route exists without Spike's help: the wall at row 7, column 5", ""),
        (Game, &["M__1____S___"], Optimal, "", ""),
        (Full, &["M_O1O___S___"], Unclearable, "the wall", "leave out Spike, who may open a way"),
        (Full, behind_drums, Unclearable, "the wall", "but the game rules with the golden hammer do clear it"),
        (Golden, behind_drums, Unclearable, "the wall", "but the game rules with the golden hammer do clear it"),
        // Under `game` he can walk from inside a drum that has come down on him into the next.
        (Full, &["OOOO________", "OMTO1O______"], Unclearable, "the wall", "with the plain hammer do clear it"),
    ] {
        let (found, reason) = told(&from_bottom_rows(rules, rows), &patient());
        assert!(found == verdict && reason.starts_with(opening) && reason.ends_with(ending), "{found}: {reason}");
    }
    assert!(tangled(4, 300, 12).iter().filter(|level| !told(level, &patient()).1.is_empty()).count() > 30);
}

#[test]
fn forbidden_tricks_are_blamed_before_spike_and_the_rules() {
    let hasty = SolveOptions { time_limit: Duration::ZERO, ..patient() };
    for (rules, rows, needed) in [
        (Rules::Game, &["M____O___S_1"][..], "wrap"),
        (Rules::Full, &["M____O___S_1"], "wrap"),
        (Rules::Full, &["O1O_________", "OTB_M_______"], "bombs, or else pillars"),
        (Rules::Full, &["MB__________", "_1__________"], "knock-down and bombs"),
    ] {
        let level = from_bottom_rows(rules, rows).forbidding(Trick::VARIANTS.iter().copied().collect());
        for (_, reason) in [told(&level, &patient()), told(&level, &hasty)] {
            let blame = format!("no route exists because of --forbid (allowing {needed} gives one): the wall");
            assert!(reason.starts_with(&blame) && !reason.contains("Spike") && !reason.contains("rules"), "{reason}");
        }
    }
}

#[test]
fn they_are_blamed_exactly_if_allowing_them_gives_a_route() {
    let mut blamed = 0;
    for level in restricted(9, 600, 7).iter().filter(|level| optimum(level).is_none()) {
        let (problem, reason) = (Problem::new(level), told(level, &patient()).1);
        let clears_with = |tricks| exhaustive(&problem.allowing(tricks)).is_some();
        assert_eq!(reason.contains("--forbid"), clears_with(level.forbidden()), "{level}{reason}");
        for choice in reason.split(['(', ')']).nth(1).into_iter().flat_map(|choices| choices.split(", or else ")) {
            assert!(clears_with(level.forbidden().iter().filter(|it| choice.contains(&it.to_string())).collect()));
            blamed += 1;
        }
    }
    assert!(blamed > 5, "{blamed}");
}
