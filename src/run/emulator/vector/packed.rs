//! The packed and the mixed-precision instructions, each in terms of plain ones.

use std::array;

use super::alu::Alu;
use super::{UnknownOpcode, apply_source_modifiers, compute};
use crate::isa::Opcode::*;
use crate::isa::{Flags, Modifiers, Opcode, Operand, Processor, Type};
use crate::run::bits::{halves, has_bit};
use crate::run::emulator::lanes::{LANES, Row, update};
use crate::run::emulator::step::Step;
use crate::run::emulator::wave::Wave;
use crate::run::float::{Float, Rounding};

/// The instruction that a packed one applies to each half.
pub fn operation_on_halves(opcode: Opcode) -> Option<Opcode> {
    Some(match opcode {
        v_pk_add_u16 => v_add_u16,
        v_pk_add_i16 => v_add_i16,
        v_pk_sub_u16 => v_sub_u16,
        v_pk_sub_i16 => v_sub_i16,
        v_pk_mul_lo_u16 => v_mul_lo_u16,
        v_pk_mad_u16 => v_mad_u16,
        v_pk_mad_i16 => v_mad_i16,
        v_pk_lshlrev_b16 => v_lshlrev_b16,
        v_pk_lshrrev_b16 => v_lshrrev_b16,
        v_pk_ashrrev_i16 => v_ashrrev_i16,
        v_pk_min_u16 => v_min_u16,
        v_pk_min_i16 => v_min_i16,
        v_pk_max_u16 => v_max_u16,
        v_pk_max_i16 => v_max_i16,
        v_pk_add_f16 => v_add_f16,
        v_pk_mul_f16 => v_mul_f16,
        v_pk_fma_f16 | v_pk_fmac_f16 => v_fma_f16,
        v_pk_min_f16 => v_min_f16,
        v_pk_max_f16 => v_max_f16,
        v_pk_minimum_f16 => v_minimum_f16,
        v_pk_maximum_f16 => v_maximum_f16,
        v_pk_minimum3_f16 => v_minimum3_f16,
        v_pk_maximum3_f16 => v_maximum3_f16,
        _ => return None,
    })
}

/// Applies a 16-bit instruction to the low halves of the sources, and then to the high halves.
pub(super) fn compute_halves(alu: &mut Alu, opcode: Opcode, modifiers: &Modifiers) -> Result<(), UnknownOpcode> {
    let packed_sources = [0, 1, 2].map(|index| alu.sources[index].low);
    let mut compute_half = |shift: u32| {
        for (source, pairs) in alu.sources.iter_mut().zip(&packed_sources) {
            source.low = pairs.map(|pair| pair >> shift & 0xffff);
        }
        compute(alu, opcode, modifiers)?;
        Ok(alu.result.low)
    };
    let low = compute_half(0)?;
    let high = compute_half(16)?;
    alu.result.low = array::from_fn(|lane| low[lane] & 0xffff | high[lane] << 16);
    Ok(())
}

/// Applies an f32 instruction to one dword of each source for the low result, and to another for the high one.
pub(super) fn compute_dwords(alu: &mut Alu, wave: &Wave, step: &Step, opcode: Opcode) -> Result<(), UnknownOpcode> {
    let modifiers = &step.inst.modifiers;
    let mut compute_dword = |op_sel: u8, neg: u8| {
        for (index, (source, &operand)) in alu.sources.iter_mut().zip(step.inst.sources()).enumerate() {
            let flipped = u32::from(has_bit(neg, index)) << 31;
            source.set_width(32);
            source.low = dword_of(wave, operand, op_sel >> index & 1).map(|bits| bits ^ flipped);
        }
        alu.result.set_width(32);
        compute(alu, opcode, modifiers)?;
        Ok(alu.result.low)
    };
    let low = compute_dword(modifiers.op_sel, modifiers.neg)?;
    alu.result.high = compute_dword(modifiers.op_sel_hi, modifiers.neg_hi)?;
    alu.result.low = low;
    Ok(())
}

/// `v_pk_mov_b32` takes one dword of each source.
pub(super) fn move_dwords(alu: &mut Alu, wave: &Wave, step: &Step) {
    let dword = |index: usize| dword_of(wave, step.inst.sources()[index], step.inst.modifiers.op_sel >> index & 1);
    alu.result.low = dword(0);
    alu.result.high = dword(1);
}

fn dword_of(wave: &Wave, operand: Operand, dword: u8) -> Row {
    match operand {
        Operand::Reg(reg) if !reg.is_scalar() => *wave.row(reg.part(dword, 1)),
        _ => [halves(wave.scalar(operand))[usize::from(dword)]; LANES],
    }
}

/// Whether a mixed-precision instruction may read an f32 from its literal, of which the decoder keeps only 16 bits.
pub fn may_have_f32_literal(step: &Step, processor: &Processor) -> bool {
    let inst = &step.inst;
    let has_literal = !inst.form.is_dpp() && step.next - step.address > 8;
    let is_f32_constant = |index: usize| match inst.sources()[index] {
        Operand::Const(bits) if !has_bit(inst.modifiers.op_sel_hi, index) => {
            inst.literal(processor).is_none_or(|literal| u64::from(literal) == bits)
        }
        _ => false,
    };
    has_literal && (0..3).any(is_f32_constant)
}

/// Computes a multiply-add in f32, whose sources and result may each be f16.
pub(super) fn compute_mixed(alu: &mut Alu, step: &Step) -> Result<(), UnknownOpcode> {
    let modifiers = &step.inst.modifiers;
    let mode = alu.mode;
    let to_f32 = |half: u64| Float::F16.convert(half, Float::F32, Rounding::Nearest) as u32;
    for (index, source) in alu.sources.iter_mut().enumerate() {
        if has_bit(modifiers.op_sel_hi, index) {
            update(&mut source.low, |half| to_f32(mode.input(Float::F16, half.into())));
        } else if let Operand::Const(half @ 0x100..0xff00) = step.inst.sources()[index] {
            // The decoder takes every inline float here for an f16, but the hardware gives it the source's format.
            source.low.fill(to_f32(half));
            apply_source_modifiers(source, Type::F32, modifiers, index);
        }
    }

    let is_fused = matches!(step.inst.opcode, v_fma_mix_f32 | v_fma_mixlo_f16 | v_fma_mixhi_f16);
    compute(alu, if is_fused { v_fma_f32 } else { v_mad_f32 }, modifiers)?;
    // The instructions with an f16 result are those that keep the other half of their register.
    if step.info.has(Flags::TIED) {
        alu.sources[0].low = alu.result.low;
        compute(alu, v_cvt_f16_f32, modifiers)?;
    }
    Ok(())
}
