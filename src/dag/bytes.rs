//! Where each byte of a dword comes from, through masks, shifts and unions.

use super::node::{Dag, Node, Op, Shift};

/// How many operations a byte is traced through.
pub const BYTE_DEPTH: u32 = 5;

/// A byte of another dword, or `None` for zero.
pub type Byte = Option<(Node, u32)>;

impl Dag<'_> {
    fn may_set_byte(&self, node: Node, index: u32) -> u32 {
        self.may_set(node) >> (8 * index) & 0xff
    }

    /// The sources of a node's bytes, from the lowest, through at most `depth` operations of the current block.
    pub fn bytes(&self, node: Node, depth: u32) -> [Byte; 4] {
        [0, 1, 2, 3].map(|index| {
            let step =
                |&(node, index): &(Node, u32)| self.byte_source(node, index).filter(|_| self[node].block == self.block);
            let first = (self.may_set_byte(node, index) != 0).then_some((node, index));
            std::iter::successors(first, step).take(1 + depth as usize).last()
        })
    }

    fn byte_source(&self, node: Node, index: u32) -> Byte {
        let (a, b) = (self.arg(node, 0), self.arg(node, 1));
        let whole_bytes = |count: Node| self.as_const(count).filter(|count| count % 8 == 0).map(|count| count / 8);
        match self.op(node) {
            Op::And => (self.may_set_byte(a, index) & !(self.as_const(b)? >> (8 * index)) == 0).then_some((a, index)),
            Op::Or if self.may_set_byte(b, index) == 0 => Some((a, index)),
            Op::Or if self.may_set_byte(a, index) == 0 => Some((b, index)),
            Op::Shift(Shift::Left) => Some((a, index.checked_sub(whole_bytes(b)?)?)),
            Op::Shift(_) => Some((a, index + whole_bytes(b)?)).filter(|&(_, index)| index < 4),
            Op::Pack => Some((if index < 2 { a } else { b }, index % 2)),
            Op::AlignBit => {
                whole_bytes(self.arg(node, 2)).map(|count| (if index + count < 4 { b } else { a }, (index + count) % 4))
            }
            _ => None,
        }
        .filter(|&(source, _)| self[source].kind == self[node].kind)
    }

    /// A union that only puts one dword's bytes together again, as a mask of that dword; else the union itself.
    pub(super) fn rejoined(&mut self, union: Node) -> Node {
        if !matches!(self.op(union), Op::Or | Op::Pack)
            || self.op(union) == Op::Or && !self.known(self.arg(union, 0)).is_disjoint(self.known(self.arg(union, 1)))
        {
            return union;
        }
        for depth in 2..=BYTE_DEPTH {
            let bytes = self.bytes(union, depth);
            let mut moves =
                (0..).zip(bytes).filter_map(|(to, byte)| byte.map(|(source, from)| (source, from.checked_sub(to))));
            if let Some(first @ (source, Some(count))) = moves.next()
                && source != union
                && moves.all(|other| other == first)
            {
                let shifted = self.shift_by(Shift::Logical, source, 8 * count);
                return self.mask(shifted, u32::from_le_bytes(bytes.map(|byte| if byte.is_some() { 0xff } else { 0 })));
            }
        }
        union
    }
}
