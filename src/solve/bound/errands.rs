//! What any route from a board still has to do: places to be at, and swings to make.

use std::ops::Range;

use super::DeadEnd;
use super::outlook::Outlook;
use crate::level::{Cell, Cells};
use crate::solve::board::{Board, Game};

/// The most stops that a bound handles. Leaving errands out only lowers it.
pub const MOST_STOPS: usize = 128;

/// One way to do an errand.
#[derive(Clone, Copy)]
pub struct Stop {
    pub cell: Cell,
    /// Swings that this way takes beyond [`Errands::swings`].
    pub extra_swings: u32,
}

/// Every route makes at least one of these stops.
pub struct Errand {
    pub stops: Range<usize>,
    pub cells: Cells,
    /// The target that it is for.
    pub target: Cell,
}

#[derive(Default)]
pub struct Errands {
    pub list: Vec<Errand>,
    pub stops: Vec<Stop>,
    /// No route makes fewer swings. No swing is counted twice: each is on a target of its own or a bomb of its own.
    pub swings: u32,
    zones: Vec<Zone>,
}

/// The targets that the same bombs can damage.
struct Zone {
    /// Where the player can set one of them off.
    triggers: Cells,
    /// The swings at its targets that blasts can save at most.
    savings: u32,
    /// The targets that need either a blast or a visit.
    waiting: Cells,
}

impl Errands {
    /// Works out the errands of `board`, or names a target that nothing can remove.
    pub fn gather(&mut self, game: &Game, board: &Board, outlook: &Outlook) -> Result<(), DeadEnd> {
        self.list.clear();
        self.stops.clear();
        self.zones.clear();
        self.swings = 0;
        let Outlook { ground, drops, .. } = outlook;
        // A ladder that may sink onto another may go with that one.
        let may_merge = (board.breakable.up() & board.pillars).spread_up(board.pillars).up();
        let exposed = drops.origins_of(outlook.blasted);
        for target in board.walls() | (board.feet() - may_merge) {
            let places = drops.places_of(Cells::only(target));
            let (swings, hits) = (game.swings_at(board, target), board.hits(target).max(1));
            let (blasts, triggers) =
                if exposed.contains(target) { blasts_on(board, outlook, places) } else { (0, Cells::NONE) };
            let swings_left = hits.saturating_sub(blasts).min(swings);
            let blasts_suffice = swings_left == 0 || (blasts > 0 && board.pinned.contains(target));
            let is_pending = !board.marked.contains(target);
            self.swings += swings_left;
            if is_pending && !blasts_suffice {
                if (places & ground.reach).is_empty() {
                    return Err(DeadEnd::OutOfReach(target));
                }
                self.add(target, &[(places & ground.reach, 0)]);
            }
            if swings_left < swings {
                let zone = self.zone(triggers);
                zone.savings += swings - swings_left;
                if is_pending && blasts_suffice {
                    zone.waiting.insert(target);
                }
            }
        }
        self.add_zones(outlook);
        Ok(())
    }

    fn zone(&mut self, triggers: Cells) -> &mut Zone {
        let index = self.zones.iter().position(|zone| zone.triggers == triggers).unwrap_or_else(|| {
            self.zones.push(Zone { triggers, savings: 0, waiting: Cells::NONE });
            self.zones.len() - 1
        });
        &mut self.zones[index]
    }

    /// In each zone a route either sets off a bomb, or makes every swing itself and visits every waiting target.
    fn add_zones(&mut self, outlook: &Outlook) {
        let sure_stop = self.list.iter().map(|errand| errand.cells).find(|cells| cells.len() == 1);
        let visits = |target: Cell| outlook.drops.places_of(Cells::only(target)) & outlook.ground.reach;
        let mut charged = Cells::NONE;
        for index in 0..self.zones.len() {
            let Zone { triggers, savings, waiting } = self.zones[index];
            let bomb_swing = u32::from((triggers & charged).is_empty());
            if bomb_swing == 1 {
                charged |= triggers;
            }
            self.swings += bomb_swing;
            let by_hand = savings - bomb_swing;
            if let Some(target) = waiting.iter().find(|&target| visits(target).is_empty()) {
                self.add(target, &[(triggers, 0)]);
            } else if let Some(first) = waiting.first() {
                // The two outermost targets stand in for all of them.
                self.add(first, &[(triggers, 0), (visits(first) - triggers, by_hand)]);
                if let Some(last) = waiting.iter().last().filter(|&last| last != first) {
                    self.add(last, &[(triggers | visits(last), 0)]);
                }
            } else if let Some((cells, bomb)) = sure_stop.zip(triggers.first()).filter(|_| by_hand > 0) {
                // Doing without the bombs calls for no visit, so its price is hung on a stop that is made anyway.
                self.add(bomb, &[(triggers, 0), (cells - triggers, by_hand)]);
            }
        }
    }

    fn add(&mut self, target: Cell, ways: &[(Cells, u32)]) {
        let cells = ways.iter().fold(Cells::NONE, |all, &(cells, _)| all | cells);
        let first = self.stops.len();
        if first + cells.len() as usize <= MOST_STOPS {
            for &(cells, extra_swings) in ways {
                self.stops.extend(cells.iter().map(|cell| Stop { cell, extra_swings }));
            }
            self.list.push(Errand { stops: first..self.stops.len(), cells, target });
        }
    }
}

/// The most blasts that can hit a tile that may be on `places`, and the cells where they can be set off.
fn blasts_on(board: &Board, outlook: &Outlook, places: Cells) -> (u32, Cells) {
    let covered = places & outlook.blasted;
    let [left, right] = [covered.spread_left(outlook.carriers), covered.spread_right(outlook.carriers)];
    let row = left | right;
    let blasts = if (row & (outlook.drops.movable() | outlook.drops.movable().down())).is_empty() {
        // The first blast from one side lights every bomb on its way, leaving floor; only the nearest can then follow.
        (left & board.bombs).len().min(2) + (right & board.bombs).len().min(2)
    } else {
        (outlook.drops.origins_of(row) & board.bombs).len()
    };
    (blasts, row & outlook.bombs & outlook.ground.reach)
}
