//! Machine IR as text, for people to read.
//!
//! `%v3` is a vector register and `%s4` a scalar one. `@` fixes an operand to a register, and `>` marks an instruction
//! of a block's exit.

use std::fmt::{Display, Formatter, Result, Write};

use super::{Block, BlockId, Function, Inst, Op, Operand, Phi, PhiInput, Tuple, VReg};

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn edges(name: &str, blocks: &[BlockId]) -> String {
    if blocks.is_empty() { String::new() } else { format!("; {name} {}", list(blocks)) }
}

impl Display for Function {
    fn fmt(&self, out: &mut Formatter) -> Result {
        for (id, block) in &self.blocks {
            let logical = edges("lanes to", &block.logical_succs);
            let linear = edges("wave to", &block.linear_succs);
            writeln!(out, "{id}:  ; depth {}{logical}{linear}", block.loop_depth)?;
            for hint in &block.hints {
                writeln!(out, "    ; {hint:?}")?;
            }
            for phi in &block.phis {
                writeln!(out, "    {}", self.phi_text(block, phi))?;
            }
            for inst in &block.insts {
                writeln!(out, "    {}", self.inst_text(inst))?;
            }
            for inst in &block.exit {
                writeln!(out, "  > {}", self.inst_text(inst))?;
            }
        }
        Ok(())
    }
}

impl Function {
    pub fn inst_text(&self, inst: &Inst) -> String {
        let text = |operands: &[Operand]| list(operands.iter().map(|&operand| self.operand_text(operand)));
        self.format_inst(inst, &text(self.defs(inst)), &text(self.sources(inst)))
    }

    /// An instruction whose operands are text already. The modifiers of SDWA, DPP and the caches are not shown.
    pub fn format_inst(&self, inst: &Inst, defs: &str, sources: &str) -> String {
        let mut text = if defs.is_empty() { String::new() } else { format!("{defs} = ") };
        text += &match inst.op {
            Op::Machine(opcode) => opcode.info().name.into(),
            Op::Asm(id) => format!("asm {:?}", self.asms[id].template),
            other => format!("{other:?}").to_lowercase(),
        };
        if !sources.is_empty() {
            text += " ";
            text += sources;
        }

        let modifiers = inst.modifiers;
        let numbers = [
            ("neg", modifiers.neg.into()),
            ("abs", modifiers.abs.into()),
            ("op_sel", modifiers.op_sel.into()),
            ("clamp", modifiers.clamp.into()),
            ("offset", modifiers.offset),
            ("offset1", modifiers.offset1),
        ];
        for (name, value) in numbers {
            if value != 0 {
                write!(text, " {name}:{value}").expect("a string takes any text");
            }
        }
        text
    }

    fn phi_text(&self, block: &Block, phi: &Phi) -> String {
        let inputs = block.logical_preds.iter().zip(&phi.inputs).map(|(pred, input)| match *input {
            PhiInput::Reg(reg) => format!("{pred}: {}", self.reg_text(reg)),
            PhiInput::Const(bits) => format!("{pred}: {bits:#x}"),
            PhiInput::Undef => format!("{pred}: undef"),
        });
        format!("{} = phi {}", self.reg_text(phi.result), list(inputs))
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

    fn tuple_text(&self, tuple: Tuple) -> String {
        let regs = list(self.regs(tuple).iter().map(|&reg| self.reg_text(reg)));
        if tuple.len == 1 { regs } else { format!("[{regs}]") }
    }

    fn reg_text(&self, reg: VReg) -> String {
        format!("%{}{}", self.banks[reg].prefix(), reg.as_u32())
    }
}
