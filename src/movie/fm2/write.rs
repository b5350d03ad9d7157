//! Writes an FM2 file, under the header that it was read with if there is one.

use super::{POWER_BIT, RAM_OPTIONS, RESET_BIT, flag, subtitle};
use crate::movie::lines::{Lines, key_and_value};
use crate::movie::original::Original;
use crate::movie::ports::Ports;
use crate::movie::{Format, Movie, RomHash, Subtitle, Switch, encoding};

/// What is added to a header that lacks it, so that FCEUX finds the ROM and reads the frames as they are written.
const NEEDED: [&str; 7] = ["romFilename", "romChecksum", "guid", "fourscore", "port0", "port1", "port2"];

pub fn write(movie: &Movie) -> Vec<u8> {
    let own = movie.original_in(Format::Fm2);
    let frames = frame_lines(movie, own.unwrap_or(&Original::default()));
    let settings = settings(movie, &frames);
    let (mut comments, mut subtitles) = (&movie.comments[..], &movie.subtitles[..]);
    let mut out = Lines::default();
    let mut unstated: Vec<_> = settings.iter().collect();
    if let Some(own) = own {
        unstated.retain(|(key, _)| NEEDED.contains(key) || (*key == "RAMInitOption" && movie.has_other_ram()));
        for line in own.header.iter() {
            let text = line.ascii();
            let (key, value) = key_and_value(&text);
            unstated.retain(|setting| setting.0 != key);
            match (key, replacement(movie, own, &settings, key, value)) {
                ("comment", _) => out.keep_comment(&line, &line.decoded_value(), &mut comments),
                ("subtitle", _) => out.keep_subtitle(&line, subtitle(&line), &mut subtitles),
                (_, Some(value)) => out.add(&format!("{key} {value}")),
                (_, None) => out.keep(&line),
            }
        }
    }
    out.add_all(unstated.iter().map(|(key, value)| format!("{key} {value}")));
    let state = movie.savestate.iter().filter(|_| own.is_none());
    out.add_all(state.map(|state| format!("savestate {}", encoding::encode(&state.to_bytes()))));
    let author = movie.author.iter().filter(|&name| movie.comments_on("author").all(|other| other != name));
    out.add_all(author.map(|author| format!("comment author {author}")));
    out.add_all(comments.iter().map(|comment| format!("comment {comment}")));
    out.add_all(subtitles.iter().map(|Subtitle { frame, text, .. }| format!("subtitle {frame} {text}")));
    [out.0, frames.into()].concat()
}

/// The value for a line of the movie's own header that is not true of the file being written.
fn replacement(movie: &Movie, own: &Original, settings: &[(&str, String)], key: &str, value: &str) -> Option<String> {
    let is_untrue = match key {
        "length" => return (value.parse() != Ok(movie.frames.len())).then(|| movie.frames.len().to_string()),
        "binary" => return (flag(value) == Some(true)).then(|| "0".into()),
        "palFlag" => flag(value) == Some(true) && movie.region().is_none(),
        "romFilename" => movie.has_other_rom(),
        "romChecksum" => movie.has_other_rom() || RomHash::parse(value).is_none(),
        "RAMInitOption" => movie.has_other_ram(),
        "port0" => !own.ports.has_pad(0),
        _ => false,
    };
    settings.iter().find(|setting| is_untrue && setting.0 == key).map(|setting| setting.1.clone())
}

/// The header of a movie that has none of its own.
fn settings(movie: &Movie, frames: &str) -> Vec<(&'static str, String)> {
    let ram_option = RAM_OPTIONS.iter().position(|&ram| ram == movie.initial_ram).unwrap_or(0);
    let mut settings = vec![
        ("version", "3".into()),
        ("emuVersion", "20605".into()),
        ("rerecordCount", movie.rerecords.to_string()),
        ("palFlag", u8::from(movie.region().is_some()).to_string()),
        ("romFilename", movie.rom_name.clone()),
    ];
    settings.extend(movie.rom_hashes.iter().find(|hash| hash.is_md5()).map(|hash| ("romChecksum", hash.base64())));
    settings.push(("guid", guid(frames)));
    let keys = ["fourscore", "microphone", "port0", "port1", "port2", "FDS", "NewPPU"];
    settings.extend(keys.map(|key| (key, u8::from(key == "port0").to_string())));
    settings.push(("RAMInitOption", ram_option.to_string()));
    settings
}

fn frame_lines(movie: &Movie, own: &Original) -> String {
    let (idle, ending) = (idle_fields(own.ports), own.header.ending());
    let lines = movie.frames.iter().map(|frame| {
        let commands = frame.switch.map_or(0, |switch| if switch == Switch::Reset { RESET_BIT } else { POWER_BIT });
        format!("|{commands}|{:?}|{idle}||{ending}", frame.buttons)
    });
    lines.collect::<Vec<_>>().concat()
}

/// The fields of the ports after the first, with nothing pressed.
fn idle_fields(ports: Ports) -> &'static str {
    match ports {
        Ports { four_pads: true, .. } => "........|........|........",
        _ if ports.has_pad(1) => "........",
        _ if ports.has_zapper(1) => "000 000 0 0 0",
        _ => "",
    }
}

/// FCEUX tells movies apart by this. Taking it from the inputs keeps the file the same from run to run.
fn guid(frames: &str) -> String {
    let hex = RomHash::md5_of(frames.as_bytes()).hex().to_uppercase();
    [&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-")
}
