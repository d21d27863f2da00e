//! IEEE arithmetic on float constants, rounding to nearest even, whatever the host does.

use std::cmp::Ordering;

use rustc_apfloat::ieee::{BFloat, Double, Half, Single};
use rustc_apfloat::{Float as _, FloatConvert, Round, Status};

use super::Int;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Half,
    BFloat,
    Single,
    Double,
}

/// A float constant as raw bits. Arithmetic keeps denormals, so the caller minds a mode that flushes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Float {
    pub bits: u64,
    pub format: Format,
}

/// Evaluates `$body` with `$soft` as the software float type of a format.
macro_rules! with_type {
    ($format:expr, $soft:ident => $body:expr) => {
        match $format {
            Format::Half => {
                type $soft = Half;
                $body
            }
            Format::BFloat => {
                type $soft = BFloat;
                $body
            }
            Format::Single => {
                type $soft = Single;
                $body
            }
            Format::Double => {
                type $soft = Double;
                $body
            }
        }
    };
}

/// A float of a format, from an expression over the software type `$soft`.
macro_rules! compute {
    ($format:expr, $soft:ident => $body:expr) => {
        Float { bits: with_type!($format, $soft => $body.to_bits()) as u64, format: $format }
    };
}

impl Float {
    pub fn new(bits: u64, format: Format) -> Self {
        Self { bits, format }
    }

    fn soft<S: rustc_apfloat::Float>(self) -> S {
        S::from_bits(self.bits.into())
    }

    pub fn from_f64(value: f64, format: Format) -> Self {
        Self::new(value.to_bits(), Format::Double).convert(format)
    }

    pub fn to_f64(self) -> f64 {
        f64::from_bits(self.convert(Format::Double).bits)
    }

    pub fn convert(self, format: Format) -> Self {
        let mut is_inexact = false;
        compute!(format, To => with_type!(self.format, From => {
            FloatConvert::<To>::convert(self.soft::<From>(), &mut is_inexact).value
        }))
    }

    pub fn from_unsigned(value: Int, format: Format) -> Self {
        compute!(format, S => S::from_u128(value.unsigned()).value)
    }

    pub fn from_signed(value: Int, format: Format) -> Self {
        compute!(format, S => S::from_i128(value.signed()).value)
    }

    /// Rounds toward zero. `None` if the result does not fit.
    pub fn to_unsigned(self, width: u32) -> Option<Int> {
        let result = with_type!(self.format, S => self.soft::<S>().to_u128(width as usize));
        if result.status.contains(Status::INVALID_OP) { None } else { Some(Int::new(result.value, width)) }
    }

    /// Rounds toward zero. `None` if the result does not fit.
    pub fn to_signed(self, width: u32) -> Option<Int> {
        let magnitude = self.abs().to_unsigned(Int::MAX_WIDTH)?.unsigned();
        let value =
            if self.is_negative() { 0i128.checked_sub_unsigned(magnitude)? } else { magnitude.try_into().ok()? };
        let result = Int::new(value as u128, width);
        (result.signed() == value).then_some(result)
    }

    fn sign_bit(self) -> u64 {
        with_type!(self.format, S => 1 << (S::BITS - 1))
    }

    pub fn is_negative(self) -> bool {
        self.bits & self.sign_bit() != 0
    }

    pub fn is_nan(self) -> bool {
        with_type!(self.format, S => self.soft::<S>().is_nan())
    }

    pub fn is_denormal(self) -> bool {
        with_type!(self.format, S => self.soft::<S>().is_denormal())
    }

    /// A denormal becomes the zero of its sign, and any other number stays.
    pub fn flush_denormal(self) -> Self {
        if self.is_denormal() { Self { bits: self.bits & self.sign_bit(), ..self } } else { self }
    }

    pub fn neg(self) -> Self {
        Self { bits: self.bits ^ self.sign_bit(), ..self }
    }

    pub fn abs(self) -> Self {
        Self { bits: self.bits & !self.sign_bit(), ..self }
    }

    pub fn copysign(self, sign: Self) -> Self {
        if sign.is_negative() { self.abs().neg() } else { self.abs() }
    }

    pub fn add(self, other: Self) -> Self {
        compute!(self.format, S => (self.soft::<S>() + other.soft()).value)
    }

    pub fn sub(self, other: Self) -> Self {
        compute!(self.format, S => (self.soft::<S>() - other.soft()).value)
    }

    pub fn mul(self, other: Self) -> Self {
        compute!(self.format, S => (self.soft::<S>() * other.soft()).value)
    }

    pub fn div(self, other: Self) -> Self {
        compute!(self.format, S => (self.soft::<S>() / other.soft()).value)
    }

    /// The remainder as `fmod` gives it.
    pub fn rem(self, other: Self) -> Self {
        compute!(self.format, S => self.soft::<S>().c_fmod(other.soft()).value).copysign(self)
    }

    pub fn fma(self, factor: Self, addend: Self) -> Self {
        compute!(self.format, S => self.soft::<S>().mul_add(factor.soft(), addend.soft()).value)
    }

    /// The reciprocal, if multiplying by it is the same as dividing.
    pub fn exact_inverse(self) -> Option<Self> {
        let bits = with_type!(self.format, S => self.soft::<S>().get_exact_inverse()?.to_bits());
        Some(Self { bits: bits as u64, ..self })
    }

    pub fn round_to_integer(self, direction: Round) -> Self {
        compute!(self.format, S => self.soft::<S>().round_to_integral(direction).value)
    }

    /// `None` if either is a NaN.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        with_type!(self.format, S => self.soft::<S>().partial_cmp(&other.soft()))
    }

    /// A NaN loses to the other operand, and -0 is below +0.
    pub fn minnum(self, other: Self) -> Self {
        let is_least = match self.compare(other) {
            None => other.is_nan(),
            Some(Ordering::Equal) => self.is_negative(),
            Some(order) => order.is_lt(),
        };
        if is_least { self } else { other }
    }

    pub fn maxnum(self, other: Self) -> Self {
        self.neg().minnum(other.neg()).neg()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn narrowing_rounds_once() {
        assert_eq!(Float::from_f64(1.0 + 2f64.powi(-11) + 2f64.powi(-30), Format::Half).bits, 0x3c01);
    }

    #[test]
    fn conversion_to_an_integer_knows_its_range() {
        let signed = |value, width| Float::from_f64(value, Format::Single).to_signed(width).map(Int::signed);
        assert_eq!([signed(-128.9, 8), signed(128.0, 8), signed(-1.0, 1)], [Some(-128), None, Some(-1)]);
        assert_eq!(Float::from_f64(-0.5, Format::Single).to_unsigned(8), Some(Int::new(0, 8)));
    }
}
