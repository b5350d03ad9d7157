//! Formulas in conjunctive normal form, and assignments to their variables.

use std::fmt;

/// A variable, counted from 0, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal {
    pub variable: usize,
    pub positive: bool,
}

/// As in DIMACS: counted from 1, with a minus for negation.
impl fmt::Display for Literal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", if self.positive { "" } else { "-" }, self.variable + 1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    pub variables: usize,
    /// Each is sorted and free of repeats.
    pub clauses: Vec<Vec<Literal>>,
}

impl Formula {
    /// The index of the first clause with no true literal.
    pub fn first_false_clause(&self, assignment: &Assignment) -> Option<usize> {
        self.clauses.iter().position(|clause| !clause.iter().any(|&literal| assignment.makes_true(literal)))
    }
}

/// A value for each variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment(pub Vec<bool>);

impl Assignment {
    pub fn makes_true(&self, literal: Literal) -> bool {
        self.0[literal.variable] == literal.positive
    }

    /// The true literals, as DIMACS numbers them.
    pub fn numbers(&self) -> Vec<i64> {
        (1..).zip(&self.0).map(|(number, &value)| if value { number } else { -number }).collect()
    }
}
