//! One movie's part in a race, by the phase's clock, for a page to play back.

use super::video::VideoEncoder;
use crate::game::Attempt;
use crate::movie::Buttons;

/// A video keeps every frame if it then fits in this many bytes, which leaves a report under 1.5 MB.
const MOST_BYTES: usize = 240_000;
/// Otherwise it keeps one frame in so many. They are odd, so both phases of a flicker show.
const STRIDES: [usize; 4] = [1, 3, 9, 27];

/// What was pressed and what stood, at one reading of the clock.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tick {
    pub buttons: Buttons,
    pub targets_left: u32,
}

pub struct Racer {
    pub name: String,
    pub cleared: bool,
    /// One for each reading of the clock, from 0. The clock stands still while a life is lost, so that is left out.
    pub ticks: Vec<Tick>,
    /// The screen at every `stride`th tick, and then at the end.
    pub video: Vec<u8>,
    pub stride: usize,
}

impl Racer {
    /// The clock at its end.
    pub fn frames(&self) -> usize {
        self.ticks.len().saturating_sub(1)
    }
}

pub struct RacerLog {
    ticks: Vec<Tick>,
    cleared: bool,
    /// The size is known only afterwards, so every stride is encoded until it has outgrown `most_bytes`.
    videos: Vec<(usize, VideoEncoder)>,
    most_bytes: usize,
}

impl Default for RacerLog {
    fn default() -> Self {
        let videos = STRIDES.map(|stride| (stride, VideoEncoder::default())).into();
        Self { ticks: Vec::new(), cleared: false, videos, most_bytes: MOST_BYTES }
    }
}

impl RacerLog {
    /// Takes the state after a frame. It also stands for any earlier ticks that were not seen.
    pub fn add(&mut self, attempt: Attempt, buttons: Buttons, screen: &[u8]) {
        self.cleared = attempt.cleared;
        for clock in self.ticks.len()..=attempt.frames as usize {
            self.ticks.push(Tick { buttons, targets_left: attempt.targets_left });
            for (_, video) in self.videos.iter_mut().filter(|(stride, _)| clock.is_multiple_of(*stride)) {
                video.push(screen);
            }
        }
        if self.videos.len() > 1 && self.videos[0].1.bytes_so_far() > self.most_bytes {
            self.videos.remove(0);
        }
    }

    pub fn finish(self, name: &str, last_screen: &[u8]) -> Racer {
        let (mut stride, mut video) = (1, Vec::new());
        for (next, mut encoder) in self.videos {
            encoder.push(last_screen);
            (stride, video) = (next, encoder.finish());
            if video.len() <= self.most_bytes {
                break;
            }
        }
        Racer { name: name.into(), cleared: self.cleared, ticks: self.ticks, video, stride }
    }
}

#[cfg(test)]
mod tests {
    use super::super::video::tests::{decode, scene};
    use super::*;

    /// The clock stands still at 4 for two frames, as when a life is lost.
    fn racer(most_bytes: usize) -> Racer {
        let mut log = RacerLog { most_bytes, ..RacerLog::default() };
        for (frame, clock) in [2, 3, 4, 4, 4, 5, 6, 7].into_iter().enumerate() {
            let mut attempt = Attempt::unplayed(1, 3);
            attempt.frames = clock;
            log.add(attempt, Buttons::A, &scene(0, 777 * frame));
        }
        log.finish("", &scene(0, 777 * 9))
    }

    #[test]
    fn the_video_follows_the_clock_and_drops_frames_only_to_fit() {
        let whole = racer(usize::MAX);
        assert_eq!((whole.frames(), whole.stride, racer(whole.video.len()).stride), (7, 1, 1));
        assert!(decode(&whole.video) == [0, 0, 0, 1, 2, 5, 6, 7, 9].map(|frame| scene(0, 777 * frame)));
        let thinned = racer(whole.video.len() - 1);
        assert_eq!((thinned.frames(), thinned.stride), (7, 3));
        assert!(decode(&thinned.video) == [0, 1, 6, 9].map(|frame| scene(0, 777 * frame)));
        assert_eq!(racer(0).stride, 27);
    }
}
