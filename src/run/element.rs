//! The types of the elements that matrix products and conversions pack into registers, down to floats of four bits.

use super::bits::{halves, join};
use super::float::{Float, Rounding};
use crate::ir::Sign;
use crate::isa::Processor;

/// One dword of a value, in each lane of the widest wave.
pub type Row = [u32; 64];

/// The encodings of a small float that are not finite.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Specials {
    None,
    /// The highest exponent holds infinities and NaNs, as in IEEE 754.
    Ieee,
    /// The highest magnitude is a NaN.
    TopIsNan,
    /// What would be -0 is the only NaN.
    NegativeZeroIsNan,
}

/// What a conversion does with a value beyond the format's range.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overflow {
    /// It gives an infinity or a NaN, if the format has one.
    IsMarked,
    Saturates,
}

/// A float of at most eight bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SmallFloat {
    exponent_bits: u32,
    fraction_bits: u32,
    bias: i32,
    specials: Specials,
}

impl SmallFloat {
    pub const FP8: SmallFloat = SmallFloat::new(4, 3, Specials::TopIsNan);
    pub const BF8: SmallFloat = SmallFloat::new(5, 2, Specials::Ieee);
    pub const FP6: SmallFloat = SmallFloat::new(2, 3, Specials::None);
    pub const BF6: SmallFloat = SmallFloat::new(3, 2, Specials::None);
    pub const FP4: SmallFloat = SmallFloat::new(2, 1, Specials::None);

    const fn new(exponent_bits: u32, fraction_bits: u32, specials: Specials) -> SmallFloat {
        SmallFloat { exponent_bits, fraction_bits, bias: (1 << (exponent_bits - 1)) - 1, specials }
    }

    /// The format of the same widths that is finite, has a NaN and has an unsigned zero: "FNUZ".
    const fn fnuz(self) -> SmallFloat {
        SmallFloat { bias: self.bias + 1, specials: Specials::NegativeZeroIsNan, ..self }
    }

    fn sign(self) -> u64 {
        1 << (self.exponent_bits + self.fraction_bits)
    }

    fn largest_finite(self) -> u64 {
        match self.specials {
            Specials::None | Specials::NegativeZeroIsNan => self.sign() - 1,
            Specials::TopIsNan => self.sign() - 2,
            Specials::Ieee => self.sign() - 1 - (1 << self.fraction_bits),
        }
    }

    pub fn decode(self, bits: u64) -> f64 {
        let magnitude = bits & (self.sign() - 1);
        let value = match self.specials {
            Specials::NegativeZeroIsNan if bits == self.sign() => return f64::NAN,
            Specials::Ieee if magnitude == self.largest_finite() + 1 => f64::INFINITY,
            _ if magnitude > self.largest_finite() => f64::NAN,
            _ => {
                // A denormal has the scale of the biased exponent 1.
                let exponent = (magnitude >> self.fraction_bits).max(1);
                let significand = magnitude - ((exponent - 1) << self.fraction_bits);
                significand as f64 * power_of_two(exponent as i32 - self.bias - self.fraction_bits as i32)
            }
        };
        if bits & self.sign() == 0 { value } else { -value }
    }

    /// `to_integer` rounds the magnitude, in units of the result's last place.
    fn encode(self, value: f64, overflow: Overflow, to_integer: impl Fn(f64) -> f64) -> u64 {
        let exponent = (exponent_of(value) + self.bias).max(1);
        let units = to_integer(value.abs() * power_of_two(self.bias + self.fraction_bits as i32 - exponent));
        let rounded = ((exponent as u64 - 1) << self.fraction_bits).saturating_add(units as u64);
        let saturates = self.specials == Specials::None || overflow == Overflow::Saturates && value.is_finite();
        let magnitude = match self.specials {
            _ if value.is_finite() && rounded <= self.largest_finite() => rounded,
            _ if saturates => self.largest_finite(),
            Specials::NegativeZeroIsNan => return self.sign(),
            Specials::Ieee if !value.is_nan() => self.largest_finite() + 1,
            _ => self.sign() - 1,
        };
        let has_sign = magnitude != 0 || self.specials != Specials::NegativeZeroIsNan;
        if value.is_sign_negative() && has_sign { self.sign() | magnitude } else { magnitude }
    }
}

/// The exponent of the highest power of two that is at most the magnitude of a normal value.
fn exponent_of(value: f64) -> i32 {
    Float::F64.exponent(value.to_bits()) - Float::F64.bias()
}

fn power_of_two(exponent: i32) -> f64 {
    2f64.powi(exponent)
}

/// The factor that a scale stands for: a biased exponent alone, of which the highest is a NaN.
pub fn scale_factor(exponent: u8) -> f64 {
    if exponent == u8::MAX { f64::NAN } else { power_of_two(i32::from(exponent) - Float::F32.bias()) }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Element {
    Float(Float),
    /// An f32 of which only 10 bits of fraction count.
    Xf32,
    Small(SmallFloat),
    Integer(u32, Sign),
}

impl Element {
    /// The type that a word in an opcode's name stands for. `iu8` and `iu4` are unsigned unless a modifier says otherwise.
    pub fn named(word: &str, processor: &Processor) -> Option<Element> {
        let eight_bits =
            |format: SmallFloat| Element::Small(if processor.fp8_is_fnuz { format.fnuz() } else { format });
        Some(match word {
            "f16" => Element::Float(Float::F16),
            "bf16" => Element::Float(Float::BF16),
            "f32" => Element::Float(Float::F32),
            "f64" => Element::Float(Float::F64),
            "xf32" => Element::Xf32,
            "fp8" => eight_bits(SmallFloat::FP8),
            "bf8" => eight_bits(SmallFloat::BF8),
            "fp6" => Element::Small(SmallFloat::FP6),
            "bf6" => Element::Small(SmallFloat::BF6),
            "fp4" => Element::Small(SmallFloat::FP4),
            "i32" => Element::Integer(32, Sign::Signed),
            "i8" => Element::Integer(8, Sign::Signed),
            "iu8" => Element::Integer(8, Sign::Unsigned),
            "iu4" => Element::Integer(4, Sign::Unsigned),
            _ => return None,
        })
    }

    pub fn bits(self) -> usize {
        (match self {
            Element::Float(format) => format.bits(),
            Element::Xf32 => 32,
            Element::Small(format) => 1 + format.exponent_bits + format.fraction_bits,
            Element::Integer(bits, _) => bits,
        }) as usize
    }

    /// The value of every type is exact in an f64.
    #[inline]
    pub fn decode(self, bits: u64) -> f64 {
        match self {
            Element::Float(format) => format.to_f64(bits),
            Element::Xf32 => Float::F32.to_f64(bits & !0x1fff),
            Element::Small(format) => format.decode(bits),
            Element::Integer(width, sign) => sign.extend(bits, width) as f64,
        }
    }

    /// Rounds to nearest. An integer wraps, unless it saturates.
    #[inline]
    pub fn encode(self, value: f64, overflow: Overflow) -> u64 {
        match self {
            Element::Float(Float::F64) => value.to_bits(),
            Element::Float(Float::F32) | Element::Xf32 => (value as f32).to_bits().into(),
            Element::Float(format) => format.round_f64(value, Rounding::Nearest),
            Element::Small(format) => format.encode(value, overflow, f64::round_ties_even),
            Element::Integer(..) if overflow == Overflow::Saturates => (value as i32 as u32).into(),
            Element::Integer(..) => (value as i64 as u32).into(),
        }
    }

    /// Adds the top of `random` to the bits of an f32 that do not fit, and then drops them.
    pub fn encode_stochastically(self, value: f64, overflow: Overflow, random: u32) -> u64 {
        let round = |units: f64, fraction_bits: u32| {
            let lost_bits = Float::F32.fraction_bits - fraction_bits;
            (units + f64::from(random >> (32 - lost_bits)) / power_of_two(lost_bits as i32)).floor()
        };
        match self {
            Element::Small(format) => format.encode(value, overflow, |units| round(units, format.fraction_bits)),
            Element::Float(format) if value.is_finite() => {
                let unit = power_of_two(exponent_of(value).max(1 - format.bias()) - format.fraction_bits as i32);
                self.encode((round(value.abs() / unit, format.fraction_bits) * unit).copysign(value), overflow)
            }
            _ => self.encode(value, overflow),
        }
    }
}

/// An operand that holds elements.
#[derive(Clone, Copy)]
pub enum Packed<'a> {
    /// Its dwords, from the lowest up.
    Rows(&'a [Row]),
    /// The same bits in every lane and at every dword.
    Uniform(u64),
}

impl Packed<'_> {
    /// The field of `bits` bits that starts at the bit `at`, in one lane. It may straddle two dwords.
    #[inline]
    pub fn field(self, lane: usize, at: usize, bits: usize) -> u64 {
        let window = match self {
            Packed::Rows(rows) => window_at(rows, lane, at),
            Packed::Uniform(value) => value,
        };
        window >> (at % 32) & u64::MAX >> (64 - bits)
    }
}

/// The inverse of [`Packed::field`]. The other bits stay as they are.
#[inline]
pub fn write_field(rows: &mut [Row], lane: usize, at: usize, bits: usize, value: u64) {
    let mask = u64::MAX >> (64 - bits) << (at % 32);
    let window = window_at(rows, lane, at) & !mask | value << (at % 32) & mask;
    for (row, dword) in rows[at / 32..].iter_mut().zip(halves(window)) {
        row[lane] = dword;
    }
}

/// The dword that holds a bit, with the next one if there is one.
#[inline]
fn window_at(rows: &[Row], lane: usize, at: usize) -> u64 {
    join(rows[at / 32][lane], rows.get(at / 32 + 1).map_or(0, |row| row[lane]))
}
