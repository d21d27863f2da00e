//! The code of one function after register allocation.

use super::{Inst, Label};

/// Blocks in layout order; the first is the entry.
#[derive(Clone, Debug, Default)]
pub struct Code {
    pub blocks: Vec<Block>,
    labels: u32,
}

/// Entered only at its top. A branch may stand anywhere in it, and its end falls through to the next block.
#[derive(Clone, Debug)]
pub struct Block {
    pub label: Label,
    pub insts: Vec<Inst>,
}

impl Code {
    /// Empty code in which the labels below `labels` are taken, so that a block's number can be its label.
    pub fn with_labels(labels: u32) -> Code {
        Code { blocks: Vec::new(), labels }
    }

    pub fn new_label(&mut self) -> Label {
        self.labels += 1;
        Label::from_u32(self.labels - 1)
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

    pub fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.blocks.iter().flat_map(|block| &block.insts)
    }

    /// For each label, the position of its block.
    pub fn positions(&self) -> cranelift_entity::SecondaryMap<Label, usize> {
        let mut positions = cranelift_entity::SecondaryMap::with_capacity(self.label_count());
        for (position, block) in self.blocks.iter().enumerate() {
            positions[block.label] = position;
        }
        positions
    }
}
