//! The anytime search: best-first branch and bound over [`SearchState`](super::state::SearchState)s.

mod beam;
mod guess;
mod open_list;
mod pool;
mod scouts;
mod stretch;
mod tree;
mod worker;

use std::sync::atomic::AtomicU64;
use std::sync::{Condvar, Mutex, MutexGuard};

pub use beam::plain_beam;
use pool::Pool;
pub use stretch::polished;
use worker::Worker;

use super::SolveOptions;
use super::state::Domain;
use crate::anytime::{Incumbent, NEVER, Verdict, lock};
use crate::host::threads;
use crate::level::Cells;
use crate::rules::{PricedRoute, Problem};

/// One thread starts alone, so that a small level gets the same route with any number. Tests want the threads at once.
const SOLO_NODES: u64 = if cfg!(test) { 2 } else { 500 };

/// Searches until the best route is proved, none is left to find, or it is time to stop.
pub fn search(problem: &Problem, options: &SolveOptions, incumbent: &Incumbent<PricedRoute>) {
    BestFirst::run(problem, options, incumbent, Aim::Proof);
}

/// Whether there is no route even with the walls on `forgiven` taken for visited, if that is settled; and the work.
pub fn refute(problem: &Problem, options: &SolveOptions, forgiven: Cells) -> (Option<bool>, u64) {
    let incumbent = Incumbent::new(NEVER, &|_| {});
    let work = BestFirst::run(problem, options, &incumbent, Aim::Refutation { forgiven });
    (incumbent.is_settled().then(|| incumbent.verdict() == Verdict::Unclearable), work)
}

/// What one run of the search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    /// The fastest route and its proof.
    Proof,
    /// A faster route only. States are ranked by a guess, so nothing is proved.
    Route(scouts::Heuristic),
    /// A proof that there is no route, even if the walls on these cells could be removed without a visit.
    Refutation { forgiven: Cells },
}

/// What the threads of one run share.
struct BestFirst<'a> {
    problem: &'a Problem,
    options: &'a SolveOptions,
    incumbent: &'a Incumbent<'a, PricedRoute>,
    aim: Aim,
    domain: Domain,
    pool: Mutex<Pool>,
    handed_in: Condvar,
    /// Its own [`work`](super::work), and that of its scouts.
    work: AtomicU64,
    schedule: Mutex<scouts::ScoutSchedule>,
}

impl BestFirst<'_> {
    /// Returns its work.
    fn run(problem: &Problem, options: &SolveOptions, incumbent: &Incumbent<PricedRoute>, aim: Aim) -> u64 {
        let mut domain = Domain::new(problem, options);
        if let Aim::Refutation { forgiven } = aim {
            domain.forgiven = forgiven;
        }
        let (state, frames) = domain.opening(problem);
        let (pool, root) = Pool::new(domain, state, frames, options, aim);
        let (pool, (handed_in, work, schedule)) = (Mutex::new(pool), Default::default());
        let search = BestFirst { problem, options, incumbent, aim, domain, pool, handed_in, work, schedule };
        let mut first = Worker::new(&search);
        first.run(vec![root], SOLO_NODES);
        if !search.is_over() {
            let helper = || Worker::new(&search).run(Vec::new(), u64::MAX);
            threads::alongside(options.threads.saturating_sub(1), helper, || first.run(Vec::new(), u64::MAX));
        }
        search.work.into_inner()
    }

    fn pool(&self) -> MutexGuard<'_, Pool> {
        lock(&self.pool)
    }

    fn is_over(&self) -> bool {
        self.incumbent.is_settled()
            || self.options.node_limit.is_some_and(|limit| self.incumbent.nodes() >= limit)
            || (self.options.is_any_route_enough && self.incumbent.cost() < NEVER)
            || self.options.stop.is_due()
    }
}
