//! Selects and emits each block, with what joins it to the others: phis, merged booleans and the branch's test.
//!
//! A boolean phi in a block that gathers lanes is no phi in machine IR. It is a mask into which each predecessor
//! writes its own lanes.

use cranelift_entity::SecondaryMap;

use super::build::{Blocks, Built};
use super::emit::Emitter;
use super::machine::{Machine, Operand};
use super::node::{Dag, Kind, Node, Op, Unit};
use super::select::Selector;
use super::uses::Uses;
use crate::abi::{Inputs, Startup};
use crate::analysis::{Flow, Uniformity};
use crate::ir::Block;
use crate::isa::{Opcode::*, Reg};
use crate::mir::{self, Bank, LaneBlock, Phi, PhiInput, Selected, Test};

/// What a block writes to a merged boolean at its end.
#[derive(Clone, Copy)]
enum Write {
    /// The block dominates all the others that write, and starts the mask's life.
    Start(Option<Node>),
    Lanes(Node),
}

pub fn lower(built: Built, flow: &Flow, uniformity: &Uniformity, startup: Option<Startup>) -> Selected {
    let Built { dag, blocks, entry, function } = built;
    let may_reach_stack = startup.is_none_or(|startup| startup.inputs.contains(Inputs::FLAT_SCRATCH));
    let (live, mut emitter) = (Uses::live(&dag, &blocks), Emitter::new(&dag, function));
    let mut selector = Selector::new(dag, live, may_reach_stack);
    let mut lowered = SecondaryMap::<Block, LaneBlock>::with_capacity(flow.order.len());
    let writes = phis(&mut selector, &mut emitter, &blocks, flow, uniformity, &mut lowered);

    for &block in flow.order.iter().rev() {
        let is_masked = blocks[block].is_masked;
        let test = selector.block(block, &blocks[block], |selector| {
            writes[block].iter().for_each(|&(mask, write)| merge(selector, mask, write));
            let condition = blocks[block].condition?;
            if !is_masked {
                return Some((condition, selector.set_scc(condition)));
            }
            let mask = selector.dag.negation(condition).unwrap_or(condition);
            selector.needed.add(&selector.dag, mask);
            Some((mask, mask != condition))
        });
        while let Some(machine) = selector.next() {
            emitter.emit(&mut selector.dag, machine);
        }
        lowered[block].test = test.map_or(Test::None, |(mask, negated)| match is_masked {
            true => Test::Mask {
                mask: emitter.regs_in(&mut selector.dag, mask, Bank::Scalar)[..].try_into().expect("a pair"),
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

/// Makes the live phis, and gives what each block must write to merged booleans.
fn phis(
    selector: &mut Selector,
    emitter: &mut Emitter,
    blocks: &Blocks,
    flow: &Flow,
    uniformity: &Uniformity,
    lowered: &mut SecondaryMap<Block, LaneBlock>,
) -> SecondaryMap<Block, Vec<(Node, Write)>> {
    let mut writes = SecondaryMap::<Block, Vec<_>>::new();
    for &block in &flow.order {
        let (dag, incoming) = (&selector.dag, &blocks[block].incoming);
        lowered[block].preds = incoming.iter().map(|&(from, _)| from).collect();
        for (index, &phi) in blocks[block].phis.iter().enumerate() {
            if dag.op(phi) != Op::Phi(index as u32) || dag[phi].block != block || !selector.live.is_used(phi) {
                continue;
            }
            let inputs = incoming.iter().map(|(from, inputs)| (*from, inputs[index]));
            if dag[phi].kind == Kind::Bool && uniformity.linear.gathers(block) {
                let parent = flow.parent(block).expect("the entry has no phi");
                writes[parent]
                    .push((phi, Write::Start(inputs.clone().find(|input| input.0 == parent).map(|input| input.1))));
                inputs
                    .filter(|input| input.0 != parent)
                    .for_each(|(from, input)| writes[from].push((phi, Write::Lanes(input))));
                continue;
            }
            inputs.clone().for_each(|(_, input)| selector.needed.add(dag, input));
            for (dword, result) in emitter.own_regs(dag, phi).enumerate() {
                let inputs = inputs.clone().map(|(_, input)| phi_input(dag, emitter, input, dword)).collect();
                lowered[block].phis.push(Phi { result, inputs });
            }
        }
    }
    writes
}

fn phi_input(dag: &Dag, emitter: &mut Emitter, input: Node, dword: usize) -> PhiInput {
    match dag.op(input) {
        Op::Undef => PhiInput::Undef,
        Op::Const(bits) => PhiInput::Const(bits),
        Op::Truth(truth) => PhiInput::Const(if truth { u32::MAX } else { 0 }),
        _ => PhiInput::Reg(emitter.own_regs(dag, input).nth(dword).expect("an input is as wide as its phi")),
    }
}

fn merge(selector: &mut Selector, mask: Node, write: Write) {
    let (mask, exec) = (Operand::from(mask), Operand::Physical(Reg::EXEC));
    match write {
        Write::Start(None) => selector.push(Machine::pseudo(mir::Op::Undef, &[mask], &[])),
        Write::Start(Some(value)) => selector.push(Machine::new(s_mov_b64, &[mask], &[value.into()])),
        Write::Lanes(value) => {
            let truth = selector.dag.as_truth(value);
            selector.push(Machine::new(
                if truth == Some(true) { s_or_b64 } else { s_andn2_b64 },
                &[mask],
                &[mask, exec],
            ));
            if truth.is_none() {
                let own = selector.dag.temporary(Kind::Bool, Unit::Vector).into();
                selector.push(Machine::new(s_and_b64, &[own], &[value.into(), exec]));
                selector.push(Machine::new(s_or_b64, &[mask], &[mask, own]));
            }
        }
    }
}
