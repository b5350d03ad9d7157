//! The two controllers. Nobody holds the second.

use crate::console::Timing;

/// The upper bits of a read, which the reference core takes to be those of the port's address.
const OPEN_BUS: u8 = 0x40;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Pads {
    pub buttons: u8,
    /// The program has read `$4016` in this frame.
    pub polled: bool,
    strobe: bool,
    /// How many of its eight buttons each pad has given.
    given: [u8; 2],
    /// FCEUX counts every read of the first pad, strobe or not, and begins again after 256. Its second port is empty.
    as_fceux: bool,
}

impl Pads {
    pub fn new(timing: Timing) -> Self {
        Self { as_fceux: timing == Timing::Fceux, ..Self::default() }
    }

    pub fn load(&mut self, (given, strobe): (u8, bool)) {
        (self.given[0], self.strobe) = (given, strobe);
    }

    /// Reads `$4016` or `$4017`.
    #[inline(always)]
    pub fn read(&mut self, address: u16) -> u8 {
        let port = usize::from(address & 1);
        let given = self.given[port];
        let moves_on = if self.as_fceux { port == 0 } else { given < 8 && !self.strobe };
        self.given[port] = given.wrapping_add(moves_on.into());
        OPEN_BUS | if given >= 8 { 1 } else { u8::from(port == 0) & self.buttons >> given }
    }

    #[inline(always)]
    pub fn write_strobe(&mut self, value: u8) {
        if self.strobe && value & 1 == 0 {
            self.given = [0; 2];
        }
        self.strobe = value & 1 != 0;
    }
}
