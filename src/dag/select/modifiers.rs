//! Folds into a vector instruction what it can do to its sources for free.
//!
//! ```text
//! x ^ sign bit        =>  -x
//! x & ~sign bit       =>  |x|
//! x >> 16             =>  x with op_sel or SDWA's WORD_1, for a 16-bit source
//! (x >> 8) & 0xff     =>  x with SDWA's BYTE_1, and the same for each byte and half
//! ```

use smallvec::SmallVec;

use super::Selector;
use crate::dag::combine::bytes::Byte;
use crate::dag::inst::Operand;
use crate::dag::node::{Node, Op};
use crate::ir::Sign;
use crate::isa::{Flags, Format, Info, Modifiers, Opcode, Role, Select, Type};
use crate::mir::Inst;

/// Constants fold as nodes are made, so a few steps reach the end of any chain of changes to a sign.
const MAX_SIGN_STEPS: usize = 3;
/// How many operations a half of a packed source is traced through.
const MAX_HALF_STEPS: usize = 6;

/// A float, and the changes to its sign. The magnitude is taken before the negation.
pub struct Signs {
    pub value: Node,
    pub negated: bool,
    pub absolute: bool,
}

/// One half of a dword, perhaps negated.
#[derive(Clone, Copy)]
struct PackedHalf {
    dword: Node,
    is_high: bool,
    negated: bool,
}

/// One source of an instruction whose modifiers are being found.
struct SourceSlot<'a> {
    info: &'static Info,
    index: usize,
    ty: Type,
    modifiers: &'a mut Modifiers,
}

impl SourceSlot<'_> {
    /// This source's bit in each mask of [`Modifiers`].
    fn bit(&self) -> u8 {
        1 << self.index
    }
}

impl Selector<'_> {
    /// A vector instruction that gives a node, with the modifiers that its sources fold into.
    pub(super) fn with_source_modifiers(&mut self, opcode: Opcode, result: Node, sources: &[Node]) -> Inst {
        let info = opcode.info();
        let mut modifiers = info.plain_modifiers();
        let mut operands = SmallVec::<[Operand; 4]>::new();
        for (index, (&source, row)) in sources.iter().zip(info.sources()).enumerate() {
            let mut slot = SourceSlot { info, index, ty: row.ty, modifiers: &mut modifiers };
            let folded = if matches!(row.ty, Type::PackedB16 | Type::PackedF16) {
                if info.selects_halves(self.processor) { self.fold_halves(&mut slot, source) } else { source }
            } else if row.ty == Type::PackedF32 {
                self.fold_float_pair(&mut slot, source)
            } else {
                let unsigned = self.fold_signs(&mut slot, source);
                self.fold_part(&mut slot, unsigned, sources)
            };
            operands.push(folded.into());
        }

        let mut defs = SmallVec::<[Operand; 2]>::from_slice(&[result.into()]);
        if info.defs().len() == 2 {
            // Only a node that names its instruction can have a user of the second result.
            let may_be_used = matches!(self.dag.op(result), Op::Vector(_));
            defs.push(if may_be_used { self.dag.carry_out(result).into() } else { Operand::DeadMask });
        }
        Inst { modifiers, ..self.dag.inst(opcode, &defs, &operands) }
    }

    fn fold_signs(&mut self, slot: &mut SourceSlot, source: Node) -> Node {
        // `v_cndmask_b32` takes the modifiers on any bits, but they cost it the short encoding.
        let takes_signs = slot.ty.is_float()
            || slot.info.has(Flags::SOURCE_MODIFIERS) && slot.ty == Type::B32 && self.is_absorbable(source);
        if !takes_signs {
            return source;
        }
        let Signs { value, negated, absolute } = self.peel_signs(source, slot.ty);

        // A packed instruction, or one with a second result, has no field for `abs`.
        let has_abs = slot.info.defs().len() != 2 && slot.info.format != Format::Vop3p;
        if absolute && !has_abs {
            return source;
        }
        if negated {
            slot.modifiers.neg |= slot.bit();
        }
        if absolute {
            slot.modifiers.abs |= slot.bit();
        }
        value
    }

    /// Looks through the integer logic that changes only a float's sign.
    pub(super) fn peel_signs(&mut self, source: Node, ty: Type) -> Signs {
        if ty != Type::F64 {
            return self.peel_sign_bit(source, if ty == Type::F16 { 1 << 15 } else { 1 << 31 });
        }
        let Some([low, high]) = self.dag.matching(source, Op::Pair) else {
            return Signs { value: source, negated: false, absolute: false };
        };
        let signs = self.peel_sign_bit(high, 1 << 31);
        Signs { value: self.dag.pair(low, signs.value), ..signs }
    }

    /// The bits above `sign_bit` do not matter.
    fn peel_sign_bit(&self, dword: Node, sign_bit: u32) -> Signs {
        let magnitude_bits = sign_bit - 1;
        let mut signs = Signs { value: dword, negated: false, absolute: false };
        for _ in 0..MAX_SIGN_STEPS {
            let op @ (Op::And | Op::Or | Op::Xor) = self.dag.op(signs.value) else { break };
            let Some((inner, constant)) = self.dag.matching_const(signs.value, op) else { break };
            let constant = constant & (sign_bit | magnitude_bits);
            // The steps go from the outside in, so a negation within a magnitude has no effect.
            match op {
                // x & ~sign  =>  |x|
                Op::And if constant == magnitude_bits => signs.absolute = true,
                // x ^ sign  =>  -x
                Op::Xor if constant == sign_bit => signs.negated ^= !signs.absolute,
                // x | sign  =>  -|x|
                Op::Or if constant == sign_bit => {
                    signs.negated ^= !signs.absolute;
                    signs.absolute = true;
                }
                _ => break,
            }
            signs.value = inner;
        }
        signs
    }

    /// Folds the choice of a half or a byte. `all_sources` are the instruction's, before any folding.
    fn fold_part(&self, slot: &mut SourceSlot, mut source: Node, all_sources: &[Node]) -> Node {
        let is_16_bit = slot.ty.bits() == 16;
        if is_16_bit {
            source = self.dag.demanded(source, 0xffff);
        }
        // In SDWA, a lane mask as the third source would have to be vcc.
        let may_use_sdwa = slot.info.has_sdwa_on(self.processor)
            && slot.info.position(Role::Src2).is_none()
            && self.dag.is_local(source);

        if is_16_bit && let Some(dword) = self.dag.as_high_half(source) {
            if slot.info.has(Flags::OP_SEL) && self.processor.has_op_sel {
                slot.modifiers.op_sel |= slot.bit();
                return dword;
            }
            if may_use_sdwa && (self.dag.is_vector(source) || self.processor.has_sdwa_scalar) {
                slot.modifiers.sdwa.src_sel[slot.index] = Select::Word1;
                return dword;
            }
        }

        if may_use_sdwa
            && matches!(slot.ty, Type::B32 | Type::B16)
            && self.dag.is_vector(source)
            && let Some(field) = self.as_bit_field(source)
            && let Some(part) = Select::ALL.into_iter().find(|part| part.bits() == (field.offset, field.width))
            && !self.can_narrow_load(source, field)
            // SDWA takes no literal, so beside one it pays only if it removes the extraction for sure.
            && (self.live.has_one_use(source) || all_sources.iter().all(|&other| self.dag.is_vector(other)))
        {
            slot.modifiers.sdwa.src_sel[slot.index] = part;
            if field.sign == Sign::Signed {
                slot.modifiers.sdwa.sext |= slot.bit();
            }
            return field.value;
        }
        source
    }

    /// A packed instruction can take each half of a source from either half of one dword, and negate it.
    fn fold_halves(&mut self, slot: &mut SourceSlot, source: Node) -> Node {
        let [low, high] = self.trace_halves(source, slot.ty);
        let bit = slot.bit();
        if low.is_high {
            slot.modifiers.op_sel |= bit;
        }
        if !high.is_high {
            slot.modifiers.op_sel_hi &= !bit;
        }
        if low.negated {
            slot.modifiers.neg |= bit;
        }
        if high.negated {
            slot.modifiers.neg_hi |= bit;
        }
        low.dword
    }

    /// A pair of floats can have each one negated, and can read its low one twice.
    fn fold_float_pair(&mut self, slot: &mut SourceSlot, source: Node) -> Node {
        let [low, high] = self.dag.low_high(source).map(|dword| match self.peel_signs(dword, Type::F32) {
            Signs { absolute: true, .. } => Signs { value: dword, negated: false, absolute: false },
            signs => signs,
        });
        slot.modifiers.neg |= u8::from(low.negated) << slot.index;
        slot.modifiers.neg_hi |= u8::from(high.negated) << slot.index;
        if low.value != high.value {
            return self.dag.pair(low.value, high.value);
        }
        slot.modifiers.op_sel_hi &= !slot.bit();
        let unread = self.dag.undef();
        self.dag.pair(low.value, unread)
    }

    /// Where the two halves of a packed source come from, both in one dword.
    fn trace_halves(&mut self, source: Node, ty: Type) -> [PackedHalf; 2] {
        // An inline constant fills only the low half, so a constant with equal halves is read from there twice.
        if let Some(bits) = self.dag.as_const(source)
            && bits >> 16 == bits & 0xffff
        {
            let dword = self.dag.int(if ty == Type::PackedF16 { bits & 0xffff } else { bits as i16 as u32 });
            return [PackedHalf { dword, is_high: false, negated: false }; 2];
        }

        let plain = [false, true].map(|is_high| PackedHalf { dword: source, is_high, negated: false });
        let [lows, highs] = plain.map(|half| {
            let origins = std::iter::successors(Some(half), |&half| self.half_source(half, ty));
            origins.take(MAX_HALF_STEPS).collect::<SmallVec<[PackedHalf; MAX_HALF_STEPS]>>()
        });
        let with_high = |&low: &PackedHalf| Some([low, *highs.iter().rfind(|high| high.dword == low.dword)?]);
        lows.iter().rev().find_map(with_high).unwrap_or(plain)
    }

    fn half_source(&self, half: PackedHalf, ty: Type) -> Option<PackedHalf> {
        // pack(x, y).high  =>  y.low, (x >> 16).low  =>  x.high, and the same through masks and unions
        if let Some(Byte { dword, index }) = self.dag.half_source(half.dword, half.is_high) {
            return Some(PackedHalf { dword, is_high: index == 2, ..half });
        }
        // (x ^ c).low  =>  x.low or -x.low, where c.low is zero or the sign bit; and the same for the high half
        if ty != Type::PackedF16 {
            return None;
        }
        let (dword, bits) = self.dag.matching_const(half.dword, Op::Xor)?;
        match if half.is_high { bits >> 16 } else { bits & 0xffff } {
            0 => Some(PackedHalf { dword, ..half }),
            0x8000 => Some(PackedHalf { dword, negated: !half.negated, ..half }),
            _ => None,
        }
    }
}
