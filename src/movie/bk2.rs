//! BK2, the movie format of `BizHawk`: a zip of text files, with a line a frame in the input log.

use serde_json::{Value, json};

use super::{
    Buttons, Format, Frame, InitialRam, Movie, Quirk, RomHash, Subtitle, Switch, header_line, is_pressed, key_and_value,
};
use crate::archive::{self, Archive};
use crate::text::{self, Fault, counted, printable};

const HEADER: &str = "Header.txt";
const INPUT_LOG: &str = "Input Log.txt";
const COMMENTS: &str = "Comments.txt";
const SUBTITLES: &str = "Subtitles.txt";
const SYNC_SETTINGS: &str = "SyncSettings.json";

const LOG_KEY: &str = "#Power|Reset|#P1 Up|P1 Down|P1 Left|P1 Right|P1 Start|P1 Select|P1 B|P1 A|";
/// The first pad's columns, in the order of `LOG_KEY`, with their marks.
const PAD: [(&str, char, Buttons); 8] = [
    ("P1 Up", 'U', Buttons::UP),
    ("P1 Down", 'D', Buttons::DOWN),
    ("P1 Left", 'L', Buttons::LEFT),
    ("P1 Right", 'R', Buttons::RIGHT),
    ("P1 Start", 'S', Buttons::START),
    ("P1 Select", 's', Buttons::SELECT),
    ("P1 B", 'B', Buttons::B),
    ("P1 A", 'A', Buttons::A),
];
/// A subtitle stays until the next one, and at most this many frames.
const LONGEST_SUBTITLE: usize = 300;
/// Several times what settings with all of RAM spelt out take. Parsed JSON is many times the size of its text.
const LONGEST_SETTINGS: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Button(Buttons),
    Switch(Switch),
    Other,
}

pub fn is_bk2(archive: &Archive) -> bool {
    archive.entries().iter().any(|entry| [HEADER, INPUT_LOG].iter().any(|name| entry.name.eq_ignore_ascii_case(name)))
}

pub fn parse(archive: &mut Archive) -> Result<Movie, Fault> {
    let entries = archive.entries();
    let mut read = |name: &str| {
        let entry = entries.iter().find(|entry| entry.name.eq_ignore_ascii_case(name));
        entry.map(|entry| archive.read(entry).map(|bytes| text::decode(&bytes))).transpose()
    };
    let missing = |name| Fault::new(format!("the BK2 movie has no `{name}`"));
    let mut movie = Movie { initial_ram: InitialRam::Pattern, format: Format::Bk2, ..Movie::default() };
    read_header(&read(HEADER)?.ok_or_else(|| missing(HEADER))?, &mut movie)?;
    read_log(&read(INPUT_LOG)?.ok_or_else(|| missing(INPUT_LOG))?, &mut movie)?;
    read_sync_settings(&read(SYNC_SETTINGS)?.unwrap_or_default(), &mut movie);
    let comments = read(COMMENTS)?.unwrap_or_default();
    // A movie that was imported from FM2 keeps that format's key.
    let comments = comments.lines().map(|line| line.strip_prefix("comment ").unwrap_or(line));
    movie.comments = comments.filter(|line| !line.is_empty()).map(String::from).collect();
    movie.subtitles = read(SUBTITLES)?.unwrap_or_default().lines().filter_map(subtitle).collect();
    Ok(movie)
}

fn read_header(header: &str, movie: &mut Movie) -> Result<(), Fault> {
    for (line, number) in header.lines().zip(1..) {
        let (key, value) = key_and_value(line);
        let fault = |cause: &str| Fault::on_line(header, number, key.len() + 2, format!("in {HEADER}, {cause}"));
        let is_set = value == "1" || value.eq_ignore_ascii_case("true");
        match key {
            "Platform" if value != "NES" => return Err(fault("the movie is for another console than the NES")),
            "Core" if value.starts_with("Sub") => return Err(fault("this core has several inputs in a frame")),
            "GameName" => movie.rom_name = value.into(),
            // Each hash is costly to check, so a header that repeats these keys is not followed.
            "SHA1" | "MD5" if !value.is_empty() && movie.rom_hashes.len() < 2 => {
                movie.rom_hashes.push(RomHash::parse(value).ok_or_else(|| fault("this is not a hash"))?);
            }
            "StartsFromSavestate" if is_set => movie.note(Quirk::Savestate),
            "PAL" if is_set => movie.note(Quirk::Pal),
            _ => {}
        }
    }
    Ok(())
}

fn columns(log_key: &str) -> Vec<Column> {
    let column = |name: &str| match name {
        "Power" => Column::Switch(Switch::Power),
        "Reset" => Column::Switch(Switch::Reset),
        _ => PAD.iter().find(|button| button.0 == name).map_or(Column::Other, |button| Column::Button(button.2)),
    };
    log_key.split(['|', '#']).map(str::trim).filter(|name| !name.is_empty()).map(column).collect()
}

fn read_log(log: &str, movie: &mut Movie) -> Result<(), Fault> {
    let mut key = columns(LOG_KEY);
    let mut pressed: Vec<bool> = Vec::new();
    for (line, number) in log.lines().map(str::trim).zip(1..) {
        let fault = |cause: String| Fault::on_line(log, number, 1, format!("in {INPUT_LOG}, {cause}"));
        if let Some(names) = line.strip_prefix("LogKey:") {
            key = columns(names);
            if !key.iter().any(|column| matches!(column, Column::Button(_))) {
                return Err(fault("`LogKey` names no button of the first pad, such as `P1 A`".into()));
            }
        } else if line.starts_with('|') {
            pressed.clear();
            for group in line.split('|') {
                // Each number before a comma is an axis, such as a light gun's, and counts as one column.
                let (axes, marks) = (group.matches(',').count(), group.rsplit(',').next().unwrap_or(""));
                pressed.extend(std::iter::repeat_n(false, axes).chain(marks.chars().map(is_pressed)));
            }
            if pressed.len() != key.len() {
                let found = counted(pressed.len(), "column");
                return Err(fault(format!("the frame has {found}, and `LogKey` names {}", key.len())));
            }
            push_frame(movie, key.iter().zip(&pressed).filter(|pair| *pair.1).map(|pair| *pair.0));
        }
    }
    if movie.frames.is_empty() { Err(Fault::new(format!("{INPUT_LOG} has no frames"))) } else { Ok(()) }
}

fn push_frame(movie: &mut Movie, pressed: impl Iterator<Item = Column>) {
    let (mut buttons, mut reset, mut power) = (Buttons::NONE, false, false);
    for column in pressed {
        match column {
            Column::Button(button) => buttons |= button,
            Column::Switch(Switch::Reset) => reset = true,
            Column::Switch(Switch::Power) => power = true,
            Column::Other => movie.note(Quirk::OtherPads),
        }
    }
    movie.push_frame(buttons, reset, power);
}

/// The settings differ from core to core, so only what is recognised counts.
fn read_sync_settings(text: &str, movie: &mut Movie) {
    if text.len() > LONGEST_SETTINGS {
        return movie.note(Quirk::OtherRam);
    }
    let settings: Value = serde_json::from_str(text).unwrap_or_default();
    let region = &settings["o"]["RegionOverride"];
    if *region == 2 || *region == "PAL" {
        movie.note(Quirk::Pal);
    }
    match settings["o"]["InitialWRamStatePattern"].as_array().map(Vec::as_slice) {
        None | Some([]) => {}
        Some(bytes) if bytes.iter().all(|byte| *byte == 0) => movie.initial_ram = InitialRam::Zeros,
        Some(bytes) if bytes.iter().all(|byte| *byte == 0xFF) => movie.initial_ram = InitialRam::Ones,
        Some(_) => movie.note(Quirk::OtherRam),
    }
}

/// Reads `subtitle FRAME X Y DURATION COLOUR TEXT`.
fn subtitle(line: &str) -> Option<Subtitle> {
    let mut words = line.splitn(7, ' ');
    Some(Subtitle { frame: words.nth(1)?.parse().ok()?, text: words.nth(4)?.into() })
}

pub fn write(movie: &Movie) -> Vec<u8> {
    let mut header = String::from("MovieVersion BizHawk v2.0.0\nPlatform NES\nCore NesHawk\n");
    header += &header_line("GameName", &movie.rom_name);
    header.extend(movie.comments_on("author").take(1).map(|author| header_line("Author", author)));
    header += "rerecordCount 0\n";
    for hash in &movie.rom_hashes {
        header += &header_line(if hash.is_md5() { "MD5" } else { "SHA1" }, &hash.hex().to_uppercase());
    }
    let frames: String = movie.frames.iter().copied().map(frame_line).collect();
    let log = format!("[Input]\nLogKey:{LOG_KEY}\n{frames}[/Input]\n");
    let comments: String = movie.comments.iter().map(|comment| printable(comment) + "\n").collect();
    let files = [
        (HEADER, header),
        (COMMENTS, comments),
        (SUBTITLES, subtitle_lines(&movie.subtitles)),
        (SYNC_SETTINGS, sync_settings(movie.initial_ram)),
        (INPUT_LOG, log),
    ];
    archive::pack(&files.each_ref().map(|(name, text)| (*name, text.as_bytes())))
}

fn frame_line(frame: Frame) -> String {
    let switches = frame.switch.map_or("..", |switch| if switch == Switch::Power { "P." } else { ".r" });
    let pad = PAD.map(|(_, mark, button)| if frame.buttons.contains(button) { mark } else { '.' });
    format!("|{switches}|{}|\n", String::from_iter(pad))
}

fn subtitle_lines(subtitles: &[Subtitle]) -> String {
    let line = |(index, Subtitle { frame, text }): (usize, &Subtitle)| {
        let until_next = subtitles.get(index + 1).map_or(usize::MAX, |next| next.frame.saturating_sub(*frame));
        let duration = until_next.saturating_sub(1).min(LONGEST_SUBTITLE);
        header_line("subtitle", &format!("{frame} 8 8 {duration} FFFFFFFF {text}"))
    };
    subtitles.iter().enumerate().map(line).collect()
}

fn sync_settings(initial_ram: InitialRam) -> String {
    let mut settings = json!({
        // The reader wants the type first, and `$` sorts before every letter.
        "$type": "BizHawk.Emulation.Cores.Nintendo.NES.NES+NESSyncSettings, BizHawk.Emulation.Cores",
        "Controls": {"Famicom": false, "NesLeftPort": "ControllerNES", "NesRightPort": "UnpluggedNES"},
    });
    match initial_ram {
        InitialRam::Pattern => {}
        InitialRam::Zeros => settings["InitialWRamStatePattern"] = json!([0]),
        InitialRam::Ones => settings["InitialWRamStatePattern"] = json!([0xFF]),
    }
    format!("{}\n", json!({ "o": settings }))
}
