//! Reads a `printf` format, and spells it for the code object's metadata.

use std::fmt::Write;

/// The letter that ends each conversion, in order. OpenCL has no `*`, so each takes one argument.
pub fn conversions(format: &[u8]) -> impl Iterator<Item = u8> {
    const LETTERS: &[u8] = b"%aAcdeEfFgGiopsuxX";
    let mut bytes = format.iter().copied();
    let letters = std::iter::from_fn(move || {
        bytes.find(|&byte| byte == b'%')?;
        bytes.find(|byte| LETTERS.contains(byte))
    });
    letters.filter(|&letter| letter != b'%')
}

/// `NUMBER:COUNT:SIZE:…:FORMAT`. The runtime splits this at colons and then undoes C's escapes.
pub fn describe(number: usize, sizes: &[u64], format: &[u8]) -> String {
    let mut text = format!("{number}:{}:", sizes.len());
    for size in sizes {
        write!(text, "{size}:").expect("a string has room");
    }
    for character in String::from_utf8_lossy(format).chars() {
        match character {
            '\x07' => text += "\\a",
            '\x08' => text += "\\b",
            '\x0b' => text += "\\v",
            '\x0c' => text += "\\f",
            '\n' => text += "\\n",
            '\r' => text += "\\r",
            ':' => text += "\\72",
            _ => text.push(character),
        }
    }
    text
}
