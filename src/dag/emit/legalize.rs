//! Decides in which form an instruction gets each source: as a constant, in SGPRs or in VGPRs.
//!
//! Each source first takes the cheapest form that its place in the opcode's row accepts. Two limits then apply to the
//! instruction as a whole:
//!
//! - A vector instruction reads SGPRs and literals over the constant bus, which carries few values. The others are
//!   copied to VGPRs.
//! - An instruction has at most one literal. Before gfx10 a vector instruction has it only in its short encoding, which
//!   has no modifiers, wants VGPRs for the other sources, and writes its lane mask to vcc.

use smallvec::SmallVec;

use super::Emitter;
use super::registers::Derived;
use crate::dag::graph::Dag;
use crate::dag::inst::Operand;
use crate::dag::node::{Node, Op};
use crate::isa::{self, Accepts, Bank, Flags, Format, Modifiers, Opcode, OperandInfo, Processor, Type};
use crate::mir::Inst;

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum SourceForm {
    /// An inline constant or a literal.
    Const(u64),
    Regs(Bank),
    /// The operand is no [`Operand::Value`], so there is nothing to decide.
    #[default]
    AsGiven,
}

#[derive(Default)]
pub struct Plan {
    /// One for each source in the opcode's row, and then `AsGiven`.
    pub sources: [SourceForm; isa::Inst::MAX_OPERANDS],
    /// The instruction needs an encoding in which a lane mask that it defines is vcc.
    pub masks_in_vcc: bool,
}

impl Plan {
    pub fn starts_with_two_vgprs(&self) -> bool {
        matches!(self.sources, [SourceForm::Regs(Bank::Vector), SourceForm::Regs(Bank::Vector), ..])
    }
}

/// The bits of a constant node. Any bits will do for an undefined dword.
pub fn constant_bits(dag: &Dag, node: Node) -> Option<u64> {
    match dag.op(node) {
        Op::Const(bits) => Some(bits.into()),
        Op::Bool(value) => Some(if value { dag.wave().all_lanes } else { 0 }),
        Op::Undef => Some(0),
        Op::Pair if dag.is_const(node) => {
            let low = constant_bits(dag, dag.arg(node, 0))?;
            let high = constant_bits(dag, dag.arg(node, 1))?;
            Some(low | high << 32)
        }
        _ => None,
    }
}

impl Emitter {
    /// Fills in a default plan.
    pub(super) fn plan(&self, dag: &Dag, inst: &Inst, opcode: Opcode, plan: &mut Plan) {
        let info = opcode.info();
        let mut planner = Planner {
            emitter: self,
            dag,
            processor: dag.target.processor,
            inst,
            opcode,
            sources: dag.sources(inst),
            rows: info.sources(),
            plan,
        };
        planner.take_cheapest_forms();
        if info.format.is_salu() {
            planner.take_scalar_literal();
        } else if info.format.is_valu() {
            planner.fit_vector_encoding();
        }
    }
}

/// The sources of one instruction, each named by its index.
struct Planner<'a> {
    emitter: &'a Emitter,
    dag: &'a Dag<'a>,
    processor: &'a Processor,
    inst: &'a Inst,
    opcode: Opcode,
    sources: &'a [Operand],
    rows: &'a [OperandInfo],
    plan: &'a mut Plan,
}

impl Planner<'_> {
    fn node(&self, index: usize) -> Node {
        self.sources[index].node().expect("a source in registers is a node")
    }

    fn is_sdwa(&self) -> bool {
        self.inst.modifiers.sdwa != Modifiers::NONE.sdwa
    }

    fn takes_vgpr(&self, index: usize) -> bool {
        self.rows[index].accepts.contains(Accepts::VGPR)
    }

    fn has_recent_copy(&self, index: usize, bank: Bank) -> bool {
        self.emitter.recent(Derived::Copy(self.node(index), bank)).is_some()
    }

    /// The sources that are planned for SGPRs. A constant that is not inline is among them.
    fn scalar_sources(&self) -> impl Iterator<Item = usize> {
        (0..self.rows.len()).filter(|&index| matches!(self.plan.sources[index], SourceForm::Regs(Bank::Scalar)))
    }

    /// The bits of a constant source, as its operand could encode them.
    fn encodable_bits(&self, index: usize) -> Option<u64> {
        let ty = self.rows[index].ty;
        let mut bits = constant_bits(self.dag, self.node(index))?;
        // Some sources of which only the low bits matter became halves in gfx11.
        let is_last = index + 1 == self.rows.len();
        if self.processor.has_true16 && is_last && self.opcode.info().has(Flags::HALF_LAST_SOURCE) {
            bits &= 0xffff;
        }
        // Without 16-bit instructions, the hardware would read a half's inline constant as a float.
        let is_misread =
            ty == Type::F16 && !self.processor.has_16_bit_insts && isa::is_inline(bits, ty, self.processor);
        if is_misread { None } else { Some(bits) }
    }

    fn as_literal(&self, index: usize) -> Option<SourceForm> {
        let ty = self.rows[index].ty;
        let bits = self.encodable_bits(index)?;
        // Nothing relies on how a literal's sign is extended to a 64-bit integer, as in LLVM.
        let is_wide_integer = matches!(ty, Type::B64 | Type::I64);
        isa::literal(bits, ty).filter(|&dword| !is_wide_integer || dword <= i32::MAX as u32)?;
        Some(SourceForm::Const(ty.truncate(bits)))
    }

    fn take_cheapest_forms(&mut self) {
        let takes_only_vgprs = self.is_sdwa() && !self.processor.has_sdwa_scalar;
        for (index, (&source, row)) in self.sources.iter().zip(self.rows).enumerate() {
            let accepts = if takes_only_vgprs { Accepts::VGPR } else { row.accepts };
            let form = match source {
                Operand::Value(_) => self.cheapest_form(index, accepts),
                _ => SourceForm::AsGiven,
            };
            self.plan.sources[index] = form;
        }
    }

    fn cheapest_form(&self, index: usize, accepts: Accepts) -> SourceForm {
        let ty = self.rows[index].ty;
        if self.dag.is_const(self.node(index))
            && accepts.contains(Accepts::INLINE)
            && let Some(bits) = self.encodable_bits(index)
            && isa::is_inline(bits, ty, self.processor)
        {
            SourceForm::Const(ty.truncate(bits))
        } else if !accepts.contains(Accepts::SGPR) {
            SourceForm::Regs(Bank::Vector)
        } else if !accepts.contains(Accepts::VGPR) {
            SourceForm::Regs(Bank::Scalar)
        } else {
            SourceForm::Regs(self.dag.bank(self.node(index)))
        }
    }

    /// Gives a scalar instruction's literal to the first constant that can be one.
    fn take_scalar_literal(&mut self) {
        let is_literal = |source: &Operand| match *source {
            Operand::Imm(bits) => !isa::is_inline(bits, Type::B64, self.processor),
            _ => false,
        };
        if self.sources.iter().any(is_literal) {
            return;
        }
        let candidates = self.scalar_sources().filter(|&index| self.rows[index].accepts.contains(Accepts::LITERAL));
        let chosen = candidates.filter_map(|index| Some((index, self.as_literal(index)?))).next();
        if let Some((index, literal)) = chosen {
            self.plan.sources[index] = literal;
        }
    }

    fn fit_vector_encoding(&mut self) {
        if self.scalar_sources().next().is_some() {
            self.fit_scalar_sources();
        }
        // In SDWA only a compare can name its lane mask, and only where SDWA has scalar operands.
        let names_mask = || self.processor.has_sdwa_scalar && self.opcode.info().compare.is_some();
        self.plan.masks_in_vcc |= self.is_sdwa() && !names_mask();
    }

    fn fit_scalar_sources(&mut self) {
        let on_bus = self.share_constant_bus();
        if self.processor.has_vop3_literal {
            self.take_vector_literal(&on_bus);
        } else if let Some(&index) = on_bus.first()
            && let Some(literal) = self.as_literal(index)
            && self.suits_vector_literal(index)
        {
            self.plan.sources[index] = literal;
            self.plan.masks_in_vcc = true;
        }
    }

    /// Moves to VGPRs the scalar sources for which the constant bus has no room. Returns those that have the bus.
    fn share_constant_bus(&mut self) -> SmallVec<[usize; 4]> {
        // The bus goes first to a source that has no other way, then to one that has no copy in a VGPR at hand, and to
        // a variable before a constant.
        let mut wanting: SmallVec<[usize; 4]> = self.scalar_sources().collect();
        wanting.sort_by_key(|&index| {
            (self.takes_vgpr(index), self.has_recent_copy(index, Bank::Vector), self.dag.is_const(self.node(index)))
        });

        let implicit = usize::from(self.opcode.info().has(Flags::READS_VCC));
        let room = usize::from(self.opcode.constant_bus_limit(self.processor)) - implicit;
        let mut on_bus = SmallVec::<[usize; 4]>::new();
        for index in wanting {
            if on_bus.iter().any(|&other| self.node(other) == self.node(index)) {
                continue;
            }
            if on_bus.len() < room {
                on_bus.push(index);
            } else if self.takes_vgpr(index) {
                self.plan.sources[index] = SourceForm::Regs(Bank::Vector);
            }
        }
        on_bus
    }

    /// Gives the literal to a constant on the bus, where every encoding but SDWA and DPP has one.
    fn take_vector_literal(&mut self, on_bus: &[usize]) {
        if self.is_sdwa() || self.opcode.info().has(Flags::CROSS_LANE) {
            return;
        }
        for &index in on_bus {
            let is_repeated = self.sources.iter().filter(|&&source| source == self.sources[index]).count() > 1;
            if !is_repeated
                && self.rows[index].accepts.contains(Accepts::VGPR | Accepts::INLINE)
                && let Some(literal) = self.as_literal(index)
            {
                self.plan.sources[index] = literal;
                return;
            }
        }
    }

    /// Whether a constant source should be the literal, and not come from an SGPR.
    fn suits_vector_literal(&self, index: usize) -> bool {
        let has_literal_encoding = match self.opcode.encoding(self.processor).map(|encoding| encoding.format) {
            // The literal is the first source.
            Some(Format::Vop1 | Format::Vop2 | Format::Vopc) => {
                self.takes_vgpr(index) && (index == 0 || self.opcode.swapped_on(self.processor).is_some())
            }
            // These become `v_madak` or `v_madmk`.
            _ => matches!(self.opcode, Opcode::v_mad_f32 | Opcode::v_mad_f16),
        };
        let is_vgpr = |other: usize| self.plan.sources[other] == SourceForm::Regs(Bank::Vector);
        let others_are_vgprs = (0..self.rows.len()).all(|other| other == index || is_vgpr(other));
        if !has_literal_encoding || !others_are_vgprs || !self.inst.modifiers.is_none() {
            return false;
        }

        // A compare leaves vcc alone if its result lives long, or if an SGPR holds the constant anyway.
        let lives_long = matches!(self.dag.defs(self.inst), [Operand::LongLivedMask(_)]);
        let is_in_sgpr = self.opcode.info().compare.is_some() && self.has_recent_copy(index, Bank::Scalar);
        !lives_long && !is_in_sgpr
    }
}
