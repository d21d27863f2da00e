//! The intrinsics that a few other operations stand for. A reader puts those in a call's place, so no pass, and no
//! interpreter, meets these intrinsics.

mod constrained;
mod environment;
mod numbers;
mod predicated;
mod vectors;

use super::signature::{Signature, TypePattern};
use super::{ANY0, FLAG0, FP0, FP1, I1, I32, I64, IMM1, IMM32, INT0, INT1, LANE0, PTR0, PTR1, VEC0, VEC1, VOID};
use crate::ir::Intrinsic::{UAddSat, UMax, UMin};
use crate::ir::Sign::{Signed, Unsigned};
use crate::ir::{AddrSpace, Align, Builder, Intrinsic, Op, Param, Type, Types, Value};
use numbers::Overflow::{Saturates, Wraps};
use {environment::*, numbers::*, vectors::*};

const IMM8: TypePattern = TypePattern::Immediate(Type::I8);
const IMM64: TypePattern = TypePattern::Immediate(Type::I64);
const TWO_FLOATS: TypePattern = TypePattern::Pair(&FP0, &FP0);
const VECTORS1: TypePattern = TypePattern::Vectors(1);

/// A call of such an intrinsic.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub types: &'a Types,
    /// The result's type.
    pub ty: Type,
    pub args: &'a [Value],
    /// One for each of `args`.
    pub params: &'a [Param],
    /// The text of the first argument that is metadata: a rounding mode or a predicate.
    pub text: &'a str,
}

impl Request<'_> {
    fn first_args<const N: usize>(self) -> [Value; N] {
        *self.args.first_chunk().expect("the signature has that many parameters")
    }
}

/// Gives the result, or the last instruction if there is none. Gives `None` if the arguments do not suit each other.
type Expansion = fn(&mut Builder, Request) -> Option<Value>;

#[derive(Clone, Copy)]
pub enum Composite {
    Listed(&'static Row),
    /// `llvm.experimental.constrained.*`
    Constrained(Op),
    /// `llvm.vp.*`
    Predicated(predicated::Operation),
}

impl Composite {
    /// Takes a name with neither `llvm.`, `experimental.` nor type suffixes.
    pub fn from_name(name: &str) -> Option<Composite> {
        if let Some(operation) = name.strip_prefix("constrained.") {
            return constrained::operation_named(operation).map(Composite::Constrained);
        }
        if let Some(operation) = name.strip_prefix("vp.") {
            return predicated::Operation::from_name(operation).map(Composite::Predicated);
        }
        ROWS.iter().find(|row| row.name == name).map(Composite::Listed)
    }

    /// Whether the operations that stand for the call would round as it asks.
    pub fn rounds_as_asked(self, request: Request) -> bool {
        match self {
            Composite::Constrained(op) => constrained::rounds_as_asked(op, request),
            _ => true,
        }
    }

    /// Appends the operations. Gives `None` if the call does not match the intrinsic; the verifier checks the rest.
    pub fn expand(self, b: &mut Builder, request: Request) -> Option<Value> {
        let result = match self {
            Composite::Listed(Row { signature, expand, .. }) => {
                signature.overloads(b.body, request.args, request.ty, request.types)?;
                expand(b, request)?
            }
            Composite::Constrained(op) => constrained::expand(b, op, request)?,
            Composite::Predicated(operation) => operation.expand(b, request)?,
        };
        (b.ty(result) == request.ty).then_some(result)
    }
}

pub struct Row {
    pub name: &'static str,
    pub signature: Signature,
    expand: Expansion,
}

const fn row(name: &'static str, params: &'static [TypePattern], result: TypePattern, expand: Expansion) -> Row {
    Row { name, signature: Signature { params, result }, expand }
}

#[rustfmt::skip]
pub const ROWS: &[Row] = &[
    // Moving lanes.
    row("vector.reverse", &[VEC0], VEC0, reverse),
    row("vector.splice", &[VEC0, VEC0, IMM32], VEC0, splice),
    row("vector.splice.left", &[VEC0, VEC0, IMM32], VEC0, splice),
    row("vector.splice.right", &[VEC0, VEC0, IMM32], VEC0, splice_right),
    row("vector.extract", &[VEC1, IMM64], VEC0, extract),
    row("vector.insert", &[VEC0, VEC1, IMM64], VEC0, insert),
    row("vector.interleave2", &[VEC1; 2], VEC0, interleave),
    row("vector.interleave3", &[VEC1; 3], VEC0, interleave),
    row("vector.interleave4", &[VEC1; 4], VEC0, interleave),
    row("vector.interleave5", &[VEC1; 5], VEC0, interleave),
    row("vector.interleave6", &[VEC1; 6], VEC0, interleave),
    row("vector.interleave7", &[VEC1; 7], VEC0, interleave),
    row("vector.interleave8", &[VEC1; 8], VEC0, interleave),
    row("vector.deinterleave2", &[VEC0], VECTORS1, deinterleave),
    row("vector.deinterleave3", &[VEC0], VECTORS1, deinterleave),
    row("vector.deinterleave4", &[VEC0], VECTORS1, deinterleave),
    row("vector.deinterleave5", &[VEC0], VECTORS1, deinterleave),
    row("vector.deinterleave6", &[VEC0], VECTORS1, deinterleave),
    row("vector.deinterleave7", &[VEC0], VECTORS1, deinterleave),
    row("vector.deinterleave8", &[VEC0], VECTORS1, deinterleave),
    row("vector.compress", &[VEC0, FLAG0, VEC0], VEC0, compress),
    row("vector.extract.last.active", &[VEC0, FLAG0, LANE0], LANE0, extract_last_active),

    // Counting and combining lanes.
    row("stepvector", &[], INT0, |b, r| r.ty.is_vector().then(|| lane_numbers(b, r.ty))),
    row("get.active.lane.mask", &[INT1, INT1], VEC0, active_lane_mask),
    row("get.vector.length", &[INT0, IMM32, IMM1], I32, vector_length),
    row("loop.dependence.war.mask", &[PTR1, PTR1, IMM64], VEC0, write_after_read_mask),
    row("loop.dependence.raw.mask", &[PTR1, PTR1, IMM64], VEC0, read_after_write_mask),
    row("cttz.elts", &[VEC1, IMM1], INT0, count_zero_lanes),
    row("vector.match", &[VEC0, VEC1, FLAG0], FLAG0, match_any),
    row("vector.partial.reduce.add", &[VEC0, VEC1], VEC0, |b, r| partial_sum(b, Op::Add, r)),
    row("vector.partial.reduce.fadd", &[VEC0, VEC1], VEC0, |b, r| partial_sum(b, Op::FAdd, r)),
    row("vector.histogram.add", &[VEC0, INT1, FLAG0], VOID, |b, r| histogram(b, Op::Add, r)),
    row("vector.histogram.uadd.sat", &[VEC0, INT1, FLAG0], VOID, |b, r| histogram(b, Op::Intrinsic(UAddSat), r)),
    row("vector.histogram.umin", &[VEC0, INT1, FLAG0], VOID, |b, r| histogram(b, Op::Intrinsic(UMin), r)),
    row("vector.histogram.umax", &[VEC0, INT1, FLAG0], VOID, |b, r| histogram(b, Op::Intrinsic(UMax), r)),

    // Numbers.
    row("sdiv.fix", &[INT0, INT0, IMM32], INT0, |b, r| fixed_quotient(b, Signed, Wraps, r)),
    row("udiv.fix", &[INT0, INT0, IMM32], INT0, |b, r| fixed_quotient(b, Unsigned, Wraps, r)),
    row("sdiv.fix.sat", &[INT0, INT0, IMM32], INT0, |b, r| fixed_quotient(b, Signed, Saturates, r)),
    row("udiv.fix.sat", &[INT0, INT0, IMM32], INT0, |b, r| fixed_quotient(b, Unsigned, Saturates, r)),
    row("sincos", &[FP0], TWO_FLOATS, sine_and_cosine),
    row("modf", &[FP0], TWO_FLOATS, fraction_and_integer),
    row("fptrunc.round", &[FP1], FP0, truncate_toward),

    // The float environment.
    row("get.rounding", &[], I32, get_rounding),
    row("flt.rounds", &[], I32, get_rounding),
    row("set.rounding", &[I32], VOID, set_rounding),
    row("get.fpmode", &[], I32, get_modes),
    row("get.fpenv", &[], I64, get_environment),
    row("set.fpenv", &[I64], VOID, set_environment),

    // Memory.
    row("va_copy", &[PTR0, PTR1], VOID, copy_va_list),
    row("load.relative", &[PTR0, INT1], PTR0, load_relative),

    // Questions with one answer on this target.
    row("allow.runtime.check", &[], I1, |b, _| Some(b.body.const_bool(true))),
    row("widenable.condition", &[], I1, |b, _| Some(b.body.const_bool(true))),
    row("allow.ubsan.check", &[IMM8], I1, |b, _| Some(b.body.const_bool(true))),
    row("get.dynamic.area.offset", &[], INT0, |b, r| Some(b.body.const_zero(r.ty))),
    row("threadlocal.address", &[ANY0], ANY0, |_, r| Some(r.args[0])),
];

/// A `va_list` is one flat pointer.
fn copy_va_list(b: &mut Builder, request: Request) -> Option<Value> {
    let [to, from] = request.first_args();
    let next = b.load(Type::Ptr(AddrSpace::Flat), from, Align::VARIADIC_SLOT);
    Some(b.store(to, next, Align::VARIADIC_SLOT))
}

/// `load.relative(base, offset)  =>  base + load i32 (base + offset)`
fn load_relative(b: &mut Builder, request: Request) -> Option<Value> {
    let [base, offset] = request.first_args();
    let entry = b.offset(base, offset);
    let distance = b.load(Type::I32, entry, Align::of(4));
    Some(b.offset(base, distance))
}

/// The instruction, or the intrinsic of the main table, that has a name. An instruction goes first.
fn plain_operation(name: &str) -> Option<Op> {
    let intrinsic = match name {
        "nearbyint" | "roundeven" => Some(Intrinsic::Rint),
        "llrint" => Some(Intrinsic::LRint),
        "llround" => Some(Intrinsic::LRound),
        _ => Intrinsic::from_name(name),
    };
    Op::from_keyword(name.as_bytes()).or(intrinsic.map(Op::Intrinsic))
}
