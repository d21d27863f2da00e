//! Phis, and the branches that feed them.

use super::{Branch, Builder};
use crate::analysis::Spread;
use crate::dag::node::{Kind, Node, Op as Do, Pieces, Unit};
use crate::diag::Result;
use crate::ir::{Block, Op, Value};

/// A phi's input of up to this many pieces costs no more than its text.
const COMMON_PIECES: usize = 4;

impl Builder<'_, '_> {
    /// Defines a block's phis, and returns their number. Every input is known by now but those of a back edge.
    pub(super) fn phis(&mut self, block: Block) -> Result<usize> {
        let phis = self.body.phis(block);
        let incoming = std::mem::take(&mut self.blocks[block].incoming);
        let is_header = self.flow.loops.headed_by(block).is_some();
        let mut nodes = Vec::new();
        for &phi in phis {
            let (ty, start) = (self.body.ty(phi), nodes.len());
            for index in start..start + self.compact_count(ty) {
                let inputs: Pieces = incoming.iter().map(|(_, inputs)| inputs[index]).collect();
                let op = Do::Phi(index as u32);
                nodes.push(if is_header {
                    let unit = if self.uniformity.spread(phi) == Spread::Scalar { Unit::Scalar } else { Unit::Vector };
                    self.dag.fresh(op, &[], self.dag[inputs[0]].kind, unit)
                } else {
                    self.join(op, &inputs)
                });
            }
            let pieces = self.expand(&nodes[start..], ty);
            self.define(phi, &pieces);
            self.charge_for_work(self.body[phi].span)?;
        }
        (self.blocks[block].phis, self.blocks[block].incoming) = (nodes, incoming);
        Ok(phis.len())
    }

    /// One piece of a phi outside a loop's header.
    fn join(&mut self, op: Do, inputs: &[Node]) -> Node {
        let first = self.dag[inputs[0]];
        let is_visible = first.unit == Unit::Const || self.flow.in_scope(first.block, self.dag.block);
        if is_visible && inputs.iter().all(|&input| input == inputs[0]) {
            return inputs[0];
        }
        let unit = if self.uniformity.linear.gathers(self.dag.block) { Unit::Vector } else { self.dag.unit_of(inputs) };
        let node = self.dag.fresh(op, &[], first.kind, unit);
        if first.kind == Kind::DWORD {
            let known = inputs.iter().map(|&input| self.dag.known(input)).reduce(|a, b| a.either(b));
            self.dag.nodes[node].sign_bits = inputs.iter().map(|&input| self.dag[input].sign_bits).min().unwrap_or(1);
            self.dag.assume(node, known.expect("a phi has an input"));
        }
        node
    }

    pub(super) fn branch(&mut self, inst: Value) -> Result<()> {
        let (block, targets) = (self.dag.block, self.body.labels(inst));
        for &target in targets {
            let mut inputs = Vec::new();
            let mut place = 0;
            for &phi in self.body.phis(target) {
                // The phis of a block mostly list their predecessors in one order.
                let labels = self.body.labels(phi);
                if labels.get(place) != Some(&block) {
                    place = labels.iter().position(|&label| label == block).expect("a phi covers each predecessor");
                }
                let pieces = self.compact(self.body.operand(phi, place)).into_iter();
                // Each piece may become a copy.
                if pieces.len() > COMMON_PIECES {
                    self.context.module.work.spend(pieces.len(), self.body[phi].span)?;
                }
                let is_scalar =
                    self.flow.loops.headed_by(target).is_some() && self.uniformity.spread(phi) == Spread::Scalar;
                inputs.extend(pieces.map(|piece| if is_scalar { self.dag.scalar_copy(piece) } else { piece }));
            }
            self.blocks[target].incoming.push((block, inputs));
        }
        if self.body.op(inst) == Op::CondBr {
            let [condition] = self.nodes(inst);
            let is_first = self.flow.position(targets[0]) < self.flow.position(targets[1]);
            let is_masked = self.uniformity.is_masked(self.flow, self.body, block);
            // Only a plain mask can narrow exec and save it in one instruction.
            let (condition, negated) =
                if is_masked && !is_first { (self.dag.not(condition), false) } else { (condition, !is_first) };
            let plain = self.dag.negation(condition);
            self.blocks[block].branch =
                Some(Branch { condition: plain.unwrap_or(condition), negated: negated != plain.is_some(), is_masked });
        }
        Ok(())
    }
}
