//! The states that loops have gone through, for all clones of a core on all threads. It only remembers what running
//! them would find again.

use std::array::from_fn;
use std::sync::RwLock;

use rustc_hash::FxHashMap;

use super::footprint::{Footprint, LoopState};

/// Some 50 MB, and 10,000 frames of a short loop that never repeats.
const MOST_HOPS: usize = 900_000;
const MOST_LOOPS: usize = 256;

/// Some whole laps of a loop.
#[derive(Clone, Copy, Default)]
pub struct Hop {
    /// What they add to each byte, so that a counter or an unused register may start from any value.
    change: LoopState,
    cycles: u16,
    /// The hop that is stored before this one ends where this one begins.
    continues: bool,
}

impl Hop {
    pub fn between(before: LoopState, after: LoopState, cycles: i32, continues: bool) -> Self {
        let cycles = cycles.try_into().expect("laps are few and short");
        Self { change: from_fn(|index| after[index].wrapping_sub(before[index])), cycles, continues }
    }
}

#[derive(Default)]
struct Orbit {
    hops: Vec<Hop>,
    /// Where the hop from each key is.
    index: FxHashMap<LoopState, u32>,
}

pub struct Orbits {
    by_loop: RwLock<FxHashMap<Footprint, Orbit>>,
    most_hops: usize,
}

impl Default for Orbits {
    fn default() -> Self {
        Self::with_room(MOST_HOPS)
    }
}

impl Orbits {
    pub fn with_room(most_hops: usize) -> Self {
        Self { by_loop: RwLock::default(), most_hops }
    }

    /// Takes `state` along the hops that are stored in a row from it on, for at most `cycles`, and gives the cycles
    /// that they took. `None` if there are none.
    pub fn advance(&self, footprint: &Footprint, state: &mut LoopState, cycles: i32) -> Option<i32> {
        let by_loop = self.by_loop.read().ok()?;
        let orbit = by_loop.get(footprint)?;
        let hops = &orbit.hops[*orbit.index.get(&footprint.key(*state))? as usize..];
        let (mut now, mut taken) = (*state, 0);
        for hop in hops {
            if taken > 0 && !hop.continues || taken + i32::from(hop.cycles) > cycles {
                break;
            }
            now = from_fn(|index| now[index].wrapping_add(hop.change[index]));
            taken += i32::from(hop.cycles);
        }
        *state = now;
        Some(taken)
    }

    /// Stores hops, each with the state that it starts from. When there is no more room, all is forgotten: a search has
    /// long since moved on from most of it.
    pub fn store(&self, footprint: &Footprint, hops: &[(LoopState, Hop)]) {
        let Ok(mut by_loop) = self.by_loop.write() else { return };
        let stored: usize = by_loop.values().map(|orbit| orbit.hops.len()).sum();
        if stored + hops.len() > self.most_hops || by_loop.len() > MOST_LOOPS {
            reached!(OrbitsForgotten);
            by_loop.clear();
        }
        let orbit = by_loop.entry(*footprint).or_default();
        for (place, &(state, hop)) in (u32::try_from(orbit.hops.len()).expect("there is a limit")..).zip(hops) {
            orbit.index.entry(footprint.key(state)).or_insert(place);
            orbit.hops.push(hop);
        }
    }
}
