//! Checks the shape of blocks and phis, and that each definition dominates its uses.
//!
//! As in LLVM, an unreachable block is exempt from dominance, and from nothing else.

use super::Verifier;
use crate::diag::{Result, bail};
use crate::graph::{Cfg, Dominators};
use crate::ir::{Block, Body, Inst, Value};
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

/// Where an instruction stands.
#[derive(Clone, Copy, Default)]
pub struct InstPosition {
    /// None for a value that no block lists.
    block: PackedOption<Block>,
    index: u32,
}

pub type InstPositions = SecondaryMap<Value, InstPosition>;

impl Verifier<'_> {
    /// Checks each block's order of phis, other instructions and terminator, and each instruction for itself.
    pub(super) fn check_blocks(&self) -> Result<InstPositions> {
        let body = self.body;
        let mut positions = InstPositions::new();
        positions.resize(body.value_count());
        for (block, data) in &body.blocks {
            if data.insts.is_empty() {
                bail!(self.function.span, "a block is empty");
            }
            let phi_count = body.phis(block).len();
            for (index, &inst) in data.insts.iter().enumerate() {
                let Inst { op, span, .. } = body[inst];
                if op.is_phi() && index >= phi_count {
                    bail!(span, "a phi must come before the other instructions of its block");
                }
                let is_last = index + 1 == data.insts.len();
                let is_listed_twice = positions[inst].block.is_some();
                if op.is_terminator() != is_last || is_listed_twice {
                    bail!(span, "this instruction is out of place in its block");
                }
                positions[inst] = InstPosition { block: block.into(), index: index as u32 };
                self.check_instruction(inst)?;
            }
            if body.successors(block).contains(&Block::ENTRY) {
                bail!(body[body.terminator(block)].span, "nothing may branch to the entry block");
            }
        }
        Ok(positions)
    }

    /// Checks that phis match the predecessors of their blocks, and that every operand is available where it is used.
    pub(super) fn check_uses(&self, positions: &InstPositions) -> Result<()> {
        let body = self.body;
        let cfg = body.cfg();
        let availability = Availability::new(body, positions, &cfg);
        let mut predecessors = Vec::new();
        let mut phi_blocks = Vec::new();
        for (block, data) in &body.blocks {
            // The graph lists a predecessor once for each edge, and in order.
            cfg.predecessors(block).clone_into(&mut predecessors);
            predecessors.dedup();
            for (index, &inst) in data.insts.iter().enumerate() {
                let has_operands = if body.op(inst).is_phi() {
                    body.labels(inst).clone_into(&mut phi_blocks);
                    phi_blocks.sort_unstable();
                    if phi_blocks != predecessors {
                        bail!(body[inst].span, "a phi needs one entry for each predecessor of its block, and no other");
                    }
                    body.incoming(inst).all(|(predecessor, value)| availability.at_end(value, predecessor))
                } else {
                    body.operands(inst).iter().all(|&value| availability.before(value, block, index))
                };
                if !has_operands {
                    bail!(body[inst].span, "this instruction uses a value whose definition does not dominate it");
                }
            }
        }
        Ok(())
    }
}

/// Tells where a value may be used.
struct Availability<'a> {
    body: &'a Body,
    positions: &'a InstPositions,
    cfg: &'a Cfg<Block>,
    /// A function of one block needs none.
    dominators: Option<Dominators<Block>>,
}

impl<'a> Availability<'a> {
    fn new(body: &'a Body, positions: &'a InstPositions, cfg: &'a Cfg<Block>) -> Availability<'a> {
        let dominators = if body.blocks.len() > 1 { Some(Dominators::new(cfg)) } else { None };
        Availability { body, positions, cfg, dominators }
    }

    fn at_end(&self, value: Value, block: Block) -> bool {
        self.before(value, block, usize::MAX)
    }

    /// Whether the instruction of this index in a block may use a value.
    #[inline]
    fn before(&self, value: Value, block: Block, index: usize) -> bool {
        let position = self.positions[value];
        let Some(home) = position.block.expand() else { return !self.body.op(value).is_instruction() };
        let is_dominated = if home == block { (position.index as usize) < index } else { self.dominates(home, block) };
        is_dominated || !self.cfg.is_reachable(block)
    }

    fn dominates(&self, home: Block, block: Block) -> bool {
        self.cfg.is_reachable(home)
            && self.cfg.is_reachable(block)
            && self.dominators.as_ref().is_some_and(|dominators| dominators.dominates(home, block))
    }
}
