//! A progress bar that several threads fill.

use std::sync::atomic::{AtomicUsize, Ordering};

use indicatif::ProgressBar;

use crate::cli::terminal;

/// The ticks of half a share.
const HALF: u16 = 500;

/// One route's part of the bar: driving is its first half, and the replays its second.
pub struct Share<'a> {
    bar: &'a ProgressBar,
    ticks: AtomicUsize,
}

impl<'a> Share<'a> {
    pub fn bar(label: &str, shares: usize) -> ProgressBar {
        terminal::progress_bar(label, 2 * u64::from(HALF) * shares as u64)
    }

    pub fn of(bar: &'a ProgressBar) -> Self {
        Self { bar, ticks: AtomicUsize::new(0) }
    }

    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it lies between 0 and HALF")]
    pub fn reach_in_first_half(&self, done: f64) {
        self.reach((done.clamp(0.0, 1.0) * f64::from(HALF)) as usize);
    }

    pub fn reach_in_second_half(&self, done: usize, total: usize) {
        self.reach(usize::from(HALF) + done.saturating_mul(HALF.into()) / total.max(done + 1));
    }

    /// The bar only moves forwards, though the driver may back up.
    fn reach(&self, ticks: usize) {
        if terminal::interrupt().is_requested() {
            self.bar.set_message("finishing; Ctrl-C again quits");
        }
        self.bar.inc(ticks.saturating_sub(self.ticks.fetch_max(ticks, Ordering::Relaxed)) as u64);
    }
}
