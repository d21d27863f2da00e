//! Expands every operation that selection does not take, but for division. [`lowering`] is the list.
//!
//! An expansion may ask for operations that need expanding themselves, through [`Expander::lower`]. So one sweep leaves
//! none behind.

mod atomic;
mod bfloat;
mod convert;
mod float;
mod integer;
mod masked;
mod memory;
mod transcendental;
mod wave;

pub use atomic::hardware_atomic;

use super::expander::{Expander, Values, expand_each};
use crate::analysis::Changed;
use crate::diag::{Result, bail};
use crate::ir::{Body, Flags, Intrinsic, Op, Sign, Type, Value};
use crate::opt::Context;
use crate::target::FunctionTarget;

/// An operation to be expanded. It need not exist as an instruction.
#[derive(Clone, Copy)]
struct Request<'a> {
    op: Op,
    ty: Type,
    args: &'a [Value],
    flags: Flags,
}

impl Request<'_> {
    fn is(self, intrinsic: Intrinsic) -> bool {
        self.op == Op::Intrinsic(intrinsic)
    }

    fn is_any(self, intrinsics: &[Intrinsic]) -> bool {
        intrinsics.iter().any(|&intrinsic| self.is(intrinsic))
    }

    /// `Signed` for the intrinsics that are listed.
    fn signed_for(self, signed: &[Intrinsic]) -> Sign {
        if self.is_any(signed) { Sign::Signed } else { Sign::Unsigned }
    }

    fn first_args<const N: usize>(self) -> [Value; N] {
        *self.args.first_chunk().expect("the operation has that many operands")
    }
}

enum Lowering {
    /// The expansion takes vectors too.
    Whole(fn(&mut Expander, Request) -> Value),
    /// The expansion takes scalars, and is repeated for each lane.
    ByLane(fn(&mut Expander, Request) -> Value),
    /// The operation gives no value.
    Effect(fn(&mut Expander, Request)),
    /// Only a math library computes this intrinsic well enough.
    Refused(Intrinsic),
}

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    let lowering_of = |body: &Body, inst: Value| {
        let request =
            Request { op: body.op(inst), ty: body.ty(inst), args: body.operands(inst), flags: body[inst].flags };
        lowering(body, &cx.target, request)
    };
    let needs_expansion = |body: &Body, inst| lowering_of(body, inst).is_some();

    let mut first_refused = None;
    let changed = expand_each(cx, body, needs_expansion, |e, _, inst| {
        let args = Values::from_slice(e.body.operands(inst));
        let request = Request { op: e.body.op(inst), ty: e.ty(inst), args: &args, flags: e.allowed };
        match lowering_of(e.body, inst)? {
            Lowering::Whole(_) | Lowering::ByLane(_) => return Some(e.lower(request.op, request.ty, request.args)),
            Lowering::Effect(expand) => expand(e, request),
            Lowering::Refused(intrinsic) => {
                e.keep(inst);
                first_refused.get_or_insert((inst, intrinsic));
            }
        }
        None
    })?;

    let Some((inst, intrinsic)) = first_refused else { return Ok(changed) };
    let name = intrinsic.name();
    let bits = body.ty(inst).scalar_bits();
    bail!(
        body[inst].span,
        "llvm.{name}.f{bits} is not supported; call a math library's function, such as __ocml_{name}_f{bits}"
    )
}

/// How to expand an operation; `None` if selection takes it.
fn lowering(body: &Body, target: &FunctionTarget, request: Request) -> Option<Lowering> {
    use Lowering::*;
    let Request { op, ty, args, .. } = request;
    let from = || body.ty(args[0]).scalar();
    let to = ty.scalar();
    Some(match op {
        Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FNeg | Op::FCmp(_) if from() == Type::BFloat => {
            Whole(bfloat::operate)
        }
        Op::FpExt if from() == Type::BFloat => Whole(bfloat::extend),
        Op::FpTrunc if (from(), to) == (Type::Float, Type::BFloat) && target.processor.has_bf16_conversion => {
            return None;
        }
        Op::FpTrunc if to == Type::BFloat => Whole(bfloat::truncate),
        Op::FpTrunc if (from(), to) == (Type::Double, Type::Half) => Whole(convert::double_to_half),
        Op::UiToFp | Op::SiToFp if from().bits() > 32 || to == Type::BFloat => Whole(convert::int_to_float),
        Op::FpToUi | Op::FpToSi if to.bits() > 32 || from() == Type::BFloat => Whole(convert::float_to_int),
        Op::Store(_) if !atomic::is_native(body, target, request) => Effect(atomic::expand_store),
        Op::Load(_) | Op::AtomicRmw(..) | Op::CmpXchg(_) if !atomic::is_native(body, target, request) => {
            Whole(atomic::expand)
        }
        Op::Intrinsic(intrinsic) => return intrinsic_lowering(body, target, intrinsic, request),
        _ => return None,
    })
}

fn intrinsic_lowering(
    body: &Body,
    target: &FunctionTarget,
    intrinsic: Intrinsic,
    request: Request,
) -> Option<Lowering> {
    use {Intrinsic::*, Lowering::*};
    let ty = request.ty.scalar();
    Some(match intrinsic {
        PtrMask => Whole(memory::mask_pointer),
        Memcpy | Memmove | Memset => Effect(memory::transfer),
        MemsetPattern => Effect(memory::fill_with_pattern),
        MaskedLoad | MaskedGather | ExpandLoad => Whole(masked::load),
        MaskedStore | MaskedScatter | CompressStore => Effect(masked::store),
        _ if intrinsic.wave_reduction_step().is_some() => Whole(wave::reduce),

        Clmul => Whole(integer::carryless_product),
        SCmp | UCmp => Whole(integer::three_way_compare),
        SAddWithOverflow | SSubWithOverflow | SMulWithOverflow | UMulWithOverflow => Whole(integer::with_overflow),
        SAddSat | SSubSat => Whole(integer::saturating_sum),
        SShlSat | UShlSat => Whole(integer::saturating_shift),
        SMulFix | UMulFix | SMulFixSat | UMulFixSat => Whole(integer::fixed_point_product),
        _ if intrinsic.reduction_step().is_some() => Whole(reduce),

        Sin | Cos | Tan | Exp | Exp2 | Exp10 | Log | Log2 | Log10 | Pow if ty == Type::Double => Refused(intrinsic),
        Tan => Refused(intrinsic),
        Sin | Cos | Exp | Exp2 | Exp10 | Log | Log2 | Log10 | Pow => ByLane(transcendental::expand),
        Powi => ByLane(float::integer_power),
        Frexp => Whole(float::frexp),
        Ldexp if body.ty(request.args[1]) != request.ty.with_scalar(Type::I32) => Whole(float::ldexp),
        FpToSiSat | FpToUiSat => Whole(convert::saturating),
        LRint | LRound => Whole(float::round_to_int),
        Fabs | CopySign | Canonicalize | Fma | FMulAdd | MinNum | MaxNum | Minimum | Maximum | MinimumNum
        | MaximumNum | Floor | Ceil | Trunc | Rint | Round | Sqrt | Ldexp | IsFpClass
            if body.ty(request.args[0]).scalar() == Type::BFloat =>
        {
            Whole(bfloat::operate)
        }
        Minimum | Maximum | MinimumNum | MaximumNum => Whole(float::extremum),
        Fma if ty == Type::Half && !target.processor.has_16_bit_insts => Whole(float::half_fma),
        Round => Whole(float::round),
        Floor | Ceil | Trunc | Rint if ty == Type::Double && !target.processor.has_f64_rounding => {
            Whole(float::round_by_addition)
        }
        _ => return None,
    })
}

impl Expander<'_> {
    /// Makes an operation that gives a value, expanded if it has to be.
    fn lower(&mut self, op: Op, ty: Type, args: &[Value]) -> Value {
        let request = Request { op, ty, args, flags: self.allowed };
        match lowering(self.body, self.target, request) {
            Some(Lowering::Whole(expand)) => expand(self, request),
            Some(Lowering::ByLane(expand)) => {
                self.by_lane(ty, args, |e, args| expand(e, Request { ty: ty.scalar(), args, ..request }))
            }
            _ => self.inst(op, ty, args),
        }
    }

    /// [`Self::lower`] for an intrinsic whose result has the type of its first argument.
    fn lower_call(&mut self, intrinsic: Intrinsic, args: &[Value]) -> Value {
        self.lower(Op::Intrinsic(intrinsic), self.ty(args[0]), args)
    }

    /// A float, or each lane of a vector, in another float type.
    fn convert(&mut self, x: Value, scalar: Type) -> Value {
        let from = self.ty(x);
        let to = from.with_scalar(scalar);
        if from == to {
            return x;
        }
        let op = if from.bits() < to.bits() { Op::FpExt } else { Op::FpTrunc };
        self.lower(op, to, &[x])
    }
}

/// `llvm.vector.reduce.*`: combines the start value, if there is one, and the lanes in order.
fn reduce(e: &mut Expander, request: Request) -> Value {
    let Op::Intrinsic(intrinsic) = request.op else { unreachable!("a reduction is an intrinsic") };
    let step = intrinsic.reduction_step().expect("it is a reduction");
    let mut total = None;
    for &arg in request.args {
        for lane in 0..e.ty(arg).lanes() {
            let element = e.lane(arg, lane);
            total = Some(match total {
                Some(total) => e.lower(step, request.ty, &[total, element]),
                None => element,
            });
        }
    }
    total.expect("a vector has a lane")
}
