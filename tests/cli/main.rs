//! Tests of the real binary, on the real emulator.

mod altered;
#[path = "../support/assembling.rs"]
mod assembling;
mod book;
mod by_hand;
mod cartridge;
mod check;
mod compare;
mod cores;
mod cover;
mod game_rules;
mod harness;
mod improving;
mod nothing_lost;
#[path = "../support/optional.rs"]
mod optional;
mod other_movies;
mod own_rom;
mod pasted;
mod pictures;
mod play_bound;
mod released;
mod replay;
mod run;
mod savestates;
mod shell;
mod solve;
