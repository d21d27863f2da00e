//! Reads a function's block, and numbers its values.
//!
//! Values are numbered in one sequence: the module's symbols and constants, then the function's arguments, its
//! constants, and the results of its instructions. An operand is written as the distance back from the next number. One
//! that lies ahead has its type written after it, unless the instruction implies that.

use std::rc::Rc;

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

use super::codes::{block, inst, metadata};
use super::constants::ConstantTable;
use super::debug_info::DBG_ATTACHMENT;
use super::metadata::{MetadataTable, NodeId};
use super::record::{Fields, Record};
use super::stream::{BlockExtent, Entry};
use super::types::TypeId;
use super::{Reader, corrupt};
use crate::diag::{Result, Span};
use crate::ir::build::{InstParts, Metadata, Operation};
use crate::ir::{Block, FuncId, Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ValueId(u32);

impl ValueId {
    pub fn absolute(field: u64) -> ValueId {
        ValueId(field as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An operand that has been read from its record, but not made yet.
#[derive(Clone, Copy)]
pub struct OperandRef {
    pub id: ValueId,
    /// Stated only for a value that is defined later.
    ty: Option<TypeId>,
}

/// What is kept of the function that is being read.
pub struct OpenFunction {
    /// The number of its first value.
    first_value: usize,
    /// Its values so far. A constant has none until it is first used, and an expression never.
    values: Vec<Option<Value>>,
    /// The values that have been used and not yet defined.
    placeholders: FxHashMap<ValueId, Value>,
    /// The number of the first of `constants`.
    pub first_constant: usize,
    /// Shared, so that a record can be read while the reader makes its constant.
    pub constants: Rc<ConstantTable>,
    pub metadata: MetadataTable,
    /// The metadata tuples that have been made.
    pub tuples: FxHashMap<NodeId, Metadata>,
    /// What each instruction's record became, if anything. Attachments name them by position.
    insts: Vec<Option<Value>>,
    blocks_started: usize,
    pub parts: InstParts,
}

impl OpenFunction {
    /// The state between functions, in which every number is the module's.
    pub fn none() -> OpenFunction {
        OpenFunction {
            first_value: usize::MAX,
            values: Vec::new(),
            placeholders: FxHashMap::default(),
            first_constant: usize::MAX,
            constants: Rc::default(),
            metadata: MetadataTable::default(),
            tuples: FxHashMap::default(),
            insts: Vec::new(),
            blocks_started: 0,
            parts: InstParts::default(),
        }
    }

    /// What the last instruction's record became, if anything.
    pub fn last_inst(&self) -> Option<Value> {
        *self.insts.last()?
    }

    fn next_value(&self) -> ValueId {
        ValueId((self.first_value + self.values.len()) as u32)
    }
}

impl Reader<'_> {
    pub(super) fn read_body(&mut self, function: FuncId, arguments: Vec<Value>, extent: &BlockExtent) -> Result<()> {
        let bitcode = self.bitcode;
        self.function = OpenFunction::none();
        self.function.first_value = bitcode.symbols().len() + bitcode.tables.constants.len();
        self.function.values.extend(arguments.into_iter().map(Some));

        let mut open = bitcode.open_block(extent);
        let mut record = Record::default();
        while let Some(entry) = open.next_entry(&mut record)? {
            match entry {
                Entry::Block(inner) => self.read_inner_block(function, &inner)?,
                Entry::Record if record.code == inst::BLOCK_COUNT => self.add_blocks(record.fields(), extent)?,
                Entry::Record if record.code == inst::DEBUG_LOCATION => self.read_location(function, record.fields()),
                Entry::Record if record.code == inst::SAME_DEBUG_LOCATION => self.repeat_location(),
                Entry::Record => self.read_instruction(record.code, record.fields())?,
            }
        }

        let finished = std::mem::replace(&mut self.function, OpenFunction::none());
        if !finished.placeholders.is_empty() || finished.blocks_started != self.builder.body.blocks.len() {
            return Err(corrupt("a value or a block is used and never defined"));
        }
        Ok(())
    }

    fn add_blocks(&mut self, mut fields: Fields, function: &BlockExtent) -> Result<()> {
        let count = fields.number()?;
        // Each block's terminator takes two bits at least.
        if count > 4 * function.bytes().len() as u64 || !self.builder.body.blocks.is_empty() {
            return Err(corrupt("a function has the wrong number of blocks"));
        }
        for _ in 0..count {
            self.builder.body.add_block();
        }
        Ok(())
    }

    fn read_inner_block(&mut self, function: FuncId, extent: &BlockExtent) -> Result<()> {
        let bitcode = self.bitcode;
        match extent.kind {
            block::CONSTANTS if self.function.constants.len() > 0 => Err(corrupt("a function has constants twice")),
            block::CONSTANTS => {
                let mut constants = ConstantTable::default();
                constants.read(bitcode.open_block(extent))?;
                self.function.first_constant = self.function.next_value().index();
                self.function.values.extend(std::iter::repeat_n(None, constants.len()));
                self.function.constants = Rc::new(constants);
                Ok(())
            }
            block::METADATA => self.function.metadata.read(bitcode.bytes(), bitcode.open_block(extent)),
            block::ATTACHMENTS => self.read_attachments(function, extent),
            block::VALUE_NAMES => self.read_argument_names(extent),
            _ => Ok(()),
        }
    }

    /// A record is `[instruction?, (kind, node)…]`. With no instruction, it is about the function.
    fn read_attachments(&mut self, function: FuncId, extent: &BlockExtent) -> Result<()> {
        let mut open = self.bitcode.open_block(extent);
        let mut record = Record::default();
        while open.next_record(&mut record)? && record.code == metadata::ATTACHMENT {
            let mut fields = record.fields();
            let position = if record.fields.len() % 2 == 1 { Some(fields.number()? as usize) } else { None };
            while !fields.is_empty() {
                if let (None, &[DBG_ATTACHMENT, node, ..]) = (position, fields.0) {
                    self.attach_subprogram(function, NodeId(node as usize));
                }
                let Some(attachment) = self.attachment(&mut fields)? else { continue };
                match position.map(|position| self.function.insts.get(position)) {
                    None => self.builder.attach_to_function(function, attachment),
                    Some(Some(&Some(inst))) => self.builder.attach_to_inst(inst, attachment),
                    Some(Some(None)) => {}
                    Some(None) => return Err(corrupt("metadata is attached to no instruction")),
                }
            }
        }
        Ok(())
    }

    /// A kernel's metadata names its arguments. No other name of a value matters.
    fn read_argument_names(&mut self, extent: &BlockExtent) -> Result<()> {
        const VALUE_NAME: u64 = 1;
        // Among typed pointers, the builder may yet find that any function is a kernel.
        if !self.builder.is_in_kernel() && !self.has_typed_pointers {
            return Ok(());
        }
        let mut open = self.bitcode.open_block(extent);
        let mut record = Record::default();
        while open.next_record(&mut record)? {
            let mut fields = record.fields();
            let position = (fields.number()? as usize).wrapping_sub(self.function.first_value);
            if record.code == VALUE_NAME && position < self.builder.body.args.len() {
                self.builder.name_argument(position, fields.text().into());
            }
        }
        Ok(())
    }

    /// The value that lies this far back. A distance is 32 bits, and wraps round to reach ahead.
    #[inline]
    pub(super) fn relative(&self, distance: u64) -> ValueId {
        ValueId(self.function.next_value().0.wrapping_sub(distance as u32))
    }

    /// Takes an operand whose type the instruction does not imply.
    #[inline]
    pub(super) fn operand_ref(&self, fields: &mut Fields) -> Result<OperandRef> {
        let id = self.relative(fields.number()?);
        let ty = if id.0 >= self.function.next_value().0 { Some(TypeId::of(fields.number()?)) } else { None };
        Ok(OperandRef { id, ty })
    }

    #[inline]
    pub(super) fn make_operand(&mut self, operand: OperandRef) -> Result<Value> {
        match operand.ty {
            None => self.earlier_value(operand.id),
            Some(ty) => {
                let ty = self.ty(ty)?;
                self.value_of_type(operand.id, ty)
            }
        }
    }

    /// Takes an operand, and adds it to the instruction. Returns its type.
    #[inline]
    pub(super) fn push_operand(&mut self, fields: &mut Fields) -> Result<Type> {
        let value = self.make_operand(self.operand_ref(fields)?)?;
        self.function.parts.operands.push(value);
        Ok(self.builder.body.ty(value))
    }

    /// The same for an operand whose type the instruction implies.
    #[inline]
    pub(super) fn push_operand_of_type(&mut self, fields: &mut Fields, ty: Type) -> Result<()> {
        let value = self.value_of_type(self.relative(fields.number()?), ty)?;
        self.function.parts.operands.push(value);
        Ok(())
    }

    #[inline]
    pub(super) fn value_of_type(&mut self, id: ValueId, ty: Type) -> Result<Value> {
        let value = if id.0 < self.function.next_value().0 {
            self.earlier_value(id)?
        } else {
            *self.function.placeholders.entry(id).or_insert_with(|| self.builder.placeholder(ty, self.span))
        };
        self.require_type(value, ty)
    }

    #[inline]
    pub(super) fn earlier_value(&mut self, id: ValueId) -> Result<Value> {
        let position = id.index().wrapping_sub(self.function.first_value);
        if let Some(&Some(value)) = self.function.values.get(position) {
            return Ok(value);
        }
        let value = self.constant(id)?;
        // As in the text, each use of an expression is an instruction of its own.
        if self.builder.body.is_constant(value)
            && let Some(slot) = self.function.values.get_mut(position)
        {
            *slot = Some(value);
        }
        Ok(value)
    }

    pub(super) fn block(&self, number: u64) -> Result<Block> {
        if number >= self.builder.body.blocks.len() as u64 {
            return Err(corrupt("a block is not defined"));
        }
        Ok(Block::new(number as usize))
    }

    /// Starts the next block, if the last has had its terminator.
    #[inline]
    pub(super) fn ensure_block(&mut self) -> Result<()> {
        if !self.builder.is_in_block() {
            self.builder.start_block(self.block(self.function.blocks_started as u64)?, Span::NONE);
            self.function.blocks_started += 1;
        }
        Ok(())
    }

    /// Makes an instruction of the parts that have been read. With no operation, it is a call that the builder drops.
    pub(super) fn finish_instruction(&mut self, operation: Option<Operation>) -> Result<()> {
        let Some(operation) = operation else {
            self.function.parts = InstParts::default();
            self.function.insts.push(None);
            return Ok(());
        };
        let mut inst = self.builder.create_inst(operation, &mut self.function.parts, self.span)?;
        if self.builder.body.ty(inst) != Type::Void {
            if !self.function.placeholders.is_empty()
                && let Some(placeholder) = self.function.placeholders.remove(&self.function.next_value())
            {
                self.builder.fill_placeholder(placeholder, inst)?;
                inst = placeholder;
            }
            self.function.values.push(Some(inst));
        }
        self.builder.finish_inst(inst, &mut self.function.parts);
        self.function.insts.push(Some(inst));
        Ok(())
    }
}
