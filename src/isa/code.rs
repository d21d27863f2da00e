//! The code of one function after register allocation.

use cranelift_entity::SecondaryMap;

use super::{AccessNote, ExtraSgprs, Flags, Form, Format, Inst, Label, Reg};
use crate::diag::LocationId;
use crate::graph;

/// Blocks in layout order; the first is the entry.
#[derive(Clone, Debug, Default)]
pub struct Code {
    pub blocks: Vec<Block>,
    /// How many labels have been handed out.
    labels: u32,
    /// What the notes of its memory accesses refer to.
    pub notes: Vec<AccessNote>,
}

/// Control enters a block only at its top. A branch may stand anywhere in it, and its end falls through to the next block.
#[derive(Clone, Debug)]
pub struct Block {
    pub label: Label,
    pub insts: Vec<Inst>,
}

/// A place between two instructions of some code.
#[derive(Clone, Copy)]
pub struct CodeMark {
    block: usize,
    inst: usize,
}

/// How many registers of each bank some code needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RegisterUse {
    /// One more than the highest numbered SGPR.
    pub sgprs: u16,
    pub vgprs: u16,
    pub agprs: u16,
    pub extra: ExtraSgprs,
}

/// What one encoding holds, and one line of assembly.
pub enum Issue<'a> {
    Single(&'a Inst),
    Dual(&'a [Inst; 2]),
}

impl Issue<'_> {
    /// One address has one source location, so a dual issue has that of its first half.
    pub fn location(&self) -> LocationId {
        let (Issue::Single(first) | Issue::Dual([first, _])) = *self;
        first.location
    }
}

impl Block {
    /// The instructions, with the two of each dual issue as one item.
    pub fn issues(&self) -> impl Iterator<Item = Issue<'_>> {
        self.insts
            .chunk_by(|first, _| first.form == Form::Dual)
            .map(|insts| insts.try_into().map_or(Issue::Single(&insts[0]), Issue::Dual))
    }
}

impl RegisterUse {
    pub fn add(&mut self, reg: Reg) {
        let end = reg.index() + u16::from(reg.width());
        if reg.is_vgpr() {
            self.vgprs = self.vgprs.max(end);
        } else if reg.is_agpr() {
            self.agprs = self.agprs.max(end);
        } else if reg.is_sgpr() {
            self.sgprs = self.sgprs.max(end);
        } else {
            self.extra.vcc |= reg.overlaps(Reg::VCC);
            self.extra.xnack_mask |= reg.overlaps(Reg::XNACK_MASK);
            self.extra.flat_scratch |= reg.overlaps(Reg::FLAT_SCRATCH);
        }
    }

    /// Enough for both.
    pub fn union(self, other: RegisterUse) -> RegisterUse {
        let extra = ExtraSgprs {
            vcc: self.extra.vcc || other.extra.vcc,
            xnack_mask: self.extra.xnack_mask || other.extra.xnack_mask,
            flat_scratch: self.extra.flat_scratch || other.extra.flat_scratch,
        };
        RegisterUse {
            sgprs: self.sgprs.max(other.sgprs),
            vgprs: self.vgprs.max(other.vgprs),
            agprs: self.agprs.max(other.agprs),
            extra,
        }
    }
}

impl Code {
    /// Empty code in which the labels below `labels` are taken, so that a block's number can be its label.
    pub fn with_labels(labels: u32) -> Code {
        Code { blocks: Vec::new(), labels, notes: Vec::new() }
    }

    pub fn new_label(&mut self) -> Label {
        let label = Label::from_u32(self.labels);
        self.labels += 1;
        label
    }

    pub fn label_count(&self) -> usize {
        self.labels as usize
    }

    pub fn start_block(&mut self, label: Label) {
        self.blocks.push(Block { label, insts: Vec::new() });
    }

    /// Appends to the last block.
    pub fn push(&mut self, inst: Inst) {
        self.blocks.last_mut().expect("a block was started").insts.push(inst);
    }

    /// Where [`Code::push`] will put the next instruction.
    pub fn end(&self) -> CodeMark {
        let block = self.blocks.len() - 1;
        CodeMark { block, inst: self.blocks[block].insts.len() }
    }

    /// Gives a source location to all instructions after a mark.
    #[inline]
    pub fn locate_from(&mut self, start: CodeMark, location: LocationId) {
        if !location.is_none() {
            let (first, later) = self.blocks[start.block..].split_first_mut().expect("the mark is in a block");
            for inst in first.insts[start.inst..].iter_mut().chain(later.iter_mut().flat_map(|block| &mut block.insts))
            {
                inst.location = location;
            }
        }
    }

    pub fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.blocks.iter().flat_map(|block| &block.insts)
    }

    /// The registers that the instructions name. Those that inline assembly or a callee clobbers are not counted.
    pub fn registers(&self) -> RegisterUse {
        let mut used = RegisterUse::default();
        for inst in self.insts() {
            for reg in inst.operands.iter().filter_map(|operand| operand.reg()) {
                used.add(reg);
            }
            let info = inst.opcode.info();
            used.extra.vcc |= info.has(Flags::READS_VCC);
            used.extra.flat_scratch |= info.format == Format::Scratch;
        }
        used
    }

    /// For each label, the position of its block.
    pub fn positions(&self) -> SecondaryMap<Label, usize> {
        let mut positions = graph::table(self.label_count());
        for (position, block) in self.blocks.iter().enumerate() {
            positions[block.label] = position;
        }
        positions
    }
}
