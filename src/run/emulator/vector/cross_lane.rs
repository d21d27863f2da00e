//! The ways in which lanes read each other's registers: DPP, and the permutes of the LDS unit.

use crate::isa::{Dpp, Opcode, Role, swizzle_source};
use crate::run::bits::has_bit;
use crate::run::emulator::lanes::{LANES, Row, blend, lanes_in};
use crate::run::emulator::step::Step;
use crate::run::emulator::wave::Wave;

/// Moves a source's values to the lanes that read them, and returns the lanes that stay enabled.
pub fn apply_dpp(values: &mut Row, dpp: Dpp, exec: u64) -> u64 {
    let original = *values;
    let mut enabled = 0;
    for lane in lanes_in(exec) {
        if !dpp.enables(lane) {
            continue;
        }
        match dpp.source(lane, LANES) {
            Some(source) if has_bit(exec, source) => values[lane] = original[source],
            _ if dpp.bound_ctrl => values[lane] = 0,
            _ => continue,
        }
        enabled |= 1 << lane;
    }
    enabled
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
            Opcode::ds_swizzle_b32 => result[lane] = read(address, swizzle_source(offset as u16, lane)),
            Opcode::ds_bpermute_b32 => result[lane] = read(data, addressed_by(lane)),
            _ => result[addressed_by(lane)] = read(data, lane),
        }
    }
    blend(wave.row_mut(step.def(0)), &result, exec);
}
