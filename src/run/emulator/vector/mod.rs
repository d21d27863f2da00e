//! Executes the instructions of the vector ALU, in three steps: gather the sources with their modifiers, compute, and
//! write the result.

mod alu;
mod conversion;
pub mod cross_lane;
pub mod fast;
mod floating;
mod host;
mod integer;
mod irregular;
mod matrix;
mod packed;
mod plan;
mod small_floats;
pub mod special;

pub use alu::Alu;
pub use floating::float_format;
pub use packed::operation_on_halves;
pub use plan::{Operands, Plan, is_pair_of_halves};

use self::alu::LaneValues;
use self::integer::ZeroReference;
use super::fault::Fault;
use super::lanes::{blend, expand_mask, lanes_in, update};
use super::step::Step;
use super::wave::Wave;
use crate::ir::Sign;
use crate::isa::Opcode::*;
use crate::isa::{Flags, Form, Format, Modifiers, Number, Opcode, Operand, Role, Type};
use crate::run::bits::{halves, has_bit};

/// The error for an opcode that a function has no case for.
struct UnknownOpcode;

#[inline(never)]
pub fn execute(alu: &mut Alu, wave: &mut Wave, step: &Step) -> Result<(), Fault> {
    if let Some(pair) = &step.dual {
        return execute_dual(alu, wave, pair);
    }
    let operands = match &step.plan {
        Plan::LaneByLane(operands) => operands,
        Plan::Matrix(product) => return matrix::multiply(wave, step, product),
        Plan::Conversion(conversion) => return conversion.execute(wave, step),
    };

    // The instructions named here do not work lane by lane on three sources of at most 64 bits.
    let [_, source, lane_select, ..] = step.inst.operands;
    let selected_lane = |wave: &Wave| wave.scalar(lane_select) as usize % wave.lanes();
    match step.inst.opcode {
        // The emulator raises no exceptions, so `v_clrexcp` has none to clear.
        v_nop | v_clrexcp | v_pipeflush => {}
        v_readfirstlane_b32 => {
            let lane = lanes_in(wave.exec()).next().unwrap_or(0);
            wave.set(step.def(0), wave.lane(source, lane));
        }
        v_readlane_b32 => wave.set(step.def(0), wave.lane(source, selected_lane(wave))),
        v_writelane_b32 => wave.set_lane(step.def(0), selected_lane(wave), wave.scalar(source)),
        v_swap_b32 | v_swaprel_b32 => irregular::swap(wave, step),
        v_swap_b16 => irregular::swap_halves(wave, step),
        v_permlane16_b32 | v_permlanex16_b32 | v_permlane16_var_b32 | v_permlanex16_var_b32 | v_permlane64_b32 => {
            cross_lane::permute(wave, step);
        }
        v_permlane16_swap_b32 => cross_lane::swap_runs(wave, step, 16),
        v_permlane32_swap_b32 => cross_lane::swap_runs(wave, step, 32),
        v_mfma_ld_scale_b32 => matrix::load_scales(wave, step)?,
        v_qsad_pk_u16_u8 => irregular::quad_sad(wave, step, ZeroReference::Counts),
        v_mqsad_pk_u16_u8 | v_mqsad_u32_u8 => irregular::quad_sad(wave, step, ZeroReference::IsSkipped),
        v_screen_partition_4se_b32 => return Err(step.refused("it serves the rasteriser")),
        v_fma_mix_f32 | v_fma_mixlo_f16 | v_fma_mixhi_f16 if packed::may_have_f32_literal(step, wave.processor) => {
            return Err(step.not_modelled("a literal f32"));
        }
        _ => execute_lane_by_lane(alu, wave, step, operands).map_err(|UnknownOpcode| step.unsupported())?,
    }
    Ok(())
}

/// The second instruction reads its sources as they were before the first wrote its result.
fn execute_dual(alu: &mut Alu, wave: &mut Wave, [first, second]: &[Step; 2]) -> Result<(), Fault> {
    let mut run =
        |wave: &mut Wave, step| if fast::execute(alu, wave, step) { Ok(()) } else { execute(alu, wave, step) };
    let old = *wave.row(first.def(0));
    run(wave, first)?;
    let new = std::mem::replace(wave.row_mut(first.def(0)), old);
    run(wave, second)?;
    *wave.row_mut(first.def(0)) = new;
    Ok(())
}

#[inline]
fn execute_lane_by_lane(alu: &mut Alu, wave: &mut Wave, step: &Step, operands: &Operands) -> Result<(), UnknownOpcode> {
    let Step { inst, info, .. } = step;
    let modifiers = &inst.modifiers;
    alu.mode = wave.mode;
    alu.exec = wave.exec();
    alu.vcc = wave.vcc();
    alu.saturates = modifiers.clamp && alu.processor.has_integer_clamp;
    alu.result.set_width(info.operands[0].ty.bits());
    gather_sources(alu, wave, step, operands);

    match inst.opcode {
        v_pk_add_f32 => packed::compute_dwords(alu, wave, step, v_add_f32)?,
        v_pk_mul_f32 => packed::compute_dwords(alu, wave, step, v_mul_f32)?,
        v_pk_fma_f32 => packed::compute_dwords(alu, wave, step, v_fma_f32)?,
        v_pk_mov_b32 => packed::move_dwords(alu, wave, step),
        v_dot4_i32_iu8 => integer::dot_of_mixed_signs(alu, 8, modifiers.neg),
        v_dot8_i32_iu4 => integer::dot_of_mixed_signs(alu, 4, modifiers.neg),
        v_bitop3_b16 | v_bitop3_b32 => integer::apply_truth_table(alu, wave.scalar(inst.operand(Role::Imm))),
        _ if info.has(Flags::MIXED) => packed::compute_mixed(alu, step)?,
        opcode => match (packed::operation_on_halves(opcode), operation_on_scalars(opcode)) {
            (Some(on_half), _) => packed::compute_halves(alu, on_half, modifiers)?,
            (_, Some(on_lane)) => {
                alu.exec = 1;
                compute(alu, on_lane, modifiers)?;
                wave.set(step.def(0), info.operands[0].ty.truncate(alu.result.get(0)));
                return Ok(());
            }
            (None, None) => compute(alu, opcode, modifiers)?,
        },
    }
    write_result(alu, wave, step);
    Ok(())
}

/// The instruction that a `v_s_*` one applies to a scalar, whatever lanes are active.
pub fn operation_on_scalars(opcode: Opcode) -> Option<Opcode> {
    Some(match opcode {
        v_s_exp_f16 => v_exp_f16,
        v_s_exp_f32 => v_exp_f32,
        v_s_log_f16 => v_log_f16,
        v_s_log_f32 => v_log_f32,
        v_s_rcp_f16 => v_rcp_f16,
        v_s_rcp_f32 => v_rcp_f32,
        v_s_rsq_f16 => v_rsq_f16,
        v_s_rsq_f32 => v_rsq_f32,
        v_s_sqrt_f16 => v_sqrt_f16,
        v_s_sqrt_f32 => v_sqrt_f32,
        _ => return None,
    })
}

#[inline]
fn gather_sources(alu: &mut Alu, wave: &Wave, step: &Step, operands: &Operands) {
    let inst = &step.inst;
    let modifiers = &operands.source_modifiers;
    // A fourth source is a tied one, which only keeps a part of the result, or an immediate.
    for (index, (&operand, &ty)) in inst.sources().iter().zip(&operands.source_types).enumerate() {
        let source = &mut alu.sources[index];
        read_operand(source, wave, operand, ty);

        if inst.form.is_dpp() && index == 0 {
            if ty.bits() > 32 {
                cross_lane::apply_dpp(&mut source.high, inst, alu.exec);
            }
            alu.exec = cross_lane::apply_dpp(&mut source.low, inst, alu.exec);
        }
        if inst.form == Form::Sdwa && index < 2 {
            let (at, bits) = modifiers.sdwa.src_sel[index].bits();
            let sign = if has_bit(modifiers.sdwa.sext, index) { Sign::Signed } else { Sign::Unsigned };
            update(&mut source.low, |value| extend(value >> at, bits, sign));
        }
        apply_source_modifiers(source, ty, modifiers, index);
    }
}

#[inline]
fn read_operand(source: &mut LaneValues, wave: &Wave, operand: Operand, ty: Type) {
    source.set_width(ty.bits());
    match operand {
        Operand::Reg(reg) if !reg.is_scalar() => {
            source.low = *wave.row(reg);
            if reg.width() > 1 {
                source.high = *wave.row(reg.hi());
            }
        }
        _ if ty == Type::Mask => source.low = expand_mask(wave.scalar(operand)),
        _ => {
            let [low, high] = halves(wave.scalar(operand));
            source.low.fill(low);
            if ty.bits() > 32 {
                source.high.fill(high);
            }
        }
    }
}

/// Selects the halves of the source with this index by `op_sel`, and applies `abs` and `neg`.
#[inline]
fn apply_source_modifiers(source: &mut LaneValues, ty: Type, modifiers: &Modifiers, index: usize) {
    let bit = |mask: u8| u32::from(has_bit(mask, index));
    let low_shift = 16 * bit(modifiers.op_sel);
    if is_pair_of_halves(ty) {
        let high_shift = 16 * bit(modifiers.op_sel_hi);
        let flipped = if ty.is_float() { bit(modifiers.neg) << 15 | bit(modifiers.neg_hi) << 31 } else { 0 };
        let cleared = bit(modifiers.abs) * 0x8000_8000;
        update(&mut source.low, |pair| (pair >> low_shift & 0xffff | pair >> high_shift << 16) & !cleared ^ flipped);
        return;
    }
    if ty.bits() == 16 {
        update(&mut source.low, |pair| pair >> low_shift & 0xffff);
    }
    if has_bit(modifiers.abs | modifiers.neg, index) {
        let sign_position = (ty.bits() - 1) % 32;
        let cleared = bit(modifiers.abs) << sign_position;
        let flipped = bit(modifiers.neg) << sign_position;
        update(source.top_mut(), |value| value & !cleared ^ flipped);
    }
}

/// Extends the low bits of a dword. It keeps to 32 bits, so that the host can vectorise it.
#[inline]
fn extend(value: u32, bits: u32, sign: Sign) -> u32 {
    let unused = 32 - bits;
    match sign {
        Sign::Signed => ((value << unused) as i32 >> unused) as u32,
        Sign::Unsigned => value << unused >> unused,
    }
}

/// Computes the ALU's result and flags from its sources.
fn compute(alu: &mut Alu, opcode: Opcode, modifiers: &Modifiers) -> Result<(), UnknownOpcode> {
    if let Some(compare) = opcode.info().compare
        && !matches!(compare.number, Number::F16 | Number::F32 | Number::F64)
    {
        integer::compare(alu, compare);
        return Ok(());
    }
    match integer::compute(alu, opcode) {
        Ok(()) => Ok(()),
        Err(UnknownOpcode) => floating::compute(alu, opcode, modifiers),
    }
}

#[inline]
fn write_result(alu: &mut Alu, wave: &mut Wave, step: &Step) {
    let info = step.info;
    let flags = alu.flags & alu.exec;
    if info.format == Format::Vopc {
        if !info.defs().is_empty() {
            wave.set(step.def(0), flags);
        }
        if info.has(Flags::WRITES_EXEC) {
            wave.set_exec(flags);
        }
        return;
    }
    if info.defs().len() == 2 {
        wave.set(step.def(1), flags);
    }

    let rows = wave.rows_mut(step.def(0));
    if info.operands[0].ty.bits() == 16 {
        update(&mut alu.result.low, |value| value & 0xffff);
    }
    if let Plan::LaneByLane(Operands { result_part: Some(part), .. }) = &step.plan {
        part.merge(&mut alu.result.low, &rows[0]);
    }
    blend(&mut rows[0], &alu.result.low, alu.exec);
    if let Some(high) = rows.get_mut(1) {
        blend(high, &alu.result.high, alu.exec);
    }
}
