//! The reference core is slow, so it plays what is settled of a movie while the rest is searched for.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use crate::console::ReferenceCore;
use crate::host::threads;
use crate::movie::Buttons;
use crate::replay::{Playback, Recorder, TAIL_FRAMES};

/// FCEUX can start only on the finished movie. The reference core plays this much of it in that time, on a processor
/// that would otherwise idle.
const PERCENT_BESIDE_FCEUX: usize = 40;

/// The reference core, part of the way through a BK2.
pub type HeadStart = Option<Playback<ReferenceCore>>;

/// Runs `search`, which is to tell the buttons after the opening each time that more of them are settled.
pub fn beside<Done>(
    recorder: &Recorder,
    has_fceux: bool,
    search: impl FnOnce(&dyn Fn(Vec<Buttons>)) -> Done,
) -> (Done, HeadStart) {
    let kept_percent = if has_fceux { PERCENT_BESIDE_FCEUX } else { 0 };
    let (sender, receiver) = mpsc::channel();
    // A follower that has ended only leaves more to play afterwards.
    let tell = move |inputs| drop(sender.send(inputs));
    threads::join(move || search(&tell), move || follow(recorder, kept_percent, &receiver))
}

/// Ends as soon as the search has, so that the rest can be played beside FCEUX.
fn follow(recorder: &Recorder, kept_percent: usize, settled: &Receiver<Vec<Buttons>>) -> HeadStart {
    let (mut head_start, mut next) = (None, settled.recv().ok());
    while let Some(inputs) = next.take() {
        let movie = recorder.movie(&inputs, &[], recorder.bk2_offset);
        let playback = Playback::on_reference(&recorder.rom, &movie, recorder.bk2_offset).skipping(head_start);
        head_start = Some(playback.play_while(|_, left| {
            let news = settled.try_recv();
            let is_quiet = news == Err(TryRecvError::Empty);
            next = news.ok();
            is_quiet && left > TAIL_FRAMES + inputs.len() * kept_percent / 100
        }));
        next = next.or_else(|| settled.recv().ok());
    }
    head_start
}
