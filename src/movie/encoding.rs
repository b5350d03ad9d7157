//! Bytes as a header writes them.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

/// Reads `base64:...`, or hexadecimal after any `0x` or `name:`.
pub fn decode(text: &str) -> Option<Vec<u8>> {
    if let Some(encoded) = text.strip_prefix("base64:") {
        return BASE64_STANDARD.decode(encoded).ok();
    }
    let hex = text.rsplit([':', 'x', 'X']).next()?;
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok()).collect()
}

pub fn encode(bytes: &[u8]) -> String {
    format!("base64:{}", BASE64_STANDARD.encode(bytes))
}
