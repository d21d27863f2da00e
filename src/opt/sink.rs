//! Moves computations down to the branch that needs them, so that other paths neither run them nor hold their results.
//!
//! The walk goes backward, so it has placed all users of an instruction before it places the instruction.
//!
//! Addresses that differ by a constant, such as `p[i]` and `p[i + 256]`, share their arithmetic in the selection DAG, but
//! only where one dominates the other. So an address sinks no further than to a block that dominates its later relatives.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use rustc_hash::FxHashMap;

use super::Context;
use super::utils::address_family::AddressFamily;
use super::utils::is_speculable;
use crate::analysis::{Changed, LoopNest};
use crate::diag::Result;
use crate::graph::PostDominators;
use crate::ir::{Block, Body, Intrinsic, Op, Value};

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    if body.blocks.len() < 3 {
        return Ok(Changed::Nothing);
    }
    let nest = cx.analyses.loop_nest(body);
    if !nest.loops.is_reducible() || may_change_rounding(body) {
        return Ok(Changed::Nothing);
    }

    let mut sinker = Sinker::new(body, &nest);
    for &block in nest.cfg.reverse_postorder().iter().rev() {
        sinker.sink_from(body, block);
    }
    if sinker.arrivals.is_empty() {
        return Ok(Changed::Nothing);
    }

    for (block, arrived) in sinker.arrivals.iter().filter(|(_, arrived)| !arrived.is_empty()) {
        let start = body.phis(block).len();
        body[block].insts.splice(start..start, arrived.iter().rev().copied());
    }
    Ok(Changed::Instructions)
}

/// An inlined callee may round another way for a while. The caller's own operations must not sink into that stretch.
fn may_change_rounding(body: &Body) -> bool {
    body.insts().any(|inst| matches!(body.op(inst), Op::Intrinsic(Intrinsic::SetReg)))
}

struct Sinker<'a> {
    nest: &'a LoopNest,
    post_dominators: PostDominators<Block>,
    /// For each value, the nearest block that dominates the uses seen so far.
    needed_in: SecondaryMap<Value, PackedOption<Block>>,
    /// The instructions that move to each block, the last first.
    arrivals: SecondaryMap<Block, Vec<Value>>,
    /// For each family, where the member that was seen last stands.
    relatives: FxHashMap<AddressFamily, Block>,
}

impl<'a> Sinker<'a> {
    fn new(body: &Body, nest: &'a LoopNest) -> Sinker<'a> {
        let post_dominators = PostDominators::new(&nest.cfg);
        let mut sinker = Sinker {
            nest,
            post_dominators,
            needed_in: SecondaryMap::new(),
            arrivals: SecondaryMap::new(),
            relatives: FxHashMap::default(),
        };
        sinker.needed_in.resize(body.value_count());

        // The walk would meet a use on a back edge too late, so all uses by phis are noted first.
        for block in body.blocks.keys() {
            for (from, value) in body.phis(block).iter().flat_map(|&phi| body.incoming(phi)) {
                sinker.note_use(value, from);
            }
        }
        sinker
    }

    fn note_use(&mut self, value: Value, block: Block) {
        let common = match self.needed_in[value].expand() {
            Some(other) if other != block => self.nest.dominators.common(other, block),
            _ => block,
        };
        self.needed_in[value] = common.into();
    }

    fn sink_from(&mut self, body: &mut Body, block: Block) {
        let mut insts = std::mem::take(&mut body[block].insts);
        // The instructions that stay are packed toward the end.
        let mut first_kept = insts.len();
        for position in (0..insts.len()).rev() {
            let inst = insts[position];
            let family = AddressFamily::of(body, inst);
            if let Some(&relative) = family.as_ref().and_then(|family| self.relatives.get(family))
                && self.nest.dominators.dominates(block, relative)
            {
                self.note_use(inst, relative);
            }
            let destination = self.destination(body, inst, block);
            if let Some(family) = family {
                self.relatives.insert(family, destination);
            }
            if !body.op(inst).is_phi() {
                for &operand in body.operands(inst).iter().filter(|&&operand| body.op(operand).is_instruction()) {
                    self.note_use(operand, destination);
                }
            }
            if destination == block {
                first_kept -= 1;
                insts[first_kept] = inst;
            } else {
                self.arrivals[destination].push(inst);
            }
        }
        insts.drain(..first_kept);
        body[block].insts = insts;
    }

    /// Where an instruction of `block` should stand.
    fn destination(&self, body: &Body, inst: Value, block: Block) -> Block {
        let LoopNest { dominators, loops, .. } = self.nest;
        let mut target = self.needed_in[inst].expand().unwrap_or(block);
        if target == block {
            return block;
        }
        // An instruction stops short of a loop, in which it would run more often.
        while let Some(entered) = loops.left_between(target, block).last() {
            target = dominators.immediate(loops.header(entered)).unwrap_or(block);
        }
        let stays_in_loop = loops.innermost(target) == loops.innermost(block);
        let runs_anyway = self.post_dominators.post_dominates(target, block);
        if stays_in_loop && !runs_anyway && is_speculable(body, inst) { target } else { block }
    }
}
