//! Reads an FM2 file up to its last frame, and no further.

use std::io::{BufRead, BufReader, Read};
use std::sync::Arc;

use super::{POWER_BIT, RAM_OPTIONS, RESET_BIT, flag, subtitle};
use crate::host::archive::too_large;
use crate::host::contents::{read_all, unreadable};
use crate::host::files::Limit;
use crate::host::text::{self, Fault, counted};
use crate::host::{formats, paste};
use crate::movie::lines::{Lines, RawLine, is_wide, key_and_value};
use crate::movie::original::Original;
use crate::movie::ports::Ports;
use crate::movie::savestate::{self, Savestate};
use crate::movie::{Buttons, InitialRam, Movie, Quirk, encoding, is_pressed};

/// The keys that change how a movie plays.
const SETTINGS: [&str; 5] = ["palFlag", "NewPPU", "RAMInitOption", "RAMInitSeed", "length"];
const ZAPPER_BYTES: usize = 12;
const FRAME_HINT: &str = "a frame looks like |0|RLDUTSBA|||, with a dot for each released button";

/// A movie so far, and the header's word on how its frames are stored.
#[derive(Default)]
struct Reader {
    movie: Movie,
    header: Lines,
    ports: Ports,
    binary: bool,
    has_notes: bool,
    length: Option<usize>,
    /// A frame that is cut short is a fault only if another follows it, or none came before.
    cut: Option<Fault>,
}

/// Whether a file that starts like this is a movie, and not a note that opens with the same word.
pub fn is_fm2(head: &[u8]) -> bool {
    text::decode(head).trim_start().lines().next().map(key_and_value) == Some(("version", "3"))
}

/// Reads a file, which starts with `head`.
pub fn read(head: &[u8], file: impl Read) -> Result<Movie, Fault> {
    if !is_fm2(head) {
        formats::refuse(head, Limit::MOVIE.kind)?;
    }
    let mut source = BufReader::new(file).take(Limit::MOVIE.bytes() + 1);
    let movie = if is_wide(head) {
        let bytes = read_all(&mut source, Limit::MOVIE)?;
        Reader::default().read(head, &mut text::decode(&bytes).as_bytes())
    } else {
        Reader::default().read(head, &mut source)
    };
    if source.limit() == 0 { Err(too_large(Limit::MOVIE)) } else { movie }
}

impl Reader {
    fn read(mut self, head: &[u8], source: &mut impl BufRead) -> Result<Movie, Fault> {
        self.movie.initial_ram = InitialRam::Pattern;
        for number in 1.. {
            let awaits_records = self.binary && self.movie.frames.is_empty();
            if awaits_records && source.fill_buf().map_err(unreadable(Limit::MOVIE))?.starts_with(b"|") {
                source.consume(1);
                self.binary_frames(source)?;
                break;
            }
            let Some(line) = RawLine::read(source).map_err(unreadable(Limit::MOVIE))? else { break };
            if self.header.0.is_empty() {
                self.opening_line(&line, number, head)?;
            } else {
                self.line(&line, number)?;
            }
            if self.length.is_some_and(|length| length > 0 && length == self.movie.frames.len()) {
                break;
            }
        }
        if self.header.0.is_empty() {
            return Err(Fault::new("the file is empty"));
        }
        if self.movie.frames.is_empty() && !self.binary && self.movie.savestate.is_none() {
            return Err(self.cut.unwrap_or(Fault::new("the movie has a header but no frames").hint(FRAME_HINT)));
        }
        if self.cut.is_some() || self.length.is_some_and(|length| length > self.movie.frames.len()) {
            self.movie.note(Quirk::CutShort);
        }
        Ok(self.movie.read_from(Original { header: self.header, ports: self.ports, ..Original::default() }))
    }

    fn opening_line(&mut self, line: &RawLine, number: usize, head: &[u8]) -> Result<(), Fault> {
        let text = line.ascii();
        let hint = "an FM2 movie opens with `version 3`, and a BK2 movie is a zip file";
        let cause = "this is not an FM2 or BK2 movie";
        match key_and_value(&text) {
            ("version", "3") => {
                // FCEUX wants these very bytes first: no byte-order mark and no indent.
                let ending = line.0.iter().copied().filter(|byte| b"\r\n".contains(byte));
                let mended = RawLine(b"version 3".iter().copied().chain(ending).collect());
                self.header.keep(if line.0.starts_with(b"version 3") { line } else { &mended });
                Ok(())
            }
            (key, _) if key.is_empty() || paste::is_fence(key) => Ok(()),
            _ if text::is_binary(&text::decode(head)) => {
                Err(Fault::new(format!("{cause}, but binary data")).hint(hint))
            }
            ("version", _) => Err(Fault::in_line(&text, number, 9, "only FM2 version 3 is read")),
            _ => Err(Fault::in_line(&text, number, 1, cause).hint(hint)),
        }
    }

    fn line(&mut self, line: &RawLine, number: usize) -> Result<(), Fault> {
        let text = line.ascii();
        let (key, value) = key_and_value(&text);
        // `rest` is the part of the line from the fault on.
        let fault = |rest: &str, cause| {
            Fault::in_line(&text, number, text.trim_end().chars().count() - rest.chars().count() + 1, cause)
        };
        let is_setting = SETTINGS.contains(&key) && flag(value).is_some();
        if key.starts_with('|') {
            if let Some(cut) = self.cut.take() {
                return Err(cut);
            }
            let Err((rest, cause)) = self.text_frame(text.trim()) else { return Ok(()) };
            let fault = fault(rest, cause).hint(FRAME_HINT);
            if !rest.is_empty() {
                return Err(fault);
            }
            self.cut = Some(fault);
        } else if self.movie.frames.is_empty() && key == "savestate" && !value.is_empty() {
            self.header.keep(line);
            self.savestate(value).map_err(|fault| fault.at_line(number))?;
        } else if self.movie.frames.is_empty() || matches!(key, "comment" | "subtitle") || is_setting {
            // FCEUX takes any line that is no frame for a key and a value, wherever it stands, and skips unknown keys.
            self.header.keep(line);
            self.header_value(line, key, value).map_err(|cause| fault(value, cause))?;
        } else if text::is_binary(&text.replace('\u{fffd}', "")) {
            return Err(Fault::in_line(&text, number, 1, "binary data stands in place of text"));
        } else if !(key.is_empty() || paste::is_fence(key) || self.has_notes) {
            self.has_notes = true;
            self.movie.note(Quirk::Notes(number));
        }
        Ok(())
    }

    fn savestate(&mut self, value: &str) -> Result<(), Fault> {
        if self.movie.savestate.is_some() {
            return Err(Fault::new("this is a second savestate").hint("keep the one that the movie starts from"));
        }
        let file = encoding::decode(value).ok_or_else(|| savestate::damaged("it is not all base64 or hexadecimal"))?;
        self.movie.savestate = Some(Arc::new(Savestate::parse(&file)?));
        Ok(())
    }

    fn header_value(&mut self, line: &RawLine, key: &str, value: &str) -> Result<(), String> {
        let no_number = || format!("`{key}` takes a whole number");
        let number = || value.parse::<usize>().map_err(|_| no_number());
        let flag = || flag(value).ok_or_else(no_number);
        let (movie, ports) = (&mut self.movie, &mut self.ports);
        match key {
            "romFilename" => movie.rom_name = line.decoded_value(),
            "romChecksum" => {
                movie.rom_hashes.clear();
                movie.name_rom(value);
            }
            "rerecordCount" => movie.rerecords = value.parse().unwrap_or(0),
            "comment" => movie.comments.push(line.decoded_value()),
            "subtitle" => movie.subtitles.extend(subtitle(line)),
            "palFlag" if flag()? => movie.note(Quirk::Region("PAL")),
            "FDS" if flag()? => return Err("the movie is for the Famicom Disk System, not a cartridge".into()),
            "RAMInitOption" => match RAM_OPTIONS.get(number()?) {
                Some(&ram) => movie.initial_ram = ram,
                None => movie.note(Quirk::OtherRam),
            },
            "port0" => ports.devices[0] = number()?,
            "port1" => ports.devices[1] = number()?,
            "fourscore" => ports.four_pads = flag()?,
            "binary" => self.binary = flag()?,
            "length" => self.length = Some(number()?),
            _ => {}
        }
        Ok(())
    }

    /// A fault comes with the rest of the line from there on, which is empty if the frame is cut short.
    fn text_frame<'a>(&mut self, line: &'a str) -> Result<(), (&'a str, String)> {
        let ports = self.ports;
        let field = |rest: &'a str| rest.split_once('|').ok_or_else(|| ("", "the frame is cut short".to_owned()));
        let (_, rest) = field(line)?;
        let (commands, pads) = field(rest)?;
        let commands = commands.trim().parse().map_err(|_| (rest, "the first field is a number".to_owned()))?;
        let (pad, others) = if pads.len() == 8 && !pads.contains(['|', '\0']) { (pads, "") } else { field(pads)? };
        let marks = pad.chars().count();
        if ports.has_pad(0) && marks != 8 {
            return Err((pads, format!("the first pad has {}, and needs 8", counted(marks, "mark"))));
        }
        let is_used = |(field, port): (&str, usize)| {
            let is_fired = || field.split_whitespace().nth(2).is_some_and(|trigger| trigger != "0");
            (ports.has_pad(port) && field.chars().any(is_pressed)) || (ports.has_zapper(port) && is_fired())
        };
        let bits = pad.chars().fold(0, |bits, mark| bits << 1 | u8::from(is_pressed(mark)));
        self.push(commands, bits, others.split('|').zip(1..).any(is_used));
        Ok(())
    }

    fn binary_frames(&mut self, source: &mut impl BufRead) -> Result<(), Fault> {
        let ports = self.ports;
        let port_bytes = |port| if ports.has_zapper(port) { ZAPPER_BYTES } else { ports.has_pad(port).into() };
        let (second_port, record_bytes) = (1 + port_bytes(0), 1 + (0..4).map(port_bytes).sum::<usize>());
        let wanted = self.length.map_or(u64::MAX, |length| length.saturating_mul(record_bytes) as u64);
        let records = read_all(source.take(wanted), Limit::MOVIE)?;
        if !records.len().is_multiple_of(record_bytes) {
            self.movie.note(Quirk::CutShort);
        }
        for record in records.chunks_exact(record_bytes) {
            let others = &record[second_port..];
            let is_used = if ports.has_zapper(1) { others[2] != 0 } else { others.iter().any(|&pad| pad != 0) };
            self.push(record[0], record.get(1).copied().unwrap_or(0), is_used);
        }
        Ok(())
    }

    fn push(&mut self, commands: u8, first_port: u8, uses_other_ports: bool) {
        if uses_other_ports || commands > (RESET_BIT | POWER_BIT) {
            self.movie.note(Quirk::OtherPads);
        }
        let buttons = Buttons(if self.ports.has_pad(0) { first_port } else { 0 });
        self.movie.push_frame(buttons, commands & RESET_BIT != 0, commands & POWER_BIT != 0);
    }
}
