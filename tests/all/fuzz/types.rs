//! The generator's types and values, and constants that favour the edges.

use fastrand::Rng;
use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Int,
    Float,
    BFloat,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Type {
    pub kind: Kind,
    /// Of a scalar, or of one lane.
    pub bits: u32,
    pub lanes: Option<u32>,
}

pub const I1: Type = Type::int(1);
pub const I8: Type = Type::int(8);
pub const I32: Type = Type::int(32);
pub const I64: Type = Type::int(64);
pub const FLOAT: Type = Type::float(32);

/// No value is larger.
pub const MAX_BYTES: u32 = 64;

pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

impl Type {
    pub const fn int(bits: u32) -> Type {
        Type { kind: Kind::Int, bits, lanes: None }
    }

    pub const fn float(bits: u32) -> Type {
        Type { kind: Kind::Float, bits, lanes: None }
    }

    pub fn random_scalar(rng: &mut Rng) -> Type {
        match rng.u32(..24) {
            0..=11 => Type::int(pick(rng, &[8, 8, 16, 16, 16, 32, 32, 32, 64, 64, 64, 1])),
            12 | 13 => Type::int(rng.u32(2..64)),
            14 => Type::int(pick(rng, &[24, 33, 48, 65, 96, 127, 128, 128, 160, 200])),
            15 => Type { kind: Kind::BFloat, bits: 16, lanes: None },
            _ => Type::float(pick(rng, &[16, 16, 32, 32, 32, 64])),
        }
    }

    /// A vector of this scalar, with these lanes or as many as fit.
    pub fn vector(self, lanes: u32) -> Type {
        Type { lanes: Some(lanes.min(MAX_BYTES * 8 / self.bits.next_power_of_two())), ..self }
    }

    pub fn scalar(self) -> Type {
        Type { lanes: None, ..self }
    }

    /// This shape with another scalar.
    pub fn of(self, scalar: Type) -> Type {
        Type { lanes: self.lanes, ..scalar }
    }

    pub fn with_bits(self, bits: u32) -> Type {
        self.of(Type::int(bits))
    }

    pub fn count(self) -> u32 {
        self.lanes.unwrap_or(1)
    }

    pub fn is_float(self) -> bool {
        self.kind != Kind::Int
    }

    /// The type that stands for this one in memory that is also read as other types: it has no padding bits.
    pub fn in_memory(self) -> Type {
        Type { bits: self.bits.next_multiple_of(8), ..self }
    }

    pub fn bytes(self) -> u32 {
        self.in_memory().bits / 8 * self.count()
    }

    /// The constant with the same text in each lane.
    pub fn splat(self, lane: impl fmt::Display) -> Value {
        self.by_lane(|| lane.to_string())
    }

    pub fn by_lane(self, mut lane: impl FnMut() -> String) -> Value {
        let Some(count) = self.lanes else { return Value { ty: self, name: lane() } };
        let lanes: Vec<String> = (0..count).map(|_| format!("{} {}", self.scalar(), lane())).collect();
        Value { ty: self, name: format!("<{}>", lanes.join(", ")) }
    }

    /// The low bits of a number, as the text of an integer of this width.
    pub fn int_text(self, number: i128) -> String {
        let unused = 128u32.saturating_sub(self.bits);
        if self.bits == 1 { (number & 1 == 1).to_string() } else { (number << unused >> unused).to_string() }
    }

    pub fn number(self, number: i128) -> Value {
        self.splat(self.int_text(number))
    }

    /// The text of the float of this type that is about `x`.
    pub fn float_text(self, x: f64) -> String {
        match (self.kind, self.bits) {
            (Kind::BFloat, _) => format!("0xR{:04X}", half::bf16::from_f64(x).to_bits()),
            (_, 16) => format!("0xH{:04X}", half::f16::from_f64(x).to_bits()),
            (_, 32) => format!("0x{:016X}", f64::from(x as f32).to_bits()),
            _ => format!("0x{:016X}", x.to_bits()),
        }
    }

    pub fn real(self, x: f64) -> Value {
        self.splat(self.float_text(x))
    }

    pub fn constant(self, rng: &mut Rng) -> Value {
        let is_splat = rng.bool();
        let mut lane =
            || if self.is_float() { self.float_text(edge_float(rng)) } else { self.int_text(edge_int(rng, self.bits)) };
        if is_splat { self.splat(lane()) } else { self.by_lane(lane) }
    }

    /// The bytes of a value, with the padding that it has as a kernel's argument.
    pub fn random_argument(self, rng: &mut Rng) -> Vec<u8> {
        let align = self.bytes().next_power_of_two().min(if self.lanes.is_some() { MAX_BYTES } else { 8 });
        let mut bytes: Vec<u8> = (0..self.count()).flat_map(|_| self.random_bytes(rng)).collect();
        bytes.resize(self.bytes().next_multiple_of(align) as usize, 0);
        bytes
    }

    /// The bytes of one lane.
    pub fn random_bytes(self, rng: &mut Rng) -> Vec<u8> {
        let bits = match (self.kind, self.bits) {
            (Kind::Int, _) => edge_int(rng, self.bits),
            _ if rng.u8(..4) == 0 => rng.i128(..),
            (Kind::BFloat, _) => half::bf16::from_f64(edge_float(rng)).to_bits().into(),
            (_, 16) => half::f16::from_f64(edge_float(rng)).to_bits().into(),
            (_, 32) => (edge_float(rng) as f32).to_bits().into(),
            _ => edge_float(rng).to_bits().into(),
        };
        bits.to_le_bytes().into_iter().cycle().take(self.scalar().bytes() as usize).collect()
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
        6 => (0..bits.div_ceil(8)).fold(0, |mask, _| mask << 8 | pick(rng, &[0, 0xff])),
        7 => sign * (rng.i128(..) & ((1 << exponent) - 1)),
        8 if bits == 32 => (edge_float(rng) as f32).to_bits().into(),
        _ => rng.i128(..),
    }
}

fn edge_float(rng: &mut Rng) -> f64 {
    let limits = [-1074, -1022, -149, -133, -126, -24, -14, 15, 16, 24, 31, 32, 52, 63, 64, 127, 1023];
    let size = match rng.u32(..16) {
        0..=4 => pick(rng, &[0.0, 0.0, 0.5, 1.0, 1.0, 2.0, 4.0, 0.5 / std::f64::consts::PI]),
        5 => pick(rng, &[f64::INFINITY, f64::NAN, 65504.0, f32::MAX.into(), f64::MAX]),
        6 | 7 => f64::from(pick(rng, &limits)).exp2() * pick(rng, &[1.0, 1.5, 1.0 - f64::EPSILON, 1.000_488_282]),
        8..=11 => f64::from(rng.u32(..600)) / 2.0,
        _ => rng.f64() * f64::from(rng.i32(-12..20)).exp2(),
    };
    if rng.u8(..3) == 0 { -size } else { size }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (self.lanes, self.kind, self.bits) {
            (Some(lanes), ..) => write!(out, "<{lanes} x {}>", self.scalar()),
            (_, Kind::Int, bits) => write!(out, "i{bits}"),
            (_, Kind::BFloat, _) => out.write_str("bfloat"),
            (.., 16) => out.write_str("half"),
            (.., 32) => out.write_str("float"),
            _ => out.write_str("double"),
        }
    }
}

/// It prints with its type, and with `{:#}` without.
#[derive(Clone)]
pub struct Value {
    pub ty: Type,
    pub name: String,
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if out.alternate() { out.write_str(&self.name) } else { write!(out, "{} {}", self.ty, self.name) }
    }
}
