//! The controller ports, as an FM2's header states them.

/// The values of `port0` and `port1`.
const PAD: usize = 1;
const ZAPPER: usize = 2;

/// What is plugged in, which settles the fields of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ports {
    pub devices: [usize; 2],
    pub four_pads: bool,
}

impl Default for Ports {
    fn default() -> Self {
        Self { devices: [PAD, 0], four_pads: false }
    }
}

impl Ports {
    pub fn has_pad(self, port: usize) -> bool {
        if self.four_pads { port < 4 } else { self.devices.get(port) == Some(&PAD) }
    }

    pub fn has_zapper(self, port: usize) -> bool {
        !self.four_pads && self.devices.get(port) == Some(&ZAPPER)
    }
}
