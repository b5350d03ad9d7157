//! Tests of the real binary, on the real emulator.

mod check;
mod cover;
mod harness;
mod own_rom;
mod replay;
mod solve;
