//! Executes the instructions of the vector ALU, in three steps: gather the sources with their modifiers, compute, and
//! write the result.

mod alu;
pub mod cross_lane;
pub mod fast;
mod floating;
mod host;
mod integer;
mod packed;
pub mod special;

pub use alu::Alu;

use self::alu::LaneValues;
use self::integer::ZeroReference;
use super::fault::Fault;
use super::lanes::{LANES, Row, blend, expand_mask, lanes_in, update};
use super::step::Step;
use super::wave::Wave;
use crate::ir::Sign;
use crate::isa::Opcode::*;
use crate::isa::{Flags, Form, Format, Modifiers, Number, Opcode, Operand, Processor, Select, Type, Unused};
use crate::run::bits::{halves, has_bit};

/// The bit of `op_sel` that sends a 16-bit result to the high half.
const RESULT_HIGH: u8 = 8;

/// The error for an opcode that a function has no case for.
struct UnknownOpcode;

#[inline(never)]
pub fn execute(alu: &mut Alu, wave: &mut Wave, step: &Step) -> Result<(), Fault> {
    // The instructions named here do not work lane by lane on three sources of at most 64 bits.
    let [_, source, lane_select, ..] = step.inst.operands;
    match step.inst.opcode {
        // The emulator raises no exceptions, so `v_clrexcp` has none to clear.
        v_nop | v_clrexcp => {}
        v_readfirstlane_b32 => {
            let lane = lanes_in(wave.exec()).next().unwrap_or(0);
            wave.set(step.def(0), wave.lane(source, lane));
        }
        v_readlane_b32 => wave.set(step.def(0), wave.lane(source, wave.scalar(lane_select) as usize % LANES)),
        v_writelane_b32 => wave.set_lane(step.def(0), wave.scalar(lane_select) as usize % LANES, wave.scalar(source)),
        v_swap_b32 => swap(wave, step),
        v_qsad_pk_u16_u8 => quad_sad(wave, step, ZeroReference::Counts),
        v_mqsad_pk_u16_u8 | v_mqsad_u32_u8 => quad_sad(wave, step, ZeroReference::IsSkipped),
        v_screen_partition_4se_b32 => return Err(step.refused("it serves the rasteriser")),
        _ => execute_lane_by_lane(alu, wave, step).map_err(|UnknownOpcode| step.unsupported())?,
    }
    Ok(())
}

#[inline]
fn execute_lane_by_lane(alu: &mut Alu, wave: &mut Wave, step: &Step) -> Result<(), UnknownOpcode> {
    let modifiers = &step.inst.modifiers;
    alu.mode = wave.mode;
    alu.exec = wave.exec();
    alu.vcc = wave.vcc();
    alu.saturates = modifiers.clamp && alu.processor.has_integer_clamp;
    alu.result.set_width(step.info.operands[0].ty.bits());
    gather_sources(alu, wave, step);

    match packed::operation_on_halves(step.inst.opcode) {
        Some(opcode) => packed::compute_halves(alu, opcode, modifiers)?,
        None if step.info.has(Flags::MIXED) => packed::compute_mixed(alu, step)?,
        None => compute(alu, step.inst.opcode, modifiers)?,
    }
    write_result(alu, wave, step);
    Ok(())
}

#[inline]
fn gather_sources(alu: &mut Alu, wave: &Wave, step: &Step) {
    let inst = &step.inst;
    let modifiers = &inst.modifiers;
    // A fourth source is a tied one, which only keeps a part of the result.
    for (index, (&operand, expected)) in inst.sources().iter().zip(step.info.sources()).take(3).enumerate() {
        let source = &mut alu.sources[index];
        let is_mixed_f32 = step.info.has(Flags::MIXED) && !has_bit(modifiers.op_sel_hi, index);
        let ty = if is_mixed_f32 { Type::F32 } else { expected.ty };
        read_operand(source, wave, operand, ty);

        if inst.form == Form::Dpp && index == 0 {
            alu.exec = cross_lane::apply_dpp(&mut source.low, modifiers.dpp, alu.exec);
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
        Operand::Reg(reg) if reg.is_vgpr() => {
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
    if matches!(ty, Type::PackedB16 | Type::PackedF16) {
        let high_shift = 16 * bit(modifiers.op_sel_hi);
        let flipped = if ty.is_float() { bit(modifiers.neg) << 15 | bit(modifiers.neg_hi) << 31 } else { 0 };
        update(&mut source.low, |pair| (pair >> low_shift & 0xffff | pair >> high_shift << 16) ^ flipped);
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
        wave.set(step.def(0), flags);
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
    if let Some(part) = ResultPart::of(step, alu.processor) {
        part.merge(&mut alu.result.low, &rows[0]);
    }
    blend(&mut rows[0], &alu.result.low, alu.exec);
    if let Some(high) = rows.get_mut(1) {
        blend(high, &alu.result.high, alu.exec);
    }
}

/// The part of its register that a result goes to, and what becomes of the rest.
struct ResultPart {
    select: Select,
    unused: Unused,
}

impl ResultPart {
    /// Returns `None` if the result takes the whole register.
    fn of(step: &Step, processor: &Processor) -> Option<ResultPart> {
        let modifiers = &step.inst.modifiers;
        if step.inst.form == Form::Sdwa {
            return Some(ResultPart { select: modifiers.sdwa.dst_sel, unused: modifiers.sdwa.dst_unused });
        }
        let keeps_other_half = processor.has_op_sel && step.info.has(Flags::KEEPS_HIGH_HALF);
        let select = match step.inst.opcode {
            v_mad_mixlo_f16 | v_fma_mixlo_f16 => Select::Word0,
            v_mad_mixhi_f16 | v_fma_mixhi_f16 => Select::Word1,
            _ if !keeps_other_half => return None,
            _ if modifiers.op_sel & RESULT_HIGH != 0 => Select::Word1,
            _ => Select::Word0,
        };
        Some(ResultPart { select, unused: Unused::Preserve })
    }

    /// Turns each lane's result into its register's new contents.
    fn merge(&self, result: &mut Row, old: &Row) {
        let (at, bits) = self.select.bits();
        let part_mask = u32::MAX >> (32 - bits) << at;
        let kept = if self.unused == Unused::Preserve { !part_mask } else { 0 };
        let sign = if self.unused == Unused::Sext { Sign::Signed } else { Sign::Unsigned };
        for (value, old) in result.iter_mut().zip(old) {
            *value = extend(*value, bits, sign) << at | old & kept;
        }
    }
}

fn swap(wave: &mut Wave, step: &Step) {
    let exec = wave.exec();
    let registers = [step.def(0), step.def(1)];
    let [first, second] = registers.map(|reg| *wave.row(reg));
    blend(wave.row_mut(registers[0]), &second, exec);
    blend(wave.row_mut(registers[1]), &first, exec);
}

/// Slides a window of four bytes along the first source in four steps. The window's sum of absolute differences from
/// the second source is added to that step's accumulator in the third.
fn quad_sad(wave: &mut Wave, step: &Step, zero: ZeroReference) {
    let [_, bytes, reference, accumulators, _] = step.inst.operands;
    let result = step.def(0);
    let sum_bits = 8 * u32::from(result.width());
    let largest_sum = (1 << sum_bits) - 1;
    for lane in lanes_in(wave.exec()) {
        let mut old_sums = u128::from(wave.lane(accumulators, lane));
        if let Some(reg) = accumulators.reg()
            && reg.width() == 4
        {
            old_sums |= u128::from(wave.lane(reg.part(2, 2).into(), lane)) << 64;
        }

        let mut new_sums = 0;
        for index in 0..4 {
            let window = wave.lane(bytes, lane) >> (8 * index);
            let differences = integer::sum_of_differences(window as i64, wave.lane(reference, lane) as i64, 8, zero);
            let sum = (old_sums >> (sum_bits * index) & largest_sum) + differences as u128;
            let sum = if step.inst.modifiers.clamp { sum.min(largest_sum) } else { sum & largest_sum };
            new_sums |= sum << (sum_bits * index);
        }
        for (dword, row) in wave.rows_mut(result).iter_mut().enumerate() {
            row[lane] = (new_sums >> (32 * dword)) as u32;
        }
    }
}
