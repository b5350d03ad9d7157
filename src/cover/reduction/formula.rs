//! Formulas in conjunctive normal form, and assignments to their variables.

use crate::host::text::counted;

/// A variable, counted from 0, or its negation. It displays as in DIMACS: counted from 1, with a minus for negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, derive_more::Display)]
#[display("{}{}", if *positive { "" } else { "-" }, variable + 1)]
pub struct Literal {
    pub variable: usize,
    pub positive: bool,
}

/// A formula in conjunctive normal form. It parses from DIMACS CNF, and always fits on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    pub(crate) variables: usize,
    /// Each is sorted and free of repeats.
    pub(crate) clauses: Vec<Vec<Literal>>,
}

impl Formula {
    /// How many variables and how many clauses it has.
    #[must_use]
    pub fn size(&self) -> (usize, usize) {
        (self.variables, self.clauses.len())
    }

    pub(crate) fn size_in_words(&self) -> String {
        format!("{} and {}", counted(self.variables, "variable"), counted(self.clauses.len(), "clause"))
    }

    /// The index of the first clause with no true literal.
    pub(crate) fn first_false_clause(&self, assignment: &Assignment) -> Option<usize> {
        let is_true = |literal: &Literal| assignment.value(literal.variable) == literal.positive;
        self.clauses.iter().position(|clause| !clause.iter().any(is_true))
    }
}

/// The value of each variable in turn. Any beyond its end are false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment(pub Vec<bool>);

impl Assignment {
    pub(crate) fn value(&self, variable: usize) -> bool {
        self.0.get(variable) == Some(&true)
    }

    /// The true literals, as DIMACS numbers them.
    #[must_use]
    pub fn literals(&self) -> Vec<i64> {
        (1..).zip(&self.0).map(|(number, &value)| if value { number } else { -number }).collect()
    }
}
