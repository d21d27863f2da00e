//! Reads calls: of functions, of intrinsics and of inline assembly.

use smallvec::SmallVec;

use super::attributes::{AttributeListId, Subject};
use super::body::OperandRef;
use super::codes::{self, ty};
use super::metadata::NodeId;
use super::record::Fields;
use super::types::{Signature, TypeId};
use super::{Reader, corrupt};
use crate::diag::Result;
use crate::ir::Param;
use crate::ir::build::{self, Arity, Call, IntrinsicCall, Metadata, Operation};

/// The bits of a call's second field that say which others follow it.
const HAS_TYPE: u64 = 1 << 15;
const HAS_FLAGS: u64 = 1 << 17;

/// What a call's arguments say, beside their values.
#[derive(Default)]
struct Arguments {
    /// One for each argument that is a value.
    params: SmallVec<[Param; 8]>,
    metadata: SmallVec<[Metadata; 2]>,
}

impl<'src> Reader<'src> {
    /// `[attributes, convention and markers, fast-math flags?, function type, callee, argument…]`
    ///
    /// Gives no operation for a call that the builder drops.
    pub(super) fn call(&mut self, mut fields: Fields) -> Result<Option<Operation>> {
        let list = AttributeListId::of(fields.number()?);
        let markers = fields.number()?;
        let flags = if markers & HAS_FLAGS == 0 { 0 } else { fields.number()? };
        let flags = codes::fast_math_flags(flags);
        if markers & HAS_TYPE == 0 {
            return Err(corrupt("a call does not state its type"));
        }
        let function_type = TypeId::of(fields.number()?);
        let signature = self.signature(function_type)?;
        let callee = self.operand_ref(&mut fields)?;

        let Arguments { params, metadata } = self.push_arguments(list, signature, fields)?;
        let result = self.attributes(list, Subject::Result, signature.result)?;
        let ty = self.result_type(signature.result)?;
        self.function.parts.stated_type = ty;
        self.function.parts.range = result.range;

        let span = self.span;
        if let Some(name) = self.intrinsic_name(callee) {
            let call = IntrinsicCall { name, span, flags, params: &params, metadata: &metadata };
            return self.builder.intrinsic_call(call, &mut self.function.parts);
        }
        if let Some(asm) = self.with_constant(callee.id, |_, record| record.inline_asm())?.flatten() {
            let id = self.builder.add_inline_asm(asm);
            let attributes = self.attributes(list, Subject::Function, function_type)?;
            return Ok(Some(Operation { op: self.builder.call_inline_asm(id, &attributes), flags }));
        }

        let callee = self.make_operand(callee)?;
        self.function.parts.operands.push(callee);
        let attributes = &self.attributes(list, Subject::Function, function_type)?;
        let result = Param { ty, ..result.param };
        let call = Call { span, result, params: &params, arity: signature.arity, attributes };
        Ok(Some(Operation { op: self.builder.call(call), flags }))
    }

    fn push_arguments(&mut self, list: AttributeListId, signature: Signature, mut fields: Fields) -> Result<Arguments> {
        let mut arguments = Arguments::default();
        let mut fixed_types = signature.params();
        for position in 0.. {
            let id = fixed_types.next();
            let ty = match id {
                // A node's number is written as if it were a value's.
                Some(id) if self.is_type(id, ty::METADATA) => {
                    let node = NodeId(self.relative(fields.number()?).index());
                    arguments.metadata.push(self.metadata(node)?);
                    continue;
                }
                Some(id) => {
                    let ty = self.ty(id)?;
                    self.push_operand_of_type(&mut fields, ty)?;
                    ty
                }
                None if fields.is_empty() => break,
                None if signature.arity == Arity::Variadic => self.push_operand(&mut fields)?,
                None => return Err(corrupt("a call has too many arguments")),
            };
            let attributes = self.attributes(list, Subject::Param(position), id.unwrap_or_default())?;
            arguments.params.push(Param { ty, ..attributes.param });
        }
        Ok(arguments)
    }

    fn intrinsic_name(&self, callee: OperandRef) -> Option<&'src str> {
        let name = self.bitcode.name(self.symbol_of(callee.id)?);
        build::is_reserved_name(name).then_some(name)
    }
}
