//! The two DMA units, which halt the processor on a read: one fills OAM, and the other fetches the DMC's samples.

use super::bus::{Hardware, PAD_1, PAD_2, dot_of_access};
use super::nrom::Nrom;

const OAM_DATA: u16 = 0x2004;
const PAGE_BYTES: usize = 256;

impl Hardware {
    /// Runs all the cycles for which the processor, about to read `halted_at`, has to wait. DMA reads on odd cycles
    /// and writes on even ones. In any other cycle the processor's read is repeated.
    #[cold]
    pub fn run_dma(&mut self, nrom: &Nrom, halted_at: u16) {
        self.cycle += 1;
        self.read(nrom, halted_at);
        self.end_cycle();
        self.dma.halt = false;

        let (mut copied, mut byte, mut holding) = (0, 0, false);
        while self.dma.sample || self.dma.oam_page.is_some() {
            let may_read = !self.is_odd_cycle();
            let sample_ready = self.dma.sample && !self.dma.halt && !self.dma.wait;
            if let Some(page) = self.dma.oam_page.filter(|_| may_read && !holding && !self.dma.sample) {
                copied += self.copy_at_once(nrom, page, copied);
            }
            if !std::mem::take(&mut self.dma.halt) {
                self.dma.wait = false;
            }
            self.cycle += 1;
            match self.dma.oam_page {
                _ if may_read && sample_ready => {
                    reached!(SampleDma);
                    byte = self.read(nrom, self.apu.dmc.address());
                    self.end_cycle();
                    self.apu.deliver_sample(self.cycle);
                    self.dma.sample = false;
                    continue;
                }
                Some(page) if may_read => {
                    byte = self.read(nrom, u16::from_le_bytes([copied, page]));
                    holding = true;
                }
                Some(_) if holding => {
                    self.write(nrom, OAM_DATA, byte);
                    holding = false;
                    copied = copied.wrapping_add(1);
                    if copied == 0 {
                        reached!(OamDma);
                        self.dma.oam_page = None;
                    }
                }
                _ if matches!(halted_at, PAD_1 | PAD_2) => {}
                _ => _ = self.read(nrom, halted_at),
            }
            self.end_cycle();
        }
    }

    /// Copies bytes of RAM from `first` on, for as long as neither the PPU nor the APU can interfere, and counts them.
    /// The page's last byte is left to its own two cycles, in which the interrupt lines are sampled.
    fn copy_at_once(&mut self, nrom: &Nrom, page: u8, first: u8) -> u8 {
        if page >= 0x20 {
            return 0;
        }
        let undisturbed = (self.apu.next_event() - 1 - self.cycle) / 2;
        let count = u8::try_from(undisturbed.max(0)).unwrap_or(u8::MAX).min(u8::MAX - first);
        let end = self.cycle + 2 * i32::from(count);
        let bytes = &self.ram[usize::from(page % 8) * PAGE_BYTES + usize::from(first)..][..count.into()];
        if !self.ppu.fill_oam(nrom, dot_of_access(self.cycle)..dot_of_access(end + 1), bytes) {
            return 0;
        }
        self.cycle = end;
        count
    }
}
