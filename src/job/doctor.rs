//! Whether a run will work on a ROM: its calibration, a short run, and the rules that are only assumed.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde_json::{Value, json};

use super::{Activity, Finding, GameRun, HammerUse, Job, Result, RomFile, RunSettings, Status};
use crate::calibrate::{Calibration, try_assumed_rules};
use crate::console::Core;
use crate::game::rom::Rom;
use crate::level::{CostOverrides, Hammer};
use crate::replay::Replay;

const PHASES: RangeInclusive<u8> = 1..=2;

/// What a ROM showed. It quotes RAM and hashes only, never the ROM's bytes, so that it can be shared.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Diagnosis {
    /// One for each assumption.
    pub findings: Vec<Finding>,
    /// The frames that each move took, where it could be measured.
    pub costs: CostOverrides,
}

impl Diagnosis {
    /// Whether everything that a movie rests on holds.
    #[must_use]
    pub fn is_fit(&self) -> bool {
        !self.findings.iter().any(Finding::fails)
    }

    /// That, as a sentence.
    #[must_use]
    pub fn verdict(&self) -> &'static str {
        if self.is_fit() {
            "Movies can be made for this ROM."
        } else {
            "Something that movies rest on fails. Please report it."
        }
    }

    /// How many assumptions hold, differ and are unchecked, in words.
    #[must_use]
    pub fn tally(&self) -> String {
        let count = |status| self.findings.iter().filter(|finding| finding.status == status).count();
        let [held, differ, unchecked] = [Status::Holds, Status::Differs, Status::Unchecked].map(count);
        format!("Hold: {held}. Differ: {differ}. Unchecked: {unchecked}.")
    }

    /// The contents of `doctor.json`, for a ROM that was examined on this `system`.
    #[must_use]
    pub fn report(&self, rom: &Rom, system: &str) -> Value {
        let CostOverrides { walk, climb, fall, swing, .. } = self.costs;
        json!({
            "version": env!("CARGO_PKG_VERSION"),
            "system": system,
            "cartridge": rom.cartridge.name(),
            "md5": rom.md5().hex(),
            "crc32": format!("{:08X}", rom.crc32()),
            "header_flaw": rom.header_flaw,
            "fit": self.is_fit(),
            "checks": self.findings,
            "costs": {"walk": walk, "climb": climb, "fall": fall, "swing": swing},
        })
    }
}

impl Job {
    /// Calibrates a ROM and makes a short run on it. With `fceux`, that plays the movie too if it is installed.
    ///
    /// # Errors
    ///
    /// If the job is cancelled.
    pub fn doctor(&self, rom: &Rom, core: Core, fceux: bool) -> Result<Diagnosis> {
        let Calibration { profile, mut findings } = self.calibration(rom)?;
        let (costs, rom) = (profile.costs(Hammer::Plain, CostOverrides::default()), rom.clone().with_profile(profile));
        if findings.iter().any(Finding::fails) {
            return Ok(Diagnosis { findings, costs });
        }
        let run = self.run(RunSettings {
            rom: Some(RomFile { rom: rom.clone(), path: "game.nes".into() }),
            phases: Some(PHASES),
            effort: Duration::ZERO,
            hammer: HammerUse::Plain,
            threads: 2,
            core,
            fceux: (!fceux).then_some(false),
            ..RunSettings::default()
        })?;
        self.unless_cancelled()?;
        findings.extend(of_run(&run, core));
        let _busy = self.begin(Activity::Examining);
        findings.extend(try_assumed_rules(&rom, || self.unless_cancelled())?);
        Ok(Diagnosis { findings, costs })
    }
}

fn of_run(run: &GameRun, core: Core) -> [Finding; 5] {
    const IN_FCEUX: &str = "FCEUX plays its FM2 to the same time";
    const CORES_AGREE: &str = "The search core ends its BK2 as tetanes-core does";
    let (replayed, bk2) = (&run.replayed, run.bk2_replayed.as_ref().map(|it| &it.replay));
    let cleared = || format!("in {} frames on the phases' clocks", replayed.replay.frames());
    let seen = run.stuck.as_ref().map_or_else(cleared, |stuck| format!("phase {}: {}", stuck.phase, stuck.cause));
    [
        Finding::new("A short run clears phases 1 and 2", replayed.replay.is_cleared(), seen).vital(),
        replayed.fceux.as_ref().map_or(Finding::unchecked(IN_FCEUX, "FCEUX was not run"), |theirs| {
            let seen = format!(
                "{} in {} frames, at a power-on offset of {:+}",
                theirs.outcome(),
                theirs.frames(),
                replayed.offset
            );
            Finding::new(IN_FCEUX, !replayed.fceux_disagrees(), seen).vital()
        }),
        Finding::new(
            "Its BK2 clears them on tetanes-core",
            bk2.is_some_and(Replay::is_cleared),
            bk2.map_or("none was made".into(), Replay::outcome),
        ),
        Finding::new("That movie does not depend on power-on RAM", run.is_ram_independent, "tried with zeros too"),
        match (core, run.core) {
            (Core::Reference, _) => Finding::unchecked(CORES_AGREE, "it was switched off"),
            (_, Core::Search) => Finding::new(CORES_AGREE, true, "in all of RAM"),
            (_, Core::Reference) => Finding::new(CORES_AGREE, false, "it was given up; --cores says where they part"),
        },
    ]
}
