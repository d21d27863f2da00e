//! Rules for compares and for the logic of lane masks.
//!
//! SCC is never allocated. Each of its readers sets it just before, so a scalar compare is done again wherever it is
//! needed. Emission drops a compare whose result SCC still holds.

use super::Selector;
use super::scalar::LogicOpcodes;
use crate::dag::combine::boolean::is_equality;
use crate::dag::inst::Operand;
use crate::dag::node::{Node, Op, Shape, Unit};
use crate::isa::{Condition, Format, Number, Opcode, Opcode::*};

/// For how many instructions a compare's result may expect to keep vcc.
const VCC_SPAN: usize = 4;

impl Selector<'_> {
    pub(super) fn select_boolean(&mut self, node: Node) {
        match self.dag.op(node) {
            Op::Compare(condition, number) if self.dag.is_vector(node) => self.vector_compare(node, condition, number),
            Op::Compare(..) | Op::ToScalar => self.mask_from_scc(node),
            _ => {
                let (opcode, sources) = self.match_logic(node, &LogicOpcodes::for_lane_masks(self.dag.wave()));
                if self.dag.is_vector(node) {
                    self.choose(opcode, &[node.into()], &sources);
                } else {
                    // SCC tells whether any bit is set, and all of a scalar boolean's bits are equal.
                    self.choose(opcode, &[node.into(), Operand::Scc(node)], &sources);
                }
            }
        }
    }

    fn vector_compare(&mut self, node: Node, condition: Condition, number: Number) {
        let opcode = Opcode::for_compare(Format::Vopc, condition, number).expect("the vector unit has every compare");
        let inst = self.with_source_modifiers(opcode, node, &self.dag.first_args::<2>(node));
        let is_read_soon = self.last_readers.get(&node).is_some_and(|&reader| self.chosen.len() - reader <= VCC_SPAN);
        if !is_read_soon {
            self.dag.operands[inst.def_range().start] = Operand::LongLivedMask(node);
        }
        self.push(inst);
    }

    /// Makes the mask of a uniform boolean from SCC: all lanes or none.
    fn mask_from_scc(&mut self, test: Node) {
        let wave = self.dag.wave();
        self.scalar_select(wave.cselect, test, test, Operand::Imm(wave.all_lanes), Operand::Imm(0));
    }

    /// `result = test ? yes : no`, by an opcode that reads SCC. The test is uniform.
    pub(super) fn scalar_select(&mut self, opcode: Opcode, result: Node, test: Node, yes: Operand, no: Operand) {
        // !t ? a : b  =>  t ? b : a
        if let Some(inverse) = self.dag.as_not(test) {
            return self.scalar_select(opcode, result, inverse, no, yes);
        }
        self.set_scc(test);
        self.choose(opcode, &[result.into()], &[yes, no]);
    }

    /// Puts in SCC whether a boolean holds in any active lane.
    pub(super) fn set_scc(&mut self, test: Node) {
        let scc = Operand::Scc(test);
        let nonzero = if self.dag.wave().mask_dwords == 2 { s_cmp_lg_u64 } else { s_cmp_lg_u32 };
        match self.dag.op(test) {
            Op::Compare(condition, number) if !self.dag.is_vector(test) => self.scalar_compare(test, condition, number),
            Op::Bool(true) => self.choose(s_cmp_eq_u32, &[scc], &[Operand::Imm(0); 2]),
            Op::Bool(false) => self.choose(s_cmp_lg_u32, &[scc], &[Operand::Imm(0); 2]),
            Op::ToScalar if self.dag.is_local(test) => self.set_scc(self.dag.arg(test, 0)),
            // scc = mask != 0, since a compare clears the bits of the lanes that are not active
            Op::Compare(..) if self.dag.is_local(test) && nonzero.exists_on(self.processor) => {
                self.choose(nonzero, &[scc], &[test.into(), Operand::Imm(0)]);
            }
            // scc = (mask & exec) != 0
            _ => {
                let wave = self.dag.wave();
                self.choose(wave.and, &[Operand::DeadMask, scc], &[test.into(), Operand::Physical(wave.exec)]);
            }
        }
    }

    fn scalar_compare(&mut self, test: Node, condition: Condition, number: Number) {
        let [a, b] = self.dag.first_args(test);

        // (x & 2^c) == 0  =>  s_bitcmp0(x, c), and != 0  =>  s_bitcmp1(x, c)
        if let Some((x, bit)) = self.dag.matching_const(a, Op::And)
            && bit.is_power_of_two()
            && is_equality(condition)
            && self.dag.is_zero(b)
        {
            let opcode = if condition == Condition::Eq { s_bitcmp0_b32 } else { s_bitcmp1_b32 };
            return self.choose(opcode, &[Operand::Scc(test)], &[x.into(), Operand::Imm(bit.ilog2().into())]);
        }

        // The scalar unit compares pairs only for equality, which has no sign.
        let number = if number == Number::I64 { Number::U64 } else { number };
        let opcode = Opcode::for_compare(Format::Sopc, condition, number).expect("a compare that the scalar unit has");
        self.choose(opcode, &[Operand::Scc(test)], &[a.into(), b.into()]);
    }

    /// `mask = (mask & ~exec) | (value & exec)`
    pub(super) fn merge_lanes(&mut self, mask: Node, value: Node) {
        let wave = self.dag.wave();
        let mask = Operand::from(mask);
        let exec = Operand::Physical(wave.exec);
        match self.dag.as_bool(value) {
            Some(true) => self.choose(wave.or, &[mask], &[mask, exec]),
            Some(false) => self.choose(wave.andn2, &[mask], &[mask, exec]),
            None => {
                let active = self.dag.temporary(Shape::Bool, Unit::Vector).into();
                self.choose(wave.andn2, &[mask], &[mask, exec]);
                self.choose(wave.and, &[active], &[value.into(), exec]);
                self.choose(wave.or, &[mask], &[mask, active]);
            }
        }
    }
}
