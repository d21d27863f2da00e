//! Selects and emits each block, with its phis and the test of its branch.

use cranelift_entity::SecondaryMap;

use super::build::{Branch, Built};
use super::emit::Emitter;
use super::phis;
use super::select::Selector;
use super::uses::Uses;
use crate::abi::{Inputs, Startup};
use crate::analysis::{Flow, Uniformity};
use crate::ir::Block;
use crate::mir::{self, Bank, LaneBlock, Selected, Test};

pub fn lower(built: Built, flow: &Flow, uniformity: &Uniformity, startup: Option<Startup>) -> Selected {
    let Built { dag, blocks, entry, function } = built;
    let may_reach_stack = startup.is_none_or(|startup| startup.inputs.contains(Inputs::FLAT_SCRATCH));
    let (live, mut emitter) = (Uses::live(&dag, &blocks), Emitter::new(&dag, function));
    let mut selector = Selector::new(dag, live, may_reach_stack);
    let mut lowered = SecondaryMap::<Block, LaneBlock>::with_capacity(flow.order.len());
    let ends = phis::make(&mut selector, &mut emitter, &blocks, flow, &uniformity.linear, &mut lowered);

    for &block in flow.order.iter().rev() {
        let branch = blocks[block].branch;
        selector.block(block, &blocks[block], |selector| {
            ends[block].iter().for_each(|&(node, write)| phis::write(selector, node, write));
            match branch {
                Some(Branch { condition, is_masked: true, .. }) => selector.needed.add(&selector.dag, condition),
                Some(Branch { condition, .. }) => _ = selector.set_scc(condition),
                None => {}
            }
        });
        while let Some(machine) = selector.next() {
            emitter.emit(&mut selector.dag, machine);
        }
        lowered[block].test = branch.map_or(Test::None, |Branch { condition, negated, is_masked }| match is_masked {
            true => Test::Mask {
                mask: emitter.regs_in(&mut selector.dag, condition, Bank::Scalar)[..].try_into().expect("a pair"),
                negated,
            },
            false => Test::Scc { negated },
        });
        lowered[block].insts = emitter.take_block();
    }

    let used = entry.into_iter().filter(|input| input.node().is_some_and(|node| selector.needed.is_used(node)));
    let inputs: Vec<_> = used.map(|input| emitter.def(&selector.dag, input, false)).collect();
    let start =
        [Some(emitter.function.inst(mir::Op::Entry, &inputs, &[])), emitter.wants_m0.then(|| emitter.lift_lds_bound())];
    lowered[Block::ENTRY].insts.splice(..0, start.into_iter().flatten());
    emitter.function.frame.uses_flat_scratch = may_reach_stack && (emitter.uses_flat || startup.is_some());
    Selected { function: emitter.function, blocks: lowered }
}
