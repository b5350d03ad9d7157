//! What a file or a stream holds once any gzip is taken off: a zip to choose from, or bytes to read in order.

use std::io::{self, Cursor, Read, Seek};

use flate2::read::MultiGzDecoder;

use crate::host::archive::{self, Archive, too_large};
use crate::host::files::{Input, Limit};
use crate::host::formats::GZIP;
use crate::host::text::Fault;

/// A zip is read from its end, so one that comes through a pipe or out of an archive is first copied to the disk.
pub const COPIED: Limit = Limit { kind: "zip in an archive or a pipe", megabytes: if HAS_DISK { 2048 } else { 64 } };
const COPIED_IN_MEMORY: usize = if HAS_DISK { 1 << 20 } else { usize::MAX };
const HAS_DISK: bool = !cfg!(target_family = "wasm");

pub trait ReadAndSeek: Read + Seek {}

impl<T: Read + Seek> ReadAndSeek for T {}

pub enum Contents<'a> {
    Zip(Archive<Box<dyn ReadAndSeek + 'a>>),
    /// `all` begins with `head`. The limit on it is the caller's to keep.
    Plain {
        head: Vec<u8>,
        all: Box<dyn Read + 'a>,
    },
}

/// A decoder whose errors say what it decodes.
struct Gunzipped<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Gunzipped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let named =
            |cause: io::Error| io::Error::new(cause.kind(), format!("its gzip is damaged or cut short ({cause})"));
        self.0.read(buffer).map_err(named)
    }
}

pub fn unreadable(limit: Limit) -> impl Fn(io::Error) -> Fault + Copy {
    move |cause| Fault::new(format!("cannot read the {}: {cause}", limit.kind))
}

impl<'a> Contents<'a> {
    pub fn of_input(input: Input, limit: Limit) -> Result<Self, Fault> {
        match input {
            Input::File(file) => Self::of_file(file, limit),
            Input::Memory(bytes) => Self::of_file(Cursor::new(bytes), limit),
            Input::Stream(stream) => Self::of_stream(stream, limit),
        }
    }

    pub fn of_file(mut file: impl Read + Seek + 'a, limit: Limit) -> Result<Self, Fault> {
        let head = archive::head(&mut file).map_err(unreadable(limit))?;
        if archive::is_zip(&head) {
            Self::zip(file, limit)
        } else {
            Self::of_stream(Cursor::new(head).chain(file), limit)
        }
    }

    pub fn of_stream(stream: impl Read + 'a, limit: Limit) -> Result<Self, Fault> {
        let peek = |mut stream: Box<dyn Read + 'a>| {
            let head = archive::head(&mut stream).map_err(unreadable(limit))?;
            Ok::<(_, Box<dyn Read + 'a>), Fault>((head.clone(), Box::new(Cursor::new(head).chain(stream))))
        };
        let (mut head, mut all) = peek(Box::new(stream))?;
        // Once only, as a gzip can hold itself.
        if head.starts_with(GZIP) {
            (head, all) = peek(Box::new(Gunzipped(MultiGzDecoder::new(all))))?;
        }
        if !archive::is_zip(&head) {
            return Ok(Self::Plain { head, all });
        }
        let mut copy = tempfile::spooled_tempfile(COPIED_IN_MEMORY);
        let length = io::copy(&mut all.take(COPIED.bytes() + 1), &mut copy).map_err(unreadable(limit))?;
        if length > COPIED.bytes() { Err(too_large(COPIED)) } else { Self::zip(copy, limit) }
    }

    fn zip(file: impl Read + Seek + 'a, limit: Limit) -> Result<Self, Fault> {
        Archive::<Box<dyn ReadAndSeek + 'a>>::open(Box::new(file), limit).map(Self::Zip)
    }
}

/// All of a source, which may not be longer than the limit.
pub fn read_all(source: impl Read, limit: Limit) -> Result<Vec<u8>, Fault> {
    limit.read(source).map_err(unreadable(limit))?.ok_or_else(|| too_large(limit))
}
