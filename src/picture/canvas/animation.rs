//! Writing a GIF frame by frame, keeping only the last frame unpacked.

use std::cmp::Reverse;

use gif::{Encoder, Frame, Repeat};
use image::RgbaImage;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Picture;

/// Palette entry 0 lets the frame before show through, which leaves 255 for colours.
const UNCHANGED: u8 = 0;
/// This many entries go to the commonest colours, and each of the others to the colour that is worst served.
const EXACT_COLORS: u8 = 48;
const CANNOT_FAIL: &str = "a well-formed frame is written to memory";

type Rgb = [u8; 3];

/// A looping GIF. All frames have the size of the first, at most 65,535 pixels each way.
#[derive(Default)]
pub struct Animation {
    shown: Option<RgbaImage>,
    frames: Vec<Frame<'static>>,
}

impl Animation {
    /// Shows `picture` for some hundredths of a second; viewers need at least 2.
    pub fn show(&mut self, picture: &Picture, hundredths: u16) {
        self.show_pixels(picture.pixels(1.0), hundredths);
    }

    pub fn show_pixels(&mut self, pixels: RgbaImage, hundredths: u16) {
        // A picture that repeats the last one only lengthens its stay.
        self.frames.extend(changes(self.shown.as_ref(), &pixels).into_iter().update(Frame::make_lzw_pre_encoded));
        self.shown = Some(pixels);
        self.hold(hundredths);
    }

    /// Keeps the last frame up for longer.
    pub fn hold(&mut self, hundredths: u16) {
        if let Some(frame) = self.frames.last_mut() {
            frame.delay = frame.delay.saturating_add(hundredths);
        }
    }

    /// The file's bytes; none if no frame was shown.
    pub fn finish(self) -> Vec<u8> {
        let Some(first) = self.frames.first() else { return Vec::new() };
        let mut encoder = Encoder::new(Vec::new(), first.width, first.height, &[]).expect(CANNOT_FAIL);
        encoder.set_repeat(Repeat::Infinite).expect(CANNOT_FAIL);
        self.frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame)).expect(CANNOT_FAIL);
        encoder.into_inner().expect(CANNOT_FAIL)
    }
}

/// The smallest frame that turns `before` into `after`, if they differ.
fn changes(before: Option<&RgbaImage>, after: &RgbaImage) -> Option<Frame<'static>> {
    assert!(before.is_none_or(|before| before.dimensions() == after.dimensions()), "frames differ in size");
    let width = after.width() as usize;
    let old = before.map(|before| before.as_raw().as_chunks::<4>().0);
    let mut changed: Vec<(u16, u16, Rgb)> = Vec::new();
    for (row, y) in after.as_raw().as_chunks::<4>().0.chunks(width).zip(0..u16::MAX) {
        let old_row = old.map(|old| &old[usize::from(y) * width..][..width]);
        if old_row != Some(row) {
            let pixels = row.iter().zip(0..u16::MAX);
            let new = pixels.filter(|&(pixel, x)| old_row.is_none_or(|old| old[usize::from(x)] != *pixel));
            changed.extend(new.map(|(&[red, green, blue, _], x)| (x, y, [red, green, blue])));
        }
    }
    let columns = changed.iter().map(|&(x, ..)| x);
    let (left, top) = (columns.clone().min()?, changed.first()?.1);
    let (width, height) = (columns.max()? - left + 1, changed.last()?.1 - top + 1);
    let (palette, entries) = choose_palette(changed.iter().map(|&(.., color)| color));
    let mut buffer = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    for (x, y, color) in changed {
        buffer[usize::from(y - top) * usize::from(width) + usize::from(x - left)] = entries[&color];
    }
    let (transparent, palette) = (before.map(|_| UNCHANGED), Some([&[0; 3], palette.as_flattened()].concat()));
    Some(Frame { left, top, width, height, transparent, palette, buffer: buffer.into(), ..Frame::default() })
}

/// A palette, and the entry for each colour. Common colours stay exact; only smoothed edges are approximated.
///
/// A general quantiser shifts flat colours a little from frame to frame, which leaves trails behind whatever moves.
fn choose_palette(pixels: impl Iterator<Item = Rgb>) -> (Vec<Rgb>, FxHashMap<Rgb, u8>) {
    let mut counts: FxHashMap<Rgb, u32> = FxHashMap::default();
    for color in pixels {
        *counts.entry(color).or_default() += 1;
    }
    let mut colors: Vec<(Rgb, u32)> = counts.into_iter().collect();
    colors.sort_unstable_by_key(|&(color, count)| (Reverse(count), color));
    // Each colour's nearest entry so far, and how far off that is.
    let mut nearest = vec![(u32::MAX, UNCHANGED); colors.len()];
    let mut palette = Vec::new();
    for entry in (1..=u8::MAX).take(colors.len()) {
        let harm = |index: usize| u64::from(nearest[index].0) * u64::from(colors[index].1);
        let worst_served = || (0..colors.len()).max_by_key(|&index| harm(index)).unwrap_or(0);
        let chosen = colors[if entry <= EXACT_COLORS { palette.len() } else { worst_served() }].0;
        palette.push(chosen);
        for (near, &(color, _)) in nearest.iter_mut().zip(&colors) {
            *near = (*near).min((distance(color, chosen), entry));
        }
    }
    (palette, colors.iter().zip(nearest).map(|(&(color, _), (_, entry))| (color, entry)).collect())
}

fn distance(one: Rgb, other: Rgb) -> u32 {
    let squared = |channel: usize| u32::from(one[channel].abs_diff(other[channel])).pow(2);
    squared(0) + squared(1) + squared(2)
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use image::codecs::gif::GifDecoder;
    use image::{AnimationDecoder, Rgba};

    use super::*;

    fn decode(animation: Animation) -> Vec<image::Frame> {
        GifDecoder::new(Cursor::new(animation.finish())).unwrap().into_frames().collect_frames().unwrap()
    }

    #[test]
    fn frames_of_few_colours_come_back_exactly_and_repeats_merge() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut pixels = RgbaImage::from_pixel(23, 17, Rgba([9, 9, 9, 255]));
        let (mut animation, mut shown) = (Animation::default(), Vec::new());
        for shade in 0..20 {
            for _ in 0..rng.u8(1..200) {
                pixels.put_pixel(rng.u32(..23), rng.u32(..17), Rgba([shade, rng.u8(..), 0, 255]));
            }
            animation.show_pixels(pixels.clone(), 3);
            animation.show_pixels(pixels.clone(), 4);
            shown.push(pixels.clone());
        }
        let frames = decode(animation);
        assert!(frames.iter().all(|frame| frame.delay().numer_denom_ms() == (70, 1)));
        assert!(frames.into_iter().map(image::Frame::into_buffer).eq(shown));
    }

    #[test]
    fn among_many_colours_the_background_stays_exact_and_the_rest_close() {
        let shade = |at: u32| u8::try_from(at * 4).unwrap();
        let pixels = RgbaImage::from_fn(64, 80, |x, y| {
            Rgba(if y < 64 { [shade(x), shade(y), 0, 255] } else { [250, 251, 252, 255] })
        });
        let mut animation = Animation::default();
        animation.show_pixels(pixels.clone(), 2);
        let decoded = decode(animation).remove(0).into_buffer();
        assert_eq!(decoded[(5, 70)], pixels[(5, 70)]);
        assert!(decoded.iter().zip(pixels.iter()).all(|(got, wanted)| got.abs_diff(*wanted) <= 20));
    }
}
