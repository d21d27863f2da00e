//! Division by a constant, as a multiplication by its reciprocal in fixed point (Granlund and Montgomery, PLDI 1994).

use super::Expander;
use super::division::{Division, Part};
use super::quotient::mul_high;
use crate::ir::{Body, Flags, IntPredicate, Type, Value};
use num_bigint::BigUint;
use num_traits::One;

/// Past this width the double-width product is larger than a loop.
const MAX_MULTIPLY_BITS: u32 = 128;

/// A divisor that is not zero.
pub struct Divisor {
    magnitude: BigUint,
    negative: bool,
    signed: bool,
    /// The type of the division.
    ty: Type,
}

pub fn power(exponent: u32) -> BigUint {
    BigUint::one() << exponent
}

/// The least shift from `least` up, and the multiplier, for which `n * multiplier >> shift` is `n / divisor` for every
/// n below 2^`bits`.
fn multiplier(divisor: &BigUint, bits: u32, least: u32) -> (BigUint, u32) {
    let candidate = |shift| {
        let multiplier = power(shift) / divisor + 1u8;
        let excess = &multiplier * divisor - power(shift);
        (excess << bits <= power(shift)).then_some((multiplier, shift))
    };
    (least.max(bits)..).find_map(candidate).expect("a shift of the operands' summed widths works")
}

impl Divisor {
    /// The divisor, if it is a constant that this module divides by in the type `ty`.
    pub fn of(body: &Body, divisor: Value, signed: bool, ty: Type) -> Option<Divisor> {
        let (bits, width) = (body.big_int(divisor)?, body.ty(divisor).bits());
        let negative = signed && bits.bit((width - 1).into());
        let magnitude = if negative { power(width) - bits } else { bits };
        let is_cheap = ty.bits() <= MAX_MULTIPLY_BITS || magnitude.count_ones() == 1;
        is_cheap.then_some(Divisor { magnitude, negative, signed, ty })
    }

    pub fn is_minus_one(&self) -> bool {
        self.negative && self.magnitude.is_one()
    }

    /// The numerator fits `bits` bits, with its sign.
    pub fn divide(&self, e: &mut Expander, numerator: Value, part: Part, bits: u32) -> Value {
        let is_power = self.magnitude.count_ones() == 1;
        if is_power && !self.signed && part == Part::Remainder {
            let mask = e.body.const_big(self.ty, &self.magnitude - 1u8);
            return e.and(numerator, mask);
        }
        let quotient = if e.allowed.contains(Flags::EXACT) {
            self.exact_quotient(e, numerator)
        } else if is_power {
            self.shifted_quotient(e, numerator)
        } else if self.signed {
            self.signed_quotient(e, numerator, bits)
        } else {
            unsigned_quotient(e, numerator, &self.magnitude, bits)
        };
        let divisor = e.body.const_big(self.ty, self.magnitude.clone());
        match part {
            Part::Quotient if self.negative => e.neg(quotient),
            _ => part.of_quotient(e, Division { numerator, divisor, signed: self.signed }, quotient),
        }
    }

    fn twos(&self) -> u32 {
        self.magnitude.trailing_zeros().expect("the divisor is not zero") as u32
    }

    /// With no remainder, dividing by an odd number is multiplying by its inverse modulo the type's size.
    fn exact_quotient(&self, e: &mut Expander, numerator: Value) -> Value {
        let shifted = shift_right(e, numerator, self.twos(), self.signed);
        let inverse = (&self.magnitude >> self.twos()).modinv(&power(self.ty.bits())).expect("an odd number has one");
        if inverse.is_one() {
            return shifted;
        }
        let inverse = e.body.const_big(self.ty, inverse);
        e.mul(shifted, inverse)
    }

    fn shifted_quotient(&self, e: &mut Expander, mut numerator: Value) -> Value {
        let twos = self.twos();
        if self.signed && twos > 0 {
            let sign = if twos == 1 { numerator } else { e.sign_mask(numerator) };
            let toward_zero = e.lshr(sign, self.ty.bits() - twos);
            numerator = e.add(numerator, toward_zero);
        }
        shift_right(e, numerator, twos, self.signed)
    }

    /// The product rounds down, so a negative numerator's quotient takes 1 more.
    fn signed_quotient(&self, e: &mut Expander, numerator: Value, bits: u32) -> Value {
        let width = self.ty.bits();
        let floor = short_product(e, numerator, &self.magnitude, bits, true).unwrap_or_else(|| {
            let (factor, shift) = multiplier(&self.magnitude, bits - 1, width);
            let reads_as_negative = factor.bits() == u64::from(width);
            let factor = e.body.const_big(self.ty, factor);
            let high = mul_high(e, numerator, factor, true);
            let high = if reads_as_negative { e.add(high, numerator) } else { high };
            shift_right(e, high, shift - width, true)
        });
        let is_negative = e.lshr(numerator, width - 1);
        e.add(floor, is_negative)
    }
}

fn shift_right(e: &mut Expander, x: Value, amount: u32, signed: bool) -> Value {
    if amount == 0 { x } else { e.shift_right(x, amount, signed) }
}

/// The quotient rounded down, if the whole product fits the numerator's type.
fn short_product(e: &mut Expander, numerator: Value, divisor: &BigUint, bits: u32, signed: bool) -> Option<Value> {
    let ty = e.ty(numerator);
    let (factor, shift) = multiplier(divisor, bits - u32::from(signed), 0);
    (factor.bits() as u32 + bits <= ty.bits() && shift < ty.bits()).then(|| {
        let factor = e.body.const_big(ty, factor);
        let product = e.mul(numerator, factor);
        e.shift_right(product, shift, signed)
    })
}

fn unsigned_quotient(e: &mut Expander, numerator: Value, divisor: &BigUint, bits: u32) -> Value {
    let (ty, width) = (e.ty(numerator), e.ty(numerator).bits());
    if divisor.bits() >= bits.into() {
        let divisor = e.body.const_big(ty, divisor.clone());
        let fits = e.icmp(IntPredicate::Uge, numerator, divisor);
        return e.zext(fits, ty);
    }
    if let Some(quotient) = short_product(e, numerator, divisor, bits, false) {
        return quotient;
    }
    let (factor, shift) = multiplier(divisor, bits, width);
    let fits = factor.bits() <= width.into();
    let twos = divisor.trailing_zeros().expect("the divisor is not zero") as u32;
    if !fits && twos > 0 {
        let shifted = e.lshr(numerator, twos);
        return unsigned_quotient(e, shifted, &(divisor >> twos), bits - twos);
    }
    let factor = e.body.const_big(ty, factor);
    let high = mul_high(e, numerator, factor, false);
    if fits {
        return shift_right(e, high, shift - width, false);
    }
    // The multiplier's top bit adds the numerator once more; halving first keeps the sum in range.
    let difference = e.sub(numerator, high);
    let half = e.lshr(difference, 1);
    let mean = e.add(half, high);
    shift_right(e, mean, shift - width - 1, false)
}
