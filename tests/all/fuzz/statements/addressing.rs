//! Statements whose addresses or objects the optimiser rearranges.

use super::Statement;
use crate::fuzz::function::HelperAttributes;
use crate::fuzz::generator::Generator;
use crate::fuzz::pointer::{Dialect, alignment_of};
use crate::fuzz::regions::Permission::{Read, ReadWrite};
use crate::fuzz::types::{I8, I32, I64, Type, Value};

pub const STATEMENTS: &[Statement] = &[strided_loop, linear_loop, guarded_products, narrow_neighbours, scoped_arrays];

/// The index with some extension that keeps a small number as it is.
fn extended(g: &mut Generator, index: &Value) -> Value {
    match g.pick(&["", "sext", "zext", "zext nneg"]) {
        "" => index.clone(),
        extension => g.cast(extension, index, I64),
    }
}

/// A loop over `base[(start + trip * step) * factor + bias]`. Without flags, the counter may start below zero.
fn strided_loop(g: &mut Generator) {
    let ty = Type::int(g.pick(&[8, 16, 32]));
    let flags = g.pick(&["", " nsw", " nuw", " nuw nsw"]);
    let base = g.address(32 * ty.bytes(), ty.bytes(), ReadWrite).pointer;
    let shift = if flags.contains("nuw") { 0 } else { g.pick(&[0, 2]) };
    let start = g.index_below(3);
    let start = g.binary_with("sub", &start, shift);
    let [step, factor] = [3, 3].map(|count| g.index_below(count));
    let last = g.index_below(4);
    let initial = g.operand(ty);

    let before = g.function.label.clone();
    let header = g.fresh("stride");
    let exit = g.fresh("strided");
    let [next, next_trip] = [(); 2].map(|()| g.fresh("%next"));
    let sum = ty.named(&g.fresh("%sum"));
    g.fall_into(&header);
    let counter = define!(g, I32, "phi i32 [{start:#}, %{before}], [{next}, %{header}]");
    let trip = define!(g, I32, "phi i32 [0, %{before}], [{next_trip}, %{header}]");
    let total = define!(g, ty, "phi {ty} [{initial:#}, %{before}], [{sum:#}, %{header}]");

    let scaled = if g.chance(50) { g.binary(&format!("mul{flags}"), &counter, &factor) } else { counter.clone() };
    let index = g.binary_with(&format!("add{flags}"), &scaled, 2 * shift);
    let index = extended(g, &index);
    let address = g.advance(&base, &index, ty.bytes()).aligned(ty.bytes());
    let element = g.load(ty, &address);
    emit!(g, "{sum:#} = add {total}, {element:#}");
    if g.chance(40) {
        g.store(&total, &address);
    }
    emit!(g, "{next} = add{flags} {counter}, {step:#}");
    emit!(g, "{next_trip} = add {trip}, 1");
    let is_last = g.compare("eq", &trip, &last);
    emit!(g, "br {is_last}, label %{exit}, label %{header}");
    g.start_block(&exit);
    g.offer(sum);
}

/// A loop that mixes a linear function of its counter into a hash, and into one element of a pair.
fn linear_loop(g: &mut Generator) {
    let [wide_start, wide_step] = g.operands(I64);
    let [start, step] = [&wide_start, &wide_step].map(|wide| g.cast("trunc", wide, I32));
    let initial = g.operand(I32);
    let invariants: [Value; 3] = g.operands(I32);
    let pair_ty = Type::int(16).vector(2);
    let first_pair = g.cast("bitcast", &initial, pair_ty);
    let last = g.index_below(4);

    let before = g.function.label.clone();
    let header = g.fresh("linear");
    let exit = g.fresh("linear.end");
    let [next, next_trip] = [(); 2].map(|()| g.fresh("%next"));
    let wide_next = I64.named(&g.fresh("%wide"));
    let next_hash = I32.named(&g.fresh("%hash"));
    let next_pair = pair_ty.named(&g.fresh("%pair"));
    g.fall_into(&header);
    let counter = define!(g, I32, "phi i32 [{start:#}, %{before}], [{next}, %{header}]");
    let trip = define!(g, I32, "phi i32 [0, %{before}], [{next_trip}, %{header}]");
    let wide = define!(g, I64, "phi i64 [{wide_start:#}, %{before}], [{wide_next:#}, %{header}]");
    let hash = define!(g, I32, "phi i32 [{initial:#}, %{before}], [{next_hash:#}, %{header}]");
    let pair = define!(g, pair_ty, "phi {pair_ty} [{first_pair:#}, %{before}], [{next_pair:#}, %{header}]");

    let mut linear = counter.clone();
    for _ in 0..g.rng.u32(1..7) {
        let invariant = &invariants[g.rng.usize(..3)];
        let op = g.pick(&["add", "sub", "mul", "mul"]);
        linear = match g.rng.u8(..8) {
            0 => g.not(&linear),
            1 => g.binary_with("shl", &linear, 3),
            2 => g.binary("add", &linear, &trip),
            3 | 4 => g.binary(op, invariant, &linear),
            _ => g.binary(op, &linear, invariant),
        };
    }
    emit!(g, "{next_hash:#} = xor {hash}, {linear:#}");
    let half = g.cast("trunc", &next_hash, pair_ty.scalar());
    let element = g.rng.u8(..2);
    emit!(g, "{next_pair:#} = insertelement {pair}, {half}, i32 {element}");
    let shift = g.pick(&[32, 32, 32, 33]);
    let raised = g.binary_with("shl", &wide, shift);
    let extended = g.binary_with("ashr", &raised, shift);
    emit!(g, "{wide_next:#} = add {extended}, {wide_step:#}");
    if g.chance(40) {
        emit!(g, "{next} = trunc {wide_next} to i32");
    } else {
        emit!(g, "{next} = add {counter}, {step:#}");
    }
    emit!(g, "{next_trip} = add {trip}, 1");
    let is_last = g.compare("eq", &trip, &last);
    emit!(g, "br {is_last}, label %{exit}, label %{header}");
    g.start_block(&exit);
    let both = g.cast("bitcast", &next_pair, I32);
    g.offer(both);
    g.offer(next_hash);
}

/// The products `(base + k + origin) * stride`, some of them equal, and some under a condition.
fn guarded_products(g: &mut Generator) {
    let [base, origin, stride, mut hash] = g.operands(I32);
    let has_origin = g.chance(40);
    let mut k = 0;
    for _ in 0..g.rng.u32(2..6) {
        k += g.pick(&[0, 0, 1, 1, 2, -1]);
        let so_far = hash.clone();
        let mix = |g: &mut Generator| {
            let row = g.binary_with("add", &base, k);
            let row = if has_origin { g.binary("add", &row, &origin) } else { row };
            let product = g.binary("mul", &row, &stride);
            g.binary("xor", &so_far, &product)
        };
        hash = if g.chance(50) {
            let condition = g.condition();
            g.if_else(&condition, mix, &hash)
        } else {
            mix(g)
        };
    }
    g.offer(hash);
}

/// Loads of neighbouring bytes or halves in any order, perhaps with a store among them.
fn narrow_neighbours(g: &mut Generator) {
    let ty = Type::int(g.pick(&[8, 16]));
    let stores = g.chance(30);
    let align = g.alignment().max(ty.bytes());
    let base = g.address(16 * ty.bytes(), align, if stores { ReadWrite } else { Read }).pointer;
    let first = g.index_below(8);
    let add = g.pick(&["add", "add nsw", "add nuw", "add nuw nsw"]);
    let extension = g.pick(&["sext", "zext"]);
    let mut distances: Vec<u32> = (0..g.rng.u32(2..8)).collect();
    if g.chance(40) {
        g.rng.shuffle(&mut distances);
    }

    for distance in distances {
        let index = g.binary_with(add, &first, distance);
        let index = g.cast(extension, &index, I64);
        let known = if first.name == "0" { alignment_of(align | (distance * ty.bytes())) } else { ty.bytes() };
        let address = g.element(&base, &ty.to_string(), &index).aligned(known);
        if stores && g.chance(25) {
            let value = g.exact_operand(ty);
            g.store(&value, &address);
        }
        let value = g.load(ty, &address);
        g.offer(value);
    }
}

/// Calls a function whose arrays have lifetimes that overlap or follow each other at random.
fn scoped_arrays(g: &mut Generator) {
    const ARRAYS: usize = 4;
    if g.profile.dialect != Dialect::Current {
        return narrow_neighbours(g);
    }
    let argument = g.operand(I32);
    let helper = g.helper("i32 %x", HelperAttributes::default(), |g| {
        let mut total = I32.named("%x");
        let arrays: [_; ARRAYS] = std::array::from_fn(|index| {
            let length = g.rng.u32(8..200);
            let align = g.alignment();
            g.alloca(&format!("%scoped{index}"), &format!("[{length} x i8]"), Some(align))
        });
        let mut is_live = [false; ARRAYS];
        for _ in 0..g.rng.u32(4..14) {
            let index = g.rng.usize(..ARRAYS);
            let mut address = g.offset(&arrays[index], 3).aligned(1);
            address.is_volatile = true;
            if is_live[index] {
                let byte = g.load(I8, &address);
                let byte = g.cast("zext", &byte, I32);
                total = g.binary_with("mul", &total, 259);
                total = g.binary("add", &total, &byte);
                emit!(g, "call void @llvm.lifetime.end.p5({})", arrays[index]);
            } else {
                emit!(g, "call void @llvm.lifetime.start.p5({})", arrays[index]);
                total = g.binary_with("add", &total, 1);
                let byte = g.cast("trunc", &total, I8);
                g.store(&byte, &address);
            }
            is_live[index] ^= true;
        }
        total
    });
    let result = helper.call(g, &argument.to_string());
    g.offer(result);
}
