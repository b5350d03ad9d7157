//! A cartridge is calibrated on first use, and what was learnt is kept by the ROM's hash.

use serde::{Deserialize, Serialize};

use super::{Activity, Event, Job, Result};
use crate::calibrate::{Calibration, calibrate};
use crate::game::Profile;
use crate::game::rom::Rom;
use crate::host::files::Limit;
use crate::host::output::{fingerprint, write_cache};
use crate::level::Rules;

/// Rises when an experiment changes, so that no older result is used.
const REVISION: u32 = 3;

/// A calibration as text. One that was damaged or edited is made again, since movies rest on it.
#[derive(Serialize, Deserialize)]
struct Cached {
    fingerprint: String,
    calibration: String,
}

impl Job {
    pub(super) fn calibration(&self, rom: &Rom) -> Result<Calibration> {
        let name = format!("{}-{}-{REVISION}.json", rom.md5().hex(), env!("CARGO_PKG_VERSION"));
        let path =
            if self.files.is_in_memory() { Some(name.into()) } else { self.cache.as_ref().map(|it| it.join(name)) };
        let cached = path.as_ref().and_then(|path| {
            let cached: Cached = serde_json::from_slice(&self.files.read_back(path, Limit::LEVEL).ok()??).ok()?;
            serde_json::from_str(&cached.calibration)
                .ok()
                .filter(|_| fingerprint(&cached.calibration) == cached.fingerprint)
        });
        if let Some(calibration) = cached {
            return Ok(calibration);
        }
        let busy = self.begin(Activity::Calibrating);
        let learnt = calibrate(rom, |topic, share| {
            self.emit(Event::Doing(topic));
            busy.reach(0, share);
            self.unless_cancelled()
        })?;
        if let Some((path, calibration)) = path.zip(serde_json::to_string(&learnt).ok()) {
            let contents = &serde_json::to_vec(&Cached { fingerprint: fingerprint(&calibration), calibration })
                .unwrap_or_default();
            if !self.store(&path, contents) {
                write_cache(&path, contents);
            }
        }
        Ok(learnt)
    }

    /// The ROM with its profile, unless it turns out to be another game. Says what movies will do without.
    pub(super) fn calibrated(&self, rom: Rom) -> Result<Rom> {
        if rom.has_known_profile() {
            // Only the moves of an altered practice cartridge are left to measure.
            let is_altered = rom.rules() == Rules::Game && rom.profile.pixel_costs == [None; 2];
            let pixel_costs = if is_altered { self.calibration(&rom)?.profile.pixel_costs } else { return Ok(rom) };
            let profile = Profile { pixel_costs, ..Profile::clone(&rom.profile) };
            return Ok(rom.with_profile(profile));
        }
        let Calibration { profile, findings } = self.calibration(&rom)?;
        let rom = rom.with_profile(profile);
        if let Some(first) = findings.first().filter(|_| findings.len() == 1 && !rom.is_recognised()) {
            return Err(rom.as_another_game(&format!("it has no table of phases, and {}", first.seen)).into());
        }
        for finding in &findings {
            let lost = finding.given_up.as_ref().map(|what| format!("movies do without {what}"));
            if let Some(outcome) = lost.or_else(|| finding.fails().then(|| "no movie may come of it".into())) {
                self.warn(format_args!(
                    "on this cartridge {outcome}. Expected: {}. Seen: {}.",
                    finding.assumption, finding.seen
                ));
            }
        }
        Ok(rom)
    }
}
