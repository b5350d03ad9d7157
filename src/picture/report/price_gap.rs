//! Why a route's replay does not take the frames that the tile model prices it at.

use std::fmt;

use itertools::Itertools;

use crate::host::text::listed;
use crate::rules::{PricedRoute, Problem, Step, Turn};

/// It displays as a few sentences.
pub struct PriceGap {
    pub price: u32,
    pub replayed: u32,
    /// They add up to both. There are none if play left the route.
    pub shares: Vec<GapShare>,
}

/// The frames of one kind of step.
pub struct GapShare {
    pub kind: StepKind,
    pub price: u32,
    pub replayed: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, derive_more::Display)]
pub enum StepKind {
    /// An opening movie's part of the phase, or a fetch.
    #[display("play before the route")]
    Before,
    #[display("walking and swinging")]
    Walking,
    #[display("climbing")]
    Climbing,
    #[display("falling")]
    Falling,
    #[display("the last hit until the clock stops")]
    Ending,
}

impl StepKind {
    fn of(turn: &Turn) -> Self {
        match turn.step {
            _ if turn.after.grid.is_cleared() => Self::Ending,
            Step::Up | Step::Down | Step::DownLeft | Step::DownRight => Self::Climbing,
            _ if turn.after.player.row() > turn.before.player.row() => Self::Falling,
            _ => Self::Walking,
        }
    }
}

impl PriceGap {
    /// `taken` has each step that play took, with the clock as it began; the clock stopped at `replayed`.
    pub fn new(problem: &Problem, route: &PricedRoute, taken: &[(Step, u32)], replayed: u32) -> Self {
        let turns = problem.turns(&route.route).expect("the route has passed the checker");
        let taken = &taken[taken.len().saturating_sub(turns.len())..];
        let is_followed = taken.iter().map(|(step, _)| step).eq(route.route.steps());
        let Some(&(_, first)) = taken.first().filter(|_| is_followed) else {
            return Self { price: route.frames, replayed, shares: Vec::new() };
        };
        let mut steps = vec![GapShare { kind: StepKind::Before, price: 0, replayed: first }];
        let mut clock = first;
        for (turn, next) in turns.iter().zip(taken[1..].iter().map(|&(_, clock)| clock).chain([replayed])) {
            // Play takes up the next step as the hammer lands, and the rest of the swing is not that step's.
            let least = if turn.step.is_swing() { problem.model.costs.swing } else { 0 };
            let end = next.max(clock.saturating_add(least)).min(replayed);
            steps.push(GapShare { kind: StepKind::of(turn), price: turn.frames, replayed: end - clock });
            clock = end;
        }
        let shares = steps.into_iter().sorted_by_key(|step| step.kind).coalesce(|sum, step| {
            if sum.kind != step.kind {
                return Err((sum, step));
            }
            Ok(GapShare { price: sum.price + step.price, replayed: sum.replayed + step.replayed, ..sum })
        });
        Self { price: route.frames, replayed, shares: shares.filter(|it| it.price + it.replayed > 0).collect() }
    }

    pub fn difference(&self) -> i64 {
        i64::from(self.replayed) - i64::from(self.price)
    }
}

impl GapShare {
    pub fn difference(&self) -> i64 {
        i64::from(self.replayed) - i64::from(self.price)
    }
}

impl fmt::Display for PriceGap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { price, replayed, shares } = self;
        write!(out, "The tile model prices the route at {price} frames, by a fixed cost for each step. ")?;
        write!(out, "Its replay takes {replayed}, at the cartridge's own pace")?;
        let parts = shares.iter().filter(|share| share.difference() != 0);
        let parts = listed(parts.map(|share| format!("{:+} for {}", share.difference(), share.kind)), "and");
        match (shares.is_empty() && *price > 0, parts.is_empty()) {
            (true, _) => write!(out, ", and with steps that are not all the route's: {:+}.", self.difference()),
            (false, true) => out.write_str("."),
            (false, false) => write!(out, ": {parts}."),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Rules;
    use crate::level::random::from_bottom_rows;

    fn words(steps: &str, clocks: &[u32], replayed: u32) -> String {
        let problem = Problem::new(&from_bottom_rows(Rules::Classic, &["_1.", "MH1"]));
        let route = problem.check(&"RUSRS".parse().unwrap()).unwrap();
        let taken = steps.parse::<crate::rules::Route>().unwrap().0.into_iter().zip(clocks.iter().copied());
        PriceGap::new(&problem, &route, &taken.collect_vec(), replayed).to_string()
    }

    #[test]
    fn each_kind_of_step_answers_for_its_frames() {
        let after_a_fetch = words("SRUSRS", &[0, 30, 46, 88, 101, 150], 206);
        assert!(after_a_fetch.contains("at 123 frames") && after_a_fetch.contains("takes 206"), "{after_a_fetch}");
        let parts = "+30 for play before the route, +5 for climbing, +14 for falling and +34 for the last hit";
        assert!(after_a_fetch.contains(parts), "{after_a_fetch}");
    }

    #[test]
    fn a_detour_is_not_shared_out() {
        assert!(words("RULRSRS", &[0; 7], 200).ends_with("not all the route's: +77."));
    }
}
