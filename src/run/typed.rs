//! Arguments and results as people write them: `f32:2.5`, `i32[]:1,2,3`, `u8[64]`, or a `.npy` file.

use std::fmt;
use std::str::FromStr;

use super::Argument;
use super::float::{Float, Rounding};

const MAX_BUFFER_BYTES: usize = 256 << 20;

/// The type of a buffer's elements.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Element {
    kind: Kind,
    bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Signed,
    Unsigned,
    /// Unsigned, and printed in hex.
    Bits,
    Float,
}

impl Element {
    pub const BYTE: Element = Element { kind: Kind::Bits, bytes: 1 };
    const LETTERS: [(&str, Kind); 4] =
        [("i", Kind::Signed), ("u", Kind::Unsigned), ("b", Kind::Bits), ("f", Kind::Float)];

    fn new(letter: &str, bits: u64) -> Option<Element> {
        let (_, kind) = Self::LETTERS.into_iter().find(|&(other, _)| other == letter)?;
        let exists = matches!(bits, 16 | 32 | 64) || bits == 8 && kind != Kind::Float;
        exists.then_some(Element { kind, bytes: bits as usize / 8 })
    }

    fn float(self) -> Option<Float> {
        (self.kind == Kind::Float).then(|| [Float::F16, Float::F32, Float::F64][self.bytes / 4])
    }

    /// A number, or with `0x` the element's raw bits. An integer may be anywhere in the signed or the unsigned range.
    fn parse(self, text: &str) -> Result<u64, String> {
        let bits = 8 * self.bytes;
        let integer = match (text.strip_prefix("0x"), self.float()) {
            (Some(hex), _) => i128::from_str_radix(hex, 16).ok(),
            (None, Some(Float::F32)) => text.parse().ok().map(|value: f32| value.to_bits().into()),
            (None, Some(f)) => text.parse().ok().map(|value| f.round_f64(value, Rounding::Nearest).into()),
            (None, None) => text.parse().ok(),
        };
        let fitting = integer.filter(|integer| (-1 << (bits - 1)..1 << bits).contains(integer));
        fitting.map(|integer| integer as u64 & u64::MAX >> (64 - bits)).ok_or_else(|| format!("'{text}' is no {self}"))
    }

    /// A list of numbers, repeated to fill `count` elements. A last one that ends in `..` counts on from there.
    fn parse_list(self, text: &str, count: Option<usize>) -> Result<Vec<u64>, String> {
        let (list, counts_on) = text.strip_suffix("..").map_or((text, false), |list| (list, true));
        let mut values = list.split(',').map(|item| self.parse(item.trim())).collect::<Result<Vec<_>, _>>()?;
        let (given, count) = (values.len(), count.unwrap_or(values.len()));
        if given > count {
            return Err(format!("{given} values do not fit in {count} elements"));
        }
        let last = values[given - 1];
        for index in given..count {
            let distance = (index + 1 - given) as u64;
            values.push(match self.float() {
                _ if !counts_on => values[index - given],
                Some(f) => f.round_f64(f.to_f64(last) + distance as f64, Rounding::Nearest),
                None => last.wrapping_add(distance) & u64::MAX >> (64 - 8 * self.bytes),
            });
        }
        Ok(values)
    }

    fn values(self, bytes: &[u8]) -> impl Iterator<Item = u64> {
        bytes.chunks_exact(self.bytes).map(|bytes| bytes.iter().rfold(0, |value, &byte| value << 8 | u64::from(byte)))
    }

    fn show(self, bits: u64) -> String {
        let unused = 64 - 8 * self.bytes;
        match self.kind {
            Kind::Signed => ((bits << unused) as i64 >> unused).to_string(),
            Kind::Unsigned => bits.to_string(),
            Kind::Bits => format!("{bits:#0width$x}", width = 2 + 2 * self.bytes),
            Kind::Float if self.bytes == 8 => format!("{:?}", f64::from_bits(bits)),
            Kind::Float if self.bytes == 4 => format!("{:?}", f32::from_bits(bits as u32)),
            Kind::Float => format!("{:?}", Float::F16.to_f64(bits) as f32),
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
        let expected = self.parse_list(list, list.ends_with("..").then_some(length))?;
        if expected.len() > length {
            return Err(format!("{} values are expected of {length} elements", expected.len()));
        }
        let agree = |a, b| a == b || self.float().is_some_and(|f| f.is_nan(a) && f.is_nan(b));
        match self.values(bytes).zip(expected).enumerate().find(|&(_, (got, want))| !agree(got, want)) {
            Some((index, (got, want))) => {
                Err(format!("element {index} is {}, not {}", self.show(got), self.show(want)))
            }
            None => Ok(()),
        }
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", Self::LETTERS[self.kind as usize].0, 8 * self.bytes)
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
    pub fn from_npy(mut file: &[u8]) -> Result<Typed, String> {
        let header = npyz::NpyHeader::from_reader(&mut file).map_err(|error| error.to_string())?;
        let element = match header.dtype() {
            npyz::DType::Plain(ty) if ty.endianness() != npyz::Endianness::Big => {
                Element::new(ty.type_char().to_str(), ty.size_field().saturating_mul(8))
            }
            _ => None,
        };
        let element =
            element.ok_or_else(|| format!("elements of type {} are not supported", header.dtype().descr()))?;
        if header.len().checked_mul(element.bytes as u64) != Some(file.len() as u64) {
            return Err("the array's data does not match its shape".into());
        }
        Ok(Typed { argument: Argument::Buffer(file.to_vec()), element })
    }
}

impl FromStr for Typed {
    type Err = String;

    fn from_str(text: &str) -> Result<Typed, String> {
        let untyped = |argument| Ok(Typed { argument, element: Element::BYTE });
        let number = |text: &str| text.parse::<u32>().map_err(|_| format!("'{text}' is not a size"));
        let (head, list) = text.split_once(':').map_or((text, None), |(head, list)| (head, Some(list)));
        let (name, count) = match (head, list) {
            ("null", None) => return untyped(Argument::Null),
            ("local", Some(size)) => return untyped(Argument::Local(number(size)?)),
            _ => head.strip_suffix(']').and_then(|head| head.split_once('[')).unzip(),
        };
        let element = (name.unwrap_or(head).split_at_checked(1))
            .and_then(|(letter, bits)| Element::new(letter, bits.parse().ok()?))
            .ok_or("expected TYPE:VALUES, TYPE[]:VALUES, TYPE[COUNT], local:BYTES, null or FILE.npy, with a type such as f32")?;
        let length = count.filter(|count| !count.is_empty()).map(number).transpose()?.map(|count| count as usize);
        if length.is_some_and(|length| length > MAX_BUFFER_BYTES / element.bytes) {
            return Err(format!("a buffer may take {} MiB at most", MAX_BUFFER_BYTES >> 20));
        }
        let bytes = match (list, length) {
            (Some(list), _) => {
                let values = element.parse_list(list, length)?.into_iter();
                values.flat_map(|value| value.to_le_bytes().into_iter().take(element.bytes)).collect()
            }
            (None, Some(length)) => vec![0; length * element.bytes],
            (None, None) => return Err(format!("expected values, as in {head}:1")),
        };
        Ok(Typed { argument: if count.is_some() { Argument::Buffer(bytes) } else { Argument::Value(bytes) }, element })
    }
}

impl FromStr for Argument {
    type Err = super::RunError;

    /// Reads an argument as `gcnc run` takes it, such as `f32:2.5`, `i32[]:1,2,3` or `u8[64]`.
    fn from_str(text: &str) -> Result<Argument, Self::Err> {
        text.parse().map(|typed: Typed| typed.argument).map_err(super::RunError)
    }
}
