//! The ways in which lanes read each other's registers: DPP, `v_permlane*`, and the permutes of the LDS unit.

use crate::isa::Opcode::*;
use crate::isa::{Inst, Operand, Role, swizzle_source};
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

/// Where the lanes get their values from, in a `v_permlane*` that is no swap, or in a permute of the LDS unit.
pub struct Routes {
    /// The lanes that get a value.
    pub written: u64,
    /// For each of them, the lane that it reads, or `None` if it gets 0.
    pub sources: [Option<u8>; LANES],
}

impl Routes {
    /// The operand that is moved.
    pub fn data(step: &Step) -> Operand {
        match step.inst.opcode {
            // A swizzle has no address, and its data takes that operand.
            ds_swizzle_b32 => step.inst.operand(Role::Addr),
            ds_permute_b32 | ds_bpermute_b32 | ds_bpermute_fi_b32 => step.inst.operand(Role::Data0),
            _ => step.inst.operands[1],
        }
    }

    pub fn of(wave: &Wave, step: &Step) -> Routes {
        match step.inst.opcode {
            ds_swizzle_b32 | ds_permute_b32 | ds_bpermute_b32 | ds_bpermute_fi_b32 => Routes::through_lds(wave, step),
            // It does nothing in a wave that has only one half.
            v_permlane64_b32 => Routes {
                written: if wave.lanes() == LANES { wave.exec() } else { 0 },
                sources: std::array::from_fn(|lane| Some((lane ^ (LANES / 2)) as u8)),
            },
            _ => Routes::within_rows(wave, step),
        }
    }

    /// `v_permlane16*` and `v_permlanex16*`, whose `op_sel` holds DPP's `fi` and `bound_ctrl`.
    fn within_rows(wave: &Wave, step: &Step) -> Routes {
        let [_, _, selectors, high_selectors, _] = step.inst.operands;
        let opcode = step.inst.opcode;
        let [fetch_inactive, bound_ctrl] = [0, 1].map(|bit| has_bit(step.inst.modifiers.op_sel, bit));
        let row_flip = if matches!(opcode, v_permlanex16_b32 | v_permlanex16_var_b32) { ROW } else { 0 };
        let exec = wave.exec();

        let mut routes = Routes { written: exec, sources: [None; LANES] };
        for lane in lanes_in(exec) {
            let selector = match opcode {
                v_permlane16_var_b32 | v_permlanex16_var_b32 => wave.lane(selectors, lane),
                _ => join(wave.scalar(selectors) as u32, wave.scalar(high_selectors) as u32) >> (4 * (lane % ROW)),
            };
            let source = ((lane - lane % ROW) ^ row_flip) + selector as usize % ROW;
            if fetch_inactive || has_bit(exec, source) {
                routes.sources[lane] = Some(source as u8);
            } else if !bound_ctrl {
                routes.written &= !(1 << lane);
            }
        }
        routes
    }

    /// An inactive lane sends nothing, which reads as 0.
    fn through_lds(wave: &Wave, step: &Step) -> Routes {
        let exec = wave.exec();
        let address = step.inst.operand(Role::Addr);
        let offset = step.inst.modifiers.offset as usize;
        let if_active = |lane: usize| has_bit(exec, lane).then_some(lane as u8);
        let reach = wave.processor.permute_reach() as usize;
        let addressed_by = |lane: usize| lane - lane % reach + (wave.lane(address, lane) as usize + offset) / 4 % reach;

        let mut sources = [None; LANES];
        for lane in lanes_in(exec) {
            match step.inst.opcode {
                ds_swizzle_b32 => sources[lane] = if_active(swizzle_source(offset as u16, lane)),
                ds_bpermute_b32 => sources[lane] = if_active(addressed_by(lane)),
                ds_bpermute_fi_b32 => sources[lane] = Some(addressed_by(lane) as u8),
                _ => sources[addressed_by(lane)] = Some(lane as u8),
            }
        }
        Routes { written: exec, sources }
    }
}

/// Runs an instruction that has [`Routes`].
pub fn permute(wave: &mut Wave, step: &Step) {
    let Routes { written, sources } = Routes::of(wave, step);
    let data = Routes::data(step);
    let result = sources.map(|source| source.map_or(0, |lane| wave.lane(data, lane.into()) as u32));
    blend(wave.row_mut(step.def(0)), &result, written);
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
