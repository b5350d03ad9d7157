//! What a user may ask of a run.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use strum::{EnumMessage, IntoStaticStr, VariantArray};

use crate::console::Core;
use crate::game::level_table::PHASES;
use crate::game::practice::PracticeOptions;
use crate::game::rom::Rom;
use crate::host::files::shown;
use crate::job::error::{check_offset, require};
use crate::job::{MovieFile, Result, RomFile};
use crate::level::{BuiltIn, Hammer, Level, Tricks};
use crate::play::Effort;

/// How to make a run. Start from [`RunSettings::default`] and set fields.
///
/// By default it goes through the built-in levels on the practice cartridge, and no file is written.
#[derive(Clone)]
#[non_exhaustive]
pub struct RunSettings {
    /// The phases of a practice cartridge, whose enemies are on. Their own rules and costs are not used.
    pub levels: Vec<Level>,
    /// Play on this ROM instead.
    pub rom: Option<RomFile>,
    /// Keep this movie, and play on from its end on its own cartridge.
    pub from: Option<MovieFile>,
    /// Search these phases again, inside that movie or else in the checkpoint's run.
    pub redo: Vec<u8>,
    /// Go on improving the run until about this much time has passed in all, by the clock.
    pub budget: Option<Duration>,
    /// By default all the levels, or the ROM's 100. With `from` the first is the movie's, and with `redo` the last too.
    pub phases: Option<RangeInclusive<u8>>,
    /// About the time that two cores spend on making each phase faster; 3 seconds by default. It is counted in work
    /// and not by the clock, so the result is the same on any machine. Finding a first clear comes on top.
    pub effort: Duration,
    /// What to do about the golden hammer.
    pub hammer: HammerUse,
    /// The tricks that it must do without.
    pub forbid: Tricks,
    /// One by default.
    pub threads: usize,
    /// Bytes for the searches; 1 GB by default.
    pub memory_limit: usize,
    /// For the searches' random choices.
    pub seed: u64,
    /// The core that looks for the buttons. The reference core confirms the movie either way.
    pub core: Core,
    /// Whether FCEUX confirms it too. By default it does if it is installed, and its failure is only a warning.
    pub fceux: Option<bool>,
    /// The frames by which FCEUX runs behind at power-on. By default it is measured, or else modelled.
    pub offset: Option<i8>,
    /// The folder for the files. Without one there is no checkpoint either.
    pub out: Option<PathBuf>,
}

/// What to do about the golden hammer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum HammerUse {
    /// Take the golden hammer from a prize bomb; in a run, from the first where that pays
    #[default]
    Fetch,
    /// A wall takes a swing for each of its hits
    Plain,
    /// Start with the golden hammer: any wall takes one swing, and its bearer can walk on air
    Golden,
}

impl Default for RunSettings {
    fn default() -> Self {
        Self {
            levels: Vec::new(),
            rom: None,
            from: None,
            redo: Vec::new(),
            budget: None,
            phases: None,
            effort: Effort::USUAL,
            hammer: HammerUse::default(),
            forbid: Tricks::default(),
            threads: 1,
            memory_limit: Effort::USUAL_MEMORY,
            seed: 0,
            core: Core::default(),
            fceux: None,
            offset: None,
            out: None,
        }
    }
}

/// The layouts of those `phases` that come after `phase`.
pub fn later_levels(rom: &Rom, phases: &RangeInclusive<u8>, phase: u8) -> impl Iterator<Item = Level> {
    phases.clone().filter(move |&other| other > phase).filter_map(|other| rom.phase(other).ok())
}

impl RunSettings {
    /// That of a phase's level; empty on a ROM.
    pub(in crate::job) fn name(&self, phase: u16) -> &str {
        self.levels.get(usize::from(phase).wrapping_sub(1)).map_or("", Level::name)
    }

    /// What a phase is called on a page or in splits.
    pub(in crate::job) fn heading(&self, phase: u16) -> String {
        let name = self.name(phase);
        if name.trim().is_empty() { format!("Phase {phase}") } else { format!("{name:.200}") }
    }

    pub(in crate::job) fn title(&self, phases: &RangeInclusive<u8>) -> String {
        self.forbid.qualify(match (phases.start(), phases.end()) {
            (first, last) if first == last => format!("Phase {first}"),
            (first, last) => format!("Phases {first} to {last}"),
        })
    }

    /// The cartridge and the phases to play on it. With no ROM and no levels, it fills in the built-in ones.
    pub(in crate::job) fn cartridge(&mut self) -> Result<(Rom, RangeInclusive<u8>)> {
        require!(self.threads > 0, "--threads is at least 1");
        require!(self.rom.is_none() || self.levels.is_empty(), "give levels or --rom, not both");
        let is_golden = self.hammer == HammerUse::Golden;
        require!(
            self.rom.is_none() || !is_golden,
            "--hammer golden does not go with --rom: the ROM decides the hammer"
        );
        check_offset(self.offset)?;
        let carried = self.from.as_ref().and_then(|from| from.label.practice.as_ref());
        if let Some(label) = carried.filter(|_| self.rom.is_none() && self.levels.is_empty()) {
            self.levels.clone_from(&label.levels);
        } else if self.rom.is_none() && self.levels.is_empty() && self.from.is_none() {
            self.levels = BuiltIn::ALL.iter().map(|built_in| built_in.level()).collect();
            // The hammer has to be fetched before it is needed.
            self.levels.sort_by_key(|level| level.hammer() == Hammer::Golden);
        }
        let count = if self.levels.is_empty() { PHASES.into() } else { self.levels.len() };
        require!(count <= PHASES.into(), "{count} levels were given, and a cartridge holds {PHASES}");
        let phases = self.phases.clone().unwrap_or(1..=count.to_le_bytes()[0]);
        let (first, last) = (*phases.start(), *phases.end());
        require!(
            (1..=last).contains(&first) && usize::from(last) <= count,
            "--phases {first}-{last}: the phases go from 1 to {count}, the lower one first"
        );
        let given = self.rom.as_ref().map(|given| &given.rom).or(self.from.as_ref().map(|from| &from.rom));
        let rom = given.cloned().unwrap_or_else(|| {
            let options = PracticeOptions { enemies: true, golden: is_golden, ..PracticeOptions::default() };
            let is_plain = self.hammer == HammerUse::Plain;
            Rom::practice_with(&self.levels, if is_plain { options } else { options.for_level(&self.levels[0]) })
        });
        if let Some(from) = self.from.as_ref().filter(|_| !self.levels.is_empty()) {
            let is_of_levels = |options| Rom::practice_with(&self.levels, options).image() == rom.image();
            require!(
                rom.practice_options().is_some_and(is_of_levels),
                "{}: the movie was made on a cartridge with other levels\nhint: leave out the levels, since it carries its own",
                shown(&from.path)
            );
        }
        Ok((rom, phases))
    }
}
