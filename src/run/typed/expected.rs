//! Judges a buffer by the values that it should hold.

use super::{Element, Typed};
use crate::run::float::Float;
use crate::run::npy::Order;

/// What a buffer should hold.
#[derive(Clone)]
pub enum Expected {
    /// Its first values, written like an argument's.
    List(String),
    /// All of its values, from a NumPy file.
    Array(Typed),
}

/// How far a float may be from its expected value. It must be within the first two together, or within the last.
#[derive(Clone, Copy)]
pub struct Tolerance {
    pub absolute: f64,
    /// As a share of the expected value.
    pub relative: f64,
    pub ulps: u64,
}

impl Tolerance {
    /// Any NaN equals any other, and an infinity only itself.
    fn allows(self, float: Float, got: u64, want: u64) -> bool {
        if !float.is_finite(got) || !float.is_finite(want) {
            return float.is_nan(got) && float.is_nan(want);
        }
        // Counted so, -0 is next to 0.
        let rank = |bits: u64| if bits == float.abs(bits) { bits as i64 } else { -1 - float.abs(bits) as i64 };
        if rank(got).abs_diff(rank(want)) <= self.ulps {
            return true;
        }
        let (got, want) = (float.to_f64(got), float.to_f64(want));
        let has_margin = self.absolute > 0.0 || self.relative > 0.0;
        has_margin && (got - want).abs() <= self.absolute + self.relative * want.abs()
    }
}

impl Expected {
    /// Checks the final bytes of an argument's buffer.
    pub fn check(&self, argument: &Typed, bytes: &[u8], tolerance: Tolerance) -> Result<(), String> {
        let element = match self {
            // A buffer of bare bytes, as a launch file gives in hex, takes the array's type.
            Expected::Array(array) if argument.element == Element::BYTE => array.element,
            _ => argument.element,
        };
        let expected = match self {
            Expected::List(list) => listed_values(list, element, bytes.len() / element.bytes)?,
            Expected::Array(array) => {
                let order = argument.header.as_ref().map_or(Order::Rows, |header| header.order);
                array_values(array, element, order, bytes.len())?
            }
        };

        let agree = |got, want| got == want || element.float().is_some_and(|float| tolerance.allows(float, got, want));
        let pairs = element.values(bytes).zip(expected.iter().copied()).enumerate();
        let mut wrong = pairs.filter(|&(_, (got, want))| !agree(got, want));
        let Some((index, (got, want))) = wrong.next() else { return Ok(()) };
        let first = format!("element {index} is {}, not {}", element.show(got), element.show(want));
        match wrong.count() {
            0 => Err(first),
            others => Err(format!("{first}; {} of {} elements differ", 1 + others, expected.len())),
        }
    }
}

fn listed_values(list: &str, element: Element, length: usize) -> Result<Vec<u64>, String> {
    let values = element.parse_list(list, list.ends_with("..").then_some(length))?;
    if values.len() > length {
        return Err(format!("{} values are expected of {length} elements", values.len()));
    }
    Ok(values)
}

/// An array's values, in the type and the order of a buffer's.
fn array_values(array: &Typed, element: Element, order: Order, buffer_bytes: usize) -> Result<Vec<u64>, String> {
    let values: Vec<u64> = array.element.values(array.bytes().unwrap_or_default()).collect();
    if values.len() * element.bytes != buffer_bytes {
        let length = buffer_bytes as f64 / element.bytes as f64;
        return Err(format!("the buffer has {length} elements, and the expected array has {}", values.len()));
    }
    let place = |position| array.header.as_ref().map_or(position, |header| header.place(position, order));
    (0..values.len()).map(|position| element.convert(values[place(position)], array.element)).collect()
}
