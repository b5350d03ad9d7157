//! The race on a slider: the screens, and a chart of the lead.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use serde_json::{Value, json};

use super::lead::leads;
use super::{EmulatedRun, EmulatorResults};
use crate::game::seconds;
use crate::picture::canvas::Markup;
use crate::picture::screen::Racer;

#[derive(Template)]
#[template(path = "race.html")]
pub struct RaceSection<'a> {
    cartridge: &'a str,
    runs: &'a [EmulatedRun],
    racers: &'a [Racer],
    /// The longer of the clocks.
    last: usize,
    /// Empty for a single movie.
    leads: Vec<(usize, isize)>,
}

impl<'a> RaceSection<'a> {
    pub fn new(EmulatorResults { cartridge, runs, racers, .. }: &'a EmulatorResults) -> Self {
        let leads = if let [first, second] = &racers[..] { leads(first, second) } else { Vec::new() };
        Self { cartridge, runs, racers, last: racers.iter().map(Racer::frames).max().unwrap_or(0), leads }
    }

    /// Each racer whose BK2, which races, does not take the frames of its FM2, with those.
    fn unlike_their_fm2(&self) -> impl Iterator<Item = (&Racer, u32)> {
        let fm2 = |racer: &Racer| self.runs.iter().find(|run| run.name == racer.name)?.frames;
        let both = self.racers.iter().filter_map(move |racer| Some((racer, fm2(racer)?)));
        both.filter(|&(racer, frames)| racer.frames() != frames as usize)
    }

    /// The greatest lead of the first racer, and of the second.
    fn greatest_leads(&self) -> (isize, isize) {
        self.leads.iter().fold((0, 0), |(first, second), &(_, lead)| (first.max(-lead), second.max(lead)))
    }

    /// SVG path data for the area between 0 and the lead, while the first racer has it, and while the second has.
    fn areas(&self) -> [String; 2] {
        [isize::min, isize::max].map(|side| {
            let mut path = String::from("M0 0");
            for &(clock, lead) in &self.leads {
                path.put(format_args!("L{clock} {}", -side(lead, 0)));
            }
            path + "V0Z"
        })
    }
}

/// The clock, the buttons and the targets left, wherever either of the last two changes.
fn changes(racer: &Racer) -> Value {
    let ticks = racer.ticks.iter().enumerate().dedup_by(|(_, one), (_, next)| one == next);
    ticks.map(|(clock, tick)| json!([clock, tick.buttons.0, tick.targets_left])).collect()
}
