//! From the hit on the prize bomb to the golden hammer in his hand.

use super::context::Context;
use super::fetch_plan::{other_swings, with_golden_hammer};
use super::line::{End, Line};
use crate::movie::Buttons;
use crate::play::logged_console::heading;
use crate::rules::timing::FUSE;
use crate::solve;

/// He stands this many pixels off the bomb's centre, so that it does not knock him down.
const SAFE_PIXELS: [i16; 2] = [10, 16];
/// A swing while the fuse burns would spoil the count. These waits are tried.
const FUSE_WAITS: [u32; 4] = [FUSE + 1, FUSE + 9, 2 * FUSE, 3 * FUSE];
/// He then swings this often, a few times. It outlasts a swing.
const TAP_PERIOD: u32 = 40;
const TAPS: u32 = 3;

/// Tries a few ways to stand clear of the bomb that `lit` has just hit, and to pick up the hammer.
pub fn take_prize(lit: &Line, context: &Context) -> End {
    let prize = context.fetch.as_ref().map(|fetch| fetch.prize);
    let Some(prize) = prize.filter(|&prize| lit.struck == Some(prize) && other_swings(&lit.console, 0) == 0) else {
        return End::Dropped;
    };
    let sidesteps = SAFE_PIXELS.into_iter().flat_map(|safe| [Buttons::LEFT, Buttons::RIGHT].map(|away| (safe, away)));
    let stands = [(0, Buttons::NONE)].into_iter().chain(sidesteps);
    let scripts = FUSE_WAITS.into_iter().flat_map(|wait| stands.clone().map(move |stand| (wait, stand)));
    let taken = scripts.into_iter().find_map(|(wait, (safe, away))| {
        let (mut line, back) = (lit.clone(), u32::from((safe - SAFE_PIXELS[0]).max(0).unsigned_abs()));
        let end = (0..wait + TAPS * TAP_PERIOD).find_map(|frame| {
            let buttons = match frame.checked_sub(wait) {
                None if line.place.right_of(prize).abs() < safe => away,
                None => Buttons::NONE,
                Some(since) if since % TAP_PERIOD == back => {
                    heading(line.place, prize) | line.ram().profile.swing_button
                }
                Some(_) => heading(line.place, prize),
            };
            line.tick(buttons, context).err()
        });
        let golden = with_golden_hammer(&context.guide.model, &lit.console);
        end.filter(|end| matches!(end, End::Reached(line) if !solve::is_dead_end(golden, &line.state())))
    });
    taken.unwrap_or(End::Dropped)
}
