//! One anytime search over the console's states, for getting past whatever is in the way and for speed.
//!
//! It is a beam search over buttons, led by the tile model's frames to go. It has no model of the enemies and no list of
//! tricks. `docs/internals/play.md` describes it.

mod buttons;
mod context;
mod elite;
mod estimate;
mod fetch;
mod fetch_goal;
mod fetch_plan;
#[cfg(test)]
mod fetch_tests;
mod guide;
mod help;
mod line;
mod pass;
mod pickup;
mod plan;
mod rounds;
mod summary;
mod table;
#[cfg(test)]
mod tests;
mod transcript;
mod ways;

use std::time::Duration;

pub use context::swing_frames;
pub use fetch::Fetched;
pub use fetch_plan::{Fetch, other_swings, with_golden_hammer};
pub use line::THROUGH;
pub use plan::quickest_legs;
pub use summary::{FastestOrder, TightenSummary};

use self::context::Context;
use self::guide::Guide;
use self::line::Line;
use self::plan::Plan;
use self::rounds::{Order, Rounds, SIDE_BY_SIDE};
use self::ways::AfterHit;
use super::control::Control;
use super::outcome::{Attempted, Blame, Take};
use super::passage::FrameRule;
use crate::host::Stop;
use crate::level::{Cell, CostOverrides, Rules};
use crate::rules::{Model, PricedRoute, Problem};
use crate::solve::{self, SolveOptions};

/// The solver's nodes for listing other orders, and for a route under other rules.
const SOLVER_NODES: u64 = 2000;
/// The orders that tightening sets out on.
const MOST_ORDERS: usize = 16;
/// A search for any run keeps to the route's order until its beam is this wide.
const FAITHFUL_WIDTH: usize = 32;
/// A search ends early when the beam is this wide, and has gained nothing since it was an eighth as wide.
const CONVINCING_WIDTH: usize = 512;
/// Under a frame rule it also ends when so many rounds have saved too little, by more than so many frames.
const TELLING_ROUNDS: usize = 4;
const LUCKY_FRAMES: usize = 2;

/// What a search may use.
#[derive(Clone, Debug)]
pub struct Limits {
    pub threads: usize,
    pub memory: usize,
    /// The frames to emulate. Unlike time, they give the same run every time.
    pub frames: Option<u64>,
    pub seed: u64,
    pub stop: Stop,
}

/// How far a search in play has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PlayProgress {
    /// The lines of play in the beam.
    pub width: usize,
    /// The time of the first run that cleared.
    pub plain: Option<u32>,
    /// The time of the fastest run so far.
    pub best: Option<u32>,
    /// The frames emulated so far.
    pub emulated: u64,
}

impl std::fmt::Display for PlayProgress {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { width, plain, best, emulated } = *self;
        let times = plain.zip(best).map_or("no run yet".into(), |(plain, best)| format!("{plain} down to {best}"));
        write!(out, "{times}, a beam of {width}, {emulated} frames emulated")
    }
}

/// What tightening goes by.
pub struct Tightening {
    /// That of the run to beat. Only savings count that it does not swallow.
    pub rule: FrameRule,
    /// The play bound, which leaves nothing to look for once it is reached.
    pub bound: Option<u32>,
    pub margin_percent: f64,
    /// The hits of the tile rules' route, if the search's own is in pixels. That one may count on what cannot be played.
    pub by_tiles: Option<Vec<Cell>>,
}

pub struct Search<'a> {
    pub control: &'a Control,
    pub problem: &'a Problem,
    /// None if the model has none.
    pub route: Option<&'a PricedRoute>,
    pub limits: &'a Limits,
    pub observer: &'a (dyn Fn(PlayProgress) + Sync),
}

impl Search<'_> {
    /// The route as it is steered, or if that fails the first run that the search finds.
    pub fn any_run(&self) -> Attempted {
        let setback = match self.route.map(|priced| self.control.steer(self.problem, &priced.route)) {
            Some(Ok(run)) => return Ok(run),
            setback => setback.and_then(Result::err),
        };
        let doubts_rules = setback.iter().flat_map(|it| &it.take.differences).all(|met| met.blame == Blame::Rule);
        let mut rounds = Rounds::new(self, self.first_orders(doubts_rules), None);
        let (mut width, mut gained_at) = (if self.control.has_enemies { 16 } else { 8 }, 0);
        while rounds.fastest.is_none() && !rounds.is_over() && may_gain(width, gained_at) {
            let nearest = rounds.least_to_go;
            rounds.run(width.min(self.most_width()), true);
            gained_at = if rounds.least_to_go + 16 < nearest { width } else { gained_at };
            if width >= FAITHFUL_WIDTH && rounds.margin.replace(u32::MAX).is_none() {
                // An enemy may have kept steering from the step at which the cartridge parts from the rules.
                let under_other_rules = if doubts_rules { Vec::new() } else { self.first_orders(true).split_off(1) };
                rounds.turns = rounds.orders.len();
                rounds.orders.extend(under_other_rules.into_iter().chain(self.other_orders(u32::MAX).0));
            }
            width += width / 2;
        }
        rounds.result(setback.as_deref())
    }

    /// Looks for a faster run than `plain` until the limits are reached, and returns `plain` if there is none.
    pub fn tighten(&self, plain: &Take, aim: Tightening) -> (Take, TightenSummary) {
        let Tightening { rule, bound, margin_percent, by_tiles } = aim;
        let doubts_rules = self.route.is_none() || plain.differences.iter().any(|met| met.blame == Blame::Rule);
        let mut rounds = Rounds::new(self, self.first_orders(doubts_rules), Some(plain.clone()));
        let model_frames = self.route.map_or(plain.clock(), |route| route.frames);
        let margin = percent(model_frames, margin_percent);
        let (others, orders_complete) = self.other_orders(model_frames.saturating_add(margin));
        let by_tiles = by_tiles.filter(|hits| rounds.orders.iter().all(|order| order.hits != *hits));
        rounds.orders.extend(by_tiles.map(|hits| Order { model: self.problem.model, hits, fetch: None }));
        rounds.orders.extend(others);
        let most_saved = bound.and_then(|bound| plain.clock().checked_sub(bound)).map(|frames| frames as usize);
        // A run that beats the bound has shown it to be none.
        let is_perfect =
            |saved: usize| most_saved.is_some_and(|most| saved <= most && rule.gain(saved) == rule.gain(most));
        (rounds.margin, rounds.summary.history) = (Some(margin), vec![(0.0, plain.clock())]);

        // Without enemies many narrow passes gain more than a few wide ones, so every order first gets one.
        let (mut width, growth) = if self.control.has_enemies { (12, 2) } else { (10, 4) };
        // The frames saved after each round.
        let (mut saved, mut gained_at) = (vec![0], 0);
        while !rounds.is_over()
            && may_gain(width, gained_at)
            && may_catch_up(rule, &saved)
            && !is_perfect(saved[saved.len() - 1])
        {
            let before = (saved[saved.len() - 1], rounds.summary.emulated_frames, rounds.began.elapsed());
            let is_surveying = !self.control.has_enemies && rounds.turns < rounds.orders.len();
            rounds.run(width.min(self.most_width()), !is_surveying);
            let now = rounds.fastest.as_ref().map_or(0, |run| (plain.clock() - run.clock()) as usize);
            saved.extend((!is_surveying || now > before.0).then_some(now));
            gained_at = if rule.gain(now) > rule.gain(before.0) { width } else { gained_at };
            let spent = (rounds.summary.emulated_frames - before.1, rounds.began.elapsed().saturating_sub(before.2));
            let wider = width + if is_surveying { 0 } else { width.div_ceil(growth) };
            width = wider.min(self.affordable(&rounds, width, spent)).max(4);
        }
        let run = rounds.fastest.take().unwrap_or_else(|| plain.clone());
        let mut summary = rounds.summary;
        (summary.plain_frames, summary.tightened_frames) = (plain.clock(), run.clock());
        (summary.margin_percent, summary.most_model_frames) = (margin_percent, model_frames.saturating_add(margin));
        (summary.orders, summary.orders_complete) = (rounds.orders.len(), orders_complete);
        summary.orders_priced = rounds.turns.min(rounds.orders.len());
        summary.interrupted = self.limits.stop.is_requested();
        summary.out_of_time = self.limits.stop.is_due() && !summary.interrupted;
        summary.seconds = rounds.began.elapsed().as_secs_f64();
        (run, summary)
    }

    /// The width of a round that would just end within the limits, given the frames and the time of one of `width`.
    fn affordable(&self, rounds: &Rounds, width: usize, (frames, time): (u64, Duration)) -> usize {
        let (left, spent) = match (self.limits.frames, self.limits.stop.time_left()) {
            (None, Some(left)) => (left.as_micros(), time.as_micros()),
            _ => (rounds.frames_left().into(), frames.into()),
        };
        usize::try_from(width as u128 * left * 9 / (10 * spent.max(1))).unwrap_or(usize::MAX)
    }

    /// The route's order. If the cartridge may play by other rules, the best routes under those too.
    fn first_orders(&self, doubts_rules: bool) -> Vec<Order> {
        let (own, root) = (self.problem.model, self.root());
        let all = [Rules::Game, Rules::Full, Rules::Classic];
        // Under the classic rules nothing else may be hit, whatever the cartridge does.
        let rules =
            all.into_iter().filter(|&rules| doubts_rules && (rules == own.rules || own.rules != Rules::Classic));
        let mut models: Vec<_> = rules
            .map(|it| Model::with_hammer(it, own.hammer, CostOverrides::default()).forbidding(own.forbidden))
            .collect();
        models.dedup();
        models.retain(|other| other.rules != own.rules || self.route.is_none());
        let others = models.iter().flat_map(|&model| {
            let guide = self.guide(model, None);
            let plans = match guide.replan(&root.state, SOLVER_NODES) {
                // With the foreman's help there may be a way where the game's rules have none.
                None if root.has_help && model == models[0] => help::plans_with_help(&guide, &root, SOLVER_NODES),
                plan => Vec::from_iter(plan),
            };
            plans.into_iter().map(move |plan| Order { model, hits: plan.hits, fetch: None })
        });
        self.route.map(|route| self.order(route)).into_iter().chain(others).collect()
    }

    /// The next fastest orders in the model, and whether there are no more of up to `most_frames`.
    fn other_orders(&self, most_frames: u32) -> (Vec<Order>, bool) {
        let Some(route) = self.route else { return (Vec::new(), false) };
        let (node_limit, stop, known) = (Some(SOLVER_NODES), self.limits.stop.clone(), std::slice::from_ref(route));
        let options = SolveOptions { node_limit, memory_limit: self.limits.memory, stop, ..SolveOptions::default() };
        let listed = solve::routes_within(self.problem, &options, known, most_frames, MOST_ORDERS);
        (listed.routes.iter().filter(|&other| other != route).map(|other| self.order(other)).collect(), listed.complete)
    }

    fn order(&self, priced: &PricedRoute) -> Order {
        Order { model: self.problem.model, hits: Plan::of_route(self.problem, &priced.route).hits, fetch: None }
    }

    /// Half the memory is for the lines, each of which has up to eight successors at a time, and half for the solver.
    fn most_width(&self) -> usize {
        let line_bytes = self.control.game().console.snapshot_bytes() + 4000;
        (self.limits.memory / 2 / SIDE_BY_SIDE / (8 * line_bytes)).max(2)
    }

    fn guide(&self, model: Model, margin: Option<u32>) -> Guide {
        Guide { model, margin, memory_limit: self.limits.memory / 2 / self.limits.threads }
    }

    fn root(&self) -> AfterHit {
        AfterHit::at_rest(self.control.steering.state.clone(), self.route.is_none() && self.control.has_foreman())
    }

    fn start(&self, Order { model, hits, fetch }: &Order, margin: Option<u32>) -> (Line, Context) {
        let context =
            Context::new(self.control.game(), self.control.has_enemies, self.guide(*model, margin), fetch.clone());
        let node = context.guide.node(self.root(), Plan::following(model, &self.root(), hits), 0);
        (Line::new(self.control.steering.console.clone(), node), context)
    }
}

fn may_gain(width: usize, gained_at: usize) -> bool {
    width <= (8 * gained_at).max(CONVINCING_WIDTH)
}

/// Whether as much again as the last rounds have saved, and a little luck, would catch an earlier change of stage.
fn may_catch_up(rule: FrameRule, saved: &[usize]) -> bool {
    saved
        .last_chunk::<{ TELLING_ROUNDS + 1 }>()
        .is_none_or(|&[then, .., now]| rule.shortfall(now) <= now - then + LUCKY_FRAMES)
}

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the cast rounds down and saturates")]
fn percent(frames: u32, percent: f64) -> u32 {
    (f64::from(frames) * percent / 100.0) as u32
}
