//! Rules for integer dwords on the vector unit. Those that absorb a node into three sources are in [`super::fuse`].

use super::memory::NarrowLoad;
use super::pair::add_opcode;
use super::{Match, Selector, either_way};
use crate::dag::node::{AddOrSub, End, Extreme, Node, Op, Shift, Unit};
use crate::ir::Sign;
use crate::isa::{Opcode, Opcode::*};

/// The opcodes of the 24-bit multiplier for one sign. It runs at the full rate, unlike the 32-bit one.
pub struct Mul24 {
    pub low: Opcode,
    pub high: Opcode,
    /// The low product plus an addend.
    pub mad: Opcode,
}

impl Selector<'_> {
    pub(super) fn select_vector_dword(&mut self, node: Node) {
        if let Some(field) = self.as_bit_field(node) {
            // bfe(load(p), 8, 8)  =>  load_byte(p + 1). The load's own rule chooses that instruction.
            if self.can_narrow_load(node, field) {
                self.narrow_loads.insert(field.value, NarrowLoad { result: node, field, low_half: None });
                return;
            }
            if field.is_two_ops {
                let opcode = if field.sign == Sign::Signed { v_bfe_i32 } else { v_bfe_u32 };
                let sources = [field.value, self.dag.int(field.offset), self.dag.int(field.width)];
                return self.choose_plain(opcode, node, &sources);
            }
        }
        if let Some([low, high]) = self.dag.matching(node, Op::Pack)
            && self.load_into_high_half(node, low, high)
        {
            return;
        }
        if let Some(inst) = self.dot_product(node) {
            return self.push(inst);
        }
        if let Some(Match { opcode, sources }) = self.match_16_bit(node) {
            return self.choose_vector(opcode, node, &sources);
        }
        if self.try_scaled_index(node) {
            return;
        }
        if let Some([a, b]) = self.dag.matching(node, Op::Add)
            && let Some(sources) = self.match_sum_with_carry(a, b)
        {
            return self.choose_vector(v_addc_co_u32, node, &sources);
        }
        if let Some(Match { opcode, sources }) = self.match_fused(node) {
            return self.choose_plain(opcode, node, &sources);
        }

        let [a, b, c] = self.dag.first_args(node);
        match self.dag.op(node) {
            Op::Add => self.vector_add(node, a, b),
            Op::Sub => self.vector_sub(node, a, b),
            Op::Mul => match self.mul24(a, b) {
                Some(opcodes) => self.choose_vector(opcodes.low, node, &[self.factor24(a), self.factor24(b)]),
                None => self.choose_vector(v_mul_lo_u32, node, &[a, b]),
            },
            Op::And => self.choose_vector(v_and_b32, node, &[a, b]),
            Op::Or => self.choose_vector(v_or_b32, node, &[a, b]),
            Op::Xor if self.as_complement(node).is_some() => self.choose_vector(v_not_b32, node, &[a]),
            Op::Xor => self.choose_vector(v_xor_b32, node, &[a, b]),
            Op::Shift(Shift::Shl) => self.choose_vector(v_lshlrev_b32, node, &[b, a]),
            Op::Shift(Shift::LShr) => self.choose_vector(v_lshrrev_b32, node, &[b, a]),
            Op::Shift(Shift::AShr) => self.choose_vector(v_ashrrev_i32, node, &[b, a]),
            Op::AlignBit => self.choose_plain(v_alignbit_b32, node, &[a, b, c]),
            Op::Pack => self.vector_pack(node, a, b),
            Op::Select => self.choose_vector(v_cndmask_b32, node, &[c, b, a]),
            Op::MinMax(Extreme::Min, Sign::Signed) => self.choose_vector(v_min_i32, node, &[a, b]),
            Op::MinMax(Extreme::Max, Sign::Signed) => self.choose_vector(v_max_i32, node, &[a, b]),
            Op::MinMax(Extreme::Min, Sign::Unsigned) => self.choose_vector(v_min_u32, node, &[a, b]),
            Op::MinMax(Extreme::Max, Sign::Unsigned) => self.choose_vector(v_max_u32, node, &[a, b]),
            Op::CountOnes => {
                let addend = self.dag.int(0);
                self.choose_plain(v_bcnt_u32_b32, node, &[a, addend]);
            }
            Op::FindOne(End::Leading) => self.choose_vector(v_ffbh_u32, node, &[a]),
            Op::FindOne(End::Trailing) => self.choose_vector(v_ffbl_b32, node, &[a]),
            Op::ReverseBits => self.choose_vector(v_bfrev_b32, node, &[a]),
            op => unreachable!("{op:?} is not an operation on dwords"),
        }
    }

    /// `(a + b) & 0xffff  =>  v_add_u16(a, b)`, and the same for `-`, `*` and `<<`
    fn match_16_bit(&self, node: Node) -> Option<Match<2>> {
        let (inner, mask) = self.dag.matching_const(node, Op::And)?;
        let clears_high_half = self.processor.has_16_bit_insts && !self.processor.keeps_high_halves;
        if mask != 0xffff || !clears_high_half || !self.is_absorbable(inner) {
            return None;
        }
        let [a, b] = self.dag.first_args(inner);
        match self.dag.op(inner) {
            Op::Add => Some(Match { opcode: v_add_u16, sources: [a, b] }),
            Op::Sub => Some(Match { opcode: v_sub_u16, sources: [a, b] }),
            Op::Mul | Op::Vector(v_mul_u32_u24) => Some(Match { opcode: v_mul_lo_u16, sources: [a, b] }),
            Op::SHL if self.dag.fits(b, 4, Sign::Unsigned) => Some(Match { opcode: v_lshlrev_b16, sources: [b, a] }),
            _ => None,
        }
    }

    /// The 24-bit multiplier's opcodes, if both factors fit it with either sign.
    pub(super) fn mul24(&self, a: Node, b: Node) -> Option<Mul24> {
        self.mul24_with_sign(a, b, Sign::Unsigned).or_else(|| self.mul24_with_sign(a, b, Sign::Signed))
    }

    pub(super) fn mul24_with_sign(&self, a: Node, b: Node, sign: Sign) -> Option<Mul24> {
        if !self.dag.fits(a, 24, sign) || !self.dag.fits(b, 24, sign) {
            return None;
        }
        Some(match sign {
            Sign::Signed => Mul24 { low: v_mul_i32_i24, high: v_mul_hi_i32_i24, mad: v_mad_i32_i24 },
            Sign::Unsigned => Mul24 { low: v_mul_u32_u24, high: v_mul_hi_u32_u24, mad: v_mad_u32_u24 },
        })
    }

    /// A factor without the extension that the 24-bit multiplier does itself.
    pub(super) fn factor24(&self, node: Node) -> Node {
        self.dag.demanded(node, 0xff_ffff)
    }

    fn vector_add(&mut self, node: Node, a: Node, b: Node) {
        if let Some(Match { opcode, sources }) = either_way(a, b, |x, step| self.match_carry(AddOrSub::Add, x, step)) {
            return self.choose_carry(opcode, node, sources);
        }
        // count_ones(x) + y  =>  v_bcnt(x, y)
        if let Some(sources) = either_way(a, b, |count, y| self.absorb(count, Op::CountOnes).map(|[x]| [x, y])) {
            return self.choose_plain(v_bcnt_u32_b32, node, &sources);
        }
        if self.try_multiply_add(node, a, b) {
            return;
        }
        let [a, b] = self.add_uniform_terms(a, b);
        // a + c  =>  a - -c, for c from -64 to -17, where only -c is an inline constant
        if let Some(constant) = self.dag.as_const(b)
            && (17..=64).contains(&constant.wrapping_neg())
        {
            let negated = self.dag.int(constant.wrapping_neg());
            return self.choose_vector(add_opcode(&self.dag, AddOrSub::Sub, Unit::Vector), node, &[a, negated]);
        }
        self.choose_vector(add_opcode(&self.dag, AddOrSub::Add, Unit::Vector), node, &[a, b]);
    }

    fn vector_sub(&mut self, node: Node, a: Node, b: Node) {
        if self.try_multiply_subtract(node, a, b) {
            return;
        }
        match self.match_carry(AddOrSub::Sub, a, b) {
            Some(Match { opcode, sources }) => self.choose_carry(opcode, node, sources),
            None => self.choose_vector(add_opcode(&self.dag, AddOrSub::Sub, Unit::Vector), node, &[a, b]),
        }
    }

    /// Matches a boolean that is added or subtracted. The sources are `x` and `t`.
    ///
    /// ```text
    /// x + (t ? 1 : 0), x - (t ? -1 : 0)  =>  v_addc(x, 0, t)
    /// x - (t ? 1 : 0), x + (t ? -1 : 0)  =>  v_subb(x, 0, t)
    /// ```
    fn match_carry(&self, op: AddOrSub, x: Node, step: Node) -> Option<Match<2>> {
        let [test, yes, no] = self.absorb(step, Op::Select)?;
        if !self.dag.is_vector(x) || !self.dag.is_zero(no) {
            return None;
        }
        let opcode = match (op, self.dag.as_const(yes)? as i32) {
            (AddOrSub::Add, 1) | (AddOrSub::Sub, -1) => v_addc_co_u32,
            (AddOrSub::Sub, 1) | (AddOrSub::Add, -1) => v_subb_co_u32,
            _ => return None,
        };
        Some(Match { opcode, sources: [x, test] })
    }

    fn choose_carry(&mut self, opcode: Opcode, node: Node, [value, carry]: [Node; 2]) {
        let zero = self.dag.int(0);
        self.choose_vector(opcode, node, &[value, zero, carry]);
    }

    fn vector_pack(&mut self, node: Node, low: Node, high: Node) {
        let sixteen = self.dag.int(16);
        match (self.dag.as_high_half(low), self.dag.as_high_half(high)) {
            // pack(x >> 16, high)  =>  v_alignbit(high, x, 16)
            (Some(x), None) => self.choose_plain(v_alignbit_b32, node, &[high, x, sixteen]),
            // pack(low, high)  =>  v_lshl_or(high, 16, low), where low has no high half
            (None, None) if self.dag.fits(low, 16, Sign::Unsigned) && v_lshl_or_b32.exists_on(self.processor) => {
                self.choose_plain(v_lshl_or_b32, node, &[high, sixteen, low]);
            }
            // In the selector of `v_perm_b32`, bytes 0 to 3 are the second source's, and 4 to 7 the first's.
            (under_low, under_high) => {
                let (low, low_bytes) = under_low.map_or((low, 0x0100), |dword| (dword, 0x0302));
                let (high, high_bytes) = under_high.map_or((high, 0x0504), |dword| (dword, 0x0706));
                let selector = self.dag.int(high_bytes << 16 | low_bytes);
                self.choose_plain(v_perm_b32, node, &[high, low, selector]);
            }
        }
    }
}
