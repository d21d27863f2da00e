//! Splits a packed f32 instruction in two, where putting a source's floats side by side would take a copy.
//!
//! ```text
//! t = copy a.x;  u = copy b.x                  low = v_mul_f32 s.low, a.x
//! high:low = v_pk_mul_f32 s, u:t       =>      high = v_mul_f32 s.high, b.x
//! ```

use smallvec::SmallVec;

use super::Selector;
use crate::dag::inst::Operand;
use crate::dag::node::{Node, Op};
use crate::isa::{Modifiers, Opcode::*};
use crate::mir::{self, Inst};

impl Selector<'_> {
    pub(super) fn push_or_unpack(&mut self, inst: Inst) {
        let single = match inst.op {
            mir::Op::Machine(v_pk_add_f32) => v_add_f32,
            mir::Op::Machine(v_pk_mul_f32) => v_mul_f32,
            mir::Op::Machine(v_pk_fma_f32) => v_fma_f32,
            _ => return self.push(inst),
        };
        let sources: SmallVec<[Node; 3]> = self.dag.sources(&inst).iter().filter_map(|source| source.node()).collect();
        if !sources.iter().any(|&pair| self.is_scattered(pair)) {
            return self.push(inst);
        }

        let result = self.dag.defs(&inst)[0].node().expect("it gives a pair");
        let Modifiers { op_sel, op_sel_hi, neg, neg_hi, clamp, .. } = inst.modifiers;
        for (part, (chosen_parts, neg)) in (0..).zip([(op_sel, neg), (op_sel_hi, neg_hi)]) {
            let floats =
                (0..).zip(&sources).map(|(index, &pair)| self.dag.part(pair, chosen_parts >> index & 1).into());
            let floats: SmallVec<[Operand; 3]> = floats.collect();
            let half = self.dag.inst(single, &[Operand::Part(result, part)], &floats);
            self.push(Inst { modifiers: Modifiers { neg, clamp, ..Modifiers::NONE }, ..half });
        }
    }

    /// Whether both floats of a pair have their places in other tuples, and not next to each other.
    fn is_scattered(&self, pair: Node) -> bool {
        let Some([low, high]) = self.dag.matching(pair, Op::Pair) else { return false };
        let is_of_one_whole = || self.dag.arg(low, 0) == self.dag.arg(high, 0);
        self.dag.is_vector(low)
            && self.dag.is_vector(high)
            && match (self.dag.op(low), self.dag.op(high)) {
                (Op::Load(first), Op::Load(second)) => {
                    let are_merged = self.merges.contains_key(&low) && self.merges.contains_key(&high);
                    are_merged && !(is_of_one_whole() && second.offset == first.end())
                }
                (Op::Part(first), Op::Part(second)) => !(is_of_one_whole() && second == first + 1),
                _ => false,
            }
    }
}
