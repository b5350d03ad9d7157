//! A savestate's layout: a header, and then numbered chunks, compressed or not. Most chunks are lists of named fields.

use std::fmt::Display;
use std::io::Read;
use std::ops::RangeInclusive;

use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};

use crate::host::archive::too_large;
use crate::host::files::Limit;
use crate::host::formats;
use crate::host::text::Fault;

const SIGNATURE: &[u8; 4] = b"FCSX";
/// In place of the compressed length.
const UNCOMPRESSED: u32 = u32::MAX;
/// No version of FCEUX writes nearly so many chunks, or fields in one.
const MOST_RECORDS: usize = 1000;

pub const CPU: u8 = 1;
pub const CPU_TIMING: u8 = 2;
pub const PPU: u8 = 3;
pub const PADS: u8 = 4;
pub const APU: u8 = 5;
pub const MOVIE_POSITION: u8 = 6;
pub const MOVIE: u8 = 7;
pub const BOARD: u8 = 16;

#[derive(Debug, PartialEq, Eq)]
pub struct Chunks {
    fceux_version: u32,
    all: Vec<(u8, Vec<u8>)>,
}

/// The fields of one chunk.
pub struct Fields<'a>(Vec<([u8; 4], &'a [u8])>);

pub fn is_savestate(head: &[u8]) -> bool {
    head.starts_with(SIGNATURE)
}

pub fn damaged(cause: impl Display) -> Fault {
    Fault::new(format!("the savestate is damaged: {cause}")).hint("save it again in FCEUX")
}

/// Splits bytes into records, each a name of `N` bytes, a length and so much data.
fn records<const N: usize>(mut rest: &[u8]) -> Option<Vec<([u8; N], &[u8])>> {
    let mut records = Vec::new();
    while !rest.is_empty() && records.len() < MOST_RECORDS {
        let (name, after) = rest.split_first_chunk()?;
        let (length, after) = after.split_first_chunk()?;
        let (data, after) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        records.push((*name, data));
        rest = after;
    }
    rest.is_empty().then_some(records)
}

fn length(bytes: &[u8]) -> [u8; 4] {
    u32::try_from(bytes.len()).expect("a savestate is within its limit").to_le_bytes()
}

impl Chunks {
    pub fn unpack(file: &[u8]) -> Result<Self, Fault> {
        if !is_savestate(file) {
            formats::refuse(file, Limit::SAVESTATE.kind)?;
            return Err(damaged("it does not begin with `FCSX`"));
        }
        let (header, body) = file.split_first_chunk::<16>().ok_or_else(|| damaged("it ends within its header"))?;
        let [size, fceux_version, compressed] = [1, 2, 3].map(|word| u32::from_le_bytes(header.as_chunks().0[word]));
        if u64::from(size) > Limit::SAVESTATE.bytes() {
            return Err(Fault::new(format!("unpacked, the savestate is {}", too_large(Limit::SAVESTATE))));
        }
        let mut bytes = Vec::new();
        if compressed == UNCOMPRESSED {
            bytes.extend(body.iter().take(size as usize));
        } else {
            // The size in the header may be a lie.
            let unpacked = ZlibDecoder::new(body).take(u64::from(size) + 1).read_to_end(&mut bytes);
            unpacked.map_err(|cause| damaged(format_args!("it cannot be unpacked ({cause})")))?;
        }
        if bytes.len() != size as usize {
            let how = if bytes.len() < size as usize { "less" } else { "more" };
            return Err(damaged(format_args!("it holds {how} than the {size} bytes that its header states")));
        }
        let all = records(&bytes).ok_or_else(|| damaged("its chunks do not add up to its size"))?;
        Ok(Self { fceux_version, all: all.into_iter().map(|([kind], data)| (kind, data.into())).collect() })
    }

    /// As FCEUX reads them, a later one overwrites an earlier one of its kind.
    pub fn get(&self, kind: u8) -> Option<&[u8]> {
        self.all.iter().rfind(|chunk| chunk.0 == kind).map(|chunk| &chunk.1[..])
    }

    /// A chunk that is missing has none.
    pub fn fields(&self, kind: u8) -> Result<Fields<'_>, Fault> {
        let fields = records(self.get(kind).unwrap_or_default());
        fields.map(Fields).ok_or_else(|| damaged(format_args!("the fields of chunk {kind} do not add up to its size")))
    }

    pub fn pack_without(&self, kinds: &[u8]) -> Vec<u8> {
        let kept = self.all.iter().filter(|chunk| !kinds.contains(&chunk.0));
        let bytes: Vec<_> = kept.flat_map(|(kind, data)| [&[*kind][..], &length(data), data].concat()).collect();
        let mut packed = Vec::new();
        ZlibEncoder::new(&bytes[..], Compression::default()).read_to_end(&mut packed).expect("it reads from memory");
        [&SIGNATURE[..], &length(&bytes), &self.fceux_version.to_le_bytes(), &length(&packed), &packed].concat()
    }
}

/// A name shorter than four letters ends with a zero.
fn letters(name: &[u8; 4]) -> &[u8] {
    name.split(|&byte| byte == 0).next().unwrap_or_default()
}

impl Fields<'_> {
    pub fn names(&self) -> impl Iterator<Item = &[u8]> {
        self.0.iter().map(|field| letters(&field.0))
    }

    pub fn bytes<const N: usize>(&self, name: &str) -> Result<[u8; N], Fault> {
        let field = self.0.iter().rfind(|field| letters(&field.0) == name.as_bytes());
        let (_, data) = *field.ok_or_else(|| damaged(format_args!("it lacks the field `{name}`")))?;
        data.try_into().map_err(|_| damaged(format_args!("its field `{name}` has a size of {}, not {N}", data.len())))
    }

    pub fn byte(&self, name: &str) -> Result<u8, Fault> {
        self.bytes(name).map(u8::from_le_bytes)
    }

    pub fn word(&self, name: &str) -> Result<u16, Fault> {
        self.bytes(name).map(u16::from_le_bytes)
    }

    /// A field of one byte, which no console has above `most`.
    pub fn byte_up_to(&self, name: &str, most: u8) -> Result<u8, Fault> {
        within(name, self.byte(name)?.into(), 0..=most.into())
    }

    /// A field of four bytes, which no console has outside `range`.
    pub fn number<T: TryFrom<i32>>(&self, name: &str, range: RangeInclusive<i32>) -> Result<T, Fault> {
        within(name, i32::from_le_bytes(self.bytes(name)?), range)
    }
}

fn within<T: TryFrom<i32>>(name: &str, value: i32, range: RangeInclusive<i32>) -> Result<T, Fault> {
    let fitted = T::try_from(value).ok().filter(|_| range.contains(&value));
    fitted.ok_or_else(|| damaged(format_args!("its field `{name}` holds {value}, which is not in {range:?}")))
}
