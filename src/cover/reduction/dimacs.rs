//! Reads formulas in DIMACS CNF, and assignments as SAT solvers print them.

use std::collections::BTreeSet;
use std::str::FromStr;

use super::formula::{Assignment, Formula, Literal};
use super::gadgets::board_size;
use crate::cover::board::Board;
use crate::cover::board_file::size_limits;
use crate::host::paste::unfenced;
use crate::host::text::Fault;

const HEADER: &str = "a formula starts with `p cnf VARIABLES CLAUSES`, such as `p cnf 3 2`";

/// The literal that a word of `text` is, or `None` for the 0 that ends a list.
fn literal(text: &str, word: &str, variables: usize) -> Result<Option<Literal>, Fault> {
    // Word processors turn a hyphen into a minus sign or a dash.
    let negated = word.strip_prefix(['-', '−', '–']);
    let Ok(number) = negated.unwrap_or(word).parse::<usize>() else {
        let hint = "a literal is a variable's number, such as 3, or -3 for its negation";
        return Err(Fault::at_part(text, word, "expected a literal").hint(hint));
    };
    if number > variables {
        let hint = format!("the formula's `p cnf` line numbers its variables from 1 to {variables}");
        return Err(Fault::at_part(text, word, format!("there is no variable {number}")).hint(hint));
    }
    Ok(number.checked_sub(1).map(|variable| Literal { variable, positive: negated.is_none() }))
}

fn is_one_of(word: &str, keywords: &[&str]) -> bool {
    keywords.iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
}

/// The words of each line, without comments. A `%` ends the text, as in the SATLIB benchmarks.
fn lines(text: &str) -> impl Iterator<Item = impl Iterator<Item = &str>> {
    let content = text.lines().map(str::trim).take_while(|line| !line.starts_with('%'));
    content.filter(|line| !line.is_empty() && !line.starts_with(['c', 'C'])).map(|line| {
        let words = line.split(|mark: char| mark.is_whitespace() || mark == ',').filter(|word| !word.is_empty());
        words.take_while(|word| !is_one_of(word, &["c"]))
    })
}

impl FromStr for Formula {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let text = &*unfenced(text)?;
        let mut lines = lines(text);
        let header: Vec<_> = lines.next().into_iter().flatten().take(5).collect();
        let (variables, promised) = read_header(text, &header)?;
        let (mut clauses, mut clause, mut last) = (Vec::new(), BTreeSet::new(), text);
        for word in lines.flatten() {
            match literal(text, word, variables)? {
                _ if clauses.len() == promised => {
                    let hint = format!("the `p cnf` line promises {promised}; correct its last number");
                    return Err(Fault::at_part(text, word, "one clause too many").hint(hint));
                }
                Some(literal) => clause.extend([literal]),
                None => clauses.push(Vec::from_iter(std::mem::take(&mut clause))),
            }
            last = word;
        }
        if !clause.is_empty() {
            return Err(Fault::at_part(text, last, "the last clause is not ended").hint("end every clause with 0"));
        }
        if clauses.len() < promised {
            let words = format!("the number of clauses is {}, not {promised}", clauses.len());
            return Err(Fault::at_part(text, header[3], words).hint("end every clause with 0, or correct this number"));
        }
        Ok(Self { variables, clauses })
    }
}

fn read_header(text: &str, words: &[&str]) -> Result<(usize, usize), Fault> {
    let fault = |word, cause| Fault::at_part(text, word, cause).hint(HEADER);
    let (variables, clauses) = match *words {
        [p, cnf, variables, clauses] if is_one_of(p, &["p"]) && is_one_of(cnf, &["cnf"]) => (variables, clauses),
        [first, ..] => return Err(fault(first, "expected the `p cnf` line")),
        [] => return Err(fault(text, "there is no `p cnf` line")),
    };
    let number = |word| str::parse::<usize>(word).map_err(|_| fault(word, "expected a count"));
    let counts = (number(variables)?, number(clauses)?);
    if counts.0 == 0 {
        return Err(fault(variables, "a formula needs at least one variable"));
    }
    let (rows, columns) = board_size(counts.0.min(Board::MAX_SIDE), counts.1.min(Board::MAX_SIDE));
    if !Board::fits(rows, columns) {
        let hint = format!("n variables and m clauses take 12n columns and 10m + 8 rows; {}", size_limits());
        return Err(fault(variables, "this formula's board would be too large").hint(hint));
    }
    Ok(counts)
}

impl Assignment {
    /// Reads true literals, such as `1 -2 3`, with or without a SAT solver's `s` and `v` marks.
    /// A variable that is in no clause may be left out, as solvers do, and is then false.
    ///
    /// # Errors
    ///
    /// If a word is no literal of the formula, or a variable has both values or none.
    pub fn parse(text: &str, formula: &Formula) -> Result<Self, Fault> {
        let text = &*unfenced(text)?;
        let mut values = vec![None; formula.variables];
        for word in lines(text).flatten() {
            if is_one_of(word, &["unsat", "unsatisfiable"]) {
                let fault = Fault::at_part(text, word, "the solver found no assignment");
                return Err(fault.hint("reduce the formula without one"));
            }
            if !is_one_of(word, &["s", "v", "sat", "satisfiable"])
                && let Some(Literal { variable, positive }) = literal(text, word, formula.variables)?
                && values[variable].replace(positive) == Some(!positive)
            {
                return Err(Fault::at_part(text, word, format!("variable {} is both true and false", variable + 1)));
            }
        }
        if let Some(unset) = formula.clauses.iter().flatten().find(|literal| values[literal.variable].is_none()) {
            let number = unset.variable + 1;
            return Err(Fault::new(format!("variable {number} has no value"))
                .hint(format!("add {number} for true or -{number} for false")));
        }
        Ok(Self(values.into_iter().map(|value| value == Some(true)).collect()))
    }
}
