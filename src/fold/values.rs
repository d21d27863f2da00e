//! Known bits of IR values, from their operands, ranges, the work-group size and `llvm.assume`.
//!
//! A query looks a bounded number of operations deep and remembers nothing, so the body may grow between queries.
//! For a vector, the answer holds in every lane.

use super::assumptions::{Assumptions, AssumptionsAt};
use super::{Int, KnownBits};
use crate::ir::{Body, Function, Intrinsic, Op, Value, ValueRange, low_mask};

const MAX_DEPTH: u32 = 6;
/// The most entries that a phi may have for a query to read them.
const MAX_PHI_ENTRIES: usize = 4;
/// How deep a query looks into each of them.
const MAX_DEPTH_PAST_PHI: u32 = 2;

pub struct ValueBits {
    /// The greatest work-item id in each dimension.
    max_ids: [u64; 3],
    /// `None` for a function with no `llvm.assume`.
    assumptions: Option<Assumptions>,
}

/// The greatest work-item id in each dimension that a function can see.
pub fn max_work_item_ids(function: &Function) -> [u32; 3] {
    function.reqd_work_group_size.unwrap_or([function.max_group_size(); 3]).map(|size| size.clamp(1, 1024) - 1)
}

impl ValueBits {
    pub fn new(function: &Function, body: &Body) -> Self {
        Self { max_ids: max_work_item_ids(function).map(u64::from), assumptions: Assumptions::of(body) }
    }

    /// How many high bits of an integer of any width are zero when the instruction `at` runs.
    pub fn leading_zeros(&self, body: &Body, value: Value, at: Value) -> u32 {
        self.query(body, at).leading_zeros(value, MAX_DEPTH)
    }

    /// How many high bits of an integer of any width equal its sign bit, itself included, when `at` runs.
    pub fn sign_bits(&self, body: &Body, value: Value, at: Value) -> u32 {
        self.query(body, at).sign_bits(value, MAX_DEPTH)
    }

    fn query<'a>(&'a self, body: &'a Body, at: Value) -> Query<'a> {
        let assumed = self.assumptions.as_ref().and_then(|assumptions| assumptions.at(at));
        Query { body, max_ids: self.max_ids, assumed }
    }
}

/// A query at one instruction. Each method's `depth` is how many more operations it may look through.
#[derive(Clone, Copy)]
struct Query<'a> {
    body: &'a Body,
    max_ids: [u64; 3],
    assumed: Option<AssumptionsAt<'a>>,
}

impl Query<'_> {
    fn width(self, value: Value) -> u32 {
        self.body.ty(value).scalar_bits()
    }

    /// All that is known of an integer of up to 64 bits.
    fn known(self, value: Value, depth: u32) -> KnownBits {
        let width = self.width(value);
        let mut known = self.computed(value, depth).unwrap_or(KnownBits::unknown(width));
        if let Some(&ValueRange { low, high }) = self.body.ranges.get(&value) {
            let last = high.wrapping_sub(1) & low_mask(width);
            if low <= last {
                known = known.refine(KnownBits::between(low as u64, last as u64, width));
            }
        }
        match self.assumed {
            Some(assumed) => assumed.refine(value, known),
            None => known,
        }
    }

    /// What a value's operation and operands tell of it.
    fn computed(self, value: Value, depth: u32) -> Option<KnownBits> {
        let body = self.body;
        let width = self.width(value);
        let constant = |value| Some(KnownBits::constant(body.int(value)? as u64, width));
        let operands = body.operands(value);
        let operand = |index: usize| self.known(operands[index], depth - 1);
        let at_most = |max: u64| KnownBits::at_most(max, width);
        Some(match body.op(value) {
            Op::Int => constant(value)?,
            Op::Composite => {
                operands.iter().try_fold(constant(operands[0])?, |all, &lane| Some(all.either(constant(lane)?)))?
            }
            Op::Intrinsic(Intrinsic::WorkitemIdX) => at_most(self.max_ids[0]),
            Op::Intrinsic(Intrinsic::WorkitemIdY) => at_most(self.max_ids[1]),
            Op::Intrinsic(Intrinsic::WorkitemIdZ) => at_most(self.max_ids[2]),
            Op::Intrinsic(Intrinsic::Ctpop | Intrinsic::Ctlz | Intrinsic::Cttz) => at_most(width.into()),
            _ if depth == 0 => return None,
            Op::And => operand(0).and(operand(1)),
            Op::Or => operand(0).or(operand(1)),
            Op::Xor => operand(0).xor(operand(1)),
            Op::Add => operand(0).add(operand(1)),
            Op::Sub => operand(0).sub(operand(1)),
            Op::Mul => operand(0).mul(operand(1)),
            Op::UDiv => operand(0).udiv(operand(1)),
            Op::URem => operand(0).urem(operand(1)),
            Op::Shl => operand(0).shl(operand(1)),
            Op::LShr => operand(0).lshr(operand(1)),
            Op::AShr => operand(0).ashr(operand(1)),
            Op::ZExt => operand(0).zext(width),
            Op::SExt => operand(0).sext(width),
            Op::Trunc if self.width(operands[0]) <= 64 => operand(0).trunc(width),
            Op::Select => operand(1).either(operand(2)),
            Op::ExtractElement => operand(0),
            Op::InsertElement | Op::Intrinsic(Intrinsic::UMax | Intrinsic::SMin | Intrinsic::SMax) => {
                operand(0).either(operand(1))
            }
            Op::Intrinsic(Intrinsic::UMin) => operand(0).umin(operand(1)),
            Op::Phi if operands.len() <= MAX_PHI_ENTRIES => {
                // An entry may come from an earlier trip round a loop, of which an assumption says nothing.
                let plain = Query { assumed: None, ..self };
                let depth = (depth - 1).min(MAX_DEPTH_PAST_PHI);
                operands.iter().map(|&entry| plain.known(entry, depth)).reduce(KnownBits::either)?
            }
            _ => return None,
        })
    }

    /// [`KnownBits`] holds 64 bits at most, so a wider integer has rules of its own here.
    fn leading_zeros(self, value: Value, depth: u32) -> u32 {
        let body = self.body;
        let width = self.width(value);
        if width <= 64 {
            return self.known(value, depth).leading_zeros();
        }
        if let Some(number) = body.splat_int(value) {
            return width - (128 - number.leading_zeros());
        }
        let operands = body.operands(value);
        let operand = |index: usize| self.leading_zeros(operands[index], depth - 1);
        match body.op(value) {
            _ if depth == 0 => 0,
            Op::ZExt => operand(0) + width - self.width(operands[0]),
            Op::And | Op::URem => operand(0).max(operand(1)),
            Op::Or | Op::Xor => operand(0).min(operand(1)),
            Op::Add => operand(0).min(operand(1)).saturating_sub(1),
            Op::Mul => (operand(0) + operand(1)).saturating_sub(width),
            Op::LShr => (operand(0) + self.shift_amount(value).unwrap_or(0)).min(width),
            Op::Select => operand(1).min(operand(2)),
            _ => 0,
        }
    }

    /// The amount of a shift, if it is a constant below the width.
    fn shift_amount(self, shift: Value) -> Option<u32> {
        let amount = self.body.splat_int(self.body.operand(shift, 1))?;
        (amount < self.width(shift).into()).then_some(amount as u32)
    }

    fn sign_bits(self, value: Value, depth: u32) -> u32 {
        let from_operands = self.computed_sign_bits(value, depth);
        let from_range = self.stated_sign_bits(value);
        from_operands.max(from_range).max(self.leading_zeros(value, depth)).clamp(1, self.width(value))
    }

    /// The sign bits that a value's operation and operands give it.
    fn computed_sign_bits(self, value: Value, depth: u32) -> u32 {
        let body = self.body;
        let width = self.width(value);
        let operands = body.operands(value);
        let operand = |index: usize| self.sign_bits(operands[index], depth - 1);
        let of_constant = |constant| body.signed_int(constant).map_or(1, |number| sign_bits_of(number, width));
        match body.op(value) {
            Op::Int => of_constant(value),
            Op::Composite => operands.iter().map(|&lane| of_constant(lane)).min().unwrap_or(1),
            _ if depth == 0 => 1,
            Op::SExt => operand(0) + width - self.width(operands[0]),
            Op::Trunc => operand(0).saturating_sub(self.width(operands[0]) - width),
            Op::AShr => operand(0) + self.shift_amount(value).unwrap_or(0),
            Op::Shl => self.shift_amount(value).map_or(1, |amount| operand(0).saturating_sub(amount)),
            Op::And | Op::Or | Op::Xor | Op::InsertElement => operand(0).min(operand(1)),
            Op::Intrinsic(Intrinsic::SMin | Intrinsic::SMax) => operand(0).min(operand(1)),
            Op::Add | Op::Sub => operand(0).min(operand(1)) - 1,
            Op::Mul => (operand(0) + operand(1)).saturating_sub(width + 1),
            Op::SDiv => operand(0) - 1,
            Op::SRem | Op::ExtractElement => operand(0),
            Op::Select => operand(1).min(operand(2)),
            _ => 1,
        }
    }

    /// The sign bits that a value's stated range gives it.
    fn stated_sign_bits(self, value: Value) -> u32 {
        let width = self.width(value);
        let Some(range) = self.body.ranges.get(&value) else { return 1 };
        if width > Int::MAX_WIDTH {
            return 1;
        }
        let first = Int::new(range.low, width).signed();
        let last = Int::new(range.high.wrapping_sub(1), width).signed();
        if first <= last { sign_bits_of(first, width).min(sign_bits_of(last, width)) } else { 1 }
    }
}

/// The sign bits of a number of `width` bits, given sign-extended.
fn sign_bits_of(number: i128, width: u32) -> u32 {
    let magnitude = if number < 0 { !number } else { number };
    magnitude.leading_zeros() - (128 - width)
}
