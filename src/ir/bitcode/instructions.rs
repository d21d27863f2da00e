//! Reads instructions. Each comment gives a record's fields.

use smallvec::SmallVec;

use super::body::ValueId;
use super::codes::{self, inst};
use super::record::Fields;
use super::{Reader, corrupt, unknown, unsupported};
use crate::diag::Result;
use crate::ir::build::{Operation, PhiEntry};
use crate::ir::{Op, Type};

impl Reader<'_> {
    pub(super) fn read_instruction(&mut self, code: u64, mut fields: Fields) -> Result<()> {
        if is_remark(code) {
            return Ok(());
        }
        self.ensure_block()?;
        self.debug.values_before = self.builder.body.value_count();
        let operation = match code {
            inst::CALL => self.call(fields)?,
            inst::GEP => Some(self.gep(fields)?),
            inst::VA_ARG => Some(self.va_arg(fields)?),
            // For all others, any flags are the last field.
            _ => {
                let op = self.operation(code, &mut fields)?;
                Some(Operation { op, flags: codes::flags(op, fields.optional()) })
            }
        };
        self.finish_instruction(operation)
    }

    fn operation(&mut self, code: u64, fields: &mut Fields) -> Result<Op> {
        match code {
            // [x, y, operation]
            inst::BINARY | inst::COMPARE => {
                let ty = self.push_operand(fields)?;
                self.push_operand_of_type(fields, ty)?;
                let number = fields.number()?;
                if code == inst::BINARY { codes::binary(number, ty) } else { codes::comparison(number) }
            }
            // [x, operation]
            inst::UNARY => {
                self.push_operand(fields)?;
                codes::listed(&[Op::FNeg], fields.number()?, "an operation")
            }
            // [x, type, cast]
            inst::CAST => {
                self.push_operand(fields)?;
                self.function.parts.stated_type = self.next_type(fields)?;
                codes::cast(fields.number()?)
            }
            inst::FREEZE => self.push_operand(fields).map(|_| Op::Freeze),
            inst::SELECT => self.select(fields),
            inst::PHI => self.phi(fields),
            inst::EXTRACT_ELEMENT | inst::INSERT_ELEMENT | inst::SHUFFLE => self.vector_operation(code, fields),
            inst::EXTRACT_VALUE | inst::INSERT_VALUE => self.aggregate_operation(code, fields),

            inst::ALLOCA => self.alloca(fields),
            inst::LOAD | inst::ATOMIC_LOAD => self.load(fields),
            inst::STORE | inst::ATOMIC_STORE => self.store(fields),
            inst::ATOMIC_RMW | inst::OLD_ATOMIC_RMW => self.atomic_rmw(code, fields),
            inst::CMPXCHG => self.cmpxchg(fields),
            inst::FENCE => self.fence(fields),

            inst::RET if fields.is_empty() => Ok(Op::Ret),
            inst::RET => self.push_operand(fields).map(|_| Op::Ret),
            inst::BR => self.branch(fields),
            inst::SWITCH => self.switch(fields),
            inst::UNREACHABLE => Ok(Op::Unreachable),

            inst::INDIRECT_BR => Err(unsupported("`indirectbr`")),
            inst::CALL_BR => Err(unsupported("`callbr`")),
            inst::INVOKE | inst::RESUME | inst::LANDING_PAD..=inst::CATCH_SWITCH => {
                Err(unsupported("exception handling"))
            }
            _ => Err(unknown("an instruction", code)),
        }
    }

    /// `[type of the list, list, type]`
    fn va_arg(&mut self, mut fields: Fields) -> Result<Operation> {
        let list_type = self.next_type(&mut fields)?;
        self.push_operand_of_type(&mut fields, list_type)?;
        let ty = self.next_type(&mut fields)?;
        let parts = &mut self.function.parts;
        Ok(self.builder.va_arg(parts.operands[0], ty, parts, self.span))
    }

    /// `[flags, element type, pointer, index…]`
    fn gep(&mut self, mut fields: Fields) -> Result<Operation> {
        let flags = fields.number()?;
        let op = Op::Gep(self.next_type(&mut fields)?);
        while !fields.is_empty() {
            self.push_operand(&mut fields)?;
        }
        Ok(Operation { op, flags: codes::flags(op, flags) })
    }

    /// `[if true, if false, condition]`
    fn select(&mut self, fields: &mut Fields) -> Result<Op> {
        let if_true = self.operand_ref(fields)?;
        let mut if_false = fields.take(1)?;
        self.push_operand(fields)?;
        let if_true = self.make_operand(if_true)?;
        self.function.parts.operands.push(if_true);
        self.push_operand_of_type(&mut if_false, self.builder.body.ty(if_true))?;
        Ok(Op::Select)
    }

    /// `[type, (value, block)…]`. A value often lies ahead, so its distance has a sign.
    fn phi(&mut self, fields: &mut Fields) -> Result<Op> {
        let ty = self.next_type(fields)?;
        let pairs = fields.take(fields.0.len() as u64 & !1)?;
        let mut entries = SmallVec::<[PhiEntry; 8]>::new();
        // The text reader makes the last entry first.
        for pair in pairs.0.rchunks(2) {
            let mut pair = Fields(pair);
            let value = self.value_of_type(self.relative(pair.signed()? as u64), ty)?;
            entries.push(PhiEntry { value, block: self.block(pair.number()?)?, span: self.span });
        }
        entries.reverse();
        self.builder.set_phi_entries(&entries, &mut self.function.parts)?;
        self.function.parts.stated_type = ty;
        Ok(Op::Phi)
    }

    /// `[vector, index]`, `[vector, element, index]` or `[vector, vector, mask]`
    fn vector_operation(&mut self, code: u64, fields: &mut Fields) -> Result<Op> {
        let vector = self.push_operand(fields)?;
        let op = match code {
            inst::EXTRACT_ELEMENT => Op::ExtractElement,
            inst::INSERT_ELEMENT => {
                self.push_operand_of_type(fields, vector.scalar())?;
                Op::InsertElement
            }
            _ => {
                self.push_operand_of_type(fields, vector)?;
                Op::ShuffleVector
            }
        };
        self.push_operand(fields)?;
        Ok(op)
    }

    /// `[aggregate, member?, index…]`, whose indices are plain numbers.
    fn aggregate_operation(&mut self, code: u64, fields: &mut Fields) -> Result<Op> {
        self.push_operand(fields)?;
        if code == inst::INSERT_VALUE {
            self.push_operand(fields)?;
        }
        while !fields.is_empty() {
            let index = self.builder.body.const_bits(Type::I32, fields.number()?.into());
            self.function.parts.operands.push(index);
        }
        Ok(if code == inst::INSERT_VALUE { Op::InsertValue } else { Op::ExtractValue })
    }

    fn push_label(&mut self, fields: &mut Fields) -> Result<()> {
        let block = self.block(fields.number()?)?;
        self.function.parts.labels.push(block);
        Ok(())
    }

    /// `[target]` or `[if true, if false, condition]`
    fn branch(&mut self, fields: &mut Fields) -> Result<Op> {
        self.push_label(fields)?;
        if fields.is_empty() {
            return Ok(Op::Br);
        }
        self.push_label(fields)?;
        self.push_operand_of_type(fields, Type::I1)?;
        Ok(Op::CondBr)
    }

    /// `[type, value, default, (case, block)…]`, with the cases by their absolute numbers.
    fn switch(&mut self, fields: &mut Fields) -> Result<Op> {
        let ty = self.next_type(fields)?;
        self.push_operand_of_type(fields, ty)?;
        self.push_label(fields)?;
        while !fields.is_empty() {
            let case = self.earlier_value(ValueId::absolute(fields.number()?))?;
            if self.builder.body.ty(case) != ty {
                return Err(corrupt("a case of a `switch` has the wrong type"));
            }
            self.function.parts.operands.push(case);
            self.push_label(fields)?;
        }
        Ok(Op::Switch)
    }
}

/// Whether a record is no instruction, but says something that gcnc does not use about one.
fn is_remark(code: u64) -> bool {
    matches!(code, inst::OPERAND_BUNDLE | inst::BLOCK_ADDRESS_USERS)
        || (inst::FIRST_DEBUG_RECORD..=inst::LAST_DEBUG_RECORD).contains(&code)
}
