//! What the two DMA units have been asked for.

#[derive(Clone, Copy, Default, Hash)]
pub struct DmaRequests {
    pub oam_page: Option<u8>,
    pub sample: bool,
    pub halt: bool,
    /// A sample's fetch lets one more cycle go by after the halt.
    pub wait: bool,
}

impl DmaRequests {
    pub fn request_oam(&mut self, page: u8) {
        self.oam_page = Some(page);
        self.halt = true;
    }

    pub fn request_sample(&mut self) {
        (self.sample, self.halt, self.wait) = (true, true, true);
    }

    #[inline(always)]
    pub fn halts_cpu(self) -> bool {
        self.halt
    }

    /// The reference core keeps a page that was asked for, and copies it when a sample next halts the processor.
    pub fn reset(&mut self) {
        *self = Self { oam_page: self.oam_page, ..Self::default() };
    }
}
