//! The known bits and sign bits of nodes, found once when a node is made.
//!
//! Combines rely on these facts, so whatever selection makes of a node must give exactly its 32 bits.

use super::graph::Dag;
use super::node::{Extreme, Node, Op, Shape, Shift};
use crate::fold::KnownBits;
use crate::ir::Sign;
use crate::isa::{Opcode, Type};

/// A lane's stack is aligned to 2^4 bytes.
const STACK_ALIGN_LOG: u32 = 4;

pub(super) struct Facts {
    pub known: KnownBits,
    pub sign_bits: u32,
}

impl Dag<'_> {
    pub fn known(&self, node: Node) -> KnownBits {
        let data = &self[node];
        KnownBits { zeros: data.zeros, ones: data.ones, width: if data.shape == Shape::PAIR { 64 } else { 32 } }
    }

    /// The bits of a dword that may be set.
    pub fn possible_ones(&self, node: Node) -> u32 {
        !self[node].zeros as u32
    }

    /// The bits of a dword that may be clear.
    pub fn possible_zeros(&self, node: Node) -> u32 {
        !self[node].ones as u32
    }

    /// Whether a dword is the extension of its low `bits` bits.
    pub fn fits(&self, node: Node, bits: u32, sign: Sign) -> bool {
        match sign {
            Sign::Signed => u32::from(self[node].sign_bits) > 32 - bits,
            Sign::Unsigned => self.known(node).active_bits() <= bits,
        }
    }

    /// Records what the IR promises about a dword or a pair. The promise must hold for every user of the node.
    pub fn assume(&mut self, node: Node, known: KnownBits) {
        let known = self.known(node).refine(known);
        let data = &mut self.nodes[node];
        data.zeros = known.zeros;
        data.ones = known.ones;
        data.sign_bits = data.sign_bits.max(known.sign_bits() as u8);
    }

    pub(super) fn analyse(&self, op: Op, args: &[Node], shape: Shape) -> Facts {
        match shape {
            Shape::DWORD => {
                let known = self.known_dword(op, args);
                Facts { known, sign_bits: known.sign_bits().max(self.sign_bits(op, args)) }
            }
            Shape::PAIR => Facts { known: self.known_pair(op, args), sign_bits: 1 },
            _ => Facts { known: KnownBits::unknown(32), sign_bits: 1 },
        }
    }

    fn known_dword(&self, op: Op, args: &[Node]) -> KnownBits {
        let arg = |index: usize| self.known(args[index]);
        match op {
            Op::Const(bits) => KnownBits::constant(bits.into(), 32),
            Op::Part(index) if self[args[0]].shape == Shape::PAIR => arg(0).lshr_by(32 * u32::from(index)).trunc(32),
            Op::Stack(_) | Op::StackSave => {
                let bound = 2 * u64::from(self.target.processor.max_scratch_bytes());
                KnownBits::aligned(STACK_ALIGN_LOG, 32).refine(KnownBits::at_most(bound, 32))
            }
            Op::Add => arg(0).add(arg(1)),
            Op::Sub => arg(0).sub(arg(1)),
            Op::Mul => arg(0).mul(arg(1)),
            Op::And => arg(0).and(arg(1)),
            Op::Or => arg(0).or(arg(1)),
            Op::Xor => arg(0).xor(arg(1)),
            Op::Shift(shift) => shifted(shift, arg(0), arg(1)),
            Op::AlignBit => match self.as_const(args[2]) {
                Some(count) => arg(0).shl_by(32 - count).or(arg(1).lshr_by(count)),
                None => KnownBits::unknown(32),
            },
            Op::Pack => arg(0).trunc(16).zext(32).or(arg(1).shl_by(16)),
            Op::Select => arg(1).either(arg(2)),
            Op::ToScalar => arg(0),
            Op::MinMax(Extreme::Min, Sign::Unsigned) => arg(0).umin(arg(1)),
            Op::MinMax(..) => arg(0).either(arg(1)),
            Op::CountOnes => KnownBits::at_most(32, 32),
            Op::Vector(Opcode::v_mbcnt_lo_u32_b32 | Opcode::v_mbcnt_hi_u32_b32) => {
                KnownBits::at_most(32, 32).add(arg(1))
            }
            Op::Vector(opcode) | Op::Clamped(opcode) | Op::Strict(opcode) if self.clears_high_half(opcode) => {
                KnownBits::at_most(0xffff, 32)
            }
            Op::Load(memory) => KnownBits::unknown(8 * u32::from(memory.bytes)).zext(32),
            _ => KnownBits::unknown(32),
        }
    }

    fn clears_high_half(&self, opcode: Opcode) -> bool {
        matches!(opcode.info().operands[0].ty, Type::B16 | Type::F16) && !opcode.keeps_other_half(self.target.processor)
    }

    fn known_pair(&self, op: Op, args: &[Node]) -> KnownBits {
        let arg = |index: usize| self.known(args[index]);
        match op {
            Op::Pair => arg(0).zext(64).or(arg(1).zext(64).shl_by(32)),
            Op::Add64 => arg(0).add(arg(1)),
            Op::Sub64 => arg(0).sub(arg(1)),
            Op::MulWide(Sign::Unsigned) => arg(0).zext(64).mul(arg(1).zext(64)),
            Op::MulWide(Sign::Signed) => arg(0).sext(64).mul(arg(1).sext(64)),
            Op::Shift(shift) => shifted(shift, arg(0), arg(1)),
            _ => KnownBits::unknown(64),
        }
    }

    fn sign_bits(&self, op: Op, args: &[Node]) -> u32 {
        let arg = |index: usize| u32::from(self[args[index]].sign_bits);
        let count = || self.as_const(args[1]);
        match op {
            Op::Shift(Shift::AShr) => (arg(0) + count().unwrap_or(0)).min(32),
            Op::Shift(Shift::Shl) => count().map_or(1, |count| arg(0).saturating_sub(count)),
            Op::And | Op::Or | Op::Xor | Op::MinMax(_, Sign::Signed) => arg(0).min(arg(1)),
            Op::Add | Op::Sub => arg(0).min(arg(1)) - 1,
            Op::Mul => (arg(0) + arg(1)).saturating_sub(33),
            Op::Select => arg(1).min(arg(2)),
            Op::ToScalar => arg(0),
            _ => 1,
        }
    }
}

fn shifted(shift: Shift, value: KnownBits, count: KnownBits) -> KnownBits {
    match shift {
        Shift::Shl => value.shl(count),
        Shift::LShr => value.lshr(count),
        Shift::AShr => value.ashr(count),
    }
}
