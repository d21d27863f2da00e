//! Checks that machine IR keeps the rules on which allocation relies.
//!
//! Whether each instruction can be encoded is checked later, once it has its registers.

use cranelift_entity::{EntityRef, SecondaryMap};

use super::{Block, BlockId, Function, Inst, Op, Operand, Phi, PhiInput, VReg};
use crate::isa::{Accepts, Bank, Flags, Opcode, Processor};

/// The rule that is broken, if one is.
type Verdict = Result<(), String>;

fn require(holds: bool, otherwise: &str) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

struct Verifier<'a> {
    function: &'a Function,
    processor: &'a Processor,
    /// Whether each register has been defined yet, in layout order.
    is_defined: SecondaryMap<VReg, bool>,
    /// Whether each register has undefined contents, so that the scheduler may move a use above its definition.
    is_undef: SecondaryMap<VReg, bool>,
    /// Whether the current block has written SCC since its start or its last call.
    is_scc_defined: bool,
}

impl Function {
    /// Fails with the first rule that is broken, and where.
    pub fn verify(&self, processor: &Processor) -> Verdict {
        let mut is_undef = SecondaryMap::new();
        for inst in self.blocks.values().flat_map(|block| &block.insts).filter(|inst| inst.op == Op::Undef) {
            for reg in self.regs_of(self.defs(inst)) {
                is_undef[reg] = true;
            }
        }
        let is_defined = SecondaryMap::new();
        let mut verifier = Verifier { function: self, processor, is_defined, is_undef, is_scc_defined: false };
        for (id, block) in &self.blocks {
            verifier.block(id, block).map_err(|rule| format!("in {id}, {rule}"))?;
        }

        // The input on a back edge is defined after its phi, so inputs are checked last.
        let phis = self.blocks.values().flat_map(|block| &block.phis);
        for &input in phis.flat_map(|phi| &phi.inputs) {
            if let PhiInput::Reg(reg) = input
                && !verifier.is_defined[reg]
            {
                return Err(format!("the phi input {reg} is never defined"));
            }
        }
        Ok(())
    }

    fn regs_of<'a>(&'a self, operands: &'a [Operand]) -> impl Iterator<Item = VReg> {
        operands.iter().filter_map(|operand| operand.tuple()).flat_map(|tuple| self.regs(tuple).iter().copied())
    }
}

impl Verifier<'_> {
    fn block(&mut self, id: BlockId, block: &Block) -> Verdict {
        self.edges(id, block)?;
        for phi in &block.phis {
            self.phi(block, phi)?;
        }

        let function = self.function;
        let blame =
            |inst: &Inst, verdict: Verdict| verdict.map_err(|rule| format!("{rule}: {}", function.inst_text(inst)));
        self.is_scc_defined = false;
        for inst in block.insts.iter().chain(&block.exit) {
            blame(inst, self.inst(block, inst))?;
        }
        for inst in &block.insts {
            blame(inst, require(!inst.has(Flags::BRANCH), "a branch stands before the block's exit"))?;
        }
        for inst in block.exit.iter().skip_while(|inst| !inst.has(Flags::BRANCH)).skip(1) {
            blame(inst, require(function.regs_of(function.defs(inst)).next().is_none(), "a result follows a branch"))?;
        }
        Ok(())
    }

    fn edges(&self, id: BlockId, block: &Block) -> Verdict {
        let blocks = &self.function.blocks;
        for &succ in &block.logical_succs {
            require(blocks[succ].logical_preds.contains(&id), "a logical successor does not list this block")?;
        }
        for &pred in &block.logical_preds {
            require(blocks[pred].logical_succs.contains(&id), "a logical predecessor does not list this block")?;
        }
        let is_linear_only = id.index() > 0 && block.logical_preds.is_empty() && block.logical_succs.is_empty();
        require(!is_linear_only || block.insts.is_empty(), "a block that no lane enters has work for lanes")
    }

    fn phi(&mut self, block: &Block, phi: &Phi) -> Verdict {
        require(phi.inputs.len() == block.logical_preds.len(), "a phi needs one input for each predecessor")?;
        let banks = &self.function.banks;
        let is_vector = |input: &PhiInput| matches!(*input, PhiInput::Reg(reg) if banks[reg] == Bank::Vector);
        let can_hold_inputs = banks[phi.result] == Bank::Vector || !phi.inputs.iter().any(is_vector);
        require(can_hold_inputs, "a scalar phi has a vector input")?;
        self.define(phi.result)
    }

    fn define(&mut self, reg: VReg) -> Verdict {
        let may_define = !self.is_defined[reg] || self.function.banks[reg] == Bank::Scalar;
        self.is_defined[reg] = true;
        require(may_define, "a vector register is defined twice")
    }

    fn inst(&mut self, block: &Block, inst: &Inst) -> Verdict {
        let function = self.function;
        for &operand in function.defs(inst).iter().chain(function.sources(inst)) {
            self.operand(block, operand)?;
        }
        for reg in function.regs_of(function.sources(inst)) {
            require(self.is_defined[reg] || self.is_undef[reg], "a use comes before any definition")?;
        }
        for reg in function.regs_of(function.defs(inst)) {
            self.define(reg)?;
        }

        require(self.is_scc_defined || !inst.has(Flags::READS_SCC), "SCC is read before the block writes it")?;
        if inst.has(Flags::WRITES_SCC) {
            self.is_scc_defined = true;
        } else if inst.op == Op::Call {
            self.is_scc_defined = false;
        }

        if let Op::Machine(opcode) = inst.op { self.row(inst, opcode) } else { Ok(()) }
    }

    fn operand(&self, block: &Block, operand: Operand) -> Verdict {
        if let Operand::Block(target) = operand {
            return require(block.linear_succs.contains(&target), "a branch's target is not a linear successor");
        }
        let Some(tuple) = operand.tuple() else { return Ok(()) };
        let banks = &self.function.banks;
        let regs = self.function.regs(tuple);
        let bank = banks[*regs.first().ok_or("a tuple is empty")?];
        require(regs.iter().all(|&reg| banks[reg] == bank), "a tuple mixes banks")?;
        require(
            operand.pin().is_none_or(|reg| reg.bank() == bank),
            "an operand is fixed to a register of the other bank",
        )
    }

    /// Checks an instruction against its opcode's row in the tables.
    fn row(&self, inst: &Inst, opcode: Opcode) -> Verdict {
        let function = self.function;
        let info = opcode.info();
        require(opcode.exists_on(self.processor), "this processor lacks the instruction")?;

        // One more source may stand for an implicit operand.
        let source_counts = info.sources().len()..=info.sources().len() + 1;
        let has_operands = usize::from(inst.defs) == info.defs().len() && source_counts.contains(&inst.sources.into());
        require(has_operands, "the operands are not those of the opcode's row")?;

        for (operand, slot) in function.defs(inst).iter().chain(function.sources(inst)).zip(info.operands) {
            let Some(tuple) = operand.tuple() else { continue };
            let form = match function.banks[function.regs(tuple)[0]] {
                Bank::Vector => Accepts::VGPR,
                Bank::Scalar => Accepts::SGPR,
            };
            require(slot.accepts.contains(form), "an operand is in the wrong bank")?;
            require(slot.width == 0 || slot.width_on(self.processor) == tuple.len, "an operand has the wrong width")?;
        }
        Ok(())
    }
}
