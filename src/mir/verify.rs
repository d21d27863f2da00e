//! Checks that machine IR keeps the rules on which allocation relies. Whether each instruction can be encoded is checked
//! once it has its registers.

use cranelift_entity::{EntityRef, SecondaryMap};

use super::{Bank, Block, BlockId, Function, Inst, Op, Operand, PhiInput, VReg};
use crate::isa::{Accepts, Flags, Opcode, Processor};

type Verdict = Result<(), String>;

fn require(holds: bool, rule: &str) -> Verdict {
    if holds { Ok(()) } else { Err(rule.into()) }
}

fn has(inst: &Inst, flags: Flags) -> bool {
    matches!(inst.op, Op::Machine(opcode) if opcode.info().has(flags))
}

struct Verifier<'a> {
    function: &'a Function,
    processor: &'a Processor,
    /// Whether each register has been defined yet, in layout order.
    is_defined: SecondaryMap<VReg, bool>,
    is_scc_defined: bool,
}

impl Function {
    /// Fails with the first rule that is broken, and where.
    pub fn verify(&self, processor: &Processor) -> Verdict {
        let mut verifier =
            Verifier { function: self, processor, is_defined: SecondaryMap::new(), is_scc_defined: false };
        for (id, block) in &self.blocks {
            verifier.block(id, block).map_err(|rule| format!("in {id}, {rule}"))?;
        }
        let inputs = self.blocks.values().flat_map(|block| &block.phis).flat_map(|phi| &phi.inputs);
        inputs.into_iter().try_for_each(|input| match *input {
            PhiInput::Reg(reg) if !verifier.is_defined[reg] => Err(format!("the phi input {reg} is never defined")),
            _ => Ok(()),
        })
    }
}

impl Verifier<'_> {
    fn block(&mut self, id: BlockId, block: &Block) -> Verdict {
        let function = self.function;
        let is_listed = |succ: &BlockId| function.blocks[*succ].logical_preds.contains(&id);
        require(block.logical_succs.iter().all(is_listed), "a logical successor does not list this block")?;
        let is_listed = |pred: &BlockId| function.blocks[*pred].logical_succs.contains(&id);
        require(block.logical_preds.iter().all(is_listed), "a logical predecessor does not list this block")?;
        let is_linear_only = id.index() > 0 && block.logical_preds.is_empty() && block.logical_succs.is_empty();
        require(!is_linear_only || block.insts.is_empty(), "a block that no lane enters has work for lanes")?;
        for phi in &block.phis {
            require(phi.inputs.len() == block.logical_preds.len(), "a phi needs one input for each predecessor")?;
            let is_vector =
                |input: &PhiInput| matches!(*input, PhiInput::Reg(reg) if function.banks[reg] == Bank::Vector);
            let is_sound = function.banks[phi.result] == Bank::Vector || !phi.inputs.iter().any(is_vector);
            require(is_sound, "a scalar phi has a vector input")?;
            self.define(phi.result)?;
        }
        self.is_scc_defined = false;
        let mut has_branched = false;
        for (index, inst) in block.insts.iter().chain(&block.exit).enumerate() {
            let is_branch = has(inst, Flags::BRANCH);
            let mut targets = function.sources(inst).iter();
            self.inst(inst)
                .and(require(!is_branch || index >= block.insts.len(), "a branch stands before the block's exit"))
                .and(require(
                    !has_branched || self.regs(function.defs(inst)).next().is_none(),
                    "a result follows a branch",
                ))
                .and(require(
                    targets.all(|it| !matches!(it, Operand::Block(target) if !block.linear_succs.contains(target))),
                    "a branch's target is not a linear successor",
                ))
                .map_err(|rule| format!("{rule}: {}", function.inst_text(inst)))?;
            has_branched |= is_branch;
        }
        Ok(())
    }

    fn regs<'b>(&'b self, operands: &'b [Operand]) -> impl Iterator<Item = VReg> + 'b {
        operands
            .iter()
            .filter_map(|operand| operand.tuple())
            .flat_map(|tuple| self.function.regs(tuple).iter().copied())
    }

    fn define(&mut self, reg: VReg) -> Verdict {
        let is_first = !std::mem::replace(&mut self.is_defined[reg], true);
        require(is_first || self.function.banks[reg] == Bank::Scalar, "a vector register is defined twice")
    }

    fn inst(&mut self, inst: &Inst) -> Verdict {
        let function = self.function;
        for &operand in function.defs(inst).iter().chain(function.sources(inst)) {
            let Some(tuple) = operand.tuple() else { continue };
            let bank = function.banks[*function.regs(tuple).first().ok_or("a tuple is empty")?];
            require(function.regs(tuple).iter().all(|&reg| function.banks[reg] == bank), "a tuple mixes banks")?;
            let is_misplaced = matches!(operand, Operand::Fixed(_, reg) if reg.is_vgpr() != (bank == Bank::Vector));
            require(!is_misplaced, "an operand is fixed to a register of the other bank")?;
        }
        require(
            self.regs(function.sources(inst)).all(|reg| self.is_defined[reg]),
            "a use comes before any definition",
        )?;
        for reg in self.regs(function.defs(inst)).collect::<Vec<_>>() {
            self.define(reg)?;
        }
        require(self.is_scc_defined || !has(inst, Flags::READS_SCC), "SCC is read before the block writes it")?;
        self.is_scc_defined = has(inst, Flags::WRITES_SCC) || self.is_scc_defined && inst.op != Op::Call;
        if let Op::Machine(opcode) = inst.op { self.row(inst, opcode) } else { Ok(()) }
    }

    fn row(&self, inst: &Inst, opcode: Opcode) -> Verdict {
        let (function, info) = (self.function, opcode.info());
        require(opcode.exists_on(self.processor), "this processor lacks the instruction")?;
        let implicit = usize::from(inst.sources).checked_sub(info.sources().len());
        let fits = usize::from(inst.defs) == info.defs().len() && implicit.is_some_and(|count| count <= 1);
        require(fits, "the operands are not those of the opcode's row")?;
        for (operand, slot) in function.defs(inst).iter().chain(function.sources(inst)).zip(info.operands) {
            let Some(tuple) = operand.tuple() else { continue };
            let is_vector = function.banks[function.regs(tuple)[0]] == Bank::Vector;
            require(
                slot.accepts.contains(if is_vector { Accepts::VGPR } else { Accepts::SGPR }),
                "an operand is in the wrong bank",
            )?;
            require(slot.width == 0 || slot.width == tuple.len, "an operand has the wrong width")?;
        }
        Ok(())
    }
}
