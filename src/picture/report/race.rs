//! The race on a slider: the screens, and a chart of the lead.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use serde_json::{Value, json};

use super::lead::leads;
use crate::game::seconds;
use crate::picture::canvas::Markup;
use crate::picture::screen::Racer;

#[derive(Template)]
#[template(path = "race.html")]
pub struct RaceSection<'a> {
    cartridge: &'a str,
    racers: &'a [Racer],
    /// The longer of the clocks.
    last: usize,
    /// Empty for a single movie.
    leads: Vec<(usize, isize)>,
}

impl<'a> RaceSection<'a> {
    pub fn new(cartridge: &'a str, racers: &'a [Racer]) -> Self {
        let leads = if let [first, second] = racers { leads(first, second) } else { Vec::new() };
        Self { cartridge, racers, last: racers.iter().map(Racer::frames).max().unwrap_or(0), leads }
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
                path.put(format_args!("H{clock}V{}", -side(lead, 0)));
            }
            format!("{path}H{}V0Z", self.last)
        })
    }
}

/// The clock, the buttons and the targets left, wherever either of the last two changes.
fn changes(racer: &Racer) -> Value {
    let ticks = racer.ticks.iter().enumerate().dedup_by(|(_, one), (_, next)| one == next);
    ticks.map(|(clock, tick)| json!([clock, tick.buttons.0, tick.targets_left])).collect()
}
