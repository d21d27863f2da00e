//! The ways in which lanes read each other's registers: DPP, and the permutes of the LDS unit.

use crate::isa::{Dpp, Opcode, Role};
use crate::run::bits::has_bit;
use crate::run::emulator::lanes::{LANES, Row, blend, lanes_in};
use crate::run::emulator::step::Step;
use crate::run::emulator::wave::Wave;

/// DPP divides a wave into rows of this many lanes, and each row into four banks.
const DPP_ROW: usize = 16;
const DPP_BANK: usize = 4;

/// Moves a source's values to the lanes that read them, and returns the lanes that stay enabled.
pub fn apply_dpp(values: &mut Row, dpp: Dpp, exec: u64) -> u64 {
    let original = *values;
    let mut enabled = 0;
    for lane in lanes_in(exec) {
        if !has_bit(dpp.row_mask, lane / DPP_ROW) || !has_bit(dpp.bank_mask, lane % DPP_ROW / DPP_BANK) {
            continue;
        }
        match dpp_source(dpp.control.into(), lane) {
            Some(source) if has_bit(exec, source) => values[lane] = original[source],
            _ if dpp.bound_ctrl => values[lane] = 0,
            _ => continue,
        }
        enabled |= 1 << lane;
    }
    enabled
}

/// The lane that `lane` reads, unless that would be beyond its row or its wave.
fn dpp_source(control: usize, lane: usize) -> Option<usize> {
    let column = lane % DPP_ROW;
    let row_start = lane - column;
    let count = control & 15;
    match control {
        0..=0xff => Some(quad_source(control, lane)), // quad_perm
        0x101..=0x10f if column + count < DPP_ROW => Some(lane + count), // row_shl
        0x111..=0x11f if column >= count => Some(lane - count), // row_shr
        0x121..=0x12f => Some(row_start + (column + DPP_ROW - count) % DPP_ROW), // row_ror
        0x130 if lane + 1 < LANES => Some(lane + 1),  // wave_shl
        0x134 => Some((lane + 1) % LANES),            // wave_rol
        0x138 => lane.checked_sub(1),                 // wave_shr
        0x13c => Some((lane + LANES - 1) % LANES),    // wave_ror
        0x140 => Some(lane ^ 15),                     // row_mirror
        0x141 => Some(lane ^ 7),                      // row_half_mirror
        0x142 => row_start.checked_sub(1),            // row_bcast:15
        0x143 if lane >= 32 => Some(31),              // row_bcast:31
        _ => None,
    }
}

/// The pattern has two bits for each lane of a group of four, which name its source in that group.
fn quad_source(pattern: usize, lane: usize) -> usize {
    lane & !3 | pattern >> (2 * (lane & 3)) & 3
}

/// The pattern of `ds_swizzle_b32` permutes groups of four if its top bit is set. Otherwise it holds three masks of
/// five bits, which pick a source among 32 lanes.
fn swizzle_source(pattern: usize, lane: usize) -> usize {
    if pattern & 0x8000 != 0 {
        return quad_source(pattern, lane);
    }
    let [and, or, xor] = [0, 5, 10].map(|at| pattern >> at & 31);
    lane & 32 | (lane & and | or) ^ xor
}

/// Runs `ds_swizzle_b32`, `ds_permute_b32` or `ds_bpermute_b32`. An inactive lane sends nothing, which reads as 0.
pub fn permute(wave: &mut Wave, step: &Step) {
    let exec = wave.exec();
    let address = step.inst.operand(Role::Addr);
    let data = step.inst.operand(Role::Data0);
    let offset = step.inst.modifiers.offset as usize;
    let read = |operand, lane| if has_bit(exec, lane) { wave.lane(operand, lane) as u32 } else { 0 };
    let addressed_by = |lane| (wave.lane(address, lane) as usize + offset) / 4 % LANES;

    let mut result = [0; LANES];
    for lane in lanes_in(exec) {
        match step.inst.opcode {
            // A swizzle has no address, and its data takes that operand.
            Opcode::ds_swizzle_b32 => result[lane] = read(address, swizzle_source(offset, lane)),
            Opcode::ds_bpermute_b32 => result[lane] = read(data, addressed_by(lane)),
            _ => result[addressed_by(lane)] = read(data, lane),
        }
    }
    blend(wave.row_mut(step.def(0)), &result, exec);
}
