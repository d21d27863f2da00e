//! Arguments and results as people write them: `f32:2.5`, `i32[]:1,2,3`, `u8[64]`, or a `.npy` file.

use std::fmt;
use std::str::FromStr;

use super::bits::read_le;
use super::float::{Float, Rounding};
use super::{Argument, npy};

const MAX_BUFFER_BYTES: usize = 256 << 20;

/// The type of a buffer's elements.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Element {
    notation: Notation,
    bytes: usize,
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
    fn named(name: &str) -> Option<Element> {
        let (letter, bits) = name.split_at_checked(1)?;
        Element::new(letter, bits.parse().ok()?)
    }

    fn bits(self) -> usize {
        8 * self.bytes
    }

    fn truncate(self, value: u64) -> u64 {
        value & u64::MAX >> (64 - self.bits())
    }

    fn float(self) -> Option<Float> {
        match (self.notation, self.bits()) {
            (Notation::Float, 16) => Some(Float::F16),
            (Notation::Float, 32) => Some(Float::F32),
            (Notation::Float, _) => Some(Float::F64),
            _ => None,
        }
    }

    /// Reads a number, or after `0x` the element's raw bits. An integer may be in the signed or the unsigned range.
    fn parse(self, text: &str) -> Result<u64, String> {
        let integer = match (text.strip_prefix("0x"), self.float()) {
            (Some(hex), _) => i128::from_str_radix(hex, 16).ok(),
            // Going by way of f64 would round twice.
            (None, Some(Float::F32)) => text.parse().ok().map(|value: f32| value.to_bits().into()),
            (None, Some(float)) => text.parse().ok().map(|value| float.round_f64(value, Rounding::Nearest).into()),
            (None, None) => text.parse().ok(),
        };
        let range = -1 << (self.bits() - 1)..1 << self.bits();
        match integer {
            Some(integer) if range.contains(&integer) => Ok(self.truncate(integer as u64)),
            _ => Err(format!("'{text}' is no {self}")),
        }
    }

    /// Reads a list of numbers, and repeats it to fill `count` elements. One that ends in `..` counts on instead.
    fn parse_list(self, text: &str, count: Option<usize>) -> Result<Vec<u64>, String> {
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

    fn values(self, bytes: &[u8]) -> impl Iterator<Item = u64> {
        bytes.chunks_exact(self.bytes).map(read_le)
    }

    fn show(self, bits: u64) -> String {
        let unused = 64 - self.bits();
        match self.notation {
            Notation::Signed => ((bits << unused) as i64 >> unused).to_string(),
            Notation::Unsigned => bits.to_string(),
            Notation::Bits => format!("{bits:#0width$x}", width = 2 + 2 * self.bytes),
            Notation::Float if self.bytes == 8 => format!("{:?}", f64::from_bits(bits)),
            Notation::Float if self.bytes == 4 => format!("{:?}", f32::from_bits(bits as u32)),
            Notation::Float => format!("{:?}", Float::F16.to_f64(bits) as f32),
        }
    }

    /// A buffer in the syntax of an argument.
    pub fn show_buffer(self, bytes: &[u8]) -> String {
        let values: Vec<String> = self.values(bytes).map(|bits| self.show(bits)).collect();
        format!("{self}[{}]: {}", values.len(), values.join(", "))
    }

    /// Checks that a buffer starts with the listed values, bit for bit but that any NaN equals any other.
    pub fn expect(self, bytes: &[u8], list: &str) -> Result<(), String> {
        let length = bytes.len() / self.bytes;
        let expected = self.parse_list(list, if list.ends_with("..") { Some(length) } else { None })?;
        if expected.len() > length {
            return Err(format!("{} values are expected of {length} elements", expected.len()));
        }
        for (index, (got, want)) in self.values(bytes).zip(expected).enumerate() {
            let are_both_nan = self.float().is_some_and(|float| float.is_nan(got) && float.is_nan(want));
            if got != want && !are_both_nan {
                return Err(format!("element {index} is {}, not {}", self.show(got), self.show(want)));
            }
        }
        Ok(())
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", Self::LETTERS[self.notation as usize].0, self.bits())
    }
}

/// An argument that knows how to print its buffer.
#[derive(Clone)]
pub struct Typed {
    pub argument: Argument,
    pub element: Element,
}

impl Typed {
    /// Reads a NumPy array of little-endian numbers as a buffer, in the order in which the file holds them.
    pub fn from_npy(file: &[u8]) -> Result<Typed, String> {
        let array = npy::Array::read(file)?;
        let element = numpy_element(array.descr)
            .ok_or_else(|| format!("elements of type '{}' are not supported", array.descr))?;
        if array.elements.checked_mul(element.bytes) != Some(array.data.len()) {
            return Err("the array's data does not match its shape".into());
        }
        Ok(Typed { argument: Argument::Buffer(array.data.to_vec()), element })
    }

    fn untyped(argument: Argument) -> Typed {
        Typed { argument, element: Element::BYTE }
    }
}

/// Reads a NumPy type such as `<f4`: a byte order, a letter and a size in bytes.
fn numpy_element(descr: &str) -> Option<Element> {
    let (letter, bytes) = descr.strip_prefix(['<', '|'])?.split_at_checked(1)?;
    Element::new(letter, 8 * usize::from(bytes.parse::<u8>().ok()?))
}

fn parse_size(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| format!("'{text}' is not a size"))
}

impl FromStr for Typed {
    type Err = String;

    fn from_str(text: &str) -> Result<Typed, String> {
        if text == "null" {
            return Ok(Typed::untyped(Argument::Null));
        }
        if let Some(size) = text.strip_prefix("local:") {
            return Ok(Typed::untyped(Argument::Local(parse_size(size)?)));
        }

        // The rest is `name[count]:list`, where the brackets make it a buffer.
        let (head, list) = match text.split_once(':') {
            Some((head, list)) => (head, Some(list)),
            None => (text, None),
        };
        let (name, brackets) = match head.strip_suffix(']').and_then(|head| head.split_once('[')) {
            Some((name, count)) => (name, Some(count)),
            None => (head, None),
        };
        let element = Element::named(name).ok_or(
            "expected TYPE:VALUES, TYPE[]:VALUES, TYPE[COUNT], local:BYTES, null or FILE.npy, with a type such as f32",
        )?;
        let count = match brackets {
            None | Some("") => None,
            Some(count) => Some(parse_size(count)? as usize),
        };
        if count.is_some_and(|count| count > MAX_BUFFER_BYTES / element.bytes) {
            return Err(format!("a buffer may take {} MiB at most", MAX_BUFFER_BYTES >> 20));
        }

        let bytes = match (list, count) {
            (Some(list), _) => {
                let values = element.parse_list(list, count)?.into_iter();
                values.flat_map(|value| value.to_le_bytes().into_iter().take(element.bytes)).collect()
            }
            (None, Some(count)) => vec![0; count * element.bytes],
            (None, None) => return Err(format!("expected values, as in {head}:1")),
        };
        let argument = if brackets.is_some() { Argument::Buffer(bytes) } else { Argument::Value(bytes) };
        Ok(Typed { argument, element })
    }
}

impl FromStr for Argument {
    type Err = super::RunError;

    /// Reads an argument as `gcnc run` takes it, such as `f32:2.5`, `i32[]:1,2,3` or `u8[64]`.
    fn from_str(text: &str) -> Result<Argument, Self::Err> {
        text.parse().map(|typed: Typed| typed.argument).map_err(super::RunError)
    }
}
