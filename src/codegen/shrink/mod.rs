//! Gives each instruction the shortest encoding that its registers allow.
//!
//! Until here a vector instruction has its 64-bit form (`_e64`, VOP3), which takes any registers. Before RDNA that form
//! cannot hold a literal, so selection gives an instruction one only if it is sure to shrink, and it becomes legal here.

mod dpp;

use super::CodeContext;
use crate::diag::Result;
use crate::isa::{Code, Compare, Condition, Form, Format, Inst, Number, Opcode, Operand, Processor};
use crate::isa::{Type, is_inline};

pub fn shrink_instructions(code: &mut Code, context: &CodeContext) -> Result<()> {
    for block in &mut code.blocks {
        let mut has_dpp_move = false;
        for inst in &mut block.insts {
            shrink(inst, context.target.processor);
            has_dpp_move |= inst.opcode == Opcode::v_mov_b32_dpp;
        }
        if has_dpp_move {
            dpp::fold_moves(&mut block.insts, context.target.processor);
        }
    }
    Ok(())
}

#[inline]
pub(super) fn shrink(inst: &mut Inst, processor: &Processor) {
    let info = inst.opcode.info();
    // The short encodings have no room for modifiers.
    if inst.verbatim || info.format.is_valu() && inst.modifiers != info.plain_modifiers() {
        return;
    }
    match info.format {
        Format::Vop1 | Format::Vop2 | Format::Vopc if inst.form == Form::E64 => shrink_to_e32(inst, processor),
        Format::Vop3 | Format::Vop3p => {
            if let Some(short) = short_multiply_add(inst, processor) {
                *inst = Inst { location: inst.location, ..short };
            }
        }
        Format::Sop1 | Format::Sop2 | Format::Sopc => {
            if let Some(short) = with_short_immediate(inst, processor) {
                *inst = Inst { location: inst.location, ..short };
            }
        }
        _ => {}
    }
}

fn is_literal(operand: Operand, ty: Type, processor: &Processor) -> bool {
    operand.constant().is_some_and(|bits| !is_inline(bits, ty, processor))
}

/// The 32-bit form needs vcc for each lane mask, and a VGPR as its second source.
///
/// ```text
/// v_add_f32_e64 v0, s0, v1  =>  v_add_f32_e32 v0, s0, v1
/// v_sub_f32_e64 v0, v1, s0  =>  v_subrev_f32_e32 v0, s0, v1
/// ```
fn shrink_to_e32(inst: &mut Inst, processor: &Processor) {
    let info = inst.opcode.info();
    if !info.has_short_form_on(processor) || !inst.halves_fit_short_form(processor) {
        return;
    }
    for (&operand, slot) in inst.operands.iter().zip(info.operands) {
        if slot.ty == Type::Mask && operand != processor.wave_size.vcc.into() {
            return;
        }
    }

    let first_source = info.defs().len();
    let second_source = first_source + 1;
    if info.format != Format::Vop1 && !inst.operands[second_source].is_vgpr() {
        if !inst.operands[first_source].is_vgpr() {
            return;
        }
        let is_short = |swapped: &Opcode| swapped.info().has_short_form_on(processor);
        let Some(swapped) = inst.opcode.swapped_on(processor).filter(is_short) else { return };
        inst.opcode = swapped;
        inst.operands.swap(first_source, second_source);
    }
    inst.form = Form::Native;
}

/// The VOP2 opcodes that can stand for a VOP3 multiply-add.
struct ShortMultiplyAdds {
    /// `c = a * b + c`
    accumulate: Opcode,
    /// `d = a * literal + c`
    literal_factor: Option<Opcode>,
    /// `d = a * b + literal`
    literal_addend: Option<Opcode>,
}

impl ShortMultiplyAdds {
    fn of(opcode: Opcode) -> Option<ShortMultiplyAdds> {
        use Opcode::*;
        let (accumulate, literal_factor, literal_addend) = match opcode {
            v_mad_f32 => (v_mac_f32, Some(v_madmk_f32), Some(v_madak_f32)),
            v_mad_f16 => (v_mac_f16, Some(v_madmk_f16), Some(v_madak_f16)),
            v_fma_f32 => (v_fmac_f32, Some(v_fmamk_f32), Some(v_fmaak_f32)),
            v_fma_f16 => (v_fmac_f16, Some(v_fmamk_f16), Some(v_fmaak_f16)),
            v_fma_f64 => (v_fmac_f64, None, None),
            v_dot2_f32_f16 => (v_dot2c_f32_f16, None, None),
            v_dot4_i32_i8 => (v_dot4c_i32_i8, None, None),
            _ => return None,
        };
        Some(ShortMultiplyAdds { accumulate, literal_factor, literal_addend })
    }
}

/// ```text
/// v_mad_f32 c, a, b, c        =>  v_mac_f32 c, a, b
/// v_mad_f32 d, a, literal, c  =>  v_madmk_f32 d, a, literal, c
/// v_mad_f32 d, a, b, literal  =>  v_madak_f32 d, a, b, literal
/// ```
fn short_multiply_add(inst: &Inst, processor: &Processor) -> Option<Inst> {
    let opcodes = ShortMultiplyAdds::of(inst.opcode)?;
    let ty = inst.opcode.info().operands[0].ty;
    let [result, mut a, mut b, addend, _] = inst.operands;
    if inst.form.is_dpp() || !opcodes.accumulate.exists_on(processor) {
        return None;
    }

    // Only a VOP2 instruction's first source may be other than a VGPR.
    if is_literal(b, ty, processor) || a.is_vgpr() && !b.is_vgpr() {
        std::mem::swap(&mut a, &mut b);
    }

    let short = if addend == result && b.is_vgpr() && (a.reg().is_some() || inst.opcode.info().format == Format::Vop3) {
        // The two encodings of a dot product differ in which half an inline constant fills.
        Inst::new(opcodes.accumulate, &[result, a, b, addend])
    } else if is_literal(a, ty, processor) {
        Inst::new(opcodes.literal_factor?, &[result, b, a, addend])
    } else if is_literal(addend, ty, processor) {
        Inst::new(opcodes.literal_addend?, &[result, a, b, addend])
    } else {
        return None;
    };
    let short = Inst { form: Form::Native, ..short };
    // A long form that takes a literal also takes operands for which the short one has no room.
    let fits =
        if processor.has_vop3_literal { short.check(processor).is_ok() } else { short.opcode.exists_on(processor) };
    fits.then_some(short)
}

/// The SOPK forms hold a 16-bit constant in the instruction's own dword, where a literal would take a second one.
///
/// ```text
/// s_mov_b32 d, k     =>  s_movk_i32 d, k
/// s_add_i32 d, d, k  =>  s_addk_i32 d, k
/// s_mul_i32 d, d, k  =>  s_mulk_i32 d, k
/// s_cmp_lt_i32 a, k  =>  s_cmpk_lt_i32 a, k
/// ```
fn with_short_immediate(inst: &Inst, processor: &Processor) -> Option<Inst> {
    let sources = inst.sources();
    let position = sources.iter().position(|&source| is_literal(source, Type::B32, processor))?;
    let value = sources[position].constant()? as u32;
    let immediate = Operand::Const((value & 0xffff).into());
    let result = inst.operands[0];
    if inst.opcode == Opcode::s_mov_b32 && fits_i16(value) {
        return Some(Inst::new(Opcode::s_movk_i32, &[result, immediate]));
    }

    // SOPK names its register in the destination field, which cannot hold a constant or a read-only register.
    let other = *sources.get(1 - position)?;
    if other.reg()?.is_read_only() {
        return None;
    }
    let is_in_place = fits_i16(value) && other == result;
    match inst.opcode {
        Opcode::s_add_i32 if is_in_place => Some(Inst::new(Opcode::s_addk_i32, &[result, immediate, result])),
        Opcode::s_mul_i32 if is_in_place => Some(Inst::new(Opcode::s_mulk_i32, &[result, immediate, result])),
        opcode => {
            let with_literal_second = if position == 0 { opcode.info().swapped? } else { opcode };
            let short = short_compare(with_literal_second.info().compare?, value)?;
            short.exists_on(processor).then(|| Inst::new(short, &[other, immediate]))
        }
    }
}

/// The `s_cmpk` opcode that compares with `value`. A signed one sign-extends its immediate and an unsigned one
/// zero-extends it, so an equality may take whichever gives the value back.
fn short_compare(Compare { condition, number }: Compare, value: u32) -> Option<Opcode> {
    let is_equality = matches!(condition, Condition::Eq | Condition::Lg);
    let short_number = if !matches!(number, Number::I32 | Number::U32) {
        return None;
    } else if fits_i16(value) && (is_equality || number == Number::I32) {
        Number::I32
    } else if u16::try_from(value).is_ok() && (is_equality || number == Number::U32) {
        Number::U32
    } else {
        return None;
    };
    Opcode::for_compare(Format::Sopk, condition, short_number)
}

fn fits_i16(value: u32) -> bool {
    i16::try_from(value as i32).is_ok()
}

#[cfg(test)]
mod tests {
    use super::shrink_instructions;
    use crate::codegen::testing::assert_rewrites;

    #[test]
    fn picks_the_short_encoding() {
        let cases = [
            ("v_add_f32_e64 v0, s0, v1", "v_add_f32_e32 v0, s0, v1"),
            ("v_sub_f32_e64 v0, v1, s0", "v_subrev_f32_e32 v0, s0, v1"),
            ("v_mad_f32 v2, v1, s0, v2", "v_mac_f32_e32 v2, s0, v1"),
            ("s_mov_b32 s0, 0xffff8000", "s_movk_i32 s0, 0x8000"),
            ("s_add_i32 s0, 0x100, s0", "s_addk_i32 s0, 0x100"),
            ("s_cmp_lt_i32 0x100, s0", "s_cmpk_gt_i32 s0, 0x100"),
            ("s_cmp_eq_i32 s0, 0x8000", "s_cmpk_eq_u32 s0, 0x8000"),
        ];
        for (long, short) in cases {
            assert_rewrites(shrink_instructions, "gfx803", long, short);
        }
    }

    #[test]
    fn knows_the_short_encodings_of_later_processors() {
        let cases = [
            ("v_cmp_lt_f32_e64 vcc_lo, v0, v1", "v_cmp_lt_f32_e32 vcc_lo, v0, v1"),
            ("v_fma_f32 v2, v1, s0, v2", "v_fmac_f32_e32 v2, s0, v1"),
            ("v_fma_f32 v3, v1, 0x1234, v2", "v_fmamk_f32 v3, v1, 0x1234, v2"),
            ("v_fma_f32 v3, v1, v2, 0x1234", "v_fmaak_f32 v3, v1, v2, 0x1234"),
            ("v_add_f16_e64 v127, v1, v2", "v_add_f16_e32 v127, v1, v2"),
        ];
        for (long, short) in cases {
            assert_rewrites(shrink_instructions, "gfx1201", long, short);
        }
        for long in ["v_add_f16_e64 v128, v1, v2", "v_fma_f32 v3, v1, 0x1234, s0", "s_cmp_eq_i32 s0, 0x100"] {
            assert_rewrites(shrink_instructions, "gfx1201", long, long);
        }
        assert_rewrites(shrink_instructions, "gfx1151", "s_cmp_eq_f32 s0, 0x100", "s_cmp_eq_f32 s0, 0x100");
    }

    #[test]
    fn leaves_what_the_short_encoding_cannot_say() {
        let cases = [
            "v_add_f32_e64 v0, -v1, v2",
            "v_cmp_lt_f32_e64 s[0:1], v0, v1",
            "v_mad_f32 v3, v0, v1, v2",
            "s_mov_b32 s0, 0x8000",
            "s_add_i32 s0, s1, 0x100",
            "s_cmp_lt_i32 s0, 0x8000",
        ];
        for long in cases {
            assert_rewrites(shrink_instructions, "gfx803", long, long);
        }
    }
}
