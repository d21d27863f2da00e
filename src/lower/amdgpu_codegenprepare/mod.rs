//! Expands integer division, remainder and `frem`, for which the hardware has no instruction. The output is portable IR
//! but for `llvm.amdgcn.rcp` and `llvm.amdgcn.fmad.ftz`.
//!
//! The pass narrows the operands to the dwords that their known bits need, and then picks a method:
//!
//! | Case | Method | File |
//! |---|---|---|
//! | The divisor is `1 << n`, unsigned | A shift or a mask | here |
//! | The divisor is constant | A multiplication | `constant_divisor.rs` |
//! | Any other | An estimate of the reciprocal, then corrections | `quotient.rs` |
//! | `frem` | A loop that reduces the significand | `frem.rs` |

mod constant_divisor;
mod frem;
mod quotient;

use rustc_hash::{FxHashMap, FxHashSet};

use super::expander::{Expander, expand_each, sign_bit_count};
use crate::analysis::Changed;
use crate::diag::Result;
use crate::fold::{Int, ValueBits};
use crate::graph::Dominators;
use crate::ir::{Block, Body, Flags, Op, Sign, Type, Value};
use crate::opt::Context;
use constant_divisor::ConstantDivisor;

/// Which result of a division is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Quotient,
    Remainder,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Division {
    numerator: Value,
    divisor: Value,
    sign: Sign,
}

impl Division {
    /// One part of the division, from its quotient: the remainder is `n - q * d`.
    fn part_from_quotient(self, e: &mut Expander, part: Part, quotient: Value) -> Value {
        if part == Part::Quotient {
            return quotient;
        }
        let multiple = e.mul(quotient, self.divisor);
        e.sub(self.numerator, multiple)
    }
}

fn as_division(body: &Body, inst: Value) -> Option<(Division, Part)> {
    let (sign, part) = match body.op(inst) {
        Op::UDiv => (Sign::Unsigned, Part::Quotient),
        Op::SDiv => (Sign::Signed, Part::Quotient),
        Op::URem => (Sign::Unsigned, Part::Remainder),
        Op::SRem => (Sign::Signed, Part::Remainder),
        _ => return None,
    };
    let [numerator, divisor] = body.first_operands(inst);
    Some((Division { numerator, divisor, sign }, part))
}

/// The low bits that hold each operand, a sign included.
#[derive(Clone, Copy)]
struct Widths {
    numerator: u32,
    divisor: u32,
    /// The numerator's magnitude is below 2^32.
    has_dword_numerator: bool,
    /// A test at run time for operands that fit dwords pays: see [`should_test_at_run_time`].
    tests_at_run_time: bool,
    /// `Unsigned` also for a signed division whose operands cannot be negative.
    sign: Sign,
}

impl Widths {
    /// The numerator's magnitude is at most 2 to this power.
    fn magnitude_bits(self) -> u32 {
        self.numerator - sign_bit_count(self.sign)
    }

    fn of(body: &Body, bits: &ValueBits, inst: Value, division: Division) -> Widths {
        let width = body.ty(inst).scalar_bits();
        let operands = [division.numerator, division.divisor];
        let [numerator, divisor] = operands.map(|x| width - bits.leading_zeros(body, x, inst));
        let may_be_negative = division.sign.is_signed() && numerator.max(divisor) == width;
        let has_dword_numerator = numerator <= 32;
        if !may_be_negative {
            return Widths { numerator, divisor, has_dword_numerator, tests_at_run_time: false, sign: Sign::Unsigned };
        }
        let [numerator, divisor] = operands.map(|x| width + 1 - bits.sign_bits(body, x, inst));
        Widths {
            numerator,
            divisor,
            has_dword_numerator: has_dword_numerator || numerator <= 32,
            tests_at_run_time: false,
            sign: Sign::Signed,
        }
    }
}

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    let divides = |body: &Body, inst| matches!(body.op(inst), Op::UDiv | Op::SDiv | Op::URem | Op::SRem | Op::FRem);
    let divisions: Vec<Value> = body.insts().filter(|&inst| divides(body, inst)).collect();
    if divisions.is_empty() {
        return Ok(Changed::Nothing);
    }

    let bits = cx.analyses.known_bits(body);
    let dominators = cx.analyses.dominators(body);
    let loops = cx.analyses.loop_nest(body).loops;
    let straight_blocks = body.blocks.keys().filter(|&block| loops.innermost(block).is_none());
    let straight_insts = straight_blocks.flat_map(|block| body[block].insts.iter().copied());
    // In a loop, a branch would keep code motion from hoisting the work on an invariant divisor.
    let outside_loops: FxHashSet<Value> = straight_insts.filter(|&inst| divides(body, inst)).collect();
    let mut divider = Divider {
        dominators: &dominators,
        widths: FxHashMap::default(),
        wanted_quotients: FxHashSet::default(),
        quotients: FxHashMap::default(),
    };
    for inst in divisions {
        let Some((division, part)) = as_division(body, inst) else { continue };
        let mut widths = Widths::of(body, &bits, inst, division);
        widths.tests_at_run_time =
            !widths.has_dword_numerator && outside_loops.contains(&inst) && should_test_at_run_time(cx, body, inst);
        divider.widths.insert(inst, widths);
        if part == Part::Quotient {
            divider.wanted_quotients.insert(division);
        }
    }
    expand_each(cx, body, divides, |e, block, inst| Some(divider.expand(e, block, inst)))
}

/// Sizes and indices have 64 bits but are mostly small. A uniform division skips its long form with one scalar branch.
fn should_test_at_run_time(cx: &mut Context, body: &Body, division: Value) -> bool {
    body.ty(division) == Type::I64
        && !body.is_constant(body.operand(division, 1))
        && !cx.analyses.uniformity(body).is_divergent(division)
}

/// Lets the quotient and the remainder of the same operands share one division.
struct Divider<'a> {
    dominators: &'a Dominators<Block>,
    widths: FxHashMap<Value, Widths>,
    wanted_quotients: FxHashSet<Division>,
    /// The block and the value of the latest quotient of each division.
    quotients: FxHashMap<Division, (Block, Value)>,
}

impl Divider<'_> {
    fn expand(&mut self, e: &mut Expander, block: Block, inst: Value) -> Value {
        let Some((division, part)) = as_division(e.body, inst) else {
            let operands = e.body.first_operands::<2>(inst);
            return e.by_lane(e.ty(inst), &operands, |e, lanes| frem::frem(e, lanes[0], lanes[1]));
        };
        if let Some(folded) = fold_select(e, inst) {
            return folded;
        }

        let widths = self.widths[&inst];
        let is_shift_or_mask =
            widths.sign == Sign::Unsigned && e.body.splat_int(division.divisor).is_some_and(u128::is_power_of_two);
        if is_shift_or_mask || !self.wanted_quotients.contains(&division) {
            return divide(e, division, part, widths);
        }
        let quotient = self.shared_quotient(e, block, division, widths);
        division.part_from_quotient(e, part, quotient)
    }

    fn shared_quotient(&mut self, e: &mut Expander, block: Block, division: Division, widths: Widths) -> Value {
        if let Some(&(above, quotient)) = self.quotients.get(&division)
            && self.dominators.dominates(above, block)
        {
            return quotient;
        }
        let quotient = divide(e, division, Part::Quotient, widths);
        // An `exact` quotient is wrong where there is a remainder, so it serves only its own instruction.
        if !e.allowed.contains(Flags::EXACT) {
            self.quotients.insert(division, (block, quotient));
        }
        quotient
    }
}

/// `a / (f ? b : c)  =>  f ? a / b : a / c`, where a, b and c are constants; and so for a select as the numerator.
fn fold_select(e: &mut Expander, inst: Value) -> Option<Value> {
    let op = e.body.op(inst);
    let operands = e.body.first_operands::<2>(inst);
    let side = operands.iter().position(|&operand| matches!(e.body.op(operand), Op::Select))?;
    let [condition, if_true, if_false] = e.body.first_operands(operands[side]);
    let result_with = |arm| {
        let mut operands = operands;
        operands[side] = arm;
        divide_constants(e.body, op, operands)
    };
    let if_true = result_with(if_true)?;
    let if_false = result_with(if_false)?;
    Some(e.select_constant(condition, e.ty(inst), if_true, if_false))
}

fn divide_constants(body: &Body, op: Op, [numerator, divisor]: [Value; 2]) -> Option<u128> {
    let width = body.ty(numerator).bits();
    if width > Int::MAX_WIDTH {
        return None;
    }
    let numerator = Int::new(body.int(numerator)?, width);
    let divisor = Int::new(body.int(divisor)?, width);
    let result = match op {
        Op::UDiv => numerator.udiv(divisor),
        Op::SDiv => numerator.sdiv(divisor),
        Op::URem => numerator.urem(divisor),
        _ => numerator.srem(divisor),
    };
    result.map(Int::unsigned)
}

fn divide(e: &mut Expander, Division { numerator, divisor, .. }: Division, part: Part, widths: Widths) -> Value {
    let sign = widths.sign;
    // x / (1 << n)  =>  x >> n;  x % (1 << n)  =>  x & ((1 << n) - 1)
    if let (Op::Shl, &[base, exponent]) = (e.body.op(divisor), e.body.operands(divisor))
        && e.body.splat_int(base) == Some(1)
        && sign == Sign::Unsigned
    {
        if part == Part::Quotient {
            return e.lshr(numerator, exponent);
        }
        let mask = e.add(divisor, -1);
        return e.and(numerator, mask);
    }
    e.by_lane(e.ty(numerator), &[numerator, divisor], |e, lanes| {
        divide_scalar(e, Division { numerator: lanes[0], divisor: lanes[1], sign }, part, widths)
    })
}

fn divide_scalar(e: &mut Expander, division: Division, part: Part, widths: Widths) -> Value {
    let Division { numerator, divisor, sign } = division;
    let ty = e.ty(numerator);
    if e.body.int(divisor) == Some(0) || e.body.is_undefined(divisor) {
        return e.body.poison(ty);
    }

    let narrow = Type::Int(widths.numerator.max(widths.divisor).max(1).next_multiple_of(32));
    // The least number over -1 is the one quotient that needs more bits than its operands.
    let may_outgrow =
        sign.is_signed() && part == Part::Quotient && widths.numerator == narrow.bits() && ty.bits() > narrow.bits();
    let numerator = e.ext_or_trunc(numerator, narrow, sign);
    if let Some(constant) = ConstantDivisor::of(e.body, divisor, sign, narrow)
        && !(may_outgrow && constant.is_minus_one())
    {
        let result = constant.divide(e, numerator, part, widths.numerator);
        return e.ext_or_trunc(result, ty, sign);
    }

    let divisor = e.ext_or_trunc(divisor, narrow, sign);
    let division = Division { numerator, divisor, sign };
    let result = if narrow == Type::I32 && widths.magnitude_bits() <= quotient::SHORT_BITS {
        quotient::short(e, division, part)
    } else if sign.is_signed() {
        divide_magnitudes(e, division, part, widths, if may_outgrow { ty } else { narrow })
    } else {
        quotient::unsigned(e, numerator, divisor, part, widths)
    };
    e.ext_or_trunc(result, ty, sign)
}

/// A signed division as an unsigned one. A quotient is negative if the signs differ, and a remainder has the numerator's.
fn divide_magnitudes(e: &mut Expander, division: Division, part: Part, widths: Widths, result: Type) -> Value {
    let Division { numerator, divisor, .. } = division;
    let numerator_size = e.abs(numerator);
    let divisor_size = e.abs(divisor);
    let magnitude = quotient::unsigned(e, numerator_size, divisor_size, part, widths);

    let signs = if part == Part::Quotient { e.xor(numerator, divisor) } else { numerator };
    let is_negative = e.sign_mask(signs);
    let magnitude = e.zext(magnitude, result);
    let is_negative = e.sext(is_negative, result);
    e.negate_if(magnitude, is_negative)
}
