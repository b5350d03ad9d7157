//! The depth-first search that decides whether some number of bombs is enough.

use super::branching::{History, Split, score};
use super::certificate::Certificate;
use super::formulation::Formulation;
use super::landmarks::Landmark;
use super::simplex::Simplex;
use crate::cover::greedy::greedy;
use crate::cover::instance::Instance;
use crate::cover::rooms::Rooms;
use crate::picture::canvas::real;

/// The numbers that the open nodes may hold between them, at up to eight bytes each.
const MAX_STORED: usize = 50_000_000;
/// Steps are short, so that other searches get their turn and a stop is noticed.
const PIVOTS_PER_STEP: usize = 32;
/// Rounds of cuts before a node is split: the first node's cuts serve the whole tree.
const FIRST_ROUNDS: usize = 30;
const LATER_ROUNDS: usize = 4;
/// The root is cut while a round raises its bound by this much.
const ROOT_GAIN: f64 = 0.02;
/// Each trial of a split gets this many pivots, and trials end after this many that are no better.
const TRIAL_PIVOTS: usize = 20;
const TRIAL_PATIENCE: usize = 4;
/// The simplex method's costs are perturbed, so its objective may overshoot by this share.
const OVERSHOOT: f64 = 2e-4;

struct Subproblem {
    simplex: Simplex,
    rounds_left: usize,
}

pub struct BranchAndCut<'a> {
    formulation: Formulation<'a>,
    instance: &'a Instance<'a>,
    /// The relaxation with its first cuts, free of anything that depends on a budget.
    root: Simplex,
    /// The root's objective at its last round of cuts; `None` once they have stopped paying.
    root_progress: Option<f64>,
    budget: Option<usize>,
    open: Vec<Subproblem>,
    history: History,
    /// Roughly the nanoseconds spent, counted so that it is the same on every run.
    pub work: usize,
}

impl<'a> BranchAndCut<'a> {
    /// Returns `None` for a board that is too large.
    pub fn new(instance: &'a Instance<'a>, rooms: &'a Rooms) -> Option<Self> {
        let (formulation, root) = Formulation::new(&instance.start, rooms, instance.stop)?;
        let (open, history) = Default::default();
        Some(Self { formulation, instance, root, root_progress: Some(0.0), budget: None, open, history, work: 0 })
    }

    /// Works a little on whether the budget is enough. Returns `None` once it has run out of memory or lost precision.
    pub fn step(mut self) -> Option<Self> {
        // The lower bound is the budget that prunes hardest, and either answer about it is progress.
        let budget = self.instance.budget.unwrap_or(self.instance.incumbent.lower_bound() as usize);
        if let Some(before) = self.root_progress {
            self.tighten_root(before);
        } else if self.budget.replace(budget) != Some(budget) {
            self.open.clear();
            self.work_on(Subproblem { simplex: self.root.clone(), rounds_left: FIRST_ROUNDS }, budget)?;
        } else if let Some(node) = self.open.pop() {
            self.work_on(node, budget)?;
        } else {
            self.instance.prove(budget + 1);
        }
        Some(self)
    }

    fn work_on(&mut self, mut node: Subproblem, budget: usize) -> Option<()> {
        // A split holds five copies of the node at once.
        if self.open.iter().map(|open| open.simplex.size()).sum::<usize>() + 5 * node.simplex.size() > MAX_STORED {
            return None;
        }
        let solved = pivot(&mut node.simplex, real(budget), PIVOTS_PER_STEP, &mut self.work);
        let certificate = Certificate::new(&node.simplex);
        if certificate.bound() > budget {
            return Some(());
        }
        certificate.forbid_light_columns(&mut node.simplex, budget);
        node.simplex.drop_forbidden_columns();
        if solved {
            node.simplex.drop_idle_rows();
            if node.rounds_left == 0 || !self.cut(&mut node.simplex) {
                return self.expand(node, budget);
            }
            node.rounds_left -= 1;
        }
        self.open.push(node);
        Some(())
    }

    fn tighten_root(&mut self, before: f64) {
        if pivot(&mut self.root, f64::INFINITY, PIVOTS_PER_STEP, &mut self.work) {
            let mut root = self.root.clone();
            root.drop_idle_rows();
            let objective = root.objective();
            self.root_progress = (objective > before + ROOT_GAIN && self.cut(&mut root)).then_some(objective);
            self.root = root;
        }
        self.instance.prove(Certificate::new(&self.root).bound());
    }

    fn cut(&mut self, simplex: &mut Simplex) -> bool {
        let Instance { start, stop, .. } = self.instance;
        self.work += 5 * simplex.size() + start.standing * (10_000 + start.board.cell_count());
        self.formulation.cut(simplex, stop)
    }

    fn expand(&mut self, mut node: Subproblem, budget: usize) -> Option<()> {
        self.instance.incumbent.count_nodes(1);
        let support = node.simplex.support();
        let (splits, state) = (Split::all(&self.formulation.shots, &support), self.formulation.play(support));
        if !splits.is_empty() {
            self.branch(&node.simplex, splits, budget);
        } else if state.standing > 0 {
            // A partition whose shots wait for each other: what they leave is a landmark.
            let stuck = Landmark::new(state.board, state.board.crates().filter(|&cell| state.has_crate(cell)));
            self.formulation.add_landmark(&mut node.simplex, &stuck);
            self.open.push(node);
        } else if state.bombs.len() > budget {
            // An exact optimum over the budget would have had a certificate.
            return None;
        }
        greedy(state, self.instance.stop).inspect(|clearing| self.instance.incumbent.offer(clearing));
        Some(())
    }

    /// Tries the most promising splits for a few pivots each, and opens the children of the best.
    fn branch(&mut self, parent: &Simplex, mut splits: Vec<Split>, budget: usize) {
        splits.sort_by(|&a, &b| self.history.promise(b).total_cmp(&self.history.promise(a)));
        let objective = parent.objective();
        let fatal_gain = (real(budget) * (1.0 + OVERSHOOT) - objective).max(1e-3);
        let mut best: Option<(f64, [Simplex; 2])> = None;
        let mut since_best = 0;
        for split in splits {
            let mut children = [false, true].map(|up| split.child(parent, &self.formulation.shots, up));
            let gains = children.each_mut().map(|child| {
                pivot(child, real(budget), TRIAL_PIVOTS, &mut self.work);
                (child.objective() - objective).clamp(0.0, fatal_gain)
            });
            self.history.record(split, gains);
            since_best += 1;
            if best.as_ref().is_none_or(|(best, _)| score(gains) > *best) {
                // The child with the lower bound is the likelier to hold a clearing: it goes on top.
                if gains[0] < gains[1] {
                    children.reverse();
                }
                best = Some((score(gains), children));
                since_best = 0;
            }
            let is_fatal = gains.iter().any(|&gain| gain >= fatal_gain);
            if since_best == TRIAL_PATIENCE || is_fatal || self.instance.stop.is_due() {
                break;
            }
        }
        let children = best.into_iter().flat_map(|(_, children)| children);
        self.open.extend(children.map(|simplex| Subproblem { simplex, rounds_left: LATER_ROUNDS }));
    }
}

/// Pivots at most `limit` times, or until the objective passes `budget`. Returns whether it reached the optimum.
fn pivot(simplex: &mut Simplex, budget: f64, limit: usize, work: &mut usize) -> bool {
    let size = simplex.size();
    for _ in 0..limit {
        *work += size;
        if !simplex.pivot() {
            return true;
        }
        if simplex.objective() > budget * (1.0 + OVERSHOOT) {
            break;
        }
    }
    false
}
