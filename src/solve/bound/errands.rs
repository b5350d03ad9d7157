//! What any route from a state still has to do: places to be at, and swings to make.

use std::ops::Range;

use super::relaxation::Relaxation;
use super::selection::{ErrandName, Selection};
use super::sides::{SIDES, Sided};
use crate::level::{Cell, Cells};

/// The most stops that a bound handles. Leaving errands out only lowers it.
pub const MOST_STOPS: usize = 128;

/// One way to do an errand.
#[derive(Clone, Copy)]
pub struct ErrandStop {
    pub cell: Cell,
    /// The sign of his lean there. Only a key errand in pixels has any.
    pub side: i8,
    /// Swings that this way takes beyond [`Errands::swings`].
    pub extra_swings: u32,
    /// Where its penalty is kept: by its cell, apart from an earlier stop at the same cell.
    pub slot: u8,
    /// After a swing here the clock runs for at least these frames, beyond those of swings.
    pub wait: u32,
}

/// Every route makes at least one of these stops.
pub struct Errand {
    pub stops: Range<usize>,
    pub cells: Cells,
    /// The tile that it is for.
    pub target: Cell,
    /// The swing at its stop hits one of these tiles, itself or by a blast.
    pub aims: Cells,
}

#[derive(Default)]
pub struct Errands {
    pub optional: Vec<ErrandName>,
    pub selection: Selection,
    /// Those that every route does, and then the gates.
    pub list: Vec<Errand>,
    pub gates: usize,
    pub stops: Vec<ErrandStop>,
    /// The cells of all stops.
    pub cells: Cells,
    /// No route makes fewer swings. None is counted twice: each is at a target of its own or at triggers of its own.
    pub swings: u32,
    /// The triggers at which a swing is already counted.
    pub charged: Cells,
    /// The cells that have a stop.
    pub used: Cells,
}

impl Errands {
    /// The errands that every route does, and the gates, which it may leave shut.
    pub fn musts_and_gates(&self) -> (&[Errand], &[Errand]) {
        self.list.split_at(self.list.len() - self.gates)
    }

    /// The pillars of all gates.
    pub fn gated(&self) -> Cells {
        self.musts_and_gates().1.iter().fold(Cells::NONE, |all, gate| all | gate.aims)
    }

    /// Where the first of `pillars` may be struck, with the swings that this adds. One blast may open many gates, so only a
    /// swing at the pillar itself is counted, unless it is counted already.
    pub fn ways_to_open(&self, relaxation: &Relaxation, pillars: Cells) -> [(Cells, u32); 2] {
        let (striking, free) = (relaxation.striking(pillars), relaxation.triggers_for(pillars) | self.charged);
        [(striking & free, 0), (striking - free, 1)]
    }

    /// Adds a gate that shares no pillar with the others. Returns false if it is empty, or there is no room for it.
    pub fn add_gate(&mut self, relaxation: &Relaxation, pillars: Cells) -> bool {
        let known = self.list.len();
        if let Some(first) = pillars.first() {
            self.add(first, pillars, &self.ways_to_open(relaxation, pillars));
        }
        self.gates += self.list.len() - known;
        self.list.len() > known
    }

    /// Becomes the errands of `all` at these places, with all its swings. Gates must come last.
    ///
    /// Each stop becomes one for each of its `sides`.
    pub fn copy_some_of(&mut self, all: &Self, places: impl IntoIterator<Item = usize>, sides: &Sided<Cells>) {
        self.list.clear();
        self.stops.clear();
        (self.gates, self.swings, self.cells, self.charged) = (0, all.swings, Cells::NONE, all.charged);
        for place in places {
            let (errand, first) = (&all.list[place], self.stops.len());
            self.stops.extend(all.sided_stops(place, sides).map(|(stop, side)| ErrandStop { side, ..all.stops[stop] }));
            self.list.push(Errand { stops: first..self.stops.len(), ..*errand });
            self.cells |= errand.cells;
            self.gates += usize::from(place + all.gates >= all.list.len());
        }
    }

    /// The stops of the errand at this place, once for each of their `sides`.
    pub fn sided_stops(&self, place: usize, sides: &Sided<Cells>) -> impl Iterator<Item = (usize, i8)> {
        let all = self.list[place].stops.clone().flat_map(|stop| SIDES.map(|side| (stop, side)));
        all.filter(|&(stop, side)| sides[side].contains(self.stops[stop].cell))
    }

    /// Adds an errand, unless there is no room for its stops.
    pub fn add(&mut self, target: Cell, aims: Cells, ways: &[(Cells, u32)]) {
        let (cells, first) = (all_of(ways), self.stops.len());
        if first + cells.len() as usize <= MOST_STOPS {
            for &(cells, extra_swings) in ways {
                let slot = |cell: Cell| cell.number() + 128 * u8::from(self.used.contains(cell));
                let stop = |cell| ErrandStop { cell, side: 0, extra_swings, slot: slot(cell), wait: 0 };
                self.stops.extend(cells.iter().map(stop));
            }
            self.used |= cells;
            self.cells |= cells;
            self.list.push(Errand { stops: first..self.stops.len(), cells, target, aims });
        }
    }
}

pub fn all_of(ways: &[(Cells, u32)]) -> Cells {
    ways.iter().fold(Cells::NONE, |all, &(cells, _)| all | cells)
}
