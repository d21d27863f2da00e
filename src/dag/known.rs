//! The known bits and sign bits of a new node. Whatever selection makes of a node must give exactly its 32 bits.

use super::node::{Dag, Kind, Node, Op, Shift};
use crate::fold::KnownBits;
use crate::isa::{Flags, Opcode, Type};

impl Dag<'_> {
    pub(super) fn analyse(&self, op: Op, args: &[Node], kind: Kind) -> (KnownBits, u32) {
        match kind {
            Kind::DWORD => {
                let known = self.known_dword(op, args);
                (known, known.sign_bits().max(self.sign_bits(op, args)))
            }
            Kind::PAIR => (self.known_pair(op, args), 1),
            _ => (KnownBits::unknown(32), 1),
        }
    }

    fn known_dword(&self, op: Op, args: &[Node]) -> KnownBits {
        let arg = |index: usize| self.known(args[index]);
        match op {
            Op::Const(bits) => KnownBits::constant(bits.into(), 32),
            Op::Part(index) if self[args[0]].kind == Kind::PAIR => arg(0).lshr_by(32 * u32::from(index)).trunc(32),
            // A lane's stack is aligned, and lies well below 256 KiB.
            Op::Stack(_) | Op::StackMark => KnownBits::aligned(4, 32).refine(KnownBits::at_most((1 << 18) - 1, 32)),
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
            Op::Either(_, Opcode::v_min_u32) => arg(0).umin(arg(1)),
            Op::Either(_, Opcode::v_max_u32 | Opcode::v_min_i32 | Opcode::v_max_i32) => arg(0).either(arg(1)),
            Op::Either(_, Opcode::v_bcnt_u32_b32) => KnownBits::at_most(32, 32),
            Op::Vector(Opcode::v_mbcnt_lo_u32_b32 | Opcode::v_mbcnt_hi_u32_b32) => {
                KnownBits::at_most(32, 32).add(arg(1))
            }
            Op::Vector(opcode) | Op::Clamped(opcode) | Op::Guarded(opcode) if self.clears_high_half(opcode) => {
                KnownBits::at_most(0xffff, 32)
            }
            Op::Load(access) => KnownBits::unknown(8 * u32::from(access.bytes)).zext(32),
            _ => KnownBits::unknown(32),
        }
    }

    fn clears_high_half(&self, opcode: Opcode) -> bool {
        let info = opcode.info();
        let keeps = info.has(Flags::KEEPS_HIGH_HALF) && self.target.processor.has_op_sel;
        matches!(info.operands[0].ty, Type::B16 | Type::F16) && !keeps
    }

    fn known_pair(&self, op: Op, args: &[Node]) -> KnownBits {
        let arg = |index: usize| self.known(args[index]);
        match op {
            Op::Pair => arg(0).zext(64).or(arg(1).zext(64).shl_by(32)),
            Op::Add64 => arg(0).add(arg(1)),
            Op::Sub64 => arg(0).sub(arg(1)),
            Op::MulWide { signed: false } => arg(0).zext(64).mul(arg(1).zext(64)),
            Op::MulWide { signed: true } => arg(0).sext(64).mul(arg(1).sext(64)),
            Op::Shift(shift) => shifted(shift, arg(0), arg(1)),
            _ => KnownBits::unknown(64),
        }
    }

    fn sign_bits(&self, op: Op, args: &[Node]) -> u32 {
        let arg = |index: usize| u32::from(self[args[index]].sign_bits);
        let count = || self.as_const(args[1]);
        match op {
            Op::Shift(Shift::Arithmetic) => (arg(0) + count().unwrap_or(0)).min(32),
            Op::Shift(Shift::Left) => count().map_or(1, |count| arg(0).saturating_sub(count)),
            Op::And | Op::Or | Op::Xor | Op::Either(_, Opcode::v_min_i32 | Opcode::v_max_i32) => arg(0).min(arg(1)),
            Op::Add | Op::Sub => arg(0).min(arg(1)) - 1,
            Op::Mul => (arg(0) + arg(1)).saturating_sub(33),
            Op::Select => arg(1).min(arg(2)),
            Op::ToScalar => arg(0),
            _ => 1,
        }
    }

    /// Whether a dword's value fits in this many bits.
    pub fn fits(&self, node: Node, bits: u32, signed: bool) -> bool {
        if signed { u32::from(self[node].sign_bits) > 32 - bits } else { self.known(node).active_bits() <= bits }
    }

    /// The bits of a dword that may be set.
    pub fn may_set(&self, node: Node) -> u32 {
        !self[node].zeros as u32
    }
}

fn shifted(shift: Shift, value: KnownBits, count: KnownBits) -> KnownBits {
    match shift {
        Shift::Left => value.shl(count),
        Shift::Logical => value.lshr(count),
        Shift::Arithmetic => value.ashr(count),
    }
}
