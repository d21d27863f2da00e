//! A function in machine IR, before register allocation.

use std::num::NonZeroU8;
use std::ops::Range;

use cranelift_entity::{PrimaryMap, entity_impl};
use smallvec::SmallVec;

use super::OrderHint;
use crate::analysis::Object;
use crate::diag::{LocationId, Span};
use crate::ir::AddrSpace;
use crate::isa::{Bank, Flags, Format, Modifiers, Opcode, Reg, SymbolRef, WaveSize};

/// One dword of a value, before it has a register.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VReg(u32);
entity_impl!(VReg, "%");

impl VReg {
    pub fn after(self, count: u8) -> VReg {
        VReg(self.0 + u32::from(count))
    }

    /// The `count` registers whose numbers start at this one's.
    pub fn and_following(self, count: u8) -> impl Iterator<Item = VReg> {
        (self.0..self.0 + u32::from(count)).map(VReg)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BlockId(u32);
entity_impl!(BlockId, "bb");

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AsmId(u32);
entity_impl!(AsmId, "asm");

/// A run of [`Function::dwords`], all of one bank. No two operands share a run, so a pass may rewrite it in place.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Tuple {
    pub start: u32,
    pub len: u8,
}

impl Tuple {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.len)
    }
}

/// The consecutive SGPRs of a lane mask. Unlike a [`Tuple`], it may serve any number of operands.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct LaneMask {
    first: VReg,
    dwords: u8,
}

impl LaneMask {
    /// A mask in new registers.
    pub fn new(function: &mut Function, wave: &WaveSize) -> LaneMask {
        let first = function.new_regs(Bank::Scalar, wave.mask_dwords).next().expect("a mask has a dword");
        LaneMask::starting_at(first, wave)
    }

    pub fn starting_at(first: VReg, wave: &WaveSize) -> LaneMask {
        LaneMask { first, dwords: wave.mask_dwords }
    }

    pub fn regs(self) -> impl Iterator<Item = VReg> {
        self.first.and_following(self.dwords)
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
    /// An address operand that the addressing mode leaves out.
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

/// What limits the scheduler in moving an instruction, beside its registers.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Effect {
    /// Free to move: arithmetic, and loads of memory that nothing writes.
    None,
    Load(Place),
    Store(Place),
    /// Volatile and atomic accesses, fences, barriers, calls, messages: no other effect moves across it.
    Ordered,
}

/// What is known of the memory that a load or a store touches.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Place {
    pub space: AddrSpace,
    pub object: Object,
    /// Only an access to private memory has this. Elsewhere, one lane's bytes may be another lane's at another offset.
    pub bytes: Option<PrivateBytes>,
}

/// `size` bytes at `offset` from a base address.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct PrivateBytes {
    /// A value number: within a block, equal numbers stand for equal addresses.
    pub base: u32,
    pub offset: i16,
    pub size: NonZeroU8,
}

impl Place {
    pub const ANY_GLOBAL: Place = Place { space: AddrSpace::Global, object: Object::UNKNOWN, bytes: None };

    /// Whether two accesses of one block, whose address spaces overlap, may touch the same byte.
    pub fn may_overlap(self, other: Place) -> bool {
        let end = |bytes: PrivateBytes| i32::from(bytes.offset) + i32::from(bytes.size.get());
        match (self.bytes, other.bytes) {
            (Some(a), Some(b)) if a.base == b.base => i32::from(a.offset) < end(b) && i32::from(b.offset) < end(a),
            _ => self.object.may_alias(other.object),
        }
    }
}

/// An instruction, whose operands lie in a pool. That is [`Function::operands`], but for an instruction that selection
/// has chosen and not yet emitted.
#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub op: Op,
    /// SDWA or DPP modifiers choose that encoding.
    pub modifiers: Modifiers,
    pub effect: Effect,
    /// Its first result may not overlap a source, although its opcode allows that.
    pub early_clobber: bool,
    pub location: LocationId,
    /// Where its definitions, and then its sources, start in the pool.
    pub first: u32,
    pub defs: u8,
    pub sources: u8,
}

impl Inst {
    /// An instruction with no modifier and no effect, whose operands are added to a pool.
    #[inline]
    pub fn new<T: Copy>(op: Op, defs: &[T], sources: &[T], pool: &mut Vec<T>) -> Inst {
        let modifiers = if let Op::Machine(opcode) = op { opcode.info().plain_modifiers() } else { Modifiers::NONE };
        let inst = Inst {
            op,
            modifiers,
            effect: Effect::None,
            early_clobber: false,
            location: LocationId::NONE,
            first: 0,
            defs: 0,
            sources: 0,
        };
        inst.with_operands(defs, sources, pool)
    }

    /// The same instruction with other operands, which are added to a pool.
    pub fn with_operands<T: Copy>(self, defs: &[T], sources: &[T], pool: &mut Vec<T>) -> Inst {
        let first = pool.len() as u32;
        defs.iter().chain(sources).for_each(|&operand| pool.push(operand));
        Inst { first, defs: defs.len() as u8, sources: sources.len() as u8, ..self }
    }

    /// Whether it is a machine instruction whose row has these flags.
    pub fn has(&self, flags: Flags) -> bool {
        matches!(self.op, Op::Machine(opcode) if opcode.info().has(flags))
    }

    pub fn def_range(&self) -> Range<usize> {
        self.first as usize..self.first as usize + usize::from(self.defs)
    }

    pub fn source_range(&self) -> Range<usize> {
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

/// A phi stands for a variable of its own. Each input is copied to that variable at the end of its predecessor's
/// `insts`, whichever edge the lanes then take, so critical edges need no splitting.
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
    /// For the order of `insts`.
    pub hints: Vec<OrderHint>,
    /// Scalar instructions that update exec and branch. Every linear successor is named by a branch here.
    pub exit: Vec<Inst>,
    /// A block with no logical edge, other than a function's only one, holds nothing but `exit`.
    pub logical_preds: SmallVec<[BlockId; 2]>,
    pub logical_succs: SmallVec<[BlockId; 2]>,
    pub linear_succs: SmallVec<[BlockId; 2]>,
    pub loop_depth: u32,
    pub span: Span,
}

impl Block {
    pub fn has_order_requests(&self) -> bool {
        self.hints.iter().any(OrderHint::is_request)
    }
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

impl Asm {
    /// A statement with no constraints but the banks of its operands.
    pub fn new(template: String, span: Span) -> Asm {
        Asm { template, early_clobbers: SmallVec::new(), ties: SmallVec::new(), clobbers: Vec::new(), span }
    }
}

/// A lane's stack frame, as far as selection knows it. Spill slots follow at `size`.
///
/// A kernel's frame starts at private address 0. A callable function's starts at the incoming stack pointer, with its
/// stack arguments first. A leaf addresses its frame from the stack pointer. Where [`Frame::moves_stack`] holds, the
/// prologue copies that to the frame pointer (not in a kernel) and moves it past the frame, and the epilogue undoes this.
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
    /// The pool of the operands of every [`Inst`].
    pub operands: Vec<Operand>,
    /// The pool of the registers of every [`Tuple`].
    pub dwords: Vec<VReg>,
    pub asms: PrimaryMap<AsmId, Asm>,
    pub frame: Frame,
    /// A tuple of VGPRs must start at an even one.
    pub has_even_tuples: bool,
    /// See [`Processor::prefers_fmac`](crate::isa::Processor::prefers_fmac).
    pub prefers_fmac: bool,
}

impl Function {
    pub fn new_reg(&mut self, bank: Bank) -> VReg {
        self.banks.push(bank)
    }

    /// Makes `count` registers with consecutive numbers.
    pub fn new_regs(&mut self, bank: Bank, count: u8) -> impl Iterator<Item = VReg> + use<> {
        let first = self.banks.next_key();
        for _ in 0..count {
            self.new_reg(bank);
        }
        first.and_following(count)
    }

    #[inline]
    pub fn tuple(&mut self, regs: impl IntoIterator<Item = VReg>) -> Tuple {
        let start = self.dwords.len();
        // Most tuples have one dword, for which `extend` takes longer.
        regs.into_iter().for_each(|reg| self.dwords.push(reg));
        Tuple { start: start as u32, len: (self.dwords.len() - start) as u8 }
    }

    pub fn regs(&self, tuple: Tuple) -> &[VReg] {
        &self.dwords[tuple.range()]
    }

    /// An instruction with no modifier and no effect.
    pub fn inst(&mut self, op: Op, defs: &[Operand], sources: &[Operand]) -> Inst {
        Inst::new(op, defs, sources, &mut self.operands)
    }

    /// The position of the source whose registers a machine instruction's first result takes.
    ///
    /// A matrix product's result may not partly overlap its addend, and the two are seldom both live, so they are tied.
    pub fn tied_source(&self, inst: &Inst) -> Option<usize> {
        let Op::Machine(opcode) = inst.op else { return None };
        let info = opcode.info();
        let is_product = info.format == Format::Mfma || info.has(Flags::WMMA);
        let is_tied = info.has(Flags::TIED) || is_product && self.sources(inst)[2].tuple().is_some();
        is_tied.then(|| usize::from(inst.sources) - 1)
    }

    /// The definitions, and then the sources.
    pub fn operands_of(&self, inst: &Inst) -> &[Operand] {
        &self.operands[inst.first as usize..inst.source_range().end]
    }

    pub fn defs(&self, inst: &Inst) -> &[Operand] {
        &self.operands[inst.def_range()]
    }

    pub fn sources(&self, inst: &Inst) -> &[Operand] {
        &self.operands[inst.source_range()]
    }
}
