//! The fastest buttons to a goal, by breadth-first search over the game's states.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::console::RAM_BYTES;
use crate::game::Game;
use crate::game::sign::RamBytes;
use crate::host::digest;
use crate::movie::Buttons;

const WATCHED_FRAMES: usize = 40;
const STACK: std::ops::Range<usize> = 0x100..0x200;
const LONGEST: usize = 900;

/// Which buttons are tried in each frame, and in how many states at most.
#[derive(Clone, Copy)]
pub struct Race<'a> {
    pub buttons: &'a [Buttons],
    pub width: usize,
}

impl Race<'_> {
    /// The clock when `to_go` is first 0. States for which it is none are dropped, and the furthest if there are too many.
    ///
    /// A state that came up before is not tried again, since to be earlier is never worse with no enemy about.
    pub fn run(self, start: &Game, to_go: impl Fn(&Game) -> Option<u32>) -> Option<u32> {
        let (mask, mut seen, mut front) = (steady_bytes(start), FxHashSet::default(), vec![start.clone()]);
        for _ in 0..LONGEST {
            let mut next = Vec::new();
            for (before, &buttons) in itertools::iproduct!(&front, self.buttons) {
                let game = before.clone().after(&[buttons]);
                let state: RamBytes = std::array::from_fn(|address| game.ram().bytes[address] & mask[address]);
                let state = digest(state);
                // A lag frame changes nothing, and must not pass for a state that was tried.
                let has_lagged = || buttons == self.buttons[0] && is_frozen(before, &game, self.buttons);
                // A tap that starts no swing could as well be made when it does.
                let is_idle_tap = buttons.0 & (Buttons::A | Buttons::B).0 != 0 && !game.events.has_swung;
                match to_go(&game) {
                    Some(0) => return Some(game.attempt.frames),
                    Some(left) if !is_idle_tap && (!seen.contains(&state) || has_lagged()) => {
                        next.push((left, state, game));
                    }
                    _ => {}
                }
            }
            next.sort_by_key(|&(left, ..)| left);
            let kept = next.into_iter().unique_by(|&(_, state, _)| state).take(self.width);
            let (states, games): (Vec<_>, _) = kept.map(|(_, state, game)| (state, game)).unzip();
            seen.extend(states);
            front = games;
        }
        None
    }
}

/// Whether the frame from `before` to `after` did not read the pad.
fn is_frozen(before: &Game, after: &Game, buttons: &[Buttons]) -> bool {
    before.ram().figure_bytes() == after.ram().figure_bytes()
        && before.clone().after(&buttons[1..2]).ram().bytes == after.ram().bytes
}

/// All ones but for the bytes that do not tell states apart: the stack, the count of swings, and all that change while he
/// stands still, such as clocks, music and random numbers.
fn steady_bytes(start: &Game) -> RamBytes {
    let (mut idle, mut mask) = (start.clone(), [u8::MAX; RAM_BYTES]);
    let first = *idle.hold(Buttons::NONE, 4).ram().bytes;
    for _ in 0..WATCHED_FRAMES {
        let now = idle.hold(Buttons::NONE, 1).ram().bytes;
        (0..RAM_BYTES).filter(|&address| now[address] != first[address]).for_each(|address| mask[address] = 0);
    }
    STACK.chain(start.profile.swing_count.map(|it| it.0)).for_each(|address| mask[address] = 0);
    mask
}
