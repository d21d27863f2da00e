//! Constants as text and as bytes. The random ones favour the edges, where compilers and hardware have special cases.

use super::types::{Encoding, MAX_BYTES, Type, Value};
use fastrand::Rng;
use half::{bf16, f16};

pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

pub fn chance(rng: &mut Rng, percent: u32) -> bool {
    rng.u32(..100) < percent
}

impl Type {
    /// The constant whose lanes have these texts.
    pub fn by_lane(self, mut lane: impl FnMut() -> String) -> Value {
        let Some(count) = self.lanes else { return Value { ty: self, name: lane() } };
        let mut lanes = Vec::new();
        for _ in 0..count {
            lanes.push(format!("{} {}", self.scalar(), lane()));
        }
        Value { ty: self, name: format!("<{}>", lanes.join(", ")) }
    }

    /// The constant with the same text in each lane.
    pub fn splat(self, lane: &str) -> Value {
        self.by_lane(|| lane.into())
    }

    /// The low bits of a number, as the text of an integer of this width.
    pub fn int_text(self, number: i128) -> String {
        if self.bits == 1 {
            return (number & 1 == 1).to_string();
        }
        let unused = i128::BITS.saturating_sub(self.bits);
        (number << unused >> unused).to_string()
    }

    pub fn number(self, number: impl Into<i128>) -> Value {
        self.splat(&self.int_text(number.into()))
    }

    /// The bits of the float of this type that is nearest to `x`.
    fn float_bits(self, x: f64) -> u64 {
        match (self.encoding, self.bits) {
            (Encoding::BFloat, _) => bf16::from_f64(x).to_bits().into(),
            (_, 16) => f16::from_f64(x).to_bits().into(),
            (_, 32) => (x as f32).to_bits().into(),
            _ => x.to_bits(),
        }
    }

    fn float_text(self, x: f64) -> String {
        match (self.encoding, self.bits) {
            (Encoding::BFloat, _) => format!("0xR{:04X}", self.float_bits(x)),
            (_, 16) => format!("0xH{:04X}", self.float_bits(x)),
            // The IR writes a float with the bits of the equal double.
            (_, 32) => format!("0x{:016X}", f64::from(x as f32).to_bits()),
            _ => format!("0x{:016X}", x.to_bits()),
        }
    }

    pub fn real(self, x: f64) -> Value {
        self.splat(&self.float_text(x))
    }

    pub fn random_constant(self, rng: &mut Rng) -> Value {
        if rng.bool() { self.splat(&self.random_lane_text(rng)) } else { self.by_lane(|| self.random_lane_text(rng)) }
    }

    fn random_lane_text(self, rng: &mut Rng) -> String {
        if self.is_float() { self.float_text(edge_float(rng)) } else { self.int_text(edge_int(rng, self.bits)) }
    }

    /// The bytes of a value, with the padding that it has as a kernel's argument.
    pub fn random_argument(self, rng: &mut Rng) -> Vec<u8> {
        let mut bytes = Vec::new();
        for _ in 0..self.lane_count() {
            self.append_random_lane(rng, &mut bytes);
        }
        let align = self.bytes().next_power_of_two().min(if self.is_vector() { MAX_BYTES } else { 8 });
        bytes.resize(self.bytes().next_multiple_of(align) as usize, 0);
        bytes
    }

    pub fn append_random_lane(self, rng: &mut Rng, bytes: &mut Vec<u8>) {
        let bits = if self.is_int() {
            edge_int(rng, self.bits)
        } else if chance(rng, 25) {
            rng.i128(..)
        } else {
            self.float_bits(edge_float(rng)).into()
        };
        bytes.extend(bits.to_le_bytes().into_iter().cycle().take(self.scalar().bytes() as usize));
    }
}

/// Inline constants and their neighbours, masks, powers of two and the type's limits.
pub fn edge_int(rng: &mut Rng, bits: u32) -> i128 {
    let bits = bits.min(127);
    let exponent = if rng.bool() { pick(rng, &[7, 8, 15, 16, 23, 24, 31, 32, 63, 64]) } else { rng.u32(..bits) };
    let sign = pick(rng, &[1, 1, 1, -1]);
    match rng.u32(..10) {
        0 => rng.i128(-1..=2),
        1 | 2 => rng.i128(-18..=66),
        3 | 4 => sign * (1 << exponent) - pick(rng, &[0, 0, 1, 1, 1, -1]),
        5 => (1 << (bits - 1)) - rng.i128(0..=1),
        6 => byte_mask(rng),
        7 => sign * (rng.i128(..) & ((1 << exponent) - 1)),
        8 if bits == 32 => (edge_float(rng) as f32).to_bits().into(),
        _ => rng.i128(..),
    }
}

/// A number each of whose bytes is 0 or 0xff.
fn byte_mask(rng: &mut Rng) -> i128 {
    i128::from_le_bytes(std::array::from_fn(|_| pick(rng, &[0, 0xff])))
}

fn edge_float(rng: &mut Rng) -> f64 {
    /// The exponents at which some float or integer type ends, or its denormals begin.
    const LIMITS: [i32; 17] = [-1074, -1022, -149, -133, -126, -24, -14, 15, 16, 24, 31, 32, 52, 63, 64, 127, 1023];
    /// The last is just above halfway between two halves.
    const SIGNIFICANDS: [f64; 4] = [1.0, 1.5, 1.0 - f64::EPSILON, 1.000_488_282];
    const INLINE_CONSTANTS: [f64; 8] = [0.0, 0.0, 0.5, 1.0, 1.0, 2.0, 4.0, 0.5 / std::f64::consts::PI];

    let size = match rng.u32(..16) {
        0..=4 => pick(rng, &INLINE_CONSTANTS),
        5 => pick(rng, &[f64::INFINITY, f64::NAN, f16::MAX.into(), f32::MAX.into(), f64::MAX]),
        6 | 7 => f64::from(pick(rng, &LIMITS)).exp2() * pick(rng, &SIGNIFICANDS),
        8..=11 => f64::from(rng.u32(..600)) / 2.0,
        _ => rng.f64() * f64::from(rng.i32(-12..20)).exp2(),
    };
    if chance(rng, 33) { -size } else { size }
}
