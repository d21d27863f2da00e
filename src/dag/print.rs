//! The DAG as text, for people to read.
//!
//! ```text
//! %b0:
//!     t3: s64 = live_in s[4:5]
//!     t9: s32 = load t3 [Constant +16, 4 bytes, align 16, Invariant, version0]
//!     t12: v32 = add t9, 4
//!     t13: vbool = compare.Lt.U32 t12, t9
//!     branch by mask on t13
//! ```
//!
//! A type is the node's unit, scalar or vector, and its size in bits. Constants and the other views are written where
//! they are used: `t7.1` is a dword of `t7`, and `(t7, 0)` a tuple. Nodes that no effect or branch depends on are left out.

use std::fmt::{Display, Formatter, Result};

use super::blocks::{BlockNodes, Branch, FunctionDag};
use super::inst::Operand;
use super::memory::MemoryOperand;
use super::node::{End, Extreme, Node, Op, Shape};
use super::select::Uses;
use crate::ir::Sign;
use crate::mir::Inst;

impl Display for FunctionDag<'_> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let live = Uses::live(&self.dag, &self.blocks);
        for (position, &block) in self.dag.flow.order.iter().enumerate() {
            writeln!(out, "{block}:")?;
            if position == 0 {
                self.write_live_ins(out, &live)?;
            }
            let nodes = &self.blocks[block];
            for node in nodes.nodes() {
                if live.is_used(node) && !self.dag.op(node).is_view() {
                    writeln!(out, "    {}", self.node_text(node, nodes))?;
                }
            }
            if let Some(Branch { condition, negated, is_masked }) = nodes.branch {
                let means = if is_masked { "mask" } else { "scc" };
                let not = if negated { "!" } else { "" };
                writeln!(out, "    branch by {means} on {not}{}", self.use_text(condition))?;
            }
        }
        Ok(())
    }
}

impl FunctionDag<'_> {
    fn write_live_ins(&self, out: &mut Formatter, live: &Uses) -> Result {
        for &input in &self.live_ins {
            if let Operand::Fixed(node, reg) = input
                && live.is_used(node)
            {
                writeln!(out, "    {} = live_in {reg}", self.def_text(node))?;
            }
        }
        Ok(())
    }

    fn node_text(&self, node: Node, block: &BlockNodes) -> String {
        let op = self.dag.op(node);
        let args = match op {
            Op::Machine(id) => return self.inst_text(&self.dag.insts[id]),
            Op::Phi(index) => {
                let inputs = block.incoming.iter().zip(block.phi_inputs(index as usize));
                list(inputs.map(|(edge, input)| format!("{}: {}", edge.from, self.use_text(input))))
            }
            _ => self.args_text(node),
        };

        let mut text = String::new();
        if self.dag[node].shape != Shape::NONE {
            text += &format!("{} = ", self.def_text(node));
        }
        text += format!("{} {args}", op_name(op)).trim_end();
        if let Op::Load(memory) | Op::Store(memory) | Op::Atomic(_, memory) = op {
            let MemoryOperand { space, bytes, align, strictness, offset, version, .. } = memory;
            let align = align.bytes();
            text += &format!(" [{space:?} {offset:+}, {bytes} bytes, align {align}, {strictness:?}, {version}]");
        }
        text
    }

    fn inst_text(&self, inst: &Inst) -> String {
        let defs = list(self.dag.defs(inst).iter().map(|&def| self.operand_text(def, Self::def_text)));
        let sources = list(self.dag.sources(inst).iter().map(|&source| self.operand_text(source, Self::use_text)));
        self.function.format_inst(inst, &defs, &sources)
    }

    fn operand_text(&self, operand: Operand, node_text: fn(&Self, Node) -> String) -> String {
        match operand {
            Operand::Fixed(node, reg) => format!("{}@{reg}", node_text(self, node)),
            Operand::Physical(reg) => reg.to_string(),
            Operand::Imm(bits) => format!("{bits:#x}"),
            _ if let Some(node) = operand.node() => node_text(self, node),
            _ => format!("{operand:?}").to_lowercase(),
        }
    }

    fn def_text(&self, node: Node) -> String {
        let unit = if self.dag.is_vector(node) { 'v' } else { 's' };
        match self.dag[node].shape {
            Shape::Bool => format!("{node}: {unit}bool"),
            Shape::Dwords(count) => format!("{node}: {unit}{}", 32 * u32::from(count)),
        }
    }

    fn use_text(&self, node: Node) -> String {
        match self.dag.op(node) {
            Op::Const(bits) if (-64..=64).contains(&(bits as i32)) => (bits as i32).to_string(),
            Op::Const(bits) => format!("{bits:#x}"),
            Op::Bool(value) => value.to_string(),
            Op::Undef => "undef".into(),
            Op::Part(index) => format!("{}.{index}", self.args_text(node)),
            Op::CarryOut => format!("{}.carry", self.args_text(node)),
            Op::Pair | Op::Tuple(_) => format!("({})", self.args_text(node)),
            _ => node.to_string(),
        }
    }

    fn args_text(&self, node: Node) -> String {
        list(self.dag.args(node).iter().map(|&arg| self.use_text(arg)))
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

fn op_name(op: Op) -> String {
    let prefix = |sign| if sign == Sign::Signed { 's' } else { 'u' };
    match op {
        Op::Phi(_) => "phi".into(),
        Op::Stack(pointer) => format!("stack {pointer}"),
        Op::StackSave => "stack_save".into(),
        Op::SymbolAddress(symbol) => format!("address {symbol}"),
        Op::GotSlot(symbol) => format!("got_slot {symbol}"),
        Op::Shift(shift) => format!("{shift:?}").to_lowercase(),
        Op::AlignBit => "align_bit".into(),
        Op::Compare(condition, number) => format!("compare.{condition:?}.{number:?}"),
        Op::MinMax(Extreme::Min, sign) => format!("{}min", prefix(sign)),
        Op::MinMax(Extreme::Max, sign) => format!("{}max", prefix(sign)),
        Op::CountOnes => "count_ones".into(),
        Op::FindOne(End::Leading) => "find_one.leading".into(),
        Op::FindOne(End::Trailing) => "find_one.trailing".into(),
        Op::ReverseBits => "reverse_bits".into(),
        Op::MulWide(sign) => format!("{}mul_wide", prefix(sign)),
        Op::Vector(opcode) => opcode.info().name.into(),
        Op::Clamped(opcode) => format!("{}.clamp", opcode.info().name),
        Op::Strict(opcode) => format!("{}.strict", opcode.info().name),
        Op::ToScalar => "to_scalar".into(),
        Op::Load(_) => "load".into(),
        Op::Store(_) => "store".into(),
        Op::Atomic(atomic, _) => format!("atomic.{atomic:?}").to_lowercase(),
        _ => format!("{op:?}").to_lowercase(),
    }
}
