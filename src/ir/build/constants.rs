//! Makes composite constants and constant expressions.
//!
//! The IR has no constant expressions of its own. Each is an instruction, marked [`Spelling::Inline`]: in a function it
//! goes to the head of the entry block, and in an initialiser it is evaluated.

use super::{ModuleBuilder, Operation};
use crate::diag::{Result, Span, bail};
use crate::ir::{Flags, Op, Spelling, Type, Value};

impl ModuleBuilder<'_> {
    /// The vector, struct or array with these members, or `None` if they do not fit its type. It may change `members`.
    pub fn composite(&mut self, ty: Type, members: &mut [Value], span: Span) -> Result<Option<Value>> {
        if !self.members_fit(ty, members) {
            return Ok(None);
        }
        self.require_constants(members, span)?;
        if !self.is_in_function() {
            return Ok(Some(self.body.constant(Op::Composite, ty, members)));
        }

        // In a function, a constant holds only constants:  <a, expression>  =>  insertelement <a, poison>, expression, 1
        let mut insertions = Vec::new();
        for (index, member) in members.iter_mut().enumerate() {
            if !self.body.is_constant(*member) {
                insertions.push((self.body.const_bits(Type::I32, index as u128), *member));
                *member = self.body.poison(self.body.ty(*member));
            }
        }
        let insert = if ty.is_vector() { Op::InsertElement } else { Op::InsertValue };
        let mut value = self.body.constant(Op::Composite, ty, members);
        for (index, expression) in insertions {
            value = self.body.create(insert, ty, &[value, expression, index], Flags::empty(), span);
            self.add_expression(value);
        }
        Ok(Some(value))
    }

    fn members_fit(&self, ty: Type, members: &[Value]) -> bool {
        let given = members.iter().map(|&member| self.body.ty(member));
        match ty {
            Type::Vector(..) => given.eq(std::iter::repeat_n(ty.scalar(), ty.lanes() as usize)),
            Type::Aggregate(_) => given.eq(self.types().members(ty).map(|(member, _)| member)),
            _ => false,
        }
    }

    fn require_constants(&self, values: &[Value], span: Span) -> Result<()> {
        if !values.iter().all(|&value| self.body.is_constant(value) || self.is_expression(value)) {
            bail!(span, "a constant cannot hold a local value");
        }
        Ok(())
    }

    pub(super) fn is_expression(&self, value: Value) -> bool {
        self.body[value].spelling == Spelling::Inline
    }

    /// A constant expression other than a cast.
    pub fn expression(&mut self, operation: Operation, operands: &[Value], span: Span) -> Result<Value> {
        self.require_constants(operands, span)?;
        let ty = self.result_type(operation.op, operands, Type::Void, span)?;
        let value = self.body.create(operation.op, ty, operands, operation.flags, span);
        self.add_expression(value);
        Ok(value)
    }

    pub fn cast_expression(&mut self, mut op: Op, source: Value, to: Type, span: Span) -> Result<Value> {
        let from = self.body.ty(source);
        // A cast between typed pointers does nothing once they are opaque.
        if op == Op::Bitcast && from == to {
            return Ok(source);
        }
        // With the old numbers, a function's address is flat and a pointer in space 0 is private.
        if op == Op::Bitcast && self.module.old_address_spaces && from.is_ptr() && to.is_ptr() {
            op = Op::AddrSpaceCast;
        }
        self.require_constants(&[source], span)?;
        let value = self.body.create(op, to, &[source], Flags::empty(), span);
        self.add_expression(value);
        Ok(value)
    }
}
