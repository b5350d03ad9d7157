//! A cartridge's dump as people keep it: under any header or none, packed, or with parts of it dumped twice.

use std::borrow::Cow;

use super::HEADER_BYTES;
use crate::host::contents::{Contents, read_all};
use crate::host::files::Limit;
use crate::host::formats;
use crate::host::text::Fault;

pub const SIGNATURE: &[u8] = b"NES\x1A";
pub const TRAINER_BYTES: usize = 512;
pub const PROGRAM_BYTES: usize = 0x8000;
const TILE_BYTES: usize = 0x2000;
/// The program and the tiles, which are all that identifies a cartridge.
pub const BODY_BYTES: usize = PROGRAM_BYTES + TILE_BYTES;
/// Some dumping tools append the game's title.
pub const TITLE_BYTES: usize = 128;

/// The usual ends of a header, from its byte 7.
const HEADER_ENDS: [[u8; 9]; 10] = [
    [0; 9],
    // With the RAM on the board stated as 8 KiB, as some tools do for none.
    [0, 1, 0, 0, 0, 0, 0, 0, 0],
    *b"DiskDude!",
    *b"demiforce",
    // NES 2.0, for NTSC or any region, and with no input device, the pads, or the data recorder.
    [8, 0, 0, 0, 0, 0, 0, 0, 0],
    [8, 0, 0, 0, 0, 0, 0, 0, 1],
    [8, 0, 0, 0, 0, 0, 0, 0, 0x20],
    [8, 0, 0, 0, 0, 2, 0, 0, 0],
    [8, 0, 0, 0, 0, 2, 0, 0, 1],
    [8, 0, 0, 0, 0, 2, 0, 0, 0x20],
];

/// The file itself, or the one in a zip that looks like a ROM. Only that is unpacked, so the zip may be of any size.
pub fn unpack(contents: Contents) -> Result<Vec<u8>, Fault> {
    match contents {
        Contents::Plain { all, .. } => read_all(all, Limit::ROM),
        Contents::Zip(mut archive) => {
            let is_rom = |head: &[u8], size| head.starts_with(SIGNATURE) || size == BODY_BYTES as u64;
            let entry = archive.find(is_rom, &[&[".nes"], &[".unh"]])?;
            archive.read(&entry)
        }
    }
}

pub fn with_header(mirroring: u8, body: &[u8]) -> Vec<u8> {
    [SIGNATURE, &[2, 1, mirroring], &[0; 9], body].concat()
}

/// The files that others are likely to have of this body, and the parts of those that emulators hash.
pub fn usual_files(body: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let (program, tiles) = body.split_at(PROGRAM_BYTES);
    [(1, 1), (2, 1), (1, 2), (2, 2)].into_iter().flat_map(move |(programs, tile_sets): (u8, u8)| {
        let dumped = [program.repeat(programs.into()), tiles.repeat(tile_sets.into())].concat();
        let ends = if dumped.len() == BODY_BYTES { &HEADER_ENDS[..] } else { &HEADER_ENDS[..1] };
        let header = move |end: &[u8], mirroring| [SIGNATURE, &[2 * programs, tile_sets, mirroring], end].concat();
        let headers = ends.iter().flat_map(move |end| [header(end, 0), header(end, 1)]);
        std::iter::once(Vec::new()).chain(headers).map(move |header| [&header[..], &dumped].concat())
    })
}

/// What follows any header and trainer.
pub fn after_header(file: &[u8]) -> &[u8] {
    let Some(rest) = file.get(HEADER_BYTES..).filter(|_| file.starts_with(SIGNATURE)) else { return file };
    let has_trainer = file[6] & 4 != 0 && rest.len() >= TRAINER_BYTES + BODY_BYTES;
    &rest[if has_trainer { TRAINER_BYTES } else { 0 }..]
}

/// The body, if the dump is larger only by copies and blanks. A dumper that reads past a chip's end gets either.
fn without_surplus(dumped: &[u8]) -> Option<Vec<u8>> {
    if dumped.len() < BODY_BYTES + TILE_BYTES || dumped.len() % TILE_BYTES > TITLE_BYTES {
        return None;
    }
    let is_blank = |part: &[u8]| part.iter().all(|&byte| byte == part[0]);
    let program = dumped.chunks_exact(PROGRAM_BYTES).find(|part| !is_blank(part))?;
    let programs = dumped.chunks_exact(PROGRAM_BYTES).take_while(|&part| part == program || is_blank(part)).count();
    let mut rest = dumped[programs * PROGRAM_BYTES..].chunks_exact(TILE_BYTES);
    let tiles = rest.next()?;
    rest.all(|part| part == tiles || is_blank(part)).then(|| [program, tiles].concat())
}

/// The body of a file, by its header and its length.
pub fn body(file: &[u8]) -> Result<Cow<'_, [u8]>, Fault> {
    let wanted = format!("Wrecking Crew has 32 KiB of program and 8 KiB of tiles, {BODY_BYTES} bytes after the header");
    let refuse = |cause: String| Err(Fault::new(cause).hint(&wanted));
    let rest = after_header(file);
    if let Some(body) = without_surplus(rest) {
        return Ok(body.into());
    }
    if !file.starts_with(SIGNATURE) {
        return match file.len() {
            BODY_BYTES => Ok(file.into()),
            0 => refuse("the file is empty".into()),
            length => formats::refuse(file, Limit::ROM.kind)
                .and(refuse(format!("this is not an NES ROM: it has no iNES header, and is {length} bytes long"))),
        };
    }
    if file.len() < HEADER_BYTES {
        return refuse("the file is cut short within its header".into());
    }
    // The true length outweighs the header, whose sizes may be as wrong as its mapper.
    match (file[4], file[5], rest.len().checked_sub(BODY_BYTES)) {
        (2, 1, Some(_)) | (_, _, Some(..=TITLE_BYTES)) => Ok(rest[..BODY_BYTES].into()),
        (2, 1, None) => refuse(format!("the file is cut short: it ends {} bytes after the header", rest.len())),
        (program, tiles, _) => refuse(format!(
            "this is another game, with {} KiB of program and {} KiB of tiles",
            16 * u32::from(program),
            8 * u32::from(tiles)
        )),
    }
}

pub fn header_flaw(file: &[u8], clean: &[u8]) -> Option<&'static str> {
    let is_nes_2 = file[7] & 0x0C == 8;
    if !file.starts_with(SIGNATURE) {
        Some("it has no iNES header")
    } else if !is_nes_2 && file[12..HEADER_BYTES] != [0; 4] {
        Some("its header has junk in it")
    } else if (file[6] | file[7]) >> 4 != 0 {
        Some("its header names the wrong mapper")
    } else if file[4..6] != clean[4..6] && without_surplus(after_header(file)).is_some() {
        Some("it is an overdump, with parts that are repeated or blank")
    } else if file[4..6] != clean[4..6] || file[6] & 1 != clean[6] {
        Some("its header has the wrong size or mirroring")
    } else {
        (if is_nes_2 { file[12] & 3 == 1 } else { file[9] & 1 == 1 }).then_some("its header says PAL")
    }
}
