//! The generator's types and values: integers, floats, and vectors of them.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Int,
    Float,
    BFloat,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Type {
    pub encoding: Encoding,
    /// The width of a scalar, or of one lane.
    pub bits: u32,
    /// `None` for a scalar.
    pub lanes: Option<u32>,
}

pub const I1: Type = Type::int(1);
pub const I8: Type = Type::int(8);
pub const I32: Type = Type::int(32);
pub const I64: Type = Type::int(64);
pub const HALF: Type = Type::float(16);
pub const FLOAT: Type = Type::float(32);
pub const DOUBLE: Type = Type::float(64);
pub const BFLOAT: Type = Type { encoding: Encoding::BFloat, bits: 16, lanes: None };

/// No value is larger.
pub const MAX_BYTES: u32 = 64;

impl Type {
    pub const fn int(bits: u32) -> Type {
        Type { encoding: Encoding::Int, bits, lanes: None }
    }

    pub const fn float(bits: u32) -> Type {
        Type { encoding: Encoding::Float, bits, lanes: None }
    }

    /// A vector of this scalar, with these lanes or as many as fit.
    pub fn vector(self, lanes: u32) -> Type {
        Type { lanes: Some(lanes.min(MAX_BYTES * 8 / self.bits.next_power_of_two())), ..self }
    }

    pub fn scalar(self) -> Type {
        Type { lanes: None, ..self }
    }

    /// This shape with another scalar.
    pub fn with_scalar(self, scalar: Type) -> Type {
        Type { lanes: self.lanes, ..scalar }
    }

    /// This shape with integers of a width.
    pub fn with_bits(self, bits: u32) -> Type {
        self.with_scalar(Type::int(bits))
    }

    /// A scalar counts as one lane.
    pub fn lane_count(self) -> u32 {
        self.lanes.unwrap_or(1)
    }

    pub fn is_vector(self) -> bool {
        self.lanes.is_some()
    }

    pub fn is_int(self) -> bool {
        self.encoding == Encoding::Int
    }

    pub fn is_float(self) -> bool {
        !self.is_int()
    }

    /// Whether it is a scalar of 1, 2, 4 or 8 bytes.
    pub fn is_machine_scalar(self) -> bool {
        !self.is_vector() && [8, 16, 32, 64].contains(&self.bits)
    }

    /// The type that stands for this one in memory that is also read as other types: it has no padding bits.
    pub fn in_memory(self) -> Type {
        Type { bits: self.bits.next_multiple_of(8), ..self }
    }

    pub fn bytes(self) -> u32 {
        self.in_memory().bits / 8 * self.lane_count()
    }

    /// The value that has this name.
    pub fn named(self, name: &str) -> Value {
        Value { ty: self, name: name.into() }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(lanes) = self.lanes {
            return write!(out, "<{lanes} x {}>", self.scalar());
        }
        match (self.encoding, self.bits) {
            (Encoding::Int, bits) => write!(out, "i{bits}"),
            (Encoding::BFloat, _) => out.write_str("bfloat"),
            (Encoding::Float, 16) => out.write_str("half"),
            (Encoding::Float, 32) => out.write_str("float"),
            (Encoding::Float, _) => out.write_str("double"),
        }
    }
}

/// An operand. It prints with its type, and with `{:#}` without.
#[derive(Clone)]
pub struct Value {
    pub ty: Type,
    /// Its name, or the text of a constant.
    pub name: String,
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if out.alternate() { out.write_str(&self.name) } else { write!(out, "{} {}", self.ty, self.name) }
    }
}

/// How the top bit of an integer is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Signed,
    Unsigned,
}

impl Sign {
    pub fn choose<T>(self, signed: T, unsigned: T) -> T {
        match self {
            Sign::Signed => signed,
            Sign::Unsigned => unsigned,
        }
    }
}

/// It prints as the letter that it has in `sdiv` and `udiv`.
impl fmt::Display for Sign {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.choose("s", "u"))
    }
}
