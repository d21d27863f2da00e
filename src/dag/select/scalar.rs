//! Rules for dwords on the scalar unit.

use super::{Selector, addition, either_way};
use crate::dag::machine::{Machine, Operand};
use crate::dag::node::{Node, Op, Shift};
use crate::isa::Opcode::*;

impl Selector<'_> {
    pub(super) fn scalar_dword(&mut self, node: Node) {
        let (op, a, b) = (self.dag.op(node), self.dag.arg(node, 0), self.dag.arg(node, 1));
        if let Some(field) = self.field(node).filter(|field| field.saves) {
            return match (field.signed, field.offset, field.width) {
                (true, 0, 8) => self.simple(s_sext_i32_i8, node, &[field.value]),
                (true, 0, 16) => self.simple(s_sext_i32_i16, node, &[field.value]),
                (signed, offset, width) => {
                    let sources = [field.value.into(), Operand::Imm((width << 16 | offset).into())];
                    self.push(Machine::new(if signed { s_bfe_i32 } else { s_bfe_u32 }, &[node.into()], &sources));
                }
            };
        }
        match op {
            Op::Add | Op::Sub => {
                let scaled = either_way(a, b, |shifted, addend| {
                    let [value, count] = self.absorb(shifted, Op::Shift(Shift::Left)).filter(|_| op == Op::Add)?;
                    let opcode = *[s_lshl1_add_u32, s_lshl2_add_u32, s_lshl3_add_u32, s_lshl4_add_u32]
                        .get(self.dag.as_const(count)? as usize - 1)?;
                    opcode.exists_on(self.processor).then_some((opcode, [value, addend]))
                });
                match scaled {
                    Some((opcode, sources)) => self.simple(opcode, node, &sources),
                    None => addition(&mut self.dag, node, a, b, op == Op::Sub).for_each(|machine| self.push(machine)),
                }
            }
            Op::Mul => self.simple(s_mul_i32, node, &[a, b]),
            Op::And | Op::Or | Op::Xor => {
                let (opcode, sources) = self.logic(
                    node,
                    op,
                    [
                        s_and_b32,
                        s_or_b32,
                        s_xor_b32,
                        s_andn2_b32,
                        s_orn2_b32,
                        s_xnor_b32,
                        s_nand_b32,
                        s_nor_b32,
                        s_not_b32,
                    ],
                );
                self.simple(opcode, node, &sources);
            }
            Op::Shift(shift) => self.simple([s_lshl_b32, s_lshr_b32, s_ashr_i32][shift as usize], node, &[a, b]),
            Op::Pack => match (self.dag.high_half_of(a), self.dag.high_half_of(b)) {
                (Some(low), Some(high)) => self.simple(s_pack_hh_b32_b16, node, &[low, high]),
                (None, Some(high)) => self.simple(s_pack_lh_b32_b16, node, &[a, high]),
                _ => self.simple(s_pack_ll_b32_b16, node, &[a, b]),
            },
            Op::Select => {
                let no = self.dag.arg(node, 2);
                let sources = if self.set_scc(a) { [no, b] } else { [b, no] };
                self.simple(s_cselect_b32, node, &sources);
            }
            Op::Either(s_max_i32, _)
                if self
                    .dag
                    .matching(b, Op::Sub)
                    .is_some_and(|[zero, value]| self.dag.as_const(zero) == Some(0) && value == a) =>
            {
                self.simple(s_abs_i32, node, &[a]);
            }
            Op::Either(opcode, _) => self.simple(opcode, node, &[a, b][..self.dag.args(node).len()]),
            _ => unreachable!("{op:?} is not a scalar operation"),
        }
    }
}
