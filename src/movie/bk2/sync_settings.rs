//! The settings of the core that a movie was made on. They differ from core to core, so only what is recognised counts.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use crate::host::text;
use crate::movie::{InitialRam, Movie, Quirk};

const REGION: &str = "RegionOverride";
const RAM: &str = "InitialWRamStatePattern";
/// Several times what settings with all of RAM spelt out take. Parsed JSON is many times the size of its text.
const LONGEST: usize = 1 << 16;
/// Every pattern that is played repeats after this many bytes.
const PERIOD: usize = 8;

fn parse(bytes: &[u8]) -> Option<Value> {
    let text = (bytes.len() <= LONGEST).then(|| text::decode(bytes))?;
    let mut settings: Value = serde_json::from_str(&text).ok()?;
    settings.get_mut("o").map(Value::take).filter(Value::is_object)
}

/// The region, unless it is NTSC or left to the cartridge.
fn region(settings: &Value) -> Option<&'static str> {
    let region = &settings[REGION];
    match region.as_str().map_or_else(|| region.to_string(), str::to_lowercase).as_str() {
        "null" | "0" | "default" | "1" | "ntsc" => None,
        "2" | "pal" => Some("PAL"),
        "3" | "dendy" => Some("Dendy"),
        _ => Some("non-NTSC"),
    }
}

pub fn read(bytes: &[u8], movie: &mut Movie) {
    let Some(settings) = parse(bytes) else {
        if !matches!(bytes.trim_ascii(), b"" | b"null" | b"{}") {
            movie.note(Quirk::OtherSettings);
        }
        return;
    };
    if let Some(region) = region(&settings) {
        movie.note(Quirk::Region(region));
    }
    if settings["BoardProperties"].as_object().is_some_and(|properties| !properties.is_empty()) {
        movie.note(Quirk::OtherSettings);
    }
    let pattern = match &settings[RAM] {
        Value::String(encoded) => BASE64_STANDARD.decode(encoded).ok(),
        list => serde_json::from_value::<Option<Vec<u8>>>(list.clone()).ok().map(Option::unwrap_or_default),
    };
    let fills = |ram: &InitialRam, pattern: &[u8]| {
        (0..PERIOD * pattern.len()).all(|address| ram.byte(address) == pattern[address % pattern.len()])
    };
    let known = [InitialRam::Pattern, InitialRam::Zeros, InitialRam::Ones];
    match pattern.and_then(|pattern| known.into_iter().find(|ram| fills(ram, &pattern))) {
        Some(ram) => movie.initial_ram = ram,
        None => movie.note(Quirk::OtherRam),
    }
}

/// The movie's own settings, as they are unless its RAM or its region has changed.
pub fn write(movie: &Movie, own: Option<&[u8]>) -> Vec<u8> {
    let stated = own.and_then(parse);
    let has_other_region = movie.region().is_none() && stated.as_ref().and_then(region).is_some();
    if let Some(own) = own.filter(|_| !has_other_region && !movie.has_other_ram()) {
        return own.into();
    }
    let changes_ram = movie.has_other_ram() || (stated.is_none() && movie.initial_ram != InitialRam::Pattern);
    let mut settings = stated.unwrap_or_else(|| {
        json!({
            // The reader wants the type first.
            "$type": "BizHawk.Emulation.Cores.Nintendo.NES.NES+NESSyncSettings, BizHawk.Emulation.Cores",
            "Controls": {"Famicom": false, "NesLeftPort": "ControllerNES", "NesRightPort": "UnpluggedNES"},
        })
    });
    if has_other_region {
        settings[REGION] = json!(1);
    }
    if changes_ram {
        let is_default = movie.initial_ram == InitialRam::Pattern;
        settings[RAM] = if is_default { json!([]) } else { json!([movie.initial_ram.byte(0)]) };
    }
    format!("{}\n", json!({ "o": settings })).into()
}
