//! Arguments that several subcommands take.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use strum::{EnumMessage, VariantArray};

use crate::job::{Error, HammerUse, Job, LevelFile, RomFile};
use crate::{Core, Hammer, Level, Rules, Trick, Tricks};

/// A `--memory-limit` in bytes. More than the machine can address is no limit.
pub fn megabytes_as_bytes(megabytes: u32) -> usize {
    usize::try_from(u64::from(megabytes) << 20).unwrap_or(usize::MAX)
}

/// The `--rules` and `--hammer` options.
#[derive(clap::Args, Clone, Copy)]
pub struct RulesArg {
    /// The rule set [default: the level's own; game for a phase of a ROM]
    #[arg(long, ignore_case = true, value_parser = rules_parser())]
    pub rules: Option<Rules>,
    /// The hammer: game takes either, golden turns classic and full into golden, and plain turns golden into full
    /// [default: the level's own, or what RAM shows]
    #[arg(long, ignore_case = true, value_parser = choice::<Hammer>())]
    pub hammer: Option<Hammer>,
}

impl RulesArg {
    pub fn read_level(self, job: &Job, path: &Path) -> Result<LevelFile, Error> {
        Ok(job.read_level(path, self.rules)?.with_hammer(self.hammer))
    }
}

/// The `--forbid` option.
#[derive(clap::Args, Clone)]
pub struct ForbidArg {
    /// Do without these tricks
    #[arg(long, value_name = "TRICK,...", value_delimiter = ',', ignore_case = true, value_parser = choice::<Trick>())]
    forbid: Vec<Trick>,
}

impl ForbidArg {
    pub fn tricks(&self) -> Tricks {
        self.forbid.iter().copied().collect()
    }
}

/// The phases to go through, and how.
#[derive(clap::Args)]
pub struct PhasesArgs {
    /// Level files, folders of them or built-in levels' names, which become phases 1, 2 and so on [default: the built-in ones]
    #[arg(value_name = "LEVEL", conflicts_with = "rom")]
    levels: Vec<PathBuf>,
    /// Play on your own ROM, not on the practice cartridge
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,
    /// The first phase and the last [default: all]
    #[arg(long, value_name = "A-B", value_parser = parse_phases)]
    pub phases: Option<RangeInclusive<u8>>,
    /// What to do about the golden hammer
    #[arg(long, ignore_case = true, value_parser = choice::<HammerUse>(), default_value = "fetch")]
    pub hammer: HammerUse,
    #[command(flatten)]
    pub forbid: ForbidArg,
}

impl PhasesArgs {
    pub fn read(&self, job: &Job) -> Result<(Vec<Level>, Option<RomFile>), Error> {
        let levels = job.read_levels(&self.levels, None).into_iter().map(|(_, file)| file.map(|file| file.level));
        Ok((levels.collect::<Result<_, _>>()?, self.rom.as_deref().map(|path| job.read_rom(path)).transpose()?))
    }
}

pub fn parse_phases(text: &str) -> Result<RangeInclusive<u8>, String> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    let phases = first.trim().parse().ok().zip(last.trim().parse().ok());
    phases.map(|(first, last)| first..=last).ok_or_else(|| "give the first phase and the last, such as 1-12".into())
}

pub fn rules_parser() -> impl TypedValueParser<Value = Rules> {
    PossibleValuesParser::new(Rules::ALL.map(Rules::name)).try_map(|word| word.parse::<Rules>())
}

/// Parses one of an enum's variants. Their doc comments are their help.
pub fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: Copy + EnumMessage + VariantArray + Into<&'static str> + Send + Sync,
{
    let values = T::VARIANTS.iter().map(|&it| PossibleValue::new(it.into()).help(it.get_documentation().unwrap_or("")));
    PossibleValuesParser::new(values).map(|word| {
        *T::VARIANTS.iter().find(|&&it| it.into().eq_ignore_ascii_case(&word)).expect("clap has checked the word")
    })
}

/// Parses a time limit in seconds, such as `10` or `0.5`.
pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim_end_matches('s').parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| "give a number of seconds that is not negative, such as 10 or 0.5".into())
}

/// Parses a longer time, such as `90s`, `20m`, `1h 30m` or `1.5h`. A bare number is in seconds.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let with_units = || humantime::parse_duration(&text.to_lowercase()).ok();
    let duration = parse_seconds(text.trim()).ok().or_else(with_units).filter(|duration| !duration.is_zero());
    duration.ok_or_else(|| "give a time above zero, such as 90s, 20m or 8h".into())
}

pub fn offset_parser() -> impl TypedValueParser<Value = i8> {
    clap::value_parser!(i8).range(i64::from(*Job::OFFSETS.start())..=i64::from(*Job::OFFSETS.end()))
}

/// The `--core` option.
#[derive(clap::Args, Clone, Copy)]
pub struct CoreArg {
    /// The emulator that tries buttons; the reference core has only the hardware's timing
    #[arg(long, ignore_case = true, value_parser = choice::<Core>(), default_value_t, hide_short_help = true)]
    pub core: Core,
}

/// The `--threads` option.
#[derive(clap::Args, Clone, Copy)]
pub struct ThreadsArg {
    /// Threads to work with [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256), hide_short_help = true)]
    threads: Option<u16>,
}

impl ThreadsArg {
    pub fn count(self) -> usize {
        self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from)
    }
}
