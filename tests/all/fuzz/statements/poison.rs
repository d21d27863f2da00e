//! Statements that make poison, and stay defined all the same: the poison is not chosen, or lies in another lane, or is
//! frozen.
//!
//! Most start from a *claim*: an instruction with a flag or a range that its operands may break. Beside it stands its
//! *twin*, which computes the same with no such promise. A compiler that merges the two, or moves the claim, must not
//! let the promise reach the twin.

use super::Statement;
use super::assembly::opaque_copy;
use super::control::{arm, if_then};
use super::facts::{Interval, Probe, offer_probed};
use crate::fuzz::function::HelperAttributes;
use crate::fuzz::generator::{Generator, Uniformity};
use crate::fuzz::pointer::Space;
use crate::fuzz::regions::Permission;
use crate::fuzz::types::{I1, I32, Sign, Type, Value};

pub const STATEMENTS: &[Statement] = &[unchosen, unchosen, guarded, other_lane, frozen, frozen];

/// A claim whose operands are written. It gives an integer of 8 to 64 bits.
struct Claim {
    ty: Type,
    instruction: String,
    /// What to append to the instruction, if anything can, so that breaking the claim is undefined behaviour.
    binding_suffix: &'static str,
    write_twin: Box<dyn Fn(&mut Generator) -> Twin>,
}

struct Twin {
    /// It is never poison.
    value: Value,
    /// Whether the claim is true.
    holds: Value,
}

impl Claim {
    fn new(ty: Type, instruction: String, write_twin: impl Fn(&mut Generator) -> Twin + 'static) -> Claim {
        Claim { ty, instruction, binding_suffix: "", write_twin: Box::new(write_twin) }
    }

    fn random(g: &mut Generator) -> Claim {
        const CLAIMS: [fn(&mut Generator, Type) -> Claim; 12] = [
            no_wrap,
            no_wrap,
            lossless_shift,
            exact_division,
            disjoint,
            lossless_cast,
            small_shift_amount,
            load_in_range,
            load_in_range,
            call_in_range,
            lane_in_range,
            float_in_range,
        ];
        let ty = g.int_type_where(Type::is_machine_scalar);
        let make = g.pick(&CLAIMS);
        make(g, ty)
    }

    fn write(&self, g: &mut Generator) -> Value {
        define!(g, self.ty, "{}", self.instruction)
    }
}

fn no_wrap(g: &mut Generator, ty: Type) -> Claim {
    let op = g.pick(&["add", "add", "sub", "mul"]);
    let sign = g.sign();
    let [x, y] = g.operands(ty);
    Claim::new(ty, format!("{op} n{sign}w {x}, {y:#}"), move |g| {
        let value = g.binary(op, &x, &y);
        let pair = name!(g, "call {{{ty}, i1}} @llvm.{sign}{op}.with.overflow({x}, {y})");
        let overflows = define!(g, I1, "extractvalue {{{ty}, i1}} {pair}, 1");
        Twin { value, holds: g.not(&overflows) }
    })
}

/// The claim that `inverse(op(x, y), y) == x`.
fn invertible(op: &'static str, flag: &str, inverse: &'static str, x: Value, y: Value) -> Claim {
    Claim::new(x.ty, format!("{op} {flag} {x}, {y:#}"), move |g| {
        let value = g.binary(op, &x, &y);
        let back = g.binary(inverse, &value, &y);
        Twin { value, holds: g.compare("eq", &back, &x) }
    })
}

fn lossless_shift(g: &mut Generator, ty: Type) -> Claim {
    let x = g.operand(ty);
    let amount = g.shift_amount(ty);
    match g.rng.u8(..4) {
        0 => invertible("shl", "nuw", "lshr", x, amount),
        1 => invertible("shl", "nsw", "ashr", x, amount),
        2 => invertible("lshr", "exact", "shl", x, amount),
        _ => invertible("ashr", "exact", "shl", x, amount),
    }
}

fn exact_division(g: &mut Generator, ty: Type) -> Claim {
    let op = g.pick(&["udiv", "sdiv"]);
    let x = g.operand(ty);
    invertible(op, "exact", "mul", x, ty.number(g.rng.u32(2..13)))
}

fn disjoint(g: &mut Generator, ty: Type) -> Claim {
    let [x, y] = g.operands(ty);
    Claim::new(ty, format!("or disjoint {x}, {y:#}"), move |g| {
        let value = g.binary("or", &x, &y);
        let common = g.binary("and", &x, &y);
        Twin { value, holds: g.compare_with("eq", &common, 0) }
    })
}

/// `zext nneg`, `trunc nuw` or `trunc nsw`.
fn lossless_cast(g: &mut Generator, ty: Type) -> Claim {
    let sign = g.sign();
    let other_bits = g.pick(&[ty.bits / 2, ty.bits * 2]);
    let x = g.operand(Type::int(other_bits));
    if other_bits < ty.bits {
        return Claim::new(ty, format!("zext nneg {x} to {ty}"), move |g| {
            let value = g.resize(&x, ty.bits, sign);
            Twin { value, holds: g.compare_with("sge", &x, 0) }
        });
    }
    Claim::new(ty, format!("trunc n{sign}w {x} to {ty}"), move |g| {
        let value = g.resize(&x, ty.bits, sign);
        let back = g.resize(&value, other_bits, sign);
        Twin { value, holds: g.compare("eq", &back, &x) }
    })
}

fn small_shift_amount(g: &mut Generator, ty: Type) -> Claim {
    let op = g.pick(&["shl", "lshr", "ashr"]);
    let [x, amount] = g.operands(ty);
    Claim::new(ty, format!("{op} {x}, {amount:#}"), move |g| {
        let masked = g.binary_with("and", &amount, ty.bits - 1);
        let value = g.binary(op, &x, &masked);
        Twin { value, holds: g.compare_with("ult", &amount, ty.bits) }
    })
}

/// The twin often loads another type, so that the two loads meet only in the back end.
fn load_in_range(g: &mut Generator, ty: Type) -> Claim {
    let interval = Interval::random(g, ty);
    let address = g.address(ty.bytes(), ty.bytes(), Permission::Read);
    let twin_type = match g.rng.u8(..4) {
        0 => ty,
        1 | 2 if ty.bits >= 16 => Type::float(ty.bits),
        _ => Type::int(8).vector(ty.bytes()),
    };
    let instruction = g.load_text(ty, &address) + &interval.metadata();
    let claim = Claim::new(ty, instruction, move |g| {
        let loaded = g.load(twin_type, &address);
        let value = g.cast("bitcast", &loaded, ty);
        let holds = interval.contains(g, &value);
        Twin { value, holds }
    });
    Claim { binding_suffix: ", !noundef !{}", ..claim }
}

/// A `range` attribute on an intrinsic's result, or on a function's parameter.
fn call_in_range(g: &mut Generator, ty: Type) -> Claim {
    let interval = Interval::random(g, ty);
    let range = interval.attribute();
    let [x, y] = g.operands(ty);
    if g.chance(50) {
        let identity = g.helper(&format!("{ty} {range} %x"), HelperAttributes::default(), |_| ty.named("%x"));
        let instruction = identity.call_text(&x.to_string());
        return Claim::new(ty, instruction, move |g| Twin { value: x.clone(), holds: interval.contains(g, &x) });
    }
    let name = g.pick(&["umin", "smax", "uadd.sat"]);
    Claim::new(ty, format!("call {range} {ty} @llvm.{name}({x}, {y})"), move |g| {
        let value = g.call(ty, name, &[&x, &y]);
        let holds = interval.contains(g, &value);
        Twin { value, holds }
    })
}

fn lane_in_range(g: &mut Generator, ty: Type) -> Claim {
    let lanes = g.rng.u32(2..=5);
    let vector = g.operand(ty.vector(lanes));
    let index = g.operand(I32);
    Claim::new(ty, format!("extractelement {vector}, {index}"), move |g| {
        let wrapped = g.binary_with("urem", &index, lanes);
        let value = define!(g, ty, "extractelement {vector}, {wrapped}");
        Twin { value, holds: g.compare_with("ult", &index, lanes) }
    })
}

/// A conversion of a sum, which `nnan` or `ninf` may make poison too.
fn float_in_range(g: &mut Generator, ty: Type) -> Claim {
    if !g.profile.has_ieee_floats() {
        return no_wrap(g, ty);
    }
    let float = g.float_type().scalar();
    let [x, y] = g.operands(float);
    let op = g.pick(&["fadd", "fadd nnan", "fadd ninf", "fadd nnan ninf"]);
    let sum = g.binary(op, &x, &y);
    Claim::new(ty, format!("fptosi {sum} to {ty}"), move |g| {
        let sum = g.binary("fadd", &x, &y);
        let value = g.call(ty, "fptosi.sat", &[&sum]);
        Twin { value, holds: g.is_smaller_than(&sum, f64::from(ty.bits - 1).exp2()) }
    })
}

/// `holds ? probe(claim) : probe(twin)`, with the two in either order.
fn unchosen(g: &mut Generator) {
    let claim = Claim::random(g);
    let early = if g.chance(60) { Some(claim.write(g)) } else { None };
    let twin = (claim.write_twin)(g);
    let mut claimed = match early {
        Some(claimed) => claimed,
        None => claim.write(g),
    };

    if g.chance(25) {
        claimed = g.freeze(&claimed);
    }
    let probe = Probe::random(g, claim.ty);
    if g.chance(60) {
        claimed = probe.apply(g, &claimed);
    }
    let otherwise = probe.apply(g, &twin.value);
    // A second condition keeps the claim in use even if the compiler believes that it always holds.
    let other_condition = g.condition();
    let is_chosen = g.binary("and", &twin.holds, &other_condition);
    let result = g.select(&is_chosen, &claimed, &otherwise);
    g.offer(result);
}

/// `if (holds) { use(claim) } use(twin)`
fn guarded(g: &mut Generator) {
    if !g.function.nesting.has_room_for(1) {
        return;
    }
    let claim = Claim::random(g);
    let twin = (claim.write_twin)(g);
    if_then(g, &twin.holds, Uniformity::Divergent, |g| {
        let suffix = g.maybe(60, claim.binding_suffix);
        let claimed = define!(g, claim.ty, "{}{suffix}", claim.instruction);
        offer_probed(g, claimed);
        arm(g);
    });
    let again = if g.chance(50) { (claim.write_twin)(g) } else { twin };
    offer_probed(g, again.value);
}

/// An integer of 8 to 64 bits that may be poison or `undef`, in whole or in part.
fn perhaps_undefined(g: &mut Generator) -> Value {
    let ty = g.int_type_where(Type::is_machine_scalar);
    let undefined = ty.named(g.pick(&["poison", "undef"]));
    match g.rng.u8(..10) {
        0..=2 => Claim::random(g).write(g),
        3..=6 => {
            let uniformity = g.uniformity(70);
            let condition = g.input(I1, uniformity);
            g.if_else(&condition, |g| value_for_an_arm(g, ty), &undefined)
        }
        7 => {
            let condition = g.condition();
            let defined = g.operand(ty);
            g.select(&condition, &defined, &undefined)
        }
        8 if ty.bits >= 16 => {
            let half = g.operand(Type::int(ty.bits / 2));
            let pair = half.ty.vector(2);
            let lane = g.rng.u32(..2);
            let partial = define!(g, pair, "insertelement {pair} {undefined:#}, {half}, i32 {lane}");
            g.cast("bitcast", &partial, ty)
        }
        8 => undefined,
        _ => g.load_variable(I32, &g.pointer(Space::Private, "%unwritten")),
    }
}

/// Often a volatile load, which keeps the arm's branch from becoming a `select`.
fn value_for_an_arm(g: &mut Generator, ty: Type) -> Value {
    if g.chance(40) {
        return g.operand(ty);
    }
    let mut address = g.input_buffer().aligned(16);
    address.is_volatile = true;
    g.load(ty, &address)
}

/// One lane of a vector is undefined. The other, which may share its register, must not suffer.
fn other_lane(g: &mut Generator) {
    let mut bad = perhaps_undefined(g);
    if bad.ty.bits >= 16 && g.chance(50) {
        bad = g.resize(&bad, bad.ty.bits / 2, Sign::Unsigned);
    }
    let good = g.operand(bad.ty);
    let good_lane = g.rng.u32(..2);
    let ty = bad.ty.vector(2);
    let first = define!(g, ty, "insertelement {ty} poison, {bad}, i32 {}", 1 - good_lane);
    let mut pair = define!(g, ty, "insertelement {first}, {good}, i32 {good_lane}");
    if g.chance(50) {
        pair = Probe::random(g, ty).apply(g, &pair);
    }

    let extract = |g: &mut Generator| define!(g, ty.scalar(), "extractelement {ty} %pair, i32 {good_lane}");
    let helper = g.helper(&format!("{ty} %pair"), HelperAttributes::default(), extract);
    let result = helper.call(g, &pair.to_string());
    g.offer(result);
}

/// A frozen value is any number, but the same one for all its users. This offers a result that is 0 if that is so.
fn frozen(g: &mut Generator) {
    let mut undefined = perhaps_undefined(g);
    if g.chance(30) {
        undefined = Probe::random(g, undefined.ty).apply(g, &undefined);
    }
    let frozen = g.freeze(&undefined);
    let sign = g.sign();
    let word = g.resize(&frozen, 32, sign);
    let check = g.pick::<fn(&mut Generator, &Value) -> Value>(&[equals_its_copy, stays_masked, ends_a_loop, steers]);
    let zero = check(g, &word);
    g.output(&zero);
}

/// `x - copy(x)`
fn equals_its_copy(g: &mut Generator, x: &Value) -> Value {
    let copy = opaque_copy(g, x);
    g.binary("sub", x, &copy)
}

/// `copy(x & mask) & ~mask`
fn stays_masked(g: &mut Generator, x: &Value) -> Value {
    let mask = (1i64 << g.field_width(31)) - 1;
    let masked = g.binary_with("and", x, mask);
    let copy = opaque_copy(g, &masked);
    g.binary_with("and", &copy, !mask)
}

/// `for (i = 0; i < (x & 3); i++) {} i - (x & 3)`
fn ends_a_loop(g: &mut Generator, x: &Value) -> Value {
    let last = g.binary_with("and", x, 3);
    let before = g.function.label.clone();
    let header = g.fresh("count");
    let exit = g.fresh("counted");
    let next = g.fresh("%next");
    g.fall_into(&header);
    let count = define!(g, I32, "phi i32 [0, %{before}], [{next}, %{header}]");
    emit!(g, "{next} = add {count}, 1");
    let goes_on = g.compare("ult", &count, &last);
    emit!(g, "br {goes_on}, label %{header}, label %{exit}");
    g.start_block(&exit);
    g.binary("sub", &count, &last)
}

/// `((x & 1) != 0 ? copy(1) : 0) - copy(x & 1)`
fn steers(g: &mut Generator, x: &Value) -> Value {
    let bit = g.binary_with("and", x, 1);
    let is_set = g.compare_with("ne", &bit, 0);
    let taken = g.if_else(&is_set, |g| opaque_copy(g, &I32.number(1)), &I32.number(0));
    let copy = opaque_copy(g, &bit);
    g.binary("sub", &taken, &copy)
}
