//! Statements that compute with integers.

use super::Statement;
use super::shape::offer_members;
use crate::fuzz::generator::Generator;
use crate::fuzz::types::{I1, I32, Type, Value};

pub const STATEMENTS: &[Statement] = &[
    arithmetic,
    arithmetic,
    shift,
    division,
    intrinsic,
    with_overflow,
    idiom,
    dot_product,
    hardware_intrinsic,
    fields,
    sum_of_terms,
    bounds_check,
    scaled_fields,
];

fn binary_op(g: &mut Generator) -> &'static str {
    g.pick(&["add", "add", "sub", "mul", "and", "or", "xor"])
}

pub fn arithmetic(g: &mut Generator) {
    let ty = g.int_type();
    let op = binary_op(g);
    let [x, y] = g.operands(ty);
    let result = g.binary(op, &x, &y);
    g.offer(result);
}

/// Works on the bytes or the halves of a dword as a vector. Few programs have those among their own types.
fn fields(g: &mut Generator) {
    let bits = g.pick(&[8, 16]);
    let ty = Type::int(bits).vector(32 / bits);
    let [x, y] = g.operands(I32).map(|dword| g.cast("bitcast", &dword, ty));
    let result = match g.pick(&["add", "sub", "mul", "shl", "lshr", "ashr", "smin", "umax", "uadd.sat", "ssub.sat"]) {
        op @ ("add" | "sub" | "mul") => g.binary(op, &x, &y),
        op @ ("shl" | "lshr" | "ashr") => {
            let amount = g.binary_with("and", &y, bits - 1);
            g.binary(op, &x, &amount)
        }
        name => g.call(ty, name, &[&x, &y]),
    };
    let dword = g.cast("bitcast", &result, I32);
    g.offer(dword);
}

fn shift(g: &mut Generator) {
    let ty = g.int_type();
    let op = g.pick(&["shl", "lshr", "ashr"]);
    let x = g.operand(ty);
    let amount = g.shift_amount(ty);
    let result = g.binary(op, &x, &amount);
    g.offer(result);
}

fn division(g: &mut Generator) {
    let ty = g.int_type_where(|ty| ty.bits > 2 && ty.lane_count() <= 4);
    let sign = g.sign();
    let mut x = g.operand(ty);
    // A numerator that fits a dword has a method of its own.
    if ty.bits > 33 && g.chance(30) {
        let bits = g.rng.u32(31..=33);
        let extension = g.sign();
        x = g.low_bits(&x, bits, extension);
    }
    let divisor = if g.chance(40) { constant_divisor(g, ty) } else { variable_divisor(g, &x) };
    for part in g.pick::<&[&str]>(&[&["div"], &["rem"], &["div", "rem"], &["rem", "div"]]) {
        let result = g.binary(&format!("{sign}{part}"), &x, &divisor);
        g.offer(result);
    }
}

/// A constant with neither 0 nor -1 in any lane.
fn constant_divisor(g: &mut Generator, ty: Type) -> Value {
    loop {
        let divisor = g.constant(ty);
        if !divisor.name.split([' ', ',', '>']).any(|word| word == "0" || word == "-1") {
            return divisor;
        }
    }
}

/// An operand, with 1 in its place where dividing `x` by it would be undefined.
fn variable_divisor(g: &mut Generator, x: &Value) -> Value {
    let one = x.ty.number(1);
    let y = g.operand(x.ty);
    let least = g.binary_with("shl", &one, x.ty.bits - 1);
    let is_least = g.compare("eq", x, &least);
    let is_minus_one = g.compare_with("eq", &y, -1);
    let overflows = g.binary("and", &is_least, &is_minus_one);
    let is_zero = g.compare_with("eq", &y, 0);
    let is_undefined = g.binary("or", &overflows, &is_zero);
    g.select(&is_undefined, &one, &y)
}

fn intrinsic(g: &mut Generator) {
    let ty = g.int_type();
    let sign = g.sign();
    let x = g.operand(ty);
    let result = match g.rng.u8(..12) {
        0..=4 => {
            let name = g.pick(&["min", "max", "min", "max", "add.sat", "sub.sat"]);
            let mut operands = [x, g.operand(ty)];
            // Operands of nearly the full width are at the edge of what can saturate.
            if ty.bits > 3 && g.chance(30) {
                for operand in &mut operands {
                    let bits = ty.bits - g.rng.u32(1..=3);
                    let extension = g.sign();
                    *operand = g.low_bits(operand, bits, extension);
                }
            }
            g.call(ty, &format!("{sign}{name}"), &operands.each_ref())
        }
        5 | 6 => {
            let name = g.pick(&["abs", "ctlz", "cttz"]);
            g.call(ty, name, &[&x, &I1.number(0)])
        }
        7 => {
            let swap = if ty.bits.is_multiple_of(16) { "bswap" } else { "ctpop" };
            let name = g.pick(&["ctpop", "bitreverse", swap]);
            g.call(ty, name, &[&x])
        }
        8 if ty.bits * ty.lane_count() <= 64 && g.chance(30) => {
            let y = g.operand(ty);
            g.call(ty, "clmul", &[&x, &y])
        }
        8 => {
            let amount = g.shift_amount(ty);
            g.call(ty, &format!("{sign}shl.sat"), &[&x, &amount])
        }
        9 if ty.bits > 1 && g.chance(50) => {
            let y = g.operand(ty);
            g.call(ty, &format!("{sign}cmp"), &[&x, &y])
        }
        // With any scale but 0, the direction of rounding would be open.
        9 => {
            let name = g.pick(&["mul.fix", "mul.fix.sat"]);
            let y = g.operand(ty);
            g.call(ty, &format!("{sign}{name}"), &[&x, &y, &I32.number(0)])
        }
        _ => {
            let name = g.pick(&["fshl", "fshr"]);
            let low = if g.chance(50) { x.clone() } else { g.operand(ty) };
            let amount = g.operand(ty);
            g.call(ty, name, &[&x, &low, &amount])
        }
    };
    g.offer(result);
}

fn with_overflow(g: &mut Generator) {
    let ty = g.int_type();
    let flag = ty.with_scalar(I1);
    let op = g.pick(&["sadd", "uadd", "ssub", "usub", "smul", "umul"]);
    let [x, y] = g.operands(ty);
    let pair = name!(g, "call {{{ty}, {flag}}} @llvm.{op}.with.overflow({x}, {y})");
    offer_members(g, &pair, [ty, flag]);
}

/// An i32 that is as likely to be uniform as not.
fn often_uniform(g: &mut Generator) -> Value {
    if g.chance(30) {
        return g.operand(I32);
    }
    let uniformity = g.uniformity(50);
    g.input(I32, uniformity)
}

/// A sum of the kinds of term that one instruction can add.
fn sum_of_terms(g: &mut Generator) {
    let mut sum = often_uniform(g);
    for _ in 0..g.rng.u32(1..5) {
        let [x, y] = [(); 2].map(|()| often_uniform(g));
        let term = match g.rng.u8(..8) {
            0 | 1 => g.binary("mul", &x, &y),
            2 => g.binary("xor", &x, &y),
            3 => g.binary_with("shl", &x, 5),
            4 => {
                let test = g.random_compare(&x, &y);
                g.cast("zext", &test, I32)
            }
            _ => x,
        };
        let op = g.pick(&["add", "add", "add", "sub"]);
        sum = if g.chance(70) { g.binary(op, &sum, &term) } else { g.binary(op, &term, &sum) };
    }
    g.offer(sum);
}

/// A sum of bit fields that are each scaled, mostly alike, as the index into a table is.
fn scaled_fields(g: &mut Generator) {
    let scale = g.rng.u32(1..9);
    let [a, b] = [(); 2].map(|()| {
        let scale = if g.chance(85) { scale } else { g.rng.u32(..32) };
        let mut field = often_uniform(g);
        if g.chance(75) {
            let offset = if g.chance(30) { scale } else { g.rng.u32(..32) };
            let shift = g.pick(&["lshr", "lshr", "ashr"]);
            let mask = g.pick(&[6, 48, 63, 0xff, 0xf0f0, 0x7fff_fff0]);
            field = g.binary_with(shift, &field, offset);
            field = g.binary_with("and", &field, mask);
        }
        g.binary_with("shl", &field, scale)
    });
    let op = g.pick(&["add", "add", "sub", "xor"]);
    let index = g.binary(op, &a, &b);
    g.offer(index);
}

/// `0 <= x < n` or its opposite, perhaps among other conditions; or a near miss of it.
fn bounds_check(g: &mut Generator) {
    let [x, n] = [(); 2].map(|()| {
        let wide = often_uniform(g);
        let shift = g.pick(&[0, 29, 29]);
        g.binary_with("ashr", &wide, shift)
    });
    let (op, lower, upper, swapped) =
        g.pick(&[("and", [("sgt", -1), ("sge", 0)], "slt", "sgt"), ("or", [("slt", 0), ("sle", -1)], "sge", "sle")]);
    let (predicate, bound) = if g.chance(85) { g.pick(&lower) } else { (g.predicate(I32), g.pick(&[-1, 0, 1])) };
    let mut tests = vec![g.compare_with(predicate, &x, bound)];
    tests.push(match g.rng.u8(..7) {
        0 => g.random_compare(&x, &n),
        1..4 => g.compare(upper, &x, &n),
        _ => g.compare(swapped, &n, &x),
    });
    if g.chance(50) {
        tests.push(g.condition());
    }
    g.rng.shuffle(&mut tests);
    let joined = tests.into_iter().reduce(|all, test| {
        let op = if g.chance(90) { op } else { g.pick(&["and", "or", "xor"]) };
        g.binary(op, &all, &test)
    });
    g.offer(joined.expect("there are two tests"));
}

/// One of the shapes that a compiler looks for, or a near miss of it.
fn idiom(g: &mut Generator) {
    const IDIOMS: [fn(&mut Generator, [Value; 3]) -> Value; 8] =
        [high_product, funnel_shift, bit_select, clamp, carry, repeated_operand, guarded_zero_count, chain];
    let ty = g.int_type();
    let operands = g.operands(ty);
    let write = g.pick(&IDIOMS);
    let result = write(g, operands);
    g.offer(result);
}

/// `(extend(x) * extend(y)) >> width`
fn high_product(g: &mut Generator, [x, y, _]: [Value; 3]) -> Value {
    let width = x.ty.bits;
    let sign = g.sign();
    let x = g.resize(&x, 2 * width, sign);
    let y = g.resize(&y, 2 * width, sign);
    let product = g.binary("mul", &x, &y);
    let shift = g.pick(&["lshr", "ashr"]);
    let high = g.binary_with(shift, &product, width);
    g.resize(&high, width, sign)
}

/// `x << n | y >> (width - n)`
fn funnel_shift(g: &mut Generator, [x, y, _]: [Value; 3]) -> Value {
    let width = x.ty.bits;
    let left = g.rng.u32(..width);
    let right = if g.chance(80) { (width - left) % width } else { g.rng.u32(..width) };
    let y = g.pick(&[&x, &y]);
    let high = g.binary_with("shl", &x, left);
    let low = g.binary_with("lshr", y, right);
    let op = g.pick(&["or", "or", "add", "xor"]);
    g.binary(op, &high, &low)
}

/// `(x & mask) op (y & ~mask)`
fn bit_select(g: &mut Generator, [x, y, mask]: [Value; 3]) -> Value {
    let inverse = g.not(&mask);
    let x = g.binary("and", &x, &mask);
    let y = g.binary("and", &y, &inverse);
    let op = binary_op(g);
    g.binary(op, &x, &y)
}

/// `min(max(x, y), z)`, with any of the four operations in each place.
fn clamp(g: &mut Generator, [mut x, y, z]: [Value; 3]) -> Value {
    for bound in [y, z] {
        let bound = if g.chance(50) { g.constant(x.ty) } else { bound };
        let name = g.pick(&["smin", "smax", "umin", "umax"]);
        x = g.call(x.ty, name, &[&x, &bound]);
    }
    x
}

/// `z + (x + y < x)`, where `y` may be a product of extended halves
fn carry(g: &mut Generator, [x, mut y, z]: [Value; 3]) -> Value {
    if x.ty.bits == 64 && g.chance(50) {
        let sign = g.sign();
        let [a, b] = [&y, &z].map(|factor| g.low_bits(factor, 32, sign));
        y = g.binary("mul", &a, &b);
    }
    let inner = binary_op(g);
    let sum = g.binary(inner, &x, &y);
    let term = g.pick(&[&x, &x, &y]);
    let [left, right] = g.pick(&[[&sum, term], [term, &sum]]);
    let carry = g.random_compare(left, right);
    let sign = g.sign();
    let carry = g.resize(&carry, x.ty.bits, sign);
    let outer = binary_op(g);
    g.binary(outer, &z, &carry)
}

/// `(x op y) op x`
fn repeated_operand(g: &mut Generator, [x, y, _]: [Value; 3]) -> Value {
    let again = g.pick(&[&x, &y]).clone();
    chain(g, [x, y, again])
}

/// `x == 0 ? constant : ctlz(x)`, where the count is poison for 0.
fn guarded_zero_count(g: &mut Generator, [x, ..]: [Value; 3]) -> Value {
    let is_zero = g.compare_with("eq", &x, 0);
    let name = g.pick(&["ctlz", "cttz"]);
    let count = g.call(x.ty, name, &[&x, &I1.number(1)]);
    let for_zero = g.pick(&[-1, i64::from(x.ty.bits), 0]);
    g.select(&is_zero, &x.ty.number(for_zero), &count)
}

/// `(x op y) op z`
fn chain(g: &mut Generator, [x, y, z]: [Value; 3]) -> Value {
    let inner = binary_op(g);
    let first = g.binary(inner, &x, &y);
    let outer = binary_op(g);
    g.binary(outer, &first, &z)
}

/// A sum of the products of two dwords' bytes or halves, in any order and grouping, or a near miss of it.
fn dot_product(g: &mut Generator) {
    let width = g.pick(&[8, 8, 16]);
    let dwords = [g.variable_operand(I32), g.variable_operand(I32)];
    let first_sign = g.sign();
    let signs = [first_sign, if g.chance(70) { first_sign } else { g.sign() }];
    let mut terms = vec![g.operand(I32)];
    for index in 0..32 / width {
        let [x, y] = [0, 1].map(|side| {
            let index = if g.chance(3) { g.rng.u32(..32 / width) } else { index };
            let sign = if g.chance(3) { g.sign() } else { signs[side] };
            let shifted = g.binary_with("lshr", &dwords[side], index * width);
            g.low_bits(&shifted, width, sign)
        });
        terms.push(g.binary("mul", &x, &y));
    }
    while terms.len() > 1 {
        let [a, b] = [(); 2].map(|()| terms.swap_remove(g.rng.usize(..terms.len())));
        terms.push(g.binary("add", &a, &b));
    }
    g.offer(terms.remove(0));
}

fn hardware_intrinsic(g: &mut Generator) {
    /// Each name with the number of its operands.
    const INTRINSICS: [(&str, usize); 14] = [
        ("ubfe", 3),
        ("sbfe", 3),
        ("alignbit", 3),
        ("alignbyte", 3),
        ("lerp", 3),
        ("sad.u8", 3),
        ("sad.hi.u8", 3),
        ("sad.u16", 3),
        ("msad.u8", 3),
        ("mul.u24", 2),
        ("mul.i24", 2),
        ("mulhi.u24", 2),
        ("mulhi.i24", 2),
        ("sffbh", 1),
    ];
    let (name, count) = g.pick(&INTRINSICS);
    let args: [Value; 3] = g.operands(I32);
    let result = g.call(I32, &format!("amdgcn.{name}"), &args.each_ref()[..count]);
    g.offer(result);
}
