//! From a file or a stream to the movie in it, without loading the saved states of a project.

use std::io::{self, Read, Seek};

use super::{Movie, bk2, fm2};
use crate::host::archive::{self, Archive, too_large};
use crate::host::files::Limit;
use crate::host::formats;
use crate::host::text::Fault;

/// A zip is read from its end, so one that comes through a pipe or out of another zip is first copied to the disk.
const COPIED: Limit = Limit { kind: "zip in a zip or a pipe", megabytes: 2048 };
const COPIED_IN_MEMORY: usize = 1 << 20;
/// Among several movies in a zip, a finished one comes before a project.
const ENDINGS: [&[&str]; 2] = [&[".fm2", ".bk2"], &[".fm3", ".tasproj"]];

pub fn unreadable(cause: impl std::fmt::Display) -> Fault {
    Fault::new(format!("cannot read the movie: {cause}"))
}

pub fn from_file(mut file: impl Read + Seek) -> Result<Movie, Fault> {
    let head = archive::head(&mut file).map_err(unreadable)?;
    if archive::is_zip(&head) { from_zip(file, true) } else { fm2::read(&head, &mut file) }
}

/// `is_outermost` keeps a zip from holding itself for ever.
pub fn from_stream(mut stream: &mut dyn Read, is_outermost: bool) -> Result<Movie, Fault> {
    let head = archive::head(&mut stream).map_err(unreadable)?;
    if !archive::is_zip(&head) {
        return fm2::read(&head, stream);
    }
    let mut copy = tempfile::spooled_tempfile(COPIED_IN_MEMORY);
    let length = io::copy(&mut head.chain(stream).take(COPIED.bytes() + 1), &mut copy).map_err(unreadable)?;
    if length > COPIED.bytes() { Err(too_large(COPIED)) } else { from_zip(copy, is_outermost) }
}

fn from_zip(zip: impl Read + Seek, is_outermost: bool) -> Result<Movie, Fault> {
    let mut archive = Archive::open(zip, Limit::MOVIE)?;
    let entries = archive.entries();
    let has = |member| entries.iter().any(|entry| bk2::is_member(entry, member));
    if has(bk2::HEADER) && has(bk2::INPUT_LOG) {
        return bk2::read(&mut archive);
    }
    let is_movie = |head: &[u8], _| fm2::is_fm2(head) || (archive::is_zip(head) && !archive::is_document(head));
    let found = archive.find(is_movie, &ENDINGS);
    let is_named = |entry: &archive::Entry| ENDINGS.concat().iter().any(|ending| entry.name.ends_with(ending));
    if !found.as_ref().is_ok_and(is_named) {
        formats::refuse_zip(entries.iter().map(archive::Entry::stem))?;
        if has(bk2::HEADER) || has(bk2::INPUT_LOG) {
            return bk2::read(&mut archive);
        }
    }
    let entry = found?;
    if !is_outermost {
        return Err(Fault::new("this is a zip file inside a zip file, and no BK2 movie").hint("unpack it"));
    }
    let mut stream = archive.stream(&entry)?;
    if stream.size() > COPIED.bytes() {
        return Err(too_large(COPIED));
    }
    from_stream(&mut stream, false)
}
