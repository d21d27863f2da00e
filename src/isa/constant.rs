//! Which constants an operand can hold, and how they are encoded.
//!
//! An *inline* constant has an operand code of its own, and so costs nothing: the integers from -16 to 64, and nine
//! floats. Any other is a *literal*, which takes one more dword after the instruction.

use super::{Inst, Operand, Processor, Role, Type};

/// The code of 0. The codes of 1 to 64 follow it.
const ZERO_CODE: u16 = 128;
/// The code of 64. The codes of -1 to -16 follow it.
const LAST_POSITIVE_CODE: u16 = 192;
const LAST_NEGATIVE_CODE: u16 = 208;
pub(super) const FIRST_FLOAT_CODE: u16 = 240;
/// The code of the last float, 1/2π.
pub(super) const INV_2PI_CODE: u16 = 248;

/// A constant as the instruction's bits have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoded {
    /// By its operand code.
    Inline(u16),
    Literal(u32),
}

impl Encoded {
    /// What an operand of this type reads.
    pub(super) fn value(self, ty: Type, processor: &Processor) -> u64 {
        match self {
            Encoded::Inline(code) => inline_value(code, ty, processor).expect("the code is that of a constant"),
            Encoded::Literal(dword) => literal_value(dword, ty),
        }
    }
}

impl Inst {
    /// The same instruction with the value of each `Operand::Encoded` as an `Operand::Const`, whatever bits that gives.
    pub(super) fn with_constant_values(mut self, processor: &Processor) -> Inst {
        for (operand, slot) in self.operands.iter_mut().zip(self.opcode.info().operands) {
            if let Operand::Encoded(encoded) = *operand {
                *operand = Operand::Const(encoded.value(slot.ty, processor));
            }
        }
        self
    }

    /// The same legal instruction, with an `Operand::Const` for each `Operand::Encoded` where that gives the same bits.
    pub(super) fn with_plain_constants(mut self, processor: &Processor) -> Inst {
        for (index, slot) in self.opcode.info().operands.iter().enumerate() {
            let operand @ Operand::Encoded(encoded) = self.operands[index] else { continue };
            let mut plain = self;
            plain.operands[index] = Operand::Const(encoded.value(slot.ty, processor));
            // An operand that is always a literal has no field for its code.
            let code = |operand| if slot.role == Role::Literal { 0 } else { slot.code(operand, processor) };
            let bits = |operand| (code(operand), slot.literal(operand, processor));
            if bits(plain.operands[index]) == bits(operand) && plain.check(processor).is_ok() {
                self = plain;
            }
        }
        self
    }
}

pub(super) struct InlineFloat {
    pub text: &'static str,
    half: u16,
    single: u32,
    double: u64,
}

/// In the order of their codes.
const INLINE_FLOATS: [InlineFloat; 9] = [
    InlineFloat { text: "0.5", half: 0x3800, single: 0x3f00_0000, double: 0x3fe0 << 48 },
    InlineFloat { text: "-0.5", half: 0xb800, single: 0xbf00_0000, double: 0xbfe0 << 48 },
    InlineFloat { text: "1.0", half: 0x3c00, single: 0x3f80_0000, double: 0x3ff0 << 48 },
    InlineFloat { text: "-1.0", half: 0xbc00, single: 0xbf80_0000, double: 0xbff0 << 48 },
    InlineFloat { text: "2.0", half: 0x4000, single: 0x4000_0000, double: 0x4000 << 48 },
    InlineFloat { text: "-2.0", half: 0xc000, single: 0xc000_0000, double: 0xc000 << 48 },
    InlineFloat { text: "4.0", half: 0x4400, single: 0x4080_0000, double: 0x4010 << 48 },
    InlineFloat { text: "-4.0", half: 0xc400, single: 0xc080_0000, double: 0xc010 << 48 },
    InlineFloat { text: "0.15915494", half: 0x3118, single: 0x3e22_f983, double: 0x3fc4_5f30_6dc9_c882 },
];

impl InlineFloat {
    pub fn with_code(code: u16) -> &'static InlineFloat {
        &INLINE_FLOATS[usize::from(code - FIRST_FLOAT_CODE)]
    }

    /// What an operand of this type reads.
    pub fn bits(&self, ty: Type) -> u64 {
        match ty {
            Type::F16 | Type::PackedF16 => self.half.into(),
            Type::Bf16 | Type::PackedBf16 => (self.single >> 16).into(),
            _ if ty.bits() == 64 => self.double,
            _ => ty.truncate(self.single.into()),
        }
    }
}

impl Type {
    /// The bits of a constant that count in an operand of this type.
    pub const fn truncate(self, bits: u64) -> u64 {
        bits & u64::MAX >> (64 - self.bits())
    }

    pub(super) const fn sign_extend(self, bits: u64) -> i64 {
        let unused = 64 - self.bits();
        (bits << unused) as i64 >> unused
    }
}

fn float_codes(processor: &Processor) -> std::ops::Range<u16> {
    FIRST_FLOAT_CODE..if processor.has_inv_2pi { INV_2PI_CODE + 1 } else { INV_2PI_CODE }
}

/// The operand code that stands for these bits without a literal.
pub(super) fn inline_code(bits: u64, ty: Type, processor: &Processor) -> Option<u16> {
    match ty.sign_extend(bits) {
        value @ 0..=64 => Some(ZERO_CODE + value as u16),
        value @ -16..0 => Some(LAST_POSITIVE_CODE + value.unsigned_abs() as u16),
        // A 16-bit integer operand reads the low half of an inline f32, which is of no use.
        _ if ty == Type::B16 => None,
        _ => float_codes(processor).find(|&code| InlineFloat::with_code(code).bits(ty) == ty.truncate(bits)),
    }
}

/// The inverse of [`inline_code`].
pub(super) fn inline_value(code: u16, ty: Type, processor: &Processor) -> Option<u64> {
    if (ZERO_CODE..=LAST_POSITIVE_CODE).contains(&code) {
        Some((code - ZERO_CODE).into())
    } else if (LAST_POSITIVE_CODE..=LAST_NEGATIVE_CODE).contains(&code) {
        Some(ty.truncate(u64::from(code - LAST_POSITIVE_CODE).wrapping_neg()))
    } else if float_codes(processor).contains(&code) {
        Some(InlineFloat::with_code(code).bits(ty))
    } else {
        None
    }
}

/// Whether an operand of this type can hold the constant for free. A packed operand's `bits` are both its halves, and
/// the hardware makes no copy in the high one: `<1.0, 1.0>` is the inline 0x3c00 with `op_sel_hi` clear.
pub fn is_inline(bits: u64, ty: Type, processor: &Processor) -> bool {
    inline_code(bits, ty, processor).is_some()
}

/// The 32-bit literal from which an operand of this type reads the constant, if there is one.
pub fn literal(bits: u64, ty: Type) -> Option<u32> {
    let word = if ty == Type::F64 { (bits >> 32) as u32 } else { ty.truncate(bits) as u32 };
    // Assembly writes an f64 literal as its high half, so a small one would be read as an inline integer.
    let is_ambiguous = ty == Type::F64 && (1..=64).contains(&word);
    (literal_value(word, ty) == ty.truncate(bits) && !is_ambiguous).then_some(word)
}

/// The inverse of [`literal`].
pub(super) fn literal_value(word: u32, ty: Type) -> u64 {
    match ty {
        Type::F64 => u64::from(word) << 32,
        Type::I64 => word as i32 as u64,
        _ => ty.truncate(word.into()),
    }
}
