//! From a file or a stream to the movie in it, without loading the saved states of a project.

use std::io::{Read, Seek};
use std::sync::Arc;

use super::savestate::{Savestate, is_savestate};
use super::{InitialRam, Movie, Quirk, bk2, fm2};
use crate::host::archive::{self, Archive, too_large};
use crate::host::contents::{COPIED, Contents, read_all};
use crate::host::files::Limit;
use crate::host::formats::{self, HEAD_BYTES};
use crate::host::text::Fault;

/// Among several movies in a zip, a finished one comes before a project.
const ENDINGS: [&[&str]; 2] = [&[".fm2", ".bk2"], &[".fm3", ".tasproj"]];

/// `is_outermost` keeps a zip from holding itself for ever.
pub fn read(contents: Contents, is_outermost: bool) -> Result<Movie, Fault> {
    match contents {
        Contents::Plain { head, all } if is_savestate(&head) => from_savestate(&read_all(all, Limit::SAVESTATE)?),
        Contents::Plain { head, all } => fm2::read(&head, all),
        Contents::Zip(archive) => from_zip(archive, is_outermost),
    }
}

/// A state that was saved during a movie holds that movie, whose header names the ROM.
fn from_savestate(file: &[u8]) -> Result<Movie, Fault> {
    let state = Savestate::parse(file)?;
    let during = state.movie().and_then(|fm2| fm2::read(&fm2[..fm2.len().min(HEAD_BYTES)], fm2).ok());
    let during = during.unwrap_or_default();
    let region = during.region().or(state.processor.is_pal.then_some("PAL"));
    Ok(Movie {
        initial_ram: InitialRam::Pattern,
        savestate: Some(Arc::new(state)),
        quirks: region.map(Quirk::Region).into_iter().collect(),
        rom_hashes: during.rom_hashes,
        comments: during.comments,
        ..Movie::default()
    })
}

fn from_zip(mut archive: Archive<impl Read + Seek>, is_outermost: bool) -> Result<Movie, Fault> {
    let entries = archive.entries();
    let has = |member| entries.iter().any(|entry| bk2::is_member(entry, member));
    if has(bk2::HEADER) && has(bk2::INPUT_LOG) {
        return bk2::read(&mut archive);
    }
    let is_movie = |head: &[u8], _| {
        fm2::is_fm2(head) || is_savestate(head) || (archive::is_zip(head) && !archive::is_document(head))
    };
    let found = archive.find(is_movie, &ENDINGS);
    let is_named = |entry: &archive::ZipEntry| ENDINGS.concat().iter().any(|ending| entry.name.ends_with(ending));
    if !found.as_ref().is_ok_and(is_named) {
        formats::refuse_zip(entries.iter().map(archive::ZipEntry::stem))?;
        if has(bk2::HEADER) || has(bk2::INPUT_LOG) {
            return bk2::read(&mut archive);
        }
    }
    let entry = found?;
    if !is_outermost {
        return Err(Fault::new("this is a zip file inside a zip file, and no BK2 movie").hint("unpack it"));
    }
    let stream = archive.stream(&entry)?;
    if stream.size() > COPIED.bytes() {
        return Err(too_large(COPIED));
    }
    read(Contents::of_stream(stream, Limit::MOVIE)?, false)
}
