//! FM2, the movie format of FCEUX: header lines of a key and a value, then a line or a binary record a frame.

use super::{Buttons, InitialRam, Movie, Quirk, RomHash, Subtitle, Switch, header_line, is_pressed, key_and_value};
use crate::archive;
use crate::text::{self, Fault, counted};

const RESET_BIT: u8 = 1;
const POWER_BIT: u8 = 2;
/// The values of `RAMInitOption`, in order. The next one is random RAM.
const RAM_OPTIONS: [InitialRam; 3] = [InitialRam::Pattern, InitialRam::Ones, InitialRam::Zeros];
/// The values of `port0` and `port1`.
const PAD: usize = 1;
const ZAPPER: usize = 2;
const FRAME_HINT: &str = "a frame looks like |0|RLDUTSBA|||, with a dot for each released button";

/// A movie so far, and the header's word on how its frames are stored.
#[derive(Default)]
struct Reader {
    movie: Movie,
    ports: [usize; 2],
    four_pads: bool,
    binary: bool,
    length: Option<usize>,
}

pub fn parse(bytes: &[u8]) -> Result<Movie, Fault> {
    archive::refuse_other_archives(bytes)?;
    // Binary frames are no text, so the header is tried on its own first.
    if let Some(end) = bytes.windows(2).position(|pair| matches!(pair, [b'\n' | b'\r', b'|']))
        && let Ok(header) = Reader::of_text(&text::decode(&bytes[..end]))
        && header.binary
    {
        return header.with_binary_frames(&bytes[end + 2..]);
    }
    if bytes.starts_with(b"NES\x1A") {
        return Err(Fault::new("this is a ROM, not a movie").hint("a ROM is given with --rom"));
    }
    let reader = Reader::of_text(&text::decode(bytes))?;
    if reader.movie.frames.is_empty() {
        return Err(Fault::new("the movie has a header but no frames").hint(FRAME_HINT));
    }
    Ok(reader.movie)
}

impl Reader {
    fn of_text(text: &str) -> Result<Self, Fault> {
        let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
        match lines.next().map(|(line, number)| (key_and_value(line), number)) {
            Some((("version", "3"), _)) => {}
            Some((("version", _), number)) => {
                return Err(Fault::on_line(text, number, 9, "only FM2 version 3 is read"));
            }
            Some((_, number)) => {
                let hint = "an FM2 movie opens with `version 3`, and a BK2 movie is a zip file";
                return Err(Fault::on_line(text, number, 1, "this is not an FM2 or BK2 movie").hint(hint));
            }
            None => return Err(Fault::new("the file is empty")),
        }
        let movie = Movie { initial_ram: InitialRam::Pattern, ..Movie::default() };
        let mut reader = Self { movie, ports: [PAD, 0], ..Self::default() };
        for (line, number) in lines {
            let (key, value) = key_and_value(line);
            // `rest` is the part of the line from the fault on.
            let fault = |rest: &str, cause| {
                Fault::on_line(text, number, line.trim_end().chars().count() - rest.chars().count() + 1, cause)
            };
            if key.starts_with('|') || !(reader.movie.frames.is_empty() || matches!(key, "comment" | "subtitle")) {
                reader.text_frame(line.trim()).map_err(|(rest, cause)| fault(rest, cause).hint(FRAME_HINT))?;
            } else {
                reader.header_value(key, value).map_err(|cause| fault(value, cause))?;
            }
            // A project of the TAS editor has data of its own after the frames.
            if reader.length.is_some_and(|length| length > 0 && length == reader.movie.frames.len()) {
                break;
            }
        }
        Ok(reader)
    }

    fn header_value(&mut self, key: &str, value: &str) -> Result<(), String> {
        let number = || value.parse::<usize>().map_err(|_| format!("`{key}` takes a whole number"));
        let flag = || if matches!(value, "true" | "false") { Ok(value == "true") } else { number().map(|n| n != 0) };
        let movie = &mut self.movie;
        match key {
            "romFilename" => movie.rom_name = value.into(),
            "romChecksum" => movie.rom_hashes = vec![RomHash::parse(value).ok_or("`romChecksum` is not an MD5")?],
            "comment" => movie.comments.push(value.into()),
            "subtitle" => {
                let (frame, text) = key_and_value(value);
                movie.subtitles.extend(frame.parse().map(|frame| Subtitle { frame, text: text.into() }));
            }
            "savestate" if !value.is_empty() => movie.note(Quirk::Savestate),
            "palFlag" if flag()? => movie.note(Quirk::Pal),
            "FDS" if flag()? => return Err("the movie is for the Famicom Disk System, not a cartridge".into()),
            "RAMInitOption" => match RAM_OPTIONS.get(number()?) {
                Some(&ram) => movie.initial_ram = ram,
                None => movie.note(Quirk::OtherRam),
            },
            "port0" => self.ports[0] = number()?,
            "port1" => self.ports[1] = number()?,
            "fourscore" => self.four_pads = flag()?,
            "binary" => self.binary = flag()?,
            "length" => self.length = Some(number()?),
            _ => {}
        }
        Ok(())
    }

    fn has_pad(&self, port: usize) -> bool {
        if self.four_pads { port < 4 } else { self.ports.get(port) == Some(&PAD) }
    }

    fn text_frame<'a>(&mut self, line: &'a str) -> Result<(), (&'a str, String)> {
        let field = |rest: &'a str| rest.split_once('|').ok_or(("", "the frame is cut short".to_owned()));
        let rest = line.strip_prefix('|').ok_or((line, "a frame starts with `|`".to_owned()))?;
        let (commands, pads) = field(rest)?;
        let commands = commands.trim().parse().map_err(|_| (rest, "the first field is a number".to_owned()))?;
        let (pad, others) = field(pads)?;
        let marks = pad.chars().count();
        if self.has_pad(0) && marks != 8 {
            return Err((pads, format!("the first pad has {}, and needs 8", counted(marks, "mark"))));
        }
        if others.split('|').zip(1..).any(|(pad, port)| self.has_pad(port) && pad.chars().any(is_pressed)) {
            self.movie.note(Quirk::OtherPads);
        }
        self.push(commands, pad.chars().fold(0, |bits, mark| bits << 1 | u8::from(is_pressed(mark))));
        Ok(())
    }

    fn with_binary_frames(mut self, records: &[u8]) -> Result<Movie, Fault> {
        let port_bytes = |port: usize| match self.ports.get(port) {
            _ if self.has_pad(port) => 1,
            Some(&ZAPPER) => 12,
            _ => 0,
        };
        let (second_pad, record_bytes) = (1 + port_bytes(0), 1 + (0..4).map(port_bytes).sum::<usize>());
        let stored = records.len() / record_bytes;
        if self.length.map_or(!records.len().is_multiple_of(record_bytes), |length| length > stored) {
            return Err(Fault::new(format!("the binary frames are cut short after frame {stored}")));
        }
        for record in records.chunks_exact(record_bytes).take(self.length.unwrap_or(stored)) {
            if self.has_pad(1) && record[second_pad..].iter().any(|&pad| pad != 0) {
                self.movie.note(Quirk::OtherPads);
            }
            self.push(record[0], record.get(1).copied().unwrap_or(0));
        }
        Ok(self.movie)
    }

    fn push(&mut self, commands: u8, first_port: u8) {
        let buttons = Buttons(if self.has_pad(0) { first_port } else { 0 });
        self.movie.push_frame(buttons, commands & RESET_BIT != 0, commands & POWER_BIT != 0);
    }
}

pub fn write(movie: &Movie) -> String {
    let frame_lines = movie.frames.iter().map(|frame| {
        let commands = frame.switch.map_or(0, |switch| if switch == Switch::Reset { RESET_BIT } else { POWER_BIT });
        format!("|{commands}|{:?}|||\n", frame.buttons)
    });
    let frames = frame_lines.collect::<Vec<_>>().concat();
    let checksum = movie.rom_hashes.iter().find(|hash| hash.is_md5());
    let ram_option = RAM_OPTIONS.iter().position(|&ram| ram == movie.initial_ram).unwrap_or(0);

    let mut text = String::from("version 3\nemuVersion 20605\nrerecordCount 0\npalFlag 0\n");
    text += &header_line("romFilename", &movie.rom_name);
    text.extend(checksum.map(|hash| header_line("romChecksum", &hash.base64())));
    text += &header_line("guid", &guid(&frames));
    text += "fourscore 0\nmicrophone 0\nport0 1\nport1 0\nport2 0\nFDS 0\nNewPPU 0\n";
    text += &header_line("RAMInitOption", &ram_option.to_string());
    text.extend(movie.comments.iter().map(|comment| header_line("comment", comment)));
    let subtitles = movie.subtitles.iter();
    text.extend(subtitles.map(|Subtitle { frame, text }| header_line("subtitle", &format!("{frame} {text}"))));
    text + &frames
}

/// FCEUX tells movies apart by this. Taking it from the inputs keeps the file the same from run to run.
fn guid(frames: &str) -> String {
    let hex = RomHash::md5_of(frames.as_bytes()).hex().to_uppercase();
    [&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-")
}
