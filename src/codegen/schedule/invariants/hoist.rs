//! Moves the invariants that selection has made, such as a constant in a register, to the preheader of their loop.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use super::{Definition, definitions, movable_result, regs};
use crate::codegen::machine_flow::{Graph, LoopSpan, MachineFlow};
use crate::codegen::schedule::pressure::Pressure;
use crate::mir::{BlockId, Function, Inst, Op, Operand, PhiInput, VReg};

/// The most registers that one loop's invariants may take.
const BUDGET: Pressure = Pressure { sgprs: 8, vgprs: 4 };
/// In a loop of more instructions, a register is worth more than an issue slot.
const MAX_LOOP_SIZE: usize = 256;

pub fn hoist_invariants(function: &mut Function, flow: &MachineFlow) {
    let loops: Vec<&LoopSpan> = flow.innermost_loops().filter(|span| is_small(function, span)).collect();
    let mut definitions = None;
    for span in loops {
        if let &[preheader] = span.entries(Graph::Logical)
            && span.entries(Graph::Linear) == [preheader]
            && span.blocks().any(|block| function.blocks[block].insts.iter().any(|inst| is_move(function, inst)))
        {
            let definitions = definitions.get_or_insert_with(|| self::definitions(function));
            hoist_from(function, span, preheader, definitions);
        }
    }
}

fn is_small(function: &Function, span: &LoopSpan) -> bool {
    span.blocks().map(|block| function.blocks[block].insts.len()).sum::<usize>() <= MAX_LOOP_SIZE
}

/// A quick test for what is most often invariant: an instruction that reads at most one register.
fn is_move(function: &Function, inst: &Inst) -> bool {
    inst.defs == 1 && regs(function, function.sources(inst)).count() <= 1 && movable_result(function, inst).is_some()
}

fn hoist_from(
    function: &mut Function,
    span: &LoopSpan,
    preheader: BlockId,
    definitions: &mut SecondaryMap<VReg, Definition>,
) {
    let plain_sources = plain_sources(function, span);
    let mut taken = Pressure::ZERO;
    let mut hoisted = Vec::new();
    for block in span.blocks() {
        let mut insts = std::mem::take(&mut function.blocks[block].insts);
        hoisted.extend(insts.extract_if(.., |inst| {
            let Some(result) = movable_result(function, inst).filter(|_| inst.defs == 1) else { return false };
            let is_invariant = |source| matches!(definitions[source], Definition::Once(at) if !span.contains(at));
            let with_result = taken + Pressure::of_bank(function.banks[result]);
            let moves = definitions[result] == Definition::Once(block)
                && regs(function, function.sources(inst)).all(is_invariant)
                && plain_sources.contains(&result)
                && with_result.fits(BUDGET);
            if moves {
                taken = with_result;
                definitions[result] = Definition::Once(preheader);
            }
            moves
        }));
        function.blocks[block].insts = insts;
    }
    function.blocks[preheader].insts.extend(hoisted);
}

/// The registers that the loop reads, and only where any register will do. A phi, a tuple or a tied operand would need
/// a copy of a hoisted value, which costs as much as making it.
fn plain_sources(function: &Function, span: &LoopSpan) -> FxHashSet<VReg> {
    let mut plain = FxHashSet::default();
    let mut copied = Vec::new();
    for block in span.blocks().map(|block| &function.blocks[block]) {
        for &input in block.phis.iter().flat_map(|phi| &phi.inputs) {
            if let PhiInput::Reg(reg) = input {
                copied.push(reg);
            }
        }
        for inst in &block.insts {
            let tied = function.tied_source(inst);
            for (position, &source) in function.sources(inst).iter().enumerate() {
                match (inst.op, source) {
                    (Op::Machine(_), Operand::Virtual(tuple)) if tuple.len == 1 && tied != Some(position) => {
                        plain.extend(function.regs(tuple));
                    }
                    _ => copied.extend(regs(function, &[source])),
                }
            }
        }
    }
    for reg in &copied {
        plain.remove(reg);
    }
    plain
}
