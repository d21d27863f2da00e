//! Appends instructions to a block, so that an expansion reads like its formula. It folds nothing.
//!
//! ```text
//! let insts = body.take_insts(block);
//! let mut b = Builder::new(body, block);
//! for inst in insts {
//!     b.inherit(inst);
//!     let twice = b.shl(x, 1);    // or b.keep(inst)
//! }
//! ```

use super::{Access, Align, Block, Body, Flags, FloatPredicate, IntPredicate, Intrinsic, Op, Sign, Type, Value};
use crate::diag::Span;

pub struct Builder<'a> {
    pub body: &'a mut Body,
    /// The block that grows.
    pub block: Block,
    pub span: Span,
    /// The fast-math flags of every float operation made.
    pub flags: Flags,
}

/// A value, or a Rust number that stands for a constant of the other operand's type.
pub trait Operand {
    fn value(self, body: &mut Body, ty: Type) -> Value;
}

impl Operand for Value {
    fn value(self, _: &mut Body, _: Type) -> Value {
        self
    }
}

impl Operand for f64 {
    fn value(self, body: &mut Body, ty: Type) -> Value {
        body.const_float(ty, self)
    }
}

impl Operand for u128 {
    fn value(self, body: &mut Body, ty: Type) -> Value {
        body.const_bits(ty, self)
    }
}

macro_rules! integer_operands {
    ($($integer:ty)+) => {$(
        impl Operand for $integer {
            fn value(self, body: &mut Body, ty: Type) -> Value {
                body.const_int(ty, self.into())
            }
        }
    )+};
}
integer_operands!(i32 u32 i64 u64 i128);

macro_rules! binary {
    ($($name:ident $op:ident,)+) => {$(
        pub fn $name(&mut self, x: Value, y: impl Operand) -> Value {
            self.binary(Op::$op, x, y)
        }
    )+};
}

macro_rules! casts {
    ($($name:ident $op:ident,)+) => {$(
        pub fn $name(&mut self, x: Value, ty: Type) -> Value {
            self.cast(Op::$op, x, ty)
        }
    )+};
}

impl<'a> Builder<'a> {
    pub fn new(body: &'a mut Body, block: Block) -> Builder<'a> {
        Builder { body, block, span: Span::NONE, flags: Flags::empty() }
    }

    /// Gives what follows the span and the fast-math flags of an instruction.
    pub fn inherit(&mut self, inst: Value) {
        self.span = self.body[inst].span;
        self.flags = self.body[inst].flags & Flags::FAST;
    }

    pub fn ty(&self, value: Value) -> Type {
        self.body.ty(value)
    }

    /// Appends an instruction that exists already.
    pub fn keep(&mut self, inst: Value) -> Value {
        self.body[self.block].insts.push(inst);
        inst
    }

    pub fn inst(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        let flags = if op.takes_fast_math_flags(ty) { self.flags } else { Flags::empty() };
        let inst = self.body.create(op, ty, operands, flags, self.span);
        self.keep(inst)
    }

    /// An integer constant; a splat for a vector type.
    pub fn int(&mut self, ty: Type, number: impl Operand) -> Value {
        number.value(self.body, ty)
    }

    /// The nearest float constant; a splat for a vector type.
    pub fn float(&mut self, ty: Type, number: f64) -> Value {
        self.body.const_float(ty, number)
    }

    pub fn binary(&mut self, op: Op, x: Value, y: impl Operand) -> Value {
        let ty = self.ty(x);
        let y = y.value(self.body, ty);
        self.inst(op, ty, &[x, y])
    }

    binary! {
        add Add, sub Sub, mul Mul, shl Shl, lshr LShr, ashr AShr, and And, or Or, xor Xor,
        fadd FAdd, fsub FSub, fmul FMul,
    }

    pub fn not(&mut self, x: Value) -> Value {
        self.xor(x, -1)
    }

    pub fn neg(&mut self, x: Value) -> Value {
        let zero = self.int(self.ty(x), 0);
        self.sub(zero, x)
    }

    pub fn fneg(&mut self, x: Value) -> Value {
        self.inst(Op::FNeg, self.ty(x), &[x])
    }

    fn compare(&mut self, op: Op, x: Value, y: impl Operand) -> Value {
        let ty = self.ty(x);
        let y = y.value(self.body, ty);
        self.inst(op, ty.with_scalar(Type::I1), &[x, y])
    }

    pub fn icmp(&mut self, predicate: IntPredicate, x: Value, y: impl Operand) -> Value {
        self.compare(Op::ICmp(predicate), x, y)
    }

    pub fn fcmp(&mut self, predicate: FloatPredicate, x: Value, y: impl Operand) -> Value {
        self.compare(Op::FCmp(predicate), x, y)
    }

    pub fn select(&mut self, condition: Value, if_true: Value, if_false: impl Operand) -> Value {
        let ty = self.ty(if_true);
        let if_false = if_false.value(self.body, ty);
        self.inst(Op::Select, ty, &[condition, if_true, if_false])
    }

    /// A cast, or the value itself if it has the type already.
    pub fn cast(&mut self, op: Op, x: Value, ty: Type) -> Value {
        if self.ty(x) == ty { x } else { self.inst(op, ty, &[x]) }
    }

    casts! {
        trunc Trunc, zext ZExt, sext SExt, fptrunc FpTrunc, fpext FpExt, fptoui FpToUi, fptosi FpToSi,
        uitofp UiToFp, sitofp SiToFp, ptrtoint PtrToInt, inttoptr IntToPtr, bitcast Bitcast,
    }

    /// Extends or truncates an integer to the width of `ty`.
    pub fn ext_or_trunc(&mut self, x: Value, ty: Type, sign: Sign) -> Value {
        let op = if ty.bits() < self.ty(x).bits() { Op::Trunc } else { sign.extension() };
        self.cast(op, x, ty)
    }

    pub fn zext_or_trunc(&mut self, x: Value, ty: Type) -> Value {
        self.ext_or_trunc(x, ty, Sign::Unsigned)
    }

    pub fn sext_or_trunc(&mut self, x: Value, ty: Type) -> Value {
        self.ext_or_trunc(x, ty, Sign::Signed)
    }

    pub fn intrinsic(&mut self, intrinsic: Intrinsic, ty: Type, args: &[Value]) -> Value {
        self.inst(Op::Intrinsic(intrinsic), ty, args)
    }

    /// An intrinsic whose result has the type of its first argument.
    pub fn call(&mut self, intrinsic: Intrinsic, args: &[Value]) -> Value {
        self.intrinsic(intrinsic, self.ty(args[0]), args)
    }

    pub fn extract_element(&mut self, vector: Value, index: impl Operand) -> Value {
        let index = self.int(Type::I32, index);
        self.inst(Op::ExtractElement, self.ty(vector).scalar(), &[vector, index])
    }

    pub fn insert_element(&mut self, vector: Value, element: Value, index: impl Operand) -> Value {
        let index = self.int(Type::I32, index);
        self.inst(Op::InsertElement, self.ty(vector), &[vector, element, index])
    }

    /// The member, of type `ty`, of a struct or an array.
    pub fn extract_value(&mut self, aggregate: Value, index: u32, ty: Type) -> Value {
        let index = self.int(Type::I32, index);
        self.inst(Op::ExtractValue, ty, &[aggregate, index])
    }

    pub fn insert_value(&mut self, aggregate: Value, member: Value, index: u32) -> Value {
        let index = self.int(Type::I32, index);
        self.inst(Op::InsertValue, self.ty(aggregate), &[aggregate, member, index])
    }

    /// A struct of two members.
    pub fn pair(&mut self, ty: Type, first: Value, second: Value) -> Value {
        let empty = self.body.poison(ty);
        let half = self.insert_value(empty, first, 0);
        self.insert_value(half, second, 1)
    }

    /// A pointer plus a signed number of bytes.
    pub fn offset(&mut self, pointer: Value, bytes: impl Operand) -> Value {
        let ty = self.ty(pointer);
        let bytes = self.int(ty.index_type(), bytes);
        self.inst(Op::Gep(Type::I8), ty, &[pointer, bytes])
    }

    pub fn load(&mut self, ty: Type, pointer: Value, align: Align) -> Value {
        self.inst(Op::Load(Access::plain(align)), ty, &[pointer])
    }

    pub fn store(&mut self, pointer: Value, value: Value, align: Align) -> Value {
        self.inst(Op::Store(Access::plain(align)), Type::Void, &[pointer, value])
    }

    /// A loop's phi gets its entries later, from `Body::set_incoming`.
    pub fn phi(&mut self, ty: Type, entries: &[(Block, Value)]) -> Value {
        let phi = self.inst(Op::Phi, ty, &[]);
        self.body.set_incoming(phi, entries);
        phi
    }

    pub fn br(&mut self, target: Block) {
        let branch = self.inst(Op::Br, Type::Void, &[]);
        self.body.set_labels(branch, &[target]);
    }

    pub fn cond_br(&mut self, condition: Value, if_true: Block, if_false: Block) {
        let branch = self.inst(Op::CondBr, Type::Void, &[condition]);
        self.body.set_labels(branch, &[if_true, if_false]);
    }

    pub fn ret(&mut self, value: Option<Value>) {
        self.inst(Op::Ret, Type::Void, value.as_slice());
    }
}
