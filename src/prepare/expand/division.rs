//! The pass that removes integer division, remainder and `frem`. It picks a method from what is known of the operands,
//! and the narrowest type that holds them.

use super::{Expander, constant_divisor, frem, quotient, rewrite};
use crate::diag::Result;
use crate::fold::{Int, ValueBits};
use crate::graph::Dominators;
use crate::ir::{Block, Body, Flags, Intrinsic, Op, Type, Value};
use crate::prepare::Context;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Quotient,
    Remainder,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Division {
    pub numerator: Value,
    pub divisor: Value,
    pub signed: bool,
}

/// The low bits that hold each operand, a sign included.
#[derive(Clone, Copy)]
struct Widths {
    numerator: u32,
    divisor: u32,
    /// Whether an operand may be negative.
    signed: bool,
}

impl Widths {
    fn of(body: &Body, bits: &ValueBits, inst: Value) -> Option<Widths> {
        let (division, _) = as_division(body, inst)?;
        let (operands, width) = ([division.numerator, division.divisor], body.ty(inst).scalar_bits());
        let unsigned = operands.map(|x| width - bits.leading_zeros(body, x, inst));
        let signed = division.signed && unsigned.contains(&width);
        let [numerator, divisor] =
            if signed { operands.map(|x| width + 1 - bits.sign_bits(body, x, inst)) } else { unsigned };
        Some(Widths { numerator, divisor, signed })
    }
}

fn as_division(body: &Body, inst: Value) -> Option<(Division, Part)> {
    let (signed, part) = match body.op(inst) {
        Op::UDiv => (false, Part::Quotient),
        Op::SDiv => (true, Part::Quotient),
        Op::URem => (false, Part::Remainder),
        Op::SRem => (true, Part::Remainder),
        _ => return None,
    };
    let [numerator, divisor] = body.first_operands(inst);
    Some((Division { numerator, divisor, signed }, part))
}

pub fn expand_division(cx: &Context, body: &mut Body) -> Result<bool> {
    let divides = |op| matches!(op, Op::UDiv | Op::SDiv | Op::URem | Op::SRem | Op::FRem);
    let divisions: Vec<Value> = body.insts().filter(|&inst| divides(body.op(inst))).collect();
    if divisions.is_empty() {
        return Ok(false);
    }
    let parts = divisions.iter().filter_map(|&inst| as_division(body, inst));
    let cfg = body.cfg();
    let bits = ValueBits::new(cx.function, body);
    let mut pass = Pass {
        dominators: Dominators::new(&cfg),
        widths: divisions.iter().filter_map(|&inst| Some((inst, Widths::of(body, &bits, inst)?))).collect(),
        wanted_quotients: parts.filter(|&(_, part)| part == Part::Quotient).map(|(division, _)| division).collect(),
        quotients: FxHashMap::default(),
    };
    let wanted = |body: &Body, inst| divides(body.op(inst));
    rewrite(cx, body, wanted, |e, block, inst| Some(pass.expand(e, block, inst)))
}

struct Pass {
    dominators: Dominators<Block>,
    widths: FxHashMap<Value, Widths>,
    wanted_quotients: FxHashSet<Division>,
    /// The latest quotient of each pair of operands, and its block.
    quotients: FxHashMap<Division, (Block, Value)>,
}

impl Pass {
    fn expand(&mut self, e: &mut Expander, block: Block, inst: Value) -> Value {
        let Some((division, part)) = as_division(e.body, inst) else {
            let (ty, operands) = (e.ty(inst), e.body.first_operands::<2>(inst));
            return e.by_lane(ty, &operands, |e, lanes| frem::frem(e, lanes[0], lanes[1]));
        };
        if let Some(folded) = fold_select(e, inst) {
            return folded;
        }
        let widths = self.widths[&inst];
        let is_mask = !widths.signed && e.body.splat_int(division.divisor).is_some_and(u128::is_power_of_two);
        if is_mask || !self.wanted_quotients.contains(&division) {
            return divide(e, division, part, widths);
        }
        let quotient = match self.quotients.get(&division) {
            Some(&(above, quotient)) if self.dominators.dominates(above, block) => quotient,
            _ => {
                // An `exact` quotient is wrong where there is a remainder, so it serves only its own instruction.
                let is_exact = e.allowed.contains(Flags::EXACT);
                let quotient = divide(e, division, Part::Quotient, widths);
                self.quotients.extend((!is_exact).then_some((division, (block, quotient))));
                quotient
            }
        };
        part.of_quotient(e, division, quotient)
    }
}

fn divide(e: &mut Expander, division: Division, part: Part, widths: Widths) -> Value {
    let (Division { numerator, divisor, .. }, signed) = (division, widths.signed);
    let ty = e.ty(numerator);
    if !signed && e.body.op(divisor) == Op::Shl && e.body.splat_int(e.body.operand(divisor, 0)) == Some(1) {
        let exponent = e.body.operand(divisor, 1);
        if part == Part::Quotient {
            return e.lshr(numerator, exponent);
        }
        let mask = e.add(divisor, -1);
        return e.and(numerator, mask);
    }
    e.by_lane(ty, &[numerator, divisor], |e, lanes| {
        divide_scalar(e, Division { numerator: lanes[0], divisor: lanes[1], signed }, part, widths)
    })
}

impl Part {
    /// This part of a division whose quotient is known.
    pub(super) fn of_quotient(self, e: &mut Expander, division: Division, quotient: Value) -> Value {
        if self == Part::Quotient {
            return quotient;
        }
        let multiple = e.mul(quotient, division.divisor);
        e.sub(division.numerator, multiple)
    }
}

/// A division of a constant and a select of constants, either way round, is a select of the two results.
fn fold_select(e: &mut Expander, inst: Value) -> Option<Value> {
    let (ty, operands) = (e.ty(inst), e.body.first_operands::<2>(inst));
    let side = operands.iter().position(|&operand| e.body.op(operand) == Op::Select)?;
    let [condition, if_true, if_false] = e.body.first_operands(operands[side]);
    let [if_true, if_false] = [if_true, if_false].map(|arm| {
        let mut operands = operands;
        operands[side] = arm;
        let constant = |value| e.body.int(value).filter(|_| ty.bits() <= 128).map(|bits| Int::new(bits, ty.bits()));
        let (x, y) = (constant(operands[0])?, constant(operands[1])?);
        let result = match e.body.op(inst) {
            Op::UDiv => x.udiv(y),
            Op::SDiv => x.sdiv(y),
            Op::URem => x.urem(y),
            _ => x.srem(y),
        };
        result.map(Int::unsigned)
    });
    Some(e.either(condition, ty, if_true?, if_false?))
}

fn divide_scalar(e: &mut Expander, division: Division, part: Part, widths: Widths) -> Value {
    let Division { numerator, divisor, signed } = division;
    let ty = e.ty(numerator);
    if e.body.int(divisor) == Some(0) || e.body.is_undefined(divisor) {
        return e.body.poison(ty);
    }
    let narrow = Type::Int(widths.numerator.max(widths.divisor).max(1).next_multiple_of(32));
    // The least number over -1 is the one quotient that needs more bits than its operands.
    let overflows = signed && part == Part::Quotient && widths.numerator == narrow.bits() && ty.bits() > narrow.bits();
    let numerator = e.resize(numerator, narrow, signed);
    if let Some(constant) = constant_divisor::Divisor::of(e.body, divisor, signed, narrow)
        && !(overflows && constant.is_minus_one())
    {
        let result = constant.divide(e, numerator, part, widths.numerator);
        return e.resize(result, ty, signed);
    }
    let divisor = e.resize(divisor, narrow, signed);
    let division = Division { numerator, divisor, signed };
    let result = if narrow == Type::I32 && widths.numerator - u32::from(signed) <= quotient::SHORT_BITS {
        quotient::short(e, division, part)
    } else if signed {
        let [n, d] = [numerator, divisor].map(|x| e.total(Intrinsic::Abs, x));
        let magnitude = quotient::unsigned(e, n, d, part, widths.numerator - 1);
        let signs = if part == Part::Quotient { e.xor(numerator, divisor) } else { numerator };
        let sign = e.sign_mask(signs);
        let result_type = if overflows { ty } else { narrow };
        let (magnitude, sign) = (e.zext(magnitude, result_type), e.sext(sign, result_type));
        e.negate_if(magnitude, sign)
    } else {
        quotient::unsigned(e, numerator, divisor, part, widths.numerator)
    };
    e.resize(result, ty, signed)
}
