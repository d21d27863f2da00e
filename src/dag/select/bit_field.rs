//! Recognises a node that extracts a bit field. A rule may then use `bfe`, SDWA, or a narrower load.

use super::Selector;
use crate::dag::node::{Node, Op, Shift};
use crate::ir::Sign;

/// The `width` bits of `value` from bit `offset` up, extended to a dword.
#[derive(Clone, Copy)]
pub struct BitField {
    pub value: Node,
    pub offset: u32,
    pub width: u32,
    pub sign: Sign,
    /// The extraction is two operations, so one instruction for it is a gain.
    pub is_two_ops: bool,
}

/// Matches `2^n - 1` with `n > 0`, and gives `n`.
fn low_mask_width(mask: u32) -> Option<u32> {
    if mask != 0 && mask & mask.wrapping_add(1) == 0 { Some(mask.count_ones()) } else { None }
}

impl Selector<'_> {
    pub(super) fn as_bit_field(&self, node: Node) -> Option<BitField> {
        let op = self.dag.op(node);
        match op {
            Op::And => {
                let (inner, mask) = self.dag.matching_const(node, op)?;
                Some(self.masked_field(inner, low_mask_width(mask)?))
            }
            Op::Shift(shift @ (Shift::LShr | Shift::AShr)) => {
                let (inner, count) = self.dag.matching_const(node, op)?;
                Some(self.shifted_field(inner, count, shift.sign()))
            }
            _ => None,
        }
    }

    /// The field that `inner & (2^width - 1)` is.
    fn masked_field(&self, inner: Node, width: u32) -> BitField {
        // (x >> c) & (2^w - 1)  =>  bfe(x, c, w)
        if let Some((value, offset)) = self.dag.as_right_shift(inner)
            && offset + width <= 32
            && self.dag.is_local(inner)
        {
            return BitField { value, offset, width, sign: Sign::Unsigned, is_two_ops: true };
        }
        BitField { value: inner, offset: 0, width, sign: Sign::Unsigned, is_two_ops: false }
    }

    /// The field that `inner >> count` is.
    fn shifted_field(&self, inner: Node, count: u32, sign: Sign) -> BitField {
        // (x << l) >> c  =>  bfe(x, c - l, 32 - c), where l <= c; also for >>s
        if let Some((value, left)) = self.dag.matching_const(inner, Op::SHL)
            && left <= count
        {
            return BitField { value, offset: count - left, width: 32 - count, sign, is_two_ops: true };
        }
        // (x & m) >> c  =>  bfe(x, c, w), where m >> c is 2^w - 1
        if sign == Sign::Unsigned
            && let Some((value, mask)) = self.dag.matching_const(inner, Op::And)
            && let Some(width) = low_mask_width(mask >> count)
        {
            return BitField { value, offset: count, width, sign, is_two_ops: true };
        }
        BitField { value: inner, offset: count, width: 32 - count, sign, is_two_ops: false }
    }
}
