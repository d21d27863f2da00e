//! Division by a constant, as a multiplication by its reciprocal in fixed point (Granlund and Montgomery, "Division by
//! Invariant Integers using Multiplication", PLDI 1994):
//!
//! ```text
//! n / d  =>  (n * factor) >> shift, where factor = 2^shift / d + 1
//! ```
//!
//! For a u32, `n / 10` is `(n * 0xcccccccd) >> 35`.

use num_bigint::BigUint;
use num_traits::One;

use super::{Division, Part};
use crate::ir::{Body, Flags, IntPredicate, Sign, Type, Value};
use crate::lower::expander::{Expander, power_of_two, sign_bit_count};

/// Past this width the double-width product is larger than a loop.
const MAX_MULTIPLY_BITS: u32 = 128;

struct Reciprocal {
    factor: BigUint,
    shift: u32,
}

impl Reciprocal {
    /// The one with the least shift, from `least_shift` up, that is exact for every numerator below 2^`bits`.
    fn of(divisor: &BigUint, bits: u32, least_shift: u32) -> Reciprocal {
        // The factor is too large by `excess / divisor`. That must add less than `1 / divisor` to any quotient.
        let if_exact = |shift| {
            let factor = power_of_two(shift) / divisor + 1u8;
            let excess = &factor * divisor - power_of_two(shift);
            (excess << bits <= power_of_two(shift)).then_some(Reciprocal { factor, shift })
        };
        (least_shift.max(bits)..).find_map(if_exact).expect("a shift of the operands' summed widths works")
    }
}

/// A divisor that is not zero.
pub struct ConstantDivisor {
    magnitude: BigUint,
    is_negative: bool,
    sign: Sign,
    /// The type of the division.
    ty: Type,
}

impl ConstantDivisor {
    /// The divisor, if it is a constant that this module divides by in the type `ty`.
    pub fn of(body: &Body, divisor: Value, sign: Sign, ty: Type) -> Option<ConstantDivisor> {
        let bits = body.big_int(divisor)?;
        let width = body.ty(divisor).bits();
        let is_negative = sign.is_signed() && bits.bit((width - 1).into());
        let magnitude = if is_negative { power_of_two(width) - bits } else { bits };
        let divisor = ConstantDivisor { magnitude, is_negative, sign, ty };
        if ty.bits() <= MAX_MULTIPLY_BITS || divisor.is_power_of_two() { Some(divisor) } else { None }
    }

    pub fn is_minus_one(&self) -> bool {
        self.is_negative && self.magnitude.is_one()
    }

    fn is_power_of_two(&self) -> bool {
        self.magnitude.count_ones() == 1
    }

    /// The numerator fits `bits` bits, with its sign.
    pub(super) fn divide(&self, e: &mut Expander, numerator: Value, part: Part, bits: u32) -> Value {
        // n % 2^k  =>  n & (2^k - 1)
        if self.is_power_of_two() && self.sign == Sign::Unsigned && part == Part::Remainder {
            let mask = e.body.const_big(self.ty, &self.magnitude - 1u8);
            return e.and(numerator, mask);
        }

        // This is the quotient by the magnitude, which leaves the same remainder.
        let quotient = if e.allowed.contains(Flags::EXACT) {
            self.exact_quotient(e, numerator)
        } else if self.is_power_of_two() {
            self.shifted_quotient(e, numerator)
        } else if self.sign.is_signed() {
            self.signed_quotient(e, numerator, bits)
        } else {
            unsigned_quotient(e, numerator, &self.magnitude, bits)
        };
        let divisor = e.body.const_big(self.ty, self.magnitude.clone());
        match part {
            Part::Quotient if self.is_negative => e.neg(quotient),
            _ => Division { numerator, divisor, sign: self.sign }.part_from_quotient(e, part, quotient),
        }
    }

    /// With no remainder, dividing by an odd number is multiplying by its inverse modulo the type's size.
    fn exact_quotient(&self, e: &mut Expander, numerator: Value) -> Value {
        let twos = factors_of_two(&self.magnitude);
        let shifted = shift_right(e, numerator, twos, self.sign);
        let inverse = (&self.magnitude >> twos).modinv(&power_of_two(self.ty.bits())).expect("an odd number has one");
        if inverse.is_one() {
            return shifted;
        }
        let inverse = e.body.const_big(self.ty, inverse);
        e.mul(shifted, inverse)
    }

    /// `n / 2^k  =>  (n + (n < 0 ? 2^k - 1 : 0)) >> k`, since a shift rounds down and a division toward zero.
    fn shifted_quotient(&self, e: &mut Expander, mut numerator: Value) -> Value {
        let twos = factors_of_two(&self.magnitude);
        if self.sign.is_signed() && twos > 0 {
            let sign_bits = if twos == 1 { numerator } else { e.sign_mask(numerator) };
            let bias = e.lshr(sign_bits, self.ty.bits() - twos);
            numerator = e.add(numerator, bias);
        }
        shift_right(e, numerator, twos, self.sign)
    }

    /// The product rounds down, so a negative numerator's quotient takes 1 more.
    fn signed_quotient(&self, e: &mut Expander, numerator: Value, bits: u32) -> Value {
        let floor = match short_product(e, numerator, &self.magnitude, bits, Sign::Signed) {
            Some(floor) => floor,
            None => self.signed_high_product(e, numerator, bits),
        };
        let is_negative = e.lshr(numerator, self.ty.bits() - 1);
        e.add(floor, is_negative)
    }

    fn signed_high_product(&self, e: &mut Expander, numerator: Value, bits: u32) -> Value {
        let width = self.ty.bits();
        let Reciprocal { factor, shift } = Reciprocal::of(&self.magnitude, bits - 1, width);
        // A factor with its top bit set reads as 2^width less, which takes the numerator off the high half.
        let reads_as_negative = factor.bits() == u64::from(width);
        let factor = e.body.const_big(self.ty, factor);
        let high = e.mul_high(numerator, factor, Sign::Signed);
        let high = if reads_as_negative { e.add(high, numerator) } else { high };
        shift_right(e, high, shift - width, Sign::Signed)
    }
}

fn factors_of_two(divisor: &BigUint) -> u32 {
    divisor.trailing_zeros().expect("the divisor is not zero") as u32
}

fn shift_right(e: &mut Expander, x: Value, amount: u32, sign: Sign) -> Value {
    if amount == 0 { x } else { e.shift_right(x, amount, sign) }
}

/// The quotient rounded down, if the whole product fits the numerator's type.
fn short_product(e: &mut Expander, numerator: Value, divisor: &BigUint, bits: u32, sign: Sign) -> Option<Value> {
    let ty = e.ty(numerator);
    let Reciprocal { factor, shift } = Reciprocal::of(divisor, bits - sign_bit_count(sign), 0);
    if factor.bits() as u32 + bits > ty.bits() || shift >= ty.bits() {
        return None;
    }
    let factor = e.body.const_big(ty, factor);
    let product = e.mul(numerator, factor);
    Some(e.shift_right(product, shift, sign))
}

fn unsigned_quotient(e: &mut Expander, numerator: Value, divisor: &BigUint, bits: u32) -> Value {
    let ty = e.ty(numerator);
    // n / d  =>  n >= d, where d has as many bits as n
    if divisor.bits() >= bits.into() {
        let divisor = e.body.const_big(ty, divisor.clone());
        let fits = e.icmp(IntPredicate::Uge, numerator, divisor);
        return e.zext(fits, ty);
    }
    if let Some(quotient) = short_product(e, numerator, divisor, bits, Sign::Unsigned) {
        return quotient;
    }

    let width = ty.bits();
    let Reciprocal { factor, shift } = Reciprocal::of(divisor, bits, width);
    let factor_fits = factor.bits() <= width.into();
    // n / (d << k)  =>  (n >> k) / d, whose shorter numerator needs a shorter factor
    let twos = factors_of_two(divisor);
    if !factor_fits && twos > 0 {
        let shifted = e.lshr(numerator, twos);
        return unsigned_quotient(e, shifted, &(divisor >> twos), bits - twos);
    }

    let factor = e.body.const_big(ty, factor);
    let high = e.mul_high(numerator, factor, Sign::Unsigned);
    if factor_fits {
        return shift_right(e, high, shift - width, Sign::Unsigned);
    }
    // The factor's top bit was cut off, and adds the numerator once more. To keep the sum in range:
    // (n + high) >> s  =>  (((n - high) >> 1) + high) >> (s - 1)
    let difference = e.sub(numerator, high);
    let half = e.lshr(difference, 1);
    let mean = e.add(half, high);
    shift_right(e, mean, shift - width - 1, Sign::Unsigned)
}
