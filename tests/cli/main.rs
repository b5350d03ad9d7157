//! Tests of the real binary, on the real emulator.

mod check;
mod harness;
