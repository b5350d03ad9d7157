//! The hashes by which a movie names its ROM.

use itertools::Itertools;
use md5::{Digest, Md5};
use sha1::Sha1;

use super::encoding;

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{} {}", if self.is_md5() { "MD5" } else { "SHA-1" }, self.hex())]
pub enum RomHash {
    Md5([u8; 16]),
    Sha1([u8; 20]),
}

impl RomHash {
    pub fn md5_of(bytes: &[u8]) -> Self {
        Self::Md5(Md5::digest(bytes).into())
    }

    pub fn sha1_of(bytes: &[u8]) -> Self {
        Self::Sha1(Sha1::digest(bytes).into())
    }

    /// Reads `base64:...` or hexadecimal. The length tells the kind, as older `BizHawk` movies put an MD5 under `SHA1`.
    pub fn parse(text: &str) -> Option<Self> {
        let bytes = encoding::decode(text)?;
        // Tools that make movies without the ROM at hand write zeros.
        let bytes = Some(&bytes[..]).filter(|bytes| bytes.iter().any(|&byte| byte != 0))?;
        bytes.try_into().map(Self::Md5).or_else(|_| bytes.try_into().map(Self::Sha1)).ok()
    }

    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Md5(bytes) => bytes,
            Self::Sha1(bytes) => bytes,
        }
    }

    pub fn hex(&self) -> String {
        format!("{:02x}", self.bytes().iter().format(""))
    }

    pub fn base64(&self) -> String {
        encoding::encode(self.bytes())
    }

    pub fn is_md5(&self) -> bool {
        matches!(self, Self::Md5(_))
    }
}
