//! What tightening found, and what it did to find it.

use serde::Serialize;

use crate::host::text::counted;

/// What tightening found. All times in play are frames on the cartridge that was run.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TightenSummary {
    /// The run that it started from.
    pub plain_frames: u32,
    /// The fastest run found.
    pub tightened_frames: u32,
    /// The fastest run found on the same cartridge without its enemies, if they were on and can be switched off.
    pub without_enemies: Option<u32>,
    /// The lines of play that ended in a lost life.
    pub lives_lost: u64,
    /// As in the settings.
    pub margin_percent: f64,
    /// The search was not led to orders that cost more in the model.
    pub most_model_frames: u32,
    /// The orders of targets that were listed for beams to set out on.
    pub orders: usize,
    /// Whether the solver proved that there are no others within the margin.
    pub orders_complete: bool,
    /// Those on which one did.
    pub orders_priced: usize,
    /// The order of the fastest run, unless that is the plain one.
    pub fastest_order: Option<FastestOrder>,
    /// The widest beam that ran to its end.
    pub beam_width: usize,
    /// The time limit ended the search.
    pub out_of_time: bool,
    /// The job's stop ended it.
    pub interrupted: bool,
    /// By all threads.
    pub emulated_frames: u64,
    /// The time that the search took.
    pub seconds: f64,
    /// The seconds at which each faster run was found, and its frames.
    pub history: Vec<(f64, u32)>,
}

/// The price of an order of targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct FastestOrder {
    /// In the model.
    pub model_frames: u32,
    /// In play.
    pub frames: u32,
}

impl TightenSummary {
    /// What is proved, given the model's `lower_bound` if it has a route, and what is only the best found.
    #[must_use]
    pub fn claims(&self, lower_bound: Option<u32>) -> [String; 2] {
        let proved = lower_bound.map_or_else(
            || "Proved: nothing about this run, since the tile model has no route.".into(),
            |bound| match bound {
                0 => "Proved: nothing about the phase as a whole.".into(),
                _ => format!("Proved: no route takes under {bound} frames in the tile model, which play can beat."),
            },
        );
        let frames = self.tightened_frames;
        let enemies = match self.without_enemies {
            Some(calm) if calm < frames => format!("; {calm} without enemies, so they cost {}", frames - calm),
            Some(_) => "; a shorter search without enemies found nothing faster".into(),
            None if self.lives_lost > 0 => {
                format!("; enemies ended {} of play, at a cost that is not known", counted(self.lives_lost, "line"))
            }
            None => String::new(),
        };
        let ending = match (self.interrupted, self.out_of_time) {
            (true, _) => " until Ctrl-C",
            (_, true) => " until the time limit",
            _ => "",
        };
        [proved, format!("Best found, not proved: {frames} frames in play{ending}{enemies}.")]
    }
}
