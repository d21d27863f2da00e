//! Encodes a number in an operand as LLVM's assembler does.
//!
//! The choice between an inline constant and a literal follows the spelling, and not only the value: a 16-bit integer
//! operand takes `-16` inline, but `0xfff0` as a literal.

use rustc_apfloat::ieee::{BFloat, Double, Half, Single};
use rustc_apfloat::{Float, FloatConvert, Status};

use crate::isa::constant::{INV_2PI_CODE, InlineFloat, inline_code};
use crate::isa::{Encoded, Processor, Type, literal};

#[derive(Clone, Copy)]
pub enum Value {
    Integer(i64),
    Float(f64),
}

/// A number as an operand has it.
#[derive(Clone, Copy)]
pub struct Number {
    pub value: Value,
    /// It may not be inline: it stands in `lit()`, or where only a literal can.
    pub is_literal: bool,
}

/// What `abs` and `neg` do to the sign bit, in an encoding that has no bits for them.
#[derive(Clone, Copy, Default)]
pub struct SignChange {
    pub clears: bool,
    pub flips: bool,
}

impl SignChange {
    fn apply(self, bits: u64, width: u32) -> u64 {
        let at_sign = |is_set: bool| u64::from(is_set) << (width - 1);
        bits & !at_sign(self.clears) ^ at_sign(self.flips)
    }
}

/// The error is a message for the user.
type Encoding = Result<Encoded, &'static str>;

impl Number {
    pub fn encode(self, ty: Type, sign: SignChange, processor: &Processor) -> Encoding {
        // A 16-bit integer operand has the constants of a 32-bit one, and reads their low halves.
        let constants_ty = if ty == Type::B16 { Type::B32 } else { ty };
        let bits = match self.value {
            Value::Float(value) => float_bits(value, constants_ty)?,
            Value::Integer(value) => integer_bits(value, ty, processor)?,
        };
        let bits = sign.apply(constants_ty.truncate(bits), ty.bits());

        if let Some(code) = inline_code(bits, constants_ty, processor).filter(|_| !self.is_literal) {
            return Ok(Encoded::Inline(code));
        }
        Ok(Encoded::Literal(match self.value {
            // The low half of the fraction is lost.
            Value::Float(_) if ty == Type::F64 => (bits >> 32) as u32,
            Value::Float(_) if ty.bits() == 64 => return Err("a 64-bit integer operand takes only the inline floats"),
            Value::Integer(value) if ty.bits() == 64 && fits(value, 32) => value as u32,
            Value::Integer(_) if ty.bits() == 64 => {
                literal(bits, ty).ok_or("a constant does not fit a 32-bit literal")?
            }
            _ => bits as u32,
        }))
    }
}

/// Whether a value has at most so many bits, with or without a sign.
fn fits(value: i64, bits: u32) -> bool {
    (-1 << (bits - 1)..1 << bits).contains(&value)
}

fn integer_bits(value: i64, ty: Type, processor: &Processor) -> Result<u64, &'static str> {
    let bits = value as u64;
    match ty.bits() {
        // A number that fits 32 bits is the literal itself, and so the high half of an f64.
        64 if ty == Type::F64 && fits(value, 32) && inline_code(bits, ty, processor).is_none() => Ok(bits << 32),
        64 => Ok(bits),
        width if fits(value, width) => Ok(bits),
        16 => Err("a constant does not fit 16 bits"),
        _ => Err("a constant does not fit 32 bits"),
    }
}

fn float_bits(value: f64, ty: Type) -> Result<u64, &'static str> {
    let inv_2pi = InlineFloat::with_code(INV_2PI_CODE);
    match ty {
        Type::F16 | Type::PackedF16 => narrowed::<Half>(value),
        // The hardware cuts this constant short, where a conversion would round it up.
        Type::Bf16 | Type::PackedBf16 if inv_2pi.text.parse() == Ok(value) => Ok(inv_2pi.bits(ty)),
        Type::Bf16 | Type::PackedBf16 => narrowed::<BFloat>(value),
        _ if ty.bits() == 32 => narrowed::<Single>(value),
        _ => Ok(value.to_bits()),
    }
}

fn narrowed<Narrow: Float>(value: f64) -> Result<u64, &'static str>
where
    Double: FloatConvert<Narrow>,
{
    let mut is_inexact = false;
    let converted = Double::from_bits(value.to_bits().into()).convert(&mut is_inexact);
    if converted.status.intersects(Status::OVERFLOW | Status::UNDERFLOW) {
        return Err("a constant is beyond the range of its type");
    }
    Ok(converted.value.to_bits() as u64)
}
