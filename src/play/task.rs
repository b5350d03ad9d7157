//! What a caller asks of play, and what it is told meanwhile.

use super::control::Control;
use super::effort::Effort;
use super::outcome::TimedStep;
use super::search::{Fetch, Limits, PlayProgress, Search};
use crate::level::{CostOverrides, Rules, Tricks};
use crate::movie::Buttons;
use crate::rules::{PricedRoute, Problem};
use crate::solve::Solution;

type HammerPays<'a> = dyn Fn(&Problem, &Fetch) -> bool + Sync + 'a;

/// What to make of a phase.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub rules: Rules,
    pub costs: CostOverrides,
    pub forbid: Tricks,
    /// Whether this way to the golden hammer is worth it. With none it is not fetched, even as a last resort.
    pub fetch: Option<&'a HammerPays<'a>>,
    /// Finds the route, in place of the effort's own search.
    pub router: Option<&'a (dyn Fn(&Problem) -> Solution + Sync)>,
    /// Buttons and steps from the clock's start that may clear it already.
    pub known: Option<(&'a [Buttons], &'a [TimedStep])>,
    /// Another phase follows, so the frame rule may swallow a saving.
    pub has_next: bool,
    /// The play bound is worked out even if tightening has no use for it.
    pub wants_bound: bool,
    pub effort: &'a Effort,
    pub observer: &'a (dyn Fn(PlayEvent) + Sync),
}

/// What play is busy with.
#[derive(Clone, Copy)]
pub enum PlayEvent {
    Fetching,
    Routing,
    /// Looking for a first clear, by the try of this number.
    Trying(usize),
    Tightening,
    Searched(PlayProgress),
}

impl<'a> Task<'a> {
    pub fn new(rules: Rules, forbid: Tricks, effort: &'a Effort) -> Self {
        let costs = CostOverrides::default();
        Self {
            rules,
            costs,
            forbid,
            fetch: None,
            router: None,
            known: None,
            has_next: false,
            wants_bound: false,
            effort,
            observer: &|_| (),
        }
    }

    pub fn solve(&self, problem: &Problem) -> Solution {
        self.router.map_or_else(|| self.effort.solve(problem), |router| router(problem))
    }

    pub(super) fn search<T>(
        &self,
        control: &Control,
        problem: &Problem,
        route: Option<&PricedRoute>,
        limits: &Limits,
        work: impl FnOnce(Search) -> T,
    ) -> T {
        work(Search { control, problem, route, limits, observer: &|now| (self.observer)(PlayEvent::Searched(now)) })
    }
}
