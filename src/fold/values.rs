//! Known bits of IR values, from their operands, ranges, the work-group size and `llvm.assume`.
//!
//! A query looks a bounded number of operations deep and remembers nothing, so the body may grow between queries.
//! For a vector, the answer holds in every lane.

use rustc_hash::FxHashMap;

use super::KnownBits;
use crate::graph::Dominators;
use crate::ir::{Block, Body, Effects, Function, IntPredicate, Intrinsic, Op, Value, ValueRange, low_mask};

const MAX_DEPTH: u32 = 6;
/// The most assumptions about one value, and entries of one phi, that a query reads.
const MAX_FAN_IN: usize = 4;

/// A block, and how many instructions before the place in it might never hand control on.
type Place = (Block, u32);

pub struct ValueBits {
    /// The greatest work-item id in each dimension.
    max_ids: [u64; 3],
    assumptions: Option<Assumptions>,
}

struct Assumptions {
    facts: FxHashMap<Value, Vec<(Place, KnownBits)>>,
    places: FxHashMap<Value, Place>,
    dominators: Dominators<Block>,
}

/// The greatest work-item id in each dimension that a function can see.
pub fn max_work_item_ids(function: &Function) -> [u32; 3] {
    function.reqd_work_group_size.unwrap_or([function.max_group_size(); 3]).map(|size| size.clamp(1, 1024) - 1)
}

impl ValueBits {
    pub fn new(function: &Function, body: &Body) -> Self {
        let assumes = body.insts().any(|inst| body.op(inst) == Op::Intrinsic(Intrinsic::Assume));
        Self {
            max_ids: max_work_item_ids(function).map(u64::from),
            assumptions: assumes.then(|| Assumptions::new(body)),
        }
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
        let assumed = self.assumptions.as_ref().and_then(|all| Some((all, *all.places.get(&at)?)));
        Query { body, max_ids: self.max_ids, assumed }
    }
}

impl Assumptions {
    fn new(body: &Body) -> Self {
        let cfg = body.cfg();
        let mut all =
            Self { facts: FxHashMap::default(), places: FxHashMap::default(), dominators: Dominators::new(&cfg) };
        for (block, data) in body.blocks.iter() {
            let mut stops = 0;
            for &inst in &data.insts {
                all.places.insert(inst, (block, stops));
                if body.op(inst) != Op::Intrinsic(Intrinsic::Assume) {
                    stops += u32::from(body.op(inst).effects().contains(Effects::KEEP));
                    continue;
                }
                let condition = body.operand(inst, 0);
                let parts = if body.op(condition) == Op::And { body.operands(condition) } else { &[condition] };
                for (value, known) in parts.iter().filter_map(|&part| implied_by(body, part)) {
                    all.facts.entry(value).or_default().push(((block, stops), known));
                }
            }
        }
        all
    }
}

/// What a true comparison with a constant says of its other operand.
fn implied_by(body: &Body, condition: Value) -> Option<(Value, KnownBits)> {
    let Op::ICmp(predicate) = body.op(condition) else { return None };
    let [value, bound] = body.first_operands(condition);
    let width = Some(body.ty(value).bits()).filter(|&width| width <= 64)?;
    let (limit, signed) = (body.int(bound)? as u64, body.signed_int(bound)?);
    let known = match predicate {
        IntPredicate::Eq if body.op(value) == Op::And => {
            let [masked, mask] = body.first_operands(value);
            let mask = body.int(mask)? as u64;
            return Some((masked, KnownBits { zeros: mask & !limit, ones: mask & limit, width }));
        }
        IntPredicate::Eq => KnownBits::constant(limit, width),
        IntPredicate::Ult => KnownBits::at_most(limit.checked_sub(1)?, width),
        IntPredicate::Ule => KnownBits::at_most(limit, width),
        IntPredicate::Sgt if signed >= -1 => KnownBits::at_most(low_mask(width - 1) as u64, width),
        IntPredicate::Sge if signed >= 0 => KnownBits::at_most(low_mask(width - 1) as u64, width),
        _ => return None,
    };
    Some((value, known))
}

#[derive(Clone, Copy)]
struct Query<'a> {
    body: &'a Body,
    max_ids: [u64; 3],
    assumed: Option<(&'a Assumptions, Place)>,
}

impl Query<'_> {
    fn width(self, value: Value) -> u32 {
        self.body.ty(value).scalar_bits()
    }

    fn known(self, value: Value, depth: u32) -> KnownBits {
        let width = self.width(value);
        let mut known = self.computed(value, depth).unwrap_or(KnownBits::unknown(width));
        if let Some(&ValueRange { low, high }) = self.body.ranges.get(&value) {
            let last = high.wrapping_sub(1) & low_mask(width);
            if low <= last {
                known = known.refine(KnownBits::between(low as u64, last as u64, width));
            }
        }
        if let Some((all, (block, stops))) = self.assumed {
            for &((home, before), fact) in all.facts.get(&value).into_iter().flatten().take(MAX_FAN_IN) {
                if if home == block { before <= stops } else { all.dominators.dominates(home, block) } {
                    known = known.refine(fact);
                }
            }
        }
        known
    }

    fn computed(self, value: Value, depth: u32) -> Option<KnownBits> {
        let (body, width) = (self.body, self.width(value));
        let constant = |value| Some(KnownBits::constant(body.int(value)? as u64, width));
        let operands = body.operands(value);
        let at = |index: usize| self.known(operands[index], depth - 1);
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
            Op::And => at(0).and(at(1)),
            Op::Or => at(0).or(at(1)),
            Op::Xor => at(0).xor(at(1)),
            Op::Add => at(0).add(at(1)),
            Op::Sub => at(0).sub(at(1)),
            Op::Mul => at(0).mul(at(1)),
            Op::UDiv => at(0).udiv(at(1)),
            Op::URem => at(0).urem(at(1)),
            Op::Shl => at(0).shl(at(1)),
            Op::LShr => at(0).lshr(at(1)),
            Op::AShr => at(0).ashr(at(1)),
            Op::ZExt => at(0).zext(width),
            Op::SExt => at(0).sext(width),
            Op::Trunc if self.width(operands[0]) <= 64 => at(0).trunc(width),
            Op::Select => at(1).either(at(2)),
            Op::ExtractElement => at(0),
            Op::InsertElement | Op::Intrinsic(Intrinsic::UMax | Intrinsic::SMin | Intrinsic::SMax) => {
                at(0).either(at(1))
            }
            Op::Intrinsic(Intrinsic::UMin) => at(0).umin(at(1)),
            Op::Phi if operands.len() <= MAX_FAN_IN => {
                // An entry may come from an earlier trip round a loop, of which an assumption says nothing.
                let plain = Query { assumed: None, ..self };
                operands.iter().map(|&entry| plain.known(entry, (depth - 1).min(2))).reduce(KnownBits::either)?
            }
            _ => return None,
        })
    }

    fn leading_zeros(self, value: Value, depth: u32) -> u32 {
        let (body, width) = (self.body, self.width(value));
        if width <= 64 {
            return self.known(value, depth).leading_zeros();
        }
        if let Some(number) = body.splat_int(value) {
            return width - (128 - number.leading_zeros());
        }
        let operands = body.operands(value);
        let at = |index: usize| self.leading_zeros(operands[index], depth - 1);
        match body.op(value) {
            _ if depth == 0 => 0,
            Op::ZExt => at(0) + width - self.width(operands[0]),
            Op::And | Op::URem => at(0).max(at(1)),
            Op::Or | Op::Xor => at(0).min(at(1)),
            Op::Add => at(0).min(at(1)).saturating_sub(1),
            Op::Mul => (at(0) + at(1)).saturating_sub(width),
            Op::LShr => (at(0) + self.shift_amount(value).unwrap_or(0)).min(width),
            Op::Select => at(1).min(at(2)),
            _ => 0,
        }
    }

    fn shift_amount(self, shift: Value) -> Option<u32> {
        let amount = self.body.splat_int(self.body.operand(shift, 1))?;
        (amount < self.width(shift).into()).then_some(amount as u32)
    }

    fn sign_bits(self, value: Value, depth: u32) -> u32 {
        let (body, width) = (self.body, self.width(value));
        let operands = body.operands(value);
        let at = |index: usize| self.sign_bits(operands[index], depth - 1);
        let of_number = |number: i128| (number ^ number >> 127).leading_zeros() - (128 - width);
        let of_constant = |constant| body.signed_int(constant).map_or(1, of_number);
        let computed = match body.op(value) {
            Op::Int => of_constant(value),
            Op::Composite => operands.iter().map(|&lane| of_constant(lane)).min().unwrap_or(1),
            _ if depth == 0 => 1,
            Op::SExt => at(0) + width - self.width(operands[0]),
            Op::Trunc => at(0).saturating_sub(self.width(operands[0]) - width),
            Op::AShr => at(0) + self.shift_amount(value).unwrap_or(0),
            Op::Shl => self.shift_amount(value).map_or(1, |amount| at(0).saturating_sub(amount)),
            Op::And | Op::Or | Op::Xor | Op::InsertElement => at(0).min(at(1)),
            Op::Intrinsic(Intrinsic::SMin | Intrinsic::SMax) => at(0).min(at(1)),
            Op::Add | Op::Sub => at(0).min(at(1)) - 1,
            Op::Mul => (at(0) + at(1)).saturating_sub(width + 1),
            Op::SDiv => at(0) - 1,
            Op::SRem | Op::ExtractElement => at(0),
            Op::Select => at(1).min(at(2)),
            _ => 1,
        };
        let stated = body.ranges.get(&value).filter(|_| width <= 128).map_or(1, |range| {
            let [first, last] = [range.low, range.high.wrapping_sub(1)].map(|end| super::Int::new(end, width).signed());
            if first <= last { of_number(first).min(of_number(last)) } else { 1 }
        });
        computed.max(stated).max(self.leading_zeros(value, depth)).clamp(1, width)
    }
}
