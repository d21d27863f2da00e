//! Small helpers for the raw bits and little-endian bytes that the emulator and the interpreter both handle.

use crate::ir::Sign;

impl Sign {
    /// The low `width` bits of a value as a number. The width is 1 to 64.
    #[inline]
    pub fn extend(self, value: u64, width: u32) -> i64 {
        let unused = u64::BITS - width;
        match self {
            Sign::Signed => (value << unused) as i64 >> unused,
            Sign::Unsigned => (value << unused >> unused) as i64,
        }
    }
}

/// The low and the high dword.
#[inline]
pub fn halves(value: u64) -> [u32; 2] {
    [value as u32, (value >> 32) as u32]
}

#[inline]
pub fn join(low: u32, high: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

#[inline]
pub fn has_bit(mask: impl Into<u64>, index: usize) -> bool {
    mask.into() >> index & 1 != 0
}

/// The number that up to eight bytes hold.
pub fn read_le(bytes: &[u8]) -> u64 {
    let mut word = [0; 8];
    word[..bytes.len()].copy_from_slice(bytes);
    u64::from_le_bytes(word)
}

/// Fills up to eight bytes with the low bytes of a number.
pub fn write_le(bytes: &mut [u8], value: u64) {
    bytes.copy_from_slice(&value.to_le_bytes()[..bytes.len()]);
}
