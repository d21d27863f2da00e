//! Follows unknown bits through the instructions of the vector ALU that work lane by lane.
//!
//! It mirrors the three steps of their execution: select each source's bits, apply one of the [`lane_rules`], and put
//! the result in its part of the register. Only the lanes in which a source is suspect take these steps.

use std::array;

use super::registers::{DWORD, Registers};
use super::report::Misuse;
use super::taint::{Cause, Taint};
use super::tracked::{Tracked, low_mask};
use super::{across_lanes, lane_rules, scalar};
use crate::ir::Sign;
use crate::isa::Opcode::*;
use crate::isa::{Flags, Form, Format, Operand, Role, Type, Unused};
use crate::run::bits::has_bit;
use crate::run::emulator::lanes::{Row, lanes_in};
use crate::run::emulator::step::Step;
use crate::run::emulator::vector::{self, Operands, Plan, cross_lane};
use crate::run::emulator::wave::Wave;

/// What an instruction does to the taint of its result.
struct Effect {
    /// The lanes that get a result.
    written: u64,
    /// Those of them whose result has unknown bits.
    tainted: Vec<LaneResult>,
}

struct LaneResult {
    lane: usize,
    taint: Taint,
}

/// Takes the wave as it is before the instruction.
pub fn follow(registers: &mut Registers, wave: &Wave, step: &Step) -> Result<(), Misuse> {
    if let Some(pair) = &step.dual {
        // Each of the two reads its sources as they were before either.
        let effects = pair.each_ref().map(|part| effect(registers, wave, part));
        return pair.iter().zip(effects).try_for_each(|(part, effect)| apply(registers, wave, part, effect));
    }
    if across_lanes::follow(registers, wave, step)? || step.info.defs().is_empty() && step.info.format != Format::Vopc {
        return Ok(());
    }
    let effect = effect(registers, wave, step);
    apply(registers, wave, step, effect)
}

fn effect(registers: &Registers, wave: &Wave, step: &Step) -> Effect {
    let Plan::LaneByLane(operands) = &step.plan else { return conversion(registers, wave, step) };
    let mut sources = Sources { registers, wave, step, operands, routes: None };
    let mut written = if vector::operation_on_scalars(step.inst.opcode).is_some() { 1 } else { wave.exec() };
    let mut suspect = sources.suspect_lanes();
    if step.inst.form.is_dpp() {
        let mut routes = array::from_fn(|lane| lane as u32 + 1);
        written = cross_lane::apply_dpp(&mut routes, &step.inst, written);
        sources.routes = Some(Box::new(routes));
        suspect = if suspect == 0 { 0 } else { u64::MAX };
    }
    if suspect & written == 0 {
        return Effect { written, tainted: Vec::new() };
    }
    let mut tainted = Vec::with_capacity((suspect & written).count_ones() as usize);
    if sources.are_whole() && !lane_rules::has_rule(step.inst.opcode) {
        sources.mix(written, &mut tainted);
    } else {
        let results = lanes_in(suspect & written).map(|lane| LaneResult { lane, taint: sources.result(lane).taint });
        tainted.extend(results.filter(|result| result.taint.is_some()));
    }
    Effect { written, tainted }
}

/// A conversion of small floats may read any part of its source, and keep any part of its result. So only a source that
/// is unknown throughout is sure to count.
fn conversion(registers: &Registers, wave: &Wave, step: &Step) -> Effect {
    let source = step.inst.operand(Role::Src0);
    let lanes = lanes_in(registers.suspect_lanes(source, DWORD) & wave.exec());
    let results = lanes.map(|lane| LaneResult { lane, taint: registers.any_dword(source, lane) });
    let unknown = results.filter(|result| result.taint.bits == DWORD);
    let tainted = unknown.map(|result| LaneResult { taint: result.taint.mixed(), ..result }).collect();
    Effect { written: wave.exec(), tainted }
}

fn apply(
    registers: &mut Registers,
    wave: &Wave,
    step: &Step,
    Effect { written, tainted }: Effect,
) -> Result<(), Misuse> {
    let info = step.info;
    // A compare's outcome or a carry is unknown in each lane whose result has an unknown bit.
    let flags =
        || tainted.iter().fold(Taint::NONE, |mask, result| mask.union(result.taint.mixed().masked(1 << result.lane)));
    if info.format == Format::Vopc {
        if info.has(Flags::WRITES_EXEC) {
            Misuse::check_mask(wave, flags())?;
        }
        return if info.defs().is_empty() { Ok(()) } else { scalar::write(registers, wave, step.def(0), flags()) };
    }
    if info.defs().len() == 2 {
        scalar::write(registers, wave, step.def(1), flags())?;
    }

    let reg = step.def(0);
    let part = if let Plan::LaneByLane(operands) = &step.plan { operands.result_part.as_ref() } else { None };
    let (at, bits) = part.map_or((0, 64), |part| part.select.bits());
    let is_rest_kept = part.is_some_and(|part| part.unused == Unused::Preserve);
    registers.clear_bits(reg, written, if is_rest_kept { low_mask(bits) << at } else { DWORD });
    if part.is_none() && info.operands[0].ty.bits() == 32 && reg.width() == 1 {
        tainted.iter().for_each(|result| registers.set_dword(reg, result.lane, result.taint));
        return Ok(());
    }
    let sign = if part.is_some_and(|part| part.unused == Unused::Sext) { Sign::Signed } else { Sign::Unsigned };
    for &LaneResult { lane, taint } in &tainted {
        let result = Tracked::opaque(taint).low(if reg.width() > 1 { 64 } else { info.operands[0].ty.bits() });
        let placed = (result.extend(bits, sign) << at).taint;
        registers.set(reg, lane, placed.union(registers.dword(reg, lane)));
    }
    Ok(())
}

struct Sources<'a> {
    registers: &'a Registers,
    wave: &'a Wave,
    step: &'a Step,
    operands: &'a Operands,
    /// Under DPP, for each lane one more than the lane whose first source it reads, or 0 if it reads a zero.
    routes: Option<Box<Row>>,
}

impl Sources<'_> {
    fn suspect_lanes(&self) -> u64 {
        let mut lanes = 0;
        for (index, (&operand, ty)) in self.step.inst.sources().iter().zip(self.operands.source_types).enumerate() {
            let is_half = ty.bits() == 16 && self.step.inst.form != Form::Sdwa;
            let bits = if is_half { 0xffff << self.low_shift(index) } else { DWORD };
            lanes |= self.registers.suspect_lanes(operand, bits);
        }
        lanes
    }

    /// Whether each lane reads all of its own source registers, as most float arithmetic does.
    fn are_whole(&self) -> bool {
        let types = &self.operands.source_types[..self.step.inst.sources().len().min(3)];
        let is_plain = matches!(self.step.inst.form, Form::Native | Form::E64 | Form::Dual);
        is_plain && types.iter().all(|ty| matches!(ty, Type::F32 | Type::F64))
    }

    /// A shortcut for an instruction without a rule, whose sources are whole. A lane takes the origin of its first tainted
    /// source.
    fn mix(&self, mut lanes: u64, tainted: &mut Vec<LaneResult>) {
        for reg in self.step.inst.sources().iter().take(3).filter_map(|source| source.reg()) {
            for dword in (0..reg.width()).map(|index| reg.part(index, 1)) {
                let suspect = lanes & self.registers.suspect_lanes(dword.into(), DWORD);
                lanes &= !suspect;
                tainted.extend(
                    lanes_in(suspect).map(|lane| LaneResult { lane, taint: self.registers.dword(dword, lane).mixed() }),
                );
            }
        }
    }

    fn low_shift(&self, index: usize) -> u32 {
        16 * u32::from(has_bit(self.operands.source_modifiers.op_sel, index))
    }

    /// The bits of a source that one lane computes with. `neg` and `abs` change no taint.
    fn get(&self, index: usize, lane: usize) -> Tracked {
        let Some(&operand) = self.step.inst.sources().get(index) else { return Tracked::known(0) };
        let ty = self.operands.source_types[index];
        let modifiers = &self.operands.source_modifiers;
        let mut source = match self.routes.as_ref().filter(|_| index == 0).map(|routes| routes[lane]) {
            Some(0) => Tracked::known(0),
            Some(route) => self.registers.read(self.wave, operand, route as usize - 1),
            None => self.registers.read(self.wave, operand, lane),
        };
        if ty == Type::Mask {
            return (source >> lane as u32).extend(1, Sign::Signed);
        }
        if self.step.inst.form == Form::Sdwa && index < 2 {
            let (at, bits) = modifiers.sdwa.src_sel[index].bits();
            let sign = if has_bit(modifiers.sdwa.sext, index) { Sign::Signed } else { Sign::Unsigned };
            source = (source >> at).extend(bits, sign);
        }
        match ty {
            _ if vector::is_pair_of_halves(ty) => {
                let high_shift = 16 * u32::from(has_bit(modifiers.op_sel_hi, index));
                (source >> self.low_shift(index)).low(16) | (source >> high_shift).low(16) << 16
            }
            Type::PackedF32 | Type::Tuple => source,
            _ if ty.bits() == 16 => (source >> self.low_shift(index)).low(16),
            _ => source.low(ty.bits()),
        }
    }

    /// Takes the two results of a packed instruction, of so many bits, and gives the second.
    ///
    /// A vector of three elements is computed and stored as one of four. So where only the second result is unknown, it
    /// is padding still if it comes from a register that nothing wrote, or in all lanes from a fourth element in memory.
    fn spare_fourth(&self, low: Tracked, high: Tracked, bits: u32) -> Tracked {
        let cause = high.taint.origin.cause;
        let is_fourth = cause.may_be_fourth(bits / 8)
            && (matches!(cause, Cause::Register { .. }) || self.wave.exec() & !self.suspect_lanes() == 0);
        if !is_fourth || low.low(bits).taint.is_some() {
            return high;
        }
        Tracked { taint: Taint::new(high.low(bits).taint.mixed().bits, cause), ..high }
    }

    fn result(&self, lane: usize) -> Tracked {
        let inst = &self.step.inst;
        let modifiers = &inst.modifiers;
        let sources: [Tracked; 3] = array::from_fn(|index| self.get(index, lane));
        let dwords = |op_sel: u8| -> [Tracked; 3] {
            let dword = |index: usize| match inst.sources().get(index) {
                Some(Operand::Reg(reg)) if reg.width() > 1 => {
                    self.registers.dword(reg.part(op_sel >> index & 1, 1), lane)
                }
                _ => Taint::NONE,
            };
            array::from_fn(|index| Tracked::opaque(dword(index)))
        };
        let is_same_register = || {
            let has_plain_sources = matches!(inst.form, Form::Native | Form::E64) && modifiers.op_sel == 0;
            has_plain_sources && matches!(inst.sources(), [first @ Operand::Reg(_), second] if first == second)
        };
        let result = match inst.opcode {
            v_xor_b32 | v_sub_u32 | v_sub_co_u32 if is_same_register() => Tracked::known(0),
            v_bitop3_b16 | v_bitop3_b32 => lane_rules::truth_table(sources, self.wave.scalar(inst.operand(Role::Imm))),
            v_pk_mov_b32 => dwords(modifiers.op_sel)[0] | dwords(modifiers.op_sel)[1] << 32,
            v_pk_add_f32 | v_pk_mul_f32 | v_pk_fma_f32 => {
                let [low, high] =
                    [modifiers.op_sel, modifiers.op_sel_hi].map(|op_sel| lane_rules::result(v_fma_f32, dwords(op_sel)));
                return lane_rules::pair(low, self.spare_fourth(low, high, 32), 32);
            }
            opcode => match vector::operation_on_halves(opcode) {
                Some(on_half) => {
                    let half =
                        |shift: u32| lane_rules::result(on_half, sources.map(|source| (source >> shift).low(16)));
                    let low = half(0);
                    lane_rules::pair(low, self.spare_fourth(low, half(16), 16), 16)
                }
                None => lane_rules::result(opcode, sources),
            },
        };
        let is_saturated = modifiers.clamp && vector::operation_on_halves(inst.opcode).is_none();
        if is_saturated { Tracked::opaque(result.taint.mixed()) } else { result }
    }
}
