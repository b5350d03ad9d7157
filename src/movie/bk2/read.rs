//! Reads the files of a BK2 that make up the movie, and no others.

use std::io::{Read, Seek};

use super::{COMMENTS, HEADER, INPUT_LOG, SUBTITLES, SYNC_SETTINGS, comment, is_set, log, subtitle, sync_settings};
use crate::host::archive::{Archive, ZipEntry};
use crate::host::text::{self, Fault};
use crate::movie::lines::{Lines, key_and_value};
use crate::movie::original::Original;
use crate::movie::{Emulator, Format, InitialRam, Movie, Quirk};

/// `BizHawk` ignores the ending of a name.
pub fn is_member(entry: &ZipEntry, member: &str) -> bool {
    member.split('.').next().is_some_and(|stem| entry.stem().eq_ignore_ascii_case(stem))
}

pub fn read(archive: &mut Archive<impl Read + Seek>) -> Result<Movie, Fault> {
    let entries = archive.entries();
    let mut read = |member: &str| {
        // A project has a header for each branch too, a folder further down.
        let rank = |entry: &&ZipEntry| (entry.depth, !entry.name.eq_ignore_ascii_case(member));
        let entry = entries.iter().filter(|entry| is_member(entry, member)).min_by_key(rank);
        entry.map(|entry| archive.read(entry)).transpose()
    };
    let missing = |name| Fault::new(format!("the BK2 movie has no `{name}`"));
    let mut movie = Movie { initial_ram: InitialRam::Pattern, format: Format::Bk2, ..Movie::default() };
    // The settings come first, as they name a region more exactly than the header does.
    let sync_settings = read(SYNC_SETTINGS)?.unwrap_or_default();
    sync_settings::read(&sync_settings, &mut movie);
    let header = Lines::new(read(HEADER)?.ok_or_else(|| missing(HEADER))?);
    read_header(&header, &mut movie)?;
    let log = text::decode(&read(INPUT_LOG)?.ok_or_else(|| missing(INPUT_LOG))?);
    let core = Emulator::of_core(header.value("Core"));
    if core == Emulator::QuickNes {
        movie.initial_ram = InitialRam::Ones;
    }
    let log_layout = log::read(&log, core, &mut movie)?;
    let comments = Lines::new(read(COMMENTS)?.unwrap_or_default());
    let subtitles = Lines::new(read(SUBTITLES)?.unwrap_or_default());
    movie.comments = comments.iter().filter_map(|line| comment(&line)).collect();
    movie.subtitles = subtitles.iter().filter_map(|line| subtitle(&line)).collect();
    Ok(movie.read_from(Original { header, comments, subtitles, sync_settings, log_layout, ..Original::default() }))
}

fn read_header(header: &Lines, movie: &mut Movie) -> Result<(), Fault> {
    for (line, number) in header.iter().zip(1..) {
        let text = line.ascii();
        let (key, value) = key_and_value(&text);
        let fault = |cause: &str| Fault::in_line(&text, number, key.len() + 2, format!("in {HEADER}, {cause}"));
        match key {
            "Platform" if value != "NES" => return Err(fault("the movie is for another console than the NES")),
            "Core" if value.starts_with("Sub") => return Err(fault("this core has several inputs in a frame")),
            "GameName" => movie.rom_name = line.decoded_value(),
            "Author" if !value.is_empty() => movie.author = Some(line.decoded_value()),
            "rerecordCount" => movie.rerecords = value.parse().unwrap_or(0),
            // Each hash is costly to check, so a header that repeats these keys is not followed.
            "SHA1" | "MD5" if !value.is_empty() && movie.rom_hashes.len() < 2 => movie.name_rom(value),
            "StartsFromSavestate" if is_set(value) => movie.note(Quirk::ForeignState),
            "PAL" if is_set(value) && movie.region().is_none() => movie.note(Quirk::Region("PAL")),
            _ => {}
        }
    }
    Ok(())
}
