//! The types of numbers in arguments and results, such as `f32`, and how each is read and printed.

use std::fmt;

use crate::ir::Sign;
use crate::run::bits::read_le;
use crate::run::float::{Float, Rounding};

/// A buffer of more elements prints abridged.
const MOST_SHOWN: usize = 256;
const SHOWN_AT_EACH_END: usize = 4;

/// How much of a long buffer is printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Length {
    Abridged,
    Whole,
}

/// The type of a buffer's elements.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Element {
    notation: Notation,
    pub(super) bytes: usize,
}

/// How an element is written, in the order of [`Element::LETTERS`].
#[derive(Clone, Copy, PartialEq, Eq)]
enum Notation {
    Signed,
    Unsigned,
    /// Unsigned, and printed in hex.
    Bits,
    Float,
}

impl Element {
    pub const BYTE: Element = Element { notation: Notation::Bits, bytes: 1 };
    const LETTERS: [(&str, Notation); 4] =
        [("i", Notation::Signed), ("u", Notation::Unsigned), ("b", Notation::Bits), ("f", Notation::Float)];

    fn new(letter: &str, bits: usize) -> Option<Element> {
        let (_, notation) = Self::LETTERS.into_iter().find(|&(other, _)| other == letter)?;
        match bits {
            8 if notation == Notation::Float => None,
            8 | 16 | 32 | 64 => Some(Element { notation, bytes: bits / 8 }),
            _ => None,
        }
    }

    /// Reads a name such as `f32`.
    pub(super) fn named(name: &str) -> Option<Element> {
        let (letter, bits) = name.split_at_checked(1)?;
        Element::new(letter, bits.parse().ok()?)
    }

    /// Reads a NumPy type such as `<f4`: a byte order, a letter and a size in bytes.
    pub(super) fn from_numpy(descr: &str) -> Option<Element> {
        let (letter, bytes) = descr.strip_prefix(['<', '|'])?.split_at_checked(1)?;
        Element::new(letter, 8 * usize::from(bytes.parse::<u8>().ok()?))
    }

    pub(super) fn numpy_name(self) -> String {
        let letter = match self.notation {
            Notation::Signed => 'i',
            Notation::Unsigned | Notation::Bits => 'u',
            Notation::Float => 'f',
        };
        format!("{}{letter}{}", if self.bytes == 1 { '|' } else { '<' }, self.bytes)
    }

    fn bits(self) -> usize {
        8 * self.bytes
    }

    fn truncate(self, value: u64) -> u64 {
        value & u64::MAX >> (64 - self.bits())
    }

    pub(super) fn float(self) -> Option<Float> {
        match (self.notation, self.bits()) {
            (Notation::Float, 16) => Some(Float::F16),
            (Notation::Float, 32) => Some(Float::F32),
            (Notation::Float, _) => Some(Float::F64),
            _ => None,
        }
    }

    /// Reads a number, or after `0x` the element's raw bits.
    fn parse(self, text: &str) -> Result<u64, String> {
        let integer = match (text.strip_prefix("0x"), self.float()) {
            (Some(hex), _) => i128::from_str_radix(hex, 16).ok(),
            // Going by way of f64 would round twice.
            (None, Some(Float::F32)) => text.parse().ok().map(|value: f32| value.to_bits().into()),
            (None, Some(float)) => text.parse().ok().map(|value| float.round_f64(value, Rounding::Nearest).into()),
            (None, None) => text.parse().ok(),
        };
        integer.and_then(|integer| self.fit(integer)).ok_or_else(|| format!("'{text}' is no {self}"))
    }

    /// The bits of an integer that is in the signed or the unsigned range.
    fn fit(self, integer: i128) -> Option<u64> {
        let range = -1 << (self.bits() - 1)..1 << self.bits();
        range.contains(&integer).then(|| self.truncate(integer as u64))
    }

    fn integer(self, bits: u64) -> i128 {
        if self.notation == Notation::Signed {
            Sign::Signed.extend(bits, self.bits() as u32).into()
        } else {
            bits.into()
        }
    }

    /// Reads a list of numbers, and repeats it to fill `count` elements. One that ends in `..` counts on instead.
    pub(super) fn parse_list(self, text: &str, count: Option<usize>) -> Result<Vec<u64>, String> {
        let counts_on = text.ends_with("..");
        let list = text.strip_suffix("..").unwrap_or(text);
        let mut values = list.split(',').map(|item| self.parse(item.trim())).collect::<Result<Vec<_>, _>>()?;
        let given = values.len();
        let count = count.unwrap_or(given);
        if given > count {
            return Err(format!("{given} values do not fit in {count} elements"));
        }

        let last = values[given - 1];
        for index in given..count {
            let value = if counts_on { self.add(last, index + 1 - given) } else { values[index - given] };
            values.push(value);
        }
        Ok(values)
    }

    fn add(self, value: u64, count: usize) -> u64 {
        match self.float() {
            Some(float) => float.round_f64(float.to_f64(value) + count as f64, Rounding::Nearest),
            None => self.truncate(value.wrapping_add(count as u64)),
        }
    }

    pub(super) fn values(self, bytes: &[u8]) -> impl Iterator<Item = u64> {
        bytes.chunks_exact(self.bytes).map(read_le)
    }

    pub(super) fn show(self, bits: u64) -> String {
        match self.notation {
            Notation::Signed | Notation::Unsigned => self.integer(bits).to_string(),
            Notation::Bits => format!("{bits:#0width$x}", width = 2 + 2 * self.bytes),
            Notation::Float if self.bytes == 8 => format!("{:?}", f64::from_bits(bits)),
            Notation::Float if self.bytes == 4 => format!("{:?}", f32::from_bits(bits as u32)),
            Notation::Float => format!("{:?}", Float::F16.to_f64(bits) as f32),
        }
    }

    /// A buffer in the syntax of an argument.
    pub fn show_buffer(self, bytes: &[u8], length: Length) -> String {
        let list = |bytes: &[u8]| self.values(bytes).map(|bits| self.show(bits)).collect::<Vec<_>>().join(", ");
        let count = bytes.len() / self.bytes;
        if length == Length::Whole || count <= MOST_SHOWN {
            return format!("{self}[{count}]: {}", list(bytes));
        }
        let end = SHOWN_AT_EACH_END * self.bytes;
        format!("{self}[{count}]: {}, ..., {}", list(&bytes[..end]), list(&bytes[bytes.len() - end..]))
    }

    /// The nearest element to a value of another type. An integer must keep its value.
    pub(super) fn convert(self, bits: u64, from: Element) -> Result<u64, String> {
        let integer = match (from.float(), self.float()) {
            _ if from == self => return Ok(bits),
            (Some(from), Some(to)) => return Ok(from.convert(bits, to, Rounding::Nearest)),
            (None, Some(to)) => return Ok(to.round_f64(from.integer(bits) as f64, Rounding::Nearest)),
            (Some(from), None) => Some(from.to_f64(bits)).filter(|value| value.fract() == 0.0).map(|x| x as i128),
            (None, None) => Some(from.integer(bits)),
        };
        integer.and_then(|integer| self.fit(integer)).ok_or_else(|| format!("{} is no {self}", from.show(bits)))
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", Self::LETTERS[self.notation as usize].0, self.bits())
    }
}
