//! Constants and constant expressions. Each is made where an instruction or an initialiser uses it.

use std::rc::Rc;

use num_bigint::BigUint;
use smallvec::SmallVec;

use super::attributes::read_range;
use super::body::ValueId;
use super::codes::{self, constant};
use super::record::{Fields, Record, RecordTable};
use super::stream::OpenBlock;
use super::types::TypeId;
use super::{Reader, corrupt, unknown, unsupported};
use crate::diag::{Result, Span};
use crate::ir::build::Operation;
use crate::ir::{InlineAsm, Op, Type, Value};
use crate::limits;

/// An expression becomes an instruction, which takes about as much room as this many members of a composite.
const EXPRESSION_WORK: usize = 16;

/// The constants of a module, or of one function.
#[derive(Debug, Default)]
pub struct ConstantTable {
    records: RecordTable,
    /// One for each record. `None` stands for i32, which holds until a block sets a type.
    types: Vec<Option<TypeId>>,
}

#[derive(Clone, Copy)]
pub struct ConstantRecord<'a> {
    pub code: u64,
    pub ty: Option<TypeId>,
    pub fields: Fields<'a>,
}

impl ConstantTable {
    pub fn read(&mut self, mut block: OpenBlock) -> Result<()> {
        let mut record = Record::default();
        let mut ty = None;
        while block.next_record(&mut record)? {
            if record.code == constant::SET_TYPE {
                ty = Some(TypeId::of(record.fields().number()?));
            } else {
                self.records.push(record.code, &record.fields)?;
                self.types.push(ty);
            }
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.types.len()
    }

    pub fn get(&self, index: usize) -> Option<ConstantRecord<'_>> {
        let (code, fields) = self.records.get(index)?;
        Some(ConstantRecord { code, ty: self.types[index], fields })
    }
}

impl ConstantRecord<'_> {
    /// The statement, if this is the callee of inline assembly.
    pub fn inline_asm(mut self) -> Result<Option<InlineAsm<'static>>> {
        match self.code {
            constant::ASM => drop(self.fields.number()?),
            constant::OLD_ASM | constant::OLDER_ASM => {}
            _ => return Ok(None),
        }
        Ok(Some(InlineAsm {
            side_effects: self.fields.number()? & 1 == 1,
            text: self.fields.counted_text()?.into(),
            constraints: self.fields.counted_text()?.into(),
            ..InlineAsm::default()
        }))
    }
}

/// An integer in words of 64 bits, lowest first.
pub fn wide_integer(mut words: Fields) -> Result<BigUint> {
    limits::INTEGER_SIZE.check(64 * words.0.len() as u64, Span::NONE)?;
    let mut bytes = Vec::new();
    while !words.is_empty() {
        bytes.extend(words.signed()?.to_le_bytes());
    }
    Ok(BigUint::from_bytes_le(&bytes))
}

type Values = SmallVec<[Value; 16]>;

impl Reader<'_> {
    /// Calls `decode` with the record of a value that is a constant of the module or of the open function.
    pub(super) fn with_constant<T>(
        &mut self,
        id: ValueId,
        decode: impl FnOnce(&mut Self, ConstantRecord) -> Result<T>,
    ) -> Result<Option<T>> {
        let tables = &self.bitcode.tables;
        let own_table = Rc::clone(&self.function.constants);
        let record = match id.index().checked_sub(self.function.first_constant) {
            Some(index) => own_table.get(index),
            None => id.index().checked_sub(tables.symbols.len()).and_then(|index| tables.constants.get(index)),
        };
        record.map(|record| decode(self, record)).transpose()
    }

    pub(super) fn type_of_constant(&mut self, record: ConstantRecord) -> Result<Type> {
        record.ty.map_or(Ok(Type::I32), |id| self.ty(id))
    }

    /// A constant, or the address of a symbol.
    pub(super) fn constant(&mut self, id: ValueId) -> Result<Value> {
        self.constant_at_depth(id, 0)
    }

    fn constant_at_depth(&mut self, id: ValueId, depth: u64) -> Result<Value> {
        if let Some(symbol) = self.symbol_of(id) {
            return self.address(symbol);
        }
        // The limit also ends a constant that holds itself.
        limits::NESTING.check(depth, Span::NONE)?;
        let value = self.with_constant(id, |reader, record| {
            let ty = reader.type_of_constant(record)?;
            let value = reader.make_constant(record, ty, depth + 1)?;
            reader.require_type(value, ty)
        })?;
        value.ok_or_else(|| corrupt("a constant is not defined"))
    }

    fn constants(&mut self, ids: impl IntoIterator<Item = u64>, depth: u64) -> Result<Values> {
        ids.into_iter().map(|id| self.constant_at_depth(ValueId::absolute(id), depth)).collect()
    }

    fn make_constant(&mut self, record: ConstantRecord, ty: Type, depth: u64) -> Result<Value> {
        let ConstantRecord { code, mut fields, .. } = record;
        self.spend(fields.0.len())?;
        let body = &mut self.builder.body;
        match code {
            constant::NULL => Ok(body.const_zero(ty)),
            constant::UNDEF => Ok(body.undef(ty)),
            constant::POISON => Ok(body.poison(ty)),
            // A number with a vector type is a splat.
            constant::INTEGER if ty.is_int() => Ok(body.const_int(ty, fields.signed()?.into())),
            constant::WIDE_INTEGER if ty.is_int() => Ok(body.const_big(ty, wide_integer(fields)?)),
            constant::FLOAT if ty.is_float() => Ok(body.const_bits(ty, fields.number()?.into())),
            constant::FLOAT if ty == Type::FP128 => {
                let [low, high] = fields.take_array()?.map(u128::from);
                Ok(body.const_bits(ty, high << 64 | low))
            }
            constant::INTEGER | constant::WIDE_INTEGER | constant::FLOAT => Err(wrong_type()),
            constant::AGGREGATE => {
                let members = self.constants(fields.0.iter().copied(), depth)?;
                self.composite(ty, members)
            }
            constant::DATA | constant::STRING => self.composite_of_numbers(ty, fields.0.iter().copied()),
            constant::C_STRING => self.composite_of_numbers(ty, fields.0.iter().copied().chain([0])),
            _ => self.expression(record, ty, depth),
        }
    }

    fn composite_of_numbers(&mut self, ty: Type, numbers: impl Iterator<Item = u64>) -> Result<Value> {
        let element = self.builder.types().element(ty).ok_or_else(wrong_type)?;
        if !element.is_scalar() || element.is_ptr() {
            return Err(wrong_type());
        }
        let members = numbers.map(|bits| self.builder.body.const_bits(element, bits.into())).collect();
        self.composite(ty, members)
    }

    fn composite(&mut self, ty: Type, mut members: Values) -> Result<Value> {
        self.builder.composite(ty, &mut members, self.span)?.ok_or_else(wrong_type)
    }

    /// Some records give each operand's type before it. An operand has its own, so those are passed over.
    fn expression(&mut self, record: ConstantRecord, ty: Type, depth: u64) -> Result<Value> {
        self.spend(EXPRESSION_WORK)?;
        let (op, flags, operands): (Op, u64, &[u64]) = match (record.code, record.fields.0) {
            (constant::CAST, &[op, _, source, ..]) => {
                let source = self.constant_at_depth(ValueId::absolute(source), depth)?;
                return self.builder.cast_expression(codes::cast(op)?, source, ty, self.span);
            }
            (constant::UNARY, &[_, x, ..]) => (Op::FNeg, 0, &[x]),
            (constant::BINARY, &[op, x, y]) => (codes::binary(op, ty)?, 0, &[x, y]),
            (constant::BINARY, &[op, x, y, flags]) => (codes::binary(op, ty)?, flags, &[x, y]),
            (constant::COMPARE, &[_, x, y, predicate]) => (codes::comparison(predicate)?, 0, &[x, y]),
            (constant::SELECT, operands @ [_, _, _]) => (Op::Select, 0, operands),
            (constant::EXTRACT_ELEMENT, &[_, vector, _, index]) => (Op::ExtractElement, 0, &[vector, index]),
            (constant::INSERT_ELEMENT, &[vector, x, _, index]) => (Op::InsertElement, 0, &[vector, x, index]),
            (constant::SHUFFLE | constant::RESIZING_SHUFFLE, &[.., x, y, mask]) => {
                (Op::ShuffleVector, 0, &[x, y, mask])
            }
            (constant::GEP | constant::INRANGE_GEP, _) => return self.gep_expression(record, depth),
            (constant::OLD_GEP | constant::OLD_INBOUNDS_GEP | constant::OLD_INRANGE_GEP, _) => {
                return self.gep_expression(record, depth);
            }
            (constant::LOCAL_EQUIVALENT | constant::NO_CFI, &[_, symbol]) => {
                return self.constant_at_depth(ValueId::absolute(symbol), depth);
            }
            (constant::BLOCK_ADDRESS, _) => return Err(unsupported("`blockaddress`")),
            (code, _) => return Err(unknown("a constant", code)),
        };
        let operands = self.constants(operands.iter().copied(), depth)?;
        if let (constant::BINARY | constant::COMPARE, &[x, y]) = (record.code, &operands[..]) {
            self.require_type(y, self.builder.body.ty(x))?;
        }
        self.builder.expression(Operation { op, flags: codes::flags(op, flags) }, &operands, self.span)
    }

    /// `[element type, flags?, range?, (type, operand)…]`
    fn gep_expression(&mut self, record: ConstantRecord, depth: u64) -> Result<Value> {
        let mut fields = record.fields;
        let op = Op::Gep(self.next_type(&mut fields)?);
        let flags = match record.code {
            constant::OLD_GEP => 0,
            constant::OLD_INBOUNDS_GEP => 1,
            constant::OLD_INRANGE_GEP => fields.number()? & 1,
            _ => fields.number()?,
        };
        if record.code == constant::INRANGE_GEP {
            let bits = fields.number()?;
            read_range(&mut fields, bits)?;
        }
        let operands = self.constants(fields.0.iter().copied().skip(1).step_by(2), depth)?;
        self.builder.expression(Operation { op, flags: codes::flags(op, flags) }, &operands, self.span)
    }
}

fn wrong_type() -> crate::diag::Error {
    corrupt("a constant does not fit its type")
}
