//! Gives each instruction the shortest encoding that its registers allow. One that holds a literal becomes legal here.

use crate::isa::{Code, Compare, Condition, Form, Format, Inst, Modifiers, Number, Opcode, Operand, Processor, Reg};
use crate::isa::{Type, is_inline};

pub fn run(code: &mut Code, processor: &Processor) {
    for inst in code.blocks.iter_mut().flat_map(|block| &mut block.insts).filter(|inst| !inst.verbatim) {
        if inst.modifiers != Modifiers::NONE {
            continue;
        }
        match inst.opcode.info().format {
            Format::Vop1 | Format::Vop2 | Format::Vopc if inst.form == Form::E64 => to_e32(inst, processor),
            Format::Vop3 => *inst = short_multiply_add(inst, processor).unwrap_or(*inst),
            Format::Sop1 | Format::Sop2 | Format::Sopc => {
                *inst = with_short_immediate(inst, processor).unwrap_or(*inst)
            }
            _ => {}
        }
    }
}

/// The 32-bit form needs vcc for each lane mask, and a VGPR as the second source.
fn to_e32(inst: &mut Inst, processor: &Processor) {
    let info = inst.opcode.info();
    if inst
        .operands
        .iter()
        .zip(info.operands)
        .any(|(&operand, slot)| slot.ty == Type::Mask && operand != Reg::VCC.into())
    {
        return;
    }
    let first = info.defs().len();
    if info.format != Format::Vop1 && !inst.operands[first + 1].is_vgpr() {
        let Some(swapped) = inst.opcode.swapped_on(processor).filter(|_| inst.operands[first].is_vgpr()) else {
            return;
        };
        inst.opcode = swapped;
        inst.operands.swap(first, first + 1);
    }
    inst.form = Form::Native;
}

/// The VOP2 forms of `a * b + c`: in place of `c`, or with a literal for `b` or `c`.
fn short_multiply_add(inst: &Inst, processor: &Processor) -> Option<Inst> {
    use Opcode::*;
    let (in_place, with_literal) = match inst.opcode {
        v_mad_f32 => (v_mac_f32, Some((v_madmk_f32, v_madak_f32))),
        v_mad_f16 => (v_mac_f16, Some((v_madmk_f16, v_madak_f16))),
        v_fma_f32 if v_fmac_f32.exists_on(processor) => (v_fmac_f32, None),
        _ => return None,
    };
    let [result, a, b, c, _] = inst.operands;
    let ty = inst.opcode.info().operands[0].ty;
    let is_literal = |operand: Operand| operand.constant().is_some_and(|bits| !is_inline(bits, ty, processor));
    let (a, b) = if is_literal(b) || a.is_vgpr() && !b.is_vgpr() { (b, a) } else { (a, b) };
    let (opcode, operands) = match with_literal {
        _ if c == result && b.is_vgpr() => (in_place, [result, a, b, c]),
        Some((times_literal, _)) if is_literal(a) => (times_literal, [result, b, a, c]),
        Some((_, plus_literal)) if is_literal(c) => (plus_literal, [result, a, b, c]),
        _ => return None,
    };
    Some(Inst { form: Form::Native, ..Inst::new(opcode, &operands) })
}

/// The SOPK forms, which hold a 16-bit constant in place of a literal.
fn with_short_immediate(inst: &Inst, processor: &Processor) -> Option<Inst> {
    let is_literal = |operand: &Operand| operand.constant().is_some_and(|bits| !is_inline(bits, Type::B32, processor));
    let position = inst.sources().iter().position(is_literal)?;
    let value = inst.sources()[position].constant()? as u32;
    let (fits_signed, fits_unsigned) = (i16::try_from(value as i32).is_ok(), u16::try_from(value).is_ok());
    let (result, immediate) = (inst.operands[0], Operand::Const((value & 0xffff).into()));
    let other =
        inst.sources().get(1 - position).copied().filter(|other| other.reg().is_some_and(|reg| !reg.is_read_only()));
    Some(match inst.opcode {
        Opcode::s_mov_b32 if fits_signed => Inst::new(Opcode::s_movk_i32, &[result, immediate]),
        Opcode::s_add_i32 if fits_signed && other? == result => {
            Inst::new(Opcode::s_addk_i32, &[result, immediate, result])
        }
        Opcode::s_mul_i32 if fits_signed && other? == result => {
            Inst::new(Opcode::s_mulk_i32, &[result, immediate, result])
        }
        opcode => {
            let opcode = if position == 0 { opcode.info().swapped? } else { opcode };
            let Compare { condition, number } = opcode.info().compare?;
            let is_equality = matches!(condition, Condition::Eq | Condition::Lg);
            let number = match number {
                Number::U64 => return None,
                _ if fits_signed && (is_equality || number == Number::I32) => Number::I32,
                _ if fits_unsigned && (is_equality || number == Number::U32) => Number::U32,
                _ => return None,
            };
            Inst::new(Opcode::for_compare(Format::Sopk, condition, number)?, &[other?, immediate])
        }
    })
}
