//! Formats that people give by mistake, or that are not read here, and what to do about each.

use crate::host::text::Fault;

/// The bytes at the start of a file that tell its format.
pub const HEAD_BYTES: usize = 264;
pub const GZIP: &[u8] = b"\x1F\x8B\x08";
/// Signatures that do not stand at the start. A BKM's header lines come in any order.
const BKM: &[u8] = b"MovieVersion BizHawk v0.";
const TAR: &[u8] = b"\0ustar";

/// A format, in the order of how likely a file is the one that was meant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Known(usize);

const RECORD: &str = "record it in FCEUX or BizHawk; FM2, FM3, BK2 and tasproj files are read, and FCEUX's savestates";
const IMPORT: &str = "BizHawk imports it as a BK2, with File > Movie > Import Movies";
const UNPACK: &str = "unpack it, and give the file inside";
const SAVE_AS_TEXT: &str = "save it as plain text, or as CSV with a mark to a cell";
const DUMP: &str = "give a dump of the cartridge as a .nes file";

/// Signatures, the format's name, and what to do.
const FORMATS: &[(&[&[u8]], &str, &str)] = &[
    (&[b"FCM\x1A"], "an FCM movie of the old FCEU", "FCEUX converts it to FM2, with Tools > Convert FCM"),
    (&[b"FMV\x1A"], "an FMV movie of Famtasia", IMPORT),
    (&[BKM], "a BKM movie of an old BizHawk", IMPORT),
    (&[b"VirtuaNES MV"], "a VMV movie of VirtuaNES", RECORD),
    (&[b"MMO"], "a Mesen movie", RECORD),
    (&[b"NSV\x1A"], "a Nestopia movie", RECORD),
    (&[b"NSS\x1A"], "a Nintendulator movie or savestate", RECORD),
    (&[b"SMV\x1A", b"VBM\x1A", b"M64\x1A", b"Gens Movie"], "a movie for another console", RECORD),
    (&[b"[Input]"], "the input log out of a BK2 movie", "give the whole .bk2 file"),
    (&[b"FCSX"], "an FCEUX savestate", "`wreck solve FILE` routes its phase, and --from goes on from it"),
    (&[b"FCS"], "a savestate of the old FCEU", "load it in FCEUX, and save it again"),
    (&[b"MST", b"MSS"], "a Mesen savestate", RECORD),
    (&[b"NST\x1A"], "a Nestopia savestate", RECORD),
    (&[b"UNIF"], "a UNIF ROM", "convert it to iNES, and give that .nes file with --rom"),
    (&[b"FDS\x1A", b"\x01*NINTENDO-HVC*"], "a Famicom disk", DUMP),
    (&[b"NESM\x1A", b"NSFE"], "NSF music", DUMP),
    (&[b"PATCH", b"BPS1", b"UPS1"], "a ROM patch", "apply it to your ROM, and give the result with --rom"),
    (&[b"NES\x1A"], "a ROM", "a ROM is given with --rom"),
    (&[b"7z\xBC\xAF"], "a 7z archive", UNPACK),
    (&[b"Rar!\x1A"], "a RAR archive", UNPACK),
    (&[GZIP], "a gzip archive", UNPACK),
    (&[TAR], "a tar archive", UNPACK),
    (&[b"\xFD7zXZ"], "an xz archive", UNPACK),
    (&[b"BZh"], "a bzip2 archive", UNPACK),
    (&[b"\x28\xB5\x2F\xFD"], "a zstd archive", UNPACK),
    (&[b"PK\x03\x04"], "a zip file, such as a spreadsheet or a BK2 movie", "unpack a zip; save a spreadsheet as CSV"),
    (&[b"\xD0\xCF\x11\xE0"], "an Excel or Word document", SAVE_AS_TEXT),
    (&[b"{\\rtf"], "an RTF document", SAVE_AS_TEXT),
    (&[b"%PDF-"], "a PDF document", SAVE_AS_TEXT),
    (&[b"<!DOCTYPE", b"<!doctype", b"<html"], "a web page", "download the file itself, not the page that shows it"),
    (&[b"\x89PNG", b"\xFF\xD8\xFF", b"GIF8"], "a picture", "give the file that it was made from"),
];

impl Known {
    /// The format of a file that starts with these bytes.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        // A text may open with any word, so a signature of letters counts only in binary data.
        let is_binary = bytes.iter().take(HEAD_BYTES).any(|byte| matches!(byte, 0..=8 | 14..=25));
        let is_word = |signature: &[u8]| signature.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b' ');
        let fits = |signature: &&[u8]| bytes.starts_with(signature) && (is_binary || !is_word(signature));
        let is_within = |signature: &&[u8]| {
            [BKM, TAR].contains(signature) && bytes.windows(signature.len()).take(HEAD_BYTES).any(|it| it == *signature)
        };
        let first = |test: &dyn Fn(&&[u8]) -> bool| FORMATS.iter().position(|format| format.0.iter().any(test));
        first(&fits).or_else(|| first(&is_within)).map(Self)
    }

    /// Says that `subject` is this, and not the kind of file wanted.
    pub fn fault(self, subject: &str, wanted: &str) -> Fault {
        let (_, name, cure) = FORMATS[self.0];
        Fault::new(format!("{subject} is {name}, which is not read as a {wanted}")).hint(cure)
    }
}

/// Refuses a file in one of these formats.
pub fn refuse(bytes: &[u8], wanted: &str) -> Result<(), Fault> {
    Known::of(bytes).map_or(Ok(()), |known| Err(known.fault("this", wanted)))
}

/// Refuses the zip files of emulators that hold no movie to read, given the names in them.
pub fn refuse_zip<'a>(mut stems: impl Iterator<Item = &'a str>) -> Result<(), Fault> {
    let name = stems.find_map(|stem| match stem {
        "gamesettings" => Some("a Mesen movie"),
        "core" | "coretext" => Some("a BizHawk savestate"),
        _ => None,
    });
    name.map_or(Ok(()), |name| Err(Fault::new(format!("this is {name}, which is not read as a movie")).hint(RECORD)))
}
