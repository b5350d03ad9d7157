//! What each target needs: the most that blasts and drops can do for it, and so the least that is left to the player.

use super::relaxation::Relaxation;
use crate::level::{CELLS, Cell, Cells};
use crate::solve::state::{Domain, SearchState};

/// A wall, or the foot of a breakable ladder.
pub struct Need {
    pub target: Cell,
    /// The ladder that goes with it, if it is a foot.
    pub ladder: Cells,
    /// Where the player may be able to hit it.
    pub places: Cells,
    /// Where he may set off a blast that hits it.
    pub triggers: Cells,
    pub unaided: Handwork,
    /// With every blast that may reach it where it stands.
    pub in_place: Handwork,
    /// With every blast that may reach it there or wherever it may sink.
    pub at_best: Handwork,
    /// The swings of that, with those at the pillars under it that sinking takes: see [`blasts_left`].
    pub swings_with_pillars: u32,
    /// Those pillars.
    pub pillars: Cells,
}

#[derive(Clone, Copy)]
pub struct Handwork {
    pub swings: u32,
    pub takes_a_visit: bool,
}

impl Need {
    /// The tiles on which a hit may count for it.
    pub fn tiles(&self) -> Cells {
        Cells::only(self.target) | self.ladder
    }

    /// Where the player may be at the moment that this target stops being pending.
    pub fn scenes(&self) -> Cells {
        if self.at_best.takes_a_visit { self.places } else { self.places | self.triggers }
    }
}

/// Fills `needs`, or names a target that nothing can remove.
pub fn list_needs(
    domain: &Domain,
    state: &SearchState,
    relaxation: &Relaxation,
    needs: &mut Vec<Need>,
) -> Result<(), Cell> {
    needs.clear();
    // A ladder that may sink onto another may go with that one.
    let may_merge = (state.breakable.up() & state.pillars).spread_up(state.pillars).up();
    let exposed = relaxation.drops.origins_of(relaxation.blasted);
    let blasts = blasts_on_each(domain, state, relaxation, relaxation.drops.places_of(state.walls() | state.breakable));
    for target in state.walls() | (state.feet() - may_merge) {
        let only = Cells::only(target);
        let ladder = (only & state.breakable).spread_up(state.breakable);
        let falls_whole = domain.physics.fells_whole_ladders && !ladder.is_empty();
        // Such a ladder falls to a hit on any of its tiles, or on one that has come down on it.
        let places =
            if falls_whole { relaxation.places_to_hit(state, ladder) } else { relaxation.drops.places_of(only) };
        let work = |blasts: u32| {
            let swings = state.hits(target).max(1).saturating_sub(blasts).min(domain.swings_at(state, target));
            let is_prepared = state.marked.contains(target) || (blasts > 0 && state.pinned.contains(target));
            Handwork { swings, takes_a_visit: swings > 0 && !is_prepared }
        };
        let unaided = work(0);
        let reachable = places & relaxation.ground.reach;
        let mut need = Need {
            target,
            ladder,
            places: reachable,
            triggers: Cells::NONE,
            unaided,
            in_place: unaided,
            at_best: unaided,
            swings_with_pillars: unaided.swings,
            pillars: only.spread_down(state.droppable() | state.pillars) & state.pillars,
        };
        if falls_whole {
            need.triggers = relaxation.triggers_for(places);
            need.in_place = work((!need.triggers.is_empty()).into());
            (need.at_best, need.swings_with_pillars) = (need.in_place, need.in_place.swings);
        } else if exposed.contains(target) {
            let reaching = (places & relaxation.blasted).spread_sideways(relaxation.carriers);
            need.triggers = reaching & relaxation.bombs & relaxation.ground.reach;
            let in_place = u32::from(blasts[target.index()]);
            let lower: u32 = (places - only).iter().map(|place| u32::from(blasts[place.index()])).sum();
            let bombs = relaxation.drops.origins_of(reaching) & state.bombs;
            (need.in_place, need.at_best) = (work(in_place), work((in_place + lower).min(bombs.len())));
            let gains_by_sinking = need.at_best.swings < need.in_place.swings;
            let capped = gains_by_sinking.then(|| work(blasts_left(state, relaxation, &blasts, &need, places)));
            need.swings_with_pillars = capped.unwrap_or(need.at_best).swings;
        }
        if need.at_best.takes_a_visit && reachable.is_empty() {
            return Err(target);
        }
        needs.push(need);
    }
    Ok(())
}

/// The most hits that blasts give a target at its `places`, less the swings at pillars that this takes.
///
/// A bomb's blast passes a column once, so it either strikes a pillar under the target or hits the target. To be hit `n`
/// rows lower takes `n` such strikes, and each of those is a blast less or a swing more.
fn blasts_left(state: &SearchState, relaxation: &Relaxation, blasts: &[u8; CELLS], need: &Need, places: Cells) -> u32 {
    let reaching = ((places | need.pillars) & relaxation.blasted).spread_sideways(relaxation.carriers);
    let bombs = (relaxation.drops.origins_of(reaching) & state.bombs).len();
    let at_each_place = places.iter().scan(0, |so_far, place| {
        *so_far += u32::from(blasts[place.index()]);
        let rows = u32::from(place.row() - need.target.row());
        Some(if rows == 0 { *so_far } else { bombs.saturating_sub(rows).min(*so_far) })
    });
    at_each_place.max().unwrap_or(0)
}

/// [`blasts_on`] each of `cells`.
fn blasts_on_each(domain: &Domain, state: &SearchState, relaxation: &Relaxation, cells: Cells) -> [u8; CELLS] {
    let (cells, mut blasts) = (cells & relaxation.blasted, [0; CELLS]);
    // Neighbours on which no bomb may be have the same bombs on each side.
    let plain = cells - relaxation.bombs - state.bombs;
    for cell in cells {
        blasts[cell.index()] = if plain.contains(cell) && plain.contains(cell.left()) {
            blasts[cell.left().index()]
        } else {
            blasts_on(domain, state, relaxation, cell).try_into().unwrap_or(u8::MAX)
        };
    }
    blasts
}

/// The most blasts that can hit a tile while it is on `cell`.
fn blasts_on(domain: &Domain, state: &SearchState, relaxation: &Relaxation, cell: Cell) -> u32 {
    let covered = Cells::only(cell) & relaxation.blasted;
    let from_side = |side: Cells| {
        let side = side - covered;
        let arriving = relaxation.drops.origins_of(side) - side;
        // The first blast from one side lights every bomb on its way, leaving floor. Of those only the nearest follows.
        // But waves that run at the same time cross each other's dust, so then each bomb counts.
        let most = if domain.physics.is_timed { u32::MAX } else { 2 };
        (side & state.bombs).len().min(most) + (arriving & state.bombs).len()
    };
    from_side(covered.spread_left(relaxation.carriers)) + from_side(covered.spread_right(relaxation.carriers))
}
