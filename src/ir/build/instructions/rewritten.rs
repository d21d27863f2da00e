//! The instructions that have no [`Op`] of their own, and become a few others as they are read.
//!
//! Each function here appends those to the open block. It then gives an operation that only passes on their result, so
//! that a reader can name it as it would name any instruction.

use super::{InstParts, Operation};
use crate::diag::{Result, Span, bail};
use crate::ir::build::ModuleBuilder;
use crate::ir::{AddrSpace, Align, Block, Builder, Intrinsic, Op, Type, Types, Value};

const FP128_SIGN: u128 = 1 << 127;

impl ModuleBuilder<'_> {
    /// Appends the instructions that `build` makes to the open block. They must not branch.
    pub(in crate::ir::build) fn append_with<T>(&mut self, span: Span, build: impl FnOnce(&mut Builder) -> T) -> T {
        self.append_with_types(span, |b, _| build(b))
    }

    pub(in crate::ir::build) fn append_with_types<T>(
        &mut self,
        span: Span,
        build: impl FnOnce(&mut Builder, &Types) -> T,
    ) -> T {
        // A `Builder` needs a block of the body, so the end of the first one is borrowed.
        let start = self.body[Block::ENTRY].insts.len();
        let mut builder = Builder::new(&mut self.body, Block::ENTRY);
        builder.span = span;
        let result = build(&mut builder, &self.module.types);
        for inst in self.body[Block::ENTRY].insts.split_off(start) {
            self.append(inst);
        }
        result
    }

    /// The operation that gives a value as it is, whose operand and type it puts into `parts`.
    pub(in crate::ir::build) fn pass_on(&self, value: Value, parts: &mut InstParts) -> Operation {
        parts.operands.clear();
        parts.operands.push(value);
        parts.stated_type = self.body.ty(value);
        if parts.stated_type.is_aggregate() { Op::Freeze.into() } else { Op::Bitcast.into() }
    }

    /// `va_arg`. A `va_list` holds a flat pointer to the next argument.
    pub fn va_arg(&mut self, list: Value, ty: Type, parts: &mut InstParts, span: Span) -> Operation {
        let slot_size = self.types().variadic_slot_size(ty);
        let argument = self.append_with(span, |b| {
            let slot = b.load(Type::Ptr(AddrSpace::Flat), list, Align::VARIADIC_SLOT);
            let next = b.offset(slot, slot_size);
            b.store(list, next, Align::VARIADIC_SLOT);
            b.load(ty, slot, Align::VARIADIC_SLOT)
        });
        self.pass_on(argument, parts)
    }

    /// `bitextract(bytes, offset)  =>  trunc (bytes >> offset)`
    pub fn bit_extract(
        &mut self,
        ty: Type,
        bytes: Value,
        offset: Value,
        parts: &mut InstParts,
        span: Span,
    ) -> Result<Operation> {
        self.check_bit_field(ty, bytes, offset, span)?;
        let field = self.append_with(span, |b| {
            let offset = b.zext_or_trunc(offset, b.ty(bytes));
            let shifted = b.lshr(bytes, offset);
            let bits = b.trunc(shifted, Type::Int(ty.bits()));
            b.cast(if ty.is_ptr() { Op::IntToPtr } else { Op::Bitcast }, bits, ty)
        });
        Ok(self.pass_on(field, parts))
    }

    /// `bitinsert(bytes, field, offset)  =>  bytes & ~(ones << offset) | field << offset`
    pub fn bit_insert(
        &mut self,
        bytes: Value,
        field: Value,
        offset: Value,
        parts: &mut InstParts,
        span: Span,
    ) -> Result<Operation> {
        let ty = self.body.ty(field);
        self.check_bit_field(ty, bytes, offset, span)?;
        let merged = self.append_with(span, |b| {
            let whole = b.ty(bytes);
            let offset = b.zext_or_trunc(offset, whole);
            let bits = b.cast(if ty.is_ptr() { Op::PtrToInt } else { Op::Bitcast }, field, Type::Int(ty.bits()));
            let ones = b.int(b.ty(bits), -1);
            // Poison in some bits of a byte type does not spread to the others, as it would in an integer.
            let [bytes, bits] = [bytes, bits].map(|part| b.inst(Op::Freeze, b.ty(part), &[part]));
            let [placed, mask] = [bits, ones].map(|narrow| {
                let wide = b.zext(narrow, whole);
                b.shl(wide, offset)
            });
            let outside = b.not(mask);
            let kept = b.and(bytes, outside);
            b.or(kept, placed)
        });
        Ok(self.pass_on(merged, parts))
    }

    fn check_bit_field(&self, field: Type, bytes: Value, offset: Value, span: Span) -> Result<()> {
        let fits = matches!(self.body.ty(bytes), Type::Int(bits) if (1..=bits).contains(&field.bits()));
        if !fits || self.body.ty(offset) != Type::I32 {
            bail!(span, "a bit field must fit its byte type, and have an `i32` offset");
        }
        Ok(())
    }

    /// Rewrites an operation that LLVM has for a type, but that is not valid on what stands for that type here.
    #[inline]
    pub(super) fn adapt_to_stand_ins(&mut self, operation: Operation, parts: &mut InstParts, span: Span) -> Operation {
        if let Op::Intrinsic(Intrinsic::Fabs | Intrinsic::CopySign) = operation.op {
            return self.set_sign_of_fp128(operation, parts, span);
        }
        let (Op::FNeg | Op::Bitcast, &[x]) = (operation.op, &parts.operands[..]) else {
            return operation;
        };
        let from = self.body.ty(x);
        let to = parts.stated_type;
        let is_of_bytes = self.age.has_byte_types && from.bits() == to.bits();
        let result = match operation.op {
            Op::FNeg if from == Type::FP128 => self.append_with(span, |b| b.xor(x, FP128_SIGN)),
            Op::Bitcast if is_of_bytes && from.is_ptr() && to.is_int() => return Op::PtrToInt.into(),
            Op::Bitcast if is_of_bytes && from.is_int() && to.is_ptr() => return Op::IntToPtr.into(),
            _ => return operation,
        };
        self.pass_on(result, parts)
    }

    /// `fabs` and `copysign`, as logic on the sign bit.
    fn set_sign_of_fp128(&mut self, operation: Operation, parts: &mut InstParts, span: Span) -> Operation {
        if parts.stated_type != Type::FP128 {
            return operation;
        }
        let result = match (operation.op, &parts.operands[..]) {
            (Op::Intrinsic(Intrinsic::Fabs), &[x]) if self.body.ty(x) == Type::FP128 => {
                self.append_with(span, |b| b.and(x, !FP128_SIGN))
            }
            (Op::Intrinsic(Intrinsic::CopySign), &[x, y]) if [x, y].map(|z| self.body.ty(z)) == [Type::FP128; 2] => {
                self.append_with(span, |b| {
                    let size = b.and(x, !FP128_SIGN);
                    let sign = b.and(y, FP128_SIGN);
                    b.or(size, sign)
                })
            }
            _ => return operation,
        };
        self.pass_on(result, parts)
    }
}
