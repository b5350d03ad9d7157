//! Facts about cartridges: their identity, the level table, the RAM map, and the practice cartridge's bytes.

pub mod level_table;
pub mod practice;
pub mod ram;
