//! NumPy's `.npy` files: a magic string, a version, a header in Python's syntax, and then the array's bytes.
//!
//! A header looks like `{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }`.

use super::bits::read_le;

const MAGIC: &[u8] = b"\x93NUMPY";
/// The data starts on a multiple of this.
const DATA_ALIGNMENT: usize = 64;
/// NumPy's own limit.
const MOST_AXES: usize = 64;

/// The order of an array's elements in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// The last index changes fastest, as in C.
    Rows,
    /// The first index changes fastest, as in Fortran. NumPy saves a transposed array so.
    Columns,
}

#[derive(Clone)]
pub struct Header {
    /// The type of an element, such as `<f4`.
    pub descr: String,
    pub order: Order,
    pub shape: Vec<usize>,
}

impl Header {
    /// A file's header, and the data that follows it.
    pub fn read(file: &[u8]) -> Result<(Header, &[u8]), String> {
        let (text, data) = split_header(file).ok_or("it is not a NumPy file of version 1 to 3")?;
        let descr = value_of(text, "descr").and_then(quoted).ok_or("the array's elements are not plain numbers")?;
        let is_fortran = value_of(text, "fortran_order").is_some_and(|value| value.starts_with("True"));
        let order = if is_fortran { Order::Columns } else { Order::Rows };
        let header = value_of(text, "shape").and_then(sizes).map(|shape| Header { descr: descr.into(), order, shape });
        let header = header.filter(|header| header.shape.len() <= MOST_AXES && header.elements().is_some());
        Ok((header.ok_or("the array has no valid shape")?, data))
    }

    /// The product of the shape's sizes, unless it overflows.
    pub fn elements(&self) -> Option<usize> {
        self.shape.iter().try_fold(1usize, |product, &size| product.checked_mul(size))
    }

    /// A file of version 1 with this header.
    pub fn file(&self, data: &[u8]) -> Vec<u8> {
        let is_fortran = if self.order == Order::Columns { "True" } else { "False" };
        let shape: String = self.shape.iter().map(|size| format!("{size},")).collect();
        let text = format!("{{'descr': '{}', 'fortran_order': {is_fortran}, 'shape': ({shape}), }}", self.descr);

        // The version and the length take two bytes each. Spaces and a newline pad the text.
        let start = MAGIC.len() + 4;
        let length = (start + text.len() + 1).next_multiple_of(DATA_ALIGNMENT) - start;
        let text = format!("{text:width$}\n", width = length - 1);
        [MAGIC, &[1, 0], &(length as u16).to_le_bytes(), text.as_bytes(), data].concat()
    }

    /// Where this array keeps the element that comes at `position` in the given order.
    pub fn place(&self, position: usize, order: Order) -> usize {
        if order == self.order {
            return position;
        }
        // A position is a number whose digits are the indices. The other order has the same digits in reverse.
        let (mut rest, mut place) = (position, 0);
        for step in 0..self.shape.len() {
            let size = self.shape[if order == Order::Columns { step } else { self.shape.len() - 1 - step }];
            place = place * size + rest % size;
            rest /= size;
        }
        place
    }
}

fn split_header(file: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = match file.strip_prefix(MAGIC)? {
        [1, _minor_version, rest @ ..] => rest.split_at_checked(2)?,
        [2 | 3, _minor_version, rest @ ..] => rest.split_at_checked(4)?,
        _ => return None,
    };
    let (header, data) = rest.split_at_checked(read_le(length) as usize)?;
    Some((str::from_utf8(header).ok()?, data))
}

/// The rest of the header, from the start of a key's value on.
fn value_of<'a>(header: &'a str, key: &str) -> Option<&'a str> {
    let (_, rest) = header.split_once(key)?;
    Some(rest.strip_prefix(['\'', '"'])?.trim_start().strip_prefix(':')?.trim_start())
}

fn quoted(value: &str) -> Option<&str> {
    let (contents, _) = value.strip_prefix(['\'', '"'])?.split_once(['\'', '"'])?;
    Some(contents)
}

/// A tuple of sizes. Python 2 wrote an `L` after each.
fn sizes(value: &str) -> Option<Vec<usize>> {
    let (list, _) = value.strip_prefix('(')?.split_once(')')?;
    let items = list.split(',').map(str::trim).filter(|size| !size.is_empty());
    items.map(|size| size.trim_end_matches('L').parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::typed::Typed;

    fn file(header: &str, data_bytes: usize) -> Vec<u8> {
        [MAGIC, &[2, 0], &(header.len() as u32).to_le_bytes(), header.as_bytes(), &vec![0; data_bytes]].concat()
    }

    #[test]
    fn headers_give_the_type_and_the_size() {
        for (header, data_bytes, element) in [
            ("{'descr': '<f8', 'fortran_order': True, 'shape': (), }", 8, "f64"),
            ("{'descr': '|u1', 'fortran_order': False, 'shape': (2, 3), }  \n", 6, "u8"),
            (r#"{"shape":(3L,),"fortran_order":False,"descr":"<i2"}"#, 6, "i16"),
        ] {
            assert_eq!(Typed::from_npy(&file(header, data_bytes)).unwrap().element.to_string(), element);
        }
    }

    #[test]
    fn bad_files_are_refused() {
        for (header, reason) in [
            ("{'descr': '>f4', 'shape': (1,)}", "'>f4' are not supported"),
            ("{'descr': [('x', '<f4')], 'shape': (1,)}", "not plain numbers"),
            ("{'descr': '<f4', 'shape': (2,)}", "does not match"),
            ("{'descr': '<f4', 'shape': (4294967296, 4294967296)}", "no valid shape"),
        ] {
            let error = Typed::from_npy(&file(header, 4)).err().unwrap();
            assert!(error.contains(reason), "{header}: {error}");
        }
        let whole = file("{'descr': '<f4', 'shape': (1,)}", 4);
        assert!((0..whole.len()).all(|length| Typed::from_npy(&whole[..length]).is_err()));
    }
}
