//! A total time, shared out among the phases where most can still be gained.

use std::time::Duration;

use itertools::Itertools;

use super::record::Record;
use crate::host::{Stop, Timer};

/// The frames a second at which a movie is confirmed, on a slow machine.
const CONFIRMED_A_SECOND: f64 = 700.0;
/// A phase's frames with its intro, before they are known.
const USUAL_FRAMES: usize = 1800;
/// A search has no use for less.
const LEAST_EFFORT: Duration = Duration::from_millis(250);
/// With no bound, a phase is taken to have one part in this many to gain.
const UNKNOWN_GAIN: usize = 20;

pub struct Budget {
    total: Duration,
    timer: Timer,
}

/// The time of one pass through a finished run.
pub struct Shares {
    /// For each phase; 0 for one that is left as it is.
    weights: Vec<f64>,
    ends: Stop,
}

impl Budget {
    pub fn start(total: Duration) -> Self {
        Self { total, timer: Timer::start() }
    }

    pub fn share_spent(&self) -> f64 {
        self.timer.elapsed().as_secs_f64() / self.total.as_secs_f64().max(f64::EPSILON)
    }

    /// The time left for searches. That for confirming so many `phases`, which begin with `records`, is kept back, and so
    /// is `more`; but at most half of the whole.
    #[expect(clippy::cast_precision_loss, reason = "it is an estimate")]
    pub fn left(&self, records: &[Record], phases: usize, more: Duration) -> Duration {
        let frames =
            records.iter().map(|it| it.inputs().count()).sum::<usize>() + USUAL_FRAMES * (phases - records.len());
        let kept = (Duration::from_secs_f64(frames as f64 / CONFIRMED_A_SECOND) + more).min(self.total / 2);
        self.total.saturating_sub(self.timer.elapsed() + kept)
    }
}

impl Shares {
    /// For the pass of this `number`, from 0, over the records that `is_open`. None if there is no time or no gain left.
    ///
    /// Each pass takes twice as long as the last, or else all that is `left`. One that is too short to give every phase
    /// the usual `effort` goes to the most promising.
    #[expect(clippy::cast_precision_loss, reason = "they are weights")]
    pub fn new(
        records: &[Record],
        is_open: impl Fn(usize) -> bool,
        number: u32,
        effort: Duration,
        left: Duration,
    ) -> Option<Self> {
        let weight = |(index, record): (usize, &Record)| {
            let gain = record.prospect.gain.unwrap_or(record.play.0.len() / UNKNOWN_GAIN);
            // The bound is loose where it is far off, so twice the distance does not promise twice the gain.
            if is_open(index) { (gain as f64).sqrt() / (f64::from(record.prospect.fruitless) + 1.0) } else { 0.0 }
        };
        let mut weights = records.iter().enumerate().map(weight).collect_vec();
        let ranked = (0..weights.len())
            .filter(|&it| weights[it] > 0.0)
            .sorted_by(|&one, &next| weights[next].total_cmp(&weights[one]));
        let (effort, count) = (effort.max(LEAST_EFFORT), u32::try_from(ranked.len()).ok()?);
        let wanted = effort.saturating_mul(count).saturating_mul(2_u32.saturating_pow(number));
        let time = if wanted.saturating_mul(2) > left { left } else { wanted };
        let affordable = usize::try_from(time.as_millis() / effort.as_millis()).unwrap_or(usize::MAX);
        ranked.skip(affordable.max(1)).for_each(|index| weights[index] = 0.0);
        (count > 0 && time >= LEAST_EFFORT).then(|| Self { weights, ends: Stop::default().within(time) })
    }

    pub fn first(&self) -> usize {
        self.weights.iter().position(|&weight| weight > 0.0).unwrap_or(0)
    }

    /// The share of this phase in what is left of the pass, unless it is left as it is.
    pub fn effort(&self, index: usize) -> Option<Duration> {
        let (own, all) = (self.weights[index], self.weights[index..].iter().sum::<f64>());
        let left = self.ends.time_left().filter(|_| own > 0.0)?;
        Some(left.mul_f64(own / all)).filter(|&effort| effort >= LEAST_EFFORT / 2)
    }
}

#[test]
fn a_phase_that_cannot_reach_an_earlier_frame_gets_no_time_and_a_short_pass_goes_to_the_most_promising() {
    use super::record::Prospect;

    let record =
        |(gain, fruitless)| Record { prospect: Prospect { gain: Some(gain), fruitless }, ..Record::new(&[], 0, &[]) };
    let records = [(0, 0), (11, 0), (44, 0), (44, 3), (99, 0)].map(record);
    let chosen = |hours: u64| {
        let [effort, left] = [1, hours].map(|hours| Duration::from_secs(3600 * hours));
        let shares = Shares::new(&records, |index| index != 4, 0, effort, left)?;
        Some((0..records.len()).filter(|&index| shares.effort(index).is_some()).collect_vec())
    };
    assert_eq!(
        [chosen(0), chosen(1), chosen(2), chosen(9)],
        [None, Some(vec![2]), Some(vec![1, 2]), Some(vec![1, 2, 3])]
    );
    assert!(Shares::new(&records[..1], |_| true, 0, Duration::ZERO, Duration::from_secs(9)).is_none());
}
