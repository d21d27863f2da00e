//! Phis, and the branches that feed them.

use super::Builder;
use crate::analysis::Divergence;
use crate::dag::blocks::{Branch, Incoming};
use crate::dag::node::{Node, Op as NodeOp, Pieces, Shape, Unit};
use crate::diag::Result;
use crate::ir::{Block, Op, Value};

/// A phi's input of up to this many pieces costs no more than its text, so the budget of work is not charged for it.
const FREE_PIECES: usize = 4;

impl Builder<'_, '_> {
    /// Defines a block's phis. Every input is known by now but those of a back edge.
    pub(super) fn define_phis(&mut self, block: Block, phis: &[Value]) -> Result<()> {
        let is_header = self.flow.loops.headed_by(block).is_some();
        let mut nodes = Pieces::new();
        for &phi in phis {
            let ty = self.body.ty(phi);
            let start = nodes.len();
            let is_unpacked = self.is_unpacked(phi);
            let count = if is_unpacked { self.piece_count(ty) } else { self.compact_count(ty) };
            for index in start..start + count {
                let op = NodeOp::Phi(index as u32);
                let inputs: Pieces = self.blocks[block].phi_inputs(index).collect();
                nodes.push(if is_header { self.header_phi(phi, op, inputs[0]) } else { self.join_phi(op, &inputs) });
            }
            let pieces =
                if is_unpacked { Pieces::from_slice(&nodes[start..]) } else { self.expand(&nodes[start..], ty) };
            self.define(phi, &pieces);
            self.charge_for_work(self.body[phi].span)?;
        }
        self.blocks[block].phis = nodes;
        Ok(())
    }

    /// Whether a phi is a pair of which a loop changes one element, and would so have to be packed on every trip.
    fn is_unpacked(&self, phi: Value) -> bool {
        const INPUTS_SEEN: usize = 4;
        let body = self.body;
        let changes_one =
            |&input: &Value| body.op(input) == Op::InsertElement && body.op(body.operand(input, 0)) == Op::Phi;
        body.ty(phi).lanes() == 2 && body.operands(phi).iter().take(INPUTS_SEEN).any(changes_one)
    }

    /// One piece of a phi in a loop's header. Its later inputs are not known yet, so uniformity decides its unit.
    fn header_phi(&mut self, phi: Value, op: NodeOp, first_input: Node) -> Node {
        let unit = if self.is_scalar(phi) { Unit::Scalar } else { Unit::Vector };
        self.dag.fresh(op, &[], self.dag[first_input].shape, unit)
    }

    fn is_scalar(&self, value: Value) -> bool {
        self.uniformity.divergence(value) == Divergence::Scalar
    }

    /// One piece of any other phi.
    fn join_phi(&mut self, op: NodeOp, inputs: &[Node]) -> Node {
        let first = inputs[0];

        // phi(x, x)  =>  x
        let is_visible = self.dag.is_const(first) || self.flow.in_scope(self.dag[first].block, self.dag.block);
        if is_visible && inputs.iter().all(|&input| input == first) {
            return first;
        }

        // Where divergent lanes join, each brings its own input, even if all the inputs are uniform.
        let unit = if self.uniformity.linear.gathers(self.dag.block) { Unit::Vector } else { self.dag.unit_of(inputs) };
        let shape = self.dag[first].shape;
        let node = self.dag.fresh(op, &[], shape, unit);
        if shape == Shape::DWORD {
            let mut known = self.dag.known(first);
            let mut sign_bits = self.dag[first].sign_bits;
            for &input in &inputs[1..] {
                known = known.either(self.dag.known(input));
                sign_bits = sign_bits.min(self.dag[input].sign_bits);
            }
            self.dag.nodes[node].sign_bits = sign_bits;
            self.dag.assume(node, known);
        }
        node
    }

    pub(super) fn branch(&mut self, inst: Value) -> Result<()> {
        let block = self.dag.block;
        for &target in self.body.labels(inst) {
            let inputs = self.phi_inputs_for(target)?;
            self.blocks[target].incoming.push(Incoming { from: block, inputs });
        }
        if self.body.op(inst) == Op::CondBr {
            self.blocks[block].branch = Some(self.conditional_branch(inst));
        }
        Ok(())
    }

    /// What the current block gives to the phis of a successor.
    fn phi_inputs_for(&mut self, target: Block) -> Result<Pieces> {
        let block = self.dag.block;
        let is_header = self.flow.loops.headed_by(target).is_some();
        let mut inputs = Pieces::new();
        let mut index = 0;
        for &phi in self.body.phis(target) {
            // The phis of a block mostly list their predecessors in one order.
            let labels = self.body.labels(phi);
            if labels.get(index) != Some(&block) {
                index = labels.iter().position(|&label| label == block).expect("a phi covers each predecessor");
            }
            let input = self.body.operand(phi, index);
            let pieces = if self.is_unpacked(phi) { self.pieces(input) } else { self.compact(input) };
            // Each piece may become a copy.
            if pieces.len() > FREE_PIECES {
                self.context.module.work.spend(pieces.len(), self.body[phi].span)?;
            }
            let needs_sgprs = is_header && self.is_scalar(phi);
            for piece in pieces {
                inputs.push(if needs_sgprs { self.dag.scalar_copy(piece) } else { piece });
            }
        }
        Ok(inputs)
    }

    fn conditional_branch(&mut self, inst: Value) -> Branch {
        let targets = self.body.labels(inst);
        let is_masked = self.uniformity.is_masked(self.flow, self.body, self.dag.block);
        let [mut condition] = self.operand_nodes(inst);
        let mut negated = self.flow.position(targets[0]) >= self.flow.position(targets[1]);

        // Only a mask that is not negated can narrow exec and save it in one instruction, so a compare is inverted.
        // A back edge saves nothing.
        let goes_back = self.flow.position(targets[1]) <= self.flow.position(self.dag.block);
        if is_masked && negated && !goes_back {
            condition = self.dag.not(condition);
            negated = false;
        }
        // A negation that would cost an instruction is left to the branch.
        if let Some(inverse) = self.dag.as_not(condition) {
            condition = inverse;
            negated = !negated;
        }
        Branch { condition, negated, is_masked }
    }
}
