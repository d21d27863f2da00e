//! The ways in which lanes read each other's registers: DPP, `v_permlane*`, and the permutes of the LDS unit.

use crate::isa::Opcode::*;
use crate::isa::{Inst, Role, swizzle_source};
use crate::run::bits::{has_bit, join};
use crate::run::emulator::lanes::{LANES, Row, blend, lanes_in};
use crate::run::emulator::step::Step;
use crate::run::emulator::wave::Wave;

/// The lanes of a row, within which or between two of which `v_permlane16*` moves values.
const ROW: usize = 16;

/// Moves a source's values to the lanes that read them, and returns the lanes that stay enabled.
pub fn apply_dpp(values: &mut Row, inst: &Inst, exec: u64) -> u64 {
    let dpp = inst.modifiers.dpp;
    let is_dpp8 = inst.form.is_dpp8();
    let original = *values;
    let mut enabled = 0;
    for lane in lanes_in(exec) {
        if !is_dpp8 && !dpp.enables(lane) {
            continue;
        }
        match if is_dpp8 { Some(inst.modifiers.dpp8.source(lane)) } else { dpp.source(lane, LANES) } {
            Some(source) if dpp.fetch_inactive || has_bit(exec, source) => values[lane] = original[source],
            _ if is_dpp8 || dpp.bound_ctrl => values[lane] = 0,
            _ => continue,
        }
        enabled |= 1 << lane;
    }
    enabled
}

/// Runs `v_permlane16*` or `v_permlanex16*`, whose `op_sel` holds DPP's `fi` and `bound_ctrl`.
pub fn permute_rows(wave: &mut Wave, step: &Step) {
    let [_, data, selectors, high_selectors, _] = step.inst.operands;
    let opcode = step.inst.opcode;
    let [fetch_inactive, bound_ctrl] = [0, 1].map(|bit| has_bit(step.inst.modifiers.op_sel, bit));
    let row_flip = if matches!(opcode, v_permlanex16_b32 | v_permlanex16_var_b32) { ROW } else { 0 };
    let exec = wave.exec();

    let mut result = *wave.row(step.def(0));
    for lane in lanes_in(exec) {
        let selector = match opcode {
            v_permlane16_var_b32 | v_permlanex16_var_b32 => wave.lane(selectors, lane),
            _ => join(wave.scalar(selectors) as u32, wave.scalar(high_selectors) as u32) >> (4 * (lane % ROW)),
        };
        let source = ((lane - lane % ROW) ^ row_flip) + selector as usize % ROW;
        if fetch_inactive || has_bit(exec, source) {
            result[lane] = wave.lane(data, source) as u32;
        } else if bound_ctrl {
            result[lane] = 0;
        }
    }
    *wave.row_mut(step.def(0)) = result;
}

/// Runs `v_permlane64_b32`, which does nothing in a wave that has only one half.
pub fn swap_halves(wave: &mut Wave, step: &Step) {
    if wave.lanes() == LANES {
        let mut result = *wave.row(step.def(1));
        result.rotate_left(LANES / 2);
        let exec = wave.exec();
        blend(wave.row_mut(step.def(0)), &result, exec);
    }
}

/// Runs `v_permlane*_swap_b32`. The result's odd runs of so many lanes change places with the source's even ones.
pub fn swap_runs(wave: &mut Wave, step: &Step, run: usize) {
    let registers = [step.def(0), step.def(1)];
    let [first, second] = registers.map(|reg| *wave.row(reg));
    for lane in lanes_in(wave.exec()) {
        if lane & run == 0 {
            wave.row_mut(registers[1])[lane] = first[lane + run];
        } else {
            wave.row_mut(registers[0])[lane] = second[lane - run];
        }
    }
}

/// Runs `ds_swizzle_b32`, `ds_permute_b32` or `ds_bpermute*`. An inactive lane sends nothing, which reads as 0.
pub fn permute(wave: &mut Wave, step: &Step) {
    let exec = wave.exec();
    let address = step.inst.operand(Role::Addr);
    let data = step.inst.operand(Role::Data0);
    let offset = step.inst.modifiers.offset as usize;
    let read = |operand, lane| if has_bit(exec, lane) { wave.lane(operand, lane) as u32 } else { 0 };
    let reach = wave.processor.permute_reach() as usize;
    let addressed_by = |lane: usize| lane - lane % reach + (wave.lane(address, lane) as usize + offset) / 4 % reach;

    let mut result = [0; LANES];
    for lane in lanes_in(exec) {
        match step.inst.opcode {
            // A swizzle has no address, and its data takes that operand.
            ds_swizzle_b32 => result[lane] = read(address, swizzle_source(offset as u16, lane)),
            ds_bpermute_b32 => result[lane] = read(data, addressed_by(lane)),
            ds_bpermute_fi_b32 => result[lane] = wave.lane(data, addressed_by(lane)) as u32,
            _ => result[addressed_by(lane)] = read(data, lane),
        }
    }
    blend(wave.row_mut(step.def(0)), &result, exec);
}
