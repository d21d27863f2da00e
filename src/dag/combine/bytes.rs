//! Traces each byte of a dword to its source, through masks, shifts and unions.

use crate::dag::graph::Dag;
use crate::dag::node::{Node, Op, Shift};

/// How many operations a byte is traced through, at most.
pub const MAX_TRACE_DEPTH: u32 = 5;

/// One byte of a dword. The lowest has index 0.
#[derive(Clone, Copy)]
pub struct Byte {
    pub dword: Node,
    pub index: u32,
}

impl Dag<'_> {
    /// The sources of a node's bytes, through at most `depth` operations of the current block. `None` is a zero byte.
    pub fn trace_bytes(&self, node: Node, depth: u32) -> [Option<Byte>; 4] {
        [0, 1, 2, 3].map(|index| self.trace_byte(Byte { dword: node, index }, depth))
    }

    fn trace_byte(&self, mut byte: Byte, depth: u32) -> Option<Byte> {
        if self.possible_ones_of(byte) == 0 {
            return None;
        }
        for _ in 0..depth {
            match self.byte_source(byte) {
                Some(source) if self.is_local(byte.dword) && self[source.dword].shape == self[byte.dword].shape => {
                    byte = source;
                }
                _ => break,
            }
        }
        Some(byte)
    }

    fn possible_ones_of(&self, byte: Byte) -> u32 {
        self.possible_ones(byte.dword) >> (8 * byte.index) & 0xff
    }

    /// The first byte of the half of an argument that a node's operation copies to one of its halves, if there is one.
    pub fn half_source(&self, dword: Node, is_high: bool) -> Option<Byte> {
        let index = 2 * u32::from(is_high);
        let low = self.byte_source(Byte { dword, index })?;
        let high = self.byte_source(Byte { dword, index: index + 1 })?;
        (low.dword == high.dword && low.index % 2 == 0 && high.index == low.index + 1).then_some(low)
    }

    /// The byte of an argument that a node's operation copies to this byte, if it does no more than that.
    fn byte_source(&self, Byte { dword: node, index }: Byte) -> Option<Byte> {
        let [a, b, c] = self.first_args(node);
        let of_a = Byte { dword: a, index };
        let of_b = Byte { dword: b, index };
        let whole_bytes = |count: Node| match self.as_const(count) {
            Some(bits) if bits % 8 == 0 => Some(bits / 8),
            _ => None,
        };
        match self.op(node) {
            Op::And => {
                let cleared = !(self.as_const(b)? >> (8 * index));
                if self.possible_ones_of(of_a) & cleared == 0 { Some(of_a) } else { None }
            }
            Op::Or if self.possible_ones_of(of_b) == 0 => Some(of_a),
            Op::Or if self.possible_ones_of(of_a) == 0 => Some(of_b),
            Op::Shift(Shift::Shl) => Some(Byte { dword: a, index: index.checked_sub(whole_bytes(b)?)? }),
            Op::Shift(_) => {
                let index = index + whole_bytes(b)?;
                if index < 4 { Some(Byte { dword: a, index }) } else { None }
            }
            Op::Pack => Some(Byte { dword: if index < 2 { a } else { b }, index: index % 2 }),
            Op::AlignBit => {
                let index = index + whole_bytes(c)?;
                Some(Byte { dword: if index < 4 { b } else { a }, index: index % 4 })
            }
            _ => None,
        }
    }

    /// Simplifies a union that only puts the bytes of one dword together again, as splitting a vector of i8 leaves:
    ///
    /// ```text
    /// ((x >> 8) & 0xff) | ((x >> 16) & 0xff) << 8  =>  (x >> 8) & 0xffff
    /// ```
    pub(super) fn rejoin_bytes(&mut self, union: Node) -> Node {
        let [a, b] = self.first_args(union);
        let is_disjoint_union = match self.op(union) {
            Op::Or => self.known(a).is_disjoint(self.known(b)),
            op => op == Op::Pack,
        };
        if !is_disjoint_union {
            return union;
        }

        for depth in 2..=MAX_TRACE_DEPTH {
            let bytes = self.trace_bytes(union, depth);
            if let Some(lowest) = as_shifted_dword(bytes)
                && lowest.dword != union
            {
                let shifted = self.lshr(lowest.dword, 8 * lowest.index);
                let mask = bytes.map(|byte| if byte.is_some() { 0xff } else { 0 });
                return self.and_const(shifted, u32::from_le_bytes(mask));
            }
        }
        union
    }
}

/// If all the bytes come from one dword by one shift to the right, gives the byte that the shift brings to index 0.
fn as_shifted_dword(bytes: [Option<Byte>; 4]) -> Option<Byte> {
    let mut lowest: Option<Byte> = None;
    for (position, byte) in (0..).zip(bytes) {
        let Some(Byte { dword, index }) = byte else { continue };
        let index = index.checked_sub(position)?;
        if lowest.is_some_and(|lowest| lowest.dword != dword || lowest.index != index) {
            return None;
        }
        lowest = Some(Byte { dword, index });
    }
    lowest
}
