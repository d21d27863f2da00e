//! Machine IR as text, for people to read. `%v3` is a vector register, `%s4` a scalar one, and `@` fixes an operand.

use std::fmt::{Display, Formatter, Result};

use super::{Bank, BlockId, Function, Inst, Op, Operand, PhiInput, Tuple, VReg};

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn edges(name: &str, blocks: &[BlockId]) -> String {
    if blocks.is_empty() { String::new() } else { format!("; {name} {}", list(blocks)) }
}

impl Function {
    fn reg_text(&self, reg: VReg) -> String {
        format!("%{}{}", if self.banks[reg] == Bank::Scalar { 's' } else { 'v' }, reg.as_u32())
    }

    fn tuple_text(&self, tuple: Tuple) -> String {
        let regs = list(self.regs(tuple).iter().map(|&reg| self.reg_text(reg)));
        if tuple.len == 1 { regs } else { format!("[{regs}]") }
    }

    fn operand_text(&self, operand: Operand) -> String {
        match operand {
            Operand::Virtual(tuple) => self.tuple_text(tuple),
            Operand::Fixed(tuple, reg) => format!("{}@{reg}", self.tuple_text(tuple)),
            Operand::Physical(reg) => reg.to_string(),
            Operand::Const(bits @ 0..=64) => bits.to_string(),
            Operand::Const(bits) => format!("{bits:#x}"),
            Operand::Off => "off".into(),
            Operand::Block(block) => block.to_string(),
            Operand::Symbol(symbol) => format!("{}{:+}", symbol.symbol, symbol.addend),
            Operand::Scratch => "scratch".into(),
        }
    }

    /// Of the modifiers, shows those that are not part of an encoding of their own.
    pub fn inst_text(&self, inst: &Inst) -> String {
        let operands = |operands: &[Operand]| list(operands.iter().map(|&operand| self.operand_text(operand)));
        let name = match inst.op {
            Op::Machine(opcode) => opcode.info().name.into(),
            Op::Asm(id) => format!("asm {:?}", self.asms[id].template),
            other => format!("{other:?}").to_lowercase(),
        };
        let results = if inst.defs == 0 { String::new() } else { operands(self.defs(inst)) + " = " };
        let modifiers = inst.modifiers;
        let numbers = [
            ("neg", modifiers.neg.into()),
            ("abs", modifiers.abs.into()),
            ("op_sel", modifiers.op_sel.into()),
            ("clamp", modifiers.clamp.into()),
            ("offset", modifiers.offset),
            ("offset1", modifiers.offset1),
        ];
        let shown = numbers.iter().filter(|(_, value)| *value != 0).map(|(name, value)| format!(" {name}:{value}"));
        format!("{results}{name} {}", operands(self.sources(inst))).trim_end().to_owned() + &shown.collect::<String>()
    }
}

impl Display for Function {
    fn fmt(&self, out: &mut Formatter) -> Result {
        for (id, block) in &self.blocks {
            let (lanes, wave) = (edges("lanes to", &block.logical_succs), edges("wave to", &block.linear_succs));
            writeln!(out, "{id}:  ; depth {}{lanes}{wave}", block.loop_depth)?;
            for phi in &block.phis {
                let inputs = block.logical_preds.iter().zip(&phi.inputs).map(|(pred, input)| match *input {
                    PhiInput::Reg(reg) => format!("{pred}: {}", self.reg_text(reg)),
                    PhiInput::Const(bits) => format!("{pred}: {bits:#x}"),
                    PhiInput::Undef => format!("{pred}: undef"),
                });
                writeln!(out, "    {} = phi {}", self.reg_text(phi.result), list(inputs))?;
            }
            for (insts, margin) in [(&block.insts, "    "), (&block.exit, "  > ")] {
                insts.iter().try_for_each(|inst| writeln!(out, "{margin}{}", self.inst_text(inst)))?;
            }
        }
        Ok(())
    }
}
