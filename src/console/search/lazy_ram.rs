//! The RAM on a cartridge, which most programs never use.

use std::hash::{Hash, Hasher};

/// `BYTES` of RAM, mirrored over all addresses, that start as zeros and take no room while they are left so.
#[derive(Clone, Default)]
pub struct LazyRam<const BYTES: usize>(Option<Box<[u8; BYTES]>>);

impl<const BYTES: usize> LazyRam<BYTES> {
    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        self.0.as_ref().map_or(0, |bytes| bytes[usize::from(address) % BYTES])
    }

    pub fn write(&mut self, address: u16, value: u8) {
        if value != self.read(address) {
            self.0.get_or_insert_with(|| Box::new([0; BYTES]))[usize::from(address) % BYTES] = value;
        }
    }
}

impl<const BYTES: usize> Hash for LazyRam<BYTES> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.as_deref().filter(|&bytes| *bytes != [0; BYTES]).hash(hasher);
    }
}
