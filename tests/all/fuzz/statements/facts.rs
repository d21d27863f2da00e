//! Statements that tell the compiler something true: flags, ranges, assumptions and `noalias`. The compiler may use
//! each fact, but only where it holds. `poison` has the facts that may be false.

use super::Statement;
use super::control::{arm, if_then};
use crate::fuzz::function::HelperAttributes;
use crate::fuzz::generator::{Generator, Uniformity};
use crate::fuzz::regions::Permission;
use crate::fuzz::types::{I32, Sign, Type, Value};

pub const STATEMENTS: &[Statement] = &[flags, ranged_input, ranged_parameter, assumption, noalias_parameters];

/// The integers from `low` up to but not including `high`, modulo 2^width. It is neither empty nor full.
#[derive(Clone, Copy)]
pub struct Interval {
    pub ty: Type,
    pub low: i128,
    pub high: i128,
}

impl Interval {
    /// The type has 8 to 64 bits.
    pub fn random(g: &mut Generator, ty: Type) -> Interval {
        let size = 1 << g.field_width(ty.bits - 1);
        let low = g.pick(&[0, 0, 0, 0, 1, -size, -size / 2, size]);
        Interval { ty, low, high: low + size - g.pick(&[0, 0, 0, 1]) }
    }

    pub fn metadata(self) -> String {
        format!(", !range !{{{}, {}}}", self.ty.number(self.low), self.ty.number(self.high))
    }

    pub fn attribute(self) -> String {
        format!("range({}, {:#})", self.ty.number(self.low), self.ty.number(self.high))
    }

    /// `x - low < high - low`
    pub fn contains(self, g: &mut Generator, x: &Value) -> Value {
        let distance = if self.low == 0 { x.clone() } else { g.binary_with("sub", x, self.low) };
        g.compare_with("ult", &distance, self.high - self.low)
    }

    /// `low + x % (high - low)`
    fn fold_into(self, g: &mut Generator, x: &Value) -> Value {
        let distance = g.binary_with("urem", x, self.high - self.low);
        g.binary_with("add", &distance, self.low)
    }
}

/// An operation that gets cheaper or constant once bits of its operand are known, and so shows what the compiler
/// believes. It keeps the type, and is no undefined behaviour even on poison.
#[derive(Clone, Copy)]
pub enum Probe {
    Binary {
        op: &'static str,
        constant: i128,
    },
    /// A comparison with a constant, extended.
    Compare {
        predicate: &'static str,
        constant: i128,
    },
    /// The high half of an extended square.
    HighSquare(Sign),
    /// `(extend(x) + 1) >> 1`
    Average(Sign),
}

impl Probe {
    /// For an integer type of at least 8 bits.
    pub fn random(g: &mut Generator, ty: Type) -> Probe {
        let width = g.field_width((ty.bits - 1).min(64));
        let power = 1 << width;
        match g.rng.u8(..10) {
            0..=2 => Probe::Binary { op: g.pick(&["lshr", "lshr", "ashr"]), constant: width.into() },
            3 | 4 => Probe::Binary { op: g.pick(&["and", "and", "or", "add"]), constant: g.pick(&[power - 1, -power]) },
            5 => Probe::Binary { op: g.pick(&["udiv", "urem", "sdiv", "srem", "mul"]), constant: g.rng.i128(2..100) },
            6 | 7 => Probe::Compare { predicate: g.predicate(ty), constant: g.pick(&[0, power, power - 1]) },
            8 => Probe::HighSquare(g.sign()),
            _ => Probe::Average(g.sign()),
        }
    }

    pub fn apply(self, g: &mut Generator, x: &Value) -> Value {
        let width = x.ty.bits;
        let result = match self {
            Probe::Binary { op, constant } => g.binary_with(op, x, constant),
            Probe::Compare { predicate, constant } => g.compare_with(predicate, x, constant),
            Probe::HighSquare(sign) => {
                let wide = g.resize(x, 2 * width, sign);
                let square = g.binary("mul", &wide, &wide);
                g.binary_with("lshr", &square, width)
            }
            Probe::Average(sign) => {
                let wide = g.resize(x, 2 * width, sign);
                let sum = g.binary_with("add", &wide, 1);
                g.binary_with("lshr", &sum, 1)
            }
        };
        g.resize(&result, width, Sign::Unsigned)
    }
}

/// Offers a probe of the value, and sometimes the value too.
pub fn offer_probed(g: &mut Generator, x: Value) {
    let probed = Probe::random(g, x.ty).apply(g, &x);
    if g.chance(50) {
        g.offer(x);
    }
    g.offer(probed);
}

/// An operation on operands that are so narrow that its flags hold.
fn flags(g: &mut Generator) {
    let ty = g.int_type_where(|ty| ty.bits >= 8);
    let bits = ty.bits / 2 - 1;
    let sign = g.sign();
    let [x, y] = g.operands(ty);
    let x = g.low_bits(&x, bits, sign);
    let y = g.low_bits(&y, bits, sign);
    let no_wrap = sign.choose("nsw", "nuw nsw");
    let result = match g.rng.u8(..9) {
        0 => {
            let factor = g.rng.u32(1..8);
            let product = g.binary_with(&format!("mul {no_wrap}"), &x, factor);
            g.binary_with(&format!("{sign}div exact"), &product, factor)
        }
        1 => {
            let left = g.rng.u32(..=bits);
            let right = g.rng.u32(..=left);
            let shifted = g.binary_with(&format!("shl {no_wrap}"), &x, left);
            g.binary_with(sign.choose("ashr exact", "lshr exact"), &shifted, right)
        }
        2 if sign == Sign::Unsigned => {
            let high = g.binary_with("shl nuw", &x, bits);
            g.binary("or disjoint", &high, &y)
        }
        3 if sign == Sign::Unsigned => {
            let predicate = g.predicate(ty);
            g.compare(&format!("samesign {predicate}"), &x, &y)
        }
        4 => g.cast(&format!("trunc {no_wrap}"), &x, ty.with_bits(bits + 1)),
        5 => g.binary("sub nsw", &x, &y),
        _ => {
            let op = g.pick(&["add", "mul"]);
            g.binary(&format!("{op} {no_wrap}"), &x, &y)
        }
    };
    g.offer(result);
}

/// A load from the input, with the tightest range that all of its values lie in.
fn ranged_input(g: &mut Generator) {
    const STRIDE: u32 = size_of::<i64>() as u32;
    let ty = g.int_type_where(Type::is_machine_scalar);
    let uniformity = g.uniformity(30);
    let id = g.id(uniformity);
    let first = g.rng.u32(..=g.profile.clustered.len() as u32 - id.count);
    let buffer = g.input_buffer();
    let row = g.advance(&buffer, &id.value, STRIDE);
    let address = g.offset(&row, g.profile.clustered_offset() + first * STRIDE).aligned(STRIDE);

    let unused = i64::BITS - ty.bits;
    let numbers = &g.profile.clustered[first as usize..][..id.count as usize];
    let loaded = numbers.iter().map(|number| i128::from(number << unused >> unused));
    let interval = Interval { ty, low: loaded.clone().min().unwrap(), high: loaded.max().unwrap() + 1 };
    if interval.high - interval.low == 1 << ty.bits {
        return;
    }
    let metadata = interval.metadata() + g.pick(&["", ", !noundef !{}", ", !noundef !{}, !invariant.load !{}"]);
    let value = g.load_with(ty, &address, &metadata);
    offer_probed(g, value);
}

/// A call of a function that states the range of its parameter, or of its result.
fn ranged_parameter(g: &mut Generator) {
    let ty = g.int_type_where(Type::is_machine_scalar);
    let interval = Interval::random(g, ty);
    let attributes = format!("{}{}", g.maybe(50, "noundef "), interval.attribute());
    let param = ty.named("%x");
    let any = g.operand(ty);
    let result = if g.chance(50) {
        let body = |g: &mut Generator| Probe::random(g, ty).apply(g, &param);
        let helper = g.helper(&format!("{ty} {attributes} %x"), HelperAttributes::default(), body);
        let argument = interval.fold_into(g, &any);
        helper.call(g, &argument.to_string())
    } else {
        let attributes = HelperAttributes { result: &attributes, ..Default::default() };
        let helper = g.helper(&param.to_string(), attributes, |g| interval.fold_into(g, &param));
        helper.call(g, &any.to_string())
    };
    offer_probed(g, result);
}

/// An assumption that holds under a branch. The same value is probed before the branch, under it and after it.
fn assumption(g: &mut Generator) {
    if !g.function.nesting.has_room_for(1) {
        return;
    }
    let ty = g.int_type_where(Type::is_machine_scalar);
    let x = g.variable_operand(ty);
    if g.chance(50) {
        offer_probed(g, x.clone());
    }
    let holds = match g.rng.u8(..3) {
        0 => Interval::random(g, ty).contains(g, &x),
        1 => {
            let mask = g.pick(&[1, 3, 7, -128]);
            let masked = g.binary_with("and", &x, mask);
            g.compare_with("eq", &masked, 0)
        }
        _ => {
            let bound = g.operand(ty);
            g.random_compare(&x, &bound)
        }
    };
    // The branch tests a copy, or the assumption would be known to be true and be dropped.
    let word = g.cast("zext", &holds, I32);
    let copy = super::assembly::opaque_copy(g, &word);
    let condition = g.compare_with("ne", &copy, 0);
    if_then(g, &condition, Uniformity::Divergent, |g| {
        emit!(g, "call void @llvm.assume({holds})");
        offer_probed(g, x.clone());
        arm(g);
    });
    offer_probed(g, x);
}

/// Calls of a function with two `noalias` pointers. They differ within each call, but swap places between calls.
fn noalias_parameters(g: &mut Generator) {
    let ty = g.int_type_where(Type::is_machine_scalar);
    let size = ty.bytes();
    let first = g.address(2 * size, size, Permission::ReadWrite).pointer;
    let second = g.offset(&first, size);

    let from = first.named("%from").aligned(size);
    let to = first.named("%to").aligned(size);
    let params = format!("{0} noalias readonly %from, {0} noalias %to, {ty} %x", first.ty);
    let helper = g.helper(&params, HelperAttributes::default(), |g| {
        let before = g.load(ty, &from);
        let sum = g.binary("add", &before, &ty.named("%x"));
        g.store(&sum, &to);
        let after = g.load(ty, &from);
        g.binary("add", &before, &after)
    });

    for _ in 0..g.rng.u32(2..4) {
        let [from, to] = g.pick(&[[&first, &second], [&second, &first]]);
        let x = g.operand(ty);
        let mut result = helper.call(g, &format!("{from}, {to}, {x}"));
        if g.chance(30) {
            result = g.load(ty, &to.clone().aligned(size));
        }
        g.offer(result);
    }
}
