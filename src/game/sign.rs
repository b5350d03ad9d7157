//! The two ways in which a profile reads RAM: as a yes or no, and as a coordinate.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::console::RAM_BYTES;

pub type RamBytes = [u8; RAM_BYTES];

/// A place in RAM. It displays as `$0309`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[display("${_0:04X}")]
pub struct Address(pub usize);

/// A set of a byte's values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<u8>", into = "Vec<u8>")]
pub struct Codes([u64; 4]);

/// It shows while its byte holds one of its codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sign {
    pub address: Address,
    pub codes: Codes,
}

/// A sum of bytes, each times its factor, less an origin. It wraps as a byte does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coordinate {
    pub terms: [(Address, i8); 2],
    pub origin: u8,
}

impl Address {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..RAM_BYTES).map(Self)
    }

    /// RAM repeats, as it does on the console, so any address can be read.
    pub fn read(self, ram: &RamBytes) -> u8 {
        ram[self.0 % RAM_BYTES]
    }

    pub fn plus(self, offset: usize) -> Self {
        Self(self.0.wrapping_add(offset))
    }

    pub fn holding(self, codes: impl IntoIterator<Item = u8>) -> Sign {
        Sign { address: self, codes: codes.into_iter().collect() }
    }
}

impl Codes {
    pub fn contains(self, code: u8) -> bool {
        self.0[usize::from(code / 64)] >> (code % 64) & 1 == 1
    }

    pub fn insert(&mut self, code: u8) {
        self.0[usize::from(code / 64)] |= 1 << (code % 64);
    }

    pub fn iter(self) -> impl Iterator<Item = u8> + Clone {
        (0..=u8::MAX).filter(move |&code| self.contains(code))
    }

    pub fn without(self, others: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !others.0[word]))
    }
}

impl FromIterator<u8> for Codes {
    fn from_iter<I: IntoIterator<Item = u8>>(codes: I) -> Self {
        let mut set = Self::default();
        codes.into_iter().for_each(|code| set.insert(code));
        set
    }
}

impl From<Vec<u8>> for Codes {
    fn from(codes: Vec<u8>) -> Self {
        codes.into_iter().collect()
    }
}

impl From<Codes> for Vec<u8> {
    fn from(codes: Codes) -> Self {
        codes.iter().collect()
    }
}

impl Sign {
    pub const NEVER: Self = Self { address: Address(0), codes: Codes([0; 4]) };

    pub fn shows(self, ram: &RamBytes) -> bool {
        self.codes.contains(self.address.read(ram))
    }
}

/// As in `$0038 is 6 or 7`.
impl fmt::Display for Sign {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_most = self.codes.iter().count() > 128;
        let listed = (0..=u8::MAX).filter(|&code| self.codes.contains(code) != is_most);
        let codes: Vec<String> = listed.map(|code| code.to_string()).collect();
        match (is_most, codes.is_empty()) {
            (false, true) => out.write_str("nothing shows it"),
            _ => write!(out, "{} is {}{}", self.address, if is_most { "not " } else { "" }, codes.join(" or ")),
        }
    }
}

impl Coordinate {
    pub const fn at(address: Address, origin: u8) -> Self {
        Self { terms: [(address, 1), (address, 0)], origin }
    }

    pub fn read(self, ram: &RamBytes) -> u8 {
        let [one, other] = self.terms.map(|(address, factor)| address.read(ram).wrapping_mul(factor.cast_unsigned()));
        one.wrapping_add(other).wrapping_sub(self.origin)
    }
}

/// As in `2 x $0310 - $030D`.
impl fmt::Display for Coordinate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let term = |&(address, factor): &(Address, i8)| match factor {
            0 => String::new(),
            1 => format!(" + {address}"),
            -1 => format!(" - {address}"),
            _ => format!(" + {factor} x {address}"),
        };
        out.write_str(self.terms.iter().map(term).collect::<String>().trim_start_matches([' ', '+']))
    }
}
