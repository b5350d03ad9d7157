//! What any route from a state still has to do: places to be at, and swings to make.

use std::ops::Range;

use super::landmarks::Landmarks;
use super::needs::{Need, Work};
use super::relaxation::Relaxation;
use crate::level::{Cell, Cells};
use crate::solve::state::SearchState;
use crate::solve::{SolveOptions, Technique};

/// The most stops that a bound handles. Leaving errands out only lowers it.
pub const MOST_STOPS: usize = 128;

/// One way to do an errand.
#[derive(Clone, Copy)]
pub struct ErrandStop {
    pub cell: Cell,
    /// Swings that this way takes beyond [`Errands::swings`].
    pub extra_swings: u32,
    /// Where its penalty is kept: by its cell, apart from an earlier stop at the same cell.
    pub slot: u8,
}

/// Every route makes at least one of these stops.
pub struct Errand {
    pub stops: Range<usize>,
    pub cells: Cells,
    /// The tile that it is for.
    pub target: Cell,
}

/// Tells an optional errand from the others, on this state and on those after it.
#[derive(Clone, Copy)]
pub struct ErrandName {
    kind: usize,
    cell: Cell,
}

/// Which of the optional errands to count.
///
/// A relaxation may enter an errand at one stop and leave it from another. So an errand whose stops lie far apart can
/// serve as a tunnel, and lower the bound by more than it adds. Any selection gives a true bound.
#[derive(Clone, Copy, Default)]
pub struct Selection {
    /// Where it differs from the rule of thumb, which takes the errands with triggers close together.
    flipped: [Cells; 3],
    takes_all: bool,
}

impl Selection {
    pub const ALL: Self = Self { flipped: [Cells::NONE; 3], takes_all: true };
    pub fn flipping(mut self, ErrandName { kind, cell }: ErrandName) -> Self {
        self.flipped[kind].0 ^= Cells::only(cell).0;
        self
    }
}

#[derive(Default)]
pub struct Errands {
    pub optional: Vec<ErrandName>,
    selection: Selection,
    counts_pillar_swings: bool,
    caps_blasts: bool,
    pub list: Vec<Errand>,
    pub stops: Vec<ErrandStop>,
    /// No route makes fewer swings. None is counted twice: each is at a target of its own or at triggers of its own.
    pub swings: u32,
    shortcuts: Vec<Shortcut>,
    /// The triggers at which a swing is already counted.
    charged: Cells,
    /// The cells that have a stop.
    used: Cells,
}

/// Work that a route can spare itself only by a swing at one of some bombs or pillars.
#[derive(Clone, Copy)]
struct Shortcut {
    triggers: Cells,
    /// The most swings that it spares.
    swings: u32,
    /// The first and the last target that it may spare a visit, and where each can be visited.
    outermost: Option<[(Cell, Cells); 2]>,
    /// A target that cannot be visited at all, which makes the shortcut a must.
    indispensable_for: Option<Cell>,
}

impl Errands {
    pub fn new(options: &SolveOptions) -> Self {
        let [counts_pillar_swings, caps_blasts] =
            [Technique::PillarSwings, Technique::BlastCaps].map(|it| options.uses(it));
        Self { counts_pillar_swings, caps_blasts, ..Self::default() }
    }

    /// Exchanges the errands, and keeps the way of gathering them.
    pub fn swap_with(&mut self, other: &mut Self) {
        (other.counts_pillar_swings, other.caps_blasts) = (self.counts_pillar_swings, self.caps_blasts);
        std::mem::swap(self, other);
    }

    pub fn gather(
        &mut self,
        state: &SearchState,
        relaxation: &Relaxation,
        needs: &[Need],
        landmarks: &Landmarks,
        selection: Selection,
    ) {
        self.selection = selection;
        self.optional.clear();
        self.list.clear();
        self.stops.clear();
        self.shortcuts.clear();
        (self.swings, self.charged, self.used) = (0, Cells::NONE, Cells::NONE);
        let paid_for = landmarks.sets.iter().fold(relaxation.blasted, |all, &set| all | set);
        let by_hand = (state.pillars - paid_for).only_if(self.counts_pillar_swings);
        for need in needs {
            let capped = if self.caps_blasts { self.add_capped(state, relaxation, need) } else { 0 };
            self.swings += need.at_best.swings + capped;
            if need.at_best.takes_a_visit {
                self.add_visit(need, by_hand);
            }
            if !need.triggers.is_empty() {
                let by_blasts = Work { swings: need.unaided.swings - need.in_place.swings, ..need.unaided };
                self.note_shortcut(need, need.triggers, by_blasts);
                let by_sinking = Work { swings: need.in_place.swings - need.at_best.swings - capped, ..need.in_place };
                if by_sinking.swings > 0 {
                    self.note_shortcut(need, relaxation.striking(need.pillars), by_sinking);
                }
            }
        }
        for &pillars in &landmarks.sets {
            let striking = relaxation.striking(pillars);
            if let Some(pillar) = pillars.first().filter(|_| !striking.is_empty()) {
                self.charge(striking);
                self.offer(ErrandName { kind: 2, cell: pillar }, pillar, &[(striking, 0)]);
            }
        }
        for index in 0..self.shortcuts.len() {
            self.add_shortcut(self.shortcuts[index]);
        }
    }

    /// Empties the list, to be filled by [`copy_errand`](Self::copy_errand). The swings are those of `all`.
    pub fn start_subset_of(&mut self, all: &Self) {
        self.list.clear();
        self.stops.clear();
        self.swings = all.swings;
    }

    pub fn copy_errand(&mut self, all: &Self, index: usize) {
        let (errand, first) = (&all.list[index], self.stops.len());
        self.stops.extend_from_slice(&all.stops[errand.stops.clone()]);
        self.list.push(Errand { stops: first..self.stops.len(), ..*errand });
    }

    /// Where too few blasts both lower a target and finish it, he swings at it or at a pillar under it. Returns the swings
    /// that this adds, which are none if the same pillars are charged already.
    fn add_capped(&mut self, state: &SearchState, relaxation: &Relaxation, need: &Need) -> u32 {
        let more = need.swings_with_pillars.saturating_sub(need.at_best.swings);
        let cells = need.places | (need.pillars & relaxation.ground.reach);
        let was_visited = (state.marked | state.pinned).contains(need.target);
        if more > 0 && !need.at_best.takes_a_visit && !was_visited && !cells.is_empty() {
            self.add(need.target, &[(cells, 0)]);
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
            return self.add(need.target, &[(need.places, 0)]);
        }
        let free_rows = u32::from(need.target.row()) + (need.pillars - unpaid).len();
        let way = |cell: Cell| (Cells::only(cell), u32::from(cell.row()).saturating_sub(free_rows));
        let ways: Vec<_> = need.places.iter().map(way).collect();
        self.charged |= unpaid.only_if(ways.iter().any(|&(_, swings)| swings > 0));
        self.add(need.target, &ways);
    }

    fn note_shortcut(&mut self, need: &Need, triggers: Cells, spared: Work) {
        let known = self.shortcuts.iter().position(|shortcut| shortcut.triggers == triggers);
        let index = known.unwrap_or_else(|| {
            self.shortcuts.push(Shortcut { triggers, swings: 0, outermost: None, indispensable_for: None });
            self.shortcuts.len() - 1
        });
        let shortcut = &mut self.shortcuts[index];
        shortcut.swings += spared.swings;
        if spared.takes_a_visit && !need.at_best.takes_a_visit {
            let this = (need.target, need.places);
            shortcut.outermost = Some([shortcut.outermost.map_or(this, |[first, _]| first), this]);
            if need.places.is_empty() {
                shortcut.indispensable_for = Some(need.target);
            }
        }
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
    fn add_shortcut(&mut self, Shortcut { triggers, swings, outermost, indispensable_for }: Shortcut) {
        let Some(cell) = triggers.first() else { return };
        let name = |kind: usize| ErrandName { kind, cell };
        if let Some(target) = indispensable_for {
            self.charge(triggers);
            return self.offer(name(0), target, &[(triggers, 0)]);
        }
        let by_hand = if swings == 0 { 0 } else { swings - self.charge(triggers) };
        if let Some([(first, at_first), (last, at_last)]) = outermost {
            // The two outermost targets stand in for all of them.
            self.offer(name(0), first, &[(triggers, 0), (at_first - triggers, by_hand)]);
            self.offer(name(1), last, &[(triggers, 0), (at_last - triggers, 0)]);
        } else if by_hand > 0 {
            // Doing without calls for no visit, so its price is hung on a stop that is made anyway.
            if let Some(sure) = self.list.iter().find(|errand| errand.cells.len() == 1) {
                self.offer(name(0), sure.target, &[(triggers, 0), (sure.cells - triggers, by_hand)]);
            }
        }
    }

    /// Adds an errand whose stops may lie far apart, if the selection has it.
    fn offer(&mut self, name: ErrandName, target: Cell, ways: &[(Cells, u32)]) {
        let columns = || ways[0].0.iter().map(Cell::column);
        let is_compact = columns().max().zip(columns().min()).is_some_and(|(right, left)| right - left <= 3);
        if !self.is_implied(ways) {
            self.optional.push(name);
            if self.selection.takes_all || is_compact != self.selection.flipped[name.kind].contains(name.cell) {
                self.add(target, ways);
            }
        }
        self.used |= all_of(ways);
    }

    /// Whoever does an errand with fewer ways has done this one too.
    fn is_implied(&self, ways: &[(Cells, u32)]) -> bool {
        let free = ways.iter().filter(|way| way.1 == 0).fold(Cells::NONE, |all, &(cells, _)| all | cells);
        self.list.iter().any(|errand| (errand.cells - free).is_empty())
    }

    fn add(&mut self, target: Cell, ways: &[(Cells, u32)]) {
        let (cells, first) = (all_of(ways), self.stops.len());
        if first + cells.len() as usize <= MOST_STOPS {
            for &(cells, extra_swings) in ways {
                let slot = |cell: Cell| cell.number() + 128 * u8::from(self.used.contains(cell));
                self.stops.extend(cells.iter().map(|cell| ErrandStop { cell, extra_swings, slot: slot(cell) }));
            }
            self.used |= cells;
            self.list.push(Errand { stops: first..self.stops.len(), cells, target });
        }
    }
}

fn all_of(ways: &[(Cells, u32)]) -> Cells {
    ways.iter().fold(Cells::NONE, |all, &(cells, _)| all | cells)
}
