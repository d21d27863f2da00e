//! Runs an instruction of the vector ALU: gathers its sources with their modifiers, computes, and writes the result.

use super::alu::{Alu, Lanes, blend, spread, update};
use super::step::Step;
use super::wave::Wave;
use super::{Fault, LANES, Row, active, exchange, floating, halves, integer};
use crate::isa::Opcode::*;
use crate::isa::{Flags, Form, Format, Modifiers, Number, Opcode, Operand, Reg, Select, Type, Unused};
use crate::run::float::{Float, Rounding};

/// The bit of `op_sel` that sends a 16-bit result to the high half.
const RESULT_HIGH: u8 = 8;

#[inline(never)]
pub fn execute(alu: &mut Alu, wave: &mut Wave, step: &Step) -> Result<(), Fault> {
    let (inst, info, modifiers) = (&step.inst, step.info, &step.inst.modifiers);
    if directly(wave, step).is_some() {
        return Ok(());
    }
    (alu.mode, alu.exec, alu.vcc) = (wave.mode, wave.exec(), wave.get(Reg::VCC));
    alu.saturates = modifiers.clamp && alu.processor.has_integer_clamp;
    alu.result.set_width(info.operands[0].ty.bits());
    for (index, (&operand, expected)) in inst.sources().iter().zip(info.sources()).take(3).enumerate() {
        let source = &mut alu.sources[index];
        let ty = if info.has(Flags::MIXED) && modifiers.op_sel_hi >> index & 1 == 0 { Type::F32 } else { expected.ty };
        fetch(source, wave, operand, ty);
        if inst.form == Form::Dpp && index == 0 {
            alu.exec = exchange::dpp(&mut source.low, modifiers.dpp, alu.exec);
        }
        if inst.form == Form::Sdwa && index < 2 {
            let (select, is_signed) = (modifiers.sdwa.src_sel[index], modifiers.sdwa.sext >> index & 1 != 0);
            let (at, bits) = select.bits();
            update(&mut source.low, |value| extend(value >> at, bits, is_signed));
        }
        modify(source, ty, modifiers, index);
    }
    let computed = match half_of_packed(inst.opcode) {
        Some(opcode) => packed(alu, opcode, modifiers),
        None if info.has(Flags::MIXED) => mixed(alu, step),
        None => compute(alu, inst.opcode, modifiers),
    };
    computed.ok_or_else(|| step.unsupported())?;
    write(alu, wave, step);
    Ok(())
}

/// The instructions that do not work lane by lane on three sources of at most 64 bits.
fn directly(wave: &mut Wave, step: &Step) -> Option<()> {
    let [_, a, b, c, _] = step.inst.operands;
    match step.inst.opcode {
        v_nop => {}
        v_readfirstlane_b32 => wave.set(step.def(0), wave.lane(a, active(wave.exec()).next().unwrap_or(0))),
        v_readlane_b32 => wave.set(step.def(0), wave.lane(a, wave.scalar(b) as usize % LANES)),
        v_writelane_b32 => {
            let (value, lane) = (wave.scalar(a), wave.scalar(b) as usize % LANES);
            wave.rows_mut(step.def(0))[0][lane] = value as u32;
        }
        opcode @ (v_qsad_pk_u16_u8 | v_mqsad_pk_u16_u8 | v_mqsad_u32_u8) => {
            let (result, is_masked) = (step.def(0), opcode != v_qsad_pk_u16_u8);
            let bits = 8 * u32::from(result.width());
            for lane in active(wave.exec()) {
                let upper =
                    c.reg().filter(|reg| reg.width() == 4).map_or(0, |reg| wave.lane(reg.part(2, 2).into(), lane));
                let (sums, limit) = (u128::from(upper) << 64 | u128::from(wave.lane(c, lane)), (1 << bits) - 1);
                let sum = |index: u32| {
                    let (window, reference) = (wave.lane(a, lane) >> (8 * index), wave.lane(b, lane));
                    let differences = integer::differences(window as i64, reference as i64, 8, is_masked) as u128;
                    let sum = (sums >> (bits * index) & limit) + differences;
                    (if step.inst.modifiers.clamp { sum.min(limit) } else { sum & limit }) << (bits * index)
                };
                let all = (0..4).map(sum).sum::<u128>();
                wave.rows_mut(result).iter_mut().zip(0..).for_each(|(row, at)| row[lane] = (all >> (32 * at)) as u32);
            }
        }
        _ => return None,
    }
    Some(())
}

#[inline]
fn fetch(source: &mut Lanes, wave: &Wave, operand: Operand, ty: Type) {
    source.set_width(ty.bits());
    match operand {
        Operand::Reg(reg) if reg.is_vgpr() => {
            source.low = *wave.row(reg);
            if reg.width() > 1 {
                *source.high() = *wave.row(reg.hi());
            }
        }
        _ if ty == Type::Mask => source.low = spread(wave.scalar(operand)),
        _ => {
            let [low, high] = halves(wave.scalar(operand));
            source.low.fill(low);
            if ty.bits() > 32 {
                source.high().fill(high);
            }
        }
    }
}

/// Selects halves, and applies `abs` and `neg`.
#[inline]
fn modify(source: &mut Lanes, ty: Type, modifiers: &Modifiers, index: usize) {
    let bit = |mask: u8| u32::from(mask >> index & 1);
    let (low_at, high_at) = (16 * bit(modifiers.op_sel), 16 * bit(modifiers.op_sel_hi));
    if matches!(ty, Type::PackedB16 | Type::PackedF16) {
        let signs = if ty.is_float() { bit(modifiers.neg) << 15 | bit(modifiers.neg_hi) << 31 } else { 0 };
        return update(&mut source.low, |pair| (pair >> low_at & 0xffff | pair >> high_at << 16) ^ signs);
    }
    if ty.bits() == 16 {
        update(&mut source.low, |pair| pair >> low_at & 0xffff);
    }
    if bit(modifiers.abs | modifiers.neg) != 0 {
        let at = (ty.bits() - 1) % 32;
        update(source.top(), |value| value & !(bit(modifiers.abs) << at) ^ bit(modifiers.neg) << at);
    }
}

fn extend(value: u32, bits: u32, is_signed: bool) -> u32 {
    let top = value << (32 - bits);
    if is_signed { (top as i32 >> (32 - bits)) as u32 } else { top >> (32 - bits) }
}

fn compute(alu: &mut Alu, opcode: Opcode, modifiers: &Modifiers) -> Option<()> {
    match opcode.info().compare {
        Some(compare) if !matches!(compare.number, Number::F16 | Number::F32 | Number::F64) => {
            integer::compare(alu, compare);
            Some(())
        }
        _ => integer::compute(alu, opcode).or_else(|| floating::compute(alu, opcode, modifiers)),
    }
}

/// The instruction that a packed one applies to each half.
fn half_of_packed(opcode: Opcode) -> Option<Opcode> {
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
        v_pk_fma_f16 => v_fma_f16,
        v_pk_min_f16 => v_min_f16,
        v_pk_max_f16 => v_max_f16,
        _ => return None,
    })
}

fn packed(alu: &mut Alu, opcode: Opcode, modifiers: &Modifiers) -> Option<()> {
    let pairs = [0, 1, 2].map(|index| alu.sources[index].low);
    let mut half = |at: u32| {
        for (source, pairs) in alu.sources.iter_mut().zip(&pairs) {
            source.low = pairs.map(|pair| pair >> at & 0xffff);
        }
        compute(alu, opcode, modifiers).map(|()| alu.result.low)
    };
    let (low, high) = (half(0)?, half(16)?);
    alu.result.low = std::array::from_fn(|lane| low[lane] & 0xffff | high[lane] << 16);
    Some(())
}

/// A multiply-add in f32, whose sources and result may each be f16.
fn mixed(alu: &mut Alu, step: &Step) -> Option<()> {
    let (opcode, modifiers, mode) = (step.inst.opcode, &step.inst.modifiers, alu.mode);
    for (index, source) in alu.sources.iter_mut().enumerate() {
        // The decoder takes every inline float here for an f16, but the hardware gives it the source's format.
        let is_inline_float = matches!(step.inst.sources()[index], Operand::Const(0x100..0xff00));
        if modifiers.op_sel_hi >> index & 1 != 0 {
            let flush = |half| if mode.flushes_inputs(Float::F16) { Float::F16.flush(half) } else { half };
            update(&mut source.low, |half| {
                Float::F16.convert(flush(half.into()), Float::F32, Rounding::Nearest) as u32
            });
        } else if is_inline_float {
            let single = Float::F16.convert(u64::from(source.low[0] & 0xffff), Float::F32, Rounding::Nearest) as u32;
            source.low.fill(single);
            modify(source, Type::F32, modifiers, index);
        }
    }
    let is_fused = matches!(opcode, v_fma_mix_f32 | v_fma_mixlo_f16 | v_fma_mixhi_f16);
    compute(alu, if is_fused { v_fma_f32 } else { v_mad_f32 }, modifiers)?;
    if step.info.has(Flags::TIED) {
        alu.sources[0].low = alu.result.low;
        compute(alu, v_cvt_f16_f32, modifiers)?;
    }
    Some(())
}

#[inline]
pub fn write(alu: &mut Alu, wave: &mut Wave, step: &Step) {
    let (info, flags) = (step.info, alu.flags & alu.exec);
    if info.format == Format::Vopc {
        wave.set(step.def(0), flags);
        if info.has(Flags::WRITES_EXEC) {
            wave.set(Reg::EXEC, flags);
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
    if let Some((select, unused)) = part_written(step, alu.processor.has_op_sel) {
        place(&mut alu.result.low, &rows[0], select, unused);
    }
    blend(&mut rows[0], &alu.result.low, alu.exec);
    if let Some(high) = rows.get_mut(1) {
        blend(high, alu.result.high(), alu.exec);
    }
}

/// The part of its register that the result goes to, unless that is all of it.
fn part_written(step: &Step, has_op_sel: bool) -> Option<(Select, Unused)> {
    let modifiers = &step.inst.modifiers;
    match step.inst.opcode {
        _ if step.inst.form == Form::Sdwa => Some((modifiers.sdwa.dst_sel, modifiers.sdwa.dst_unused)),
        v_mad_mixlo_f16 | v_fma_mixlo_f16 => Some((Select::Word0, Unused::Preserve)),
        v_mad_mixhi_f16 | v_fma_mixhi_f16 => Some((Select::Word1, Unused::Preserve)),
        _ if has_op_sel && step.info.has(Flags::KEEPS_HIGH_HALF) => {
            Some((if modifiers.op_sel & RESULT_HIGH != 0 { Select::Word1 } else { Select::Word0 }, Unused::Preserve))
        }
        _ => None,
    }
}

fn place(result: &mut Row, old: &Row, select: Select, unused: Unused) {
    let (at, bits) = select.bits();
    let kept = if unused == Unused::Preserve { !(u32::MAX >> (32 - bits) << at) } else { 0 };
    for (value, old) in result.iter_mut().zip(old) {
        *value = extend(*value, bits, unused == Unused::Sext) << at | old & kept;
    }
}
