//! Machine IR before register allocation.
//!
//! Every virtual register is one dword; a wide operand is a [`Tuple`] of them, which allocation makes contiguous.
//! Registers are in SSA form, but for the scalar ones that gather lanes (exec masks and merged booleans).
//! Blocks are in layout order, with loops contiguous, and form two graphs: lanes follow the logical one, and the
//! wave the linear one.

use cranelift_entity::{PrimaryMap, entity_impl};
use smallvec::SmallVec;

use crate::analysis::Object;
use crate::diag::Span;
use crate::ir::AddrSpace;
use crate::isa::{Modifiers, Opcode, Reg, SymbolRef};

/// One dword of a value, before it has a register.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VReg(u32);
entity_impl!(VReg, "%");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BlockId(u32);
entity_impl!(BlockId, "bb");

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AsmId(u32);
entity_impl!(AsmId, "asm");

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, PartialOrd, Ord)]
pub enum Bank {
    Scalar,
    Vector,
}

/// A run of [`Function::dwords`], all of one bank. No two operands share a run, so a pass may rewrite it in place.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Tuple {
    pub start: u32,
    pub len: u8,
}

impl Tuple {
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.len)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Operand {
    Virtual(Tuple),
    /// A tuple that must start at this register at this instruction.
    Fixed(Tuple, Reg),
    /// A register that is never allocated: exec, m0, the stack and frame pointers, an aperture.
    Physical(Reg),
    /// Bits that selection has found to be encodable here.
    Const(u64),
    Off,
    Block(BlockId),
    Symbol(SymbolRef),
    /// The four SGPRs of the scratch descriptor, wherever the frame keeps them.
    Scratch,
}

impl Operand {
    pub fn tuple(self) -> Option<Tuple> {
        match self {
            Operand::Virtual(tuple) | Operand::Fixed(tuple, _) => Some(tuple),
            _ => None,
        }
    }

    /// The register at which a fixed tuple starts.
    pub fn pin(self) -> Option<Reg> {
        if let Operand::Fixed(_, reg) = self { Some(reg) } else { None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Op {
    /// Operands are in the order of the opcode's row. `v_div_fmas` has one more source, fixed to vcc.
    Machine(Opcode),
    /// Defines registers whose contents do not matter.
    Undef,
    /// The entry block's first instruction: defines the incoming registers, all fixed.
    Entry,
    /// Defines the fixed results. Its first source is the target's address in an SGPR pair; the others are fixed.
    /// Clobbers every register that a callee need not save.
    Call,
    /// Ends a callable function, in the last block's `exit`; uses the fixed results. A kernel ends in `s_endpgm`.
    Return,
    /// Operands are the outputs, then the inputs, in the order in which the template numbers them.
    Asm(AsmId),
}

/// What an instruction's place among the others depends on, beside its registers.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Effect {
    /// Free to move: arithmetic, and loads of memory that nothing writes.
    None,
    Load(AddrSpace, Object),
    Store(AddrSpace, Object),
    /// Volatile and atomic accesses, fences, barriers, calls, messages: no other effect moves across it.
    Ordered,
}

#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub op: Op,
    /// Those of SDWA or DPP select that form.
    pub modifiers: Modifiers,
    pub effect: Effect,
    /// Its first result may not overlap a source, although its opcode allows that.
    pub early_clobber: bool,
    /// Where its definitions, and then its sources, start in [`Function::operands`].
    pub first: u32,
    pub defs: u8,
    pub sources: u8,
}

impl Inst {
    pub fn def_range(&self) -> std::ops::Range<usize> {
        self.first as usize..self.first as usize + usize::from(self.defs)
    }

    pub fn source_range(&self) -> std::ops::Range<usize> {
        let start = self.def_range().end;
        start..start + usize::from(self.sources)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum PhiInput {
    /// Of the phi's bank, or an SGPR for a vector phi.
    Reg(VReg),
    Const(u32),
    Undef,
}

/// Each input is copied to a variable of the phi's own at the end of its predecessor's `insts`, whichever edge the
/// lanes then take; the phi reads that variable.
#[derive(Clone, Debug)]
pub struct Phi {
    pub result: VReg,
    /// One for each of the block's `logical_preds`, in their order.
    pub inputs: SmallVec<[PhiInput; 2]>,
}

#[derive(Clone, Default, Debug)]
pub struct Block {
    pub phis: Vec<Phi>,
    /// The lanes' work, under one exec mask.
    pub insts: Vec<Inst>,
    /// Scalar instructions that update exec and branch. Every linear successor is named by a branch here.
    pub exit: Vec<Inst>,
    /// A block with no logical edge, other than a function's only one, holds nothing but `exit`.
    pub logical_preds: SmallVec<[BlockId; 2]>,
    pub logical_succs: SmallVec<[BlockId; 2]>,
    pub linear_succs: SmallVec<[BlockId; 2]>,
    pub loop_depth: u32,
    pub span: Span,
}

/// An inline assembly statement. An input that is tied to an output is listed in `ties`.
#[derive(Clone, Debug)]
pub struct Asm {
    pub template: String,
    /// Outputs that are written before the inputs are last read.
    pub early_clobbers: SmallVec<[u8; 2]>,
    /// Pairs of output and source positions that share their registers.
    pub ties: SmallVec<[(u8, u8); 2]>,
    pub clobbers: Vec<Reg>,
    pub span: Span,
}

/// A lane's stack frame, as far as selection knows it. Spill slots follow at `size`.
///
/// A kernel's frame starts at private address 0. A callable function's starts at the incoming s32, with its stack
/// arguments first. Selection addresses it from s32 in a leaf and from s33 where [`Frame::moves_stack`] holds; there the
/// prologue sets s33 (not in a kernel) and moves s32 past the frame, and the epilogue restores s32 from s33.
#[derive(Clone, Copy, Default, Debug)]
pub struct Frame {
    /// In bytes, a multiple of four.
    pub size: u32,
    pub has_calls: bool,
    pub has_dynamic_allocas: bool,
    /// Whether any instruction names [`Operand::Scratch`].
    pub uses_scratch: bool,
    /// Whether a flat access of this function may reach private memory.
    pub uses_flat_scratch: bool,
}

impl Frame {
    pub fn moves_stack(&self) -> bool {
        self.has_calls || self.has_dynamic_allocas
    }
}

#[derive(Clone, Default, Debug)]
pub struct Function {
    pub blocks: PrimaryMap<BlockId, Block>,
    pub banks: PrimaryMap<VReg, Bank>,
    pub operands: Vec<Operand>,
    pub dwords: Vec<VReg>,
    pub asms: PrimaryMap<AsmId, Asm>,
    pub frame: Frame,
}

impl Function {
    pub fn new_reg(&mut self, bank: Bank) -> VReg {
        self.banks.push(bank)
    }

    pub fn tuple(&mut self, regs: impl IntoIterator<Item = VReg>) -> Tuple {
        let start = self.dwords.len();
        self.dwords.extend(regs);
        Tuple { start: start as u32, len: (self.dwords.len() - start) as u8 }
    }

    pub fn regs(&self, tuple: Tuple) -> &[VReg] {
        &self.dwords[tuple.range()]
    }

    /// An instruction with no modifier and no effect.
    pub fn inst(&mut self, op: Op, defs: &[Operand], sources: &[Operand]) -> Inst {
        let first = self.operands.len() as u32;
        self.operands.extend_from_slice(defs);
        self.operands.extend_from_slice(sources);
        Inst {
            op,
            modifiers: if let Op::Machine(opcode) = op { opcode.info().plain_modifiers() } else { Modifiers::NONE },
            effect: Effect::None,
            early_clobber: false,
            first,
            defs: defs.len() as u8,
            sources: sources.len() as u8,
        }
    }

    pub fn defs(&self, inst: &Inst) -> &[Operand] {
        &self.operands[inst.def_range()]
    }

    pub fn sources(&self, inst: &Inst) -> &[Operand] {
        &self.operands[inst.source_range()]
    }
}
