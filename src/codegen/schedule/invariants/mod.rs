//! Moves cheap instructions across the edge of a loop in which their sources do not change.
//!
//! Outside the loop such an instruction runs once, but its result takes a register all the way round. Inside it takes an
//! issue slot on every trip. `hoist.rs` moves the copies and constants that selection has made out of small loops, and
//! `sink.rs` moves instructions into a loop whose pressure costs a wave.
//!
//! The lanes that are active in a loop were all active before it, so a vector instruction gives them the same values in
//! either place.

mod hoist;
mod sink;

use cranelift_entity::SecondaryMap;

use crate::isa::{Bank, Flags, Modifiers, Rate};
use crate::mir::{BlockId, Effect, Function, Inst, Op, Operand, VReg};
pub use hoist::hoist_invariants;
pub use sink::Sinking;

/// Where a virtual register is written.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Definition {
    #[default]
    Nowhere,
    Once(BlockId),
    Often,
}

fn definitions(function: &Function) -> SecondaryMap<VReg, Definition> {
    let mut definitions = SecondaryMap::new();
    definitions.resize(function.banks.len());
    for (id, block) in &function.blocks {
        let results = block.insts.iter().chain(&block.exit).flat_map(|inst| regs(function, function.defs(inst)));
        for reg in results.chain(block.phis.iter().map(|phi| phi.result)) {
            let is_first = definitions[reg] == Definition::Nowhere;
            definitions[reg] = if is_first { Definition::Once(id) } else { Definition::Often };
        }
    }
    definitions
}

fn regs<'a>(function: &'a Function, operands: &'a [Operand]) -> impl Iterator<Item = VReg> + 'a {
    operands.iter().filter_map(|operand| operand.tuple()).flat_map(|tuple| function.regs(tuple)).copied()
}

/// The one dword that an instruction gives, if it takes one issue slot and depends on nothing but its operands. It may
/// also give a lane mask, which the caller must find to be unused.
fn movable_result(function: &Function, inst: &Inst) -> Option<VReg> {
    const HIDDEN_STATE: Flags = Flags::READS_SCC
        .union(Flags::WRITES_SCC)
        .union(Flags::READS_VCC)
        .union(Flags::READS_M0)
        .union(Flags::READS_MODE)
        .union(Flags::CROSS_LANE)
        .union(Flags::SIDE_EFFECT)
        .union(Flags::TIED);

    let Op::Machine(opcode) = inst.op else { return None };
    let info = opcode.info();
    let &[Operand::Virtual(result), ..] = function.defs(inst) else { return None };
    let &[result] = function.regs(result) else { return None };
    let is_plain = |operand: &Operand| matches!(operand, Operand::Virtual(_) | Operand::Const(_));
    let is_cheap = match function.banks[result] {
        Bank::Vector => info.format.is_valu() && info.rate == Rate::Full,
        Bank::Scalar => crate::codegen::listing::constant_of(function, inst).is_some(),
    };
    let is_movable = is_cheap
        && inst.effect == Effect::None
        && !info.has(HIDDEN_STATE)
        && inst.modifiers.dpp == Modifiers::NONE.dpp
        && function.sources(inst).iter().all(is_plain);
    is_movable.then_some(result)
}
