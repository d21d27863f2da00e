//! Statements that compute with floats, and conversions.

use super::Statement;
use super::shape::offer_members;
use crate::fuzz::generator::Generator;
use crate::fuzz::profile::{FloatMode, random_scalar_type};
use crate::fuzz::types::{DOUBLE, HALF, I1, I32, I64, MAX_BYTES, Sign, Type, Value};

pub const STATEMENTS: &[Statement] =
    &[arithmetic, arithmetic, intrinsic, conversion, conversion, small_numbers, half_by_half];

/// The float where its size is below the limit, and zero elsewhere.
fn bounded(g: &mut Generator, x: &Value, limit: f64) -> Value {
    let fits = g.is_smaller_than(x, limit);
    g.select(&fits, x, &x.ty.real(0.0))
}

fn arithmetic(g: &mut Generator) {
    if !g.profile.has_ieee_floats() {
        return small_numbers(g);
    }
    let ty = g.float_type();
    let op = g.pick(&["fadd", "fadd", "fadd", "fsub", "fsub", "fmul", "fmul", "fmul", "fdiv", "frem"]);
    let [x, y] = g.operands(ty);
    let result = g.binary(op, &x, &y);
    g.offer(result);
}

/// The same operations on each element of a pair of halves in turn.
fn half_by_half(g: &mut Generator) {
    if !g.profile.has_ieee_floats() {
        return small_numbers(g);
    }
    let pair_ty = HALF.vector(2);
    let pairs: [Value; 3] = g.operands(pair_ty);
    let ops: Vec<&str> = (0..g.rng.u32(1..4)).map(|_| g.pick(&["fadd", "fmul", "fma"])).collect();
    let mut result = pairs[0].clone();
    for lane in 0..2 {
        let [mut total, x, y] = pairs.each_ref().map(|pair| {
            let from = g.rng.u8(..2);
            define!(g, HALF, "extractelement {pair}, i32 {from}")
        });
        for &op in &ops {
            total = if op == "fma" { g.call(HALF, op, &[&x, &y, &total]) } else { g.binary(op, &total, &x) };
        }
        result = define!(g, pair_ty, "insertelement {result}, {total}, i32 {lane}");
    }
    let bits = g.with_fixed_nan(&result);
    let dword = g.cast("bitcast", &bits, I32);
    g.offer(dword);
}

fn intrinsic(g: &mut Generator) {
    const UNARY: [&str; 9] =
        ["floor", "ceil", "trunc", "rint", "nearbyint", "roundeven", "round", "sqrt", "canonicalize"];
    if !g.profile.has_ieee_floats() {
        return small_numbers(g);
    }
    let ty = g.float_type();
    let x = g.operand(ty);
    let result = match g.rng.u8(..12) {
        0..=2 => {
            let name = g.pick(&UNARY);
            g.call(ty, name, &[&x])
        }
        3 | 4 => {
            let [y, z] = g.operands(ty);
            let sources = [x, y, z].map(|source| if ty.bits == 32 && g.chance(30) { from_half(g, ty) } else { source });
            g.call(ty, "fma", &sources.each_ref())
        }
        5 => {
            let sign = g.exact_operand(ty);
            g.call(ty, "copysign", &[&x, &sign])
        }
        6 => {
            let any = g.operand(ty.with_scalar(I32));
            let bits = g.pick(&[5, 9, 12, 32]);
            let exponent = g.low_bits(&any, bits, Sign::Signed);
            g.call(ty, "ldexp", &[&x, &exponent])
        }
        7 => {
            // The two low bits stand for the kinds of NaN, between which the IR leaves the choice open.
            let classes = g.rng.u32(..0x100) << 2 | g.pick(&[0, 3]);
            g.call(ty.with_scalar(I1), "is.fpclass", &[&x, &I32.number(classes)])
        }
        8 => {
            let finite = bounded(g, &x, f64::INFINITY);
            let exponent = ty.with_scalar(I32);
            let pair = name!(g, "call {{{ty}, {exponent}}} @llvm.frexp({finite})");
            return offer_members(g, &pair, [ty, exponent]);
        }
        _ => clamp(g, &x),
    };
    g.offer(result);
}

/// An extended half, which a mixed-precision instruction can take as it is.
fn from_half(g: &mut Generator, ty: Type) -> Value {
    let half = g.operand(ty.with_scalar(Type::float(16)));
    let float = g.cast("fpext", &half, ty);
    if g.chance(30) { g.modified(&float) } else { float }
}

/// One or two minima or maxima. Their operands hold no signalling NaN, for which the result is open.
fn clamp(g: &mut Generator, x: &Value) -> Value {
    const NAMES: [&str; 8] = ["minnum", "maxnum", "minnum", "maxnum", "minimum", "maximum", "minimumnum", "maximumnum"];
    let ty = x.ty;
    let is_unit_interval = g.chance(30);
    let mut result = g.with_fixed_nan(x);
    for step in 0..g.rng.u32(1..=2) {
        let bound = if is_unit_interval { ty.real(step.into()) } else { g.exact_operand(ty) };
        let name = g.pick(&NAMES);
        result = g.call(ty, name, &[&result, &bound]);
    }
    result
}

fn conversion(g: &mut Generator) {
    let from = g.any_type();
    let is_new_type = g.profile.has_ieee_floats() && g.chance(20);
    let scalar = if is_new_type { random_scalar_type(&mut g.rng) } else { g.any_type() };
    let to = from.with_scalar(scalar);
    if to.bytes() > MAX_BYTES {
        return;
    }
    let sign = g.sign();
    let x = g.operand(from);
    let result = match (from.is_float(), to.is_float()) {
        (false, false) => g.resize(&x, to.bits, sign),
        (false, true) => g.cast(&format!("{sign}itofp"), &x, to),
        (true, false) => float_to_integer(g, &x, to, sign),
        (true, true) if from.bits < to.bits => g.cast("fpext", &x, to),
        (true, true) if from.bits > to.bits => g.cast("fptrunc", &x, to),
        (true, true) => {
            let wide = g.cast("fpext", &x, from.with_scalar(DOUBLE));
            g.cast("fptrunc", &wide, to)
        }
    };
    g.offer(result);
}

fn float_to_integer(g: &mut Generator, x: &Value, to: Type, sign: Sign) -> Value {
    if g.chance(40) {
        return g.call(to, &format!("fpto{sign}i.sat"), &[x]);
    }
    if to == I64 && g.chance(30) {
        let x = bounded(g, x, 1e18);
        let name = g.pick(&["llrint", "llround"]);
        return g.call(to, name, &[&x]);
    }
    let magnitude_bits = sign.choose(to.bits - 1, to.bits);
    let mut x = bounded(g, x, f64::from(magnitude_bits).exp2());
    if sign == Sign::Unsigned {
        x = g.call(x.ty, "fabs", &[&x]);
    }
    g.cast(&format!("fpto{sign}i"), &x, to)
}

/// Arithmetic that every float mode defines.
fn small_numbers(g: &mut Generator) {
    let source = g.int_type();
    let ty = source.with_scalar(Type::float(g.pick(&[16, 32, 32, 64])));
    if ty.bytes() > MAX_BYTES {
        return;
    }
    let total = sum_of_small_products(g, ty, |g| g.variable_operand(source));
    let result = match g.profile.float_mode {
        FloatMode::Unsafe => count_quarters(g, &total),
        _ => g.cast("bitcast", &total, ty.with_bits(ty.bits)),
    };
    g.offer(result);
}

/// A sum of products of small numbers, some made from the integers that `any` gives. It is a multiple of 1/4, and is
/// exact however it is fused or reordered and whatever is flushed.
pub fn sum_of_small_products(g: &mut Generator, ty: Type, any: impl Fn(&mut Generator) -> Value) -> Value {
    let small = |g: &mut Generator| {
        if g.chance(30) {
            return ty.real(g.pick(&[1.0, -2.0, 0.5, 3.0, -5.0]));
        }
        let integer = any(g);
        let narrow = g.resize(&integer, 3, Sign::Signed);
        let float = if ty.bits == 32 && g.chance(40) {
            let half = g.cast("sitofp", &narrow, ty.with_scalar(Type::float(16)));
            g.cast("fpext", &half, ty)
        } else {
            g.cast("sitofp", &narrow, ty)
        };
        if g.chance(30) { g.modified(&float) } else { float }
    };
    let mut total = small(g);
    for _ in 0..g.rng.u32(1..5) {
        let x = small(g);
        let y = small(g);
        if g.chance(40) {
            total = g.call(ty, "fmuladd", &[&x, &y, &total]);
            continue;
        }
        let flags = g.maybe(60, " contract nnan ninf");
        let product = g.binary(&format!("fmul{flags}"), &x, &y);
        let op = g.pick(&["fadd", "fsub"]);
        let [left, right] = g.pick(&[[&product, &total], [&total, &product]]);
        total = g.binary(&format!("{op}{flags}"), left, right);
    }
    total
}

/// Turns such a sum into an integer. That hides the sign of a zero, which unsafe math leaves open.
pub fn count_quarters(g: &mut Generator, sum: &Value) -> Value {
    let quarters = g.binary("fmul", sum, &sum.ty.real(4.0));
    g.cast("fptosi", &quarters, sum.ty.with_bits(sum.ty.bits))
}
