//! Calls between functions whose float attributes differ. Inlining must not carry one's freedom into the other.
//!
//! A *strict* helper does IEEE arithmetic on any floats. A *relaxed* one has attributes that leave such arithmetic open,
//! and computes only with small numbers. Floats pass between them as integers, of which no attribute says anything.

use super::Statement;
use super::float::{count_quarters, sum_of_small_products};
use crate::fuzz::function::{Helper, HelperAttributes};
use crate::fuzz::generator::{Generator, Uniformity};
use crate::fuzz::profile::FloatMode;
use crate::fuzz::types::Type;

pub const STATEMENTS: &[Statement] = &[call_across_modes];

/// These relax only the function's own operations.
const FAST_MATH_ATTRIBUTES: [&str; 3] = [
    r#""unsafe-fp-math"="true""#,
    r#""unsafe-fp-math"="true" "no-nans-fp-math"="true" "no-infs-fp-math"="true""#,
    r#""no-signed-zeros-fp-math"="true" "approx-func-fp-math"="true""#,
];

/// These describe the hardware's mode, which holds in the function's callees too.
const MODE_ATTRIBUTES: [&str; 5] = [
    r#""denormal-fp-math"="preserve-sign,preserve-sign""#,
    r#""denormal-fp-math-f32"="preserve-sign,preserve-sign""#,
    r#""denormal-fp-math"="positive-zero,positive-zero""#,
    r#""denormal-fp-math"="dynamic,dynamic""#,
    r#""amdgpu-ieee"="false" "amdgpu-dx10-clamp"="false""#,
];

fn call_across_modes(g: &mut Generator) {
    let ty = Type::float(g.pick(&[16, 32, 32, 32, 64]));
    let keeps_denormals = g.profile.float_mode != FloatMode::Flushed;
    let callee = match g.rng.u8(..4) {
        0 if keeps_denormals => strict_helper(g, ty),
        1 | 2 if keeps_denormals => {
            let strict = strict_helper(g, ty);
            let attributes = g.pick(&FAST_MATH_ATTRIBUTES);
            relaxed_helper(g, ty, attributes, Some(strict))
        }
        _ => {
            let attributes = g.pick(&[&FAST_MATH_ATTRIBUTES[..], &MODE_ATTRIBUTES].concat());
            relaxed_helper(g, ty, attributes, None)
        }
    };
    let bits = Type::int(ty.bits);
    let input = g.input(ty, Uniformity::Divergent);
    let x = g.cast("bitcast", &input, bits);
    let y = g.operand(bits);
    let result = callee.call(g, &format!("{x}, {y}"));
    g.offer(result);
}

/// The parameters of both kinds of helper.
fn params(ty: Type) -> String {
    format!("i{0} %x, i{0} %y", ty.bits)
}

fn strict_helper(g: &mut Generator, ty: Type) -> Helper {
    let bits = Type::int(ty.bits);
    let function = g.maybe(25, r#""denormal-fp-math"="dynamic""#);
    g.helper(&params(ty), HelperAttributes { function, ..Default::default() }, |g| {
        let x = g.cast("bitcast", &bits.named("%x"), ty);
        let y = g.cast("bitcast", &bits.named("%y"), ty);
        // Fast math would change each of these.
        let result = match g.rng.u8(..6) {
            0 | 1 => g.binary("fdiv", &x, &y),
            2 => g.call(ty, "sqrt", &[&x]),
            3 => {
                let product = g.binary("fmul", &x, &y);
                g.binary("fadd", &product, &x)
            }
            4 => {
                let sum = g.binary("fadd", &x, &y);
                g.binary("fsub", &sum, &y)
            }
            _ => {
                let op = g.pick(&["fadd", "fmul"]);
                g.binary(op, &x, &ty.real(0.0))
            }
        };
        let result = g.with_fixed_nan(&result);
        g.cast("bitcast", &result, bits)
    })
}

fn relaxed_helper(g: &mut Generator, ty: Type, function: &str, callee: Option<Helper>) -> Helper {
    let bits = Type::int(ty.bits);
    g.helper(&params(ty), HelperAttributes { function, ..Default::default() }, |g| {
        let sum = sum_of_small_products(g, ty, |g| bits.named(g.pick(&["%x", "%y"])));
        let own = count_quarters(g, &sum);
        let Some(callee) = callee else { return own };
        let strict = callee.call(g, &params(ty));
        g.binary("xor", &own, &strict)
    })
}
