//! The renderer's shortcuts against its dots.

use fastrand::Rng;

use super::renderer::{HIT, OVERFLOW, Renderer};
use super::vram::{Video, Vram};
use super::{PRE_RENDER_LINE, VISIBLE_LINES};
use crate::console::Timing;
use crate::console::ines::NromImage;
use crate::console::search::nrom::Nrom;
use crate::console::search::tests::programs::{cartridge, image_of, sprites};

fn disturb(renderer: &mut Renderer, random: &mut Rng) {
    let value = random.u8(..);
    match random.u8(..12) {
        0 => renderer.write_control(value),
        1 => renderer.write_mask(value),
        2..5 => renderer.write_mask(value | 0x18),
        5 => renderer.sprites.address = value,
        6 => renderer.scroll.write_scroll(value),
        7 => renderer.scroll.write_address(value),
        8 => _ = renderer.take_data_address(),
        9 => renderer.sprites.oam = sprites(random),
        10 => renderer.open_bus = value,
        _ => renderer.flags = 0,
    }
}

#[test]
fn whole_lines_leave_every_latch_as_their_dots_do() {
    let (mut hits, mut overflows) = (0, 0);
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let nrom = Nrom::new(&NromImage::parse(&cartridge(random, vec![0; 0x4000], [0; 3])).unwrap(), Timing::Hardware);
        let mut vram = Vram::new();
        (0..0x3000).for_each(|address| vram.write(&nrom, address, random.u8(..) & random.u8(..)));
        let video = Video { nrom: &nrom, vram: &vram };
        let mut renderer = Renderer::new();
        renderer.sprites.oam = sprites(random);
        for _ in 0..100 {
            disturb(&mut renderer, random);
            let longest = random.choice([10, 400, 4000, 100_000]).unwrap();
            let (end, flags) = (renderer.now + random.i32(3..longest), renderer.flags);
            let mut by_dots = renderer.clone();
            while by_dots.now < end {
                by_dots.run_dot(video);
            }
            renderer.run_to(video, end);
            assert_eq!(renderer, by_dots, "seed {seed}");
            hits += u32::from(renderer.flags & !flags & HIT != 0);
            overflows += u32::from(renderer.flags & !flags & OVERFLOW != 0);
        }
    }
    assert!(hits > 100 && overflows > 100, "{hits} hits and {overflows} overflows");
}

#[test]
fn the_frame_ends_when_foretold_whenever_the_mask_is_written() {
    let (nrom, vram) = (Nrom::new(&NromImage::parse(&image_of(&[0])).unwrap(), Timing::Hardware), Vram::new());
    let video = Video { nrom: &nrom, vram: &vram };
    for (before, after) in [(0x00, 0x08), (0x08, 0x00), (0x08, 0x10)] {
        for dot in 334..344 {
            let mut renderer = Renderer::new();
            renderer.write_mask(before);
            renderer.run_to(video, renderer.start_of(PRE_RENDER_LINE) + dot);
            renderer.write_mask(after);
            renderer.run_to(video, renderer.next_frame_end());
            assert_eq!((renderer.line, renderer.dot), (VISIBLE_LINES, 0), "{before} to {after} in dot {dot}");
        }
    }
}
