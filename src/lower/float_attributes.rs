//! Turns what a function's attributes say of floats into instructions and their flags, which inlining keeps apart.
//!
//! - `"unsafe-fp-math"` becomes every fast-math flag on each of the function's own operations.
//! - A denormal input mode of `positive-zero` becomes a test before each operation. The hardware can only flush to a
//!   zero of the same sign, so it runs with denormals kept. That is right for results, which need never be flushed.

use crate::ir::{Body, Builder, Flags, Function, Intrinsic, Module, Op, Type, Value};
use crate::target::Target;

const UNSAFE_MATH: &str = "unsafe-fp-math";
const DENORMALS: &str = "denormal-fp-math";
const F32_DENORMALS: &str = "denormal-fp-math-f32";
const POSITIVE_ZERO: &str = "positive-zero";

/// The bits of `llvm.is.fpclass` for the negative and the positive denormals.
const DENORMAL_CLASSES: u32 = 1 << 4 | 1 << 7;

pub fn run(module: &mut Module, target: &Target) {
    for (id, function) in &mut module.functions {
        let body = &mut module.bodies[id];
        // A library has its own fast paths, and the others depend on exact rounding.
        if (target.unsafe_fp_math && !function.is_from_library) || function.attribute(UNSAFE_MATH) == Some("true") {
            allow_everything(body);
            function.string_attrs.retain(|(key, _)| key != UNSAFE_MATH);
        }
        flush_inputs_to_positive_zero(function, body);
    }
}

fn allow_everything(body: &mut Body) {
    for value in body.values() {
        if body.op(value).takes_fast_math_flags(body.ty(value)) {
            body[value].flags |= Flags::FAST;
        }
    }
}

fn flush_inputs_to_positive_zero(function: &mut Function, body: &mut Body) {
    // The attribute is the mode for results, and then perhaps another for inputs.
    let flushes = |attribute: &str| attribute.rsplit(',').next().map(str::trim) == Some(POSITIVE_ZERO);
    let flushes_others = function.attribute(DENORMALS).is_some_and(flushes);
    let flushes_f32 = function.attribute(F32_DENORMALS).map_or(flushes_others, flushes);
    if !flushes_others && !flushes_f32 {
        return;
    }
    let is_flushed = |ty: Type| if ty.scalar() == Type::Float { flushes_f32 } else { ty.is_float() && flushes_others };
    for block in body.blocks.keys() {
        let insts = body.take_insts(block);
        let mut b = Builder::new(body, block);
        for inst in insts {
            b.span = b.body[inst].span;
            for index in 0..b.body.operands(inst).len() {
                let operand = b.body.operand(inst, index);
                if is_flushed(b.ty(operand)) && computes_with_floats(b.body.op(inst)) {
                    b.body.operands_mut(inst)[index] = flushed(&mut b, operand);
                }
            }
            b.keep(inst);
        }
    }
    for (key, mode) in &mut function.string_attrs {
        if key == DENORMALS || key == F32_DENORMALS {
            *mode = mode.replace(POSITIVE_ZERO, "ieee").into();
        }
    }
}

/// Whether an operation reads its float operands as numbers. Those that only move bits never flush.
fn computes_with_floats(op: Op) -> bool {
    use Intrinsic::{Class, CopySign, Fabs, IsConstant, IsFpClass};
    match op {
        Op::Intrinsic(Fabs | CopySign | IsFpClass | Class | IsConstant) => false,
        Op::Intrinsic(intrinsic) => intrinsic.effects().is_empty(),
        Op::FCmp(_) | Op::FpExt | Op::FpTrunc => true,
        _ => op.is_float_binary(),
    }
}

/// `is_denormal(x) ? +0.0 : x`
fn flushed(b: &mut Builder, x: Value) -> Value {
    let ty = b.ty(x);
    let classes = b.int(Type::I32, DENORMAL_CLASSES);
    let is_denormal = b.intrinsic(Intrinsic::IsFpClass, ty.with_scalar(Type::I1), &[x, classes]);
    let zero = b.float(ty, 0.0);
    b.select(is_denormal, zero, x)
}
