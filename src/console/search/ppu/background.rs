//! The background's pipeline. A sprite 0 hit asks only whether a pixel is opaque, so colours are left out.

use super::scroll::Scroll;
use super::vram::{NAMETABLE_START, Video};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Background {
    /// `$0000` or `$1000`.
    pub pattern_table: u16,
    /// The address of the tile's row that is being fetched, and its two planes.
    row_address: u16,
    planes: [u8; 2],
    /// A bit for each of the next pixels, the first on top, set if it is opaque.
    pub shifter: u16,
}

impl Background {
    #[inline]
    pub fn fetch_tile_number(&mut self, video: Video, scroll: Scroll) {
        let tile = video.read(NAMETABLE_START | scroll.current & 0x0FFF);
        self.row_address = self.pattern_table | u16::from(tile) << 4 | scroll.current >> 12;
    }

    #[inline]
    pub fn fetch_plane(&mut self, video: Video, plane: u8) {
        self.planes[usize::from(plane)] = video.read(self.row_address + 8 * u16::from(plane));
    }

    #[inline]
    pub fn reload_shifter(&mut self) {
        self.shifter |= u16::from(self.planes[0] | self.planes[1]);
    }

    /// The eight dots in which a tile is fetched.
    #[inline]
    pub fn run_tile(&mut self, video: Video, scroll: &mut Scroll) {
        self.reload_shifter();
        self.fetch_tile_number(video, *scroll);
        self.fetch_plane(video, 0);
        self.fetch_plane(video, 1);
        self.shifter <<= 8;
        scroll.move_right(1);
    }

    pub fn run_tiles(&mut self, video: Video, scroll: &mut Scroll, tiles: u16) {
        // Two tiles flush the pipeline, so the ones before them need not be fetched.
        scroll.move_right(tiles.saturating_sub(2));
        for _ in 0..tiles.min(2) {
            self.run_tile(video, scroll);
        }
    }

    /// Fetches a tile at once, as FCEUX does.
    pub fn shift_in_tile(&mut self, video: Video, scroll: Scroll) {
        let mut pipeline = Self { shifter: self.shifter << 8, ..*self };
        pipeline.fetch_tile_number(video, scroll);
        (0..2).for_each(|plane| pipeline.fetch_plane(video, plane));
        pipeline.reload_shifter();
        self.shifter = pipeline.shifter;
    }

    /// The end of a line, from dot 321, where the first two tiles of the next are fetched.
    pub fn prefetch(&mut self, video: Video, scroll: &mut Scroll) {
        self.run_tile(video, scroll);
        self.run_tile(video, scroll);
        self.fetch_tile_number(video, *scroll);
    }

    /// Which of the eight pixels from `x` on will be opaque in the line that is about to begin.
    pub fn opaque_pixels(mut self, video: Video, mut scroll: Scroll, x: u8) -> u8 {
        let first = u16::from(x) + u16::from(scroll.fine_x);
        self.run_tiles(video, &mut scroll, first / 8);
        self.reload_shifter();
        (self.shifter << (first % 8)).to_be_bytes()[0]
    }
}
