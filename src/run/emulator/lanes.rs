//! Rows, which hold a dword for each lane of a wave, and the lane masks that select from them.

use crate::run::bits::halves;

/// The lanes of the largest wave. It is a constant so that the host can vectorise the loops over a row. In a wave of 32
/// lanes, the others are never active.
pub const LANES: usize = 64;
/// The mask of all lanes in a wave of 32.
const LOW_LANES: u64 = u32::MAX as u64;

/// The contents of one VGPR.
pub use crate::run::element::Row;

/// The lanes in a mask, from the lowest up.
pub fn lanes_in(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        // The remainder changes nothing, but lets the compiler drop the bounds checks on rows.
        let lane = mask.trailing_zeros() as usize % LANES;
        mask &= mask - 1;
        Some(lane)
    })
}

/// Changes every lane of a row.
#[inline]
pub fn update(row: &mut Row, change: impl Fn(u32) -> u32) {
    for value in row {
        *value = change(*value);
    }
}

/// A row with all ones in the lanes of the mask, and zero in the others.
pub fn expand_mask(mask: u64) -> Row {
    // The host vectorises a test against this table, but not a shift by the lane's number.
    const BITS: [u32; 32] = {
        let mut bits = [0; 32];
        let mut index = 0;
        while index < 32 {
            bits[index] = 1 << index;
            index += 1;
        }
        bits
    };
    let mut row = [0; LANES];
    for (lanes, half) in row.as_chunks_mut::<32>().0.iter_mut().zip(halves(mask)) {
        for (lane, bit) in lanes.iter_mut().zip(BITS) {
            *lane = if half & bit != 0 { !0 } else { 0 };
        }
    }
    row
}

/// Copies the lanes of the mask from `source` to `target`.
#[inline]
pub fn blend(target: &mut Row, source: &Row, mask: u64) {
    if mask == u64::MAX {
        *target = *source;
        return;
    }
    if mask == LOW_LANES {
        target[..LANES / 2].copy_from_slice(&source[..LANES / 2]);
        return;
    }
    for ((target, source), chosen) in target.iter_mut().zip(source).zip(expand_mask(mask)) {
        *target = *target & !chosen | source & chosen;
    }
}
