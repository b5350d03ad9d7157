//! Assembles the practice cartridge from `cartridge/`.

use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use az65::assembler::Assembler;
use az65::fileman::RealFileSystem;
use az65::mos6502::Mos6502;
use az65::symtab::Symbol;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Two banks of program and one of tiles, on mapper 0.
const INES_HEADER: &[u8; 16] = b"NES\x1a\x02\x01\0\0\0\0\0\0\0\0\0\0";
const PRG_START: i32 = 0x8000;
const TILE_BYTES: usize = 16;
const TABLE_TILES: usize = 256;
/// Background tiles below this are the font's, by ASCII code.
const FIRST_SCENERY_TILE: usize = 0x60;

/// The `.nes` file with no level in it, and the offsets of its settings. Each edit replaces a text in the source first.
pub fn build(edits: &[(String, String)]) -> (Vec<u8>, String) {
    // An assembler's error spans lines, which `unwrap` would print as escapes.
    try_to_build(edits).unwrap_or_else(|error| panic!("{error}"))
}

fn try_to_build(edits: &[(String, String)]) -> Result<(Vec<u8>, String)> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("cartridge");
    let (art, out, mut names) = (source.join("art"), tempfile::tempdir()?, String::new());
    let background = pattern_table(&art, &["font.txt", "scenery.txt"], FIRST_SCENERY_TILE, &mut names)?;
    let sprites = pattern_table(&art, &["sprites.txt"], 0, &mut names)?;
    fs::write(out.path().join("art.s"), names)?;
    let mut unused: Vec<_> = edits.iter().collect();
    for path in fs::read_dir(&source)?.map(|entry| entry.map(|entry| entry.path())) {
        let Some(path) = Some(path?).filter(|path| path.is_file()) else { continue };
        let text = fs::read_to_string(&path)?.replace('\r', "");
        unused.retain(|(old, _)| !text.contains(old));
        let edited = edits.iter().fold(text, |text, (old, new)| text.replace(old, new));
        fs::write(out.path().join(path.strip_prefix(&source)?), edited)?;
    }
    assert!(unused.is_empty(), "not in the source: {unused:?}");
    let (prg, offsets) = assemble(out.path())?;
    Ok(([&INES_HEADER[..], &prg, &background, &sprites].concat(), offsets))
}

/// The program, and Rust constants for the offsets of its labels up to the end of the settings.
fn assemble(source: &Path) -> Result<(Vec<u8>, String)> {
    let assembler = Assembler::new(RealFileSystem::new(), Mos6502);
    let mut prg = Vec::new();
    let (names, _, symbols) = assembler.assemble(source, "main.s")?.link(&mut prg)?;

    let names = names.borrow();
    let mut labels = Vec::new();
    for (name, symbol) in &symbols {
        if let (Some(name), Symbol::Value(address @ PRG_START..)) = (names.get(*name), symbol.inner()) {
            labels.push((address - PRG_START, name));
        }
    }
    labels.sort_unstable();

    let mut offsets = String::new();
    for (offset, name) in labels {
        writeln!(offsets, "pub const {}: usize = {offset};", name.to_uppercase())?;
        if name == "enemy_settings_end" {
            break;
        }
    }
    Ok((prg, offsets))
}

/// One pattern table from sheets of art. Appends each picture's first tile to `names`, as assembly.
fn pattern_table(folder: &Path, sheets: &[&str], mut next_tile: usize, names: &mut String) -> Result<Vec<u8>> {
    let mut table = vec![0; TABLE_TILES * TILE_BYTES];
    for sheet in sheets {
        let text = fs::read_to_string(folder.join(sheet))?;
        for (name, rows) in pictures(&text) {
            let tiles = cut_into_tiles(&rows).ok_or(format!("{sheet}: {name} is not whole tiles of . 1 2 3"))?;
            let first = if let &[character] = name.as_bytes() {
                usize::from(character)
            } else {
                let first = next_tile;
                next_tile += tiles.len() / TILE_BYTES;
                writeln!(names, "@defn ART_{}, {first}", name.to_uppercase())?;
                first
            };
            table
                .get_mut(first * TILE_BYTES..first * TILE_BYTES + tiles.len())
                .ok_or(format!("{sheet}: no room for {name}"))?
                .copy_from_slice(&tiles);
        }
    }
    Ok(table)
}

/// Each picture of a sheet, with its rows of pixels.
fn pictures(sheet: &str) -> Vec<(&str, Vec<&str>)> {
    let mut pictures = Vec::new();
    let mut group = 0;
    for line in sheet.lines().filter(|line| !line.starts_with(';')) {
        if let Some(names) = line.strip_prefix('@') {
            group = pictures.len();
            pictures.extend(names.split_whitespace().map(|name| (name, Vec::new())));
        } else {
            for ((_, rows), row) in pictures[group..].iter_mut().zip(line.split_whitespace()) {
                rows.push(row);
            }
        }
    }
    pictures
}

/// A picture's tiles, column by column: the order of both tall sprites and downward writes.
fn cut_into_tiles(rows: &[&str]) -> Option<Vec<u8>> {
    let width = rows.first()?.len();
    if width % 8 != 0 || !rows.len().is_multiple_of(8) || rows.iter().any(|row| row.len() != width) {
        return None;
    }
    let mut bytes = Vec::new();
    for left in (0..width).step_by(8) {
        for tile in rows.chunks(8) {
            for plane in 0..2 {
                for row in tile {
                    let mut bits = 0;
                    for pixel in row.get(left..left + 8)?.chars() {
                        bits = bits << 1 | u8::from(".123".find(pixel)? >> plane & 1 == 1);
                    }
                    bytes.push(bits);
                }
            }
        }
    }
    Some(bytes)
}

/// An edit of the source.
pub fn edit(old: &str, new: impl Into<String>) -> (String, String) {
    (old.into(), new.into())
}

/// The edited cartridge, with the options and the levels of the usual cartridge `image`.
pub fn rebuilt(image: &[u8], edits: &[(String, String)]) -> Vec<u8> {
    const LEVEL_TABLE_END: usize = INES_HEADER.len() + 0x80 + 100 * 64;
    [&image[..LEVEL_TABLE_END], &build(edits).0[LEVEL_TABLE_END..]].concat()
}
