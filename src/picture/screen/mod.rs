//! The emulator's own screen: a recording, a screenshot, and a race between two movies.

mod film;
mod playback;
mod racer;
mod readout;
mod video;

use image::RgbaImage;
use itertools::Itertools;

pub use film::{Film, Still};
pub use playback::ReplayedMovie;
pub use racer::Racer;
#[cfg(test)]
pub use racer::Tick;

use self::playback::ScreenPlayback;
use super::canvas::{Animation, Font, Legend, Page, Point, Svg, png, point, real};
use crate::console::{SCREEN_HEIGHT, SCREEN_WIDTH};
use crate::game::rom::Cartridge;
use crate::host::threads;

const ZOOM: u32 = 2;
const PANEL_WIDTH: u32 = ZOOM * SCREEN_WIDTH;
const GUTTER: u32 = 32;
const HEADING: u32 = 26;
/// Every third frame for five hundredths of a second is the console's own speed, and both phases of a flicker show.
const STRIDE: usize = 3;
const HUNDREDTHS: u16 = 5;
/// A longer movie is sped up to fit.
const MOST_FRAMES: usize = 1200;

/// A GIF of the whole movie, from power-on. `progress` is told the share that is done.
pub fn record(title: &str, source: &ReplayedMovie<'_>, progress: &dyn Fn(f64)) -> Vec<u8> {
    animate(title, &mut [ScreenPlayback::new(source)], progress)
}

/// A GIF of the movies side by side, each from the start of its last phase.
pub fn race(title: &str, sources: &[ReplayedMovie<'_>], progress: &dyn Fn(f64)) -> Vec<u8> {
    animate(title, &mut sources.iter().map(ScreenPlayback::at_phase_start).collect::<Vec<_>>(), progress)
}

/// The GIF of [`race`], and from the same run each movie as a page plays it.
pub fn race_with_racers(title: &str, sources: &[ReplayedMovie<'_>], progress: &dyn Fn(f64)) -> (Vec<u8>, Vec<Racer>) {
    let mut screens: Vec<_> = sources.iter().map(|source| ScreenPlayback::at_phase_start(source).logged()).collect();
    (animate(title, &mut screens, progress), screens.into_iter().filter_map(ScreenPlayback::into_racer).collect())
}

/// A PNG of the screen after `frame` frames.
pub fn screenshot(title: &str, source: &ReplayedMovie<'_>, frame: usize) -> Vec<u8> {
    let mut screens = [ScreenPlayback::new(source)];
    png(&Backdrop::new(title, &screens, 1).after(frame, &mut screens))
}

fn animate(title: &str, screens: &mut [ScreenPlayback], progress: &dyn Fn(f64)) -> Vec<u8> {
    let frames = screens.iter().map(ScreenPlayback::frames_left).max().unwrap_or(0);
    let speed = frames.div_ceil(STRIDE * MOST_FRAMES).max(1);
    let (backdrop, mut animation) = (Backdrop::new(title, screens, speed), Animation::default());
    for done in (0..frames).step_by(STRIDE * speed) {
        animation.show_pixels(backdrop.after(STRIDE * speed, screens), HUNDREDTHS);
        progress(real(done) / real(frames));
    }
    animation.hold(250);
    animation.finish()
}

/// The page that the screens are set into. It is drawn once.
struct Backdrop {
    pixels: RgbaImage,
    /// Where the first screen goes.
    corner: (u32, u32),
}

impl Backdrop {
    fn new(title: &str, screens: &[ScreenPlayback], speed: usize) -> Self {
        let heading = if screens.len() > 1 { HEADING } else { 0 };
        let (mut names, mut width) = (Svg::default(), 0);
        for screen in screens.iter().filter(|_| heading > 0) {
            let font = Font::new(17.0).bold();
            names.text(point(width.into(), 10.0), &font.fit(&screen.name, PANEL_WIDTH.into()), font);
            width += PANEL_WIDTH + GUTTER;
        }
        let page = Page {
            title: title.into(),
            subtitle: subtitle(screens, speed),
            legend: Legend::default(),
            width: width.saturating_sub(GUTTER).max(PANEL_WIDTH).into(),
            height: (heading + ZOOM * SCREEN_HEIGHT + readout::HEIGHT - 10).into(),
        };
        let Point { x, y } = page.origin();
        #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the origin is a whole pixel")]
        Self { pixels: page.picture(&names).pixels(1.0), corner: (x as u32, y as u32 + heading) }
    }

    /// The page once each screen has run this many frames more, on a thread of its own.
    fn after(&self, frames: usize, screens: &mut [ScreenPlayback]) -> RgbaImage {
        threads::map(screens.len(), &mut *screens, |screen| screen.run(frames));
        let (mut page, (mut left, top)) = (self.pixels.clone(), self.corner);
        for screen in screens {
            let readout = screen.readout().picture(PANEL_WIDTH).pixels(1.0);
            let panel = [zoomed(screen.pixels()), readout.into_raw()].concat();
            // `image` copies pixel by pixel, which would take longer than all the rest.
            let rows = page.chunks_exact_mut(4 * self.pixels.width() as usize).skip(top as usize);
            for (row, pixels) in rows.zip(panel.chunks_exact(4 * PANEL_WIDTH as usize)) {
                row[4 * left as usize..][..pixels.len()].copy_from_slice(pixels);
            }
            left += PANEL_WIDTH + GUTTER;
        }
        page
    }
}

fn subtitle(screens: &[ScreenPlayback], speed: usize) -> String {
    let cartridges = screens.iter().map(|screen| screen.cartridge).dedup().collect_vec();
    let caveat = if cartridges == [Cartridge::Practice] { ", not the real game" } else { "" };
    let pace = if speed > 1 { format!(" At {speed}× speed.") } else { String::new() };
    format!("Emulated on {}{caveat}.{pace}", cartridges.iter().join(" and "))
}

fn zoomed(screen: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(screen.len() * (ZOOM * ZOOM) as usize);
    for row in screen.as_chunks::<4>().0.chunks(SCREEN_WIDTH as usize) {
        let wide: Vec<_> = row.iter().map(|&pixel| [pixel; ZOOM as usize]).collect();
        (0..ZOOM).for_each(|_| bytes.extend_from_slice(wide.as_flattened().as_flattened()));
    }
    bytes
}
