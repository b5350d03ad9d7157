//! A lossless video of the console's screen, small enough to put in a page. `report/templates/video.js` plays it.
//!
//! From one picture to the next a screen scrolls up or down, and few of its tiles change. The file is a gzipped list of
//! LEB128 numbers:
//!
//! ```text
//! picture = (HEIGHT + rows scrolled up)  change*  0
//! change  = (1 + places skipped)  tile
//! tile    = (1 + its index)  |  0  color*64      a new tile or colour takes the next index
//! color   = (1 + its index)  |  0  red green blue
//! ```

use std::cmp::Reverse;
use std::hash::{BuildHasher, Hash};
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::console::{SCREEN_HEIGHT, SCREEN_WIDTH};

const WIDTH: usize = SCREEN_WIDTH as usize;
const HEIGHT: usize = SCREEN_HEIGHT as usize;
const SIDE: usize = 8;
pub const PLACES: usize = WIDTH / SIDE * (HEIGHT / SIDE);
/// Faster scrolling is not looked for. It would only cost more changes.
const MOST_SCROLL: usize = 32;
const CANNOT_FAIL: &str = "it is written to memory";

type Rgba = [u8; 4];
/// The pixels of one place on the screen, by rows.
pub type Pattern = [[Rgba; SIDE]; SIDE];

pub struct VideoEncoder {
    file: GzEncoder<Vec<u8>>,
    shown: Vec<Rgba>,
    row_hashes: Vec<u64>,
    patterns: FxHashMap<Pattern, usize>,
    colors: FxHashMap<Rgba, usize>,
}

impl Default for VideoEncoder {
    fn default() -> Self {
        Self {
            file: GzEncoder::new(Vec::new(), Compression::best()),
            // No screen is transparent, so all of the first picture is a change.
            shown: vec![[0; 4]; WIDTH * HEIGHT],
            row_hashes: vec![0; HEIGHT],
            patterns: FxHashMap::default(),
            colors: FxHashMap::default(),
        }
    }
}

impl VideoEncoder {
    /// Adds a picture, given as RGBA rows.
    pub fn push(&mut self, screen: &[u8]) {
        let row_hashes: Vec<u64> = screen.chunks(4 * WIDTH).map(|row| FxBuildHasher.hash_one(row)).collect();
        let (from, to) = scroll(&self.row_hashes, &row_hashes);
        self.shown.copy_within(from * WIDTH..(HEIGHT - to) * WIDTH, to * WIDTH);
        let (pixels, mut numbers, mut next_place) = (screen.as_chunks().0, vec![HEIGHT + from - to], 0);
        for place in 0..PLACES {
            let pattern = pattern_at(pixels, place);
            if pattern != pattern_at(&self.shown, place) {
                numbers.push(1 + place - next_place);
                self.write_pattern(&mut numbers, &pattern);
                next_place = place + 1;
            }
        }
        let mut bytes = Vec::new();
        for number in numbers.into_iter().chain([0]) {
            leb128::write::unsigned(&mut bytes, number as u64).expect(CANNOT_FAIL);
        }
        self.file.write_all(&bytes).expect(CANNOT_FAIL);
        self.shown.copy_from_slice(pixels);
        self.row_hashes = row_hashes;
    }

    /// The file will have at least this many bytes.
    pub fn bytes_so_far(&self) -> usize {
        self.file.get_ref().len()
    }

    pub fn finish(self) -> Vec<u8> {
        self.file.finish().expect(CANNOT_FAIL)
    }

    fn write_pattern(&mut self, numbers: &mut Vec<usize>, pattern: &Pattern) {
        if refer(numbers, &mut self.patterns, *pattern) {
            return;
        }
        for &color in pattern.as_flattened() {
            if !refer(numbers, &mut self.colors, color) {
                numbers.extend(color[..3].iter().map(|&channel| usize::from(channel)));
            }
        }
    }
}

/// Writes the reference to `item`, and tells whether it was known. If not, it has to be spelt out next.
fn refer<T: Eq + Hash>(numbers: &mut Vec<usize>, known: &mut FxHashMap<T, usize>, item: T) -> bool {
    let next = known.len() + 1;
    let number = *known.entry(item).or_insert(next);
    numbers.push(if number == next { 0 } else { number });
    number != next
}

/// The least scroll that leaves the most rows right, as a row and the row that it moves to. One of the two is 0.
fn scroll(before: &[u64], after: &[u64]) -> (usize, usize) {
    let right =
        |from: usize, to: usize| before[from..].iter().zip(&after[to..]).filter(|(old, new)| old == new).count();
    let scrolls = (0..=MOST_SCROLL).flat_map(|rows| [(rows, 0), (0, rows)]);
    scrolls.min_by_key(|&(from, to)| Reverse(right(from, to))).unwrap_or_default()
}

pub fn pattern_at(pixels: &[Rgba], place: usize) -> Pattern {
    std::array::from_fn(|row| pixels[row_start(place, row)..].as_chunks().0[0])
}

/// The screen with these patterns in its places.
pub fn screen_of<'a>(patterns: impl Iterator<Item = &'a Pattern>) -> Vec<u8> {
    let mut pixels = vec![[0; 4]; WIDTH * HEIGHT];
    for (place, pattern) in patterns.enumerate() {
        for (row, colors) in pattern.iter().enumerate() {
            pixels[row_start(place, row)..][..SIDE].copy_from_slice(colors);
        }
    }
    pixels.into_flattened()
}

fn row_start(place: usize, row: usize) -> usize {
    (place * SIDE / WIDTH * SIDE + row) * WIDTH + place * SIDE % WIDTH
}

#[cfg(test)]
pub(super) mod tests {
    use std::io::Read;

    use super::*;

    /// A window on a tall wall of few tiles, with a figure in front of it.
    pub fn scene(top: usize, figure: usize) -> Vec<u8> {
        let pixel = |at: usize| {
            let (x, y) = (at % WIDTH, at / WIDTH + top);
            let tile = FxBuildHasher.hash_one((x / SIDE, y / SIDE)) % 7;
            let shade = FxBuildHasher.hash_one((tile, x % SIDE, y % SIDE)).to_le_bytes()[0] % 4;
            let is_figure = at.checked_sub(figure).is_some_and(|offset| offset < 20 * WIDTH && offset % WIDTH < 12);
            if is_figure { [255, 200, 130, 255] } else { [60 * shade, 0, 0, 255] }
        };
        (0..WIDTH * HEIGHT).flat_map(pixel).collect()
    }

    pub fn decode(file: &[u8]) -> Vec<Vec<u8>> {
        fn number(bytes: &mut &[u8]) -> usize {
            leb128::read::unsigned(bytes).unwrap().try_into().unwrap()
        }
        fn item<T: Clone>(bytes: &mut &[u8], known: &mut Vec<T>, spelt: impl FnOnce(&mut &[u8]) -> T) -> T {
            let index = number(bytes).checked_sub(1).unwrap_or_else(|| {
                known.push(spelt(bytes));
                known.len() - 1
            });
            known[index].clone()
        }
        let mut unzipped = Vec::new();
        flate2::read::GzDecoder::new(file).read_to_end(&mut unzipped).unwrap();
        let color =
            |bytes: &mut &[u8]| [number(bytes), number(bytes), number(bytes), 255].map(|it| it.to_le_bytes()[0]);
        let (bytes, mut patterns, mut colors, mut pictures) = (&mut &unzipped[..], Vec::new(), Vec::new(), Vec::new());
        let mut screen = vec![[0; 4]; WIDTH * HEIGHT];
        while !bytes.is_empty() {
            let (scroll, before, mut place) = (number(bytes), screen.clone(), 0);
            for (at, pixel) in screen.iter_mut().enumerate() {
                *pixel = *before.get((at + scroll * WIDTH).wrapping_sub(HEIGHT * WIDTH)).unwrap_or(&before[at]);
            }
            while let advance @ 1.. = number(bytes) {
                place += advance;
                let pattern = item(bytes, &mut patterns, |bytes| [(); 64].map(|()| item(bytes, &mut colors, color)));
                for (at, pixel) in pattern.into_iter().enumerate() {
                    screen[((place - 1) / 32 * 8 + at / 8) * WIDTH + (place - 1) % 32 * 8 + at % 8] = pixel;
                }
            }
            pictures.push(screen.concat());
        }
        pictures
    }

    fn encode(pictures: &[Vec<u8>]) -> Vec<u8> {
        let mut encoder = VideoEncoder::default();
        for picture in pictures {
            encoder.push(picture);
        }
        encoder.finish()
    }

    #[test]
    fn every_picture_comes_back_exactly() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut pictures: Vec<_> = (0..20).map(|_| scene(rng.usize(..50), rng.usize(..WIDTH * HEIGHT))).collect();
        pictures.insert(9, (0..WIDTH * HEIGHT).flat_map(|_| [rng.u8(..), rng.u8(..4), 0, 255]).collect());
        pictures.insert(5, pictures[4].clone());
        assert!(decode(&encode(&pictures)) == pictures);
    }

    #[test]
    fn scrolling_costs_little_more_than_the_rows_that_come_into_view() {
        let pictures: Vec<_> = (0..20).chain((0..20).rev()).map(|top| scene(top, 0)).collect();
        let (first, all) = (encode(&pictures[..1]).len(), encode(&pictures).len());
        assert!((all - first) / 39 < first / 3, "{first} bytes, then {all}");
    }
}
