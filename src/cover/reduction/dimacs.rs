//! Reads formulas in DIMACS CNF, and assignments as SAT solvers print them.

use std::str::FromStr;

use super::formula::{Assignment, Formula, Literal};
use super::gadgets::board_size;
use crate::cover::board::Board;
use crate::cover::board_file::size_limits;
use crate::host::paste::unfenced;
use crate::host::text::Fault;

const HEADER: &str = "a formula starts with `p cnf VARIABLES CLAUSES`, such as `p cnf 3 2`";

/// A word of a text, which knows its place.
#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    word: &'a str,
}

impl Word<'_> {
    fn is(self, keyword: &str) -> bool {
        self.word.eq_ignore_ascii_case(keyword)
    }

    fn fault(self, cause: impl Into<String>) -> Fault {
        Fault::at(self.text, self.word.as_ptr().addr() - self.text.as_ptr().addr(), cause)
    }

    /// The literal, or `None` for the 0 that ends a list.
    fn literal(self, variables: usize) -> Result<Option<Literal>, Fault> {
        // Word processors turn a hyphen into a minus sign or a dash.
        let negated = self.word.strip_prefix(['-', '−', '–']);
        let number: usize = negated.unwrap_or(self.word).parse().map_err(|_| {
            self.fault("expected a literal").hint("a literal is a variable's number, such as 3, or -3 for its negation")
        })?;
        if number > variables {
            return Err(self
                .fault(format!("there is no variable {number}"))
                .hint(format!("the formula's `p cnf` line numbers its variables from 1 to {variables}")));
        }
        Ok(number.checked_sub(1).map(|variable| Literal { variable, positive: negated.is_none() }))
    }
}

/// The words of each line, without comments. A `%` ends the text, as in the SATLIB benchmarks.
fn lines(text: &str) -> impl Iterator<Item = impl Iterator<Item = Word<'_>>> {
    let content = text.lines().map(str::trim).take_while(|line| !line.starts_with('%'));
    content.filter(|line| !line.is_empty() && !line.starts_with(['c', 'C'])).map(move |line| {
        let words = line.split(|mark: char| mark.is_whitespace() || mark == ',').filter(|word| !word.is_empty());
        words.map(move |word| Word { text, word }).take_while(|word| !word.is("c"))
    })
}

impl FromStr for Formula {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let text = &*unfenced(text)?;
        let mut lines = lines(text);
        let header: Vec<_> = lines.next().into_iter().flatten().take(5).collect();
        let (variables, promised) = read_header(text, &header)?;
        let mut clauses = Vec::new();
        let mut clause = Vec::new();
        let mut unfinished = None;
        for word in lines.flatten() {
            let literal = word.literal(variables)?;
            if clauses.len() == promised {
                let hint = format!("the `p cnf` line promises {promised}; correct its last number");
                return Err(word.fault("one clause too many").hint(hint));
            }
            unfinished = literal.map(|_| word);
            match literal {
                Some(literal) => {
                    if let Err(place) = clause.binary_search(&literal) {
                        clause.insert(place, literal);
                    }
                }
                None => clauses.push(std::mem::take(&mut clause)),
            }
        }
        if let Some(word) = unfinished {
            return Err(word.fault("the last clause is not ended").hint("end every clause with 0"));
        }
        if clauses.len() < promised {
            return Err(header[3]
                .fault(format!("the number of clauses is {}, not {promised}", clauses.len()))
                .hint("end every clause with 0, or correct this number"));
        }
        Ok(Self { variables, clauses })
    }
}

fn read_header(text: &str, words: &[Word<'_>]) -> Result<(usize, usize), Fault> {
    let (variables, clauses) = match *words {
        [p, cnf, variables, clauses] if p.is("p") && cnf.is("cnf") => (variables, clauses),
        [first, ..] => return Err(first.fault("expected the `p cnf` line").hint(HEADER)),
        [] => return Err(Fault::at(text, 0, "there is no `p cnf` line").hint(HEADER)),
    };
    let count = |word: Word<'_>| word.word.parse::<usize>().map_err(|_| word.fault("expected a count").hint(HEADER));
    let counts = (count(variables)?, count(clauses)?);
    if counts.0 == 0 {
        return Err(variables.fault("a formula needs at least one variable").hint(HEADER));
    }
    let (rows, columns) = board_size(counts.0.min(Board::MAX_SIDE), counts.1.min(Board::MAX_SIDE));
    if !Board::fits(rows, columns) {
        let hint = format!("n variables and m clauses take 12n columns and 10m + 8 rows; {}", size_limits());
        return Err(variables.fault("this formula's board would be too large").hint(hint));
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
            if word.is("unsat") || word.is("unsatisfiable") {
                return Err(word.fault("the solver found no assignment").hint("reduce the formula without one"));
            }
            if ["s", "v", "sat", "satisfiable"].iter().any(|mark| word.is(mark)) {
                continue;
            }
            if let Some(Literal { variable, positive }) = word.literal(formula.variables)?
                && values[variable].replace(positive) == Some(!positive)
            {
                return Err(word.fault(format!("variable {} is both true and false", variable + 1)));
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
