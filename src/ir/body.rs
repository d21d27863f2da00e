//! A function's values and blocks.
//!
//! Arguments, constants and instructions are all [`Value`]s in one flat table. An instruction is part of the function
//! only while a block lists it, so a pass takes a block's list and builds it anew, and deletes by leaving out. There
//! are no use lists: a pass gathers [`Replacements`] and applies them in one sweep.
//!
//! A constant expression of the source is an ordinary instruction at the head of the entry block.

use super::constant::Constants;
use super::{Flags, Op, Type, Types};
use crate::diag::Span;
use crate::graph::{self, Cfg};
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, Keys, PrimaryMap, SecondaryMap, entity_impl};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(u32);
entity_impl!(Value, "%v");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Block(u32);
entity_impl!(Block, "%b");

impl Block {
    /// Where every function starts. Nothing branches to it.
    pub const ENTRY: Block = Block(0);
}

/// A value's record: `body[value]`.
#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub op: Op,
    pub ty: Type,
    pub flags: Flags,
    pub span: Span,
    pub(super) spelling: Spelling,
    first_operand: u32,
    operand_count: u32,
    /// For a phi or a branch, the index of its first label. For a number, the index of its bits in `Constants`.
    pub(super) extra: u32,
}

/// How the source wrote a value, so that the printer can do the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    Unnamed,
    /// The source gave it a name, which stands at its span.
    Named,
    /// It was a constant expression.
    Inline,
}

/// A block's record: `body[block]`.
#[derive(Clone, Debug, Default)]
pub struct BlockData {
    /// Phis first, and one terminator last.
    pub insts: Vec<Value>,
    /// The label in the source, which gives the block its name.
    pub span: Span,
}

/// The unsigned values from `low` up to but not including `high`, wrapping round at the type's width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValueRange {
    pub low: u128,
    pub high: u128,
}

/// A function's code. That of a declaration has no blocks.
#[derive(Clone, Debug, Default)]
pub struct Body {
    pub args: Vec<Value>,
    pub blocks: PrimaryMap<Block, BlockData>,
    /// What `!range` and `range` promise of integer values, and of each element of vectors.
    pub ranges: FxHashMap<Value, ValueRange>,
    values: PrimaryMap<Value, Inst>,
    /// The operands of all values, each value's in one stretch.
    operands: Vec<Value>,
    /// Likewise the targets of all branches, and the incoming blocks of all phis.
    labels: Vec<Block>,
    pub(super) constants: Constants,
}

impl std::ops::Index<Value> for Body {
    type Output = Inst;

    fn index(&self, value: Value) -> &Inst {
        &self.values[value]
    }
}

impl std::ops::IndexMut<Value> for Body {
    fn index_mut(&mut self, value: Value) -> &mut Inst {
        &mut self.values[value]
    }
}

impl std::ops::Index<Block> for Body {
    type Output = BlockData;

    fn index(&self, block: Block) -> &BlockData {
        &self.blocks[block]
    }
}

impl std::ops::IndexMut<Block> for Body {
    fn index_mut(&mut self, block: Block) -> &mut BlockData {
        &mut self.blocks[block]
    }
}

impl Body {
    pub fn is_declaration(&self) -> bool {
        self.blocks.is_empty()
    }

    /// One more than the largest value's index: the size of a side table.
    pub fn value_count(&self) -> usize {
        self.values.len()
    }

    /// Every value ever made, whether or not a block still lists it.
    pub fn values(&self) -> Keys<Value> {
        self.values.keys()
    }

    /// The instructions of all blocks.
    pub fn insts(&self) -> impl Iterator<Item = Value> {
        self.blocks.values().flat_map(|block| block.insts.iter().copied())
    }

    pub fn instruction_count(&self) -> usize {
        self.blocks.values().map(|block| block.insts.len()).sum()
    }

    pub fn op(&self, value: Value) -> Op {
        self[value].op
    }

    pub fn ty(&self, value: Value) -> Type {
        self[value].ty
    }

    fn operand_range(&self, value: Value) -> std::ops::Range<usize> {
        let inst = &self[value];
        inst.first_operand as usize..inst.first_operand as usize + inst.operand_count as usize
    }

    pub fn operands(&self, value: Value) -> &[Value] {
        &self.operands[self.operand_range(value)]
    }

    pub fn operands_mut(&mut self, value: Value) -> &mut [Value] {
        let range = self.operand_range(value);
        &mut self.operands[range]
    }

    pub fn operand(&self, value: Value, index: usize) -> Value {
        self.operands(value)[index]
    }

    /// The first `N` operands: `let [x, y] = body.first_operands(value)`.
    pub fn first_operands<const N: usize>(&self, value: Value) -> [Value; N] {
        *self.operands(value).first_chunk().expect("the operation has that many operands")
    }

    fn label_range(&self, value: Value) -> std::ops::Range<usize> {
        let inst = &self[value];
        let count = match inst.op {
            Op::Br => 1,
            Op::CondBr => 2,
            Op::Phi | Op::Switch => inst.operand_count as usize,
            _ => return 0..0,
        };
        inst.extra as usize..inst.extra as usize + count
    }

    /// A branch's targets, or a phi's incoming blocks.
    pub fn labels(&self, value: Value) -> &[Block] {
        &self.labels[self.label_range(value)]
    }

    pub fn labels_mut(&mut self, value: Value) -> &mut [Block] {
        let range = self.label_range(value);
        &mut self.labels[range]
    }

    pub fn add_arg(&mut self, ty: Type, span: Span) -> Value {
        let arg = self.create(Op::Arg(self.args.len() as u32), ty, &[], Flags::empty(), span);
        self.args.push(arg);
        arg
    }

    /// Records a range that the source states, unless it says nothing or does not suit the value's type.
    pub(super) fn set_range(&mut self, value: Value, range: ValueRange) {
        let ty = self.ty(value);
        let fits = ty.is_int() && range.low.max(range.high) <= super::low_mask(ty.scalar_bits());
        if fits && range.low != range.high {
            self.ranges.insert(value, range);
        }
    }

    pub fn add_block(&mut self) -> Block {
        self.blocks.push(BlockData::default())
    }

    /// Makes an instruction that is in no block yet. A phi or a branch then needs [`Body::set_labels`].
    pub fn create(&mut self, op: Op, ty: Type, operands: &[Value], flags: Flags, span: Span) -> Value {
        let first_operand = self.operands.len() as u32;
        let operand_count = operands.len() as u32;
        // For so few, this is quicker than a call of `memcpy`.
        operands.iter().for_each(|&operand| self.operands.push(operand));
        let spelling = Spelling::Unnamed;
        self.values.push(Inst { op, ty, flags, span, spelling, first_operand, operand_count, extra: 0 })
    }

    /// Copies an instruction of another body, or of a clone of this one. The caller then maps its operands and labels.
    pub fn copy_from(&mut self, other: &Body, value: Value) -> Value {
        let inst = other[value];
        let copy = self.create(inst.op, inst.ty, other.operands(value), inst.flags, inst.span);
        self[copy].spelling = inst.spelling;
        self.set_labels(copy, other.labels(value));
        if let Some(&range) = other.ranges.get(&value) {
            self.ranges.insert(copy, range);
        }
        copy
    }

    /// Copies an instruction of this body, with operands and labels of its own.
    pub fn duplicate(&mut self, value: Value) -> Value {
        let inst = Inst { first_operand: self.operands.len() as u32, extra: self.labels.len() as u32, ..self[value] };
        self.operands.extend_from_within(self.operand_range(value));
        self.labels.extend_from_within(self.label_range(value));
        let copy = self.values.push(inst);
        if let Some(&range) = self.ranges.get(&value) {
            self.ranges.insert(copy, range);
        }
        copy
    }

    /// Replaces a value's operands: in place if the new ones fit, and else in a new stretch.
    pub fn set_operands(&mut self, value: Value, operands: &[Value]) {
        let inst = &mut self.values[value];
        if operands.len() > inst.operand_count as usize {
            inst.first_operand = self.operands.len() as u32;
            self.operands.extend_from_slice(operands);
        }
        inst.operand_count = operands.len() as u32;
        self.operands_mut(value).copy_from_slice(operands);
    }

    /// Sets as many labels as the operation and its operands call for.
    pub fn set_labels(&mut self, value: Value, labels: &[Block]) {
        self.values[value].extra = self.labels.len() as u32;
        self.labels.extend_from_slice(labels);
    }

    /// Turns an instruction into another of the same type, keeping its uses, place, name and flags.
    pub fn rewrite(&mut self, value: Value, op: Op, operands: &[Value]) {
        self[value].op = op;
        self.set_operands(value, operands);
    }

    /// Takes a block's instructions, and leaves it empty to be built anew.
    pub fn take_insts(&mut self, block: Block) -> Vec<Value> {
        let room = Vec::with_capacity(self[block].insts.len());
        std::mem::replace(&mut self[block].insts, room)
    }

    pub fn terminator(&self, block: Block) -> Value {
        *self[block].insts.last().expect("a block ends in a terminator")
    }

    /// The terminator's targets. A block appears once for each edge.
    #[inline]
    pub fn successors(&self, block: Block) -> &[Block] {
        self.labels(self.terminator(block))
    }

    pub fn cfg(&self) -> Cfg<Block> {
        Cfg::new(self.blocks.len(), Block::ENTRY, |block| self.successors(block).iter().copied())
    }

    pub fn phis(&self, block: Block) -> &[Value] {
        let insts = &self[block].insts;
        &insts[..insts.iter().take_while(|&&inst| self.op(inst).is_phi()).count()]
    }

    /// A phi's entries.
    pub fn incoming(&self, phi: Value) -> impl Iterator<Item = (Block, Value)> {
        self.labels(phi).iter().copied().zip(self.operands(phi).iter().copied())
    }

    pub fn incoming_from(&self, phi: Value, predecessor: Block) -> Option<Value> {
        self.incoming(phi).find(|&(block, _)| block == predecessor).map(|(_, value)| value)
    }

    pub fn set_incoming(&mut self, phi: Value, entries: &[(Block, Value)]) {
        let inst = &mut self.values[phi];
        inst.first_operand = self.operands.len() as u32;
        inst.operand_count = entries.len() as u32;
        inst.extra = self.labels.len() as u32;
        self.labels.extend(entries.iter().map(|&(block, _)| block));
        self.operands.extend(entries.iter().map(|&(_, value)| value));
    }

    /// Keeps the entries of a phi whose block passes the test.
    pub fn retain_incoming(&mut self, phi: Value, mut keep: impl FnMut(Block) -> bool) {
        let labels = self.label_range(phi);
        let operands = self.operand_range(phi);
        let mut kept = 0;
        for (label, operand) in labels.clone().zip(operands.clone()) {
            if keep(self.labels[label]) {
                self.labels[labels.start + kept] = self.labels[label];
                self.operands[operands.start + kept] = self.operands[operand];
                kept += 1;
            }
        }
        self[phi].operand_count = kept as u32;
    }

    /// Makes the phis of `block` name `new` where they name `old`.
    pub fn rename_predecessor(&mut self, block: Block, old: Block, new: Block) {
        for index in 0..self.phis(block).len() {
            let phi = self[block].insts[index];
            for label in self.labels_mut(phi) {
                if *label == old {
                    *label = new;
                }
            }
        }
    }

    /// Renumbers the blocks in this order. Any other block is deleted with its entries in phis, and must be the target
    /// of no branch that is kept.
    pub fn reorder_blocks(&mut self, order: &[Block]) {
        let mut numbers = graph::table::<Block, PackedOption<Block>>(self.blocks.len());
        for (index, &block) in order.iter().enumerate() {
            numbers[block] = Block::new(index).into();
        }
        let mut blocks = PrimaryMap::with_capacity(order.len());
        for &block in order {
            blocks.push(std::mem::take(&mut self[block]));
        }

        let renumber = |labels: &mut [Block]| {
            labels.iter_mut().for_each(|label| *label = numbers[*label].expect("a branch's target is kept"));
        };
        let deletes_blocks = order.len() < self.blocks.len();
        for BlockData { insts, .. } in blocks.values() {
            for &inst in insts {
                let op = self.op(inst);
                if op.is_phi() && deletes_blocks {
                    self.retain_incoming(inst, |block| numbers[block].is_some());
                }
                if op.is_phi() || op.is_terminator() {
                    renumber(self.labels_mut(inst));
                }
            }
        }
        self.blocks = blocks;
    }

    /// Replaces the operands of one instruction.
    #[inline]
    pub fn replace_operands(&mut self, value: Value, replacements: &mut Replacements) {
        for operand in self.operands_mut(value) {
            if replacements.contains(*operand) {
                *operand = replacements.resolve(*operand);
            }
        }
    }

    /// Replaces every use in one sweep, and takes the replaced instructions out of their blocks.
    pub fn replace_all(&mut self, replacements: &mut Replacements) {
        if replacements.is_empty() {
            return;
        }
        for block in self.blocks.keys() {
            let mut insts = std::mem::take(&mut self[block].insts);
            insts.retain(|&inst| !replacements.contains(inst));
            for &inst in &insts {
                self.replace_operands(inst, replacements);
            }
            self[block].insts = insts;
        }
    }

    /// For each lane of a `shufflevector`, the lane of its two operands that it takes; `None` where it is undefined.
    pub fn shuffle_mask(&self, shuffle: Value) -> impl Iterator<Item = Option<u32>> {
        let mask = self.operand(shuffle, 2);
        (0..self.ty(mask).lanes() as usize)
            .map(move |lane| self.int(*self.operands(mask).get(lane)?).map(|index| index as u32))
    }

    /// The type that the indices of `extractvalue` or `insertvalue` reach, if they are valid.
    pub fn member_type(&self, aggregate: Type, indices: &[Value], types: &Types) -> Option<Type> {
        indices.iter().try_fold(aggregate, |ty, &index| Some(types.member(ty, self.int(index)? as u64)?.0))
    }
}

/// Values that are to stand for others. Chains are followed.
#[derive(Clone, Debug, Default)]
pub struct Replacements(SecondaryMap<Value, PackedOption<Value>>);

impl Replacements {
    pub fn insert(&mut self, old: Value, new: Value) {
        let new = self.resolve(new);
        if old != new {
            // The table grows in few steps.
            if self.0.get(old).is_none() {
                self.0.resize((old.index() + 1).next_power_of_two());
            }
            self.0[old] = new.into();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, value: Value) -> bool {
        self.0[value].is_some()
    }

    /// What stands for a value in the end; the value itself if nothing does.
    pub fn resolve(&mut self, mut value: Value) -> Value {
        while let Some(next) = self.0[value].expand() {
            // Halving the path keeps long chains cheap.
            if let Some(after) = self.0[next].expand() {
                self.0[value] = after.into();
            }
            value = next;
        }
        value
    }
}
