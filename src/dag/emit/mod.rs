//! Gives chosen instructions their virtual registers, and makes their operands legal on the way.
//!
//! Selection rules do not care which bank a source is in, or whether a constant can be encoded. [`legalize`] decides
//! that from the opcode's row. The copies and constants that it calls for are made just before their first use, and
//! are shared by the uses that follow closely.

mod legalize;
mod registers;

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use rustc_hash::FxHashMap;

use super::graph::Dag;
use super::inst::Operand;
use super::node::{Node, Op};
use crate::graph;
use crate::isa::{Bank, Flags, Format, Opcode, Reg, Role, Type};
use crate::mir::{self, Inst, VReg};
use legalize::{Plan, SourceForm};
use registers::{Derived, LastUse, Regs};

pub struct Emitter {
    pub function: mir::Function,
    /// The current block's instructions.
    insts: Vec<Inst>,
    /// The sources of the instructions that are being emitted. Those of a copy lie above those of its user.
    sources: Vec<mir::Operand>,
    /// Each node's first register. The others follow it.
    regs: SecondaryMap<Node, PackedOption<VReg>>,
    /// The copies and sums that the current block has made.
    derived: FxHashMap<Derived, LastUse>,
    /// The boolean that SCC holds.
    scc: Option<Node>,
    m0: M0,
    /// Whether a flat access may reach more than global memory.
    pub uses_flat: bool,
}

/// Some processors take m0 as a bound on LDS addresses, so it must be all ones for an access.
#[derive(Clone, Copy, PartialEq, Eq)]
enum M0 {
    /// Nothing in the function writes m0, and no access has needed it yet.
    Unused,
    /// Nothing else writes m0, so the entry block sets it once.
    SetOnEntry,
    /// Other instructions write m0, and it may hold anything here.
    Clobbered,
    /// Other instructions write m0, but this block has set it since.
    Set,
}

/// Whether an instruction may write registers that are not among its results.
fn is_opaque(inst: &Inst) -> bool {
    matches!(inst.op, mir::Op::Call | mir::Op::Asm(_))
}

fn writes_m0(dag: &Dag, inst: &Inst) -> bool {
    is_opaque(inst) || dag.defs(inst).iter().any(|def| matches!(def, Operand::Physical(Reg::M0)))
}

/// The boolean that an instruction leaves in SCC.
fn scc_result(dag: &Dag, inst: &Inst) -> Option<Node> {
    if let Some(&Operand::Scc(node)) = dag.defs(inst).last() { Some(node) } else { None }
}

impl Emitter {
    pub fn new(dag: &Dag, mut function: mir::Function) -> Emitter {
        // About every other node gives an instruction.
        function.operands.reserve(2 * dag.nodes.len());
        function.dwords.reserve(2 * dag.nodes.len());
        function.banks.reserve(dag.nodes.len());
        Emitter {
            function,
            insts: Vec::new(),
            sources: Vec::new(),
            regs: graph::table(dag.nodes.len()),
            derived: FxHashMap::default(),
            scc: None,
            m0: if dag.insts.values().any(|inst| writes_m0(dag, inst)) { M0::Clobbered } else { M0::Unused },
            uses_flat: false,
        }
    }

    /// Starts a block for which selection has chosen so many instructions. Their copies will add a few.
    pub fn start_block(&mut self, chosen: usize) {
        self.insts.reserve_exact(chosen + chosen.div_ceil(4));
    }

    /// Ends a block, and gives its instructions.
    pub fn finish_block(&mut self) -> Vec<Inst> {
        self.derived.clear();
        self.scc = None;
        self.forget_m0();
        std::mem::take(&mut self.insts)
    }

    /// The entry block's first instructions. They are made last, when it is known what the function needs.
    pub fn prologue(&mut self, dag: &Dag, live_ins: impl Iterator<Item = Operand>) -> Vec<Inst> {
        let mut defs = Vec::new();
        for input in live_ins {
            defs.push(self.def(dag, input));
        }
        let mut insts = vec![self.function.inst(mir::Op::Entry, &defs, &[])];
        if self.m0 == M0::SetOnEntry {
            insts.push(self.lift_lds_bound());
        }
        insts
    }

    /// Appends an instruction whose operands are the DAG's, after the copies that they need.
    pub fn emit(&mut self, dag: &mut Dag, mut inst: Inst) {
        if self.is_redundant(dag, &inst) {
            return;
        }

        let first_copy = self.insts.len();
        let mut plan = Plan::default();
        if let mir::Op::Machine(opcode) = inst.op {
            // Only a memory access has an address, and needs more than its operands.
            let format = opcode.info().format;
            let is_alu = format.is_valu() || format.is_salu();
            if !is_alu {
                self.emit_sums(dag, &inst, opcode);
            }
            self.plan(dag, &inst, opcode, &mut plan);
            // LLVM 4 put the second of two commuting VGPRs first, and tests that were written for it rely on that.
            if opcode.info().swapped == Some(opcode) && plan.starts_with_two_vgprs() {
                dag.swap_sources(&mut inst);
            }
            if !is_alu {
                self.prepare_access(dag, &inst, opcode);
            }
        }

        let first_source = self.sources.len();
        self.push_sources(dag, &inst, &plan);
        for copy in &mut self.insts[first_copy..] {
            copy.location = inst.location;
        }
        self.note_clobbers(dag, &inst);

        let first = self.function.operands.len();
        self.add_defs(dag, &inst, &plan);
        let defs = (self.function.operands.len() - first) as u8;
        self.sources[first_source..].iter().for_each(|&source| self.function.operands.push(source));
        self.sources.truncate(first_source);
        self.insts.push(Inst { first: first as u32, defs, ..inst });
    }

    /// Whether an instruction only sets SCC to what it holds already.
    fn is_redundant(&self, dag: &Dag, inst: &Inst) -> bool {
        let is_needless = |def: &Operand| matches!(def, Operand::DeadMask | Operand::Scc(_));
        self.scc.is_some() && scc_result(dag, inst) == self.scc && dag.defs(inst).iter().all(is_needless)
    }

    /// Replaces each [`Operand::Sum`] with a node that holds the sum.
    fn emit_sums(&mut self, dag: &mut Dag, inst: &Inst, opcode: Opcode) {
        for (index, row) in inst.source_range().zip(opcode.info().sources()) {
            if let Operand::Sum(base, offset) = dag.operands[index] {
                let bank = if row.role == Role::Base { Bank::Scalar } else { Bank::Vector };
                dag.operands[index] = self.sum(dag, base, offset, bank).into();
            }
        }
    }

    /// Notes what a memory access needs of the function, and sets m0 for one that may reach LDS.
    fn prepare_access(&mut self, dag: &Dag, inst: &Inst, opcode: Opcode) {
        let info = opcode.info();
        let is_flat = info.format == Format::Flat && !inst.modifiers.no_lds;
        self.uses_flat |= is_flat;
        self.function.frame.uses_scratch |=
            info.format == Format::Scratch || dag.sources(inst).contains(&Operand::Scratch);

        let may_reach_lds = is_flat || info.format == Format::Ds && info.access.is_some();
        if !may_reach_lds || !dag.target.processor.lds_needs_m0 {
            return;
        }
        match self.m0 {
            M0::Unused => self.m0 = M0::SetOnEntry,
            M0::Clobbered => {
                let inst = self.lift_lds_bound();
                self.insts.push(inst);
                self.m0 = M0::Set;
            }
            M0::SetOnEntry | M0::Set => {}
        }
    }

    /// `m0 = -1`
    fn lift_lds_bound(&mut self) -> Inst {
        let m0 = mir::Operand::Physical(Reg::M0);
        self.function.inst(mir::Op::Machine(Opcode::s_mov_b32), &[m0], &[mir::Operand::Const(u32::MAX.into())])
    }

    fn forget_m0(&mut self) {
        if self.m0 == M0::Set {
            self.m0 = M0::Clobbered;
        }
    }

    fn note_clobbers(&mut self, dag: &Dag, inst: &Inst) {
        if is_opaque(inst) || inst.has(Flags::WRITES_SCC) {
            self.scc = scc_result(dag, inst);
        }
        if self.m0 == M0::Set && writes_m0(dag, inst) {
            self.forget_m0();
        }
        // A copy is cheaper to make again than to keep across a call.
        if inst.op == mir::Op::Call {
            self.derived.clear();
        }
    }

    fn push_sources(&mut self, dag: &mut Dag, inst: &Inst, plan: &Plan) {
        for (index, position) in inst.source_range().enumerate() {
            let source = match (plan.sources.get(index), dag.operands[position]) {
                (Some(&SourceForm::Const(bits)), _) => mir::Operand::Const(bits),
                (Some(&SourceForm::Regs(bank)), Operand::Value(node)) => {
                    mir::Operand::Virtual(self.tuple_in(dag, node, bank))
                }
                (_, source) => self.source(dag, source),
            };
            self.sources.push(source);
        }
    }

    fn source(&mut self, dag: &mut Dag, source: Operand) -> mir::Operand {
        match source {
            Operand::Value(node) => mir::Operand::Virtual(self.tuple_in(dag, node, dag.bank(node))),
            Operand::InBank(node, bank) => mir::Operand::Virtual(self.tuple_in(dag, node, bank)),
            Operand::Fixed(node, reg) => mir::Operand::Fixed(self.tuple_in(dag, node, reg.bank()), reg),
            Operand::Physical(reg) => mir::Operand::Physical(reg),
            Operand::Imm(bits) => mir::Operand::Const(bits),
            Operand::Symbol(symbol) => mir::Operand::Symbol(symbol),
            Operand::Off => mir::Operand::Off,
            Operand::Scratch => mir::Operand::Scratch,
            Operand::Sum(..) | Operand::Part(..) | Operand::LongLivedMask(_) | Operand::DeadMask | Operand::Scc(_) => {
                unreachable!("{source:?} is not a source")
            }
        }
    }

    /// Adds an instruction's results to the function's pool.
    fn add_defs(&mut self, dag: &Dag, inst: &Inst, plan: &Plan) {
        for (index, &def) in dag.defs(inst).iter().enumerate() {
            if let Operand::Scc(_) = def {
                continue;
            }
            let mut operand = self.def(dag, def);
            if plan.masks_in_vcc
                && let mir::Op::Machine(opcode) = inst.op
                && opcode.info().operands[index].ty == Type::Mask
                && let mir::Operand::Virtual(mask) = operand
            {
                operand = mir::Operand::Fixed(mask, dag.wave().vcc);
            }
            self.function.operands.push(operand);
        }
    }

    #[inline]
    fn def(&mut self, dag: &Dag, def: Operand) -> mir::Operand {
        let tuple = match def {
            Operand::Physical(reg) => return mir::Operand::Physical(reg),
            Operand::DeadMask => {
                let regs = self.function.new_regs(Bank::Scalar, dag.wave().mask_dwords);
                self.function.tuple(regs)
            }
            Operand::Part(node, index) => {
                let reg = self.own_regs(dag, node).nth(index.into());
                self.function.tuple(reg)
            }
            _ => self.result_tuple(dag, def.node().expect("a result is a node")),
        };
        if let Operand::Fixed(_, reg) = def { mir::Operand::Fixed(tuple, reg) } else { mir::Operand::Virtual(tuple) }
    }

    fn result_tuple(&mut self, dag: &Dag, node: Node) -> mir::Tuple {
        if matches!(dag.op(node), Op::Pair | Op::Tuple(_)) {
            let regs: Regs = dag.args(node).iter().flat_map(|&dword| self.own_regs(dag, dword)).collect();
            return self.function.tuple(regs);
        }
        let regs = self.own_regs(dag, node);
        self.function.tuple(regs)
    }
}
