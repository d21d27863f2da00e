//! Rules for dwords on the scalar unit.

use smallvec::{SmallVec, smallvec};

use super::bit_field::BitField;
use super::{Match, Selector, either_way};
use crate::dag::inst::Operand;
use crate::dag::node::{AddOrSub, End, Extreme, Node, Op, Shape, Shift};
use crate::ir::Sign;
use crate::isa::{Opcode, Opcode::*, WaveSize};

/// The scalar unit's bitwise instructions of one width.
pub struct LogicOpcodes {
    and: Opcode,
    or: Opcode,
    xor: Opcode,
    andn2: Opcode,
    orn2: Opcode,
    xnor: Opcode,
    nand: Opcode,
    nor: Opcode,
    not: Opcode,
}

impl LogicOpcodes {
    const FOR_DWORDS: LogicOpcodes = LogicOpcodes {
        and: s_and_b32,
        or: s_or_b32,
        xor: s_xor_b32,
        andn2: s_andn2_b32,
        orn2: s_orn2_b32,
        xnor: s_xnor_b32,
        nand: s_nand_b32,
        nor: s_nor_b32,
        not: s_not_b32,
    };

    pub fn for_lane_masks(wave: &WaveSize) -> LogicOpcodes {
        let WaveSize { and, or, xor, andn2, orn2, xnor, nand, nor, not, .. } = *wave;
        LogicOpcodes { and, or, xor, andn2, orn2, xnor, nand, nor, not }
    }
}

impl Selector<'_> {
    pub(super) fn select_scalar_dword(&mut self, node: Node) {
        if let Some(field) = self.as_bit_field(node)
            && field.is_two_ops
        {
            return self.scalar_bit_field(node, field);
        }

        let [a, b, c] = self.dag.first_args(node);
        match self.dag.op(node) {
            // count_ones(x.low) + count_ones(x.high)  =>  s_bcnt1_i32_b64(x)
            Op::Add if let Some(pair) = self.match_counted_pair(a, b) => {
                self.choose_plain(s_bcnt1_i32_b64, node, &[pair])
            }
            Op::Add => match either_way(a, b, |shifted, addend| self.match_scalar_shift_add(shifted, addend)) {
                Some(Match { opcode, sources }) => self.choose_plain(opcode, node, &sources),
                None => self.choose_addition(AddOrSub::Add, node, a, b),
            },
            Op::Sub => self.choose_addition(AddOrSub::Sub, node, a, b),
            Op::Mul => self.choose_plain(s_mul_i32, node, &[a, b]),
            Op::And | Op::Or | Op::Xor => {
                let (opcode, sources) = self.match_logic(node, &LogicOpcodes::FOR_DWORDS);
                self.choose(opcode, &[node.into()], &sources);
            }
            Op::Shift(Shift::Shl) => self.choose_plain(s_lshl_b32, node, &[a, b]),
            Op::Shift(Shift::LShr) => self.choose_plain(s_lshr_b32, node, &[a, b]),
            Op::Shift(Shift::AShr) => self.choose_plain(s_ashr_i32, node, &[a, b]),
            Op::Pack => match (self.dag.as_high_half(a), self.dag.as_high_half(b)) {
                // pack(x >> 16, y >> 16)  =>  s_pack_hh(x, y)
                (Some(x), Some(y)) => self.choose_plain(s_pack_hh_b32_b16, node, &[x, y]),
                // pack(a, y >> 16)  =>  s_pack_lh(a, y)
                (None, Some(y)) => self.choose_plain(s_pack_lh_b32_b16, node, &[a, y]),
                _ => self.choose_plain(s_pack_ll_b32_b16, node, &[a, b]),
            },
            Op::Select => self.scalar_select(s_cselect_b32, node, a, b.into(), c.into()),
            // smax(a, 0 - a)  =>  s_abs(a)
            Op::MinMax(Extreme::Max, Sign::Signed) if self.is_negative_of(b, a) => {
                self.choose_plain(s_abs_i32, node, &[a]);
            }
            Op::MinMax(Extreme::Min, Sign::Signed) => self.choose_plain(s_min_i32, node, &[a, b]),
            Op::MinMax(Extreme::Max, Sign::Signed) => self.choose_plain(s_max_i32, node, &[a, b]),
            Op::MinMax(Extreme::Min, Sign::Unsigned) => self.choose_plain(s_min_u32, node, &[a, b]),
            Op::MinMax(Extreme::Max, Sign::Unsigned) => self.choose_plain(s_max_u32, node, &[a, b]),
            Op::CountOnes => self.choose_plain(s_bcnt1_i32_b32, node, &[a]),
            Op::FindOne(End::Leading) => self.choose_plain(s_flbit_i32_b32, node, &[a]),
            Op::FindOne(End::Trailing) => self.choose_plain(s_ff1_i32_b32, node, &[a]),
            Op::ReverseBits => self.choose_plain(s_brev_b32, node, &[a]),
            op => unreachable!("{op:?} is not a scalar operation"),
        }
    }

    fn scalar_bit_field(&mut self, node: Node, field: BitField) {
        match (field.sign, field.offset, field.width) {
            (Sign::Signed, 0, 8) => self.choose_plain(s_sext_i32_i8, node, &[field.value]),
            (Sign::Signed, 0, 16) => self.choose_plain(s_sext_i32_i16, node, &[field.value]),
            (sign, offset, width) => {
                let opcode = if sign == Sign::Signed { s_bfe_i32 } else { s_bfe_u32 };
                let bounds = Operand::Imm((width << 16 | offset).into());
                self.choose(opcode, &[node.into()], &[field.value.into(), bounds]);
            }
        }
    }

    /// `(x << c) + addend  =>  s_lshl<c>_add(x, addend)`, for `c` from 1 to 4
    fn match_scalar_shift_add(&self, shifted: Node, addend: Node) -> Option<Match<2>> {
        let [x, count] = self.absorb(shifted, Op::SHL)?;
        let opcode = match self.dag.as_const(count)? {
            1 => s_lshl1_add_u32,
            2 => s_lshl2_add_u32,
            3 => s_lshl3_add_u32,
            4 => s_lshl4_add_u32,
            _ => return None,
        };
        opcode.exists_on(self.processor).then_some(Match { opcode, sources: [x, addend] })
    }

    fn match_counted_pair(&self, a: Node, b: Node) -> Option<Node> {
        let counted = |count, part| self.dag.matching::<1>(self.absorb::<1>(count, Op::CountOnes)?[0], Op::Part(part));
        let [whole] = either_way(a, b, |low, high| counted(low, 0).filter(|&whole| counted(high, 1) == Some(whole)))?;
        (self.dag[whole].shape == Shape::PAIR).then_some(whole)
    }

    /// Whether `node` is `0 - value`.
    fn is_negative_of(&self, node: Node, value: Node) -> bool {
        self.dag.matching(node, Op::Sub).is_some_and(|[zero, x]| self.dag.is_zero(zero) && x == value)
    }

    /// The instruction for an `And`, `Or` or `Xor` node and the complements around it.
    pub(super) fn match_logic(&self, node: Node, opcodes: &LogicOpcodes) -> (Opcode, SmallVec<[Operand; 2]>) {
        if let Some(inner) = self.as_complement(node) {
            // ~(x & y)  =>  nand(x, y), and the same for nor and xnor
            for (op, opcode) in [(Op::And, opcodes.nand), (Op::Or, opcodes.nor), (Op::Xor, opcodes.xnor)] {
                if let Some([x, y]) = self.absorb(inner, op) {
                    return (opcode, smallvec![x.into(), y.into()]);
                }
            }
            return (opcodes.not, smallvec![inner.into()]);
        }

        let (plain, with_complement) = match self.dag.op(node) {
            Op::And => (opcodes.and, opcodes.andn2),
            Op::Or => (opcodes.or, opcodes.orn2),
            _ => (opcodes.xor, opcodes.xnor),
        };
        let [a, b] = self.dag.first_args(node);
        match either_way(a, b, |x, other| Some([x, self.as_complement(other)?])) {
            // x & ~y  =>  andn2(x, y), and the same for orn2 and xnor
            Some([x, y]) => (with_complement, smallvec![x.into(), y.into()]),
            None => (plain, smallvec![a.into(), b.into()]),
        }
    }
}
