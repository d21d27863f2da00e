//! Statements that compare, choose and rearrange values of any type: vectors, aggregates and bit casts.

use super::Statement;
use crate::fuzz::generator::Generator;
use crate::fuzz::instructions::list;
use crate::fuzz::types::{I1, I32, MAX_BYTES, Type};

pub const STATEMENTS: &[Statement] = &[comparison, selection, bitcast, lanes, reduction, aggregate];

/// Offers both members of a pair, or sometimes only one.
pub fn offer_members(g: &mut Generator, pair: &str, types: [Type; 2]) {
    for &index in g.pick::<&[usize]>(&[&[0, 1], &[0, 1], &[0, 1], &[0], &[1]]) {
        let member = define!(g, types[index], "extractvalue {{{}}} {pair}, {index}", list(types));
        g.offer(member);
    }
}

fn comparison(g: &mut Generator) {
    let ty = g.any_type();
    let result = if g.chance(50) { g.comparison(ty) } else { g.condition() };
    g.offer(result);
}

fn selection(g: &mut Generator) {
    let ty = g.any_type();
    let [x, y] = g.operands(ty);
    let condition = match g.rng.u8(..4) {
        0 => g.random_compare(&x, &y),
        1 => g.operand(ty.with_scalar(I1)),
        _ => g.condition(),
    };
    let [chosen, otherwise] = g.pick(&[[&x, &y], [&y, &x]]);
    let mut result = g.select(&condition, chosen, otherwise);
    if g.chance(10) {
        result = g.freeze(&result);
    }
    g.offer(result);
}

fn bitcast(g: &mut Generator) {
    const MAX_LANES: u32 = 32;
    const MAX_SCALAR_BITS: u32 = 256;
    let from = g.any_type();
    let total = from.bits * from.lane_count();
    let divides_total = |ty: Type| total.is_multiple_of(ty.bits) && total / ty.bits <= MAX_LANES;
    let mut to = g.type_where(divides_total).unwrap_or(Type::int(total)).scalar();
    if to.bits < total {
        to.lanes = Some(total / to.bits);
    }
    if to.bytes() > MAX_BYTES || to.bits > MAX_SCALAR_BITS {
        return;
    }
    let x = g.exact_operand(from);
    let result = g.cast("bitcast", &x, to);
    g.offer(result);
}

fn lanes(g: &mut Generator) {
    let Some(ty) = g.type_where(Type::is_vector) else { return };
    let count = ty.lane_count();
    let result = match g.rng.u8(..4) {
        0 => {
            let vector = g.operand(ty);
            let index = g.index_below(count);
            define!(g, ty.scalar(), "extractelement {vector}, {index}")
        }
        1 => {
            let vector = g.operand(ty);
            let element = g.operand(ty.scalar());
            let index = g.index_below(count);
            define!(g, ty, "insertelement {vector}, {element}, {index}")
        }
        2 => {
            let mut vector = ty.splat("poison");
            for lane in 0..count {
                let element = g.operand(ty.scalar());
                vector = define!(g, ty, "insertelement {vector}, {element}, i32 {lane}");
            }
            vector
        }
        _ => {
            let [x, y] = g.operands(ty);
            let to = if g.chance(70) { ty } else { ty.vector(g.rng.u32(1..=8)) };
            let mask = to.with_scalar(I32).by_lane(|| g.rng.u32(..2 * count).to_string());
            define!(g, to, "shufflevector {x}, {y}, {mask}")
        }
    };
    g.offer(result);
}

fn reduction(g: &mut Generator) {
    let Some(ty) = g.type_where(Type::is_vector) else { return };
    let name = if ty.is_int() {
        g.pick(&["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"])
    } else {
        g.pick(&["fadd", "fadd", "fmul", "fmul", "fmin", "fmax", "fminimum", "fmaximum"])
    };
    let intrinsic = format!("vector.reduce.{name}");
    let result = if matches!(name, "fadd" | "fmul") {
        let start = g.operand(ty.scalar());
        let vector = g.operand(ty);
        g.call(ty.scalar(), &intrinsic, &[&start, &vector])
    } else {
        let vector = g.exact_operand(ty);
        g.call(ty.scalar(), &intrinsic, &[&vector])
    };
    g.offer(result);
}

/// Builds two structs, chooses one, and takes a member from it.
fn aggregate(g: &mut Generator) {
    let field = g.any_type();
    let element = g.any_type();
    let ty = format!("{{{field}, [2 x {element}]}}");
    let members = [(field, "0"), (element, "1, 0"), (element, "1, 1")];
    let build = |g: &mut Generator| {
        let mut whole = "zeroinitializer".to_string();
        for _ in 0..members.len() {
            let (member_type, path) = g.pick(&members);
            let member = g.operand(member_type);
            whole = name!(g, "insertvalue {ty} {whole}, {member}, {path}");
        }
        whole
    };

    let x = build(g);
    let y = build(g);
    let condition = g.condition();
    let chosen = name!(g, "select {condition}, {ty} {x}, {ty} {y}");
    let (member_type, path) = g.pick(&members);
    let result = define!(g, member_type, "extractvalue {ty} {chosen}, {path}");
    g.offer(result);
}
