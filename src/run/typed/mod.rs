//! Arguments and results as people write them: `f32:2.5`, `i32[]:1,2,3`, `u8[64]`, or a `.npy` file.

mod element;
mod expected;

use std::str::FromStr;

use super::Argument;
use super::npy::{Header, Order};
pub use element::{Element, Length};
pub use expected::{Expected, Tolerance};

pub const MAX_BUFFER_BYTES: usize = 256 << 20;

/// An argument that knows how to print and save its buffer.
#[derive(Clone)]
pub struct Typed {
    pub argument: Argument,
    pub element: Element,
    /// That of the NumPy file which the buffer came from.
    header: Option<Header>,
}

impl Typed {
    /// Reads a NumPy array of little-endian numbers as a buffer, in the order in which the file holds them.
    pub fn from_npy(file: &[u8]) -> Result<Typed, String> {
        let (header, data) = Header::read(file)?;
        let element = Element::from_numpy(&header.descr)
            .ok_or_else(|| format!("elements of type '{}' are not supported", header.descr))?;
        if header.elements().and_then(|count| count.checked_mul(element.bytes)) != Some(data.len()) {
            return Err("the array's data does not match its shape".into());
        }
        Ok(Typed { argument: Argument::Buffer(data.to_vec()), element, header: Some(header) })
    }

    /// A NumPy file of this buffer's final bytes. A buffer that came from such a file keeps its shape.
    pub fn to_npy(&self, bytes: &[u8]) -> Vec<u8> {
        let flat = || Header {
            descr: self.element.numpy_name(),
            order: Order::Rows,
            shape: vec![bytes.len() / self.element.bytes],
        };
        self.header.clone().unwrap_or_else(flat).file(bytes)
    }

    pub fn untyped(argument: Argument) -> Typed {
        Typed { argument, element: Element::BYTE, header: None }
    }

    /// The bytes of a value or of a buffer.
    pub fn bytes(&self) -> Option<&[u8]> {
        match &self.argument {
            Argument::Value(bytes) | Argument::Buffer(bytes) => Some(bytes),
            _ => None,
        }
    }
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
        Ok(Typed { argument, element, header: None })
    }
}

impl FromStr for Argument {
    type Err = super::RunError;

    /// Reads an argument as `gcnc run` takes it, such as `f32:2.5`, `i32[]:1,2,3` or `u8[64]`.
    fn from_str(text: &str) -> Result<Argument, Self::Err> {
        text.parse().map(|typed: Typed| typed.argument).map_err(super::RunError)
    }
}
