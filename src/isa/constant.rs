//! Which constants an operand can hold, and how they are encoded.

use super::{Processor, Type};

/// The inline floats in the order of their codes, from 240: their text, and their bits as f16, f32 and f64.
pub(super) const INLINE_FLOATS: [(&str, u16, u32, u64); 9] = [
    ("0.5", 0x3800, 0x3f00_0000, 0x3fe0 << 48),
    ("-0.5", 0xb800, 0xbf00_0000, 0xbfe0 << 48),
    ("1.0", 0x3c00, 0x3f80_0000, 0x3ff0 << 48),
    ("-1.0", 0xbc00, 0xbf80_0000, 0xbff0 << 48),
    ("2.0", 0x4000, 0x4000_0000, 0x4000 << 48),
    ("-2.0", 0xc000, 0xc000_0000, 0xc000 << 48),
    ("4.0", 0x4400, 0x4080_0000, 0x4010 << 48),
    ("-4.0", 0xc400, 0xc080_0000, 0xc010 << 48),
    ("0.15915494", 0x3118, 0x3e22_f983, 0x3fc4_5f30_6dc9_c882),
];
pub(super) const FIRST_FLOAT_CODE: u16 = 240;

impl Type {
    /// The bits of a constant that count in an operand of this type.
    pub const fn truncate(self, bits: u64) -> u64 {
        bits & u64::MAX >> (64 - self.bits())
    }

    pub(super) const fn sign_extend(self, bits: u64) -> i64 {
        let unused = 64 - self.bits();
        (bits << unused) as i64 >> unused
    }

    /// What an operand of this type reads from an inline float.
    fn inline_float(self, index: usize) -> u64 {
        let (_, half, single, double) = INLINE_FLOATS[index];
        match self {
            Type::F16 | Type::PackedF16 => half.into(),
            _ if self.bits() == 64 => double,
            _ => self.truncate(single.into()),
        }
    }
}

/// The operand code that stands for these bits without a literal.
pub(super) fn inline_code(bits: u64, ty: Type, processor: &Processor) -> Option<u16> {
    match ty.sign_extend(bits) {
        value @ 0..=64 => Some(128 + value as u16),
        value @ -16..0 => Some(192 + value.unsigned_abs() as u16),
        _ if ty == Type::B16 => None,
        _ => {
            let count = INLINE_FLOATS.len() - usize::from(!processor.has_inv_2pi);
            let index = (0..count).find(|&index| ty.inline_float(index) == ty.truncate(bits))?;
            Some(FIRST_FLOAT_CODE + index as u16)
        }
    }
}

/// The inverse of [`inline_code`].
pub(super) fn inline_value(code: u16, ty: Type, processor: &Processor) -> Option<u64> {
    match code {
        128..=192 => Some(u64::from(code) - 128),
        193..=208 => Some(ty.truncate((192 - i64::from(code)) as u64)),
        248 if !processor.has_inv_2pi => None,
        240..=248 => Some(ty.inline_float(usize::from(code - FIRST_FLOAT_CODE))),
        _ => None,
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
