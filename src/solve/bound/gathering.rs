//! From what each target needs to the errands and the swings of a state.

use super::errands::{Errands, all_of};
use super::landmarks::Landmarks;
use super::needs::{Handwork, Need};
use super::relaxation::Relaxation;
use super::selection::{ErrandName, Selection};
use crate::level::{Cell, Cells};
use crate::rules::waves::frames_between;
use crate::solve::state::SearchState;
use crate::solve::{SolveOptions, Technique};

/// Work that a route can spare itself only by a swing at one of some bombs or pillars.
#[derive(Clone, Copy, Default)]
struct Shortcut {
    triggers: Cells,
    /// Such a swing spares nothing unless it hits one of these.
    aims: Cells,
    /// The most swings that it spares.
    swings: u32,
    /// The first and the last target that it may spare a visit.
    outermost: Option<[Spared; 2]>,
    /// A target that cannot be visited at all, which makes the shortcut a must.
    indispensable_for: Option<Cell>,
}

#[derive(Clone, Copy)]
struct Spared {
    target: Cell,
    /// Where it can be visited.
    places: Cells,
    /// The shortcut's own blast hits it, and does not just lower it.
    is_blasted: bool,
}

/// What errands are gathered from.
#[derive(Default)]
pub struct Survey {
    pub state: SearchState,
    pub relaxation: Relaxation,
    pub needs: Vec<Need>,
    pub options: SolveOptions,
    pub is_timed: bool,
}

impl Errands {
    pub fn gather(&mut self, survey: &Survey, landmarks: &Landmarks, selection: Selection) {
        let Survey { state, relaxation, needs, options, is_timed } = survey;
        self.selection = selection;
        self.optional.clear();
        self.list.clear();
        self.stops.clear();
        let mut shortcuts = Vec::new();
        (self.gates, self.swings, self.cells, self.charged, self.used) = Default::default();
        let paid_for = landmarks.sets.iter().fold(relaxation.blasted, |all, &set| all | set);
        let by_hand = (state.pillars - paid_for).only_if(options.uses(Technique::PillarSwings));
        for need in needs {
            let capped = if options.uses(Technique::BlastCaps) { self.add_capped(state, relaxation, need) } else { 0 };
            self.swings += need.at_best.swings + capped;
            if need.at_best.takes_a_visit {
                self.add_visit(need, by_hand);
            }
            if !need.triggers.is_empty() {
                let by_blasts = Handwork { swings: need.unaided.swings - need.in_place.swings, ..need.unaided };
                note_shortcut(&mut shortcuts, need, need.triggers, Cells::NONE, by_blasts);
                let by_sinking =
                    Handwork { swings: need.in_place.swings - need.at_best.swings - capped, ..need.in_place };
                if by_sinking.swings > 0 {
                    note_shortcut(&mut shortcuts, need, relaxation.striking(need.pillars), need.pillars, by_sinking);
                }
            }
        }
        for &pillars in &landmarks.sets {
            let striking = relaxation.striking(pillars);
            if let Some(pillar) = pillars.first().filter(|_| !striking.is_empty()) {
                self.charge(striking);
                // A marked pillar takes no visit.
                if (pillars & state.marked).is_empty() {
                    self.offer(ErrandName { kind: 2, cell: pillar }, pillar, pillars, &[(striking, 0)]);
                }
            }
        }
        for shortcut in shortcuts {
            self.add_shortcut(shortcut, *is_timed && options.uses(Technique::BlastWaits));
        }
    }

    /// Where too few blasts both lower a target and finish it, he swings at it or at a pillar under it. Returns the swings
    /// that this adds, which are none if the same pillars are charged already.
    fn add_capped(&mut self, state: &SearchState, relaxation: &Relaxation, need: &Need) -> u32 {
        let more = need.swings_with_pillars.saturating_sub(need.at_best.swings);
        let cells = need.places | (need.pillars & relaxation.ground.reach);
        let was_visited = (state.marked | state.pinned).contains(need.target);
        if more > 0 && !need.at_best.takes_a_visit && !was_visited && !cells.is_empty() {
            self.add(need.target, need.tiles() | need.pillars, &[(cells, 0)]);
        }
        if more == 0 || !(need.pillars & self.charged).is_empty() {
            return 0;
        }
        self.charged |= need.pillars;
        more
    }

    /// To be visited `n` rows lower, a target needs `n` of the pillars under it struck. Those among them that are
    /// `by_hand`, which no blast reaches and no landmark counts, take a swing each. So a lower stop costs that many swings,
    /// less one for each other pillar there. Only one target is charged with the same pillars.
    fn add_visit(&mut self, need: &Need, by_hand: Cells) {
        let unpaid = (need.pillars & by_hand) - self.charged;
        if unpaid.is_empty() {
            return self.add(need.target, need.tiles(), &[(need.places, 0)]);
        }
        let free_rows = u32::from(need.target.row()) + (need.pillars - unpaid).len();
        let way = |cell: Cell| (Cells::only(cell), u32::from(cell.row()).saturating_sub(free_rows));
        let ways: Vec<_> = need.places.iter().map(way).collect();
        self.charged |= unpaid.only_if(ways.iter().any(|&(_, swings)| swings > 0));
        self.add(need.target, need.tiles(), &ways);
    }

    /// Counts a swing at `triggers`, unless one counted before may be the same. Returns how many it counted.
    fn charge(&mut self, triggers: Cells) -> u32 {
        let is_new = (triggers & self.charged).is_empty();
        if is_new {
            self.charged |= triggers;
            self.swings += 1;
        }
        is_new.into()
    }

    /// A route either swings at a trigger, or makes all the spared swings and visits itself.
    fn add_shortcut(&mut self, shortcut: Shortcut, counts_waits: bool) {
        let Shortcut { triggers, aims, swings, outermost, indispensable_for } = shortcut;
        let Some(cell) = triggers.first() else { return };
        let name = |kind: usize| ErrandName { kind, cell };
        if let Some(target) = indispensable_for {
            self.charge(triggers);
            return self.offer(name(0), target, aims, &[(triggers, 0)]);
        }
        let by_hand = if swings == 0 { 0 } else { swings - self.charge(triggers) };
        if let Some(mut ends) = outermost {
            if counts_waits {
                ends.sort_by_key(|end| triggers.iter().map(|trigger| frames_between(trigger, end.target)).min());
            }
            // The two outermost targets stand in for all of them.
            let [near, far] = ends;
            self.offer(name(0), near.target, aims, &[(triggers, 0), (near.places - triggers, by_hand)]);
            let known = self.stops.len();
            self.offer(name(1), far.target, aims, &[(triggers, 0), (far.places - triggers, 0)]);
            // If he never visits it, the clock runs until a blast has got there. This cannot be said of the near one: its
            // visit is priced for a route that makes no use of the triggers.
            for stop in self.stops[known..].iter_mut().filter(|_| counts_waits && far.is_blasted) {
                stop.wait = frames_between(stop.cell, far.target);
            }
        } else if by_hand > 0 {
            // Doing without calls for no visit, so its price is hung on a stop that is made anyway.
            if let Some(sure) = self.list.iter().find(|errand| errand.cells.len() == 1) {
                self.offer(name(0), sure.target, aims | sure.aims, &[(triggers, 0), (sure.cells - triggers, by_hand)]);
            }
        }
    }

    /// Adds an errand whose stops may lie far apart, if the selection has it.
    fn offer(&mut self, name: ErrandName, target: Cell, aims: Cells, ways: &[(Cells, u32)]) {
        if !self.is_implied(ways) {
            self.optional.push(name);
            if self.selection.takes(name, ways[0].0) {
                self.add(target, aims, ways);
            }
        }
        self.used |= all_of(ways);
    }

    /// Whoever does an errand with fewer ways has done this one too.
    fn is_implied(&self, ways: &[(Cells, u32)]) -> bool {
        let free = ways.iter().filter(|way| way.1 == 0).fold(Cells::NONE, |all, &(cells, _)| all | cells);
        self.list.iter().any(|errand| (errand.cells - free).is_empty())
    }
}

fn note_shortcut(shortcuts: &mut Vec<Shortcut>, need: &Need, triggers: Cells, pillars: Cells, spared: Handwork) {
    let known = shortcuts.iter().position(|shortcut| shortcut.triggers == triggers);
    let index = known.unwrap_or_else(|| {
        shortcuts.push(Shortcut { triggers, ..Shortcut::default() });
        shortcuts.len() - 1
    });
    let shortcut = &mut shortcuts[index];
    shortcut.aims |= need.tiles() | pillars;
    shortcut.swings += spared.swings;
    if spared.takes_a_visit && !need.at_best.takes_a_visit {
        let this = Spared { target: need.target, places: need.places, is_blasted: pillars.is_empty() };
        shortcut.outermost = Some([shortcut.outermost.map_or(this, |[first, _]| first), this]);
        if need.places.is_empty() {
            shortcut.indispensable_for = Some(need.target);
        }
    }
}
