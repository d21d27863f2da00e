//! Operations across a wave's lanes. They stand only where the whole group is together, so the active lanes are known.

use super::Statement;
use crate::fuzz::generator::{Generator, Uniformity};
use crate::fuzz::types::{I1, I32, I64, Type, Value};

pub const STATEMENTS: &[Statement] = &[across_lanes, reduction, whole_wave, dpp_steps, permutation, matrix_product];

/// Every wave of every group size has this many lanes.
const SURE_LANES: u32 = 4;
/// The patterns of `ds.swizzle` that stay within four lanes.
const QUAD_PATTERNS: std::ops::Range<u32> = 0x8000..0x8100;
const GCN_DPP_CONTROLS: [u32; 8] = [0xb1, 0x101, 0x112, 0x124, 0x138, 0x140, 0x142, 0x143];
const RDNA_DPP_CONTROLS: [u32; 8] = [0xb1, 0x101, 0x112, 0x124, 0x153, 0x140, 0x161, 0x16c];

fn across_lanes(g: &mut Generator) {
    if !g.function.nesting.is_converged {
        return;
    }
    let ty = g.type_where(|ty| ty.is_machine_scalar() && ty.bits >= 16).unwrap_or(I32);
    let result = match g.rng.u8(..9) {
        0 | 1 => {
            let mut condition = g.condition();
            if g.chance(40) {
                let other = g.condition();
                let op = g.pick(&["and", "or", "xor"]);
                let both = g.binary(op, &condition, &other);
                condition = g.not(&both);
            }
            let lanes = g.call(I64, "amdgcn.ballot", &[&condition]);
            if g.chance(50) {
                let predicate = g.pick(&["eq", "ne"]);
                let vote = g.compare_with(predicate, &lanes, 0);
                let chosen = g.if_else(&vote, |g| g.input(I32, Uniformity::Uniform), &I32.number(7));
                let other = g.operand(I32);
                let chosen = g.select(&vote, &other, &chosen);
                g.offer(chosen);
                vote
            } else {
                lanes
            }
        }
        2 => {
            let x = g.operand(ty);
            g.call(ty, "amdgcn.readfirstlane", &[&x])
        }
        3 => {
            let x = g.operand(ty);
            let lane = I32.number(g.rng.u32(..SURE_LANES));
            g.call(ty, "amdgcn.readlane", &[&x, &lane])
        }
        4 if g.profile.has_permutes() => {
            let x = g.operand(I32);
            let lane = g.index_below(SURE_LANES);
            let address = g.binary_with("shl", &lane, 2);
            g.call(I32, "amdgcn.ds.bpermute", &[&address, &x])
        }
        5 if g.profile.group_size.is_multiple_of(4) => {
            let x = g.operand(I32);
            let pattern = I32.number(g.rng.u32(QUAD_PATTERNS));
            g.call(I32, "amdgcn.ds.swizzle", &[&x, &pattern])
        }
        6 => {
            let any = g.operand(I64);
            let mask = g.call(I64, "amdgcn.readfirstlane", &[&any]);
            g.result_uniformity = Uniformity::Divergent;
            g.call(I1, "amdgcn.inverse.ballot", &[&mask])
        }
        _ => {
            let [low, high] = g.operands(I32);
            let below = g.call(I32, "amdgcn.mbcnt.lo", &[&low, &I32.number(0)]);
            g.result_uniformity = Uniformity::Divergent;
            g.call(I32, "amdgcn.mbcnt.hi", &[&high, &below])
        }
    };
    g.offer(result);
}

/// Writes an operation for the lanes that pass a random test. The others must keep their values.
fn on_some_lanes(g: &mut Generator, x: &Value, write: impl FnOnce(&mut Generator) -> Value) {
    let condition = g.condition();
    let result = g.if_else(&condition, write, x);
    g.offer(result);
}

fn reduction(g: &mut Generator) {
    if !g.function.nesting.is_converged {
        return;
    }
    let ty = g.int_type_where(|ty| ty.is_machine_scalar());
    let name = g.pick(&["add", "sub", "and", "or", "xor", "min", "max", "umin", "umax"]);
    let x = g.operand(ty);
    on_some_lanes(g, &x, |g| g.call(ty, &format!("amdgcn.wave.reduce.{name}"), &[&x, &I32.number(0)]));
}

fn whole_wave(g: &mut Generator) {
    if !g.function.nesting.is_converged || !g.profile.has_permutes() {
        return;
    }
    let controls = if g.profile.is_rdna() { &RDNA_DPP_CONTROLS } else { &GCN_DPP_CONTROLS };
    let x = g.operand(I32);
    on_some_lanes(g, &x, |g| {
        let filler = if g.chance(40) { I32.number(0) } else { g.constant(I32) };
        let mut all = g.call(I32, "amdgcn.set.inactive", &[&x, &filler]);
        for _ in 0..g.rng.u32(1..3) {
            let [rows, banks] = if g.chance(40) { [15, 15] } else { [g.rng.u32(..16), g.rng.u32(..16)] };
            let [control, rows, banks] = [g.pick(controls), rows, banks].map(|n| I32.number(n));
            let bound = I1.number(g.rng.u8(..2));
            let moved = g.call(I32, "amdgcn.update.dpp", &[&filler, &all, &control, &rows, &banks, &bound]);
            let op = g.pick(&["add", "xor", "sub"]);
            all = g.binary(op, &all, &moved);
        }
        if g.chance(50) {
            let lane = I32.number(g.rng.u32(..g.profile.wave_lanes));
            all = g.call(I32, "amdgcn.readlane", &[&all, &lane]);
        }
        g.call(I32, "amdgcn.strict.wwm", &[&all])
    });
}

/// The steps of a reduction: each joins a value with that of another lane.
fn dpp_steps(g: &mut Generator) {
    if !g.function.nesting.is_converged || !g.profile.has_permutes() {
        return;
    }
    let controls = if g.profile.is_rdna() { &RDNA_DPP_CONTROLS } else { &GCN_DPP_CONTROLS };
    let [x, other] = [(); 2].map(|()| g.exact_operand(I32));
    on_some_lanes(g, &x, |g| {
        let mut all = x.clone();
        for _ in 0..g.rng.u32(1..4) {
            let old = g.pick(&[I32.number(0), other.clone(), all.clone()]);
            let [rows, banks] = if g.chance(75) { [15, 15] } else { [g.rng.u32(..16), g.rng.u32(..16)] };
            let [control, rows, banks] = [g.pick(controls), rows, banks].map(|n| I32.number(n));
            let bound = I1.number(g.rng.u8(..2));
            let moved = g.call(I32, "amdgcn.update.dpp", &[&old, &all, &control, &rows, &banks, &bound]);
            let partner = g.pick(&[&all, &all, &other, &moved]);
            all = match g.pick(&["add", "sub", "and", "or", "xor", "smin", "umax"]) {
                name @ ("smin" | "umax") => g.call(I32, name, &[partner, &moved]),
                op => g.binary(op, partner, &moved),
            };
        }
        all
    });
}

/// RDNA's own ways between lanes.
fn permutation(g: &mut Generator) {
    if !g.function.nesting.is_converged || !g.profile.is_rdna() {
        return;
    }
    let [old, x] = g.operands(I32);
    let [low, high] = [g.constant(I32), g.constant(I32)];
    let result = if g.chance(30) {
        let selectors = I32.number(g.rng.u32(..1 << 24));
        g.call(I32, "amdgcn.mov.dpp8", &[&x, &selectors])
    } else {
        let name = g.pick(&["amdgcn.permlane16", "amdgcn.permlanex16"]);
        let bound = I1.number(g.rng.u8(..2));
        g.call(I32, name, &[&old, &x, &low, &high, &I1.number(0), &bound])
    };
    g.offer(result);
}

/// A chain of products of integers, which are exact. Each addend is offered too, so that it may outlive its product.
fn matrix_product(g: &mut Generator) {
    if !g.function.nesting.is_converged || g.profile.group_size != 64 {
        return;
    }
    let wide = g.profile.wave_lanes == 64;
    let is_small = g.chance(50);
    let (name, factor, sum_lanes): (_, Type, _) = match g.profile.processor {
        "gfx908" | "gfx90a" | "gfx942" | "gfx950" if is_small => ("mfma.i32.4x4x4i8", I32, 4),
        "gfx908" | "gfx90a" | "gfx942" | "gfx950" => ("mfma.i32.16x16x4i8", I32, 16),
        "gfx1100" | "gfx1151" => ("wmma.i32.16x16x16.iu4", I32.vector(2), if wide { 4 } else { 8 }),
        "gfx1201" => ("wmma.i32.16x16x16.iu4", I32, if wide { 4 } else { 8 }),
        _ => return,
    };
    let ty = I32.vector(sum_lanes);
    let mut sum = g.operand(ty);
    for _ in 0..g.rng.u32(1..4) {
        let [a, b] = g.operands(factor);
        let [a_sign, b_sign, clamp] = [(); 3].map(|()| I1.number(g.rng.u8(..2)));
        let zero = I32.number(0);
        let args = if g.profile.is_rdna() {
            [&a_sign, &a, &b_sign, &b, &sum, &clamp]
        } else {
            [&a, &b, &sum, &zero, &zero, &zero]
        };
        g.result_uniformity = Uniformity::Divergent;
        sum = g.call(ty, &format!("amdgcn.{name}"), &args);
        g.offer(sum.clone());
    }
}
