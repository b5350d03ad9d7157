//! What each trick of a route saves: the same phase solved without it.

use std::fmt;

use serde::Serialize;
use strum::VariantArray;

use crate::anytime::Verdict;
use crate::game::seconds;
use crate::host::text::counted;
use crate::level::Trick;
use crate::rules::{PricedRoute, Problem};
use crate::solve::Solution;

/// What the route would lose without one trick, or without the golden hammer, in the tile model. It displays as in
/// `saves about 96 frames (1.6 s)`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Saving {
    /// As `--forbid` takes it, or `golden hammer`.
    pub trick: &'static str,
    /// None if no route was found without it.
    pub frames: Option<u32>,
    /// Both routes are optimal, or there is none without it.
    pub proved: bool,
}

impl Saving {
    /// `frames` are those with the trick.
    pub(super) fn new(trick: &'static str, frames: u32, is_optimal: bool, without: &Solution) -> Self {
        Self {
            trick,
            frames: without.best.as_ref().map(|other| other.frames.saturating_sub(frames)),
            proved: without.verdict == Verdict::Unclearable || (without.verdict == Verdict::Optimal && is_optimal),
        }
    }
}

/// The problem without each trick that the route uses. The others save nothing.
pub fn without_each_trick(problem: &Problem, route: &PricedRoute) -> impl Iterator<Item = (Trick, Problem)> {
    let without =
        |&trick: &Trick| (trick, Problem { model: problem.model.forbidding(trick.into()), ..problem.clone() });
    Trick::VARIANTS.iter().map(without).filter(|(_, without)| without.check(&route.route).is_err())
}

impl fmt::Display for Saving {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let about = if self.proved { "" } else { "about " };
        match self.frames {
            Some(0) => write!(out, "saves {about}nothing"),
            Some(frames) => write!(out, "saves {about}{} ({:.1} s)", counted(frames, "frame"), seconds(frames)),
            None if self.proved => out.write_str("needed"),
            None => out.write_str("no route was found without"),
        }
    }
}
