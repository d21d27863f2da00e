//! Reads NumPy's `.npy` files: a magic string, a version, a header in Python's syntax, and then the array's bytes.
//!
//! A header looks like `{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }`.

use super::bits::read_le;

const MAGIC: &[u8] = b"\x93NUMPY";

pub struct Array<'a> {
    /// The type of an element, such as `<f4`.
    pub descr: &'a str,
    /// The product of the shape's sizes.
    pub elements: usize,
    pub data: &'a [u8],
}

impl<'a> Array<'a> {
    pub fn read(file: &'a [u8]) -> Result<Array<'a>, String> {
        let (header, data) = split_header(file).ok_or("it is not a NumPy file of version 1 to 3")?;
        let descr = value_of(header, "descr").and_then(quoted).ok_or("the array's elements are not plain numbers")?;
        let elements = value_of(header, "shape").and_then(product).ok_or("the array has no valid shape")?;
        Ok(Array { descr, elements, data })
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

/// The product of a tuple of sizes. Python 2 wrote an `L` after each.
fn product(value: &str) -> Option<usize> {
    let (sizes, _) = value.strip_prefix('(')?.split_once(')')?;
    let mut product = 1usize;
    for size in sizes.split(',').map(str::trim).filter(|size| !size.is_empty()) {
        product = product.checked_mul(size.trim_end_matches('L').parse().ok()?)?;
    }
    Some(product)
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
