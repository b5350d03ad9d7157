//! What a search may do.

use strum::{EnumMessage, IntoStaticStr, VariantArray};

use crate::host::Stop;

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray, serde::Serialize)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Branch and cut, with a beam and annealing for good clearings early
    #[default]
    Exact,
    /// Always the bomb that destroys most crates
    Greedy,
    /// Breadth-first search over every position; for about 30 crates at most
    Brute,
}

/// Choices for a search. Start from [`Options::default`] and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// [`Method::Exact`] by default.
    pub method: Method,
    /// Stop as soon as it is known whether this many bombs are enough.
    pub budget: Option<usize>,
    /// Ends the search early. There is no time limit but one given by [`Stop::within`].
    pub stop: Stop,
}
