//! The reference core, tetanes-core. No other code names it.

use tetanes_core::cpu::{IrqFlags, Status};
use tetanes_core::input::JoypadBtnState;
use tetanes_core::prelude::{Config, ControlDeck, HeadlessMode, NesRegion, Player, RamState, ResetKind};
use tetanes_core::video::VideoFilter;

use super::ines::NromImage;
use super::{Console, RAM_BYTES, Unmodelled};
use crate::movie::savestate::{SavedRegisters, Savestate};
use crate::movie::{Buttons, InitialRam, Switch};

pub const SCREEN_WIDTH: u32 = 256;
pub const SCREEN_HEIGHT: u32 = 240;
/// What a frame adds to [`Console::work`].
const FRAME_WORK: u64 = 2_000_000;

/// The console that confirms every movie, and the one that can draw.
#[derive(Clone)]
pub struct ReferenceCore {
    deck: Box<ControlDeck>,
    initial_ram: InitialRam,
    work: u64,
}

impl ReferenceCore {
    /// Switches on with an iNES image, and with video off.
    ///
    /// # Errors
    ///
    /// If the image is not that of an NROM cartridge.
    pub fn power_on(image: &[u8], initial_ram: InitialRam) -> Result<Self, Unmodelled> {
        // With a plain header, the core never sizes a mapper from a wild one.
        let image = NromImage::parse(image)?.to_plain_ines();
        let config = Config::default()
            .with_region(NesRegion::Ntsc)
            .with_ram_state(RamState::AllZeros)
            .with_concurrent_dpad(true)
            .with_sram_dir(None)
            .with_filter(VideoFilter::Pixellate);
        let mut deck = Box::new(ControlDeck::with_config(config));
        deck.load_rom("cartridge", &mut image.as_slice()).map_err(|_| Unmodelled::BrokenImage)?;
        let mut emulator = Self { deck, initial_ram, work: 0 };
        emulator.set_video(false);
        emulator.fill_ram();
        Ok(emulator)
    }

    /// Loads a savestate of FCEUX, to go on with the hardware's timing. The APU's counters start afresh.
    pub(crate) fn from_savestate(image: &[u8], state: &Savestate) -> Result<Self, Unmodelled> {
        let mut emulator = Self::power_on(image, InitialRam::Pattern)?;
        // That brings the PPU to where a frame of FCEUX begins.
        emulator.run_frame(Buttons::NONE);
        let (bus, saved) = (emulator.deck.bus_mut(), &state.ppu);
        for (address, byte) in saved.memory() {
            bus.ppu.scroll.v = address;
            bus.write_data(byte);
        }
        for (address, &byte) in (0x6000..).zip(state.cartridge_ram.iter().flatten()) {
            bus.poke(address, byte);
        }
        bus.write_ctrl(saved.control);
        bus.write_mask(saved.mask);
        bus.apu.write_status(state.apu.enabled & 0x0F);
        bus.apu.write_frame_counter(state.apu.mode);
        let ppu = &mut bus.ppu;
        ppu.oamdata.copy_from_slice(&saved.oam);
        (ppu.oamaddr, ppu.vram_buffer, ppu.open_bus) = (saved.oam_address, saved.read_buffer, saved.open_bus);
        (ppu.status_spr_zero_hit, ppu.status_spr_overflow) = (saved.status & 0x40 != 0, saved.status & 0x20 != 0);
        (ppu.scroll.v, ppu.scroll.t) = (saved.address, saved.temporary_address);
        (ppu.scroll.fine_x, ppu.scroll.write_latch) = (saved.fine_x.into(), saved.second_write);
        emulator.take_over(state.processor.registers, &state.ram);
        if state.processor.awaits_reset {
            emulator.switch(Switch::Reset);
        }
        Ok(emulator)
    }

    /// Goes on with another console's program, from between two frames.
    pub(super) fn take_over(&mut self, registers: SavedRegisters, ram: &[u8; RAM_BYTES]) {
        let SavedRegisters { pc, a, x, y, sp, flags } = registers;
        *self.deck.wram_mut() = *ram;
        let cpu = &mut self.deck.bus_mut().cpu;
        (cpu.pc, cpu.acc, cpu.x, cpu.y, cpu.sp) = (pc, a, x, y, sp);
        cpu.status = Status::from_bits_truncate(flags).difference(Status::B | Status::U);
        (cpu.irq_flags, cpu.dma_oam_addr) = (IrqFlags::empty(), None);
    }

    /// Whether the frames from now on are drawn. Drawing is slower, and changes nothing in RAM.
    pub fn set_video(&mut self, on: bool) {
        let video = if on { HeadlessMode::empty() } else { HeadlessMode::NO_VIDEO };
        self.deck.set_headless_mode(HeadlessMode::NO_AUDIO | video);
    }

    /// From now on frames are drawn, and have their sound.
    pub(crate) fn switch_on_picture_and_sound(&mut self) {
        self.deck.set_headless_mode(HeadlessMode::empty());
    }

    /// The last frame's samples, 48,000 to a second.
    pub(crate) fn sound(&self) -> &[f32] {
        self.deck.audio_samples()
    }

    /// The last frame that was run with video on, as RGBA rows.
    pub fn screen(&mut self) -> &[u8] {
        self.deck.frame_buffer()
    }

    /// What the screen shows next, as RGBA rows, whether or not video is on.
    pub(crate) fn screenshot(&self) -> Vec<u8> {
        let mut copy = self.clone();
        copy.set_video(true);
        copy.run_frame(Buttons::NONE);
        copy.screen().to_vec()
    }

    /// Runs a frame, and says whether it had no read of `$4016`.
    #[cfg(test)]
    pub fn lags(&mut self, frame: crate::movie::Frame) -> bool {
        use tetanes_core::debug::{Access, Breakpoint};
        let (start, end, access) = (0x4016, 0x4016, Access::READ);
        self.deck.set_breakpoints([Breakpoint { start, end, offset: None, access, breaks: false, condition: None }]);
        self.play(frame);
        self.deck.drain_access_log().is_empty()
    }

    /// What tests compare besides RAM: the program counter, the PPU's line and dot, its address, OAM's address, its
    /// open bus, and OAM.
    #[cfg(test)]
    pub(super) fn internals(&self) -> ([u16; 6], [u8; 256]) {
        let (cpu, ppu) = (&self.deck.bus().cpu, &self.deck.bus().ppu);
        ([cpu.pc, ppu.scanline, ppu.cycle, ppu.scroll.v, ppu.oamaddr.into(), ppu.open_bus.into()], *ppu.oamdata)
    }

    fn fill_ram(&mut self) {
        for (address, byte) in self.deck.wram_mut().iter_mut().enumerate() {
            *byte = self.initial_ram.byte(address);
        }
    }
}

impl Console for ReferenceCore {
    fn run_frame(&mut self, buttons: Buttons) {
        self.deck.joypad_mut(Player::One).buttons = JoypadBtnState::from_bits_truncate(buttons.0.into());
        // The only errors are a jam, and running on after one.
        let _ = self.deck.clock_frame();
        self.work += FRAME_WORK;
    }

    fn switch(&mut self, switch: Switch) {
        match switch {
            Switch::Reset => self.deck.reset(ResetKind::Soft),
            Switch::Power => {
                self.deck.reset(ResetKind::Hard);
                self.fill_ram();
            }
        }
    }

    fn ram(&self) -> &[u8; RAM_BYTES] {
        self.deck.wram()
    }

    fn snapshot(&self) -> Box<dyn Console> {
        Box::new(self.clone())
    }

    fn snapshot_bytes(&self) -> usize {
        600_000
    }

    fn work(&self) -> u64 {
        self.work
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::console::search::tests::programs::image_of;

    const HEADER_BYTES: usize = 16;

    /// For ever: strobe the pad, shift its eight bits into `$01`, and copy that to `$00`.
    const READ_PAD: [u8; 28] = [
        0xA9, 1, 0x8D, 0x16, 0x40, 0x4A, 0x8D, 0x16, 0x40, 0xA2, 8, 0xAD, 0x16, 0x40, 0x4A, 0x66, 1, 0xCA, 0xD0, 0xF7,
        0xA5, 1, 0x85, 0, 0x4C, 0x00, 0xC0, 0,
    ];

    #[test]
    fn the_program_sees_the_buttons_and_a_snapshot_stands_apart() {
        let mut emulator = ReferenceCore::power_on(&image_of(&READ_PAD), InitialRam::Zeros).unwrap();
        emulator.run_frame(Buttons::A | Buttons::LEFT | Buttons::RIGHT);
        let snapshot = emulator.snapshot();
        emulator.run_frame(Buttons::START);
        assert_eq!((snapshot.ram()[0], emulator.ram()[0]), (0xC1, 0x08));
        assert_eq!(emulator.screenshot().len(), 256 * 240 * 4);
    }

    #[test]
    fn power_fills_ram_and_reset_keeps_it() {
        let mut emulator = ReferenceCore::power_on(&image_of(&READ_PAD), InitialRam::Pattern).unwrap();
        emulator.run_frame(Buttons::B);
        emulator.switch(Switch::Reset);
        assert_eq!(emulator.ram()[0], 2);
        emulator.switch(Switch::Power);
        assert_eq!(emulator.ram()[..9], [0, 0, 0, 0, 0xFF, 0xFF, 0xFF, 0xFF, 0]);
    }

    #[test]
    fn random_programs_and_headers_never_panic() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..60 {
            let program: Vec<u8> = (0..512).map(|_| random.u8(..)).collect();
            let mut image = image_of(&program);
            if random.bool() {
                image[random.usize(..HEADER_BYTES)] = random.u8(..);
            }
            if let Ok(mut emulator) = ReferenceCore::power_on(&image, InitialRam::Ones) {
                (0..3).for_each(|_| emulator.run_frame(Buttons::NONE));
            }
        }
        assert!(ReferenceCore::power_on(&image_of(&[0])[..9000], InitialRam::Zeros).is_err());
    }
}
