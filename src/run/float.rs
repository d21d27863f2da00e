//! IEEE 754 arithmetic on raw bits, in every rounding mode. Each operation rounds once and keeps denormals.
//!
//! An operation on NaNs gives the first of them, quieted; an invalid one gives the hardware's negative NaN.

/// A binary floating-point format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Float {
    pub exponent_bits: u32,
    pub fraction_bits: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    Nearest,
    Up,
    Down,
    ToZero,
    FromZero,
}

/// A finite value: `significand` times two to the `exponent`.
#[derive(Clone, Copy)]
pub struct Exact {
    pub negative: bool,
    pub significand: u128,
    pub exponent: i32,
}

impl Exact {
    pub fn integer(value: i64) -> Exact {
        Exact { negative: value < 0, significand: value.unsigned_abs().into(), exponent: 0 }
    }

    pub fn scaled(self, power: i32) -> Exact {
        Exact { exponent: self.exponent + power, ..self }
    }

    /// The power of two just above the value's magnitude.
    pub fn magnitude(self) -> i32 {
        self.exponent + (u128::BITS - self.significand.leading_zeros()) as i32
    }

    /// The significand that gives this value with another exponent. Its lowest bit is sticky: it is set if any bit
    /// was lost, so that rounding can tell a tie from a value just beside one.
    fn significand_at(self, exponent: i32) -> u128 {
        if self.significand == 0 {
            return 0;
        }
        match exponent - self.exponent {
            shift @ ..=0 => self.significand << -shift,
            shift @ 1..128 => {
                let lost_bits = self.significand << (128 - shift);
                self.significand >> shift | u128::from(lost_bits != 0)
            }
            _ => 1,
        }
    }

    /// The sum of values of up to 106 bits, close enough to round as the exact one does.
    fn plus(self, other: Exact, rounding: Rounding) -> Exact {
        // The larger term gets 126 bits, which leaves an `i128` room for a carry and a sign.
        let nonzero_terms = [self, other].into_iter().filter(|term| term.significand != 0);
        let exponent = nonzero_terms.map(Exact::magnitude).max().unwrap_or(0) - 126;
        let signed = |term: Exact| term.significand_at(exponent) as i128 * if term.negative { -1 } else { 1 };
        let sum = signed(self) + signed(other);

        // Terms that cancel give +0, unless the rounding is downward.
        let is_zero_negative = if self.negative == other.negative { self.negative } else { rounding == Rounding::Down };
        let negative = if sum == 0 { is_zero_negative } else { sum < 0 };
        Exact { negative, significand: sum.unsigned_abs(), exponent }
    }
}

impl Float {
    pub const F16: Float = Float { exponent_bits: 5, fraction_bits: 10 };
    pub const BF16: Float = Float { exponent_bits: 8, fraction_bits: 7 };
    pub const F32: Float = Float { exponent_bits: 8, fraction_bits: 23 };
    pub const F64: Float = Float { exponent_bits: 11, fraction_bits: 52 };

    pub const fn bits(self) -> u32 {
        1 + self.exponent_bits + self.fraction_bits
    }

    pub const fn sign(self) -> u64 {
        1 << (self.exponent_bits + self.fraction_bits)
    }

    pub const fn bias(self) -> i32 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    pub const fn one(self) -> u64 {
        (self.bias() as u64) << self.fraction_bits
    }

    pub const fn infinity(self) -> u64 {
        self.sign() - (1 << self.fraction_bits)
    }

    pub const fn quiet(self, bits: u64) -> u64 {
        bits | 1 << (self.fraction_bits - 1)
    }

    /// The result of an invalid operation.
    pub const fn invalid(self) -> u64 {
        self.quiet(self.sign() | self.infinity())
    }

    pub const fn abs(self, bits: u64) -> u64 {
        bits & (self.sign() - 1)
    }

    /// The biased exponent field.
    pub const fn exponent(self, bits: u64) -> i32 {
        (self.abs(bits) >> self.fraction_bits) as i32
    }

    pub const fn is_zero(self, bits: u64) -> bool {
        self.abs(bits) == 0
    }

    pub const fn is_finite(self, bits: u64) -> bool {
        self.abs(bits) < self.infinity()
    }

    pub const fn is_infinite(self, bits: u64) -> bool {
        self.abs(bits) == self.infinity()
    }

    pub const fn is_nan(self, bits: u64) -> bool {
        self.abs(bits) > self.infinity()
    }

    pub const fn is_signalling(self, bits: u64) -> bool {
        self.is_nan(bits) && self.quiet(bits) != bits
    }

    /// Makes a denormal a zero of the same sign.
    pub const fn flush(self, bits: u64) -> u64 {
        if self.exponent(bits) == 0 { bits & self.sign() } else { bits }
    }

    /// The first NaN among the operands, quieted.
    pub fn first_nan(self, operands: &[u64]) -> Option<u64> {
        operands.iter().find(|&&bits| self.is_nan(bits)).map(|&bits| self.quiet(bits))
    }

    /// The value of finite bits.
    pub fn exact(self, bits: u64) -> Exact {
        let exponent = self.exponent(bits).max(1);
        Exact {
            negative: bits & self.sign() != 0,
            significand: (self.abs(bits) - ((exponent as u64 - 1) << self.fraction_bits)).into(),
            exponent: exponent - self.bias() - self.fraction_bits as i32,
        }
    }

    /// The bits of the value in this format that the rounding picks.
    pub fn round(self, value: Exact, rounding: Rounding) -> u64 {
        let sign = if value.negative { self.sign() } else { 0 };
        if value.significand == 0 {
            return sign;
        }
        let may_grow = match rounding {
            Rounding::Up => !value.negative,
            Rounding::Down => value.negative,
            Rounding::ToZero => false,
            Rounding::Nearest | Rounding::FromZero => true,
        };
        // A denormal has the scale of the biased exponent 1.
        let biased_exponent = (value.magnitude() - 1 + self.bias()).max(1);
        if biased_exponent > 2 * self.bias() {
            let largest_finite = self.infinity() - 1;
            return sign | if may_grow { self.infinity() } else { largest_finite };
        }

        // Two bits are kept below the result: its half, and whether anything lies below that.
        let ulp_exponent = biased_exponent - self.bias() - self.fraction_bits as i32;
        let quarters = value.significand_at(ulp_exponent - 2) as u64;
        let truncated = quarters >> 2;
        let rest = quarters & 3;
        let grows = match rounding {
            // A tie, where the rest is 2, goes to the even neighbour.
            Rounding::Nearest => rest + (truncated & 1) > 2,
            _ => may_grow && rest != 0,
        };
        // The leading bit, and a carry out of the fraction, add to the exponent field.
        sign | (((biased_exponent as u64 - 1) << self.fraction_bits) + truncated + u64::from(grows))
    }

    /// A NaN keeps the top of its payload, and is quieted.
    pub fn convert(self, bits: u64, to: Float, rounding: Rounding) -> u64 {
        if self.is_finite(bits) {
            return to.round(self.exact(bits), rounding);
        }
        let sign = if bits & self.sign() != 0 { to.sign() } else { 0 };
        if self.is_infinite(bits) {
            return sign | to.infinity();
        }
        let payload = (bits << (64 - self.fraction_bits)) >> (64 - to.fraction_bits);
        to.quiet(sign | to.infinity() | payload)
    }

    pub fn to_f64(self, bits: u64) -> f64 {
        match self {
            Float::F16 => half::f16::from_bits(bits as u16).to_f64_const(),
            Float::BF16 => f32::from_bits((bits as u32) << 16).into(),
            Float::F32 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }

    pub fn round_f64(self, value: f64, rounding: Rounding) -> u64 {
        Float::F64.convert(value.to_bits(), self, rounding)
    }

    /// `(a * b + c)` times two to the `power`.
    pub fn scaled_fma(self, [a, b, c]: [u64; 3], power: i32, rounding: Rounding) -> u64 {
        if let Some(nan) = self.first_nan(&[a, b, c]) {
            return nan;
        }
        if self.is_infinite(a) || self.is_infinite(b) {
            let product = (a ^ b) & self.sign() | self.infinity();
            let is_invalid = self.is_zero(a) || self.is_zero(b) || c == product ^ self.sign();
            return if is_invalid { self.invalid() } else { product };
        }
        if self.is_infinite(c) {
            return c;
        }

        let [a, b] = [a, b].map(|factor| self.exact(factor));
        let product = Exact {
            negative: a.negative != b.negative,
            significand: a.significand * b.significand,
            exponent: a.exponent + b.exponent,
        };
        self.round(product.plus(self.exact(c), rounding).scaled(power), rounding)
    }

    pub fn fma(self, a: u64, b: u64, c: u64, rounding: Rounding) -> u64 {
        self.scaled_fma([a, b, c], 0, rounding)
    }

    pub fn add(self, a: u64, b: u64, rounding: Rounding) -> u64 {
        self.fma(a, self.one(), b, rounding)
    }

    pub fn sub(self, a: u64, b: u64, rounding: Rounding) -> u64 {
        self.first_nan(&[a, b]).unwrap_or_else(|| self.add(a, b ^ self.sign(), rounding))
    }

    pub fn mul(self, a: u64, b: u64, rounding: Rounding) -> u64 {
        // Adding a zero of the product's own sign changes nothing in any mode.
        self.fma(a, b, (a ^ b) & self.sign(), rounding)
    }

    pub fn ldexp(self, bits: u64, power: i32, rounding: Rounding) -> u64 {
        self.scaled_fma([bits, self.one(), bits & self.sign()], power.clamp(-4096, 4096), rounding)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Bits that are often at an edge: few fraction bits set or clear, and exponents near zero, one or infinity.
    fn sample(random: &mut fastrand::Rng, format: Float) -> u64 {
        let fraction = (random.u64(..) >> random.u32(..64) << random.u32(..64)) ^ if random.bool() { !0 } else { 0 };
        let centre = [0, format.bias() / 2, format.bias(), format.bias(), 2 * format.bias()][random.usize(..5)];
        let exponent = (centre + random.i32(-30..30)).clamp(0, 2 * format.bias() + 1) as u64;
        random.u64(..) & format.sign() | exponent << format.fraction_bits | fraction >> (64 - format.fraction_bits)
    }

    #[test]
    fn nearest_rounding_agrees_with_the_host() {
        let f = Float::F64;
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50_000 {
            let [a, b, c] = [(); 3].map(|()| sample(&mut random, f));
            let [x, y, z] = [a, b, c].map(f64::from_bits);
            for (got, want) in [
                (f.fma(a, b, c, Rounding::Nearest), x.mul_add(y, z)),
                (f.fma(a, b, (-x * y).to_bits(), Rounding::Nearest), x.mul_add(y, -x * y)),
                (f.sub(a, b, Rounding::Nearest), x - y),
                (f.mul(a, b, Rounding::Nearest), x * y),
                (Float::F32.to_f64(f.convert(a, Float::F32, Rounding::Nearest)).to_bits(), f64::from(x as f32)),
            ] {
                assert!(got == want.to_bits() || f.is_nan(got) && want.is_nan(), "{a:#x} {b:#x} {c:#x}");
            }
        }
    }

    #[test]
    fn directed_roundings_bracket_the_exact_product() {
        let f = Float::F32;
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..50_000 {
            let [a, b] = [(); 2].map(|()| sample(&mut random, f));
            let exact = f.to_f64(a) * f.to_f64(b);
            if exact.is_finite() {
                let [down, up, to_zero] = [Rounding::Down, Rounding::Up, Rounding::ToZero].map(|r| f.mul(a, b, r));
                assert!(f.to_f64(down) <= exact && exact <= f.to_f64(up), "{a:#x} {b:#x}");
                assert_eq!(down.abs_diff(up), u64::from(f.to_f64(down) != exact));
                assert_eq!(to_zero, down.min(up));
            }
        }
    }

    #[test]
    fn a_double_rounds_to_half_once() {
        assert_eq!(Float::F16.round_f64(1.0 + 2f64.powi(-11) + 2f64.powi(-30), Rounding::Nearest), 0x3c01);
    }
}
