//! Rules for compares and the logic of lane masks. SCC is never kept: each reader sets it just before.

use super::{Selector, either_way};
use crate::dag::boolean::is_equality;
use crate::dag::machine::{Machine, Operand};
use crate::dag::node::{Node, Op};
use crate::isa::{Condition, Format, Number, Opcode, Opcode::*, Reg};

/// For how many instructions a compare's result may expect to keep vcc.
const VCC_SPAN: usize = 4;

impl Selector<'_> {
    pub(super) fn boolean(&mut self, node: Node) {
        let (a, b) = (self.dag.arg(node, 0), self.dag.arg(node, 1));
        match self.dag.op(node) {
            Op::Compare(holds, number) if self.dag.is_vector(node) => {
                let opcode =
                    Opcode::for_compare(Format::Vopc, holds, number).expect("the vector unit has every compare");
                let spares_vcc =
                    self.last_readers.get(&node).is_none_or(|&reader| self.chosen.len() - reader > VCC_SPAN);
                let machine = self.with_modifiers(opcode, node, &[a, b]);
                self.push(Machine { spares_vcc, ..machine });
            }
            Op::Compare(..) => self.spread_scc(node, node),
            Op::ToScalar => self.spread_scc(node, a),
            op => {
                let (opcode, sources) = self.logic(
                    node,
                    op,
                    [
                        s_and_b64,
                        s_or_b64,
                        s_xor_b64,
                        s_andn2_b64,
                        s_orn2_b64,
                        s_xnor_b64,
                        s_nand_b64,
                        s_nor_b64,
                        s_not_b64,
                    ],
                );
                self.simple(opcode, node, &sources);
                // All of a scalar boolean's bits are equal, so SCC now holds it too.
                self.chosen.last_mut().expect("just chosen").scc = Some(node).filter(|_| !self.dag.is_vector(node));
            }
        }
    }

    /// The scalar instruction for `And`, `Or` or `Xor` with the negations around it, from a row of opcodes.
    pub(super) fn logic(&self, node: Node, op: Op, row: [Opcode; 9]) -> (Opcode, smallvec::SmallVec<[Node; 2]>) {
        let [and, or, xor, and_not, or_not, xor_not, not_and, not_or, not] = row;
        let (a, b) = (self.dag.arg(node, 0), self.dag.arg(node, 1));
        if let Some(inner) = self.complement(node) {
            let fused = [(Op::And, not_and), (Op::Or, not_or), (Op::Xor, xor_not)]
                .into_iter()
                .find_map(|(op, opcode)| Some((opcode, self.absorb::<2>(inner, op)?.into())));
            return fused.unwrap_or((not, smallvec::smallvec![inner]));
        }
        let (plain, with_not) = match op {
            Op::And => (and, and_not),
            Op::Or => (or, or_not),
            _ => (xor, xor_not),
        };
        either_way(a, b, |a, b| Some((with_not, [a, self.complement(b)?].into()))).unwrap_or((plain, [a, b].into()))
    }

    /// The boolean or dword of which a node is the complement.
    pub(super) fn complement(&self, node: Node) -> Option<Node> {
        let of_dword = || self.dag.with_const(node, Op::Xor).filter(|found| found.1 == u32::MAX).map(|found| found.0);
        self.dag.negation(node).or_else(of_dword)
    }

    fn spread_scc(&mut self, result: Node, test: Node) {
        let (yes, no) = (Operand::Imm(u64::MAX), Operand::Imm(0));
        let sources = if self.set_scc(test) { [no, yes] } else { [yes, no] };
        self.push(Machine::new(s_cselect_b64, &[result.into()], &sources));
    }

    /// Puts a uniform boolean in SCC, or its negation if this returns true.
    pub fn set_scc(&mut self, test: Node) -> bool {
        if let Some(inner) = self.dag.negation(test) {
            return !self.set_scc(inner);
        }
        let machine = match self.dag.op(test) {
            Op::Compare(holds, number) if !self.dag.is_vector(test) => {
                self.scalar_compare(holds, number, self.dag.arg(test, 0), self.dag.arg(test, 1))
            }
            Op::Truth(truth) => {
                Machine::new(if truth { s_cmp_eq_u32 } else { s_cmp_lg_u32 }, &[], &[Operand::Imm(0); 2])
            }
            _ => Machine::new(s_and_b64, &[Operand::DeadMask], &[test.into(), Operand::Physical(Reg::EXEC)]),
        };
        self.push(Machine { scc: Some(test), ..machine });
        false
    }

    fn scalar_compare(&self, holds: Condition, number: Number, a: Node, b: Node) -> Machine {
        if let Some((value, bit)) = self.dag.with_const(a, Op::And)
            && bit.is_power_of_two()
            && is_equality(holds)
            && self.dag.as_const(b) == Some(0)
        {
            let opcode = if holds == Condition::Eq { s_bitcmp0_b32 } else { s_bitcmp1_b32 };
            return Machine::new(opcode, &[], &[value.into(), Operand::Imm(bit.ilog2().into())]);
        }
        let number = if number == Number::I64 { Number::U64 } else { number };
        let opcode = Opcode::for_compare(Format::Sopc, holds, number).expect("a compare that the scalar unit has");
        Machine::new(opcode, &[], &[a.into(), b.into()])
    }
}
