//! The ways in which lanes read each other's registers: DPP, and the permutes of the LDS unit.

use super::alu::blend;
use super::step::Step;
use super::wave::Wave;
use super::{LANES, Row, active};
use crate::isa::{Dpp, Opcode, Role};

/// Moves a source's values to the lanes that read them, and gives the lanes that stay enabled.
pub fn dpp(values: &mut Row, dpp: Dpp, exec: u64) -> u64 {
    let (original, mut enabled) = (*values, 0);
    for lane in active(exec).filter(|lane| dpp.row_mask >> (lane / 16) & dpp.bank_mask >> (lane / 4 % 4) & 1 != 0) {
        let source = dpp_source(dpp.control.into(), lane).filter(|source| exec >> source & 1 != 0);
        values[lane] = source.map_or(0, |source| original[source]);
        enabled |= u64::from(source.is_some() || dpp.bound_ctrl) << lane;
    }
    enabled
}

fn dpp_source(control: usize, lane: usize) -> Option<usize> {
    let (row, column, count) = (lane & !15, lane & 15, control & 15);
    match control {
        0..=0xff => Some(within_quad(control, lane)),
        0x101..=0x10f => (column + count < 16).then_some(lane + count), // row_shl
        0x111..=0x11f => column.checked_sub(count).map(|column| row + column), // row_shr
        0x121..=0x12f => Some(row + (column + 16 - count) % 16),        // row_ror
        0x130 => (lane + 1 < LANES).then_some(lane + 1),                // wave_shl
        0x134 => Some((lane + 1) % LANES),                              // wave_rol
        0x138 => lane.checked_sub(1),                                   // wave_shr
        0x13c => Some((lane + LANES - 1) % LANES),                      // wave_ror
        0x140 => Some(lane ^ 15),                                       // row_mirror
        0x141 => Some(lane ^ 7),                                        // row_half_mirror
        0x142 => row.checked_sub(1),                                    // row_bcast:15
        0x143 => (lane >= 32).then_some(31),                            // row_bcast:31
        _ => None,
    }
}

/// The pattern has two bits for each lane of a quad.
fn within_quad(pattern: usize, lane: usize) -> usize {
    lane & !3 | pattern >> (2 * (lane & 3)) & 3
}

fn swizzle_source(pattern: usize, lane: usize) -> usize {
    if pattern & 0x8000 != 0 {
        return within_quad(pattern, lane);
    }
    let (and, or, xor) = (pattern, pattern >> 5, pattern >> 10);
    lane & 32 | ((lane & and | or) ^ xor) & 31
}

/// `ds_swizzle_b32`, `ds_permute_b32` and `ds_bpermute_b32`. An inactive lane sends nothing, which reads as 0.
pub fn permute(wave: &mut Wave, step: &Step) {
    let (inst, exec) = (&step.inst, wave.exec());
    let (address, data, offset) = (inst.operand(Role::Addr), inst.operand(Role::Data0), inst.modifiers.offset as usize);
    let read = |operand, lane: usize| if exec >> lane & 1 != 0 { wave.lane(operand, lane) as u32 } else { 0 };
    let addressed = |lane| (wave.lane(address, lane) as usize + offset) / 4 % LANES;
    let mut result = [0; LANES];
    for lane in active(exec) {
        match inst.opcode {
            Opcode::ds_swizzle_b32 => result[lane] = read(address, swizzle_source(offset, lane)),
            Opcode::ds_bpermute_b32 => result[lane] = read(data, addressed(lane)),
            _ => result[addressed(lane)] = read(data, lane),
        }
    }
    blend(&mut wave.rows_mut(step.def(0))[0], &result, exec);
}
