//! The search core against the reference core and FCEUX, and its shortcuts against its own plain ways.

mod cartridges;
pub mod coverage;
mod fceux;
mod images;
mod loops;
pub mod programs;
mod races;
mod random;
mod snippets;
mod state;

use crate::console::{Console, Lockstep, ReferenceCore, SearchCore, lockstep};
use crate::movie::{Frame, InitialRam};

fn lockstep_from_power_on(image: &[u8], frames: &[Frame]) -> Lockstep {
    let search = &mut SearchCore::power_on(image, InitialRam::Zeros).unwrap();
    lockstep(search, &mut ReferenceCore::power_on(image, InitialRam::Zeros).unwrap(), frames.iter().copied())
}

/// A stricter lockstep: it also compares lag frames, and enough of the rest to show a slip of one cycle at once.
/// Gives the number of frames before a refusal.
fn assert_agreement(image: &[u8], initial_ram: InitialRam, frames: &[Frame], name: &str) -> usize {
    let mut search = SearchCore::power_on(image, initial_ram).unwrap();
    let mut reference = ReferenceCore::power_on(image, initial_ram).unwrap();
    let mut lag_frames = 0;
    for (number, &frame) in frames.iter().enumerate() {
        search.play(frame);
        if search.refusal().is_some() {
            return number;
        }
        lag_frames += u32::from(reference.lags(frame));
        let hardware = &search.state.machine.hardware;
        assert_eq!(hardware.ppu.internals(hardware.pc), reference.internals(), "{name}, frame {number}");
        assert!(search.ram() == reference.ram(), "RAM of {name}, frame {number}");
        assert_eq!(search.lag_frames(), lag_frames, "{name}, frame {number}");
    }
    frames.len()
}
