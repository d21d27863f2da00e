//! Constrained float operations in a directed rounding mode.

use super::Statement;
use crate::fuzz::function::HelperAttributes;
use crate::fuzz::generator::Generator;
use crate::fuzz::instructions::list;
use crate::fuzz::types::{BFLOAT, DOUBLE, I32, I64};

pub const STATEMENTS: &[Statement] = &[directed];

const CONSTRAINTS: &str = r#"metadata !"round.dynamic", metadata !"fpexcept.ignore""#;
const TO_NEAREST: u32 = 1;
const DIRECTED_MODES: [u32; 3] = [0, 2, 3];

/// The whole statement stands in a function of its own, since one that changes the mode may have no other float
/// operations.
fn directed(g: &mut Generator) {
    let ty = g.float_type();
    if !g.profile.has_ieee_floats() || ty.scalar() == BFLOAT {
        return;
    }
    let (op, operands) = match g.rng.u8(..6) {
        0 => ("fma", g.operands::<3>(ty).to_vec()),
        1 if ty.scalar() != DOUBLE && ty.lane_count() <= 8 => ("fptrunc", vec![g.operand(ty.with_scalar(DOUBLE))]),
        2 if ty.lane_count() <= 8 => {
            let integer = ty.with_scalar(g.pick(&[I32, I64]));
            (g.pick(&["sitofp", "uitofp"]), vec![g.operand(integer)])
        }
        _ => (g.pick(&["fadd", "fsub", "fmul"]), g.operands::<2>(ty).to_vec()),
    };
    let mode = g.pick(&DIRECTED_MODES);
    let params = list(operands.iter().zip(0..).map(|(operand, index)| format!("{} %x{index}", operand.ty)));
    let helper = g.helper(&params, HelperAttributes { function: "strictfp", ..Default::default() }, |g| {
        emit!(g, "call void @llvm.set.rounding(i32 {mode})");
        let result = define!(g, ty, "call {ty} @llvm.experimental.constrained.{op}({params}, {CONSTRAINTS})");
        emit!(g, "call void @llvm.set.rounding(i32 {TO_NEAREST})");
        result
    });
    let result = helper.call(g, &list(&operands));
    g.offer(result);
}
