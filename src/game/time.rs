//! Frames as time.

use std::time::Duration;

/// The frame rate of an NTSC console.
const FRAMES_PER_SECOND: f64 = 60.0988;

/// The seconds that so many frames take on an NTSC console.
pub fn seconds(frames: impl Into<f64>) -> f64 {
    frames.into() / FRAMES_PER_SECOND
}

/// So many frames as a stopwatch shows them, such as `1:02:03.45` or `0:16.24`.
pub fn stopwatch(frames: usize) -> String {
    let hundredths = (duration(frames).as_millis() + 5) / 10;
    let (minutes, rest) = (hundredths / 6000, format!("{:02}.{:02}", hundredths / 100 % 60, hundredths % 100));
    if minutes < 60 { format!("{minutes}:{rest}") } else { format!("{}:{:02}:{rest}", minutes / 60, minutes % 60) }
}

pub fn duration(frames: usize) -> Duration {
    Duration::from_secs_f64(seconds(u32::try_from(frames).unwrap_or(u32::MAX)))
}

#[test]
fn a_stopwatch_shows_hours_only_when_there_are_any() {
    assert_eq!([0, 976, 216_355, 216_356].map(stopwatch), ["0:00.00", "0:16.24", "59:59.99", "1:00:00.01"]);
}
