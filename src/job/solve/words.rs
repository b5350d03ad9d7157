//! What the command and the page both say of a solved level.

use super::{Played, Solved};
use crate::anytime::Verdict;
use crate::game::ending;
use crate::host::files::shown;
use crate::host::text::counted;

impl Solved {
    /// What its verdict rests on, as in "proved, under these rules and costs".
    #[must_use]
    pub fn proof(&self) -> String {
        let solution = &self.solution;
        let (bound, scope) = (counted(solution.lower_bound, "frame"), solution.scope());
        if let Some(fetched) = self.fetched.as_ref().filter(|_| solution.best.is_some()) {
            let rest = match fetched.rest_verdict {
                Verdict::Optimal => "the route for the rest is proved".into(),
                _ => format!("no route for the rest is under {}", counted(fetched.rest_lower_bound, "frame")),
            };
            return format!("the fetch is only the best found; {rest}");
        }
        match (solution.verdict, &solution.reason) {
            (Verdict::Optimal, _) if solution.begin.steps().is_empty() => "proved, under these rules and costs".into(),
            (Verdict::Optimal, _) => "proved among routes that begin so, under these rules and costs".into(),
            (Verdict::Feasible, _) if self.is_route_given => "your route; no better one was sought".into(),
            (Verdict::Feasible, _) => {
                format!("no {scope} is under {bound}, a gap of {:.1}%", 100.0 * solution.gap().unwrap_or(0.0))
            }
            (Verdict::Unclearable | Verdict::Unknown, Some(reason)) => reason.clone(),
            (Verdict::Unclearable, None) => "proved".into(),
            (Verdict::Unknown, None) => format!("no {scope} was found, and none is under {bound}"),
        }
    }

    /// Whether a longer search may change its verdict.
    #[must_use]
    pub fn is_unsettled(&self) -> bool {
        let verdict = self.fetched.as_ref().map_or(self.solution.verdict, |fetched| fetched.rest_verdict);
        matches!(verdict, Verdict::Feasible | Verdict::Unknown)
            && self.solution.reason.is_none()
            && !self.is_route_given
    }

    /// Labelled sentences on what the route leaves unsaid: forbidden tricks, and Spike.
    #[must_use]
    pub fn caveats(&self) -> Vec<(&'static str, String)> {
        let spike = (self.solution.leaves_out_spike && self.solution.reason.is_none())
            .then(|| ("Spike", "the rules leave him out, so a play with his help may be faster".into()));
        self.trick_cost.iter().map(|cost| ("Cost", cost.to_string())).chain(spike).collect()
    }
}

impl Played {
    /// Why it is no success, if it is none.
    #[must_use]
    pub fn trouble(&self) -> Option<String> {
        let (movie, replayed) = (shown(&self.movie().path), &self.replayed);
        match &self.failure {
            Some((cause, screenshot)) => {
                let screen =
                    screenshot.made().map_or_else(String::new, |path| format!("\n  the screen: {}", shown(path)));
                Some(format!("gave up: {cause}\n  the movie so far: {movie}{screen}"))
            }
            None if !replayed.replay.is_cleared() => Some(format!("{movie}: {}", ending(replayed.replay.last()))),
            None => replayed.disagreement(&movie),
        }
    }
}
