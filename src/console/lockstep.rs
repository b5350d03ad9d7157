//! Runs the search core beside the reference core, and compares all of RAM after every frame.

use std::borrow::Borrow;
use std::fmt;
use std::hint::black_box;
use std::time::Duration;

use super::{Console, RAM_BYTES, Unmodelled};
use crate::host::Timer;
use crate::movie::{Buttons, Frame};

/// The cores take turns of this many frames, so that each is timed with its own data in the host's caches.
const TURN_FRAMES: usize = 256;
/// A search runs about so many frames from a snapshot, with the same buttons.
const BRANCH_FRAMES: u8 = 8;
const MOST_BRANCHES: u16 = 2000;

/// Where the search core stopped following the reference core. Frames count from 1 at power-on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Parting {
    /// After `frame`, `address` is the lowest at which the cores' RAM differs, and these are their bytes.
    Difference { frame: usize, address: usize, search: u8, reference: u8 },
    /// The search core met something that it does not model.
    Refusal(Unmodelled),
}

impl Parting {
    /// The difference between the two cores' RAM after `frame`, if there is one.
    pub(crate) fn between(frame: usize, search: &[u8; RAM_BYTES], reference: &[u8; RAM_BYTES]) -> Option<Self> {
        let address = (search != reference).then(|| (0..RAM_BYTES).find(|&at| search[at] != reference[at]))??;
        Some(Self::Difference { frame, address, search: search[address], reference: reference[address] })
    }

    /// In words, with the name of the `other` emulator.
    pub(crate) fn against(self, other: &str) -> String {
        match self {
            Self::Difference { frame, address, search, reference } => format!(
                "the search core first differs from {other} in frame {frame}: ${address:04X} holds ${search:02X}, not ${reference:02X}"
            ),
            Self::Refusal(feature) => format!("the search core does not model {feature}"),
        }
    }
}

impl fmt::Display for Parting {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.against("tetanes-core"))
    }
}

/// What a lockstep found.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lockstep {
    /// The frames after which the cores agreed.
    pub frames: usize,
    /// `None` if that is all of them.
    pub parting: Option<Parting>,
    /// Frames a second of the search core alone, on one thread, or 0 if it ran none.
    pub search_fps: f64,
    /// The same over many short branches from a snapshot after the last frame, as in a search. It is 0 after a parting.
    pub branching_fps: f64,
    /// Frames a second of the reference core.
    pub reference_fps: f64,
}

/// Plays `frames` on two consoles that have just been switched on.
pub fn lockstep(
    search: &mut dyn Console,
    reference: &mut dyn Console,
    frames: impl IntoIterator<Item = Frame>,
) -> Lockstep {
    let (mut search, mut reference) = (Runner::new(search), Runner::new(reference));
    let (mut frames, mut agreed, mut parting) = (frames.into_iter().peekable(), 0, None);
    while parting.is_none() && frames.peek().is_some() {
        let turn: Vec<Frame> = frames.by_ref().take(TURN_FRAMES).collect();
        search.take_turn(&turn);
        reference.take_turn(&turn[..search.rams.len()]);
        parting = search.parting_from(reference.rams.iter(), &mut agreed);
    }
    Lockstep { reference_fps: reference.fps(), ..search.finish(agreed, parting) }
}

/// Holds a console that has just been switched on to another emulator's RAM after each of `frames`.
pub fn lockstep_with_trace(
    search: &mut dyn Console,
    frames: &[Frame],
    mut trace: impl Iterator<Item = [u8; RAM_BYTES]>,
) -> Lockstep {
    let (mut search, mut agreed) = (Runner::new(search), 0);
    let parting = frames.chunks(TURN_FRAMES).find_map(|turn| {
        search.take_turn(turn);
        search.parting_from(&mut trace, &mut agreed)
    });
    search.finish(agreed, parting)
}

struct Runner<'a> {
    console: &'a mut dyn Console,
    /// RAM after each whole frame of the last turn.
    rams: Vec<[u8; RAM_BYTES]>,
    frames: f64,
    time: Duration,
}

impl<'a> Runner<'a> {
    fn new(console: &'a mut dyn Console) -> Self {
        // Filled, so that no page fault is timed.
        Self { console, rams: vec![[0xFF; RAM_BYTES]; TURN_FRAMES], frames: 0.0, time: Duration::ZERO }
    }

    fn take_turn(&mut self, frames: &[Frame]) {
        self.rams.clear();
        let start = Timer::start();
        for &frame in frames {
            self.console.play(frame);
            if self.console.refusal().is_some() {
                break;
            }
            self.rams.push(*self.console.ram());
            self.frames += 1.0;
        }
        self.time += start.elapsed();
    }

    /// Compares the last turn, and counts the frames that have `agreed`.
    fn parting_from(
        &self,
        theirs: impl Iterator<Item = impl Borrow<[u8; RAM_BYTES]>>,
        agreed: &mut usize,
    ) -> Option<Parting> {
        let difference = self.rams.iter().zip(theirs).find_map(|(ours, theirs)| {
            let difference = Parting::between(*agreed + 1, ours, theirs.borrow());
            *agreed += usize::from(difference.is_none());
            difference
        });
        difference.or(self.console.refusal().map(Parting::Refusal))
    }

    fn fps(&self) -> f64 {
        rate(self.frames, self.time)
    }

    fn finish(&self, frames: usize, parting: Option<Parting>) -> Lockstep {
        // A short lockstep stays short.
        let branches = u16::try_from(frames / 2).unwrap_or(u16::MAX).min(MOST_BRANCHES);
        let branching_fps = if parting.is_none() { branching_fps(self.console, branches) } else { 0.0 };
        Lockstep { frames, parting, search_fps: self.fps(), branching_fps, reference_fps: 0.0 }
    }
}

fn branching_fps(root: &dyn Console, branches: u16) -> f64 {
    let (mut random, start) = (fastrand::Rng::with_seed(1), Timer::start());
    for _ in 0..branches {
        let mut branch = root.snapshot();
        branch.run_frames(&[Buttons(random.u8(..) & !(Buttons::START | Buttons::SELECT).0); BRANCH_FRAMES as usize]);
        black_box(branch.state_hash());
    }
    rate(f64::from(branches) * f64::from(BRANCH_FRAMES), start.elapsed())
}

fn rate(frames: f64, time: Duration) -> f64 {
    if time.is_zero() { 0.0 } else { frames / time.as_secs_f64() }
}
