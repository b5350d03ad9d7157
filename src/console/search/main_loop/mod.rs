//! Skips the main loop, whether it idles or stirs a random generator.
//!
//! A loop that uses only ROM, the registers and a few bytes of RAM is a function of those. So all the branches of a
//! search walk one orbit of states, and differ only in how far. The first to come runs the laps and stores them in hops,
//! and the others add the hops up. The laps before the first hop and after the last are always run.

mod footprint;
mod orbits;

use std::cmp::Reverse;
use std::mem::take;

use footprint::{Footprint, Tracer};
use orbits::Hop;
pub use orbits::Orbits;

use super::bus::Hardware;
use super::chain::{self, ChainEnd};
use super::cpu::Cpu;
use super::cpu::usage::is_jump;
use super::machine::Machine;
use super::nrom::Nrom;

/// No chain runs outside ROM.
const NO_HEAD: u16 = 0;
/// In cycles. A program that takes longer to come back to the head has left the loop.
const LONGEST_LAP: i32 = 512;
/// A frame with fewer cycles than this in the loop is followed by a look for another.
const FEW_CYCLES: i32 = 4096;
/// A hop ends at one key in so many, wherever it began, so that all who walk an orbit soon fall into step.
const USUAL_LAPS: u32 = 16;
/// A short orbit may have no such key.
const MOST_LAPS: u32 = 32;

/// What a core has found out about its main loop. Unlike the orbits it is handed down from snapshot to snapshot, so it
/// does not depend on what other branches have run.
#[derive(Clone, Default)]
pub struct LoopFollower {
    footprint: Option<Footprint>,
    /// The cycles of this frame that could be looked up, whether or not they were known yet.
    cycles: i32,
}

impl LoopFollower {
    /// Where a burst of so many `cycles` should stop to call `follow`.
    pub fn head_for(&self, cycles: i32) -> u16 {
        self.footprint.as_ref().filter(|_| cycles > LONGEST_LAP).map_or(NO_HEAD, |footprint| footprint.head)
    }

    /// Goes from the loop's head to `deadline`, or until the program has left the loop.
    #[inline(never)]
    pub fn follow(&mut self, cpu: &mut Cpu, hardware: &mut Hardware, nrom: &Nrom, orbits: &Orbits, deadline: i32) {
        let Some(footprint) = self.footprint.filter(|known| (known.head, known.sp) == (hardware.pc, cpu.sp)) else {
            return;
        };
        let (start, tracer, mut new_hops) = (hardware.cycle, &mut Tracer::new(footprint.head), Vec::new());
        let (mut is_in_loop, mut unknown_hops) = (run_hop(&footprint, cpu, hardware, nrom, tracer, deadline), 0_u32);
        while is_in_loop {
            let (mut state, cycle) = (footprint.state(cpu, hardware), hardware.cycle);
            // On new ground, ever rarer looks spare the other threads the lock.
            let looks = unknown_hops == 0 || unknown_hops.is_power_of_two();
            match looks.then(|| orbits.advance(&footprint, &mut state, deadline - cycle)).flatten() {
                // The deadline falls in a hop that is known, so there is nothing to learn before it.
                Some(0) => {
                    tracer.head = NO_HEAD;
                    chain::run(cpu, hardware, nrom, tracer, deadline);
                    break;
                }
                Some(cycles) => {
                    reached!(HopsLookedUp);
                    footprint.set_state(cpu, hardware, state);
                    (hardware.cycle, unknown_hops) = (cycle + cycles, 0);
                }
                None => {
                    is_in_loop = run_hop(&footprint, cpu, hardware, nrom, tracer, deadline);
                    let hop =
                        Hop::between(state, footprint.state(cpu, hardware), hardware.cycle - cycle, unknown_hops > 0);
                    new_hops.extend(is_in_loop.then_some((state, hop)));
                    unknown_hops += 1;
                }
            }
        }

        // What the program used on its way out of the loop is no part of it.
        if hardware.cycle < deadline {
            reached!(LoopLeft);
            return;
        }
        self.footprint = footprint.grown_by(tracer);
        if self.footprint != Some(footprint) {
            reached!(FootprintOutgrown);
            return;
        }
        self.cycles += hardware.cycle - start;
        if !new_hops.is_empty() {
            orbits.store(&footprint, &new_hops);
        }
    }

    /// Gives the cycles of the frame that could be looked up.
    pub fn end_frame(&mut self, machine: &Machine, nrom: &Nrom) -> i32 {
        if self.cycles < FEW_CYCLES
            && let Some(found) = find_loop(machine.clone(), nrom)
            && self.footprint.is_none_or(|known| (known.head, known.sp) != (found.head, found.sp))
        {
            self.footprint = Some(found);
        }
        take(&mut self.cycles)
    }
}

/// Runs laps to the end of a hop. False if the deadline comes first, or the program leaves the loop.
fn run_hop(
    footprint: &Footprint,
    cpu: &mut Cpu,
    hardware: &mut Hardware,
    nrom: &Nrom,
    tracer: &mut Tracer,
    deadline: i32,
) -> bool {
    for _ in 0..MOST_LAPS {
        let end = chain::run(cpu, hardware, nrom, tracer, deadline.min(hardware.cycle + LONGEST_LAP));
        if end != ChainEnd::AtHead || cpu.sp != footprint.sp {
            return false;
        }
        if footprint.digest(cpu, hardware) > u32::MAX - u32::MAX / USUAL_LAPS {
            break;
        }
    }
    true
}

/// The loop that the next interrupt is about to break into. Its head is the first target of a jump in its outermost
/// routine.
#[inline(never)]
fn find_loop(Machine { mut cpu, mut hardware }: Machine, nrom: &Nrom) -> Option<Footprint> {
    let (tracer, mut outermost) = (&mut Tracer::new(NO_HEAD), None);
    while hardware.cycle < 2 * LONGEST_LAP {
        let (opcode, from, limit) = (nrom.prg(hardware.pc), hardware.pc, hardware.cycle + 1);
        if chain::run(&mut cpu, &mut hardware, nrom, tracer, limit) != ChainEnd::TimeUp {
            return None;
        }
        if is_jump(opcode) && hardware.pc <= from {
            outermost = outermost.max(Some((cpu.sp, Reverse(hardware.pc))));
        }
    }
    outermost.and_then(|(sp, Reverse(head))| Footprint::empty(head, sp).grown_by(tracer))
}
