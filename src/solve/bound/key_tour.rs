//! The exact tour of the key errands, through the gates that matter.

use super::exact_tour::Findings;
use super::gates::{GatePricer, MOST_GATES};
use super::selection::Selection;
use super::sides::Sided;
use super::stages::StageId;
use super::tour::{Openings, Tour};
use super::{Bounder, Hints, Strength};
use crate::level::Cells;
use crate::solve::work;

/// Each tour is solved afresh, so errands are added a few at a time: so many at first, and so many after that.
const BATCHES: [usize; 2] = [5, 2];

/// The last tour that was solved.
struct LastTour {
    frames: u32,
    openings: Openings,
    findings: Findings,
}

impl Bounder {
    /// The bound in frames. If it beats the Held-Karp bound, the key errands become those that the openings are for.
    pub(super) fn key_tour(
        &mut self,
        hints: &mut Hints,
        strength: Strength,
        enough: u32,
        held_karp: Option<u32>,
    ) -> u32 {
        if held_karp.is_some() {
            self.other_errands.gather(&self.survey, &hints.landmarks, Selection::ALL);
        } else {
            std::mem::swap(&mut self.errands, &mut self.other_errands);
            self.errands.copy_some_of(&self.other_errands, [], &Sided::default());
        }
        // What is left of a gate that he has opened may still matter.
        hints.gates.iter_mut().for_each(|gate| *gate &= self.survey.state.pillars - self.survey.state.marked);
        self.key.restart(&self.other_errands, self.survey.state.player, self.stages.sides());
        hints.gates.retain(|&gate| self.try_gate(gate));
        self.stages.expect(self.other_errands.cells);

        let mut solved = LastTour { frames: self.stationary_frames(), openings: [0; _], findings: Findings::default() };
        let mut gate_trials = 0..strength.new_gates;
        while solved.frames < enough {
            let has_tour = !solved.findings.order.is_empty();
            // Gates are paid for in part, so that they leave room for errands.
            let budget = strength.tour_budget * (2 + hints.gates.len() as u64) / 2;
            if self.add_key_errands(BATCHES[usize::from(has_tour)], budget)
                || (has_tour && gate_trials.next().is_some() && self.add_gate(hints))
            {
                self.solve_key_tour(&mut solved);
            } else {
                self.drop_weakest_gate(hints, &solved.findings);
                break;
            }
        }
        if !solved.findings.order.is_empty() && held_karp.is_none_or(|rival| solved.frames > rival) {
            std::mem::swap(&mut self.errands, &mut self.key.chosen);
            self.openings = solved.openings;
        }
        solved.frames
    }

    fn add_key_errands(&mut self, count: usize, budget: u64) -> bool {
        let (all, swing) = (&self.other_errands, self.swing());
        self.key.add(count, all, self.stages.prepared(StageId::OPEN, all.cells), swing, budget)
    }

    /// What a gate is up against: it doubles a tour's work, and so crowds out an errand.
    fn price_of_a_gate(&self) -> i32 {
        self.key.left_out.max(self.scale.to_units(self.domain.costs.walk))
    }

    /// Adds the best new gate, if it is well worth its price.
    fn add_gate(&mut self, hints: &mut Hints) -> bool {
        if hints.gates.len() >= MOST_GATES || !self.gate_backoff.is_due() {
            return false;
        }
        let least = (self.key.left_out * 3 / 2).max(self.price_of_a_gate());
        let (swing, survey, all) = (self.swing(), &self.survey, &self.other_errands);
        let pricer = GatePricer { survey, errands: all, legs: &self.key.tour(all), swing };
        let worthy = pricer.best_gate(&mut self.stages).filter(|&(gain, _)| gain > least);
        self.gate_backoff.note(worthy.is_some());
        let Some((_, gate)) = worthy.filter(|&(_, gate)| self.try_gate(gate)) else { return false };
        hints.gates.push(gate);
        true
    }

    /// Returns false if the gate is empty, or there is no room for it.
    fn try_gate(&mut self, gate: Cells) -> bool {
        let relaxation = &self.survey.relaxation;
        let fits = self.key.has_room_for(relaxation.striking(gate)) && self.other_errands.add_gate(relaxation, gate);
        self.key.renew(&self.other_errands);
        fits
    }

    /// Only one goes, since two gates that he needs together each seem to gain nothing.
    fn drop_weakest_gate(&self, hints: &mut Hints, findings: &Findings) {
        let weakest = findings.gate_gains.into_iter().zip(0..hints.gates.len()).min();
        if let Some((_, gate)) = weakest.filter(|&(gain, _)| gain <= self.price_of_a_gate() / 2) {
            hints.gates.remove(gate);
        }
    }

    fn solve_key_tour(&mut self, solved: &mut LastTour) {
        let (errands, player, swing) = (&self.key.chosen, self.survey.state.player, self.swing());
        let mut tour = Tour { errands, stages: &mut self.stages, player, swing, openings: &mut solved.openings };
        let units = self.exact_tour.solve(fearless_simd::Level::new(), &mut tour, &mut solved.findings);
        self.work += work::exact_tour(errands.list.len(), errands.stops.len());
        solved.frames = self.stationary_frames() + self.scale.to_frames(units);
        self.key.follow(&solved.findings.order);
    }
}
