//! Decodes float literals.
//!
//! | Spelling | Meaning |
//! |---|---|
//! | `1.5e3`, `0x1.8p3` | The nearest value of the type |
//! | `f0x3FC00000` | The type's own bits |
//! | `+inf`, `-qnan`, `+nan(0x1)`, `+snan(0x1)` | An infinity, or a NaN with its payload |
//! | `0x3FF8000000000000` | The bits of a double, which the type must hold exactly |
//! | `0xH3E00`, `0xR3FC0`, `0xL…` | The bits of a `half`, a `bfloat` or an `fp128`, whose low half comes first |
//!
//! LLVM printed the last two rows until version 22, and prints the second and the third since.

use crate::ir::constant::narrow;
use crate::ir::{Type, low_mask};
use rustc_apfloat::Float;
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single};

/// No digit after this many changes an `fp128` but in a contrived tie, and the conversion is quadratic.
const MAX_LITERAL_LENGTH: usize = 1000;

/// The bits of a literal, if it is a value of the type.
pub fn float_bits(literal: &str, ty: Type) -> Option<u128> {
    let layout = Layout::of(ty)?;
    if let Some(digits) = literal.strip_prefix("f0x") {
        return layout.own_bits(digits);
    }
    if let Some(digits) = literal.strip_prefix("0x")
        && !digits.contains('.')
    {
        return old_hexadecimal(digits, ty, layout);
    }
    let sign = if literal.starts_with('-') { layout.sign_bit() } else { 0 };
    let unsigned = literal.trim_start_matches(['+', '-']);
    let magnitude = if unsigned.starts_with(|first: char| first.is_ascii_digit()) {
        nearest(unsigned, ty).filter(|&bits| bits != layout.infinity())?
    } else {
        layout.not_finite(unsigned)?
    };
    Some(sign | magnitude)
}

#[derive(Clone, Copy)]
struct Layout {
    bits: u32,
    fraction_bits: u32,
}

impl Layout {
    const DOUBLE: Layout = Layout { bits: 64, fraction_bits: 52 };

    fn of(ty: Type) -> Option<Layout> {
        let fraction_bits = match ty {
            Type::Half => 10,
            Type::BFloat => 7,
            Type::Float => 23,
            Type::Double => 52,
            Type::FP128 => 112,
            _ => return None,
        };
        Some(Layout { bits: ty.bits(), fraction_bits })
    }

    fn sign_bit(self) -> u128 {
        1 << (self.bits - 1)
    }

    fn infinity(self) -> u128 {
        self.sign_bit() - (1 << self.fraction_bits)
    }

    fn own_bits(self, digits: &str) -> Option<u128> {
        u128::from_str_radix(digits, 16).ok().filter(|&bits| bits <= low_mask(self.bits))
    }

    /// `inf`, `qnan`, `nan(0x…)` or `snan(0x…)`.
    fn not_finite(self, word: &str) -> Option<u128> {
        let quiet = 1 << (self.fraction_bits - 1);
        let payload = |digits: &str| self.own_bits(digits.trim_end_matches(')')).filter(|&bits| bits < quiet);
        let fraction = match word.split_once("(0x") {
            Some(("nan", digits)) => quiet | payload(digits)?,
            Some((_, digits)) => payload(digits).filter(|&bits| bits != 0)?,
            None if word == "qnan" => quiet,
            None => 0,
        };
        Some(self.infinity() | fraction)
    }

    /// A NaN with the high bits of a double's payload. Plain narrowing would make it a quiet one.
    fn narrowed_nan(self, nan: f64) -> Option<u128> {
        let fraction = u128::from(nan.to_bits()) & low_mask(Layout::DOUBLE.fraction_bits);
        let payload = fraction >> (Layout::DOUBLE.fraction_bits - self.fraction_bits);
        let sign = if nan.is_sign_negative() { self.sign_bit() } else { 0 };
        // With no payload left, the bits would be those of an infinity.
        (payload != 0).then_some(sign | self.infinity() | payload)
    }
}

/// The value that is nearest to a number in decimal or in C's hexadecimal notation.
fn nearest(number: &str, ty: Type) -> Option<u128> {
    fn parse<T: Float>(number: &str) -> Option<u128> {
        if number.len() > MAX_LITERAL_LENGTH {
            return None;
        }
        number.parse().ok().map(T::to_bits)
    }
    match ty {
        // The standard library is faster, for what it can read.
        Type::Float if let Ok(float) = number.parse::<f32>() => Some(float.to_bits().into()),
        Type::Double if let Ok(double) = number.parse::<f64>() => Some(double.to_bits().into()),
        Type::Half => parse::<Half>(number),
        Type::BFloat => parse::<BFloat>(number),
        Type::Float => parse::<Single>(number),
        Type::Double => parse::<Double>(number),
        _ => parse::<Quad>(number),
    }
}

/// What follows the `0x` of an old literal.
fn old_hexadecimal(digits: &str, ty: Type, layout: Layout) -> Option<u128> {
    match (ty, digits.split_at(1)) {
        (Type::Half, ("H", own)) | (Type::BFloat, ("R", own)) => return layout.own_bits(own),
        (Type::FP128, ("L", own)) if own.len() == 32 => return layout.own_bits(own).map(|bits| bits.rotate_left(64)),
        (Type::FP128, _) => return None,
        _ => {}
    }
    let double = f64::from_bits(u64::from_str_radix(digits, 16).ok()?);
    if double.is_nan() {
        return layout.narrowed_nan(double);
    }
    let narrowed = narrow(ty, double);
    narrowed.is_exact.then_some(narrowed.bits.into())
}
